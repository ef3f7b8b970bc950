"""Calls a component for a program in another language, and gives back its outputs as the schema has them."""

from dataclasses import fields
from pathlib import Path
from typing import Any

import pulumi
from pulumi import Output

from ..catalog.codes import error
from ..config import project
from ..config.paths import Dialect
from ..config.spelling import camel
from ..resources.components import GpuFleet, GpuNodeGroup, GpuNodePool, GpuValidation
from ..resources.errors import PROGRAM_DIALECT, ConfigError
from ..resources.outputs import NodeGroupOutputs, NodeOutputs, NodePoolOutputs
from ..resources.pulumi_internals import provider_inputs

Component = GpuFleet | GpuNodeGroup | GpuNodePool | GpuValidation
COMPONENTS: dict[str, Any] = {
    f"eks-gpu:index:{kind.__name__}": kind for kind in (GpuFleet, GpuNodeGroup, GpuNodePool, GpuValidation)
}
_DIALECTS = {"python": Dialect.PYTHON, "go": Dialect.PASCAL_CASE, "dotnet": Dialect.PASCAL_CASE}


def construct(token: str, name: str, arguments: dict[str, Any], options: pulumi.ResourceOptions) -> Component:
    if token not in COMPONENTS:
        fix = "run pulumi install, so that the SDK and the provider come from the same version."
        raise ConfigError([error("invalid-value", "", f"This version has no component {token}.", fix)])
    # Pulumi starts a plugin in the program's folder.
    PROGRAM_DIALECT.set(_DIALECTS.get(project.runtime_of(pulumi.get_project(), Path.cwd()), Dialect.CAMEL_CASE))
    component: Component = COMPONENTS[token](name, opts=options, **({"cluster": None} | arguments))
    return component


def outputs_of(component: Component) -> dict[str, Any]:
    provider = component.kubernetes_provider
    kubeconfig = Output.secret(provider_inputs(provider, "kubeconfig").apply(lambda inputs: inputs[0]))
    shared = {"kubernetesProvider": provider, "kubeconfig": kubeconfig}
    if isinstance(component, GpuFleet):
        return shared | {
            "nodeGroups": {name: _of_nodes(group) for name, group in component.node_groups.items()},
            "nodePools": {name: _of_nodes(pool) for name, pool in component.node_pools.items()},
        }
    if isinstance(component, GpuValidation):
        return shared | {"validation": component.validation.apply(_in_camel_case)}
    return shared | _of_nodes(component)


def _of_nodes(nodes: NodeGroupOutputs | NodePoolOutputs) -> dict[str, Any]:
    outputs = {camel(each.name): getattr(nodes, each.name) for each in fields(NodeOutputs)}
    outputs["validation"] = nodes.validation.apply(_in_camel_case)
    if isinstance(nodes, NodePoolOutputs):
        return outputs | {"nodePool": nodes.node_pool}
    return outputs | {"nodeGroup": nodes.node_group.node_group_name}


def _in_camel_case(report: Any) -> Any:
    if isinstance(report, dict):
        return {camel(key): _in_camel_case(value) for key, value in report.items()}
    return list(map(_in_camel_case, report)) if isinstance(report, list) else report
