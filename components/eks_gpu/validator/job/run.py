"""One validation of a set of nodes, for the Job and for `doctor`: runs the checks until the verdict is known."""

import math
from collections.abc import Callable
from dataclasses import replace

from ...contract.deep_check import DeepCheck
from ...contract.names import HOLD_TAINT, NODE_CLASS_LABEL, NODE_GROUP_LABEL
from ...contract.report import Report
from ...contract.spec import Spec
from ...kube.api import Api, ApiError, Json
from ...kube.objects import Node, Pod
from ..checker import Checker, Review
from ..checks.node_state import NodeState
from ..ending import finding_for_exception
from ..launcher import Launcher
from ..node_health import checks_owed, needs_gate
from ..signals import Interrupted, uninterrupted
from .canary_node import CanaryNode
from .deep_check_phase import DeepCheckPhase
from .gate_verdicts import GateVerdicts
from .records import Records
from .tally import Tally

# After a node has failed, stop once no other node has joined or finished for a few seconds, or after a minute.
_QUIET_SECONDS = 4
_LONGEST_WAIT_AFTER_FAILURE_SECONDS = 60
_SHRINK_GRACE_SECONDS = 20


def validate(
    api: Api,
    spec: Spec,
    *,
    expected_nodes: int = 0,
    replaces_older_nodes: bool = True,
    owner: Json | None = None,
    on_progress: Callable[[str], None] = lambda line: None,
    spec_for: Callable[[Node], Spec] | None = None,
    review: Review | None = None,
) -> Report:
    """Always returns a report, having deleted its probes.

    `replaces_older_nodes`: nodes of an older node group are deleted if this succeeds, so they must be replaced.
    `review`: for a Spec without the gate, which has its own.
    """
    # A held node must be probed, or it could never be released.
    spec = replace(spec, tolerations=[*spec.tolerations, {"key": HOLD_TAINT, "operator": "Exists"}])
    run = _Run(api, spec, expected_nodes, owner, replaces_older_nodes, spec_for, review)
    deep_checks = DeepCheckPhase(api, spec, run.checker, run.read_nodes, on_progress)
    interruption = None
    stopped_early = True
    try:
        stopped_early = run.until_verdict(on_progress)
        run.finish(stopped_early=stopped_early)
        if spec.checks and not (spec.read_only or (spec.fail_fast and run.has_failed())):
            run.records.close(run.checker)
            deep_checks.run()
    except (Exception, Interrupted) as error:
        interruption = finding_for_exception(error, spec.name)
        for state in run.checker.waiting():
            state.end_without_pass(())
    with uninterrupted():
        run.records.close(run.checker)
        deep_checks.close()
        run.checker.remove_probes()
        if run.canary:
            run.tally.warnings = run.canary.delete(has_passed=run.tally.count("passed") > 0)
    return run.tally.report(stopped_early=stopped_early, interruption=interruption)


