"""Keeps the monitor from closing much of a group at once. So many faults more likely mean a false reading."""

import threading
from collections.abc import Mapping

from ...kube.objects import Node
from ..node_health import Record, held_by_monitor, is_in_service, read_record, spared

# A fault counts from when it is seen, since the watch shows it on the node only later.
_SUSPECT_SECONDS = 10


class Breaker:
    """It counts from the nodes' records, so a restart changes nothing. Several threads may call `review` at once."""

    def __init__(self) -> None:
        self._nodes: Mapping[str, Node] = {}
        self._counts: dict[str, tuple[int, set[str]]] = {}
        """By group: how many nodes are in service, and the uids of the faulty ones. Made when first needed."""
        self._suspects: dict[str, float] = {}
        """By node uid, when a fault was last seen there."""
        self._lock = threading.Lock()

    def follow(self, nodes: Mapping[str, Node], now: float) -> None:
        self._nodes, self._counts = nodes, {}
        self._suspects = {uid: seen for uid, seen in self._suspects.items() if now - seen < _SUSPECT_SECONDS}

    def suspect(self, node: Node, now: float) -> None:
        """Counts a fault that is about to be written, so that faults which come together are judged together."""
        self._suspects[node.uid] = now
        if counts := self._counts.get(node.group):
            counts[1].add(node.uid)

    def is_tripped(self, node: Node) -> bool:
        """For the node's group."""
        group = node.group
        if group not in self._counts:
            members = [each for each in self._nodes.values() if each.group == group and is_in_service(each)]
            faulty = {each.uid for each in members if read_record(each).counts_for_breaker}
            faulty |= {each.uid for each in members if each.uid in self._suspects}
            self._counts[group] = (len(members), faulty)
        size, faulty = self._counts[group]
        return len(faulty) > 1 and 3 * len(faulty) > size

    def review(self, node: Node, record: Record, now: float) -> Record:
        """The record to write. It differs from `record` only where that would hold a node that is in service."""
        if not record.is_faulty or record.is_spared or node.is_held or not is_in_service(node):
            return record
        before = read_record(node)
        has_lost_its_taint = before.is_faulty and not before.is_spared
        was_let_in_unproven = before.verdict == "not-validated" and not (before.proof or before.is_spared)
        was_left_by_a_job = any(each.code == "node-unfinished" for each in before.findings)
        # That is the verdict which the gate would have given.
        has_failed_its_first_probe = was_let_in_unproven and record.has_failed_a_probe
        if has_lost_its_taint or has_failed_its_first_probe or was_left_by_a_job:
            return record
        # A wrong answer is no false reading, and corrupt results cost more than a closed group.
        if record.has_answered_wrongly:
            return held_by_monitor(record, node, now)
        with self._lock:
            self.suspect(node, now)
            is_tripped = self.is_tripped(node)
        return spared(record, node) if is_tripped else held_by_monitor(record, node, now)
