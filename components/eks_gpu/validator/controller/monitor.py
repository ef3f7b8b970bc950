"""Holds a node in service that goes bad, on the signals that need no probe.

Those are the Node's own counts, its boot id, the condition of AWS's agent, and the watcher's report. What proves no
fault only takes the node's `passed` away, and `retry.py` then checks it.
"""

import math
import sys
from collections.abc import Mapping
from dataclasses import dataclass, replace

from ...contract.findings import Finding
from ...contract.names import CANARY_LABEL
from ...contract.spec import Spec
from ...diagnosis.diagnose import finding
from ...kube.api import Api, ApiError, in_parallel
from ...kube.objects import Node, Pod
from ...kube.scheduling import is_leaving
from ...kube.view import View
from ..checks.node_object import check_agent, check_efa_count, check_gpu_count, physical_gpu_count
from ..checks.probe_message import ProbeReading, read_watcher_message
from ..checks.software import plugin_up_since
from ..node_health import (
    Record,
    after_false_alarm,
    after_reboot,
    after_signal,
    boot_deadline,
    in_doubt,
    is_in_service,
    needs_gate,
    read_record,
)
from .changes import Changes
from .specs import GroupSpec
from .stage import Snapshot, WatchedNodes, has_gone

# Faults that come within this time of each other reach the breaker together.
_SETTLE_SECONDS = 1
# A plugin's pod shows its restart within this time.
_POD_LAG_SECONDS = 2
# A kubelet reports its counts every ten seconds, so a plugin that restarts at once is back within this time.
_PLUGIN_RESTART_SECONDS = 25
# Plugins other than our own may have a sidecar that makes them reload, for up to 30 seconds, while their pod is ready.
_PLUGIN_RELOAD_SECONDS = 40
_DOUBT_SECONDS = 60
_LOOK_AGAIN_SECONDS = 10
# While a common cause clears, the last nodes to be probed must not be held for it.
_BREAKER_RESET_SECONDS = 60


@dataclass(frozen=True)
class _Signal:
    """`record` is written once the node has shown a signal of this kind for `grace_seconds`."""

    kind: str
    record: Record
    grace_seconds: float


