"""Kubeconfigs for EKS, and requests to the API server from outside the cluster."""

import base64
import json
import os
import ssl
import subprocess
import time
from typing import Any

import yaml

from .api import Request, Response
from .https import Https

# EKS's tokens last 15 minutes.
_TOKEN_SECONDS = 600


class UnusableKubeconfigError(Exception):
    """The message never quotes the kubeconfig, which is a secret."""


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


def connect(kubeconfig: object, context: object = None) -> Request:
    """Understands what EKS's kubeconfigs hold: the certificate authority's data, and a token or a command for one."""
    if not isinstance(kubeconfig, str):
        raise UnusableKubeconfigError("the provider was given no kubeconfig")
    try:
        config = yaml.safe_load(kubeconfig)
        chosen = _named(config, "context", context or config["current-context"])
        cluster, user = _named(config, "cluster", chosen["cluster"]), _named(config, "user", chosen["user"])
        tls = ssl.create_default_context(cadata=base64.b64decode(cluster["certificate-authority-data"]).decode())
        https = Https(cluster["server"], tls, use_proxies=True)
    except (yaml.YAMLError, LookupError, TypeError, ValueError, ssl.SSLError):
        raise UnusableKubeconfigError("the kubeconfig is a path, or has another form than EKS's") from None
    token, expires = "", 0.0

    def request(method: str, path: str, body: bytes | None) -> Response:
        nonlocal token, expires
        if time.monotonic() >= expires:
            token, expires = _token(user), time.monotonic() + _TOKEN_SECONDS
        return https.send(method, path, body, token)

    return request


def _named(config: Any, kind: str, name: object) -> Any:
    return {entry["name"]: entry[kind] for entry in config[f"{kind}s"]}[name]


def _token(user: Any) -> str:
    try:
        if "token" in user:
            return str(user["token"])
        plugin = user["exec"]
        environment = os.environ | {entry["name"]: entry["value"] for entry in plugin.get("env") or ()}
        command = [plugin["command"], *(plugin.get("args") or ())]
        done = subprocess.run(
            command, env=environment, stdin=subprocess.DEVNULL, capture_output=True, timeout=30, check=True
        )
        return str(json.loads(done.stdout)["status"]["token"])
    except (OSError, subprocess.SubprocessError, LookupError, TypeError, ValueError):
        raise UnusableKubeconfigError("the kubeconfig's user gave no token") from None
