"""The interface of an install mode."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import ClassVar

from ...amis.family import Family, Part, Sharing
from ...catalog.codes import error
from ...contract.findings import Finding
from ...contract.names import OPT_OUT_LABEL
from .daemons import Daemon, DaemonOptions, efa_plugin, exporter


@dataclass(frozen=True)
class InstallMode(ABC):
    """One mode, applied to one group's image. The defaults suit a mode that runs plain DaemonSets."""

    ships: frozenset[Part]
    """What the image has already."""
    sharing: Sharing

    name: ClassVar[str]
    """The value of `install`. It is part of the generation, so it never changes."""
    is_external: ClassVar[bool] = False
    """Someone else installs the software, so the library knows nothing of it."""
    validation_timeout_seconds: ClassVar[int] = 15 * 60

    @abstractmethod
    def consequence(self) -> str:
        """Ends the sentence "The image ships the driver, ..." in `eks-gpu plan`."""

    @abstractmethod
    def check(self, family: Family) -> Iterator[Finding]:
        """Refuses an image that this mode would leave with a part missing or doubled."""

    def check_in_fleet(self, operator_group: str | None, metrics: bool) -> Iterator[Finding]:
        """`operator_group` is the name of a group in the same fleet that needs the GPU Operator."""
        return iter(())

    def is_automatic_choice(self) -> bool:
        """Whether `install: auto` picks this mode. Exactly one mode must say yes for any image."""
        return False

    def labels(self, generation: str) -> dict[str, str]:
        """Node labels that decide what is installed. They are a stored format."""
        return {OPT_OUT_LABEL: "false"}

    def daemons(self, options: DaemonOptions) -> tuple[Daemon, ...]:
        # The image with a plugin of its own is Bottlerocket. From 1.54 its containers get a linker cache without
        # libdcgm, so the exporter's check at the start ends it, although the library loads.
        return (*exporter(options, self.sharing, skips_start_check=self.uses_images_plugin), *efa_plugin(options))

    @property
    def operator_profile(self) -> str | None:
        """The profile in which the group needs the fleet's GPU Operator, if it does."""
        return None

    @property
    def is_under_operator(self) -> bool | None:
        """Whether our GPU Operator manages the nodes. None if the library cannot know what does."""
        return None if self.is_external else self.operator_profile is not None

    @property
    def has_builtin_plugin(self) -> bool | None:
        """Whether the image runs a device plugin of its own. None if the library cannot know."""
        return None if self.is_external else Part.PLUGIN in self.ships

    @property
    def mig_manager_profile(self) -> str | None:
        """The profile that the operator's MIG manager is to apply."""
        return self.sharing.mig if Part.PLUGIN in self.from_operator else None

    @property
    def from_operator(self) -> frozenset[Part]:
        return self.lacking if self.operator_profile else frozenset()

    @property
    def lacking(self) -> frozenset[Part]:
        return frozenset(Part) - self.ships

    @property
    def uses_images_plugin(self) -> bool:
        """Whether the group uses the image's own device plugin. Sharing is then configured through user data."""
        return Part.PLUGIN in self.ships and not self.is_external


def name_parts(parts: Collection[Part]) -> str:
    """Such as "the driver and toolkit"."""
    names = [part.value.replace("-", " ") for part in Part if part in parts]
    if not names:
        return "nothing of NVIDIA's"
    *others, last = names
    return f"the {', '.join(others)} and {last}" if others else f"the {last}"


def impossible(message: str) -> Finding:
    return error("install-impossible", "`install`", message, "leave `install` unset.")
