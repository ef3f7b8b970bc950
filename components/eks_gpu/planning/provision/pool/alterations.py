"""What a transform has made of a pool's objects. The plan cannot know: only the resources' outputs show it.

An *alteration* is a field that is not as planned. A pass holds only for the alterations that its canary had.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from ....catalog.codes import error, error_if, finding
from ....config.spelling import camel, fold
from ....contract.findings import Finding, first_few
from ...naming import digest

Alterations = dict[str, Any]
"""The value of each altered field, by its path. The path starts with what the object is, such as NodePool."""

# What the API server fills in, by the field's name: for pods, for NVIDIADriver, and for Auto Mode's class.
_DEFAULTS: dict[str, tuple[object, ...]] = {
    "apiVersion": ("v1",),
    "defaultMode": (0o644,),
    "dnsPolicy": ("ClusterFirst",),
    "imagePullPolicy": ("IfNotPresent", "Always"),
    "protocol": ("TCP",),
    "restartPolicy": ("Always",),
    "schedulerName": ("default-scheduler",),
    "terminationGracePeriodSeconds": (30,),
    "terminationMessagePath": ("/dev/termination-log",),
    "terminationMessagePolicy": ("File",),
    "autoUpgrade": (True,),
    "driverType": ("gpu",),
    "image": ("nvcr.io/nvidia/driver",),
    "kernelModuleType": ("auto",),
    "maxParallelUpgrades": (1,),
    "maxUnavailable": ("25%",),
    "iops": (3000,),
    "networkPolicy": ("DefaultAllow",),
    "networkPolicyEventLogs": ("Disabled",),
    "snatPolicy": ("Random",),
    "throughput": (125,),
}
_SHOWN = 3


def between(planned: Any, written: Any, name: str) -> Alterations:
    return dict(_differences(planned, written, name))


def _differences(planned: Any, written: Any, path: str) -> Iterator[tuple[str, Any]]:
    if isinstance(written, Mapping) and isinstance(planned, Mapping | None):
        # The SDK gives the fields of Kubernetes's own kinds in snake_case.
        ours, theirs = ({fold(key): key for key in each or ()} for each in (planned, written))
        for folded in sorted(ours.keys() | theirs.keys()):
            key = ours.get(folded) or camel(theirs[folded])
            value = written[theirs[folded]] if folded in theirs else None
            if folded in ours or value not in _DEFAULTS.get(key, ()):
                yield from _differences((planned or {}).get(key), value, f"{path}.{key}")
    elif isinstance(written, list) and isinstance(planned, list):
        if len(written) == len(planned):
            for index, pair in enumerate(zip(planned, written, strict=True)):
                yield from _differences(*pair, f"{path}[{index}]")
        else:
            added = [each for each in written if all(between(ours, each, "") for ours in planned)]
            yield path, (len(written) - len(planned), added)
    # The API server leaves out what is empty or false, and fills in some of those.
    elif (planned or None) != (written or None):
        yield path, written


def fingerprint(alterations: Alterations) -> str | None:
    return digest(alterations) if alterations else None


def class_changed_in_place(planned: Any, live: Any, written: Any, *, was_altered: bool) -> list[str]:
    """The fields of the serving class that this update writes anew, other than to undo someone's edit."""
    before, after = (between(planned, each, "spec") for each in (live, written))
    changed = {path for path in after if path not in before or before[path] != after[path]}
    # The library itself changes a class's reservations in place.
    dropped = {path for path in before.keys() - after.keys() if not path.startswith("spec.capacityReservation")}
    return sorted(changed | dropped if was_altered else changed)


def unproven(on_canary: Alterations, serving: Alterations) -> list[str]:
    """The fields in which what serves differs from what the canary had."""
    both = on_canary.keys() & serving.keys()
    return sorted((on_canary.keys() ^ serving.keys()) | {path for path in both if on_canary[path] != serving[path]})


def changes_serving_class(paths: list[str]) -> Finding:
    return error(
        "pool-transformed",
        "",
        f"A transform changes the node class that serves, in {_listed(paths)}. Karpenter replaces every node for that, "
        "before a canary can try it.",
        "put the transform back as it was, and make the change in `overrides`.`node_class`. To retire a transform, "
        "remove it in the same update as such a change.",
    )


def differs_from_canary(paths: list[str], *, is_new: bool) -> Finding:
    """`is_new`: this update is the one that gives it to a pool that serves."""
    return finding(
        "pool-transformed",
        "",
        f"A transform makes the serving pool differ from its canary, in {_listed(paths)}, so no pass holds for it.",
        "use `overrides` instead, or have the transform treat every object of that kind alike.",
        severity=error_if(is_new),
    )


def _listed(paths: list[str]) -> str:
    return first_few(paths, _SHOWN)
