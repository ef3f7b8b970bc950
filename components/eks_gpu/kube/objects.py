"""Nodes, pods and DaemonSets, reduced to the fields that the checks read."""

import math
import re
import sys
from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, datetime

from ..contract.names import (
    DO_NOT_DISRUPT_ANNOTATION,
    EFA_RESOURCE,
    GATE_TAINT,
    GPU_RESOURCE,
    GROUP_LABEL,
    HEALTH_ANNOTATION,
    HOLD_TAINT,
    INSTANCE_TYPE_LABEL,
    PROBE_LABEL,
    VERDICT_LABEL,
)
from .api import Json
from .roles import Role, identify

_PCI_LABELS = tuple(f"feature.node.kubernetes.io/pci-{kind}10de.present" for kind in ("", "0300_", "0302_"))
# Every P and G family has NVIDIA GPUs, except g4ad.
_NVIDIA_INSTANCE_TYPE = re.compile(r"(?!g4ad)(p|g|gr)\d")


def is_nvidia_type(instance_type: str) -> bool:
    return _NVIDIA_INSTANCE_TYPE.match(instance_type) is not None


def is_gpu_resource(name: str) -> bool:
    return name == GPU_RESOURCE or name.startswith((f"{GPU_RESOURCE}.", "nvidia.com/mig-"))


@dataclass(frozen=True, slots=True)
class AgentReport:
    """What AWS's node monitoring agent says while it takes a node's GPUs to be unhealthy."""

    reason: str
    message: str
    since: float


@dataclass(frozen=True, slots=True)
class Node:
    name: str
    uid: str
    resource_version: str = field(compare=False)
    provider_id: str
    labels: dict[str, str]
    taints: list[Json]
    created: float
    deleting: bool
    cordoned: bool
    ready: bool
    ready_changed: float
    ready_message: str
    gpus: dict[str, int]
    """Allocatable GPUs, by resource name. Resources at zero are left out."""
    gpu_capacity: int
    """All registered GPUs, including unhealthy ones."""
    efa: int
    os_image: str
    kernel_version: str
    claim: str = ""
    """The name of its NodeClaim, once Karpenter has registered it."""
    record_text: str = ""
    """The annotation that holds its record."""
    boot_id: str = ""
    agent_report: AgentReport | None = None
    forbids_disruption: bool = False

    @property
    def group(self) -> str:
        """The name of the library's group or pool. Empty for any other node."""
        return self.labels.get(GROUP_LABEL, "")

    @property
    def instance_type(self) -> str:
        return self.labels.get(INSTANCE_TYPE_LABEL, "")

    @property
    def advertised(self) -> int:
        return sum(self.gpus.values())

    @property
    def gpu_state(self) -> tuple[object, ...]:
        """What a pass depends on. If this changes, the node is checked again."""
        return self.ready, self.gpus, self.gpu_capacity, self.efa, self.boot_id, self.agent_report is None

    @property
    def is_at_gate(self) -> bool:
        return any(taint["key"] == GATE_TAINT for taint in self.taints)

    @property
    def is_held_in_service(self) -> bool:
        return any(taint["key"] == HOLD_TAINT for taint in self.taints)

    @property
    def is_held(self) -> bool:
        """Whether one of our taints keeps workloads off it."""
        return self.is_at_gate or self.is_held_in_service

    @property
    def verdict(self) -> str | None:
        """The label that repeats its record's verdict. None before the first."""
        return self.labels.get(VERDICT_LABEL)

    @property
    def has_pci_label(self) -> bool:
        return any(self.labels.get(label) == "true" for label in _PCI_LABELS)

    @property
    def has_gpu(self) -> bool:
        """Whether anything points to an NVIDIA GPU, advertised or not."""
        return bool(
            self.gpu_capacity
            or self.has_pci_label
            or self.labels.get("nvidia.com/gpu.present") == "true"
            or is_nvidia_type(self.instance_type)
        )


@dataclass(frozen=True, slots=True)
class Container:
    name: str
    init: bool
    state: str
    """waiting, running or terminated."""
    reason: str
    message: str
    exit_code: int | None
    restarts: int
    last_message: str
    ended: float
    """When it last stopped. Infinite if it never has."""

    @property
    def is_failing(self) -> bool:
        if self.state == "terminated":
            return self.exit_code != 0
        return self.state == "waiting" and self.reason not in ("", "ContainerCreating", "PodInitializing")


