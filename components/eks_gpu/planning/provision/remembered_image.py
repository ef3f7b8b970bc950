"""Which image the nodes boot. What the arguments leave open is remembered from the last update.

A group remembers in its tags, and a pool in its node class's record. The rules are the same for both.
"""

from dataclasses import dataclass, replace
from typing import cast

from ...amis.family import Machine
from ...catalog.releases import satisfies
from ...config.deferred import is_known
from ...contract.version_numbers import numbers
from ..group_request import GroupRequest
from ..model import Image


@dataclass(frozen=True)
class RememberedImage:
    """What the deployed nodes boot. For a group whose image EKS chooses, only the Kubernetes version is set."""

    kubernetes: str | None
    release: str | None
    image_id: str | None


@dataclass(frozen=True)
class ChosenImage:
    kubernetes: str | None
    release: str | None
    image: Image


def choose_versions(request: GroupRequest, remembered: RememberedImage | None) -> tuple[str | None, str | None]:
    """The Kubernetes version and the release. A release of None means the newest."""
    cluster, pinned = request.facts.cluster, request.pinned_release
    unpinned = remembered.kubernetes if remembered else cluster.version if cluster else None
    kubernetes = request.pinned_kubernetes or unpinned
    kept = remembered.release if remembered and remembered.kubernetes == kubernetes else None
    if kept and (pinned is None or satisfies(kept, pinned)):
        return kubernetes, kept
    return kubernetes, pinned or request.family.default_release(numbers(kubernetes) if kubernetes else None)


def choose_by_id(request: GroupRequest, machine: Machine, remembered: RememberedImage | None) -> ChosenImage:
    """For nodes that are given an image's id: a pool's, and a group's where EKS does not choose the image."""
    family, parameters, custom_id = request.family, request.facts.parameters, request.args["image_id"]
    kubernetes, release = choose_versions(request, remembered)
    if custom_id is not None:
        return ChosenImage(kubernetes, release, Image(image_id=cast(str, custom_id) if is_known(custom_id) else None))
    image = Image(ami_type=family.ami_type(machine))
    if kubernetes is None:
        return ChosenImage(kubernetes, release, image)
    if remembered and release and (remembered.kubernetes, remembered.release) == (kubernetes, release):
        return ChosenImage(kubernetes, release, replace(image, image_id=remembered.image_id))
    if family.managed_by_eks:
        # The release is looked up first and its id second, so that the two agree even while AWS publishes a new one.
        parameter = family.parameter(replace(machine, release=release), kubernetes)
        if (published := parameters.get(parameter)) is None:
            return ChosenImage(kubernetes, release, replace(image, parameter=parameter))
        release = published
    parameter = family.image_id_parameter(replace(machine, release=release), kubernetes)
    return ChosenImage(kubernetes, release, replace(image, image_id=parameters.get(parameter), parameter=parameter))
