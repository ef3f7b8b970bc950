"""Reads a managed node group."""

from ... import amis
from ...contract.names import FLEET_LABEL, GROUP_LABEL
from ...kube.objects import is_nvidia_type
from ...planning.provision.managed import remembered_tags
from .account import Account
from .nodes import GpuNodes, Running, identify


def read(account: Account, name: str) -> GpuNodes | None:
    """None for a node group that has no NVIDIA GPUs, or is going."""
    group = account.node_group(name)
    if group is None or group["status"] == "DELETING":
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
        else Running(release, amis.channel_of_type(ami_type, group["version"])),
        is_pinned_by_id=is_custom and remembered_tags.IMAGE not in tags,
        operator_driver=tags.get(remembered_tags.DRIVER),
    )
