"""Reads the pools' objects and nodes from the cluster. `planning/provision/pool/standing.py` judges them."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from ...contract.names import FLEET_LABEL, GENERATION_LABEL, GROUP_LABEL, NODE_CLASS_LABEL, NODE_POOL_LABEL
from ...contract.report import NodeReport
from ...kube.api import Api, ApiError, Json
from ...kube.karpenter_objects import (
    CLASS_COLLECTIONS,
    NODE_POOLS,
    Claim,
    read_claims,
    read_node_pool,
    unready_conditions,
)
from ...kube.objects import Node, read_node
from ...planning.facts import LiveNodeClass, LiveObject, LivePool, PoolNode
from ...planning.naming import Identity
from ...planning.provision.pool import class_record
from ...planning.provision.pool.model import TRIAL_SUFFIX
from ...validator.checks.node_state import NodeState
from ...validator.job.records import show_proof
from ...validator.job.tally import node_row
from ...validator.node_health import read_record
from .early_reads import EarlyReads

# The field managers of Pulumi, of the validation Job and of Karpenter start with these.
_OWN_MANAGERS = ("pulumi", "eks-gpu", "karpenter")


def read_pool(api: Api, identity: Identity, name: str, class_kind: str) -> LivePool | None:
    """The pool as it is now, and not as planning has found it."""
    with EarlyReads() as reads:
        return _OnePoolsObjects(api, reads, identity, name, class_kind).pool(name, class_kind)


class PoolObjects:
    """Making one starts a listing of each kind of object, which all the pools share."""

    def __init__(self, api: Api, reads: EarlyReads, identity: Identity, class_kinds: Mapping[str, str]) -> None:
        """`class_kinds` has the planned kind of class of each pool, by the pool's name."""
        self._api, self._reads, self._identity = api, reads, identity
        self._of_the_pools = f"{NODE_POOL_LABEL} in ({','.join(map(identity.pool_name, class_kinds))})"
        for read in (self._node_pools, self._claims, self._nodes):
            reads.start(read)
        for kind in class_kinds.values():
            reads.start(self._classes, kind)

    def pool(self, name: str, class_kind: str) -> LivePool | None:
        """None for a pool that has never served. `class_kind` is for when the NodePool has gone."""
        pool_name, node_pools = self._identity.pool_name(name), self._reads.result(self._node_pools)
        pool, nodes = node_pools.get(pool_name), self._nodes_of(pool_name)
        kind = class_reference(pool)["kind"] if pool else class_kind
        of_the_fleet = self._reads.result(self._classes, kind)
        items = [each for each in of_the_fleet if each["metadata"]["labels"].get(GROUP_LABEL) == name]
        with_nodes = {each.node_class for each in nodes}
        if pool:
            lacks_trial_pool = f"{pool_name}{TRIAL_SUFFIX}" not in node_pools
            return replace(live_pool(pool, items, with_nodes, nodes), lacks_trial_pool=lacks_trial_pool)
        classes = _node_classes(items)
        served = [each for each in self._reads.result(self._served) if each[1] in classes] if classes else []
        if not served:
            return None
        _, last = max(served)
        in_use = tuple(each for name, each in classes.items() if name in {last, *with_nodes})
        return LivePool(kind, classes[last], in_use, annotations={}, nodes=nodes, is_deleted=True)

    def _nodes_of(self, pool_name: str) -> tuple[PoolNode, ...]:
        claims = [each for each in self._reads.result(self._claims) if each.labels[NODE_POOL_LABEL] == pool_name]
        return tuple(_pool_node(each, self._reads.result(self._nodes).get(each.node)) for each in claims)

    def _node_pools(self) -> dict[str, Json]:
        """By name, and not by the fleet's label, which someone may have removed."""
        return {each["metadata"]["name"]: each for each in list_node_pools(self._api)}

    def _claims(self) -> list[Claim]:
        return read_claims(self._api, self._of_the_pools)

    def _nodes(self) -> dict[str, Node]:
        joined = self._api.collect("/api/v1/nodes", read_node, labelSelector=self._of_the_pools)
        return {node.name: node for node in joined}

    def _classes(self, kind: str) -> list[Json]:
        return self._api.collect(CLASS_COLLECTIONS[kind], lambda item: item, labelSelector=self._of_the_classes())

    def _of_the_classes(self) -> str:
        return f"{FLEET_LABEL}={self._identity.id}"

    def _served(self) -> list[tuple[str, str]]:
        """When each class started to serve, and its name.

        The controller gets a class's settings only at that time, and those outlast the NodePool.
        """

        def served(item: Json) -> tuple[str, str]:
            metadata = item["metadata"]
            return metadata["creationTimestamp"], metadata["name"].removeprefix("gate-").rpartition("-")[0]

        return self._api.collect(f"/api/v1/namespaces/{self._identity.validation_namespace}/configmaps", served)


