"""A pool replaces a node that has gone bad in service, within its limits, and evicts only if asked."""

import pytest

from eks_gpu.contract.spec import Health

from . import fake_probes as probes
from .fake_cluster import stamp
from .fake_pools import POOL, PoolCluster
from .test_monitor import metric


def pool(size=5, replace="when-empty"):
    """Its nodes are named by their numbers, and each runs a workload."""
    cluster = PoolCluster()
    cluster.health["train"] = Health(replace=replace)
    add_nodes(cluster, *map(str, range(size)))
    return cluster


def add_nodes(cluster, *names, **options):
    for name in names:
        cluster.launch(name, **options)
    cluster.run(10)
    for name in names:
        cluster.mark(name, "Initialized")
        cluster.pods[f"plugin-{name}"]["metadata"]["ownerReferences"][0]["kind"] = "DaemonSet"
        cluster.add_workload(name, name=f"work-{name}", owner="deployment")


def go_bad(cluster, *names, stays_busy=False):
    for name in names:
        cluster.agent_says("NvidiaXID79Error", name)
        if not stays_busy:
            del cluster.pods[f"work-{name}"]
    cluster.run(60)


def released_after_an_xid():
    """The node is busy again, in a pool that drains."""
    cluster = pool(replace="drain")
    del cluster.pods["work-0"]
    cluster.watcher_ends("0", xids=[109])
    cluster.run(60)
    assert (cluster.standing("0"), len(cluster.record("0").holds)) == (("passed", False), 1)
    cluster.add_workload("0", name="work-0")
    return cluster


def told(cluster, code):
    return any(code in event["message"] for event in cluster.events)


def test_a_held_node_goes_once_it_is_empty_and_not_before():
    cluster = pool()
    go_bad(cluster, "0", stays_busy=True)
    cluster.run(2000)
    assert (cluster.deleted, cluster.evicted) == ([], [])
    del cluster.pods["work-0"]
    cluster.run(15)
    assert cluster.deleted == ["0"] and told(cluster, "held-node-replaced")


def test_a_node_that_passes_again_is_released_and_not_replaced():
    cluster = pool()
    del cluster.pods["work-0"]
    cluster.watcher_ends("0", xids=[109])
    cluster.run(60)
    assert (cluster.deleted, cluster.standing("0"), len(cluster.record("0").holds)) == ([], ("passed", False), 1)


def test_never_and_do_not_disrupt_keep_the_node():
    never, annotated = pool(replace="never"), pool()
    annotated.nodes["0"]["metadata"]["annotations"]["karpenter.sh/do-not-disrupt"] = "true"
    for cluster in (never, annotated):
        go_bad(cluster, "0")
        assert (cluster.deleted, cluster.standing("0")) == ([], ("failed", True))


def test_a_node_that_the_pool_keeps_is_released_soon_after_a_long_job():
    cluster = pool()
    cluster.health["train"] = Health(keeps_empty_nodes=True)
    cluster.watcher_ends("0", xids=[109])
    cluster.run(4500)
    del cluster.pods["work-0"]
    cluster.run(320)
    assert cluster.standing("0") == ("passed", False)


def test_drain_evicts_only_from_the_held_node_and_waits_for_a_budget():
    cluster = pool(replace="drain")
    cluster.protected.add("work-0")
    go_bad(cluster, "0", stays_busy=True)
    cluster.run(400)
    assert (cluster.deleted, metric(cluster, "replacing_stopped")) == ([], 1) and told(cluster, "team/work-0")
    cluster.protected.clear()
    cluster.run(60)
    assert (cluster.evicted, cluster.deleted, metric(cluster, "replacing_stopped")) == (["work-0"], ["0"], 0)


def test_drain_spares_a_pod_with_do_not_disrupt_and_a_node_that_has_only_withdrawn_a_gpu():
    cluster = pool(10, replace="drain")
    cluster.pods["work-0"]["metadata"]["annotations"] = {"karpenter.sh/do-not-disrupt": "true"}
    cluster.withdraw("1")
    go_bad(cluster, "0", stays_busy=True)
    cluster.run(1000)
    assert (cluster.evicted, cluster.standing("1")) == ([], ("failed", True)) and told(cluster, "pool-drain-blocked")


def test_one_goes_at_a_time_and_three_in_an_hour_also_across_a_restart():
    cluster = pool(25)
    cluster.shutdown_seconds = 100
    go_bad(cluster, "0", "1", "2", "3")
    assert len(cluster.deleted) == 1
    cluster.run(400)
    cluster.stop_gate()
    cluster.start_gate()
    cluster.run(100)
    assert (len(cluster.deleted), metric(cluster, "replacing_stopped")) == (3, 1)
    cluster.skip(3200)
    cluster.run(60)
    assert len(cluster.deleted) == 4


def test_none_goes_while_over_a_fifth_are_held():
    cluster = pool(10)
    go_bad(cluster, "0", "1", "2")
    assert cluster.deleted == [] and told(cluster, "pool-too-many-held")


