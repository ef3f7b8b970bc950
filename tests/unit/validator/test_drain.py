"""A drain, against an API server that applies the Eviction API's rules."""

import json
import re
from urllib.parse import parse_qsl, urlsplit

import pytest

from eks_gpu.kube.api import Api, ApiError, Response
from eks_gpu.kube.drain import Drain, uncordon

from .fake_cluster import START, stamp

PATIENCE = 100


class Server:
    """A budget allows as many evictions as its `allows` says. An evicted pod goes at once, unless it `lingers`."""

    def __init__(self):
        self.time, self.nodes, self.pods, self.budgets, self.evicted = START, {}, {}, [], []
        self.on_eviction, self.answer, self.is_down = lambda pod: None, None, False
        self.api = Api(self, self, attempts=2)
        self.drain = Drain(self.api, {"labelSelector": "group=old"}, "me", PATIENCE)
        self.add_node("old-1")

    def now(self):
        return self.time

    def sleep(self, seconds):
        self.time += seconds

    def add_node(self, name, group="old", **spec):
        metadata = {"name": name, "uid": name, "labels": {"group": group}, "creationTimestamp": stamp(START)}
        self.nodes[name] = {"metadata": metadata, "spec": spec}

    def add_pod(self, name, node="old-1", *, owner="ReplicaSet", phase="Running", tolerations=(), **metadata):
        owners = [{"kind": owner, "uid": f"owner-of-{name[0]}", "controller": True}] if owner else []
        own = {
            "name": name,
            "namespace": "ml",
            "uid": name,
            "creationTimestamp": stamp(START),
            "labels": {"app": name[0]},
        }
        spec = {"nodeName": node, "containers": [{"name": "main"}], "tolerations": list(tolerations)}
        self.pods[name] = {"metadata": own | {"ownerReferences": owners} | metadata, "spec": spec}
        self.pods[name]["status"] = {"phase": phase}

    def add_budget(self, app, allows, namespace="ml"):
        spec = {"selector": {"matchExpressions": [{"key": "app", "operator": "In", "values": [app]}]}}
        self.budgets.append(
            {"metadata": {"name": f"keep-{app}", "namespace": namespace}, "spec": spec, "allows": allows}
        )
        self.budgets[-1]["app"] = app
        return self.budgets[-1]

    def cordoned(self):
        return {name for name, node in self.nodes.items() if node["spec"].get("unschedulable")}

    def run(self, each_round=lambda: None):
        while (obstacles := self.drain.step()) and not self.drain.is_stuck:
            self.time += 10
            each_round()
        return list(map(str, obstacles))

    def __call__(self, method, path, body):
        url = urlsplit(path)
        query = dict(parse_qsl(url.query))
        if self.is_down:
            return Response(0, b"connection refused")
        if found := re.fullmatch(r"/api/v1/namespaces/ml/pods/(.+)/eviction", url.path):
            return self.answer or self.evict(found[1])
        if method == "PATCH":
            node, patch = self.nodes[url.path.rpartition("/")[2]], json.loads(body)
            node["metadata"]["labels"] |= patch["metadata"]["labels"]
            node["spec"] |= patch["spec"]
            return Response(200, b"{}")
        assert method == "GET", "A drain deletes no pod by itself."
        key, _, value = query.get("labelSelector", query.get("fieldSelector", "")).partition("=")
        items = {
            "nodes": [each for each in self.nodes.values() if each["metadata"]["labels"].get(key) == value],
            "pods": [each for each in self.pods.values() if each["spec"]["nodeName"] == value],
            "poddisruptionbudgets": self.budgets,
        }[url.path.rpartition("/")[2]]
        return Response(200, json.dumps({"items": items}).encode())

    def evict(self, name):
        pod = self.pods[name]
        assert pod["spec"]["nodeName"] in self.cordoned()
        for budget in self.budgets:
            if (budget["app"], budget["metadata"]["namespace"]) == (name[0], "ml"):
                if not budget["allows"]:
                    return Response(429, b"Cannot evict pod as it would violate the pod's disruption budget.")
                budget["allows"] -= 1
        self.evicted.append(name)
        if pod["metadata"].get("lingers"):
            pod["metadata"]["deletionTimestamp"] = stamp(self.time + pod["metadata"]["lingers"])
        else:
            del self.pods[name]
        self.on_eviction(name)
        return Response(201, b"{}")


