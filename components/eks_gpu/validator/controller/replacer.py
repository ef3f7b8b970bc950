"""Replaces a pool's failed nodes. Karpenter never would: it counts their pods as placed, and drift skips them."""

import json
import secrets
import sys
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from ...contract.findings import Finding, Severity
from ...contract.names import APP_LABEL, ATTEMPT_ANNOTATION, FLEET_LABEL, GATE_APP, NODE_CLASS_LABEL, NODE_POOL_LABEL
from ...diagnosis.diagnose import finding
from ...kube.api import Api, ApiError, Json
from ...kube.events import new_event
from ...kube.karpenter import NODE_CLAIMS, NODE_POOLS, read_claims
from ...kube.objects import Node
from .hold import Hold
from .record import EVENTS

_MOST_IN_AN_HOUR = 3
_HOUR = 3600
_LOOK_SECONDS = 5
_APP = f"{GATE_APP}-replacer"
_ANNOTATION = "eks-gpu/replacement"


@dataclass(frozen=True)
class _Entry:
    """What was decided about one node. It is kept as an Event, from which a restarted gate reads it."""

    attempt: str
    """The pool's ATTEMPT_ANNOTATION at the time."""
    was_replaced: bool
    time: float


class Replacer:
    def __init__(self, api: Api, fleet: str) -> None:
        self._api, self._fleet = api, fleet
        self._entries: dict[str, _Entry] | None = None
        """By node uid."""
        self._next_look = 0.0

    def step(self, holds: Iterable[Hold]) -> None:
        """It never raises ApiError: trouble with one pool must not hold up any verdict."""
        by_pool: dict[str, list[Hold]] = defaultdict(list)
        for hold in holds:
            if (pool := hold.serving_pool) and _is_held_with_a_verdict(hold):
                by_pool[pool].append(hold)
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

    def would_replace_a_drifted_node(self, hold: Hold) -> bool:
        """Whether letting this node in would make Karpenter drain one that works. True if that cannot be read."""
        if (pool := hold.serving_pool) is None:
            return False
        try:
            claims = read_claims(self._api, f"{NODE_POOL_LABEL}={pool}")
        except ApiError:
            return True
        return any(each.has("Drifted") and each.has("Initialized") and not each.deleting for each in claims)

    def _handle(self, pool: Json, held: list[Hold], now: float) -> None:
        attempt = pool["metadata"].get("annotations", {}).get(ATTEMPT_ANNOTATION, "")
        node_class = pool["spec"]["template"]["spec"]["nodeClassRef"]["name"]
        entries = self._recent_entries(now)
        for hold in held:
            node, entry = hold.node, entries.get(hold.node.uid)
            is_outdated = node.labels.get(NODE_CLASS_LABEL) != node_class or (entry and entry.attempt != attempt)
            if is_outdated or (entry and entry.was_replaced):
                # A node of an earlier image or revision says nothing about this one, so it is not counted.
                self._api.delete(f"{NODE_CLAIMS}/{node.claim}")
            elif node.verdict != "failed":
                continue
            elif not _has_stopped(entries.values(), attempt):
                self._note(node, _Entry(attempt, True, now), finding("pool-node-replaced", node.name, _codes(hold)))
                self._api.delete(f"{NODE_CLAIMS}/{node.claim}")
            elif entry is None or now - entry.time > _HOUR / 2:
                # Kubernetes keeps an event for an hour, so this one is repeated.
                self._note(
                    node, _Entry(attempt, False, now), finding("pool-replacing-stopped", node.name, _codes(hold))
                )

    def _recent_entries(self, now: float) -> dict[str, _Entry]:
        def read(event: Json) -> tuple[str, _Entry]:
            return event["involvedObject"]["uid"], _Entry(**json.loads(event["metadata"]["annotations"][_ANNOTATION]))

        if self._entries is None:
            stored = self._api.collect(EVENTS, read, labelSelector=f"{APP_LABEL}={_APP},{FLEET_LABEL}={self._fleet}")
            self._entries = dict(sorted(stored, key=lambda each: each[1].time))
        self._entries = {uid: entry for uid, entry in self._entries.items() if now - entry.time < _HOUR}
        return self._entries

    def _note(self, node: Node, entry: _Entry, found: Finding) -> None:
        event = new_event(
            f"{_APP}.{node.uid}.{secrets.token_hex(4)}",
            {"apiVersion": "v1", "kind": "Node", "name": node.name, "uid": node.uid},
            source=GATE_APP,
            reason="GpuNodeReplaced" if entry.was_replaced else "GpuReplacingStopped",
            message=f"{found.code}: {found.message} Fix: {found.fix}",
            is_warning=True,
            now=entry.time,
        )
        event["metadata"] |= {
            "labels": {APP_LABEL: _APP, FLEET_LABEL: self._fleet},
            "annotations": {_ANNOTATION: json.dumps(vars(entry))},
        }
        self._api.create(EVENTS, event)
        print(f"{node.name}: {found.message}", file=sys.stderr)
        assert self._entries is not None
        self._entries[node.uid] = entry


def _is_held_with_a_verdict(hold: Hold) -> bool:
    """False while a newer decision is on its way to the node, or back through the watch: it may let the node in."""
    node = hold.node
    is_current = hold.decision is None and node.resource_version != hold.stale_version
    return is_current and node.is_held and bool(node.claim) and node.verdict in ("failed", "not-validated")


def _has_stopped(entries: Iterable[_Entry], attempt: str) -> bool:
    """Once stopped, it stays so for as long as a failed node is being kept."""
    replaced = [entry.was_replaced for entry in entries if entry.attempt == attempt]
    return len(replaced) >= _MOST_IN_AN_HOUR or not all(replaced)


def _codes(hold: Hold) -> str:
    findings = hold.last_record.findings if hold.last_record else ()
    codes = [each.code for each in findings if each.severity is Severity.ERROR]
    return f"It failed with {', '.join(codes)}." if codes else ""
