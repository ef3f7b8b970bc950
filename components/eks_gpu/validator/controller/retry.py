"""Probes the nodes in service that are held or unproven, until they pass."""

from ...kube.objects import Node
from ..node_health import Record, is_in_service, read_record
from .probing import (
    FIRST_RETRY_SECONDS,
    LONGEST_POOL_RETRY_SECONDS,
    LONGEST_RETRY_SECONDS,
    Candidate,
    ProbingStage,
    back_off,
)
from .stage import Snapshot

_FIRST_PAUSE_SECONDS = 60
_LONGEST_PAUSE_SECONDS = 1800


class Retry(ProbingStage):
    def looks_after(self, node: Node, cluster: Snapshot) -> bool:
        # A Job probes the nodes in service itself, and the two would compete for their GPUs.
        if node.verdict in (None, "passed") or cluster.running_jobs or read_record(node).keeps_failing:
            return False
        return node.ready and is_in_service(node)

    def next_attempt(self, candidate: Candidate, record: Record) -> float:
        if candidate.is_removed_when_empty:
            return record.checked_at + back_off(record, _FIRST_PAUSE_SECONDS, LONGEST_POOL_RETRY_SECONDS)
        if record.is_faulty:
            return record.checked_at + back_off(record, FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS)
        return record.checked_at + back_off(record, _FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS)
