"""One node's way through a validation."""

from dataclasses import dataclass

from .findings import Finding, has_errors
from .node_checks import Claim
from .objects import Node
from .obstacle import Obstacle
from .probe_verdict import ProbeVerdict
from .report import NodeStatus


@dataclass
class Attempt:
    """One probe pod."""

    name: str
    claim: Claim
    started: float


@dataclass
class Progress:
    """`status` is None until the node has a verdict."""

    node: Node
    status: NodeStatus | None = None
    findings: tuple[Finding, ...] = ()
    doubts: tuple[Finding, ...] = ()
    """Why even a sound probe would not make it pass."""
    obstacle: Obstacle | None = None
    obstacle_since: float = 0
    next_look: float = 0
    """When to read the node's pods again."""
    attempt: Attempt | None = None
    displaced: int = 0
    """How many probes found no room, or lost it."""
    retries: int = 0
    result: ProbeVerdict | None = None
    claim: Claim | None = None
    """What the probe that gave `result` had requested."""
    counts: bool = True
    """Whether it makes up the group's size."""

    @property
    def activity(self) -> str:
        """What it waits for, in a word."""
        code = self.obstacle.codes[0] if self.obstacle else None
        if self.attempt and code in (None, "probe-not-started", "probe-stuck"):
            return "probing"
        return code or "checking"

    def meet(self, obstacle: Obstacle, now: float) -> None:
        """Notes what holds the node up, and concludes if that has lasted long enough."""
        if self.obstacle is None or self.obstacle.codes != obstacle.codes:
            self.obstacle_since = now
        self.obstacle = obstacle
        if now - self.obstacle_since >= obstacle.patience:
            self.conclude(obstacle.findings)

    def conclude(self, findings: tuple[Finding, ...]) -> None:
        """Ends without a pass."""
        self.status = "failed" if has_errors(findings) else "not-validated"
        self.findings = (*findings, *self.doubts)
