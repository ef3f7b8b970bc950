"""`eks-gpu doctor`: runs the validation from this machine, against any cluster in the user's kubeconfig."""

import argparse
import json
import re
import secrets
from contextlib import nullcontext, suppress
from dataclasses import replace

from ...catalog.images import PYTHON, PYTHON_TAG
from ...config.spelling import duration
from ...contract.findings import Finding, counted, to_json
from ...contract.report import Report, is_error
from ...contract.spec import Spec
from ...kube.api import Api, ApiError, Clock
from ...kube.kubeconfig import UnusableKubeconfigError, connect_as_kubectl
from ...kube.objects import Node, read_node
from ...planning.validation import build_spec, for_doctor
from ...validator.checks.node_object import warnings_for
from ...validator.ending import finding_for_exception
from ...validator.job.run import validate
from ...validator.job.tally import Tally
from ...validator.signals import Interrupted, interruptible
from ..failure import UsageError, usage_error
from ..terminal import live_status, print_note
from .expectations import read_expectations
from .nodes import add_location, find_named, unmatched_selector
from .text import show
from .workspace import workspace

_DEFAULT_TIMEOUT_SECONDS = 300


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("nodes", nargs="*", metavar="NODE", help="probe these nodes or instance ids, even if cordoned (default: all)")
    add("--kubeconfig", metavar="FILE", help="the kubeconfig to use (default: kubectl's)")
    add("--context", metavar="NAME", help="the kubeconfig context to use (default: the current one)")
    add("-l", "--selector", default="", metavar="LABELS", help="check only the GPU nodes that match, as in kubectl")
    add(
        "--timeout",
        type=_duration,
        metavar="DURATION",
        help="how long to wait for nodes to pass, such as 90, 90s or 20m (default: 5m, or no wait with --read-only)",
    )
    add(
        "--image",
        default=PYTHON,
        help=f"the probe's image: Python 3.11 or later, on glibc (default: {PYTHON_TAG}, by digest)",
    )
    add("--driver-version", type=_version, metavar="VERSION", help="fail nodes that run another driver")
    add("--min-cuda-version", type=_version, metavar="VERSION", help="fail nodes whose driver is too old for this CUDA")
    add("--min-nodes", type=_count, default=0, metavar="N", help="fail unless at least this many GPU nodes join")
    add("--strict", action="store_true", help="exit with 1 unless every node was probed")
    add("--read-only", action="store_true", help="create nothing; this finds many faults, but no node can pass")


def run(args: argparse.Namespace) -> int:
    """Returns the exit status: 0 without an error finding, 1 with one, and 2 for a usage error."""
    spec = _spec(args)
    with interruptible():
        try:
            _check_arguments(args)
            api = Api(connect_as_kubectl(args.kubeconfig, args.context), Clock(), attempts=7)
            options = [f"--{name}={value}" for name in ("kubeconfig", "context") if (value := getattr(args, name))]
            report = _examine(api, spec, args.nodes, options)
        except UsageError as problem:
            return _usage_error(spec, problem.message, problem.fix, as_json=args.json)
        except UnusableKubeconfigError as problem:
            fix = "check --kubeconfig and --context, and that `kubectl get nodes` works with them."
            return _usage_error(spec, f"{problem}.", fix, as_json=args.json)
        except (ApiError, Interrupted) as problem:
            if isinstance(problem, ApiError) and problem.status == 400:
                return _usage_error(spec, f"{problem.reason.rstrip('.')}.", "check --selector.", as_json=args.json)
            report = Tally(spec, 0).report(interruption=finding_for_exception(problem, spec.name))
    if args.json:
        print(json.dumps(report, indent=2))
    else:
        show(report)
    return int(is_error(report))


def _check_arguments(args: argparse.Namespace) -> None:
    if args.read_only and (args.driver_version or args.min_cuda_version):
        raise UsageError("only a probe can read the driver's version.", "drop --read-only, or the version options.")
    if args.nodes and args.selector:
        raise UsageError("it takes node names or --selector, not both.", "drop one of them.")


