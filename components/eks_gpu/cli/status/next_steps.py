"""What `status` says to do about the nodes that have failed: replace them, or put right a group's replacement."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ...contract.findings import first_few
from ...contract.names import FLEET_LABEL, NODE_GROUP_LABEL
from ...contract.spec import Health
from ...diagnosis.tables import hardware
from ...kube.objects import Node
from ...kube.scheduling import is_leaving
from ...planning.naming import is_later
from ...validator.controller.replace_in_service import is_ours_to_replace, is_to_be_drained
from ...validator.node_health import is_in_service, read_record
from ..cluster import command_line
from ..nodes import group_of, is_canary, is_replaceable
from .survey import Survey

_MOST_COMMANDS = 5
_MOST_NAMES = 5
_HARDWARE_FAULTS = {entry.code for entry in hardware.ENTRIES}


def next_steps(found: Survey, options: Sequence[str]) -> Iterator[str]:
    """`options` are those that reach the same cluster."""
    unfinished = _unfinished_replacements(found.neighbours)
    names, advice = [], []
    for each in found.nodes:
        if each.status != "failed" or not is_replaceable(each.node) or is_leaving(each.node):
            continue
        node_group = each.node.labels.get(NODE_GROUP_LABEL)
        if node_group in unfinished and _HARDWARE_FAULTS.isdisjoint(each.codes):
            advice.append(unfinished[node_group])
        else:
            names.append(each.node.name)
    yield from dict.fromkeys(advice)
    yield from _replacements_by_pools(found)
    if names:
        lines = [command_line("replace", options, name) for name in names[:_MOST_COMMANDS]]
        if len(names) > _MOST_COMMANDS:
            lines.append(f"and {len(names) - _MOST_COMMANDS} more. With so many, look for a common cause first.")
        yield "\n  ".join(["If the fix above calls for a new instance:", *lines])


def _replacements_by_pools(found: Survey) -> Iterator[str]:
    """Someone who drains a held node in order to reboot it must know that its pool will then delete it."""
    held = defaultdict(list)
    for node in (each.node for each in found.nodes):
        controller = found.controllers.get(node.labels.get(FLEET_LABEL, ""))
        if controller and not controller.trouble and is_in_service(node) and is_ours_to_replace(node):
            how = controller.health.get(node.group, Health()).replace
            if how != "never":
                held[node.group, how, is_to_be_drained(node, how)].append(node.name)
    for (pool, how, drains), names in held.items():
        nodes = first_few(names, _MOST_NAMES)
        action = f"drain and delete {nodes}" if drains else f"delete {nodes} once empty, as after a drain"
        yield (
            f"The pool {pool} is set to {action} (health.replace: {how}). "
            "To keep a node, annotate it with karpenter.sh/do-not-disrupt=true."
        )


def _unfinished_replacements(nodes: list[Node]) -> dict[str, str]:
    """Where a group has several node groups, the advice for each one in which no node has ever passed."""
    by_group, proven = defaultdict(set), set()
    for node in nodes:
        if FLEET_LABEL in node.labels and NODE_GROUP_LABEL in node.labels and not is_canary(node):
            by_group[node.labels[FLEET_LABEL], group_of(node)].add(node.labels[NODE_GROUP_LABEL])
            if (record := read_record(node)).verdict == "passed" or record.proof:
                proven.add(node.labels[NODE_GROUP_LABEL])
    return {
        name: f"A replacement of {group} is unfinished. {_advice(name, names & proven)}"
        for (_, group), names in by_group.items()
        if len(names) > 1
        for name in names - proven
    }


def _advice(unproven: str, proven: set[str]) -> str:
    if any(is_later(each, than=unproven) for each in proven):
        return f"A successor of {unproven} has nodes that have passed. To finish, run `pulumi up`."
    return (
        f"No node of {unproven} has passed, so a new instance would probably fail too. "
        "Correct the group's settings or restore the old ones, and run `pulumi up`."
    )
