"""Runs the canaries of all groups in a program. No group with a canary rolls until every canary has passed."""

import asyncio
import contextvars
import secrets
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

import pulumi

from ....contract.findings import Finding
from ....contract.report import Report, by_code
from ....contract.report_text import figure_tables, summary
from ....kube.api import Api, ApiError
from ....kube.kubeconfig import UnusableKubeconfigError
from ....planning.naming import slug
from ....planning.provision.managed.model import ManagedPlan
from ....planning.provision.managed.roll import Roll, RolledImage, canary_left_behind, cannot_start
from ...errors import ConfigError, joined
from ...pulumi_internals import value_if_known, wait_for
from ...resolve.early_reads import in_daemon_thread
from ...resolve.live_groups import node_group_names
from ...resolve.lookups import Lookups
from ...scope import GroupScope
from ...validator.jobs import Validator

if TYPE_CHECKING:
    from ...canary.canary_group import CanaryGroup
    from ...resolve.aws_session import AwsSession


class Canaries:
    def __init__(self) -> None:
        self._sweeps: dict[str, asyncio.Future[None]] = {}
        """By the fleet's id."""
        self._proofs: list[asyncio.Future[None]] = []
        self._first_attempts: list[asyncio.Future[Finding | None]] = []
        self._one_at_a_time = asyncio.Lock()

    async def remove_leftovers(self, group: GroupScope[ManagedPlan]) -> None:
        """Deletes the canaries that earlier updates have left to the group's fleet, before it starts another."""
        fleet = group.scope.identity.id
        if pulumi.runtime.is_dry_run() or not group.scope.environment.reaches_aws:
            return
        if fleet not in self._sweeps:
            self._sweeps[fleet] = asyncio.ensure_future(_sweep(group))
        await self._sweeps[fleet]

    async def prove(
        self,
        group: GroupScope[ManagedPlan],
        validator: Validator,
        roll: Roll,
        images: list[RolledImage],
        software: Sequence[pulumi.Resource],
    ) -> None:
        """Raises unless every canary passes. A preview checks only that one could be started."""
        canary = _Canary(group, roll, images)
        if not await canary.connect() or pulumi.runtime.is_dry_run():
            return
        self._proofs.append(asyncio.ensure_future(self._prove(group, canary, validator, software)))
        while pending := [each for each in self._proofs if not each.done()]:
            await asyncio.wait(pending)
        errors = [error for each in self._proofs if (error := each.exception())]
        if unexpected := [error for error in errors if not isinstance(error, ConfigError)]:
            raise unexpected[0]
        # Pulumi prints only a program's first error, so each group raises the findings of all.
        if errors:
            raise joined([each for each in errors if isinstance(each, ConfigError)])

    async def _prove(
        self,
        group: GroupScope[ManagedPlan],
        canary: "_Canary",
        validator: Validator,
        software: Sequence[pulumi.Resource],
    ) -> None:
        attempt = asyncio.ensure_future(canary.run(validator, software))
        self._first_attempts.append(attempt)
        refusal = await attempt
        if canary.found_no_node and len(self._first_attempts) > 1:
            # Another canary may have had the only spare node.
            async with self._one_at_a_time:
                await asyncio.wait(self._first_attempts)
                refusal = await canary.run(validator, software)
        group.report([refusal] if refusal else [])


