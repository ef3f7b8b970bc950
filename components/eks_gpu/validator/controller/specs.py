"""Which Spec a node is checked against.

Each group has a ConfigMap with its Spec. While one node group replaces another, both ConfigMaps exist, and the
autoscaler may add a node to either.
"""

import json
from collections.abc import Iterable
from dataclasses import dataclass

from ...contract.names import CANARY_LABEL, GENERATION_LABEL
from ...contract.spec import Spec, loads
from ...kube.api import Json
from ...kube.objects import Node, read_time
from ..checks.node import LATE_LABEL_SECONDS

SPEC_KEY = "spec.json"
NODE_LABELS_KEY = "node-labels.json"


@dataclass(frozen=True)
class GroupSpec:
    name: str
    created: float
    node_labels: dict[str, str]
    """Those of the nodes that it was written for: their generation, and their launch template, class or canary."""
    spec: Spec


def read_group_spec(config_map: Json) -> GroupSpec:
    metadata, data = config_map["metadata"], config_map["data"]
    created = read_time(metadata["creationTimestamp"])
    return GroupSpec(metadata["name"], created, json.loads(data[NODE_LABELS_KEY]), loads(data[SPEC_KEY]))


def choose_spec(node: Node, specs: Iterable[GroupSpec], general: GroupSpec, now: float) -> GroupSpec | None:
    """The newest of the Specs that fit the node best. None while the node lacks the labels that decide.

    `general` is for a node whose generation has no ConfigMap, such as one of a node group that Pulumi has lost.
    """
    deciding = (GENERATION_LABEL, CANARY_LABEL)
    candidates = [each for each in specs if all(each.node_labels.get(key) == node.labels.get(key) for key in deciding)]
    if not candidates:
        return general
    differ = any(each.node_labels != candidates[0].node_labels for each in candidates)
    if differ and candidates[0].node_labels.keys() - node.labels.keys() and now - node.created < LATE_LABEL_SECONDS:
        return None

    def fit(candidate: GroupSpec) -> tuple[list[bool], float, str]:
        # Sorted by key, a template's id comes before its version, and so counts for more.
        matches = [node.labels.get(key) == value for key, value in sorted(candidate.node_labels.items())]
        return matches, candidate.created, candidate.name

    return max(candidates, key=fit)
