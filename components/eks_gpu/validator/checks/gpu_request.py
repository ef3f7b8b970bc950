"""Runs every check that comes before a probe, and says which of the node's GPUs the probe can ask for."""

from collections import Counter
from dataclasses import dataclass, replace

from ...contract.names import GPU_RESOURCE
from ...contract.spec import Spec
from ...kube.objects import Node, Pod
from ...kube.roles import Role
from .node_object import check_agent, check_schedulable, discovered_gpu_count, warnings_for
from .result import Fail, Wait, fail, wait
from .software import SoftwareCheck

_UNKILLABLE_SECONDS = 30


@dataclass(frozen=True)
class GpuRequest:
    resource: str
    units: int
    shared: bool
    """Workloads may be using the same physical GPU."""


def free_gpus(node: Node, spec: Spec, pods: list[Pod]) -> GpuRequest | None:
    """Every GPU that `pods` leave free, or one unit where GPUs are shared. None if they leave nothing."""
    free = Counter(node.gpus)
    for pod in pods:
        free.subtract(pod.gpus)
    for resource in sorted(node.gpus, key=lambda name: (name != GPU_RESOURCE, name)):
        if free[resource] > 0:
            shared = _is_shared(node, spec, resource)
            return GpuRequest(resource, 1 if shared else free[resource], shared)
    return None


def _is_shared(node: Node, spec: Spec, resource: str) -> bool:
    if spec.shared or resource != GPU_RESOURCE:
        return True
    physical = spec.gpus_per_node.get(node.instance_type)
    if spec.exact_count and physical is not None:
        return False
    product = node.labels.get("nvidia.com/gpu.product", "")
    if "-MIG-" in product or product.endswith("-SHARED"):
        return True
    # More units than physical GPUs suggests shared replicas, and a pod may be allowed only one of those.
    return node.gpus[resource] > (physical or discovered_gpu_count(node) or 1)


def check_before_probe(node: Node, software: SoftwareCheck, spec: Spec) -> Wait | Fail | GpuRequest:
    """Returns what the probe should request once all of them have passed."""
    # This includes the counts of GPUs and EFA devices, since NVIDIA's pods are what explains a wrong count.
    if waiting := check_agent(node, spec) or software.run():
        return replace(waiting, is_from_software=True)
    if stuck := [pod for pod in software.pods if pod.is_probe and software.now - pod.deleted_at > _UNKILLABLE_SECONDS]:
        # The grace period is for a kubelet that has just come back, and has yet to delete the pod.
        return wait("probe-stuck", node, f"Its pod {stuck[0]} cannot be killed.", grace_seconds=_UNKILLABLE_SECONDS)
    if spec.read_only:
        # With no error among its findings, this leaves the node `not-validated`.
        return Fail(tuple(warnings_for(node, spec)))
    if unschedulable := check_schedulable(node, spec):
        return unschedulable
    workloads = [pod for pod in software.pods if pod.gpus and not pod.is_probe]
    request = free_gpus(node, spec, workloads)
    if request is None:
        return fail("node-busy", node)
    if workloads and request.shared and _may_use_mps(node, software.pods, spec):
        return fail("node-busy", node, "Under MPS, a probe would ask the workloads' server to shut down.")
    if free_gpus(node, spec, software.pods) != request:
        return wait("node-busy", node, "Another validation's probe holds its GPUs.")
    return request


def _may_use_mps(node: Node, pods: list[Pod], spec: Spec) -> bool:
    """For a node whose GPUs are shared. The probe cannot tell for itself, since it sees no other pod's processes."""
    if spec.mps or any(pod.role is Role.MPS for pod in pods):
        return True
    if strategy := node.labels.get("nvidia.com/gpu.sharing-strategy"):
        return strategy == "mps"
    # Bottlerocket runs its MPS daemon on the host, where the API does not show it.
    return not spec.shared and "Bottlerocket" in node.os_image
