"""Nodes under MPS, time-slicing and the MIG manager."""

import pytest

from . import fake_probes
from .fake_cluster import BOTTLEROCKET, FakeCluster, codes

SHARED = {"shared": True, "gpus_per_node": {"g5.xlarge": 4}}
NO_DNS = {"error": {"call": "getaddrinfo", "hung": True}}


@pytest.fixture
def cluster():
    cluster = FakeCluster()
    cluster.add_node(gpus=4)
    return cluster


def outcome(cluster, probe, **spec):
    cluster.behaviour["a"] = probe
    report = cluster.validate(**SHARED | spec)
    return report["status"], codes(report)


def test_a_kernel_that_ran_without_mps_does_not_pass(cluster):
    assert outcome(cluster, fake_probes.under_mps(1)) == ("passed", set())
    assert outcome(cluster, fake_probes.under_mps(0)) == ("failed", {"mps-not-in-use"})


def test_an_mps_group_whose_plugin_only_slices_time_does_not_pass(cluster):
    assert outcome(cluster, fake_probes.sound, mps=True) == ("failed", {"mps-not-in-use"})


def test_a_mig_group_whose_probe_gets_a_whole_gpu_does_not_pass(cluster):
    assert outcome(cluster, fake_probes.sound, mig_slice="1g.10gb") == ("failed", {"mig-slice-wrong"})


def test_an_mps_daemon_that_comes_back_is_waited_for(cluster):
    cluster.at(100, lambda: cluster.behaviour.update(a=fake_probes.under_mps(1)))
    assert outcome(cluster, fake_probes.under_mps(0)) == ("passed", set())


def test_an_idle_node_whose_mps_share_holds_no_context_fails_soon(cluster):
    assert outcome(cluster, fake_probes.out_of_memory(mps=True)) == ("failed", {"mps-share-too-small"})
    assert cluster.elapsed < 120


def test_an_idle_time_sliced_node_without_free_memory_is_not_busy(cluster):
    assert outcome(cluster, fake_probes.out_of_memory()) == ("failed", {"cuda-out-of-memory"})


@pytest.mark.parametrize("arrives", [0, 0.1])
def test_it_is_busy_while_another_pod_holds_a_gpu(cluster, arrives):
    cluster.at(arrives, lambda: cluster.add_workload("a"))
    assert outcome(cluster, fake_probes.out_of_memory(mps=True)) == ("not-validated", {"node-busy"})


def test_a_busy_node_says_so_beside_another_warning(cluster):
    cluster.add_workload("a")
    found = outcome(cluster, fake_probes.out_of_memory(dns=NO_DNS))
    assert found == ("not-validated", {"node-busy", "cluster-dns-unreachable"})


@pytest.mark.parametrize(
    ("config", "profile", "expected"),
    [
        ("all-disabled", None, ("passed", {"mig-manager-failed"})),
        ("all-1g.5gb", None, ("failed", {"mig-not-applied"})),
        ("all-disabled", "1g.5gb", ("failed", {"mig-not-applied"})),
    ],
)
def test_a_failed_mig_manager_fails_only_a_node_that_should_be_partitioned(cluster, config, profile, expected):
    labels = {"nvidia.com/mig.config": config, "nvidia.com/mig.config.state": "failed"}
    cluster.nodes["a"]["metadata"]["labels"] |= labels
    assert outcome(cluster, fake_probes.sound, mig_profile=profile) == expected


MPS_DAEMON = {"name": "mps-control-daemon-ctr", "image": "nvcr.io/nvidia/k8s-device-plugin:v0.20.0"}
UNKNOWN_SHARING = {"gpus_per_node": {"g5.xlarge": 1}, "exact_count": False, "shared": False, "builtin_plugin": None}


@pytest.mark.parametrize("sign", ["settings", "daemon", "label", "bottlerocket"])
def test_beside_a_workload_under_mps_only_the_gpus_health_is_read(sign):
    cluster = FakeCluster()
    labels = {"nvidia.com/gpu.sharing-strategy": "mps"} if sign == "label" else {}
    os = {"os": BOTTLEROCKET, "plugin": False} if sign == "bottlerocket" else {}
    cluster.add_node(gpus=4, labels=labels, **os)
    cluster.add_workload("a")
    if sign == "daemon":
        cluster.add_pod("mps", "a", MPS_DAEMON)
    report = cluster.validate(**SHARED | ({"mps": True} if sign == "settings" else UNKNOWN_SHARING))
    assert (codes(report), cluster.probes(), report["nodes"][0]["gpus_health_checked"]) == ({"node-busy"}, [], 1)


def test_beside_a_workload_under_time_slicing_a_kernel_runs(cluster):
    cluster.add_workload("a")
    assert outcome(cluster, fake_probes.sound) == ("passed", set())
