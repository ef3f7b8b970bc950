"""What the gate has found on a node, kept as an Event on that node.

People read the Event's message. The Job, and the gate after a restart, read its annotation.
"""

import json
import secrets
from dataclasses import dataclass

from ...contract.findings import Finding, from_json, to_json
from ...contract.names import APP_LABEL, FLEET_LABEL, GATE_APP
from ...contract.report import Status
from ...kube.api import Api, Json
from ...kube.events import new_event
from ...kube.objects import Node
from ..checks.gpu_request import GpuRequest
from ..checks.probe_message import ProbeReading

EVENTS_NAMESPACE = "default"
"""The API server takes a Node's events nowhere else."""

EVENTS = f"/api/v1/namespaces/{EVENTS_NAMESPACE}/events"
_ANNOTATION = "eks-gpu/gate-record"
_REASONS = {
    None: "GpuValidationWaiting",
    "passed": "GpuValidationPassed",
    "failed": "GpuValidationFailed",
    "not-validated": "GpuNotValidated",
}


@dataclass(frozen=True)
class Proof:
    """The probe that passed."""

    request: GpuRequest
    reading: ProbeReading


@dataclass(frozen=True)
class Record:
    verdict: Status | None
    """None while the gate is still waiting."""
    findings: tuple[Finding, ...]
    time: float
    spec_name: str
    """The ConfigMap whose Spec the node was checked against."""
    attempts: int
    proof: Proof | None
    faults_seen: tuple[Finding, ...]
    """By the probes of this attempt and of earlier ones."""


def post_record(api: Api, fleet: str, node: Node, record: Record, headline: str) -> None:
    causes = (f"{each.code}: {each.message} Fix: {each.fix}" for each in record.findings)
    event = new_event(
        f"{GATE_APP}.{node.uid}.{secrets.token_hex(4)}",
        {"apiVersion": "v1", "kind": "Node", "name": node.name, "uid": node.uid},
        source=GATE_APP,
        reason=_REASONS[record.verdict],
        message=" ".join([headline, *causes]),
        is_warning=record.verdict in ("failed", "not-validated"),
        now=record.time,
    )
    event["metadata"] |= {
        "labels": {APP_LABEL: GATE_APP, FLEET_LABEL: fleet},
        "annotations": {_ANNOTATION: _encode(record)},
    }
    api.create(EVENTS, event)


def read_records(api: Api, fleet: str) -> dict[str, Record]:
    """The latest record of each node, by its uid. Kubernetes keeps events for an hour."""
    latest: dict[str, Record] = {}

    def keep(event: Json) -> None:
        uid, record = event["involvedObject"]["uid"], _decode(event["metadata"]["annotations"][_ANNOTATION])
        if uid not in latest or record.time >= latest[uid].time:
            latest[uid] = record

    api.collect(EVENTS, keep, labelSelector=f"{APP_LABEL}={GATE_APP},{FLEET_LABEL}={fleet}")
    return latest


def _encode(record: Record) -> str:
    fields = vars(record) | {
        "findings": [to_json(each) for each in record.findings],
        "faults_seen": [to_json(each) for each in record.faults_seen],
    }
    if record.proof:
        reading = record.proof.reading
        fields["proof"] = vars(record.proof.request) | {
            "driver": reading.driver,
            "cuda": reading.cuda,
            "gpus": reading.gpus,
        }
    return json.dumps(fields, separators=(",", ":"))


def _decode(text: str) -> Record:
    fields, proof = json.loads(text), None
    if seen := fields["proof"]:
        proof = Proof(
            GpuRequest(seen["resource"], seen["units"], seen["shared"]),
            ProbeReading("passed", driver=seen["driver"], cuda=seen["cuda"], gpus=tuple(seen["gpus"])),
        )
    return Record(
        verdict=fields["verdict"],
        findings=tuple(map(from_json, fields["findings"])),
        time=fields["time"],
        spec_name=fields["spec_name"],
        attempts=fields["attempts"],
        proof=proof,
        faults_seen=tuple(map(from_json, fields["faults_seen"])),
    )
