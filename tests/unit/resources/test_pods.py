"""The pods that the library creates."""

import pytest

from eks_gpu import GpuFleet
from eks_gpu.validator.pod import probe_pod

from ..validator.fake_cluster import SPEC
from .mocks import run

GROUPS = {
    "whole": {"instance_types": ["p5.48xlarge"], "efa": True},
    "mps": {"instance_types": ["g5.xlarge"], "mps": 2},
    "sliced": {"instance_types": ["g5.xlarge"], "ami": "bottlerocket", "time_slicing": 2, "validation": {"gate": True}},
    "operated": {"instance_types": ["g5.xlarge"], "ami": "ubuntu"},
}


@pytest.fixture(scope="module")
def recording():
    return run(lambda: GpuFleet("gpu", cluster="ml", node_groups=GROUPS, metrics=True, preflight=False))


def daemon_set(recording, prefix):
    (found,) = (each["spec"] for name, each in recording.inputs("DaemonSet").items() if name.startswith(prefix))
    return found


def test_every_container_has_requests_and_limits_for_cpu_and_memory(recording):
    owners = [each for kind in ("DaemonSet", "Deployment", "Job") for each in recording.inputs(kind).values()]
    pods = [each["spec"]["template"]["spec"] for each in owners]
    pods.append(probe_pod(SPEC, metadata={"labels": {}}, node="a", resource="nvidia.com/gpu", units=1)["spec"])
    containers = [each for pod in pods for each in (*pod.get("initContainers", ()), *pod["containers"])]
    assert len({each["name"] for each in containers}) == 9
    for container in containers:
        for kind in ("requests", "limits"):
            assert {"cpu", "memory"} <= container.get("resources", {}).get(kind, {}).keys(), container["name"]


def test_a_change_never_restarts_the_mps_daemon_under_its_clients(recording):
    assert daemon_set(recording, "mps-control-daemon")["updateStrategy"] == {"type": "OnDelete"}
    assert daemon_set(recording, "device-plugin-mps")["updateStrategy"]["type"] == "RollingUpdate"


@pytest.mark.parametrize(("group", "shared"), [("whole", False), ("mps", True), ("sliced", True)])
def test_the_exporter_names_its_node_and_every_pod_on_a_shared_gpu(recording, group, shared):
    (container,) = daemon_set(recording, f"dcgm-exporter-{group}")["template"]["spec"]["containers"]
    env = {each["name"]: each.get("value", each.get("valueFrom")) for each in container["env"]}
    assert env["NODE_NAME"] == {"fieldRef": {"fieldPath": "spec.nodeName"}}
    assert env.get("KUBERNETES_VIRTUAL_GPUS") == ("true" if shared else None)
    assert env.get("DISABLE_STARTUP_VALIDATE") == ("true" if GROUPS[group].get("ami") == "bottlerocket" else None)
