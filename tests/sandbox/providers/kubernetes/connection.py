"""Reaches a cluster through a kubeconfig, and through nothing else."""

import base64
import json
import subprocess
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

import yaml

from ...cluster.api import Api, ApiError
from ..plugin import PluginError


def active(config):
    """The cluster, the user and the default namespace that a provider's configuration selects."""
    text = config.get("kubeconfig")
    if not text:
        raise PluginError("this provider has no kubeconfig, and the sandbox has no ambient one")
    try:
        document = yaml.safe_load(text)
        if isinstance(document, str):
            document = yaml.safe_load(Path(document).read_text())

        def entry(kind, name):
            return {each["name"]: each[kind] for each in document[f"{kind}s"]}[name]

        context = entry("context", config.get("context") or document["current-context"])
        namespace = config.get("namespace") or context.get("namespace") or "default"
        return entry("cluster", config.get("cluster") or context["cluster"]), entry("user", context["user"]), namespace
    except (yaml.YAMLError, OSError, LookupError, TypeError) as error:
        raise PluginError(f"failed to parse kubeconfig data: {type(error).__name__}") from None


def connect(config, environment):
    try:
        cluster, user, _ = active(config)
        if urlsplit(cluster["server"]).hostname not in ("127.0.0.1", "localhost"):
            raise PluginError(f"{cluster['server']} is outside the sandbox")
        if "certificate-authority" in cluster:
            authority = Path(cluster["certificate-authority"]).read_text()
        else:
            authority = base64.b64decode(cluster["certificate-authority-data"]).decode()
        api = Api(cluster["server"], authority, _token(user, environment))
        with closing(api.connect(timeout=int(environment.get("PULUMI_K8S_CLIENT_TIMEOUT", 32)))) as first:
            first.connect()
        api.request("GET", "/api")
    except (PluginError, ApiError, OSError, KeyError, ValueError) as error:
        raise PluginError(f"configured Kubernetes cluster is unreachable: {error}") from None
    return api


def _token(user, environment):
    if "exec" not in user:
        return user.get("token")
    plugin = user["exec"]
    if plugin.get("apiVersion") not in ("client.authentication.k8s.io/v1", "client.authentication.k8s.io/v1beta1"):
        raise PluginError(f"exec plugin: invalid apiVersion {plugin.get('apiVersion')!r}")
    environment = environment | {each["name"]: each["value"] for each in plugin.get("env") or ()}
    done = subprocess.run([plugin["command"], *plugin.get("args", ())], env=environment, capture_output=True, text=True)
    if done.returncode:
        raise PluginError(f"getting credentials: exec: {plugin['command']} failed: {done.stderr.strip()}")
    credential = json.loads(done.stdout)
    return credential["status"]["token"]
