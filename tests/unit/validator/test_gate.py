"""When the gate lets a node in, holds it, and tries it again."""

import random
from dataclasses import replace
from itertools import pairwise

import pytest
from prometheus_client.parser import text_string_to_metric_families

from eks_gpu.kube.api import Response
from eks_gpu.kube.objects import read_node
from eks_gpu.validator.controller.specs import choose_spec

from . import fake_probes as probes
from .fake_cluster import GPU, GPU_TAINT, stamp
from .fake_gate import GENERATION, TAINT, TIMEOUT, GatedCluster

PENDING, PASSED, FAILED = (None, True), ("passed", False), ("failed", True)
LET_IN_UNPROVEN, HELD_UNPROVEN = ("not-validated", False), ("not-validated", True)


@pytest.fixture
def cluster():
    return GatedCluster()


def cannot_pull(age, units):
    waiting = {"reason": "ImagePullBackOff", "message": 'Back-off pulling image "python": ErrImagePull: not found'}
    return {"phase": "Pending", "containerStatuses": [{"name": "probe", "state": {"waiting": waiting}}]}


def test_a_node_is_let_in_once_its_probe_has_passed_and_then_costs_nothing(cluster):
    node = cluster.join(gpus=0)
    cluster.run(30)
    assert (cluster.standing(), cluster.created) == (PENDING, [])
    cluster.advertise("a", {GPU: 1})
    cluster.run(2.5)
    assert (cluster.standing(), node["spec"]["taints"]) == (PASSED, [GPU_TAINT])
    cluster.run(2)
    requests = len(cluster.requests)
    cluster.run(600)
    assert (len(cluster.requests), len(cluster.created), cluster.controller.is_busy) == (requests, 1, False)


def test_a_failed_node_says_why_and_is_tried_again_ever_less_often_until_it_heals(cluster):
    cluster.join()
    cluster.behaviour["a"] = probes.not_injected
    cluster.run(2000)
    assert cluster.standing() == FAILED
    assert "gpu-not-injected: " in cluster.messages()[-1] and " Fix: " in cluster.messages()[-1]
    pauses = [later["born"] - earlier["born"] for earlier, later in pairwise(cluster.created)]
    assert pauses == sorted(pauses) and pauses[0] < 20 and 300 <= pauses[-1] < 320
    cluster.behaviour.clear()
    cluster.run(320)
    assert cluster.standing() == PASSED


def test_gpus_that_are_never_advertised_are_a_failure_and_are_tried_as_soon_as_they_come(cluster):
    cluster.join(gpus=0)
    cluster.run(TIMEOUT - 10)
    assert cluster.standing() == PENDING
    assert "gpus-not-advertised" in cluster.messages()[0]
    cluster.run(3000)
    assert cluster.standing() == FAILED
    cluster.advertise("a", {GPU: 1})
    cluster.run(5)
    assert cluster.standing() == PASSED


def refuse(method, kind):
    def cause(cluster):
        cluster.refuse = lambda verb, path: Response(403, b"forbidden") if verb == method and kind in path else None

    return cause


OUR_CAUSES = {
    "image": lambda cluster: cluster.behaviour.update(a=cannot_pull),
    "no python": lambda cluster: cluster.behaviour.update(
        a=probes.lost("StartError", 'exec: "python3": executable file not found in $PATH')
    ),
    "architecture": lambda cluster: cluster.behaviour.update(
        a=probes.lost("Error", "exec /usr/local/bin/python3: exec format error")
    ),
    "policy": refuse("POST", "/pods"),
    "rights": refuse("GET", "/api/v1/pods"),
}


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize("cause", OUR_CAUSES)
def test_a_probe_that_cannot_run_holds_the_node_until_the_timeout_or_with_strict_for_good(cause, strict):
    cluster = GatedCluster(strict=strict)
    cluster.join()
    OUR_CAUSES[cause](cluster)
    cluster.run(TIMEOUT - 20)
    assert cluster.standing() == PENDING
    cluster.run(260)
    assert cluster.standing() == (HELD_UNPROVEN if strict else LET_IN_UNPROVEN)
    assert "gate-could-not-look" in cluster.messages()[-1]


@pytest.mark.parametrize("cause", OUR_CAUSES)
@pytest.mark.parametrize("restarts", [False, True])
def test_only_a_probe_clears_a_node_that_has_failed(cluster, cause, restarts):
    cluster.join()
    cluster.behaviour["a"] = probes.not_injected
    cluster.run(3)
    OUR_CAUSES[cause](cluster)
    if restarts:
        cluster.events.clear()
        cluster.start_gate()
    cluster.run(3 * TIMEOUT)
    assert cluster.standing() == FAILED


