"""The checks that need nothing but the Node object."""

import re
from dataclasses import replace

from ...contract.findings import Finding, Severity, counted
from ...contract.names import GPU_RESOURCE, MIG_CONFIG_LABEL, TEMPLATE_VERSION_LABEL
from ...contract.spec import Spec
from ...diagnosis.diagnose import finding
from ...kube.objects import Node
from ...kube.scheduling import describe_taint, is_condition_taint, is_startup_taint, untolerated
from ...probe.message import FAULT_XIDS
from .result import CATCH_UP_SECONDS, NO_LIMIT, Fail, Wait, fail, wait

MIG_STATE_LABEL = "nvidia.com/mig.config.state"

# With a custom image, EKS labels a node about 30 seconds after it joins.
LATE_LABEL_SECONDS = 120
_UNKNOWN_TAINT_SECONDS = 60
_UNINITIALIZED_TAINT = "node.cloudprovider.kubernetes.io/uninitialized"
_CORDON_TAINT = "node.kubernetes.io/unschedulable"
# The MIG manager can set `failed` just before it reboots a node, and the node then looks ready for almost a minute.
_REBOOT_SECONDS = 90
# A row of memory waits for a reset. NVML shows that too, but not every image lets us ask it.
_REMAP_XID = 63


def has_old_template(node: Node, spec: Spec) -> bool:
    wanted = spec.launch_template_version
    return wanted is not None and node.labels.get(TEMPLATE_VERSION_LABEL, wanted) != wanted


def check_node_is_up(node: Node, spec: Spec, now: float) -> Wait | None:
    """Whether the node is ready, and was launched from the current version of its launch template."""
    if has_old_template(node, spec):
        detail = f"It has version {node.labels[TEMPLATE_VERSION_LABEL]}, not {spec.launch_template_version}."
        return wait("launch-template-stale", node, detail)
    if not node.ready:
        return wait("node-not-ready", node, node.ready_message[:300])
    if any(taint["key"] == _UNINITIALIZED_TAINT for taint in node.taints):
        # Until then it has no instance-type label, so any number of GPUs would look right.
        return wait("node-not-ready", node, f"It still has the taint {_UNINITIALIZED_TAINT}.")
    if _template_unknown(node, spec) and now - node.created < LATE_LABEL_SECONDS:
        return wait("launch-template-unknown", node)
    return None


def check_agent(node: Node, spec: Spec) -> Wait | None:
    """Whether AWS's node monitoring agent reports a fault of the node, and not one of an application or its own."""
    report = node.agent_report
    # DCGMError means that the agent cannot reach its DCGM. Under the operator's driver, it miscounts the GPUs.
    if report is None or report.reason == "DCGMError":
        return None
    if report.reason == "NvidiaDeviceCountMismatch" and spec.under_operator is not False:
        return None
    # DCGM's own health codes name an Xid only in their message.
    xids = {int(each) for each in re.findall(r"XID[ -]?(\d+)", f"{report.reason} {report.message}", re.IGNORECASE)}
    if xids and xids.isdisjoint((*FAULT_XIDS, _REMAP_XID)):
        return None
    return wait("gpu-reported-by-aws", node, f"It says {report.reason}: {report.message[:300]}", grace_seconds=0)


def warnings_for(node: Node, spec: Spec) -> list[Finding]:
    """Warnings that do not keep the node from passing."""
    found = [finding("launch-template-unknown", node.name)] if _template_unknown(node, spec) else []
    if _failed_on_whole_gpus(node, spec):
        found.append(finding("mig-manager-failed", node.name))
    most = spec.efa_per_node.get(node.instance_type, 0)
    if not spec.exact_efa and 0 < node.efa < most:
        detail = f"It has {node.efa} of {most}, which is right only if it was launched with fewer."
        found.append(replace(finding("efa-count-mismatch", node.name, detail), severity=Severity.WARNING))
    return found


def _template_unknown(node: Node, spec: Spec) -> bool:
    return spec.launch_template_version is not None and TEMPLATE_VERSION_LABEL not in node.labels


def _failed_on_whole_gpus(node: Node, spec: Spec) -> bool:
    """The MIG manager had nothing to partition. The GPU count and the probe show whether it did any harm."""
    labels = (node.labels.get(MIG_CONFIG_LABEL), node.labels.get(MIG_STATE_LABEL))
    return spec.mig_profile is None and labels == ("all-disabled", "failed")


def check_mig(node: Node, spec: Spec) -> Wait | None:
    state = node.labels.get(MIG_STATE_LABEL)
    if state == "success" or (state is None and spec.mig_profile is None) or _failed_on_whole_gpus(node, spec):
        return None
    profile = spec.mig_profile or node.labels.get(MIG_CONFIG_LABEL, "")
    detail = f"The state of profile {profile} is {state or 'not set'}."
    return wait("mig-not-applied", node, detail, grace_seconds=_REBOOT_SECONDS if state == "failed" else NO_LIMIT)


