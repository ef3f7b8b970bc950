"""One group's resources, in the order of creation: plugin or driver, the controller's settings, node group, Job."""

from functools import partial

import pulumi_aws as aws
from pulumi import Output

from ....contract.names import TEMPLATE_ID_LABEL, TEMPLATE_VERSION_LABEL
from ....planning.provision.managed.model import ManagedPlan
from ...node_role import given_role, new_role
from ...outputs import NodeGroupOutputs, planned_outputs
from ...pulumi_internals import combine
from ...scope import GroupScope
from ...validator.results import software_triggers
from ..shared import Shared
from .group_job import GroupValidation
from .launch_template import launch_template
from .node_group import node_group
from .retirement import Retirement
from .running import read_running_nodes


def declare_group(group: GroupScope[ManagedPlan], shared: Shared) -> NodeGroupOutputs:
    draft = group.draft
    from_operator, daemon_sets = shared.software_for(group)
    role_arn, policies = given_role(group) or new_role(group)
    triggers = software_triggers(group, shared.operator_revision(group))
    template = launch_template(group)
    add_settings = None
    if draft.validation.controller_spec:
        labels = _launch_labels(template)
        add_settings = partial(shared.controller.add_group, group, launch_labels=labels, triggers=triggers)
    settings = [add_settings(group.generation_name("gate"))] if add_settings else []
    # Pulumi deletes in reverse, so the workloads are drained before their driver and plugin go.
    nodes = node_group(group, template, role_arn, [*from_operator, *daemon_sets, *policies, *settings])
    shared.node_groups.append(nodes)
    running = read_running_nodes(group, nodes)
    validation = None
    if draft.validation.enabled:
        validation = GroupValidation(group, shared.validator, nodes, running, triggers)
    if add_settings and draft.validation.spec.is_gated:
        # Until a later change has been validated too, the gate judges this node group's new nodes by these settings.
        after = [validation.job if validation else nodes]
        add_settings(group.generation_name("validated"), after=after, validated_on=nodes.node_group_name)
    Retirement(group, template, nodes, daemon_sets, validation).guard(running)
    return NodeGroupOutputs(
        node_group=nodes,
        node_role_arn=role_arn,
        release=running.apply(lambda found: found.release),
        validation=validation.report() if validation else Output.from_input(None),
        **planned_outputs(group, validation.job if validation else nodes),
    )


def _launch_labels(template: "aws.ec2.LaunchTemplate") -> Output[dict[str, str]]:
    """The labels that will tell the nodes of this update from older ones of the same generation."""

    def labels(template_id: str, version: int | None) -> dict[str, str]:
        return {TEMPLATE_ID_LABEL: template_id, TEMPLATE_VERSION_LABEL: str(int(version or 0))}

    return combine(labels, template.id, template.latest_version)
