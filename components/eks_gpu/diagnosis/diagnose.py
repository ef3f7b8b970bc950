"""Turns a text, or the code that a check found, into findings."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cache

from ..contract.findings import Finding, Severity
from .entry import Evidence
from .error_lines import ErrorLines
from .scanner import Scanner
from .tables import TABLE
from .tables.workload.cuda import patterns_for_numbers
from .window import Window

_LASTING = " (lasting)"
_CHECK_THE_REQUEST = "If the pod is your own, first check that it requests nvidia.com/gpu: `eks-gpu explain --pod POD`."


@dataclass(frozen=True)
class Explanation:
    """What a text shows."""

    findings: list[Finding]
    unrecognised: list[str]
    """The first few error lines of NCCL, the driver or the container toolkit whose cause the table does not have."""


def finding(code: str, path: str, detail: str = "", evidence: Evidence | None = None) -> Finding:
    """The table's finding for `code`, with what was seen and the causes that the evidence does not rule out."""
    entry, evidence = TABLE[code], evidence or Evidence()
    parts = [entry.message, detail]
    if entry.shows_os and evidence.os_image:
        kernel = f", kernel {evidence.kernel_version}" if evidence.kernel_version else ""
        parts.append(f"The node reports {evidence.os_image}{kernel}.")
    possible = [cause for cause in entry.causes if not (cause.unless and cause.unless(evidence))]
    shown = [cause for cause in possible if evidence.clues.intersection(cause.shown_by)]
    causes = [cause.text for cause in shown or possible]
    if len(causes) == 1:
        parts.append(f"Likely cause: {causes[0]}.")
    elif causes:
        listed = "; ".join(f"({number}) {text}" for number, text in enumerate(causes, 1))
        parts.append(f"Likely causes, in order: {listed}.")
    fixes = [entry.fix, *(cause.fix for cause in shown or possible)]
    # Whoever has read the node has also read the pod, and knows what it requests.
    if entry.may_lack_request and evidence.advertised_gpus is None and not shown:
        fixes.insert(0, _CHECK_THE_REQUEST)
    return Finding(entry.severity, code, path, " ".join(filter(None, parts)), " ".join(filter(None, fixes)))


def findings_for(faults: Iterable[tuple[str, str]], path: str = "", evidence: Evidence | None = None) -> list[Finding]:
    """One finding for each code in the (code, detail) pairs. A fault that another one explains is left out."""
    details: dict[str, str] = {}
    for code, detail in faults:
        details.setdefault(code, detail)
    # An error that a warning explains was a false alarm, so it must not hide the faults that it would explain.
    warnings = [code for code in details if TABLE[code].severity is Severity.WARNING]
    explained = {vaguer for code in warnings for vaguer in TABLE[code].explains}
    errors = details.keys() - explained - set(warnings)
    explained |= {vaguer for code in errors for vaguer in _explained_by(code)}
    return [finding(code, path, details[code], evidence) for code in TABLE if code in details and code not in explained]


def recognise(text: str) -> list[tuple[str, str]]:
    """The (code, detail) pair of every fault that shows in `text`."""
    return _scan([text.encode(errors="replace")])[0]


def diagnose(text: str, *, path: str = "", evidence: Evidence | None = None) -> list[Finding]:
    """The findings in logs, events or listings. Healthy output has none."""
    return diagnose_stream([text.encode(errors="replace")], path=path, evidence=evidence)


def diagnose_stream(chunks: Iterable[bytes], *, path: str = "", evidence: Evidence | None = None) -> list[Finding]:
    """Like `diagnose`, in constant memory, for bytes in UTF-8 or UTF-16 that may be cut anywhere."""
    faults, clues = _scan(chunks)
    return findings_for(faults, path, replace(evidence or Evidence(), clues=clues))


def unrecognised(text: str) -> list[str]:
    """The first few error lines of NCCL, the driver or the container toolkit whose cause the table does not have."""
    return explain_stream([text.encode(errors="replace")]).unrecognised


def explain_stream(chunks: Iterable[bytes]) -> Explanation:
    """`diagnose_stream` and `unrecognised` in one pass."""
    lines = ErrorLines(_codes_in, [code for code, entry in TABLE.items() if entry.catch_all])
    faults, clues = _scan(chunks, lines.read)
    findings = findings_for(faults, evidence=Evidence(clues=clues))
    return Explanation(findings, lines.unexplained([found.code for found in findings]))


def _codes_in(text: bytes) -> set[str]:
    return {code for code, _ in _scan([text])[0]}


def _scan(
    chunks: Iterable[bytes], on_window: Callable[[Window], None] | None = None
) -> tuple[list[tuple[str, str]], frozenset[str]]:
    """The faults, and the clues to their causes."""
    found = _scanner().scan(chunks, on_window)
    found = {name.removesuffix(_LASTING): excerpt for name, excerpt in found.items()}
    faults = [(code, f'Seen: "{found[code]}".') for code in TABLE if code in found]
    return faults, frozenset(found.keys() - TABLE.keys())


@cache
def _scanner() -> Scanner:
    faults = {code: entry.patterns for code, entry in TABLE.items()}
    faults |= {code + _LASTING: (*entry.lasting_patterns, *patterns_for_numbers(code)) for code, entry in TABLE.items()}
    clues = {clue: (clue,) for entry in TABLE.values() for cause in entry.causes for clue in cause.shown_by}
    return Scanner(faults | clues, {code: entry.over_after for code, entry in TABLE.items()})


@cache
def _explained_by(code: str) -> frozenset[str]:
    direct = TABLE[code].explains
    return frozenset(direct).union(*map(_explained_by, direct))
