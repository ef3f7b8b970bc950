"""Brings a run's results and the nodes' records together: each result is written, and each record is heeded."""

from dataclasses import replace

from ...contract.findings import Finding, Severity
from ...contract.names import VALIDATOR_APP
from ...contract.spec import Spec
from ...diagnosis.diagnose import finding
from ...kube.api import Api, ApiError, in_parallel
from ...kube.objects import Node
from ..checker import Checker
from ..checks.gpu_request import GpuRequest
from ..checks.node_object import warnings_for
from ..checks.node_state import NodeState
from ..checks.probe_message import ProbeReading
from ..node_health import Proof, Record, after_attempt, read_record, with_recorded_cause, without_checks
from ..node_writer import NodeWriter


class Records:
    """`doctor` writes nothing, and a Job leaves a node at the gate to the controller. Such records change in memory."""

    def __init__(self, api: Api, spec: Spec) -> None:
        self._api, self._spec = api, spec
        self._writer = NodeWriter(api, VALIDATOR_APP)
        self._nodes: dict[str, Node] = {}
        """By uid, as last read or written."""
        self._known: dict[str, str] = {}
        """By node uid, the annotation that is no news: the run has found it there, written it or used it."""
        self._has_started = False
        self._unwritten: dict[str, tuple[float, Record]] = {}
        """By node uid: the `failed_at` of the stored record, and what the run has made of that record."""
        self._settled: dict[str, NodeState] = {}
        """By node uid, the state whose result has been dealt with."""

    def follow(self, nodes: list[Node]) -> None:
        self._nodes |= {node.uid: node for node in nodes}
        if not self._has_started:
            self._known, self._has_started = {node.uid: node.record_text for node in nodes}, True

    def has_changed(self, node: Node) -> bool:
        """Whether someone else has written the node's record since the run began."""
        return node.record_text != self._known.get(node.uid, "")

    def take_verdict(self, state: NodeState, record: Record) -> None:
        """The controller has just checked the node, so the run has nothing to add. It uses each verdict once."""
        if record.verdict == "passed" and record.proof:
            show_proof(state, record.proof)
        state.is_complete = True
        self._settled[state.node.uid] = state
        self._known[state.node.uid] = state.node.record_text

    def settle(self, checker: Checker) -> None:
        """Deals with each new result. A node that needs more passes starts over. Raises ApiError in an outage."""
        for state, record in self._write_results(checker, is_last=False):
            if record.is_clearing:
                checker.start_over(state.node.name)
            else:
                self._heed(state, record)

    def close(self, checker: Checker) -> None:
        """The last word: no node passes that has a fault on record, whoever has written it there."""
        self._write_results(checker, is_last=True)
        for state in checker.states.values():
            if state.status != "left":
                self._withdraw_pass_of_failed_check(state)
                self._heed(state, self._read(self._nodes[state.node.uid]))

    def _withdraw_pass_of_failed_check(self, state: NodeState) -> None:
        """The node keeps serving. But once it was busy, its pass at the gate would stand for that check again."""
        node = self._nodes[state.node.uid]
        failed = {name for name, each in state.checks.items() if each["status"] == "failed"}
        if self._spec.writes_records and any(each["name"] in failed for each in read_record(node).checks):
            try:
                written = self._writer.update(node, lambda latest: without_checks(read_record(latest)))
                self._nodes[node.uid] = written or node
            except ApiError as error:
                state.findings += (finding("record-not-written", node.name, str(error)),)

    def _write_results(self, checker: Checker, *, is_last: bool) -> list[tuple[NodeState, Record]]:
        def write(state: NodeState) -> tuple[NodeState, Record] | ApiError:
            try:
                record = self._write(state)
            except ApiError as error:
                if error.transient and not is_last:
                    return error
                record = self._keep_in_memory(state)
                state.findings += (finding("record-not-written", state.node.name, str(error)),)
            self._settled[state.node.uid] = state
            return state, record

        def is_due(state: NodeState) -> bool:
            return state.is_complete if is_last else checker.is_done_with(state)

        new = [each for each in checker.states.values() if self._settled.get(each.node.uid) is not each]
        results = in_parallel(write, [each for each in new if is_due(each) and each.status != "left"])
        for result in results:
            if isinstance(result, ApiError):
                raise result
        return [result for result in results if not isinstance(result, ApiError)]

    def _write(self, state: NodeState) -> Record:
        def after(node: Node) -> Record:
            return after_attempt(self._read(node), state, self._spec, self._api.clock.now())

        node = self._nodes[state.node.uid]
        is_own_to_write = not node.is_at_gate or after(node).failed_at > self._read(node).failed_at
        written = self._writer.update(node, after) if self._spec.writes_records and is_own_to_write else None
        if written is None:
            return self._keep_in_memory(state)
        self._nodes[node.uid], self._known[node.uid] = written, written.record_text
        self._unwritten.pop(node.uid, None)
        return read_record(written)

    def _keep_in_memory(self, state: NodeState) -> Record:
        node = self._nodes[state.node.uid]
        record = after_attempt(self._read(node), state, self._spec, self._api.clock.now())
        self._unwritten[node.uid] = (read_record(node).failed_at, record)
        return record

    def _read(self, node: Node) -> Record:
        stored = read_record(node)
        failed_at, in_memory = self._unwritten.get(node.uid, (None, stored))
        return in_memory if failed_at == stored.failed_at else stored

    def _heed(self, state: NodeState, record: Record) -> None:
        node = self._nodes[state.node.uid]
        state.findings = with_recorded_cause(state.findings, record, node)
        codes = {each.code for each in state.findings}
        if record.is_faulty:
            if state.status != "failed":
                state.findings = tuple(
                    each for each in state.findings if each.code not in ("node-busy", "node-cordoned")
                )
            reasons = (*record.faults, *(each for each in record.findings if each.code == "fault-not-cleared"))
            known = state.status == "failed" and record.passes == 0 and codes & {each.code for each in record.faults}
            state.status = "failed"
            state.findings = (*(() if known else (each for each in reasons if each.code not in codes)), *state.findings)
            if node.is_held:
                state.findings = tuple(map(said_to_be_held, state.findings))
        elif state.status != "failed" and node.is_held and read_record(node).verdict == "failed":
            # The run has found nothing wrong, but could not or may not release the node.
            state.status, state.findings = "failed", (finding("node-held", node.name), *state.findings)
        elif (
            "node-busy" in codes
            and state.status == "not-validated"
            and not state.doubts
            and record.has_passed(self._spec)
        ):
            # Workloads leave no room for a probe, and the node has passed under these very settings.
            assert record.proof
            show_proof(state, record.proof)
            state.status = "passed"
            state.findings = tuple(dict.fromkeys([*record.findings, *warnings_for(node, self._spec)]))


def said_to_be_held(found: Finding) -> Finding:
    sentence = " The node is held."
    is_due = found.severity is Severity.ERROR and found.code != "node-held" and not found.message.endswith(sentence)
    return replace(found, message=found.message + sentence) if is_due else found


def show_proof(state: NodeState, proof: Proof) -> None:
    """Gives the report's row the figures of the probe that is on record."""
    state.last_reading = ProbeReading("passed", driver=proof.driver, cuda=proof.cuda, gpus=tuple(proof.gpus))
    state.last_request = GpuRequest(proof.resource, len(proof.gpus), shared=False)
    state.gpus_read_by_nvml = max(state.gpus_read_by_nvml, proof.gpus_health_checked)
