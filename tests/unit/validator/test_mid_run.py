"""What a real cluster does in the middle of a run, which must neither fail a sound node nor pass an unsound one."""

import pytest

from eks_gpu.kube.roles import identify

from . import fake_probes as probes
from .fake_cluster import DRIVER, GPU, PLUGIN, PLUGIN_IMAGE, START, FakeCluster, codes, stamp, statuses, waiting

MIG_STATE = "nvidia.com/mig.config.state"
NO_HEALTHY_DEVICES = "Allocate failed due to no healthy devices present; cannot allocate unhealthy devices " + GPU
SOCKET_GONE = "Allocate failed due to rpc error: code = Unavailable desc = error reading from server: EOF"


@pytest.fixture
def cluster():
    return FakeCluster()


def test_a_node_that_dies_after_its_probe_does_not_stay_passed(cluster):
    cluster.add_node("a")
    cluster.at(10, lambda: cluster.set_ready("a", False))
    cluster.at(15, lambda: cluster.add_node("b"))
    assert statuses(cluster.validate(expected=2, timeout_seconds=60)) == {"a": "failed", "b": "passed"}


def test_a_node_that_loses_an_efa_device_after_its_probe_does_not_stay_passed(cluster):
    cluster.add_node()
    cluster.advertise("a", {GPU: 1, "vpc.amazonaws.com/efa": 1})
    cluster.at(10, lambda: cluster.advertise("a", {GPU: 1}))
    report = cluster.validate(min_nodes=2, timeout_seconds=30, efa_per_node={"g5.xlarge": 1})
    assert statuses(report) == {"a": "failed"}


def test_a_gpu_that_turns_unhealthy_while_the_probe_runs_fails_its_node(cluster):
    node = cluster.add_node(gpus=4, kind="g5.12xlarge")
    cluster.at(0.1, lambda: node["status"]["allocatable"].update({GPU: "3"}))
    assert codes(cluster.validate()) == {"gpu-unhealthy"}


def test_a_probe_that_a_webhook_sent_to_another_node_proves_nothing(cluster):
    cluster.add_node()
    cluster.at(0.1, lambda: cluster.created[0]["spec"].update(nodeName="elsewhere"))
    report = cluster.validate()
    assert (report["status"], codes(report)) == ("failed", {"probe-refused"})
    assert "elsewhere" in report["findings"][0]["message"]


def test_the_operators_plugin_is_probed_only_once_it_has_rolled(cluster):
    newer = {**PLUGIN, "image": "nvcr.io/nvidia/k8s-device-plugin:v0.21.0"}
    cluster.add_node()
    cluster.add_daemon_set("plugin", newer)
    cluster.at(100, lambda: cluster.add_pod("plugin-a", "a", newer, owner="plugin"))
    assert cluster.validate(under_operator=True)["status"] == "passed"
    assert cluster.created[0]["born"] >= 100


def test_a_plugin_whose_tag_a_webhook_replaced_with_a_digest_is_not_outdated(cluster):
    cluster.add_node(plugin=False)
    cluster.add_pod("plugin", "a", {**PLUGIN, "image": "nvcr.io/nvidia/k8s-device-plugin@sha256:00"})
    assert cluster.validate(plugin_image=PLUGIN_IMAGE)["status"] == "passed"


@pytest.mark.parametrize(
    "stumble",
    [
        probes.refused_with(NO_HEALTHY_DEVICES),
        probes.refused_with(SOCKET_GONE),
        probes.lost("StartError", "failed to create containerd task: context canceled"),
        probes.lost("Unknown"),
        probes.lost("ContainerStatusUnknown", "The container could not be located when the pod was terminated"),
    ],
)
def test_a_plugin_or_a_runtime_that_is_restarting_does_not_fail_its_node(cluster, stumble):
    cluster.add_node()
    cluster.behaviour["a"] = stumble
    cluster.at(30, cluster.behaviour.clear)
    report = cluster.validate()
    assert (report["status"], report["findings"]) == ("passed", [])


