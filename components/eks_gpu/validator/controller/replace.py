"""Replaces a pool's failed nodes. Karpenter never would: it counts their pods as placed, and drift skips them."""

import json
import sys
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from ...contract.findings import Severity
from ...contract.names import ATTEMPT_ANNOTATION, NODE_CLASS_LABEL, REPLACEMENTS_CONFIG_MAP
from ...diagnosis.diagnose import finding
from ...kube.api import Api, ApiError, Json
from ...kube.karpenter_objects import NODE_CLAIMS, NODE_POOLS
from ...kube.objects import Node
from ..node_health import read_record
from .admit import Admit
from .probing import Candidate
from .stage import Snapshot, WatchedNodes, serving_pool

_MOST_IN_AN_HOUR = 3
_HOUR = 3600
_LOOK_SECONDS = 5


@dataclass(frozen=True)
class _Decision:
    """What was decided about one failed node. A ConfigMap keeps it, because a replaced node's record goes with it."""

    attempt: str
    """The pool's ATTEMPT_ANNOTATION at the time."""
    was_replaced: bool
    time: float


class Replace:
    is_busy = False

    def __init__(self, api: Api, nodes: WatchedNodes, admit: Admit, namespace: str) -> None:
        self._api, self._nodes, self._admit = api, nodes, admit
        self._config_maps = f"/api/v1/namespaces/{namespace}/configmaps"
        self._decisions: dict[str, _Decision] | None = None
        """By node uid."""
        self._next_look = 0.0

    def step(self, cluster: Snapshot) -> None:
        """It never raises ApiError: trouble with one pool must not hold up any verdict."""
        by_pool: dict[str, list[Node]] = defaultdict(list)
        for candidate in self._admit.candidates.values():
            if (pool := serving_pool(candidate.node, candidate.group)) and self._is_held_with_a_verdict(candidate):
                by_pool[pool].append(candidate.node)
        now = self._api.clock.now()
        if not by_pool or now < self._next_look:
            return
        self._next_look = now + _LOOK_SECONDS
        for name, held in by_pool.items():
            try:
                if manifest := self._api.find(f"{NODE_POOLS}/{name}"):
                    self._handle(manifest, held, now)
            except ApiError as error:
                print(f"The held nodes of {name} could not be replaced yet: {error}", file=sys.stderr)

    def _is_held_with_a_verdict(self, candidate: Candidate) -> bool:
        """False while a newer outcome is on its way to the node, or back through the watch: it may let the node in."""
        node = candidate.node
        is_current = candidate.outcome is None and self._nodes.is_current(node)
        return is_current and node.is_at_gate and bool(node.claim) and node.verdict in ("failed", "not-validated")

    def _handle(self, pool: Json, held: list[Node], now: float) -> None:
        attempt = pool["metadata"].get("annotations", {}).get(ATTEMPT_ANNOTATION, "")
        node_class = pool["spec"]["template"]["spec"]["nodeClassRef"]["name"]
        for node in held:
            decisions = self._recent_decisions(now)
            earlier = decisions.get(node.uid)
            is_outdated = node.labels.get(NODE_CLASS_LABEL) != node_class or (earlier and earlier.attempt != attempt)
            if is_outdated or (earlier and earlier.was_replaced):
                # A node of an earlier image or revision says nothing about this one, so it is not counted.
                self._api.delete(f"{NODE_CLAIMS}/{node.claim}")
            elif node.verdict != "failed":
                continue
            elif not _has_stopped(decisions.values(), attempt):
                self._save(decisions | {node.uid: _Decision(attempt, True, now)})
                self._notify(node, "GpuNodeReplaced", "pool-node-replaced")
                self._api.delete(f"{NODE_CLAIMS}/{node.claim}")
            elif earlier is None or now - earlier.time > _HOUR / 2:
                # Renewed for as long as the node is kept, so that the stop lasts.
                self._save(decisions | {node.uid: _Decision(attempt, False, now)})
                self._notify(node, "GpuReplacingStopped", "pool-replacing-stopped")

    def _recent_decisions(self, now: float) -> dict[str, _Decision]:
        if self._decisions is None:
            stored = self._api.find(f"{self._config_maps}/{REPLACEMENTS_CONFIG_MAP}") or {}
            decisions = json.loads(stored.get("data", {}).get("decisions.json", "{}"))
            self._decisions = {uid: _Decision(**fields) for uid, fields in decisions.items()}
        return {uid: each for uid, each in self._decisions.items() if now - each.time < _HOUR}

    def _save(self, decisions: dict[str, _Decision]) -> None:
        data = {"data": {"decisions.json": json.dumps({uid: vars(each) for uid, each in decisions.items()})}}
        if self._api.call("PATCH", f"{self._config_maps}/{REPLACEMENTS_CONFIG_MAP}", data, accept=[404]) is None:
            self._api.create(self._config_maps, {"metadata": {"name": REPLACEMENTS_CONFIG_MAP}, **data})
        self._decisions = decisions

    def _notify(self, node: Node, reason: str, code: str) -> None:
        errors = [each.code for each in read_record(node).findings if each.severity is Severity.ERROR]
        detail = f"It failed with {', '.join(errors)}." if errors else ""
        self._nodes.writer.notify(node, reason, "", [finding(code, node.name, detail)])


def _has_stopped(decisions: Iterable[_Decision], attempt: str) -> bool:
    """Once stopped, it stays so for as long as a failed node is being kept."""
    replaced = [each.was_replaced for each in decisions if each.attempt == attempt]
    return len(replaced) >= _MOST_IN_AN_HOUR or not all(replaced)
