"""Reads every kind of `cluster` argument into one form."""

import sys
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, NoReturn, TypeAlias, TypeVar

import pulumi
import pulumi_aws as aws
from pulumi import Output

from ...catalog.codes import error
from ...planning.facts import Cluster
from ..errors import ConfigError
from ..pulumi_internals import wait_for
from .environment import Environment
from .lookups import error_text, is_blank

if TYPE_CHECKING:
    import pulumi_eks as eks

T = TypeVar("T")
ClusterInput: TypeAlias = "eks.Cluster | aws.eks.Cluster | str | Output[Any]"

_ATTRIBUTES = ("name", "arn", "version", "endpoint", "vpc_config")
_OUTPUTS = "the cluster's outputs"


@dataclass(frozen=True)
class ClusterRef:
    facts: Output[Cluster]
    given_kubeconfig: Output[str | None]
    """The kubeconfig that a stack file gave."""
    component: "Output[eks.Cluster | None] | None" = None
    """None where the argument plainly is no pulumi_eks.Cluster."""
    _derived: dict[tuple[object, ...], Output[Any]] = field(default_factory=dict, init=False)

    async def read_component(self) -> "eks.Cluster | None":
        """The pulumi_eks.Cluster, if it is one. It is known even while its outputs are not."""
        return None if self.component is None else await wait_for(self.component)

    def derive(self, function: Callable[..., T], *arguments: Hashable) -> Output[T]:
        """`function(facts, *arguments)`, as one Output that all groups share."""
        key = (function, *arguments)
        if key not in self._derived:
            self._derived[key] = self.facts.apply(lambda facts: function(facts, *arguments))
        return self._derived[key]


@dataclass(frozen=True)
class NamedCluster:
    """A stack file's cluster. Its kubeconfig goes to the fleet's own provider: a second would replace every object."""

    name: pulumi.Input[str]
    kubeconfig: pulumi.Input[str] | None


def _is_component(cluster: object) -> bool:
    # Importing pulumi_eks is slow, and a program that has such a cluster has imported it already.
    eks = sys.modules.get("pulumi_eks")
    return eks is not None and isinstance(cluster, eks.Cluster)


def check_cluster(cluster: object) -> None:
    if not (isinstance(cluster, str | Output | pulumi.Resource | NamedCluster) and cluster != ""):
        _refuse_kind()


def _refuse_kind() -> NoReturn:
    fix = "give a pulumi_eks.Cluster, an aws.eks.Cluster or a cluster's name."
    raise ConfigError([error("invalid-value", "cluster", "This is not a cluster.", fix)])


def read_cluster(cluster: Any, parent: pulumi.Resource, environment: Environment) -> ClusterRef:
    if isinstance(cluster, Output):
        inner = cluster.apply(
            lambda value: (
                _by_name(cluster, parent, environment) if isinstance(value, str) else _read(value, parent, environment)
            )
        )
        component: Output[Any] = inner.apply(lambda ref: Output.from_input(ref.component))
        return ClusterRef(inner.apply(lambda ref: ref.facts), Output.from_input(None), component)
    return _read(cluster, parent, environment)


def _read(cluster: Any, parent: pulumi.Resource, environment: Environment) -> ClusterRef:
    if isinstance(cluster, str):
        return _by_name(cluster, parent, environment)
    if isinstance(cluster, NamedCluster):
        return replace(
            _by_name(cluster.name, parent, environment), given_kubeconfig=Output.from_input(cluster.kubeconfig)
        )
    if _is_component(cluster):
        # Its own `cluster_security_group_id` is not EKS's, so that comes from the inner resource.
        mapped_roles: Output[list[str]] = Output.from_input(_mapped_roles(cluster))
        own = {"node_security_group": cluster.node_security_group_id, "mapped_roles": mapped_roles}
        facts = cluster.eks_cluster.apply(
            lambda inner: _of_resource(environment.provided(inner, _OUTPUTS), environment, **own)
        )
        return ClusterRef(facts, Output.from_input(None), Output.from_input(cluster))
    if isinstance(cluster, aws.eks.Cluster):
        return ClusterRef(_of_resource(cluster, environment), Output.from_input(None))
    _refuse_kind()


