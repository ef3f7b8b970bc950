"""Looks at a fleet's dcgm-exporter pods at the end of an `up`, and warns of those that do not run.

The program asks the API server itself. So every `up` looks, none needs a Job or a canary for it, and a node's verdict
does not depend on its exporter.
"""

import asyncio
from dataclasses import replace

from ...contract.findings import Finding, counted
from ...diagnosis.diagnose import diagnose, finding
from ...kube.api import Api, ApiError, Json
from ...kube.kubeconfig import UnusableKubeconfigError
from ...kube.objects import Container, Pod, read_any_pod
from ...kube.view import View
from .environment import ClusterApi

_NAME = "dcgm-exporter"
"""It is in the name of our DaemonSets and their containers, and of the operator's."""
_WAIT_SECONDS = 60
_STEADY_SECONDS = 10
"""A pod that crashes as it starts is ready for a moment each time."""
_START_SECONDS = 300
"""After this long, a pod that is not ready is no longer just pulling its image."""


async def check_exporters(cluster_api: ClusterApi, namespace: str) -> list[Finding]:
    try:
        api = await cluster_api.connect()
        return await asyncio.to_thread(failing_exporters, api, namespace) if api else []
    except (UnusableKubeconfigError, ApiError) as error:
        return [finding("exporter-unchecked", "`metrics`", f"{error}.")]


def failing_exporters(api: Api, namespace: str) -> list[Finding]:
    """Waits a short while for pods that are starting. One that takes longer is left to the next `up`."""
    deadline = api.clock.now() + _WAIT_SECONDS
    while True:
        are_pods_due = any(api.collect(f"/apis/apps/v1/namespaces/{namespace}/daemonsets", _lacks_pods))
        pods = api.collect(f"/api/v1/namespaces/{namespace}/pods", read_any_pod)
        pods, now = [pod for pod in pods if _NAME in pod.main_container], api.clock.now()
        if failing := [pod for pod in pods if _is_failing(pod, now)]:
            return [_explain(api, failing)]
        are_steady = all(pod.ready and not pod.deleting and now - pod.ready_changed >= _STEADY_SECONDS for pod in pods)
        if (are_steady and not are_pods_due) or now >= deadline:
            return []
        api.clock.sleep(1)


def _lacks_pods(daemon_set: Json) -> bool:
    metadata, status = daemon_set["metadata"], daemon_set.get("status", {})
    return _NAME in metadata["name"] and (
        status.get("observedGeneration", 0) < metadata.get("generation", 0)
        or status.get("currentNumberScheduled", 0) < status.get("desiredNumberScheduled", 0)
    )


def _is_failing(pod: Pod, now: float) -> bool:
    if pod.deleting or pod.ready:
        return False
    return any(each.is_failing for each in pod.containers) or now - pod.created > _START_SECONDS


def _explain(api: Api, failing: list[Pod]) -> Finding:
    """One finding for all of them, with the cause that the first one shows."""
    pod = failing[0]
    container = next((each for each in pod.containers if each.is_failing), None)
    state = container.reason if container else pod.phase
    detail = f"It fails on {counted(len(failing), 'node')}: pod {pod} is in {state}."
    causes = diagnose(_output(api, pod, container)) if container else []
    if not causes:
        return finding("exporter-failing", "`metrics`", detail)
    return replace(finding("exporter-failing", "`metrics`", f"{detail} {causes[0].message}"), fix=causes[0].fix)


def _output(api: Api, pod: Pod, container: Container) -> str:
    log = View(api).log(pod, container.name, previous=container.state == "waiting")
    return f"{container.message}\n{log}"
