"""A group's DaemonSets, and the two that any install mode may need: dcgm-exporter and the EFA device plugin."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from ...amis.family import Sharing
from ...catalog import images
from ..mirrors import mirrored

Json = dict[str, Any]
Mount = tuple[str, Json]
"""A path in the container, and the source of its volume."""

PLUGIN_SOCKETS = "/var/lib/kubelet/device-plugins"
CONFIG_FILE = "config.yaml"
ALL_GPUS = {"NVIDIA_VISIBLE_DEVICES": "all", "NVIDIA_DRIVER_CAPABILITIES": "compute,utility"}
EXPORTER_SHARING_VARIABLE = "KUBERNETES_VIRTUAL_GPUS"
"""Without it, dcgm-exporter names only one of the pods that share a GPU."""

# Several times what an eight-GPU node needs. The exporter alone takes 500 MiB.
PLUGIN_LIMITS = {"cpu": "1", "memory": "1Gi"}
_EXPORTER_LIMITS = {"cpu": "2", "memory": "4Gi"}
# Admission policies often require requests. These are tiny, so that a critical pod never evicts a workload to fit.
_REQUESTS = {"cpu": "1m", "memory": "1Mi"}
_METRICS_PORT = 9400


@dataclass(frozen=True)
class DaemonOptions:
    metrics: bool
    efa: bool
    region: str | None
    mirrors: Mapping[str, str]


@dataclass(frozen=True)
class Daemon:
    """One DaemonSet."""

    purpose: str
    """The first part of the DaemonSet's name, so it is a stored format."""
    pod: Json
    """A pod spec. The renderer adds the image to each container, and the name to a configMap volume."""
    public_image: str
    mirrors: Mapping[str, str]
    config: str | None = None
    """The text of CONFIG_FILE in that volume. All of a group's daemons that have one share it."""
    image_depends_on_region: bool = False
    restarts_on_change: bool = True
    is_gpu_plugin: bool = False
    """This is the GPU device plugin. The validation waits until every node runs its current image."""
    validates_on_change: bool = False
    """The validation runs again when this daemon's image changes."""
    is_optional: bool = False
    """The nodes work without it."""

    @property
    def image(self) -> str:
        return mirrored(self.public_image, self.mirrors)


def exporter(options: DaemonOptions, sharing: Sharing, *, skips_start_check: bool) -> Iterator[Daemon]:
    if not options.metrics:
        return
    sockets = "/var/lib/kubelet/pod-resources"
    env: Json = {
        **ALL_GPUS,
        "DCGM_EXPORTER_KUBERNETES": "true",
        "DCGM_EXPORTER_LISTEN": f":{_METRICS_PORT}",
        # Otherwise the metrics give the pod's name as their host.
        "NODE_NAME": {"fieldRef": {"fieldPath": "spec.nodeName"}},
    }
    if sharing.replicas > 1:
        env[EXPORTER_SHARING_VARIABLE] = "true"
    if skips_start_check:
        env["DISABLE_STARTUP_VALIDATE"] = "true"
    mounts = {"pod-resources": (sockets, host_path(sockets))}
    ports = [{"name": "metrics", "containerPort": _METRICS_PORT}]
    pod = privileged_pod("dcgm-exporter", env, mounts, _EXPORTER_LIMITS, ports=ports)
    yield Daemon("dcgm-exporter", pod, images.DCGM_EXPORTER, options.mirrors, is_optional=True)


def efa_plugin(options: DaemonOptions) -> Iterator[Daemon]:
    if not options.efa:
        return
    mounts = {
        "device-plugins": (PLUGIN_SOCKETS, host_path(PLUGIN_SOCKETS)),
        "infiniband": ("/dev/infiniband", host_path("/dev/infiniband")),
    }
    pod = privileged_pod("aws-efa-k8s-device-plugin", {}, mounts, PLUGIN_LIMITS) | {"hostNetwork": True}
    image = images.efa_plugin(options.region)
    yield Daemon(
        "efa-device-plugin", pod, image, options.mirrors, image_depends_on_region=True, validates_on_change=True
    )


def host_path(path: str, kind: str | None = None) -> Json:
    return {"hostPath": {"path": path, "type": kind} if kind else {"path": path}}


def container_resources(limits: dict[str, str]) -> Json:
    return {"requests": _REQUESTS, "limits": limits}


def _env_variable(name: str, value: str | Json) -> Json:
    if isinstance(value, str):
        return {"name": name, "value": value}
    return {"name": name, "valueFrom": value}


def privileged_pod(name: str, env: Json, mounts: dict[str, Mount], limits: dict[str, str], **fields: Any) -> Json:
    container = {
        "name": name,
        # Some images ignore NVIDIA_VISIBLE_DEVICES in an unprivileged container.
        "securityContext": {"privileged": True, "runAsUser": 0},
        "volumeMounts": [{"name": volume, "mountPath": path} for volume, (path, _) in mounts.items()],
        "resources": container_resources(limits),
        **fields,
    }
    if env:
        container["env"] = [_env_variable(key, value) for key, value in env.items()]
    return {
        "containers": [container],
        "volumes": [{"name": volume, **source} for volume, (_, source) in mounts.items()],
    }
