"""Recognises the parts of NVIDIA's software, whoever installed them."""

from enum import StrEnum

from .api import Json


class Role(StrEnum):
    """The value is the part's name in messages."""

    DRIVER = "driver"
    TOOLKIT = "container toolkit"
    PLUGIN = "device plugin"
    MPS = "MPS daemon"
    MIG_MANAGER = "MIG manager"
    VALIDATOR = "operator validator"
    FEATURE_DISCOVERY = "Node Feature Discovery"
    EFA_PLUGIN = "EFA device plugin"
    DRA = "DRA driver"


# Matched against a container's name and command. The first match wins, so the order matters: the first three run from
# the plugin's image too, and the plugin's chart names its config-manager sidecar after the plugin.
_WORDS: tuple[tuple[str, Role | None], ...] = (
    ("config-manager", None),
    ("gpu-feature-discovery", None),
    ("mps-control-daemon", Role.MPS),
    ("-sidecar", None),
    ("nvidia-device-plugin", Role.PLUGIN),
    ("nvidia-driver-ctr", Role.DRIVER),
    ("nvidia-container-toolkit", Role.TOOLKIT),
    ("nvidia-mig-manager", Role.MIG_MANAGER),
    ("nvidia-operator-validator", Role.VALIDATOR),
    ("nfd-worker", Role.FEATURE_DISCOVERY),
    ("aws-efa-k8s-device-plugin", Role.EFA_PLUGIN),
    ("gpu-kubelet-plugin", Role.DRA),
)

# Matched against the end of the image's repository if no word matches. Other vendors use NVIDIA's image name too.
_IMAGES: tuple[tuple[str, Role | None], ...] = (
    ("/rocm/k8s-device-plugin", None),
    ("/xilinx_dcg/k8s-device-plugin", None),
    ("/k8s-device-plugin", Role.PLUGIN),
    ("/nvidia/driver", Role.DRIVER),
    ("/container-toolkit", Role.TOOLKIT),
    ("/k8s-mig-manager", Role.MIG_MANAGER),
    ("/aws-efa-k8s-device-plugin", Role.EFA_PLUGIN),
)


def identify(pod_spec: Json) -> tuple[Role, Json] | None:
    """Which part of NVIDIA's software a pod is, and the container that runs that part."""
    for container in pod_spec.get("containers") or []:
        if role := _role(container):
            return role, container
    return None


def _role(container: Json) -> Role | None:
    words = " ".join([container.get("name", ""), *(container.get("command") or [])[:1]])
    for word, role in _WORDS:
        if word in words:
            return role
    directory, _, last = container.get("image", "").partition("@")[0].rpartition("/")
    repository = f"/{directory}/{last.partition(':')[0]}"
    return next((role for ending, role in _IMAGES if repository.endswith(ending)), None)
