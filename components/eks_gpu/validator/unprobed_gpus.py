"""Reads the health of GPUs that no probe could get, from a pod that requests none.

NVML shows a GPU's ECC, memory repair and fabric faults to any process, and disturbs no workload.
"""

from dataclasses import replace

from ..contract.findings import Finding, counted, has_errors
from ..contract.spec import Spec
from ..diagnosis.diagnose import finding
from ..kube.api import Api, Json
from ..kube.objects import Node, Pod
from ..kube.view import View
from ..probe.message import BUDGET_SECONDS
from .checker import MOST_PROBES
from .checks.logs import evidence
from .checks.node import discovered_gpu_count
from .checks.node_state import NodeState
from .checks.probe_message import read_health_message
from .launcher import Launcher
from .signals import uninterrupted

# The name under which NVIDIA's toolkit registers its runtime where it is not the default, as under the GPU Operator.
_NVIDIA_RUNTIME = "nvidia"
_START_SECONDS = 60
_MOST_HOLDERS_NAMED = 4


def check_unprobed_gpus(api: Api, spec: Spec, owner: Json | None, states: list[NodeState]) -> None:
    """Adds to each node's findings, and fails a node on which NVML shows a fault."""
    unread = [state for state in states if _has_unprobed_gpus(state, spec)]
    obstacles: dict[str, str] = {}
    for runtime_class in (None, _NVIDIA_RUNTIME):
        if unread and (runtime_class is None or _has_runtime_class(api, runtime_class)):
            obstacles = _read_health(api, replace(spec, runtime_class=runtime_class), owner, unread) | obstacles
            unread = [each for each in unread if each.status != "failed" and not _is_fully_read(each, spec)]
    if unread:
        pods = View(api).pods([state.node.name for state in unread])
        for state in unread:
            holders = [pod for pod in pods[state.node.name] if pod.gpus and not pod.is_probe]
            # A probe gets one unit of shared GPUs even on an idle node. Nobody could act on a warning about that.
            if holders or state.status != "passed":
                state.findings += (_unchecked(state, spec, holders, obstacles.get(state.node.name)),)


def _has_runtime_class(api: Api, name: str) -> bool:
    return api.call("GET", f"/apis/node.k8s.io/v1/runtimeclasses/{name}", accept=[403, 404], attempts=3) is not None


def _is_fully_read(state: NodeState, spec: Spec) -> bool:
    return state.gpus_health_checked >= _gpu_count(state.node, spec)


def _gpu_count(node: Node, spec: Spec) -> int:
    return spec.gpus_per_node.get(node.instance_type) or discovered_gpu_count(node) or node.advertised


def _has_unprobed_gpus(state: NodeState, spec: Spec) -> bool:
    if state.status not in ("passed", "not-validated") or (state.node.cordoned and not spec.probes_cordoned_nodes):
        return False
    return state.gpus_probed < _gpu_count(state.node, spec)


def _read_health(api: Api, spec: Spec, owner: Json | None, states: list[NodeState]) -> dict[str, str]:
    """Returns, by node, what kept its pod from running."""
    obstacles: dict[str, str] = {}
    for first in range(0, len(states), MOST_PROBES):
        batch = {state.node.name: state for state in states[first : first + MOST_PROBES]}
        pods, refusals = _run_pods(api, Launcher(api, spec, owner), list(batch))
        obstacles |= refusals
        for name, pod in pods.items():
            _record(batch[name], pod, spec)
            if pod.phase != "Succeeded":
                texts = [pod.unschedulable, pod.message, *(each.message for each in pod.containers)]
                obstacles[name] = " ".join(filter(None, texts)) or f"It stayed {pod.phase}."
    return obstacles


def _record(state: NodeState, pod: Pod, spec: Spec) -> None:
    node = state.node
    message = "".join(each.message for each in pod.containers)
    reading = read_health_message(message, node=node.name, evidence=evidence(node, spec))
    state.gpus_health_checked, findings = len(reading.gpu_ids), reading.findings
    if pod.phase == "Running":
        findings = (finding("probe-stuck", node.name),)
    if has_errors(findings):
        # That the node is in use no longer matters.
        kept = (each for each in state.findings if each.code != "node-busy")
        state.status, state.findings = "failed", (*findings, *kept)


def _run_pods(api: Api, launcher: Launcher, nodes: list[str]) -> tuple[dict[str, Pod], dict[str, str]]:
    """By node: each pod once none can get further, and the reason for each that could not be created."""
    started = api.clock.now()
    names = {node: launcher.new_name() for node in nodes}
    try:
        errors = launcher.start([(name, node, None) for node, name in names.items()])
        pods = launcher.pods()
        while any(_may_finish(pod, api.clock.now() - started) for pod in pods.values()):
            api.clock.sleep(0.5)
            pods = launcher.pods()
    finally:
        with uninterrupted():
            launcher.remove_all()
    # An admission webhook could have moved a pod to another node.
    found = {node: pods[name] for node, name in names.items() if name in pods and pods[name].node in ("", node)}
    return found, {node: error.reason for node, error in zip(nodes, errors, strict=True) if error}


def _may_finish(pod: Pod, age: float) -> bool:
    if pod.phase == "Running":
        return age < _START_SECONDS + BUDGET_SECONDS
    is_blocked = pod.unschedulable or any(each.message for each in pod.containers)
    return pod.phase == "Pending" and not is_blocked and age < _START_SECONDS


def _unchecked(state: NodeState, spec: Spec, holding_pods: list[Pod], obstacle: str | None) -> Finding:
    total = _gpu_count(state.node, spec)
    detail = f"That is {total - max(state.gpus_probed, state.gpus_health_checked)} of its {counted(total, 'GPU')}."
    if holders := [f"{pod} ({sum(pod.gpus.values())})" for pod in holding_pods]:
        more = f" and {len(holders) - _MOST_HOLDERS_NAMED} more" if len(holders) > _MOST_HOLDERS_NAMED else ""
        detail += f" They are held by {', '.join(holders[:_MOST_HOLDERS_NAMED])}{more}."
    outcome = f"could not run: {obstacle[:300]}" if obstacle else "could not see them."
    return finding("gpus-unchecked", state.node.name, f"{detail} A pod that requests no GPU {outcome}")