@pytest.mark.parametrize("cause", OUR_CAUSES)
def test_a_node_without_gpus_is_not_let_in_because_the_probe_is_broken_too(cluster, cause):
    cluster.join(gpus=0)
    OUR_CAUSES[cause](cluster)
    cluster.run(2 * TIMEOUT)
    assert cluster.standing() == FAILED


def test_a_probe_that_hangs_is_the_nodes_failure(cluster):
    cluster.join()
    cluster.behaviour["a"] = probes.hanging
    cluster.run(2 * TIMEOUT)
    assert cluster.standing() == FAILED


def test_a_hung_probe_that_cannot_be_killed_fails_the_node_after_a_restart_too(cluster):
    cluster.join()
    cluster.behaviour["a"] = probes.hanging
    cluster.run(30)
    cluster.created[0]["metadata"]["deletionTimestamp"] = stamp(cluster.now())
    cluster.start_gate()
    cluster.run(2 * TIMEOUT)
    assert cluster.standing() == FAILED
    assert "probe-stuck" in cluster.messages()[-1]


def test_a_gpu_that_is_wrong_every_other_time_is_never_let_in_but_one_that_is_fixed_is(cluster):
    cluster.join()
    cluster.behaviour["a"] = lambda age, units: (probes.wrong_answer if len(cluster.created) % 2 else probes.sound)(
        age, units
    )
    cluster.run(600)
    cluster.start_gate()
    cluster.run(1200)
    assert cluster.standing() == FAILED
    cluster.behaviour.clear()
    cluster.run(500)
    assert cluster.standing() == PASSED


def test_a_fault_that_a_probe_saw_before_any_verdict_outlasts_a_restart(cluster):
    cluster.join()
    cluster.behaviour["a"] = probes.fabric_starting
    cluster.run(400)
    assert cluster.standing() == PENDING
    OUR_CAUSES["policy"](cluster)
    cluster.start_gate()
    cluster.run(2 * TIMEOUT)
    assert cluster.standing() == FAILED


@pytest.mark.parametrize("key", ["node.cloudprovider.kubernetes.io/uninitialized", "node.kubernetes.io/disk-pressure"])
def test_a_node_is_neither_probed_nor_let_in_while_kubernetes_says_that_it_is_unfit(cluster, key):
    node = cluster.join()
    node["spec"]["taints"] = [GPU_TAINT, TAINT, {"key": key, "effect": "NoSchedule"}]
    cluster.run(2 * TIMEOUT)
    assert (cluster.standing(), cluster.created) == (FAILED, [])
    node["spec"]["taints"] = [GPU_TAINT, TAINT]
    cluster.run(320)
    assert cluster.standing() == PASSED


@pytest.mark.parametrize(
    ("method", "kind", "status"), [("DELETE", "/pods", 500), ("DELETE", "/pods", 403), ("GET", "/events", 403)]
)
def test_no_verdict_waits_for_a_request_that_it_does_not_need(cluster, method, kind, status):
    cluster.refuse = lambda verb, path: Response(status, b"no") if verb == method and kind in path else None
    cluster.join()
    cluster.run(10)
    assert cluster.standing() == PASSED


@pytest.mark.parametrize("status", [403, 500])
def test_a_verdict_that_cannot_be_written_is_told_in_an_event_and_written_later(cluster, status):
    cluster.refuse = lambda method, path: Response(status, b"a webhook is down") if method == "PATCH" else None
    cluster.join()
    cluster.run(30)
    assert (cluster.standing(), "a webhook is down" in cluster.messages()[-1]) == (PENDING, True)
    cluster.refuse = lambda method, path: None
    cluster.run(60)
    assert cluster.standing() == PASSED


def test_a_kubelet_that_does_not_answer_is_not_asked_again_and_again(cluster):
    cluster.join("unreachable", gpus=0)

    def time_out(method, path):
        if "/log?" in path:
            cluster.elapsed += 20
            return Response(0, b"timed out")
        return None

    cluster.refuse = time_out
    cluster.run(290)
    assert sum("/log?" in path for _, path in cluster.requests) == 1


def test_a_taint_that_comes_back_is_lifted_again_even_from_a_busy_node(cluster):
    node = cluster.join()
    cluster.run(5)
    cluster.add_workload("a")
    node["spec"]["taints"].append(TAINT)
    cluster.run(2)
    assert cluster.standing() == PASSED


def test_a_new_instance_under_an_old_name_starts_over(cluster):
    cluster.join()
    cluster.run(1)
    cluster.join()["metadata"]["uid"] = "another"
    cluster.behaviour["a"] = lambda age, units: (
        probes.sound(age, units) if len(cluster.created) == 1 else cannot_pull(age, units)
    )
    cluster.run(30)
    assert cluster.standing() == PENDING


