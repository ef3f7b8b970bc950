"""The group's verdict, and the life of the probes."""

import pytest

from eks_gpu.contract.report import is_error, to_annotation
from eks_gpu.contract.report_text import termination_message
from eks_gpu.kube.api import Response
from eks_gpu.validator.signals import Interrupted

from . import fake_probes as probes
from .fake_cluster import GPU, PLUGIN, FakeCluster, codes, gpus_of, statuses, waiting

OLD_GROUP = {"eks.amazonaws.com/nodegroup": "train-1"}


@pytest.fixture
def cluster():
    return FakeCluster()


def requested(cluster):
    return [gpus_of(pod) for pod in cluster.probes()]


def test_a_sound_group_passes_within_five_seconds_of_its_last_gpu(cluster):
    cluster.add_node("a")
    cluster.add_node("b", gpus=4, kind="g5.12xlarge")
    cluster.at(200, lambda: cluster.add_node("c", gpus=0))
    cluster.at(600, lambda: cluster.advertise("c", {GPU: 1}))
    report = cluster.validate(expected=3, min_nodes=3)
    assert (report["schema"], report["status"], report["findings"]) == (1, "passed", [])
    assert [(node["gpus_advertised"], node["gpus_probed"]) for node in report["nodes"]] == [(1, 1), (4, 4), (1, 1)]
    assert 600 < cluster.elapsed <= 605


def test_one_bad_node_among_six_is_named_at_once_with_its_os(cluster):
    for name in "abcdef":
        cluster.add_node(name, os="Amazon Linux 2")
    cluster.behaviour["d"] = probes.not_injected
    report = cluster.validate()
    assert statuses(report) == {**dict.fromkeys("abcef", "passed"), "d": "failed"}
    assert {finding["path"] for finding in report["findings"]} == {"d"}
    assert "Amazon Linux 2" in report["findings"][0]["message"]
    assert cluster.elapsed < 5


def test_a_conclusive_fault_does_not_wait_for_slow_or_absent_nodes(cluster):
    cluster.add_node("a")
    cluster.add_node("b", gpus=0)
    cluster.behaviour["a"] = probes.not_injected
    report = cluster.validate(expected=3)
    assert statuses(report) == {"a": "failed", "b": "not-validated"}
    assert codes(report, "warning") == {"node-unfinished"}
    assert "too-few-nodes" not in codes(report)
    assert cluster.elapsed < 10


def test_without_fail_fast_slow_nodes_get_their_time(cluster):
    cluster.add_node("a")
    cluster.add_node("b", gpus=0)
    cluster.behaviour["a"] = probes.not_injected
    cluster.at(100, lambda: cluster.advertise("b", {GPU: 1}))
    assert statuses(cluster.validate(fail_fast=False)) == {"a": "failed", "b": "passed"}


@pytest.mark.parametrize(
    ("joined", "minimum", "retiring", "status", "code"),
    [
        (0, 0, False, "failed", "too-few-nodes"),
        (1, 2, False, "failed", "too-few-nodes"),
        (2, 1, True, "failed", "too-few-nodes"),
        (2, 1, False, "passed", "group-shrank"),
    ],
)
def test_missing_nodes_fail_unless_an_autoscaler_explains_them(cluster, joined, minimum, retiring, status, code):
    for index in range(joined):
        cluster.add_node(f"new-{index}")
    if retiring:
        cluster.add_node("old", labels=OLD_GROUP)
    report = cluster.validate(expected=3, min_nodes=minimum, timeout_seconds=100)
    assert (report["status"], codes(report)) == (status, {code})
    assert (cluster.elapsed >= 100) == (status == "failed")


def test_nodes_of_another_physical_group_or_of_none_are_not_probed(cluster):
    cluster.add_node("new")
    cluster.add_node("old", labels=OLD_GROUP)
    cluster.add_node("unlabelled", labels={"eks.amazonaws.com/nodegroup": None})
    assert statuses(cluster.validate(expected=1)) == {"new": "passed"}


@pytest.mark.parametrize(
    ("strict", "retiring", "errors"),
    [(False, False, set()), (True, False, {"validation-incomplete"}), (False, True, {"would-retire-unvalidated"})],
)
def test_an_empty_group_is_not_validated(cluster, strict, retiring, errors):
    if retiring:
        cluster.add_node("old", labels=OLD_GROUP)
    report = cluster.validate(expected=0, strict=strict)
    assert (report["status"], codes(report, "warning")) == ("not-validated", {"no-nodes"})
    assert (codes(report, "error"), is_error(report)) == (errors, bool(errors))
    assert cluster.elapsed == 0


