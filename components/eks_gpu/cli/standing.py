"""What the cluster says of a node without a probe: its record, and whether its fleet's controller keeps that true."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from ..catalog.instances import GPU_COUNTS
from ..contract.findings import Finding, Severity, has_errors
from ..contract.names import APP_LABEL, FLEET_LABEL, GATE_APP, HEALTH_VARIABLE
from ..contract.spec import Health, Spec, load_health
from ..diagnosis.diagnose import finding
from ..kube.api import Api, Json
from ..kube.objects import Node, variables_of
from ..validator.job.gate_verdicts import controller_pods, trouble_of
from ..validator.node_health import needs_gate, read_record

PENDING = "pending"
# A node's instance type gives a lower bound for its GPUs. No pod is started, so the rest is empty.
ANY_NODE = Spec(
    name="",
    selector={},
    namespace="",
    image="",
    priority_class="",
    timeout_seconds=0,
    gpus_per_node=GPU_COUNTS,
    exact_count=False,
)


def status_of(node: Node) -> str:
    """The verdict. Without one, a node is `pending` at the gate, and `not-validated` elsewhere."""
    verdict = read_record(node).verdict
    return verdict or (PENDING if needs_gate(node) else "not-validated")


def reasons_for(node: Node) -> list[Finding]:
    """The record's findings. They hold an error if, and only if, the node has failed."""
    record = read_record(node)
    found = [replace(each, path=node.name) for each in record.findings]
    if record.verdict != "failed":
        return as_warnings(found)
    if has_errors(found):
        return found
    faults = [replace(each, path=node.name) for each in record.faults]
    return [*(faults if has_errors(faults) else [finding("node-failed-earlier", node.name)]), *found]


def as_warnings(findings: Iterable[Finding]) -> list[Finding]:
    return [replace(each, severity=Severity.WARNING) for each in findings]


@dataclass(frozen=True)
class FleetController:
    fleet: str
    path: str
    """Where it is, for a finding."""
    trouble: str | None
    """Why it is not running. None if it is."""
    health: Mapping[str, Health] = field(default_factory=dict)
    """By group, where it differs from the defaults."""

    def down_finding(self, detail: str = "") -> Finding:
        return finding("gate-down", self.path, f"{self.trouble} {detail}".strip())


def read_controllers(api: Api, nodes: Sequence[Node]) -> dict[str, FleetController]:
    """By fleet. One that these nodes need is there even if its Deployment is not. Raises ApiError."""

    def read(deployment: Json) -> FleetController:
        namespace, name = deployment["metadata"]["namespace"], deployment["metadata"]["name"]
        trouble = None
        if deployment["spec"].get("replicas") == 0:
            trouble = "Its Deployment has been scaled to zero."
        elif not deployment.get("status", {}).get("readyReplicas"):
            trouble = trouble_of(controller_pods(api, namespace))
        # The namespace is eks-gpu-NAME-ID-validation.
        fleet = namespace.removesuffix("-validation").rpartition("-")[2]
        return FleetController(fleet, f"Deployment {namespace}/{name}", trouble, _health_settings(deployment))

    needed = {
        node.labels[FLEET_LABEL] for node in nodes if FLEET_LABEL in node.labels and (node.verdict or needs_gate(node))
    }
    trouble = "It has no Deployment. If the fleet still validates, `pulumi up` creates that again."
    missing = {fleet: FleetController(fleet, f"fleet {fleet}", trouble) for fleet in sorted(needed)}
    found = api.collect("/apis/apps/v1/deployments", read, labelSelector=f"{APP_LABEL}={GATE_APP}")
    return missing | {each.fleet: each for each in found}


def _health_settings(deployment: Json) -> dict[str, Health]:
    """Empty if they cannot be understood, as those of a later release may not be."""
    try:
        return load_health(variables_of(deployment)[HEALTH_VARIABLE])
    except (AttributeError, LookupError, TypeError, ValueError):
        return {}
