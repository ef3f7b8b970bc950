"""The gate on a pool's nodes, and the canary, on the in-memory cluster."""

from dataclasses import replace

import pytest

from eks_gpu.contract.report import is_error
from eks_gpu.kube.objects import read_node
from eks_gpu.kube.scheduling import meets_affinity
from eks_gpu.validator.controller.specs import choose_spec

from .fake_cluster import GPU_TAINT, FakeCluster, codes, stamp
from .fake_gate import GENERATION
from .fake_pools import CANARY, TRIAL, PoolCluster, waiting_pod


def test_the_gate_deletes_neither_a_canary_nor_a_node_that_someone_has_released():
    cluster = PoolCluster()
    cluster.launch("canary", pool=TRIAL, faulty=True)
    cluster.launch("released", faulty=True)
    cluster.nodes["released"]["spec"]["taints"] = [GPU_TAINT]
    cluster.run(60)
    assert cluster.standing("released") == ("failed", True) and len(cluster.claims) == 2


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


@pytest.mark.parametrize("has_owner", [True, False])
def test_a_node_that_serves_before_its_claim_is_registered_is_not_taken_for_a_spare(has_owner):
    cluster = PoolCluster()
    cluster.pending = [waiting_pod()]
    cluster.launch("a")
    cluster.leave_unregistered("a")
    if not has_owner:
        del cluster.nodes["a"]["metadata"]["ownerReferences"]
        cluster.nodes["a"]["spec"]["providerID"] = cluster.claims["a"]["status"]["providerID"] = "aws:///zone/i-1"
    cluster.run(20)
    cluster.pending = []
    cluster.add_workload("a")
    cluster.run(20)
    assert (cluster.deleted, cluster.standing("a")) == ([], ("passed", False))


def test_a_node_that_takes_the_waiting_pod_between_two_reads_is_not_taken_for_a_spare():
    cluster = PoolCluster()
    cluster.pending = [waiting_pod()]
    cluster.launch("a")
    cluster.run(3)
    cluster.claim("b", "Launched")

    def start_meanwhile(method, path):
        if "status.phase%3DPending" in path and cluster.pending:
            cluster.pending = []
            cluster.launch("b")

    cluster.refuse = start_meanwhile
    cluster.run(10)
    assert (cluster.pending, cluster.deleted) == ([], [])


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
    assert (cluster.claims, cluster.jobs_made, cluster.pools[TRIAL]["spec"]["limits"]) == ({}, {}, {"nodes": "0"})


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
    assert ("Karpenter's role" in report["findings"][0]["fix"]) == (condition == "ValidationSucceeded")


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
    assert (set(cluster.claims), cluster.pools[TRIAL]["spec"]["limits"]["nodes"]) == ({"newer"}, "1")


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


SPOT_QUOTA, VCPU_QUOTA = "MaxSpotInstanceCountExceeded", "VcpuLimitExceeded"


def refuse_launch(cluster, error, pool=TRIAL):
    subject = {"name": f"{pool}-{len(cluster.events)}"}
    event = {"reason": "InsufficientCapacityError", "message": error, "lastTimestamp": stamp(cluster.now())}
    cluster.events.append(event | {"involvedObject": subject, "metadata": {}})


@pytest.mark.parametrize(
    ("kinds", "errors", "status"),
    [
        (["on-demand", "spot"], [SPOT_QUOTA], "passed"),
        (["on-demand", "spot"], [VCPU_QUOTA], "passed"),
        (["on-demand", "spot"], [SPOT_QUOTA, VCPU_QUOTA], "failed"),
        (["spot"], [SPOT_QUOTA], "failed"),
        (["on-demand", "reserved"], [VCPU_QUOTA], "failed"),
    ],
)
def test_a_quota_ends_the_wait_only_once_no_other_kind_of_capacity_is_left(kinds, errors, status):
    cluster = PoolCluster()
    requirement = {"key": "karpenter.sh/capacity-type", "values": kinds}
    cluster.pools[TRIAL]["spec"]["template"]["spec"]["requirements"] = [requirement]
    for error in errors:
        cluster.at(2, lambda error=error: refuse_launch(cluster, error))
    cluster.at(90, lambda: cluster.add_canary("late"))
    assert cluster.run_canary()["status"] == status


