"""The report of a validation, as people read it."""

from collections import Counter
from collections.abc import Sequence

from .findings import FindingReport
from .report import Report, by_code

TERMINATION_MESSAGE_BYTES = 4096


def headline(report: Report) -> str:
    counts = Counter(node["status"] for node in report["nodes"])
    outcome = {"passed": "passed", "failed": "failed", "not-validated": "is incomplete"}[report["status"]]
    tally = ", ".join(f"{count} {status.replace('-', ' ')}" for status, count in sorted(counts.items()))
    errors = [group[0]["code"] for group in by_code(report["findings"]) if group[0]["severity"] == "error"]
    causes = f" Cause: {', '.join(errors)}." if errors else ""
    return f"GPU validation of {report['group']} {outcome} (nodes: {tally or 'none'}).{causes}"


def columns(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def summary(report: Report) -> str:
    """The headline, then each cause once with its nodes and its fix."""
    return "\n\n".join([headline(report), *paragraphs(report["findings"])])


def paragraphs(findings: Sequence[FindingReport]) -> list[str]:
    """One for each code, errors first."""
    return [_paragraph(group, max_paths=10) for group in by_code(findings)]


def termination_message(title: str, findings: Sequence[FindingReport]) -> str:
    """`title`, then each cause once, short enough for a container's termination message."""
    groups = by_code(findings)
    errors = [group for group in groups if group[0]["severity"] == "error"] or groups
    # To make it fit, drop the warnings first, then shorten the messages, then the fixes.
    attempts = [(groups, 3, 2000, 2000), (errors, 3, 2000, 2000)]
    attempts += [(errors, 1, width, 2000) for width in (800, 500, 300, 200)]
    attempts += [(errors, 1, width, width) for width in (300, 200, 120, 60, 30)]
    for kept, max_paths, message_width, fix_width in attempts:
        text = "\n\n".join([title, *(_paragraph(group, max_paths, message_width, fix_width) for group in kept)])
        if len(text.encode(errors="replace")) <= TERMINATION_MESSAGE_BYTES:
            break
    return text.encode(errors="replace")[:TERMINATION_MESSAGE_BYTES].decode(errors="ignore")


def _paragraph(
    group: list[FindingReport], max_paths: int, message_width: int | None = None, fix_width: int | None = None
) -> str:
    first = group[0]
    paths = list(dict.fromkeys(finding["path"] for finding in group if finding["path"]))
    place = f" at {', '.join(paths[:max_paths])}" if paths else ""
    if len(paths) > max_paths:
        place += f" and {len(paths) - max_paths} more"
    # Only the first finding's message is shown. If the others differ, say which node it is about.
    prefix = f"On {first['path']}: " if any(finding["message"] != first["message"] for finding in group) else ""
    message, fix = _clip(first["message"], message_width), _clip(first["fix"], fix_width)
    return f"{first['severity']} {first['code']}{place}\n  {prefix}{message}\n  Fix: {fix}"


def _clip(text: str, width: int | None) -> str:
    return text if width is None or len(text) <= width else text[: width - 3] + "..."
