"""The public components."""

import inspect
from collections.abc import Mapping
from typing import Any, Unpack

import pulumi
from pulumi import Output

from ..config.args import FleetArgs, GpuNodeGroupArgs, GpuNodePoolArgs, GpuValidationArgs, KarpenterArgs
from ..config.deferred import map_leaves
from ..contract.report import Report
from ..planning.karpenter_install.installation import KarpenterRequest
from ..planning.naming import Identity
from ..planning.request import FleetRequest
from ..planning.validation import plan_foreign_validation
from .errors import PROGRAM_DIALECT, ConfigError, errors_about, refuse_errors, report_findings
from .fleet_resources import declare_fleet
from .karpenter.releases import KarpenterReleases, refuse_a_second
from .outputs import NodeGroupOutputs, NodePoolOutputs
from .resolve.cluster_access import check_access
from .resolve.cluster_ref import ClusterInput, check_cluster, read_cluster
from .resolve.environment import ClusterApi, current_environment
from .resolve.kubernetes_provider import kubernetes_provider
from .scope import Scope
from .validator.results import validate_foreign_nodes


class GpuFleet(pulumi.ComponentResource):
    """GPU node groups and pools on one cluster. Each gets the NVIDIA software that it lacks, and is validated."""

    node_groups: dict[str, NodeGroupOutputs]
    """The outputs of each group, by name."""
    node_pools: dict[str, NodePoolOutputs]
    """The outputs of each pool, by name."""
    kubernetes_provider: pulumi.ProviderResource

    def __init__(
        self, name: str, *, cluster: ClusterInput, opts: pulumi.ResourceOptions | None = None, **args: Unpack[FleetArgs]
    ) -> None:
        request = FleetRequest.for_fleet(_identity(name), _with_outputs(args), PROGRAM_DIALECT.get())
        self._declare(request, cluster, opts)

    def _declare(self, request: FleetRequest, cluster: object, opts: pulumi.ResourceOptions | None) -> None:
        token = "eks-gpu:index:GpuFleet"
        with errors_about(token, request.identity.name):
            check_cluster(cluster)
            refuse_errors(request.draft.findings)
            super().__init__(token, request.identity.name, None, opts)
            outputs, self.kubernetes_provider = declare_fleet(self, request, cluster, opts)
        self.node_groups = {name: each for name, each in outputs.items() if isinstance(each, NodeGroupOutputs)}
        self.node_pools = {name: each for name, each in outputs.items() if isinstance(each, NodePoolOutputs)}
        self.register_outputs({})


class RequestedFleet(GpuFleet):
    """For the stack program, which has already checked its request so as not to create a cluster for a bad one."""

    def __init__(self, request: FleetRequest, cluster: object, opts: pulumi.ResourceOptions) -> None:
        self._declare(request, cluster, opts)


class GpuNodeGroup(pulumi.ComponentResource, NodeGroupOutputs):
    """A fleet of one group, with flat arguments. The fleet and the group both take `name`."""

    kubernetes_provider: pulumi.ProviderResource

    def __init__(
        self,
        name: str,
        *,
        cluster: ClusterInput,
        opts: pulumi.ResourceOptions | None = None,
        **args: Unpack[GpuNodeGroupArgs],
    ) -> None:
        _declare_fleet_of_one(self, "eks-gpu:index:GpuNodeGroup", "node_groups", name, cluster, opts, args)


class GpuNodePool(pulumi.ComponentResource, NodePoolOutputs):
    """A fleet of one pool, with flat arguments. The fleet and the pool both take `name`."""

    kubernetes_provider: pulumi.ProviderResource

    def __init__(
        self,
        name: str,
        *,
        cluster: ClusterInput,
        opts: pulumi.ResourceOptions | None = None,
        **args: Unpack[GpuNodePoolArgs],
    ) -> None:
        _declare_fleet_of_one(self, "eks-gpu:index:GpuNodePool", "node_pools", name, cluster, opts, args)


