"""The recheck proves free GPUs again, and gets in nobody's way."""

import math

import pytest

from eks_gpu.contract.spec import Health

from . import fake_probes as probes
from .fake_cluster import GPU, GPU_TOLERATION, PLUGIN, gpus_of, waiting
from .fake_gate import GatedCluster
from .fake_pools import PoolCluster

PASSED, HELD = ("passed", False), ("failed", True)


def proven(names="a", cluster=None, **options):
    """Its nodes are rechecked every 100 seconds."""
    cluster = cluster or GatedCluster()
    cluster.health.setdefault("train", Health(recheck_seconds=100))
    for name in names:
        getattr(cluster, "launch", cluster.join)(name, **{"gpus": 4, "kind": "g5.12xlarge"} | options)
    cluster.run(10)
    cluster.created.clear()
    return cluster


def test_by_default_a_node_is_proven_again_every_half_hour_and_nothing_is_asked_in_between():
    cluster = GatedCluster()
    cluster.join()
    cluster.run(10)
    cluster.requests.clear()
    cluster.run(1700)
    assert cluster.requests == []
    cluster.run(2100)
    assert len(cluster.probes()) == 3 and cluster.now() - cluster.record().proof.time < 200
    assert len(cluster.messages()) == 1 and not [pod for pod in cluster.pods if pod.startswith("probe")]


def test_it_asks_for_the_free_gpus_and_no_others():
    cluster = proven()
    cluster.add_workload("a", 3)
    cluster.run(150)
    assert [gpus_of(pod) for pod in cluster.created] == [{GPU: "1"}]


@pytest.mark.parametrize("fault", [probes.wrong_answer, probes.not_injected])
def test_it_finds_what_no_signal_shows(fault):
    cluster = proven("abc")
    cluster.behaviour["a"] = fault
    cluster.run(150)
    assert [cluster.standing(name) for name in "abc"] == [HELD, PASSED, PASSED]


@pytest.mark.parametrize(("fault", "held"), [(probes.wrong_answer, 6), (probes.not_injected, 2)])
def test_the_breaker_limits_it_except_for_wrong_answers(fault, held):
    cluster = proven("abcdef")
    cluster.behaviour |= dict.fromkeys("abcdef", fault)
    cluster.run(600)
    assert sum(cluster.standing(name) == HELD for name in "abcdef") == held
    assert not any(cluster.standing(name) == PASSED for name in "abcdef")


def unpullable(age, units):
    return {"phase": "Pending", "containerStatuses": [waiting("ErrImagePull", "dial tcp: i/o timeout", name="probe")]}


@pytest.mark.parametrize("ending", [probes.preempted, probes.unschedulable, probes.out_of_gpus, unpullable])
def test_one_that_cannot_run_gives_up_at_once_and_leaves_the_record_alone(ending):
    cluster = proven()
    before = cluster.record()
    cluster.behaviour["a"] = ending
    cluster.run(190)
    assert (len(cluster.created), cluster.record()) == (1, before)


def test_a_plugin_that_is_restarting_puts_it_off():
    cluster = proven()
    cluster.add_pod("plugin-a", "a", PLUGIN, state=waiting("ContainerCreating"))
    cluster.run(1000)
    assert (cluster.created, cluster.standing()) == ([], PASSED)


@pytest.mark.parametrize(
    ("pod", "gpus", "is_put_off"),
    [
        ({}, 1, True),
        ({"schedulingGates": [{"name": "kueue.x-k8s.io/admission"}]}, 4, True),
        ({}, 8, False),
        ({}, 0, False),
        ({"nodeSelector": {"eks-gpu/group": "other"}}, 1, False),
        ({"tolerations": []}, 1, False),
    ],
)
def test_it_waits_while_a_pod_that_could_use_the_node_does(pod, gpus, is_put_off):
    cluster = proven()
    cluster.add_workload("", gpus)["spec"] |= {"tolerations": [GPU_TOLERATION], **pod}
    cluster.run(150)
    assert (cluster.created == []) == is_put_off


def test_it_does_not_share_a_gpu_with_a_workload():
    cluster = proven(cluster=GatedCluster(shared=True))
    cluster.add_workload("a")
    cluster.run(400)
    assert cluster.created == []
    del cluster.pods["workload"]
    cluster.run(150)
    assert cluster.probes()


def test_it_keeps_no_empty_node_of_a_pool_alive():
    cluster = PoolCluster()
    cluster.health["train"] = Health(recheck_seconds=100)
    proven(["empty", "used", "kept"], cluster)
    cluster.add_workload("used")
    cluster.nodes["kept"]["metadata"]["annotations"]["karpenter.sh/do-not-disrupt"] = "true"
    cluster.run(1000)
    assert {pod["spec"]["nodeName"] for pod in cluster.created} == {"used", "kept"}


def test_never_means_never():
    cluster = GatedCluster()
    cluster.health["train"] = Health(recheck_seconds=None)
    proven(cluster=cluster).run(4000)
    assert cluster.created == []


def test_one_that_is_put_off_between_two_tries_holds_no_node_for_a_fault_that_may_heal():
    cluster = proven()
    before = cluster.record()
    cluster.behaviour["a"] = lambda age, units: probes.fabric_starting(math.inf, units)
    while not cluster.created:
        cluster.run(0.5)
    cluster.run(1)
    cluster.add_workload("a", 4)
    cluster.run(60)
    assert (len(cluster.created), cluster.standing(), cluster.record()) == (1, PASSED, before)
