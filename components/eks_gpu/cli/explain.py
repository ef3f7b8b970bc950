"""`eks-gpu explain`: looks up a code, diagnoses pasted logs or events, or hands a pod to `stuck_pod`."""

import argparse
import json
import sys
from functools import partial
from pathlib import Path
from typing import BinaryIO

from ..catalog import codes
from ..catalog.codes import ALLOWABLE, CODES, ONLY_WARNINGS, error_if
from ..config.spelling import match, nearest
from ..contract.findings import Finding, has_errors, render, to_json
from ..diagnosis.diagnose import Explanation, explain_stream, finding
from ..diagnosis.tables import TABLE
from .cluster import add_connection_arguments
from .failure import fix_for_unreadable, usage_error
from .terminal import print_text

NOTHING_KNOWN = """\
No known fault shows in this text. That proves nothing: `eks-gpu doctor` tests the nodes themselves.
For a pod, `eks-gpu explain --pod POD` asks the cluster. Or collect more, and pipe it in again:
  A pod is pending or does not start:  kubectl describe pod POD
  A pod crashes:                       kubectl logs POD --all-containers --previous
  A node offers no GPU:                kubectl describe node NODE, and the device plugin's log there
  No node comes:                       the autoscaler's log, and aws eks describe-nodegroup
  A node does not join:                aws ec2 get-console-output --latest --output text --instance-id ID
  The GPU itself:                      nvidia-smi -q and dmesg, on the node
  A job on several GPUs:               its log, with NCCL_DEBUG=INFO set"""
UNRECOGNISED = "Unrecognised error lines. Their cause is not known, so this is no diagnosis:"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        nargs="?",
        metavar="CODE_OR_FILE",
        help="a finding's code; or logs, events or pod listings (default: standard input)",
    )
    parser.add_argument(
        "--pod",
        metavar="NAME",
        help="ask the cluster why this pod is pending or failing; only reads. A workload's name, bare or as in "
        "deployment/NAME or job/NAME, stands for its unhealthy pod, or for one that was never created",
    )
    parser.add_argument("-n", "--namespace", help="the pod's namespace (default: the kubeconfig context's)")
    add_connection_arguments(parser)


def run(args: argparse.Namespace) -> int:
    if misuse := _misuse(args):
        return usage_error("eks-gpu explain", *misuse, as_json=args.json)
    if args.pod is not None:
        # Imported here, so that a text is diagnosed without the Kubernetes client.
        from . import stuck_pod

        return stuck_pod.run(args)
    args.file = "-" if args.file is None else args.file
    code = match(args.file, [*TABLE, *CODES])
    if code and not Path(args.file).is_file():
        _print_entry(code, as_json=args.json)
        return 0
    try:
        explanation = _read(args.file)
    except OSError as error:
        message = f"cannot read {args.file[:200]}: {error.strerror}."
        return usage_error(
            "eks-gpu explain", message, _fix(args.file, error), as_json=args.json, code="file-unreadable"
        )
    return report(explanation, as_json=args.json)


def _misuse(args: argparse.Namespace) -> tuple[str, str] | None:
    """The message and the fix."""
    if args.pod is not None and args.file is not None:
        return "--pod reads the cluster, so it takes no file or code.", "give one or the other."
    if args.pod is None and (args.namespace or args.kubeconfig or args.context):
        return "--namespace, --kubeconfig and --context are only for --pod.", "add --pod NAME, or remove them."
    return None


def report(explanation: Explanation, *, as_json: bool, if_none: str = NOTHING_KNOWN) -> int:
    """Prints the explanation, and returns the exit status. An unrecognised line is no finding, and does not set it."""
    findings, lines = explanation.findings, explanation.unrecognised
    if as_json:
        quoted = {"unrecognised": lines} if lines else {}
        print(json.dumps({"findings": [to_json(found) for found in findings], **quoted}, indent=2))
    else:
        parts = [render(findings)] if findings else []
        if lines:
            parts.append("\n".join([UNRECOGNISED, *(f"  > {line}" for line in lines)]))
        print_text("\n\n".join(parts if findings else [*parts, if_none]))
    return int(has_errors(findings))


def _print_entry(code: str, *, as_json: bool) -> None:
    found = finding(code, "") if code in TABLE else _planning_entry(code)
    if as_json:
        print(json.dumps({"findings": [to_json(found)]}, indent=2))
        return
    examples = TABLE[code].examples if code in TABLE else ()
    print_text("\n".join([str(found), *(f"  It shows as: {example}" for example in examples)]))


def _planning_entry(code: str) -> Finding:
    fix = "it depends on the case, so follow the Fix line of the finding in which you met this code."
    if code in ALLOWABLE:
        fix += f" If the fact behind it has gone stale, add {code} to `allow`."
    return codes.finding(code, "", CODES[code], fix, severity=error_if(code not in ONLY_WARNINGS))


def _fix(argument: str, error: OSError) -> str:
    if not isinstance(error, FileNotFoundError) and " " not in argument:
        return fix_for_unreadable(error)
    if " " not in argument and (close := nearest(argument, [*TABLE, *CODES])):
        return f"check the path. Or did you mean the code {close}?"
    return "give a file or a finding's code. To explain a text, pipe it in: echo 'TEXT' | eks-gpu explain"


def _read(file: str) -> Explanation:
    if file != "-":
        with Path(file).open("rb") as stream:
            return _diagnose(stream)
    if sys.stdin.isatty():
        print("Paste the text, then press Ctrl-D.", file=sys.stderr)
    return _diagnose(sys.stdin.buffer)


def _diagnose(stream: BinaryIO) -> Explanation:
    return explain_stream(iter(partial(stream.read, 1 << 20), b""))
