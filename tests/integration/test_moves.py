"""Replacements that only the live group reveals, and rolls that go wrong."""

from .helpers import custom, fleet, node_group, nodes_of, operations, statuses

G5 = {"instanceTypes": ["g5.xlarge"]}


def test_a_group_that_moves_keeps_its_image_and_its_placement_group_outlives_it(sandbox):
    groups = {
        "ubuntu": {**G5, "ami": "ubuntu"},
        "rocket": {**G5, "ami": "bottlerocket", "release": "1.62.1"},
        "placed": {**G5, "placementGroup": True},
        "role": G5,
    }
    stack = fleet(sandbox, groups)
    stack.up().check()
    changes = {
        "ubuntu": {"zones": ["us-west-2b"]},
        "rocket": {"zones": ["us-west-2b"]},
        "placed": {"instanceTypes": ["g6.xlarge"]},
        "role": {"nodeRoleArn": sandbox.aws.group("system").spec["nodeRole"]},
    }
    stack.set_config({"nodeGroups": {name: group | changes[name] for name, group in groups.items()}})
    result = stack.up().check()

    assert operations(result, "NodeGroup") == ["create"] * 4 + ["delete"] * 4
    assert statuses(stack) == dict.fromkeys(groups, "passed")
    assert node_group(sandbox, "ubuntu").ami.image.name.startswith("ubuntu-eks/")
    assert node_group(sandbox, "rocket").spec["releaseVersion"].startswith("1.62.1-")
    assert operations(result, "PlacementGroup") == ["create", "delete"]
    assert "node-group-leftover" not in result.output
    assert stack.preview().check().changes == []


def test_a_roll_that_failed_never_turns_green_until_it_is_done_even_under_protect(sandbox):
    stack = custom(sandbox, {"a": G5}, "deploy(protect=True)")
    stack.up().check()
    old = nodes_of(sandbox, "a")
    stack.set_config({"nodeGroups": {"a": {**G5, "diskSize": 300}}})
    # The canary fits, and EKS's own extra nodes do not.
    sandbox.aws.set_quota("g", 8)
    assert "VcpuLimitExceeded" in stack.up().output

    sandbox.aws.set_quota("g", 100)
    second = stack.up()
    assert not second.ok
    assert "error roll-incomplete" in second.output

    stack.set_config({"nodeGroups": {"a": G5}})
    stack.up().check()
    assert (nodes_of(sandbox, "a"), statuses(stack)) == (old, {"a": "passed"})

    stack.set_config({"nodeGroups": {"a": {**G5, "diskSize": 300}}})
    stack.up("--refresh").check()
    (validated,) = stack.outputs()["nodeGroups"]["a"]["validation"]["nodes"]
    assert {validated["name"]} == nodes_of(sandbox, "a") != old
