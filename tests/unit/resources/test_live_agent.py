"""What the program reads of AWS's node monitoring agent, and the one that `createCluster` installs."""

import asyncio
import json
from types import SimpleNamespace
from urllib.parse import unquote

import pulumi

from eks_gpu.kube.api import Api, Clock, Response
from eks_gpu.planning.facts import AgentDaemon, LiveAgent
from eks_gpu.resources.resolve.live_agent import live_agent
from stacks.cluster import _monitoring_agent

from .mocks import run

TOLERATIONS = [{"key": "nvidia.com/gpu", "operator": "Exists"}]
TERMS = [{"matchExpressions": [{"key": "kubernetes.io/arch", "operator": "In", "values": ["amd64"]}]}]
LINUX = {"kubernetes.io/os": "linux"}


def daemon_set(name, **metadata):
    affinity = {"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": TERMS}}}
    pod = {"tolerations": TOLERATIONS, "nodeSelector": LINUX, "affinity": affinity}
    return {"metadata": {"namespace": "health", "name": name, **metadata}, "spec": {"template": {"spec": pod}}}


def read(by_label, status=200):
    def request(method, path, body):
        items = [item for label, item in by_label.items() if label in unquote(path)]
        return Response(status, json.dumps({"metadata": {}, "items": items}).encode())

    async def connect():
        return Api(request, Clock())

    return asyncio.run(live_agent(SimpleNamespace(connect=connect)))


def test_both_daemon_sets_are_found_by_the_charts_labels():
    found = read(
        {
            "app.kubernetes.io/name=eks-node-monitoring-agent": daemon_set("nma"),
            "k8s-app=dcgm-server": daemon_set("dcgm-server", annotations={"meta.helm.sh/release-name": "mine"}),
        }
    )
    assert found.node_agent == AgentDaemon("health", "nma", TOLERATIONS, LINUX, TERMS)
    assert found.dcgm_server == AgentDaemon("health", "dcgm-server", TOLERATIONS, LINUX, TERMS, "mine")


def test_a_daemon_set_that_is_being_deleted_does_not_count():
    assert read({"k8s-app=dcgm-server": daemon_set("dcgm-server", deletionTimestamp="now")}) == LiveAgent()


def test_a_deployer_who_may_not_list_daemon_sets_is_not_stopped():
    assert read({"k8s-app=dcgm-server": daemon_set("dcgm-server")}, status=403) == LiveAgent()


def test_the_agent_of_a_created_cluster_tolerates_every_taint():
    cluster = SimpleNamespace(eks_cluster=SimpleNamespace(name="ml"))
    (add_on,) = (
        run(lambda: _monitoring_agent(cluster, pulumi.ComponentResource("test:index:System", "system"), {}))
        .inputs("Addon")
        .values()
    )
    assert add_on["addonName"] == "eks-node-monitoring-agent"
    assert json.loads(add_on["configurationValues"]) == {"dcgmAgent": {"tolerations": [{"operator": "Exists"}]}}
