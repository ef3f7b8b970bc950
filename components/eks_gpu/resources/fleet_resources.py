"""A fleet's resources. `GpuFleet`, `GpuNodeGroup` and `GpuNodePool` all come here."""

import asyncio

import pulumi
from pulumi import Output

from ..contract.findings import Finding
from ..planning.model import PlannedFleet
from ..planning.request import FleetRequest
from .outputs import NodeOutputs
from .provision import declare_nodes
from .provision.managed.retirement import retire_after
from .provision.shared import Shared
from .pulumi_internals import combine, outputs_awaited_together, share_callback_server, value_if_known
from .resolve.cluster_access import check_access
from .resolve.cluster_ref import read_cluster
from .resolve.environment import ClusterApi, current_environment
from .resolve.exporters import check_exporters
from .resolve.final_plan import FinalPlan, Resolved
from .resolve.kubernetes_provider import kubernetes_provider
from .resolve.live_groups import live_groups
from .resolve.live_members import MemberCheck
from .resolve.live_pools import UNCHECKED_FOR_POOLS, PoolReader
from .resolve.lookups import Lookups
from .resolve.other_plugins import PluginCheck
from .resolve.secret_arguments import check_secrets
from .resolve.stack_state import StackState
from .scope import GroupScope, Scope


@outputs_awaited_together()
def declare_fleet(
    component: pulumi.Resource, request: FleetRequest, given_cluster: object, opts: pulumi.ResourceOptions | None
) -> tuple[dict[str, NodeOutputs], pulumi.ProviderResource]:
    """Returns the outputs of each group and pool, and the Kubernetes provider."""
    share_callback_server()
    identity, draft, environment = request.identity, request.draft, current_environment()
    cluster = read_cluster(given_cluster, component, environment)

    async def has_deployed_groups() -> bool:
        # The final plan waits for the provider, so the provider must not wait for the plan.
        found = environment.cluster_for(request, await value_if_known(cluster.facts))
        live = await live_groups(Lookups(component, environment), identity, list(draft.groups), found)
        return any(live.values())

    provider = kubernetes_provider(identity.logical_name, cluster, component, has_deployed_groups)
    cluster_api = ClusterApi(environment, provider)
    pools = PoolReader(component, cluster_api, has_dependencies=opts is not None and bool(opts.depends_on))
    state = StackState(environment, provider)
    members, plugins = MemberCheck(component, request, cluster_api, state), PluginCheck(request, cluster_api)

    def read_ahead(resolved: Resolved) -> None:
        members.read_ahead(resolved.facts)
        plugins.read_ahead(resolved)

    final_plan = FinalPlan(component, request, environment, cluster, cluster_api, pools, state, read_ahead)

    # It starts now, so that signing in takes no longer than AWS's lookups.
    access: Output[list[Finding]] = Output.from_input(
        check_access(cluster_api, _unchecked(draft)) if draft.has_kubernetes_objects else []
    )

    async def check_cluster(resolved: Resolved, unread: list[Finding], *_: str) -> list[pulumi.Resource]:
        may_change = await pools.may_change()
        final_plan.report([*unread, *await check_secrets(request, given_cluster, resolved.facts, state)])
        checks = [members.findings(resolved.facts)]
        if not unread:
            checks.append(plugins.findings(resolved, may_change=may_change))
        final_plan.report(found for findings in await asyncio.gather(*checks) for found in findings)
        # An update that removes a pool together with its Karpenter follows only direct dependencies, not a parent's.
        karpenter = await pools.own_karpenter(draft, resolved.facts.cluster)
        return [karpenter.last_resource] if karpenter else []

    # Waiting for the provider means that credentials which it cannot use also stop everything.
    checks_passed: Output[list[pulumi.Resource]] = combine(check_cluster, final_plan.resolved, access, provider.urn)
    scope = Scope(component, identity, environment, provider, cluster_api, checks_passed)
    shared = Shared(scope, draft, final_plan)
    outputs = {
        name: declare_nodes(GroupScope(scope, group, cluster, final_plan), shared)
        for name, group in draft.groups.items()
    }
    retire_after([nodes.node_selector for nodes in outputs.values()], scope, final_plan)

    async def report_exporters(*_: object) -> None:
        final_plan.report(await check_exporters(cluster_api, identity.prefix))

    if draft.has_metrics and not pulumi.runtime.is_dry_run():
        # A selector resolves after the last resource of its group.
        _: Output[None] = combine(report_exporters, *(nodes.node_selector for nodes in outputs.values()))
    return outputs, provider


def _unchecked(draft: PlannedFleet) -> str:
    """What a preview of the fleet cannot check without the cluster."""
    for_all = "whether a node has failed, an object was deleted, or another device plugin would reach new nodes"
    return f"{for_all}; nor {UNCHECKED_FOR_POOLS}" if draft.section("node_pools") else for_all
