"""One run of the validation from this machine: for `doctor`, and for a successor that `replace` must probe itself."""

import secrets
from contextlib import nullcontext, suppress
from dataclasses import replace

from ...catalog.images import PYTHON
from ...contract.findings import Finding, counted, to_json
from ...contract.report import Report
from ...contract.spec import Spec
from ...kube.api import Api, ApiError
from ...kube.objects import Node
from ...planning.validation import build_spec, for_doctor
from ...validator.checker import Review
from ...validator.checks.node_object import warnings_for
from ...validator.job.run import validate
from ...validator.job.tally import Tally
from ..cluster import list_nodes
from ..nodes import add_location, find_named, unmatched_selector
from ..terminal import live_status, print_note
from .expectations import read_expectations
from .workspace import workspace


def new_spec(
    *,
    image: str,
    timeout_seconds: int,
    strict: bool,
    has_named_nodes: bool,
    selector: str = "",
    read_only: bool = False,
    min_nodes: int = 0,
    driver_version: str | None = None,
    min_cuda_version: str | None = None,
) -> Spec:
    """Each has a namespace of its own."""
    spec = build_spec(
        "the named nodes" if has_named_nodes else selector or "the cluster",
        f"eks-gpu-doctor-{secrets.token_hex(4)}",
        selector={},
        image=image,
        has_custom_image=image != PYTHON,
        timeout_seconds=timeout_seconds,
        strict=strict,
        min_nodes=min_nodes,
        driver_version=driver_version,
        min_cuda_version=min_cuda_version,
    )
    return for_doctor(spec, selector=selector, read_only=read_only, has_named_nodes=has_named_nodes)


def examine(api: Api, spec: Spec, names: list[str], kubectl_options: list[str], review: Review | None = None) -> Report:
    """Checks the named nodes, or else those that the Spec selects. Raises ApiError or UsageError if it cannot start."""
    selected = list_nodes(api, spec.selector_expression)
    if names:
        selected = find_named(names, selected)
        spec = replace(spec, node_names=[node.name for node in selected])
    count = sum(node.has_gpu for node in selected)
    unmatched: Finding | None = None
    if spec.selector_expression and not count:
        unmatched = unmatched_selector(spec.selector_expression, selected, list_nodes(api))
    if count or spec.min_nodes:
        print_note(str(unmatched or f"Checking {counted(count, 'GPU node')}."))
        spec_for = read_expectations(api, spec)
        with nullcontext() if spec.read_only else workspace(api, spec), live_status() as show_progress:
            report = validate(api, spec, spec_for=spec_for, on_progress=show_progress, review=review)
    else:
        report = Tally(spec, 0).report()
    if unmatched and not report["nodes"]:
        report["findings"].insert(0, to_json(unmatched))
    _complete_rows(api, spec, report, selected, kubectl_options)
    return report


def _complete_rows(api: Api, spec: Spec, report: Report, known: list[Node], kubectl_options: list[str]) -> None:
    """Adds each node's location, and to one that got no probe, the warnings that would have come with its result."""
    nodes = {node.name: node for node in known}
    if any(row["name"] not in nodes for row in report["nodes"]):
        # Some joined during the run. The report is worth more than their locations.
        with suppress(ApiError):
            nodes |= {node.name: node for node in list_nodes(api, spec.selector_expression)}
    for row in report["nodes"]:
        if (node := nodes.get(row["name"])) is None:
            continue
        add_location(row, node, kubectl_options)
        if {"node-busy", "node-cordoned"}.intersection(row["codes"]):
            warnings = [each for each in warnings_for(node, spec) if each.code not in row["codes"]]
            row["codes"] += [each.code for each in warnings]
            report["findings"] += map(to_json, warnings)
