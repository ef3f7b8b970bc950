"""What `doctor` says of GPUs that workloads hold, when the pod that reads their health fails."""

import pytest

from eks_gpu.kube.api import Response

from . import fake_probes as probes
from .fake_cluster import FakeCluster, codes

HOOK = "nvidia-container-cli: initialization error: nvml error: driver/library version mismatch"


@pytest.fixture
def cluster():
    cluster = FakeCluster()
    cluster.add_node()
    cluster.add_workload("a")
    return cluster


@pytest.mark.parametrize(
    ("behaviour", "code"),
    [(probes.lost("StartError", HOOK), "driver-library-mismatch"), (probes.hanging, "probe-stuck")],
)
def test_a_driver_that_stops_or_hangs_the_pod_fails_the_node(cluster, behaviour, code):
    cluster.behaviour["a"] = behaviour
    report = cluster.validate(checks_unprobed_gpus=True)
    assert (report["status"], codes(report)) == ("failed", {code})


@pytest.mark.parametrize("obstacle", ["unresolvable CDI devices management.nvidia.com/gpu=all", "denied by a policy"])
def test_any_other_obstacle_is_quoted_and_fails_no_node(cluster, obstacle):
    cluster.behaviour["a"] = probes.lost("StartError", obstacle)
    if "policy" in obstacle:
        cluster.refuse = lambda method, path: Response(403, obstacle.encode()) if method == "POST" else None
    report = cluster.validate(checks_unprobed_gpus=True)
    assert (report["status"], codes(report)) == ("not-validated", {"node-busy", "gpus-unchecked"})
    assert obstacle in report["findings"][1]["message"]


def test_a_named_node_that_is_being_removed_is_said_to_be(cluster):
    cluster.nodes["a"]["spec"]["taints"] = [{"key": "karpenter.sh/disrupted", "effect": "NoSchedule"}]
    (found,) = cluster.validate(expected=0, node_names=["a"])["findings"]
    assert (found["code"], "karpenter.sh/disrupted" in found["message"]) == ("node-left", True)
