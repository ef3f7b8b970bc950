"""Whether someone else's DaemonSet will select a group's nodes, judged before they exist."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from ..contract.names import COMPUTE_TYPE_LABEL, NODE_GROUP_LABEL, NODE_POOL_LABEL
from ..kube.api import Json
from ..kube.objects import DaemonSet, Node, read_node
from ..kube.scheduling import meets_affinity, serves
from .model import AnyGroup

# Kubernetes, AWS, Karpenter and NVIDIA's discovery label a node under these names, in ways that we cannot all foresee.
_SYSTEM_LABEL = re.compile(r"([^/]*\.)?(kubernetes\.io|k8s\.io|amazonaws\.com|k8s\.aws|karpenter\.sh|nvidia\.com)/")
_ALWAYS_FORESEEN = {NODE_GROUP_LABEL, NODE_POOL_LABEL, COMPUTE_TYPE_LABEL}


def lands_on(daemon_set: DaemonSet, group: AnyGroup) -> bool:
    """True only where that is certain. Where it turns on a label that cannot be foreseen, the validation decides."""
    for node in _future_nodes(group):
        terms = [term for term in daemon_set.affinity_terms if _foreseen_part(term, node, group) == _expressions(term)]
        terms = [term for term in terms if not term.get("matchFields")]
        if (terms or not daemon_set.affinity_terms) and serves(replace(daemon_set, affinity_terms=terms), node):
            return True
    return False


def may_select(node_selector: Mapping[str, str], affinity_terms: list[Json], group: AnyGroup) -> bool:
    """False only where the labels that can be foreseen rule out every node of the group."""
    selector = [{"key": key, "operator": "In", "values": [value]} for key, value in node_selector.items()]
    for node in _future_nodes(group):
        for term in affinity_terms or [{}]:
            foreseen = _foreseen_part({"matchExpressions": [*selector, *_expressions(term)]}, node, group)
            if not foreseen or meets_affinity([{"matchExpressions": foreseen}], node):
                return True
    return False


def _expressions(term: Json) -> list[Json]:
    return term.get("matchExpressions") or []


def _foreseen_part(term: Json, node: Node, group: AnyGroup) -> list[Json]:
    def is_foreseen(key: str) -> bool:
        is_set_elsewhere = _SYSTEM_LABEL.match(key) or key in group.machine.user_data
        return key in node.labels or key in _ALWAYS_FORESEEN or not is_set_elsewhere

    return [each for each in _expressions(term) if is_foreseen(each["key"])]


def _future_nodes(group: AnyGroup) -> Iterator[Node]:
    """One for each instance type, as it will be once its startup taints have gone."""
    machine = group.machine
    labels = {**machine.labels, **group.provisioning.own_labels, "kubernetes.io/os": "linux"}
    for name in machine.instance_types:
        own = {
            "node.kubernetes.io/instance-type": name,
            "kubernetes.io/arch": "arm64" if machine.arch == "arm64" else "amd64",
        }
        metadata = {"name": "", "uid": "", "creationTimestamp": "1970-01-01T00:00:00Z", "labels": labels | own}
        yield read_node({"metadata": metadata, "spec": {"taints": list(map(vars, machine.taints))}})
