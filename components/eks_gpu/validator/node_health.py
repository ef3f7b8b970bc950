"""A node's record, and every rule that changes it. The Job, the controller and `doctor` all use these.

The record is an annotation of the Node, so it lasts as long as the node does. Each rule is a pure function from one
record to the next. Applying a rule twice to the same attempt never counts a pass twice, so a write can be repeated.
"""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass, fields, replace
from functools import lru_cache
from typing import Any, get_args

from ..contract.deep_check import DeepCheck
from ..contract.findings import Finding, Severity, from_json
from ..contract.names import CANARY_LABEL, GATE_TAINT, GATED_LABEL, HEALTH_ANNOTATION, HOLD_TAINT, VERDICT_LABEL
from ..contract.report import CheckReport, Status
from ..contract.spec import Spec
from ..diagnosis.diagnose import finding
from ..diagnosis.tables import driver, hardware, runtime
from ..kube.api import Json
from ..kube.objects import Node
from ..kube.scheduling import is_leaving
from .checks.node_object import physical_gpu_count
from .checks.node_state import NodeState
from .checks.probe_message import ProbeReading

# A GPU that corrupts data seldom does so every time, so retrying until one probe passes would prove nothing.
_PASSES_AFTER_A_WRONG_ANSWER = 5
# Nor must luck get it in after enough tries. Each pass that a wrong answer has followed adds this many.
_PASSES_FOR_A_MISLEADING_ONE = 2
_MAY_BE_A_WRONG_ANSWER = {"gpu-wrong-answer", "node-failed-earlier"}
# A node that the monitor has held this often within a week is not released again.
_MOST_HOLDS = 3
_WEEK = 7 * 24 * 3600

# A user's own image can give these on every node, as Alpine's does.
_MAY_BE_THE_IMAGE = {
    *("driver-library-missing", "driver-call-crashed", "nvidia-smi-missing", "nvidia-smi-failed"),
    *("cuda-compat-unsupported", "cuda-stub-library", "cuda-jit-missing"),
}
_COUNTS = {"gpus-not-advertised", "gpu-count-mismatch", "efa-count-mismatch"}
TOO_FEW_GPUS = {"gpus-not-advertised", "gpu-count-mismatch", "gpu-unhealthy"}
# A plugin also withdraws a GPU for some of an application's own Xids, so none of these proves broken hardware.
_LOST_DEVICES = {*_COUNTS, "gpu-unhealthy"}
# A workload that still runs there loses more by an eviction than by staying.
_NO_REASON_TO_DRAIN = _LOST_DEVICES | hardware.IMPAIRMENTS
_REPORTED_BY_AWS = "gpu-reported-by-aws"
# A plugin withdraws a GPU for these, or no longer finds it.
_EXPLAINS_MISSING_GPUS = {entry.code for entry in hardware.ENTRIES if not entry.heals} - _NO_REASON_TO_DRAIN
# Only these errors are faults of the node itself, and only they hold a node that is in service.
_FAULTS = {
    *(entry.code for table in (hardware, driver, runtime) for entry in table.ENTRIES),
    *_MAY_BE_THE_IMAGE,
    *_COUNTS,
    *("gpu-wrong-answer", "gpu-not-visible"),
    *("gpu-allocation-failed", "probe-stuck", "cuda-error", "cuda-unknown-error", "cuda-unavailable"),
    *("cuda-kernel-fault", "cuda-device-unavailable", "cuda-invalid-device", "cuda-not-supported"),
} - {"runtime-class-missing", "toolkit-pod-failing"}
# What NVIDIA's pods log is mostly about their own version or configuration. Only these are surely about the node.
_FAULTS_IN_LOGS = {*(entry.code for entry in hardware.ENTRIES), "driver-not-loaded", "driver-library-mismatch"}
# These say that the settings have moved on, or the time has run out. The node is no worse than it was.
_NOTHING_AGAINST_THE_NODE = {
    *("driver-too-old", "driver-differs-from-pin", "launch-template-stale", "device-plugin-outdated"),
    "validation-timed-out",
}


