"""Reads the health of the GPUs that a node's probe did not get, from a pod that requests none.

NVML shows a GPU's ECC, memory repair and fabric faults to any process, and disturbs no workload.
"""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from ..contract.findings import Finding, Severity, counted, first_few
from ..contract.spec import Spec
from ..diagnosis.diagnose import finding
from ..kube.api import Api
from ..kube.objects import Node, Pod
from ..kube.view import View
from ..probe.message import BUDGET_SECONDS
from .checks.logs import evidence
from .checks.node_object import physical_gpu_count
from .checks.node_state import LONGEST_LOOK_SECONDS, NodeState
from .checks.probe_message import ProbeReading, read_health_message
from .launcher import MOST_PROBES, Launcher
from .pod import probe_container

# The name under which NVIDIA's toolkit registers its runtime where it is not the default, as under the GPU Operator.
_NVIDIA_RUNTIME = "nvidia"
_START_SECONDS = 60
_LOOK_AGAIN_SECONDS = 20
_MOST_HOLDERS_NAMED = 4
# The runtime owes nothing to a pod that requests no GPU, and may give it only a part of the driver or of the devices.
_NO_ACCESS = {
    *("gpu-access-denied", "gpu-not-found", "driver-library-missing", "nvml-error", "nvml-unknown-error"),
    *("nvidia-smi-missing", "nvidia-smi-failed"),
}


def health_faults(reading: ProbeReading) -> tuple[Finding, ...]:
    """The errors of a health pod that are the node's, and not those of the pod's own access."""
    return tuple(each for each in reading.findings if each.severity is Severity.ERROR and each.code not in _NO_ACCESS)


@dataclass
class _HealthCheck:
    state: NodeState
    pod_name: str | None = None
    """None between two tries."""
    started: float = 0
    older_pods: Mapping[str, Pod] | None = None
    """The listing that was at hand when the pod was started, and so cannot have it."""
    runtimes_tried: list[str | None] = field(default_factory=list)
    obstacle: str = ""
    """What kept the first pod from reading them."""
    not_before: float = 0
    """When to look again at an impairment that has yet to last."""
    last_look: float = math.inf
    """One that moves from GPU to GPU never lasts on any, and counts from this time on."""


