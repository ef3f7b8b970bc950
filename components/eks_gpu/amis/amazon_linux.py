"""What both generations of Amazon Linux share: releases named for a Kubernetes version and a date."""

import re
from collections.abc import Iterator

from ..catalog.codes import error
from ..catalog.versions import Driver, dotted
from ..contract.findings import Finding
from ..contract.version_numbers import numbers
from .channel import Channel
from .family import Family, Machine, Part


class AmazonLinux(Family):
    ships = frozenset({Part.DRIVER, Part.TOOLKIT})
    release_form = r"(1\.[0-9]{2}\.[0-9]{1,3}-)?20[0-9]{6}"
    release_example = "1.35.6-20260714"

    def check(self, machine: Machine) -> Iterator[Finding]:
        built_for = numbers((machine.release or "").rpartition("-")[0])[:2]
        if built_for and machine.kubernetes and built_for != machine.kubernetes:
            yield error(
                "invalid-value",
                "`release`",
                f"Release {machine.release} is for Kubernetes {dotted(built_for)}; the nodes run "
                f"{dotted(machine.kubernetes)}.",
                "change `release` and `kubernetes_version` together.",
            )

    def channel(self, kubernetes: str, arch: str, ami_type: str, directory: str, image_prefix: str) -> Channel:
        """`image_prefix` is a pattern."""
        parameters = _parameters(kubernetes, directory)
        return Channel(
            family=self.name,
            kubernetes=kubernetes,
            arch=arch,
            ami_type=ami_type,
            ships_driver=not self.aliases[ami_type].driverless,
            image_name=rf"{image_prefix}-{re.escape(kubernetes)}-v(?P<date>[0-9]{{8}})",
            release_in_name=rf"{kubernetes}-\g<date>",
            newest_image_parameter=f"{parameters}/recommended/image_id",
            newest_release_parameter=f"{parameters}/recommended/release_version",
            release_parameter=f"{parameters}/{{image_name}}/release_version",
        )


def build_date(machine: Machine) -> int:
    """The pinned release's date as a number. Without a pin, a date after every release."""
    return numbers(machine.release)[-1] if machine.release else 99999999


def driver_on(date: int, history: dict[int, Driver]) -> Driver | None:
    return next((driver for since, driver in reversed(history.items()) if date >= since), None)


def release_parameter(machine: Machine, kubernetes: str, directory: str, image_prefix: str) -> str:
    image = f"{image_prefix}-{kubernetes}-v{build_date(machine)}" if machine.release else "recommended"
    return f"{_parameters(kubernetes, directory)}/{image}/release_version"


def _parameters(kubernetes: str, directory: str) -> str:
    return f"/aws/service/eks/optimized-ami/{kubernetes}/{directory}"
