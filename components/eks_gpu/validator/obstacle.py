"""What stands between a node and a pass, and how long to give it."""

import math
from dataclasses import dataclass, replace

from .diagnosis import TABLE, diagnose, finding
from .entry import Evidence
from .findings import Finding, Severity
from .objects import Node
from .spec import Spec

UNTIL_DEADLINE = math.inf
SETTLE = 3.0
"""Enough for controllers to catch up with what a listing showed."""


@dataclass(frozen=True)
class Obstacle:
    """Once it has lasted `patience` seconds, or at the deadline, its findings are the node's verdict.

    An error among them fails the node. Warnings alone leave it not validated.
    """

    findings: tuple[Finding, ...]
    patience: float

    @property
    def codes(self) -> tuple[str, ...]:
        return tuple(each.code for each in self.findings)


def obstacle(code: str, node: Node, detail: str = "", *, patience: float = UNTIL_DEADLINE) -> Obstacle:
    return Obstacle((finding(code, node.name, detail),), patience)


def evidence(node: Node, spec: Spec) -> Evidence:
    return Evidence(
        os_image=node.os_image,
        kernel_version=node.kernel_version,
        install=spec.install,
        advertised_gpus=node.advertised,
    )


def diagnosed(text: str, node: Node, spec: Spec, *, source: str, patience: float) -> Obstacle | None:
    """The known errors in `text`, each led by `source`. If they may all heal, they get until the deadline."""
    found = diagnose(text, path=node.name, evidence=evidence(node, spec))
    errors = [replace(each, message=f"{source} {each.message}") for each in found if each.severity is Severity.ERROR]
    if not errors:
        return None
    return Obstacle(tuple(errors), UNTIL_DEADLINE if all(_may_heal(each.code, spec) for each in errors) else patience)


def _may_heal(code: str, spec: Spec) -> bool:
    # Where the toolkit is the image's, no pod will come to configure containerd.
    settled = code == "runtime-not-configured" and spec.install in ("device-plugin", "builtin")
    return TABLE[code].heals and not settled


def last_line(text: str) -> str:
    return text.strip().rpartition("\n")[2][:300]
