"""Replaces the nodes of a pool that have gone bad in service, as `health.replace` says, one at a time.

It deletes the Node, and Karpenter's finalizer then ends the NodeClaim and the instance. Unlike the claim, the Node has
our taint, so an admission policy can refuse the deletion of any node that is not held.
"""

import math
import sys
from collections import defaultdict
from dataclasses import replace

from ...contract.names import COMPUTE_TYPE_LABEL, GATE_APP, HOLD_TAINT, NODE_POOL_LABEL
from ...contract.spec import Replacing, Spec
from ...kube.api import Api, ApiError
from ...kube.demand import read_workloads
from ...kube.drain import Drain
from ...kube.karpenter_objects import NodePool, read_claims
from ...kube.objects import Node, Pod
from ...kube.scheduling import is_leaving
from ..node_health import boot_deadline, is_in_service, read_record
from .failure_history import FailureHistory, Replacement, StoredHistories
from .notices import Notices
from .retry import Retry
from .stage import Snapshot, WatchedNodes, serving_pool

_LOOK_SECONDS = 10
_HOUR, _DAY = 3600, 24 * 3600
_MOST_IN_AN_HOUR = 3
# Or as many as the pool has nodes. Reaching this ends replacing until the pool changes.
_MOST_IN_A_DAY = 10
# The first attempt after a hold has this time to start a probe, which may release the node.
_SECOND_CHANCE_SECONDS = 30
# Auto Mode acts on its agent's condition within half an hour.
_AWS_REPAIR_SECONDS = 40 * 60
_DRAIN_PATIENCE_SECONDS = 300


