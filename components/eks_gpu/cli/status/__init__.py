"""`eks-gpu status`: each GPU node's verdict, the age of its proof, and its GPUs in use and idle. It only reads."""

import argparse
import json
from dataclasses import replace

from ...contract.findings import Severity, has_errors, to_json
from ...kube.api import ApiError
from ...kube.objects import write_time
from ...validator.ending import finding_for_exception
from ..cluster import add_connection_arguments, connected, connection_options
from ..failure import UsageError, usage_error
from .survey import NodeStatus, Survey, survey
from .text import show


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_connection_arguments(parser)
    add = parser.add_argument
    add("-l", "--selector", default="", metavar="LABELS", help="show only the GPU nodes that match, as in kubectl")
    add("--strict", action="store_true", help="exit with 1 on a warning too, such as a controller that is down")


def run(args: argparse.Namespace) -> int:
    """Returns 1 if a node has failed or the nodes cannot be read, 2 for a usage error, and otherwise 0."""
    try:
        with connected(args) as api:
            found = survey(api, args.selector)
    except UsageError as problem:
        return usage_error(
            "eks-gpu status", problem.message, problem.fix, as_json=args.json, empty_result={"nodes": []}
        )
    except ApiError as problem:
        found = Survey([], [finding_for_exception(problem, "")], now=0)
    if args.strict:
        found = replace(found, findings=[replace(each, severity=Severity.ERROR) for each in found.findings])
    if args.json:
        result = {"nodes": list(map(_entry, found.nodes)), "findings": list(map(to_json, found.findings))}
        print(json.dumps(result, indent=2))
    else:
        show(found, connection_options(args))
    return int(has_errors(found.findings))


def _entry(each: NodeStatus) -> dict[str, object]:
    return {
        "name": each.node.name,
        "group": each.group,
        "status": each.status,
        "proven_at": None if each.proven_at is None else write_time(each.proven_at),
        "gpus": each.gpus,
        "gpus_in_use": each.gpus_in_use,
    }
