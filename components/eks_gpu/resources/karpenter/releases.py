"""Karpenter's resources in the order of creation: its AWS side, the CRDs, the controller, the record of its start."""

import asyncio
from dataclasses import dataclass, replace
from typing import Any

import pulumi
import pulumi_kubernetes as k8s
from pulumi import Output

from ...catalog.codes import error, warning
from ...catalog.karpenter_charts import CONTROLLER, CRDS, NAMESPACE, NEEDED_CRDS, SPOT_ROLE
from ...config.deferred import Deferred
from ...contract.findings import Finding
from ...contract.names import APP_LABEL
from ...kube.api import Api, ApiError
from ...kube.kubeconfig import UnusableKubeconfigError
from ...kube.objects import has_rolled_out, read_any_pod
from ...planning.karpenter_install.chart_values import repairs_nodes, with_aws_resources
from ...planning.karpenter_install.installation import KarpenterRequest
from ...planning.karpenter_install.site import RECORD
from ...planning.model import PlannedKarpenter
from ...planning.secret_fields import Exposed
from ...validator.job.gate_verdicts import trouble_of
from ..errors import refuse_errors, report_findings
from ..pulumi_internals import combine, is_secret, value_if_known, wait_for
from ..resolve import own_karpenter
from ..resolve.cluster_access import cluster_unread
from ..resolve.cluster_ref import NamedCluster, read_cluster
from ..resolve.early_reads import in_daemon_thread
from ..resolve.environment import ClusterApi, current_environment
from ..resolve.final_plan import known_values
from ..resolve.kubernetes_provider import kubernetes_provider
from ..resolve.live_karpenter import DEPLOYMENT, SiteReader, helm_releases, read_crds
from ..resolve.live_pools import may_change_before
from ..resolve.lookups import Lookups
from ..resolve.stack_state import StackState
from ..scope import Scope
from .aws_side import AwsSide

# Long enough to pull the image, and for IAM to show a new role to a controller that restarts until it does.
_LONGEST_START_SECONDS = 300


@dataclass(frozen=True)
class _Checked:
    plan: PlannedKarpenter
    has_own_agent: bool
    spot_role: dict[str, str | None]
    """Its description by its name. Empty if the lookup has failed."""


def refuse_a_second(cluster: object) -> None:
    """For what shows at once, so that a preview refuses it before the cluster exists."""
    same = (each for each in own_karpenter.declared_so_far() if each.given_cluster is cluster)
    # With two AWS providers, one name may stand for two clusters.
    if not isinstance(cluster, str) and (other := next(same, None)):
        refuse_errors([_declared_twice(other)])


def _declared_twice(other: own_karpenter.OwnKarpenter) -> Finding:
    message = f"The program already installs Karpenter on this cluster, as {other.identity.name}."
    return error("karpenter-exists", "", message, "keep one of the two, and give it to every pool in `depends_on`.")


