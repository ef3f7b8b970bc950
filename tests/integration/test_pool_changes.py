"""Changing a pool that serves, and what happens when a canary or a node fails."""

import json

import pytest

from . import gate
from .helpers import GROUP, ONE_OF_EACH, causes, nodes_of, objects, operations, parts_on
from .pools import (
    CANARY,
    NODE_CLASSES,
    canaries,
    gate_events,
    our_instances,
    pool_fleet,
    pool_statuses,
    run_workload,
    serving_pool,
    wait_for_no_canary,
    working_nodes,
)

POOL = {"instanceTypes": ["g5.xlarge"], "validation": {"timeout": 60}}


def runs_only_on(sandbox, image, replicas):
    instances = our_instances(sandbox)
    is_done = len(instances) == replicas == len(working_nodes(sandbox, "a"))
    return is_done and all(image in each.machine.image.name for each in instances)


def daemon_sets(sandbox):
    return objects(sandbox, "/apis/apps/v1/daemonsets")


def test_ten_busy_nodes_change_their_family_two_at_a_time_and_keep_their_plugin(sandbox):
    pool = POOL | {"maxUnavailable": 2}
    stack = pool_fleet(sandbox, {"a": pool})
    stack.up().check()
    old_nodes = run_workload(sandbox, "a", 10)
    name = serving_pool(sandbox, "a")["metadata"]["uid"]

    stack.set_config({"nodePools": {"a": pool | {"ami": "bottlerocket"}}})
    result = stack.up(preview=True).check()
    assert operations(result, "DaemonSet") == [] and operations(result, "NodePool") == ["update", "update"]
    most_out = 0

    def has_moved():
        nonlocal most_out
        nodes = [node for node in objects(sandbox, "/api/v1/nodes") if node["metadata"]["name"] in old_nodes]
        out = sum(any("disrupted" in taint["key"] for taint in node["spec"]["taints"]) for node in nodes)
        most_out = max(most_out, out)
        return runs_only_on(sandbox, "bottlerocket", 10)

    sandbox.cluster.wait_for(has_moved, 300)
    assert 1 <= most_out <= 2
    history = sandbox.cluster.history
    assert (history.stripped(), history.doubled(), gate.started_before_a_probe(sandbox)) == ([], [], set())
    assert [parts_on(sandbox, node) for node in nodes_of(sandbox, "a")] == [ONE_OF_EACH] * 10
    assert serving_pool(sandbox, "a")["metadata"]["uid"] == name

    assert {operation for operation, _ in stack.up().check().changes} == {"delete"}
    assert (daemon_sets(sandbox), len(objects(sandbox, NODE_CLASSES))) == ([], 1)
    assert stack.up().check().changes == []


def test_the_operator_stays_until_its_last_node_has_gone(sandbox):
    stack = pool_fleet(sandbox, {"a": POOL | {"ami": "ubuntu", "maxSize": 1}})
    stack.up().check()
    (node,) = run_workload(sandbox, "a", 1)
    path = f"/api/v1/nodes/{node}"
    sandbox.cluster.api.request("PATCH", path, {"metadata": {"annotations": {"karpenter.sh/do-not-disrupt": "true"}}})

    stack.set_config({"nodePools": {"a": POOL | {"maxSize": 1, "nodeRoleArn": sandbox.karpenter.node_role_arn}}})
    changes = stack.up().check().changes
    assert [urn for operation, urn in changes if operation == "delete"] == []
    assert stack.up().check().changes == []
    assert (working_nodes(sandbox, "a"), parts_on(sandbox, node)) == ([node], ONE_OF_EACH)

    sandbox.cluster.api.request("PATCH", path, {"metadata": {"annotations": {"karpenter.sh/do-not-disrupt": None}}})
    sandbox.cluster.wait_for(lambda: runs_only_on(sandbox, "al2023", 1), 120)
    last = stack.up().check()
    assert (operations(last, "Release"), operations(last, "AccessEntry")) == (["delete"], ["delete"])
    assert (sandbox.cluster.history.stripped(), sandbox.cluster.history.doubled()) == ([], [])