def check_gpu_count(node: Node, spec: Spec) -> Wait | None:
    expected = spec.gpus_per_node.get(node.instance_type)
    # Other people's plugins, and the operator's, may start with a default configuration and then switch.
    grace_seconds = CATCH_UP_SECONDS if spec.under_operator is False else 30
    if spec.exact_count and (others := sorted(set(node.gpus) - {GPU_RESOURCE})):
        return wait("gpu-resource-renamed", node, f"It advertises {', '.join(others)}.", grace_seconds=grace_seconds)
    if not node.advertised:
        detail = "Its plugin has stopped, or finds every GPU unhealthy." if node.gpu_capacity else ""
        return wait("gpus-not-advertised", node, detail)
    if node.advertised < node.gpu_capacity:
        detail = f"Only {node.advertised} of the {node.gpu_capacity} that it registered are allocatable."
        return wait("gpu-unhealthy", node, detail, grace_seconds=30)
    if expected and not spec.exact_count and (found := discovered_gpu_count(node)) is not None and found < expected:
        detail = f"Feature discovery counts {found} on this {node.instance_type}, not {expected}."
        return wait("gpu-count-mismatch", node, detail)
    if expected is None or node.advertised == expected or (node.advertised > expected and not spec.exact_count):
        return None
    detail = f"This {node.instance_type} advertises {node.advertised}, not {expected}."
    may_still_rise = node.advertised < expected
    return wait("gpu-count-mismatch", node, detail, grace_seconds=NO_LIMIT if may_still_rise else grace_seconds)


def discovered_gpu_count(node: Node) -> int | None:
    """Feature discovery's count of GPUs or MIG slices. Unlike the advertised count, sharing does not multiply it.

    None under the mixed MIG strategy, which counts only some of them.
    """
    count = node.labels.get("nvidia.com/gpu.count", "")
    return int(count) if count.isdecimal() and node.labels.get("nvidia.com/mig.strategy") != "mixed" else None


def physical_gpu_count(node: Node, spec: Spec) -> int:
    known = spec.physical_gpus or spec.gpus_per_node
    return known.get(node.instance_type) or discovered_gpu_count(node) or node.advertised


def check_dra_count(node: Node, spec: Spec, devices: int | None) -> Wait:
    """For a node with NVIDIA's DRA driver. It never passes, because the probe cannot request its GPUs."""
    if devices is None:
        return wait("node-uses-dra", node, "Its ResourceSlices cannot be read.", grace_seconds=CATCH_UP_SECONDS)
    listed = f"Its ResourceSlices list {counted(devices, 'device')}"
    if not devices:
        return wait("gpus-not-advertised", node, f"It runs NVIDIA's DRA driver. {listed}.")
    # MIG makes several devices of one GPU, so only too few are a fault.
    if devices < (expected := spec.gpus_per_node.get(node.instance_type, 0)):
        return wait("gpu-count-mismatch", node, f"{listed}, and a {node.instance_type} has {expected} GPUs.")
    return wait("node-uses-dra", node, f"{listed}.", grace_seconds=CATCH_UP_SECONDS)


def check_efa_count(node: Node, spec: Spec) -> Wait | None:
    expected = spec.efa_per_node.get(node.instance_type)
    if expected is None or node.efa == expected or not spec.exact_efa:
        return None
    return wait("efa-count-mismatch", node, f"This {node.instance_type} advertises {node.efa}, not {expected}.")


def check_schedulable(node: Node, spec: Spec) -> Wait | Fail | None:
    """A cordoned node gets a probe only if the spec asks for that, even if the probe tolerates every taint."""
    if node.cordoned and not spec.probes_cordoned_nodes:
        return fail("node-cordoned", node)
    taints = [taint for taint in untolerated(node, []) if taint["key"] != _CORDON_TAINT]
    blocking = untolerated(node, spec.tolerations)
    if temporary := [taint for taint in blocking if is_startup_taint(taint)]:
        return wait("node-not-ready", node, f"It still has the taint {describe_taint(temporary[0])}.")
    # An unknown taint may belong to an agent that is still starting, and memory or disk pressure may end.
    if obstacles := blocking or [taint for taint in taints if is_condition_taint(taint)]:
        detail = f"It has the taint {describe_taint(obstacles[0])}."
        # If cordoned nodes must be probed, report a blocking taint as node-not-ready.
        code = "node-not-ready" if spec.probes_cordoned_nodes else "node-cordoned"
        return wait(code, node, detail, grace_seconds=_UNKNOWN_TAINT_SECONDS)
    return None