@dataclass(frozen=True)
class Proof:
    """The last probe that passed."""

    time: float
    settings: str
    """The `Spec.settings` that the node satisfied."""
    image: str
    resource: str
    gpus: list[str]
    """The names of the GPUs that gave the right answer."""
    gpus_health_checked: int
    driver: str | None
    cuda: str | None


@dataclass(frozen=True)
class Record:
    """What is known of a node. The field names are a stored format."""

    verdict: Status | None = None
    findings: tuple[Finding, ...] = ()
    """The reasons for the verdict. Before the first, what the gate is waiting for."""
    proof: Proof | None = None
    checked_at: float = 0
    settings: str = ""
    """The `Spec.settings` of the last attempt."""
    attempts: int = 0
    """How many attempts in a row have ended without a pass."""
    unprobed_since: float | None = None
    """Since when no probe has been able to run, for a cause that is not the node's."""
    faults: tuple[Finding, ...] = ()
    """The latest of each fault since the node last went bad, and of any wrong answer before that."""
    is_broken: bool = False
    """Since the node last went bad, it has shown more than a device that is withdrawn, missing or slow."""
    failed_at: float = 0
    kernel_suspects: tuple[str, ...] = ()
    """The GPUs that have failed a kernel. Only a kernel on those same GPUs can clear them."""
    health_suspects: tuple[str, ...] = ()
    """The GPUs in which NVML has shown a fault."""
    passes: int = 0
    """How many probes have passed in a row since `failed_at`."""
    passed_at: float = 0
    """When the last of them started."""
    misleading_passes: int = 0
    """How many probes have passed between two wrong answers."""
    is_clearing: bool = False
    """The last attempt passed, but more passes are needed. The next should follow at once."""
    is_spared: bool = False
    """The node has a fault, but the breaker has kept it from being held."""
    holds: tuple[float, ...] = ()
    """When the monitor has held the node, in the week up to the last time."""
    reported_at: float = 0
    """The time of the watcher's last report that has been dealt with."""
    first_proven_at: float = 0
    boot_id: str = ""
    rebooted_at: float = 0
    checks: tuple[CheckReport, ...] = ()
    """The gate's checks, once the node has passed them all."""
    checks_settings: str = ""
    """The `Spec.settings` under which it did."""
    checks_passed_at: float = 0
    owes_checks: bool = False
    """The gate's checks have been tried, and not all have passed. Until they have, the node does not."""

    @property
    def passes_needed(self) -> int:
        if any(each.code in _MAY_BE_A_WRONG_ANSWER for each in self.faults):
            return _PASSES_AFTER_A_WRONG_ANSWER + _PASSES_FOR_A_MISLEADING_ONE * self.misleading_passes
        return 1 if self.faults else 0

    @property
    def is_faulty(self) -> bool:
        return self.passes < self.passes_needed or self.keeps_failing

    @property
    def hardware_faults(self) -> tuple[Finding, ...]:
        """The faults that would leave the node short of GPUs, unless a probe has cleared them."""
        return tuple(each for each in self.faults if self.is_faulty and each.code in _EXPLAINS_MISSING_GPUS)

    @property
    def admitted_at(self) -> float:
        """When the node first passed. 0 if it never has."""
        return self.first_proven_at or (self.proof.time if self.proof else 0)

    @property
    def counts_for_breaker(self) -> bool:
        """Whether the monitor has found its present fault, by a reading that could be false."""
        is_held_by_monitor = bool(self.holds) and self.holds[-1] >= (self.proof.time if self.proof else 0)
        return self.is_faulty and (self.is_spared or is_held_by_monitor) and not self.has_answered_wrongly

    @property
    def keeps_failing(self) -> bool:
        return len(self.holds) >= _MOST_HOLDS

    @property
    def has_failed_a_probe(self) -> bool:
        """For a new fault: whether a probe has found it. The Node itself shows the others, and the watcher."""
        codes = {each.code for each in self.findings}
        return self.attempts > 0 and not codes & {*_LOST_DEVICES, _REPORTED_BY_AWS}

    @property
    def rests_on_the_nodes_status(self) -> bool:
        """Whether the only signs of its fault are the Node's counts and the condition of AWS's agent."""
        return all(each.code in (*_LOST_DEVICES, _REPORTED_BY_AWS) for each in self.faults)

    @property
    def has_answered_wrongly(self) -> bool:
        return any(each.code == "gpu-wrong-answer" for each in self.findings)

    def checks_passed_under(self, spec: Spec) -> dict[str, CheckReport]:
        is_same = bool(spec.settings) and self.checks_settings == spec.settings
        return {each["name"]: each for each in self.checks} if is_same else {}

    def has_passed(self, spec: Spec) -> bool:
        """Whether the node was proven under these very settings, and nothing has been found against it since."""
        is_same = self.proof is not None and bool(spec.settings) and self.proof.settings == spec.settings
        return is_same and self.verdict == "passed"


