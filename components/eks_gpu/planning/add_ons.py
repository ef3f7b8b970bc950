"""What the cluster's add-ons, or their absence, do to new nodes."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

import yaml

from ..amis.family import Taint
from ..catalog.codes import error_if, finding
from ..contract.findings import Finding
from ..contract.names import GPU_RESOURCE
from ..contract.tolerations import tolerates
from .facts import AwsFacts
from .group_request import GroupRequest
from .model import AnyGroup

MONITORING_AGENT = "eks-node-monitoring-agent"
REPAIR_UNSAFE = "node-repair-unsafe"
_NETWORK = ("vpc-cni", "kube-proxy")


def to_look_up(group: AnyGroup, facts: AwsFacts) -> Iterator[str]:
    if _may_lack_network(group, facts):
        yield from _NETWORK
    if group.provisioning.repaired_by:
        yield MONITORING_AGENT


def check(request: GroupRequest, group: AnyGroup) -> Iterator[Finding]:
    # In a preview, the same program may be about to install or configure an add-on.
    may_refuse = request.is_undeployed and not request.facts.may_change
    yield from _check_network(group, request.facts, may_refuse=may_refuse)
    yield from _check_node_repair(group, request.facts, may_refuse=may_refuse)


def _may_lack_network(group: AnyGroup, facts: AwsFacts) -> bool:
    """An Auto Mode cluster starts without these add-ons, because its own nodes have them built in."""
    has_auto_mode = facts.cluster is not None and facts.cluster.has_auto_mode
    return has_auto_mode and group.provisioning.is_new and not group.provisioning.image.is_owned_by_aws


def _check_network(group: AnyGroup, facts: AwsFacts, *, may_refuse: bool) -> Iterator[Finding]:
    missing = [name for name in _NETWORK if facts.add_ons.get(name, "") is None]
    if facts.cluster and missing and _may_lack_network(group, facts):
        yield finding(
            "add-on-missing",
            "",
            f"The Auto Mode cluster lacks {' and '.join(missing)}, so only Auto Mode's own nodes get a pod network.",
            f"run aws eks create-addon --cluster-name {facts.cluster.name} --addon-name NAME for each, and for "
            "coredns. If your program does that, put the add-ons in depends_on. If you run your own network agents, "
            "list this code in `allow`.",
            severity=error_if(may_refuse),
        )


def taints_that_mislead_repair(group: AnyGroup, facts: AwsFacts) -> list[Taint]:
    """The taints that keep the monitoring agent's dcgm-server off nodes which are repaired on its word."""
    configuration = facts.add_ons.get(MONITORING_AGENT)
    if group.provisioning.repaired_by is None or configuration is None:
        return []
    tolerations = _dcgm_tolerations(configuration)
    return [
        taint
        for taint in group.machine.all_taints
        if taint.effect != "PreferNoSchedule" and not any(tolerates(each, asdict(taint)) for each in tolerations)
    ]


def _check_node_repair(group: AnyGroup, facts: AwsFacts, *, may_refuse: bool) -> Iterator[Finding]:
    repaired_by = group.provisioning.repaired_by
    if blocking := taints_that_mislead_repair(group, facts):
        # Newer versions of the add-on tolerate the GPU taint by default.
        is_certain = any(taint.key != GPU_RESOURCE for taint in blocking)
        yield finding(
            REPAIR_UNSAFE,
            "" if group.section == "node_pools" else "`node_repair`",
            f"The dcgm-server of the add-on {MONITORING_AGENT} does not tolerate {', '.join(map(str, blocking))}. "
            f"Without it the agent reports DCGMError on healthy nodes, and {repaired_by} may replace them.",
            'add {"dcgmAgent": {"tolerations": [{"operator": "Exists"}]}} to the configuration of the add-on.',
            severity=error_if(may_refuse and is_certain),
        )


def _dcgm_tolerations(configuration: str) -> list[dict[str, Any]]:
    """EKS takes JSON or YAML, and has checked it against the add-on's schema."""
    # JSON may be indented with tabs, which YAML forbids.
    values = yaml.safe_load(configuration.expandtabs()) or {}
    return list((values.get("dcgmAgent") or {}).get("tolerations") or ())
