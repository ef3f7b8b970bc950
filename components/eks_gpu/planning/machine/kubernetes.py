"""The nodes' Kubernetes version."""

from collections.abc import Iterator

from ...amis.family import Machine
from ...catalog import versions
from ...catalog.codes import error, error_if, finding, warning
from ...catalog.versions import dotted
from ...contract.findings import Finding
from ...contract.versions import numbers
from ..facts import AwsFacts

_MAX_SKEW = 3


def check(
    machine: Machine, pinned: str | None, facts: AwsFacts, *, is_new: bool, is_managed: bool
) -> Iterator[Finding]:
    if machine.kubernetes is None:
        return
    path, version = "`kubernetes_version`", dotted(machine.kubernetes)
    supported = f"use {dotted(versions.OLDEST_SUPPORTED_KUBERNETES)} to {dotted(versions.NEWEST_KUBERNETES)}."
    if machine.kubernetes < versions.OLDEST_SUPPORTED_KUBERNETES:
        message = f"EKS's extended support for Kubernetes {version} has ended."
        is_impossible = is_new and machine.kubernetes < versions.OLDEST_KUBERNETES
        yield finding("kubernetes-unsupported", path, message, supported, severity=error_if(is_impossible))
    elif machine.kubernetes > versions.NEWEST_KUBERNETES:
        yield warning("kubernetes-unsupported", path, f"Kubernetes {version} is newer than the catalog.", supported)
    # A custom image's kubelet version is known only if the user has set `kubernetes_version`.
    if facts.cluster is None or (machine.custom_image and not pinned):
        return
    behind = numbers(facts.cluster.version)[1] - machine.kubernetes[1]
    comparison = f"The nodes' Kubernetes is {version} and the cluster's is {facts.cluster.version}"
    match_cluster = f"set `kubernetes_version` to {facts.cluster.version}."
    if behind < 0:
        yield error(
            "kubernetes-skew",
            path,
            f"{comparison}: nodes may not be newer.",
            f"upgrade the cluster, or {match_cluster}",
        )
    elif behind > _MAX_SKEW:
        yield error("kubernetes-skew", path, f"{comparison}: nodes may be {_MAX_SKEW} versions behind.", match_cluster)
    elif behind and not pinned:
        yield warning("kubernetes-skew", path, f"{comparison}. They are held there.", f"to roll them, {match_cluster}")
    elif behind and is_new and is_managed:
        yield warning(
            "kubernetes-skew", path, f"{comparison}. EKS may create groups only at the cluster's.", match_cluster
        )
