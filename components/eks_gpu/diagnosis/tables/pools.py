"""Why a pool's canary does not come, and what the gate does about a pool's failed nodes."""

from ...contract.findings import Severity
from .. import sources
from ..entry import Cause, Entry


def _is_false(condition: str) -> tuple[str, ...]:
    return f"{condition}=False", rf"Type: {condition}, Status: \w{{4,7}} -> False"


CLASS_CAUSES = {
    "AMIsReady": Cause(
        "its selector finds no AMI",
        shown_by=_is_false("AMIsReady"),
        fix="Make amiSelectorTerms match an AMI that the account can use in this region.",
    ),
    "SubnetsReady": Cause(
        "its selector finds no subnet",
        shown_by=(*_is_false("SubnetsReady"), r"SubnetSelector did not match"),
        fix="Make subnetSelectorTerms match the ids or tags of subnets in the cluster's VPC.",
    ),
    "SecurityGroupsReady": Cause(
        "its selector finds no security group of the subnets' VPC",
        shown_by=(
            *_is_false("SecurityGroupsReady"),
            r"SecurityGroupSelector did not match",
            r"SecurityGroupSubnetVPCMismatch",
        ),
        fix="Make securityGroupSelectorTerms match the ids or tags of security groups in the cluster's VPC.",
    ),
    "PlacementGroupReady": Cause(
        "its placement group does not exist",
        shown_by=_is_false("PlacementGroupReady"),
        fix="Create the placement group, or correct placementGroupSelector.",
    ),
    "InstanceProfileReady": Cause(
        "Karpenter cannot create or read the instance profile",
        shown_by=_is_false("InstanceProfileReady"),
        fix="Check that the node role exists, and that Karpenter's role may manage instance profiles. Where Karpenter "
        "cannot reach IAM, set instance_profile.",
    ),
    "ValidationSucceeded": Cause(
        "Karpenter's validation of the class fails",
        shown_by=(r"Failed to detect the cluster CIDR",),
        fix="Check that Karpenter's role may launch instances, pass the node role and call eks:DescribeCluster.",
    ),
}
"""Why a node class is not ready, by the condition that shows it."""

ENTRIES = (
    Entry(
        "node-class-not-ready",
        "The pool's node class is not ready, so no node can be launched.",
        "Run `kubectl describe` on the class, and read Karpenter's log.",
        (
            r"SubnetSelector did not match any Subnets",
            r"SecurityGroupSelector did not match any SecurityGroups",
            r"NodeClassNotReady",
            r"ignoring nodepool, not ready",
            r"Failed resolving NodeClass",
            r"SecurityGroupSubnetVPCMismatch",
            r"Failed to detect the cluster CIDR",
            r"Type: (?:SecurityGroups|Subnets|AMIs|InstanceProfile)Ready, Status: \w{4,7} -> False",
            r"Message: .{0,200}?(?:SecurityGroups|Subnets|AMIs|InstanceProfile)Ready=False",
        ),
        ("SubnetSelector did not match any Subnets",),
        printed_by=(sources.KARPENTER,),
        causes=tuple(CLASS_CAUSES.values()),
        over_after=(
            r"Type: Ready, Status: \w{4,7} -> True",
            r"launched nodeclaim",
            r"Successfully assigned \S{1,400} to",
        ),
    ),
    Entry(
        "canary-not-started",
        "No node was launched for the canary.",
        "Fix the cause that the autoscaler gives. Where there is no room for one more node, as in a full reservation, "
        "set validation.canary to false.",
        causes=(
            Cause("EC2 has no capacity, quota or reservation left for the pool's types"),
            Cause("no NodePool or autoscaled group has the selector's labels and a type with a GPU"),
            Cause("the autoscaler is not running"),
        ),
    ),
    Entry(
        "canary-not-initialized",
        "The canary's GPUs work, but Karpenter does not count it as started. It would keep such a node for ever.",
        "Check that an agent lifts each of the pool's startup_taints, and that it tolerates the taint eks-gpu/canary.",
    ),
    Entry(
        "desired-size-unmet",
        "The static pool does not have its desired_size.",
        "Fix the cause, or lower desired_size, and run `pulumi up` again. Karpenter keeps trying meanwhile, and the "
        "nodes that it has got are billed.",
    ),
    Entry(
        "node-not-launched",
        "Karpenter has launched no instance for one of a static pool's nodes.",
        "Fix the cause that Karpenter gives. If it gives none, read its log.",
        causes=(
            Cause("EC2 has no capacity, quota or reservation left for the pool's types"),
            Cause("Karpenter is not running, or its feature gate StaticCapacity is off"),
        ),
    ),
    Entry(
        "node-not-initialized",
        "A static pool's node has joined, but Karpenter does not count it as started.",
        "Run `eks-gpu status`, and check that an agent lifts each of the pool's startup_taints.",
    ),
    Entry(
        "pool-roll-stopped",
        "This successor of a static pool's node cannot be let in, and no more are tried. It is deleted, and the "
        "NodePool's limit is lowered to its size, so that Karpenter leaves the older nodes in service.",
        "Fix the pool's image or settings and run `pulumi up`. If the cause was elsewhere, change "
        "validation.revision. Either restores the limit. Where nodes take over ten minutes to start, run "
        "`eks-gpu replace` on each older one.",
    ),
    Entry(
        "would-retire-pool",
        "This group takes the name of a pool, which would be deleted, and it has fewer proven nodes than the pool.",
        "Give the group at least as many nodes. Or restore the pool, add the group under another name, and move the "
        "workloads first.",
    ),
    Entry(
        "pool-node-replaced",
        "The node failed the gate, so its NodeClaim is deleted. Its pending pods get another node.",
        "Nothing, unless it happens often. The node's earlier events have the cause.",
        severity=Severity.WARNING,
    ),
    Entry(
        "pool-replacing-stopped",
        "Several of this pool's nodes have failed in a row, so the image is the likely fault. The gate replaces no "
        "more until one passes. It keeps this one while a pod waits for it, and one such node for an hour after that. "
        "A static pool keeps those that make up its size.",
        "Fix the pool's image or settings and run `pulumi up`. If the cause was elsewhere, change "
        "validation.revision. Either deletes the held nodes.",
    ),
    Entry(
        "pool-replacing-paused",
        "Many of this pool's nodes have been replaced within an hour. This one is replaced within the next.",
        "See what the failed nodes have in common, such as an instance type or a zone, and leave that out of the pool.",
        severity=Severity.WARNING,
    ),
    Entry(
        "pool-node-occupied",
        "The gate would delete this node, but a pod that tolerates the gate's taint has started there.",
        "Delete the pod, and the node goes. Give workloads only the pool's own `tolerations`.",
        severity=Severity.WARNING,
    ),
    Entry(
        "pool-node-unwanted",
        "The gate holds this node and no pod waits for it, so its NodeClaim is deleted.",
        "Nothing. The node's earlier events have the cause.",
        severity=Severity.WARNING,
    ),
    Entry(
        "canary-occupied",
        "A pod that tolerates every taint has started on this canary, so it is not deleted. It expires ten minutes "
        "after validation.timeout, and the pod ends with it.",
        "Move the pod, and delete the canary's NodeClaim. Give workloads only the pool's own `tolerations`.",
        severity=Severity.WARNING,
    ),
)
