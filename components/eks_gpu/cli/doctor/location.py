"""Where a node is in AWS, and the commands that take it out of service."""

import re
import shlex
from collections.abc import Sequence

from ...contract.names import GROUP_LABEL, NODE_GROUP_LABEL
from ...contract.report import NodeReport
from ...kube.objects import Node

_POOL_LABEL = "karpenter.sh/nodepool"
_AUTO_SCALING_LABELS = (NODE_GROUP_LABEL, "alpha.eksctl.io/nodegroup-name")


def instance_id(node: Node) -> str | None:
    found = re.fullmatch(r"aws://.*/(i-[0-9a-f]+)", node.provider_id)
    return found[1] if found else None


def add_location(row: NodeReport, node: Node, kubectl_options: Sequence[str]) -> None:
    """`kubectl_options` are those that reach the node's cluster."""
    groups = (node.labels.get(label) for label in (GROUP_LABEL, _POOL_LABEL, *_AUTO_SCALING_LABELS))
    row["group"] = next(filter(None, groups), None)
    row["node_group"] = node.labels.get(NODE_GROUP_LABEL)
    row["instance_id"] = instance_id(node)
    row["zone"] = node.labels.get("topology.kubernetes.io/zone")
    kubectl = ["kubectl", *kubectl_options]
    commands = {
        "cordon": [*kubectl, "cordon", node.name],
        "drain": [*kubectl, "drain", node.name, "--ignore-daemonsets", "--delete-emptydir-data"],
        "replace": _replace_command(node, kubectl),
    }
    row["commands"] = {purpose: shlex.join(words) for purpose, words in commands.items() if words}


def _replace_command(node: Node, kubectl: list[str]) -> list[str]:
    """Empty for a node that is not an EC2 instance."""
    if _POOL_LABEL in node.labels:
        # Karpenter's finalizer terminates the instance. Without Karpenter, this would leave it running.
        return [*kubectl, "delete", "node", node.name]
    if not (instance := instance_id(node)):
        return []
    if any(label in node.labels for label in _AUTO_SCALING_LABELS):
        command = ["aws", "autoscaling", "terminate-instance-in-auto-scaling-group", "--instance-id", instance]
        command.append("--no-should-decrement-desired-capacity")
    else:
        command = ["aws", "ec2", "terminate-instances", "--instance-ids", instance]
    region = node.labels.get("topology.kubernetes.io/region")
    return [*command, "--region", region] if region else command