def test_a_spot_node_lost_during_its_probe_is_listed_and_counted(cluster):
    for name in "ab":
        cluster.add_node(name)
    cluster.add_node("old", labels=OLD_GROUP)
    cluster.behaviour["b"] = probes.hanging
    cluster.at(40, lambda: cluster.set_ready("b", False))
    cluster.at(400, lambda: cluster.nodes.pop("b"))
    cluster.at(400, lambda: cluster.add_node("replacement"))
    report = cluster.validate(expected=2, min_nodes=2)
    assert (report["status"], statuses(report)["b"], codes(report)) == ("passed", "left", {"node-left"})


def test_a_node_that_is_being_terminated_counts_as_gone(cluster):
    cluster.add_node("a")
    cluster.add_node("b", gpus=0)["spec"]["taints"] = [{"key": "karpenter.sh/disrupted", "effect": "NoSchedule"}]
    assert statuses(cluster.validate(min_nodes=2)) == {"a": "passed", "b": "left"}


def test_a_broken_node_that_is_repaired_away_does_not_make_up_the_size(cluster):
    cluster.add_node("a")
    cluster.add_node("b", gpus=0)
    cluster.add_node("old", labels=OLD_GROUP)
    cluster.at(600, lambda: cluster.nodes.pop("b"))
    assert codes(cluster.validate(expected=2, timeout_seconds=700), "error") == {"too-few-nodes"}


def test_a_group_whose_only_node_left_does_not_pass(cluster):
    cluster.add_node("a", gpus=0)
    cluster.at(5, lambda: cluster.nodes.pop("a"))
    assert cluster.validate()["status"] == "not-validated"


def test_a_node_that_loses_its_gpu_after_passing_does_not_stay_passed(cluster):
    cluster.add_node("a")
    cluster.at(10, lambda: cluster.advertise("a", {GPU: 0}))
    cluster.at(15, lambda: cluster.add_node("b"))
    assert statuses(cluster.validate(expected=2, timeout_seconds=60)) == {"a": "failed", "b": "passed"}


def test_busy_and_cordoned_nodes_get_no_probe_and_no_pass(cluster):
    cluster.add_node("busy")
    cluster.add_workload("busy")
    cluster.add_node("cordoned")["spec"]["unschedulable"] = True
    cluster.add_node("tainted")["spec"]["taints"] = [{"key": "maintenance", "effect": "NoSchedule"}]
    report = cluster.validate()
    assert (report["status"], is_error(report), cluster.probes()) == ("not-validated", False, [])
    assert [node["codes"] for node in report["nodes"]] == [["node-busy"], ["node-cordoned"], ["node-cordoned"]]
    assert "workload" in cluster.pods


def test_a_busy_node_still_gets_the_other_checks(cluster):
    cluster.add_node(gpus=3, kind="g5.12xlarge")
    cluster.add_workload("a", 3)
    assert codes(cluster.validate(timeout_seconds=30, settings="second")) == {"gpu-count-mismatch"}


def test_the_free_gpus_of_a_partly_used_node_are_probed(cluster):
    cluster.add_node(gpus=4, kind="g5.12xlarge")
    cluster.add_workload("a", 1)
    assert (cluster.validate()["status"], requested(cluster)) == ("passed", [{GPU: "3"}])


@pytest.mark.parametrize(
    ("resources", "changes", "wanted"),
    [
        ({GPU: 4}, {"shared": True}, {GPU: "1"}),
        ({GPU: 4}, {"exact_count": False}, {GPU: "4"}),
        ({GPU: 16}, {"exact_count": False}, {GPU: "1"}),
        ({GPU: "1k"}, {"gpus_per_node": {}}, {GPU: "1"}),
        ({f"{GPU}.shared": 8}, {"exact_count": False}, {f"{GPU}.shared": "1"}),
        (
            {"nvidia.com/mig-1g.10gb": 7, "nvidia.com/mig-3g.40gb": 2},
            {"exact_count": False},
            {"nvidia.com/mig-1g.10gb": "1"},
        ),
    ],
)
def test_one_unit_is_probed_wherever_gpus_are_shared(cluster, resources, changes, wanted):
    cluster.add_node(kind="g5.12xlarge")
    cluster.advertise("a", resources)
    assert (cluster.validate(**changes)["status"], requested(cluster)) == ("passed", [wanted])


