"""The security groups and placement groups that the library creates, for groups and pools alike."""

from typing import Any

import pulumi
import pulumi_aws as aws
from pulumi import Output

from ...planning.model import Provisioning
from ..pulumi_internals import wait_for
from ..scope import GroupScope


def efa_security_group(group: GroupScope[Provisioning]) -> tuple[Output[str], list[pulumi.Resource]]:
    """EFA traffic is not IP, so only a rule that names the group itself lets it through, in each direction."""
    own = _security_group(group, "efa", "EFA traffic between the nodes of one group", group.tags)
    return own.id, [
        rule(
            f"{group.logical_name}-efa",
            security_group_id=own.id,
            referenced_security_group_id=own.id,
            ip_protocol="-1",
            opts=group.scope.aws(),
        )
        for rule in (aws.vpc.SecurityGroupIngressRule, aws.vpc.SecurityGroupEgressRule)
    ]


async def default_nodes_security_group(group: GroupScope[Provisioning]) -> Output[str] | None:
    """The security group of a pulumi_eks.Cluster's own nodes. None if there is no such cluster or no such group."""
    if (component := await group.cluster.read_component()) is None:
        return None
    await wait_for(group.final_plan.resolved)
    cluster = group.facts.cluster
    # In the first preview nothing is known of the cluster, except whether it has this resource.
    exists = cluster.node_security_group_id if cluster else await wait_for(component.node_security_group)
    return component.node_security_group_id if exists else None


def link_security_group(group: GroupScope[Provisioning], theirs: Output[str]) -> Output[str]:
    """A security group that admits the cluster's default nodes, and that they admit.

    Rules between their security group and EKS's would do as well, but EC2 allows each rule once. Two groups, or two
    stacks, could not both own it, and the first to go would cut the other off.
    """
    tags = {key: value for key, value in group.tags.items() if not key.startswith("kubernetes.io/cluster/")}
    description = "Traffic between one group of GPU nodes and the default nodes of the cluster"
    own = _security_group(group, "link", description, tags)
    rules = [
        aws.vpc.SecurityGroupIngressRule(
            f"{group.logical_name}-link-{direction}",
            security_group_id=target,
            referenced_security_group_id=source,
            ip_protocol="-1",
            opts=group.scope.aws(),
        )
        for direction, target, source in (("in", own.id, theirs), ("out", theirs, own.id))
    ]
    # Through the rules' URNs the template depends on them, so they come before the nodes and go after them.
    return Output.all(own.id, *(rule.urn for rule in rules)).apply(lambda values: str(values[0]))


def _security_group(
    group: GroupScope[Provisioning], purpose: str, description: str, tags: dict[str, pulumi.Input[str]]
) -> "aws.ec2.SecurityGroup":
    return aws.ec2.SecurityGroup(
        f"{group.logical_name}-{purpose}",
        name_prefix=group.scope.identity.security_group_prefix(group.draft.name, purpose),
        description=description,
        vpc_id=group.cluster.facts.vpc_id,
        tags=tags or None,
        opts=group.scope.aws(),
    )


def placement_group(
    group: GroupScope[Provisioning], name: str, tags: dict[str, pulumi.Input[str]], **options: Any
) -> Output[str]:
    """Returns the name of a new cluster placement group, which is tied to the zone and hardware of its first instances.

    Pulumi gives it a random name, because after a revert the first one still exists.
    """
    return aws.ec2.PlacementGroup(name, strategy="cluster", tags=tags or None, opts=group.scope.aws(**options)).name
