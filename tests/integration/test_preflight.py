"""What AWS is asked before anything is created."""

import re

from .helpers import CLUSTER, fleet, left_in_cluster, statuses

OPTIONAL_LOOKUPS = (
    "ec2:DescribeInstanceTypeOfferings",
    "ec2:DescribeImages",
    "servicequotas:GetAWSDefaultServiceQuota",
    "ssm:GetParameter",
)


def findings(result):
    return set(re.findall(r"^ +(error|warning) ([a-z-]+)(?: at (\S+))?$", result.output, re.M))


def test_all_that_aws_rules_out_is_reported_at_once(sandbox):
    aws = sandbox.aws
    aws.create_cluster(CLUSTER, "1.35")
    aws.set_offerings("g5.xlarge", ["us-west-2a"])
    aws.set_quota("p", 95)
    aws.announce_type("g9.xlarge", like="g6.xlarge")
    bottlerocket = aws.register_image("bottlerocket-aws-k8s-1.35-nvidia-x86_64-v1.62.1-0123abcd")
    arm = aws.register_image("amazon-eks-node-al2023-arm64-nvidia-1.35-v20260101", arch="arm64")
    groups = {
        "zone": {"instanceTypes": ["g5.xlarge"], "zones": ["us-west-2b"]},
        "quota": {"instanceTypes": ["p4d.24xlarge"]},
        "release": {"instanceTypes": ["g6.xlarge"], "release": "1.35.6-20260715"},
        "family": {"instanceTypes": ["g6.xlarge"], "imageId": bottlerocket},
        "arch": {"instanceTypes": ["g6.xlarge"], "imageId": arm},
        "new": {"instanceTypes": ["g9.xlarge"]},
        "cpu": {"instanceTypes": ["m6i.large"]},
        "typo": {"instanceTypes": ["g6.xlage"]},
    }
    result = fleet(sandbox, groups).up()

    assert not result.ok
    assert findings(result) == {
        ("error", "type-not-offered", "nodeGroups.zone.instanceTypes"),
        ("error", "quota-too-low", "nodeGroups.quota"),
        ("error", "release-not-found", "nodeGroups.release.release"),
        ("error", "image-mismatch", "nodeGroups.family.imageId"),
        ("error", "image-mismatch", "nodeGroups.arch.imageId"),
        ("warning", "unverified", "nodeGroups.new.instanceTypes"),
        ("error", "not-nvidia", "nodeGroups.cpu.instanceTypes"),
        ("error", "unknown-instance-type", "nodeGroups.typo.instanceTypes"),
    }, result.output
    assert "did you mean g6.xlarge?" in result.output
    assert "Traceback" not in result.output
    assert aws.leftovers() == []
    assert left_in_cluster(sandbox) == []


def test_a_denied_lookup_is_only_a_warning_and_a_new_type_works(sandbox):
    aws = sandbox.aws
    aws.announce_type("g9.12xlarge", like="g6.12xlarge")
    image = aws.register_image("acme-amazon-eks-node-al2023-x86_64-nvidia-1.35-v20260714")
    groups = {
        "pinned": {"instanceTypes": ["g9.12xlarge"], "release": "1.35.6-20260714"},
        "custom": {"instanceTypes": ["g6.xlarge"], "imageId": image},
    }
    stack = fleet(sandbox, groups)
    for action in OPTIONAL_LOOKUPS:
        aws.deny(action)
    result = stack.up().check()

    assert ("warning", "lookup-failed", "") in findings(result)
    for action in OPTIONAL_LOOKUPS:
        assert f"Fix: grant {action}." in result.output
    assert statuses(stack) == {"pinned": "passed", "custom": "passed"}
    assert stack.outputs()["nodeGroups"]["pinned"]["gpusPerNode"] == {"g9.12xlarge": 4}
