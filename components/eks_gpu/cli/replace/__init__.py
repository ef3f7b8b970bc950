"""`eks-gpu replace NODE`: asks, drains the node, terminates it, and waits for the successor's verdict.

It works on any GPU node of an Auto Scaling group, Karpenter or Auto Mode, and checks first that it can finish. If the
node is already being removed, as after an interrupted run, it only waits.
"""

import argparse
import json
from dataclasses import replace

from ...catalog.codes import error
from ...contract.findings import Finding, Severity, has_errors, to_json
from ...contract.names import NODE_POOL_LABEL
from ...contract.report_text import paragraphs
from ...kube.api import Api, ApiError
from ...kube.objects import Node
from ...kube.scheduling import leaving_taint
from ...validator.ending import finding_for_exception
from ...validator.signals import Interrupted, interruptible
from ..cluster import add_connection_arguments, add_image_argument, connected, list_nodes, seconds_in
from ..failure import UsageError, usage_error
from ..nodes import find_named, instance_id, is_canary
from ..terminal import print_note, print_text
from .interface import StoppedError, Supplier
from .node_claim import NodeClaim
from .question import check_terminal, confirm, describe
from .removal import Removal
from .successor import Outcome, SuccessorWait


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("node", metavar="NODE", help="its name or its instance id")
    add("-y", "--yes", action="store_true", help="do not ask first; needed where there is no terminal")
    add_connection_arguments(parser)
    add("--profile", metavar="NAME", help="the AWS profile, for a group's node (default: the usual credentials)")
    add("--region", help="the node's region (default: the one that the node reports)")
    meaning = "how long a disruption budget may keep every remaining pod from leaving (default: %(default)s)"
    add("--drain-timeout", type=seconds_in, default="5m", metavar="DURATION", help=meaning)
    meaning = "how long to wait for the successor's verdict (default: %(default)s)"
    add("--timeout", type=seconds_in, default="40m", metavar="DURATION", help=meaning)
    add_image_argument(parser)
    add("--strict", action="store_true", help="exit with 1 on a warning too, such as a successor that is not proven")


def run(args: argparse.Namespace) -> int:
    """Returns 0 without an error finding, 1 with one, and 2 if it refused to start."""
    with interruptible():
        try:
            if not args.yes:
                check_terminal()
            with connected(args) as api:
                outcome = _replace(api, args)
        except UsageError as problem:
            return usage_error("eks-gpu replace", problem.message, problem.fix, as_json=args.json, code=problem.code)
        except (StoppedError, ApiError, Interrupted) as problem:
            outcome = Outcome("The node was not replaced.", [_finding_for(problem, "run it again.")])
    findings = [replace(each, severity=Severity.ERROR) if args.strict else each for each in outcome.findings]
    if args.json:
        print_note(outcome.headline)
        print(json.dumps({"findings": list(map(to_json, findings))}, indent=2))
    else:
        print_text("\n\n".join([outcome.headline, *paragraphs(list(map(to_json, findings)))]))
    return int(has_errors(findings))


def _replace(api: Api, args: argparse.Namespace) -> Outcome:
    (node,) = find_named([args.node], list_nodes(api))
    supplier = _supplier_of(api, node, args)
    removal = Removal(api, node, args.drain_timeout)
    if is_left_alone := supplier.is_terminating() or _is_being_removed(node):
        print_note(f"{node.name} is leaving already, so this only waits for its successor.")
    else:
        print_note(describe(api, node, supplier, removal.residents()))
        if not (args.yes or confirm(node)):
            declined = error("replace-stopped", node.name, "The answer was not yes.", "answer y to replace it.")
            return Outcome("Nothing was changed.", [declined])
    try:
        if not is_left_alone:
            removal.run(supplier)
            print_note(f"{node.name} is being terminated. Ctrl-C now stops only the wait.")
        return SuccessorWait(api, node, supplier, timeout=args.timeout, image=args.image).run()
    except (StoppedError, ApiError, Interrupted, UsageError) as problem:
        if is_left_alone or removal.has_terminated:
            found = _finding_for(problem, "`eks-gpu status` shows the successor when it joins.")
            return Outcome(f"{node.name} is leaving, and its successor's verdict is not known.", [found])
        headline = f"{node.name} was not replaced. Pods that were evicted do not move back."
        return Outcome(headline, [_finding_for(problem, "run it again.")])


def _supplier_of(api: Api, node: Node, args: argparse.Namespace) -> Supplier:
    if is_canary(node):
        message = f"{node.name} is a canary, which gets no successor."
        raise UsageError(message, "leave it: the `pulumi up` that started it deletes it.", "node-not-replaceable")
    if NODE_POOL_LABEL in node.labels:
        return NodeClaim(api, node)
    if instance_id(node) is None:
        fix = "drain it, and replace it with the tool that made it."
        raise UsageError(f"{node.name} is not an EC2 instance.", fix, "node-not-replaceable")
    # boto3 is slow to import, and a pool's node does without it.
    from .scaling_group import ScalingGroup

    return ScalingGroup(api, node, profile=args.profile, region=args.region)


def _is_being_removed(node: Node) -> bool:
    """By an autoscaler or a termination handler. Kubernetes's own taints only say that the machine is off."""
    taint = leaving_taint(node)
    return taint is not None and not taint.startswith("node.")


def _finding_for(problem: BaseException, next_step: str) -> Finding:
    if isinstance(problem, StoppedError):
        return problem.finding
    if isinstance(problem, ApiError):
        return finding_for_exception(problem, "")
    message = f"It stopped: {problem.message}" if isinstance(problem, UsageError) else "It was interrupted."
    return error("replace-stopped", "", message, next_step)
