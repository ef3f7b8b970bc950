"""`eks-gpu doctor`: runs the validation from this machine, against any cluster in the user's kubeconfig."""

import argparse
import json
import re
from dataclasses import replace

from ...contract.report import is_error
from ...contract.spec import Spec
from ...kube.api import ApiError
from ...validator.ending import finding_for_exception
from ...validator.job.tally import Tally
from ...validator.signals import Interrupted, interruptible
from ..cluster import add_connection_arguments, add_image_argument, connected, connection_options, seconds_in
from ..failure import UsageError, usage_error
from .checks import add_check_arguments, checks_from
from .examination import examine, new_spec
from .lost_gpus import shorten_wait
from .text import show

_DEFAULT_TIMEOUT_SECONDS = 300
# A check's image has several gigabytes, and its pull must fit in the timeout.
_TIMEOUT_SECONDS_WITH_CHECKS = 900


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("nodes", nargs="*", metavar="NODE", help="probe these nodes or instance ids, even if cordoned (default: all)")
    add_connection_arguments(parser)
    add("-l", "--selector", default="", metavar="LABELS", help="check only the GPU nodes that match, as in kubectl")
    add(
        "--timeout",
        type=seconds_in,
        metavar="DURATION",
        help="how long to wait for nodes to pass, such as 90, 90s or 20m (default: 5m, 15m with --check, or no wait "
        "with --read-only; seconds for GPUs that are on record as lost)",
    )
    add_image_argument(parser)
    add("--driver-version", type=_version, metavar="VERSION", help="fail nodes that run another driver")
    add("--min-cuda-version", type=_version, metavar="VERSION", help="fail nodes whose driver is too old for this CUDA")
    add("--min-nodes", type=_count, default=0, metavar="N", help="fail unless at least this many GPU nodes join")
    add("--strict", action="store_true", help="exit with 1 unless every node was probed")
    add("--read-only", action="store_true", help="create nothing; this finds many faults, but no node can pass")
    add_check_arguments(parser)


def run(args: argparse.Namespace) -> int:
    """Returns the exit status: 0 without an error finding, 1 with one, and 2 for a usage error."""
    spec = _spec(args)
    with interruptible():
        try:
            _check_arguments(args)
            spec = replace(spec, checks=checks_from(args))
            # Someone who gives a timeout may be about to repair the node.
            review = shorten_wait if args.timeout is None else None
            with connected(args) as api:
                report = examine(api, spec, args.nodes, connection_options(args), review)
        except UsageError as problem:
            return _usage_error(spec, problem.message, problem.fix, as_json=args.json)
        except (ApiError, Interrupted) as problem:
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
    default_timeout = 0 if args.read_only else _TIMEOUT_SECONDS_WITH_CHECKS if args.check else _DEFAULT_TIMEOUT_SECONDS
    return new_spec(
        image=args.image,
        timeout_seconds=default_timeout if args.timeout is None else args.timeout,
        strict=args.strict,
        has_named_nodes=bool(args.nodes),
        selector=args.selector,
        read_only=args.read_only,
        min_nodes=args.min_nodes,
        driver_version=args.driver_version,
        min_cuda_version=args.min_cuda_version,
    )


def _usage_error(spec: Spec, message: str, fix: str, *, as_json: bool) -> int:
    empty = {**Tally(spec, 0).report(), "status": "failed"}
    return usage_error("eks-gpu doctor", message, fix, as_json=as_json, empty_result=empty)


def _count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of nodes")
    return int(text)


def _version(text: str) -> str:
    match = re.fullmatch(r"[vV]?([0-9]+(\.[0-9]+){0,2})", text)
    if match is None:
        raise argparse.ArgumentTypeError(f"{text!r} is not a version such as 12.8 or 580.173.02")
    return match[1]