def test_a_runtime_that_names_its_fault_is_not_tried_again(cluster):
    cluster.add_node()
    cluster.behaviour["a"] = probes.lost("StartError", "nvidia-container-cli: version `GLIBC_2.27' not found")
    assert (codes(cluster.validate()), len(cluster.created)) == ({"toolkit-too-new"}, 1)


def test_a_sidecar_that_is_put_before_the_probe_is_not_taken_for_it(cluster):
    cluster.add_node()
    cluster.at(0.1, lambda: cluster.created[0]["spec"]["containers"].insert(0, {"name": "agent"}))
    assert cluster.validate(timeout_seconds=30)["status"] == "passed"


def test_the_probe_has_a_memory_limit_so_that_no_policy_refuses_it_or_sets_a_smaller_one(cluster):
    cluster.add_node()
    cluster.validate()
    assert cluster.created[0]["spec"]["containers"][0]["resources"]["limits"]["memory"] == "2Gi"


@pytest.mark.parametrize(("crashed", "status"), [(-60, "passed"), (-10, "failed")])
def test_crashes_from_before_the_driver_was_ready_prove_nothing(cluster, crashed, status):
    cluster.add_node(gpus=0, age=1200)
    cluster.add_pod("driver", "a", DRIVER)["status"]["conditions"][0]["lastTransitionTime"] = stamp(START - 30)
    last = {"lastState": {"terminated": {"finishedAt": stamp(START + crashed)}}}
    cluster.add_pod("plugin-a", "a", PLUGIN, state=waiting("CrashLoopBackOff", restarts=8) | last)
    cluster.logs["plugin-a"] = "could not load NVML library"
    # The kubelet's longest back-off is five minutes.
    cluster.at(240, lambda: cluster.add_node())
    assert cluster.validate(under_operator=None)["status"] == status


def test_a_failed_mig_state_that_a_reboot_leaves_behind_is_waited_for(cluster):
    manager = {"name": "nvidia-mig-manager", "image": "k8s-mig-manager"}
    node = cluster.add_node(labels={MIG_STATE: "failed"})
    cluster.add_pod("mig", "a", manager)
    # A node that has gone down reads as ready for another 50 seconds.
    cluster.at(50, lambda: cluster.set_ready("a", False))
    cluster.at(200, lambda: cluster.set_ready("a", True))
    cluster.at(200, lambda: cluster.add_pod("mig", "a", manager, state=waiting("PodInitializing")))
    cluster.at(400, lambda: cluster.add_pod("mig", "a", manager))
    cluster.at(420, lambda: node["metadata"]["labels"].update({MIG_STATE: "success"}))
    assert cluster.validate(under_operator=True, mig_profile="1g.10gb")["status"] == "passed"


def test_an_autoscaler_that_keeps_adding_nodes_does_not_fail_the_youngest(cluster):
    cluster.add_node("first")
    for second in range(0, 900, 40):
        cluster.at(second, lambda name=f"n{second}": cluster.add_node(name, gpus=0))
        cluster.at(second + 60, lambda name=f"n{second}": cluster.advertise(name, {GPU: 1}))
    report = cluster.validate(timeout_seconds=900)
    assert (report["status"], codes(report)) == ("not-validated", {"node-unfinished"})


def test_a_late_node_that_the_group_needs_still_fails_at_the_deadline(cluster):
    cluster.add_node("a")
    cluster.at(800, lambda: cluster.add_node("b", gpus=0))
    assert statuses(cluster.validate(min_nodes=2, timeout_seconds=900)) == {"a": "passed", "b": "failed"}


def test_the_plugin_for_fpga_instances_is_not_a_second_gpu_plugin():
    container = {"name": "device-plugin", "image": "registry.example/xilinx_dcg/k8s-device-plugin:1.3.0"}
    assert identify({"containers": [container]}) is None


