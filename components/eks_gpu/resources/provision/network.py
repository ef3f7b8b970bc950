"""The security groups that the library creates: for EFA, and for reaching a pulumi_eks.Cluster's own nodes."""

import pulumi
import pulumi_aws as aws
from pulumi import Output

from ...planning.model import Provisioning
from ..scope import GroupScope


def efa_security_group(group: GroupScope[Provisioning]) -> tuple[Output[str], list[pulumi.Resource]]:
    """EFA traffic is not IP, so only a rule that names the group itself lets it through, in each direction."""
    name = f"{group.logical_name}-efa"
    own = aws.ec2.SecurityGroup(
        name,
        name_prefix=group.scope.identity.security_group_prefix(group.draft.name, "efa"),
        description="EFA traffic between the nodes of one group",
        vpc_id=group.cluster.facts.vpc_id,
        tags=group.tags or None,
        opts=group.scope.aws(),
    )
    return own.id, [
        rule(
            name,
            security_group_id=own.id,
            referenced_security_group_id=own.id,
            ip_protocol="-1",
            opts=group.scope.aws(),
        )
        for rule in (aws.vpc.SecurityGroupIngressRule, aws.vpc.SecurityGroupEgressRule)
    ]


def link_security_group(group: GroupScope[Provisioning], theirs: Output[str]) -> Output[str]:
    """A security group that admits the cluster's default nodes, and that they admit.

    Rules between their security group and EKS's would do as well, but EC2 allows each rule once. Two groups, or two
    stacks, could not both own it, and the first to go would cut the other off.
    """
    name = f"{group.logical_name}-link"
    own = aws.ec2.SecurityGroup(
        name,
        name_prefix=group.scope.identity.security_group_prefix(group.draft.name, "link"),
        description="Traffic between one group of GPU nodes and the default nodes of the cluster",
        vpc_id=group.cluster.facts.vpc_id,
        tags={key: value for key, value in group.tags.items() if not key.startswith("kubernetes.io/cluster/")} or None,
        opts=group.scope.aws(),
    )
    rules = [
        aws.vpc.SecurityGroupIngressRule(
            f"{name}-{direction}",
            security_group_id=target,
            referenced_security_group_id=source,
            ip_protocol="-1",
            opts=group.scope.aws(),
        )
        for direction, target, source in (("in", own.id, theirs), ("out", theirs, own.id))
    ]
    # Through the rules' URNs the template depends on them, so they come before the nodes and go after them.
    return Output.all(own.id, *(rule.urn for rule in rules)).apply(lambda values: str(values[0]))