@pytest.mark.parametrize("behaviour", [probes.preempted, probes.unschedulable, probes.out_of_gpus])
def test_a_probe_that_gets_no_room_means_busy(cluster, behaviour):
    cluster.add_node()
    cluster.behaviour["a"] = behaviour
    report = cluster.validate()
    assert (report["status"], codes(report)) == ("not-validated", {"node-busy", "gpus-unchecked"})
    assert cluster.elapsed < 20


def test_an_earlier_runs_probe_is_removed_and_does_not_make_the_node_busy(cluster):
    cluster.add_node()
    cluster.validate()
    labels = cluster.created[0]["metadata"]["labels"]
    cluster.add_workload("a", name="leftover", namespace="checks", labels=labels)
    assert cluster.validate()["status"] == "passed"
    assert "leftover" not in cluster.pods


def test_another_validations_probe_is_waited_for_and_left_alone(cluster):
    cluster.add_node()
    cluster.add_workload("a", name="theirs", namespace="checks", labels={"eks-gpu/probe": "other"})
    cluster.at(30, lambda: cluster.pods.pop("theirs"))
    assert cluster.validate()["status"] == "passed"
    assert cluster.created[0]["born"] >= 30


def test_a_probe_that_an_overlapping_run_deletes_is_started_again(cluster):
    cluster.add_node()
    cluster.at(0.1, lambda: cluster.pods.pop(cluster.created[0]["metadata"]["name"]))
    assert (cluster.validate()["status"], len(cluster.created)) == ("passed", 2)


@pytest.mark.parametrize(("heals", "status"), [(True, "passed"), (False, "failed")])
def test_a_fabric_that_is_starting_is_retried_until_the_deadline(cluster, heals, status):
    cluster.add_node()
    cluster.behaviour["a"] = probes.fabric_starting
    if heals:
        cluster.at(100, cluster.behaviour.clear)
    assert cluster.validate(timeout_seconds=300)["status"] == status
    assert cluster.elapsed >= (100 if heals else 300)


@pytest.mark.parametrize(
    ("behaviour", "code", "seconds"),
    [
        (probes.hanging, "probe-stuck", 360),
        (probes.creating, "probe-not-started", 60),
        (probes.refused_with("Allocate failed due to rpc error"), "probe-refused", 60),
        (probes.lost("StartError", "failed to create containerd task"), "probe-no-result", 60),
    ],
)
def test_a_probe_that_gives_no_result_fails_its_node(cluster, behaviour, code, seconds):
    cluster.add_node()
    cluster.behaviour["a"] = behaviour
    report = cluster.validate(timeout_seconds=60 if code == "probe-not-started" else 400)
    assert (report["status"], codes(report)) == ("failed", {code})
    assert seconds <= cluster.elapsed < seconds + 10


@pytest.mark.parametrize("message", ["", "{}", "passed", '{"ok": true'])
def test_a_probe_that_ends_without_a_result_never_passes(cluster, message):
    cluster.add_node()
    cluster.behaviour["a"] = lambda age, units: probes.ended(message)
    report = cluster.validate(timeout_seconds=20)
    assert (report["status"], bool(codes(report, "error"))) == ("failed", True)


def test_a_policy_that_refuses_the_probe_is_quoted(cluster):
    cluster.add_node()
    denial = Response(403, b'{"message": "admission webhook denied the request"}')
    cluster.refuse = lambda method, path: denial if method == "POST" else None
    (finding,) = cluster.validate()["findings"]
    assert (finding["code"], "admission webhook denied" in finding["message"]) == ("probe-refused", True)


def test_read_only_writes_nothing_and_never_passes(cluster):
    cluster.add_node()
    report = cluster.validate(read_only=True, writes_records=False, timeout_seconds=0)
    assert (report["status"], codes(report)) == ("not-validated", {"probes-skipped"})
    assert {method for method, _ in cluster.requests} == {"GET"}


@pytest.mark.parametrize(("error", "code"), [(Interrupted, "validation-interrupted"), (KeyError, "validator-crashed")])
def test_an_abrupt_end_is_a_failure_that_leaves_no_probe(cluster, error, code):
    def strike():
        raise error

    cluster.add_node()
    cluster.behaviour["a"] = probes.hanging
    cluster.at(5, strike)
    report = cluster.validate()
    assert (report["status"], codes(report), len(cluster.created)) == ("failed", {code}, 1)


@pytest.mark.parametrize(("away", "found"), [(120, set()), (9000, {"kubernetes-api-error"})])
def test_an_api_server_that_is_away_is_waited_for(cluster, away, found):
    cluster.add_node()
    cluster.refuse = lambda method, path: (
        Response(0, b"refused") if "nodes" in path and cluster.elapsed < away else None
    )
    report = cluster.validate(timeout_seconds=300)
    assert (report["status"], codes(report)) == ("failed" if found else "passed", found)


