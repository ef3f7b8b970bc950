"""Looks after the nodes in service: keeps a faulty one held, and tries it again, as it does one that is unproven."""

from ...contract.names import CANARY_LABEL, NODE_POOL_LABEL
from ...kube.objects import Node
from ...kube.scheduling import is_leaving
from ..node_health import Record, needs_gate, read_record
from .probing import LONGEST_POOL_RETRY_SECONDS, Candidate, ProbingStage, back_off
from .stage import Snapshot

_FIRST_RETRY_SECONDS = 60
_LONGEST_RETRY_SECONDS = 1800


class Monitor(ProbingStage):
    def step(self, cluster: Snapshot) -> None:
        super().step(cluster)
        for node in cluster.nodes.values():
            if (node.verdict or node.record_text or node.is_held) and not is_leaving(node):
                # This writes only where someone has removed the taint or changed the label.
                self._nodes.write(node, read_record(node))

    def looks_after(self, node: Node, cluster: Snapshot) -> bool:
        # A Job probes the nodes in service itself, and the two would compete for their GPUs.
        if node.verdict in (None, "passed") or cluster.running_jobs:
            return False
        return node.ready and not (needs_gate(node) or is_leaving(node) or CANARY_LABEL in node.labels)

    def next_attempt(self, candidate: Candidate, record: Record) -> float:
        if NODE_POOL_LABEL in candidate.node.labels:
            return record.checked_at + back_off(record, _FIRST_RETRY_SECONDS, LONGEST_POOL_RETRY_SECONDS)
        if record.is_faulty:
            return super().next_attempt(candidate, record)
        return record.checked_at + back_off(record, _FIRST_RETRY_SECONDS, _LONGEST_RETRY_SECONDS)
