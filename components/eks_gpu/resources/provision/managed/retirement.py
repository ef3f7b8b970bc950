"""The last check of an update, which decides whether Pulumi may delete anything.

The engine deletes what was replaced or removed as soon as the program ends without an error. It does so after a failed
resource too, under --continue-on-error, and for a node group whose Job was left out by --target. So the only way to
keep a serving node group is an error from the program.
"""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

import pulumi
import pulumi_aws as aws
from pulumi import Output

from ....planning.naming import is_of_generation
from ....planning.provision.managed.model import ManagedPlan
from ....planning.provision.managed.outcome import check_retirement, left_behind, missing, update_failed
from ...pulumi_internals import value_if_known, wait_for
from ...scope import GroupScope
from .group_job import GroupValidation
from .running import RunningNodes, read_live_groups


@dataclass
class _Program:
    """What the groups of all fleets share. Behind the provider, a component can be declared after another is done."""

    last_resources: list[pulumi.Resource] = field(default_factory=list)
    """The last resource of each group: its Job, or its node group if it has no validation."""
    checks: dict[Callable[[], Awaitable[None]], int] = field(default_factory=dict)
    """Each group's check, with the number of groups that there were when it last ran."""

    async def run_outdated_checks(self, groups: int) -> None:
        """Reruns each check that ran before the latest group finished. `groups` is how many have finished."""
        for check in list(self.checks):
            if self.checks[check] < groups:
                self.checks[check] = groups
                await check()


# One process may run several programs.
_programs: "WeakKeyDictionary[asyncio.AbstractEventLoop, _Program]" = WeakKeyDictionary()


@dataclass(frozen=True)
class Retirement:
    group: GroupScope[ManagedPlan]
    template: "aws.ec2.LaunchTemplate"
    nodes: "aws.eks.NodeGroup"
    daemon_sets: Sequence[pulumi.CustomResource]
    """Complete once the node group has been registered."""
    validation: GroupValidation | None

    def guard(self, running: Output[RunningNodes]) -> None:
        if pulumi.runtime.is_dry_run():
            return
        program = _programs.setdefault(asyncio.get_event_loop(), _Program())
        program.last_resources.append(self.validation.job if self.validation else self.nodes)

        async def check() -> None:
            # Wait for every group: while another one validates, the autoscaler may shrink this one's idle successor.
            for resource in program.last_resources:
                await wait_for(resource.urn)
            groups = len(program.last_resources)
            if await self._has_failed():
                self.group.report([update_failed(self.group.draft.name)])
            if found := await value_if_known(running):
                program.checks[partial(self._check, found)] = groups
                await self._check(found)
            await program.run_outdated_checks(groups)

        # Pulumi waits for every Output, and reports its error after all resources and the stack's outputs are done.
        _: Output[Any] = Output.from_input(check())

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

    async def _check(self, running: RunningNodes) -> None:
        group = self.group
        if await self._is_left_behind(running):
            group.report([left_behind(running.name)])
        if running.nodes_to_replace is None and not running.missing:
            return
        live = await read_live_groups(group)
        successor = next((each for each in live if each.name == running.name), None)
        if successor is None:
            group.report([missing(running.name)])
            return
        passed_size = await self.validation.passed_size(running) if self.validation else None
        older = [each for each in live if each is not successor]
        group.report(check_retirement(successor, older, group.final.provisioning.asked, passed_size))
