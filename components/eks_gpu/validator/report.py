"""The report of a validation, and the forms in which people and programs get it."""

import json
from collections import Counter
from collections.abc import Sequence
from typing import Literal, TypedDict

from .findings import FindingReport

SCHEMA = 1
TERMINATION_MESSAGE_BYTES = 4096
# Kubernetes allows 256 KiB for all of an object's annotations together.
_ANNOTATION_BYTES = 200 * 1024

Status = Literal["passed", "failed", "not-validated"]
NodeStatus = Literal["passed", "failed", "not-validated", "left"]


class NodeReport(TypedDict):
    """One node. What only a probe can see is null where none ran."""

    name: str
    """The node's name."""
    status: NodeStatus
    """`passed`, `failed`, `not-validated` or `left`."""
    instance_type: str
    """From its label."""
    os_image: str
    """As the node reports it."""
    resource_name: str
    """The resource that the probe requested."""
    gpus_advertised: int
    """How many units are allocatable."""
    gpus_probed: int
    """How many GPUs gave the right answer."""
    gpu_model: str | None
    """The driver's name for the GPU."""
    driver_version: str | None
    """The running driver."""
    cuda_version: str | None
    """The newest CUDA that it supports natively."""
    codes: list[str]
    """The codes of this node's findings."""


class Report(TypedDict):
    """The outcome of one validation."""

    schema: int
    """The version of this format: 1."""
    status: Status
    """`passed`, `failed` or `not-validated`."""
    group: str
    """The group's name."""
    nodes: list[NodeReport]
    """Every node seen during the run."""
    findings: list[FindingReport]
    """Each with `severity`, `code`, `path` (a node or the group), `message` and `fix`."""
    truncated: bool
    """Repeated findings, and perhaps nodes, were left out to fit an annotation. The Job's log has them all."""


def is_error(report: Report) -> bool:
    """Whether the report must stop a deployment."""
    return report["status"] == "failed" or any(finding["severity"] == "error" for finding in report["findings"])


def to_line(report: Report) -> str:
    return json.dumps(report, separators=(",", ":"))


def to_annotation(report: Report) -> str:
    """The report as JSON, cut down where it would not fit an annotation."""
    line = to_line(report)
    if len(line) <= _ANNOTATION_BYTES:
        return line
    short = report.copy()
    short["truncated"] = True
    short["findings"] = [group[0] for group in _by_code(report["findings"])]
    short["nodes"] = sorted(report["nodes"], key=lambda node: node["status"] == "passed")
    while len(line := to_line(short)) > _ANNOTATION_BYTES and short["nodes"]:
        short["nodes"] = short["nodes"][: len(short["nodes"]) * 9 // 10]
    return line


def headline(report: Report) -> str:
    counts = Counter(node["status"] for node in report["nodes"])
    outcome = {"passed": "passed", "failed": "failed", "not-validated": "is incomplete"}[report["status"]]
    tally = ", ".join(f"{count} {status.replace('-', ' ')}" for status, count in sorted(counts.items()))
    errors = [group[0]["code"] for group in _by_code(report["findings"]) if group[0]["severity"] == "error"]
    causes = f" Cause: {', '.join(errors)}." if errors else ""
    return f"GPU validation of {report['group']} {outcome} (nodes: {tally or 'none'}).{causes}"


def table(report: Report) -> str:
    """One aligned row for each node."""
    rows = [["NODE", "INSTANCE TYPE", "OS", "GPUS", "PROBED", "DRIVER", "CUDA", "STATUS"]]
    rows += [
        [
            node["name"],
            node["instance_type"] or "-",
            node["os_image"] or "-",
            str(node["gpus_advertised"]),
            str(node["gpus_probed"]),
            node["driver_version"] or "-",
            node["cuda_version"] or "-",
            node["status"] + (f" ({', '.join(node['codes'])})" if node["codes"] else ""),
        ]
        for node in report["nodes"]
    ]
    return columns(rows)


def columns(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def summary(report: Report) -> str:
    """The headline, then each cause once with its nodes and its fix."""
    groups = _by_code(report["findings"])
    return "\n\n".join([headline(report), *(_paragraph(group, places=10) for group in groups)])


def termination_message(title: str, findings: Sequence[FindingReport]) -> str:
    """`title`, then each cause once, within what the kubelet keeps of a container's last words."""
    groups = _by_code(findings)
    errors = [group for group in groups if group[0]["severity"] == "error"] or groups
    # Give up warnings first, then the ends of messages, then the ends of fixes.
    attempts = [(groups, 3, 2000, 2000), (errors, 3, 2000, 2000)]
    attempts += [(errors, 1, width, 2000) for width in (800, 500, 300, 200)]
    attempts += [(errors, 1, width, width) for width in (300, 200, 120, 60, 30)]
    for kept, places, message_width, fix_width in attempts:
        text = "\n\n".join([title, *(_paragraph(group, places, message_width, fix_width) for group in kept)])
        if len(text.encode(errors="replace")) <= TERMINATION_MESSAGE_BYTES:
            break
    return text.encode(errors="replace")[:TERMINATION_MESSAGE_BYTES].decode(errors="ignore")


def _by_code(findings: Sequence[FindingReport]) -> list[list[FindingReport]]:
    """Errors first, and the widest spread first among them."""
    groups: dict[tuple[str, str], list[FindingReport]] = {}
    for finding in findings:
        groups.setdefault((finding["severity"], finding["code"]), []).append(finding)
    return sorted(groups.values(), key=lambda group: (group[0]["severity"] != "error", -len(group)))


def _paragraph(
    group: list[FindingReport], places: int, message_width: int | None = None, fix_width: int | None = None
) -> str:
    first = group[0]
    paths = list(dict.fromkeys(finding["path"] for finding in group if finding["path"]))
    place = f" at {', '.join(paths[:places])}" if paths else ""
    if len(paths) > places:
        place += f" and {len(paths) - places} more"
    # The details belong to the first node; the others may differ.
    whose = f"On {first['path']}: " if any(finding["message"] != first["message"] for finding in group) else ""
    message, fix = _clip(first["message"], message_width), _clip(first["fix"], fix_width)
    return f"{first['severity']} {first['code']}{place}\n  {whose}{message}\n  Fix: {fix}"


def _clip(text: str, width: int | None) -> str:
    return text if width is None or len(text) <= width else text[: width - 3] + "..."
