"""Amazon Linux 2's GPU image: driver and toolkit, frozen since December 2025."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from types import MappingProxyType

from ..catalog.codes import error, error_if, finding, warning
from ..catalog.instances import InstanceType
from ..catalog.versions import Driver, dotted
from ..contract.findings import Finding
from . import cloud_init
from .amazon_linux import AmazonLinux, build_date, driver_on, release_parameter
from .channel import Channel
from .family import AmiAlias, JoinSettings, Machine, UserData, UserPart

_LAST_KUBERNETES = (1, 32)
_LAST_BUILD = 20251209
_DRIVERS = {0: Driver(470, 535), 20240307: Driver(535, 535), 20240910: Driver(550, 570), 20251007: Driver(570, 570)}
_USE_A_NEWER_FAMILY = "set `ami` to al2023 or bottlerocket."


class AmazonLinux2(AmazonLinux):
    name = "al2"
    title = "Amazon Linux 2"
    aliases = MappingProxyType(
        {
            "AmazonLinux2": AmiAlias(),
            "AL2_x86_64_GPU": AmiAlias("x86_64"),
            "AL2_x86_64": AmiAlias(driverless=True),
            "AL2_ARM_64": AmiAlias(driverless=True),
        }
    )
    image_name = r"amazon-eks-(gpu-|arm64-)?node-1\."
    nvidia_image_name = r"amazon-eks-gpu-node-"
    release_example = "1.32.9-20251209"
    architectures = ("x86_64",)
    last_driver = 570
    has_nvlsm = False
    has_old_glibc = True
    operator_supported = False
    karpenter_family = "AL2"

    def ami_type(self, machine: Machine) -> str:
        return "AL2_x86_64_GPU"

    def parameter(self, machine: Machine, kubernetes: str) -> str:
        return release_parameter(machine, kubernetes, "amazon-linux-2-gpu", "amazon-eks-gpu-node")

    def driver(self, machine: Machine, instance: InstanceType) -> Driver | None:
        return driver_on(build_date(machine), _DRIVERS)

    def channels(self, kubernetes: str) -> Iterator[Channel]:
        variants = (
            ("x86_64", "AL2_x86_64_GPU", "-gpu"),
            ("x86_64", "AL2_x86_64", ""),
            ("arm64", "AL2_ARM_64", "-arm64"),
        )
        for arch, ami_type, suffix in variants:
            channel = self.channel(kubernetes, arch, ami_type, f"amazon-linux-2{suffix}", f"amazon-eks{suffix}-node")
            yield replace(channel, has_ended=True)

    def check(self, machine: Machine) -> Iterator[Finding]:
        yield from super().check(machine)
        yield warning(
            "ami-end-of-life", "`ami`", "Amazon Linux 2 has had no updates since December 2025.", _USE_A_NEWER_FAMILY
        )
        if machine.kubernetes and machine.kubernetes > _LAST_KUBERNETES:
            message = (
                f"EKS has no Amazon Linux 2 image for Kubernetes {dotted(machine.kubernetes)}; "
                f"the last is for {dotted(_LAST_KUBERNETES)}."
            )
            yield finding(
                "ami-unavailable", "`ami`", message, _USE_A_NEWER_FAMILY, severity=error_if(not machine.custom_image)
            )
        if machine.arch not in self.architectures and not machine.custom_image:
            yield error(
                "architecture-mismatch", "`ami`", "Amazon Linux 2 has no GPU image for Arm.", _USE_A_NEWER_FAMILY
            )
        last = f"use the last release, of {_LAST_BUILD}, or leave `release` unset."
        if machine.release and build_date(machine) > _LAST_BUILD:
            yield error("release-not-found", "`release`", f"Amazon Linux 2 ended before {machine.release}.", last)

    def user_data(self, machine: Machine, join: JoinSettings | None, extra: Sequence[UserPart]) -> UserData:
        parts = list(map(cloud_init.users_part, extra))
        if join:
            disks = ["--local-disks", "raid0"] if machine.local_nvme else []
            parts.append(cloud_init.script([*cloud_init.bootstrap_command(join), *disks]))
        elif machine.local_nvme:
            parts.append(cloud_init.script(["/bin/setup-local-disks", "raid0"]))
        return UserData(cloud_init.multipart(parts))


FAMILY = AmazonLinux2()
