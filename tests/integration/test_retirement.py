"""No update takes serving nodes away: an old node group goes only for a successor that has passed at its size."""

import re

from .helpers import custom, flags, fleet, node_group, nodes_of, objects, operations, physical_groups, statuses, urns
from .pools import run_workload, working_nodes

G5 = {"instanceTypes": ["g5.xlarge"]}
SCALED = {**G5, "minSize": 1, "maxSize": 10}
MARKED = {"labels": {"successor": "yes"}}


def deployed(sandbox, groups, sizes):
    """A stack whose autoscaler has brought some groups to these sizes."""
    stack = fleet(sandbox, groups)
    stack.up().check()
    for name, size in sizes.items():
        sandbox.aws.resize(physical_groups(sandbox, name)[0], size)
    return stack


def successor_of(sandbox, group):
    (name,) = (
        each for each in physical_groups(sandbox, group) if "successor" in sandbox.aws.group(each).spec["labels"]
    )
    return name


def test_a_successor_starts_at_the_live_size_whatever_caused_it(sandbox):
    replacing = {**SCALED, "updateStrategy": "replace"}
    groups = {
        "zones": SCALED,
        "release": {**replacing, "release": "1.35.6-20260209"},
        "disk": replacing,
        "forced": SCALED,
    }
    stack = deployed(sandbox, groups, dict.fromkeys(groups, 3))
    before = {name: physical_groups(sandbox, name) for name in groups}
    edits = {"zones": {"zones": ["us-west-2b"]}, "release": {"release": "1.35.6-20260714"}, "disk": {"diskSize": 300}}
    stack.set_config({"nodeGroups": {name: group | edits.get(name, {}) for name, group in groups.items()}})
    (forced,) = (urn for urn in urns(stack, ":NodeGroup") if "::forced-" in urn)
    announced = re.findall(
        r"warning replacement-planned at nodeGroups\.(\w+)\n.*3 nodes", stack.preview().check().output
    )
    assert set(announced) == set(edits)
    stack.up("--replace", forced).check()

    for name, outputs in stack.outputs()["nodeGroups"].items():
        assert node_group(sandbox, name).spec["nodegroupName"] not in before[name], name
        passed = {node["name"] for node in outputs["validation"]["nodes"] if node["status"] == "passed"}
        assert (len(passed), passed) == (3, nodes_of(sandbox, name)), name
    again = stack.up().check()
    assert again.changes == [] and "replacement-planned" not in again.output


def test_neither_continue_on_error_nor_a_target_retires_a_group_without_a_proven_successor(sandbox):
    # A fixed size: an autoscaled group's tags would fail too, which happens to stop the engine.
    stack = deployed(sandbox, {"a": G5}, {})
    old = nodes_of(sandbox, "a")

    stack.set_config({"nodeGroups": {"a": {"instanceTypes": ["g6.xlarge"]}}})
    only_the_template = stack.up(*flags("--target", urns(stack, ":LaunchTemplate")))
    assert (only_the_template.ok, "error retirement-refused" in only_the_template.output) == (False, True)
    assert operations(only_the_template, "LaunchTemplate") == []

    sandbox.aws.exhaust("g6.xlarge")
    for name in ("a", "renamed"):
        stack.set_config({"nodeGroups": {name: {"instanceTypes": ["g6.xlarge"]}}})
        assert not stack.up("--continue-on-error").ok
        assert old == nodes_of(sandbox, "a")
        assert all(sandbox.cluster.stack(node).plugins == 1 for node in old)

    sandbox.cluster.inject("not-injected", MARKED["labels"])
    stack.set_config({"nodeGroups": {"a": {**G5, **MARKED, "zones": ["us-west-2b"]}}})
    for options in (flags("--target", urns(stack, ":NodeGroup", ":LaunchTemplate")), ["--continue-on-error"]):
        result = stack.up(*options)
        assert (result.ok, "error retirement-refused" in result.output) == (False, True), result.output
        assert old < nodes_of(sandbox, "a")
        report = stack.outputs()["nodeGroups"]["a"].get("validation")
        assert not isinstance(report, dict) or report["status"] != "passed"


