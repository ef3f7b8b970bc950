"""The Kubernetes provider: the caller's, or one built for the cluster. Never the ambient kubeconfig."""

import json
from collections.abc import Awaitable, Callable
from typing import Any

import pulumi
import pulumi_kubernetes as k8s
from pulumi import Output

from ...contract.findings import Severity, render
from ...kube.kubeconfig import for_eks
from ...planning.facts import Cluster
from ..errors import ConfigError
from ..pulumi_internals import wait_for
from .aws_settings import aws_settings
from .cluster import ClusterRef
from .credentials import SETTINGS, Credentials


def kubernetes_provider(
    name: str, cluster: ClusterRef, parent: pulumi.Resource, deployed: Callable[[], Awaitable[bool]] | None = None
) -> pulumi.ProviderResource:
    """`deployed` says whether the component already has nodes. Without it, any existing cluster counts."""
    if given := parent.get_provider("kubernetes:core/v1:Namespace"):
        return given

    async def choose(settings: dict[str, Any]) -> Any:
        # Nothing here waits for the cluster to be known, so that a refusal comes in the preview that would build it.
        if given_kubeconfig := await wait_for(cluster.given_kubeconfig):
            return Output.from_input(given_kubeconfig)
        credentials, component = Credentials.of(settings), await cluster.read_component()
        components_own: Output[Any] = component.kubeconfig_json if component else Output.from_input(None)
        if not credentials.unusable_settings:
            return Output.all(cluster.facts, components_own).apply(
                lambda both: _kubeconfig(both[0], credentials, both[1])
            )
        # Release 0.1.0 took the component's kubeconfig unchecked, and other credentials may have made that work.
        if not (await wait_for(components_own) and (deployed is None or await deployed())):
            raise ConfigError([credentials.refusal()])
        pulumi.log.warn(render([credentials.refusal(severity=Severity.WARNING)]), parent)
        return components_own

    kubeconfig: Output[str] = aws_settings(parent, SETTINGS).apply(lambda settings: Output.from_input(choose(settings)))
    return k8s.Provider(
        name,
        kubeconfig=kubeconfig.apply(Output.secret),
        # Without it, any change of the kubeconfig would replace every Kubernetes resource.
        cluster_identifier=cluster.facts.apply(lambda facts: facts.arn),
        opts=pulumi.ResourceOptions(parent=parent),
    )


def _role_in(kubeconfig: str | None) -> str | None:
    """The role that a pulumi_eks.Cluster was given in provider_credential_opts."""
    users = json.loads(kubeconfig or "{}").get("users", ())
    arguments = [argument for user in users for argument in user["user"]["exec"]["args"]]
    return arguments[arguments.index("--role") + 1] if "--role" in arguments else None


def _kubeconfig(cluster: Cluster, credentials: Credentials, components_kubeconfig: str | None) -> str:
    """A pulumi_eks.Cluster's own kubeconfig cannot be used, because it never names the AWS profile."""
    return for_eks(
        cluster.name,
        region=cluster.region,
        endpoint=cluster.endpoint,
        certificate_authority=cluster.certificate_authority,
        profile=credentials.profile,
        role_arn=_role_in(components_kubeconfig) or credentials.role_arn,
    )
