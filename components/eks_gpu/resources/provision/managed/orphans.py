"""Deletes the node groups that a killed `up` has left in no state file. Pulumi never would."""

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING

from ....planning.provision.managed.model import ManagedPlan
from ....planning.provision.managed.outcome import orphan_found, orphan_stays
from ....planning.provision.managed.remembered_tags import ORPHANED
from ...pulumi_internals import wait_for
from ...resolve.lookups import Lookups
from ...resolve.stack_state import StackState
from ...scope import GroupScope

if TYPE_CHECKING:
    from ...eks_node_group import EksNodeGroup


class Orphans:
    def __init__(self, group: GroupScope[ManagedPlan]) -> None:
        self._group = group
        self.names: set[str] = set()
        self.retired: set[str] = set()
        """The group's other node groups, once the checks have let them go."""

    async def find(self) -> None:
        """Only the first update after the killed one can tell an orphan from a replaced node group, so it tags it."""
        group = self._group
        await wait_for(group.final_plan.resolved)
        lineage = group.final.provisioning.lineage
        self.names = {each.name for each in lineage.groups if ORPHANED in each.tags}
        if not lineage.groups or (state := await StackState(group.scope.environment).read(has_live_nodes=True)) is None:
            return
        prefix = group.scope.identity.group_prefix(group.draft.name)
        saved = [each["outputs"].get("nodeGroupName", "") for each in state.values()]
        for orphan in lineage.orphans([name for name in saved if name.startswith(prefix)]):
            self.names.add(orphan.name)
            group.report([orphan_found(orphan.name)])
            # Without the tag, this update still deletes it.
            await self._call(orphan.name, lambda node_group: node_group.tag(ORPHANED, "true"))

    async def delete(self) -> None:
        """Call it after the drain. It waits for EKS, because Pulumi may go on to delete what those nodes use."""
        cluster = self._group.facts.cluster
        for name in sorted(self.names & self.retired):
            cause = await self._call(name, lambda node_group: None if node_group.delete() else "EKS has not finished")
            if cluster and cause:
                self._group.report([orphan_stays(cluster.name, name, cause)])

    async def _call(self, name: str, call: "Callable[[EksNodeGroup], str | None]") -> str | None:
        """Returns why it failed."""
        from ...eks_node_group import EksNodeGroup
        from ...resolve.aws_session import AWS_ERRORS

        scope, cluster = self._group.scope, self._group.facts.cluster
        lookups = Lookups(scope.component, scope.environment)
        if cluster is None or (session := await lookups.session(cluster)) is None:
            return " ".join(each.message for each in lookups.failures.values())
        try:
            return await asyncio.to_thread(call, EksNodeGroup(session, cluster.name, name))
        except AWS_ERRORS as error:
            return str(error)
