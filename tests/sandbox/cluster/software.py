"""The NVIDIA software that runs on one node at this moment, and what it does for a container."""

from dataclasses import dataclass, field
from typing import NamedTuple

from .pods import start_error, stuck

HOOK_FAILED = "error running prestart hook #0: exit status 1, stdout: , stderr: Auto-detected mode as 'legacy'\n"
NO_RUNTIME = (
    "Failed to create pod sandbox: rpc error: code = Unknown desc = "
    'failed to get sandbox runtime: no runtime for "nvidia" is configured'
)


class Counts(NamedTuple):
    """How many of each work on a node. A pod that crash-loops or waits is not counted."""

    drivers: int = 0
    toolkits: int = 0
    plugins: int = 0
    exporters: int = 0


@dataclass(frozen=True)
class Offer:
    """What a device plugin has registered with the kubelet."""

    resource: str
    count: int
    strategy: str = "envvar"
    """How it passes devices to the container runtime. `host` is an image's own plugin, which suits its runtime."""
    one_per_pod: bool = False
    cdi_hook: str | None = None
    mps: bool = False
    plugin: str = ""
    """Names the plugin's process, so it changes when the plugin restarts."""


@dataclass
class Software:
    """Built afresh for each look at a node: first from its image, then by each program that runs there."""

    node: object
    faults: set[str]
    node_labels: dict[str, str]
    drivers: list[str] = field(default_factory=list)
    driver_contested: bool = False
    toolkits: int = 0
    operator_toolkit: bool = False
    nvidia_is_default: bool = False
    cdi: bool = False
    toolkit_validated: bool = False
    mps_daemon: bool = False
    discovery: bool = False
    plugins: int = 0
    exporters: int = 0
    offers: dict[str, Offer] = field(default_factory=dict)
    labels: dict[str, str] = field(default_factory=dict)
    """Labels that the programs want on the node."""

    @property
    def counts(self):
        return Counts(len(self.drivers), self.toolkits, self.plugins, self.exporters)

    @property
    def driver(self):
        """The version that is loaded."""
        return self.drivers[0] if self.drivers and "driver-not-loaded" not in self.faults else None

    def uses_nvidia_runtime(self, pod):
        return self.toolkits > 0 and (self.nvidia_is_default or pod.spec.get("runtimeClassName") == "nvidia")

    def sandbox_error(self, pod):
        named, lost = pod.spec.get("runtimeClassName") == "nvidia", "no-nvidia-runtime" in self.faults
        if (named and not self.toolkits) or (lost and (named or pod.gpus or self._asks_by_variable(pod))):
            return stuck("FailedCreatePodSandBox", NO_RUNTIME)
        return None

    def _asks_by_variable(self, pod):
        return any(self._visible(pod, container) for container in pod.containers)

    @staticmethod
    def _visible(pod, container):
        return pod.env(container).get("NVIDIA_VISIBLE_DEVICES", "void") not in ("", "void", "none")

    def sees_gpus(self, pod, container):
        """Whether the runtime tries to put the driver into the container."""
        if pod.gpus:
            return "not-injected" not in self.faults and self._passes_devices(pod)
        context = container.get("securityContext", {})
        trusted = context.get("privileged") or "SYS_ADMIN" in context.get("capabilities", {}).get("add", [])
        if self.node.system.family == "bottlerocket" and not trusted:
            return False
        return self._visible(pod, container) and self.uses_nvidia_runtime(pod)

    def _offer_for(self, pod):
        return next(
            (offer for resource, offer in self.offers.items() if resource in pod.devices and "nvidia" in resource), None
        )

    def uses_mps(self, pod):
        return bool((offer := self._offer_for(pod)) and offer.mps)

    def _passes_devices(self, pod):
        offer = self._offer_for(pod)
        if not offer:
            return False
        if "cdi" in offer.strategy and self.cdi:
            return True
        accepted = "volume-mounts" if self.node.system.family == "bottlerocket" else "envvar"
        return (offer.strategy == "host" or accepted in offer.strategy) and self.uses_nvidia_runtime(pod)

    def hook_error(self, pod, container):
        """How the container fails to start, if the runtime tries to give it GPUs and cannot."""
        if not self.sees_gpus(pod, container):
            return None
        if self.operator_toolkit and self.node.system.glibc < (2, 27):
            cli = "/usr/local/nvidia/toolkit/nvidia-container-cli.real"
            return start_error(
                f"{HOOK_FAILED}{cli}: /lib64/libc.so.6: version `GLIBC_2.27' not found "
                "(required by /usr/local/nvidia/toolkit/libnvidia-container.so.1)"
            )
        if not self.driver:
            return start_error(
                f"{HOOK_FAILED}nvidia-container-cli: initialization error: nvml error: driver not loaded"
            )
        if (offer := self._offer_for(pod)) and offer.cdi_hook and not self.operator_toolkit:
            return start_error(
                f"error running createContainer hook #0: fork/exec {offer.cdi_hook}: no such file or directory"
            )
        for mount in container.get("volumeMounts", []):
            if mount["mountPath"].rstrip("/") == "/etc/nvidia" and mount.get("readOnly"):
                return start_error("mkdirat etc/nvidia/nvidia-application-profiles-rc.d: read-only file system")
        return None