def read_record(node: Node) -> Record:
    """The label and the taint can tell against a node, as where its annotation is gone, but never for it."""
    record = _decode(node.record_text)
    if record is None:
        record = Record(verdict=next((each for each in get_args(Status) if each == node.verdict), None))
        is_unexplained = node.verdict == "failed"
    else:
        is_unexplained = node.verdict == "failed" != record.verdict
    if (is_unexplained or node.is_held_in_service) and not record.is_faulty:
        faults = _latest_of_each_code(*record.faults, finding("node-failed-earlier", node.name))
        return replace(record, verdict="failed", findings=faults, faults=faults, is_broken=False, passes=0)
    return record


def has_unnoticed_reboot(record: Record, node: Node) -> bool:
    """A record has another boot id than its node until the controller has noticed the reboot."""
    return record.boot_id not in ("", node.boot_id)


def with_recorded_cause(findings: tuple[Finding, ...], record: Record, node: Node) -> tuple[Finding, ...]:
    """Where `findings` only say that GPUs are missing, the hardware faults on record take their place.

    After a reboot the GPUs may be missing for another reason, so from then on both are given.
    """
    symptoms = [each for each in findings if each.severity is Severity.ERROR]
    if not (symptoms and record.hardware_faults and all(each.code in TOO_FEW_GPUS for each in symptoms)):
        return findings
    has_rebooted = has_unnoticed_reboot(record, node) or record.rebooted_at > record.failed_at
    # Each failed attempt moves `failed_at`, so later only the record's findings show that there was a reboot.
    if has_rebooted or any(each.code in TOO_FEW_GPUS for each in record.findings):
        return (*findings, *record.hardware_faults)
    return (*record.hardware_faults, *(each for each in findings if each not in symptoms))


def needs_gate(node: Node) -> bool:
    """EKS can put the gate's taint back on a node that has a verdict, and can be late with it on one that has none."""
    is_new = GATED_LABEL in node.labels and node.verdict is None
    return (node.is_at_gate or is_new) and not is_leaving(node)


def is_in_service(node: Node) -> bool:
    """Whether the node is there for workloads. One that is held in service counts."""
    return not (needs_gate(node) or is_leaving(node) or CANARY_LABEL in node.labels)


def checks_owed(node: Node, spec: Spec) -> list[DeepCheck]:
    """What an attempt must run. A node that was in service before a check was added owes nothing."""
    record = read_record(node)
    is_new = needs_gate(node) and not record.admitted_at
    is_due = (is_new or record.owes_checks) and not record.checks_passed_under(spec)
    return spec.gate_checks if is_due else []


