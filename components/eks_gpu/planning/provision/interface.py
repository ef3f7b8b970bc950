"""The interface of a provisioner. Each provisioner has a renderer in `resources/provision/`."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Generic, TypeVar

from ...amis.family import Machine
from ...contract.findings import Finding
from ..group_request import GroupRequest, RememberedSettings
from ..model import PlannedGroup, PlannedMachine, PlannedSoftware, PlannedValidation, Provisioning

OwnPlan = TypeVar("OwnPlan", bound=Provisioning)


class Provisioner(ABC, Generic[OwnPlan]):
    """Plans how one group gets its nodes, in one planning pass. The methods are called in this order."""

    def __init__(self, request: GroupRequest) -> None:
        self.request = request
        """A provisioner may narrow the request, for example to the instance types that it can use."""

    @abstractmethod
    def remembered(self) -> RememberedSettings:
        """The settings that the arguments leave open: read from the deployed group, or chosen now for a new one."""

    @abstractmethod
    def machine(self, described: Machine, remembered: RememberedSettings) -> tuple[PlannedMachine, Sequence[Finding]]:
        """The machine as this provisioner can start it, and the findings from rendering its user data."""

    @abstractmethod
    def plan(self, described: Machine, machine: PlannedMachine, software: PlannedSoftware) -> OwnPlan:
        """Plans how to create nodes of that machine."""

    def validation(self, planned: PlannedValidation, own: OwnPlan) -> PlannedValidation:
        """Adapts the validation that every group would get."""
        return planned

    def adapt(self, found: Finding) -> Finding:
        """Adapts a finding of the rules that every group has."""
        return found

    @abstractmethod
    def check(self, group: PlannedGroup[OwnPlan]) -> Iterator[Finding]:
        """The provisioner's own rules. Paths are relative to the group."""
