"""What is compared: a group's or a pool's nodes, whoever created them. A managed node group is read here too."""

from dataclasses import dataclass, replace
from datetime import datetime

from ... import amis
from ...amis.channel import Channel
from ...catalog.releases import build_of
from ...contract.names import FLEET_LABEL, GROUP_LABEL, ROLL_CANARY_LABEL
from ...kube.objects import is_nvidia_type
from ...planning.provision.managed import remembered_tags
from .account import Account


@dataclass(frozen=True)
class NodeImage:
    """An image that nodes run, or that new ones would."""

    release: str
    """The image's id, where it is of no channel."""
    channel: Channel | None


@dataclass(frozen=True)
class GpuNodes:
    kind: str
    """group or pool."""
    resource: str
    """The name of the node group or of the NodePool."""
    our_name: str | None
    """The name in a stack file, if this library created it."""
    instance_types: tuple[str, ...]
    image: NodeImage | None
    """The oldest that is in use. None under Auto Mode."""
    is_pinned_by_id: bool = False
    """Its owner chooses the image by its id, and not by a release."""
    operator_driver: str | None = None
    next_image: NodeImage | None = None
    """In a pool, what new nodes get. In a node group, what its successor has."""
    fleet: str | None = None
    """Only for a node group, like the fields below."""
    created: datetime | None = None
    successor: str | None = None
    """The name of the node group that is to replace this one."""


def identify(account: Account, image_id: str) -> NodeImage:
    name = account.image_name(image_id)
    if (channel := amis.channel_of_image(name)) is None:
        return NodeImage(image_id, None)
    in_full = channel.release_parameter and account.parameter(channel.release_parameter.format(image_name=name))
    return NodeImage(in_full or str(channel.release_of(name)), channel)


def oldest(images: list[NodeImage]) -> NodeImage:
    """An image that cannot be compared comes last, so that it hides none that is outdated."""
    return min(images, key=lambda each: (0, build_of(each.channel.family, each.release)) if each.channel else (1, ()))


def read_node_group(account: Account, name: str) -> GpuNodes | None:
    """None for a node group that has no NVIDIA GPUs, is going, or is a canary."""
    group = account.node_group(name)
    if group is None or group["status"] == "DELETING" or ROLL_CANARY_LABEL in (group.get("labels") or {}):
        return None
    types, release, ami_type = group.get("instanceTypes") or [], group.get("releaseVersion", ""), group["amiType"]
    if not types and group.get("launchTemplate"):
        types = list(filter(None, [account.launch_template(group["launchTemplate"]).get("InstanceType")]))
    if not any(map(is_nvidia_type, types)):
        return None
    labels, tags, is_custom = group.get("labels") or {}, group.get("tags") or {}, ami_type == "CUSTOM"
    return GpuNodes(
        kind="group",
        resource=name,
        our_name=labels.get(GROUP_LABEL) if FLEET_LABEL in labels else None,
        instance_types=tuple(types),
        # For a custom image, EKS gives its id as the release.
        image=identify(account, release)
        if is_custom
        else NodeImage(release, amis.channel_of_type(ami_type, group["version"])),
        is_pinned_by_id=is_custom and remembered_tags.IMAGE not in tags,
        operator_driver=tags.get(remembered_tags.DRIVER),
        fleet=labels.get(FLEET_LABEL),
        created=group["createdAt"],
    )


def with_successors(node_groups: list[GpuNodes]) -> list[GpuNodes]:
    """One of the library's groups has several node groups from a replacement until the next `up` that succeeds."""
    oldest_first = sorted(node_groups, key=lambda each: each.created.timestamp() if each.created else 0)
    newest = {(each.fleet, each.our_name): each for each in oldest_first}

    def with_successor(own: GpuNodes) -> GpuNodes:
        last = newest[own.fleet, own.our_name]
        is_replaced = own.our_name is not None and last is not own
        return replace(own, successor=last.resource, next_image=last.image) if is_replaced else own

    return list(map(with_successor, node_groups))
