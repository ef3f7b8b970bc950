"""What each of the library's own nodes should have, from the Specs that its fleet has left in the cluster."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from ...contract.names import (
    FLEET_LABEL,
    NODE_GROUP_LABEL,
    SETTINGS_SELECTOR,
    SPEC_VARIABLE,
    TEMPLATE_VERSION_LABEL,
)
from ...contract.spec import Spec, loads
from ...kube.api import Api, ApiError, Json
from ...kube.objects import Node, read_time, variables_of
from ...validator.controller.specs import GroupSpec, read_group_spec
from ..terminal import print_note


def read_expectations(api: Api, general: Spec) -> Callable[[Node], Spec]:
    """Returns the Spec for each node. `general` has what the user asked for, and what the catalog says."""
    planned: list[GroupSpec] = []
    try:
        for namespace in api.collect("/api/v1/namespaces", _validation_namespace):
            config_maps = f"/api/v1/namespaces/{namespace}/configmaps"
            planned += api.collect(config_maps, _of_controller, labelSelector=SETTINGS_SELECTOR)
            planned += api.collect(f"/apis/batch/v1/namespaces/{namespace}/jobs", _of_job)
    except ApiError as problem:
        print_note(f"The groups' settings cannot be read, so nodes are judged by their instance types: {problem}")
    return partial(_spec_for, general, sorted(planned, key=lambda each: each.created, reverse=True))


def _spec_for(general: Spec, planned: Sequence[GroupSpec], node: Node) -> Spec:
    own = next((each.spec for each in planned if _is_for(each, node)), None)
    if own is None:
        # The library launches a node with all of its type's EFA interfaces, or with none.
        return replace(general, exact_efa=True) if FLEET_LABEL in node.labels and node.efa else general
    # Only what the node was built to have. A requirement such as `min_cuda_version` is no fact about it.
    return replace(
        general,
        gpus_per_node=own.gpus_per_node,
        physical_gpus=own.physical_gpus,
        exact_count=own.exact_count,
        efa_per_node=own.efa_per_node,
        exact_efa=own.exact_efa,
        shared=own.shared,
        mps=own.mps,
        mig_slice=own.mig_slice,
        mig_profile=own.mig_profile,
        under_operator=own.under_operator,
        builtin_plugin=own.builtin_plugin,
        driver_version=general.driver_version or own.driver_version,
    )


def _is_for(planned: GroupSpec, node: Node) -> bool:
    return (planned.spec.selector | planned.node_labels).items() <= node.labels.items()


def _validation_namespace(item: Json) -> str | None:
    name: str = item["metadata"]["name"]
    return name if name.startswith("eks-gpu-") and name.endswith("-validation") else None


def _of_controller(config_map: Json) -> GroupSpec | None:
    """None for a ConfigMap that has the label and no Spec."""
    try:
        return read_group_spec(config_map)
    except (LookupError, TypeError, ValueError):
        return None


def _of_job(job: Json) -> GroupSpec | None:
    """None unless the Job validates a managed node group."""
    try:
        spec = loads(variables_of(job)[SPEC_VARIABLE])
    except (LookupError, TypeError, ValueError):
        return None
    if spec.node_group is None:
        return None
    labels = {NODE_GROUP_LABEL: spec.node_group, TEMPLATE_VERSION_LABEL: spec.launch_template_version}
    known = {key: value for key, value in labels.items() if value}
    return GroupSpec(job["metadata"]["name"], read_time(job["metadata"]["creationTimestamp"]), known, spec)
