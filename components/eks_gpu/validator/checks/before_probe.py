"""Every check that comes before a probe, in order."""

from ...contract.spec import Spec
from ...kube.objects import Node
from .gpu_request import GpuRequest, free_gpus
from .node import check_schedulable, warnings_for
from .result import Fail, Wait, fail, wait
from .software import SoftwareCheck

_UNKILLABLE_SECONDS = 30


def check_before_probe(node: Node, software: SoftwareCheck, spec: Spec) -> Wait | Fail | GpuRequest:
    """Returns what the probe should request once all of them have passed."""
    # This includes the counts of GPUs and EFA devices, since NVIDIA's pods are what explains a wrong count.
    if waiting := software.run():
        return waiting
    if stuck := [pod for pod in software.pods if pod.is_probe and software.now - pod.deleted_at > _UNKILLABLE_SECONDS]:
        # The grace period is for a kubelet that has just come back, and has yet to delete the pod.
        return wait("probe-stuck", node, f"Its pod {stuck[0]} cannot be killed.", grace_seconds=_UNKILLABLE_SECONDS)
    if spec.read_only:
        # With no error among its findings, this leaves the node `not-validated`.
        return Fail(tuple(warnings_for(node, spec)))
    if unschedulable := check_schedulable(node, spec):
        return unschedulable
    request = free_gpus(node, spec, [pod for pod in software.pods if not pod.is_probe])
    if request is None:
        return fail("node-busy", node)
    if free_gpus(node, spec, software.pods) != request:
        return wait("node-busy", node, "Another validation's probe holds its GPUs.")
    return request
