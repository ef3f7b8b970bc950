"""Checks after an update: unfinished rolls, release drift, orphaned node groups, and whether old ones may be deleted.

An older node group may be deleted only once its successor is as large, and has passed validation at that size.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from ....catalog.codes import error, finding, warning
from ....contract.findings import Finding, Severity
from ....contract.names import GROUP_LABEL
from ...facts import LiveGroup
from ...naming import Identity
from . import pins
from .model import ManagedPlan
from .remembered_tags import AskedSizes
from .size import nodes_to_keep

_IF_ORPHANED = "If a killed up left the older group behind, remove it with aws eks delete-nodegroup."
_TO_SKIP_DRAIN = "To end the pods whatever their budgets say, set `delete_before_replace` for one up."
_MOST_OBSTACLES = 10


@dataclass(frozen=True)
class StoredGroup:
    """What Pulumi's state says of the node group. EKS may say otherwise."""

    name: str
    version: str
    release: str
    template_version: int


def check_outcome(
    plan: ManagedPlan, stored: StoredGroup, live: LiveGroup, others: Sequence[LiveGroup]
) -> Iterator[Finding]:
    """`live` is the stored node group as EKS describes it now, and `others` are the group's older ones."""
    before = next((each for each in plan.lineage.groups if each.name == stored.name), None)
    yield from _check_roll_is_complete(stored, live, plan)
    yield from _check_image_stayed(before, live, plan)
    yield from check_successor(live, others, plan.asked)


def _check_roll_is_complete(stored: StoredGroup, live: LiveGroup, plan: ManagedPlan) -> Iterator[Finding]:
    """After a failed roll the state holds the new values, so the next update sends nothing."""
    has_older_image = plan.pins.are_ahead_of(live) and (
        pins.image_rank(live.version, live.release) < pins.image_rank(stored.version, stored.release)
    )
    if has_older_image or live.template_version not in (None, stored.template_version):
        found = f"release {live.release} and template version {live.template_version}"
        message = f"EKS has not rolled {live.name}: it has {found}."
        yield error("roll-incomplete", "", message, "fix what stopped the roll, then run pulumi up --refresh.")


def _check_image_stayed(before: LiveGroup | None, live: LiveGroup, plan: ManagedPlan) -> Iterator[Finding]:
    """A roll for another reason may take the newest release, or the cluster's Kubernetes version."""
    if (
        before is None
        or plan.image.ami_type is None
        or (before.version, before.release) == (live.version, live.release)
    ):
        return
    yield from pins.check(plan.pins, live, refuse_lowered=False)
    if plan.pins.kubernetes is None and before.version != live.version:
        message = f"The roll moved the nodes from Kubernetes {before.version} to {live.version}."
        fix = f"to go back, set `kubernetes_version` to {before.version}, and {plan.pins.how_to_replace}."
        yield warning("release-drift", "", message, fix)


def orphan_found(name: str) -> Finding:
    message = (
        f"{name} is in no state file, as after a killed up. It is deleted now if it runs no pod, and otherwise once "
        "another has passed."
    )
    fix = "none. If there is no room for both, drain its nodes with kubectl drain, and run pulumi up again."
    return warning("node-group-leftover", "", message, fix)


def orphan_of_removed_group(name: str) -> Finding:
    message = f"{name} is in no state file, as after a killed up. Its group has been removed, so it is deleted."
    return warning("node-group-leftover", "", message, "none.")


def unknown_to_pulumi(
    live: Sequence[LiveGroup], identity: Identity, saved: Collection[str], exported: Collection[str]
) -> list[str]:
    """`saved` lacks the node groups that wait to be deleted. `exported` has them, or is empty if it was not read."""

    def may_be_waiting(group: LiveGroup) -> bool:
        prefix = identity.group_prefix(group.labels[GROUP_LABEL])
        return group.name in exported if exported else any(name.startswith(prefix) for name in saved)

    return [each.name for each in live if each.name not in saved and not may_be_waiting(each)]


