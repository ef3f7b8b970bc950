"""What a check says of a node: wait, pass or fail.

A check that covers only one aspect of a node returns None to pass it on to the next check.
"""

import math
from dataclasses import dataclass

from ...contract.findings import Finding
from ...diagnosis.diagnose import finding
from ...kube.objects import Node

NO_LIMIT = math.inf
CATCH_UP_SECONDS = 3.0
"""A short grace period, in which Kubernetes' controllers can catch up with a change that we have just seen."""


@dataclass(frozen=True)
class Pass:
    """A kernel ran, and gave the right answer."""

    warnings: tuple[Finding, ...] = ()


@dataclass(frozen=True)
class Wait:
    """The node cannot pass yet. It fails with these findings if it stays like this for `grace_seconds`.

    With NO_LIMIT, the caller decides how long to wait.
    """

    findings: tuple[Finding, ...]
    grace_seconds: float = NO_LIMIT
    blames_probe: bool = False
    """The probe cannot run for a cause of its own, such as its image. That says nothing about the node."""
    is_from_software: bool = False
    """NVIDIA's pods or the node's counts have shown this, before any probe."""

    @property
    def codes(self) -> tuple[str, ...]:
        return tuple(each.code for each in self.findings)


@dataclass(frozen=True)
class Fail:
    """Waiting will not help. With an error the node is `failed`; with only warnings it is `not-validated`."""

    findings: tuple[Finding, ...]
    blames_probe: bool = False


Result = Pass | Wait | Fail


def wait(code: str, node: Node, detail: str = "", *, grace_seconds: float = NO_LIMIT) -> Wait:
    return Wait((finding(code, node.name, detail),), grace_seconds)


def fail(code: str, node: Node, detail: str = "") -> Fail:
    return Fail((finding(code, node.name, detail),))