def test_a_successor_that_shrank_after_it_passed_retires_nothing(sandbox):
    stack = deployed(sandbox, {"a": SCALED, "b": G5}, {"a": 3})
    old = nodes_of(sandbox, "a")
    sandbox.cluster.inject("not-injected", {"broken": "yes"})
    a = {**SCALED, **MARKED, "instanceTypes": ["g6.xlarge"]}
    stack.set_config({"nodeGroups": {"a": a, "b": {**G5, "timeSlicing": 2, "labels": {"broken": "yes"}}}})
    assert not stack.up("--continue-on-error").ok

    sandbox.aws.resize(successor_of(sandbox, "a"), 1)
    sandbox.cluster.mend()
    result = stack.up()
    assert (result.ok, "error successor-shrank" in result.output) == (False, True), result.output
    assert old < nodes_of(sandbox, "a")

    stack.up("--refresh").check()
    report = stack.outputs()["nodeGroups"]["a"]["validation"]
    assert {node["name"] for node in report["nodes"] if node["status"] == "passed"} == nodes_of(sandbox, "a")
    assert (len(nodes_of(sandbox, "a")), nodes_of(sandbox, "a") & old) == (3, set())
    assert stack.up().check().changes == []


def test_a_successor_that_shrinks_while_another_fleet_validates_retires_nothing(sandbox):
    source = """
        fleet = deploy()
        own = pulumi.ResourceOptions(parent=fleet.node_groups["a"].node_group, provider=fleet.kubernetes_provider)
        k8s.core.v1.ConfigMap("child", metadata={"name": "child", "namespace": "default"}, opts=own)
        if config.get_bool("more"):
            GpuFleet("other", cluster="ml", node_groups={"b": {"instance_types": ["g5.xlarge"]}})
    """
    stack = custom(sandbox, {"a": G5 | {"maxSize": 3}}, source)
    stack.up().check()
    sandbox.aws.resize(physical_groups(sandbox, "a")[0], 2)
    old = nodes_of(sandbox, "a")

    sandbox.cluster.inject("not-ready", {"eks-gpu/group": "b"})
    stack.set_config({"more": True, "nodeGroups": {"a": {**G5, **MARKED, "maxSize": 3, "timeSlicing": 2}}})
    run = stack.start_up()
    jobs = "/apis/batch/v1/jobs"
    sandbox.cluster.wait_for(
        lambda: sum("succeeded" in j["status"] for j in sandbox.cluster.api.items(jobs)) == 2, timeout=300
    )
    sandbox.aws.resize(successor_of(sandbox, "a"), 1)
    sandbox.cluster.mend()
    result = run.wait()
    assert (result.ok, "error successor-shrank" in result.output) == (False, True), result.output
    assert old < nodes_of(sandbox, "a")
    assert operations(result, "ConfigMap", "child") == [], "a user's resource moves with its parent"


def test_restoring_the_file_after_a_failed_replacement_keeps_the_serving_nodes_and_buys_none(sandbox):
    groups = {
        "zones": SCALED,
        "placed": {**G5, "placementGroup": True},
        "pinned": {**G5, "updateStrategy": "replace"},
        "scarce": G5,
    }
    stack = deployed(sandbox, groups, {"zones": 2})
    working = run_workload(sandbox, "zones", 2)

    def what_exists():
        templates = sandbox.aws.client("ec2").describe_launch_templates()["LaunchTemplates"]
        return {
            "nodes": set(sandbox.cluster.nodes()),
            "node groups": {name: dict(group.scaling_tags) for name, group in sandbox.aws.groups().items()},
            "templates": {each["LaunchTemplateId"] for each in templates},
            "placement groups": set(sandbox.aws.capacity.placement_groups),
            "state": sorted(each["urn"] for each in stack.export()["deployment"]["resources"] if "$" in each["urn"]),
        }

    before = what_exists()
    sandbox.aws.publish_release("al2023", "20270105")
    sandbox.cluster.inject("not-injected", MARKED["labels"])
    sandbox.aws.exhaust("g6e.xlarge")
    edits = {
        "zones": {"zones": ["us-west-2b"]},
        "placed": {"instanceTypes": ["g6.xlarge"], "timeSlicing": 2},
        "pinned": {"release": "1.35.6-20270105"},
        "scarce": {"instanceTypes": ["g6e.xlarge"]},
    }
    stack.set_config({"nodeGroups": {name: group | edits[name] | MARKED for name, group in groups.items()}})
    assert not stack.up("--continue-on-error").ok
    assert [len(physical_groups(sandbox, name)) for name in groups] == [2, 2, 2, 2]

    sandbox.aws.exhaust("g5.xlarge")
    stack.set_config({"nodeGroups": groups})
    stack.up(*flags("--target", urns(stack, ":Role")))
    preview, restored = stack.preview().check(), stack.up().check()
    assert {operation for operation, _ in restored.changes} == {"delete"}
    assert set(preview.changes) == set(restored.changes)
    assert what_exists() == before
    assert (statuses(stack), set(working_nodes(sandbox, "zones"))) == (dict.fromkeys(groups, "passed"), working)
    assert stack.up().check().changes == []


