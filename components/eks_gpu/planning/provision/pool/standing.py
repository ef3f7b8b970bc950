"""Where a deployed pool stands: what serves, whether that has been proven, and whether the pool is alive.

The planner, the resources and the outputs all ask here. The serving NodePool is written last, and only after a pass, so
its annotations say what serves. Everything else may be left over from a change that failed.
"""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from ....catalog.codes import error
from ....contract.findings import Finding
from ....contract.names import ATTEMPT_ANNOTATION, GENERATION_LABEL, NODE_CLASS_LABEL, TEMPLATE_ANNOTATION
from ....contract.report import SCHEMA, Report
from ...facts import AwsFacts, LiveNodeClass, LiveObject, LivePool, PoolNode
from ...naming import digest
from . import class_record
from .class_record import ClassRecord

PROOF_ANNOTATION = "eks-gpu/proof"
_NO_POOL = LivePool(class_kind="", serving=None, in_use=(), annotations={})


@dataclass(frozen=True)
class TemplateProof:
    """What the serving NodePool says of its own validation. It is a stored format."""

    checks: str
    """A digest of what a node must satisfy, with the revision."""
    settings: str
    """The `Spec.settings` that a node's record shows once it has satisfied those checks."""
    report: Report | None
    """The pass. None where the pool started to serve without one."""

    def __str__(self) -> str:
        return json.dumps(vars(self), sort_keys=True, separators=(",", ":"))


@dataclass(frozen=True)
class Candidate:
    """What the arguments ask to serve."""

    template_digest: str
    checks: str
    attempt: str
    """The value of ATTEMPT_ANNOTATION."""
    min_cuda_version: str | None
    changes_operator: bool


@dataclass(frozen=True)
class Standing:
    name: str
    live: LivePool = _NO_POOL
    outdated_classes: frozenset[str] = frozenset()
    knows_nodes: bool = True
    """False in a preview that cannot read the cluster."""

    @classmethod
    def of(cls, facts: AwsFacts, name: str) -> "Standing":
        if facts.pools is None:
            return cls(name)
        pools = facts.pools
        return cls(name, pools.live.get(name, _NO_POOL), pools.outdated_classes, not pools.is_from_state)

    # What serves

    @cached_property
    def serving(self) -> LiveNodeClass | None:
        """The class that new nodes come from. Its spec is empty if someone has deleted it.

        Its record is the NodePool's copy, because a change that failed has already been written to the class's own.
        """
        record, name = self.live.annotations.get(class_record.ANNOTATION), self._labels.get(NODE_CLASS_LABEL)
        if record is None:
            return self.live.serving
        if self.live.serving is None:
            return LiveNodeClass(name, record, spec={}) if name else None
        return replace(self.live.serving, record=record)

    @cached_property
    def classes(self) -> tuple[LiveNodeClass, ...]:
        """The serving class, and then the earlier ones that still have a node."""
        if self.serving is None:
            return self.live.in_use
        return (self.serving, *(each for each in self.live.in_use if each.name != self.serving.name))

    @cached_property
    def record(self) -> ClassRecord | None:
        return class_record.read(self.serving)

    @cached_property
    def records(self) -> list[ClassRecord]:
        return list(filter(None, map(class_record.read, self.classes)))

    @property
    def _labels(self) -> Mapping[str, str]:
        labels: Mapping[str, str] = self.live.template.get("metadata", {}).get("labels", {})
        return labels

    def serves(self, template_digest: str) -> bool:
        return self.live.annotations.get(TEMPLATE_ANNOTATION) == template_digest

    def class_for(self, name: str) -> str:
        """The class to use for nodes of the kind that `name` is a digest of.

        A class that is in use never changes. So one that can launch no more gets a successor, with a longer name.
        """
        alike = [each for each in self.classes if each.name == name or each.name.startswith(f"{name}-")]
        for each in alike:
            if not (each.is_terminating or each.name in self.outdated_classes):
                return each.name
        return f"{name}-{digest(sorted(each.name for each in alike))}" if alike else name

    def nodes_of(self, node_class: str) -> list[PoolNode]:
        return [node for node in self.live.nodes if node.node_class == node_class]

    def generation_of(self, node_class: str) -> str | None:
        if self._labels.get(NODE_CLASS_LABEL) == node_class:
            return self._labels.get(GENERATION_LABEL)
        return next((node.generation for node in self.nodes_of(node_class)), None)

    @property
    def lost_classes(self) -> set[str]:
        """The classes that have a node, and of which no record is left."""
        return {node.node_class for node in self.live.nodes if not node.is_leaving} - {c.name for c in self.classes}

    @property
    def working_nodes(self) -> list[PoolNode]:
        """The nodes that keep their place. A held node gives its room up to a canary."""
        return [node for node in self.live.nodes if not (node.is_leaving or node.is_held)]

    @property
    def current_nodes(self) -> list[PoolNode]:
        """The working nodes of the template that serves."""
        nodes = self.nodes_of(self.serving.name) if self.serving else []
        return [node for node in nodes if not (node.is_leaving or node.is_held or node.is_drifted)]

    @property
    def role_policies(self) -> set[str] | None:
        """The user's policies on the role that the library has created. None if no class in use has that role."""
        given = ("node_role_arn", "instance_profile")
        own = [each.arguments for each in self.records if not any(map(each.arguments.get, given))]
        return {arn for arguments in own for arn in arguments.get("node_policy_arns", ())} if own else None

    def instances_in(self, reservation_id: object) -> int:
        using = {
            each.name
            for each in self.classes
            if {"id": reservation_id} in each.spec.get("capacityReservationSelectorTerms", ())
        }
        return sum(node.node_class in using and node.capacity_type == "reserved" for node in self.working_nodes)

    # Whether it has been proven

    @cached_property
    def _proof(self) -> TemplateProof | None:
        try:
            return TemplateProof(**json.loads(self.live.annotations[PROOF_ANNOTATION]))
        except (LookupError, TypeError, ValueError):
            return None

    def is_changed_by(self, candidate: Candidate) -> bool:
        """Whether the candidate is anything but the template that serves, under the checks that it serves under."""
        if not self.serves(candidate.template_digest) or candidate.changes_operator:
            return True
        if self._proof:
            return self._proof.checks != candidate.checks
        # Release 0.2.0 wrote no proof. These are the checks that its NodePool and its record show.
        cuda = self.record.arguments.get("min_cuda_version") if self.record else None
        return (self.live.annotations.get(ATTEMPT_ANNOTATION), cuda) != (candidate.attempt, candidate.min_cuda_version)

    def pass_of(self, candidate: Candidate, *, has_room: bool) -> Report | None:
        """The pass that makes a canary needless: an earlier canary's, or that of a node which the gate has let in."""
        if self.is_changed_by(candidate):
            return None
        if self._proof and self._proof.report:
            return self._proof.report
        # Under release 0.2.0 a node did not note what it had passed. That counts only where no canary can be had.
        if self.live.is_edited or (self._proof is None and has_room):
            return None
        for node in self.current_nodes:
            if node.passed and (self._proof is None or node.passed_settings == self._proof.settings):
                return {
                    "schema": SCHEMA,
                    "status": "passed",
                    "group": self.name,
                    "nodes": [node.passed],
                    "findings": [],
                    "truncated": False,
                }
        return None


