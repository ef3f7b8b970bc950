"""The health of the GPUs that a probe does not get, because workloads hold them or they are shared."""

import pytest

from eks_gpu.kube.api import Response

from . import fake_probes as probes
from .fake_cluster import FakeCluster, codes
from .fake_gate import GatedCluster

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
    report = cluster.validate()
    assert (report["status"], codes(report)) == ("failed", {code})


@pytest.mark.parametrize("obstacle", ["unresolvable CDI devices management.nvidia.com/gpu=all", "denied by a policy"])
def test_any_other_obstacle_is_quoted_and_fails_no_node(cluster, obstacle):
    cluster.behaviour["a"] = probes.lost("StartError", obstacle)
    if "policy" in obstacle:
        cluster.refuse = lambda method, path: Response(403, obstacle.encode()) if method == "POST" else None
    report = cluster.validate()
    assert (report["status"], codes(report)) == ("not-validated", {"node-busy", "gpus-unchecked"})
    assert obstacle in report["findings"][1]["message"]


def test_a_named_node_that_is_being_removed_is_said_to_be(cluster):
    cluster.nodes["a"]["spec"]["taints"] = [{"key": "karpenter.sh/disrupted", "effect": "NoSchedule"}]
    (found,) = cluster.validate(expected=0, node_names=["a"])["findings"]
    assert (found["code"], "karpenter.sh/disrupted" in found["message"]) == ("node-left", True)


SLICED = {"shared": True, "gpus_per_node": {"g5.48xlarge": 32}}


def one_of_eight(ecc=(), visible=range(8)):
    """The probe gets the first GPU. A pod that requests none sees those in `visible`."""
    return lambda age, units: probes.observed([0] if units == 1 else visible, ecc=ecc)


@pytest.mark.parametrize("finder", ["job", "gate"])
def test_an_ecc_error_on_a_gpu_that_the_probe_did_not_get_fails_a_time_sliced_node(finder):
    cluster = GatedCluster(**SLICED)
    cluster.behaviour["a"] = one_of_eight(ecc=[3])
    if finder == "gate":
        cluster.join(gpus=32, kind="g5.48xlarge")
        cluster.run(20)
    else:
        cluster.add_node(gpus=32, kind="g5.48xlarge")
        assert codes(cluster.validate(**SLICED)) == {"gpu-ecc-error"}
    assert cluster.standing() == ("failed", True)


@pytest.mark.parametrize(("visible", "seen", "found"), [(range(8), 8, set()), ((), 1, {"gpus-unchecked"})])
def test_the_report_says_how_many_gpus_were_seen(visible, seen, found):
    cluster = FakeCluster()
    cluster.add_node(gpus=32, kind="g5.48xlarge")
    cluster.behaviour["a"] = one_of_eight(visible=visible)
    report = cluster.validate(**SLICED)
    assert (report["status"], report["nodes"][0]["gpus_health_checked"], codes(report)) == ("passed", seen, found)


def test_a_pod_that_is_given_half_a_driver_holds_no_node(cluster):
    cluster.behaviour["a"] = lambda age, units: probes.observed([], nvml={"error": {"call": "nvmlInit", "code": 4}})
    assert (cluster.validate()["status"], cluster.standing()) == ("not-validated", ("not-validated", False))


def test_a_sidecar_that_keeps_the_pod_running_is_no_hung_gpu(cluster):
    cluster.behaviour["a"] = lambda age, units: probes.observed([0]) | {"phase": "Running"}
    assert (codes(cluster.validate()), cluster.elapsed < 10) == ({"node-busy"}, True)
