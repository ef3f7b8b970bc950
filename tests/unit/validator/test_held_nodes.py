"""A pool neither gets stuck behind the nodes that its gate holds, nor goes on paying for them."""

import json
from dataclasses import replace

import pytest

from eks_gpu.kube.api import Response

from .fake_cluster import START
from .fake_pools import POOL, PoolCluster, waiting_pod


def pool_with_pods(count):
    cluster = PoolCluster()
    cluster.pending = [waiting_pod()] * count
    return cluster


def start(cluster, *names, faulty=False, **options):
    for name in names:
        cluster.launch(name, faulty=faulty, **options)
        cluster.run(20)


def fail(cluster, *names, **options):
    start(cluster, *names, faulty=True, **options)


def stopped(held, pods):
    """A pool that has replaced three nodes, and holds these."""
    cluster = pool_with_pods(pods)
    fail(cluster, "x", "y", "z", *held)
    assert set(cluster.claims) == set(held)
    return cluster


def buy_while(cluster, is_short, seconds):
    """As Karpenter does with a bad image. Returns when it bought each node."""
    end, times = cluster.elapsed + seconds, []
    while cluster.elapsed < end:
        if is_short():
            times.append(cluster.elapsed)
            cluster.launch(f"bought-{len(times)}", faulty=True)
        cluster.run(64)
    return times


def test_the_fourth_failure_in_a_row_is_kept_and_the_stop_lasts_through_restarts_and_hours():
    cluster = pool_with_pods(2)
    fail(cluster, "a", "b")
    cluster.events.clear()
    cluster.start_gate()
    fail(cluster, "c", "d")
    assert set(cluster.claims) == {"d"} and cluster.reasons() == ["GpuNodeReplaced", "GpuReplacingStopped"]
    cluster.run(5000)
    cluster.events.clear()
    cluster.start_gate()
    fail(cluster, "e")
    assert set(cluster.claims) == {"d", "e"}
    assert len(cluster.created) == 5 + 1, "each probe of a kept node would make Karpenter start another"


def test_failures_in_a_row_stop_the_replacing_however_slowly_they_come():
    cluster = pool_with_pods(1)
    for name in "abcd":
        cluster.run(2000)
        cluster.start_gate()
        fail(cluster, name)
    assert set(cluster.claims) == {"d"}


def test_the_stop_outlasts_the_nodes_that_were_kept():
    cluster = stopped("a", pods=1)
    cluster.lose("a")
    cluster.run(4000)
    fail(cluster, "b")
    assert set(cluster.claims) == {"b"}


def test_a_pass_ends_the_stop_even_if_its_node_is_lost_and_the_controller_restarts():
    cluster = stopped("a", pods=1)
    start(cluster, "good")
    cluster.lose("good")
    cluster.start_gate()
    fail(cluster, "b", "c")
    assert cluster.claims == {}


@pytest.mark.parametrize(("good", "replaced"), [(1, 4), (7, 10), (12, 10)])
def test_each_good_node_allows_one_more_replacement_in_a_row_up_to_ten(good, replaced):
    cluster = pool_with_pods(1)
    for number in range(good):
        cluster.launch(f"good-{number}")
    cluster.run(20)
    times = buy_while(cluster, lambda: len(cluster.claims) == good, 1200)
    assert len(times) == replaced + 1 and cluster.reasons()[-1] == "GpuReplacingStopped"


def test_nodes_of_an_earlier_image_do_not_vouch_for_the_new_one_and_their_successor_stays():
    """No pod is pending, yet Karpenter would buy another successor for as long as the old node is there."""
    cluster = PoolCluster()
    start(cluster, "old")
    cluster.mark("old", "Initialized", "Drifted")
    assert len(buy_while(cluster, lambda: len(cluster.claims) == 1, 5000)) == 4


def test_with_passes_in_between_ten_nodes_are_replaced_in_an_hour_and_the_next_after_it():
    cluster = pool_with_pods(1)
    for number in range(11):
        fail(cluster, f"bad-{number}")
        start(cluster, f"good-{number}")
        cluster.lose(f"good-{number}")
    assert set(cluster.claims) == {"bad-10"} and cluster.reasons()[-1] == "GpuReplacingPaused"
    cluster.run(3300)
    assert cluster.claims == {}


