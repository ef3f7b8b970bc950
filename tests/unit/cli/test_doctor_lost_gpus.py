"""`doctor` does not wait out its timeout for GPUs that are known to be lost, but does for a node that may recover."""

import json

import pytest

from ..validator.fake_cluster import BOTTLEROCKET, GPU, codes, stamp, statuses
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
        ({"code": "gpu-lost"}, "gpu-count-mismatch", 15),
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
