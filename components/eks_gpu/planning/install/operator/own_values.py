"""The Helm values that the library gives the operator's chart."""

from typing import Any

from ....amis.family import Part
from ....catalog.charts import NFD, Chart
from ....config.args import FleetSettings
from ....contract.names import TOLERATE_EVERY_TAINT
from ...mirrors import mirrored
from ...model import AnyGroup
from ..daemons import EXPORTER_SHARING_VARIABLE
from ..interface import InstallMode

PLUGIN_CONFIG_MAP = "device-plugin-config"
DEFAULT_PLUGIN_CONFIG = "default"

_NO_DAEMONS = {"key": "eks.amazonaws.com/compute-type", "operator": "NotIn", "values": ["fargate", "auto"]}


def owned_values(mode: InstallMode, metrics: bool) -> dict[str, Any]:
    """The values that make a profile. A user may not change them."""
    driver, toolkit, plugin = (part in mode.from_operator for part in Part)
    return {
        "driver.enabled": driver,
        "driver.nvidiaDriverCRD.enabled": driver,
        "driver.nvidiaDriverCRD.deployDefaultCR": False,
        "driver.upgradePolicy.autoUpgrade": False,
        "toolkit.enabled": toolkit,
        # With the image's toolkit, CDI may be off in containerd: a GPU would be allocated and nothing injected.
        "cdi.enabled": toolkit,
        "devicePlugin.enabled": plugin,
        "devicePlugin.config.name": PLUGIN_CONFIG_MAP,
        "devicePlugin.config.default": DEFAULT_PLUGIN_CONFIG,
        "mig.strategy": "single",
        "dcgmExporter.enabled": metrics,
        # Node labels already decide where the operands run. Tolerating only the groups' taints would be unsafe: the
        # list changes before the nodes do, which would remove the plugin from nodes that still serve workloads.
        "daemonsets.tolerations": TOLERATE_EVERY_TAINT,
    }


def needed_for_sharing(groups: list[AnyGroup]) -> dict[str, Any]:
    """Operands that a user may turn off only while no group needs them."""
    sharings = [group.software.mode.sharing for group in groups if Part.PLUGIN in group.software.mode.from_operator]
    needed: dict[str, Any] = {}
    if Part.PLUGIN not in groups[0].software.mode.from_operator:
        needed["migManager.enabled"] = False
    elif any(sharing.mig for sharing in sharings):
        needed["migManager.enabled"] = True
    # The MIG manager and the MPS daemon are scheduled by the labels of GPU Feature Discovery (gfd).
    if any(sharing.mig or sharing.mps for sharing in sharings):
        needed["gfd.enabled"] = True
    return needed


def default_values(groups: list[AnyGroup], fleet: FleetSettings, chart: Chart) -> dict[str, Any]:
    """The values that a user may change."""
    mode = groups[0].software.mode
    values: dict[str, Any] = {
        "gfd.enabled": True,
        # The operator's sample workload needs CUDA 13, which fails on V100s and older drivers. Our probe replaces it.
        "validator.cuda.env": [{"name": "WITH_WORKLOAD", "value": "false"}],
        "migManager.enabled": Part.PLUGIN in mode.from_operator,
        f"{NFD}.worker.tolerations": TOLERATE_EVERY_TAINT,
        f"{NFD}.worker.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms": [
            {"matchExpressions": [_NO_DAEMONS]}
        ],
    }
    if Part.TOOLKIT in mode.from_operator:
        # Otherwise the toolkit may write a drop-in with a newer schema than containerd's config, and containerd stops.
        values["toolkit.env"] = [{"name": "RUNTIME_CONFIG_SOURCE", "value": "file"}]
    if Part.PLUGIN in mode.from_operator:
        values["migManager.env"] = [{"name": "WITH_REBOOT", "value": "true"}]
        if Part.DRIVER in mode.ships:
            # Otherwise the MIG manager stops the kubelet, and a node that is still starting may never recover.
            values["migManager.env"].append({"name": "HOST_KUBELET_SYSTEMD_SERVICE", "value": ""})
    if fleet["metrics"] and any(group.software.mode.sharing.replicas > 1 for group in groups):
        values["dcgmExporter.env"] = [{"name": EXPORTER_SHARING_VARIABLE, "value": "true"}]
    if fleet["system_tolerations"]:
        for controller in ("operator", f"{NFD}.master", f"{NFD}.gc"):
            values[f"{controller}.tolerations"] = fleet["system_tolerations"]
    for path, image in chart.images.items():
        if (address := mirrored(image, fleet["registry_mirrors"])) != image:
            values[f"{path}.repository"] = image_fields(path, address)["repository"]
    return values


def image_fields(path: str, image: str) -> dict[str, str]:
    """An address, split as the chart's values split it."""
    name, _, tag = image.rpartition(":")
    if path.startswith(NFD):
        return {"repository": name, "tag": tag}
    repository, _, short = name.rpartition("/")
    return {"repository": repository, "image": short, "version": tag}
