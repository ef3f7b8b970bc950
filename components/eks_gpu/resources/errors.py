"""How findings stop a Pulumi program."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

import pulumi

from ..config.paths import Dialect
from ..contract.findings import Finding, has_errors, render

PROGRAM_DIALECT = ContextVar("PROGRAM_DIALECT", default=Dialect.PYTHON)
"""How the program spells fields. The provider for other languages sets it for each component."""

_COMPONENT = ContextVar("_COMPONENT", default="")
"""The component that a ConfigError is about, such as "GpuNodeGroup infer"."""


class ConfigError(pulumi.RunError):
    """The arguments cannot work. Pulumi prints it without a traceback."""

    def __init__(self, findings: Iterable[Finding]) -> None:
        self.findings, self._component = tuple(findings), _COMPONENT.get()
        super().__init__(render(self.findings, self._component))


@contextmanager
def errors_about(token: str, name: str) -> Iterator[None]:
    """Makes each ConfigError name this component, because Pulumi prints a program's error under the stack.

    The Outputs and tasks that start in the block inherit its context, so their later errors name the component too.
    """
    previous = _COMPONENT.set(f"{token.rpartition(':')[2]} {name}")
    try:
        yield
    finally:
        _COMPONENT.reset(previous)


def joined(errors: Sequence[ConfigError]) -> ConfigError:
    """One error with the findings of all, each under the name of its own component."""
    by_component: dict[str, list[Finding]] = {}
    for each in errors:
        by_component.setdefault(each._component, []).extend(each.findings)
    result = ConfigError(found for each in errors for found in each.findings)
    result.args = ("\n\n".join(render(findings, component) for component, findings in by_component.items()),)
    return result


def refuse_errors(findings: Sequence[Finding]) -> None:
    if has_errors(findings):
        raise ConfigError(findings)


def report_findings(findings: Sequence[Finding], resource: pulumi.Resource) -> None:
    """Raises if one of them is an error, and otherwise shows them as the resource's warning."""
    # The task may be another component's: one of them checks every group before the old nodes are drained.
    with errors_about(resource.pulumi_resource_type, resource.pulumi_resource_name):
        refuse_errors(findings)
    if findings:
        pulumi.log.warn(render(findings), resource)
