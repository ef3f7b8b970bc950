"""The gate on a pool's nodes, and the canary, on the in-memory cluster."""

import json
from dataclasses import replace
from urllib.parse import parse_qsl, urlsplit

import pytest

from eks_gpu.kube.api import Response
from eks_gpu.kube.objects import read_node
from eks_gpu.validator.controller.specs import choose_spec

from .fake_cluster import GPU_TAINT, GPU_TOLERATION, FakeCluster, codes, selected, stamp
from .fake_gate import GENERATION, GatedCluster
from .fake_probes import wrong_answer

POOL, TRIAL = "train", "train-trial"


class PoolCluster(GatedCluster):
    """It adds Karpenter's objects, and no controller: a test makes the claims itself."""

    def __init__(self):
        super().__init__(node_pool=POOL)
        self.claims, self.pending, self.requests_made = {}, [], {}
        self.node_class = {"status": {"conditions": [{"type": "Ready", "status": "True"}]}}
        self.pools = {name: self._pool(name) for name in (POOL, TRIAL)}

    @staticmethod
    def _pool(name):
        template = {
            "metadata": {"labels": {"eks-gpu/canary": "c1"} if name == TRIAL else {}},
            "spec": {"nodeClassRef": {"kind": "EC2NodeClass", "name": "class-1"}},
        }
        spec = {"limits": {"nodes": "0"}, "template": template}
        return {"metadata": {"annotations": {"eks-gpu/attempt": "1"}}, "spec": spec}

    def claim(self, name, *conditions, pool=POOL, **labels):
        self.claims[name] = {
            "metadata": {
                "name": name,
                "creationTimestamp": stamp(self.now()),
                "labels": {"karpenter.sh/nodepool": pool, **labels},
            },
            "spec": {"nodeClassRef": {"name": "class-1"}, "taints": [GPU_TAINT]},
            "status": {"conditions": [{"type": each, "status": "True"} for each in conditions]},
        }

    def launch(self, name, pool=POOL, faulty=False):
        self.claim(name, "Launched", "Registered", pool=pool)
        node = self.join(name)
        node["metadata"]["labels"] |= {"karpenter.sh/nodepool": pool, "eks-gpu/node-class": "class-1"}
        node["metadata"]["ownerReferences"] = [{"kind": "NodeClaim", "name": name}]
        if faulty:
            self.behaviour[name] = wrong_answer

    def reasons(self):
        return [event["reason"] for event in self.events if "Replac" in event.get("reason", "")]

    def __call__(self, method, path, body):
        url = urlsplit(path)
        query, name = dict(parse_qsl(url.query)), url.path.rpartition("/")[2]
        if "/nodepools/" in path:
            if method == "PATCH":
                self.pools[name]["spec"] |= json.loads(body)["spec"]
            answer = self.pools[name]
        elif "/ec2nodeclasses/" in path:
            answer = self.node_class
        elif "/nodeclaims/" in path:
            self.nodes.pop(name, None)
            answer = self.claims.pop(name, {})
        elif "/nodeclaims" in path:
            answer = {"items": selected(list(self.claims.values()), query.get("labelSelector", ""))}
        elif query.get("fieldSelector", "").startswith("spec.nodeName=,"):
            answer = {"items": self.pending}
        elif method == "POST" and name == "jobs":
            answer = self.requests_made[json.loads(body)["metadata"]["name"]] = json.loads(body)
        elif name.startswith("node-request-"):
            answer = self.requests_made.pop(name)
        else:
            return super().__call__(method, path, body)
        return Response(200, json.dumps(answer).encode())

    def run_canary(self):
        self.stop_gate()
        selector = {"eks-gpu/canary": "c1"}
        settings = {"canary": True, "trial_pool": TRIAL, "min_nodes": 1, "strict": True, "selector": selector}
        return self.validate(1, node_group=None, launch_template_version=None, **settings)

    def add_canary(self, name):
        self.claim(name, "Launched", pool=TRIAL, **{"eks-gpu/canary": "c1"})
        self.add_node(name, labels={"eks-gpu/canary": "c1", "karpenter.sh/initialized": "true"})


def fail_nodes(cluster, *names):
    for name in names:
        cluster.launch(name, faulty=True)
        cluster.run(20)


