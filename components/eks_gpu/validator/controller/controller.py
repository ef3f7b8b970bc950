"""Takes the nodes that wait at the gate through the Job's own checks, one step at a time."""

import sys
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace

from ...contract.names import APP_LABEL, GATE_PROBES, VALIDATOR_APP
from ...kube.api import Api, ApiError, Json
from ...kube.objects import Node, Pod
from ...kube.parallel import in_parallel
from ..checker import Checker
from ..checks.node import check_gpu_count
from ..checks.result import Wait
from ..ending import finding_for_exception
from ..launcher import Launcher
from .hold import Decision, Hold, needs_gate
from .metrics import Metrics
from .record import Record, read_records
from .replacer import Replacer
from .specs import GroupSpec, choose_spec
from .surplus import Surplus
from .sweeper import Sweeper
from .verdicts import announce, mark_node

_WATCH_LAG_SECONDS = 10
# After a gap this long between steps, what an attempt had seen is out of date, and its waits were not the node's fault.
_OUTAGE_SECONDS = 30


@dataclass(frozen=True)
class Snapshot:
    """What the watches hold, by name."""

    pods: Mapping[str, Pod]
    """Those of the gate's own namespace."""
    nodes: Mapping[str, Node]
    specs: Mapping[str, GroupSpec]


