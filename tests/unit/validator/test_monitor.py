"""A node that goes bad in service is held within seconds, and a good one never is."""

import json
from dataclasses import replace

import pytest

from eks_gpu.contract.spec import NO_MONITOR
from eks_gpu.kube.api import Response

from . import fake_probes as probes
from .fake_cluster import BOTTLEROCKET, GPU, PLUGIN, stamp, waiting
from .fake_gate import GENERATION, GatedCluster

PASSED, HELD, UNPROVEN = ("passed", False), ("failed", True), ("not-validated", False)
EFA = "vpc.amazonaws.com/efa"


def serving(names="abc", gpus=4, **settings):
    """Nodes that the gate has let in, and that workloads then fill."""
    cluster = GatedCluster(**settings)
    for name in names:
        cluster.join(
            name, gpus=gpus, kind="g5.12xlarge" if gpus == 4 else "g5.xlarge", plugin=not settings.get("builtin_plugin")
        )
    cluster.run(10)
    for name in names:
        assert cluster.standing(name) == PASSED
        cluster.add_workload(name, gpus, f"work-{name}")
    return cluster


def codes(cluster, name="a"):
    return {each.code for each in cluster.record(name).findings}


def standings(cluster):
    return [cluster.standing(name) for name in cluster.nodes]


def metric(cluster, name):
    lines = cluster.metrics.render(cluster.snapshot().nodes.values()).splitlines()
    return sum(float(line.split()[-1]) for line in lines if line.startswith(f"eks_gpu_gate_{name}{{"))


def never_held(cluster, seconds):
    cluster.run(seconds)
    assert not any(cluster.record(name).holds or cluster.node(name).is_held for name in cluster.nodes)


SIGNALS = {
    "withdrawn": (lambda cluster, name: cluster.withdraw(name), "gpu-unhealthy"),
    "all withdrawn": (lambda cluster, name: cluster.withdraw(name, 4), "gpu-unhealthy"),
    "missing": (lambda cluster, name: cluster.advertise(name, {GPU: 3}), "gpu-count-mismatch"),
    "agent": (lambda cluster, name: cluster.agent_says("DCGMHealthCode120", name), "gpu-reported-by-aws"),
    "agent's xid": (lambda cluster, name: cluster.agent_says("NvidiaXID79Error", name), "gpu-reported-by-aws"),
    "xid 79": (lambda cluster, name: cluster.watcher_ends(name, xids=[79]), "gpu-lost"),
    "xid 119": (lambda cluster, name: cluster.watcher_ends(name, xids=[13, 119]), "gpu-hung"),
    "ecc": (lambda cluster, name: cluster.watcher_ends(name, ecc=1), "gpu-ecc-error"),
    "remap": (lambda cluster, name: cluster.watcher_ends(name, remap=[0, 1]), "gpu-remap-failed"),
    "recovery action": (lambda cluster, name: cluster.watcher_ends(name, action=2), "gpu-needs-reset"),
}


@pytest.mark.parametrize("signal", SIGNALS)
def test_a_busy_node_that_goes_bad_is_held_within_five_seconds_and_stays_so(signal):
    cluster, (give, code) = serving(), SIGNALS[signal]
    give(cluster, "a")
    cluster.run(4)
    assert standings(cluster) == [HELD, PASSED, PASSED]
    assert code in {each.code for each in cluster.record().faults} and code in " ".join(cluster.messages())
    cluster.stop_gate()
    cluster.start_gate()
    cluster.run(900)
    assert (standings(cluster), metric(cluster, "node_held")) == ([HELD, PASSED, PASSED], 1)
    assert {"work-a", "work-b", "work-c"} <= cluster.pods.keys()


def test_a_missing_efa_device_holds_the_node_and_a_dead_efa_plugin_does_not():
    cluster = GatedCluster(efa_per_node={"g5.xlarge": 4})
    for name in "abc":
        cluster.join(name)
        cluster.advertise(name, {GPU: 1, EFA: 4})
    cluster.run(10)
    cluster.advertise("a", {GPU: 1, EFA: 3})
    cluster.advertise("b", {GPU: 1, EFA: 0})
    cluster.run(1200)
    assert standings(cluster) == [HELD, UNPROVEN, PASSED]