def test_someone_elses_taint_survives_a_verdict_that_races_with_it(cluster):
    node, theirs = cluster.join(), {"key": "theirs", "effect": "PreferNoSchedule"}

    def taint_first(method, path):
        if method == "PATCH" and theirs not in node["spec"]["taints"]:
            node["spec"]["taints"] = [*node["spec"]["taints"], theirs]

    cluster.refuse = taint_first
    cluster.run(5)
    assert (cluster.standing(), node["spec"]["taints"], len(cluster.created)) == (PASSED, [GPU_TAINT, theirs], 1)


def test_an_outage_longer_than_the_timeout_lets_no_node_in_unproven(cluster):
    cluster.join("good")
    cluster.join("bad")
    cluster.behaviour["bad"] = probes.not_injected
    cluster.refuse = lambda method, path: Response(0, b"connection refused")
    cluster.run(2 * TIMEOUT)
    cluster.refuse = lambda method, path: None
    cluster.run(10)
    assert (cluster.standing("good"), cluster.standing("bad")) == (PASSED, FAILED)


def test_a_restart_keeps_the_back_off(cluster):
    cluster.join()
    cluster.behaviour["a"] = probes.not_injected
    cluster.run(700)
    attempts = len(cluster.created)
    cluster.start_gate()
    cluster.run(30)
    assert len(cluster.created) == attempts


@pytest.mark.parametrize("seed", range(8))
def test_whenever_it_restarts_and_whatever_requests_fail_only_good_nodes_get_in_and_all_do(cluster, seed):
    luck, names = random.Random(seed), [f"node-{number}" for number in range(8)]
    bad = luck.sample(names, 2)
    cluster.behaviour = dict.fromkeys(bad, probes.not_injected)
    cluster.failure_rate = 0.3
    for name in names:
        cluster.at(luck.uniform(0, 20), lambda name=name: cluster.join(name))
    for _ in range(30):
        cluster.run(luck.uniform(0, 3))
        cluster.start_gate()
        assert all(cluster.standing(name)[1] for name in bad if name in cluster.nodes)
    cluster.run(60)
    assert {name: cluster.standing(name) for name in names} == {
        name: FAILED if name in bad else PASSED for name in names
    }
    cluster.behaviour.clear()
    cluster.run(400)
    assert [name for name in cluster.pods if name.startswith("probe-")] == []


def test_the_metrics_count_nodes_time_first_verdicts_and_count_each_failure_once(cluster):
    cluster.join("good", age=40)
    cluster.join("bad")
    cluster.join("slow", gpus=0)
    cluster.behaviour["bad"] = probes.not_injected
    cluster.run(100)
    families = text_string_to_metric_families(cluster.metrics.render(cluster.snapshot().nodes.values()))
    values = {
        (
            each.name.removeprefix("eks_gpu_gate_"),
            *(value for key, value in each.labels.items() if key not in ("fleet", "group")),
        ): each.value
        for family in families
        for each in family.samples
    }
    expected = {
        ("working",): 1,
        **{("nodes", verdict): 1 for verdict in ("pending", "passed", "failed")},
        ("node_held", "bad", "failed"): 1,
        ("node_held", "slow", "pending"): 1,
        ("failures_total", "gpu-not-injected"): 1,
        ("verdict_seconds_bucket", "30.0"): 1,
        ("verdict_seconds_bucket", "60.0"): 2,
        ("verdict_seconds_count",): 2,
    }
    assert {key: values.get(key) for key in expected} == expected


def test_during_a_replacement_each_node_is_checked_against_the_spec_of_its_own_template(cluster):
    version = "eks.amazonaws.com/sourceLaunchTemplateVersion"
    old, new = (
        replace(cluster.group, name=each, created=int(each), node_labels=GENERATION | {version: each}) for each in "34"
    )
    general, node = replace(old, name=""), read_node(cluster.join())

    def chosen(labels, age=0):
        spec = choose_spec(replace(node, labels=labels), [new, old], general, node.created + age)
        return spec and spec.name

    assert [chosen(GENERATION | {version: each}) for each in "345"] == ["3", "4", "4"]
    assert (chosen(GENERATION), chosen(GENERATION, age=600)) == (None, "4")
    assert chosen({"eks-gpu/generation": "lost"}) == ""


def test_a_node_is_judged_by_the_settings_that_its_node_group_has_passed_unless_a_job_is_trying_others(cluster):
    def settings(name, created, node_group=None):
        return replace(
            cluster.group, name=name, created=created, spec=replace(cluster.group.spec, node_group=node_group)
        )

    specs = [settings("old", 1), settings("validated", 2, "train-2"), settings("new", 3)]
    serving = read_node(cluster.join())
    successor = replace(serving, labels=serving.labels | {"eks.amazonaws.com/nodegroup": "train-3"})

    def chosen(*being_validated):
        return [choose_spec(node, specs, cluster.group, 0, being_validated).name for node in (serving, successor)]

    assert chosen() == chosen("train-3") == ["validated", "new"]
    assert chosen("train-2") == ["new", "new"]