class HealthReader:
    """`lag_seconds`: how long a new pod may be missing from the pods that the caller passes in."""

    def __init__(
        self, api: Api, spec_for: Callable[[Node], Spec], launcher: Launcher, view: View, lag_seconds: float
    ) -> None:
        self._api, self._spec_for, self._launcher = api, spec_for, launcher
        self._view, self._lag_seconds = view, lag_seconds
        self._checks: list[_HealthCheck] = []

    @property
    def pod_names(self) -> set[str]:
        return {check.pod_name for check in self._checks if check.pod_name}

    def step(self, states: Iterable[NodeState], pods: Mapping[str, Pod]) -> None:
        """Completes each node that has a status. A fault that NVML shows fails the node."""
        earlier = {id(check.state): check for check in self._checks}
        due = [state for state in states if state.status and not state.is_complete]
        self._checks = [earlier.get(id(state)) or _HealthCheck(state) for state in due]
        to_start, unread = [], []
        for check in self._checks:
            if check.pod_name and pods is not check.older_pods:
                self._follow(check, pods.get(check.pod_name))
            if check.pod_name or self._api.clock.now() < check.not_before:
                continue
            if not self._has_unread_gpus(check.state):
                check.state.is_complete = True
            elif not check.runtimes_tried or (len(check.runtimes_tried) == 1 and self._has_nvidia_runtime):
                to_start.append(check)
            else:
                unread.append(check)
        self._report_unread(unread)
        self._start(to_start[: max(MOST_PROBES - len(self.pod_names), 0)], pods)

    def _has_unread_gpus(self, state: NodeState) -> bool:
        spec = self._spec_for(state.node)
        if spec.read_only or state.status not in ("passed", "not-validated"):
            return False
        if state.node.cordoned and not spec.probes_cordoned_nodes:
            return False
        # Where the run was cut short, or the probe's image cannot run, another pod would show nothing.
        if state.blames_probe or any(each.code == "node-unfinished" for each in state.findings):
            return False
        return state.gpus_health_checked < physical_gpu_count(state.node, spec)

    @cached_property
    def _has_nvidia_runtime(self) -> bool:
        path = f"/apis/node.k8s.io/v1/runtimeclasses/{_NVIDIA_RUNTIME}"
        return self._api.call("GET", path, accept=[403, 404], attempts=3) is not None

    def _start(self, checks: list[_HealthCheck], older_pods: Mapping[str, Pod]) -> None:
        pods = []
        for check in checks:
            check.runtimes_tried.append(_NVIDIA_RUNTIME if check.runtimes_tried else None)
            check.pod_name, check.started = self._launcher.new_name(), self._api.clock.now()
            check.older_pods = older_pods
            pods.append((check.pod_name, check.state.node.name, check.runtimes_tried[-1]))
        for check, error in zip(checks, self._launcher.start_health_pods(pods), strict=True):
            if error:
                check.pod_name, check.obstacle = None, check.obstacle or error.reason

    def _follow(self, check: _HealthCheck, pod: Pod | None) -> None:
        state, age = check.state, self._api.clock.now() - check.started
        may_yet_show = pod is None and age < self._lag_seconds
        if may_yet_show or (pod and _may_finish(pod, age)):
            return
        check.pod_name = None
        # An admission webhook could have moved the pod to another node.
        if pod is None or pod.deleting or pod.disrupted or pod.node not in ("", state.node.name):
            check.obstacle = check.obstacle or "It was deleted or moved."
            return
        reading = read_health_pod(pod, state.node, self._spec_for(state.node))
        of_the_node, now = replace(reading, findings=health_faults(reading)), self._api.clock.now()
        if of_the_node.is_only_impaired and not state.impairment_has_lasted(of_the_node, now) and now < check.last_look:
            check.last_look = min(check.last_look, now + LONGEST_LOOK_SECONDS)
            check.runtimes_tried.pop()  # This one works, so it is used again.
            check.not_before = now + _LOOK_AGAIN_SECONDS
            return
        faults = (finding("probe-stuck", state.node.name),) if _state_of(pod) == "running" else health_faults(reading)
        if faults or len(reading.gpu_ids) >= state.gpus_health_checked:
            state.health, state.gpus_read_by_nvml = reading, len(reading.gpu_ids)
        if faults:
            # That the node is in use no longer matters.
            kept = (each for each in state.findings if each.code not in ("node-busy", "node-cordoned"))
            state.status, state.findings = "failed", (*faults, *kept)
        elif pod.phase != "Succeeded":
            texts = [pod.unschedulable, pod.message, *(each.message for each in pod.containers)]
            check.obstacle = check.obstacle or " ".join(filter(None, texts)) or f"It stayed {pod.phase}."

    def _report_unread(self, checks: list[_HealthCheck]) -> None:
        pods = self._view.pods([check.state.node.name for check in checks]) if checks else {}
        for check in checks:
            state = check.state
            holders = [pod for pod in pods[state.node.name] if pod.gpus and not pod.is_probe]
            state.findings += (_unchecked(state, self._spec_for(state.node), holders, check.obstacle),)
            state.is_complete = True


def read_health_pod(pod: Pod, node: Node, spec: Spec) -> ProbeReading:
    container = probe_container(pod)
    return read_health_message(container.message if container else "", node=node.name, evidence=evidence(node, spec))


def _state_of(pod: Pod) -> str:
    container = probe_container(pod)
    return container.state if container else "waiting"


def _may_finish(pod: Pod, age: float) -> bool:
    if pod.deleting or pod.disrupted or _state_of(pod) == "terminated":
        return False
    if pod.phase == "Running":
        return age < _START_SECONDS + BUDGET_SECONDS
    is_blocked = pod.unschedulable or any(each.message for each in pod.containers)
    return pod.phase == "Pending" and not is_blocked and age < _START_SECONDS


def _unchecked(state: NodeState, spec: Spec, holding_pods: list[Pod], obstacle: str) -> Finding:
    total = physical_gpu_count(state.node, spec)
    detail = f"That is {total - state.gpus_health_checked} of its {counted(total, 'GPU')}."
    if holders := [f"{pod} ({sum(pod.gpus.values())})" for pod in holding_pods]:
        detail += f" They are held by {first_few(holders, _MOST_HOLDERS_NAMED)}."
    outcome = f"could not run: {obstacle[:300]}" if obstacle else "could not see them."
    return finding("gpus-unchecked", state.node.name, f"{detail} A pod that requests no GPU {outcome}")
