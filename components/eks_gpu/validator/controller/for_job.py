"""How the Job of a gated group works with the gate, so that the two never compete for a GPU.

The Job leaves a held node's probe to the gate, and takes the gate's verdict.
"""

import json
from dataclasses import replace

from ...contract.findings import has_errors
from ...contract.names import APP_LABEL, FLEET_LABEL, GATE_APP, REPORT_ANNOTATION, VALIDATOR_APP
from ...contract.spec import Spec
from ...diagnosis.diagnose import finding
from ...kube.api import Api, Json
from ...kube.objects import Node, Pod, read_any_pod, read_time
from ...kube.view import View
from ..checks.gpu_request import GpuRequest, free_gpus
from ..checks.node import warnings_for
from ..checks.node_state import NodeState
from ..checks.result import Fail, Pass, Result, Wait, wait
from ..checks.software import SoftwareCheck
from .hold import needs_gate
from .record import Record, read_records

# On a new cluster, the gate's pod and the Job's start side by side.
_GATE_START_SECONDS = 120


class GateVerdicts:
    """`review` is for the Job's Checker."""

    def __init__(self, api: Api, spec: Spec) -> None:
        self._api, self._spec = api, spec
        self._known: dict[str, Record] | None = None
        """By node uid, the record that is no news: it was there when the Job started, or has been used."""

    def review(self, state: NodeState, software: SoftwareCheck, result: Result | GpuRequest) -> Result | GpuRequest:
        node, view = state.node, software.view
        records = view.cached("gate records", lambda: read_records(self._api, self._spec.selector[FLEET_LABEL]))
        if self._known is None:
            self._known = dict(records)
        record = records.get(node.uid)
        # An old failure may have been fixed since. The gate tries again when it sees a Job start.
        is_news = record is not None and record != self._known.get(node.uid)
        if record and is_news and record.verdict == node.verdict and record.verdict in ("failed", "not-validated"):
            return self._without_pass(node, record)
        if software.run():
            return result
        if needs_gate(node) and (waiting := self._wait_for_gate(node, record, view)):
            return waiting
        if not (record and record.proof and node.verdict == "passed") or record.spec_name != self._spec.gate_config_map:
            return result
        if is_news or (self._is_in_use(state, software.pods) and not self._has_failed_since(node, record, view)):
            self._known[node.uid] = record
            state.last_reading, state.last_request = record.proof.reading, record.proof.request
            return Pass(tuple(dict.fromkeys([*record.findings, *warnings_for(node, self._spec)])))
        return result

    @staticmethod
    def _without_pass(node: Node, record: Record) -> Fail:
        if not node.is_held:
            return Fail(record.findings)
        if not has_errors(record.findings):
            return Fail((finding("node-held", node.name), *record.findings))
        return Fail(
            tuple(replace(each, message=f"{each.message} The gate holds the node.") for each in record.findings)
        )

    def _wait_for_gate(self, node: Node, record: Record | None, view: View) -> Wait | None:
        """None for a node that someone has released because the gate is down."""
        copies = [pod for pod in self._gate_pods(view) if not pod.deleting]
        if any(pod.ready for pod in copies):
            causes = record.findings if record and record.verdict != "passed" else ()
            return Wait(causes if has_errors(causes) else (finding("node-held", node.name), *causes))
        if not node.is_held:
            return None
        return wait("gate-down", node, _trouble_of(copies), grace_seconds=_GATE_START_SECONDS)

    def _is_in_use(self, state: NodeState, pods: list[Pod]) -> bool:
        """Whether workloads leave the Job no room for a probe of its own, which would be the better proof."""
        workloads = [pod for pod in pods if pod.gpus and not pod.is_probe]
        request = free_gpus(state.node, self._spec, workloads)
        return request is None or (request.shared and bool(workloads)) or state.displaced_probes > 0

    def _has_failed_since(self, node: Node, record: Record, view: View) -> bool:
        """Whether an earlier Job has failed the node after the gate passed it."""
        jobs = view.cached("failed jobs", self._failed_jobs)
        return any(started >= record.time - 1 and node.name in failed for started, failed in jobs)

    def _failed_jobs(self) -> list[tuple[float, set[str]]]:
        """When each started, and the nodes that it failed. Pulumi keeps a failed Job until another has succeeded."""

        def job_name(pod: Json) -> str | None:
            owners = pod["metadata"].get("ownerReferences") or []
            return owners[0]["name"] if owners and pod["status"]["phase"] == "Failed" else None

        found = []
        for name in self._api.collect(self._pods_path, job_name, labelSelector=f"{APP_LABEL}={VALIDATOR_APP}"):
            if body := self._api.call(
                "GET", f"/apis/batch/v1/namespaces/{self._spec.namespace}/jobs/{name}", accept=[404]
            ):
                metadata = json.loads(body)["metadata"]
                report = json.loads((metadata.get("annotations") or {}).get(REPORT_ANNOTATION, '{"nodes": []}'))
                failed = {row["name"] for row in report["nodes"] if row["status"] == "failed"}
                found.append((read_time(metadata["creationTimestamp"]), failed))
        return found

    def _gate_pods(self, view: View) -> list[Pod]:
        selector = f"{APP_LABEL}={GATE_APP}"
        return view.cached(
            "gate pods", lambda: self._api.collect(self._pods_path, read_any_pod, labelSelector=selector)
        )

    @property
    def _pods_path(self) -> str:
        return f"/api/v1/namespaces/{self._spec.namespace}/pods"


def _trouble_of(copies: list[Pod]) -> str:
    if not copies:
        return "It has no pod."
    pod = copies[0]
    reasons = [f"{each.reason} {each.message}".strip() for each in pod.containers if each.reason]
    return f"Its pod {pod} is {pod.phase}. {' '.join([pod.unschedulable, *reasons]).strip()[:300]}".strip()