def after_attempt(record: Record, state: NodeState, spec: Spec, now: float) -> Record:
    """The record once the checks have ended on `state`."""
    if any(each.code == "node-unfinished" for each in state.findings):
        return _cut_short(record, state)
    errors = [each for each in state.findings if each.severity is Severity.ERROR]
    faults = () if state.blames_probe else faults_among(errors, state.node, spec, record)
    if state.failed_before_probe:
        faults = tuple(each for each in faults if each.code in _FAULTS_IN_LOGS | _COUNTS)
    attempted = replace(
        record, findings=state.findings, checked_at=now, settings=spec.settings, attempts=record.attempts + 1
    )
    attempted = _with_checks(replace(attempted, is_clearing=False, unprobed_since=None), state, spec, now)
    if any(each["status"] == "failed" for each in state.checks.values()):
        faults = tuple(errors)
    if faults:
        readings = filter(None, (state.last_reading, state.health))
        seen_at = state.last_probe_started if state.probe_faults() else now
        findings = with_recorded_cause(state.findings, record, state.node)
        failed = replace(with_faults(attempted, faults, readings, seen_at), verdict="failed", findings=findings)
        if state.failed_before_probe and faults[0].code != _REPORTED_BY_AWS:
            # A plugin's log only tells why it has withdrawn a GPU, which may be an application's own Xid.
            return replace(failed, is_broken=record.is_faulty and record.is_broken)
        return failed

    kernel_passed = _kernel_passed(state)
    if kernel_passed and state.last_probe_started == record.passed_at:
        return record  # This attempt has been written already.
    if kernel_passed and attempted.owes_checks:
        if attempted.is_faulty:
            return _still_faulty(record, attempted, state)
        if state.node.is_at_gate and (since := _unchecked_since(state, now)):
            waited = replace(attempted, unprobed_since=min(record.unprobed_since or since, since))
            if now < (lets_in_unproven_at(waited, state.node, spec) or now):
                return waited
        return replace(attempted, verdict="not-validated", findings=state.findings if state.checks else record.findings)
    if kernel_passed and (not record.is_faulty or _clears(record, state, spec)):
        attempted = replace(attempted, passes=record.passes + 1, passed_at=state.last_probe_started)
    if attempted.is_faulty:
        return _still_faulty(record, attempted, state)
    attempted = replace(attempted, kernel_suspects=(), health_suspects=(), is_spared=False)
    if kernel_passed and state.status == "passed":
        passed = replace(attempted, verdict="passed", proof=_proof(state, spec, now), attempts=0)
        return replace(passed, boot_id=state.node.boot_id, first_proven_at=record.admitted_at or now)
    if errors and not state.blames_probe and needs_gate(state.node):
        return replace(attempted, verdict="failed")
    is_in_doubt = bool(state.doubts) or any(each.code not in _NOTHING_AGAINST_THE_NODE for each in errors)
    if record.verdict == "passed" and (state.blames_probe or not is_in_doubt):
        return record
    proof = record.proof if record.proof and record.proof.time > record.failed_at else None
    if proof and record.verdict == "not-validated" and not (errors or state.doubts or attempted.owes_checks):
        # The trouble is over. No probe could run, but none has found anything against the last pass either.
        return replace(attempted, verdict="passed", findings=(), attempts=0)
    if proof and proof.settings == spec.settings and state.probe_faults() and not state.blames_probe:
        attempted = replace(attempted, proof=None)
    if kernel_passed or not needs_gate(state.node):
        return replace(attempted, verdict="not-validated")
    return _probe_could_not_run(record, attempted, state, spec, now)


def faults_among(findings: Iterable[Finding], node: Node, spec: Spec, record: Record) -> tuple[Finding, ...]:
    """The findings that are faults of the node, and not of the settings, the cluster, or the library's own pods."""
    if not node.has_gpu:
        return ()  # A selector that is too wide has found it.
    excused = set()
    if spec.under_operator is None and not node.gpu_capacity:
        excused.add("gpus-not-advertised")  # Someone else's plugin has registered none.
    if spec.has_custom_image and not (record.proof and record.proof.image == spec.image):
        excused |= _MAY_BE_THE_IMAGE
    if spec.exact_count and node.advertised > spec.gpus_per_node.get(node.instance_type, node.advertised):
        excused.add("gpu-count-mismatch")  # Too many come from a plugin's configuration.
    if not node.efa:
        excused.add("efa-count-mismatch")  # None at all is the EFA plugin's failure.
    return tuple(each for each in findings if each.severity is Severity.ERROR and each.code in _FAULTS - excused)


