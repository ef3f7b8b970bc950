"""`status`, as someone who has been paged reads it: the table, the totals, each cause once, and what to run next."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ...contract.findings import counted, has_errors, to_json
from ...contract.report_text import paragraphs
from ...kube.scheduling import is_leaving
from ...validator.node_health import read_record
from ..terminal import print_table, print_text
from .next_steps import next_steps
from .survey import NodeStatus, Survey, physical_gpus

_HEADER = ["NODE", "GROUP", "STATUS", "PROVEN", "GPUS", "IN USE", "IDLE", "NOTES"]


def show(found: Survey, options: Sequence[str]) -> None:
    """`options` are those that reach the same cluster."""
    sections = paragraphs([to_json(each) for each in found.findings])
    if found.nodes:
        print_table(_HEADER, [_row(each, found.now) for each in found.nodes])
        print()
        sections = ["\n".join(_totals(found)), *sections, *next_steps(found, options)]
    elif not has_errors(found.findings):
        sections.insert(0, "No GPU node was found.")
    print_text("\n\n".join(sections))


def _row(each: NodeStatus, now: float) -> list[str]:
    remark = " (held)" if each.node.is_held else " (stale)" if each.is_stale and each.status == "passed" else ""
    return [
        each.node.name,
        each.group or "-",
        each.status + remark,
        "-" if each.proven_at is None else f"{_age(now - each.proven_at)} ago",
        str(each.gpus),
        *("?" if count is None else str(count) for count in (each.gpus_in_use, each.gpus_idle)),
        ", ".join(_notes(each)),
    ]


def _age(seconds: float) -> str:
    for letter, length in (("d", 86400), ("h", 3600), ("m", 60)):
        if seconds >= 2 * length:
            return f"{int(seconds // length)}{letter}"
    return f"{max(int(seconds), 0)}s"


def _notes(each: NodeStatus) -> Iterator[str]:
    node = each.node
    if each.status != "passed":
        yield from each.codes
    if not node.ready:
        yield "NotReady"
    if is_leaving(node):
        yield "leaving"
    elif node.cordoned:
        yield "cordoned"
    if node.advertised < each.gpus:
        yield f"{node.advertised} allocatable"
    if each.unit != "GPU":
        physical = physical_gpus(node)
        yield f"{each.unit}s" + (f" of {counted(physical, 'GPU')}" if physical else "")


def _totals(found: Survey) -> Iterator[str]:
    statuses = Counter(each.status for each in found.nodes)
    yield f"{counted(len(found.nodes), 'GPU node')}: {', '.join(f'{n} {status}' for status, n in statuses.items())}."
    # A share is no GPU, so each unit has its own line.
    for unit in sorted({each.unit for each in found.nodes}):
        yield _usage(unit, [each for each in found.nodes if each.unit == unit])
    if tripped := sorted({each.group or "-" for each in found.nodes if read_record(each.node).is_spared}):
        yield f"The breaker has tripped in {', '.join(tripped)}: nodes that report a fault there still take work."


def _usage(unit: str, nodes: list[NodeStatus]) -> str:
    known = [each for each in nodes if each.gpus_in_use is not None]
    parts = []
    if known:
        parts.append(f"{sum(each.gpus_in_use or 0 for each in known)} in use")
        parts.append(f"{sum(each.gpus_idle or 0 for each in known)} idle")
    if blocked := sum(each.gpus_idle or 0 for each in known if not _takes_work(each)):
        parts[-1] += f" ({blocked} on nodes that take no work)"
    if unusable := sum(max(each.gpus - max(each.node.advertised, each.gpus_in_use or 0), 0) for each in known):
        parts.append(f"{unusable} not allocatable")
    if unknown := sum(each.gpus for each in nodes if each.gpus_in_use is None):
        parts.append(f"use of {unknown} not known")
    return f"{counted(sum(each.gpus for each in nodes), unit)}: {', '.join(parts) or 'use not known'}."


def _takes_work(each: NodeStatus) -> bool:
    return each.node.ready and not (each.node.is_held or each.node.cordoned or is_leaving(each.node))
