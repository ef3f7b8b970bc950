"""What the program makes of pods that the cluster refuses."""

import asyncio
from types import SimpleNamespace

import pulumi
import pytest

from eks_gpu.kube.api import Api
from eks_gpu.resources import admission_watch
from eks_gpu.resources.admission_watch import Refusals
from eks_gpu.resources.resolve.environment import ClusterApi, MockEnvironment

from ..validator.fake_cluster import FakeCluster

DENIED = 'admission webhook "validate.kyverno.svc-fail" denied the request: CPU limits are required'


@pytest.mark.parametrize(
    ("kind", "message", "severity", "job"),
    [
        ("Job", DENIED, "error", "owner"),
        ("Job", 'pods "x" is forbidden: failed quota: compute: must specify limits.cpu', "error", "owner"),
        ("Job", 'pods "x" is forbidden: exceeded quota: compute, requested: pods=1', "warning", None),
        ("Job", 'Internal error occurred: failed calling webhook "w": context deadline exceeded', "warning", None),
        ("ReplicaSet", DENIED, "warning", None),
    ],
)
def test_a_repeated_refusal_is_told_once_and_ends_only_a_job_that_can_never_start(kind, message, severity, job):
    cluster = FakeCluster()
    refusals = Refusals(Api(cluster, cluster), "ours")
    looks = []
    for _ in range(3):
        cluster.refuse_pods("owner", message, kind)
        looks.append([(found.severity, message in found.message, ended) for found, ended in refusals.look()])
        cluster.sleep(5)
    assert looks == [[], [(severity, True, job)], []]


def test_a_refusal_that_is_not_repeated_is_passed_over():
    cluster = FakeCluster()
    refusals = Refusals(Api(cluster, cluster), "ours")
    cluster.refuse_pods("owner", DENIED, "Job")
    assert [list(refusals.look()) for _ in range(3)] == [[], [], []]


def test_ending_the_watch_cancels_no_output_that_the_program_waits_for(monkeypatch):
    monkeypatch.setattr(admission_watch, "_INTERVAL_SECONDS", 0)

    async def main():
        kubeconfig, urn = asyncio.Future(), asyncio.Future()
        provider = SimpleNamespace(kubeconfig=pulumi.Output.from_input(kubeconfig))
        watch = admission_watch.AdmissionWatch(
            SimpleNamespace(cluster_api=ClusterApi(MockEnvironment(), provider)), "namespace"
        )
        resource = SimpleNamespace(urn=pulumi.Output.from_input(urn))
        waiting = asyncio.ensure_future(watch._watch_while_pending(resource, pulumi.Output.from_input("started")))
        await asyncio.sleep(0.05)
        urn.set_result("urn")
        await waiting
        await asyncio.sleep(0.05)
        assert not kubeconfig.cancelled()
        kubeconfig.set_result("text")

    asyncio.run(main())