def test_passes_of_one_type_do_not_keep_up_the_buying_of_another_that_always_fails():
    cluster = pool_with_pods(1)
    for number in range(11):
        fail(cluster, f"bad-{number}", kind="g5.12xlarge", gpus=4)
        start(cluster, f"good-{number}")
        cluster.lose(f"good-{number}")
        cluster.run(400)
    assert set(cluster.claims) == {"bad-10"} and cluster.reasons()[-1] == "GpuReplacingStopped"


@pytest.mark.parametrize("change", ["revision", "class"])
def test_a_fix_deletes_every_held_node_and_starts_the_count_again(change):
    cluster = stopped("abcde", pods=5)
    cluster.pools[POOL]["metadata"]["annotations"]["eks-gpu/attempt"] = "2"
    if change == "class":
        cluster.pools[POOL]["spec"]["template"]["spec"]["nodeClassRef"]["name"] = "class-2"
    cluster.run(20)
    assert cluster.claims == {}
    fail(cluster, *"ijk")
    assert cluster.claims == {}


def test_a_kept_node_goes_when_aws_changes_the_image():
    cluster = stopped("a", pods=1)
    cluster.mark("a", "Drifted")
    cluster.run(20)
    assert cluster.claims == {}


def test_held_nodes_go_with_their_pods_but_for_one_that_stays_an_hour_through_a_restart():
    cluster = stopped("abcd", pods=4)
    cluster.run(1000)
    cluster.pending = cluster.pending[:2]
    cluster.run(20)
    assert set(cluster.claims) == {"a", "b"}
    cluster.pending = []
    cluster.run(3000)
    cluster.start_gate()
    cluster.run(550)
    assert set(cluster.claims) == {"a"}
    cluster.run(100)
    assert cluster.claims == {}


def test_nodes_that_fail_one_by_one_after_their_pods_have_gone_all_go_but_one():
    cluster = stopped("a", pods=0)
    for name in "bcdefg":
        cluster.launch(name, faulty=True, age=30 * "abcdefg".index(name))
        cluster.run(20)
    assert set(cluster.claims) == {"a"}


ELSEWHERE = {"key": "topology.kubernetes.io/zone", "operator": "In", "values": ["elsewhere"]}


@pytest.mark.parametrize(
    "spec",
    [
        {"tolerations": []},
        {"nodeSelector": {"team": "other"}},
        {"schedulingGates": [{"name": "queue"}]},
        {
            "affinity": {
                "nodeAffinity": {
                    "requiredDuringSchedulingIgnoredDuringExecution": {
                        "nodeSelectorTerms": [{"matchExpressions": [ELSEWHERE]}]
                    }
                }
            }
        },
    ],
)
def test_a_pod_that_waits_for_something_else_keeps_no_node(spec):
    cluster = stopped("abc", pods=3)
    cluster.pending = [waiting_pod(**spec)] * 3
    cluster.run(20)
    assert set(cluster.claims) == {"a"}


@pytest.mark.parametrize("pods", [0, 1])
def test_the_deleting_ends_if_karpenter_keeps_buying_for_a_reason_that_cannot_be_seen(pods):
    cluster = stopped("a", pods=pods)
    times = buy_while(cluster, lambda: len(cluster.claims) < 2, 5000)
    assert len(times) == 5 and times[-1] < 1000


@pytest.mark.parametrize("reason", ["failed", "outdated", "unwanted"])
def test_no_node_is_deleted_under_a_users_pod(reason):
    cluster = PoolCluster() if reason == "failed" else stopped("a", pods=1)
    cluster.launch("b", faulty=True)
    cluster.add_workload("b", gpus=0)
    cluster.run(20)
    if reason == "outdated":
        cluster.pools[POOL]["metadata"]["annotations"]["eks-gpu/attempt"] = "2"
    cluster.run(60)
    assert "b" in cluster.claims and any("The pod is team/workload" in each for each in cluster.messages("b"))
    del cluster.pods["workload"]
    cluster.run(20)
    assert "b" not in cluster.claims


@pytest.mark.parametrize("owner", ["DaemonSet", "ClusterPolicy"])
def test_the_pods_of_the_node_itself_do_not_keep_it(owner):
    cluster = PoolCluster()
    cluster.launch("a", faulty=True)
    cluster.add_workload("a", gpus=0)["metadata"]["ownerReferences"] = [{"kind": owner, "uid": "1"}]
    cluster.run(20)
    assert cluster.claims == {}