class _Canary:
    """One group's canary. Where EKS may choose among several images, it is started once for each."""

    def __init__(self, group: GroupScope[ManagedPlan], roll: Roll, images: list[RolledImage]) -> None:
        self._group, self._roll, self._unproven = group, roll, list(images)
        self._session: AwsSession | None = None
        self._api: Api | None = None
        self.found_no_node = False

    async def connect(self) -> bool:
        """False where there is no account to start it in. Raises if the program cannot reach it or the cluster."""
        group = self._group
        lookups = Lookups(group.scope.component, group.scope.environment)
        self._session = await lookups.session(group.facts.cluster)
        group.report(cannot_start(each.message, each.fix) for each in lookups.failures.values())
        if self._session is None:
            return False
        try:
            self._api = await group.scope.cluster_api.connect()
        except (UnusableKubeconfigError, ApiError) as error:
            group.report([cannot_start(str(error), "give the Kubernetes provider a kubeconfig that works here.")])
        return True

    async def run(self, validator: Validator, software: Sequence[pulumi.Resource]) -> Finding | None:
        """None if it has passed."""
        self.found_no_node = False
        needs = (*software, validator.probe_priority_class)
        # A resource has no id if it has failed, or if --target has left it out.
        exist = all([await wait_for(each.id) for each in needs if isinstance(each, pulumi.CustomResource)])
        code = await value_if_known(validator.code)
        if not (exist and code and self._api):
            fix = "fix any error above, and run pulumi up without --target."
            return cannot_start("this update has not created all that its node needs", fix)
        while self._unproven:
            if cause := await self._try(self._unproven[0], code):
                return self._roll.not_passed(self._unproven[0], cause)
            del self._unproven[0]
        return None

    async def _try(self, image: RolledImage, code: str) -> str | None:
        """Returns why the canary has not passed."""
        from ...canary.canary_group import CanaryGroup, NotStartedError
        from ...canary.trial import Trial
        from ...resolve.aws_session import AWS_ERRORS

        group, cluster = self._group, self._group.facts.cluster
        assert self._session and self._api and cluster
        # A name is never used twice, so the reaper of a killed update cannot delete the next update's canary.
        name = f"{group.scope.identity.canary_prefix}{slug(group.draft.name, 20)}-{secrets.token_hex(4)}"
        node_group, say = CanaryGroup(self._session, cluster.name, name), _Progress(group)
        reaper = await in_daemon_thread(node_group.start_reaper)
        try:
            trial = Trial(self._api, node_group, self._roll.canary(image, code), say, group.scope.identity.prefix)
            report: Report = await in_daemon_thread(trial.run)
            if report["status"] == "passed":
                if figure_tables(report):
                    pulumi.log.info(summary(report), group.scope.component)
                return None
            pulumi.log.error(summary(report), group.scope.component)
            codes = ", ".join(each[0]["code"] for each in by_code(report["findings"]))
            return f"Its validation found {codes}, and its node has been terminated."
        except NotStartedError as error:
            self.found_no_node = True
            return f"It got no node. {error}"
        except (ApiError, *AWS_ERRORS) as error:
            return f"{str(error).rstrip('.')}."
        finally:
            say("terminating its node")
            if await _delete(group, node_group):
                reaper.dismiss()


class _Progress:
    """Shows a line on the component, from any thread."""

    def __init__(self, group: GroupScope[ManagedPlan]) -> None:
        self._group, self._last_line = group, ""
        self._loop, self._context = asyncio.get_running_loop(), contextvars.copy_context()

    def __call__(self, line: str) -> None:
        if line != self._last_line:
            self._last_line, group = line, self._group
            text = f"The canary of {group.draft.name}: {line}"
            log = partial(pulumi.log.info, text, group.scope.component, ephemeral=True)
            self._loop.call_soon_threadsafe(log, context=self._context)


async def _sweep(group: GroupScope[ManagedPlan]) -> None:
    cluster, lookups = group.facts.cluster, Lookups(group.scope.component, group.scope.environment)
    if cluster is None:
        return
    prefix = group.scope.identity.canary_prefix
    names = [name for name in await node_group_names(lookups, cluster) if name.startswith(prefix)]
    if names and (session := await lookups.session(cluster)):
        from ...canary.canary_group import CanaryGroup

        await asyncio.gather(*(_delete(group, CanaryGroup(session, cluster.name, name)) for name in names))
    group.report(lookups.failures.values())


async def _delete(group: GroupScope[ManagedPlan], node_group: "CanaryGroup") -> bool:
    from ...resolve.aws_session import AWS_ERRORS

    try:
        cause = None if await in_daemon_thread(node_group.delete) else "EKS has not finished deleting it"
    except AWS_ERRORS as error:
        cause = str(error)
    group.report([canary_left_behind(node_group.cluster, node_group.name, cause)] if cause else [])
    return cause is None
