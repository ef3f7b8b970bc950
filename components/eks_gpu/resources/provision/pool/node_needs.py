"""What a pool's nodes need from before they start until they have gone: role, network, software, class and gate.

A pool's nodes outlive the update that changes it. So this is declared for the planned form of the pool and for each
earlier one that still has nodes, and what the forms share is declared once.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar, cast

import pulumi
import pulumi_aws as aws
from pulumi import Output

from ....contract.names import NODE_CLASS_LABEL
from ....planning.facts import Cluster
from ....planning.machine.role import pass_role_policy
from ....planning.provision.pool import manifests
from ....planning.provision.pool.model import PLACEHOLDERS, Attachments, Json, Pool, PoolProvisioning
from ...node_role import given_role, new_role
from ...pulumi_internals import combine, wait_for
from ...scope import GroupScope
from ...validator.results import software_triggers
from ..network import default_nodes_security_group, efa_security_group, link_security_group, placement_group
from ..shared import Shared
from .custom_resources import class_inputs, custom_resource

T = TypeVar("T")
Form = GroupScope[PoolProvisioning]


class NodeNeeds:
    def __init__(self, pool: Form, shared: Shared) -> None:
        self._pool, self._shared = pool, shared
        self._made: dict[str, Any] = {}
        profile = pool.draft.machine.instance_profile
        self.role_arn = self._role(pool)[0] if profile is None else pool.final_value(_role_of_profile, profile)

    async def declare(self) -> list[pulumi.Resource]:
        """All but the planned form's `gate_config`. It waits for the final plan, which knows the earlier forms."""
        pool = self._pool
        await wait_for(pool.final_plan.resolved)
        resources = await self._declare_form(pool)
        for earlier in pool.final_plan.result.plan.retiring:
            if earlier.name == pool.draft.name:
                form = replace(pool, draft=cast(Pool, earlier), is_retiring=True)
                resources += [*await self._declare_form(form), *self.gate_config(form)]
        return resources

    def gate_config(self, form: Form, after: Sequence[pulumi.Resource] = ()) -> list[pulumi.Resource]:
        """What the controller checks the form's serving nodes against. It needs the final plan."""
        if form.draft.validation.controller_spec is None:
            return []
        name = form.final.provisioning.node_class.name
        triggers = software_triggers(form, self._shared.operator_revision(form))
        labels = Output.from_input({NODE_CLASS_LABEL: name})
        return [self._shared.controller.add_group(form, f"gate-{name}", labels, triggers, after)]

    async def _declare_form(self, form: Form) -> list[pulumi.Resource]:
        from_operator, daemon_sets = self._once(form.draft.generation, partial(self._shared.software_for, form))
        role_arn, of_role = self._role(form)
        efa_group, rules = (
            self._once("efa", partial(efa_security_group, form)) if form.draft.machine.network.has_efa else (None, [])
        )
        security_groups = [each for each in (efa_group, await self._link()) if each is not None]
        placement = self._placement_group(form)
        attachments = combine(partial(_attachments, form), role_arn, placement, *security_groups)
        return [*from_operator, *daemon_sets, self._node_class(form, attachments, [*of_role, *rules])]

    def _node_class(
        self, form: Form, attachments: Output[Attachments], after: list[pulumi.Resource]
    ) -> pulumi.Resource:
        def manifest(attached: Attachments, _: object) -> Json:
            return manifests.node_class(form.final, attached)

        opts = form.scope.kubernetes(
            after,
            # A change makes a new class, so `protect` on the component must not keep the old one.
            protect=False,
            # The state keeps the spec that it has, with its secrets encrypted.
            ignore_changes=["spec", "metadata"] if form.is_retiring else None,
        )
        final = combine(manifest, attachments, form.final_plan.once_known(class_inputs(form)))
        return custom_resource(manifests.node_class(form.final, PLACEHOLDERS), final, opts)

    def _role(self, form: Form) -> tuple[Output[str], list[pulumi.Resource]]:
        if form.draft.machine.instance_profile is not None:
            return Output.from_input(""), []
        return given_role(form) or self._once("role", partial(_pool_role, form))

    async def _link(self) -> Output[str] | None:
        theirs = await default_nodes_security_group(self._pool)
        return None if theirs is None else self._once("link", partial(link_security_group, self._pool, theirs))

    def _placement_group(self, form: Form) -> Output[Any]:
        if form.draft.machine.network.placement_group is not True:
            return Output.from_input(None)
        name = f"{form.logical_name}-{form.final.provisioning.placement_key}"
        return self._once(name, partial(placement_group, form, name, self._pool.tags, protect=False))

    def _once(self, key: str, make: Callable[[], T]) -> T:
        if key not in self._made:
            self._made[key] = make()
        return cast(T, self._made[key])


def _attachments(form: Form, role_arn: str, placement: str | None, *security_group_ids: str) -> Attachments:
    role_name = form.scope.environment.provided(role_arn, "a role's arn").rpartition("/")[2]
    return Attachments(role_name, security_group_ids, placement)


def _pool_role(pool: GroupScope[PoolProvisioning]) -> tuple[Output[str], list[pulumi.Resource]]:
    """The new role's ARN, and what must outlive the nodes: its policies, its access entry and the right to pass it."""
    plan, name = pool.draft.provisioning, f"pool-{pool.logical_name}"
    access = plan.access
    arn, resources = new_role(pool, kind="pool-", managed_policies=access.managed_policies, runs_cni=access.runs_cni)
    entry = aws.eks.AccessEntry(
        name, cluster_name=pool.cluster.facts.name, principal_arn=arn, type=access.entry_type, opts=pool.scope.aws()
    )
    resources.append(entry)
    if access.access_policy:
        association = aws.eks.AccessPolicyAssociation(
            name,
            cluster_name=entry.cluster_name,
            principal_arn=entry.principal_arn,
            policy_arn=pool.cluster.derive(_access_policy_arn, access.access_policy),
            access_scope={"type": "cluster"},
            opts=pool.scope.aws(),
        )
        resources.append(association)
    if access.passed_by_controller:
        permission = aws.iam.RolePolicy(
            f"{name}-pass",
            name=f"eks-gpu-{plan.name}",
            role=pool.final_value(_controller_role_name, plan.controller_role_arn),
            policy=arn.apply(pass_role_policy),
            opts=pool.scope.aws(),
        )
        resources.append(permission)
    return arn, resources


def _role_of_profile(plan: Pool) -> Any:
    """Empty if the profile cannot be read. In a preview it may be yet to be created."""
    return plan.machine.role_arn or (pulumi.UNKNOWN if pulumi.runtime.is_dry_run() else "")


def _access_policy_arn(cluster: Cluster, policy: str) -> str:
    return f"arn:{cluster.partition}:eks::aws:cluster-access-policy/{policy}"


def _controller_role_name(plan: Pool) -> Any:
    """Unknown in the preview of a program that also installs Karpenter."""
    arn = plan.provisioning.controller_role_arn
    return arn.rpartition("/")[2] if isinstance(arn, str) else pulumi.UNKNOWN
