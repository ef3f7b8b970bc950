"""What a machine makes of its user data."""

import base64
import email
import gzip
import re
import shlex
import tomllib
from dataclasses import dataclass, field

import yaml

from .images import numbers

# The Bottlerocket release that introduced each setting of its device plugin.
PLUGIN_SETTINGS = {
    "enabled": (1, 63),
    "pass-device-specs": (1, 23),
    "device-id-strategy": (1, 23),
    "device-list-strategy": (1, 23),
    "device-sharing-strategy": (1, 25),
    "time-slicing": (1, 25),
    "mps": (1, 54),
    "device-partitioning-strategy": (1, 34),
    "mig": (1, 34),
}
RESERVED_LABEL = re.compile(r"([^/]*\.)?(kubernetes|k8s)\.io/")
SELF_ASSIGNABLE = re.compile(r"([^/]*\.)?((kubelet|node)\.kubernetes\.io)/|topology\.kubernetes\.io/(zone|region)$")


class BootError(Exception):
    """Why the machine will never join."""


@dataclass
class Settings:
    labels: dict[str, str] = field(default_factory=dict)
    taints: list[dict[str, str]] = field(default_factory=list)
    max_pods: int = 110
    plugin: dict = field(default_factory=dict)
    """Bottlerocket's `kubelet-device-plugins.nvidia` table."""


def boot(machine, system, endpoint, ca_pem):
    """What the kubelet starts with. `cluster` below is the name, endpoint and certificate that it was given."""
    read = {"bottlerocket": _bottlerocket, "al2023": _nodeadm}.get(system.family, _bootstrap_script)
    try:
        settings, cluster = read(machine, system)
        if not machine.bootstrapped_by_eks:
            _connect(cluster, machine.cluster_name, endpoint, ca_pem)
    except (ValueError, TypeError, AttributeError, yaml.YAMLError) as error:
        raise BootError(f"the user data cannot be read: {error}") from error
    if refused := [key for key in settings.labels if RESERVED_LABEL.match(key) and not SELF_ASSIGNABLE.match(key)]:
        raise BootError(f"failed to validate kubelet flags: unknown 'kubernetes.io' or 'k8s.io' labels: {refused}")
    return settings


def _connect(cluster, expected_name, expected_endpoint, ca_pem):
    name, endpoint, certificate = cluster
    if name != expected_name:
        raise BootError(f"Unable to register node with API server: Unauthorized (its token is for cluster {name!r})")
    if endpoint not in (None, expected_endpoint):
        raise BootError(f"Unable to register node with API server: {endpoint} is not the cluster's endpoint")
    if certificate is not None and base64.b64decode(certificate).strip() != ca_pem.encode().strip():
        raise BootError("tls: failed to verify certificate: x509: certificate signed by unknown authority")


def _parts(machine, content_type):
    message = email.message_from_bytes(machine.user_data.encode())
    if message.is_multipart():
        bodies = [part.get_payload(decode=True) for part in message.walk() if part.get_content_type() == content_type]
        return [(gzip.decompress(body) if body.startswith(b"\x1f\x8b") else body).decode() for body in bodies]
    if machine.bootstrapped_by_eks and machine.user_data.strip():
        raise BootError("Ec2LaunchTemplateInvalidConfiguration: User data was not in the MIME multipart format.")
    is_script = machine.user_data.startswith("#!")
    return [machine.user_data] if is_script == (content_type == "text/x-shellscript") else []


def _options(words):
    """Each `--name value` and `--name=value`, in order."""
    for word, following in zip(words, [*words[1:], ""], strict=False):
        if word.startswith("--"):
            name, equals, value = word.partition("=")
            yield name, value if equals else following


def _taint(key, value, effect):
    if effect not in ("NoSchedule", "NoExecute", "PreferNoSchedule"):
        raise BootError(f"invalid taint effect: {effect}, unsupported taint effect")
    return {"key": key, "effect": effect} | ({"value": value} if value else {})


def _apply_kubelet_flags(settings, text):
    for name, value in _options(shlex.split(text)):
        entries = [entry for entry in value.split(",") if entry]
        if name == "--node-labels":
            settings.labels.update(entry.split("=", 1) for entry in entries)
        elif name == "--register-with-taints":
            specs = [entry.rpartition(":") for entry in entries]
            settings.taints = [_taint(*pair.partition("=")[::2], effect) for pair, _, effect in specs]
        elif name == "--max-pods":
            settings.max_pods = int(value)