async def _mapped_roles(cluster: "eks.Cluster") -> list[str]:
    """A role that does not exist yet is left out, since it must not make the whole cluster unknown in a preview."""
    arns = [await wait_for(role.arn) for role in await wait_for(cluster.instance_roles) or ()]
    return [arn for arn in arns if arn]


def _of_resource(cluster: Any, environment: Environment, **of_component: Any) -> Output[Cluster]:
    # An access configuration that is not known yet must not make the whole cluster unknown.
    access: Output[Any] = Output.from_input(wait_for(cluster.access_config))
    compute: Output[Any] = Output.from_input(wait_for(cluster.compute_config))

    def read(values: dict[str, Any]) -> Cluster:
        with environment.reading(_OUTPUTS):
            return _facts(environment, **values)

    return Output.all(
        **{name: getattr(cluster, name) for name in _ATTRIBUTES},
        authority=cluster.certificate_authority,
        network=cluster.kubernetes_network_config,
        access=access,
        compute=compute,
        role_arn=cluster.role_arn,
        **of_component,
    ).apply(read)


def _by_name(name: pulumi.Input[str], parent: pulumi.Resource, environment: Environment) -> ClusterRef:
    def not_found(cause: Exception) -> NoReturn:
        message = f"The cluster cannot be read: {error_text(cause)}"
        fix = "check its name, the AWS provider's region and credentials, and the right eks:DescribeCluster."
        fix = environment.fix_for_failed_lookup(fix)
        raise ConfigError([error("cluster-not-found", "cluster", message, fix)]) from None

    found = aws.eks.get_cluster_output(name=name, opts=pulumi.InvokeOptions(parent=parent)).recover(not_found)
    return ClusterRef(found.apply(lambda cluster: _of_lookup(cluster, environment)), Output.from_input(None))


def _of_lookup(cluster: Any, environment: Environment) -> Any:
    if is_blank(cluster):
        return pulumi.UNKNOWN
    with environment.reading(_OUTPUTS):
        return _facts(
            environment,
            **{name: getattr(cluster, name) for name in _ATTRIBUTES},
            authority=cluster.certificate_authorities[0],
            network=cluster.kubernetes_network_configs[0],
            access=next(iter(cluster.access_configs or ()), None),
            compute=next(iter(cluster.compute_configs or ()), None),
            role_arn=cluster.role_arn,
        )


def _facts(
    environment: Environment,
    *,
    vpc_config: Any,
    authority: Any,
    network: Any,
    access: Any,
    compute: Any,
    role_arn: str | None,
    node_security_group: str | None = None,
    mapped_roles: list[str] | None = None,
    **plain: Any,
) -> Cluster:
    own_group = vpc_config["cluster_security_group_id"]
    ipv6 = network.get("ip_family") == "ipv6"
    return Cluster(
        **{name: environment.provided(value, _OUTPUTS) for name, value in plain.items()},
        certificate_authority=authority["data"],
        ip_family="ipv6" if ipv6 else "ipv4",
        service_cidr=network["service_ipv6_cidr" if ipv6 else "service_ipv4_cidr"],
        vpc_id=vpc_config["vpc_id"],
        subnet_ids=tuple(sorted(vpc_config["subnet_ids"])),
        security_group_id=own_group,
        # With skip_default_security_groups, pulumi-eks gives EKS's own under this name.
        node_security_group_id=None if node_security_group == own_group else node_security_group,
        authentication_mode=access.get("authentication_mode") if access else None,
        mapped_role_arns=None if mapped_roles is None else tuple(mapped_roles),
        has_auto_mode=bool(compute and compute.get("enabled")),
        role_arn=role_arn,
    )
