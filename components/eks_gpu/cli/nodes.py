"""The nodes that a command was asked about: finding them, where each is in AWS, and how to take one out of service."""

import difflib
import re
import shlex
from collections.abc import Sequence

from ..config.spelling import either, quote
from ..contract.findings import Finding, counted
from ..contract.names import CANARY_LABEL, GROUP_LABEL, NODE_GROUP_LABEL, NODE_POOL_LABEL, ROLL_CANARY_LABEL
from ..contract.report import NodeReport
from ..diagnosis.diagnose import finding
from ..kube.objects import Node
from .cluster import command_line
from .failure import UsageError

_AUTO_SCALING_LABELS = (NODE_GROUP_LABEL, "alpha.eksctl.io/nodegroup-name")
_MOST_SUGGESTIONS = 5
# A comma inside "in (a, b)" does not end a term.
_TERM = re.compile(r"(?:[^,(]|\([^)]*\))+")
_KEY_AND_VALUES = re.compile(r"\s*([^\s=!(]+)\s*(?:==?|in\s*\(|$)([^)]*)")


def find_named(names: Sequence[str], nodes: Sequence[Node]) -> list[Node]:
    """A name may be written as kubectl prints it, without its domain, or as the node's instance id."""
    found = {}
    for given in names:
        name = re.sub(r"^(nodes?|no)/", "", given.strip().strip(",").lower())
        matches = [node for node in nodes if name == node.name]
        matches = matches or [node for node in nodes if name in (node.name.partition(".")[0], instance_id(node))]
        if not matches:
            raise _no_such_node(given, name, nodes)
        if len(matches) > 1:
            raise UsageError(f"{quote(given)} could be {either(node.name for node in matches)}.", "give the full name.")
        (node,) = matches
        if not node.has_gpu:
            kind = f" Its instance type is {node.instance_type}." if node.instance_type else ""
            raise UsageError(f"the node {node.name} shows no sign of an NVIDIA GPU.{kind}", "name a GPU node.")
        found[node.name] = node
    return list(found.values())


def _no_such_node(given: str, name: str, nodes: Sequence[Node]) -> UsageError:
    close = difflib.get_close_matches(name, [node.name for node in nodes if node.has_gpu], n=3)
    guess = f" Did you mean {either(close)}?" if close else ""
    return UsageError(
        f"the cluster has no node named {quote(given)}.{guess}",
        "check --context. `eks-gpu status` lists the GPU nodes, and so the successor of one that has gone.",
    )


def unmatched_selector(selector: str, selected: Sequence[Node], nodes: Sequence[Node]) -> Finding:
    """`selected` are the nodes that the selector does match. None of them has a GPU."""
    gpu_nodes = [node for node in nodes if node.has_gpu]
    details = [f"It matches {counted(len(selected), 'node')} without GPUs."] if selected else []
    details.append(f"The cluster has {counted(len(gpu_nodes), 'GPU node')}.")
    labels = {label for node in gpu_nodes for label in node.labels.items()}
    near = [match for term in _TERM.findall(selector) for match in near_matches(term, labels)]
    if near:
        details.append(f"Near matches: {', '.join(dict.fromkeys(near))}.")
    return finding("selector-matches-nothing", selector, " ".join(details))


def near_matches(term: str, labels: set[tuple[str, str]]) -> list[str]:
    """The labels that the term may have been meant for. Empty for a term that matches, or that excludes."""
    if not (parsed := _KEY_AND_VALUES.match(term)):
        return []
    key, values = parsed[1], [value.strip() for value in parsed[2].split(",") if value.strip()]
    if any(each == key and (value in values or not values) for each, value in labels):
        return []
    keys = {each for each, _ in labels}
    if key in keys:
        close_keys = {key}
    else:
        # People often leave out a key's prefix, or write another one.
        same_name = {each for each in keys if each.rpartition("/")[2] == key.rpartition("/")[2]}
        close_keys = same_name | set(difflib.get_close_matches(key, keys, cutoff=0.75))
    candidates = [
        f"{each}={value}" for each, value in labels if each in close_keys or (value in values and key not in keys)
    ]
    wanted = f"{key}={values[0] if values else ''}"
    return difflib.get_close_matches(wanted, candidates, n=_MOST_SUGGESTIONS, cutoff=0)


def instance_id(node: Node) -> str | None:
    found = re.fullmatch(r"aws://.*/(i-[0-9a-f]+)", node.provider_id)
    return found[1] if found else None


def group_of(node: Node) -> str | None:
    """The library's group or pool, or else the Karpenter pool or the node group."""
    groups = (node.labels.get(label) for label in (GROUP_LABEL, NODE_POOL_LABEL, *_AUTO_SCALING_LABELS))
    return next(filter(None, groups), None)


def region_of(node: Node) -> str | None:
    zone = re.match(r"aws:///([a-z]{2}(?:-[a-z]+)+-[0-9]+)", node.provider_id)
    return node.labels.get("topology.kubernetes.io/region") or (zone[1] if zone else None)


def is_canary(node: Node) -> bool:
    return CANARY_LABEL in node.labels or ROLL_CANARY_LABEL in node.labels


def is_replaceable(node: Node) -> bool:
    """Whether its labels show something that would start a successor."""
    if is_canary(node):
        return False
    in_group = any(label in node.labels for label in _AUTO_SCALING_LABELS)
    return NODE_POOL_LABEL in node.labels or (in_group and instance_id(node) is not None)


def add_location(row: NodeReport, node: Node, kubectl_options: Sequence[str]) -> None:
    """`kubectl_options` are those that reach the node's cluster."""
    row["group"] = group_of(node)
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
    if is_replaceable(node):
        row["commands"]["all"] = command_line("replace", kubectl_options, node.name)


def _replace_command(node: Node, kubectl: list[str]) -> list[str]:
    """Empty for a node that is not an EC2 instance."""
    if NODE_POOL_LABEL in node.labels:
        # Karpenter's finalizer terminates the instance. Without Karpenter, this would leave it running.
        return [*kubectl, "delete", "node", node.name]
    if not (instance := instance_id(node)):
        return []
    if any(label in node.labels for label in _AUTO_SCALING_LABELS):
        command = ["aws", "autoscaling", "terminate-instance-in-auto-scaling-group", "--instance-id", instance]
        command.append("--no-should-decrement-desired-capacity")
    else:
        command = ["aws", "ec2", "terminate-instances", "--instance-ids", instance]
    region = region_of(node)
    return [*command, "--region", region] if region else command
