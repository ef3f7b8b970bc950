"""Reads what `status` shows: one listing each of nodes, pods and controllers."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from ...catalog.codes import warning
from ...catalog.instances import GPU_COUNTS
from ...contract.findings import Finding
from ...contract.names import FLEET_LABEL, GPU_RESOURCE
from ...diagnosis.diagnose import finding
from ...kube.api import Api, ApiError
from ...kube.objects import Node, Pod
from ...kube.resource_slices import count_dra_devices
from ...kube.scheduling import is_leaving
from ...kube.view import View
from ...validator.checks.node_object import check_agent, check_gpu_count, discovered_gpu_count
from ...validator.node_health import read_record
from ..cluster import list_nodes
from ..nodes import group_of, unmatched_selector
from ..standing import ANY_NODE, PENDING, FleetController, as_warnings, read_controllers, reasons_for, status_of

_WORST_FIRST = ("failed", "not-validated", PENDING, "passed")


@dataclass(frozen=True)
class NodeStatus:
    node: Node
    group: str | None
    status: str
    proven_at: float | None
    is_stale: bool
    """Its fleet's controller is down, so nothing would change a `passed`."""
    gpus: int
    """In the units that pods request, including those that are withdrawn."""
    unit: str
    """GPU, share or MIG slice."""
    gpus_in_use: int | None
    """None where that could not be read."""

    @property
    def codes(self) -> list[str]:
        """Those of the reasons for its status."""
        return list(dict.fromkeys(each.code for each in reasons_for(self.node)))

    @property
    def gpus_idle(self) -> int | None:
        """A withdrawn GPU is neither in use nor idle."""
        return None if self.gpus_in_use is None else max(self.node.advertised - self.gpus_in_use, 0)


@dataclass(frozen=True)
class Survey:
    nodes: list[NodeStatus]
    findings: list[Finding]
    now: float
    neighbours: list[Node] = field(default_factory=list)
    """Where a node has failed, these have all the nodes of its group, even those that the selector leaves out."""
    controllers: dict[str, FleetController] = field(default_factory=dict)
    """By fleet. Empty if they cannot be read."""


def survey(api: Api, selector: str) -> Survey:
    """Raises ApiError only if the nodes cannot be read. Anything else that is unread gets a finding."""
    selected = list_nodes(api, selector)
    nodes = [node for node in selected if node.has_gpu]
    findings = [each for node in nodes for each in _findings_of(node)]
    if selector and not nodes:
        findings.append(unmatched_selector(selector, selected, list_nodes(api)))
    controllers = _check_controllers(api, nodes, findings, every_fleet=not selector)
    unwatched = {fleet for fleet, each in controllers.items() if each.trouble}
    in_use = _count_in_use(api, nodes, findings)
    rows = [_row(node, in_use.get(node.name), is_stale=node.labels.get(FLEET_LABEL) in unwatched) for node in nodes]
    rows.sort(key=lambda each: (_WORST_FIRST.index(each.status), each.group or "", each.node.name))
    may_hide_some = selector and any(each.status == "failed" and FLEET_LABEL in each.node.labels for each in rows)
    return Survey(
        rows, findings, api.clock.now(), list_nodes(api, FLEET_LABEL) if may_hide_some else nodes, controllers
    )


def _findings_of(node: Node) -> Iterator[Finding]:
    reasons, status = reasons_for(node), status_of(node)
    yield from reasons
    # A node that is leaving takes no work and gets no verdict, so there is nothing to do about it.
    if status == "failed" or is_leaving(node):
        return
    if status == PENDING:
        fix = "nothing while it starts. Its fleet's controller gives the verdict within validation.timeout."
        yield warning("node-unproven", node.name, "The node is at the gate, and has no verdict yet.", fix)
    elif node.is_held:
        yield from as_warnings([finding("node-held", node.name)])
    elif status != "passed" and not reasons:
        message = "No verdict with a reason is recorded on the node, so nothing is known of its GPUs."
        fix = "`eks-gpu doctor NODE` probes it now. Only `pulumi up` and a fleet's controller record a verdict."
        yield warning("node-unproven", node.name, message, fix)
    # Where no controller watches the node, its record lacks what the Node itself shows.
    has_offered_gpus = node.gpu_capacity or read_record(node).proof
    waits = (check_agent(node, ANY_NODE), check_gpu_count(node, ANY_NODE) if has_offered_gpus else None)
    shown = (each for waiting in waits if waiting for each in waiting.findings)
    yield from as_warnings(each for each in shown if all(each.code != known.code for known in reasons))


def _check_controllers(
    api: Api, nodes: list[Node], findings: list[Finding], *, every_fleet: bool
) -> dict[str, FleetController]:
    """Warns of each controller that is down. A fleet without nodes counts too, since its next would stay held."""
    fleets = {node.labels[FLEET_LABEL] for node in nodes if FLEET_LABEL in node.labels}
    try:
        controllers = read_controllers(api, nodes)
    except ApiError as problem:
        if fleets:
            findings.append(finding("controller-unchecked", "", f"{problem}. A `passed` may be stale."))
        return {}
    down = [each for each in controllers.values() if each.trouble and (every_fleet or each.fleet in fleets)]
    findings += as_warnings(each.down_finding("Nothing watches its nodes, so a `passed` is stale.") for each in down)
    return controllers


def _count_in_use(api: Api, nodes: list[Node], findings: list[Finding]) -> dict[str, int]:
    """By node. A node is left out where its count is not known."""
    try:
        pods = View(api).pods([node.name for node in nodes])
        without_plugin = [node.name for node in nodes if not node.gpu_capacity]
        dra_devices = (count_dra_devices(api) if without_plugin else None) or Counter()
    except ApiError as problem:
        message = f"The pods cannot be read, so it is not known which GPUs are in use: {problem}."
        findings.append(warning("cluster-unread", "", message, "let this user list pods in every namespace."))
        return {}
    under_dra = {name for name in without_plugin if dra_devices[name]}
    message = "Pods claim its GPUs through Dynamic Resource Allocation, so those in use are not counted."
    fix = "see `kubectl get resourceclaims --all-namespaces`."
    findings += [warning("gpus-uncounted", name, message, fix) for name in sorted(under_dra)]
    return {name: _requested_by_workloads(found) for name, found in pods.items() if name not in under_dra}


def _requested_by_workloads(pods: list[Pod]) -> int:
    return sum(sum(pod.gpus.values()) for pod in pods if not pod.is_probe)


def physical_gpus(node: Node) -> int | None:
    return GPU_COUNTS.get(node.instance_type) or discovered_gpu_count(node)


def _row(node: Node, in_use: int | None, *, is_stale: bool) -> NodeStatus:
    proof, unit = read_record(node).proof, _unit(node)
    # A GPU that has fallen off the bus is in no count of the kubelet's.
    gpus = max(node.gpu_capacity, physical_gpus(node) or 0) if unit == "GPU" else node.gpu_capacity
    return NodeStatus(
        node, group_of(node), status_of(node), proof.time if proof else None, is_stale, gpus, unit, in_use
    )


def _unit(node: Node) -> str:
    product = node.labels.get("nvidia.com/gpu.product", "")
    if "-MIG-" in product or any(name.startswith("nvidia.com/mig-") for name in node.gpus):
        return "MIG slice"
    # Without feature discovery, only the count shows that GPUs are divided, and not how.
    is_divided = node.gpu_capacity > (physical_gpus(node) or node.gpu_capacity)
    return "share" if is_divided or product.endswith("-SHARED") or set(node.gpus) - {GPU_RESOURCE} else "GPU"
