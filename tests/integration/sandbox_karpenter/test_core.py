"""Karpenter's core: scheduling, limits, drift and deletion."""

import time

import pytest

from .bench import CLAIMS, CLASSES, GPU, PODS, POOLS, QUIET_SECONDS, STARTUP, TAINT, Bench

pytestmark = pytest.mark.exhaustive


def test_a_pending_pod_gets_one_node_once_the_limit_allows(bench):
    bench.pool(limit=0, types=["g5.4xlarge", "g5.xlarge"], capacity=["on-demand", "spot"])
    bench.pod()
    assert "node limits have been exhausted" in bench.wait_for_event("FailedScheduling")
    assert bench.claims() == []

    bench.api.request("PATCH", f"{POOLS}/gpu", {"spec": {"limits": {"nodes": 1}}})
    claim = bench.wait_for_claim("Initialized", "Initialized")
    bench.wait_for_running()
    bench.pod("second")
    time.sleep(QUIET_SECONDS)

    assert len(bench.claims()) == 1
    node = bench.node(claim)
    assert node["spec"]["taints"] == [TAINT]
    assert node["metadata"]["finalizers"] == ["karpenter.sh/termination"]
    assert node["metadata"]["ownerReferences"][0]["uid"] == claim["metadata"]["uid"]
    assert node["metadata"]["labels"].items() >= {
        ("node.kubernetes.io/instance-type", "g5.xlarge"),
        ("karpenter.sh/capacity-type", "spot"),
        ("karpenter.sh/nodepool", "gpu"),
        ("karpenter.sh/initialized", "true"),
        ("karpenter.k8s.aws/instance-gpu-name", "a10g"),
    }
    assert bench.sandbox.aws.leftovers() == [f"instance {bench.sandbox.karpenter.instances()[0].id}"]


def test_a_startup_taint_holds_the_node_and_no_other_comes_until_its_claim_is_deleted(bench):
    bench.pool(limit=5, startupTaints=[STARTUP])
    bench.pod()
    held = bench.wait_for_claim("Initialized", "StartupTaintsExist")
    time.sleep(QUIET_SECONDS)
    assert len(bench.claims()) == 1

    bench.api.discard(f"{CLAIMS}/{held['metadata']['name']}")
    bench.wait_for(lambda: held["metadata"]["uid"] not in [each["metadata"]["uid"] for each in bench.claims()])
    assert held["status"]["nodeName"] not in bench.sandbox.cluster.nodes()
    bench.lift_startup_taint(bench.wait_for_claim("Initialized", "StartupTaintsExist"))
    bench.wait_for_running()
    assert len(bench.sandbox.karpenter.instances()) == 1


def test_drift_replaces_one_node_at_a_time_even_at_the_limit(bench):
    bench.pool(limit=2)
    bench.deployment(2)
    bench.wait_for_running(2)
    old = set(bench.sandbox.cluster.nodes())
    bench.node_class("next")
    bench.pool(limit=2, node_class="next", label="two", startupTaints=[STARTUP])

    for remaining in (2, 1):
        replacement = bench.wait_for_claim("Initialized", "StartupTaintsExist")
        time.sleep(QUIET_SECONDS)
        assert len(bench.claims()) == 3
        assert len(old & set(bench.sandbox.cluster.nodes())) == remaining
        bench.lift_startup_taint(replacement)
        bench.wait_for(lambda remaining=remaining: len(old & set(bench.sandbox.cluster.nodes())) < remaining)

    bench.wait_for_running(2)
    bench.wait_for(lambda: [each["metadata"]["labels"]["edition"] for each in bench.claims()] == ["two", "two"])


def test_a_pod_that_forbids_disruption_holds_up_drift_and_the_deletion_of_its_pool(bench):
    bench.pool()
    bench.pod(annotations={"karpenter.sh/do-not-disrupt": "true"})
    bench.wait_for_running()
    bench.node_class(tags={"changed": "yes"})
    bench.wait_for_claim("Drifted", "NodeClassDrift")
    time.sleep(QUIET_SECONDS)
    assert len(bench.claims()) == 1

    bench.api.discard(f"{POOLS}/gpu", propagationPolicy="Foreground")
    bench.api.discard(f"{CLASSES}/gpu")
    bench.wait_for_claim("Drained", "Draining")
    time.sleep(QUIET_SECONDS)
    assert bench.api.find(f"{POOLS}/gpu") and bench.api.find(f"{CLASSES}/gpu")

    bench.api.request("PATCH", f"{PODS}/work", {"metadata": {"annotations": None}})
    bench.wait_for(lambda: not bench.api.find(f"{POOLS}/gpu") and not bench.api.find(f"{CLASSES}/gpu"))
    assert [event.pod for event in bench.sandbox.cluster.history.of("pod-evicted")] == ["default/work"]
    assert bench.sandbox.aws.leftovers() == []
    assert bench.api.items("/api/v1/nodes") == []