def with_faults(record: Record, faults: Iterable[Finding], readings: Iterable[ProbeReading], seen_at: float) -> Record:
    """Adds faults without giving a verdict. The passes are counted again from nothing."""
    faults = tuple(faults)
    has_relapsed = all(any(each.code in _MAY_BE_A_WRONG_ANSWER for each in seen) for seen in (record.faults, faults))
    # What has been cleared must not be taken for the cause. A wrong answer still asks for more passes.
    earlier = (each for each in record.faults if record.is_faulty or each.code in _MAY_BE_A_WRONG_ANSWER)
    kernel, health = set(record.kernel_suspects), set(record.health_suspects)
    for reading in readings:
        kernel.update(reading.kernel_fault_ids)
        health.update(reading.health_fault_ids)
    was_broken = record.is_faulty and record.is_broken
    return replace(
        record,
        faults=_latest_of_each_code(*earlier, *faults),
        is_broken=was_broken or any(each.code not in _NO_REASON_TO_DRAIN for each in faults),
        failed_at=max(record.failed_at, seen_at),
        kernel_suspects=tuple(sorted(kernel)),
        health_suspects=tuple(sorted(health)),
        passes=0,
        misleading_passes=record.misleading_passes + (record.passes if has_relapsed else 0),
        is_clearing=False,
        is_spared=False,
    )


def after_stray_probe(
    record: Record, faults: tuple[Finding, ...], reading: ProbeReading, node: Node, started: float
) -> Record:
    """Adds what a finished probe has found, unless the record has it already or a later probe has passed."""
    # A fault that may heal by itself holds no node in service until an attempt ends with it.
    is_conclusive = reading.outcome == "failed"
    if not faults or record.passed_at > started + 1 or not (is_conclusive or needs_gate(node)):
        return record
    noted = with_faults(record, faults, [reading], started)
    if _essentials(noted) == _essentials(record):
        return record
    if is_conclusive or record.verdict:
        return replace(noted, verdict="failed", findings=faults)
    return replace(noted, findings=faults)


def after_recheck(record: Record, state: NodeState, spec: Spec, now: float) -> Record:
    """A recheck renews the proof or finds a fault. One that could not do either leaves the record as it was."""
    after = after_attempt(record, state, spec, now)
    if after.is_faulty:
        return after
    # These passes clear nothing, so they must not count as misleading ones later.
    return replace(after, passes=record.passes) if after.proof and after.proof.time == now else record


def after_signal(record: Record, faults: tuple[Finding, ...], reading: ProbeReading | None, now: float) -> Record:
    """For a fault that has shown without a probe. `reading` names its GPUs, if the watcher has found it."""
    noted = with_faults(record, faults, [reading] if reading else [], now)
    return replace(noted, verdict="failed", findings=faults, attempts=0)


def in_doubt(record: Record, findings: tuple[Finding, ...]) -> Record:
    """Something has changed that proves no fault. The node keeps serving, and is checked again at once."""
    if record.verdict not in (None, "passed"):
        return replace(record, attempts=0)
    return replace(record, verdict="not-validated", findings=findings, attempts=0)


def after_reboot(record: Record, node: Node, now: float) -> Record:
    return replace(in_doubt(record, (finding("node-rebooted", node.name),)), boot_id=node.boot_id, rebooted_at=now)


def held_by_monitor(record: Record, node: Node, now: float) -> Record:
    """Counts the hold of a node that has a new fault, or that the breaker no longer spares."""
    findings = tuple(each for each in record.findings if each.code != "breaker-tripped")
    holds = (*(time for time in record.holds if now - time < _WEEK), now)
    held = replace(record, verdict="failed", findings=findings, is_spared=False, holds=holds)
    for_good = (finding("node-keeps-failing", node.name),) if held.keeps_failing else ()
    return replace(held, findings=(*findings, *for_good), faults=(*record.faults, *for_good))


def spared(record: Record, node: Node) -> Record:
    """The faults stay on record, so only a probe makes the node `passed` again."""
    findings = _latest_of_each_code(finding("breaker-tripped", node.name), *record.findings)
    return replace(record, verdict="not-validated", findings=findings, is_spared=True)


def after_false_alarm(record: Record) -> Record:
    """For a spared node whose status is in order again. Otherwise busy nodes would keep the breaker tripped."""
    return replace(record, faults=(), findings=(), failed_at=0, is_broken=False, is_spared=False, attempts=0)


def with_earlier_proof(record: Record, proof: Proof) -> Record:
    """For a node that passed under a release that kept no records. Anything known of it since counts for more."""
    is_unknown = record.verdict in (None, "passed") and record.proof is None
    return replace(record, verdict="passed", proof=proof) if is_unknown else record