def _bootstrap_script(machine, _system):
    script = "\n".join(part for part in _parts(machine, "text/x-shellscript") if part.startswith("#!"))
    call = re.search(r"^\s*(?:sudo |exec )?/etc/eks/bootstrap\.sh(.*)", script.replace("\\\n", ""), re.MULTILINE)
    settings = Settings()
    if not call:
        if machine.bootstrapped_by_eks:
            return settings, None
        raise BootError("the user data never runs /etc/eks/bootstrap.sh")
    words = shlex.split(call[1], comments=True)
    options = dict(_options(words))
    _apply_kubelet_flags(settings, options.get("--kubelet-extra-args", ""))
    name = next((word for word in words if not word.startswith("--") and word not in options.values()), None)
    # Without the last two, the script asks EKS for them.
    return settings, (name, options.get("--apiserver-endpoint"), options.get("--b64-cluster-ca"))


def _nodeadm(machine, _system):
    settings, cluster = Settings(), {}
    for part in _parts(machine, "application/node.eks.aws"):
        for config in filter(None, yaml.safe_load_all(part)):
            if (config.get("apiVersion"), config.get("kind")) != ("node.eks.aws/v1alpha1", "NodeConfig"):
                raise BootError(
                    f"nodeadm: no kind {config.get('kind')!r} is registered for {config.get('apiVersion')!r}"
                )
            spec = config.get("spec") or {}
            kubelet = spec.get("kubelet") or {}
            cluster |= spec.get("cluster") or {}
            settings.max_pods = int(kubelet.get("config", {}).get("maxPods", settings.max_pods))
            settings.taints = kubelet.get("config", {}).get("registerWithTaints", settings.taints)
            _apply_kubelet_flags(settings, " ".join(kubelet.get("flags", [])))
    required = ("name", "apiServerEndpoint", "certificateAuthority", "cidr")
    if not machine.bootstrapped_by_eks and (missing := [key for key in required if not cluster.get(key)]):
        raise BootError(f"nodeadm: {missing[0]} is missing in cluster configuration")
    return settings, [cluster.get(key) for key in required[:3]]


def _bottlerocket(machine, system):
    document = tomllib.loads(machine.user_data)
    if machine.bootstrapped_by_eks and (flaw := _unmergeable(machine.user_data, document)):
        raise BootError(f"Ec2LaunchTemplateInvalidConfiguration: EKS cannot merge TOML user data that has {flaw}")
    if document.keys() - {"settings"}:
        raise BootError(f"early-boot-config: unknown field `{min(document.keys() - {'settings'})}`")
    kubernetes = document.get("settings", {}).get("kubernetes", {})
    plugin = document.get("settings", {}).get("kubelet-device-plugins", {}).get("nvidia", {})
    for key in plugin:
        if "-nvidia" not in system.os_image or numbers(system.os_version) < PLUGIN_SETTINGS.get(key, (99,)):
            raise BootError(f"early-boot-config: Unable to deserialize settings: unknown field `{key}`")
    taints = [
        _taint(key, *entry.rpartition(":")[::2])
        for key, entries in kubernetes.get("node-taints", {}).items()
        for entry in ([entries] if isinstance(entries, str) else entries)
    ]
    labels = kubernetes.get("node-labels", {})
    if not all(isinstance(value, str) for value in labels.values()):
        raise BootError("early-boot-config: Unable to deserialize settings: node-labels: expected a string")
    required = ("cluster-name", "api-server", "cluster-certificate")
    if not machine.bootstrapped_by_eks and (missing := [key for key in required if not kubernetes.get(key)]):
        raise BootError(f"settings.kubernetes.{missing[0]} is not set")
    return Settings(labels, taints, kubernetes.get("max-pods", 110), plugin), [kubernetes.get(key) for key in required]


def _unmergeable(text, document):
    if re.search(r"""^\[+[\w.-]*["'].*\]\s*$""", text, re.MULTILINE):
        return "a quoted key in a table header"
    if '\\"' in text.replace("\\\\", ""):
        return "an escaped quote"
    return "an array of mixed types" if _mixes_types(document) else None


def _mixes_types(value):
    if isinstance(value, dict):
        return any(map(_mixes_types, value.values()))
    return isinstance(value, list) and (len(set(map(type, value))) > 1 or any(map(_mixes_types, value)))
