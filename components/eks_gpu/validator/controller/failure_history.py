"""What the controller has done about each pool's failed nodes, and the rules that say when it must stop.

A ConfigMap keeps it, because a replaced node's record goes with the node. The field names are a stored format.
"""

import json
from dataclasses import asdict, dataclass, field, fields, replace

from ...contract.names import REPLACEMENTS_CONFIG_MAP
from ...kube.api import Api

_HOUR = 3600
# Each good node of the pool allows one more replacement in a row, up to the second number.
_FEWEST_IN_A_ROW, _MOST_IN_A_ROW = 3, 10
_MOST_IN_AN_HOUR = 10
_MOST_BOUGHT_AGAIN = 3
# A node that comes this soon after another was deleted is taken to have been bought in its place.
_BOUGHT_AGAIN_SECONDS = 900


@dataclass(frozen=True)
class Replacement:
    uid: str
    """The failed node's."""
    time: float
    instance_type: str


@dataclass(frozen=True)
class FailureHistory:
    """Of one pool. It starts again when the pool's ATTEMPT_ANNOTATION changes."""

    attempt: str
    replacements: tuple[Replacement, ...] = ()
    """Those of the last hour, and the earlier ones that no pass of their instance type has followed."""
    passes: dict[str, float] = field(default_factory=dict)
    """By instance type, the last pass that has followed a replacement."""
    kept: dict[str, float] = field(default_factory=dict)
    """By node uid, since when each held node has been kept."""
    is_wanted: bool = False
    """Whether a pod waits for a kept node."""
    demand_changed: float = 0
    last_release: float = 0
    """When a kept node was last deleted as unwanted, if that was after `demand_changed`."""
    bought_again: int = 0
    """How many times in a row such a node had been bought in place of an earlier one."""

    def has_stopped(self, instance_type: str, good_nodes: int) -> bool:
        """Whether so many nodes have failed in a row that the image, or its use on this type, is the likely fault."""
        last_pass = max(self.passes.values(), default=0)
        in_a_row = sum(each.time > last_pass for each in self.replacements)
        of_this_type = sum(each.instance_type == instance_type and self._is_open(each) for each in self.replacements)
        return in_a_row >= min(_FEWEST_IN_A_ROW + good_nodes, _MOST_IN_A_ROW) or of_this_type >= _MOST_IN_A_ROW

    def tells_against(self, attempt: str, proven_at: float, good_nodes: int) -> bool:
        """Whether replacing has stopped for nodes that came after the template's pass. They may all have gone."""
        later = tuple(each for each in self.replacements if each.time > proven_at)
        return attempt == self.attempt and replace(self, replacements=later).has_stopped("", good_nodes)

    def must_pause(self, good_nodes: int, now: float) -> bool:
        return sum(now - each.time < _HOUR for each in self.replacements) >= max(_MOST_IN_AN_HOUR, good_nodes)

    def has_replaced(self, uid: str) -> bool:
        return any(each.uid == uid for each in self.replacements)

    def with_replacement(self, new: Replacement) -> "FailureHistory":
        needed = (each for each in self.replacements if self._is_open(each) or new.time - each.time < _HOUR)
        return replace(self, replacements=(*needed, new))

    def with_pass(self, instance_type: str, time: float) -> "FailureHistory":
        """Unchanged unless the pass ends a run of failures, so that a healthy pool causes no writes."""
        known = self.passes.get(instance_type, 0)
        if not any(known < each.time < time for each in self.replacements):
            return self
        return replace(self, passes=self.passes | {instance_type: time})

    def with_demand(self, is_wanted: bool, now: float) -> "FailureHistory":
        if is_wanted == self.is_wanted:
            return self
        return replace(self, is_wanted=is_wanted, demand_changed=now, last_release=0, bought_again=0)

    def may_release(self, now: float) -> bool:
        """False for a day once Karpenter keeps buying again what is deleted. It has a reason that we cannot see."""
        return self.bought_again < _MOST_BOUGHT_AGAIN or now - self.last_release > 24 * _HOUR

    def with_release(self, created: float, now: float) -> "FailureHistory":
        gap = created - self.last_release
        # A node from before the last release says nothing about what that has caused.
        bought_again = 0 if gap > _BOUGHT_AGAIN_SECONDS else self.bought_again + (gap >= -1)
        return replace(self, last_release=now, bought_again=bought_again)

    def _is_open(self, replacement: Replacement) -> bool:
        return replacement.time > self.passes.get(replacement.instance_type, 0)


class StoredHistories:
    """The ConfigMap has a key for each pool. It is read once, since only the controller in charge writes it."""

    def __init__(self, api: Api, namespace: str) -> None:
        self._api, self._config_maps = api, f"/api/v1/namespaces/{namespace}/configmaps"
        self._path = f"{self._config_maps}/{REPLACEMENTS_CONFIG_MAP}"
        self._data: dict[str, str] | None = None

    def find(self, pool: str) -> FailureHistory | None:
        try:
            stored = json.loads(self._read()[pool])
            values = {each.name: stored[each.name] for each in fields(FailureHistory) if each.name in stored}
            values["replacements"] = tuple(Replacement(**each) for each in values["replacements"])
            return FailureHistory(**values)
        except (LookupError, TypeError, ValueError):
            return None

    def first(self, attempt: str) -> FailureHistory:
        """For a pool that has none. It takes over what an earlier release has counted, so an upgrade buys no node."""
        decisions = json.loads(self._read().get("decisions.json", "{}"))
        earlier = {uid: each for uid, each in decisions.items() if each["attempt"] == attempt}
        kept = {uid: each["time"] for uid, each in earlier.items() if not each["was_replaced"]}
        if kept:
            # The replacements that led to the stop may have been forgotten by now.
            replacements = [Replacement("", min(kept.values()), "")] * _FEWEST_IN_A_ROW
        else:
            replacements = [Replacement(uid, each["time"], "") for uid, each in earlier.items()]
        return FailureHistory(attempt, tuple(replacements), kept=kept)

    def save(self, pool: str, history: FailureHistory) -> None:
        if history == self.find(pool):
            return
        data = {pool: json.dumps(asdict(history))}
        if self._api.call("PATCH", self._path, {"data": data}, accept=[404]) is None:
            self._api.create(self._config_maps, {"metadata": {"name": REPLACEMENTS_CONFIG_MAP}, "data": data})
        self._read().update(data)

    def _read(self) -> dict[str, str]:
        if self._data is None:
            self._data = (self._api.find(self._path) or {}).get("data") or {}
        return self._data
