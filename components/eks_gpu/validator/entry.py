"""The shape of a row in the diagnosis table."""

from dataclasses import dataclass

from .findings import Severity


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
    severity: Severity = Severity.ERROR
    heals: bool = False
    """The fault may pass by itself, so the validator retries until its deadline."""


@dataclass(frozen=True)
class Evidence:
    """What is known of the node that a text came from. It chooses between causes."""

    os_image: str = ""
    kernel_version: str = ""
    container_runtime: str = ""
    instance_type: str = ""
    install: str = ""
    advertised_gpus: int | None = None