def test_the_fourth_failure_in_an_hour_is_kept_and_the_stop_lasts_through_restarts_and_hours():
    cluster = PoolCluster()
    fail_nodes(cluster, "a", "b")
    cluster.events.clear()
    cluster.start_gate()
    fail_nodes(cluster, "c", "d")
    assert set(cluster.claims) == {"d"} and cluster.reasons() == ["GpuNodeReplaced", "GpuReplacingStopped"]
    cluster.run(5000)
    cluster.events.clear()
    cluster.start_gate()
    fail_nodes(cluster, "e")
    assert set(cluster.claims) == {"d", "e"}
    assert len(cluster.created) <= 5 + 5, "each probe of a kept node would make Karpenter start another"


def test_failures_that_are_spread_out_are_all_replaced():
    cluster = PoolCluster()
    for name in "abcde":
        fail_nodes(cluster, name)
        cluster.run(1500)
    assert cluster.claims == {}


@pytest.mark.parametrize("change", ["revision", "class"])
def test_a_fix_deletes_every_held_node_and_starts_the_count_again(change):
    cluster = PoolCluster()
    fail_nodes(cluster, *"abcdefgh")
    assert len(cluster.claims) == 5
    cluster.pools[POOL]["metadata"]["annotations"]["eks-gpu/attempt"] = "2"
    if change == "class":
        cluster.pools[POOL]["spec"]["template"]["spec"]["nodeClassRef"]["name"] = "class-2"
    cluster.run(20)
    assert cluster.claims == {}
    fail_nodes(cluster, "i")
    assert cluster.claims == {}


def test_the_gate_deletes_neither_a_canary_nor_a_node_that_someone_has_released():
    cluster = PoolCluster()
    cluster.launch("canary", pool=TRIAL, faulty=True)
    cluster.launch("released", faulty=True)
    cluster.nodes["released"]["spec"]["taints"] = [GPU_TAINT]
    cluster.run(60)
    assert cluster.standing("released") == ("failed", True) and len(cluster.claims) == 2


def waiting_pod(**spec):
    return {"metadata": {}, "spec": {"tolerations": [GPU_TOLERATION], **spec}}


@pytest.mark.parametrize(
    ("pending", "other", "is_kept"),
    [
        ([], (), False),
        ([waiting_pod(tolerations=[]), waiting_pod(nodeSelector={"karpenter.sh/nodepool": "other"})], (), False),
        ([waiting_pod()], (), True),
        ([], ("Drifted",), True),
    ],
)
def test_a_claim_that_a_probe_has_caused_goes_unless_something_needs_it(pending, other, is_kept):
    cluster = PoolCluster()
    cluster.claim("earlier")
    cluster.claim("serving", "Registered", "Initialized", *other)
    cluster.run(30)
    cluster.launch("a")
    cluster.pending = pending
    cluster.run(3)
    cluster.claim("spare")
    cluster.run(10)
    assert set(cluster.claims) == {"earlier", "serving", "a", *(["spare"] if is_kept else [])}


def test_a_canary_that_is_lost_is_followed_by_another_and_everything_is_let_go():
    cluster = PoolCluster()
    cluster.claim("stale", pool=TRIAL, **{"eks-gpu/canary": "c0"})
    limits = []
    cluster.at(10, lambda: (limits.append(cluster.pools[TRIAL]["spec"]["limits"]["nodes"]), cluster.add_canary("spot")))
    cluster.at(10, lambda: cluster.advertise("spot", {}))
    cluster.at(20, lambda: (cluster.nodes.pop("spot"), cluster.claims.pop("spot")))
    cluster.at(40, lambda: cluster.requests_made and cluster.add_canary("second"))
    report = cluster.run_canary()
    assert (report["status"], limits) == ("passed", ["1"])
    assert (cluster.claims, cluster.requests_made, cluster.pools[TRIAL]["spec"]["limits"]) == ({}, {}, {"nodes": "0"})


@pytest.mark.parametrize(
    ("condition", "seconds"), [("AMIsReady", range(60)), ("ValidationSucceeded", range(1800, 1900))]
)
def test_a_class_that_is_not_ready_is_named_and_waited_for_only_where_that_can_help(condition, seconds):
    cluster = PoolCluster()
    cluster.node_class["status"]["conditions"] = [
        {"type": "Ready", "status": "False"},
        {"type": condition, "status": "False", "message": "Karpenter's own words"},
    ]
    report = cluster.run_canary()
    assert codes(report) == {"node-class-not-ready"} and int(cluster.elapsed) in seconds
    assert f"{condition}: Karpenter's own words" in report["findings"][0]["message"]


