"""Writes a decision to the cluster: an Event, the node's label, and its taint."""

import sys

from ...contract.names import GATE_APP, GATE_TAINT, VERDICT_LABEL
from ...kube.api import Api, ApiError, Json
from .hold import Decision, Hold
from .record import Record, post_record


def announce(api: Api, fleet: str, hold: Hold, decision: Decision) -> None:
    """Posts the event. A node is never held back for want of one."""
    record = Record(
        verdict=decision.verdict,
        findings=decision.findings,
        time=api.clock.now(),
        spec_name=hold.group.name,
        attempts=hold.attempts + 1,
        proof=decision.proof,
        faults_seen=() if decision.lets_in else hold.faults_seen,
    )
    hold.last_record = record
    codes = "".join(f" {each.code}." for each in decision.findings)
    print(f"{hold.node.name}: {decision.headline}{codes}", file=sys.stderr)
    try:
        post_record(api, fleet, hold.node, record, decision.headline)
    except ApiError as error:
        print(f"{hold.node.name}: The event was not posted: {error}", file=sys.stderr)


def mark_node(api: Api, hold: Hold, decision: Decision) -> bool:
    """False if the node has changed since it was read. Nothing is written then, so nobody else's change is lost."""
    node = hold.node
    lifts_taint = decision.lets_in and node.is_held
    if decision.verdict in (None, node.verdict) and not lifts_taint:
        return True
    patch: Json = {"metadata": {"resourceVersion": node.resource_version, "labels": {VERDICT_LABEL: decision.verdict}}}
    if lifts_taint:
        patch["spec"] = {"taints": [taint for taint in node.taints if taint["key"] != GATE_TAINT]}
    answer = api.call("PATCH", f"/api/v1/nodes/{node.name}?fieldManager={GATE_APP}", patch, accept=[404, 409])
    hold.stale_version = node.resource_version
    return answer is not None
