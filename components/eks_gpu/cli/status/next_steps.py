"""What `status` says to do about the nodes that have failed: replace them, or put right a group's replacement."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ...contract.names import FLEET_LABEL, NODE_GROUP_LABEL
from ...diagnosis.tables import hardware
from ...kube.scheduling import is_leaving
from ..cluster import command_line
from ..nodes import is_canary, is_replaceable
from .survey import NodeStatus

_MOST_COMMANDS = 5
_HARDWARE_FAULTS = {entry.code for entry in hardware.ENTRIES}


def next_steps(nodes: list[NodeStatus], options: Sequence[str]) -> Iterator[str]:
    """`options` are those that reach the same cluster."""
    unproven = _unproven_replacements(nodes)
    names, stalled = [], {}
    for each in nodes:
        if each.status != "failed" or not is_replaceable(each.node) or is_leaving(each.node):
            continue
        node_group = each.node.labels.get(NODE_GROUP_LABEL)
        if node_group in unproven and _HARDWARE_FAULTS.isdisjoint(each.codes):
            stalled[node_group] = each.group
        else:
            names.append(each.node.name)
    for node_group, group in stalled.items():
        yield (
            f"A replacement of {group} is unfinished. No node of {node_group} has passed, so a new instance would "
            "probably fail too. Correct the group's settings or restore the old ones, and run `pulumi up`."
        )
    if names:
        lines = [command_line("replace", options, name) for name in names[:_MOST_COMMANDS]]
        if len(names) > _MOST_COMMANDS:
            lines.append(f"and {len(names) - _MOST_COMMANDS} more. With so many, look for a common cause first.")
        yield "\n  ".join(["If the fix above calls for a new instance:", *lines])


def _unproven_replacements(nodes: list[NodeStatus]) -> set[str]:
    """Where a group has several node groups, the names of those in which no node has ever passed."""
    by_group, proven = defaultdict(set), set()
    for each in nodes:
        labels = each.node.labels
        if FLEET_LABEL in labels and NODE_GROUP_LABEL in labels and not is_canary(each.node):
            by_group[labels[FLEET_LABEL], each.group].add(labels[NODE_GROUP_LABEL])
            if each.status == "passed" or each.proven_at is not None:
                proven.add(labels[NODE_GROUP_LABEL])
    return {name for names in by_group.values() if len(names) > 1 for name in names} - proven
