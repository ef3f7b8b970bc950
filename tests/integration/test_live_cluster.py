"""Deploying beside workloads, other stacks and interruptions."""

from .helpers import (
    GROUP,
    ONE_OF_EACH,
    PHYSICAL,
    causes,
    fleet,
    left_in_cluster,
    nodes_of,
    objects,
    parts_on,
    physical_groups,
    probes,
    statuses,
)

G5 = {"instanceTypes": ["g5.xlarge"]}


def test_full_cordoned_and_lost_nodes_fail_nothing_and_no_workload_is_evicted(sandbox):
    groups = {"full": {**G5, "desiredSize": 2}, "cordoned": {**G5, "desiredSize": 2}}
    groups["spot"] = {**G5, "capacity": "spot", "desiredSize": 3}
    stack = fleet(sandbox, groups)
    stack.up().check()
    workloads = [sandbox.cluster.fill(node) for node in nodes_of(sandbox, "full")]
    sandbox.cluster.cordon(min(nodes_of(sandbox, "cordoned")))
    sandbox.cluster.lose_when_probed({GROUP: "spot"})

    stack.set_config(
        {"nodeGroups": {name: group | {"validation": {"revision": "2"}} for name, group in groups.items()}}
    )
    result = stack.up().check()
    reports = {name: group["validation"] for name, group in stack.outputs()["nodeGroups"].items()}
    assert {
        name: (report["status"], sorted(node["status"] for node in report["nodes"])) for name, report in reports.items()
    } == {
        "full": ("not-validated", ["not-validated", "not-validated"]),
        "cordoned": ("not-validated", ["not-validated", "passed"]),
        "spot": ("passed", ["left", "passed", "passed"]),
    }
    assert "warning node-busy" in result.output

    stack.set_config({"nodeGroups": {"full": groups["full"] | {"validation": {"strict": True, "revision": "2"}}}})
    assert causes(stack.up(), "full") == {"validation-incomplete"}
    assert [sandbox.cluster.api.request("GET", path)["status"]["phase"] for path in workloads] == ["Running"] * 2
    assert sandbox.cluster.history.of("pod-preempted", "pod-evicted") == []
    assert probes(sandbox) == []


def test_an_up_interrupted_while_creating_and_again_while_validating_converges(sandbox):
    stack = fleet(sandbox, {"a": {**G5, "desiredSize": 2}})
    # The validator retries this fault, so the second interrupt finds it at work.
    sandbox.cluster.inject("cuda-802")
    sandbox.aws.hold()
    run = stack.start_up()
    sandbox.cluster.wait_for(lambda: physical_groups(sandbox, "a"), timeout=120)
    run.interrupt()
    sandbox.aws.release()
    assert not run.wait(120).ok
    created = physical_groups(sandbox, "a")

    run = stack.start_up()
    sandbox.cluster.wait_for(lambda: objects(sandbox, "/apis/batch/v1/jobs") and probes(sandbox), timeout=120)
    run.interrupt()
    assert not run.wait(120).ok

    sandbox.cluster.mend()
    stack.up().check()
    assert (statuses(stack), physical_groups(sandbox, "a")) == ({"a": "passed"}, created)
    sandbox.cluster.wait_for(lambda: not probes(sandbox))


def kill_while_creating(sandbox, stack, group="a"):
    """Returns the node group that is then in no state file."""
    before = set(physical_groups(sandbox, group))
    sandbox.aws.hold()
    run = stack.start_up()
    (lost,) = sandbox.cluster.wait_for(lambda: set(physical_groups(sandbox, group)) - before, timeout=120)
    run.interrupt(times=2)
    run.wait(120)
    sandbox.aws.release()
    return lost


def test_the_group_of_a_killed_up_is_deleted_at_once_if_idle_or_else_once_another_has_passed(sandbox):
    stack = fleet(sandbox, {"a": G5})
    sandbox.aws.set_quota("g", 4)
    lost = kill_while_creating(sandbox, stack)
    result = stack.up().check()
    assert statuses(stack) == {"a": "passed"} and lost in result.output.partition("warning node-group-leftover")[2]
    (serving,) = physical_groups(sandbox, "a")
    assert serving != lost
    sandbox.aws.set_quota("g", 100)

    # After a failed up, only its tag tells it from a node group that Pulumi is yet to delete.
    stack.set_config({"nodeGroups": {"a": {"instanceTypes": ["g6.xlarge"], "validation": {"timeout": 20}}}})
    lost = kill_while_creating(sandbox, stack)
    (busy,) = sandbox.cluster.wait_for(lambda: sandbox.cluster.nodes({PHYSICAL: lost}))
    sandbox.cluster.fill(busy)
    sandbox.cluster.inject("wrong-answer", {"node.kubernetes.io/instance-type": "g6.xlarge"})
    assert not stack.up().ok
    assert {serving, lost} < set(physical_groups(sandbox, "a"))

    # No later update declares this group.
    stack.set_config({"nodeGroups": {"a": G5, "b": G5}})
    kill_while_creating(sandbox, stack, "b")
    stack.set_config({"nodeGroups": {"a": G5}})
    stack.up().check()
    assert len(physical_groups(sandbox, "a")) == 1 and statuses(stack) == {"a": "passed"}
    assert physical_groups(sandbox, "b") == []


def test_two_stacks_share_a_cluster_and_a_group_name(sandbox):
    blue, green = (fleet(sandbox, {"infer": G5}, name=name) for name in ("blue", "green"))
    blue.up().check()
    blues, blue_objects = nodes_of(sandbox, "infer"), left_in_cluster(sandbox)
    green.set_config({"allow": ["name-in-use"]})
    green.up().check()
    assert len(green.outputs()["nodeGroups"]["infer"]["validation"]["nodes"]) == 1

    green.destroy().check()
    assert (nodes_of(sandbox, "infer"), left_in_cluster(sandbox)) == (blues, blue_objects)
    assert [parts_on(sandbox, node) for node in blues] == [ONE_OF_EACH]
    assert (sandbox.cluster.history.doubled(), sandbox.cluster.history.stripped()) == ([], [])
    assert blue.refresh().check().changes == []
