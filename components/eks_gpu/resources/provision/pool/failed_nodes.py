"""What the controller knows against a pool's template. A failed node's record goes with the node, and this stays."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

import pulumi
import pulumi_kubernetes as k8s

from ....contract.findings import Finding, Severity
from ....contract.names import ATTEMPT_ANNOTATION, EARLIER_PASS_ANNOTATION, VERDICT_LABEL
from ....diagnosis.diagnose import finding
from ....kube.api import ApiError
from ....kube.kubeconfig import UnusableKubeconfigError
from ....kube.objects import read_node, read_time
from ....kube.scheduling import is_leaving
from ....planning.provision.pool.model import PoolProvisioning
from ....planning.provision.pool.standing import Standing
from ....validator.controller.failure_history import StoredHistories
from ...pulumi_internals import custom_resource_metadata, value_if_known
from ...resolve.cluster_access import cluster_unread
from ...scope import GroupScope
from ...validator.results import annotations_of

_NODES = "/api/v1/nodes"
_DELETION_SECONDS = 30


async def wait_for_held_nodes(pool: GroupScope[PoolProvisioning], labels: Mapping[str, str]) -> None:
    """After a change, the controller deletes the nodes that it has kept at the gate. The report is not to name them."""
    if not pool.final.provisioning.is_change or pulumi.runtime.is_dry_run():
        return
    selector = ",".join(f"{key}={value}" for key, value in {**labels, VERDICT_LABEL: "failed"}.items())
    # The report reads the same nodes, and says so if it cannot.
    with suppress(ApiError, UnusableKubeconfigError):
        api = await pool.scope.cluster_api.connect()
        for _ in range(_DELETION_SECONDS):
            nodes = await asyncio.to_thread(api.collect, _NODES, read_node, labelSelector=selector) if api else []
            if not any(node.is_at_gate and not is_leaving(node) for node in nodes):
                return
            await asyncio.sleep(1)


async def run_of_failures(
    pool: GroupScope[PoolProvisioning], serving: pulumi.CustomResource, job: "k8s.batch.v1.Job"
) -> Finding | None:
    """Shows and returns a warning if so many nodes have failed since the pass that the controller replaces no more."""
    try:
        if (api := await pool.scope.cluster_api.connect()) is None:
            return None
        histories = StoredHistories(api, pool.scope.identity.validation_namespace)
        history = await asyncio.to_thread(histories.find, pool.final.provisioning.name)
    except (ApiError, UnusableKubeconfigError) as cause:
        pool.final_plan.report([cluster_unread(cause, "whether the pool's nodes keep failing")])
        return None
    if history is None:
        return None
    metadata = await value_if_known(custom_resource_metadata(serving)) or {}
    attempt = (metadata.get("annotations") or {}).get(ATTEMPT_ANNOTATION, "")
    good_nodes = sum(bool(each.passed) for each in Standing.of(pool.facts, pool.draft.name).current_nodes)
    if not history.tells_against(attempt, await _time_of_canary(job), good_nodes):
        return None
    message = "Several of the pool's new nodes have failed in a row, and none has passed since."
    found = replace(finding("pool-replacing-stopped", ""), message=message, severity=Severity.WARNING)
    pool.report([found])
    return found


async def _time_of_canary(job: "k8s.batch.v1.Job") -> float:
    """Zero for a Job that has only repeated an earlier pass."""
    metadata: Any = await value_if_known(job.metadata) or {}
    if EARLIER_PASS_ANNOTATION in (await value_if_known(annotations_of(job)) or {}):
        return 0
    created = metadata.get("creation_timestamp")
    return read_time(created) if created else 0
