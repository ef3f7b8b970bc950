"""Reads what the cluster and the account have of Karpenter, for the component that installs it."""

import asyncio
from dataclasses import dataclass, replace
from functools import partial

import pulumi

from ...catalog.codes import error
from ...catalog.karpenter_charts import CONTROLLER, CRDS, CRDS_SINCE, NAMESPACE, POD_IDENTITY_AGENT
from ...contract.findings import Finding
from ...contract.names import APP_LABEL, NODE_POOL_LABEL
from ...kube.api import Api, ApiError, Json, read_in_parallel
from ...kube.karpenter_objects import NODE_CLAIMS, NODE_POOLS
from ...kube.kubeconfig import NoKubeconfigError, UnusableKubeconfigError
from ...kube.objects import read_node
from ...planning.facts import Cluster
from ...planning.helm_values import lookup
from ...planning.karpenter_install.chart_values import placement_in
from ...planning.karpenter_install.site import OWNER_MARK, RECORD, VERSION_MARK, KarpenterPart, KarpenterSite
from ...planning.naming import Identity
from .cluster_access import cluster_unread
from .early_reads import in_daemon_thread
from .environment import ClusterApi
from .lookups import Lookups
from .stack_state import StackState

DEPLOYMENT = f"/apis/apps/v1/namespaces/{NAMESPACE}/deployments/{CONTROLLER}"
_UNCHECKED = "whether it has another Karpenter, or nodes for this one"


@dataclass(frozen=True)
class SiteReading:
    site: KarpenterSite
    has_own_agent: bool
    """The component declares the add-on of Pod Identity's agent: it has created it, or the cluster has no agent."""
    findings: tuple[Finding, ...] = ()


@dataclass(frozen=True)
class SiteReader:
    identity: Identity
    cluster_api: ClusterApi
    lookups: Lookups
    state: StackState

    async def read(self, cluster: Cluster | None) -> SiteReading:
        """The failures of AWS's lookups are in `lookups`."""
        if cluster is None:
            return await self._from_state(None)
        add_ons, roles, reading = await asyncio.gather(
            self.lookups.each(partial(self.lookups.add_on, cluster, required=True), [POD_IDENTITY_AGENT]),
            self.lookups.each(partial(self.lookups.pod_identity_role, cluster), [f"{NAMESPACE}/{CONTROLLER}"]),
            self._from_cluster(cluster),
        )
        if POD_IDENTITY_AGENT not in add_ons:
            has_own_agent = (await self._from_state(cluster)).has_own_agent
        elif add_on := add_ons[POD_IDENTITY_AGENT]:
            has_own_agent = add_on.tags.get(OWNER_MARK) == self.identity.id
        else:
            has_own_agent = reading.has_own_agent
        site = replace(reading.site, associated_role_arn=next(iter(roles.values()), None))
        return replace(reading, site=site, has_own_agent=has_own_agent)

    async def _from_cluster(self, cluster: Cluster) -> SiteReading:
        try:
            # Where what the program creates never appears, nothing could be told from someone else's.
            if self.state.environment.keeps_objects and (api := await self.cluster_api.open()):
                return await in_daemon_thread(self._read_cluster, api, cluster)
            findings = []
        except NoKubeconfigError as cause:
            message = f"What the cluster has of Karpenter is read with the provider's kubeconfig, but {cause}."
            findings = [error("provider-needed", "cluster", message, "give the Kubernetes provider a kubeconfig.")]
        except (UnusableKubeconfigError, ApiError) as cause:
            findings = [cluster_unread(cause, _UNCHECKED)]
        return replace(await self._from_state(cluster), findings=tuple(findings))

    def _read_cluster(self, api: Api, cluster: Cluster) -> SiteReading:
        crds, pod = read_crds(api), lookup(api.find(DEPLOYMENT), "spec.template.spec")
        record = api.find(f"/api/v1/namespaces/{NAMESPACE}/configmaps/{RECORD}") or {}
        is_ours = any(each.owner == self.identity.path for each in crds)
        site = KarpenterSite(
            cluster,
            controllers=tuple(api.collect("/apis/apps/v1/deployments", _controller)),
            crds=crds,
            # These are Secrets, so a preview of a deployed component does without them.
            helm_releases=frozenset() if is_ours else helm_releases(api),
            started_version=lookup(record, "data.version"),
            has_node_pools=any(lookup(api.find(f"{each}?limit=1"), "items") for each in (NODE_POOLS, NODE_CLAIMS)),
            nodes=tuple(api.collect("/api/v1/nodes", read_node, labelSelector=f"!{NODE_POOL_LABEL}")),
            placement=placement_in(pod) if pod else None,
        )
        agents = api.collect("/apis/apps/v1/daemonsets", bool, labelSelector=f"{APP_LABEL}={POD_IDENTITY_AGENT}")
        return SiteReading(site, has_own_agent=not agents)

    async def _from_state(self, cluster: Cluster | None) -> SiteReading:
        """As the last update left it."""
        saved = await self.state.read() if pulumi.runtime.is_dry_run() or cluster is None else None
        outputs = [each["outputs"] for each in (saved or {}).values()]
        releases = {
            each.get("name"): each
            for each in outputs
            if (lookup(each, "values.additionalAnnotations") or {}).get(OWNER_MARK) == self.identity.path
        }
        if CRDS not in releases:
            return SiteReading(KarpenterSite(cluster), has_own_agent=True)
        crd = KarpenterPart(
            next(iter(CRDS_SINCE)), self.identity.path, f"{NAMESPACE}/{CRDS}", releases[CRDS]["version"]
        )
        replicas = lookup(releases.get(CONTROLLER), "values.replicas")
        site = KarpenterSite(
            cluster,
            controllers=(KarpenterPart(CONTROLLER, self.identity.path),) if CONTROLLER in releases else (),
            crds=(crd,),
            started_version=lookup(releases.get(CONTROLLER), "version"),
            saved_replicas=int(replicas) if replicas else None,
        )
        tags = (each.get("tags") or {} for each in outputs if each.get("addonName") == POD_IDENTITY_AGENT)
        return SiteReading(site, has_own_agent=any(each.get(OWNER_MARK) == self.identity.id for each in tags))