def pool_that_holds(*names, pod=None):
    cluster = PoolCluster()
    cluster.pending = [pod or waiting_pod()] * len(names)
    for name in ("x", "y", "z", *names):
        cluster.launch(name, faulty=True)
        cluster.run(20)
    cluster.deleted.clear()
    return cluster


def when(cluster, condition, action):
    cluster.at(cluster.elapsed + 1, lambda: action() if condition() else when(cluster, condition, action))


def test_a_canary_gets_the_quota_of_held_nodes_however_slowly_they_shut_down():
    cluster = pool_that_holds("held", "occupied")
    cluster.launch("serving")
    cluster.add_workload("occupied", gpus=0)
    cluster.shutdown_seconds = 300
    for seconds in (2, 190):
        cluster.at(cluster.elapsed + seconds, lambda: refuse_launch(cluster, VCPU_QUOTA))
    when(cluster, lambda: "held" not in cluster.claims, lambda: cluster.at(cluster.elapsed + 60, arrive))

    def arrive():
        cluster.add_canary("canary")

    assert cluster.run_canary()["status"] == "passed"
    assert cluster.deleted == ["held", "canary"]


def test_a_canary_that_has_room_leaves_held_nodes_alone():
    cluster = pool_that_holds("held")
    cluster.at(cluster.elapsed + 5, lambda: cluster.claim("canary", "Launched", pool=TRIAL, **CANARY))
    cluster.at(cluster.elapsed + 90, lambda: cluster.add_canary("canary"))
    assert (cluster.run_canary()["status"], cluster.deleted) == ("passed", ["canary"])


def test_the_canary_asks_for_a_little_more_than_the_pods_that_want_the_same_room():
    def asking_for(**requests):
        return waiting_pod(containers=[{"resources": {"requests": requests}}])

    cluster, asked = pool_that_holds("held", pod=asking_for(cpu="2.5", memory="1Gi")), []
    cluster.pending += [asking_for(cpu="64"), asking_for(cpu="1", memory="8Gi")]

    def launch():
        asked.extend(job["spec"]["template"]["spec"]["containers"][0] for job in cluster.requests_made.values())
        cluster.add_canary("canary")

    when(cluster, lambda: "held" not in cluster.claims, launch)
    assert cluster.run_canary()["status"] == "passed"
    (resources,) = (each["resources"] for each in asked)
    assert (
        resources["requests"] == resources["limits"] == {"cpu": "2500m", "memory": "1073742848", "nvidia.com/gpu": "1"}
    )


def test_the_canary_takes_its_room_back_from_the_serving_pool_only_a_few_times():
    cluster = pool_that_holds("held")

    def win_the_race():
        cluster.claim(f"winner-{len(cluster.deleted)}", "Launched")
        when(cluster, lambda: not cluster.claims, win_the_race)

    when(cluster, lambda: not cluster.claims, win_the_race)
    assert codes(cluster.run_canary()) == {"canary-not-started"}
    assert cluster.deleted == ["held", "winner-1", "winner-2"]


def test_the_canary_takes_no_room_from_a_node_that_serves_before_its_claim_is_registered():
    cluster = pool_that_holds("held")

    def win_the_race():
        cluster.launch("winner")
        cluster.leave_unregistered("winner")
        cluster.add_workload("winner")

    when(cluster, lambda: not cluster.claims, win_the_race)
    assert (codes(cluster.run_canary()), cluster.deleted) == ({"canary-not-started"}, ["held"])


def test_a_node_of_the_trial_pool_keeps_a_users_pod_before_its_claim_is_registered():
    cluster = PoolCluster()
    cluster.add_canary("canary")
    cluster.launch("spare", pool=TRIAL)
    cluster.claims["spare"]["metadata"]["labels"] |= CANARY
    cluster.leave_unregistered("spare")
    cluster.add_workload("spare")
    assert (cluster.run_canary()["status"], cluster.deleted) == ("passed", ["canary"])


def test_of_two_canaries_the_one_whose_node_has_joined_stays_before_its_claim_is_registered():
    cluster = PoolCluster()
    cluster.claim("booting", "Launched", pool=TRIAL, **CANARY)
    cluster.add_canary("joined")
    cluster.leave_unregistered("joined")
    assert (cluster.run_canary()["status"], cluster.deleted) == ("passed", ["booting", "joined"])


