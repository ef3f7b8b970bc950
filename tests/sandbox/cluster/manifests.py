"""The objects that the simulated nodes write."""

from .plugins import SOCKETS
from .pods import timestamp

NETWORK_NOT_READY = (
    "container runtime network not ready: NetworkReady=false reason:NetworkPluginNotReady "
    "message:Network plugin returns error: cni plugin not initialized"
)


def kubelet_labels(machine):
    return {
        "kubernetes.io/hostname": machine.name,
        "kubernetes.io/os": "linux",
        "kubernetes.io/arch": "arm64" if machine.architecture == "arm64" else "amd64",
        "node.kubernetes.io/instance-type": machine.instance_type,
        "beta.kubernetes.io/instance-type": machine.instance_type,
        "topology.kubernetes.io/zone": machine.zone,
        "topology.kubernetes.io/region": machine.zone[:-1],
    }


def node(node, log_port, with_group):
    machine, system, settings = node.machine, node.system, node.settings
    labels = kubelet_labels(machine) | (machine.labels if with_group else {}) | settings.labels
    if system.presets_gpu_label:
        labels["nvidia.com/gpu.present"] = "true"
    taints = {
        (taint["key"], taint["effect"]): taint for taint in (machine.taints if with_group else []) + settings.taints
    }
    resources = {"cpu": "16", "memory": "64Gi", "pods": str(settings.max_pods)}
    resources["ephemeral-storage"] = str(machine.storage_bytes)
    return {
        "metadata": {"name": machine.name, "labels": labels},
        "spec": {"taints": list(taints.values()), "providerID": f"aws:///{machine.zone}/{machine.instance_id}"},
        "status": {
            "capacity": resources,
            "allocatable": resources,
            "conditions": [ready_condition(True)],
            "addresses": [
                {"type": "InternalIP", "address": "127.0.0.1"},
                {"type": "Hostname", "address": machine.name},
            ],
            "daemonEndpoints": {"kubeletEndpoint": {"Port": log_port}},
            "nodeInfo": {
                "bootID": node.boot_id,
                "osImage": system.os_image,
                "kernelVersion": system.kernel,
                "containerRuntimeVersion": f"containerd://{system.containerd}",
                "kubeletVersion": f"v{machine.kubernetes_version}.0-eks",
                "operatingSystem": "linux",
                "architecture": labels["kubernetes.io/arch"],
            },
        },
    }


def node_status(capacity, allocatable, boot_id, condition):
    return {
        "status": {
            "capacity": {name: str(count) for name, count in capacity.items()},
            "allocatable": {name: str(count) for name, count in allocatable.items()},
            "nodeInfo": {"bootID": boot_id},
            "conditions": [condition],
        }
    }


def agent_status(reason, message):
    """What the EKS node monitoring agent reports of the GPUs. With no reason, they are well."""
    condition = {
        "type": "AcceleratedHardwareReady",
        "status": str(not reason),
        "reason": reason or "NvidiaAcceleratedHardwareIsReady",
        "message": message if reason else "Monitoring for the Nvidia AcceleratedHardware system is active",
        "lastHeartbeatTime": timestamp(),
        "lastTransitionTime": timestamp(),
    }
    return {"status": {"conditions": [condition]}}


def ready_condition(ready):
    return {
        "type": "Ready",
        "status": str(ready),
        "reason": "KubeletReady" if ready else "KubeletNotReady",
        "message": "kubelet is posting ready status" if ready else NETWORK_NOT_READY,
        "lastHeartbeatTime": timestamp(),
        "lastTransitionTime": timestamp(),
    }


def event(pod, reason, message):
    return {
        "metadata": {"generateName": f"{pod.name}.x"},
        "involvedObject": {
            "apiVersion": "v1",
            "kind": "Pod",
            "namespace": pod.namespace,
            "name": pod.name,
            "uid": pod.uid,
        },
        "type": "Warning",
        "reason": reason,
        "message": message,
        "source": {"component": "kubelet", "host": pod.spec["nodeName"]},
        "count": 1,
        "firstTimestamp": timestamp(),
        "lastTimestamp": timestamp(),
    }


def static_plugin(name, node_name):
    """A pod of the manifest that NVIDIA's quick start applies."""
    container = {
        "name": "nvidia-device-plugin-ctr",
        "image": "nvcr.io/nvidia/k8s-device-plugin:v0.17.1",
        "env": [{"name": "NVIDIA_VISIBLE_DEVICES", "value": "all"}],
        "securityContext": {"privileged": True},
        "volumeMounts": [{"name": "device-plugin", "mountPath": SOCKETS}],
    }
    return {
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": {"name": name, "labels": {"name": "nvidia-device-plugin-ds"}},
        "spec": {
            "nodeName": node_name,
            "tolerations": [{"operator": "Exists"}],
            "containers": [container],
            "volumes": [{"name": "device-plugin", "hostPath": {"path": SOCKETS}}],
        },
    }


def workload(node_name, resource, count):
    container = {"name": "work", "image": "workload", "resources": {"limits": {resource: str(count)}}}
    return {
        "metadata": {"generateName": "workload-", "labels": {"app": "workload"}},
        "spec": {"nodeName": node_name, "tolerations": [{"operator": "Exists"}], "containers": [container]},
    }
