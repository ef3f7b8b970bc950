"""What the program makes of pods that the cluster refuses, and how it reaches the cluster to see them."""

import asyncio
import base64
import json
import sys
from types import SimpleNamespace

import pulumi
import pytest
from cryptography.hazmat.primitives.asymmetric import ec

from eks_gpu.kube.api import Api
from eks_gpu.kube.https import Https
from eks_gpu.kube.kubeconfig import UnusableKubeconfigError, connect
from eks_gpu.resources import admission
from eks_gpu.resources.admission import Refusals
from eks_gpu.resources.resolve.environment import ClusterApi, MockEnvironment
from tests.sandbox.cluster.certificates import certificate_pem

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


def kubeconfig(user, server="https://127.0.0.1:1"):
    authority = base64.b64encode(certificate_pem(ec.generate_private_key(ec.SECP256R1())).encode()).decode()
    cluster = {"server": server, "certificate-authority-data": authority}
    users = {"current": user, "other": {"token": "the other's"}}
    return json.dumps(
        {
            "clusters": [{"name": "eks", "cluster": cluster}],
            "users": [{"name": name, "user": each} for name, each in users.items()],
            "contexts": [{"name": name, "context": {"cluster": "eks", "user": name}} for name in users],
            "current-context": "current",
        }
    )


def test_the_token_comes_from_the_chosen_contexts_user(monkeypatch):
    monkeypatch.setattr(Https, "send", lambda self, method, path, body, token: token)
    script = "import json, os; print(json.dumps({'status': {'token': os.environ['PROFILE']}}))"
    plugin = {"command": sys.executable, "args": ["-c", script], "env": [{"name": "PROFILE", "value": "prod"}]}
    config = kubeconfig({"exec": plugin})
    assert [connect(config, context)("GET", "/", None) for context in (None, "other")] == ["prod", "the other's"]


@pytest.mark.parametrize(
    "config", [None, "/home/me/secret", "{secret", kubeconfig({"client-key-data": "secret"})], ids=range(4)
)
def test_a_kubeconfig_of_another_form_is_not_used_or_quoted(config):
    with pytest.raises(UnusableKubeconfigError) as raised:
        connect(config)("GET", "/", None)
    assert "secret" not in str(raised.value)


def test_ending_the_watch_cancels_no_output_that_the_program_waits_for(monkeypatch):
    monkeypatch.setattr(admission, "_INTERVAL_SECONDS", 0)

    async def main():
        kubeconfig, urn = asyncio.Future(), asyncio.Future()
        provider = SimpleNamespace(kubeconfig=pulumi.Output.from_input(kubeconfig))
        watch = admission.AdmissionWatch(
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