@dataclass(frozen=True, slots=True)
class Pod:
    namespace: str
    name: str
    uid: str
    owner: str
    """Its controller's uid, or else its own."""
    labels: dict[str, str]
    created: float
    node: str
    role: Role | None
    main_container: str
    image: str
    gpus: dict[str, int]
    deleted_at: float
    """When it was due to have ended. Infinite unless it is being deleted."""
    ready: bool
    ready_changed: float
    phase: str
    reason: str
    message: str
    unschedulable: str
    """The scheduler's explanation, while it finds no place."""
    disrupted: bool
    containers: tuple[Container, ...]
    forbids_disruption: bool = False
    address: str = ""
    """Its IP address, once it has one."""

    @property
    def deleting(self) -> bool:
        return self.deleted_at < math.inf

    @property
    def is_probe(self) -> bool:
        return PROBE_LABEL in self.labels

    def __str__(self) -> str:
        return f"{self.namespace}/{self.name}"


@dataclass(frozen=True)
class DaemonSet:
    namespace: str
    name: str
    uid: str
    role: Role
    image: str
    node_selector: dict[str, str]
    affinity_terms: list[Json]
    tolerations: list[Json]

    def __str__(self) -> str:
        return f"{self.namespace}/{self.name}"


def read_node(item: Json) -> Node:
    metadata, spec, status = item["metadata"], item.get("spec", {}), item.get("status", {})
    ready = _conditions(status).get("Ready", {})
    system = status.get("nodeInfo", {})
    gpus, capacity = _gpus(status.get("allocatable")), _gpus(status.get("capacity"))
    return Node(
        name=metadata["name"],
        uid=metadata["uid"],
        resource_version=metadata.get("resourceVersion", ""),
        provider_id=spec.get("providerID", ""),
        labels=_labels(metadata),
        taints=spec.get("taints") or [],
        created=read_time(metadata["creationTimestamp"]),
        deleting="deletionTimestamp" in metadata,
        cordoned=bool(spec.get("unschedulable")),
        ready=ready.get("status") == "True",
        ready_changed=read_time(ready.get("lastTransitionTime") or metadata["creationTimestamp"]),
        ready_message=ready.get("message", ""),
        gpus=gpus,
        # The kubelet keeps a withdrawn resource's capacity for five minutes.
        gpu_capacity=sum(capacity.get(resource, 0) for resource in gpus or capacity),
        efa=read_count(status.get("allocatable", {}).get(EFA_RESOURCE, "0")),
        os_image=system.get("osImage", ""),
        kernel_version=system.get("kernelVersion", ""),
        claim=next((each["name"] for each in metadata.get("ownerReferences") or [] if each["kind"] == "NodeClaim"), ""),
        record_text=(metadata.get("annotations") or {}).get(HEALTH_ANNOTATION, ""),
        boot_id=system.get("bootID", ""),
        agent_report=_agent_report(_conditions(status).get("AcceleratedHardwareReady", {})),
        forbids_disruption=_forbids_disruption(metadata),
    )


def _agent_report(condition: Json) -> AgentReport | None:
    if condition.get("status") != "False":
        return None
    since = read_time(condition["lastTransitionTime"]) if condition.get("lastTransitionTime") else 0
    return AgentReport(condition.get("reason", ""), condition.get("message", ""), since)


def _labels(metadata: Json) -> dict[str, str]:
    """Labels are most of an object's memory, and thousands of nodes have nearly the same."""
    return {sys.intern(key): sys.intern(value) for key, value in (metadata.get("labels") or {}).items()}


def _forbids_disruption(metadata: Json) -> bool:
    return (metadata.get("annotations") or {}).get(DO_NOT_DISRUPT_ANNOTATION) == "true"


def read_pod(item: Json) -> Pod | None:
    """None for a pod that neither requests GPUs nor is part of NVIDIA's software."""
    gpus, identified = requested_gpus(item["spec"]), identify(item["spec"])
    return _pod(item, gpus, identified) if gpus or identified else None


def read_any_pod(item: Json) -> Pod:
    return _pod(item, requested_gpus(item["spec"]), identify(item["spec"]))


