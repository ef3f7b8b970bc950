"""What is concluded from nodes, pods and DaemonSets alone: faults in seconds, and slow starts never."""

import pytest

from eks_gpu.kube.roles import Role, identify

from .fake_cluster import BOTTLEROCKET, DRIVER, GPU, PLUGIN, PLUGIN_IMAGE, FakeCluster, codes, waiting

NO_NVML = "Detected non-NVML platform: could not load NVML library: libnvidia-ml.so.1: cannot open shared object file"
PCI = {"feature.node.kubernetes.io/pci-10de.present": "true"}
OPERAND = {"nvidia.com/gpu.deploy.device-plugin": "true"}
NFD = {"name": "worker", "image": "registry.k8s.io/nfd/node-feature-discovery:v0.18.3", "command": ["nfd-worker"]}
EXTERNAL = {"under_operator": None, "builtin_plugin": None}
DENIED = 'admission webhook "limits.example" denied the request: set a CPU limit'
TEMPLATE = "eks.amazonaws.com/sourceLaunchTemplateVersion"


@pytest.fixture
def cluster():
    return FakeCluster()


def fails_in_seconds(cluster, **changes):
    report = cluster.validate(**changes)
    assert report["status"] == "failed"
    assert cluster.elapsed <= 15
    return report["findings"][0]


def fails_at_the_deadline(cluster, **changes):
    report = cluster.validate(timeout_seconds=200, **changes)
    assert report["status"] == "failed"
    assert cluster.elapsed >= 200
    return report["findings"][0]


def passes_once_fixed(cluster, seconds, **changes):
    def fix():
        cluster.pods.clear()
        cluster.add_node("a", labels={"nvidia.com/mig.config.state": "success"})

    cluster.at(seconds, fix)
    report = cluster.validate(**changes)
    assert (report["status"], report["findings"]) == ("passed", [])
    assert cluster.elapsed >= seconds


def test_a_missing_plugin_of_ours_is_conclusive(cluster):
    cluster.add_node(gpus=0, plugin=False)
    assert fails_in_seconds(cluster)["code"] == "device-plugin-missing"


def test_a_long_ready_node_without_any_plugin_is_conclusive(cluster):
    cluster.add_node(gpus=0, plugin=False, age=3600)
    cluster.add_daemon_set("elsewhere", selector={"team": "other"})
    finding = fails_in_seconds(cluster, **EXTERNAL)
    assert (finding["code"], "system/elsewhere" in finding["message"]) == ("device-plugin-missing", True)


def test_a_new_node_is_given_time_for_a_plugin_that_cannot_be_seen(cluster):
    cluster.add_node(gpus=0, plugin=False)
    passes_once_fixed(cluster, 50, **EXTERNAL)


@pytest.mark.parametrize("changes", [{"under_operator": True}, EXTERNAL])
def test_an_operator_that_has_yet_to_label_the_node_is_waited_for(cluster, changes):
    cluster.add_node(gpus=0, plugin=False, age=3600)
    cluster.policies.append({"metadata": {"name": "cluster-policy"}})
    cluster.add_daemon_set("plugin", selector=OPERAND)
    cluster.add_daemon_set("bystander", tolerations=[])
    passes_once_fixed(cluster, 600, **changes)


def test_a_plugin_without_the_groups_toleration_is_conclusive(cluster):
    cluster.add_node(gpus=0, plugin=False)
    cluster.add_daemon_set("plugin", tolerations=[])
    finding = fails_in_seconds(cluster, **EXTERNAL)
    assert finding["code"] == "taint-not-tolerated"
    assert "system/plugin" in finding["message"] and "nvidia.com/gpu=true:NoSchedule" in finding["message"]


def test_feature_discovery_without_the_toleration_is_named_under_the_operator(cluster):
    cluster.add_node(gpus=0, plugin=False)
    cluster.add_daemon_set("nfd", NFD, tolerations=[])
    assert "system/nfd" in fails_in_seconds(cluster, under_operator=True)["message"]


@pytest.mark.parametrize(("key", "seconds"), [("node.cilium.io/agent-not-ready", 600), ("example.com/booting", 100)])
def test_a_taint_that_an_agent_lifts_is_waited_for(cluster, key, seconds):
    cluster.add_node(gpus=0, plugin=False)["spec"]["taints"] = [{"key": key, "effect": "NoSchedule"}]
    cluster.add_daemon_set("plugin")
    passes_once_fixed(cluster, seconds)


