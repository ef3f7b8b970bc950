"""What the monitor says of the nodes in service, beyond their faults."""

from ...contract.findings import Severity
from ..entry import Entry

ENTRIES = (
    Entry(
        "node-rebooted",
        "The node has been rebooted since it was proven, so it is checked again.",
        "Nothing, unless the node stays like this.",
        severity=Severity.WARNING,
    ),
    Entry(
        "node-keeps-failing",
        "The node has gone bad three times within a week, so no probe releases it any more.",
        "Replace it: eks-gpu replace NODE.",
    ),
    Entry(
        "breaker-tripped",
        "Over a third of this group's nodes show a fault, which points to a common cause or a false reading. So this "
        "node is not held, and workloads may still start there.",
        "Run `eks-gpu status`, and see what the nodes have in common. If the fault is real, cordon or replace them.",
        severity=Severity.WARNING,
    ),
    Entry(
        "held-node-replaced",
        "The node went bad in service and runs no workload, so it is deleted.",
        "Nothing, unless it happens often. The node's earlier events have the cause.",
        severity=Severity.WARNING,
    ),
    Entry(
        "held-node-draining",
        "The node went bad in service and health.replace is drain, so its pods are evicted.",
        "Nothing. The node is deleted once it is empty.",
        severity=Severity.WARNING,
    ),
    Entry(
        "pool-drain-blocked",
        "A held node cannot be emptied, so it is not replaced.",
        "Make room for the pod elsewhere, relax what protects it, or delete it yourself.",
        severity=Severity.WARNING,
    ),
    Entry(
        "pool-too-many-held",
        "Over a fifth of this pool's nodes are held, which points to a common cause. So none is replaced.",
        "Run `eks-gpu status`, and see what the nodes have in common. `eks-gpu replace NODE` replaces one.",
        severity=Severity.WARNING,
    ),
    Entry(
        "pool-budget-used-up",
        "As many of this pool's nodes are down as its disruption budget allows, so this held one is not replaced yet.",
        "Look for nodes that are not ready or cannot be drained, or raise max_unavailable.",
        severity=Severity.WARNING,
    ),
    Entry(
        "pool-keeps-failing",
        "So many of this pool's nodes have gone bad within a day that no more are replaced.",
        "See what they had in common, such as a workload or a driver. Then change validation.revision, and run "
        "`pulumi up`.",
    ),
)