@pytest.mark.parametrize(("budget", "goes"), [("1", False), ("20%", False), ("2", True), ("21%", True)])
def test_the_pools_disruption_budget_counts_the_nodes_that_karpenter_is_replacing(budget, goes):
    cluster = pool()
    cluster.pools[POOL]["spec"]["disruption"] = {"budgets": [{"nodes": budget}, {"nodes": "0", "reasons": ["Empty"]}]}
    cluster.mark("1", "DisruptionReason")
    go_bad(cluster, "0")
    assert (cluster.deleted == ["0"], told(cluster, "pool-budget-used-up")) == (goes, not goes)


def test_it_yields_to_the_repair_of_auto_mode_but_not_for_ever():
    cluster = pool(replace="drain")
    cluster.nodes["0"]["metadata"]["labels"]["eks.amazonaws.com/compute-type"] = "auto"
    go_bad(cluster, "0", stays_busy=True)
    cluster.run(1800)
    assert cluster.evicted == []
    cluster.run(700)
    assert cluster.deleted == ["0"]


def test_it_leaves_a_node_that_someone_else_is_removing():
    cluster = pool(replace="drain")
    cluster.agent_says("NvidiaXID79Error", "0")
    cluster.run(1.5)
    cluster.nodes["0"]["metadata"]["deletionTimestamp"] = stamp(cluster.now())
    cluster.run(60)
    assert (cluster.standing("0"), cluster.evicted, cluster.deleted) == (("failed", True), [], [])


def test_replacing_ends_where_every_successor_goes_bad_until_the_pool_changes():
    cluster = pool(0)
    for number in range(11):
        add_nodes(cluster, str(number))
        go_bad(cluster, str(number))
        cluster.skip(1300)
    assert len(cluster.deleted) == 10 and told(cluster, "pool-keeps-failing")
    cluster.skip(2 * 24 * 3600)
    cluster.run(60)
    assert len(cluster.deleted) == 10
    cluster.pools[POOL]["metadata"]["annotations"]["eks-gpu/attempt"] = "2"
    cluster.run(60)
    assert len(cluster.deleted) == 11


def test_drain_judges_a_withdrawn_gpu_by_itself_and_not_by_a_fault_that_has_been_cleared():
    cluster = released_after_an_xid()
    cluster.withdraw("0")
    cluster.run(1000)
    assert cluster.evicted == [] and "gpu-needs-reset" not in cluster.messages("0")[-1]
    cluster.agent_says("NvidiaXID79Error", "0")
    cluster.run(1000)
    assert cluster.evicted == ["work-0"]


@pytest.mark.parametrize("xid", [69, 94])
def test_drain_evicts_nothing_for_an_applications_xid_in_the_plugins_log(xid):
    cluster = pool(replace="drain")
    cluster.logs["plugin-0"] = f"XidCriticalError: Xid={xid} on Device=GPU-1f0c; marking device as unhealthy."
    cluster.withdraw("0")
    cluster.run(1000)
    assert (cluster.evicted, cluster.deleted) == ([], []) and told(cluster, f"Xid={xid}")


def test_drain_evicts_nothing_for_a_third_withdrawal():
    cluster = pool(replace="drain")
    for _ in range(2):
        del cluster.pods["work-0"]
        cluster.withdraw("0")
        cluster.run(5)
        cluster.withdraw("0", 0)
        cluster.run(20)
        cluster.add_workload("0", name="work-0")
    cluster.withdraw("0")
    cluster.run(100)
    assert cluster.evicted == [] and cluster.record("0").keeps_failing


def test_a_deleted_record_does_not_bring_back_an_xid_that_has_been_cleared():
    cluster = released_after_an_xid()
    del cluster.nodes["0"]["metadata"]["annotations"]["eks-gpu/health"]
    cluster.run(5)
    cluster.stop_gate()
    cluster.start_gate()
    cluster.run(60)
    assert (cluster.evicted, cluster.standing("0")) == ([], ("passed", False))


def test_a_node_gets_its_second_chance_after_a_job_that_keeps_the_controller_from_probing():
    cluster = pool()
    del cluster.pods["work-0"]
    labels = {"app.kubernetes.io/name": "eks-gpu-validator", "eks-gpu/validates": "another-group"}
    cluster.add_pod("job", "cpu", {"name": "validator"}, namespace="checks", labels=labels)
    cluster.watcher_ends("0", xids=[109])
    cluster.run(200)
    del cluster.pods["job"]
    cluster.run(30)
    assert cluster.deleted == [] and cluster.standing("0") == ("passed", False)


def test_no_second_drain_begins_while_the_first_node_is_being_probed():
    def misses_the_first_gpu(age, units):
        return probes.hanging(age, units) if age < 12 else probes.observed(range(4 - units, 4))

    cluster = pool(4, replace="drain")
    add_nodes(cluster, "first", "second", gpus=4, kind="g5.12xlarge")
    cluster.protected.add("work-first")
    for name in ("first", "second"):
        cluster.behaviour[name] = misses_the_first_gpu
        cluster.watcher_ends(name, xids=[109])
        cluster.run(50)
    cluster.run(200)
    assert cluster.evicted == []
    cluster.protected.clear()
    cluster.behaviour["first"] = probes.not_injected
    cluster.run(100)
    assert cluster.evicted == ["work-first", "work-second"]
