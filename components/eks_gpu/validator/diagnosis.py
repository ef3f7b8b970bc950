"""The diagnosis table, and the way from a text or a check's result to findings."""

from collections.abc import Iterable
from functools import cache

from . import (
    table_aws,
    table_cluster,
    table_cuda,
    table_driver,
    table_driver_install,
    table_hardware,
    table_pods,
    table_probe,
    table_runtime,
)
from .diagnosis_scanner import Scanner
from .entry import Entry, Evidence
from .findings import Finding, Severity

# Causes come before their effects: findings are listed in this order.
_MODULES = (
    table_aws,
    table_hardware,
    table_driver_install,
    table_driver,
    table_runtime,
    table_cuda,
    table_pods,
    table_probe,
    table_cluster,
)
TABLE: dict[str, Entry] = {entry.code: entry for module in _MODULES for entry in module.ENTRIES}


def finding(code: str, path: str, detail: str = "", evidence: Evidence | None = None) -> Finding:
    """The table's finding for `code`, with what was seen and the causes that the evidence leaves open."""
    entry, evidence = TABLE[code], evidence or Evidence()
    parts = [entry.message, detail]
    if entry.shows_os and evidence.os_image:
        kernel = f", kernel {evidence.kernel_version}" if evidence.kernel_version else ""
        parts.append(f"The node reports {evidence.os_image}{kernel}.")
    causes = [cause.text for cause in entry.causes if not (cause.unless and cause.unless(evidence))]
    if len(causes) == 1:
        parts.append(f"Likely cause: {causes[0]}.")
    elif causes:
        listed = "; ".join(f"({number}) {text}" for number, text in enumerate(causes, 1))
        parts.append(f"Likely causes, in order: {listed}.")
    return Finding(entry.severity, code, path, " ".join(filter(None, parts)), entry.fix)


def conclude(faults: Iterable[tuple[str, str]], path: str = "", evidence: Evidence | None = None) -> list[Finding]:
    """One finding for each code among (code, detail) pairs, less those that another explains."""
    details: dict[str, str] = {}
    for code, detail in faults:
        details.setdefault(code, detail)
    # What a warning accounts for did not happen, so it explains nothing in turn.
    warnings = [code for code in details if TABLE[code].severity is Severity.WARNING]
    explained = {vaguer for code in warnings for vaguer in TABLE[code].explains}
    errors = details.keys() - explained - set(warnings)
    explained |= {vaguer for code in errors for vaguer in _explained_by(code)}
    return [finding(code, path, details[code], evidence) for code in TABLE if code in details and code not in explained]


def recognise(text: str) -> list[tuple[str, str]]:
    """The (code, detail) pair of every fault that shows in `text`."""
    return _recognise([text.encode(errors="replace")])


def diagnose(text: str, *, path: str = "", evidence: Evidence | None = None) -> list[Finding]:
    """The findings in logs, events or listings. Healthy output has none."""
    return conclude(recognise(text), path, evidence)


def diagnose_stream(chunks: Iterable[bytes]) -> list[Finding]:
    """As `diagnose`, in constant memory, for bytes in UTF-8 or UTF-16 that may be cut anywhere."""
    return conclude(_recognise(chunks))


def _recognise(chunks: Iterable[bytes]) -> list[tuple[str, str]]:
    return [(code, f'Seen: "{excerpt}".') for code, excerpt in _scanner().scan(chunks).items()]


@cache
def _scanner() -> Scanner:
    return Scanner({code: (*entry.patterns, *table_cuda.by_number(code)) for code, entry in TABLE.items()})


@cache
def _explained_by(code: str) -> frozenset[str]:
    direct = TABLE[code].explains
    return frozenset(direct).union(*map(_explained_by, direct))
