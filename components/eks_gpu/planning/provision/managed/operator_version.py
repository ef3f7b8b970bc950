"""The GPU Operator's version under groups that serve, where the program leaves it open.

A cluster has one operator, so the serving nodes would get another version before any canary had proven it. The version
is therefore remembered, whatever happens to the Kubernetes versions that it was chosen for. This is for groups that
have no record of a pass, which `shared_software.py` keeps.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from ....catalog.versions import Version
from ....contract.names import PROFILE_LABEL
from ....contract.version_numbers import numbers
from ...facts import LiveGroup
from ...install.operator.release import default_version
from . import remembered_tags
from .autoscaler_tags import MAX_TAGS
from .model import ManagedGroup


def remembered(groups: Iterable[ManagedGroup]) -> str | None:
    """`groups` are in operator mode. None if none of them has been deployed in it."""
    newest = [(group, group.provisioning.lineage.newest) for group in groups]
    deployed = [(group, live) for group, live in newest if live and PROFILE_LABEL in live.labels]
    if tagged := [live.tags[remembered_tags.OPERATOR] for _, live in deployed if remembered_tags.OPERATOR in live.tags]:
        return max(tagged, key=numbers)
    versions = [version for group, live in deployed for version in _kubernetes_versions(group, live)]
    return default_version(versions) if versions else None


def _kubernetes_versions(group: ManagedGroup, live: LiveGroup) -> list[Version]:
    """The lower is the one that the last update planned for: someone may have upgraded the nodes past a pin."""
    # EKS does not know the Kubernetes version of a custom image.
    is_known = group.provisioning.image.ami_type or remembered_tags.KUBERNETES in live.tags
    running = remembered_tags.recorded_image(live).kubernetes if is_known else None
    return list(filter(None, (group.machine.kubernetes, numbers(running or ""))))


def with_version_recorded(groups: Sequence[ManagedGroup], version: str) -> dict[str, ManagedGroup]:
    """A group from before format 3 gets the tag only once it needs one, so that an upgrade shows no change."""
    is_implied = version == default_version(filter(None, (group.machine.kubernetes for group in groups)))
    recorded = {}
    for group in groups:
        plan = group.provisioning
        has_room = len(group.machine.tags) + len(plan.remembered_tags) < MAX_TAGS
        if has_room and (plan.template_format >= 3 or not is_implied):
            tags = {**plan.remembered_tags, remembered_tags.OPERATOR: version}
            recorded[group.name] = replace(group, provisioning=replace(plan, remembered_tags=tags))
    return recorded
