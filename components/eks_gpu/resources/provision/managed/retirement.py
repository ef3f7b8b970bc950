"""The last step of an update, which decides whether Pulumi may delete anything, and drains what it will delete.

The engine deletes what was replaced or removed as soon as the program ends without an error. It does so after a failed
resource too, under --continue-on-error, and for a node group whose Job was left out by --target. So the only way to
keep a serving node group is an error from the program.
"""

import asyncio
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import pulumi
import pulumi_aws as aws
from pulumi import Output

from ....planning.facts import LiveGroup
from ....planning.naming import is_of_generation
from ....planning.provision.managed.model import ManagedPlan
from ....planning.provision.managed.outcome import (
    check_retirement,
    left_behind,
    missing,
    must_drain,
    successor_left_out,
    update_failed,
)
from ...program import of_this_program
from ...pulumi_internals import value_if_known, wait_for
from ...resolve.final_plan import FinalPlan
from ...scope import GroupScope, Scope
from .group_job import GroupValidation
from .older_nodes import OlderNodes, drain_until_empty
from .orphans import Orphans, delete_orphans_of_removed_groups
from .running import RunningNodes, read_live_groups


@dataclass(frozen=True)
class _Guarded:
    retirement: "Retirement"
    running: Output[RunningNodes]
    older_nodes: OlderNodes


@dataclass
class _Program:
    """What the groups of all fleets share. Behind the provider, a component can be declared after another is done."""

    groups: list[_Guarded] = field(default_factory=list)
    awaited: list[Output[Any]] = field(default_factory=list)
    """These resolve once every group and pool has its last resource."""
    awaited_when_settled: int = 0
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def settle(self) -> None:
        """Checks every group, and drains its older nodes. It does so again if more groups have finished since."""
        async with self.lock:
            # While another group validates, the autoscaler may shrink this one's idle successor. And if the other
            # fails, nothing is deleted, so nothing may be drained either.
            for output in self.awaited:
                await wait_for(output)
            if self.awaited_when_settled < len(self.awaited):
                self.awaited_when_settled = len(self.awaited)
                groups = list(self.groups)
                await drain_until_empty([each.older_nodes for each in groups], lambda: _check_and_drain(groups))
                await asyncio.gather(*(each.retirement.orphans.delete() for each in groups))


async def _check_and_drain(groups: Sequence[_Guarded]) -> bool:
    """One round. Each has the checks, since a drain can take long enough for the autoscaler to resize a group."""
    found = await asyncio.gather(*(each.retirement.check(each.running) for each in groups))
    draining = [(each.older_nodes, nodes) for each, nodes in zip(groups, found, strict=True) if nodes]
    return all([await older_nodes.drain_a_round(*nodes) for older_nodes, nodes in draining])


def retire_after(finished: Iterable[Output[Any]], scope: Scope, final_plan: FinalPlan) -> None:
    """Each fleet calls this once. `finished` resolve after the last resource of each of its groups and pools."""
    if pulumi.runtime.is_dry_run():
        return
    program = of_this_program(_Program)
    program.awaited += finished

    async def retire() -> None:
        await program.settle()
        await delete_orphans_of_removed_groups(scope, final_plan)

    # Pulumi waits for every Output, and reports its error after all resources and the stack's outputs are done.
    _: Output[None] = Output.from_input(retire())


@dataclass(frozen=True)
class Retirement:
    group: GroupScope[ManagedPlan]
    template: "aws.ec2.LaunchTemplate"
    nodes: "aws.eks.NodeGroup"
    daemon_sets: Sequence[pulumi.CustomResource]
    """Complete once the node group has been registered."""
    validation: GroupValidation | None
    orphans: Orphans

    def guard(self, running: Output[RunningNodes], is_alive: Output[None]) -> None:
        """`is_alive` fails if the group lacks an object that it needs. No pod may then be moved to it."""
        if pulumi.runtime.is_dry_run():
            return
        program, older_nodes = of_this_program(_Program), OlderNodes(self.group, self.orphans)
        program.groups.append(_Guarded(self, running, older_nodes))

        async def lift_earlier_cordons() -> None:
            await wait_for(self.group.final_plan.resolved)
            lineage = self.group.final.provisioning.lineage
            if len(lineage.with_abandoned.groups) > 1 or (lineage.groups and lineage.expects_successor):
                await older_nodes.lift_earlier_cordons()

        program.awaited += [Output.from_input(lift_earlier_cordons()), is_alive]

    async def check(self, running_nodes: Output[RunningNodes]) -> tuple[LiveGroup, list[LiveGroup]] | None:
        """Raises unless Pulumi may delete. Returns the successor and the older node groups, if those need a drain."""
        group, plan = self.group, self.group.final.provisioning
        if await self._has_failed():
            group.report([update_failed(group.draft.name)])
        if (running := await value_if_known(running_nodes)) is None:
            group.report([successor_left_out()] if plan.vacates_a_slot else [])
            return None
        if await self._is_left_behind(running):
            group.report([left_behind(running.name)])
        # A node group that failed may have nodes too.
        if all(each.name == running.name for each in plan.lineage.with_abandoned.groups) and not running.missing:
            return None
        live = await read_live_groups(group)
        successor = next((each for each in live if each.name == running.name), None)
        if successor is None:
            group.report([missing(running.name)])
            return None
        passed_size = await self.validation.passed_size(running) if self.validation else None
        older = [each for each in live if each is not successor]
        replaced = plan.lineage.replaced_by(successor.name, older)
        group.report(check_retirement(successor, replaced, plan.asked, passed_size))
        self.orphans.retired = {each.name for each in older}
        return (successor, older) if older and must_drain(plan) else None

    async def _has_failed(self) -> bool:
        """A resource that failed has no outputs at all, while one that --target left out still has its inputs."""
        if await value_if_known(self.nodes.capacity_type) is None:
            return True
        return self.validation is not None and await value_if_known(self.validation.job.kind) is None

    async def _is_left_behind(self, running: RunningNodes) -> bool:
        """Whether --target has replaced something that the node group needs, and not the node group itself."""
        if running.template_id is None:
            return False
        if await value_if_known(self.template.id) != running.template_id:
            return True
        is_old_generation = not is_of_generation(running.name, self.group.generation)
        return is_old_generation and any([await value_if_known(each.id) for each in self.daemon_sets])
