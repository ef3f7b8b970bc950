"""The shape of a row in the diagnosis table."""

from collections.abc import Callable
from dataclasses import dataclass

from ..contract.findings import Severity


@dataclass(frozen=True)
class Entry:
    """One fault: how it shows, what causes it, and what to do."""

    code: str
    message: str
    fix: str
    patterns: tuple[str, ...] = ()
    """Regular expressions for the stable part of each wording. Empty where only a check can raise the fault."""
    examples: tuple[str, ...] = ()
    """Error texts as people see them, for the troubleshooting page."""
    printed_by: tuple[str, ...] = ()
    """The programs that print those texts, from `sources.py`."""
    over_after: tuple[str, ...] = ()
    """Patterns for a later line that shows the fault to be over. It is then not reported."""
    lasting_patterns: tuple[str, ...] = ()
    """More wordings, from a workload. The recovery of NVIDIA's own pods says nothing of those."""
    severity: Severity = Severity.ERROR
    heals: bool = False
    """The fault may clear by itself, so the validator retries until its deadline."""
    causes: tuple["Cause", ...] = ()
    """The possible causes, most likely first, where the text alone does not show which it is."""
    explains: tuple[str, ...] = ()
    """The codes of less specific faults that this one causes. They are not reported when this one is."""
    catch_all: bool = False
    """The entry says only which program failed. A line that nothing else matches is still unrecognised."""
    may_lack_request: bool = False
    """A pod that requests no GPU shows this fault too. Where only a text is known, the fix starts with that."""
    shows_os: bool = False
    """The message adds the OS that the node reports, because users are often wrong about which one it runs."""


@dataclass(frozen=True)
class Evidence:
    """What is known of the node that a text came from. It rules some causes out."""

    os_image: str = ""
    kernel_version: str = ""
    under_operator: bool | None = None
    """Whether a GPU Operator manages the node. None where that is not known."""
    advertised_gpus: int | None = None
    instance_type: str = ""
    clues: frozenset[str] = frozenset()
    """The patterns of `Cause.shown_by` that the text matches."""


@dataclass(frozen=True)
class Cause:
    """One possible cause of a fault."""

    text: str
    unless: Callable[[Evidence], bool] | None = None
    """True where the evidence rules this cause out. With no evidence it must be False."""
    shown_by: tuple[str, ...] = ()
    """Patterns that point to this cause, anywhere in the same text."""
    fix: str = ""
    """What to do about this cause, where the entry's own fix does not cover it."""