def test_sizes_that_others_set_survive_every_update(sandbox):
    groups = {
        "eksctl": {**G5, "minSize": 0, "maxSize": 5, "desiredSize": 0},
        "console": {**G5, "minSize": 1, "maxSize": 3},
        "rolled": {**G5, "minSize": 1, "maxSize": 4},
    }
    stack = deployed(sandbox, groups, {"eksctl": 2})
    assert any(key.endswith("resources/nvidia.com/gpu") for key in node_group(sandbox, "eksctl").scaling_tags)
    console = {"clusterName": "ml", "nodegroupName": physical_groups(sandbox, "console")[0]}
    sandbox.aws.client("eks").update_nodegroup_config(**console, scalingConfig={"maxSize": 6, "desiredSize": 4})
    sandbox.aws.node_groups.settle()
    unchanged = stack.up().check()
    assert unchanged.changes == []
    assert "warning size-drift" in unchanged.output

    def autoscale(group):
        group.spec["scalingConfig"]["desiredSize"] = 3
        sandbox.aws.node_groups.rescale(group)

    sandbox.aws.node_groups.during_roll = autoscale
    groups["eksctl"] |= {"maxSize": 8}
    groups["rolled"] |= {"maxSize": 8, "diskSize": 300}
    stack.set_config({"nodeGroups": groups})
    preview = stack.preview().check().output
    assert all(f"warning {code}" in preview for code in ("desired-size-in-range", "resize-deferred", "roll-planned"))
    for options in (["--refresh"], []):
        stack.up(*options).check()
        assert [len(nodes_of(sandbox, name)) for name in groups] == [2, 4, 3]
    assert [node_group(sandbox, name).spec["scalingConfig"]["maxSize"] for name in groups] == [8, 6, 8]
    assert operations(stack.preview().check(), "NodeGroup") == []


def test_a_replaced_group_is_drained_as_its_budgets_allow_and_serves_on_while_one_refuses(sandbox):
    group = {**G5, "desiredSize": 2}
    stack = deployed(sandbox, {"a": group}, {})
    old = run_workload(sandbox, "a", 2)
    by_hand = min(old)
    sandbox.cluster.cordon(by_hand)

    def set_budget(unavailable):
        spec = {"maxUnavailable": unavailable, "selector": {"matchLabels": {"for": "a"}}}
        budget = {"apiVersion": "policy/v1", "kind": "PodDisruptionBudget", "metadata": {"name": "keep"}, "spec": spec}
        sandbox.cluster.api.apply("/apis/policy/v1/namespaces/default/poddisruptionbudgets", budget)

    def cordoned():
        return {
            each["metadata"]["name"] for each in objects(sandbox, "/api/v1/nodes") if each["spec"].get("unschedulable")
        }

    set_budget(0)
    group |= {"instanceTypes": ["g6.xlarge"]}
    stack.set_config({"nodeGroups": {"a": group}})
    killed = stack.start_up()
    sandbox.cluster.wait_for(lambda: cordoned() == old or not killed.running, 300)
    assert killed.running, killed.output
    killed.kill()
    sandbox.cluster.wait_for(lambda: cordoned() == {by_hand}, timeout=300)
    stack.pulumi("cancel", "--yes")

    stack.set_config({"nodeGroups": {"a": group | {"validation": {"timeout": 10}}}})
    refused = stack.up()
    assert (refused.ok, "error drain-blocked at nodeGroups.a" in refused.output) == (False, True), refused.output
    assert "PodDisruptionBudget default/keep" in refused.output and "pod default/work-a-" in refused.output
    assert (set(working_nodes(sandbox, "a")), cordoned(), len(physical_groups(sandbox, "a"))) == (old, {by_hand}, 2)

    set_budget(1)
    stack.set_config({"nodeGroups": {"a": group}})
    stack.up().check()
    assert not old & nodes_of(sandbox, "a")
    sandbox.cluster.wait_for(lambda: len(working_nodes(sandbox, "a")) == 2)
    ends = [each for each in sandbox.cluster.history.of("pod-evicted", "pod-lost") if each.labels.get("for") == "a"]
    assert [each.kind for each in ends] == ["pod-evicted"] * 2
