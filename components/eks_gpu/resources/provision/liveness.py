"""Looks whether the objects that Pulumi has made for a group or a pool are still there, unedited and Ready.

Pulumi trusts its state, so without this an update would leave a deleted NodePool or plugin deleted, and say nothing.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import replace
from typing import Any

import pulumi
import pulumi_kubernetes as k8s

from ...contract.findings import Finding, Severity, has_errors
from ...kube.api import Api, ApiError, read_in_parallel
from ...kube.karpenter_objects import CLASS_COLLECTIONS, NODE_POOLS
from ...kube.kubeconfig import NoKubeconfigError, UnusableKubeconfigError
from ...planning.facts import LiveObject
from ...planning.provision.needed_objects import Needed, troubles
from ..pulumi_internals import finish_registrations, value_if_known
from ..resolve.cluster_access import cluster_unread
from ..resolve.early_reads import in_daemon_thread
from ..scope import GroupScope, Scope
from .fresh_reads import FreshReads

_COLLECTIONS = {
    **CLASS_COLLECTIONS,
    "NodePool": NODE_POOLS,
    "NodeOverlay": "/apis/karpenter.sh/v1alpha1/nodeoverlays",
    "NVIDIADriver": "/apis/nvidia.com/v1alpha1/nvidiadrivers",
    "ClusterPolicy": "/apis/nvidia.com/v1/clusterpolicies",
    "DaemonSet": "/apis/apps/v1/namespaces/{}/daemonsets",
    "ConfigMap": "/api/v1/namespaces/{}/configmaps",
}


class Liveness:
    def __init__(self, scope: Scope, reads: FreshReads) -> None:
        self._scope, self._reads = scope, reads
        self._watched: dict[pulumi.CustomResource, dict[str, Any]] = {}
        self._other_looks: list[Callable[[], Awaitable[list[Finding]]]] = []

    def watch(self, resources: Iterable[pulumi.Resource], **expected: Any) -> None:
        """`expected` are fields of `Needed`. A resource that is no Kubernetes object is left out."""
        self._watched |= {each: expected for each in resources if isinstance(each, pulumi.CustomResource)}

    def also_ask(self, look: Callable[[], Awaitable[list[Finding]]]) -> None:
        """For what is no object of the group's own: something in AWS, or the fleet's controller."""
        self._other_looks.append(look)

    async def check(self, *, patience: float = 0) -> list[Finding]:
        """What is wrong with the resources watched so far. It waits for them, and `patience` seconds for readiness."""
        if not self._scope.environment.keeps_objects:
            return []
        found = [each for look in self._other_looks for each in await look()] + await self._check_cluster(patience)
        # The update may be about to mend it, with --refresh or by a change.
        return [replace(each, severity=Severity.WARNING) for each in found] if pulumi.runtime.is_dry_run() else found

    async def _check_cluster(self, patience: float) -> list[Finding]:
        described = [await _describe(resource, expected) for resource, expected in list(self._watched.items())]
        needed, is_preview = list(filter(None, described)), pulumi.runtime.is_dry_run()
        try:
            api = await self._scope.cluster_api.connect() if needed else None
            return await wait_until_ready(api, self._reads, needed, 0 if is_preview else patience) if api else []
        except NoKubeconfigError:
            # Only a group can have such a provider, and its report says that the cluster was not read.
            return []
        except (ApiError, UnusableKubeconfigError) as cause:
            return [cluster_unread(cause, "whether an object was deleted")]


async def report_last(group: GroupScope[Any], found: list[Finding]) -> None:
    """An error ends the program, so it waits until the stack's outputs have stopped saying `passed`."""
    if has_errors(found):
        await finish_registrations()
    group.report(found)


async def _describe(resource: pulumi.CustomResource, expected: dict[str, Any]) -> Needed | None:
    """None for a resource that is not in the state: a preview is to create it, or --target has left it out."""
    if not (identifier := await value_if_known(resource.id)):
        return None
    if isinstance(resource, k8s.helm.v3.Release):
        return Needed("ClusterPolicy", "cluster-policy", helm_release=identifier)
    kind = await value_if_known(pulumi.Output.from_input(getattr(resource, "kind", None)))
    if kind not in _COLLECTIONS:
        return None
    namespace, _, name = identifier.rpartition("/")
    guarded = ("template", "spec") if kind == "DaemonSet" else None
    return replace(Needed(kind, name, namespace or None, guarded=guarded), **expected)


async def wait_until_ready(api: Api, reads: FreshReads, needed: list[Needed], patience: float) -> list[Finding]:
    give_up = api.clock.now() + patience
    while True:
        asked_at = time.perf_counter()
        async with reads.turns:
            found = troubles(await in_daemon_thread(_read_all, api, reads, needed, asked_at))
        if not found or found[0].code != "pool-not-ready" or api.clock.now() >= give_up:
            return found
        await asyncio.sleep(1)


def _read_all(
    api: Api, reads: FreshReads, needed: list[Needed], asked_at: float
) -> list[tuple[Needed, LiveObject | None]]:
    def read(each: Needed) -> tuple[Needed, LiveObject | None]:
        return each, reads.read(api, f"{_COLLECTIONS[each.kind].format(each.namespace)}/{each.name}", asked_at)

    objects = read_in_parallel(read, needed)
    mounted = {
        volume["configMap"]["name"]: each.namespace
        for each, live in objects
        if live and each.kind == "DaemonSet"
        for volume in live.spec["template"]["spec"].get("volumes", ())
        if "configMap" in volume
    }
    config_maps = [Needed("ConfigMap", name, namespace) for name, namespace in mounted.items()]
    return objects + read_in_parallel(read, config_maps)
