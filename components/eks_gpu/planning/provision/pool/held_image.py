"""Which image a pool boots. It is selected by id: an alias would follow the cluster's version, and drift every node."""

from dataclasses import dataclass, replace
from typing import cast

from ....amis.family import Machine
from ....catalog.releases import satisfies
from ....config.deferred import is_known
from ....contract.versions import numbers
from ...facts import LivePool
from ...group_request import GroupRequest
from ...model import Image
from .class_record import ClassRecord, read


@dataclass(frozen=True)
class HeldImage:
    kubernetes: str | None
    release: str | None
    image: Image


def kind_of(request: GroupRequest) -> str:
    arch = request.types[0].arch if request.types else "x86_64"
    return f"{request.family.name}/{arch}{'/fips' if request.fips else ''}"


def source(request: GroupRequest, live: LivePool | None) -> ClassRecord | None:
    """The serving class's record, if that has the same kind of image. After a revert, an older class's."""
    records = filter(None, map(read, (live.serving, *live.in_use))) if live else ()
    is_custom = request.args["image_id"] is not None
    suits = (
        each for each in records if (each.image_kind, "image_id" in each.arguments) == (kind_of(request), is_custom)
    )
    return next(suits, None)


def choose(request: GroupRequest, machine: Machine, remembered: ClassRecord | None) -> HeldImage:
    """`machine` has neither a Kubernetes version nor a release yet."""
    family, cluster, custom_id = request.family, request.facts.cluster, request.args["image_id"]
    version = request.pinned_kubernetes or (
        remembered.kubernetes if remembered else cluster.version if cluster else None
    )
    held_release = remembered.release if remembered and remembered.kubernetes == version else None
    pinned = request.pinned_release
    keeps_image = held_release is not None and (not pinned or satisfies(held_release, pinned))
    release = held_release if keeps_image else pinned or family.default_release(numbers(version) if version else None)
    if custom_id is not None:
        return HeldImage(version, release, Image(image_id=cast(str, custom_id) if is_known(custom_id) else None))
    image = Image(ami_type=family.ami_type(machine))
    if remembered and keeps_image:
        return HeldImage(version, release, replace(image, image_id=remembered.image_id))
    if version is None:
        return HeldImage(version, release, image)
    if family.managed_by_eks:
        # The release is looked up first and its id second, so that the two agree even while AWS publishes a new one.
        parameter = family.parameter(replace(machine, release=release), version)
        if (published := request.facts.parameters.get(parameter)) is None:
            return HeldImage(version, release, replace(image, parameter=parameter))
        release = published
    parameter = family.image_id_parameter(replace(machine, release=release), version)
    image = replace(image, image_id=request.facts.parameters.get(parameter), parameter=parameter)
    return HeldImage(version, release, image)
