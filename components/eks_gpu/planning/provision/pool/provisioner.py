"""Plans a NodePool. A subclass adds its kind of node class, and its own rules."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import ClassVar

from ....amis.family import Machine, UserData
from ....config.args import NodePoolArgs
from ....config.deferred import is_known
from ....contract.findings import Finding
from ....contract.names import CANARY_LABEL, GPU_RESOURCE, NODE_CLASS_LABEL, NODE_POOL_LABEL, TEMPLATE_ANNOTATION
from ...facts import LiveNodeClass
from ...group_request import GroupRequest, RememberedSettings
from ...machine import efa, image, labels, subnets, taints
from ...machine.plan import describe_machine, plan_machine
from ...model import Demand, PlannedMachine, PlannedSoftware, PlannedValidation, Size
from ...naming import digest
from ..interface import Provisioner
from ..remembered_image import ChosenImage
from . import arguments, class_record, manifests, rules
from .model import PLACEHOLDERS, Attachments, Json, NodeClass, Pool, PoolProvisioning, RoleAccess

# A node class cannot put EFA on the primary interface, which is also how launch templates of format 1 are laid out.
_INTERFACE_FORMAT = 1


class PoolProvisioner(Provisioner[PoolProvisioning]):
    name: ClassVar[str]
    class_api_version: ClassVar[str]
    class_kind: ClassVar[str]
    access: ClassVar[RoleAccess]
    default_expiry: ClassVar[str]
    reserved_tags: ClassVar[frozenset[str]]
    """The tags that the node class's CRD refuses, beside the cluster's own."""
    node_labels: ClassVar[dict[str, str]] = {}

    def __init__(self, request: GroupRequest) -> None:
        assert request.pool
        self.request, self.pool = request, request.pool
        self._live = class_record.live_pool(request)
        self.serving = class_record.read(self._live.serving if self._live else None)
        self.same_image = class_record.with_same_image_kind(request, self._live)
        """The record from which the image is remembered."""
        self.chosen = self.choose_image(describe_machine(request, RememberedSettings()))
        self.request = arguments.without_unusable_sizes(request, self._remembered_software())

    @classmethod
    @abstractmethod
    def with_defaults(cls, pool: NodePoolArgs) -> NodePoolArgs:
        """The arguments with this provisioner's defaults, and without the fields that `check` refuses."""

    @abstractmethod
    def choose_image(self, machine: Machine) -> ChosenImage: ...

    @abstractmethod
    def user_data(self, described: Machine) -> UserData: ...

    @abstractmethod
    def class_spec(self, described: Machine, machine: PlannedMachine, attachments: Attachments) -> Json: ...

    def controller_role_arn(self) -> object:
        return None

    def repaired_by(self) -> str | None:
        return None

    def has_overlays(self) -> bool:
        return False

    def most_storage_gib(self) -> int | None:
        """The most ephemeral storage that one of the pool's nodes has. None where that depends on its local disks."""
        return None

    def remembered(self) -> RememberedSettings:
        request, facts = self.request, self.request.facts
        in_use = self.serving.subnet_ids if self.serving else []
        # Karpenter picks a type that the zone offers, so a zone needs only one of them.
        anywhere = facts.zones_offering(request.args["instance_types"])
        facts = replace(facts, offerings=dict.fromkeys(request.args["instance_types"], anywhere))
        keeps_types = (
            self.serving is not None and self.serving.arguments["instance_types"] == self.pool["instance_types"]
        )
        chosen = subnets.choose(request.args, facts, in_use=in_use, keeps_nodes=keeps_types)
        return replace(self._remembered_software(), subnet_ids=chosen, subnets_are_in_use=set(chosen) == set(in_use))

    def _remembered_software(self) -> RememberedSettings:
        source, arguments_in_use = self.same_image, self.serving.arguments if self.serving else {}
        return RememberedSettings(
            kubernetes=self.chosen.kubernetes,
            release=self.chosen.release,
            image_id=source.image_id if source else None,
            driver_version=source.driver_version if source else None,
            running_releases=(source.release,) if source and source.release else (),
            running_types=tuple(arguments_in_use.get("instance_types", ())),
            runs_same_mig=arguments_in_use.get("mig") == self.pool["mig"],
        )

    def machine(self, described: Machine, remembered: RememberedSettings) -> tuple[PlannedMachine, Sequence[Finding]]:
        request = self.request
        rendered = self.user_data(described)
        machine = plan_machine(request, described, remembered, rendered.text)
        # The order of a list, or one more GPU model, must not look like a change: it would replace every node.
        machine = replace(
            machine,
            instance_types=tuple(sorted(machine.instance_types)),
            network=replace(machine.network, interfaces=efa.choose(request.args, request.types, _INTERFACE_FORMAT)),
            purchase=replace(
                machine.purchase, quota=machine.purchase.quota if len(self.pool["capacity"]) == 1 else None
            ),
            labels=labels.choose(request, for_cluster_autoscaler=False),
            startup_taints=(*machine.startup_taints, *taints.from_arguments(self.pool["startup_taints"])),
        )
        with_class = {**machine.labels, NODE_CLASS_LABEL: self._class_name(described, machine)}
        return replace(machine, labels=with_class), rendered.findings

    def _class_name(self, described: Machine, machine: PlannedMachine) -> str:
        if (kept := self._kept_class()) is not None:
            return kept.name
        network = machine.network
        placement = self._placement_key(machine) if network.placement_group is True else None
        spec = self.class_spec(described, machine, PLACEHOLDERS)
        return f"{self._name}-{digest(self.request.generation, spec, placement)}"

    def _kept_class(self) -> LiveNodeClass | None:
        """The deployed node class, if an earlier form of the pool is being planned."""
        pools = self.request.facts.pools
        return self._live.serving if self._live and pools and pools.is_retiring else None

    def _placement_key(self, machine: PlannedMachine) -> str:
        return digest(machine.network.subnet_ids, sorted({instance.series for instance in self.request.types}))

    @property
    def _name(self) -> str:
        return self.request.identity.pool_name(self.request.name)

    def plan(self, described: Machine, machine: PlannedMachine, software: PlannedSoftware) -> PoolProvisioning:
        pool, kept = self.pool, self._kept_class()
        recorded = self._record(machine, software)
        node_class = NodeClass(
            self.class_api_version,
            self.class_kind,
            machine.labels[NODE_CLASS_LABEL],
            spec=(lambda _: dict(kept.spec)) if kept else partial(self.class_spec, described, machine),
            record=kept.record if kept else str(recorded),
        )
        expire_after = str(pool["expire_after"] or self.default_expiry)
        template = manifests.template(machine, node_class, arguments.capacity_types(pool), expire_after)
        template_digest = digest(template)
        is_serving = self._live is not None and self._live.annotations.get(TEMPLATE_ANNOTATION) == template_digest
        has_trial_pool = pool["validation"]["enabled"] and pool["validation"]["canary"]
        canaries = int(has_trial_pool and not is_serving)
        most_gpus = self._most_gpus_per_node(machine)
        is_shared = bool(self.request.mode.sharing)
        return PoolProvisioning(
            provisioner=self.name,
            size=Size(minimum=0, maximum=pool["max_size"], desired=0, autoscaled=True, required=1),
            image=self.chosen.image,
            demand=Demand(canaries, to_launch=canaries, is_growing=bool(canaries), overlapping=0, spare_for_roll=0),
            is_new=self.serving is None,
            may_launch=not is_serving,
            deployed_template_prefix=None,
            own_labels={NODE_POOL_LABEL: self._name, **self.node_labels},
            repaired_by=self.repaired_by(),
            name=self._name,
            node_class=node_class,
            release=self.chosen.release if self.chosen.image.ami_type else self.chosen.image.image_id,
            access=self.access,
            controller_role_arn=self.controller_role_arn(),
            placement_key=self._placement_key(machine),
            template=template,
            template_digest=template_digest,
            most_gpus_per_node=most_gpus,
            settings=self._settings(most_gpus),
            overlays=manifests.overlays(self._name, machine) if is_shared and self.has_overlays() else {},
            has_trial_pool=has_trial_pool,
            skips_canary_because=self._reason_to_skip_canary(machine),
            is_serving=is_serving,
        )

    def _record(self, machine: PlannedMachine, software: PlannedSoftware) -> class_record.ClassRecord:
        controller_role = self.controller_role_arn()
        return class_record.ClassRecord(
            arguments=class_record.recorded_arguments(self.pool),
            image_kind=class_record.image_kind(self.request),
            kubernetes=None if self.chosen.image.is_owned_by_aws else self.chosen.kubernetes,
            release=self.chosen.release,
            image_id=self.chosen.image.image_id,
            driver_version=software.driver.version if software.driver else None,
            subnet_ids=list(machine.network.subnet_ids),
            controller_role_arn=str(controller_role) if is_known(controller_role) else None,
        )

    def _most_gpus_per_node(self, machine: PlannedMachine) -> int:
        """The count never falls: if older, larger nodes exceeded the limit, Karpenter would not replace them."""
        before = int(self._live.annotations.get(manifests.MOST_GPUS_ANNOTATION, 1)) if self._live else 1
        return max([before, *machine.gpus_per_node.values()])

    def _settings(self, gpus_per_node: int) -> Json:
        disruption = {
            "consolidationPolicy": "WhenEmpty",
            "consolidateAfter": self.pool["consolidate_after"],
            # Empty nodes cost money and serve nobody, so any number of them may go at once.
            "budgets": [
                {"nodes": str(self.pool["max_unavailable"]), "reasons": ["Drifted", "Underutilized"]},
                {"nodes": "100%", "reasons": ["Empty"]},
            ],
        }
        # Karpenter checks the number of nodes only between batches of pods. Within one it counts what instance types
        # have. Only their storage is the same on every size, and the controller trims a pool that has no limit on that.
        nodes = self.pool["max_size"]
        limits = {"nodes": manifests.quantity(nodes), GPU_RESOURCE: manifests.quantity(nodes * gpus_per_node)}
        if storage := self.most_storage_gib():
            total = nodes * storage
            limits["ephemeral-storage"] = f"{total}Gi" if total % 1024 else f"{total // 1024}Ti"
        return manifests.without_empty({"limits": limits, "disruption": disruption, "weight": self.pool["weight"]})

    def _reason_to_skip_canary(self, machine: PlannedMachine) -> str | None:
        if not self.pool["validation"]["canary"]:
            return "The pool's canary is turned off."
        reservation = machine.purchase.reservation
        if reservation and not reservation.active and arguments.capacity_types(self.pool) == ["reserved"]:
            return "The Capacity Block is not running."
        return None

    def validation(self, planned: PlannedValidation, own: PoolProvisioning) -> PlannedValidation:
        # The probe need not wait for the user's startup taints. The Job does, so that it can name one that stays.
        on_canary = (manifests.CANARY_TAINT, *taints.from_arguments(self.pool["startup_taints"]))
        spec = replace(
            planned.spec,
            selector={**planned.spec.selector, CANARY_LABEL: own.template_digest},
            tolerations=[*planned.spec.tolerations, *taints.tolerations_for(on_canary)],
            # The serving pool changes only after a pass.
            strict=True,
            canary=True,
            trial_pool=own.trial_name,
            node_pool=own.name,
            guard_priority_class=self.request.identity.controller_name,
        )
        if own.skips_canary_because:
            spec = replace(spec, strict=planned.spec.strict, canary=False, min_nodes=0)
        return replace(
            planned,
            spec=spec,
            # If it tolerated the pool's taints, Karpenter could start a GPU node just for the Job.
            job_tolerations=tuple(self.request.fleet["system_tolerations"]),
            controller_spec=replace(planned.controller_spec, node_pool=own.name) if planned.controller_spec else None,
        )

    def check(self, group: Pool) -> Iterator[Finding]:
        yield from arguments.check(self.request, group.validation.spec.timeout_seconds)
        yield from rules.check(self.request, group, self.serving)
        yield from rules.check_tags(self.request, self.reserved_tags)
        pinned, found = self.request.pinned_release, self.chosen.release
        if pinned and found and "-" in pinned and found != pinned:
            yield image.published_under_another_name(pinned, found)
