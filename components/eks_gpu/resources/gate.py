"""The gate's controller with its rights, and the ConfigMap that tells it about each gated group."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import pulumi
import pulumi_kubernetes as k8s
from pulumi import Output

from ..contract.names import GENERATION_LABEL
from ..planning.model import PlannedGate, Provisioning
from ..validator.controller import manifests, rights
from ..validator.controller.record import EVENTS_NAMESPACE
from ..validator.manifests import LOG_RULES
from ..validator.packaging import validator_code
from .pulumi_internals import combine
from .rights import admission_policy, grant, priority_class
from .scope import GroupScope, Scope
from .validator import Validator


class Gate:
    """One for each fleet. `software_namespace` is where the fleet's plugins and drivers run, if it has any."""

    def __init__(
        self, scope: Scope, plan: PlannedGate, validator: Validator, software_namespace: Output[str] | None
    ) -> None:
        self._scope, self._validator = scope, validator
        self._logical_name, self._name = f"{scope.identity.logical_name}-gate", f"{scope.identity.prefix}-gate"

        def deployment_spec(code: str, probe_code: str) -> Any:
            return manifests.deployment_spec(
                replace(plan.spec, probe_config_map=probe_code),
                code_config_map=code,
                service_account=rights.ACCOUNT,
                priority_class=self._name,
                tolerations=plan.tolerations,
            )

        needs = [
            *self._rights(software_namespace, serves_pools=plan.serves_pools),
            priority_class(scope, self._logical_name, self._name, manifests.PRIORITY_CLASS),
            validator.probe_priority_class,
        ]
        self._deployment = k8s.apps.v1.Deployment(
            self._logical_name,
            metadata={
                "name": "gate",
                "namespace": validator.namespace,
                "labels": manifests.LABELS,
                # The first node on which it can run may be one that this update has yet to create.
                "annotations": {"pulumi.com/skipAwait": "true"},
            },
            spec=combine(deployment_spec, validator.config_map("-gate", validator_code("gate")), validator.probe_code),
            opts=scope.kubernetes(needs),
        )

    def add_group(
        self,
        group: GroupScope[Provisioning],
        logical_name: str,
        launch_labels: Output[dict[str, str]],
        triggers: Mapping[str, Any],
        after: Sequence[pulumi.Resource] = (),
    ) -> "k8s.core.v1.ConfigMap":
        """The nodes must depend on this ConfigMap, so that the gate is there before the first and after the last."""

        def data(probe_code: str, labels: dict[str, str], triggers: dict[str, object], _: object) -> dict[str, str]:
            spec = group.final.validation.gate_spec
            assert spec
            node_labels = {GENERATION_LABEL: group.draft.generation, **labels}
            return manifests.group_data(replace(spec, probe_config_map=probe_code), node_labels, triggers)

        inputs = (self._validator.probe_code, launch_labels, Output.from_input(triggers), group.final_plan.once_known())
        return k8s.core.v1.ConfigMap(
            logical_name,
            metadata={"namespace": self._validator.namespace, "labels": manifests.LABELS},
            data=combine(data, *inputs),
            immutable=True,
            opts=self._scope.kubernetes([self._deployment, *after], protect=False),
        )

    def _rights(self, software_namespace: Output[str] | None, *, serves_pools: bool) -> list[pulumi.Resource]:
        scope, name = self._scope, self._logical_name
        account: Any = {"name": rights.ACCOUNT, "namespace": self._validator.namespace}
        roles = {
            "": (rights.CLUSTER_RULES, {"name": self._name}),
            "-probes": (rights.NAMESPACE_RULES, account),
            "-events": (rights.NODE_EVENT_RULES, {"name": self._name, "namespace": EVENTS_NAMESPACE}),
        }
        if software_namespace is not None:
            roles["-logs"] = (LOG_RULES, {"name": self._name, "namespace": software_namespace})
        specs = rights.admission_policies(scope.identity.id, scope.identity.validation_namespace)
        if serves_pools:
            roles["-pools"] = (rights.POOL_RULES, {"name": f"{self._name}-pools"})
            specs["nodeclaims"] = rights.node_claim_policy(scope.identity.id, scope.identity.validation_namespace)
        # The policies come before the rights that they confine, and go after them.
        policies = [
            admission_policy(scope, f"{name}-{key}", f"{self._name}-{key}", spec) for key, spec in specs.items()
        ]
        return [
            k8s.core.v1.ServiceAccount(name, metadata=account, opts=scope.kubernetes()),
            *(
                grant(scope, f"{name}{suffix}", rules, account=account, metadata=metadata, after=policies)
                for suffix, (rules, metadata) in roles.items()
            ),
        ]
