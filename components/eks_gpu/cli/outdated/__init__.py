"""`eks-gpu outdated`: every GPU group and pool of a cluster, beside the newest release."""

import argparse
import json
import os
import re
from collections import Counter
from collections.abc import Callable
from functools import partial

from ...catalog.codes import error, warning
from ...contract.findings import Finding, has_errors, render, to_json
from ...kube.api import ApiError, Json, read_in_parallel
from ...kube.kubeconfig import UnusableKubeconfigError
from ..aws_errors import AWS_ERRORS, cause_of
from ..failure import USAGE_ERROR, usage_error
from ..terminal import live_status, print_table, print_text
from . import karpenter_pools
from .account import Account
from .comparison import Comparison, compare
from .gpu_nodes import GpuNodes, read_node_group, with_successors

_HEADER = ["NAME", "KIND", "RELEASE", "NEWEST", "DRIVER", "STATUS"]
_CLUSTER_ARN = re.compile(r"arn:[\w-]+:eks:(?P<region>[\w-]+):[0-9]{12}:cluster/(?P<name>.+)")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("cluster", metavar="CLUSTER", help="its name or its ARN")
    parser.add_argument("--region", help="the cluster's region (default: AWS_REGION, or the profile's)")
    parser.add_argument("--profile", metavar="NAME", help="the AWS profile (default: the usual credentials)")


def run(args: argparse.Namespace) -> int:
    """Returns 0 if nothing is outdated, 1 if something is, and 2 if AWS did not say."""
    arn = _CLUSTER_ARN.fullmatch(args.cluster.strip())
    name = arn["name"] if arn else args.cluster.strip()
    # Unlike the AWS CLI and Pulumi, boto3 reads only AWS_DEFAULT_REGION.
    region = args.region or (arn["region"] if arn else os.environ.get("AWS_REGION"))
    try:
        with live_status(in_a_pipe=False) as show:
            compared, findings = _survey(Account(name, profile=args.profile, region=region), show)
    except AWS_ERRORS as problem:
        code, fix = cause_of(problem)
        message = f"cannot read the cluster: {str(problem).rstrip('.')}."
        return usage_error("eks-gpu outdated", message, fix, as_json=args.json, code=code, empty_result={"groups": {}})
    if args.json:
        entries = {name: vars(each) for name, each in compared.items()}
        print(json.dumps({"groups": entries, "findings": list(map(to_json, findings))}, indent=2))
    elif compared:
        print_table(_HEADER, [_row(name, each) for name, each in compared.items()])
        print_text(f"\n{render(findings)}")
    else:
        print_text(f"No GPU group or pool was found in {name}." + (f"\n\n{render(findings)}" if findings else ""))
    return USAGE_ERROR if has_errors(findings) else int(any(each.status == "outdated" for each in compared.values()))


def _survey(account: Account, show: Callable[[str], None]) -> tuple[dict[str, Comparison], list[Finding]]:
    """A group that cannot be read gets a finding, and the others are still compared."""
    show(f"Reading {account.cluster_name}")
    cluster, findings, found = account.cluster(), list[Finding](), list[GpuNodes]()
    show("Reading the node groups")
    for nodes, failure in read_in_parallel(partial(_read_group, account), account.node_group_names()):
        found += filter(None, [nodes])
        findings += filter(None, [failure])
    found = with_successors(found)
    show("Reading the pools")
    try:
        found += _read_pools(account, cluster, findings)
    except AWS_ERRORS as problem:
        findings.append(_lookup_failed("pools", problem))
    named = _by_name(found)
    results = read_in_parallel(lambda name: _compare(account, name, named[name]), list(named))
    findings += (finding for _, finding in results if finding)
    return {name: comparison for name, (comparison, _) in zip(named, results, strict=True)}, findings


def _read_group(account: Account, name: str) -> tuple[GpuNodes | None, Finding | None]:
    try:
        return read_node_group(account, name), None
    except AWS_ERRORS as problem:
        return None, _lookup_failed(name, problem)


def _compare(account: Account, name: str, nodes: GpuNodes) -> tuple[Comparison, Finding | None]:
    try:
        return compare(account, name, nodes)
    except AWS_ERRORS as problem:
        release = nodes.image.release if nodes.image else None
        return Comparison(nodes.kind, nodes.resource, "unknown", release), _lookup_failed(name, problem)


def _read_pools(account: Account, cluster: Json, findings: list[Finding]) -> list[GpuNodes]:
    try:
        return list(karpenter_pools.from_kubernetes(account, cluster))
    except (ApiError, UnusableKubeconfigError) as problem:
        message = f"The Kubernetes API cannot be read, so a pool shows only if it has instances: {problem}."
        fix = "install the AWS CLI, and let these credentials list NodePools, NodeClaims and EC2NodeClasses from here."
        findings.append(warning("lookup-failed", "pools", message, fix))
        return list(karpenter_pools.from_instances(account))


def _by_name(found: list[GpuNodes]) -> dict[str, GpuNodes]:
    """By the name in the stack file. Where two share that, as during a replacement, by their names in the cluster."""
    counts = Counter(nodes.our_name or nodes.resource for nodes in found)
    named: dict[str, GpuNodes] = {}
    for nodes in found:
        name = nodes.our_name if nodes.our_name and counts[nodes.our_name] == 1 else nodes.resource
        named[f"{nodes.kind}/{name}" if name in named else name] = nodes
    return dict(sorted(named.items()))


def _lookup_failed(name: str, problem: Exception) -> Finding:
    return error("lookup-failed", name, f"It cannot be compared: {str(problem).rstrip('.')}.", cause_of(problem)[1])


def _row(name: str, each: Comparison) -> list[str]:
    driver = _driver_text(each.driver_version, each.driver_branch)
    if each.status == "outdated":
        newest = _driver_text(each.newest_driver_version, each.newest_driver_branch)
        is_same = each.driver_version is not None and each.driver_version == each.newest_driver_version
        driver += ", unchanged" if is_same else f" -> {newest}"
    return [name, each.kind, each.release or "-", each.newest_release or "-", driver, each.status]


def _driver_text(version: str | None, branch: str | None) -> str:
    return version or (f"branch {branch} expected" if branch else "unknown")
