"""The one type for every refusal, warning and diagnosis."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import TypedDict


class Severity(StrEnum):
    """An error stops the work; a warning does not."""

    ERROR = "error"
    WARNING = "warning"


class FindingReport(TypedDict):
    """A finding as JSON. In a validation's report, `path` is a node's name, or the group's."""

    severity: str
    code: str
    path: str
    message: str
    fix: str


@dataclass(frozen=True)
class Finding:
    """Something that is wrong, where it is, and what to do about it."""

    severity: Severity
    code: str
    path: str
    message: str
    fix: str

    def __str__(self) -> str:
        place = f" at {self.path}" if self.path else ""
        return f"{self.severity} {self.code}{place}\n  {self.message}\n  Fix: {self.fix}"


def to_json(finding: Finding) -> FindingReport:
    return {
        "severity": finding.severity.value,
        "code": finding.code,
        "path": finding.path,
        "message": finding.message,
        "fix": finding.fix,
    }


def from_json(report: FindingReport) -> Finding:
    return Finding(Severity(report["severity"]), report["code"], report["path"], report["message"], report["fix"])


def has_errors(findings: Iterable[Finding]) -> bool:
    return any(finding.severity is Severity.ERROR for finding in findings)


def counted(count: int, noun: str) -> str:
    """Such as "1 error" or "2 errors"."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def first_few(names: Sequence[str], most: int) -> str:
    """Such as "a, b and 3 more"."""
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def render(findings: Iterable[Finding], subject: str = "") -> str:
    """A summary line, which names `subject` if there is one, then every finding, errors first."""
    ordered = sorted(findings, key=lambda finding: finding.severity is not Severity.ERROR)
    counts = Counter(finding.severity for finding in ordered)
    summary = " and ".join(counted(count, severity) for severity, count in counts.items())
    place = f" in {subject}" if subject else ""
    return "\n\n".join([f"Found {summary or 'nothing wrong'}{place}.", *map(str, ordered)])
