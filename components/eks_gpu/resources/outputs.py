"""What a group or a pool gives to the rest of a program."""

from dataclasses import dataclass, fields
from typing import Any

import pulumi
import pulumi_aws as aws
from pulumi import Output

from ..config.spelling import camel
from ..contract.names import GPU_RESOURCE, GROUP_LABEL
from ..contract.report import Report
from ..planning.machine.taints import tolerations_for
from ..planning.model import Provisioning
from .scope import GroupScope


@dataclass(eq=False, repr=False)
class NodeOutputs:
    node_role_arn: Output[str]
    """The nodes' IAM role. Empty if a pool's `instance_profile` cannot be read."""
    ami_type: Output[str | None]
    """EKS's name for the image. None for a custom image and for Ubuntu."""
    release: Output[str]
    """The release that the nodes run; in a pool, the one that new nodes get. For a custom image and for Ubuntu, the
    image's id. Under Auto Mode, `auto`."""
    install: str
    """`device-plugin`, `operator`, `builtin` or `external`."""
    resource_name: str
    """The resource that a workload requests."""
    gpus_per_node: Output[dict[str, int]]
    """How many of it a node advertises, by instance type."""
    node_selector: Output[dict[str, str]]
    """Selects the group in every generation. A workload that uses it waits for the validation."""
    tolerations: list[Any]
    """Tolerate the group's taints, except its startup taints."""
    validation: Output[Report | None]
    """The report. None where validation is off."""


@dataclass(eq=False, repr=False)
class NodeGroupOutputs(NodeOutputs):
    """What a group gives to the rest of a program."""

    node_group: "aws.eks.NodeGroup"
    """The managed node group."""


@dataclass(eq=False, repr=False)
class NodePoolOutputs(NodeOutputs):
    """What a pool gives to the rest of a program."""

    node_pool: Output[str]
    """The name of the serving NodePool."""


def exported(nodes: NodeGroupOutputs | NodePoolOutputs) -> dict[str, Any]:
    """The outputs as a stack or another language gets them: in camelCase, and with the node group's name."""
    outputs = {camel(each.name): getattr(nodes, each.name) for each in fields(NodeOutputs)}
    if isinstance(nodes, NodePoolOutputs):
        return outputs | {"nodePool": nodes.node_pool}
    return outputs | {"nodeGroup": nodes.node_group.node_group_name}


def planned_outputs(group: GroupScope[Provisioning], last_resource: pulumi.Resource) -> dict[str, Any]:
    """The outputs that follow from the plan. The selector waits for `last_resource`, and so do the workloads."""
    return {
        "ami_type": group.early_value(lambda plan: plan.provisioning.image.ami_type),
        "install": group.draft.install,
        "resource_name": GPU_RESOURCE,
        "gpus_per_node": group.early_value(lambda plan: dict(plan.machine.gpus_per_node)),
        "node_selector": last_resource.urn.apply(lambda _: {GROUP_LABEL: group.draft.name}),
        "tolerations": tolerations_for(group.draft.machine.taints),
    }
