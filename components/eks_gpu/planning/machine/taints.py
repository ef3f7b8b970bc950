"""A group's taints, and the tolerations that match them."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, cast

from ...amis.family import Taint
from ...catalog.codes import error
from ...config.args import NodeGroupArgs
from ...config.spelling import quote
from ...config.values import TaintArgs
from ...contract.findings import Finding
from ...contract.names import GATE_TAINT, GPU_RESOURCE
from ..group_request import GroupRequest
from ..model import PlannedMachine
from .labels import LABEL_FORM, is_label_key, is_label_value

_GPU_TAINT = Taint(GPU_RESOURCE, "true", "NoSchedule")
_MAX_TAINTS = 50


def from_arguments(parsed: object) -> list[Taint]:
    return [Taint(each["key"], each["value"], each["effect"]) for each in cast(list[TaintArgs], parsed)]


def choose(args: NodeGroupArgs) -> tuple[Taint, ...]:
    own = from_arguments(args["taints"])
    has_own_gpu_taint = any((taint.key, taint.effect) == (_GPU_TAINT.key, _GPU_TAINT.effect) for taint in own)
    if args["gpu_taint"] and not has_own_gpu_taint:
        own.insert(0, _GPU_TAINT)
    return tuple(dict.fromkeys(own))


def at_startup(request: GroupRequest) -> tuple[Taint, ...]:
    """The taints that a node has only until it is proven. No workload may tolerate them."""
    return (Taint(GATE_TAINT, "", "NoSchedule"),) if request.is_gated else ()


def tolerations_for(node_taints: tuple[Taint, ...]) -> list[dict[str, Any]]:
    return [
        {"key": taint.key, "operator": "Equal", "value": taint.value, "effect": taint.effect}
        if taint.value
        else {"key": taint.key, "operator": "Exists", "effect": taint.effect}
        for taint in node_taints
    ]


def check(machine: PlannedMachine) -> Iterator[Finding]:
    node_taints = machine.taints
    if len(machine.all_taints) > _MAX_TAINTS:
        yield error("eks-limit", "`taints`", f"EKS allows {_MAX_TAINTS} taints, the library's included.", "use fewer.")
    if any(taint.key == GATE_TAINT for taint in node_taints):
        message = f"{GATE_TAINT} is the gate's own taint. Listed here, it would be tolerated by every workload."
        yield error("invalid-taint", "`taints`", message, "remove it, and set `validation`.`gate` to true.")
    yield from check_form(node_taints, "`taints`")


def check_form(node_taints: tuple[Taint, ...], path: str) -> Iterator[Finding]:
    for taint in node_taints:
        if not is_label_key(taint.key) or (taint.value and not is_label_value(taint.value)):
            message = f"{quote(str(taint))} is not a taint that EKS accepts."
            yield error("invalid-taint", path, message, f"in its key and its value, {LABEL_FORM}.")
    for (key, effect), count in Counter((taint.key, taint.effect) for taint in node_taints).items():
        if count > 1:
            yield error("invalid-taint", path, f"{quote(key)} has two values for {effect}.", "keep one.")