# Whether it is alive


@dataclass(frozen=True)
class Needed:
    """An object that Pulumi has made for a pool, and without which the pool cannot serve or change."""

    kind: str
    name: str
    namespace: str | None = None
    spec: Mapping[str, Any] = field(default_factory=dict)
    """The fields that the object must have."""
    guarded: tuple[str, ...] | None = None
    """The path of the part of its spec that decides what a node gets. None where edits do no harm."""
    must_be_ready: bool = False
    helm_release: str | None = None
    """The namespace and the name of the release that has made it, if Pulumi has not."""

    def __str__(self) -> str:
        return f"{self.kind} {self.namespace}/{self.name}" if self.namespace else f"{self.kind} {self.name}"


_REFRESH = "run pulumi up --refresh, which creates it again."


def troubles(objects: Iterable[tuple[Needed, LiveObject | None]]) -> list[Finding]:
    """Why the pool is not alive. Readiness is left out beside any other cause, of which it is only the effect."""
    found = [each for needed, live in objects for each in _troubles_of(needed, live)]
    return [each for each in found if each.code != "pool-not-ready"] or found[:1]


def _troubles_of(needed: Needed, live: LiveObject | None) -> Iterator[Finding]:
    if live is None and needed.helm_release:
        namespace, _, name = needed.helm_release.partition("/")
        fix = f"if helm list -n {namespace} shows {name}, roll it back to its own revision. Otherwise {_REFRESH}"
        yield error("pool-object-missing", "", f"The operator's {needed} has been deleted.", fix)
    elif live is None:
        yield error("pool-object-missing", "", f"{needed} has been deleted, though Pulumi's state has it.", _REFRESH)
    elif live.is_terminating:
        message = f"{needed} is being deleted, and that cannot be undone."
        yield error("pool-object-missing", "", message, f"wait until it has gone, and then {_REFRESH}")
    elif edits := _edits(needed, live):
        message = f"{needed} has been edited, so new nodes are not the ones that were proven: {', '.join(edits)}."
        fix = "run pulumi up --refresh, which restores the library's fields. Remove any others with kubectl edit."
        yield error("pool-edited", "", message, fix)
    elif needed.must_be_ready and live.unready:
        said = " ".join(f"{name}: {text[:300].rstrip('.') or 'not true'}." for name, text in live.unready.items())
        fix = "put that right, and run pulumi up again. If the cause is a deleted AWS resource, add --refresh."
        yield error("pool-not-ready", "", f"{needed} is not Ready, so no node can start. {said}", fix)


def _edits(needed: Needed, live: LiveObject) -> list[str]:
    """The fields that someone else has changed, added or removed. A default or a webhook's change is none."""
    if (guarded := needed.guarded) is None:
        return []
    changed = [path for path in live.edited_fields if _at(live.spec, path) != _at(needed.spec, path)]
    removed = [path for path in _leaves(needed.spec) if _at(live.spec, path) is None]
    edits = [path for path in (*changed, *removed) if path[: len(guarded)] == guarded]
    # Another limit is a choice that the next update undoes, but with zero the pool can start no node at all.
    edits += [path for path in changed if path[0] == "limits" and needed.spec and str(_at(live.spec, path)) == "0"]
    return sorted({".".join(("spec", *path)) for path in edits})


def _at(fields: Any, path: tuple[str, ...]) -> Any:
    for key in path:
        fields = fields.get(key) if isinstance(fields, Mapping) else None
    return fields


def _leaves(fields: Any, above: tuple[str, ...] = ()) -> Iterator[tuple[str, ...]]:
    if not isinstance(fields, Mapping):
        yield above
        return
    for key, value in fields.items():
        yield from _leaves(value, (*above, key))
