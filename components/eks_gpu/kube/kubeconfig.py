"""The way into a cluster from outside it: by a given kubeconfig, by the user's own, or by one made for EKS."""

import json
import os
from pathlib import Path

from ..contract.names import SERVICE_ACCOUNT_VARIABLE
from .api import Request
from .in_cluster import InCluster

_SERVICE_ACCOUNT = "/var/run/secrets/kubernetes.io/serviceaccount"


class UnusableKubeconfigError(Exception):
    """The message never quotes the kubeconfig, which is a secret."""


class NoKubeconfigError(UnusableKubeconfigError):
    """None was given, and the library never looks for one."""


def for_eks(
    cluster_name: str,
    *,
    region: str,
    endpoint: str,
    certificate_authority: str,
    profile: str | None,
    role_arn: str | None = None,
) -> str:
    """A kubeconfig that gets its token from the AWS CLI."""
    arguments = ["eks", "get-token", "--cluster-name", cluster_name, "--region", region, "--output", "json"]
    if profile:
        arguments += ["--profile", profile]
    if role_arn:
        arguments += ["--role-arn", role_arn]
    server = {"server": endpoint, "certificate-authority-data": certificate_authority}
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


def connect(
    kubeconfig: object, context: str | None = None, cluster: str | None = None, *, gives_up_early: bool = False
) -> Request:
    """Signs in with a kubeconfig, given as its text or its path. `cluster` takes the place of the context's.

    `gives_up_early` is for a caller that can do without the cluster: it waits only seconds for a silent server.
    """
    if not (isinstance(kubeconfig, str) and kubeconfig):
        raise NoKubeconfigError("no kubeconfig was given")
    path = _readable(kubeconfig)
    return _connect([path] if path else kubeconfig, context, cluster, gives_up_early=gives_up_early)


def connect_as_kubectl(path: str | None, context: str | None) -> Request:
    """For commands only. Without a path it uses KUBECONFIG's files, ~/.kube/config, or a pod's service account."""
    if path and not _readable(path):
        raise UnusableKubeconfigError("the kubeconfig's file does not exist, or cannot be read")
    listed = [path] if path else (os.environ.get("KUBECONFIG") or "~/.kube/config").split(os.pathsep)
    # An empty file adds nothing, but the loader would refuse it.
    files = [each for each in map(_readable, listed) if each and (path or each.is_fifo() or each.stat().st_size)]
    if files:
        return _connect(files, context)
    pod = {SERVICE_ACCOUNT_VARIABLE: _SERVICE_ACCOUNT, **os.environ}
    if not context and "KUBERNETES_SERVICE_HOST" in pod and Path(pod[SERVICE_ACCOUNT_VARIABLE], "token").exists():
        return InCluster(pod)
    raise UnusableKubeconfigError("there is no kubeconfig in KUBECONFIG or ~/.kube/config")


def _readable(text: str) -> Path | None:
    """The text may be a whole kubeconfig, for which pathlib's own functions would raise errors."""
    path = os.path.expanduser(text)  # noqa: PTH111
    return Path(path) if "\0" not in path and os.access(path, os.R_OK) else None


def _connect(
    source: str | list[Path], context: str | None, cluster: str | None = None, *, gives_up_early: bool = False
) -> Request:
    from .connection import Connection, read_context

    return Connection(*read_context(source, context, cluster), gives_up_early=gives_up_early)