def test_a_second_plugin_on_bottlerocket_fails_although_the_gpu_is_advertised(cluster):
    cluster.add_node(os=BOTTLEROCKET)
    assert fails_in_seconds(cluster, **EXTERNAL)["code"] == "device-plugin-doubled"


def test_a_plugin_on_a_bottlerocket_that_may_have_its_own_off_neither_fails_nor_passes(cluster):
    cluster.add_node(os=BOTTLEROCKET.replace("1.62.1", "1.63.0"))
    report = cluster.validate(**EXTERNAL)
    assert (report["status"], codes(report, "warning")) == ("not-validated", {"device-plugin-doubled"})
    assert cluster.validate(builtin_plugin=True)["status"] == "failed"


def test_a_second_plugin_that_has_no_pod_yet_already_counts(cluster):
    cluster.add_node()
    cluster.add_daemon_set("second")
    assert codes(cluster.validate()) == {"device-plugin-doubled"}


def test_a_plugin_that_a_taint_keeps_off_bottlerocket_is_no_fault(cluster):
    cluster.add_node(os=BOTTLEROCKET, gpus=0, plugin=False, age=3600)
    cluster.add_daemon_set("for-other-nodes", tolerations=[])
    cluster.at(100, lambda: cluster.advertise("a", {GPU: 1}))
    assert cluster.validate(**EXTERNAL)["status"] == "passed"


def test_a_rolling_plugin_is_neither_doubled_nor_probed_early(cluster):
    cluster.add_node()
    cluster.add_pod("old", "a", {**PLUGIN, "image": "nvcr.io/nvidia/k8s-device-plugin:v0.19.3"}, owner="plugin")
    passes_once_fixed(cluster, 300, plugin_image=PLUGIN_IMAGE)


def test_a_plugin_that_never_rolls_fails(cluster):
    cluster.add_node()
    assert fails_at_the_deadline(cluster, plugin_image="k8s-device-plugin:v0.21.0")["code"] == "device-plugin-outdated"


def test_a_plugin_image_that_a_webhook_moved_to_a_mirror_is_current(cluster):
    cluster.add_node(plugin=False)
    cluster.add_pod("plugin", "a", {**PLUGIN, "image": f"mirror.example:5000/{PLUGIN_IMAGE}@sha256:00"})
    assert cluster.validate(plugin_image=PLUGIN_IMAGE)["status"] == "passed"


def test_a_crash_looping_plugin_is_diagnosed_from_its_log(cluster):
    cluster.add_node(gpus=0)
    cluster.add_pod("plugin-a", "a", PLUGIN, state=waiting("CrashLoopBackOff", restarts=3))
    cluster.logs["plugin-a"] = NO_NVML
    finding = fails_in_seconds(cluster)
    assert "system/plugin-a" in finding["message"] and "driver" in finding["message"]


def test_a_plugin_that_idles_without_devices_is_diagnosed_from_its_log(cluster):
    cluster.add_node(gpus=0)
    cluster.logs["plugin-a"] = NO_NVML
    assert "driver" in fails_in_seconds(cluster)["message"]


def test_an_unknown_crash_is_quoted(cluster):
    cluster.add_node(gpus=0)
    message = "back-off 10s restarting failed container=nvidia-device-plugin pod=plugin-a_system(1)"
    cluster.add_pod("plugin-a", "a", PLUGIN, state=waiting("CrashLoopBackOff", message, restarts=5))
    cluster.logs["plugin-a"] = "starting\nsomething new went wrong\n"
    finding = fails_in_seconds(cluster)
    assert (finding["code"], "something new went wrong" in finding["message"]) == ("device-plugin-failing", True)


@pytest.mark.parametrize(
    "state",
    [
        waiting("CrashLoopBackOff", restarts=1),
        waiting("ContainerCreating"),
        waiting("ImagePullBackOff", f'Back-off pulling image "{PLUGIN_IMAGE}": dial tcp: i/o timeout'),
    ],
)
def test_a_plugin_that_stumbles_at_first_is_waited_for(cluster, state):
    cluster.add_node(gpus=0)
    cluster.add_pod("plugin-a", "a", PLUGIN, state=state)
    cluster.logs["plugin-a"] = NO_NVML
    passes_once_fixed(cluster, 300)


