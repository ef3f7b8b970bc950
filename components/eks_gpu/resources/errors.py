"""How findings stop a Pulumi program."""

from collections.abc import Iterable, Sequence
from contextvars import ContextVar

import pulumi

from ..config.paths import Dialect
from ..contract.findings import Finding, has_errors, render

PROGRAM_DIALECT = ContextVar("PROGRAM_DIALECT", default=Dialect.PYTHON)
"""How the program spells fields. The provider for other languages sets it for each component."""


class ConfigError(pulumi.RunError):
    """The arguments cannot work. Pulumi prints it without a traceback."""

    def __init__(self, findings: Iterable[Finding]) -> None:
        self.findings = tuple(findings)
        super().__init__(render(self.findings))


def refuse_errors(findings: Sequence[Finding]) -> None:
    if has_errors(findings):
        raise ConfigError(findings)


def report_findings(findings: Sequence[Finding], resource: pulumi.Resource) -> None:
    """Raises if one of them is an error, and otherwise shows them as the resource's warning."""
    refuse_errors(findings)
    if findings:
        pulumi.log.warn(render(findings), resource)
