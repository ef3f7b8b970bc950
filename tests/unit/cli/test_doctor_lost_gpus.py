"""`doctor` does not wait out its timeout for GPUs that are known to be lost, but does for a node that may recover."""

import json

import pytest

from ..validator.fake_cluster import BOTTLEROCKET, GPU, FakeCluster, codes, stamp, statuses
from .fake_fleet import run


def lose_gpus(fleet, left=3, capacity=3, verdict="failed", code="gpu-count-mismatch", **options):
    node = fleet.join("a", verdict, code, gpus=capacity, kind="g5.12xlarge", age=86400, **options)
    node["status"]["allocatable"] = {GPU: str(left)}
    return node


def note(node, **fields):
    annotations = node["metadata"]["annotations"]
    annotations["eks-gpu/health"] = json.dumps(json.loads(annotations["eks-gpu/health"]) | fields)


@pytest.mark.parametrize(
    ("state", "shown", "seconds"),
    [
        ({}, "gpu-count-mismatch", 15),
        ({"code": "gpu-lost"}, "gpu-lost", 15),
        ({"capacity": 4, "code": "gpu-unhealthy"}, "gpu-unhealthy", 15),
        ({"left": 0, "capacity": 4, "code": "gpu-unhealthy"}, "gpus-not-advertised", 35),
        ({"left": 0, "capacity": 4, "os": BOTTLEROCKET}, "gpus-not-advertised", 35),
    ],
)
def test_a_node_whose_loss_is_on_record_fails_in_seconds(fleet, capsys, state, shown, seconds):
    lose_gpus(fleet, **state)
    if state.get("os") == BOTTLEROCKET:
        del fleet.pods["plugin-a"]
    status, report = run(capsys, "doctor", "a")
    assert (status, statuses(report)) == (1, {"a": "failed"}) and shown in codes(report, "error")
    assert fleet.elapsed < seconds


def restart_plugin(fleet, _):
    fleet.pods["plugin-a"]["status"]["conditions"][0]["lastTransitionTime"] = stamp(fleet.now())


def delete_plugin(fleet, _):
    fleet.pods["plugin-a"]["metadata"]["deletionTimestamp"] = stamp(fleet.now())


def reboot_unnoticed(_, node):
    note(node, boot_id="before")
    node["status"]["nodeInfo"]["bootID"] = "after"


SIGNS_OF_RECOVERY = [
    restart_plugin,
    delete_plugin,
    reboot_unnoticed,
    lambda fleet, node: note(node, rebooted_at=fleet.now() - 60),
    lambda fleet, _: fleet.set_ready("a", True),
]


@pytest.mark.parametrize("sign", SIGNS_OF_RECOVERY)
def test_a_node_that_may_be_recovering_gets_its_probe(fleet, capsys, sign):
    sign(fleet, lose_gpus(fleet))
    fleet.at(50, lambda: fleet.advertise("a", {GPU: 4}))
    assert "gpu-count-mismatch" not in codes(run(capsys, "doctor", "a")[1]) and fleet.probes()


@pytest.mark.parametrize(("verdict", "words"), [("passed", ()), ("not-validated", ()), ("failed", ("--timeout", "5m"))])
def test_without_a_failure_on_record_or_with_a_timeout_of_the_users_it_waits(fleet, capsys, verdict, words):
    lose_gpus(fleet, verdict=verdict)
    fleet.at(200, lambda: fleet.advertise("a", {GPU: 4}))
    run(capsys, "doctor", "a", *words)
    assert fleet.probes()


def test_a_node_whose_kubelet_has_just_restarted_gets_its_probe(fleet, capsys):
    lose_gpus(fleet, left=0, capacity=4, code="gpu-unhealthy")
    fleet.at(20, lambda: fleet.advertise("a", {GPU: 4}))
    assert "gpus-not-advertised" not in codes(run(capsys, "doctor", "a")[1]) and fleet.probes()


def break_a_new_node(fleet, code="gpu-lost", left=0, capacity=4):
    """It started 30 seconds ago, passed, and has just had its fault."""
    node = lose_gpus(fleet, left=left, capacity=capacity, code=code)
    fleet.set_ready("a", True)
    restart_plugin(fleet, node)
    note(node, passed_at=fleet.now() + 3, failed_at=fleet.now() + 25)
    fleet.skip(30)
    return node


@pytest.mark.parametrize("words", [(), ("--read-only",)])
@pytest.mark.parametrize("left", [0, 3])
@pytest.mark.parametrize("code", ["gpu-lost", "gpu-ecc-error"])
def test_a_hardware_fault_on_record_is_the_cause_in_seconds_as_in_status(fleet, capsys, code, left, words):
    break_a_new_node(fleet, code, left)
    fleet.add_workload("a")
    status, report = run(capsys, "doctor", "a", *words)
    assert (status, statuses(report), report["nodes"][0]["codes"]) == (1, {"a": "failed"}, [code])
    assert codes(report, "error") == codes(run(capsys, "status")[1], "error")
    assert fleet.elapsed - 30 < 15


def test_a_new_node_that_has_passed_is_not_taken_to_be_starting(fleet, capsys):
    break_a_new_node(fleet, "gpu-unhealthy")
    assert run(capsys, "doctor", "a")[0] == 1 and fleet.elapsed - 30 < 35


@pytest.mark.parametrize("sign", [*SIGNS_OF_RECOVERY[:3], lambda fleet, node: note(node, rebooted_at=fleet.now())])
def test_a_restart_after_a_hardware_fault_gets_its_probe(fleet, capsys, sign):
    sign(fleet, break_a_new_node(fleet, "gpu-ecc-error", left=3, capacity=3))
    fleet.at(80, lambda: fleet.advertise("a", {GPU: 4}))
    run(capsys, "doctor", "a")
    assert fleet.probes()


def test_a_low_count_seen_since_the_restart_does_not_show_that_the_start_is_over(fleet, capsys):
    node = lose_gpus(fleet)
    restart_plugin(fleet, node)
    note(node, failed_at=fleet.now() + 1)
    fleet.at(50, lambda: fleet.advertise("a", {GPU: 4}))
    run(capsys, "doctor", "a")
    assert fleet.probes()


def test_gpus_that_a_reboot_has_not_brought_back_are_reported_with_the_earlier_fault(fleet, capsys):
    note(break_a_new_node(fleet), rebooted_at=fleet.now())
    assert run(capsys, "doctor", "a")[1]["nodes"][0]["codes"] == ["gpus-not-advertised", "gpu-lost"]


@pytest.mark.parametrize(("has_rebooted", "shown"), [(False, set()), (True, {"gpus-not-advertised"})])
def test_status_keeps_the_cause_after_attempts_that_find_no_gpu(fleet, capsys, monkeypatch, has_rebooted, shown):
    monkeypatch.setattr(type(fleet), "_patch_node", FakeCluster._patch_node)
    note(break_a_new_node(fleet), rebooted_at=fleet.now() * has_rebooted)
    for _ in range(2):
        assert codes(fleet.validate(timeout_seconds=60, writes_records=True), "error") == {"gpu-lost", *shown}
        assert codes(run(capsys, "status")[1], "error") == {"gpu-lost", *shown}
    assert json.loads(fleet.node().record_text)["attempts"] == 2
