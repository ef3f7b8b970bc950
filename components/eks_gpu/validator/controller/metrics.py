"""The gate's metrics, in Prometheus's text format."""

import math
import threading
from collections import Counter
from collections.abc import Iterable, Iterator

from ...contract.findings import Severity
from ...contract.names import GROUP_LABEL
from ...kube.objects import Node
from .hold import Decision, Hold

_BUCKET_SECONDS = (5, 10, 20, 30, 60, 120, 300, 600, 900, 1800, math.inf)
_VERDICTS = ("pending", "passed", "failed", "not-validated")

_Sample = tuple[str, dict[str, str], float]
"""What follows the metric's name, the labels, and the value."""


class Metrics:
    """The controller's thread counts, and the server's threads render."""

    def __init__(self, fleet: str) -> None:
        self._fleet = fleet
        self._lock = threading.Lock()
        self._failures: Counter[tuple[str, str]] = Counter()
        self._buckets: Counter[tuple[str, float]] = Counter()
        self._seconds: dict[str, float] = {}

    def count_failures(self, hold: Hold, decision: Decision) -> None:
        """A retry that fails in the same way is not counted again."""
        if decision.verdict != "failed":
            return
        codes = {each.code for each in decision.findings if each.severity is Severity.ERROR}
        if hold.last_record and hold.last_record.verdict == "failed":
            codes -= {each.code for each in hold.last_record.findings}
        with self._lock:
            self._failures.update((_group_of(hold.node), code) for code in codes)

    def time_verdict(self, node: Node, decision: Decision, now: float) -> None:
        """Only a node's first verdict is timed."""
        if node.verdict or not decision.verdict:
            return
        group, seconds = _group_of(node), max(now - node.created, 0)
        with self._lock:
            self._seconds[group] = self._seconds.get(group, 0) + seconds
            self._buckets.update((group, limit) for limit in _BUCKET_SECONDS if seconds <= limit)

    def render(self, nodes: Iterable[Node] | None) -> str:
        """`nodes` is None if this copy is not at work. It then counts no nodes, so that two copies never add up."""
        present = list(nodes or ())
        with self._lock:
            families: list[tuple[str, str, str, Iterable[_Sample]]] = [
                (
                    "working",
                    "gauge",
                    "1 if this copy is in charge and can reach the API server.",
                    [("", {}, nodes is not None)],
                ),
                ("nodes", "gauge", "Gated nodes, by verdict.", _by_verdict(present)),
                ("node_held", "gauge", "1 for each node that has the gate's taint.", _held(present)),
                ("verdict_seconds", "histogram", "From a node's joining to its first verdict.", self._histogram()),
                ("failures_total", "counter", "Nodes that have failed, by the finding's code.", self._failure_counts()),
            ]
            return "".join(line for family in families for line in self._lines(*family))

    def _lines(self, name: str, kind: str, description: str, samples: Iterable[_Sample]) -> Iterator[str]:
        name = f"eks_gpu_gate_{name}"
        yield f"# HELP {name} {description}\n# TYPE {name} {kind}\n"
        for suffix, labels, value in samples:
            # Every value is a Kubernetes name or one of our codes, so none needs escaping.
            pairs = ",".join(f'{key}="{text}"' for key, text in {"fleet": self._fleet, **labels}.items())
            yield f"{name}{suffix}{{{pairs}}} {float(value)}\n"

    def _histogram(self) -> Iterator[_Sample]:
        for group, seconds in sorted(self._seconds.items()):
            for limit in _BUCKET_SECONDS:
                bound = "+Inf" if limit == math.inf else str(float(limit))
                yield "_bucket", {"group": group, "le": bound}, self._buckets[group, limit]
            yield "_sum", {"group": group}, seconds
            yield "_count", {"group": group}, self._buckets[group, math.inf]

    def _failure_counts(self) -> Iterator[_Sample]:
        for (group, code), count in sorted(self._failures.items()):
            yield "", {"group": group, "code": code}, count


def _group_of(node: Node) -> str:
    return node.labels.get(GROUP_LABEL, "")


def _by_verdict(nodes: list[Node]) -> Iterator[_Sample]:
    counts = Counter((_group_of(node), node.verdict or "pending") for node in nodes)
    for group in sorted({group for group, _ in counts}):
        for verdict in _VERDICTS:
            yield "", {"group": group, "verdict": verdict}, counts[group, verdict]


def _held(nodes: list[Node]) -> Iterator[_Sample]:
    for node in nodes:
        if node.is_held:
            yield "", {"group": _group_of(node), "node": node.name, "verdict": node.verdict or "pending"}, 1