def test_a_change_that_fails_or_is_left_unproven_never_reaches_the_serving_pool(sandbox):
    stack = pool_fleet(sandbox, {"a": POOL | {"maxSize": 2}})
    stack.up().check()
    nodes = run_workload(sandbox, "a", 2)
    # Two of these stay pending, and would take any node that they could.
    gate.start_workload(sandbox, "a", 4)
    before = serving_pool(sandbox, "a")["spec"]

    def attempt(fields, *flags):
        stack.set_config({"nodePools": {"a": POOL | {"maxSize": 2} | fields}})
        result = stack.up(*flags)
        assert not result.ok and "Traceback" not in result.output
        assert serving_pool(sandbox, "a")["spec"] == before
        assert [urn for operation, urn in result.changes if operation.startswith("delete")] == []
        wait_for_no_canary(sandbox)
        return result

    assert "ami-not-found at nodePools.a.release" in attempt({"release": "1.35.6-20260101"}).output
    assert "canary-not-passed" in attempt({"labels": {"team": "ml"}}, "--target", "**:NodePool::*").output
    configs = "/api/v1/configmaps?labelSelector=app.kubernetes.io/name%3Deks-gpu-settings"
    assert causes(attempt({"minCudaVersion": "13.9", "allow": ["cuda-unsupported"]}), "a")
    for_serving_nodes = [each["data"] for each in objects(sandbox, configs) if "canary" not in each["metadata"]["name"]]
    assert [("13.9" in data["spec.json"]) for data in for_serving_nodes] == [False]
    sandbox.cluster.inject("wrong-answer", only_new=True)
    assert causes(attempt({"ami": "bottlerocket"}), "a") == {"gpu-wrong-answer"}
    assert "canary-not-passed" in attempt({"release": "1.35.6-20260209"}, "--continue-on-error").output
    sandbox.cluster.mend()
    sandbox.aws.set_quota("g", 8)
    assert "vcpu-quota-exceeded" in causes(attempt({"diskSize": 300, "allow": ["quota-too-low"]}), "a")
    sandbox.aws.set_quota("g", 1000)

    assert set(working_nodes(sandbox, "a")) == nodes == gate.nodes_that_ran_the_workload(sandbox)
    assert len(canaries(sandbox)) >= 3 and sandbox.cluster.history.stripped() == []
    stack.set_config({"nodePools": {"a": POOL | {"maxSize": 2}}})
    stack.up().check()
    assert (pool_statuses(stack), serving_pool(sandbox, "a")["spec"]) == ({"a": "passed"}, before)
    assert len(objects(sandbox, NODE_CLASSES)) == 1


def test_the_canary_goes_after_ctrl_c_and_when_its_job_is_deleted(sandbox):
    stack = pool_fleet(sandbox, {"a": {"instanceTypes": ["g5.xlarge"], "validation": {"timeout": 20}}})
    sandbox.cluster.inject("not-ready")
    for deletes_job in (False, True):
        run = stack.start_up()
        sandbox.cluster.wait_for(lambda: sandbox.cluster.nodes({GROUP: "a"}), 120)
        run.interrupt()
        assert not run.wait(60).ok
        if deletes_job:
            gate.kubectl(sandbox, "delete", "jobs", "--all", "--all-namespaces")
        sandbox.cluster.wait_for(lambda: our_instances(sandbox) == [], 10 if deletes_job else 60)
    assert serving_pool(sandbox, "a") is None

    sandbox.cluster.mend()
    stack.up().check()
    assert pool_statuses(stack) == {"a": "passed"}


