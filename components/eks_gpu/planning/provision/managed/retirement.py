"""An older node group may be deleted only once its successor is as large, and has passed validation at that size."""

from collections.abc import Iterator, Sequence

from ....catalog.codes import error, finding
from ....contract.findings import Finding, Severity
from ...facts import LiveGroup
from .held_tags import AskedSizes
from .size import nodes_to_keep

_IF_ORPHANED = "If a killed up left the older group behind, remove it with aws eks delete-nodegroup."


def missing(name: str, severity: Severity = Severity.ERROR) -> Finding:
    message = f"{name} is in Pulumi's state, but it was deleted in EKS."
    return finding(
        "node-group-missing", "", message, "run pulumi up --refresh, which creates it again.", severity=severity
    )


def update_failed(group: str) -> Finding:
    message = f"The node group or the validation of {group} failed, so this update deletes nothing."
    return error("retirement-refused", "", message, "fix the error above, and run pulumi up again.")


def left_behind(name: str) -> Finding:
    message = f"{name} was not replaced along with its launch template or plugin, so this update deletes nothing."
    return error("retirement-refused", "", message, "run pulumi up again, without --target.")


def check_successor(successor: LiveGroup, older: Sequence[LiveGroup], wanted: AskedSizes) -> Iterator[Finding]:
    needed = nodes_to_keep(older, wanted)
    if successor.desired_size < needed:
        yield error(
            "successor-shrank",
            "",
            f"{successor.name} has a size of {successor.desired_size} and needs {needed}, so {_names(older)} stays.",
            f"run pulumi up --refresh, which scales it up. {_IF_ORPHANED}",
        )


def check_retirement(
    successor: LiveGroup, older: Sequence[LiveGroup], wanted: AskedSizes, validated_size: int | None
) -> Iterator[Finding]:
    """`validated_size` is the size at which the successor passed: 0 if it has not, and None if validation is off."""
    needed = nodes_to_keep(older, wanted)
    if needed == 0:
        return
    if too_small := list(check_successor(successor, older, wanted)):
        yield from too_small
    elif successor.status not in ("ACTIVE", "UPDATING"):
        message = f"{successor.name} is in the state {successor.status}, so {_names(older)} stays."
        yield error("retirement-refused", "", message, "fix its health issue in EKS, and run pulumi up again.")
    elif validated_size is not None and validated_size < needed:
        message = f"{successor.name} has not passed validation at a size of {needed}, so {_names(older)} stays."
        yield error(
            "retirement-refused",
            "",
            message,
            f"run pulumi up without --target, or change `validation`.`revision` to validate again. {_IF_ORPHANED}",
        )


def _names(groups: Sequence[LiveGroup]) -> str:
    return " or ".join(group.name for group in groups if group.works)