@pytest.mark.parametrize(
    "event",
    [
        lambda cluster: cluster.agent_says("DCGMError"),
        lambda cluster: cluster.agent_says("NvidiaXID31Error"),
        lambda cluster: cluster.agent_says("DCGMHealthCode101", message="Detected XID 94 on GPU 0"),
        lambda cluster: cluster.watcher_ends(xids=[13, 31, 43, 45, 68, 69, 94]),
        lambda cluster: cluster.watcher_ends(error={"call": "nvmlDeviceGetUUID", "code": 999}),
        lambda cluster: cluster.watcher_ends(message='{"watcher":1,"error":{"call":"dlopen","text":"no such file"}}'),
        lambda cluster: cluster.watcher_ends(message="nvidia-container-cli: nvml error: driver not loaded"),
        lambda cluster: cluster.watcher_ends(message='{"watcher":1,"time":1,"gpus":7}'),
    ],
)
def test_what_is_no_fault_changes_nothing(event):
    cluster = serving()
    event(cluster)
    never_held(cluster, 100)
    assert standings(cluster) == [PASSED] * 3


def test_the_agents_count_is_not_believed_under_the_operator():
    cluster = serving(under_operator=True)
    cluster.agent_says("NvidiaDeviceCountMismatch")
    never_held(cluster, 20)


@pytest.mark.parametrize("plugin", ["restarted", "upgraded", "gone"])
def test_a_plugin_that_restarts_holds_no_node(plugin):
    cluster = serving(gpus=1)
    cluster.run(100)
    cluster.withdraw()
    status = cluster.pods["plugin-a"]["status"]
    if plugin == "restarted":
        last = {"terminated": {"finishedAt": stamp(cluster.now() - 1)}}
        status["containerStatuses"] = [{"name": PLUGIN["name"], "state": {"running": {}}, "lastState": last}]
    elif plugin == "upgraded":
        status["conditions"][0]["lastTransitionTime"] = stamp(cluster.now() - 1)
    else:
        del cluster.pods["plugin-a"]
    never_held(cluster, 20)
    cluster.withdraw(count=0)
    never_held(cluster, 100)
    assert cluster.standing() == PASSED


def test_a_plugin_whose_image_will_not_pull_costs_the_pass_but_holds_nothing():
    cluster = serving(gpus=1)
    cluster.withdraw()
    cluster.add_pod("plugin-a", "a", PLUGIN, state=waiting("ImagePullBackOff", "Back-off pulling image"))
    never_held(cluster, 1200)
    assert cluster.standing() == UNPROVEN
    cluster.add_pod("plugin-a", "a", PLUGIN)
    cluster.withdraw(count=0)
    cluster.run(20)
    assert cluster.standing() == PASSED


@pytest.mark.parametrize("settings", [{"builtin_plugin": True}, {"under_operator": True}, {"under_operator": None}])
def test_a_plugin_that_can_restart_unseen_is_given_the_time_for_that(settings):
    cluster = serving(gpus=1, **settings)
    cluster.withdraw()
    never_held(cluster, 20 if "builtin_plugin" in settings else 35)
    cluster.run(15)
    assert standings(cluster) == [HELD, PASSED, PASSED]


def test_a_rebooted_node_has_the_time_of_a_new_one_and_is_proven_again():
    cluster = serving(builtin_plugin=True)
    cluster.run(2000)
    del cluster.pods["work-a"]
    cluster.stop_gate()
    cluster.reboot()
    cluster.withdraw(count=4)
    cluster.start_gate()
    never_held(cluster, 600)
    assert (cluster.standing(), codes(cluster)) == (UNPROVEN, {"node-rebooted"})
    cluster.withdraw(count=0)
    cluster.run(10)
    assert cluster.standing() == PASSED and cluster.record().proof.time > cluster.now() - 10


def test_a_fault_that_comes_with_a_reboot_is_found():
    cluster = serving()
    del cluster.pods["work-a"]
    cluster.behaviour["a"] = probes.not_injected
    cluster.reboot()
    cluster.run(5)
    assert (cluster.standing(), codes(cluster)) == (HELD, {"gpu-not-injected"})


def test_only_a_probe_on_the_gpu_that_had_the_xid_releases_the_node_and_the_report_is_used_once():
    cluster = serving()
    cluster.watcher_ends(xids=[109])
    cluster.run(600)
    assert cluster.standing() == HELD
    del cluster.pods["work-a"]
    cluster.run(400)
    assert cluster.standing() == PASSED
    cluster.stop_gate()
    cluster.start_gate()
    cluster.run(20)
    assert (cluster.standing(), len(cluster.record().holds)) == (PASSED, 1)


