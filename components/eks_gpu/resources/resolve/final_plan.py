"""The second planning pass: once for each fleet, when its Outputs and AWS have answered.

A user waits for each read that starts only after another has ended. There are four such round trips: the cluster; its
node groups' names, and signing in to it; what is deployed; and what the plan then asks, with the reads of the checks.
A pool that chooses its image takes a fifth. tests/unit/resources/test_round_trips.py counts them.
"""

import asyncio
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any, TypeVar, cast

import pulumi
from pulumi import Output

from ...catalog.codes import error, warning
from ...config.deferred import Deferred, deferred_in
from ...contract.findings import Finding, has_errors
from ...planning import autonaming, monitoring_agent
from ...planning.facts import AwsFacts, Cluster, DeployedSoftware, LiveAgent, LiveGroup
from ...planning.model import PlannedFleet
from ...planning.questions import Question, first_questions, next_questions, will_ask_for_routes
from ...planning.request import FleetRequest
from ...planning.secret_fields import without_secrets
from ..errors import report_findings
from ..pulumi_internals import combine, is_output_known, is_protected, is_secret, value_if_known, wait_for
from .answers import answer
from .cluster_ref import ClusterRef
from .early_reads import start_early
from .environment import ClusterApi, Environment
from .live_agent import live_agent
from .live_groups import by_group, describe_groups, node_group_names, with_failed_nodes
from .live_pools import PoolReader
from .live_software import deployed_software
from .lookups import Lookups
from .stack_state import StackState

T = TypeVar("T")

_NOT_CHECKED = (
    "So this preview checks no subnet, quota, plugin or Karpenter, and may show a change to a deployed group or pool "
    "that the update will not make."
)


@dataclass(frozen=True)
class Resolved:
    plan: PlannedFleet
    facts: AwsFacts
    request: FleetRequest
    """With the values of its Outputs."""


@dataclass(frozen=True)
class _Groups:
    on_cluster: tuple[str, ...]
    """The names of all node groups, whoever has made them."""
    live: dict[str, tuple[LiveGroup, ...]]
    software: dict[str, DeployedSoftware] | None
    """None where there is none to read."""