class _OnePoolsObjects(PoolObjects):
    """Fetches nothing of the other pools, since each of them may be asking at the same time."""

    def __init__(self, api: Api, reads: EarlyReads, identity: Identity, name: str, class_kind: str) -> None:
        self._name = name
        super().__init__(api, reads, identity, {name: class_kind})

    def _node_pools(self) -> dict[str, Json]:
        serving = self._identity.pool_name(self._name)
        found = {name: self._api.find(f"{NODE_POOLS}/{name}") for name in (serving, f"{serving}{TRIAL_SUFFIX}")}
        return {name: pool for name, pool in found.items() if pool}

    def _of_the_classes(self) -> str:
        return f"{super()._of_the_classes()},{GROUP_LABEL}={self._name}"


def list_node_pools(api: Api, selector: str = "") -> list[Json]:
    """Empty where the cluster has no such kind."""
    try:
        return api.collect(NODE_POOLS, lambda item: item, labelSelector=selector)
    except ApiError as error:
        if error.status != 404:
            raise
        return []


def live_pool(pool: Json, class_items: list[Json], with_nodes: set[str], nodes: tuple[PoolNode, ...] = ()) -> LivePool:
    """`with_nodes` names the classes that have nodes."""
    template, reference, classes = pool["spec"]["template"], class_reference(pool), _node_classes(class_items)
    # Someone may have pointed the NodePool at a class of their own.
    names = (reference["name"], template.get("metadata", {}).get("labels", {}).get(NODE_CLASS_LABEL))
    serving = next((each for each in names if each in classes), reference["name"])
    edits = [path for path in _edited_fields(pool) if path[0] == "template"]
    edits += [path for item in class_items if item["metadata"]["name"] == serving for path in _edited_fields(item)]
    sizes = read_node_pool(pool)
    return LivePool(
        class_kind=reference["kind"],
        serving=classes.get(serving),
        in_use=tuple(each for name, each in classes.items() if name in {serving, *with_nodes}),
        annotations=pool["metadata"].get("annotations") or {},
        node_count=sum(each.is_initialized and not each.is_leaving for each in nodes),
        template=template,
        nodes=nodes,
        is_edited=bool(edits),
        replicas=sizes.replicas,
        most_nodes=sizes.most_nodes,
        budgets=tuple(pool["spec"].get("disruption", {}).get("budgets", ())),
    )


def class_reference(pool: Json) -> Json:
    reference: Json = pool["spec"]["template"]["spec"]["nodeClassRef"]
    return reference


def read_object(api: Api, path: str) -> LiveObject | None:
    if (item := api.find(path)) is None:
        return None
    return LiveObject(
        spec=item.get("spec") or {},
        annotations=item["metadata"].get("annotations") or {},
        is_terminating="deletionTimestamp" in item["metadata"],
        unready={name: each.get("message", "") for name, each in unready_conditions(item).items()},
        edited_fields=_edited_fields(item),
    )


def _node_classes(items: list[Json]) -> dict[str, LiveNodeClass]:
    classes = {}
    for item in sorted(items, key=lambda each: each["metadata"]["name"]):
        metadata, name = item["metadata"], item["metadata"]["name"]
        if record := (metadata.get("annotations") or {}).get(class_record.ANNOTATION):
            classes[name] = LiveNodeClass(name, record, item["spec"], "deletionTimestamp" in metadata)
    return classes


def _pool_node(claim: Claim, node: Node | None) -> PoolNode:
    record = read_record(node) if node else None
    return PoolNode(
        node_class=claim.labels.get(NODE_CLASS_LABEL, claim.node_class),
        generation=claim.labels.get(GENERATION_LABEL, ""),
        instance_type=claim.labels.get("node.kubernetes.io/instance-type", ""),
        capacity_type=claim.labels.get("karpenter.sh/capacity-type", ""),
        is_initialized=claim.has("Initialized"),
        is_drifted=claim.has("Drifted"),
        is_leaving=claim.deleting,
        is_held=bool(node and node.is_held and node.verdict in ("failed", "not-validated")),
        passed=_passed_row(node) if node else None,
        passed_settings=record.proof.settings if record and record.proof else None,
        labels=claim.labels if claim.has("Launched") else {},
        gpus=node.gpu_capacity if node else 0,
    )


def _passed_row(node: Node) -> NodeReport | None:
    record, state = read_record(node), NodeState(node, "passed")
    if record.proof:
        show_proof(state, record.proof)
    return node_row(state) if record.verdict == "passed" and not node.is_held else None


def _edited_fields(item: Json) -> tuple[tuple[str, ...], ...]:
    """The API server notes who last set each field. What an admission webhook changes counts as the writer's own."""
    entries = item.get("metadata", {}).get("managedFields") or ()
    others = (each for each in entries if not each.get("manager", "").startswith(_OWN_MANAGERS))
    return tuple(dict.fromkeys(path for each in others for path in _paths(each.get("fieldsV1", {}).get("f:spec", {}))))


def _paths(fields: Json, above: tuple[str, ...] = ()) -> Iterator[tuple[str, ...]]:
    """A path ends at a list, whose items have keys of another form."""
    named = {key.removeprefix("f:"): below for key, below in fields.items() if key.startswith("f:")}
    if above and not named:
        yield above
    for name, below in named.items():
        yield from _paths(below, (*above, name))