def test_no_probe_and_no_job_passes_a_node_while_the_agent_reports_it():
    cluster = serving()
    del cluster.pods["work-a"]
    cluster.agent_says("NvidiaDoubleBitError")
    cluster.run(600)
    assert (cluster.run_job()["status"], cluster.standing()) == ("failed", HELD)
    cluster.run(1)
    cluster.agent_says(None)
    cluster.run(10)
    assert cluster.standing() == PASSED


def test_a_node_that_goes_bad_a_third_time_stays_held_and_is_probed_no_more():
    cluster = serving()
    del cluster.pods["work-a"]
    after = []
    for _ in range(3):
        cluster.watcher_ends(xids=[109])
        cluster.run(30)
        after.append(cluster.standing())
    assert after == [PASSED, PASSED, HELD] and "node-keeps-failing" in codes(cluster)
    count = len(cluster.probes())
    cluster.run(1000)
    assert len(cluster.probes()) == count
    assert (cluster.run_job()["status"], cluster.standing()) == ("failed", HELD)


def test_an_xid_on_a_node_at_the_gate_is_not_lost():
    cluster = GatedCluster()
    cluster.join()
    cluster.behaviour["a"] = probes.creating
    cluster.watcher_ends(xids=[79])
    cluster.run(1)
    assert (cluster.standing(), codes(cluster)) == (HELD, {"gpu-lost"})


@pytest.mark.parametrize("signal", SIGNALS)
def test_a_fault_on_every_node_at_once_trips_the_breaker(signal):
    cluster = serving("abcdef")
    for name in cluster.nodes:
        SIGNALS[signal][0](cluster, name)
    never_held(cluster, 40)
    cluster.stop_gate()
    cluster.start_gate()
    cluster.run(300)
    assert (standings(cluster), metric(cluster, "breaker_tripped")) == ([UNPROVEN] * 6, 1)
    assert "breaker-tripped" in codes(cluster)


def test_a_third_of_a_group_is_held_and_a_spared_node_is_once_there_is_room():
    cluster = serving("abcdef")
    for name in "abc":
        cluster.watcher_ends(name, xids=[79])
        cluster.run(20)
    assert standings(cluster)[:4] == [HELD, HELD, UNPROVEN, PASSED]
    del cluster.nodes["a"]
    cluster.join("g")
    cluster.run(100)
    assert (cluster.standing("c"), metric(cluster, "breaker_tripped")) == (HELD, 0)
    assert "breaker-tripped" not in codes(cluster, "c")


def test_a_false_alarm_on_every_node_clears_without_a_hold():
    cluster = serving("abcdef")
    for name in cluster.nodes:
        del cluster.pods[f"work-{name}"]
        cluster.agent_says("DCGMHealthCode3", name)
    never_held(cluster, 60)
    for name in cluster.nodes:
        cluster.agent_says(None, name)
        never_held(cluster, 10)
    assert (standings(cluster), metric(cluster, "breaker_tripped")) == ([PASSED] * 6, 0)


def test_a_false_alarm_clears_on_busy_nodes_too_and_the_next_fault_is_held():
    cluster = serving("abcdef")
    for reason in ("DCGMHealthCode3", None):
        for name in cluster.nodes:
            cluster.agent_says(reason, name)
        never_held(cluster, 100)
    assert (standings(cluster), metric(cluster, "breaker_tripped")) == ([PASSED] * 6, 0)
    cluster.watcher_ends(xids=[79])
    cluster.run(3)
    assert cluster.standing() == HELD


def test_a_node_with_shared_gpus_is_released_although_its_probe_gets_another_gpu():
    cluster = serving("a", shared=True)
    del cluster.pods["work-a"]
    gpus = [{"id": probes.gpu_id(0)}, {"id": probes.gpu_id(1), "xids": [109]}]
    cluster.watcher_ends(message=json.dumps({"watcher": 1, "time": cluster.now(), "gpus": gpus}))
    cluster.run(30)
    assert (cluster.standing(), len(cluster.record().holds)) == (PASSED, 1)


def test_a_groups_only_node_is_held():
    cluster = serving("a")
    cluster.withdraw()
    cluster.run(3)
    assert cluster.standing() == HELD


