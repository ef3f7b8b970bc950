"""Karpenter's objects, reduced to the fields that we read. Auto Mode has the same, but for its class."""

import math
import re
from dataclasses import dataclass, replace

from ..contract.names import ATTEMPT_ANNOTATION, NODE_POOL_LABEL
from ..contract.schedule import read_schedule
from .api import Api, Json
from .demand import Requests, read_requests, read_workloads
from .objects import read_count, read_node, read_time

NODE_POOLS = "/apis/karpenter.sh/v1/nodepools"
NODE_CLAIMS = "/apis/karpenter.sh/v1/nodeclaims"
CLASS_COLLECTIONS = {
    "EC2NodeClass": "/apis/karpenter.k8s.aws/v1/ec2nodeclasses",
    "NodeClass": "/apis/eks.amazonaws.com/v1/nodeclasses",
}
_SECONDS = {"h": 3600, "m": 60, "s": 1}
# Karpenter creates a node's successors right after it has marked the node.
_SUCCESSOR_SECONDS = 15


@dataclass(frozen=True)
class Claim:
    name: str
    labels: dict[str, str]
    node_class: str
    node: str
    """Empty until it has registered, which its node may not wait for. See `with_joined_nodes`."""
    provider_id: str
    taints: list[Json]
    created: float
    deleting: bool
    conditions: dict[str, Json]
    room: Requests
    """What its node has for pods. Nothing until it has been launched."""

    def has(self, condition: str) -> bool:
        return self.conditions.get(condition, {}).get("status") == "True"

    def since(self, condition: str) -> float:
        """When the condition became true. Before all time if it is not."""
        return read_time(self.conditions[condition]["lastTransitionTime"]) if self.has(condition) else -math.inf

    @property
    def needs_a_successor(self) -> bool:
        return self.has("Initialized") and (self.deleting or self.has("Drifted") or self.has("DisruptionReason"))


@dataclass(frozen=True)
class NodePool:
    attempt: str
    size: int
    most_nodes: int | None
    budgets: tuple[Json, ...]
    """The disruption budgets that name no reason, and so also limit the replacing of unhealthy nodes."""
    replicas: int | None = None
    """Only a static pool has one. Karpenter then buys again every node that is deleted."""

    def most_down(self, size: int, now: float) -> float:
        active = (each["nodes"] for each in self.budgets if _is_active(each, now))
        return min((nodes_in_budget(each, size) for each in active), default=math.inf)


def nodes_in_budget(nodes: str, size: int) -> int:
    """`nodes` is a count, or a percentage of `size`."""
    return math.ceil(size * int(nodes[:-1]) / 100) if nodes.endswith("%") else int(nodes)


def _is_active(budget: Json, now: float) -> bool:
    if "schedule" not in budget:
        return True
    seconds = sum(int(count) * _SECONDS[unit] for count, unit in re.findall(r"(\d+)([hms])", budget["duration"]))
    try:
        return read_schedule(budget["schedule"]).has_fired(now, seconds)
    except ValueError:
        return True


def read_node_pool(item: Json) -> NodePool:
    limit = item["spec"].get("limits", {}).get("nodes")
    budgets = item["spec"].get("disruption", {}).get("budgets", ())
    return NodePool(
        attempt=item["metadata"].get("annotations", {}).get(ATTEMPT_ANNOTATION, ""),
        size=read_count(item.get("status", {}).get("resources", {}).get("nodes", "0")),
        most_nodes=None if limit is None else read_count(limit),
        replicas=item["spec"].get("replicas"),
        budgets=tuple(each for each in budgets if "Unhealthy" in each.get("reasons", ["Unhealthy"])),
    )


def read_claims(api: Api, selector: str) -> list[Claim]:
    return api.collect(NODE_CLAIMS, read_claim, labelSelector=selector)


def read_claim(item: Json) -> Claim:
    metadata = item["metadata"]
    return Claim(
        name=metadata["name"],
        labels=metadata.get("labels") or {},
        node_class=item["spec"]["nodeClassRef"]["name"],
        node=item.get("status", {}).get("nodeName", ""),
        provider_id=item.get("status", {}).get("providerID", ""),
        taints=item["spec"].get("taints") or [],
        created=read_time(metadata["creationTimestamp"]),
        deleting="deletionTimestamp" in metadata,
        conditions=conditions_of(item),
        room=read_requests(item.get("status", {}).get("allocatable") or {}),
    )


def with_joined_nodes(api: Api, claims: list[Claim]) -> list[Claim]:
    """The claims, each with its node if that has joined by now. Ask this before deleting one for having none.

    Karpenter opens a node to pods first, and only then names it in the claim.
    """
    pools = sorted({each.labels.get(NODE_POOL_LABEL, "") for each in claims if not each.node} - {""})
    if not pools:
        return claims
    nodes = api.collect("/api/v1/nodes", read_node, labelSelector=f"{NODE_POOL_LABEL} in ({','.join(pools)})")
    by_owner = {node.claim: node.name for node in nodes}
    by_instance = {node.provider_id: node.name for node in nodes if node.provider_id}
    return [
        replace(each, node=each.node or by_owner.get(each.name) or by_instance.get(each.provider_id, ""))
        for each in claims
    ]


def has_workloads(api: Api, claim: Claim) -> bool:
    (joined,) = with_joined_nodes(api, [claim])
    return bool(read_workloads(api, joined.node))


def awaited_successors(claims: list[Claim]) -> list[Claim]:
    """The claims that Karpenter waits for, before it drains the nodes that they replace."""
    marked = [each.since("DisruptionReason") for each in claims if each.has("DisruptionReason")]
    return [each for each in claims if any(-1 <= each.created - time <= _SUCCESSOR_SECONDS for time in marked)]


def conditions_of(item: Json) -> dict[str, Json]:
    return {each["type"]: each for each in item.get("status", {}).get("conditions") or []}


def unready_conditions(item: Json) -> dict[str, Json]:
    """What keeps a NodePool or a node class from being Ready. Empty if it is."""
    conditions = conditions_of(item)
    if not conditions:
        return {"Ready": {"message": "No controller has looked at it"}}
    unready = {name: each for name, each in conditions.items() if each["status"] != "True"}
    failed = {name: each for name, each in unready.items() if each["status"] == "False" and name != "Ready"}
    return (failed or unready) if "Ready" in unready else {}
