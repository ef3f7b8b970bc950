"""`install: external`: someone else installs NVIDIA's software, and the library only validates."""

from collections.abc import Iterator

from ...amis.family import Family
from ...catalog.codes import error, warning
from ...contract.findings import Finding
from .daemons import Daemon, DaemonOptions
from .interface import InstallMode


class External(InstallMode):
    name = "external"
    is_external = True

    def consequence(self) -> str:
        return "and anything more is managed elsewhere"

    def check(self, family: Family) -> Iterator[Finding]:
        return iter(())

    def check_in_fleet(self, operator_group: str | None, metrics: bool) -> Iterator[Finding]:
        if operator_group:
            yield error(
                "external-beside-operator",
                "`install`",
                f"{operator_group} needs the operator, which would also take over this group's nodes.",
                "leave `install` unset here, or set it to external on both.",
            )
        elif metrics:
            message = "With `install` external nothing is installed, so `metrics` does not reach this group."
            yield warning(
                "field-unsupported", "`install`", message, "run dcgm-exporter with the rest of its NVIDIA software."
            )

    def labels(self, generation: str) -> dict[str, str]:
        return {}

    def daemons(self, options: DaemonOptions) -> tuple[Daemon, ...]:
        return ()


MODE = External
