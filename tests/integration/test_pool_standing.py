"""A pool that serves stays as it is through a failed change, a revert, deleted objects and a replaced role."""

import json

from . import gate
from .helpers import CLUSTER, nodes_of, objects, plugin_daemon_sets
from .pools import (
    NODE_CLASSES,
    canaries,
    our_instances,
    pool_fleet,
    pool_statuses,
    run_workload,
    serving_pool,
    wait_for_no_canary,
    working_nodes,
)

POOL = {"instanceTypes": ["g5.xlarge"], "maxSize": 2, "consolidateAfter": "2s", "validation": {"timeout": 60}}
DOCUMENT = {"Version": "2012-10-17", "Statement": [{"Effect": "Deny", "Action": "*", "Resource": "*"}]}


def plugin_of_serving_nodes(sandbox):
    generation = serving_pool(sandbox, "a")["spec"]["template"]["metadata"]["labels"]["eks-gpu/generation"]
    (found,) = (each for each in plugin_daemon_sets(sandbox) if generation in each["metadata"]["name"])
    return found


def role_of(stack):
    return stack.outputs()["nodePools"]["a"]["nodeRoleArn"].rpartition("/")[2]


def keep(sandbox, node, value="true"):
    annotations = {"karpenter.sh/do-not-disrupt": value}
    sandbox.cluster.api.request("PATCH", f"/api/v1/nodes/{node}", {"metadata": {"annotations": annotations}})


def test_a_serving_pool_outlasts_a_failed_change_deleted_objects_and_a_replaced_role(sandbox):
    iam, cluster = sandbox.aws.client("iam"), sandbox.cluster
    stack = pool_fleet(sandbox, {"a": POOL})
    stack.up().check()
    wait_for_no_canary(sandbox)
    (node,) = run_workload(sandbox, "a", 1)
    role, plugin = role_of(stack), plugin_of_serving_nodes(sandbox)
    policies = iam.list_attached_role_policies(RoleName=role)["AttachedPolicies"]

    # The plugin's image and the role's policies reach the serving nodes only after a pass.
    policy = iam.create_policy(PolicyName="deny", PolicyDocument=json.dumps(DOCUMENT))["Policy"]["Arn"]
    change = {"nodePools": {"a": POOL | {"diskSize": 300, "nodePolicyArns": [policy]}}}
    stack.set_config(change | {"registryMirrors": {"nvcr.io": "mirror.example/nvcr"}})
    cluster.inject("wrong-answer", {"eks-gpu/group": "a"}, only_new=True)
    failed = stack.up()
    assert (
        "gpu-wrong-answer" in failed.output and "replaces 1 of the pool's 1 nodes, because of diskSize" in failed.output
    )
    assert plugin_of_serving_nodes(sandbox)["spec"] == plugin["spec"]
    assert iam.list_attached_role_policies(RoleName=role)["AttachedPolicies"] == policies
    cluster.mend()
    wait_for_no_canary(sandbox)

    # With no room, the revert succeeds, and so does a new tag. Neither buys or replaces a node.
    cluster.wait_for(lambda: len(our_instances(sandbox)) == 1)
    sandbox.aws.set_quota("g", 4)
    bought = canaries(sandbox)
    stack.set_config({"nodePools": {"a": POOL | {"tags": {"cost": "42"}}}, "registryMirrors": None})
    assert "warning tags-deferred" in stack.up().check().output
    assert (pool_statuses(stack), len(objects(sandbox, NODE_CLASSES))) == ({"a": "passed"}, 1)

    gate.kubectl(sandbox, "delete", "daemonset", "-n", plugin["metadata"]["namespace"], plugin["metadata"]["name"])
    gate.kubectl(sandbox, "delete", "nodepool", f"{serving_pool(sandbox, 'a')['metadata']['name']}-trial")
    role_arn = iam.get_role(RoleName=role)["Role"]["Arn"]
    sandbox.aws.client("eks").delete_access_entry(clusterName=CLUSTER, principalArn=role_arn)
    broken = stack.up()
    assert broken.output.count("error object-missing") == 3 and pool_statuses(stack) == {"a": "not-validated"}
    stack.up("--refresh").check()
    assert (pool_statuses(stack), canaries(sandbox), nodes_of(sandbox, "a")) == ({"a": "passed"}, bought, {node})

    sandbox.aws.set_quota("g", 1000)
    keep(sandbox, node)
    (urn,) = (each["urn"] for each in stack.export()["deployment"]["resources"] if each["type"] == "aws:iam/role:Role")
    assert "error pool-still-moving" in stack.up("--replace", urn).output
    assert len(canaries(sandbox)) == len(bought) + 1
    assert iam.list_attached_role_policies(RoleName=role)["AttachedPolicies"] == policies
    keep(sandbox, node, None)
    cluster.wait_for(lambda: node not in nodes_of(sandbox, "a") and working_nodes(sandbox, "a"), 120)
    cluster.wait_for(lambda: all(each.node_class["role"] != role for each in our_instances(sandbox)))
    stack.up().check()
    assert role not in {each["RoleName"] for each in iam.list_roles()["Roles"]}
    assert (pool_statuses(stack), len(canaries(sandbox))) == ({"a": "passed"}, len(bought) + 1)