class Controller:
    """`general` is the Spec for a node whose group has none. `owner` is the gate's pod, as an owner reference."""

    def __init__(self, api: Api, fleet: str, general: GroupSpec, owner: Json | None, metrics: Metrics) -> None:
        self.holds: dict[str, Hold] = {}
        """By node name."""
        self._api, self._fleet, self._general, self._owner, self._metrics = api, fleet, general, owner, metrics
        self._checkers: dict[str, Checker] = {}
        """By the name of their Spec. One exists only while it has nodes."""
        self._earlier_records: dict[str, Record] | None = None
        self._running_jobs: set[str] = set()
        self._sweeper = Sweeper(Launcher(api, general.spec, owner, GATE_PROBES), api.clock)
        self._replacer, self._surplus = Replacer(api, fleet), Surplus(api)
        self._last_step = api.clock.now()

    @property
    def is_busy(self) -> bool:
        return bool(self.holds) or self._surplus.is_watching

    def step(self, cluster: Snapshot) -> None:
        """Raises ApiError if the API server is away. The next step then goes on from here."""
        now = self._api.clock.now()
        if self.holds and now - self._last_step > _OUTAGE_SECONDS:
            for hold in list(self.holds.values()):
                self._drop(hold)
            self._earlier_records = None
        self._follow_nodes(cluster, now)
        self._retry_for_new_jobs(cluster)
        self._run_attempts(cluster, now)
        probes = [state.probe for each in self._checkers.values() for state in each.waiting() if state.probe]
        self._sweeper.sweep(cluster.pods, {probe.pod_name for probe in probes})
        self._write_decisions()
        self._replacer.step(self.holds.values())
        self._surplus.step(filter(None, (self.holds[probe.node.name].serving_pool for probe in probes)))
        self._last_step = self._api.clock.now()

    def _follow_nodes(self, cluster: Snapshot, now: float) -> None:
        waiting = {name: node for name, node in cluster.nodes.items() if needs_gate(node)}
        if self._earlier_records is None:
            self._earlier_records = self._read_records() if waiting else {}
        for name, hold in list(self.holds.items()):
            if name not in waiting or waiting[name].uid != hold.node.uid:
                self._drop(hold)
        for node in waiting.values():
            if group := choose_spec(node, cluster.specs.values(), self._general, now):
                self._follow(node, group, self._earlier_records.get(node.uid))
        self._earlier_records = {}

    def _read_records(self) -> dict[str, Record]:
        try:
            return read_records(self._api, self._fleet)
        except ApiError as error:
            if error.transient:
                raise
            print(f"Earlier attempts cannot be read, so every held node starts over: {error}", file=sys.stderr)
            return {}

    def _follow(self, node: Node, group: GroupSpec, earlier: Record | None) -> None:
        hold = self.holds.get(node.name)
        if hold is None:
            hold = self.holds[node.name] = Hold(node, group)
            if earlier:
                hold.resume(earlier)
        gpus_changed = node.gpu_state != hold.node.gpu_state
        # A verdict that has yet to be written holds only for the node as it was.
        if group.name != hold.group.name or (gpus_changed and (hold.attempt_started is None or hold.decision)):
            self._abandon_attempt(hold)
        hold.node, hold.group = node, group

    def _retry_for_new_jobs(self, cluster: Snapshot) -> None:
        """Someone has run `pulumi up`, perhaps after fixing a node, and is waiting for its verdict."""
        running = {
            pod.uid
            for pod in cluster.pods.values()
            if pod.labels.get(APP_LABEL) == VALIDATOR_APP and pod.phase == "Running"
        }
        if running - self._running_jobs:
            for hold in self.holds.values():
                hold.attempts, hold.next_attempt = 0, 0
        self._running_jobs = running

    def _run_attempts(self, cluster: Snapshot, now: float) -> None:
        by_spec: dict[str, list[Hold]] = defaultdict(list)
        for hold in self.holds.values():
            is_due = now >= hold.next_attempt and hold.node.resource_version != hold.stale_version
            if hold.attempt_started is None and is_due:
                hold.attempt_started = now
            if hold.attempt_started is not None and hold.decision is None:
                by_spec[hold.group.name].append(hold)
        self._checkers = {
            name: self._checkers.get(name) or self._new_checker(holds[0].group) for name, holds in by_spec.items()
        }
        for name, holds in by_spec.items():
            self._run_round(self._checkers[name], holds, cluster)
            self._conclude(self._checkers[name], holds)

    def _new_checker(self, group: GroupSpec) -> Checker:
        launcher = Launcher(self._api, group.spec, self._owner, GATE_PROBES)
        return Checker(self._api, group.spec, launcher, lag_seconds=_WATCH_LAG_SECONDS, deletes_probes=False)

    def _run_round(self, checker: Checker, holds: list[Hold], cluster: Snapshot) -> None:
        try:
            checker.run_round([hold.node for hold in holds], cluster.pods)
        except Exception as error:
            if isinstance(error, ApiError) and error.transient:
                raise
            # A missing right or a bug of ours. It must stop neither the other groups nor, for ever, this one.
            now = self._api.clock.now()
            for state in checker.waiting():
                ours = Wait((finding_for_exception(error, state.node.name),), blames_probe=True)
                state.record(check_gpu_count(state.node, holds[0].group.spec) or ours, now)
                state.next_check = now + _OUTAGE_SECONDS

    def _conclude(self, checker: Checker, holds: list[Hold]) -> None:
        now, news = self._api.clock.now(), []
        for hold in holds:
            state = checker.states[hold.node.name]
            hold.note_faults(state)
            if state.status is None and hold.is_overdue(state, now):
                state.time_out()
            if state.status is not None:
                hold.decision = self._keeping_drifted_nodes(hold, hold.decide(state, now))
                checker.forget(hold.node.name)
            if (decision := hold.decision or hold.news_of_wait(state, now)) and decision.is_news:
                self._metrics.count_failures(hold, decision)
                news.append((hold, decision))
        # The event comes before the label, so that the Job finds one for each verdict that it sees.
        in_parallel(lambda each: announce(self._api, self._fleet, *each), news)

    def _keeping_drifted_nodes(self, hold: Hold, decision: Decision) -> Decision:
        """An unproven node may add to a pool, but not take the place of one that works."""
        is_unproven = decision.lets_in and decision.verdict != "passed" and hold.node.is_held
        if is_unproven and self._replacer.would_replace_a_drifted_node(hold):
            return replace(decision, lets_in=False)
        return decision

    def _write_decisions(self) -> None:
        def write(hold: Hold) -> bool:
            assert hold.decision
            try:
                return mark_node(self._api, hold, hold.decision)
            except ApiError as error:
                # The last event may say that the node has been let in.
                refusal = Decision(None, lets_in=False, findings=(finding_for_exception(error, hold.node.name),))
                if not hold.has_said(refusal.findings):
                    announce(self._api, self._fleet, hold, refusal)
                if not error.transient:
                    hold.rest(self._api.clock.now())
                return False

        due = [
            hold for hold in self.holds.values() if hold.decision and hold.node.resource_version != hold.stale_version
        ]
        for hold, was_written in zip(due, in_parallel(write, due), strict=True):
            if was_written and hold.decision:
                now = self._api.clock.now()
                self._metrics.time_verdict(hold.node, hold.decision, now)
                hold.rest(now)

    def _abandon_attempt(self, hold: Hold) -> None:
        if checker := self._checkers.get(hold.group.name):
            checker.forget(hold.node.name)
        hold.attempt_started, hold.decision, hold.next_attempt = None, None, 0

    def _drop(self, hold: Hold) -> None:
        self._abandon_attempt(hold)
        del self.holds[hold.node.name]
