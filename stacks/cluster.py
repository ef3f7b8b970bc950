"""An EKS cluster with a small CPU group for CoreDNS, the operator and the validator. Or an Auto Mode cluster."""

import json
from typing import Any

import pulumi
import pulumi_aws as aws
import pulumi_eks as eks

from eks_gpu import ConfigError
from eks_gpu.catalog.codes import error
from eks_gpu.config.args import CreateClusterArgs
from eks_gpu.planning import monitoring_agent
from eks_gpu.planning.machine.role import custom_tags_policy
from eks_gpu.planning.naming import slug
from eks_gpu.resources.pulumi_internals import saved_outputs
from eks_gpu.resources.resolve.aws_settings import default_settings
from eks_gpu.resources.resolve.environment import current_environment
from eks_gpu.resources.resolve.kubernetes_provider import SETTINGS, Credentials
from eks_gpu.resources.resolve.stack_state import StackState

from .network import VpcNetwork, create_network

_NODE_POLICIES = ("AmazonEKSWorkerNodePolicy", "AmazonEC2ContainerRegistryPullOnly", "AmazonEKS_CNI_Policy")


def create_cluster(
    args: CreateClusterArgs, stack: str, version: str | None, tags: dict[str, Any]
) -> tuple[eks.Cluster, list[pulumi.Resource]]:
    """Returns the cluster, and what must exist before anything can run on it. `stack` is the stack's original name."""
    name = args["name"] or f"eks-gpu-{slug(stack, 60)}"
    _check_credentials(name)
    network = create_network(args["vpc_cidr"], args["zones"], tags)
    profile = pulumi.Config("aws").get("profile")
    roles = pulumi.Config("aws").get_object("assumeRoles") or [{}]
    credentials: Any = {"profile_name": profile, "role_arn": roles[-1].get("roleArn")}
    checked_name: pulumi.Input[str] = args["name"] or _unless_renamed(name)
    cluster = eks.Cluster(
        "cluster",
        name=checked_name,
        version=version,
        vpc_id=network.vpc_id,
        private_subnet_ids=network.private_subnet_ids,
        authentication_mode=eks.AuthenticationMode.API,
        endpoint_private_access=True,
        endpoint_public_access=True,
        skip_default_node_group=True,
        skip_default_security_groups=True,
        auto_mode={"enabled": True} if args["auto_mode"] else None,
        provider_credential_opts=credentials if any(credentials.values()) else None,
        tags=tags,
        opts=pulumi.ResourceOptions(depends_on=network.routes),
    )
    if not args["auto_mode"]:
        system = _system_group(cluster, network, args, tags)
        return cluster, [system, _monitoring_agent(cluster, system, tags)] if args["monitoring_agent"] else [system]
    right_to_tag = aws.iam.RolePolicy(
        "custom-tags",
        name="custom-tags",
        role=cluster.eks_cluster.role_arn.apply(lambda arn: arn.rpartition("/")[2]),
        policy=custom_tags_policy(),
    )
    return cluster, [cluster, right_to_tag]


async def _unless_renamed(name: str) -> str:
    """A cluster that gets another name is replaced, with every node."""
    if (deployed := await _deployed_name()) not in (None, name):
        message = f"The stack's cluster is {deployed}. It would be replaced by {name}, which is named after the stack."
        fix = (
            "if you have renamed the stack, set originalStack to its first name. "
            "Otherwise set createCluster.name to the cluster that you want."
        )
        raise ConfigError([error("rename-suspected", "createCluster.name", message, fix)])
    return name


async def _deployed_name() -> str | None:
    environment = current_environment()
    if environment.has_saved_state and (exported := (await saved_outputs()).get("cluster")):
        return str(exported)
    # An update that failed early leaves no outputs. The fleet's Kubernetes provider has the cluster's ARN too.
    arns = (each["outputs"].get("clusterIdentifier") for each in (await StackState(environment).read() or {}).values())
    return next((arn.rpartition("/")[2] for arn in arns if arn), None)


def _system_group(
    cluster: eks.Cluster, network: VpcNetwork, args: CreateClusterArgs, tags: dict[str, Any]
) -> pulumi.Resource:
    partition = aws.get_partition()
    trust = {"Effect": "Allow", "Action": "sts:AssumeRole", "Principal": {"Service": f"ec2.{partition.dns_suffix}"}}
    role = aws.iam.Role(
        "system",
        name_prefix="eks-gpu-system-",
        assume_role_policy=json.dumps({"Version": "2012-10-17", "Statement": [trust]}),
        tags=tags,
    )
    policies = [
        aws.iam.RolePolicyAttachment(
            f"system-{policy}", role=role.name, policy_arn=f"arn:{partition.partition}:iam::aws:policy/{policy}"
        )
        for policy in _NODE_POLICIES
    ]
    size = args["system_size"]
    return aws.eks.NodeGroup(
        "system",
        cluster_name=cluster.eks_cluster.name,
        node_group_name_prefix="system-",
        node_role_arn=role.arn,
        subnet_ids=network.private_subnet_ids,
        version=cluster.eks_cluster.version,
        ami_type="AL2023_x86_64_STANDARD",
        instance_types=[args["system_instance_type"]],
        scaling_config={"min_size": size, "max_size": size, "desired_size": size},
        tags=tags,
        opts=pulumi.ResourceOptions(depends_on=policies),
    )


def _monitoring_agent(cluster: eks.Cluster, system: pulumi.Resource, tags: dict[str, Any]) -> pulumi.Resource:
    return aws.eks.Addon(
        "monitoring-agent",
        cluster_name=cluster.eks_cluster.name,
        addon_name=monitoring_agent.ADD_ON,
        configuration_values=json.dumps(monitoring_agent.with_toleration({})),
        tags=tags,
        opts=pulumi.ResourceOptions(depends_on=[system]),
    )


def _check_credentials(cluster_name: str) -> None:
    """The fleet checks them too, but without a preview it would do so only after the cluster had been built."""
    credentials = Credentials.of(default_settings(SETTINGS))
    if credentials.unusable_settings and cluster_name not in aws.eks.get_clusters().names:
        raise ConfigError([credentials.refusal()])