def test_a_node_that_is_slow_to_go_is_counted_and_deleted_once():
    cluster = pool_with_pods(1)
    cluster.shutdown_seconds = 300
    for name in "abc":
        fail(cluster, name)
        cluster.start_gate()
        cluster.run(30)
    assert cluster.deleted == ["a", "b", "c"] and "GpuReplacingStopped" not in cluster.reasons()


@pytest.mark.parametrize("failing", ["/configmaps", "/nodeclaims/", "/nodepools/", "/api/v1/pods?"])
def test_an_outage_and_a_restart_neither_lose_a_count_nor_double_it(failing):
    cluster = pool_with_pods(1)
    for name in "abcd":
        cluster.launch(name, faulty=True)
        cluster.stop_gate()
        cluster.refuse = lambda method, path: Response(503, b"away") if failing in path else None
        cluster.start_gate()
        cluster.run(40)
        assert name in cluster.claims
        cluster.refuse = lambda method, path: None
        cluster.start_gate()
        cluster.run(40)
    assert set(cluster.claims) == {"d"}


def test_two_pools_are_counted_apart():
    cluster = stopped("a", pods=1)
    cluster.pools["other"] = cluster.new_pool("other")
    spec = replace(cluster.group.spec, node_pool="other")
    cluster.other_groups = [replace(cluster.group, name="other", node_labels={"eks-gpu/generation": "g2"}, spec=spec)]
    for name, faulty in (("bad", True), ("good", False)):
        cluster.launch(name, pool="other", faulty=faulty)
        cluster.nodes[name]["metadata"]["labels"]["eks-gpu/generation"] = "g2"
        cluster.run(20)
    cluster.start_gate()
    cluster.run(20)
    assert set(cluster.claims) == {"a", "good"}


def test_an_upgrade_keeps_the_stop_of_the_earlier_release():
    cluster = pool_with_pods(1)
    decisions = {"a": {"attempt": "1", "was_replaced": False, "time": START - 60}}
    cluster.config_maps["replacements"] = {"data": {"decisions.json": json.dumps(decisions)}}
    fail(cluster, "a")
    assert set(cluster.claims) == {"a"}


def test_a_canarys_job_does_not_make_the_gate_probe_a_kept_node():
    cluster = stopped("a", pods=1)
    probes = len(cluster.created)
    labels = {"app.kubernetes.io/name": "eks-gpu-validator"}
    cluster.add_pod("job", "cpu", {"name": "validator"}, namespace="checks", labels=labels)
    cluster.run(30)
    assert len(cluster.created) == probes


def limited_to(nodes):
    cluster = pool_with_pods(30)
    cluster.pools[POOL]["spec"]["limits"]["nodes"] = str(nodes)
    return cluster


def test_what_a_burst_has_bought_beyond_max_size_goes_before_it_serves():
    cluster = limited_to(3)
    start(cluster, "serving")
    cluster.mark("serving", "Initialized")
    cluster.claim("launched", "Launched")
    cluster.claim("unlaunched")
    for name in "abc":
        cluster.launch(name)
    cluster.run(1)
    assert len(cluster.claims) == 3 and cluster.deleted[:2] == ["unlaunched", "launched"]
    cluster.run(30)
    assert len(cluster.deleted) == 3 and all(cluster.standing(name) == ("passed", False) for name in cluster.claims)


def test_a_lower_max_size_removes_no_node_that_serves_or_has_a_pod():
    cluster = limited_to(4)
    start(cluster, "let-in", "initialized", "unregistered")
    cluster.leave_unregistered("unregistered")
    cluster.mark("initialized", "Initialized")
    cluster.launch("occupied")
    cluster.add_workload("occupied")
    cluster.pools[POOL]["spec"]["limits"]["nodes"] = "0"
    cluster.run(30)
    assert cluster.deleted == []


def test_successors_may_exceed_max_size_but_a_later_burst_may_not():
    cluster = limited_to(1)
    cluster.claim("old", "Launched", "Registered", "Initialized", "Drifted", "DisruptionReason")
    for name in ("first", "second"):
        cluster.claim(name, "Launched")
    cluster.run(30)
    cluster.claim("later", "Launched")
    cluster.run(30)
    assert cluster.deleted == ["later"]
