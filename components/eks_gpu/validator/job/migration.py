"""Takes over the pass of a Job that ran under release 0.1.0 or 0.2.0.

Those releases named a Job by its source code and kept no records, so the first update after them replaces every Job.
Were the new Job to validate again, a pool would buy a canary, and a busy group would lose its `passed`.
"""

import json
from contextlib import suppress
from dataclasses import replace

from ...contract.names import (
    EARLIER_PASS_ANNOTATION,
    EXPECTED_NODES_ANNOTATION,
    FINGERPRINT_ANNOTATION,
    NODES_TO_REPLACE_ANNOTATION,
    REPORT_ANNOTATION,
    SPEC_VARIABLE,
    VALIDATOR_APP,
)
from ...contract.report import Report, is_error
from ...contract.spec import Spec, checks_of_a_run, loads
from ...kube.api import Api, ApiError, Json, in_parallel
from ...kube.objects import Node, read_node, read_time, variables_of
from ..node_health import Proof, read_record, with_earlier_proof
from ..node_writer import NodeWriter


def take_over_pass(api: Api, own_job: Json, spec: Spec) -> Report | None:
    """None unless the Job that this one replaces is of such a release, checked the same, and succeeded."""
    if NODES_TO_REPLACE_ANNOTATION in pod_annotations(own_job):
        return None
    jobs = api.collect(f"/apis/batch/v1/namespaces/{spec.namespace}/jobs", lambda item: item)
    others = [job for job in jobs if job["metadata"]["uid"] != own_job["metadata"]["uid"]]
    others = [job for job in others if _spec_fields(job).get("name") == spec.name]
    if spec.trial_pool:
        # The canary of a change that has been taken back says nothing about the template that serves.
        others = [job for job in others if _checked_the_same(job, own_job, spec)]
    # Pulumi keeps a Job that has passed beside those that have failed since. Only the newest counts.
    earlier = max(others, key=_created, default=None)
    if earlier is None or "settings" in _spec_fields(earlier):
        return None
    stored = earlier["metadata"].get("annotations", {}).get(REPORT_ANNOTATION)
    if not (stored and _checked_the_same(earlier, own_job, spec)) or is_error(json.loads(stored)):
        return None
    report: Report = json.loads(stored)
    for row in report["nodes"]:
        row["gpus_health_checked"] = row["gpus_probed"]
    _write_proofs(api, report, spec, _created(earlier))
    return report


def pod_annotations(job: Json) -> dict[str, str]:
    annotations: dict[str, str] = job["spec"]["template"]["metadata"].get("annotations", {})
    return annotations


def _checked_the_same(earlier: Json, own_job: Json, spec: Spec) -> bool:
    fields = _spec_fields(earlier)
    checked = replace(loads(json.dumps(fields)), has_custom_image=spec.has_custom_image)
    before, now = _triggers(earlier), _triggers(own_job)
    if "install" in fields:
        # Release 0.1.0 had other names for the mode and for one trigger, and no fingerprint of the nodes.
        checked = replace(checked, under_operator={"operator": True, "external": None}.get(fields["install"], False))
        before = {key.replace("efa-plugin", "efa-device-plugin"): value for key, value in before.items()}
        now = {key: value for key, value in now.items() if key not in ("eks-gpu/nodes", FINGERPRINT_ANNOTATION)}
    return before == now and checks_of_a_run(checked) == checks_of_a_run(spec)


def _write_proofs(api: Api, report: Report, spec: Spec, time: float) -> None:
    rows = {row["name"]: row for row in report["nodes"] if row["status"] == "passed"}
    writer = NodeWriter(api, VALIDATOR_APP)

    def write(node: Node) -> None:
        row = rows[node.name]
        gpus = [row["gpu_model"] or ""] * row["gpus_probed"]
        versions = (row["driver_version"], row["cuda_version"])
        proof = Proof(time, spec.settings, spec.image, row["resource_name"], gpus, len(gpus), *versions)
        # A node without its proof is merely probed again by the next validation.
        with suppress(ApiError):
            writer.update(node, lambda latest: with_earlier_proof(read_record(latest), proof))

    nodes = api.collect("/api/v1/nodes", read_node, labelSelector=spec.label_selector)
    # A node that has joined after that Job's end has only taken the name of one that it passed.
    in_parallel(write, [node for node in nodes if node.name in rows and node.created < time + spec.timeout_seconds])


def _created(job: Json) -> float:
    return read_time(job["metadata"]["creationTimestamp"])


def _spec_fields(job: Json) -> Json:
    fields: Json = json.loads(variables_of(job).get(SPEC_VARIABLE) or "{}")
    return fields


def _triggers(job: Json) -> dict[str, str]:
    """The annotations whose change calls for a new validation."""
    details = (EXPECTED_NODES_ANNOTATION, NODES_TO_REPLACE_ANNOTATION, EARLIER_PASS_ANNOTATION)
    others = (*details, "eks-gpu/scaled-up-at", "eks-gpu/gate-config")
    return {key: text for key, text in pod_annotations(job).items() if key.startswith("eks-gpu/") and key not in others}
