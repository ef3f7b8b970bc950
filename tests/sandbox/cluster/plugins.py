"""The device plugins: NVIDIA's as a pod or as part of the image, its MPS daemon, and the one for EFA."""

import functools
import posixpath
from dataclasses import dataclass

import yaml

from .faults import SLOW_SECONDS
from .pods import RUNNING, config_map_files, crashed, running
from .software import Offer

GPU = "nvidia.com/gpu"
EFA = "vpc.amazonaws.com/efa"
SOCKETS = "/var/lib/kubelet/device-plugins"
NO_NVML = """\
I factory.go:104] Detected non-NVML platform: could not load NVML library: libnvidia-ml.so.1: \
cannot open shared object file: No such file or directory
E factory.go:112] Incompatible strategy detected auto
E factory.go:113] If this is a GPU node, did you configure the NVIDIA Container Toolkit?
"""
START_FAILED = "E main.go:173] error starting plugins: "
RETRYING = "I main.go:286] Failed to start one or more plugins. Retrying in 30s...\n"

_load_yaml = functools.cache(yaml.safe_load)


@dataclass(frozen=True)
class Config:
    sharing: str | None = None
    replicas: int = 1
    rename: bool = False
    one_per_pod: bool = False
    mig_strategy: str = "none"
    strategy: str = "envvar"
    cdi_hook: str | None = None


def builtin(software):
    """The plugin that the image runs as a system service."""
    node = software.node
    table = node.settings.plugin
    if table.get("device-partitioning-strategy") == "mig" and node.gpu.slices:
        wanted = str(table.get("mig", {}).get("profile", {}).get(node.gpu.mig_key, "1"))
        by_count = {str(count): profile for profile, count in node.gpu.slices.items()}
        # nvidia-migmanager knows one profile for each count, and B300's 4g. Anything else gets the whole GPU.
        is_known = wanted in by_count.values() or (node.gpu.mig_key, wanted) == ("b300.269gb", "4g.135gb")
        node.mig_profile = wanted if is_known else by_count.get(wanted, by_count["1"])
    if not table.get("enabled", True) or not software.driver or "plugin-crash" in software.faults:
        return
    if node.is_away("host plugin"):
        return
    config = Config(mig_strategy="single", strategy="host")
    if (sharing := table.get("device-sharing-strategy", "none")) != "none":
        options = table.get(sharing, {})
        rename, one = options.get("rename-by-default", True), options.get("fail-requests-greater-than-one", True)
        config = Config(sharing, options.get("replicas", 2), rename, one, "single", "host")
    software.plugins += 1
    _register(software, config, f"host {node.absences['host plugin']}")


def device_plugin(software, pod, container):
    try:
        config = read_config(software, pod, container)
    except ValueError as error:
        return crashed(f"{START_FAILED}unable to load config: unable to finalize config: {error}")
    if not software.sees_gpus(pod, container) or not software.node.gpu:
        if pod.env(container).get("FAIL_ON_INIT_ERROR") == "false":
            return running(f"{NO_NVML}I main.go:381] No devices found. Waiting indefinitely.\n")
        return crashed(f"{NO_NVML}{START_FAILED}error getting plugins: invalid device discovery strategy")
    if "plugin-crash" in software.faults:
        return crashed("panic: runtime error: invalid memory address or nil pointer dereference", code=2)
    if pod.host_path(container, SOCKETS) != SOCKETS:
        return crashed(f"E main.go:173] failed to create FS watcher for {SOCKETS}/: no such file or directory")
    if problem := _unsupported(software.node, config):
        return crashed(f"{START_FAILED}error getting plugins: {problem}")
    software.plugins += 1
    if config.sharing == "mps" and not (software.mps_daemon and pod.host_path(container, "/mps")):
        return running(
            "E main.go:279] Failed to start plugin: error waiting for MPS daemon: error checking MPS daemon health: "
            f"failed to send command to MPS daemon: exit status 1\n{RETRYING}"
        )
    resource = _register(software, config, f"{pod.uid} {pod.restarts}")
    return running(f"I server.go:146] Registered device plugin for '{resource}' with Kubelet\n" if resource else "")


def _unsupported(node, config):
    if config.sharing != "mps":
        return None
    if node.mig_profile or config.mig_strategy == "mixed":
        return "sharing using MPS is not supported for MIG devices"
    limit = 48 if float(node.gpu.compute_capability) >= 7.5 else 16
    return (
        f"invalid device: maximum allowed replicas exceeded: {config.replicas} > {limit}"
        if config.replicas > limit
        else None
    )