class Monitor:
    def __init__(self, api: Api, nodes: WatchedNodes) -> None:
        self._clock, self._nodes, self._view = api.clock, nodes, View(api)
        self._since: dict[str, tuple[str, float]] = {}
        """By node uid, the kind of signal that it shows, and since when."""
        self._node_changes, self._watcher_changes = Changes[Node](), Changes[Pod]()
        self._to_read: list[str] = []
        """The names of the nodes that are not known to be quiet. Most are, and those are skipped."""
        self._specs: Mapping[str, GroupSpec] = {}
        self._boot_ids: dict[str, str] = {}
        """By node uid, for a record that has none."""
        self._reported_at: dict[str, float] = {}
        """By node uid, the record's `reported_at`, in case someone deletes the record."""
        self._plugins: dict[str, tuple[float, float]] = {}
        """By the uid of a node that offers no GPU: when we looked, and since when its plugin's pod had been up."""
        self.is_busy = False

    def step(self, cluster: Snapshot) -> None:
        """It never raises ApiError."""
        now = self._clock.now()
        self._follow(cluster)
        signals = self._read_signals(cluster, now)
        earlier, self._since = self._since, {}
        for node, signal in signals:
            kind, since = earlier.get(node.uid, ("", now))
            self._since[node.uid] = (signal.kind, since if kind == signal.kind else now)
            if signal.record.is_faulty and is_in_service(node) and not read_record(node).is_faulty:
                self._nodes.breaker.suspect(node, now)
        due = [(node, each) for node, each in signals if now - self._since[node.uid][1] >= each.grace_seconds]
        in_parallel(lambda pair: self._nodes.write(pair[0], pair[1].record), due)
        self._look_at_plugins([node for node, each in signals if each.kind == "no-gpus"], now)
        is_settling = any(now - since < _POD_LAG_SECONDS + _SETTLE_SECONDS for _, since in self._since.values())
        self.is_busy = is_settling or bool(due)

    def _follow(self, cluster: Snapshot) -> None:
        """Finds the nodes that may no longer be quiet: they have changed, or their watcher or the Specs have."""
        changes = self._node_changes.take(cluster.nodes)
        for before, node in changes.values():
            if before and has_gone(before, node):
                self._boot_ids.pop(before.uid, None)
                self._reported_at.pop(before.uid, None)
            if node:
                self._boot_ids[node.uid] = self._boot_ids.get(node.uid) or node.boot_id
        self._to_read += [*changes, *self._watcher_changes.take(cluster.watchers)]
        if cluster.specs != self._specs:
            self._specs, self._to_read = cluster.specs, list(cluster.nodes)

    def _read_signals(self, cluster: Snapshot, now: float) -> list[tuple[Node, _Signal]]:
        signals, again = [], []
        for name in dict.fromkeys(self._to_read):
            if (node := cluster.nodes.get(name)) is None or is_leaving(node):
                continue
            if signal := self._signal(node, cluster, now):
                signals.append((node, signal))
            if signal or not self._settle(node, cluster, now):
                again.append(name)
        self._to_read = again
        return signals

    def _settle(self, node: Node, cluster: Snapshot, now: float) -> bool:
        """For a node without a signal. True if it is quiet: it can show none until something changes."""
        group = cluster.group_of(node, now)
        if not (node.verdict or node.record_text or node.is_held):
            return group is cluster.general and not cluster.health_of(node, cluster.general).monitor
        # This writes only where someone has removed the taint or changed the label.
        is_in_order = self._nodes.write(node, read_record(node))
        return is_in_order and node.verdict == "passed" and group is not None

    def _signal(self, node: Node, cluster: Snapshot, now: float) -> _Signal | None:
        group, record = cluster.group_of(node, now), read_record(node)
        if group is None or CANARY_LABEL in node.labels or not cluster.health_of(node, group).monitor:
            return None
        if record.reported_at:
            self._reported_at[node.uid] = record.reported_at
        elif record.verdict == "passed" and node.uid in self._reported_at:
            return _Signal("known", replace(record, reported_at=self._reported_at[node.uid]), 0)
        if reported := _from_watcher(cluster.watchers.get(node.name), node, record, group.spec, now):
            return reported
        # The gate, or a Job, is about to give such a node its verdict.
        if needs_gate(node) or not node.ready or (record.verdict is None and cluster.running_jobs):
            return None
        if node.boot_id != (record.boot_id or self._boot_ids.get(node.uid) or node.boot_id):
            return _Signal("reboot", after_reboot(record, node, now), 0)
        if record.is_spared and record.rests_on_the_nodes_status and _status_is_in_order(node, group.spec):
            return _Signal("alarm-over", after_false_alarm(record), _BREAKER_RESET_SECONDS)
        if record.is_spared and not self._nodes.breaker.is_tripped(node):
            return _Signal("breaker-closed", replace(record, is_spared=False), _BREAKER_RESET_SECONDS)
        if record.is_faulty:
            return None
        is_rebooting = record.rebooted_at and record.verdict != "passed" and now < boot_deadline(node, group.spec)
        if by_agent := check_agent(node, group.spec):
            return _fault(record, by_agent.findings, now)
        return None if is_rebooting else self._from_counts(node, record, group.spec, cluster, now)

    def _from_counts(self, node: Node, record: Record, spec: Spec, cluster: Snapshot, now: float) -> _Signal | None:
        wrong_gpus, wrong_efa = check_gpu_count(node, spec), check_efa_count(node, spec)
        if wrong_gpus and _has_lost_some_gpus(node, spec):
            return _fault(record, wrong_gpus.findings, now)
        if wrong_efa and 0 < node.efa < spec.efa_per_node[node.instance_type]:
            return _fault(record, wrong_efa.findings, now)
        if (wrong := wrong_gpus or wrong_efa) is None:
            return None
        # A Job that is running may be waiting for this very plugin, and gives the verdict itself.
        may_doubt = record.verdict == "passed" and not cluster.running_jobs
        doubt = in_doubt(record, wrong.findings), _DOUBT_SECONDS if may_doubt else math.inf
        if node.advertised or not node.gpu_capacity:
            return _Signal("doubt", *doubt)
        if not self._has_withdrawn_all(node, record, spec, now):
            return _Signal("no-gpus", *doubt)
        detail = f"None of the {node.gpu_capacity} that it registered is allocatable."
        return _Signal("no-gpus", after_signal(record, (finding("gpu-unhealthy", node.name, detail),), None, now), 0)

    def _has_withdrawn_all(self, node: Node, record: Record, spec: Spec, now: float) -> bool:
        """The kubelet shows the same counts while a plugin restarts. No pod can get a GPU there in either case."""
        kind, since = self._since.get(node.uid, ("", now))
        if kind != "no-gpus":
            return False
        if spec.builtin_plugin:
            return now - since >= _PLUGIN_RESTART_SECONDS
        looked_at, up_since = self._plugins.get(node.uid, (now, math.inf))
        had_offered_gpus = up_since < max(record.passed_at, since - _PLUGIN_RESTART_SECONDS)
        lasted = looked_at - max(since, up_since)
        if spec.under_operator is False:
            return had_offered_gpus or lasted >= _PLUGIN_RESTART_SECONDS
        return lasted >= _PLUGIN_RELOAD_SECONDS

    def _look_at_plugins(self, nodes: list[Node], now: float) -> None:
        self._plugins = {node.uid: self._plugins[node.uid] for node in nodes if node.uid in self._plugins}
        due = [
            node
            for node in nodes
            if now - self._since[node.uid][1] >= _POD_LAG_SECONDS
            and now - self._plugins.get(node.uid, (-math.inf,))[0] >= _LOOK_AGAIN_SECONDS
        ]
        try:
            pods = self._view.pods([node.name for node in due])
        except ApiError as error:
            print(f"The device plugins could not be checked: {error}", file=sys.stderr)
            pods = {}
        self._plugins |= {node.uid: (now, plugin_up_since(pods.get(node.name, []))) for node in due}


