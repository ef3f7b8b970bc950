"""What `replace` says before it touches the node, and the question that it asks. All of it goes to standard error."""

import sys
from collections.abc import Iterator, Sequence

from ...contract.findings import counted
from ...contract.names import APP_LABEL, FLEET_LABEL, GATE_APP, GATED_LABEL
from ...kube.api import Api, ApiError
from ...kube.drain import Resident
from ...kube.objects import Node
from ...kube.scheduling import is_leaving
from ...validator.node_health import read_record
from ..failure import UsageError
from ..nodes import group_of
from ..standing import read_controllers, reasons_for, status_of
from .interface import Supplier


def check_terminal() -> None:
    if sys.stdin is None or not sys.stdin.isatty():
        raise UsageError("it asks before it replaces a node, and there is no terminal to ask on.", "add --yes.")


def confirm(node: Node) -> bool:
    print(f"Replace {node.name}? [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def describe(api: Api, node: Node, supplier: Supplier, residents: Sequence[Resident]) -> str:
    """Raises UsageError if a node that serves would give way to one that nothing lets in."""
    codes = ", ".join(dict.fromkeys(each.code for each in reasons_for(node)))
    facts = filter(None, [group_of(node), node.instance_type, status_of(node) + (f" ({codes})" if codes else "")])
    evicts = f"evicts {counted(len(residents), 'pod')}" if residents else "has no pod to evict"
    cautions = [*_cautions(node), *_controller_cautions(api, node, residents), *supplier.cautions]
    return "\n".join(
        [
            f"{node.name}: {', '.join(facts)}",
            f"This cordons the node, {evicts}, and {supplier.ending}.",
            *(["", "Evicted:", *(f"  {_pod_line(each)}" for each in residents)] if residents else []),
            *["", "Note:", *(f"  {each}" for each in cautions), ""],
        ]
    )


def _pod_line(resident: Resident) -> str:
    pod = resident.pod
    remarks = {
        counted(sum(pod.gpus.values()), "GPU"): bool(pod.gpus),
        f"budget {', '.join(resident.budgets)}": bool(resident.budgets),
        "nothing starts it again": pod.owner == pod.uid,
        "loses its emptyDir data": resident.has_local_data,
        "asks not to be disrupted": resident.asks_to_stay,
    }
    said = "; ".join(text for text, applies in remarks.items() if applies)
    return f"{pod} ({said})" if said else str(pod)


def _cautions(node: Node) -> Iterator[str]:
    if status_of(node) == "passed" and node.ready:
        yield "The node has passed, and its record has nothing against it."
    if FLEET_LABEL not in node.labels:
        yield "This library did not create the node."
    if read_record(node).is_spared:
        yield "Its group's breaker has tripped. With a common cause or a false reading, a new node does not help."
    if node.agent_report:
        yield f"AWS's agent reports {node.agent_report.reason}. If node repair is on, AWS may reboot or replace it too."
    if node.forbids_disruption:
        yield "Someone has asked Karpenter not to disrupt the node, perhaps to examine it."
    if not node.ready:
        yield "The node is NotReady, so it cannot confirm that its pods have stopped. They are not waited for."


def _controller_cautions(api: Api, node: Node, residents: Sequence[Resident]) -> Iterator[str]:
    if any(each.pod.labels.get(APP_LABEL) == GATE_APP for each in residents):
        yield "A fleet's controller runs here. Its nodes are not watched until it has started on another."
    if GATED_LABEL not in node.labels:
        return
    try:
        controller = read_controllers(api, [node]).get(node.labels.get(FLEET_LABEL, ""))
    except ApiError:
        yield "It could not be read whether the fleet's controller runs. Without it, the successor stays held."
        return
    if controller and controller.trouble:
        message = f"controller is not running, so the successor would stay held. {controller.trouble}"
        if node.ready and not (node.is_held or node.cordoned or is_leaving(node)):
            fix = f"start it first ({controller.path}), or cordon the node if it must take no more work."
            raise UsageError(f"the node takes work, and its fleet's {message}", fix, "node-not-replaceable")
        yield f"The fleet's {message}"
