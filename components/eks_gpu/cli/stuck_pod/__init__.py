"""`eks-gpu explain --pod`: why a pod is pending or failing, from the live cluster. It only reads."""

import argparse
import json
import re
from dataclasses import replace

from ...contract.findings import Finding, has_errors, render, to_json
from ...diagnosis.diagnose import finding
from ...kube.api import Api, ApiError, Response
from ...validator.ending import finding_for_exception
from ..cluster import connected
from ..failure import UsageError, usage_error
from ..terminal import print_text
from .case import Case
from .failing import why_failing
from .lookup import find_pod
from .pending import why_pending

_MOST_UNREAD = 6


def run(args: argparse.Namespace) -> int:
    """Returns 1 if it has found a cause or cannot reach the cluster, 2 for a usage error, and otherwise 0."""
    try:
        with connected(args) as api:
            findings, state, pod = explain_pod(api, args)
    except UsageError as problem:
        return usage_error("eks-gpu explain", problem.message, problem.fix, as_json=args.json)
    except ApiError as problem:
        findings, state, pod = [finding_for_exception(problem, "")], "", None
    if args.json:
        print(json.dumps({"findings": list(map(to_json, findings)), **({"pod": pod} if pod else {})}, indent=2))
    else:
        print_text("\n".join(filter(None, [state, render(findings)])))
    return int(has_errors(findings))


def explain_pod(api: Api, args: argparse.Namespace) -> tuple[list[Finding], str, str | None]:
    """At most one cause, then what could not be read. Also returns the pod's state in words, and its NAMESPACE/NAME."""
    found, choice = find_pod(api.with_attempts(3), args)
    if isinstance(found, Finding):
        return [found], "", None
    unread: dict[str, str] = {}

    def note(path: str, response: Response) -> None:
        # 400 is the answer for a log that does not exist yet, and 404 for an object or a kind that does not exist.
        if response.status in (200, 400, 404, 410):
            unread.pop(path, None)
        else:
            unread[path] = _reason(path, response)

    case = Case(api.with_attempts(2).observed(note), found)
    cause = why_pending(case) if case.waits_for_a_node else why_failing(case)
    findings = [cause] if cause else []
    if unread:
        findings.append(
            finding("evidence-unread", case.path, " ".join([*dict.fromkeys(unread.values())][:_MOST_UNREAD]))
        )
    findings = [replace(each, message=case.secrets.hide_shapes(each.message)) for each in findings]
    return findings, f"{choice}\n{case.state}".lstrip(), str(case.pod)


def _reason(path: str, response: Response) -> str:
    error = ApiError("GET", path, response)
    if refused := re.search(r'cannot (\w+) resource "([^"]+)"(?:.* namespace "([^"]+)")?', error.reason):
        verb, resource, namespace = refused.groups()
        return f"You may not {verb} {resource}" + (f" in {namespace}." if namespace else ".")
    return f"{str(error)[:250].rstrip('.')}."
