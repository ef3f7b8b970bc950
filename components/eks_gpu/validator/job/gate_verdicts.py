"""How the Job of a gated group works with the controller, so that the two never compete for a GPU.

The Job leaves the probe of a node at the gate to the controller, and takes the verdict from the node's record.
A verdict from before the Job began is not taken: the node may have been fixed since, or may have gone bad.
"""

from ...contract.findings import has_errors
from ...contract.names import APP_LABEL, GATE_APP
from ...contract.spec import Spec
from ...diagnosis.diagnose import finding
from ...kube.api import Api
from ...kube.objects import Node, Pod, read_any_pod
from ...kube.view import View
from ..checks.gpu_request import GpuRequest
from ..checks.node_object import warnings_for
from ..checks.node_state import NodeState
from ..checks.result import Fail, Pass, Result, Wait, wait
from ..checks.software import SoftwareCheck
from ..node_health import Record, needs_gate, read_record
from .records import Records, said_to_be_held

# On a new cluster, the controller's pod and the Job's start side by side.
_START_SECONDS = 120


class GateVerdicts:
    """`review` is for the Job's Checker."""

    def __init__(self, api: Api, spec: Spec, records: Records) -> None:
        self._api, self._spec, self._records = api, spec, records

    def review(self, state: NodeState, software: SoftwareCheck, result: Result | GpuRequest) -> Result | GpuRequest:
        node, record = state.node, read_record(state.node)
        is_new = self._records.has_changed(node) and record.settings == self._spec.settings and not record.is_clearing
        if is_new and record.verdict in ("failed", "not-validated"):
            self._records.take_verdict(state, record)
            return _without_pass(node, record)
        if software.run():
            return result
        if needs_gate(node) and (waiting := self._wait_for_gate(node, record, software.view)):
            return waiting
        if is_new and record.has_passed(self._spec):
            self._records.take_verdict(state, record)
            return Pass(tuple(dict.fromkeys([*record.findings, *warnings_for(node, self._spec)])))
        return result

    def _wait_for_gate(self, node: Node, record: Record, view: View) -> Wait | None:
        """None for a node that someone has released because the controller is down."""
        copies = view.cached("controller pods", lambda: controller_pods(self._api, self._spec.namespace))
        if any(pod.ready for pod in copies):
            causes = record.findings if record.verdict != "passed" else ()
            return Wait(causes if has_errors(causes) else (finding("node-held", node.name), *causes))
        if not node.is_at_gate:
            return None
        return wait("gate-down", node, trouble_of(copies), grace_seconds=_START_SECONDS)


def _without_pass(node: Node, record: Record) -> Fail:
    if not node.is_held:
        return Fail(record.findings)
    if not has_errors(record.findings):
        return Fail((finding("node-held", node.name), *record.findings))
    return Fail(tuple(map(said_to_be_held, record.findings)))


def controller_pods(api: Api, namespace: str) -> list[Pod]:
    pods = api.collect(f"/api/v1/namespaces/{namespace}/pods", read_any_pod, labelSelector=f"{APP_LABEL}={GATE_APP}")
    return [pod for pod in pods if not pod.deleting]


def trouble_of(copies: list[Pod]) -> str:
    """Why the controller's newest pod is not ready."""
    if not copies:
        return "It has no pod."
    pod = max(copies, key=lambda each: each.created)
    reasons = [f"{each.reason} {each.message}".strip() for each in pod.containers if each.reason]
    return f"Its pod {pod} is {pod.phase}. {' '.join([pod.unschedulable, *reasons]).strip()[:300]}".strip()
