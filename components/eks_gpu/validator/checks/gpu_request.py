"""Which of a node's GPUs a probe can ask for."""

from collections import Counter
from dataclasses import dataclass

from ...contract.names import GPU_RESOURCE
from ...contract.spec import Spec
from ...kube.objects import Node, Pod
from .node import discovered_gpu_count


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