def test_the_driver_pod_is_named_and_not_the_pods_that_wait_for_it(cluster):
    cluster.add_node(gpus=0, labels=PCI)
    cluster.add_pod("plugin-a", "a", PLUGIN, init={"name": "toolkit-validation", "state": {"running": {}}})
    crash = waiting("CrashLoopBackOff", name="k8s-driver-manager", restarts=12)
    cluster.add_pod("nvidia-driver-daemonset-bbbbb", "a", DRIVER, init=crash)
    message = fails_in_seconds(cluster, under_operator=True)["message"]
    assert "nvidia-driver-daemonset-bbbbb" in message and "plugin-a" not in message


@pytest.fixture
def building(cluster):
    cluster.add_node(gpus=0, labels=PCI)
    cluster.add_pod("driver", "a", DRIVER, state={"name": DRIVER["name"], "state": {"running": {}}})
    cluster.add_pod("plugin-a", "a", PLUGIN, state=waiting("CrashLoopBackOff", restarts=8))
    cluster.logs["plugin-a"] = NO_NVML
    return cluster


def test_a_driver_may_build_for_twenty_minutes_while_the_plugin_crashes(building):
    passes_once_fixed(building, 1260, under_operator=True)


def test_a_driver_that_never_finishes_is_named(building):
    finding = fails_at_the_deadline(building, under_operator=True)
    assert (finding["code"], "system/driver" in finding["message"]) == ("gpu-stack-pod-failing", True)


def test_a_node_may_reboot_for_mig(cluster):
    cluster.add_node(labels={"nvidia.com/mig.config.state": "rebooting"})
    cluster.add_pod("plugin-a", "a", PLUGIN, state=waiting("CrashLoopBackOff", restarts=8))
    cluster.at(30, lambda: cluster.set_ready("a", False))
    passes_once_fixed(cluster, 600, under_operator=True, mig_profile="1g.10gb")


def test_failed_partitioning_does_not_wait_for_the_deadline(cluster):
    cluster.add_node(labels={"nvidia.com/mig.config.state": "failed"})
    assert codes(cluster.validate(under_operator=True, mig_profile="1g.10gb")) == {"mig-not-applied"}
    assert cluster.elapsed <= 100


def test_a_plugin_whose_pods_are_refused_is_explained_by_its_events(cluster):
    cluster.add_node(gpus=0, plugin=False)
    cluster.add_daemon_set("plugin")
    cluster.warn("plugin", 'Error creating: violates PodSecurity "baseline:latest"')
    assert "PodSecurity" in fails_at_the_deadline(cluster)["message"]


@pytest.mark.parametrize(
    ("resources", "code"), [({GPU: 4}, "gpu-count-mismatch"), ({f"{GPU}.shared": 1}, "gpu-resource-renamed")]
)
def test_sharing_that_was_not_asked_for_is_conclusive(cluster, resources, code):
    cluster.add_node()
    cluster.advertise("a", resources)
    assert fails_in_seconds(cluster)["code"] == code


@pytest.mark.parametrize(
    ("node", "changes", "code"),
    [
        ({"gpus": 3, "kind": "g5.12xlarge"}, {}, "gpu-count-mismatch"),
        ({"gpus": 3, "kind": "g5.12xlarge"}, {"exact_count": False}, "gpu-count-mismatch"),
        ({"gpus": 0, "plugin": False, "os": BOTTLEROCKET}, EXTERNAL, "gpus-not-advertised"),
        ({}, {"efa_per_node": {"g5.xlarge": 1}}, "efa-count-mismatch"),
        ({"labels": {TEMPLATE: "2"}}, {}, "launch-template-stale"),
    ],
)
def test_what_may_heal_fails_only_at_the_deadline(cluster, node, changes, code):
    cluster.add_node(**node)
    assert fails_at_the_deadline(cluster, **changes)["code"] == code
    assert cluster.created == []


def test_an_unhealthy_gpu_fails_even_on_an_unknown_instance_type(cluster):
    cluster.add_node(gpus=8, kind="p9.48xlarge")["status"]["allocatable"][GPU] = "7"
    assert codes(cluster.validate()) == {"gpu-unhealthy"}


def test_a_node_that_never_gets_ready_fails(cluster):
    cluster.add_node()
    cluster.set_ready("a", False)
    assert fails_at_the_deadline(cluster)["code"] == "node-not-ready"


def test_a_node_without_the_template_label_passes_with_a_warning(cluster):
    cluster.add_node(labels={TEMPLATE: None})
    report = cluster.validate()
    assert (report["status"], codes(report)) == ("passed", {"launch-template-unknown"})
    assert cluster.elapsed > 30


