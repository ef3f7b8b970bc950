"""Finds the pod that the user means, or why it was never created."""

import argparse
import difflib
import re
from contextlib import suppress
from dataclasses import replace
from functools import partial
from urllib.parse import quote as url_quote

from ...config.spelling import either, quote
from ...contract.findings import Finding
from ...diagnosis.diagnose import diagnose, finding
from ...kube.api import Api, ApiError, Json
from ...kube.refusals import read_refusals
from ..failure import UsageError
from .workloads import Member, Workload, choose, kind_named, with_parent, workloads_of

_NAME = re.compile(r"[a-z0-9]([a-z0-9.-]*[a-z0-9])?")

Found = tuple[Json | Finding, str]
"""The pod, or why there is none. Then, if the user named a workload, a sentence on which of its pods was taken."""


def find_pod(api: Api, args: argparse.Namespace) -> Found:
    """The name is a pod's or a workload's: bare, as kubectl's KIND/NAME, or as NAMESPACE/NAME. Raises UsageError."""
    prefix, _, name = args.pod.strip().lower().rpartition("/")
    kind, given = kind_named(prefix), (args.namespace or "").strip()
    in_name = "" if kind or re.fullmatch(r"(po|pods?)?", prefix) else prefix
    if given and in_name not in ("", given):
        raise UsageError(f"{quote(args.pod)} is not a pod in {given}.", "give the name that `kubectl get pods` shows.")
    namespace = given or in_name or api.namespace
    if not (_NAME.fullmatch(name) and _NAME.fullmatch(namespace)):
        raise UsageError(
            f"{quote(args.pod)} in {quote(namespace)} cannot be a pod's name and namespace.",
            "give the name that `kubectl get pods` shows, and its namespace with --namespace.",
        )
    if not kind:
        if found := _pod_or_workload(api, namespace, name):
            return found
        raise _no_such_pod(api, namespace, name)
    # A namespace may be named like a kind, such as job. The user need not have any right in one of that name.
    with suppress(UsageError):
        if given in ("", prefix) and (found := _pod_or_workload(api, prefix, name)):
            return found
    if found := _of_workload(api, namespace, kind, name):
        return found
    raise _no_such_workload(api, namespace, kind, name)


def _pod_or_workload(api: Api, namespace: str, name: str) -> Found | None:
    try:
        item = api.find(f"{_pods(namespace)}/{url_quote(name)}")
    except ApiError as problem:
        raise _forbidden(problem, "get") from None
    if item:
        return item, ""
    # The name may be a mistyped pod's, so it is no news that the pods cannot be listed.
    with suppress(UsageError):
        return _of_workload(api, namespace, "", name)
    return None


def _of_workload(api: Api, namespace: str, kind: str, name: str) -> Found | None:
    """An empty `kind` stands for any."""
    try:
        members = api.collect(_pods(namespace), partial(Member.read, kind, name))
    except ApiError as problem:
        raise _forbidden(problem, "list") from None
    last_created = max((each.pod.created for each in members), default=0)
    if refusal := _never_created(api, namespace, kind, name, since=last_created):
        return refusal, ""
    return choose(members) if members else None


def _never_created(api: Api, namespace: str, kind: str, name: str, since: float) -> Finding | None:
    """A pod that admission refuses never exists, so it shows only in its workload's events."""
    with suppress(ApiError):
        for refusal in sorted(read_refusals(api, namespace).values(), key=lambda each: each.time, reverse=True):
            workloads = with_parent(Workload(refusal.kind, refusal.name))
            if refusal.time >= since and any(each.is_named(kind, name) for each in workloads):
                path = f"{refusal.kind} {namespace}/{refusal.name}"
                known = diagnose(refusal.message, path=path)
                cause = known[0] if known else finding("pod-refused", path, f'Seen: "{refusal.message}".')
                return replace(cause, message=f"It cannot create its pod. {cause.message}")
    return None


def _pods(namespace: str) -> str:
    return f"/api/v1/namespaces/{namespace}/pods"


def _forbidden(problem: ApiError, verb: str) -> Exception:
    """The usage error for a missing right. Any other problem is returned as it is."""
    if problem.status != 403:
        return problem
    fix = f"check --namespace and --context, or ask for the right to {verb} pods there."
    return UsageError(f"you may not read the pod: {problem.reason}.", fix)


def _no_such_workload(api: Api, namespace: str, kind: str, name: str) -> UsageError:
    message = f"the namespace {namespace} has no pod of a {kind} named {quote(name)}."
    with suppress(ApiError):
        workloads = {each for owners in api.collect(_pods(namespace), workloads_of) for each in owners}
        known = [each for each in workloads if each.kind == kind_named(each.kind.lower())]
        names = difflib.get_close_matches(name, {each.name for each in known}, n=1)
        if close := sorted(f"{each.kind.lower()}/{each.name}" for each in known if each.name in names):
            return UsageError(f"{message} Did you mean {either(close)}?", "correct the kind or the name.")
    describe = f"kubectl describe {kind.lower()}/{name} --namespace {namespace}"
    return UsageError(message, f"check --namespace and --context. `{describe}` shows whether it should have any.")


def _no_such_pod(api: Api, namespace: str, name: str) -> UsageError:
    message = f"the namespace {namespace} has no pod named {quote(name)}."
    with suppress(ApiError):
        names = api.collect(_pods(namespace), lambda item: str(item["metadata"]["name"]))
        if close := [each for each in names if each.startswith(name)][:3] or difflib.get_close_matches(name, names):
            return UsageError(f"{message} Did you mean {either(close)}?", "give the pod's whole name.")
    with suppress(ApiError):
        selector = f"metadata.name={name}"
        if others := api.collect(
            "/api/v1/pods", lambda item: str(item["metadata"]["namespace"]), fieldSelector=selector
        ):
            return UsageError(f"{message} There is one in {either(others[:3])}.", f"add --namespace {others[0]}.")
    return UsageError(message, "check --namespace and --context. `kubectl get pods --all-namespaces` lists the pods.")
