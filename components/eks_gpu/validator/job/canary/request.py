"""The pending pod that makes an autoscaler start a node. A probe cannot: it names a node that exists."""

from ....contract.names import APP_LABEL, GPU_RESOURCE, PROBE_LABEL
from ....contract.spec import Spec
from ....kube.api import Json
from ...pod import CODE_ROOT, NO_SIDECAR_ANNOTATIONS, NO_SIDECAR_LABELS, job_deadline, python_container, restricted_pod


def node_request(spec: Spec, name: str, owner: Json | None) -> Json:
    """A Job, because only a Job's deadline ends a pod that is still pending, should the validator be killed."""
    # It has nothing to do: any module that ends at once will serve.
    container = python_container("request", spec.image, ["platform"], [], CODE_ROOT)
    gpu = {GPU_RESOURCE: "1"}
    container["resources"] = {
        "requests": {"cpu": "10m", "memory": "64Mi", **gpu},
        "limits": {"cpu": "1", "memory": "256Mi", **gpu},
    }
    pod = {
        **restricted_pod(container, {"name": spec.probe_config_map}, spec.tolerations),
        "nodeSelector": spec.selector,
        # The validator's own class. The cluster autoscaler starts no node for a pod as low as a probe.
        "priorityClassName": spec.namespace,
        "automountServiceAccountToken": False,
        "terminationGracePeriodSeconds": 1,
    }
    # With the probes' label, the checks wait for it to free its GPU, and do not take the node to be busy.
    labels = {APP_LABEL: "eks-gpu-node-request", PROBE_LABEL: "node-request", **NO_SIDECAR_LABELS}
    return {
        "apiVersion": "batch/v1",
        "kind": "Job",
        "metadata": {"name": name, "ownerReferences": [owner] if owner else []},
        "spec": {
            "activeDeadlineSeconds": job_deadline(spec.timeout_seconds),
            "ttlSecondsAfterFinished": 0,
            "template": {"metadata": {"labels": labels, "annotations": NO_SIDECAR_ANNOTATIONS}, "spec": pod},
        },
    }
