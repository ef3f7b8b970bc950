"""Reads a group's node groups from EKS during an update, because Pulumi's state may be wrong about them."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import pulumi
import pulumi_aws as aws
from pulumi import Output

from ....catalog.codes import error_if
from ....contract.findings import Finding
from ....planning.facts import LiveGroup
from ....planning.provision.managed.model import ManagedGroup, ManagedPlan
from ....planning.provision.managed.outcome import StoredGroup, check_outcome, missing
from ....planning.provision.managed.size import nodes_to_keep
from ...pulumi_internals import combine
from ...resolve.live_groups import describe_node_group, live_groups
from ...resolve.lookups import Lookups
from ...scope import GroupScope
from .slot import stop_if_left_out


@dataclass(frozen=True)
class RunningNodes:
    """The nodes after this update, as AWS describes them. Pulumi's state may say otherwise."""

    name: str
    release: str
    size: int
    fingerprint: str
    """Changes whenever all the nodes do. A report is valid only for the fingerprint that it was made for."""
    nodes_to_replace: int | None = None
    """How many new nodes there must be before the older ones may go. None where there are no older ones."""
    was_too_small: bool = False
    """Before this update, there were fewer nodes than `nodes_to_replace`."""
    template_id: str | None = None
    missing: Finding | None = None
    """Set if Pulumi's state has the nodes and AWS does not."""


async def read_live_groups(group: GroupScope[ManagedPlan]) -> tuple[LiveGroup, ...]:
    """The group's node groups as they are at this moment."""
    lookups, name = Lookups(group.scope.component, group.scope.environment), group.draft.name
    found = await live_groups(lookups, group.scope.identity, [name], group.facts.cluster)
    group.report(lookups.failures.values())
    return found[name]


def read_running_nodes(
    group: GroupScope[ManagedPlan], nodes: "aws.eks.NodeGroup", template_version: Output[str | None]
) -> Output[RunningNodes]:
    async def read(name: str | None, version: str | None, release: str | None, template: str, _: object) -> Any:
        await stop_if_left_out(group, nodes, nodes.capacity_type)
        name = group.scope.environment.provided(name, "a node group's nodeGroupName")
        if name is None:  # `up --target` has left a new node group out.
            return pulumi.UNKNOWN
        return await _read(group, StoredGroup(name, version or "", release or "", int(template)))

    stored = (nodes.node_group_name, nodes.version, nodes.release_version, template_version)
    return combine(read, *stored, group.final_plan.once_known())


async def _read(group: GroupScope[ManagedPlan], stored: StoredGroup) -> RunningNodes:
    plan, is_preview = group.final.provisioning, pulumi.runtime.is_dry_run()
    before = next((live for live in plan.lineage.groups if live.name == stored.name), None)
    older = [live for live in plan.lineage.working if live is not before]
    live = before if is_preview else await _describe_now(group, stored)
    if live is None:
        # With no older group to protect, the update goes on, so that the stack's outputs stop saying `passed`.
        if is_preview or older:
            group.report([missing(stored.name, error_if(not is_preview))])
        return RunningNodes(stored.name, release="", size=0, fingerprint="missing", missing=missing(stored.name))
    if not is_preview:
        if older:
            # The autoscaler may have changed them since the plan was made.
            older = [each for each in await read_live_groups(group) if each.works and each.name != live.name]
            older = plan.lineage.replaced_by(live.name, older)
        group.report(check_outcome(plan, stored, live, older))
    nodes_to_replace = nodes_to_keep(older, plan.asked) if older else None
    return RunningNodes(
        live.name,
        release=stored.release if is_preview and plan.pins.are_ahead_of(live) else live.release,
        size=live.desired_size,
        fingerprint=f"{live.name} {live.version} {live.release} {live.template_version}",
        nodes_to_replace=nodes_to_replace,
        was_too_small=before is not None and before.desired_size < (nodes_to_replace or 0),
        template_id=live.template_id,
    )


async def _describe_now(group: GroupScope[ManagedPlan], stored: StoredGroup) -> LiveGroup | None:
    cluster = group.facts.cluster
    if cluster is None or not group.scope.environment.can_read_back:
        return _as_stored(stored, group.final)
    lookups = Lookups(group.scope.component, group.scope.environment)
    described = await lookups.each(partial(describe_node_group, lookups, cluster.name), [stored.name])
    group.report(lookups.failures.values())
    return described[stored.name]


def _as_stored(stored: StoredGroup, plan: ManagedGroup) -> LiveGroup:
    return LiveGroup(
        name=stored.name,
        status="ACTIVE",
        min_size=plan.provisioning.size.minimum,
        max_size=plan.provisioning.size.maximum,
        desired_size=plan.provisioning.size.desired,
        subnet_ids=plan.machine.network.subnet_ids,
        version=stored.version,
        release=stored.release,
        tags={},
        template_version=stored.template_version,
    )