@pytest.fixture
def server():
    return Server()


def test_only_workloads_are_evicted_and_one_without_a_controller_is_named(server):
    server.add_node("new-1", group="new")
    server.add_pod("a1")
    server.add_pod("bare", owner=None)
    server.add_pod("elsewhere", "new-1")
    server.add_pod("daemon", owner="DaemonSet")
    server.add_pod("mirror", owner=None, annotations={"kubernetes.io/config.mirror": "x"})
    server.add_pod("finished", phase="Succeeded")
    server.add_pod("probe", owner=None, labels={"eks-gpu/probe": "gate"})
    server.add_budget("a", 0, namespace="other")
    assert server.run() == []
    assert (sorted(server.evicted), server.drain.bare_pods, server.cordoned()) == (
        ["a1", "bare"],
        ["ml/bare"],
        {"old-1"},
    )


def test_a_budget_that_refuses_is_named_and_no_unprotected_pod_ends_for_nothing(server):
    server.add_pod("a1")
    server.add_pod("b1")
    server.add_budget("a", 0)
    assert server.run() == ["The pod ml/a1 on old-1 is protected by the PodDisruptionBudget ml/keep-a."]
    assert (server.evicted, server.time - START) == ([], PATIENCE)


def test_the_timeout_starts_again_with_each_pod_that_leaves(server):
    for number in range(5):
        server.add_pod(f"a{number}")
    budget = server.add_budget("a", 0)
    assert server.run(lambda: budget.update(allows=int((server.time - START) % 80 == 0))) == []
    assert len(server.evicted) == 5 and server.time - START > 3 * PATIENCE


def test_a_node_that_joins_meanwhile_is_drained_too(server):
    server.add_pod("a1")
    server.add_budget("a", 2)
    server.on_eviction = lambda name: name == "a1" and (server.add_node("old-2"), server.add_pod("a2", "old-2"))
    assert (server.run(), server.evicted, server.cordoned()) == ([], ["a1", "a2"], {"old-1", "old-2"})


def test_only_its_own_cordons_are_lifted(server):
    server.add_node("by-hand", unschedulable=True)
    server.run()
    uncordon(server.api, "another")
    assert server.cordoned() == {"old-1", "by-hand"}
    uncordon(server.api, "me")
    assert server.cordoned() == {"by-hand"}


def test_it_waits_for_a_grace_period_but_not_for_a_pod_that_will_never_go(server):
    server.add_pod("a1", lingers=30)
    assert server.run() == []
    assert server.evicted == ["a1"] and 30 < server.time - START <= PATIENCE


def test_a_grace_period_longer_than_the_timeout_keeps_the_node(server):
    server.add_pod("a1", lingers=3600)
    assert server.run() == ["The pod ml/a1 on old-1 has not ended yet."]


def test_a_running_validation_is_awaited_and_not_evicted(server):
    server.add_pod("job", owner="Job", labels={"app.kubernetes.io/name": "eks-gpu-validator"})
    assert server.run(lambda: server.pods["job"]["status"].update(phase="Succeeded")) == []
    assert (server.evicted, server.time - START) == ([], 10)


@pytest.mark.parametrize("has_budget", [False, True])
def test_a_pod_that_tolerates_the_cordon_is_not_evicted_for_ever(server, has_budget):
    def start(_=None):
        server.add_pod(f"a{len(server.evicted)}", tolerations=[{"operator": "Exists"}])

    start()
    server.on_eviction = start
    if has_budget:
        server.add_budget("a", 1000)
    obstacles = server.run()
    assert len(server.evicted) == (4 if has_budget else 1)
    assert ["tolerates the cordon" in each for each in obstacles] == [True] * has_budget


def test_an_eviction_that_is_forbidden_ends_the_drain_at_once(server):
    server.add_pod("a1")
    server.answer = Response(403, b'User "ci" cannot create resource "pods/eviction"')
    (obstacle,) = server.run()
    assert "pods/eviction" in obstacle and server.time == START


def test_a_cluster_that_cannot_be_read_is_not_empty(server):
    server.is_down = True
    with pytest.raises(ApiError):
        server.run()
