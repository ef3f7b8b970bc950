"""The nodes' IAM role."""

from collections.abc import Mapping, Sequence
from typing import Any

import pulumi
import pulumi_aws as aws
from pulumi import Output

from ..config.deferred import is_known, unwrap_outputs
from ..planning.machine.role import MANAGED_POLICIES, cni_policy, managed_policy_arn, more_policies, trust_policy
from ..planning.model import Provisioning
from ..planning.naming import digest
from .pulumi_internals import combine, resources_behind, wait_for
from .scope import GroupScope


def given_role(group: GroupScope[Provisioning]) -> tuple[Output[str], list[pulumi.Resource]] | None:
    """Like `new_role`, for a role of the user's. None if they gave none."""
    given = group.draft.machine.role_arn
    return None if given is None else (Output.from_input(unwrap_outputs(given)), [])


def new_role(group: GroupScope[Provisioning], after: Output[Any]) -> tuple[Output[str], list[pulumi.Resource]]:
    """The role's ARN, and what must outlive the nodes: without its policies a node cannot drain.

    The user's policies are attached once `after` has resolved.
    """
    role, policies = bare_role(group)
    if not group.draft.machine.policy_arns:
        return role.arn, policies

    async def attach() -> list[Output[str]]:
        await wait_for(group.final_plan.resolved)
        await wait_for(after)
        return [each.urn for each in await attach_policies(group, role, group.final.machine.policy_arns)]

    attached: Output[object] = Output.from_input(attach())
    # Whatever uses the ARN then depends on these attachments too.
    return combine(lambda arn, _: arn, role.arn, attached), policies


def bare_role(
    group: GroupScope[Provisioning],
    *,
    kind: str = "",
    managed_policies: Mapping[str, str] = MANAGED_POLICIES,
    runs_cni: bool = True,
) -> "tuple[aws.iam.Role, list[pulumi.Resource]]":
    """A role with the policies that every node needs, and none of the user's.

    `kind` goes into the names, so that a pool never takes over the role of a group that had its name, or the reverse.
    """
    derive, name = group.cluster.derive, f"{kind}{group.logical_name}"
    role = aws.iam.Role(
        name,
        name_prefix=f"{kind}{group.scope.identity.group_prefix(group.draft.name)}",
        assume_role_policy=derive(trust_policy),
        tags=group.tags or None,
        opts=group.scope.aws(),
    )
    policies: list[pulumi.Resource] = [
        aws.iam.RolePolicyAttachment(
            f"{name}-{purpose}",
            role=role.name,
            policy_arn=derive(managed_policy_arn, policy),
            opts=group.scope.aws([role]),
        )
        for purpose, policy in managed_policies.items()
    ]
    if runs_cni:
        policies.append(
            aws.iam.RolePolicy(
                name, name="cni", role=role.name, policy=derive(cni_policy), opts=group.scope.aws([role])
            )
        )
    return role, policies


async def attach_policies(
    group: GroupScope[Provisioning],
    role: "aws.iam.Role",
    given: Sequence[Any],
    *,
    kind: str = "",
    built_in: Mapping[str, str] = MANAGED_POLICIES,
    after: Sequence[pulumi.Resource] = (),
) -> list[pulumi.Resource]:
    """Each is named for its policy, so `given` comes from the final plan.

    Named by position, a reordered list would attach each policy again, and then detach it with the old attachment.
    """
    by_name = {digest(arn): arn for arn in more_policies(filter(is_known, given), built_in.values())}
    # Only a preview has these.
    by_name |= {f"new-{index}": unwrap_outputs(arn) for index, arn in enumerate(given) if not is_known(arn)}
    # IAM refuses to delete a policy while it is attached.
    sources = await resources_behind(Output.from_input(unwrap_outputs(group.draft.machine.policy_arns)))
    return [
        aws.iam.RolePolicyAttachment(
            f"{kind}{group.logical_name}-{key}",
            role=role.name,
            policy_arn=arn,
            opts=group.scope.aws([role, *sources, *after], protect=False),
        )
        for key, arn in by_name.items()
    ]
