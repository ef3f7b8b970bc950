"""Reads every kind of `cluster` argument into one form."""

import sys
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, NoReturn, TypeAlias

import pulumi
import pulumi_aws as aws
from pulumi import Output

from ..catalog.codes import refuse
from ..planning.world import Cluster
from .errors import ConfigError
from .lookups import is_blank, reason

if TYPE_CHECKING:
    import pulumi_eks as eks

ClusterInput: TypeAlias = "eks.Cluster | aws.eks.Cluster | str | Output[Any]"

_ATTRIBUTES = ("name", "arn", "version", "endpoint", "vpc_config")


@dataclass(frozen=True)
class ClusterRef:
    facts: Output[Cluster]
    kubeconfig: Output[str | None]
    """Where the cluster brings its own."""


@dataclass(frozen=True)
class NamedCluster:
    """A stack file's. Its kubeconfig goes to the fleet's own provider: a second one would replace every object."""

    name: pulumi.Input[str]
    kubeconfig: pulumi.Input[str] | None


def _is_component(cluster: object) -> bool:
    # Whoever holds one has imported the package; nobody else should pay for it.
    eks = sys.modules.get("pulumi_eks")
    return eks is not None and isinstance(cluster, eks.Cluster)


def check_cluster(cluster: object) -> None:
    if not (isinstance(cluster, str | Output | pulumi.Resource | NamedCluster) and cluster != ""):
        _refuse_kind()


def _refuse_kind() -> NoReturn:
    fix = "give a pulumi_eks.Cluster, an aws.eks.Cluster or a cluster's name."
    raise ConfigError([refuse("invalid-value", "cluster", "This is not a cluster.", fix)])


def read_cluster(cluster: Any, parent: pulumi.Resource) -> ClusterRef:
    if isinstance(cluster, Output):
        inner = cluster.apply(
            lambda value: _by_name(cluster, parent) if isinstance(value, str) else _read(value, parent)
        )
        return ClusterRef(inner.apply(lambda ref: ref.facts), inner.apply(lambda ref: ref.kubeconfig))
    return _read(cluster, parent)


def _read(cluster: Any, parent: pulumi.Resource) -> ClusterRef:
    if isinstance(cluster, str):
        return _by_name(cluster, parent)
    if isinstance(cluster, NamedCluster):
        return replace(_by_name(cluster.name, parent), kubeconfig=Output.from_input(cluster.kubeconfig))
    if _is_component(cluster):
        # Its own `cluster_security_group_id` is not EKS's. Its default nodes admit only its node group.
        extra = cluster.node_security_group_id
        return ClusterRef(cluster.eks_cluster.apply(lambda inner: _of_resource(inner, extra)), cluster.kubeconfig_json)
    if isinstance(cluster, aws.eks.Cluster):
        return ClusterRef(_of_resource(cluster, None), Output.from_input(None))
    _refuse_kind()


def _of_resource(cluster: Any, extra_group: Any) -> Output[Cluster]:
    return Output.all(
        **{name: getattr(cluster, name) for name in _ATTRIBUTES},
        authority=cluster.certificate_authority,
        network=cluster.kubernetes_network_config,
        extra_group=extra_group,
    ).apply(lambda values: _facts(**values))


def _by_name(name: pulumi.Input[str], parent: pulumi.Resource) -> ClusterRef:
    def not_found(error: Exception) -> NoReturn:
        message = f"The cluster cannot be read: {reason(error)}"
        fix = "check its name, the AWS provider's region and credentials, and the right eks:DescribeCluster."
        raise ConfigError([refuse("cluster-not-found", "cluster", message, fix)]) from None

    found = aws.eks.get_cluster_output(name=name, opts=pulumi.InvokeOptions(parent=parent)).recover(not_found)
    return ClusterRef(found.apply(_of_lookup), Output.from_input(None))


def _of_lookup(cluster: Any) -> Any:
    if is_blank(cluster):
        return pulumi.UNKNOWN
    return _facts(
        **{name: getattr(cluster, name) for name in _ATTRIBUTES},
        authority=cluster.certificate_authorities[0],
        network=cluster.kubernetes_network_configs[0],
        extra_group=None,
    )


def _facts(*, vpc_config: Any, authority: Any, network: Any, extra_group: str | None, **plain: str) -> Cluster:
    ipv6 = network.get("ip_family") == "ipv6"
    return Cluster(
        **plain,
        certificate_authority=authority["data"],
        ip_family="ipv6" if ipv6 else "ipv4",
        service_cidr=network["service_ipv6_cidr" if ipv6 else "service_ipv4_cidr"],
        vpc_id=vpc_config["vpc_id"],
        subnet_ids=tuple(sorted(vpc_config["subnet_ids"])),
        security_group_ids=tuple(filter(None, (vpc_config["cluster_security_group_id"], extra_group))),
    )
