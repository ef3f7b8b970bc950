"""The security groups of a launch template."""

from typing import Any

from pulumi import Output

from ....config.deferred import unwrap_outputs
from ....planning.provision.managed.model import ManagedPlan
from ...pulumi_internals import combine, wait_for
from ...scope import GroupScope
from ..network import link_security_group


def security_groups(group: GroupScope[ManagedPlan], efa_group: Output[str] | None) -> Output[Any]:
    """Any security group in a template keeps EKS from adding the cluster's own."""

    def combined(_: object, *more: list[str]) -> list[str]:
        return sorted(group.final.machine.network.cluster_security_group_ids.union(*more))

    # Each of these gives a list of ids.
    sources: list[Output[Any]] = []
    if group.cluster.component is not None:
        pending_link: Any = _link_if_needed(group)
        sources.append(Output.from_input(pending_link).apply(lambda link: [link] if link else []))
    if given := group.draft.machine.network.security_group_ids:
        sources.append(Output.from_input(unwrap_outputs(given)))
    if efa_group is not None:
        sources.append(efa_group.apply(lambda efa: [efa]))
    return combine(combined, group.final_plan.once_known(), *sources)


async def _link_if_needed(group: GroupScope[ManagedPlan]) -> Output[str] | None:
    if (component := await group.cluster.read_component()) is None:
        return None
    await wait_for(group.final_plan.resolved)
    plan, cluster = group.final.provisioning, group.facts.cluster
    # In the first preview nothing is known of the cluster, except whether it has this resource.
    has_default_nodes = cluster.node_security_group_id if cluster else await wait_for(component.node_security_group)
    if not (has_default_nodes and plan.needs_link_to_default_nodes):
        return None
    link = link_security_group(group, component.node_security_group_id)
    return link if plan.attaches_link_group else None
