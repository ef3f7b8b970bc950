"""Reads the DaemonSets of AWS's node monitoring agent, whether an add-on or Helm has installed them."""

import asyncio

from ...kube.api import Api, ApiError, Json
from ...kube.kubeconfig import UnusableKubeconfigError
from ...kube.objects import required_affinity
from ...planning.facts import AgentDaemon, LiveAgent
from ...planning.monitoring_agent import ADD_ON
from .early_reads import in_daemon_thread
from .environment import ClusterApi


async def live_agent(cluster_api: ClusterApi) -> LiveAgent:
    """Empty also where the cluster cannot be read, which `check_access` reports."""
    try:
        if (api := await cluster_api.connect()) is None:
            return LiveAgent()
        selectors = (f"app.kubernetes.io/name={ADD_ON}", "k8s-app=dcgm-server")
        return LiveAgent(*await asyncio.gather(*(in_daemon_thread(_find, api, each) for each in selectors)))
    except (UnusableKubeconfigError, ApiError):
        return LiveAgent()


def _find(api: Api, selector: str) -> AgentDaemon | None:
    found = api.with_attempts(2).collect("/apis/apps/v1/daemonsets", _read, labelSelector=selector)
    return found[0] if found else None


def _read(item: Json) -> AgentDaemon | None:
    metadata, spec = item["metadata"], item["spec"]["template"]["spec"]
    if "deletionTimestamp" in metadata:
        return None
    return AgentDaemon(
        metadata["namespace"],
        metadata["name"],
        tolerations=spec.get("tolerations") or [],
        node_selector=spec.get("nodeSelector") or {},
        affinity_terms=required_affinity(spec),
        helm_release=(metadata.get("annotations") or {}).get("meta.helm.sh/release-name"),
    )