def test_an_empty_node_goes_and_a_lost_or_expired_one_is_replaced(bench):
    bench.pool(idle="1s")
    bench.deployment(1)
    bench.wait_for_running()
    (lost,) = bench.sandbox.cluster.nodes()
    bench.sandbox.cluster.terminate(lost)
    bench.wait_for(lambda: bench.sandbox.cluster.nodes() and len(bench.claims()) == 1)
    bench.deployment(0)
    bench.wait_for(lambda: not bench.claims())

    bench.pool(expireAfter="3s", startupTaints=[STARTUP])
    bench.deployment(1)
    bench.wait_for(lambda: len(bench.sandbox.cluster.history.of("node-left")) == 3)


def test_deleting_a_node_ends_its_claim_and_its_instance(bench):
    bench.pool()
    bench.pod()
    bench.wait_for_running()
    (node,) = bench.sandbox.cluster.nodes()
    bench.pool(limit=0)

    bench.api.discard(f"/api/v1/nodes/{node}")

    bench.wait_for(lambda: not bench.claims() and not bench.api.items("/api/v1/nodes"))
    assert bench.sandbox.aws.leftovers() == []
    assert [event.pod for event in bench.sandbox.cluster.history.of("pod-evicted")] == ["default/work"]


def test_a_burst_of_pods_overshoots_the_limit(bench):
    bench.deployment(3)
    bench.wait_for_the_scheduler_to_try(3)
    bench.pool(limit=1)
    bench.wait_for(lambda: len(bench.claims()) > 1)


def test_a_deployments_pods_come_in_one_batch_in_which_a_limit_on_storage_holds(bench):
    bench.pool(limit=9, types=["g5.xlarge", "g5.12xlarge"], other_limits={"ephemeral-storage": "40Gi"})
    bench.deployment(12)
    bench.wait_for(lambda: len(bench.sandbox.karpenter.instances()) == 2)
    time.sleep(QUIET_SECONDS)
    assert [each.machine.instance_type for each in bench.sandbox.karpenter.instances()] == ["g5.12xlarge"] * 2


def test_a_limit_on_gpus_holds_within_a_burst_and_after_it(bench):
    bench.deployment(3)
    bench.wait_for_the_scheduler_to_try(3)
    bench.pool(limit=10, other_limits={GPU: 2})
    bench.wait_for_running(2)
    time.sleep(QUIET_SECONDS)
    assert len(bench.claims()) == 2
    assert "exceed limits" in bench.wait_for_event("FailedScheduling")


def test_drift_spares_the_old_node_when_its_replacement_is_deleted(bench):
    bench.pool()
    bench.deployment(1)
    bench.wait_for_running()
    old = bench.wait_for_claim("Initialized", "Initialized")
    bench.pool(label="two", startupTaints=[STARTUP])
    replacement = bench.wait_for_claim("Initialized", "StartupTaintsExist")
    assert "karpenter.sh/disrupted" in [taint["key"] for taint in bench.node(old)["spec"]["taints"]]

    bench.pool(limit=0, label="two", startupTaints=[STARTUP])
    bench.api.discard(f"{CLAIMS}/{replacement['metadata']['name']}")
    bench.wait_for(lambda: bench.node(old)["spec"]["taints"] == [TAINT])
    time.sleep(QUIET_SECONDS)
    assert [claim["metadata"]["uid"] for claim in bench.claims()] == [old["metadata"]["uid"]]
    assert bench.sandbox.cluster.history.of("pod-evicted") == []


def test_a_type_that_no_zone_offers_gets_an_event_and_no_claim(bench):
    bench.sandbox.aws.set_offerings("g5.xlarge", [])
    bench.pool()
    bench.pod()
    bench.wait_for_event("NoCompatibleInstanceTypes")
    assert "filtered out all available instance types" in bench.wait_for_event("FailedScheduling")
    assert bench.api.items("/api/v1/events?fieldSelector=involvedObject.kind=NodeClaim") == []
    assert bench.claims() == []


def test_a_pod_that_names_a_node_gets_none(bench):
    bench.pool()
    term = {"matchFields": [{"key": "metadata.name", "operator": "In", "values": ["absent"]}]}
    bench.pod(
        affinity={"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": [term]}}}
    )
    time.sleep(2 * QUIET_SECONDS)
    assert bench.claims() == []


def test_an_overlay_lets_pods_share_a_node_that_is_yet_to_come(sandbox):
    bench = Bench(sandbox, node_overlay=True)
    spec = {
        "requirements": [{"key": "karpenter.sh/nodepool", "operator": "In", "values": ["gpu"]}],
        "capacity": {GPU: "4"},
    }
    overlay = {"apiVersion": "karpenter.sh/v1alpha1", "kind": "NodeOverlay", "metadata": {"name": "gpu"}, "spec": spec}
    bench.api.apply("/apis/karpenter.sh/v1alpha1/nodeoverlays", overlay)
    bench.node_class(family="AL2023")
    bench.pool(limit=5)
    bench.deployment(3)
    bench.wait_for_claim("Initialized", "ResourceNotRegistered")
    time.sleep(QUIET_SECONDS)
    assert len(bench.claims()) == 1
