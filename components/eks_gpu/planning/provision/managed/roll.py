"""The rules of a roll: what it gives the nodes, whether it can work, and the canary that proves it first."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from ....catalog.codes import error, error_if, finding, warning
from ....contract.findings import Finding, counted
from ....contract.names import CANARY_LABEL, ROLL_CANARY_LABEL
from ....contract.spec import Spec
from ....contract.version_numbers import numbers
from ...facts import AwsFacts, LiveGroup
from ...install.daemons import Daemon
from ...model import PlannedFleet
from ...validation import for_controller
from . import pins
from .model import ManagedGroup
from .rules import BLOCK_HAND_OVER
from .update import Template

_WITHOUT_PROOF = "To make the change without proof, set `validation`.`canary` to false."


@dataclass(frozen=True)
class RolledImage:
    """What a roll may give the nodes. Both are None where the launch template names the image."""

    version: str | None = None
    release: str | None = None
    """None for the newest, if it could not be looked up."""

    def __str__(self) -> str:
        return f"Kubernetes {self.version} with {self.release or 'the newest release'}"


@dataclass(frozen=True)
class CanaryRequest:
    node_group: dict[str, Any]
    """The arguments of EKS's CreateNodegroup, but for the names and the sizes."""
    instance_tags: Mapping[str, str]
    spec: Spec
    admits_daemon_sets: bool
    """The node needs DaemonSets of the user's, which need not tolerate the canary's taint."""
    own_plugins: tuple[Daemon, ...]
    """What it runs instead of the serving nodes' DaemonSets. Empty where those are as planned."""


