"""The sandbox's AWS and plugins behave as the real ones are documented to, so its verdicts can be trusted."""

import json

import pytest
from botocore.exceptions import ClientError

from tests.integration.helpers import operations

pytestmark = pytest.mark.exhaustive

NODE_GROUP = """
import pulumi, pulumi_aws as aws

config = pulumi.Config()
template = aws.ec2.LaunchTemplate(
    "gpu",
    block_device_mappings=[{"device_name": "/dev/xvda", "ebs": {"volume_size": config.get_int("disk") or 200}}],
    description=config.get_secret("note"),
    tags={"team": "ml"},
)
aws.eks.NodeGroup(
    "gpu",
    cluster_name="ml",
    node_role_arn=config.require("role"),
    subnet_ids=config.require_object("subnets"),
    ami_type="AL2023_x86_64_NVIDIA",
    instance_types=[config.get("type") or "g5.xlarge"],
    launch_template={"id": template.id, "version": template.latest_version.apply(str)},
    scaling_config={"min_size": 1, "max_size": 4, "desired_size": 1},
    opts=pulumi.ResourceOptions(ignore_changes=["scalingConfig.desiredSize"]),
)
"""
JOB = """
import pulumi, pulumi_kubernetes as k8s

config = pulumi.Config()
main = {
    "name": "main",
    "image": "public.ecr.aws/docker/library/python:3.12-slim",
    "command": ["python3", "-c", config.require("script")],
    "termination_message_policy": "FallbackToLogsOnError",
}
k8s.batch.v1.Job(
    "check",
    metadata={"annotations": {"pulumi.com/replaceUnready": "true"}},
    spec={"backoff_limit": 0, "template": {"spec": {"restart_policy": "Never", "containers": [main]}}},
    opts=pulumi.ResourceOptions(provider=k8s.Provider("ml", kubeconfig=config.get("kubeconfig"))),
)
"""


@pytest.fixture
def cluster(sandbox):
    return sandbox.aws.create_cluster("ml", "1.35")


@pytest.fixture
def stack(sandbox, cluster):
    config = {"role": cluster.node_role_arn, "subnets": list(cluster.private_subnets.values())}
    return sandbox.stack("dev", program=NODE_GROUP, config=config)


def gpu_nodes(sandbox):
    return set(sandbox.cluster.nodes()) - set(sandbox.cluster.nodes({"eks.amazonaws.com/nodegroup": "system"}))


def create_group(sandbox, cluster, template=None, **request):
    eks, where = sandbox.aws.client("eks"), {"clusterName": "ml", "nodegroupName": "gpu"}
    if template:
        sandbox.aws.client("ec2").create_launch_template(LaunchTemplateName="gpu", LaunchTemplateData=template)
        request["launchTemplate"] = {"name": "gpu"}
    defaults = {
        "nodeRole": cluster.node_role_arn,
        "subnets": list(cluster.private_subnets.values()),
        "amiType": "AL2023_x86_64_NVIDIA",
        "instanceTypes": ["g5.xlarge"],
    }
    eks.create_nodegroup(**where, **defaults | request)
    sandbox.aws.node_groups.settle()
    return eks.describe_nodegroup(**where)["nodegroup"]


def test_a_node_group_is_held_then_rolled_then_replaced_then_gone(sandbox, stack):
    stack.set_secret("note", "for-our-eyes-only")
    stack.up().check()
    assert "for-our-eyes-only" not in json.dumps(stack.export())

    (name,) = set(sandbox.aws.groups()) - {"system"}
    sandbox.aws.resize(name, 2)
    sandbox.aws.publish_release("al2023", "20270105")
    stack.refresh().check()
    assert stack.up().check().changes == []

    before = gpu_nodes(sandbox)
    stack.set_config({"disk": 300})
    assert operations(stack.up().check(), "NodeGroup") == ["update"]
    assert len(gpu_nodes(sandbox) - before) == len(gpu_nodes(sandbox)) == 2

    stack.set_config({"type": "g6.xlarge"})
    assert operations(stack.up().check(), "NodeGroup") == ["create-replacement", "replace", "delete-replaced"]

    assert sandbox.aws.leftovers()
    stack.destroy().check()
    assert (sandbox.aws.leftovers(), gpu_nodes(sandbox)) == ([], set())


def test_a_group_that_failed_to_launch_turns_green_on_the_next_up(sandbox, stack):
    sandbox.aws.set_quota("g", 0)
    failed = stack.up()
    assert not failed.ok
    assert "VcpuLimitExceeded" in failed.output
    assert operations(stack.up().check(), "NodeGroup") == ["update"]
    assert gpu_nodes(sandbox) == set()


def test_a_second_interrupt_abandons_a_create(sandbox, stack):
    sandbox.aws.hold()
    run = stack.start_up()
    sandbox.cluster.wait_for(lambda: len(sandbox.aws.groups()) == 2)
    run.interrupt(times=2)
    assert not run.wait(30).ok
    assert [pending["type"] for pending in stack.export()["deployment"]["pending_operations"]] == ["creating"]


def test_a_failed_job_tells_its_cause_and_runs_again(sandbox, cluster):
    stack = sandbox.stack("dev", program=JOB, config={"script": "raise SystemExit('no ' + 'luck')"})
    assert "unreachable" in stack.up().output

    stack.set_config({"kubeconfig": sandbox.cluster.kubeconfig.read_text()})
    failed = stack.up()
    assert "[Error] no luck" in failed.output
    assert "[BackoffLimitExceeded]" in failed.output
    assert "create-replacement" in operations(stack.up(), "Job")

    stack.set_config({"script": "pass"})
    stack.up().check()
    assert len(sandbox.cluster.api.items("/apis/batch/v1/jobs")) == 1


def test_nodes_without_the_clusters_security_group_do_not_join(sandbox, cluster):
    other = sandbox.aws.client("ec2").create_security_group(GroupName="other", Description="-", VpcId=cluster.vpc_id)
    group = create_group(sandbox, cluster, {"SecurityGroupIds": [other["GroupId"]]})
    assert (group["status"], group["health"]["issues"][0]["code"]) == ("CREATE_FAILED", "NodeCreationFailure")


def repairing(**fields):
    override = {"nodeMonitoringCondition": "AcceleratedHardwareReady", "repairAction": "Replace"}
    return {"nodeRepairConfig": {"enabled": True, "nodeRepairConfigOverrides": [override | fields]}}


def test_eks_refuses_what_its_api_refuses(sandbox, cluster):
    refusals = {
        "not supported for kubernetes version 1.35": {"amiType": "AL2_x86_64_GPU"},
        "not a valid instance type": {"instanceTypes": ["g5g.xlarge"]},
        "reserved prefixes": {"labels": {"k8s.io/pool": "gpu"}},
        "needs nodeUnhealthyReason": repairing(),
        "from 10 through 120": repairing(nodeUnhealthyReason="NvidiaXID79Error", minRepairWaitTimeMins=5),
        "a multiple of 10": repairing(nodeUnhealthyReason="NvidiaXID79Error", minRepairWaitTimeMins=15),
        "release version": {"releaseVersion": "1.35.6-19990101"},
        "Disk size": {"template": {"EbsOptimized": True}, "diskSize": 100},
    }
    for message, request in refusals.items():
        with pytest.raises(ClientError, match=message):
            create_group(sandbox, cluster, **request)
    assert create_group(sandbox, cluster)["status"] == "ACTIVE"