def test_a_dra_node_is_not_called_broken(cluster):
    cluster.add_node(gpus=0, plugin=False, age=3600)
    cluster.add_pod("dra", "a", {"name": "gpus", "image": "k8s-dra-driver-gpu", "command": ["gpu-kubelet-plugin"]})
    report = cluster.validate(**EXTERNAL)
    assert (report["status"], codes(report)) == ("not-validated", {"node-uses-dra"})


@pytest.mark.parametrize(
    ("container", "role"),
    [
        ({"name": "main", "image": "mirror:5000/nvidia/k8s-device-plugin@sha256:00"}, Role.PLUGIN),
        ({"name": "ctr", "image": PLUGIN_IMAGE, "command": ["gpu-feature-discovery"]}, None),
        ({"name": "nvidia-device-plugin-sidecar", "image": PLUGIN_IMAGE, "command": ["config-manager"]}, None),
        ({"name": "mps-control-daemon-ctr", "image": PLUGIN_IMAGE}, Role.MPS),
        ({"name": "main", "image": "ecr/eks/aws-efa-k8s-device-plugin:v0.5.19"}, Role.EFA_PLUGIN),
        ({"name": "amdgpu-dp", "image": "rocm/k8s-device-plugin"}, None),
    ],
)
def test_only_nvidias_plugin_counts_as_one(container, role):
    assert (identify({"containers": [container]}) or [None])[0] is role


def test_the_capacity_that_a_renamed_resource_leaves_behind_is_no_unhealthy_gpu(cluster):
    node = cluster.add_node()
    cluster.advertise("a", {f"{GPU}.shared": 4, GPU: 0})
    node["status"]["capacity"][GPU] = "1"
    assert cluster.validate(exact_count=False)["status"] == "passed"


@pytest.mark.parametrize(("release", "status"), [("1.62.1", "failed"), ("1.63.0", "passed")])
def test_a_bottlerocket_is_believed_to_lack_its_plugin_only_where_that_can_be_so(cluster, release, status):
    cluster.add_node(os=BOTTLEROCKET.replace("1.62.1", release))
    assert cluster.validate(builtin_plugin=False)["status"] == status


@pytest.mark.parametrize(
    ("count", "strategy", "errors"),
    [("3", "single", {"gpu-count-mismatch"}), ("4", "single", set()), ("3", "mixed", set())],
)
def test_replicas_do_not_hide_a_lost_gpu_where_the_sharing_is_not_known(cluster, count, strategy, errors):
    labels = {"nvidia.com/gpu.count": count, "nvidia.com/mig.strategy": strategy}
    cluster.add_node(kind="g5.12xlarge", gpus=2 * int(count), labels=labels)
    assert codes(cluster.validate(exact_count=False, timeout_seconds=60, **EXTERNAL), "error") == errors


@pytest.mark.parametrize(("under_operator", "quick"), [(False, True), (True, False), (None, False)])
def test_a_missing_runtime_is_waited_for_only_where_a_toolkit_may_come(cluster, under_operator, quick):
    cluster.add_node(gpus=0, plugin=False)
    cluster.add_pod("plugin", "a", PLUGIN, state=waiting("ContainerCreating"))
    cluster.warn("plugin", 'failed to get sandbox runtime: no runtime for "nvidia" is configured')
    fails = fails_in_seconds if quick else fails_at_the_deadline
    assert fails(cluster, under_operator=under_operator)["code"] == "runtime-not-configured"


@pytest.mark.parametrize(("container", "under_operator"), [(PLUGIN, False), (DRIVER, True)])
def test_a_policy_that_refuses_a_daemon_sets_pods_is_named_long_before_the_timeout(cluster, container, under_operator):
    cluster.add_node(gpus=0, plugin=False)
    cluster.add_daemon_set("part", container)
    cluster.refuse_pods("part", DENIED)
    (found,) = cluster.validate(under_operator=under_operator)["findings"]
    assert (found["code"], "limits.example" in found["message"]) == ("pod-refused", True)
    assert cluster.elapsed < 120


def test_a_daemon_set_that_was_refused_before_this_run_gets_time_to_try_again(cluster):
    cluster.add_node(gpus=0, plugin=False)
    cluster.add_daemon_set("part")
    cluster.refuse_pods("part", DENIED)
    cluster.sleep(60)
    cluster.at(400, lambda: (cluster.add_pod("plugin", "a", PLUGIN, owner="part"), cluster.advertise("a", {GPU: 1})))
    assert cluster.validate()["status"] == "passed"