def boot_deadline(node: Node, spec: Spec) -> float:
    """How long a node that is starting has to pass. A restart of the controller does not move it."""
    return max(node.created, read_record(node).rebooted_at) + spec.timeout_seconds


def shortest_wait(spec: Spec) -> float:
    """The time that a retry gets after the deadline, or a probe that only starts near it."""
    return min(max(spec.timeout_seconds / 4, 10), 300)


def lets_in_unproven_at(record: Record, node: Node, spec: Spec) -> float | None:
    """When the gate stops waiting for a probe that cannot run."""
    if record.unprobed_since is None:
        return None
    return max(boot_deadline(node, spec), record.unprobed_since + shortest_wait(spec))


def may_pass_the_gate(record: Record, spec: Spec) -> bool:
    return record.verdict == "passed" or (record.verdict == "not-validated" and not spec.strict)


def patch_for(node: Node, record: Record, *, opens_gate: bool = False) -> Json | None:
    """One patch for the annotation, the label and the taints. It fails on a node that has changed. None if in order."""
    taints = [each for each in node.taints if not (opens_gate and each["key"] == GATE_TAINT)]
    must_hold = record.is_faulty and not record.is_spared and (opens_gate or not node.is_at_gate)
    if must_hold and not node.is_held_in_service:
        taints.append({"key": HOLD_TAINT, "effect": "NoSchedule"})
    elif not record.is_faulty:
        taints = [each for each in taints if each["key"] != HOLD_TAINT]
    is_labelled = record.verdict in (None, node.verdict)
    if taints == node.taints and is_labelled and record == read_record(node):
        return None
    metadata: Json = {"resourceVersion": node.resource_version, "annotations": {HEALTH_ANNOTATION: _encode(record)}}
    if not is_labelled:
        metadata["labels"] = {VERDICT_LABEL: record.verdict}
    return {"metadata": metadata} | ({} if taints == node.taints else {"spec": {"taints": taints}})


def _with_checks(record: Record, state: NodeState, spec: Spec, now: float) -> Record:
    """An attempt has results of only the checks that the node owed. A Job runs the rest once the record is written."""
    if not spec.gate_checks:
        return replace(record, owes_checks=False)
    if not state.checks:
        return record
    if [each["status"] for each in state.checks.values()] == ["passed"] * len(spec.gate_checks):
        passed = replace(record, checks=tuple(state.checks.values()), owes_checks=False)
        return replace(passed, checks_settings=spec.settings, checks_passed_at=now)
    return replace(without_checks(record), owes_checks=True)


def without_checks(record: Record) -> Record:
    return replace(record, checks=(), checks_settings="", checks_passed_at=0)


def _unchecked_since(state: NodeState, now: float) -> float | None:
    """Since when a check has been kept from running. None if each has run, so that waiting would not help."""
    if state.blames_probe:
        return state.last_probe_started
    return now if any(each.code == "check-skipped" for each in state.findings) else None


def _cut_short(record: Record, state: NodeState) -> Record:
    """A Job has stopped waiting for the node. If something was wrong there, the controller must go on at once."""
    waiting_for = state.waiting_for.findings if state.waiting_for else ()
    suspicions = [each for each in (*waiting_for, *state.probe_faults()) if each.severity is Severity.ERROR]
    if record.is_faulty or needs_gate(state.node) or all(each.code in _NOTHING_AGAINST_THE_NODE for each in suspicions):
        return record
    return replace(record, verdict="not-validated", findings=state.findings, attempts=0)


def _kernel_passed(state: NodeState) -> bool:
    """A driver that is too old for the settings has still given the right answer."""
    reading = state.last_reading
    if reading is None or reading.outcome == "busy" or not reading.gpus:
        return False
    return all(each.code in _NOTHING_AGAINST_THE_NODE for each in reading.findings if each.severity is Severity.ERROR)


def _clears(record: Record, state: NodeState, spec: Spec) -> bool:
    """Whether a pass counts: it came after the fault, and looked at the GPUs that had it."""
    assert state.last_reading
    probed = set(state.last_reading.gpu_ids)
    read = probed | set(state.health.gpu_ids if state.health else ())
    kernel_suspects, health_suspects = set(record.kernel_suspects), set(record.health_suspects)
    if len(read) >= physical_gpu_count(state.node, spec):
        # After a stop and a start, the instance has other GPUs.
        kernel_suspects, health_suspects = kernel_suspects & read, health_suspects & read
    return (
        state.last_probe_started > max(record.failed_at, record.passed_at)
        and probed >= kernel_suspects
        and read >= health_suspects
    )


