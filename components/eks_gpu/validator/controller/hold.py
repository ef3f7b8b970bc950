"""One node that waits at the gate: when an attempt to prove it starts and ends, and what follows from it."""

import math
from dataclasses import dataclass

from ...contract.findings import Finding, Severity
from ...contract.names import NODE_POOL_LABEL
from ...contract.report import Status
from ...diagnosis.diagnose import finding
from ...kube.objects import Node
from ...kube.scheduling import is_leaving
from ..checks.node_state import NodeState
from .record import Proof, Record
from .specs import GroupSpec

_FIRST_RETRY_SECONDS = 5
_LONGEST_RETRY_SECONDS = 300
# Each probe makes Karpenter start another node for the pods that wait, and with a bad image that one fails too.
_POOL_RETRY_SECONDS = 1800
_QUIET_WAIT_SECONDS = 60
# A GPU that corrupts data seldom does so every time, so retrying until one probe passes would prove nothing.
_PASSES_AFTER_A_WRONG_ANSWER = 5


def needs_gate(node: Node) -> bool:
    """EKS can put the taint back on a node that has a verdict, and someone can lift it from one that has none."""
    return (node.is_held or node.verdict is None) and not is_leaving(node)


@dataclass(frozen=True)
class Decision:
    verdict: Status | None
    """None leaves the node's label as it is."""
    lets_in: bool
    findings: tuple[Finding, ...] = ()
    proof: Proof | None = None
    is_news: bool = True
    """It is worth an event."""
    tries_again_at_once: bool = False

    @property
    def headline(self) -> str:
        if self.verdict == "passed":
            return "A CUDA kernel ran, so the gate lets workloads in."
        if self.lets_in:
            return "The gate lets workloads in, although the node is not proven."
        return "The gate holds this node, and will try again." if self.verdict else "The gate is waiting."


@dataclass
class Hold:
    node: Node
    group: GroupSpec
    attempt_started: float | None = None
    """None between attempts."""
    next_attempt: float = 0
    attempts: int = 0
    """How many have ended."""
    unable_to_look_since: float = math.inf
    faults_seen: tuple[Finding, ...] = ()
    """What any probe has found wrong with the node, in any attempt."""
    passes_in_a_row: int = 0
    last_record: Record | None = None
    decision: Decision | None = None
    """How the attempt ended, until that has been written to the node."""
    stale_version: str | None = None
    """A resource version of the node that is known to be out of date."""

    @property
    def serving_pool(self) -> str | None:
        """None for a group's node, and for a canary, which is its Job's to end."""
        pool = self.group.spec.node_pool
        return pool if self.node.labels.get(NODE_POOL_LABEL) == pool else None

    def resume(self, record: Record) -> None:
        """Takes up the back-off of an earlier process."""
        self.last_record, self.attempts, self.faults_seen = record, record.attempts, record.faults_seen
        if record.verdict == "failed" == self.node.verdict and record.spec_name == self.group.name:
            self.next_attempt = record.time + self._back_off

    def note_faults(self, state: NodeState) -> None:
        if state.last_reading and not state.last_reading.blames_probe and (faults := state.probe_faults()):
            self.faults_seen, self.passes_in_a_row = _latest_of_each_code(*self.faults_seen, *faults), 0

    def is_overdue(self, state: NodeState, now: float) -> bool:
        """Whether to stop waiting. A probe that is running has a limit of its own."""
        if self.attempt_started is None or state.waiting_for is None or state.waiting_for.codes == ("probe-stuck",):
            return False
        return now >= max(self._deadline, self.attempt_started + self._shortest_wait)

    def news_of_wait(self, state: NodeState, now: float) -> Decision | None:
        """Before a node's first verdict, a long wait gets an event that says what it is for."""
        if self.node.verdict or state.waiting_for is None or self.has_said(state.waiting_for.findings):
            return None
        if now - state.waiting_for_since < min(_QUIET_WAIT_SECONDS, self.group.spec.timeout_seconds / 4):
            return None
        return Decision(None, lets_in=False, findings=state.waiting_for.findings)

    def decide(self, state: NodeState, now: float) -> Decision:
        """`state` has a status."""
        reading, request = state.last_reading, state.last_request
        kernel_passed = reading is not None and reading.outcome == "passed"
        self.passes_in_a_row = self.passes_in_a_row + 1 if kernel_passed else 0
        gave_wrong_answer = any(each.code == "gpu-wrong-answer" for each in self.faults_seen)
        if kernel_passed and gave_wrong_answer and self.passes_in_a_row < _PASSES_AFTER_A_WRONG_ANSWER:
            return Decision(None, lets_in=False, is_news=False, tries_again_at_once=True)
        if state.status == "passed" and reading and request:
            return Decision("passed", True, state.findings, Proof(request, reading))
        if state.status == "failed" and not state.blames_probe:
            self.unable_to_look_since = math.inf
            return Decision("failed", False, state.findings)
        if kernel_passed:
            return Decision("not-validated", not self.group.spec.strict, state.findings)
        return self._could_not_look(state, now)

    def rest(self, now: float) -> None:
        at_once = self.decision is not None and self.decision.tries_again_at_once
        self.attempts += 1
        self.attempt_started, self.decision = None, None
        self.next_attempt = now if at_once else now + self._back_off
        if now < self._gives_up_at:
            self.next_attempt = min(self.next_attempt, self._gives_up_at)

    def _could_not_look(self, state: NodeState, now: float) -> Decision:
        if self.node.verdict == "passed" and not self.faults_seen:
            return Decision("passed", True, is_news=False)
        if self.node.verdict == "failed" or self.faults_seen:
            # Only a probe clears a node that has failed.
            earlier = self.last_record.findings if self.last_record else ()
            errors = (each for each in earlier if each.severity is Severity.ERROR)
            return Decision("failed", False, _latest_of_each_code(*self.faults_seen, *errors, *state.findings))
        self.unable_to_look_since = min(
            self.unable_to_look_since, state.waiting_for_since if state.waiting_for else now
        )
        if self.node.is_held and now < self._gives_up_at:
            return Decision(None, False, state.findings, is_news=not self.has_said(state.findings))
        findings = (finding("gate-could-not-look", self.node.name), *state.findings)
        return Decision("not-validated", not (self.group.spec.strict and self.node.is_held), findings)

    def has_said(self, findings: tuple[Finding, ...]) -> bool:
        said = self.last_record.findings if self.last_record else ()
        return [each.code for each in said] == [each.code for each in findings]

    @property
    def _deadline(self) -> float:
        """It runs from the node's creation, so that a restart of the gate does not move it."""
        return self.node.created + self.group.spec.timeout_seconds

    @property
    def _shortest_wait(self) -> float:
        """What a retry gets after the deadline, or a probe that only starts near it."""
        return min(max(self.group.spec.timeout_seconds / 4, 10), 300)

    @property
    def _gives_up_at(self) -> float:
        """When a node that cannot be looked at is let in."""
        return max(self._deadline, self.unable_to_look_since + self._shortest_wait)

    @property
    def _back_off(self) -> float:
        if self.serving_pool and self.faults_seen:
            return _POOL_RETRY_SECONDS
        return float(min(_FIRST_RETRY_SECONDS << max(self.attempts - 1, 0), _LONGEST_RETRY_SECONDS))


def _latest_of_each_code(*findings: Finding) -> tuple[Finding, ...]:
    return tuple({each.code: each for each in findings}.values())
