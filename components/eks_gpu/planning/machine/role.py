"""The nodes' IAM role: what a new one may do, and whether aws-auth could drop it."""

import json
from collections.abc import Iterable, Iterator

from ...catalog.auto_mode import CLUSTER_TAG, NODE_CLASS_TAG, NODE_POOL_TAG
from ...catalog.codes import error, error_if, finding
from ...config.args import NodeGroupArgs
from ...config.deferred import is_known
from ...contract.findings import Finding
from ..facts import Cluster
from ..group_request import GroupRequest

MANAGED_POLICIES = {
    "worker": "AmazonEKSWorkerNodePolicy",
    "registry": "AmazonEC2ContainerRegistryPullOnly",
    "cni": "AmazonEKS_CNI_Policy",
}
LAUNCH_ACTIONS = ["ec2:CreateFleet", "ec2:CreateLaunchTemplate", "ec2:RunInstances"]
_CNI_READS = ["DescribeInstances", "DescribeInstanceTypes", "DescribeNetworkInterfaces", "DescribeTags"]


def managed_policy_arn(cluster: Cluster, policy: str) -> str:
    return f"arn:{cluster.partition}:iam::aws:policy/{policy}"


def _document(statement: dict[str, object]) -> str:
    return json.dumps({"Version": "2012-10-17", "Statement": [{"Effect": "Allow", **statement}]})


def trust_policy(cluster: Cluster) -> str:
    service = "ec2.amazonaws.com.cn" if cluster.partition == "aws-cn" else "ec2.amazonaws.com"
    return _document({"Action": "sts:AssumeRole", "Principal": {"Service": service}})


def pass_role_policy(role_arn: str, *earlier_arns: str) -> str:
    """Lets Karpenter put the node role into an instance profile, and launch instances with it."""
    to_ec2 = {"StringEquals": {"iam:PassedToService": ["ec2.amazonaws.com", "ec2.amazonaws.com.cn"]}}
    roles = [role_arn, *earlier_arns] if earlier_arns else role_arn
    return _document({"Action": "iam:PassRole", "Resource": roles, "Condition": to_ec2})


def cni_policy(cluster: Cluster) -> str:
    """What AWS's CNI policy lacks for IPv6.

    Whether a resource exists cannot depend on an Output, so an IPv4 cluster gets this policy too, with only the reads.
    """
    actions = [*_CNI_READS, *(["AssignIpv6Addresses"] if cluster.ip_family == "ipv6" else [])]
    return _document({"Action": [f"ec2:{action}" for action in actions], "Resource": "*"})


def custom_tags_policy() -> str:
    """Lets Auto Mode launch instances with any tags. AWS's own policy for the cluster's role allows only EKS's."""
    for_own_pools = {
        "StringEquals": {f"aws:RequestTag/{CLUSTER_TAG}": f"${{aws:PrincipalTag/{CLUSTER_TAG}}}"},
        "StringLike": {f"aws:RequestTag/{key}": "*" for key in (NODE_CLASS_TAG, NODE_POOL_TAG)},
    }
    return _document({"Action": LAUNCH_ACTIONS, "Resource": "*", "Condition": for_own_pools})


def launch_context(cluster: Cluster, users_keys: Iterable[str]) -> dict[str, list[str]]:
    """IAM's condition keys for a request in which Auto Mode launches an instance with these tags."""
    tags = {**dict.fromkeys([*users_keys, NODE_CLASS_TAG, NODE_POOL_TAG], "any"), CLUSTER_TAG: cluster.name}
    return {
        **{f"aws:RequestTag/{key}": [value] for key, value in tags.items()},
        f"aws:PrincipalTag/{CLUSTER_TAG}": [cluster.name],
        "aws:RequestedRegion": [cluster.region],
        "aws:TagKeys": list(tags),
    }


def more_policies(given: Iterable[str], built_in: Iterable[str]) -> list[str]:
    """The user's policies that the role does not get anyway. Deleting a second attachment would detach the first."""
    have = tuple(f":iam::aws:policy/{name}" for name in built_in)
    return sorted({arn for arn in given if not arn.endswith(have)})


def check_policies(args: NodeGroupArgs) -> Iterator[Finding]:
    if args["node_policy_arns"] and args["node_role_arn"] is not None:
        message = "The library attaches policies only to a role that it creates."
        fix = "attach them where that role is defined, or remove `node_role_arn`."
        yield error("field-unsupported", "`node_policy_arns`", message, fix)


def check_shared(pool: GroupRequest, role_arn: object, members: Iterable[GroupRequest]) -> Iterator[Finding]:
    """EKS takes a role's access to the cluster away with the last managed node group that has the role."""
    for group in members:
        if not group.pool and is_known(role_arn) and group.args["node_role_arn"] == role_arn:
            yield finding(
                "node-role-shared",
                "`node_role_arn`" if pool.args["node_role_arn"] else "`instance_profile`",
                f"The group {group.name} has the same role. When it is removed, EKS may take the role's access to the "
                "cluster away, and the pool's nodes then go NotReady.",
                "give the two different roles, or leave `node_role_arn` unset on one.",
                severity=error_if(_gains_role(pool, str(role_arn)) or _gains_role(group, str(role_arn))),
            )


def _gains_role(request: GroupRequest, role_arn: str) -> bool:
    """Whether none of the deployed nodes has the role. Of an instance profile, only the name is compared."""
    if request.pool:
        given = (role_arn.rpartition("/")[2], request.pool["instance_profile"])
        has_it = [spec.get("role", spec.get("instanceProfile")) in given for spec in request.deployed_classes]
    else:
        has_it = [live.role_arn in (None, role_arn) for live in request.working_groups]
    return request.is_undeployed or (bool(has_it) and not any(has_it))


def check(request: GroupRequest) -> Iterator[Finding]:
    """Without access entries, EKS writes the role into aws-auth once, when it creates the node group."""
    cluster, role = request.facts.cluster, request.args["node_role_arn"]
    if cluster is None or cluster.authentication_mode != "CONFIG_MAP":
        return
    if cluster.mapped_role_arns is None:
        cause = "A tool that owns that ConfigMap, such as pulumi-eks or Terraform, rewrites it without the role"
        fix = (
            "set the cluster's authentication mode to API_AND_CONFIG_MAP where it is defined, or run: aws eks "
            f"update-cluster-config --name {cluster.name} --access-config authenticationMode=API_AND_CONFIG_MAP."
        )
    elif role is not None and (not is_known(role) or role in cluster.mapped_role_arns):
        return
    else:
        cause = "pulumi-eks owns that ConfigMap, and pulumi up --refresh rewrites it without the role"
        fix = (
            "give eks.Cluster authentication_mode=eks.AuthenticationMode.API_AND_CONFIG_MAP, which replaces nothing, "
            "and run pulumi up without --refresh. Or give `node_role_arn` a role that is in its instance_roles."
        )
    message = (
        f"The cluster's authentication mode is CONFIG_MAP, so only aws-auth admits the nodes' role. {cause}, "
        "and the nodes then go NotReady."
    )
    # Of any other cluster it is not known whether something owns the ConfigMap.
    mapped = cluster.mapped_role_arns
    severity = error_if(mapped is not None and all(live.role_arn in mapped for live in request.working_groups))
    yield finding("aws-auth-overwritten", "`node_role_arn`", message, fix, severity=severity)
