"""Which image and Kubernetes version a node group boots. What the arguments leave open is remembered."""

from dataclasses import replace
from typing import cast

from ....amis.family import Machine
from ....catalog.releases import satisfies
from ....catalog.versions import dotted
from ....config.deferred import is_known
from ....contract.versions import numbers
from ...facts import LiveGroup
from ...group_request import GroupRequest
from ...model import Image
from . import remembered_tags
from .lineage import Lineage
from .pins import Pins


def pins_of(request: GroupRequest) -> Pins:
    if request.boots_by_image_id:
        return Pins()
    replaces = request.args["update_strategy"] == "replace"
    return Pins(request.pinned_kubernetes, request.pinned_release, replaces=replaces)


def source(request: GroupRequest, lineage: Lineage) -> LiveGroup | None:
    """The node group whose image is kept.

    After a revert it is the older node group, which still serves, because the newest one's image may be at fault.
    """
    earlier, release = lineage.earlier_match, request.pinned_release
    if earlier is None or request.pinned_kubernetes not in (None, _kubernetes_of(earlier)):
        return lineage.current
    running = earlier.tags.get(remembered_tags.IMAGE, earlier.release)
    return earlier if release is None or satisfies(running, release) else lineage.current


def kubernetes_version(request: GroupRequest, source: LiveGroup | None) -> str | None:
    if request.pinned_kubernetes:
        return request.pinned_kubernetes
    if source:
        return _kubernetes_of(source)
    return request.facts.cluster.version if request.facts.cluster else None


def release_of(request: GroupRequest, kubernetes: str | None, source: LiveGroup | None) -> str | None:
    """The release to boot, or None where EKS chooses. A pin that the last one satisfies changes nothing."""
    pinned, (kept, _) = request.pinned_release, _recorded_image(source, kubernetes)
    if kept and pinned in (None, kept, kept.partition("/")[0]):
        return kept
    return pinned or request.family.default_release(numbers(kubernetes) if kubernetes else None)


def choose(
    request: GroupRequest, machine: Machine, lineage: Lineage, source: LiveGroup | None
) -> tuple[Image, dict[str, str]]:
    """The image, and the remembered tags that record it."""
    family, custom_id = request.family, request.args["image_id"]
    if custom_id is not None:
        return Image(image_id=cast(str, custom_id) if is_known(custom_id) else None), {}
    if machine.kubernetes is None:
        return Image(ami_type=family.ami_type(machine)), {}
    version = dotted(machine.kubernetes)
    if family.managed_by_eks:
        return _choose_release(request, machine, version, lineage, source), {}
    held_release, held_id = _recorded_image(source, version)
    if held_release == machine.release:
        image = Image(image_id=held_id)
    else:
        parameter = family.parameter(machine, version)
        image = Image(image_id=request.facts.parameters.get(parameter), parameter=parameter)
    return image, {remembered_tags.KUBERNETES: version, remembered_tags.IMAGE: f"{machine.release}:{image.image_id}"}


def _choose_release(
    request: GroupRequest, machine: Machine, version: str, lineage: Lineage, source: LiveGroup | None
) -> Image:
    image = Image(ami_type=request.family.ami_type(machine), kubernetes_version=request.pinned_kubernetes)
    current = lineage.current
    if source and source is lineage.earlier_match:
        # Otherwise EKS would give the successor its newest release and the cluster's version.
        return replace(image, kubernetes_version=version, release=source.release)
    if machine.release is None:
        return image
    if current and current.version == version and satisfies(current.release, machine.release):
        return replace(image, release=current.release)
    # EKS wants the release in full. Only the parameter knows Bottlerocket's commit, or the patch version for a date.
    parameter = request.family.parameter(machine, version)
    release = machine.release if "-" in machine.release else request.facts.parameters.get(parameter)
    return replace(image, release=release, parameter=parameter)


def _kubernetes_of(live: LiveGroup) -> str:
    return live.tags.get(remembered_tags.KUBERNETES) or live.version


def _recorded_image(live: LiveGroup | None, kubernetes: str | None) -> tuple[str, str]:
    """The release and the image id in the node group's tags. Empty if they are for another Kubernetes version."""
    tags = live.tags if live and live.tags.get(remembered_tags.KUBERNETES) == kubernetes else {}
    release, _, image_id = tags.get(remembered_tags.IMAGE, "").partition(":")
    return release, image_id
