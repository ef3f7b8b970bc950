"""An existing Auto Mode cluster: what it lacks by default is refused, and the fixes in the findings work."""

import json
import re

from tests.sandbox.aws import seed

from .helpers import CLUSTER, ROOT
from .pools import pool_statuses
from .rights import all_documented

POOL = {"provisioner": "auto-mode", "instanceTypes": ["g6.8xlarge"], "efa": True, "validation": {"timeout": 45}}
GROUP = {"instanceTypes": ["g5.xlarge"], "validation": {"enabled": False}}


def instance_profile(aws, name):
    iam, eks = aws.client("iam"), aws.client("eks")
    role = seed.role(iam, "us-west-2", "own-nodes", "ec2", seed.AUTO_NODE_POLICIES)
    iam.create_instance_profile(InstanceProfileName=name)
    iam.add_role_to_instance_profile(InstanceProfileName=name, RoleName="own-nodes")
    entry = {"clusterName": CLUSTER, "principalArn": role}
    eks.create_access_entry(**entry, type="EC2")
    policy = "arn:aws:eks::aws:cluster-access-policy/AmazonEKSAutoNodePolicy"
    eks.associate_access_policy(**entry, policyArn=policy, accessScope={"type": "cluster"})
    return role


def test_tags_and_a_group_are_refused_until_the_cluster_allows_them(sandbox):
    aws = sandbox.aws
    aws.create_cluster(CLUSTER, "1.35", auto_mode=True)
    pools = {"a": POOL | {"tags": {"team": "ml"}, "instanceProfile": "eks-own"}, "untagged": POOL}
    config = {"cluster": CLUSTER, "nodePools": pools, "nodeGroups": {"b": GROUP}}
    # The provider's default tags reach no instance of a pool, so they need no right.
    stack = sandbox.stack("test", project=ROOT, config=config | {"aws:defaultTags": {"tags": {"owner": "me"}}})
    refused = stack.up()
    assert set(re.findall(r"error (\S+ at node\S+)", refused.output)) == {
        "tags-not-allowed at nodePools.a.tags",
        "add-on-missing at nodeGroups.b",
        "node-role-not-admitted at nodePools.a.instanceProfile",
    }
    assert aws.leftovers() == []

    policy = re.search(r"--role-name ml-cluster .*--policy-document '(.*)'", refused.output)[1]
    assert json.loads(policy)
    aws.client("iam").put_role_policy(RoleName="ml-cluster", PolicyName="tags", PolicyDocument=policy)
    for name in ("vpc-cni", "kube-proxy"):
        aws.client("eks").create_addon(clusterName=CLUSTER, addonName=name)
    role = instance_profile(aws, "eks-own")
    stack.set_config({"nodePools": {"a": pools["a"]}})
    with all_documented(aws):
        stack.up().check()
    assert pool_statuses(stack) == {"a": "passed"}
    assert stack.outputs()["nodePools"]["a"]["nodeRoleArn"] == role
    assert not any(each.startswith("role pool-") for each in aws.leftovers())
