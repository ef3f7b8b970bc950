"""One pool's resources, in the order of creation: what its nodes need, the trial pool, the Job, the serving pool."""

from dataclasses import replace
from typing import Any, TypeAlias

import pulumi
from pulumi import Output

from ....config.deferred import unwrap_outputs
from ....contract.names import CANARY_LABEL, EXPECTED_NODES_ANNOTATION, FINGERPRINT_ANNOTATION
from ....contract.report import Report
from ....planning.provision.pool import manifests, rules
from ....planning.provision.pool.model import Json, PoolProvisioning
from ...outputs import NodePoolOutputs, planned_outputs
from ...pulumi_internals import combine, custom_resource_metadata, is_secret, wait_for
from ...scope import GroupScope
from ...validator.jobs import JobRun, settings_digest
from ...validator.results import JobReport, not_validated, software_triggers
from ..shared import Shared
from .custom_resources import custom_resource, from_plan
from .node_needs import NodeNeeds

PoolScope = GroupScope[PoolProvisioning]
Resources: TypeAlias = Output[list[pulumi.Resource]]

# Deleting a NodePool waits until all its nodes have been drained.
_DRAIN = pulumi.CustomTimeouts(delete="60m")


def declare_pool(pool: PoolScope, shared: Shared) -> NodePoolOutputs:
    needs = NodeNeeds(pool, shared)
    controller = shared.controller if pool.draft.validation.controller_spec else None

    async def declare_needs() -> list[pulumi.Resource]:
        for given in pool.draft.outputs_used.user_data:
            if await is_secret(Output.from_input(given.source)):
                pool.report([rules.secret_user_data()])
        resources = await needs.declare()
        if controller and pool.draft.validation.spec.is_gated:
            # Without the controller, every node that the pool bought would be held for good.
            await wait_for(controller.is_running)
        return resources

    declared: Resources = Output.from_input(declare_needs())
    canary = _Canary(pool, shared, declared) if pool.draft.provisioning.has_trial_pool else None
    proof = [canary.job] if canary else []
    # Settings that the canary has yet to prove must not reach the gate, which would judge the serving nodes by them.
    after = combine(lambda found: [*found, *proof, *needs.gate_config(pool, after=proof)], declared)
    serving = _serving_pool(pool, after, canary)
    pool.final_plan.resolved.apply(lambda _: _declare_overlays(pool, serving))
    name = pool.draft.provisioning.name
    return NodePoolOutputs(
        node_pool=serving.urn.apply(lambda _: name),
        node_role_arn=needs.role_arn,
        release=_serving_release(serving),
        validation=canary.report() if canary else Output.from_input(_report_without_canary(pool)),
        **planned_outputs(pool, serving),
    )


class _Canary:
    def __init__(self, pool: PoolScope, shared: Shared, declared: Resources) -> None:
        self._pool = pool
        validator, name = shared.validator, f"canary-{pool.logical_name}"
        trial = custom_resource(
            manifests.trial_pool(pool.draft),
            from_plan(pool, manifests.trial_pool),
            pool.scope.kubernetes(declared, protect=False, custom_timeouts=_DRAIN),
        )

        def run(fingerprint: str, triggers: dict[str, Any]) -> JobRun:
            spec = pool.final.validation.spec
            details = {EXPECTED_NODES_ANNOTATION: str(spec.min_nodes), FINGERPRINT_ANNOTATION: fingerprint}
            return JobRun(replace(spec, settings=settings_digest(spec, triggers)), triggers, details)

        fingerprint = from_plan(pool, lambda plan: plan.provisioning.template_digest)
        triggers = software_triggers(pool, shared.operator_revision(pool))
        settings = []
        if pool.draft.validation.spec.is_gated:
            labels = fingerprint.apply(lambda value: {CANARY_LABEL: value})
            settings.append(shared.controller.add_group(pool, f"gate-{name}", labels, triggers))
        rights = [*validator.canary_rights, validator.trial_pool_rights(name, pool.draft.provisioning.trial_name)]
        self.job = validator.validation(
            name,
            pool.draft.validation,
            combine(run, fingerprint, Output.from_input(triggers)),
            after=[trial, *settings, *rights],
        )
        self._report = JobReport(pool.scope, pool.draft.name, self.job)

    def report(self) -> Output[Report | None]:
        async def read(annotations: dict[str, str]) -> Report | None:
            plan = self._pool.final.provisioning
            return await self._report.about(annotations, plan.template_digest, plan.name)

        return combine(read, self._report.annotations)

    async def refuse_an_unproven_change(self) -> None:
        """Depending on the Job is not enough: --target leaves it out, and --continue-on-error goes on to delete."""
        plan = self._pool.final.provisioning
        if plan.is_serving or plan.skips_canary_because or pulumi.runtime.is_dry_run():
            return
        if self._pool.scope.environment.can_read_back and not await self._report.passed_size(plan.template_digest):
            self._pool.report([rules.canary_not_passed()])


def _serving_pool(pool: PoolScope, after: Resources, canary: _Canary | None) -> pulumi.CustomResource:
    async def manifest(_: object, revision: str) -> Json:
        if canary:
            await canary.refuse_an_unproven_change()
        return manifests.serving_pool(pool.final, revision)

    revision = Output.unsecret(Output.from_input(unwrap_outputs(pool.draft.validation.revision)))
    final: Output[Json] = combine(manifest, from_plan(pool, lambda _: None), revision)
    opts = pool.scope.kubernetes(after, custom_timeouts=_DRAIN)
    return custom_resource(manifests.serving_pool(pool.draft, ""), final, opts)


def _declare_overlays(pool: PoolScope, serving: pulumi.Resource) -> None:
    for name in pool.final.provisioning.overlays:
        manifest = manifests.overlay(pool.final, name)
        custom_resource(manifest, Output.from_input(manifest), pool.scope.kubernetes([serving], protect=False))


def _serving_release(serving: pulumi.CustomResource) -> Output[str]:
    """From the resource and not from the plan, because --target may have left the serving pool as it was."""

    def release(metadata: Any) -> Any:
        return ((metadata or {}).get("annotations") or {}).get(manifests.RELEASE_ANNOTATION, pulumi.UNKNOWN)

    return custom_resource_metadata(serving).apply(release)


def _report_without_canary(pool: PoolScope) -> Report | None:
    reason = pool.draft.provisioning.skips_canary_because
    return (
        not_validated(pool.draft.name, rules.canary_skipped(reason))
        if reason and pool.draft.validation.enabled
        else None
    )