class KarpenterReleases:
    def __init__(
        self,
        component: pulumi.Resource,
        request: KarpenterRequest,
        given_cluster: object,
        opts: pulumi.ResourceOptions | None,
    ) -> None:
        self._component, self._request, self._given_cluster, self._opts = component, request, given_cluster, opts
        identity, environment, draft = request.identity, current_environment(), request.draft
        name, self._earlier = identity.logical_name, own_karpenter.declared_so_far()
        self._cluster = read_cluster(given_cluster, component, environment)
        self.provider = kubernetes_provider(name, self._cluster, component)
        cluster_api = ClusterApi(environment, self.provider)
        self._checked: Output[_Checked] = Output.from_input(
            self._check(cluster_api, StackState(environment, self.provider))
        )
        checks_passed: Output[list[pulumi.Resource]] = combine(lambda *_: [], self._checked, self.provider.urn)
        self._scope = scope = Scope(component, identity, environment, self.provider, cluster_api, checks_passed)
        self._aws = AwsSide(scope, self._cluster.facts, draft.tags)
        self.role_arn: Output[str] = self._aws.role.arn
        plan: Output[PlannedKarpenter] = combine(lambda checked, _: checked.plan, self._checked, self._cluster.facts)
        crds = k8s.helm.v3.Release(
            f"{name}-crd",
            name=CRDS,
            namespace=NAMESPACE,
            chart=f"{draft.charts}/{CRDS}",
            version=plan.apply(lambda final: final.crd_version),
            values=plan.apply(lambda final: dict(final.crd_values)),
            # A pod gets its credentials as it is created, so this also gives the association time to take effect.
            opts=scope.kubernetes(Output.from_input(self._in_aws()), delete_before_replace=True),
        )
        given: list[Output[Any]] = [Output.from_input(each.source) for each in request.outputs()]
        self._release = k8s.helm.v3.Release(
            name,
            name=CONTROLLER,
            namespace=NAMESPACE,
            chart=f"{draft.charts}/{CONTROLLER}",
            version=plan.apply(lambda final: final.version),
            # They are secret if one of the user's is.
            values=combine(
                lambda final, queue, role, *_: with_aws_resources(final.values, queue, role),
                *(plan, self._aws.queue.name, self.role_arn, *given),
            ),
            skip_crds=True,
            # Helm would not wait for a single replica, nor say why one fails.
            skip_await=True,
            opts=scope.kubernetes([crds], delete_before_replace=True),
        )
        # From the release and not from the plan, because --target may have left the release as it was.
        version: Output[Any] = self._release.version
        record = k8s.core.v1.ConfigMap(
            name,
            metadata={"name": RECORD, "namespace": NAMESPACE},
            data={"version": version},
            opts=scope.kubernetes(Output.from_input(self._once_running()), delete_before_replace=True),
        )
        self.version: Output[str] = combine(lambda started, _: started, version, record.urn)
        repairs = self._checked.apply(lambda checked: repairs_nodes(checked.plan.values))
        own_karpenter.add_declared(
            own_karpenter.OwnKarpenter(
                identity, given_cluster, self._cluster.facts, self.version, self.role_arn, repairs, record
            )
        )

    async def _check(self, cluster_api: ClusterApi, state: StackState) -> _Checked:
        """Raises unless the cluster can take the component. It looks once the component's dependencies are done."""
        request = self._request.with_values(await known_values(self._request.outputs()))
        may_change = await may_change_before(self._component, self._opts is not None and bool(self._opts.depends_on))
        known = await value_if_known(self._cluster.facts)
        cluster = known and state.environment.cluster_for_karpenter(known)
        if other := await own_karpenter.on_cluster(self._earlier, cluster):
            self._report(_declared_twice(other))
        name = self._given_cluster.name if isinstance(self._given_cluster, NamedCluster) else self._given_cluster
        if isinstance(name, Output) and await is_secret(name):
            self._report(Exposed(Deferred(name), "cluster", ()).finding(is_deployed=False))
        lookups = Lookups(self._component, state.environment, "Karpenter")
        with state.environment.reading("every field of the answers to AWS's lookups"):
            reading, spot_role = await asyncio.gather(
                SiteReader(request.identity, cluster_api, lookups, state).read(cluster),
                lookups.each(lookups.role_description, [SPOT_ROLE]),
            )
        self._report(*reading.findings, *lookups.failures.values())
        plan = request.plan(replace(reading.site, may_change=may_change))
        report_findings(plan.findings, self._component)
        return _Checked(plan, reading.has_own_agent, spot_role)

    async def _in_aws(self) -> list[pulumi.Resource]:
        checked = await wait_for(self._checked)
        assert checked
        resources = [*self._aws.resources, *([self._aws.add_agent()] if checked.has_own_agent else [])]
        if SPOT_ROLE in checked.spot_role:
            resources += await self._aws.ensure_spot_role(checked.spot_role[SPOT_ROLE])
        return resources

    async def _once_running(self) -> list[pulumi.Resource]:
        """Every update looks, since the controller can stop without any resource changing."""
        # There is no id where --target has left the release out, or in a preview that creates it.
        if await wait_for(self._release.id) and self._scope.environment.keeps_objects:
            try:
                api = None if pulumi.runtime.is_dry_run() else await self._scope.cluster_api.connect()
                if api and (trouble := await _wait_for_start(api)):
                    self._report(trouble)
            except (ApiError, UnusableKubeconfigError) as cause:
                self._report(cluster_unread(cause, "whether Karpenter runs"))
        return [self._release]

    def _report(self, *findings: Finding) -> None:
        report_findings(self._request.as_written(findings), self._component)


def _roll_back(release: str) -> str:
    return f"restore it: helm -n {NAMESPACE} rollback {release} REVISION, with the newest in helm history."


async def _deleted(api: Api, part: str, release: str) -> Finding:
    """A refresh notices that a release has gone, but not that one of its objects has."""
    if release in await in_daemon_thread(helm_releases, api):
        return error("karpenter-not-running", "", f"Karpenter's {part} has been deleted.", _roll_back(release))
    message = f"Karpenter's {part} has gone, and so has its Helm release {release}."
    return error("karpenter-not-running", "", message, "run pulumi up --refresh, which installs it again.")


async def _wait_for_start(api: Api) -> Finding | None:
    """Returns what keeps the controller from running."""
    started, kubectl = api.clock.now(), f"kubectl -n {NAMESPACE}"
    present = {each.name for each in await in_daemon_thread(read_crds, api)}
    if missing := ", ".join(name for name in NEEDED_CRDS if name not in present):
        return await _deleted(api, f"CRD {missing}", CRDS)
    while True:
        if (found := await in_daemon_thread(api.find, DEPLOYMENT)) is None:
            return await _deleted(api, "Deployment", CONTROLLER)
        if has_rolled_out(found):
            return None
        if found["spec"].get("replicas") == 0:
            # Someone may have stopped it on purpose, to keep it from acting on the nodes.
            message = "Karpenter's Deployment has been scaled to zero."
            return warning("karpenter-not-running", "", message, _roll_back(CONTROLLER))
        if (waited := api.clock.now() - started) >= _LONGEST_START_SECONDS:
            path, selector = f"/api/v1/namespaces/{NAMESPACE}/pods", f"{APP_LABEL}={CONTROLLER}"
            pods = await in_daemon_thread(api.collect, path, read_any_pod, labelSelector=selector)
            trouble = trouble_of([pod for pod in pods if not (pod.ready or pod.deleting)]).rstrip(".")
            fix = (
                f"read {kubectl} logs -l {selector}. If it has no credentials, check that Pod Identity's agent runs, "
                f"and run {kubectl} rollout restart deployment {CONTROLLER}. Then run pulumi up again."
            )
            return error("karpenter-not-running", "", f"Karpenter has not become ready. {trouble}.", fix)
        await asyncio.sleep(0.3 if waited < 10 else 2)
