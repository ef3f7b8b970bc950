"""The changes that have a roll's canary, for one node image, although EKS rolls no node.

New images for the plugins reach the serving nodes in place. And under `update_strategy: replace`, a new version of the
launch template makes Pulumi itself replace the serving node group, which a revert could not take back.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from ....catalog.codes import warning
from ....contract.findings import Finding
from ...facts import AwsFacts
from ...model import PlannedFleet
from .model import ManagedGroup
from .roll import Roll, RolledImage
from .update import Template, Update


@dataclass(frozen=True)
class UnrolledChange(Roll):
    image: RolledImage
    has_successor: bool

    @classmethod
    def of(cls, group: ManagedGroup, facts: AwsFacts, template: Template, update: Update) -> "UnrolledChange | None":
        """None if there is none, or if the nodes are to be deleted first anyway."""
        plan = group.provisioning
        current = None if update.replaces_for_template else plan.lineage.current
        replaces_serving = update.replaces_for_template and plan.lineage.current is plan.lineage.serving
        if not (plan.unproven_plugins or replaces_serving) or (current is None and plan.rollout.delete_before_replace):
            return None
        if plan.image.ami_type is None:
            image = RolledImage()
        elif current:
            image = RolledImage(current.version, current.release)
        else:
            image = RolledImage(update.image.kubernetes_version, update.image.release)
        return cls(group, current or plan.lineage.working_in_generation[0], template, facts, image, current is None)

    @property
    def versions_at_newest_release(self) -> list[str]:
        return []

    def images(self, newest: Mapping[str, str | None]) -> list[RolledImage]:
        return [self.image]

    def check(self) -> Iterator[Finding]:
        return iter(())

    def check_quota(self, fleet: PlannedFleet, limit: float) -> Iterator[Finding]:
        """A successor needs at least as much room, and has its own check."""
        return iter(()) if self.has_successor else super().check_quota(fleet, limit)

    def announcement(self, images: list[RolledImage]) -> Finding:
        if not self.group.provisioning.unproven_plugins:
            return super().announcement(images)
        message = (
            f"The serving nodes get {' and '.join(self.group.provisioning.unproven_plugins)} in place. That is first "
            "proven on a canary: one extra node, which takes no workload and is then terminated."
        )
        return warning("plugin-change-planned", "", message, "none, if you mean to make this change.")

    def _is_eks_choice(self, image: RolledImage) -> bool:
        return False

    @property
    def _adds_nodes(self) -> bool:
        return False
