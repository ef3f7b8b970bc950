"""The NVIDIA software that a group's serving nodes would get at once: their plugins, and the operator.

Each generation records what it last passed its validation with. Going back to that needs no proof.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ....config.args import FleetSettings
from ....contract.findings import Finding
from ....contract.names import PROFILE_LABEL
from ...facts import AwsFacts, DeployedSoftware, LiveGroup
from ...install.operator import in_use
from ...install.operator.in_use import OperatorUser
from ...model import PlannedOperator, PlannedSoftware
from ...naming import is_of_generation
from .lineage import Lineage
from .model import ManagedGroup
from .remembered_tags import template_format

# The keys of a record are a stored format. The others are the plugins' purposes.
_VERSION, _SETTINGS, _PROFILE = "operator-version", "operator-settings", "operator-profile"


def plugin_images(software: PlannedSoftware) -> dict[str, str]:
    return {daemon.purpose: daemon.image for daemon in software.plugins}


def unproven_plugins(software: PlannedSoftware, lineage: Lineage, facts: AwsFacts) -> tuple[str, ...]:
    """The planned images that would reach nodes in service, and that those neither run nor have passed with."""
    deployed = facts.software.get(lineage.generation, DeployedSoftware())
    own = lineage.working_in_generation
    # A successor that has never passed has nothing to lose. Under the operator, `in_use.py` decides.
    if not own or not (own[0] is lineage.serving or deployed.records) or software.mode.operator_profile:
        return ()
    changed = (
        image
        for purpose, image in plugin_images(software).items()
        if deployed.images.get(purpose, image) != image and all(each.get(purpose) != image for each in deployed.records)
    )
    return tuple(dict.fromkeys(changed))


def with_release_recorded(group: ManagedGroup, operator: PlannedOperator, fleet: FleetSettings) -> ManagedGroup:
    """`group` is in operator mode."""
    release = in_use.planned_release(operator, fleet)
    record = {_VERSION: release["version"], _SETTINGS: release["settings"], _PROFILE: operator.profile}
    return replace(group, provisioning=replace(group.provisioning, software_record=record))


def operator_users(groups: Sequence[ManagedGroup], facts: AwsFacts) -> list[OperatorUser]:
    return [user for group in groups for user, _, _ in _under_operator(group, facts)]


def check_unrecorded(
    groups: Sequence[ManagedGroup], operator: PlannedOperator, fleet: FleetSettings, facts: AwsFacts
) -> Iterator[Finding]:
    """For the update that upgrades the library from a release which kept no record."""
    if facts.saved_operator and in_use.differs_from_saved(facts.saved_operator, operator, fleet):
        users = [
            _as_user(group, live, release={})
            for group in groups
            for live in group.provisioning.lineage.working
            if PROFILE_LABEL in live.labels and template_format(live) < 3
        ]
        yield from in_use.refuse(in_use.RELEASE, users)


def check_profile(groups: Sequence[ManagedGroup], operator: PlannedOperator, facts: AwsFacts) -> Iterator[Finding]:
    """For the groups that have no node now. The Job before the operator sees the others' nodes."""
    found = (each for group in groups for each in _under_operator(group, facts))
    idle = [user for user, live, profile in found if profile != operator.profile and not live.desired_size]
    return in_use.refuse("profile", idle)


def _under_operator(group: ManagedGroup, facts: AwsFacts) -> Iterator[tuple[OperatorUser, LiveGroup, str]]:
    """For each node group that has passed under the operator, the oldest first, with the profile."""
    for live in group.provisioning.lineage.working:
        deployed = (each for generation, each in facts.software.items() if is_of_generation(live.name, generation))
        for record in next(deployed, DeployedSoftware()).records:
            if _VERSION in record:
                release = {"version": record[_VERSION], "settings": record[_SETTINGS]}
                yield _as_user(group, live, release), live, record[_PROFILE]


def _as_user(group: ManagedGroup, live: LiveGroup, release: in_use.Release) -> OperatorUser:
    canary = group.provisioning.canary
    return OperatorUser(f"the group {group.name}", release, wants_proof=canary is not None and canary.guards(live))