def test_an_instance_that_never_joins_is_named_and_deleted():
    cluster = PoolCluster()
    cluster.at(5, lambda: cluster.claim("lost", "Launched", pool=TRIAL, **{"eks-gpu/canary": "c1"}))
    assert (codes(cluster.run_canary()), cluster.claims) == ({"node-join-failed"}, {})


def test_a_job_that_a_later_update_has_overtaken_leaves_the_new_canary_alone():
    cluster = PoolCluster()

    def later_update():
        cluster.pools[TRIAL]["spec"]["template"]["metadata"]["labels"]["eks-gpu/canary"] = "c2"
        cluster.claim("newer", pool=TRIAL, **{"eks-gpu/canary": "c2"})

    cluster.at(7, later_update)
    assert codes(cluster.run_canary()) == {"canary-not-started"}
    assert (set(cluster.claims), cluster.pools[TRIAL]["spec"]["limits"]) == ({"newer"}, {"nodes": "1"})


@pytest.mark.parametrize("has_workload", [False, True])
def test_in_someone_elses_pool_a_node_that_never_got_ready_goes_unless_a_workload_is_on_it(has_workload):
    cluster = PoolCluster()
    cluster.stop_gate()
    cluster.claim("earlier", team="ml")
    cluster.sleep(60)

    def start_node():
        cluster.claim("new", "Launched", "Registered", team="ml")
        cluster.claims["new"]["status"]["nodeName"] = "new"
        cluster.at(72, lambda: cluster.claim("later", team="ml"))
        cluster.add_node("new", gpus=0, plugin=False, labels={"team": "ml"})
        if has_workload:
            cluster.add_workload("new", gpus=0)

    cluster.at(70, start_node)
    settings = {"canary": True, "min_nodes": 1, "selector": {"team": "ml"}}
    assert cluster.validate(1, node_group=None, launch_template_version=None, **settings)["status"] == "failed"
    assert set(cluster.claims) == {"earlier", "later", *(["new"] if has_workload else [])}


def test_the_successor_of_another_pools_node_is_no_spare():
    cluster = PoolCluster()
    cluster.claim("theirs", "Registered", "Initialized", "DisruptionReason", pool="other")
    cluster.launch("a")
    cluster.run(3)
    cluster.claim("successor")
    cluster.run(10)
    assert "successor" in cluster.claims


def test_a_canary_whose_startup_taint_stays_has_not_passed():
    cluster = PoolCluster()
    cluster.add_canary("a")
    del cluster.nodes["a"]["metadata"]["labels"]["karpenter.sh/initialized"]
    report = cluster.run_canary()
    assert (report["status"], codes(report), cluster.claims) == ("failed", {"canary-not-initialized"}, {})


@pytest.mark.parametrize(("pool_nodes", "status"), [(1, "passed"), (2, "failed")])
def test_a_group_takes_over_from_a_pool_of_its_name_only_with_as_many_nodes(pool_nodes, status):
    cluster = FakeCluster()
    cluster.add_node("new")
    for number in range(pool_nodes):
        cluster.add_node(f"old-{number}", labels={"eks.amazonaws.com/nodegroup": None, "eks-gpu/node-class": "c"})
    assert cluster.validate(1)["status"] == status


def test_a_canarys_settings_never_apply_to_a_serving_node():
    cluster = PoolCluster()
    cluster.launch("a")
    serving = replace(cluster.group, name="serving", node_labels=GENERATION | {"eks-gpu/node-class": "class-1"})
    trial = replace(cluster.group, name="trial", created=9, node_labels=GENERATION | {"eks-gpu/canary": "c1"})
    assert choose_spec(read_node(cluster.nodes["a"]), [trial, serving], cluster.group, cluster.now()) == serving
    cluster.nodes["a"]["metadata"]["labels"]["eks-gpu/canary"] = "c1"
    assert choose_spec(read_node(cluster.nodes["a"]), [trial, serving], cluster.group, cluster.now()) == trial


@pytest.mark.parametrize("is_deleted", [True, False])
def test_a_node_whose_claim_was_deleted_as_it_joined_gets_no_workload(is_deleted):
    cluster = PoolCluster()
    cluster.launch("a")
    if is_deleted:
        cluster.claims["a"]["metadata"]["deletionTimestamp"] = stamp(cluster.now())
    cluster.run(30)
    assert any(each["key"].startswith("startup-taint") for each in cluster.nodes["a"]["spec"]["taints"]) == is_deleted
