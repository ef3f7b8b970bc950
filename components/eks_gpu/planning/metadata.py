"""Labels, taints and tags."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, cast

from ..amis.family import Part, Sharing, Taint
from ..catalog.codes import refuse, warn
from ..catalog.instances import InstanceType
from ..config.args import NodeGroupArgs
from ..config.spelling import quote
from ..config.values import TaintArgs
from ..validator import spec
from ..validator.findings import Finding
from . import held
from .model import Install, Mode
from .naming import Identity, slug

PLUGIN_CONFIG_LABEL = "nvidia.com/device-plugin.config"
_MIG_LABEL = "nvidia.com/mig.config"
_GPU_TAINT = Taint(spec.GPU_RESOURCE, "true", "NoSchedule")
_NODE_TEMPLATE = "k8s.io/cluster-autoscaler/node-template"
_MAX_TAINTS = _MAX_TAGS = 50
# EKS puts this many of its own on the Auto Scaling group.
_EKS_TAGS = 5

_NAME = r"[A-Za-z0-9]([A-Za-z0-9._-]*[A-Za-z0-9])?"
_DNS_LABEL = r"[a-z0-9]([a-z0-9-]*[a-z0-9])?"
_KEY = re.compile(rf"({_DNS_LABEL}(\.{_DNS_LABEL})*/)?{_NAME}")
_FORM = "use at most 63 letters, digits, dashes, dots and underscores, with a letter or digit at each end"
_TAG = re.compile(r"[\w +=.:/@-]*")
# EKS refuses some of these, and with the others the kubelet does not start.
_RESERVED = re.compile(
    r"(?!([^/]*\.)?(node|kubelet)\.kubernetes\.io/)([^/]*\.)?(kubernetes|k8s)\.io/|eks\.amazonaws\.com/"
)


def boot_labels(identity: Identity, name: str, generation: str, mode: Mode, sharing: Sharing) -> dict[str, str]:
    """The labels that decide what is installed. A node must have them from its first second."""
    labels = {spec.GROUP_LABEL: name, spec.FLEET_LABEL: identity.id, spec.GENERATION_LABEL: generation}
    if mode.install in (Install.DEVICE_PLUGIN, Install.BUILTIN):
        labels[spec.OPT_OUT_LABEL] = "false"
    if mode.install is Install.OPERATOR:
        labels[spec.PROFILE_LABEL] = mode.profile
    if Part.PLUGIN in mode.from_operator and sharing.replicas > 1:
        labels[PLUGIN_CONFIG_LABEL] = generation
    if Part.PLUGIN in mode.from_operator and sharing.mig:
        labels[_MIG_LABEL] = f"all-{sharing.mig}"
    return labels


def labels(args: NodeGroupArgs, boot: Mapping[str, str], types: tuple[InstanceType, ...]) -> dict[str, str]:
    models = {slug(instance.gpu_model, 40) for instance in types}
    described = {
        "nvidia.com/gpu.present": "true",
        # The cluster autoscaler then waits for a new node's GPUs instead of adding another node.
        "k8s.amazonaws.com/accelerator": f"nvidia-{models.pop()}" if len(models) == 1 else "nvidia",
    }
    return dict(sorted({**described, **args["labels"], **boot}.items()))


def taints(args: NodeGroupArgs) -> tuple[Taint, ...]:
    own = [Taint(t["key"], t["value"], t["effect"]) for t in cast(list[TaintArgs], args["taints"])]
    restated = any((taint.key, taint.effect) == (_GPU_TAINT.key, _GPU_TAINT.effect) for taint in own)
    return tuple(dict.fromkeys([*([_GPU_TAINT] if args["gpu_taint"] and not restated else []), *own]))


def tolerations(node_taints: tuple[Taint, ...]) -> list[dict[str, Any]]:
    return [
        {"key": taint.key, "operator": "Equal", "value": taint.value, "effect": taint.effect}
        if taint.value
        else {"key": taint.key, "operator": "Exists", "effect": taint.effect}
        for taint in node_taints
    ]


def autoscaler_tags(
    node_labels: Mapping[str, str], node_taints: tuple[Taint, ...], gpus: int, efa: int | None
) -> dict[str, str]:
    """What the cluster autoscaler needs to know of a group that has no node to look at."""
    private = (spec.FLEET_LABEL, spec.GENERATION_LABEL, spec.PROFILE_LABEL, spec.OPT_OUT_LABEL, PLUGIN_CONFIG_LABEL)
    described = {
        **{f"label/{key}": value for key, value in node_labels.items() if key not in private},
        **{f"taint/{taint.key}": f"{taint.value}:{taint.effect}" for taint in node_taints},
        f"resources/{spec.GPU_RESOURCE}": str(gpus),
        **({} if efa is None else {f"resources/{spec.EFA_RESOURCE}": str(efa)}),
    }
    return {f"{_NODE_TEMPLATE}/{key}": value for key, value in described.items()}


def _is_key(text: str) -> bool:
    return len(text) <= 63 and bool(_KEY.fullmatch(text))


def _is_value(text: str) -> bool:
    return len(text) <= 63 and bool(re.fullmatch(_NAME, text))


def check_labels(args: NodeGroupArgs, boot: Mapping[str, str], mode: Mode) -> Iterator[Finding]:
    ours = ["eks-gpu/"]
    if mode.install is not Install.EXTERNAL:
        ours += ["nvidia.com/gpu.deploy.", _MIG_LABEL, PLUGIN_CONFIG_LABEL]
    for key, value in args["labels"].items():
        if not _is_key(key):
            problem, fix = "is not a label key that EKS accepts", f"{_FORM}. A lowercase prefix/ counts towards the 63."
        elif not _is_value(value):
            problem, fix = f"has the value {quote(value)}, which EKS refuses", f"{_FORM}. It may not be empty."
        elif _RESERVED.match(key):
            problem, fix = "has a reserved prefix: EKS refuses it, or the node cannot join", "use a prefix of your own."
        elif key.startswith(tuple(ours)) and boot.get(key) != value:
            problem, fix = "decides what is installed on the node", "remove it; use `install` and the sharing fields."
        else:
            continue
        yield refuse("invalid-label", "`labels`", f"{quote(key)} {problem}.", fix)


def check_taints(node_taints: tuple[Taint, ...]) -> Iterator[Finding]:
    if len(node_taints) > _MAX_TAINTS:
        yield refuse("eks-limit", "`taints`", f"EKS allows {_MAX_TAINTS} taints, the GPU's included.", "use fewer.")
    for taint in node_taints:
        if not _is_key(taint.key) or (taint.value and not _is_value(taint.value)):
            message = f"{quote(str(taint))} is not a taint that EKS accepts."
            yield refuse("invalid-taint", "`taints`", message, f"in its key and its value, {_FORM}.")
    for (key, effect), count in Counter((taint.key, taint.effect) for taint in node_taints).items():
        if count > 1:
            yield refuse("invalid-taint", "`taints`", f"{quote(key)} has two values for {effect}.", "keep one.")


def check_tags(tags: Mapping[str, object]) -> Iterator[Finding]:
    """Values are never quoted: they may be secrets."""
    for key, value in tags.items():
        if not (1 <= len(key) <= 128 and _TAG.fullmatch(key)) or (
            isinstance(value, str) and not (len(value) <= 256 and _TAG.fullmatch(value))
        ):
            fix = "use letters, digits, spaces and + - = . _ : / @, at most 128 in a key and 256 in a value."
            yield refuse("invalid-tag", "`tags`", f"AWS refuses the tag {quote(key)} or its value.", fix)
        elif key.lower().startswith(("aws:", "eks:", "eks-gpu/")):
            yield refuse("invalid-tag", "`tags`", f"{quote(key)} has a reserved prefix.", "use another key.")
        elif key.startswith("kubernetes.io/cluster/"):
            message = f"EKS sets {quote(key)} itself, and on a second security group it may confuse load balancers."
            yield warn("invalid-tag", "`tags`", message, "remove it.")


def check_tag_count(keys: set[str], autoscaler: Mapping[str, str]) -> Iterator[Finding]:
    room = _MAX_TAGS - max(len(held.TAGS), _EKS_TAGS + len(autoscaler.keys() - keys))
    if len(keys) > room:
        message = (
            f"AWS allows {_MAX_TAGS} tags. Beside those of EKS, the library and the autoscaler (one for each label "
            f"and taint), there is room for {max(room, 0)}; this group has {len(keys)}."
        )
        yield refuse("eks-limit", "`tags`", message, "use fewer `tags` or `labels`.")