def test_a_node_that_is_leaving_or_not_monitored_is_left_alone():
    cluster = serving()
    cluster.nodes["a"]["spec"]["taints"].append({"key": "karpenter.sh/disrupted", "effect": "NoSchedule"})
    cluster.withdraw("a")
    never_held(cluster, 20)
    cluster.health = {"train": NO_MONITOR}
    cluster.withdraw("b")
    never_held(cluster, 100)


def test_a_fault_during_an_outage_is_written_after_it():
    cluster = serving()
    cluster.refuse = lambda method, path: Response(503, b"away")
    cluster.watcher_ends(xids=[48])
    cluster.withdraw("b", 4)
    del cluster.pods["plugin-b"]
    cluster.run(40)
    cluster.refuse = lambda method, path: None
    cluster.run(3)
    assert standings(cluster) == [HELD, PASSED, PASSED]


def test_a_record_of_an_earlier_release_is_not_rewritten_and_its_nodes_reboot_is_seen():
    cluster = serving("a")
    cluster.stop_gate()
    annotations = cluster.nodes["a"]["metadata"]["annotations"]
    record = json.loads(annotations["eks-gpu/health"])
    annotations["eks-gpu/health"] = before = json.dumps({key: record[key] for key in ("verdict", "proof", "settings")})
    cluster.start_gate()
    cluster.run(100)
    assert annotations["eks-gpu/health"] == before
    cluster.reboot()
    cluster.run(5)
    assert "node-rebooted" in " ".join(cluster.messages())


@pytest.mark.parametrize("signal", ["agent", "withdrawn", "xid 79"])
def test_the_breaker_also_guards_nodes_that_were_let_in_unproven(signal):
    cluster = GatedCluster()
    for name in "abcdef":
        cluster.join(name, gpus=4, kind="g5.12xlarge")
        cluster.behaviour[name] = probes.creating
    cluster.run(1300)
    assert standings(cluster) == [UNPROVEN] * 6
    for name in cluster.nodes:
        SIGNALS[signal][0](cluster, name)
    cluster.run(60)
    assert standings(cluster).count(HELD) <= 2 and metric(cluster, "breaker_tripped")


def test_an_ungated_node_without_a_verdict_is_not_held_for_a_reboot():
    cluster = GatedCluster(builtin_plugin=True)
    cluster.add_node(plugin=False, labels={"eks-gpu/fleet": "fleet", **GENERATION})
    cluster.reboot()
    cluster.run(100)
    cluster.reboot()
    cluster.withdraw()
    never_held(cluster, 90)
    cluster.withdraw(count=0)
    never_held(cluster, 20)
    assert cluster.standing() == PASSED


@pytest.mark.parametrize(("shares", "standing"), [(12, HELD), (4, PASSED)])
def test_a_missing_shared_gpu_is_held_at_once_but_not_a_plugin_that_has_yet_to_share(shares, standing):
    cluster = GatedCluster(shared=True, gpus_per_node={"g5.12xlarge": 16})
    cluster.join(gpus=16, kind="g5.12xlarge")
    cluster.run(10)
    cluster.advertise("a", {GPU: shares})
    cluster.run(4)
    assert cluster.standing() == standing


def test_a_state_that_the_gates_probe_has_since_found_gone_holds_no_node():
    cluster = GatedCluster()
    cluster.join()
    cluster.watcher_ends(action=1)
    never_held(cluster, 30)
    assert cluster.standing() == PASSED


def test_a_node_whose_settings_have_been_deleted_is_still_watched():
    cluster = serving()
    snapshot = cluster.snapshot
    cluster.snapshot = lambda: replace(snapshot(), specs={})
    cluster.withdraw()
    cluster.run(4)
    assert standings(cluster) == [HELD, PASSED, PASSED]


@pytest.mark.parametrize(
    ("settings", "monitor", "down"), [({}, True, 1), ({"under_operator": None}, True, 0), ({}, False, 0)]
)
def test_a_watcher_that_should_have_a_pod_and_has_none_is_down(settings, monitor, down):
    cluster = serving(**settings)
    cluster.health = {} if monitor else {"train": NO_MONITOR}
    cluster.nodes["c"]["status"]["nodeInfo"]["osImage"] = BOTTLEROCKET
    cluster.watcher_ends(message="It has started again.")
    cluster.run(1)
    assert metric(cluster, "watchers_down") == down
