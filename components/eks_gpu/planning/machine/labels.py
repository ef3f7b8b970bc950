"""A group's node labels."""

import re
from collections.abc import Iterator

from ...catalog.codes import error
from ...config.spelling import quote
from ...contract.findings import Finding
from ...contract.names import (
    FLEET_LABEL,
    GATED_LABEL,
    GENERATION_LABEL,
    GROUP_LABEL,
    MIG_CONFIG_LABEL,
    PLUGIN_CONFIG_LABEL,
)
from ..group_request import GroupRequest
from ..naming import slug

_NAME = r"[A-Za-z0-9]([A-Za-z0-9._-]*[A-Za-z0-9])?"
_DNS_LABEL = r"[a-z0-9]([a-z0-9-]*[a-z0-9])?"
_KEY = re.compile(rf"({_DNS_LABEL}(\.{_DNS_LABEL})*/)?{_NAME}")
LABEL_FORM = "use at most 63 letters, digits, dashes, dots and underscores, with a letter or digit at each end"
# EKS refuses some of these label prefixes, and with the others the kubelet does not start.
_RESERVED = re.compile(
    r"(?!([^/]*\.)?(node|kubelet)\.kubernetes\.io/)([^/]*\.)?(kubernetes|k8s)\.io/|eks\.amazonaws\.com/"
)


def at_boot(request: GroupRequest) -> dict[str, str]:
    """The labels that decide what is installed, and the gate's. A node must have them from the moment it joins."""
    own = {GROUP_LABEL: request.name, FLEET_LABEL: request.identity.id, GENERATION_LABEL: request.generation}
    if request.is_gated:
        own[GATED_LABEL] = "true"
    return own | request.mode.labels(request.generation)


def choose(request: GroupRequest, *, for_cluster_autoscaler: bool = True) -> dict[str, str]:
    described = {"nvidia.com/gpu.present": "true"}
    if for_cluster_autoscaler:
        # It then waits for a new node's GPUs instead of adding another node.
        models = {slug(instance.gpu_model, 40) for instance in request.types}
        described["k8s.amazonaws.com/accelerator"] = f"nvidia-{models.pop()}" if len(models) == 1 else "nvidia"
    return dict(sorted({**described, **request.args["labels"], **at_boot(request)}.items()))


def is_label_key(text: str) -> bool:
    return len(text) <= 63 and bool(_KEY.fullmatch(text))


def is_label_value(text: str) -> bool:
    return len(text) <= 63 and bool(re.fullmatch(_NAME, text))


def check(request: GroupRequest) -> Iterator[Finding]:
    boot = at_boot(request)
    ours = ["eks-gpu/"]
    if not request.mode.is_external:
        ours += ["nvidia.com/gpu.deploy.", MIG_CONFIG_LABEL, PLUGIN_CONFIG_LABEL]
    for key, value in request.args["labels"].items():
        if not is_label_key(key):
            problem, fix = (
                "is not a label key that EKS accepts",
                f"{LABEL_FORM}. A lowercase prefix/ counts towards the 63.",
            )
        elif not is_label_value(value):
            problem, fix = f"has the value {quote(value)}, which EKS refuses", f"{LABEL_FORM}. It may not be empty."
        elif _RESERVED.match(key):
            problem, fix = "has a reserved prefix: EKS refuses it, or the node cannot join", "use a prefix of your own."
        elif key.startswith(tuple(ours)) and boot.get(key) != value:
            problem, fix = "decides what is installed on the node", "remove it; use `install` and the sharing fields."
        else:
            continue
        yield error("invalid-label", "`labels`", f"{quote(key)} {problem}.", fix)