class FinalPlan:
    """The pass runs even while some Outputs are unknown.

    A value that is drawn from it names the Outputs that it depends on, and takes its dependencies and its secrecy from
    those alone. So one group's new subnet does not make the preview show the other groups as replaced.
    """

    result: Resolved
    """Safe to read once `resolved`, or an output of any of the fleet's resources, has resolved."""

    def __init__(
        self,
        component: pulumi.Resource,
        request: FleetRequest,
        environment: Environment,
        cluster: ClusterRef,
        cluster_api: ClusterApi,
        pools: PoolReader,
        state: StackState,
        read_ahead: Callable[[Resolved], None],
    ) -> None:
        """`read_ahead` gets the plan as it is once what is deployed has been read, before the lookups that it needs."""
        self._read_ahead = read_ahead
        self._component, self._request, self._cluster, self._pools = component, request, cluster, pools
        self._environment, self._cluster_api, self._state = environment, cluster_api, state
        self._secrets: list[object] = []
        self._warned_of: list[Finding] = []
        self.resolved: Output[Resolved] = Output.from_input(self._resolve())
        """Known even while the cluster is not."""
        self._with_cluster: Output[Any] = combine(
            lambda resolved, _: resolved if resolved.facts.cluster else pulumi.UNKNOWN, self.resolved, cluster.facts
        )

    def value(self, pick: Callable[[Resolved], T], depends_on: object = ()) -> Output[T]:
        """Unknown while the cluster is, or an Output that is somewhere in `depends_on`."""
        return self.once_known(depends_on).apply(pick)

    def once_known(self, depends_on: object = ()) -> Output[Resolved]:
        """The plan, as an Output that also depends on the cluster and on the Outputs in `depends_on`."""
        sources = [Output.from_input(deferred.source) for deferred in deferred_in(depends_on)]
        return combine(lambda resolved, *_: resolved, self._with_cluster, *sources) if sources else self._with_cluster

    def report(self, findings: Iterable[Finding]) -> None:
        """Raises if one of them is an error."""
        self._show(self._request.as_written(findings))

    def _show(self, findings: Iterable[Finding]) -> None:
        """Planning and a later check may find the same thing, such as a deleted NodePool. It gets one warning."""
        new = [each for each in findings if each not in self._warned_of]
        report_findings(without_secrets(new, self._secrets), self._component)
        self._warned_of += new

    def plan_again(self, facts: AwsFacts) -> None:
        """With a fact that only the update has shown. What is drawn from it must wait for this. Raises on an error."""
        before = self.result
        plan = before.request.plan(facts)
        report_findings([each for each in plan.findings if each not in before.plan.findings], self._component)
        self.result = replace(before, plan=plan, facts=facts)

    async def _resolve(self) -> Resolved:
        with self._environment.reading("every field of the answers to AWS's lookups"):
            return await self._plan()

    async def _plan(self) -> Resolved:
        values = await known_values(self._request.outputs())
        self._secrets = [value for each, value in values.items() if await is_secret(cast(Output[object], each.source))]
        request = self._request.with_values(values)
        cluster = self._environment.cluster_for(request, await value_if_known(self._cluster.facts))
        lookups = Lookups(self._component, self._environment)
        facts = AwsFacts(online=True, region=cluster.region if cluster else None, cluster=cluster)
        asked = first_questions(request)
        # A dependency may change what is read, for example by installing the agent.
        await self._pools.wait_for_dependencies(request.draft, cluster)
        # No lookup waits for this, because signing in to the cluster may take longer than they do.
        reading_agent = asyncio.ensure_future(self._monitoring_agent(request, cluster))
        facts, deployed, pools = await asyncio.gather(
            answer(lookups, asked, facts),
            self._read_groups(request, cluster, lookups),
            self._pools.read(request.identity, request.draft, cluster, lookups),
        )
        live = deployed.live
        facts = replace(facts, live=live, node_group_names=deployed.on_cluster, pools=pools)
        facts = replace(facts, may_change=await self._may_change())
        awaits_a_tag = pulumi.runtime.is_dry_run() and self._request.awaits_a_tag
        facts = replace(facts, tags_may_change=facts.may_change or awaits_a_tag)
        if (software := deployed.software) is not None:
            facts = replace(facts, software=software)
            if request.draft.operator and not any(each.records for each in software.values()):
                facts = replace(facts, saved_operator=await self._state.operator(request.identity))
        unseen = [name for name in request.draft.section("node_groups") if not live.get(name)]
        alternates = await self._state.alternate_groups(request.identity, unseen)
        facts = replace(facts, saved_as_alternate=alternates, is_protected=is_protected(self._component))
        if reading_agent.done():
            facts = replace(facts, monitoring_agent=reading_agent.result())
        plan = request.plan(facts)
        self._read_ahead(Resolved(plan, facts, request))
        facts, plan = await _plan_with_answers(request, facts, plan, lookups, asked)
        if not (reading_agent.done() or lookups.unanswered):
            self._refuse_without_agent(plan, request.as_written(lookups.failures.values()), reading_agent)
        if (agent := await reading_agent) != facts.monitoring_agent:
            facts = replace(facts, monitoring_agent=agent)
            facts, plan = await _plan_with_answers(request, facts, request.plan(facts), lookups, asked)
        unread = self._check_answers(cluster, lookups)
        if lookups.unanswered:
            facts = AwsFacts(online=True, saved_as_alternate=alternates)
            plan = request.plan(facts)
        groups = plan.section("node_groups").values()
        creates_a_group = facts.cluster is not None and any(group.provisioning.is_new for group in groups)
        naming = autonaming.check(autonaming_setting(), creates_a_group=creates_a_group)
        self._show((*plan.findings, *request.as_written([*lookups.failures.values(), *unread, *naming])))
        self.result = Resolved(plan, facts, request)
        return self.result

    def _refuse_without_agent(
        self, plan: PlannedFleet, failures: Iterable[Finding], reading_agent: "asyncio.Future[LiveAgent]"
    ) -> None:
        """Raises for an error that the agent cannot change. A silent cluster would hold that back for minutes."""
        certain = [*(each for each in plan.findings if each.code not in monitoring_agent.CODES), *failures]
        if has_errors(certain):
            reading_agent.cancel()
            self._show(certain)

    async def _read_groups(self, request: FleetRequest, cluster: Cluster | None, lookups: Lookups) -> _Groups:
        if cluster is None:
            return _Groups((), {}, None)
        listed = await node_group_names(lookups, cluster)
        names = by_group(listed, request.identity, request.draft.groups)
        # The names alone tell which of the next reads will probably be needed.
        if will_ask_for_routes(request, with_node_groups={name for name, own in names.items() if own}):
            lookups.list_route_tables(cluster.vpc_id)
        software = None
        if any(names.values()) and request.draft.runs_privileged_pods:
            software = start_early(deployed_software(self._component, self._cluster_api, request.identity.prefix))
        described = await describe_groups(lookups, cluster, names)
        found = await asyncio.gather(*(with_failed_nodes(each, self._cluster_api) for each in described.values()))
        live = dict(zip(described, found, strict=True))
        return _Groups(tuple(listed), live, await software if software and any(found) else None)

    async def _monitoring_agent(self, request: FleetRequest, cluster: Cluster | None) -> LiveAgent:
        """A fleet that has nothing in the cluster may be deployed from where that cannot be reached."""
        if not (cluster and request.draft.preflight and request.draft.has_kubernetes_objects):
            return LiveAgent()
        return await live_agent(self._cluster_api)

    def _check_answers(self, cluster: Cluster | None, lookups: Lookups) -> list[Finding]:
        """Says so where the plan has to be made without knowing what is deployed."""
        is_preview = pulumi.runtime.is_dry_run()
        if not self._environment.reaches_aws:
            return []
        if cluster is None and is_preview:
            pulumi.log.info(f"The cluster is not known until pulumi up. {_NOT_CHECKED}", self._component)
        # Without a cluster, --target has left it out, and with it all that the fleet has.
        if cluster is None or not lookups.unanswered:
            return []
        if is_preview:
            message = f"The AWS provider's settings are not known until pulumi up. {_NOT_CHECKED}"
            return [warning("lookup-failed", "", message, "none; pulumi up makes these checks before any change.")]
        message = "The AWS provider gave no answer to a lookup, so the groups cannot be planned."
        return [error("lookup-failed", "", message, "run pulumi up without --target, or add that provider to it.")]

    async def _may_change(self) -> bool:
        """Whether a resource that the fleet waits for, such as an add-on, may yet change what this preview reads."""
        awaits_a_profile = pulumi.runtime.is_dry_run() and self._request.awaits_an_instance_profile
        return awaits_a_profile or await self._pools.may_change()


async def _plan_with_answers(
    request: FleetRequest, facts: AwsFacts, plan: PlannedFleet, lookups: Lookups, asked: set[Question]
) -> tuple[AwsFacts, PlannedFleet]:
    """Runs the lookups that the plan needs, and adds them to `asked`."""
    # An answer can raise more questions: a group that turns out to move needs a new image, for one.
    while questions := next_questions(request, plan, facts) - asked:
        asked |= questions
        facts = await answer(lookups, questions, facts)
        plan = request.plan(facts)
    return facts, plan


def autonaming_setting() -> object:
    return pulumi.Config("pulumi").get_object("autonaming")


async def known_values(outputs: list[Deferred]) -> dict[Deferred, object]:
    values: dict[Deferred, object] = {}
    for deferred in outputs:
        output = cast(Output[object], deferred.source)
        if await is_output_known(output):
            values[deferred] = await wait_for(output)
    return values
