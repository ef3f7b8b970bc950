"""Checks that a custom image, as EC2 describes it, fits its group."""

import re
from collections.abc import Iterator
from typing import cast

from ... import amis
from ...amis.family import Machine, Part
from ...catalog.codes import error_if, finding
from ...config.spelling import quote
from ...contract.findings import Finding, Severity
from ..group_request import GroupRequest


def check(request: GroupRequest, machine: Machine, deployed_image_id: str | None) -> Iterator[Finding]:
    args, family, mode, facts = request.args, request.family, request.mode, request.facts
    if args["image_id"] not in facts.images:
        return
    found = facts.images[cast(str, args["image_id"])]
    # For an image that the nodes already run, only warn: an error would block every other change to the fleet.
    is_new = deployed_image_id != args["image_id"]
    if found is None:
        message = "EC2 has no such image in this region, or it is not shared with this account."
        fix = "correct the id. Image ids differ between regions."
        yield finding("ami-not-found", "`image_id`", message, fix, severity=error_if(is_new))
        return

    def mismatch(message: str, fix: str, severity: Severity = Severity.ERROR) -> Finding:
        message = f"The image {quote(found.name)} {message}."
        return finding("image-mismatch", "`image_id`", message, fix, severity=severity if is_new else Severity.WARNING)

    looks_like = next((other for other in amis.FAMILIES if re.search(other.image_name, found.name)), None)
    if machine.types and found.arch != machine.arch:
        yield mismatch(
            f"is for {found.arch}; {machine.types[0].name} is {machine.arch}", f"use an {machine.arch} image."
        )
    if looks_like and looks_like is not family:
        yield mismatch(f"is {looks_like.title}, not {family.title}", f"set `ami` to {looks_like.name}.")
    elif looks_like and Part.DRIVER in mode.ships and not re.search(family.nvidia_image_name, found.name):
        fix = "use the NVIDIA variant. If you added the driver yourself, list it in `preinstalled`."
        yield mismatch(
            "is named like a variant without NVIDIA's driver", fix, severity=error_if(args["preinstalled"] is None)
        )
    elif found.root_device != family.root_device:
        message = f"boots from {found.root_device}, so the disk settings for {family.root_device} would miss it"
        yield mismatch(message, "check that `ami` names the image's family.")