def _register(software, config, plugin):
    node = software.node
    if not node.after(f"plugin {plugin}", SLOW_SECONDS) and "slow-plugin" in software.faults:
        return None
    resource, count = GPU, node.machine.gpu_count - ("missing-gpu" in software.faults)
    if node.mig_profile and config.mig_strategy != "none":
        count *= node.gpu.slices[node.mig_profile]
        resource = GPU if config.mig_strategy == "single" else f"nvidia.com/mig-{node.mig_profile}"
    resource += ".shared" if config.rename else ""
    is_mps = config.sharing == "mps"
    software.offers[resource] = Offer(
        resource, count * config.replicas, config.strategy, config.one_per_pod, config.cdi_hook, is_mps, plugin
    )
    return resource


def read_config(software, pod, container):
    """The environment overrides the file. Only a config-manager sidecar makes a running plugin read it again."""
    env = pod.env(container)
    manager = next((other for other in pod.containers if other["name"] == "config-manager"), None)
    if manager:
        text = _managed_file(software, pod, manager)
    elif "config" in pod.memory:
        text = pod.memory["config"]
    else:
        text = pod.memory["config"] = (
            _file(software, pod, container, env["CONFIG_FILE"]) if env.get("CONFIG_FILE") else ""
        )
    try:
        return _parse(_load_yaml(text) or {}, env)
    except (yaml.YAMLError, AttributeError, TypeError, LookupError) as error:
        raise ValueError(f"unable to parse config file: unmarshal error: {error!r}") from error


def _parse(document, env):
    if document.get("version", "v1") != "v1":
        raise ValueError(f"unable to parse config file: unknown version: {document['version']}")
    flags = document.get("flags", {})
    common = {
        "mig_strategy": env.get("MIG_STRATEGY") or flags.get("migStrategy", "none"),
        "strategy": env.get("DEVICE_LIST_STRATEGY") or str(flags.get("plugin", {}).get("deviceListStrategy", "envvar")),
        "cdi_hook": env.get("NVIDIA_CDI_HOOK_PATH"),
    }
    for key, sharing in (("mps", "mps"), ("timeSlicing", "time-slicing")):
        if options := document.get("sharing", {}).get(key):
            replicas = options["resources"][0]["replicas"]
            if not isinstance(replicas, int) or replicas < 2:
                raise ValueError("unable to parse config file: number of replicas must be >= 2")
            one = options.get("failRequestsGreaterThanOne", sharing == "mps")
            return Config(sharing, replicas, options.get("renameByDefault", False), one, **common)
    return Config(**common)


def _file(software, pod, container, path):
    for mount, volume in pod.mounts(container):
        if source := volume.get("configMap"):
            config_map = software.node.kubelet.config_maps.get(source["name"], pod.namespace)
            for name, text in config_map_files(source, config_map).items():
                place = mount["mountPath"] if mount.get("subPath") == name else posixpath.join(mount["mountPath"], name)
                if place == path:
                    return text
    raise ValueError(f"unable to parse config file: error opening config file: open {path}: no such file or directory")


def _managed_file(software, pod, manager):
    name = software.node_labels.get("nvidia.com/device-plugin.config") or pod.env(manager).get("DEFAULT_CONFIG")
    if not name:
        return ""
    try:
        return _file(software, pod, manager, f"/available-configs/{name}")
    except ValueError:
        raise ValueError(f"specified config {name} does not exist") from None


def config_manager_init(software, pod, container):
    try:
        _managed_file(software, pod, container)
    except ValueError as error:
        return crashed(f"E main.go:152] {error}")
    return None


def mps_daemon(software, pod, container):
    if software.node.system.family == "bottlerocket":
        return crashed(
            "E main.go:84] Failed to start MPS daemon: error setting SELinux context: "
            "lsetxattr(label=system_u:object_r:container_file_t:s0) /mps/nvidia.com/gpu/pipe: permission denied"
        )
    if not software.sees_gpus(pod, container):
        return crashed(f"{START_FAILED}error getting daemons: failed to initialize NVML: ERROR_LIBRARY_NOT_FOUND")
    try:
        config = read_config(software, pod, container)
    except ValueError as error:
        return crashed(f"{START_FAILED}unable to load config: {error}")
    software.mps_daemon |= config.sharing == "mps" and bool(pod.host_path(container, "/mps"))
    return RUNNING


def efa_plugin(software, pod, container):
    count = software.node.machine.efa_interfaces - ("missing-efa" in software.faults)
    if not software.node.machine.efa_interfaces:
        return crashed("No valid EFA devices found.")
    if pod.host_path(container, SOCKETS) != SOCKETS:
        return crashed("Failed to created FS watcher: no such file or directory")
    software.offers[EFA] = Offer(EFA, count)
    return RUNNING
