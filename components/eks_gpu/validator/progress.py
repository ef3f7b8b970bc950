"""One node's way through a validation."""

from dataclasses import dataclass

from .diagnosis import finding
from .findings import Finding, has_errors
from .node_checks import Claim
from .objects import Node
from .obstacle import Obstacle
from .probe_verdict import ProbeVerdict
from .report import NodeStatus

# A node that goes after being held up for this long was more likely repaired away than reclaimed.
_LONG_HELD_SECONDS = 300


@dataclass
class Attempt:
    """One probe pod."""

    name: str
    node: Node
    """As it was when it passed the other checks."""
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
    held_since: float = 0
    """When the obstacles began, of which `obstacle` is the latest."""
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
        if self.obstacle is None:
            self.held_since = now
        if self.obstacle is None or self.obstacle.codes != obstacle.codes:
            self.obstacle_since = now
        self.obstacle = obstacle
        if now - self.obstacle_since >= obstacle.patience:
            self._give_up(obstacle.findings)

    def conclude(self, findings: tuple[Finding, ...]) -> None:
        """Ends without a pass."""
        self.status = "failed" if has_errors(findings) else "not-validated"
        self.findings = (*findings, *self.doubts)

    def set_aside(self, reason: str) -> None:
        """Ends a wait that has not had its time."""
        self.conclude((finding("node-unfinished", self.node.name, f"{reason} {self._waiting_on}".strip()),))

    def leave(self, now: float, *, is_successor: bool) -> None:
        """One that goes without a verdict makes up the size, unless it was stuck or was to take over from another."""
        detail = ""
        if self.status is None:
            stuck = self.obstacle is not None and now - self.held_since > _LONG_HELD_SECONDS
            self.counts &= not (stuck or is_successor)
            detail = self._waiting_on if stuck else ""
        self.status, self.findings = "left", (finding("node-left", self.node.name, detail),)

    def time_out(self) -> None:
        """Ends a wait at the deadline."""
        if self.attempt and self.result:
            # The last probe's fault says more than the state of the one that followed it.
            self.conclude(self.result.findings)
        elif self.obstacle is None or self.obstacle.codes == ("probe-stuck",):
            self.conclude((finding("validation-timed-out", self.node.name),))
        else:
            self._give_up(self.obstacle.findings)

    def _give_up(self, findings: tuple[Finding, ...]) -> None:
        """A fault that a probe has seen is not mended by a workload or a cordon that keeps the next probe away."""
        self.conclude(findings if has_errors(findings) else self._faults or findings)

    @property
    def _faults(self) -> tuple[Finding, ...]:
        """What the last probe found wrong with the node."""
        seen = tuple(each for each in self.result.findings if each.code != "probe-interrupted") if self.result else ()
        return seen if has_errors(seen) else ()

    @property
    def _waiting_on(self) -> str:
        causes = self._faults or (self.obstacle.findings if self.obstacle else ())
        return f"It was waiting on {causes[0].code}: {causes[0].message}" if causes else ""
