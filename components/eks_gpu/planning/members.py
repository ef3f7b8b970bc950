"""Groups and pools beyond one fleet: a new one must not be an old one renamed, nor have a name that is in use.

A name is part of every physical name and node label. So to Pulumi a rename is one removal and one addition, and the
removal would end the old nodes' pods. A program cannot say which of the two it means, so it is asked to.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from ..catalog.codes import error, error_if, finding
from ..config.paths import group_path
from ..contract.findings import Finding, counted
from ..contract.names import FLEET_LABEL, GROUP_LABEL
from ..contract.version_numbers import numbers
from .naming import Identity

RENAME, NAME_IN_USE = "rename-suspected", "name-in-use"
_AFTER_STACK_RENAME = "you have renamed the stack or the project, set `original_stack` to its first name."


@dataclass(frozen=True, order=True)
class Member:
    """A group or a pool of any fleet, as the labels of its nodes identify it."""

    name: str
    section: str
    fleet_id: str

    @classmethod
    def from_labels(cls, labels: Mapping[str, str] | None, section: str) -> "Member | None":
        name, fleet_id = (labels or {}).get(GROUP_LABEL), (labels or {}).get(FLEET_LABEL)
        return cls(name, section, fleet_id) if name and fleet_id else None

    @property
    def path(self) -> str:
        return group_path(self.section, self.name)

    def __str__(self) -> str:
        return f"the {'pool' if self.section == 'node_pools' else 'group'} {self.name}"


@dataclass(frozen=True)
class Survey:
    """The groups and pools on a cluster, and which of them are this stack's."""

    live: Mapping[Member, int]
    """Each with its number of nodes."""
    unread_sections: frozenset[str] = frozenset()
    """In these, `live` may lack members."""
    saved: frozenset[Member] | None = None
    """Those in the stack's state, on any cluster. None if the state could not be read."""
    fleet_names: Mapping[str, str] = field(default_factory=dict)
    """By id, the fleets that are known to be this stack's under its present name."""

    def leaving(self, declared: Collection[Member]) -> dict[Member, int | None]:
        """The members that this update removes, each with its number of nodes where that is known."""
        own = [each for each in self.live if each.fleet_id in self.fleet_names] if self.saved is None else self.saved
        return {
            member: self.live.get(member, None if member.section in self.unread_sections else 0)
            for member in sorted(own)
            if member not in declared
        }


def fleet_names(identity: Identity, present: Identity, candidates: Iterable[str]) -> dict[str, str]:
    """The ids that fleets of these names would have in this stack, under its original name or its present one."""
    places = {(each.project, each.stack) for each in (identity, present)}
    return {Identity(*place, name).id: name for name in {identity.name, *candidates} for place in places}


def check_new(
    new: Sequence[Member], survey: Survey, declared: Collection[Member], allowed: Mapping[str, Collection[str]]
) -> Iterator[Finding]:
    """`new` are one fleet's members that do not run, `declared` the whole program's, and `allowed` codes by name."""
    # One that is in the state was deployed, and has been deleted outside Pulumi.
    new = [each for each in new if each not in (survey.saved or ())]
    leaving = survey.leaving(declared)
    if new and (with_nodes := {member: count for member, count in leaving.items() if count != 0}):
        refused = [each for each in new if RENAME not in allowed[each.name]]
        yield _rename(refused or new, with_nodes, survey, is_refused=bool(refused))
        if refused:
            return
    for member in new:
        others = (each for each in sorted(survey.live) if each.name == member.name and each != member)
        if other := next((each for each in others if each not in leaving), None):
            yield _name_in_use(member, other, survey, is_refused=NAME_IN_USE not in allowed[member.name])


def _rename(new: Sequence[Member], old: Mapping[Member, int | None], survey: Survey, *, is_refused: bool) -> Finding:
    fleet_id = new[0].fleet_id

    def describe(member: Member) -> str:
        count, fleet = old[member], survey.fleet_names.get(member.fleet_id)
        origin = f" of the fleet {fleet}" if fleet else " that was deployed under an earlier name"
        nodes = "its nodes could not be counted" if count is None else counted(count, "node")
        return f"{member}{'' if member.fleet_id == fleet_id else origin} ({nodes})"

    message = (
        f"This update adds {' and '.join(map(str, new))}, and removes {' and '.join(map(describe, old))}. If that is "
        "a rename, nothing carries over: the old nodes would be deleted with their pods, and the size is forgotten."
    )
    same_name = [member for member in old if member.name in {each.name for each in new}]
    if any(member.fleet_id == fleet_id for member in same_name):
        beside = "add the new one beside it under another name"
    elif same_name:
        beside = f"add the new one beside it, with {NAME_IN_USE} in `allow`"
    else:
        beside = "add the new one beside it"
    fix = (
        f"restore the old one and {beside}. Move the work, and remove the old one in a later up. "
        f"If the old nodes may go now, remove them in an up of their own, or add {RENAME} to `allow` for this one."
    )
    if any(member.fleet_id not in survey.fleet_names for member in old):
        fix = f"if {_AFTER_STACK_RENAME} That keeps every node. Otherwise {fix}"
    return finding(RENAME, new[0].path, message, fix, severity=error_if(is_refused))


def _name_in_use(member: Member, other: Member, survey: Survey, *, is_refused: bool) -> Finding:
    fleet = survey.fleet_names.get(other.fleet_id)
    owner = f"The fleet {fleet}" if fleet else f"Another stack's fleet ({FLEET_LABEL}={other.fleet_id})"
    message = (
        f"{owner} has {other} on this cluster. Workloads select nodes by the label {GROUP_LABEL}={member.name}, "
        "so those of each would also run on the other's nodes."
    )
    fix = f"choose another name. To share the nodes on purpose, add {NAME_IN_USE} to `allow`."
    if survey.saved is None and not fleet:
        fix += f" If {_AFTER_STACK_RENAME}"
    return finding(NAME_IN_USE, member.path, message, fix, severity=error_if(is_refused))


def lacks_alias(former_urn: str, allowed: Mapping[str, Collection[str]]) -> Finding:
    message = (
        "The component has another parent or type than when it was deployed. Pulumi would create all its resources "
        "again under the same physical names, and then delete the old ones."
    )
    fix = f"give the component this alias, which keeps every node: {former_urn}"
    return finding(RENAME, "", message, fix, severity=error_if(any(RENAME not in codes for codes in allowed.values())))


def check_cli_can_move_tags(version: str) -> Iterator[Finding]:
    """An older engine applies no alias to `deleted_with`, which a group's Auto Scaling tags have."""
    if version and numbers(version)[:2] < (3, 138):
        message = f"An alias moves a group's Auto Scaling tags, and Pulumi {version} would then corrupt the state."
        yield error("cli-too-old", "", message, "make this update with Pulumi 3.138 or later.")


def not_the_original_stack() -> Finding:
    message = "Another stack has deployed this fleet under that name. Both would change and delete the same nodes."
    return error("invalid-value", "`original_stack`", message, "set it only in the stack that was renamed.")