def _still_faulty(before: Record, attempted: Record, state: NodeState) -> Record:
    if before.keeps_failing:
        return replace(attempted, verdict="failed", findings=before.faults)
    has_counted = attempted.passes > before.passes
    detail = f"It has passed {attempted.passes} of {attempted.passes_needed} probes in a row."
    if not has_counted:
        detail += " The last did not get the GPU that failed." if _kernel_passed(state) else " The last could not run."
    others = (each for each in state.findings if each.code not in ("node-busy", "node-cordoned"))
    findings = _latest_of_each_code(*before.faults, finding("fault-not-cleared", state.node.name, detail), *others)
    attempts = before.attempts if has_counted else attempted.attempts
    after = replace(attempted, verdict="failed", findings=findings, is_clearing=has_counted, attempts=attempts)
    return spared(after, state.node) if before.is_spared else after


def _probe_could_not_run(before: Record, attempted: Record, state: NodeState, spec: Spec, now: float) -> Record:
    """For a node at the gate, where the cause says nothing about the node."""
    if before.verdict == "failed":
        # Only a probe lets in a node that has failed.
        earlier = (each for each in before.findings if each.severity is Severity.ERROR)
        return replace(attempted, findings=_latest_of_each_code(*earlier, *state.findings))
    since = state.waiting_for_since if state.waiting_for else now
    attempted = replace(attempted, unprobed_since=min(before.unprobed_since or since, since))
    if state.node.is_at_gate and now < (lets_in_unproven_at(attempted, state.node, spec) or now):
        return attempted
    findings = (finding("gate-could-not-look", state.node.name), *state.findings)
    return replace(attempted, verdict="not-validated", findings=findings)


def _proof(state: NodeState, spec: Spec, now: float) -> Proof:
    reading, request = state.last_reading, state.last_request
    assert reading and request
    return Proof(
        time=now,
        settings=spec.settings,
        image=spec.image,
        resource=request.resource,
        gpus=list(reading.gpus),
        gpus_health_checked=state.gpus_health_checked,
        driver=reading.driver,
        cuda=reading.cuda,
    )


def _essentials(record: Record) -> object:
    return {each.code for each in record.faults}, record.kernel_suspects, record.health_suspects, record.passes


def _latest_of_each_code(*findings: Finding) -> tuple[Finding, ...]:
    return tuple({each.code: each for each in findings}.values())


def _encode(record: Record) -> str:
    return json.dumps({name: value for name, value in asdict(record).items() if value}, separators=(",", ":"))


@lru_cache(maxsize=4096)
def _decode(text: str) -> Record | None:
    """None for a text that is no record. Fields that a later release has added are dropped."""
    try:
        values = _known_fields(Record, json.loads(text))
        for name in ("findings", "faults"):
            values[name] = tuple(map(from_json, values.get(name, ())))
        for name in ("kernel_suspects", "health_suspects", "holds", "checks"):
            values[name] = tuple(values.get(name, ()))
        if "proof" in values:
            values["proof"] = Proof(**_known_fields(Proof, values["proof"]))
        record = Record(**values)
    except (ValueError, TypeError, LookupError, AttributeError):
        return None
    numbers = (
        record.checked_at,
        record.attempts,
        record.failed_at,
        record.passed_at,
        record.passes,
        record.misleading_passes,
        record.reported_at,
        record.rebooted_at,
        record.first_proven_at,
        record.checks_passed_at,
        *record.holds,
    )
    is_sound = record.verdict in (None, *get_args(Status)) and all(isinstance(each, int | float) for each in numbers)
    has_named_checks = all(isinstance(each, dict) and "name" in each for each in record.checks)
    return record if is_sound and has_named_checks else None


def _known_fields(kind: Any, values: Json) -> Json:
    known = {each.name for each in fields(kind)}
    return {name: value for name, value in values.items() if name in known}
