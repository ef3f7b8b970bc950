"""Whether a group or a pool is alive: the Kubernetes objects that it needs are there, unedited and Ready."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from ...catalog.codes import error
from ...contract.findings import Finding
from ..facts import LiveObject


@dataclass(frozen=True)
class Needed:
    """An object that Pulumi has made for a group or a pool, and without which that cannot serve or change."""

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
    """What is wrong with them. Readiness is left out beside any other cause, of which it is only the effect."""
    found = [each for needed, live in objects for each in _troubles_of(needed, live)]
    return [each for each in found if each.code != "pool-not-ready"] or found[:1]


def deleted(what: object) -> Finding:
    return error("object-missing", "", f"{what} has been deleted.", _REFRESH)


def _troubles_of(needed: Needed, live: LiveObject | None) -> Iterator[Finding]:
    if live is None and needed.helm_release:
        namespace, _, name = needed.helm_release.partition("/")
        fix = f"if helm list -n {namespace} shows {name}, roll it back to its own revision. Otherwise {_REFRESH}"
        yield error("object-missing", "", f"The operator's {needed} has been deleted.", fix)
    elif live is None:
        yield deleted(needed)
    elif live.is_terminating:
        message = f"{needed} is being deleted, and that cannot be undone."
        yield error("object-missing", "", message, f"wait until it has gone, and then {_REFRESH}")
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