@pytest.mark.exhaustive
def test_up_passes_at_once_after_a_fix_of_iam(sandbox):
    stack = pool_fleet(sandbox, {"a": POOL | {"validation": {"timeout": 40}}})
    iam = sandbox.aws.client("iam")
    policy = {"RoleName": sandbox.karpenter.controller_role_arn.rpartition("/")[2], "PolicyName": "no-launches"}
    denial = {"Effect": "Deny", "Action": "ec2:RunInstances", "Resource": "*"}
    iam.put_role_policy(**policy, PolicyDocument=json.dumps({"Version": "2012-10-17", "Statement": [denial]}))
    assert "node-class-not-ready" in causes(stack.up(), "a")

    # Karpenter keeps the denial for 30 minutes.
    iam.delete_role_policy(**policy)
    stack.up().check()
    assert pool_statuses(stack) == {"a": "passed"}


@pytest.mark.parametrize("fix", [{"ami": "bottlerocket"}, {"validation": {"revision": "2"}}])
def test_failed_nodes_are_replaced_only_a_few_times_in_a_row_and_a_fix_converges(sandbox, fix):
    # With no room for a spare node, each failure has exactly one successor.
    stack = pool_fleet(sandbox, {"a": POOL | {"maxSize": 1}})
    stack.up().check()
    wait_for_no_canary(sandbox)
    cluster = sandbox.cluster
    cluster.inject("wrong-answer", {GROUP: "a"}, count=1)
    (first,) = run_workload(sandbox, "a", 1)
    (event,) = cluster.wait_for(lambda: gate_events(sandbox, "GpuNodeReplaced"))
    assert "gpu-wrong-answer" in event["message"] and event["involvedObject"]["name"] != first

    stack.set_config({"nodePools": {"a": POOL | {"maxSize": 2}}})
    stack.up().check()
    # The pass has ended the first run of failures. The good node allows four replacements in the next.
    cluster.inject("wrong-answer", {GROUP: "a"}, only_new=True, count=5)
    gate.start_workload(sandbox, "a", 2)
    cluster.wait_for(lambda: len(gate_events(sandbox, "GpuNodeReplaced")) >= 3, 120)
    # The count outlives the gate's process.
    pod = gate.gate_pod(sandbox)["metadata"]
    cluster.kill(pod["namespace"], pod["name"])
    (stopped,) = cluster.wait_for(lambda: gate_events(sandbox, "GpuReplacingStopped"), 120)
    held = stopped["involvedObject"]["name"]
    assert len(gate_events(sandbox, "GpuNodeReplaced")) == 1 + 4
    cluster.wait_for(lambda: gate.nodes_with(sandbox, "a", "failed", held=True) == {held})
    assert working_nodes(sandbox, "a") == [first]
    assert "warning pool-replacing-stopped" in stack.up().check().output
    assert pool_statuses(stack) == {"a": "failed"}

    stack.set_config({"nodePools": {"a": POOL | {"maxSize": 2} | fix}})
    stack.up().check()
    assert pool_statuses(stack) == {"a": "passed"}
    cluster.wait_for(lambda: len(working_nodes(sandbox, "a")) == 2 and held not in nodes_of(sandbox, "a"), 120)
    assert gate.started_before_a_probe(sandbox) == set()
    assert not any(CANARY in each.labels for each in our_instances(sandbox))


def test_a_node_that_cannot_be_probed_does_not_take_the_place_of_one_that_works(sandbox):
    pool = {"instanceTypes": ["g5.xlarge"], "maxSize": 1, "validation": {"timeout": 10, "canary": False}}
    stack = pool_fleet(sandbox, {"a": pool})
    stack.up().check()
    (old,) = run_workload(sandbox, "a", 1)
    sandbox.cluster.inject("image-pull", only_new=True)
    stack.set_config({"nodePools": {"a": pool | {"diskSize": 300}}})
    stack.up().check()
    sandbox.cluster.wait_for(
        lambda: any(verdict == "not-validated" for verdict, _ in gate.standings(sandbox, "a").values()), 90
    )
    assert len(gate.nodes_with(sandbox, "a", "not-validated", held=True)) == 1
    assert working_nodes(sandbox, "a") == [old]