class _Run:
    def __init__(
        self,
        api: Api,
        spec: Spec,
        expected_nodes: int,
        owner: Json | None,
        replaces_older_nodes: bool,
        spec_for: Callable[[Node], Spec] | None,
        review: Review | None,
    ) -> None:
        self.records = Records(api, spec)
        review = GateVerdicts(api, spec, self.records).review if spec.is_gated else review
        launcher = Launcher(api, spec, owner)
        self.checker = Checker(api, spec, launcher, review=review, spec_for=spec_for, checks_for=self._checks_owed)
        self.canary = CanaryNode(api, spec, owner) if spec.canary else None
        self.tally = Tally(spec, expected_nodes, self.checker.states)
        self._spec, self._clock, self._replaces_older_nodes = spec, api.clock, replaces_older_nodes
        self._started = self._clock.now()

    def until_verdict(self, on_progress: Callable[[str], None]) -> bool:
        """Polls until the verdict is known. True if a failure ended the run while other nodes still had time."""
        tally, deadline = self.tally, self._started + self._spec.admission_seconds
        if not self._spec.read_only:
            self.checker.launcher.remove_leftovers()
        last_counts, last_change, first_failure = (0, 0), self._started, math.inf
        while True:
            outage = self._poll()
            now, unfinished = self._clock.now(), len(self._unfinished())
            counts = (len(tally.nodes), unfinished)
            if counts != last_counts:
                last_counts, last_change = counts, now
            if tally.count("failed") and self._spec.fail_fast:
                first_failure = min(first_failure, now)
                is_quiet = now - last_change >= _QUIET_SECONDS and not self._is_a_serving_node_about_to_fail()
                has_waited_enough = now - first_failure >= _LONGEST_WAIT_AFTER_FAILURE_SECONDS
                if (is_quiet or has_waited_enough or not unfinished) and now < deadline:
                    return True
            has_shrunk = tally.may_have_shrunk and now - last_change >= _SHRINK_GRACE_SECONDS
            if not (outage or unfinished or tally.unready) and (tally.joined >= tally.wanted or has_shrunk):
                return False
            if now >= deadline or (self.canary and self.canary.has_given_up):
                if outage:
                    raise outage
                return False
            on_progress(tally.describe())
            self._clock.sleep(min(self._interval(), deadline - now))

    def finish(self, *, stopped_early: bool) -> None:
        """Gives a status to the nodes that are still waiting, and waits for the pods that the others still have."""
        latecomers = self._latecomers()
        for state in self.checker.waiting():
            if stopped_early:
                state.stop_early("Another node had failed.")
            elif state.node.name in latecomers:
                state.stop_early("It joined late, and the group has its size without it.")
            else:
                state.time_out()
        while True:
            pods = self._probes()
            self.checker.read_health(pods)
            self.checker.run_checks(pods)
            if not self._unfinished():
                return
            self._clock.sleep(0.5)

    def has_failed(self) -> bool:
        return self.tally.report()["status"] == "failed"

    def _is_a_serving_node_about_to_fail(self) -> bool:
        """Workloads can start there until it has, so its verdict is worth the rest of a short grace period."""
        waits = (each.waiting_for for each in self.checker.waiting() if each.node.verdict == "passed")
        return any(each and each.grace_seconds < _LONGEST_WAIT_AFTER_FAILURE_SECONDS for each in waits)

    def _unfinished(self) -> list[NodeState]:
        return [state for state in self.checker.states.values() if not self.checker.is_done_with(state)]

    def _checks_owed(self, node: Node) -> list[DeepCheck]:
        """Only a pass of these releases a node held in service, and the controller has no corrected check yet."""
        return checks_owed(node, self._spec) if node.is_held_in_service and not needs_gate(node) else []

    def _probes(self) -> dict[str, Pod]:
        return self.checker.launcher.pods() if self.checker.live_probes else {}

    def _latecomers(self) -> set[str]:
        """Unfinished nodes that joined in the second half of the run, if the group has its size without them.

        While an autoscaler keeps adding nodes, there is always one that has not had the time to start.
        """
        halfway = self._started + self._spec.timeout_seconds / 2
        late = [each for each in self.checker.waiting() if each.node.created > halfway]
        if self.tally.joined - sum(each.counts_toward_size for each in late) < self.tally.wanted:
            return set()
        return {each.node.name for each in late}

    def _interval(self) -> float:
        size = len(self.tally.nodes)
        # Every round lists all nodes, so a larger group gets fewer rounds.
        return 0.5 + size / 120 if self.checker.live_probes else min(1 + size / 60, 10)

    def _poll(self) -> ApiError | None:
        """Runs one round. A transient API error, as during an upgrade, is returned so that the caller can retry."""
        try:
            probes = self._probes()
            nodes = self._select_nodes()
            if self.canary:
                nodes = self.canary.ensure(nodes)
                self.tally.why_too_few, self.tally.unready = self.canary.findings, self.canary.unready
            self.records.follow(nodes)
            self.checker.run_round(nodes, probes, is_replacement=bool(self.tally.retiring))
            self.records.settle(self.checker)
        except ApiError as error:
            if not error.transient:
                raise
            return error
        return None

    def read_nodes(self) -> list[Node]:
        nodes = self._select_nodes()
        self.records.follow(nodes)
        return nodes

    def _select_nodes(self) -> list[Node]:
        """The nodes to validate. It also counts those of older node groups."""
        spec = self._spec
        nodes = [
            node for node in self.checker.view.nodes(spec.label_selector) if node.has_gpu or not spec.only_gpu_nodes
        ]
        if spec.node_names:
            return [node for node in nodes if node.name in spec.node_names]
        if not spec.node_group:
            return nodes
        if self._replaces_older_nodes:
            self.tally.retiring = sum(
                node.labels.get(NODE_GROUP_LABEL) not in (None, spec.node_group) for node in nodes
            )
        self.tally.pool_nodes = sum(NODE_CLASS_LABEL in node.labels for node in nodes)
        return [node for node in nodes if node.labels.get(NODE_GROUP_LABEL) == spec.node_group]
