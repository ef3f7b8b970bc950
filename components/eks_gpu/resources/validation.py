"""Validation Jobs: what makes one run again, and the report that it leaves."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import pulumi
import pulumi_kubernetes as k8s
from pulumi import Output

from ..catalog.codes import warning
from ..config.deferred import unwrap_outputs
from ..contract.findings import Finding, to_json
from ..contract.names import EXPECTED_NODES_ANNOTATION, REPORT_ANNOTATION
from ..contract.report import SCHEMA, Report
from ..contract.report_text import summary
from ..planning.model import PlannedValidation, Provisioning
from .daemons import image_of
from .pulumi_internals import combine, value_if_known
from .scope import GroupScope, Scope
from .validator import JobRun, Validator

FINGERPRINT = "eks-gpu/validated-nodes"
"""An annotation of the Job's pod."""
GATE_CONFIG = "gate-config"
"""The trigger that names the gate's ConfigMap."""


def validate_foreign_nodes(scope: Scope, plan: PlannedValidation) -> Output[Report | None]:
    details = {EXPECTED_NODES_ANNOTATION: str(plan.spec.min_nodes)}
    run = Output.from_input(unwrap_outputs(plan.revision)).apply(
        lambda revision: JobRun(plan.spec, {"revision": revision}, details)
    )
    validator = Validator(scope)
    rights = validator.canary_rights if plan.spec.canary else []
    job = validator.validation(scope.identity.logical_name, plan, run, after=rights)
    return job.metadata.apply(lambda metadata: _log_warnings(_stored_report(metadata.get("annotations") or {}), job))


def software_triggers(group: GroupScope[Provisioning], operator_revision: Output[int] | None) -> dict[str, Any]:
    """Values whose change calls for a new validation of the same nodes."""
    draft = group.draft
    return {
        "revision": unwrap_outputs(draft.validation.revision),
        "operator-revision": operator_revision,
        **{each.purpose: image_of(group, each) for each in draft.software.daemons if each.validates_on_change},
    }


class JobReport:
    """The report that a group's or a pool's Job has left. It holds only for the fingerprint that the Job ran for."""

    def __init__(self, name: str, job: "k8s.batch.v1.Job") -> None:
        self._name, self._job = name, job
        self.annotations = _annotations_of(job)

    def about(self, annotations: Mapping[str, str], fingerprint: str, nodes: str) -> Report | None:
        report = _stored_report(annotations)
        if report and annotations.get(FINGERPRINT) != fingerprint:
            message = f"The last validation was for other nodes than those of {nodes}."
            reason = warning("validation-outdated", "", message, "run pulumi up without --target.")
            report = not_validated(self._name, reason)
        return _log_warnings(report, self._job)

    async def passed_size(self, fingerprint: str) -> int:
        """The size at which these very nodes passed, or 0."""
        annotations = await value_if_known(self.annotations) or {}
        report = _stored_report(annotations)
        if report and report["status"] == "passed" and annotations.get(FINGERPRINT) == fingerprint:
            return int(annotations[EXPECTED_NODES_ANNOTATION])
        return 0


def not_validated(name: str, reason: Finding) -> Report:
    return {
        "schema": SCHEMA,
        "status": "not-validated",
        "group": name,
        "nodes": [],
        "findings": [to_json(replace(reason, path=name))],
        "truncated": False,
    }


def _annotations_of(job: "k8s.batch.v1.Job") -> Output[dict[str, str]]:
    """Merges the Job's annotations, which have the report, with its pod's, which have the run's details."""

    def merged(metadata: Any, spec: Any) -> dict[str, str]:
        of_pod = ((spec or {}).get("template", {}).get("metadata") or {}).get("annotations") or {}
        return {**of_pod, **((metadata or {}).get("annotations") or {})}

    return combine(merged, job.metadata, Output.unsecret(job.spec))


def _stored_report(annotations: Mapping[str, str]) -> Report | None:
    text = annotations.get(REPORT_ANNOTATION)
    report: Report | None = json.loads(text) if text else None
    return report


def _log_warnings(report: Report | None, job: "k8s.batch.v1.Job") -> Report | None:
    if report and report["findings"] and not pulumi.runtime.is_dry_run():
        pulumi.log.warn(summary(report), job)
    return report