def _pod(item: Json, gpus: dict[str, int], identified: tuple[Role, Json] | None) -> Pod:
    metadata, spec, status = item["metadata"], item["spec"], item.get("status", {})
    role, main = identified or (None, spec["containers"][0])
    conditions = _conditions(status)
    scheduled, ready = conditions.get("PodScheduled", {}), conditions.get("Ready", {})
    controllers = [owner["uid"] for owner in metadata.get("ownerReferences") or [] if owner.get("controller")]
    return Pod(
        namespace=metadata["namespace"],
        name=metadata["name"],
        uid=metadata["uid"],
        owner=controllers[0] if controllers else metadata["uid"],
        labels=_labels(metadata),
        created=read_time(metadata["creationTimestamp"]),
        node=spec.get("nodeName", ""),
        # A pod that requests GPUs is a workload, whatever it is called.
        role=None if gpus else role,
        main_container=main["name"],
        image=main.get("image", ""),
        gpus=gpus,
        deleted_at=read_time(metadata["deletionTimestamp"]) if "deletionTimestamp" in metadata else math.inf,
        ready=ready.get("status") == "True",
        ready_changed=read_time(ready["lastTransitionTime"]) if ready.get("lastTransitionTime") else 0,
        phase=status.get("phase", "Pending"),
        reason=status.get("reason", ""),
        message=status.get("message", ""),
        unschedulable=scheduled.get("message", "") if scheduled.get("reason") == "Unschedulable" else "",
        disrupted=conditions.get("DisruptionTarget", {}).get("status") == "True",
        containers=(
            *(_container(entry, init=True) for entry in status.get("initContainerStatuses") or []),
            *(_container(entry, init=False) for entry in status.get("containerStatuses") or []),
        ),
        forbids_disruption=_forbids_disruption(metadata),
        address=status.get("podIP", ""),
    )


def is_daemon_pod(item: Json) -> bool:
    return any(owner.get("kind") == "DaemonSet" for owner in item["metadata"].get("ownerReferences") or [])


def read_daemon_set(item: Json) -> DaemonSet | None:
    """None for a DaemonSet that is not part of NVIDIA's software."""
    metadata, spec = item["metadata"], item["spec"]["template"]["spec"]
    found = identify(spec)
    if found is None or "deletionTimestamp" in metadata:
        return None
    return DaemonSet(
        namespace=metadata["namespace"],
        name=metadata["name"],
        uid=metadata["uid"],
        role=found[0],
        image=found[1].get("image", ""),
        node_selector=spec.get("nodeSelector") or {},
        affinity_terms=required_affinity(spec),
        tolerations=spec.get("tolerations") or [],
    )


def has_rolled_out(deployment: Json) -> bool:
    """An older copy that is still ready does not count: it is about to go."""
    status = deployment.get("status", {})
    is_current = status.get("observedGeneration", 0) >= deployment["metadata"].get("generation", 0)
    updated = status.get("updatedReplicas", 0)
    return bool(is_current and status.get("readyReplicas") and updated and updated == status.get("replicas"))


def required_affinity(spec: Json) -> list[Json]:
    """The terms of a pod's spec, of which a node must match one."""
    required = spec.get("affinity", {}).get("nodeAffinity", {}).get("requiredDuringSchedulingIgnoredDuringExecution")
    return (required or {}).get("nodeSelectorTerms") or []


def read_time(text: str) -> float:
    return datetime.fromisoformat(text).timestamp()


def write_time(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def _conditions(status: Json) -> dict[str, Json]:
    return {condition["type"]: condition for condition in status.get("conditions") or []}


def read_count(quantity: str) -> int:
    """Kubernetes writes 1000 as 1k."""
    text = str(quantity)
    return int(text[:-1]) * 1000 if text.endswith("k") else int(float(text))


def _gpus(resources: Json | None) -> dict[str, int]:
    counts = {name: read_count(value) for name, value in (resources or {}).items() if is_gpu_resource(name)}
    return {name: count for name, count in counts.items() if count}


def requested_gpus(spec: Json) -> dict[str, int]:
    """As the scheduler counts: containers and sidecars add up, and an init container runs alone."""
    together: Counter[str] = Counter()
    alone: Counter[str] = Counter()
    for container in spec.get("containers") or []:
        together.update(_gpus(container.get("resources", {}).get("limits")))
    for container in spec.get("initContainers") or []:
        limits = Counter(_gpus(container.get("resources", {}).get("limits")))
        if container.get("restartPolicy") == "Always":
            together += limits
        else:
            alone |= limits
    return dict(together | alone)


def _container(status: Json, *, init: bool) -> Container:
    state, details = next(iter((status.get("state") or {"waiting": {}}).items()))
    last = status.get("lastState", {}).get("terminated", {})
    ended = details.get("finishedAt") or last.get("finishedAt")
    return Container(
        name=status["name"],
        init=init,
        state=state,
        reason=details.get("reason", ""),
        message=details.get("message", ""),
        exit_code=details.get("exitCode"),
        restarts=status.get("restartCount", 0),
        last_message=last.get("message", ""),
        ended=read_time(ended) if ended else math.inf,
    )


def variables_of(workload: Json) -> dict[str, str]:
    """The environment variables that a Job or a Deployment gives its containers as plain values."""
    containers = workload["spec"]["template"]["spec"]["containers"]
    return {each["name"]: each["value"] for one in containers for each in one.get("env", ()) if "value" in each}
