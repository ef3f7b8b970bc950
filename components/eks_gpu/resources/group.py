"""One group's resources, in the order of creation: plugin or driver, node group, Job."""

from dataclasses import dataclass
from typing import Any

import pulumi
import pulumi_aws as aws
import pulumi_kubernetes as k8s
from pulumi import Output

from ..amis.family import Part
from ..config.deferred import reveal
from ..planning import metadata
from ..planning.fleet import validator_image
from ..planning.mirrors import mirrored
from ..planning.model import Install, build_of
from ..validator.report import Report
from ..validator.spec import FLEET_LABEL, GROUP_LABEL
from .daemons import daemons, needs_daemons, plugin_image
from .late import Settled
from .launch_template import launch_template
from .node_group import node_group
from .operator import Operator
from .role import node_role
from .scope import Group
from .validation import Validator, report_of

TIMEOUT = 15 * 60
# The driver's own startup probe allows 21 minutes, and MIG may reboot the node.
_OPERATOR_TIMEOUT = 30 * 60


@dataclass(eq=False, repr=False)
class NodeGroupOutputs:
    """What a group gives to the rest of a program."""

    node_group: "aws.eks.NodeGroup"
    """The managed node group."""
    node_role_arn: Output[str]
    """The nodes' IAM role."""
    ami_type: Output[str | None]
    """EKS's name for the image. None for a custom image and for Ubuntu."""
    release: Output[str]
    """The release that the nodes run. For a custom image and for Ubuntu, the image's id."""
    install: str
    """`device-plugin`, `operator`, `builtin` or `external`."""
    resource_name: str
    """The resource that a workload requests."""
    gpus_per_node: Output[dict[str, int]]
    """How many of it a node advertises, by instance type."""
    node_selector: Output[dict[str, str]]
    """Selects the group in every generation. A workload that uses it waits for the validation."""
    tolerations: list[Any]
    """Tolerate the group's taints."""
    validation: Output[Report | None]
    """The report. None where validation is off."""


def declare_group(
    group: Group, namespace: Output[str] | None, operator: Operator | None, validator: Validator | None
) -> NodeGroupOutputs:
    operator = operator if group.plan.install == Install.OPERATOR else None
    installed = operator.serve(group) if operator else []
    daemon_sets = daemons(group, namespace) if namespace is not None and needs_daemons(group) else []
    role_arn, policies = node_role(group)
    template = launch_template(group)
    # Pulumi deletes in reverse, so the workloads are drained before their driver and plugin go.
    nodes = node_group(group, template, role_arn, [*installed, *daemon_sets, *policies])
    job = None
    if validator and group.args["validation"]["enabled"]:
        triggers = {
            "release": nodes.release_version,
            "kubernetes-version": nodes.version,
            "revision": reveal(group.args["validation"]["revision"]),
            "operator-revision": operator and operator.release.status.revision.apply(int),
            "daemon-images": Output.all(*(each.spec.template.spec.containers[0].image for each in daemon_sets)).apply(
                " ".join
            ),
        }
        job = _validate(group, validator, nodes, triggers)
    return NodeGroupOutputs(
        node_group=nodes,
        node_role_arn=role_arn,
        ami_type=group.planned(lambda plan: plan.ami_type),
        release=nodes.release_version,
        install=group.plan.install,
        resource_name=group.plan.resource_name,
        gpus_per_node=group.planned(lambda plan: dict(plan.gpus_per_node)),
        node_selector=(job or nodes).urn.apply(lambda _: {GROUP_LABEL: group.plan.name}),
        tolerations=metadata.tolerations(group.plan.taints),
        validation=report_of(job) if job else Output.from_input(None),
    )


def _validate(
    group: Group, validator: Validator, nodes: "aws.eks.NodeGroup", triggers: dict[str, Any]
) -> "k8s.batch.v1.Job":
    args, mode, sharing = group.args, group.build.mode, group.build.sharing
    settings = args["validation"]
    image = mirrored(validator_image(settings), group.fleet["registry_mirrors"])
    timeout = int(settings["timeout"] or (_OPERATOR_TIMEOUT if mode.install is Install.OPERATOR else TIMEOUT))
    tolerations = metadata.tolerations(group.plan.taints)
    spec = validator.spec(
        name=group.plan.name,
        selector={GROUP_LABEL: group.plan.name, FLEET_LABEL: group.scope.identity.id},
        image=image,
        timeout_seconds=timeout,
        node_group=nodes.node_group_name,
        launch_template_version=nodes.launch_template.version,
        min_nodes=group.built(lambda build: build.size.required, args["reservation_id"]),
        gpus_per_node=group.planned(lambda plan: dict(plan.gpus_per_node)),
        efa_per_node=group.built(
            lambda build: dict.fromkeys(build.instance_types if args["efa"] else (), build.efa_count)
        ),
        shared=bool(sharing),
        mig_profile=sharing.mig if Part.PLUGIN in mode.from_operator else None,
        install=mode.install.value,
        builtin_plugin=None if mode.install is Install.EXTERNAL else Part.PLUGIN in mode.ships,
        plugin_image=plugin_image(group),
        driver_version=group.built(lambda build: build.driver.version if build.driver else None),
        min_cuda_version=args["min_cuda_version"],
        tolerations=tolerations,
        strict=settings["strict"],
    )
    return validator.job(
        group.name,
        spec,
        image=image,
        timeout=timeout,
        tolerations=[*tolerations, *group.fleet["system_tolerations"]],
        triggers=triggers,
        after=[nodes],
        expected_nodes=pulumi.Output.all(group.late.value(lambda settled: settled), nodes.node_group_name).apply(
            lambda values: _expected_nodes(values[0], group.plan.name, values[1])
        ),
    )


def _expected_nodes(settled: Settled, name: str, physical_name: str) -> int:
    """The size that the autoscaler has given this very node group, or else the one that it was just sent."""
    size = build_of(settled.plan.groups[name]).size
    live = {group.name: group.desired_size for group in settled.world.live.get(name, ())}
    return live.get(physical_name, size.desired) if size.range_is_live else size.desired
