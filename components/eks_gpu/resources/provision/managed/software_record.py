"""The record of the plugins and the operator that a group's generation last passed its validation with."""

import pulumi
import pulumi_kubernetes as k8s

from ....contract.names import APP_LABEL, GENERATION_LABEL, SOFTWARE_RECORD_APP
from ....planning.provision.managed.model import ManagedPlan
from ...scope import GroupScope
from ..shared import Shared


def declare_software_record(group: GroupScope[ManagedPlan], shared: Shared, job: pulumi.Resource) -> None:
    """Only for code that runs after the final plan has resolved."""
    if not group.final.provisioning.software_record:
        return
    operator = shared.draft.operator if group.final.software.mode.operator_profile else None
    labels = {APP_LABEL: SOFTWARE_RECORD_APP, GENERATION_LABEL: group.generation}
    k8s.core.v1.ConfigMap(
        group.generation_name("passed"),
        metadata={"namespace": shared.namespace, "labels": labels},
        data=group.final_value(
            lambda plan: dict(plan.provisioning.software_record), operator.values if operator else ()
        ),
        immutable=True,
        opts=group.scope.kubernetes([job], parent=group.slot, protect=False),
    )