def read_crds(api: Api) -> tuple[KarpenterPart, ...]:
    found = read_in_parallel(
        api.find, [f"/apis/apiextensions.k8s.io/v1/customresourcedefinitions/{x}" for x in CRDS_SINCE]
    )
    return tuple(_part(each["metadata"]["name"], each) for each in found if each)


def _part(name: str, item: Json) -> KarpenterPart:
    annotations, labels = (item["metadata"].get(key) or {} for key in ("annotations", "labels"))
    release = "/".join(annotations.get(f"meta.helm.sh/release-{key}", "") for key in ("namespace", "name"))
    is_helms = labels.get("app.kubernetes.io/managed-by") == "Helm"
    return KarpenterPart(
        name, annotations.get(OWNER_MARK), release if is_helms else None, annotations.get(VERSION_MARK)
    )


def _controller(deployment: Json) -> KarpenterPart | None:
    """The chart can be given other names and labels, but it always sets this variable."""
    metadata, containers = deployment["metadata"], lookup(deployment, "spec.template.spec.containers") or ()
    has_variable = any(each["name"] == "KARPENTER_SERVICE" for one in containers for each in one.get("env") or ())
    if has_variable or (metadata.get("labels") or {}).get(APP_LABEL) == CONTROLLER:
        return _part(f"{metadata['namespace']}/{metadata['name']}", deployment)
    return None


def helm_releases(api: Api) -> frozenset[str]:
    secrets, selector = f"/api/v1/namespaces/{NAMESPACE}/secrets", f"owner=helm,name in ({CONTROLLER},{CRDS})"
    return frozenset(api.collect(secrets, lambda each: each["metadata"]["labels"]["name"], labelSelector=selector))
