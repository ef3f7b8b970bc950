"""Deletes the node groups that a killed `up` has left in no state file. Pulumi never would."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

import pulumi

from ....contract.findings import Finding
from ....contract.names import FLEET_LABEL, NODE_GROUP_LABEL
from ....kube.api import ApiError
from ....kube.drain import Drain
from ....kube.kubeconfig import UnusableKubeconfigError
from ....planning.facts import AwsFacts
from ....planning.provision.managed.model import ManagedPlan
from ....planning.provision.managed.outcome import (
    orphan_found,
    orphan_of_removed_group,
    orphan_stays,
    unknown_to_pulumi,
)
from ....planning.provision.managed.remembered_tags import ORPHANED
from ...pulumi_internals import wait_for
from ...resolve.final_plan import FinalPlan
from ...resolve.live_groups import describe_node_group, names_of_fleets_groups
from ...resolve.lookups import Lookups
from ...resolve.stack_state import StackState, saved_group_prefixes, saved_node_groups
from ...scope import GroupScope, Scope

if TYPE_CHECKING:
    from ...eks_node_group import EksNodeGroup


class Orphans:
    def __init__(self, group: GroupScope[ManagedPlan]) -> None:
        self._group = group
        self.names: set[str] = set()
        self.retired: set[str] = set()
        """The group's other node groups, once the checks have let them go."""

    async def make_room(self) -> None:
        """Finds them, and deletes those that run no pod: the node group that takes their place may need the room."""
        if pulumi.runtime.is_dry_run():
            return
        await self._find()
        for name in sorted(self.names):
            if await self._cordon_if_empty(name):
                self._group.report(await _delete(self._group.scope, self._group.facts, name))

    async def _cordon_if_empty(self, name: str) -> bool:
        scope = self._group.scope
        await wait_for(scope.checks_passed)
        with suppress(ApiError, UnusableKubeconfigError):
            if api := await scope.cluster_api.connect():
                drain = Drain(api, {"labelSelector": f"{NODE_GROUP_LABEL}={name}"}, owner=name, patience=0)
                return await asyncio.to_thread(drain.cordon_if_empty)
        return False

    async def _find(self) -> None:
        """Only the first update after the killed one can tell an orphan from a replaced node group, so it tags it."""
        group = self._group
        lineage = group.final.provisioning.lineage
        self.names = {each.name for each in lineage.with_abandoned.groups if ORPHANED in each.tags}
        if not lineage.groups or (state := await StackState(group.scope.environment).read(has_live_nodes=True)) is None:
            return
        prefix = group.scope.identity.group_prefix(group.draft.name)
        for orphan in lineage.orphans([name for name in saved_node_groups(state) if name.startswith(prefix)]):
            self.names.add(orphan.name)
            group.report([orphan_found(orphan.name)])
            # Without the tag, this update still deletes it.
            await _call(group.scope, group.facts, orphan.name, lambda node_group: node_group.tag(ORPHANED, "true"))

    async def delete(self) -> None:
        """Call it after the drain. It waits for EKS, because Pulumi may go on to delete what those nodes use."""
        for name in sorted(self.names & self.retired):
            self._group.report(await _delete(self._group.scope, self._group.facts, name))


async def delete_orphans_of_removed_groups(scope: Scope, final_plan: FinalPlan) -> None:
    """Call it once Pulumi may delete. Such a group's launch template is still in the state, and is about to go."""
    facts, identity = final_plan.result.facts, scope.identity
    if facts.cluster is None or not scope.environment.has_saved_state:
        return
    lookups, state = Lookups(scope.component, scope.environment), StackState(scope.environment)
    declared = tuple(map(identity.group_prefix, final_plan.result.plan.groups))
    # An orphan is older than this update, so planning has listed it. One that has gone since is not described.
    names = [name for name in names_of_fleets_groups(facts.node_group_names) if not name.startswith(declared)]
    if names and (saved := await state.read()):
        prefixes, in_state = saved_group_prefixes(saved), saved_node_groups(saved)
        names = [name for name in names if name.startswith(prefixes) and name not in in_state]
        describe = partial(describe_node_group, lookups, facts.cluster.name, required=False)
        found = filter(None, (await lookups.each(describe, names)).values())
        if ours := [each for each in found if each.labels.get(FLEET_LABEL) == identity.id]:
            for name in unknown_to_pulumi(ours, identity, in_state, await state.node_group_names()):
                final_plan.report([orphan_of_removed_group(name)])
                final_plan.report(await _delete(scope, facts, name))
    final_plan.report(lookups.failures.values())


async def _delete(scope: Scope, facts: AwsFacts, name: str) -> list[Finding]:
    cause = await _call(scope, facts, name, lambda node_group: None if node_group.delete() else "EKS has not finished")
    return [orphan_stays(facts.cluster.name, name, cause)] if facts.cluster and cause else []


async def _call(scope: Scope, facts: AwsFacts, name: str, call: "Callable[[EksNodeGroup], str | None]") -> str | None:
    """Returns why it failed."""
    from ...eks_node_group import EksNodeGroup
    from ...resolve.aws_session import AWS_ERRORS

    lookups, cluster = Lookups(scope.component, scope.environment), facts.cluster
    if cluster is None or (session := await lookups.session(cluster)) is None:
        return " ".join(each.message for each in lookups.failures.values())
    try:
        return await asyncio.to_thread(call, EksNodeGroup(session, cluster.name, name))
    except AWS_ERRORS as error:
        return str(error)