def test_one_failed_request_in_five_changes_no_verdict(cluster):
    names = [f"node-{index}" for index in range(40)]
    for name in names:
        cluster.add_node(name)
    cluster.behaviour["node-7"] = probes.not_injected
    cluster.failure_rate = 0.2
    assert statuses(cluster.validate()) == {**dict.fromkeys(names, "passed"), "node-7": "failed"}
    assert len(cluster.created) == 40


def test_450_nodes_among_5000_pods_take_at_most_six_requests_each(cluster):
    cluster.bystanders = 5000
    for index in range(450):
        cluster.at(index / 10, lambda index=index: cluster.add_node(f"node-{index}", gpus=0))
        cluster.at(index / 10 + 30, lambda index=index: cluster.advertise(f"node-{index}", {GPU: 1}))
    report = cluster.validate(expected=450)
    assert list(statuses(report).values()) == ["passed"] * 450
    assert len(cluster.requests) <= 6 * 450


def test_450_nodes_that_fail_for_three_causes_name_all_three_within_the_limits(cluster):
    for index in range(450):
        name = f"ip-10-120-{index:03}-200.ap-southeast-2.compute.internal"
        cluster.add_node(name)
        if index < 150:
            cluster.behaviour[name] = probes.not_injected
        elif index < 300:
            cluster.add_pod(f"second-{index}", name, PLUGIN)
        else:
            cluster.add_pod(f"plugin-{name}", name, PLUGIN, state=waiting("CrashLoopBackOff", restarts=9))
    report = cluster.validate()
    message = termination_message("Failed.", report["findings"])
    assert len(codes(report, "error")) == message.count("Fix:") == 3
    assert all(code in message for code in codes(report, "error"))
    assert len(message.encode()) <= 4096
    assert len(to_annotation(report)) < 256 * 1024
    assert len(cluster.requests) <= 6 * 450


def test_a_probe_that_the_deadline_overtakes_is_not_called_stuck(cluster):
    cluster.add_node()
    cluster.behaviour["a"] = probes.hanging
    assert codes(cluster.validate(timeout_seconds=10), "error") == {"validation-timed-out"}


def test_at_the_deadline_the_last_probes_fault_outranks_its_unfinished_retry(cluster):
    cluster.add_node()
    cluster.behaviour["a"] = probes.fabric_starting
    assert "fabric" in cluster.validate(timeout_seconds=45)["findings"][0]["message"].lower()


def test_a_newer_run_displaces_an_older_one_that_keeps_probing_but_not_the_reverse(cluster):
    cluster.add_node()
    cluster.validate()
    older = cluster.created.pop()["metadata"]
    cluster.sleep(60)
    cluster.advertise("a", {GPU: 0})
    cluster.at(70, lambda: cluster.add_workload("a", name=older["name"], namespace="checks", labels=older["labels"]))
    cluster.at(70, lambda: cluster.advertise("a", {GPU: 1}))
    assert cluster.validate(timeout_seconds=60)["status"] == "passed"

    newer = cluster.created.pop()["metadata"]
    cluster.elapsed = 0
    cluster.advertise("a", {GPU: 0})
    cluster.at(5, lambda: cluster.add_workload("a", name=newer["name"], namespace="checks", labels=newer["labels"]))
    cluster.at(5, lambda: cluster.advertise("a", {GPU: 1}))
    assert (codes(cluster.validate(timeout_seconds=30, settings="second")), newer["name"] in cluster.pods) == (
        {"node-busy"},
        True,
    )


def test_a_node_that_is_tainted_while_its_probe_waits_is_not_failed(cluster):
    node = cluster.add_node()
    cluster.behaviour["a"] = lambda age, units: {"phase": "Pending"}
    cluster.at(0.1, lambda: cluster.created[0]["spec"].update(nodeName=""))
    cluster.at(0.1, lambda: node["spec"].update(taints=[{"key": "maintenance", "effect": "NoSchedule"}]))
    assert codes(cluster.validate(timeout_seconds=100)) == {"node-cordoned", "gpus-unchecked"}


def test_a_passed_node_that_comes_back_from_a_reboot_without_its_gpu_fails(cluster):
    cluster.add_node()
    cluster.at(5, lambda: (cluster.set_ready("a", False), cluster.advertise("a", {GPU: 0})))
    cluster.at(10, lambda: cluster.set_ready("a", True))
    assert statuses(cluster.validate(min_nodes=2, timeout_seconds=30)) == {"a": "failed"}