@dataclass(frozen=True)
class Roll:
    group: ManagedGroup
    live: LiveGroup
    template: Template
    facts: AwsFacts

    @property
    def has_canary(self) -> bool:
        """A group at size zero gets one too, if it can grow: EKS could not take a bad release back."""
        plan, reservation = self.group.provisioning, self.group.machine.purchase.reservation
        if plan.canary is None or (reservation and not reservation.active):
            return False
        return plan.canary.guards(self.live)

    @property
    def versions_at_newest_release(self) -> list[str]:
        """The Kubernetes versions whose newest release EKS may choose."""
        return self._versions if self.group.provisioning.image.ami_type and not self._sent[1] else []

    def images(self, newest: Mapping[str, str | None]) -> list[RolledImage]:
        """Every image that the roll may give. `newest` has the newest release of each Kubernetes version.

        The provider leaves out a version or a release that has not changed. AWS's reference says both that EKS then
        keeps it, and that it takes the cluster's version and the newest release.
        """
        if self.group.provisioning.image.ami_type is None:
            return [RolledImage()]
        version, release = self._sent
        as_it_is = [] if version or release else [RolledImage(self.live.version, self.live.release)]
        others = [RolledImage(each, release or newest.get(each)) for each in self._versions]
        return list(dict.fromkeys([*as_it_is, *others]))

    @property
    def _sent(self) -> tuple[str | None, str | None]:
        """The Kubernetes version and the release that the provider sends to EKS."""
        plan, live = self.group.provisioning, self.live
        if pins.must_keep_image(plan.pins, live):
            return None, None
        version, release = plan.image.kubernetes_version, plan.image.release
        return (None if version == live.version else version, None if release == live.release else release)

    @property
    def _versions(self) -> list[str]:
        (version, release), own, cluster = self._sent, self.live.version, self.facts.cluster
        if version:
            return [version]
        # A release of Amazon Linux starts with its Kubernetes version, and EKS refuses it for any other.
        is_tied = release is not None and release.startswith(f"{own}.") and release.partition("-")[2].isdecimal()
        is_behind = cluster is not None and numbers(own) < numbers(cluster.version)
        return [own, cluster.version] if cluster and is_behind and not is_tied else [own]

    def check(self) -> Iterator[Finding]:
        """What needs no further lookup."""
        nodes = self.live.desired_size
        if nodes and self.group.machine.purchase.is_capacity_block:
            message = f"EKS updates a group on a Capacity Block only at size zero, and this one has {_nodes(nodes)}."
            fix = (
                f"undo this change. To move to another block, {BLOCK_HAND_OVER} For any other change, empty the group "
                "first: set `min_size` and `desired_size` to 0 in an up of their own."
            )
            yield error("block-in-use", "", message, fix)
        elif nodes and not self.has_canary:
            message = f"This change replaces {_nodes(nodes)}. EKS drains them before a new one can be validated."
            if self.group.machine.startup_taints:
                message += " It does not wait for the gate, so a bad image would leave every node held."
            fix = "to prove the change on one extra node first, leave `validation` and `validation`.`canary` on."
            yield warning("roll-unvalidated", "", message, fix)
        if self.group.provisioning.image.ami_type and len(self._versions) > 1:
            own, clusters = self._versions
            message = f"The roll may move the nodes from Kubernetes {own} to the cluster's {clusters}, for good."
            fix = f"to stay, set `kubernetes_version` to {own}, and {self.group.provisioning.pins.how_to_replace}."
            yield warning("roll-may-upgrade", "", message, fix)

    def check_quota(self, fleet: PlannedFleet, limit: float) -> Iterator[Finding]:
        """Only the fleet's own nodes are counted. If others fill the quota, the canary fails to start."""
        canary, machine = self.group.provisioning.canary, self.group.machine
        if not (canary and machine.purchase.quota and machine.fewest_vcpus):
            return
        need = (self.live.desired_size + 1) * machine.fewest_vcpus + sum(
            (each.provisioning.demand.after_update - each.provisioning.demand.to_launch)
            * (each.machine.fewest_vcpus or 0)
            for each in fleet.groups.values()
            if each.name != self.group.name and each.machine.purchase.quota == machine.purchase.quota
        )
        if need > limit:
            code, title = machine.purchase.quota
            message = f"With this change's canary the fleet needs {need} vCPUs; the quota {title} is {limit:.0f}."
            fix = self._how_to_make_room(f"request an increase of {code} in Service Quotas")
            yield finding("quota-too-low", "", message, fix, severity=error_if(not canary.allows_low_quota))

    def check_reservation(self, free: int) -> Iterator[Finding]:
        if free < 1:
            message = "This change is first proven on one extra node, and the reservation has no free instance."
            yield error("reservation-full", "`reservation_id`", message, self._how_to_make_room("free one"))

    def _how_to_make_room(self, first_choice: str) -> str:
        fix = f"{first_choice}, or lower a group's size in an up of its own. {_WITHOUT_PROOF}"
        if self._adds_nodes:
            fix += " With so little room, first set `update_strategy` to minimal, in an up of its own."
        return fix

    @property
    def _adds_nodes(self) -> bool:
        """Whether EKS starts extra nodes of its own."""
        return self.group.provisioning.rollout.strategy == "rolling"

    def announcement(self, images: list[RolledImage]) -> Finding:
        nodes = self.live.desired_size
        effect = f"replaces {_nodes(nodes)}" if nodes else "reaches the nodes that the group starts from now on"
        message = (
            f"This change {effect}. It is first proven on a canary: one extra node, which takes no workload and is "
            "then terminated."
        )
        if len(images) > 1:
            message += f" EKS may choose among these images, so each gets one in turn: {'; '.join(map(str, images))}."
        return warning("roll-planned", "", message, "none, if you mean to make this change.")

    def canary(self, image: RolledImage, code_config_map: str) -> CanaryRequest:
        """Only for an update, in which every value is known."""
        machine, plan = self.group.machine, self.group.provisioning
        assert plan.canary
        taints = [each.for_eks for each in machine.all_taints if each.key != CANARY_LABEL]
        tags = {key: str(value) for key, value in machine.tags.items()}
        # The live tags include the provider's default tags, which the account's policies may demand.
        inherited = {key: value for key, value in self.live.tags.items() if not key.startswith(("eks-gpu/", "aws:"))}
        node_group = {
            "nodeRole": self.live.role_arn,
            "subnets": list(machine.network.subnet_ids or self.live.subnet_ids),
            "amiType": plan.image.ami_type,
            "version": image.version,
            "releaseVersion": image.release,
            "capacityType": machine.purchase.eks_capacity_type,
            "instanceTypes": None if machine.purchase.is_capacity_block else list(machine.instance_types),
            "launchTemplate": {"id": self.template.id, "version": str(self.template.version)},
            "labels": {**machine.labels, ROLL_CANARY_LABEL: "true"},
            "taints": [*taints, {"key": CANARY_LABEL, "effect": "NO_SCHEDULE"}],
            "tags": inherited | tags,
        }
        spec = replace(
            for_controller(self.group.validation.spec),
            launch_template_version=str(self.template.version),
            probe_config_map=code_config_map,
            guard_priority_class=plan.canary.guard_priority_class,
            min_nodes=1,
            # The controller leaves the node alone, so the gate's taint stays on it.
            is_gated=False,
            writes_records=False,
        )
        given = {key: value for key, value in node_group.items() if value}
        plugins = self.group.software.plugins if plan.unproven_plugins else ()
        return CanaryRequest(given, tags, spec, plan.canary.admits_daemon_sets, plugins)

    def _is_eks_choice(self, image: RolledImage) -> bool:
        """Whether neither the nodes have this image nor the user has asked for it."""
        as_it_is = RolledImage(self.live.version, self.live.release)
        return bool(image.version) and not any(self._sent) and image != as_it_is

    def not_passed(self, image: RolledImage, cause: str) -> Finding:
        fix = "fix the cause and run pulumi up again, or restore the old settings."
        if self._is_eks_choice(image):
            cause += f" It ran {image}, which EKS may choose for this roll."
            fix += (
                f" To keep the nodes' image, set `kubernetes_version` to {self.live.version} and `release` to "
                f"{self.live.release}, and {self.group.provisioning.pins.how_to_replace}."
            )
        if self.group.machine.policy_arns:
            fix += " New `node_policy_arns` wait for a pass, so add one that a node needs in an up of its own first."
        return _refusal(cause, f"{fix} {_WITHOUT_PROOF}")


def cannot_start(cause: str, fix: str) -> Finding:
    return _refusal(f"It cannot be started: {cause.rstrip('.')}.", f"{fix} {_WITHOUT_PROOF}")


def _refusal(cause: str, fix: str) -> Finding:
    return error("canary-not-passed", "", f"No canary has passed, so the nodes stay as they are. {cause}", fix)


def canary_left_behind(cluster: str, name: str, cause: str) -> Finding:
    message = f"The canary {name} could not be deleted: {cause.rstrip('.')}. Its node ends within ten minutes."
    fix = f"run pulumi up again, or aws eks delete-nodegroup --cluster-name {cluster} --nodegroup-name {name}."
    return warning("node-group-leftover", "", message, fix)


def _nodes(count: int) -> str:
    return counted(count, "node")
