"""The gate: keeps workloads off each new node until its probe has passed."""

from dataclasses import replace

from ...contract.names import NODE_POOL_LABEL
from ...kube.api import Api, ApiError
from ...kube.karpenter_objects import read_claims
from ...kube.objects import Node
from ..checks.node_state import NodeState
from ..node_health import Record, lets_in_unproven_at, may_pass_the_gate, needs_gate, read_record
from .probing import Candidate, ProbingStage
from .stage import Snapshot, WatchedNodes, serving_pool

_QUIET_WAIT_SECONDS = 60


class Admit(ProbingStage):
    def __init__(self, api: Api, nodes: WatchedNodes) -> None:
        super().__init__(api, nodes)
        self._running_jobs: set[str] = set()

    def step(self, cluster: Snapshot) -> None:
        # Someone has run `pulumi up`, perhaps after fixing a node, and is waiting for its verdict.
        if cluster.running_jobs.keys() - self._running_jobs:
            self._follow_nodes(cluster, self._api.clock.now())
            for candidate in self.candidates.values():
                # No Job waits for a pool's node, and a probe there can make Karpenter buy another.
                if not serving_pool(candidate.node, candidate.group):
                    candidate.is_urgent = candidate.attempt_started is None
        self._running_jobs = set(cluster.running_jobs)
        super().step(cluster)

    @property
    def is_busy(self) -> bool:
        return bool(self.candidates)

    def looks_after(self, node: Node, cluster: Snapshot) -> bool:
        return needs_gate(node)

    def next_attempt(self, candidate: Candidate, record: Record) -> float:
        usual = super().next_attempt(candidate, record)
        lets_in_at = lets_in_unproven_at(record, candidate.node, candidate.group.spec)
        return min(usual, lets_in_at) if lets_in_at and record.checked_at < lets_in_at else usual

    def opens_gate(self, candidate: Candidate, record: Record) -> bool:
        if not (candidate.node.is_at_gate and may_pass_the_gate(record, candidate.group.spec)):
            return False
        if (pool := serving_pool(candidate.node, candidate.group)) is None:
            return True
        has_passed = record.verdict == "passed"
        try:
            claims = read_claims(self._api, f"{NODE_POOL_LABEL}={pool}")
        except ApiError:
            return has_passed
        # A claim can be deleted just as its node joins. A workload that started there would be evicted at once.
        if any(each.name == candidate.node.claim and each.deleting for each in claims):
            return False
        # An unproven node may add to a pool, but must not make Karpenter drain one that works.
        return has_passed or not any(
            each.has("Drifted") and each.has("Initialized") and not each.deleting for each in claims
        )

    def while_waiting(self, candidate: Candidate, state: NodeState, now: float) -> None:
        """Before a node's first verdict, a long wait is written down with what it is for."""
        record, waiting_for = read_record(candidate.node), state.waiting_for
        if record.verdict or waiting_for is None or waiting_for.codes == tuple(each.code for each in record.findings):
            return
        if now - state.waiting_for_since >= min(_QUIET_WAIT_SECONDS, candidate.group.spec.timeout_seconds / 4):
            self._nodes.write(candidate.node, replace(record, findings=waiting_for.findings))