def _spec(args: argparse.Namespace) -> Spec:
    namespace = f"eks-gpu-doctor-{secrets.token_hex(4)}"
    default_timeout = 0 if args.read_only else _DEFAULT_TIMEOUT_SECONDS
    spec = build_spec(
        "the named nodes" if args.nodes else args.selector or "the cluster",
        namespace,
        selector={},
        image=args.image,
        has_custom_image=args.image != PYTHON,
        timeout_seconds=default_timeout if args.timeout is None else args.timeout,
        strict=args.strict,
        min_nodes=args.min_nodes,
        driver_version=args.driver_version,
        min_cuda_version=args.min_cuda_version,
    )
    return for_doctor(spec, selector=args.selector, read_only=args.read_only, has_named_nodes=bool(args.nodes))


def _examine(api: Api, spec: Spec, names: list[str], kubectl_options: list[str]) -> Report:
    # One short try first, so that a wrong kubeconfig is reported at once.
    api.call("GET", "/version", attempts=3)
    selected = _list_nodes(api, spec.selector_expression)
    if names:
        selected = find_named(names, selected)
        spec = replace(spec, node_names=[node.name for node in selected])
    count = sum(node.has_gpu for node in selected)
    unmatched: Finding | None = None
    if spec.selector_expression and not count:
        unmatched = unmatched_selector(spec.selector_expression, selected, _list_nodes(api, ""))
    if count or spec.min_nodes:
        print_note(str(unmatched or f"Checking {counted(count, 'GPU node')}."))
        spec_for = read_expectations(api, spec)
        with nullcontext() if spec.read_only else workspace(api, spec), live_status() as show_progress:
            report = validate(api, spec, spec_for=spec_for, on_progress=show_progress)
    else:
        report = Tally(spec, 0).report()
    if unmatched and not report["nodes"]:
        report["findings"].insert(0, to_json(unmatched))
    _complete_rows(api, spec, report, selected, kubectl_options)
    return report


def _list_nodes(api: Api, selector: str) -> list[Node]:
    return api.collect("/api/v1/nodes", read_node, labelSelector=selector)


def _complete_rows(api: Api, spec: Spec, report: Report, known: list[Node], kubectl_options: list[str]) -> None:
    """Adds each node's location, and to one that got no probe, the warnings that would have come with its result."""
    nodes = {node.name: node for node in known}
    if any(row["name"] not in nodes for row in report["nodes"]):
        # Some joined during the run. The report is worth more than their locations.
        with suppress(ApiError):
            nodes |= {node.name: node for node in _list_nodes(api, spec.selector_expression)}
    for row in report["nodes"]:
        if (node := nodes.get(row["name"])) is None:
            continue
        add_location(row, node, kubectl_options)
        if {"node-busy", "node-cordoned"}.intersection(row["codes"]):
            warnings = [each for each in warnings_for(node, spec) if each.code not in row["codes"]]
            row["codes"] += [each.code for each in warnings]
            report["findings"] += map(to_json, warnings)


def _usage_error(spec: Spec, message: str, fix: str, *, as_json: bool) -> int:
    empty = {**Tally(spec, 0).report(), "status": "failed"}
    return usage_error("eks-gpu doctor", message, fix, as_json=as_json, empty_result=empty)


def _duration(text: str) -> int:
    if (seconds := duration(text)) is None:
        raise argparse.ArgumentTypeError(f"{text!r} is not a duration such as 90, 90s or 20m")
    return seconds


def _count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of nodes")
    return int(text)


def _version(text: str) -> str:
    match = re.fullmatch(r"[vV]?([0-9]+(\.[0-9]+){0,2})", text)
    if match is None:
        raise argparse.ArgumentTypeError(f"{text!r} is not a version such as 12.8 or 580.173.02")
    return match[1]
