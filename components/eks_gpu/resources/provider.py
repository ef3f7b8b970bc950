"""The Kubernetes provider: the caller's, or one built for the cluster. Never the ambient kubeconfig."""

import json
from typing import Any

import pulumi
import pulumi_kubernetes as k8s
from pulumi import Output

from ..catalog.codes import refuse
from ..config.spelling import camel
from ..planning.world import Cluster
from .cluster import ClusterRef
from .errors import ConfigError

# The AWS CLI cannot be told these, or they would be stored, and stale by the time of a destroy.
_IRREPRODUCIBLE = ("accessKey", "assumeRoleWithWebIdentity", "sharedConfigFiles", "sharedCredentialsFiles")
_SETTINGS = ("profile", "assumeRoles", *_IRREPRODUCIBLE)


def kubernetes_provider(name: str, cluster: ClusterRef, parent: pulumi.Resource) -> pulumi.ProviderResource:
    if given := parent.get_provider("kubernetes:core/v1:Namespace"):
        return given
    kubeconfig: Output[str] = Output.all(cluster.facts, cluster.kubeconfig, _aws_settings(parent)).apply(
        lambda values: values[1] or _kubeconfig(values[0], values[2])
    )
    return k8s.Provider(
        name,
        kubeconfig=kubeconfig.apply(Output.secret),
        # Without it, any change of the kubeconfig would replace every Kubernetes resource.
        cluster_identifier=cluster.facts.apply(lambda facts: facts.arn),
        opts=pulumi.ResourceOptions(parent=parent),
    )


def _aws_settings(parent: pulumi.Resource) -> Output[dict[str, Any]]:
    provider = parent.get_provider("aws:eks/nodeGroup:NodeGroup")
    if provider is None:
        return Output.from_input({key: pulumi.runtime.get_config(f"aws:{key}") for key in _SETTINGS})
    # The SDK's Provider has no attribute for its roles. The engine's record of it has them.
    record = pulumi.runtime.invoke_output("pulumi:pulumi:getResource", {"urn": provider.urn})
    return record.apply(lambda found: {key: found["state"].get(key) for key in _SETTINGS})


def _kubeconfig(cluster: Cluster, settings: dict[str, Any]) -> str:
    roles = settings["assumeRoles"] or []
    roles = json.loads(roles) if isinstance(roles, str) else roles
    # The SDK serialises them under whichever spelling the program used.
    roles = [{camel(key): value for key, value in role.items() if value} for role in roles]
    obstacles = [key for key in _IRREPRODUCIBLE if settings[key]]
    if len(roles) > 1 or any(set(role) - {"roleArn", "sessionName", "duration"} for role in roles):
        obstacles.append("assumeRoles")
    if obstacles:
        message = f"The AWS provider sets {', '.join(obstacles)}, which aws eks get-token cannot be given."
        fix = "pass a Kubernetes provider in opts.providers, or set the secret kubeconfig in a stack file."
        raise ConfigError([refuse("provider-needed", "cluster", message, fix)])
    arguments = ["eks", "get-token", "--cluster-name", cluster.name, "--region", cluster.region, "--output", "json"]
    if settings["profile"]:
        arguments += ["--profile", settings["profile"]]
    if roles:
        arguments += ["--role-arn", roles[0]["roleArn"]]
    server = {"server": cluster.endpoint, "certificate-authority-data": cluster.certificate_authority}
    command = {"apiVersion": "client.authentication.k8s.io/v1beta1", "command": "aws", "args": arguments}
    return json.dumps(
        {
            "apiVersion": "v1",
            "kind": "Config",
            "clusters": [{"name": "eks", "cluster": server}],
            "users": [{"name": "aws", "user": {"exec": command}}],
            "contexts": [{"name": "eks", "context": {"cluster": "eks", "user": "aws"}}],
            "current-context": "eks",
        }
    )