@pytest.mark.parametrize(("replaced", "errors"), [(True, set()), (False, {"too-few-nodes"})])
def test_a_group_that_has_lost_its_nodes_retires_no_other_until_they_are_back(cluster, replaced, errors):
    cluster.add_node("old", labels={"eks.amazonaws.com/nodegroup": "train-1"})
    cluster.add_node("a")
    for name in "bc":
        cluster.add_node(name, gpus=0)
        cluster.at(10, lambda name=name: cluster.nodes.pop(name))
        if replaced:
            cluster.at(100, lambda name=name: cluster.add_node(f"new-{name}"))
    assert codes(cluster.validate(expected=3, min_nodes=3, timeout_seconds=150), "error") == errors
    assert cluster.elapsed >= 100


@pytest.mark.parametrize(("gpus", "errors"), [(0, {"too-few-nodes"}), (1, set())])
def test_successors_that_leave_count_towards_a_replacement_only_if_they_had_passed(cluster, gpus, errors):
    cluster.add_node("old", labels={"eks.amazonaws.com/nodegroup": "train-1"})
    cluster.at(250, lambda: cluster.add_node("stays"))
    for name in "bc":
        cluster.add_node(name, gpus=gpus)
        cluster.at(200, lambda name=name: cluster.nodes.pop(name))
    assert codes(cluster.validate(expected=3, min_nodes=1, timeout_seconds=400), "error") == errors


def test_a_node_that_goes_after_many_failed_probes_does_not_make_up_the_size(cluster):
    cluster.add_node("a")
    cluster.add_node("b")
    cluster.behaviour["b"] = probes.fabric_starting
    cluster.at(1200, lambda: cluster.nodes.pop("b"))
    report = cluster.validate(min_nodes=2)
    assert codes(report, "error") == {"too-few-nodes"}
    assert ["fabric-not-ready" in each["message"] for each in report["findings"] if each["path"] == "b"] == [True]


@pytest.mark.parametrize("closing", ["cordoned", "preempted", "filled"])
def test_a_fault_that_a_probe_has_seen_outlasts_the_chance_to_probe_again(cluster, closing):
    node = cluster.add_node()
    cluster.behaviour["a"] = probes.fabric_starting
    closings = {
        "cordoned": lambda: node["spec"].update(unschedulable=True),
        "preempted": lambda: cluster.behaviour.update(a=probes.preempted),
        "filled": lambda: cluster.add_workload("a"),
    }
    cluster.at(300, closings[closing])
    assert codes(cluster.validate(), "error") == {"fabric-not-ready"}


def test_a_probe_that_was_merely_stopped_is_no_fault_of_a_node_that_is_then_busy(cluster):
    cluster.add_node()
    cluster.behaviour["a"] = lambda age, units: probes.ended('{"probe": 1, "interrupted": true}')
    cluster.at(1, lambda: cluster.add_workload("a"))
    report = cluster.validate()
    assert (report["status"], codes(report)) == ("not-validated", {"node-busy", "gpus-unchecked"})


def test_the_operators_plugin_is_not_probed_before_the_operator_has_acted_on_an_upgrade(cluster):
    newer = {**PLUGIN, "image": "nvcr.io/nvidia/k8s-device-plugin:v0.21.0"}
    cluster.add_node()
    cluster.add_daemon_set("plugin")
    cluster.policies.append({"metadata": {"name": "policy"}, "spec": {"devicePlugin": {"version": "v0.21.0"}}})
    cluster.at(100, cluster.daemon_sets.clear)
    cluster.at(100, lambda: cluster.add_daemon_set("plugin", newer))
    cluster.at(120, lambda: cluster.add_pod("plugin-a", "a", newer, owner="plugin"))
    assert cluster.validate(under_operator=True)["status"] == "passed"
    assert cluster.created[0]["born"] >= 120