def test_a_canary_that_a_workload_takes_before_its_claim_is_registered_leaves_room_for_another():
    cluster, limits = PoolCluster(), []
    cluster.add_canary("taken")
    cluster.leave_unregistered("taken")
    cluster.add_workload("taken")
    cluster.at(5, lambda: limits.append(cluster.pools[TRIAL]["spec"]["limits"]["nodes"]))
    cluster.at(10, lambda: cluster.add_canary("next"))
    assert (cluster.run_canary()["status"], cluster.deleted, limits) == ("passed", ["next"], ["2"])


def test_the_trial_pool_buys_one_node_and_is_closed_once_that_is_launched_in_case_the_job_is_killed():
    cluster, limits = PoolCluster(), []
    for seconds in (2, 20):
        cluster.at(seconds, lambda: limits.append(dict(cluster.pools[TRIAL]["spec"]["limits"])))
    cluster.at(5, lambda: [cluster.claim(name, "Launched", pool=TRIAL, **CANARY) for name in "abc"])
    cluster.at(21, lambda: (limits.append(set(cluster.claims)), cluster.add_canary("a")))
    assert cluster.run_canary()["status"] == "passed"
    assert limits == [{"nodes": "1", "nvidia.com/gpu": "8"}, {"nodes": "0"}, {"a"}]


def test_the_guard_comes_before_the_canary_repels_only_workloads_and_stays_until_its_node_has_gone():
    cluster = PoolCluster()

    def arrive():
        (guard,) = (job for name, job in cluster.jobs_made.items() if name.startswith("canary-guard-"))
        cluster.add_canary("a")
        labels = guard["spec"]["template"]["metadata"]["labels"]
        cluster.add_pod("guard", "a", {"name": "guard"}, namespace="checks", labels=labels)

    cluster.at(5, arrive)
    assert (cluster.run_canary()["status"], cluster.claims) == ("passed", {})
    (guard,) = (job["spec"]["template"] for job in cluster.jobs_made.values())
    (term,) = guard["spec"]["affinity"]["podAntiAffinity"]["requiredDuringSchedulingIgnoredDuringExecution"]

    def repels(labels):
        return meets_affinity([term["labelSelector"]], replace(any_node, labels=labels))

    any_node = read_node(cluster.add_node("any"))
    exempt = [guard["metadata"]["labels"], cluster.created[0]["metadata"]["labels"], {"pod-template-generation": "1"}]
    assert repels({}) and repels({"controller-revision-hash": "of-a-stateful-set"}) and not any(map(repels, exempt))


def test_a_pod_that_gets_onto_a_canary_keeps_it_and_the_change_is_proven_on_another():
    cluster = PoolCluster()
    cluster.at(5, lambda: (cluster.add_canary("taken"), cluster.add_workload("taken")))
    when(cluster, lambda: cluster.pools[TRIAL]["spec"]["limits"]["nodes"] == "2", lambda: cluster.add_canary("second"))
    report = cluster.run_canary()
    assert (report["status"], codes(report), set(cluster.claims)) == ("passed", {"canary-occupied"}, {"taken"})


def test_no_more_than_three_canaries_are_bought_for_pods_that_take_them():
    cluster = PoolCluster()

    def take():
        name = f"canary-{len(cluster.claims)}"
        cluster.add_canary(name)
        cluster.add_workload(name, name=name)
        when(cluster, has_room, take)

    def has_room():
        return int(cluster.pools[TRIAL]["spec"]["limits"]["nodes"]) > len(cluster.claims)

    when(cluster, has_room, take)
    report = cluster.run_canary()
    assert is_error(report) and len(cluster.claims) == 3 and "node-busy" in codes(report)


def test_an_earlier_runs_canary_is_not_deleted_under_a_pod():
    cluster = PoolCluster()
    cluster.claim("stale", "Launched", "Registered", pool=TRIAL, **{"eks-gpu/canary": "c0"})
    cluster.add_workload("stale")
    when(cluster, lambda: cluster.pools[TRIAL]["spec"]["limits"]["nodes"] == "2", lambda: cluster.add_canary("new"))
    assert (cluster.run_canary()["status"], set(cluster.claims)) == ("passed", {"stale"})