class ReplaceInService:
    is_busy = False

    def __init__(
        self, api: Api, nodes: WatchedNodes, retry: Retry, histories: StoredHistories, notices: Notices
    ) -> None:
        self._api, self._nodes, self._retry = api, nodes, retry
        self._histories, self._notices = histories, notices
        self._drains: dict[str, Drain] = {}
        """By node uid."""
        self._next_look = 0.0

    def step(self, cluster: Snapshot) -> None:
        """It never raises ApiError."""
        now = self._api.clock.now()
        if now < self._next_look:
            return
        held: dict[str, list[tuple[Node, Replacing]]] = defaultdict(list)
        for node in self._nodes.unsettled.values():
            group = cluster.group_of(node, now) if node.is_held_in_service and is_in_service(node) else None
            if group and (pool := serving_pool(node, group)) in cluster.node_pools:
                how = cluster.health_of(node, group).replace
                if pool and how != "never" and self._may_go(node, group.spec, now):
                    held[pool].append((node, how))
        still_held = {node.uid for node in self._nodes.unsettled.values() if node.is_held_in_service}
        self._drains = {uid: drain for uid, drain in self._drains.items() if uid in still_held}
        self._next_look = now + (_LOOK_SECONDS if held else 1)
        for pool, nodes in held.items():
            try:
                self._replace_one(pool, nodes, cluster)
            except ApiError as error:
                print(f"The held nodes of {pool} could not be replaced yet: {error}", file=sys.stderr)

    def _may_go(self, node: Node, spec: Spec, now: float) -> bool:
        """False while the node may yet be released, or someone else is looking after it."""
        record, candidate = read_record(node), self._retry.candidates.get(node.name)
        is_being_probed = candidate and (candidate.outcome or candidate in self._retry.being_probed())
        if is_being_probed or record.is_clearing or not self._nodes.is_current(node):
            return False
        if not is_ours_to_replace(node):
            return False
        report = node.agent_report
        if report and node.labels.get(COMPUTE_TYPE_LABEL) == "auto" and now - report.since < _AWS_REPAIR_SECONDS:
            return False
        if record.attempts or record.keeps_failing:
            return True
        if record.rebooted_at > record.failed_at:
            return now >= boot_deadline(node, spec)
        # No attempt starts while a Job runs.
        started = candidate.attempt_started if candidate else None
        return started is not None and now - started >= _SECOND_CHANCE_SECONDS

    def _replace_one(self, pool: str, held: list[tuple[Node, Replacing]], cluster: Snapshot) -> None:
        members = [node for node in cluster.nodes.values() if node.labels.get(NODE_POOL_LABEL) == pool]
        if any(node.is_held_in_service and (is_leaving(node) or not self._nodes.is_current(node)) for node in members):
            return
        key, manifest = f"{pool}.in-service", cluster.node_pools[pool]
        history = self._histories.find(key)
        if history is None or history.attempt != manifest.attempt:
            history = FailureHistory(manifest.attempt)
        # A drain pauses while its node is probed, and no other may begin meanwhile.
        begun = {each.uid for each in members if history.has_replaced(each.uid) and is_ours_to_replace(each)}
        if begun - {node.uid for node, _ in held} or (chosen := self._choose(held, history)) is None:
            return
        node, workloads = chosen
        if obstacle := self._obstacle(node, pool, manifest, members, history):
            self._notices.post(node, obstacle)
            return
        if protected := next((pod for pod in workloads if pod.forbids_disruption), None):
            self._notices.post(node, "pool-drain-blocked", f"The pod {protected} has karpenter.sh/do-not-disrupt.")
            return
        if not history.has_replaced(node.uid):
            # It is saved first, so that no restart loses a count.
            now = self._api.clock.now()
            recent = (each for each in history.replacements if now - each.time < _DAY)
            counted = (*recent, Replacement(node.uid, now, node.instance_type))
            self._histories.save(key, replace(history, replacements=counted))
        if workloads:
            self._drain(node, workloads)
        elif self._nodes.delete(node):
            self._notices.post(node, "held-node-replaced")

    def _choose(self, held: list[tuple[Node, Replacing]], history: FailureHistory) -> tuple[Node, list[Pod]] | None:
        """An empty node, or else one to drain, with its workloads. One that has been begun comes first."""
        to_drain = []
        for node, how in sorted(held, key=lambda each: (not history.has_replaced(each[0].uid), each[0].created)):
            workloads = read_workloads(self._api, node.name)
            if not workloads:
                return node, []
            if is_to_be_drained(node, how):
                to_drain.append((node, workloads))
        return min(to_drain, key=lambda each: any(pod.forbids_disruption for pod in each[1]), default=None)

    def _obstacle(
        self, node: Node, pool: str, manifest: NodePool, members: list[Node], history: FailureHistory
    ) -> str | None:
        serving = list(filter(is_in_service, members))
        # Rounded up as Karpenter's own repair does, so one node is always allowed.
        if sum(read_record(each).is_faulty for each in serving) > math.ceil(len(serving) / 5):
            return "pool-too-many-held"
        if not history.has_replaced(node.uid):
            if len(history.replacements) >= max(_MOST_IN_A_DAY, len(serving)):
                return "pool-keeps-failing"
            if sum(self._api.clock.now() - each.time < _HOUR for each in history.replacements) >= _MOST_IN_AN_HOUR:
                return "pool-replacing-paused"
        claims = [each for each in read_claims(self._api, f"{NODE_POOL_LABEL}={pool}") if each.has("Initialized")]
        not_ready = {each.claim for each in members if not each.ready}
        down = [each for each in claims if each.deleting or each.has("DisruptionReason") or each.name in not_ready]
        most = manifest.most_down(max(len(claims), 1), self._api.clock.now())
        return "pool-budget-used-up" if len(down) >= most else None

    def _drain(self, node: Node, workloads: list[Pod]) -> None:
        if node.uid not in self._drains:
            query, taint = {"fieldSelector": f"metadata.name={node.name}"}, {"key": HOLD_TAINT, "effect": "NoSchedule"}
            self._drains[node.uid] = Drain(self._api, query, GATE_APP, _DRAIN_PATIENCE_SECONDS, closed_by=taint)
            self._notices.post(node, "held-node-draining")
        drain = self._drains[node.uid]
        obstacles = drain.step()
        if drain.is_stuck:
            self._notices.post(node, "pool-drain-blocked", str(obstacles[0]))
        elif not obstacles:
            self._notices.post(node, "pool-drain-blocked", f"The pod {workloads[0]} tolerates the node's taint.")


def is_to_be_drained(node: Node, how: Replacing) -> bool:
    return how == "drain" and read_record(node).is_broken


def is_ours_to_replace(node: Node) -> bool:
    return node.is_held_in_service and bool(node.claim) and node.ready and not node.forbids_disruption