class GpuValidation(pulumi.ComponentResource):
    """Validates GPU nodes that something else created."""

    validation: Output[Report | None]
    """The report. None where validation is off."""
    kubernetes_provider: pulumi.ProviderResource

    def __init__(
        self,
        name: str,
        *,
        cluster: ClusterInput,
        opts: pulumi.ResourceOptions | None = None,
        **args: Unpack[GpuValidationArgs],
    ) -> None:
        token = "eks-gpu:index:GpuValidation"
        with errors_about(token, name):
            self._declare(token, name, cluster, opts, args)

    def _declare(
        self, token: str, name: str, cluster: ClusterInput, opts: pulumi.ResourceOptions | None, args: Mapping[str, Any]
    ) -> None:
        check_cluster(cluster)
        # The suffix keeps its objects apart from those of a fleet with the same name.
        identity = _identity(f"{name}/validation")
        plan, findings = plan_foreign_validation(identity, name, _with_outputs(args), PROGRAM_DIALECT.get())
        if plan is None:
            raise ConfigError(findings)
        super().__init__(token, name, None, opts)
        environment = current_environment()
        provider = kubernetes_provider(identity.logical_name, read_cluster(cluster, self, environment), self)
        cluster_api = ClusterApi(environment, provider)

        async def check_cluster_access() -> list[pulumi.Resource]:
            if plan.enabled:
                report_findings(await check_access(cluster_api, "whether a node has failed since it passed"), self)
            return []

        scope = Scope(self, identity, environment, provider, cluster_api, Output.from_input(check_cluster_access()))
        self.kubernetes_provider = provider
        self.validation = validate_foreign_nodes(scope, plan) if plan.enabled else Output.from_input(None)
        self.register_outputs({})


class Karpenter(pulumi.ComponentResource):
    """Installs Karpenter on a cluster that has none. A pool takes it in `depends_on`."""

    version: Output[str]
    """The version that runs."""
    role_arn: Output[str]
    """The controller's IAM role, which a KMS key must admit, and which must be able to pass a node role of yours."""
    kubernetes_provider: pulumi.ProviderResource

    def __init__(
        self,
        name: str,
        *,
        cluster: ClusterInput,
        opts: pulumi.ResourceOptions | None = None,
        **args: Unpack[KarpenterArgs],
    ) -> None:
        request = KarpenterRequest.for_component(_identity(name), _with_outputs(args), PROGRAM_DIALECT.get())
        self._declare(request, cluster, opts)

    def _declare(self, request: KarpenterRequest, cluster: object, opts: pulumi.ResourceOptions | None) -> None:
        token = "eks-gpu:index:Karpenter"
        with errors_about(token, request.identity.name):
            check_cluster(cluster)
            refuse_errors(request.draft.findings)
            refuse_a_second(cluster)
            super().__init__(token, request.identity.name, None, opts)
            releases = KarpenterReleases(self, request, cluster, opts)
        self.version, self.role_arn, self.kubernetes_provider = releases.version, releases.role_arn, releases.provider
        self.register_outputs({})


class RequestedKarpenter(Karpenter):
    """For the stack program, like `RequestedFleet`."""

    def __init__(self, request: KarpenterRequest, cluster: object, opts: pulumi.ResourceOptions) -> None:
        self._declare(request, cluster, opts)


def _declare_fleet_of_one(
    component: GpuNodeGroup | GpuNodePool,
    token: str,
    section: str,
    name: str,
    cluster: ClusterInput,
    opts: pulumi.ResourceOptions | None,
    args: Mapping[str, Any],
) -> None:
    """The outputs of the one group or pool become the component's own attributes."""
    with errors_about(token, name):
        check_cluster(cluster)
        request = FleetRequest.for_one(_identity(name), section, _with_outputs(args), PROGRAM_DIALECT.get())
        refuse_errors(request.draft.findings)
        pulumi.ComponentResource.__init__(component, token, name, None, opts)
        outputs, component.kubernetes_provider = declare_fleet(component, request, cluster, opts)
    vars(component).update(vars(outputs[name]))
    component.register_outputs({})


def _identity(name: str) -> Identity:
    return Identity(pulumi.get_project(), pulumi.get_stack(), name)


def _with_outputs(args: Mapping[str, Any]) -> dict[str, Any]:
    """Turns coroutines into Outputs, because a coroutine can be awaited only once."""
    changed: dict[str, Any] = map_leaves(
        args, lambda leaf: Output.from_input(leaf) if inspect.isawaitable(leaf) else leaf
    )
    return changed
