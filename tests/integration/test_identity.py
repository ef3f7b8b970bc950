"""No change of a name ends a pod, and no secret reaches the state, on the real engine."""

import json
import re

from .helpers import CLUSTER, nodes_of, physical_groups, program
from .pools import run_workload, serving_pool, working_nodes

PROGRAM = """
    import pulumi
    from eks_gpu import GpuFleet

    config = pulumi.Config()
    quick = {"instance_types": ["g5.xlarge"], "ami": "bottlerocket", "validation": False}
    team = pulumi.ComponentResource("acme:index:Team", "ml") if config.get_bool("moved") else None
    for name, members in config.require_object("fleets").items():
        GpuFleet(
            name,
            cluster="ml",
            node_groups={each: quick for each in members.get("groups", ())},
            node_pools={each: quick for each in members.get("pools", ())},
            allow=config.get_object("allow") or [],
            original_stack=config.get("original"),
            opts=pulumi.ResourceOptions(parent=team),
        )
    pulumi.export("cluster", "ml")
"""


def errors(result):
    return sorted(set(re.findall(r"\berror ([a-z]+(?:-[a-z]+)+)", result.output)))


def test_a_rename_is_refused_and_each_way_that_it_names_works(sandbox):
    sandbox.aws.create_cluster(CLUSTER, "1.35")
    sandbox.karpenter.install(CLUSTER)
    deployed = {"My_Fleet": {"groups": ["a"], "pools": ["p"]}}
    stack = sandbox.stack("old", program=program(PROGRAM), config={"fleets": deployed})
    stack.up().check()
    before = (nodes_of(sandbox, "a"), run_workload(sandbox, "p", 1))

    stack.set_config({"fleets": {"My_Fleet": {"groups": ["a", "p"]}}})
    refused = stack.up()
    assert errors(refused) == ["rename-suspected"] and "removes the pool p (1 node)" in refused.output, refused.output
    assert refused.changes == []

    stack.set_config({"fleets": {"other": {"groups": ["b"], "pools": ["q"]}}})
    refused = stack.preview()
    assert errors(refused) == ["rename-suspected"] and "a of the fleet My_Fleet" in refused.output, refused.output

    second = sandbox.stack("second", program=program(PROGRAM), config={"fleets": {"gpu": {"groups": ["p"]}}})
    assert errors(second.preview()) == ["name-in-use"]
    second.set_config({"fleets": deployed, "original": "old"})
    assert "Another stack has deployed this fleet" in second.preview().output

    stack.set_config({"fleets": deployed, "moved": True})
    assert "keeps every node: urn:pulumi:old::eks-gpu::eks-gpu:index:GpuFleet::My_Fleet\n" in stack.preview().output

    stack.set_config({"moved": None})
    stack.rename("new")
    refused = stack.preview()
    assert errors(refused) == ["rename-suspected"] and "set original_stack" in refused.output, refused.output
    stack.set_config({"original": "old", "fleets": {"added": {"groups": ["b"]}} | deployed})
    assert {operation for operation, _ in stack.up().check().changes} == {"create"}
    assert (nodes_of(sandbox, "a"), set(working_nodes(sandbox, "p"))) == before

    stack.set_config({"fleets": {"My_Fleet": {"groups": ["c"], "pools": ["p"]}}, "allow": ["rename-suspected"]})
    stack.up().check()
    assert [len(physical_groups(sandbox, name)) for name in "abc"] == [0, 0, 1] and serving_pool(sandbox, "p")


def test_the_arguments_that_may_be_secret_are_nowhere_in_the_state(sandbox):
    sandbox.aws.create_cluster(CLUSTER, "1.35")
    sandbox.karpenter.install(CLUSTER)
    source = """
        import pulumi
        from eks_gpu import GpuFleet, GpuValidation

        secret = pulumi.Output.secret
        checks = {"revision": secret("hunter2-revision")}
        nodes = {
            "instance_types": ["g5.xlarge"],
            "kms_key_id": secret("arn:aws:kms:us-west-2:123456789012:key/hunter2"),
            "validation": checks,
        }
        fleet = GpuFleet(
            "gpu",
            cluster="ml",
            node_groups={"a": nodes | {"ami": "ubuntu", "user_data": secret("#!/bin/bash\\\\necho hunter2")}},
            node_pools={"p": nodes},
            operator={"values": {"driver": {"env": [{"name": "TOKEN", "value": secret("hunter2-token")}]}}},
        )
        after = pulumi.ResourceOptions(depends_on=[fleet.node_groups["a"].node_group])
        check = GpuValidation("b", cluster="ml", node_selector={"eks-gpu/group": "none"}, validation=checks, opts=after)
        pulumi.export("reports", [each.validation for each in (fleet.node_groups["a"], fleet.node_pools["p"], check)])
    """
    stack = sandbox.stack("test", program=program(source))
    result = stack.up().check()
    assert [report["status"] for report in stack.outputs()["reports"]] == ["passed", "passed", "not-validated"]
    resources = stack.export()["deployment"]["resources"]
    assert [each["urn"] for each in resources if "hunter2" in json.dumps(each)] == []
    assert "hunter2" not in result.output
