"""Looks for a device plugin that would land on a fleet's new nodes, before any of them is bought.

The program asks the API server itself. So the check runs in a preview too, and needs no node to run on.
"""

import asyncio
from collections.abc import Iterator

from ...contract.findings import Finding
from ...contract.names import (
    FLEET_LABEL,
    OPT_OUT_LABEL,
    PROFILE_LABEL,
)
from ...kube.api import Api, ApiError, Json
from ...kube.kubeconfig import UnusableKubeconfigError
from ...kube.objects import DaemonSet, read_daemon_set, read_node
from ...kube.roles import Role
from ...planning.future_nodes import lands_on
from ...planning.install import plugin_clash
from ...planning.install.plugin_clash import OtherPlugin
from ...planning.model import AnyGroup
from ...planning.request import FleetRequest
from .cluster_access import stops_update
from .early_reads import in_daemon_thread, start_early
from .environment import ClusterApi
from .final_plan import Resolved

_Plugins = list[tuple[DaemonSet, OtherPlugin]]

_EXTERNAL_NODES = f"{FLEET_LABEL},!{OPT_OUT_LABEL},!{PROFILE_LABEL}"


class PluginCheck:
    def __init__(self, request: FleetRequest, cluster_api: ClusterApi) -> None:
        self._request, self._cluster_api = request, cluster_api
        self._reading: asyncio.Task[_Plugins] | None = None

    def read_ahead(self, resolved: Resolved) -> None:
        if _to_check(resolved):
            self._reading = start_early(self._read_plugins())

    async def findings(self, resolved: Resolved, *, may_change: bool) -> list[Finding]:
        """`may_change`: this is a preview, and a resource that the fleet depends on may yet move the plugin."""
        if not (groups := _to_check(resolved)):
            return []
        try:
            plugins = await (self._reading or self._read_plugins())
            if not plugins or (api := await self._cluster_api.open()) is None:
                return []
            clashes = _clashes(api.with_attempts(2), self._request, resolved, plugins, may_change=may_change)
            return await in_daemon_thread(lambda: list(clashes))
        except (UnusableKubeconfigError, ApiError) as error:
            # A group without validation may be deployed from where the cluster cannot be reached.
            buys_nodes = any(group.provisioning.is_new and group.validation.enabled for group in groups)
            return [plugin_clash.unchecked(f"{error}.", stops_update=buys_nodes and stops_update(error))]

    async def _read_plugins(self) -> _Plugins:
        """All but the fleet's own."""
        if (api := await self._cluster_api.open()) is None:
            return []
        found = await in_daemon_thread(api.with_attempts(2).collect, "/apis/apps/v1/daemonsets", _read_plugin)
        return [(each, described) for each, described in found if each.namespace != self._request.identity.prefix]


def _to_check(resolved: Resolved) -> list[AnyGroup]:
    is_checked = resolved.facts.cluster and resolved.plan.preflight
    return list(filter(plugin_clash.needs_check, resolved.plan.groups.values())) if is_checked else []


def _clashes(
    api: Api, request: FleetRequest, resolved: Resolved, plugins: _Plugins, *, may_change: bool
) -> Iterator[Finding]:
    groups = _to_check(resolved)
    found = [(group, plugin) for group in groups for daemon_set, plugin in plugins if lands_on(daemon_set, group)]
    if not found:
        return
    external_nodes = api.collect("/api/v1/nodes", read_node, labelSelector=_EXTERNAL_NODES)
    requirement = plugin_clash.exclusion(resolved.plan.groups.values(), has_external_nodes=bool(external_nodes))
    for group, plugin in found:
        # Without a validation, a deployed group may have lived with both, and its successor is not refused for it.
        has_lived_with_it = not group.validation.enabled and bool(resolved.facts.live.get(group.name))
        is_certain = group.provisioning.is_new and not may_change and not has_lived_with_it
        yield group.locate(
            plugin_clash.clash(group, plugin, requirement, dialect=request.dialect, is_certain=is_certain)
        )


def _read_plugin(item: Json) -> tuple[DaemonSet, OtherPlugin] | None:
    if (daemon_set := read_daemon_set(item)) is None or daemon_set.role is not Role.PLUGIN:
        return None
    metadata = item["metadata"]
    return daemon_set, OtherPlugin(
        daemon_set.namespace,
        daemon_set.name,
        daemon_set.affinity_terms,
        daemon_set.tolerations,
        helm_release=(metadata.get("annotations") or {}).get("meta.helm.sh/release-name"),
        helm_chart=(metadata.get("labels") or {}).get("helm.sh/chart", ""),
    )
