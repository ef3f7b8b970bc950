"""Compares what nodes run with the newest release of the same image, and says what to change."""

import shlex
from dataclasses import dataclass, replace

from ... import amis
from ...amis.channel import Channel
from ...amis.family import Family, Machine
from ...catalog import releases
from ...catalog.codes import warning
from ...catalog.instances import CATALOG
from ...contract.findings import Finding
from ...contract.version_numbers import numbers
from ...planning.install import image_drivers
from .account import Account
from .gpu_nodes import GpuNodes, identify


@dataclass(frozen=True)
class Comparison:
    """One entry of `groups` in the JSON. A driver is None where the table of releases lacks it."""

    kind: str
    resource: str
    status: str
    """current, outdated, ended, unknown, or managed: AWS patches it."""
    release: str | None = None
    newest_release: str | None = None
    driver_version: str | None = None
    driver_branch: str | None = None
    """What to expect, where the table lacks the release."""
    newest_driver_version: str | None = None
    newest_driver_branch: str | None = None
    """What to expect, where the newest release is newer than the table."""
    edit: str | None = None


def compare(account: Account, name: str, nodes: GpuNodes) -> tuple[Comparison, Finding | None]:
    if nodes.image is None:
        return Comparison(nodes.kind, nodes.resource, "managed", release="auto"), None
    release, channel = nodes.image.release, nodes.image.channel
    result = Comparison(nodes.kind, nodes.resource, "unknown", release, driver_version=nodes.operator_driver)
    target = _target(account, nodes, channel, release) if channel else None
    if channel is None or target is None or (newest := _newest(account, target)) is None:
        message = f"{release} is not an image that AWS or Canonical publishes here, so it cannot be compared."
        return result, warning("release-unknown", name, message, "check the release that it was built from.")
    result = replace(
        result,
        status="current",
        newest_release=newest,
        driver_version=_driver(nodes, channel, release),
        driver_branch=_expected_branch(nodes, channel, release),
        newest_driver_version=_driver(nodes, target, newest),
        newest_driver_branch=_expected_branch(nodes, target, newest),
    )
    has_moved_on = (channel.family, channel.kubernetes) != (target.family, target.kubernetes)
    if has_moved_on or releases.build_of(channel.family, release) < releases.build_of(channel.family, newest):
        edit = _edit(account, nodes, target, newest)
        fix = edit
        if edit.startswith(f"{_path(nodes)}."):
            fix = f"set {edit} in the stack file, or that argument of the {nodes.kind} in your program."
        message = f"It is on {release}; the newest is {newest}."
        return replace(result, status="outdated", edit=edit), warning("release-outdated", name, message, fix)
    if channel.has_ended:
        message = f"{release} is the last release of {channel.family}, which gets no more patches."
        return replace(result, status="ended"), warning(
            "ami-end-of-life", name, message, "move to al2023 or bottlerocket."
        )
    return result, None


def _target(account: Account, nodes: GpuNodes, channel: Channel, release: str) -> Channel:
    """A pool's class, or a node group's successor, may already have another Kubernetes version or family."""
    # A successor may have failed, and be abandoned. So it alone makes no node group outdated.
    if nodes.successor and not channel.has_ended and release == _newest(account, channel):
        return channel
    return (nodes.next_image and nodes.next_image.channel) or channel


def _newest(account: Account, channel: Channel) -> str | None:
    if channel.newest_release_parameter:
        return account.parameter(channel.newest_release_parameter)
    image_id = account.parameter(channel.newest_image_parameter)
    newest = identify(account, image_id) if image_id else None
    return newest.release if newest and newest.channel else None


def _driver(nodes: GpuNodes, channel: Channel, release: str) -> str | None:
    if not channel.ships_driver:
        return nodes.operator_driver
    return image_drivers.version(*_image(nodes, channel, release))


def _expected_branch(nodes: GpuNodes, channel: Channel, release: str) -> str | None:
    if known := _driver(nodes, channel, release):
        return known.partition(".")[0]
    return image_drivers.expected(*_image(nodes, channel, release)) if channel.ships_driver else None


def _image(nodes: GpuNodes, channel: Channel, release: str) -> tuple[Family, Machine]:
    # A pool without nodes could get any GPU, and a type that the table lacks could have any. Both get the range of all.
    are_known = nodes.instance_types and all(name in CATALOG for name in nodes.instance_types)
    types = tuple(CATALOG[name] for name in (nodes.instance_types if are_known else CATALOG))
    family = next(each for each in amis.FAMILIES if each.name == channel.family)
    return family, Machine(types, channel.arch, numbers(channel.kubernetes), release)


def _edit(account: Account, nodes: GpuNodes, channel: Channel, newest: str) -> str:
    if nodes.next_image and nodes.next_image.release == newest:
        if nodes.successor:
            return (
                f"finish the replacement: {nodes.successor} already has it. If pulumi up has failed, "
                "see why with eks-gpu status, put that right, and run pulumi up again."
            )
        return "wait for Karpenter: new nodes already get it. If old ones stay, see the NodePool's disruption budgets."
    if nodes.our_name and not nodes.is_pinned_by_id:
        return f"{_path(nodes)}.release: {newest}"
    if nodes.kind == "group" and not nodes.is_pinned_by_id:
        command = ["aws", "eks", "update-nodegroup-version", "--cluster-name", account.cluster_name]
        command += ["--nodegroup-name", nodes.resource, "--region", account.region]
        command += ["--profile", account.profile] if account.profile else []
        # Without a version, EKS would also move the nodes to the cluster's.
        return shlex.join([*command, "--kubernetes-version", channel.kubernetes, "--release-version", newest])
    image_id = account.parameter(channel.newest_image_parameter)
    if nodes.our_name:
        return f"{_path(nodes)}.imageId: {image_id}"
    return f"select {image_id} in its {'launch template' if nodes.kind == 'group' else 'EC2NodeClass'}."


def _path(nodes: GpuNodes) -> str:
    return f"{'nodeGroups' if nodes.kind == 'group' else 'nodePools'}.{nodes.our_name}"