def _fault(record: Record, faults: tuple[Finding, ...], now: float) -> _Signal:
    return _Signal("fault", after_signal(record, faults, None, now), _SETTLE_SECONDS)


def _status_is_in_order(node: Node, spec: Spec) -> bool:
    return not (node.agent_report or check_gpu_count(node, spec) or check_efa_count(node, spec))


def _has_lost_some_gpus(node: Node, spec: Spec) -> bool:
    physical = (spec.physical_gpus or spec.gpus_per_node).get(node.instance_type, 0)
    if 0 < node.advertised < max(node.gpu_capacity, physical):
        return True
    # A plugin that has yet to read how the GPUs are shared offers half of the shares at most.
    expected = spec.gpus_per_node.get(node.instance_type, 0)
    return expected / 2 < node.advertised < expected


def _from_watcher(watcher: Pod | None, node: Node, record: Record, spec: Spec, now: float) -> _Signal | None:
    """The watcher reports by ending, with a message. Each report is used once."""
    if (report := _last_report(watcher, node)) is None or report[0] == record.reported_at:
        return None
    time, reading = report
    noted = replace(record, reported_at=time)
    # A probe sees for itself all that NVML shows, but for an Xid.
    if not reading.kernel_fault_ids:
        if record.is_faulty and set(reading.health_fault_ids) <= set(record.health_suspects):
            return _Signal("known", noted, 0)
        has_read_all = record.proof and record.proof.gpus_health_checked >= physical_gpu_count(node, spec)
        if record.verdict == "passed" and has_read_all and time < record.passed_at:
            return _Signal("known", noted, 0)
        if needs_gate(node):
            return None
    elif spec.shared and physical_gpu_count(node, spec) > 1:
        # The probe gets one share, and the plugin may never give it one of this GPU. So NVML's word must do.
        reading = replace(
            reading, kernel_fault_ids=(), health_fault_ids=(*reading.health_fault_ids, *reading.kernel_fault_ids)
        )
    grace_seconds = 0 if needs_gate(node) else _SETTLE_SECONDS
    return _Signal("fault", after_signal(noted, reading.findings, reading, now), grace_seconds)


def _last_report(watcher: Pod | None, node: Node) -> tuple[float, ProbeReading] | None:
    # The pod can outlast its node for a moment, and another instance may take the node's name.
    if watcher is None or watcher.created < node.created:
        return None
    messages = (text for each in watcher.containers for text in (each.message, each.last_message) if text)
    reports = (read_watcher_message(text, node=node.name, instance_type=node.instance_type) for text in messages)
    return next(filter(None, reports), None)
