"""The plan of a pool."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

from ...model import MaybeOutput, PlannedGroup, Provisioning

Json = dict[str, Any]


@dataclass(frozen=True)
class Attachments:
    """What a node class refers to that the library may have to create first."""

    role_name: str
    security_group_ids: tuple[str, ...]
    """The security groups for EFA and for the link to the default nodes."""
    placement_group: str | None


PLACEHOLDERS = Attachments("NODE_ROLE_NAME", (), "PLACEMENT_GROUP_NAME")


@dataclass(frozen=True)
class NodeClass:
    api_version: str
    kind: str
    name: str
    spec: Callable[[Attachments], Json]
    record: str
    """What the class was planned from. See `class_record.py`."""


@dataclass(frozen=True)
class RoleAccess:
    """What a node role that the library creates needs."""

    managed_policies: Mapping[str, str]
    runs_cni: bool
    entry_type: str
    access_policy: str | None
    passed_by_controller: bool
    """A controller with a role of its own launches the nodes, and needs the right to pass this one."""


@dataclass(frozen=True)
class PoolProvisioning(Provisioning):
    name: str
    """The serving NodePool's name."""
    node_class: NodeClass
    release: str | None
    """What new nodes boot. None where AWS chooses."""
    access: RoleAccess
    controller_role_arn: MaybeOutput
    placement_key: str
    """A placement group is tied to the zone and the hardware of its first instances. This changes when they do."""
    template: Json
    """The serving NodePool's `spec.template`."""
    template_digest: str
    """A digest of `template`. It changes whenever the pool would get other nodes."""
    most_gpus_per_node: int
    """The most GPUs that a node has had, in this or any earlier form of the pool."""
    settings: Json
    """The rest of the serving NodePool's spec."""
    overlays: Mapping[str, Json]
    """The spec of each NodeOverlay, by its name."""
    has_trial_pool: bool
    skips_canary_because: str | None
    is_serving: bool
    """The serving NodePool has this template already."""

    @property
    def trial_name(self) -> str:
        return f"{self.name}-trial"


Pool: TypeAlias = PlannedGroup[PoolProvisioning]
