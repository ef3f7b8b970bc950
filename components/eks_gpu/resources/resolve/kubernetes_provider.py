"""The Kubernetes provider: the caller's, or one built with the AWS provider's identity. Never the ambient one."""

import json
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

import pulumi
import pulumi_kubernetes as k8s
from pulumi import Output

from ...catalog.codes import finding
from ...config.spelling import camel
from ...contract.findings import Finding, Severity, render
from ...kube.kubeconfig import for_eks
from ...planning.facts import Cluster
from ..errors import ConfigError
from ..pulumi_internals import wait_for
from .aws_settings import aws_settings, decode_setting
from .cluster_ref import ClusterRef

# The AWS CLI cannot be told these, or they would be stored, and stale by the time of a destroy.
_IRREPRODUCIBLE = ("accessKey", "assumeRoleWithWebIdentity", "sharedConfigFiles", "sharedCredentialsFiles")
SETTINGS = ("profile", "assumeRoles", *_IRREPRODUCIBLE)


@dataclass(frozen=True)
class Credentials:
    """How `aws eks get-token` gets the identity that the AWS provider has."""

    profile: str | None
    role_arn: str | None
    unusable_settings: tuple[str, ...]
    """The provider's settings that the AWS CLI cannot be given."""

    @classmethod
    def of(cls, settings: dict[str, Any]) -> "Credentials":
        # The SDK serialises roles under whichever spelling the program used.
        roles = [
            {camel(key): value for key, value in role.items() if value}
            for role in decode_setting(settings["assumeRoles"] or [])
        ]
        unusable_settings = [key for key in _IRREPRODUCIBLE if settings[key]]
        if len(roles) > 1 or any(set(role) - {"roleArn", "sessionName", "duration"} for role in roles):
            unusable_settings.append("assumeRoles")
        return cls(settings["profile"], roles[0].get("roleArn") if roles else None, tuple(unusable_settings))

    def refusal(self, severity: Severity = Severity.ERROR) -> Finding:
        message = f"The AWS provider sets {', '.join(self.unusable_settings)}, which aws eks get-token cannot be given."
        fix = (
            "move them into an AWS profile and set only that. Or pass a Kubernetes provider in the option providers, "
            "or, for an existing cluster, set the secret kubeconfig in a stack file."
        )
        return finding("provider-needed", "cluster", message, fix, severity=severity)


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
        # Deployed nodes only get a warning: other credentials may be making the component's own kubeconfig work.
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