def orphan_stays(cluster: str, name: str, cause: str) -> Finding:
    message = f"{name} is in no state file and could not be deleted, so it is still billed: {cause.rstrip('.')}."
    fix = f"run aws eks delete-nodegroup --cluster-name {cluster} --nodegroup-name {name}."
    return warning("node-group-leftover", "", message, fix)


def missing(name: str, severity: Severity = Severity.ERROR) -> Finding:
    message = f"{name} is in Pulumi's state, but it was deleted in EKS."
    return finding(
        "node-group-missing", "", message, "run pulumi up --refresh, which creates it again.", severity=severity
    )


def update_failed(group: str) -> Finding:
    message = f"The node group or the validation of {group} failed, so this update deletes nothing."
    return error("retirement-refused", "", message, "fix the error above, and run pulumi up again.")


def successor_left_out() -> Finding:
    message = "This update would replace the node group, but --target has left out its successor, so it stops here."
    return error("retirement-refused", "", message, "run pulumi up again, without --target.")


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


def check_failed_nodes(
    successor: LiveGroup, failed: Sequence[str], older: Sequence[LiveGroup], wanted: AskedSizes
) -> Iterator[Finding]:
    """The successor's Job does not run again when one of its nodes fails later."""
    if failed and successor.desired_size - len(failed) < nodes_to_keep(older, wanted):
        message = f"Nodes of {successor.name} have failed ({', '.join(sorted(failed))}), so {_names(older)} stays."
        fix = "terminate those instances, so that EKS starts others, and run pulumi up again."
        yield error("retirement-refused", "", message, fix)


def must_drain(plan: ManagedPlan) -> bool:
    """False where the program asks for an outage. No budget could be kept then."""
    return not plan.rollout.delete_before_replace and plan.size.desired > 0


def to_be_deleted(
    successor: LiveGroup, older: Sequence[LiveGroup], in_state: Collection[str], orphans: Collection[str]
) -> list[LiveGroup]:
    """Pulumi deletes what is in its state, and the library the orphans that it has recognised. Any other serves on.

    If `in_state` has none of the group's node groups, the state was not read, and any of them may be deleted.
    """
    if not any(each.name in in_state for each in (successor, *older)):
        return list(older)
    return [each for each in older if each.name in in_state or each.name in orphans]


def drain_blocked(older: Sequence[LiveGroup], obstacles: Sequence[str], patience: int) -> Finding:
    shown = [*obstacles[:_MOST_OBSTACLES]]
    if len(obstacles) > len(shown):
        shown.append(f"There are {len(obstacles) - len(shown)} more.")
    message = f"{_all_names(older)} cannot be drained, so it stays beside its successor, and nothing is deleted."
    fix = (
        "let the pods finish or let their budgets allow an eviction, and run pulumi up again, which goes on from here. "
        "Removing a budget from this program does not help, since Pulumi deletes last: change it instead. "
        f"`validation`.`timeout` sets how long up waits for a pod to leave, now {patience} seconds. {_TO_SKIP_DRAIN}"
    )
    return error("drain-blocked", "", "\n  ".join([message, *shown]), fix)


def cannot_drain(older: Sequence[LiveGroup], cause: str) -> Finding:
    message = f"The Kubernetes API is needed to drain {_all_names(older)}, so nothing is deleted: {cause}."
    fix = (
        "check that kubectl drain works here with the Kubernetes provider's kubeconfig, and run pulumi up again. "
        f"A provider of your own must be given a kubeconfig. {_TO_SKIP_DRAIN}"
    )
    return error("drain-blocked", "", message, fix)


def still_cordoned(selector: str, cause: str) -> Finding:
    message = f"The old nodes stay, but they could not be uncordoned, so they take no new pod: {cause}."
    return warning("drain-blocked", "", message, f"run pulumi up again, or kubectl uncordon --selector {selector}.")


def _all_names(groups: Sequence[LiveGroup]) -> str:
    return " or ".join(group.name for group in groups)


def _names(groups: Sequence[LiveGroup]) -> str:
    return _all_names([group for group in groups if group.works])
