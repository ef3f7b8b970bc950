"""Moves the pods off a group's older node groups. EKS would end them within minutes, whatever their budgets say."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import pulumi

from ....contract.findings import counted
from ....contract.names import DRAIN_LABEL, NODE_GROUP_LABEL
from ....kube.api import Api, ApiError, Clock
from ....kube.drain import Drain, uncordon
from ....kube.kubeconfig import UnusableKubeconfigError, connect
from ....planning.facts import LiveGroup
from ....planning.provision.managed.model import ManagedPlan
from ....planning.provision.managed.outcome import (
    cannot_drain,
    check_failed_nodes,
    drain_blocked,
    still_cordoned,
    to_be_deleted,
)
from ...reaper import Reaper
from ...resolve.live_groups import failed_nodes
from ...resolve.stack_state import StackState
from ...scope import GroupScope
from .orphans import Orphans

_UNREADABLE = (ApiError, UnusableKubeconfigError)
_QUICK_ROUNDS = 10


class OlderNodes:
    def __init__(self, group: GroupScope[ManagedPlan], orphans: Orphans) -> None:
        self._group, self._orphans = group, orphans
        self._owner = group.scope.identity.group_prefix(group.draft.name).rstrip("-")
        self._api: Api | None = None
        self._drain: Drain | None = None
        self._reaper: Reaper | None = None
        self._in_state: set[str] | None = None
        self._said = ""

    async def lift_earlier_cordons(self) -> None:
        """An update that was killed left them. This one may fail too, and then these nodes must be able to serve."""
        # If the cluster cannot be reached, the drain says so.
        with suppress(*_UNREADABLE):
            if api := await self._group.scope.cluster_api.connect():
                await asyncio.to_thread(uncordon, api, self._owner)

    async def drain_a_round(self, successor: LiveGroup, older: Sequence[LiveGroup]) -> bool:
        """Returns whether the nodes are empty. Raises if they cannot be emptied."""
        group, patience = self._group, self._group.final.validation.spec.timeout_seconds
        if self._in_state is None:
            self._in_state = await StackState(group.scope.environment).node_group_names()
        if not (older := to_be_deleted(successor, older, self._in_state, self._orphans.names)):
            return True
        with self._reporting_failure(older):
            if (api := await group.scope.cluster_api.connect()) is None:
                raise UnusableKubeconfigError("the kubeconfig is not known")
            self._api = api
            failed = await asyncio.to_thread(failed_nodes, api, successor)
            plan = group.final.provisioning
            replaced = plan.lineage.replaced_by(successor.name, older)
            group.report(check_failed_nodes(successor, failed, replaced, plan.asked))
            if self._drain is None:
                if group.scope.environment.keeps_objects:
                    settings = await group.scope.cluster_api.settings()
                    self._reaper = await asyncio.to_thread(Reaper, _uncordon_after_the_program, settings, self._owner)
                selector = f"{NODE_GROUP_LABEL} in ({','.join(each.name for each in older)})"
                self._drain = Drain(api.with_attempts(8), {"labelSelector": selector}, self._owner, patience)
            obstacles = await asyncio.to_thread(self._drain.step)
            while self._drain.bare_pods:
                self._say(f"Evicted {self._drain.bare_pods.pop()}. It has no controller, so nothing starts it again.")
            if self._drain.is_stuck:
                group.report([drain_blocked(older, list(map(str, obstacles)), patience)])
            if obstacles:
                waiting = counted(len(obstacles), "pod")
                self._say(f"Draining the old nodes of {group.draft.name}: waiting for {waiting}. {obstacles[0]}")
            return not obstacles
        return True

    def uncordon(self) -> None:
        if self._api is None or self._drain is None:
            return
        try:
            uncordon(self._api, self._owner)
        except ApiError as cause:
            self._group.report([still_cordoned(f"{DRAIN_LABEL}={self._owner}", str(cause))])

    def dismiss_reaper(self) -> None:
        if self._reaper:
            self._reaper.dismiss()
            self._reaper = None

    @contextmanager
    def _reporting_failure(self, older: Sequence[LiveGroup]) -> Iterator[None]:
        try:
            yield
        except _UNREADABLE as cause:
            # Where EKS says that there are no nodes, there are no pods either.
            if any(each.desired_size for each in older):
                self._group.report([cannot_drain(older, str(cause))])

    def _say(self, text: str) -> None:
        if text != self._said:
            self._said = text
            pulumi.log.info(text, self._group.scope.component)


async def drain_until_empty(groups: Sequence[OlderNodes], drain_a_round: Callable[[], Awaitable[bool]]) -> None:
    """After any failure nothing is deleted, so the nodes of all the groups are uncordoned."""
    rounds = 0
    try:
        while not await drain_a_round():
            rounds += 1
            await asyncio.sleep(1 if rounds <= _QUICK_ROUNDS else 5)
    except Exception:
        for each in groups:
            await asyncio.to_thread(each.uncordon)
            each.dismiss_reaper()
        raise
    for each in groups:
        each.dismiss_reaper()


def _uncordon_after_the_program(settings: list[Any], owner: str) -> None:
    """Ctrl-C, or an error elsewhere in the program, ends its process in the middle of the drain."""
    uncordon(Api(connect(*settings), Clock(), attempts=4), owner)
