"""Whether AWS's node monitoring agent can watch a group's GPUs, and what node repair does where it cannot.

The agent asks a second pod, dcgm-server, which tolerates at most the GPU taint by default. After a minute without an
answer the agent reports DCGMError. Only a later fault, or its own restart, takes that off the node. The agent belongs
to someone else, so the library changes nothing of it, and gives the command that does.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict
from typing import Any

import yaml

from ..amis.family import Taint
from ..catalog.codes import error_if, finding, warning
from ..contract.findings import Finding
from ..contract.names import CANARY_LABEL, GPU_RESOURCE, HOLD_TAINT, TOLERATE_EVERY_TAINT
from ..contract.tolerations import tolerates
from ..contract.version_numbers import numbers
from .commands import command, compact_json
from .facts import AgentDaemon, AwsFacts, Cluster
from .future_nodes import may_select
from .group_request import GroupRequest
from .model import AnyGroup

ADD_ON = "eks-node-monitoring-agent"
CODES = {"monitoring-agent-missing", "monitoring-agent-starved", "node-repair-unsafe"}
"""Those of `check`. No other finding depends on the agent's DaemonSets."""
_TOLERATES_GPU_TAINT_FROM = (1, 7, 3)
_HOLD, _CANARY = Taint(HOLD_TAINT, "", "NoSchedule"), Taint(CANARY_LABEL, "", "NoSchedule")

Tolerations = list[dict[str, Any]]


def with_toleration(configuration: Mapping[str, Any]) -> dict[str, Any]:
    """The add-on's configuration, changed so that no taint keeps dcgm-server off a node."""
    dcgm_agent = {**(configuration.get("dcgmAgent") or {}), "tolerations": TOLERATE_EVERY_TAINT}
    return {**configuration, "dcgmAgent": dcgm_agent}


def to_look_up(group: AnyGroup, facts: AwsFacts) -> Iterator[str]:
    """Without repair, the add-on is read only for the fix, so a cluster that is in order costs no lookup."""
    server = facts.monitoring_agent.dcgm_server
    needs_fix = server and _untolerated((*group.machine.all_taints, _HOLD, _CANARY), server.tolerations)
    if _depends_on_dcgm_server(group) and (group.provisioning.repair or needs_fix):
        yield ADD_ON


def check(request: GroupRequest, group: AnyGroup) -> Iterator[Finding]:
    facts, repair = request.facts, group.provisioning.repair
    if facts.cluster is None or not _depends_on_dcgm_server(group):
        return
    if absence := _absence(group, facts, facts.cluster):
        # In a preview, the same program may be about to install the agent.
        if repair and repair.field and not facts.may_change:
            cause, fix = absence
            message = f"{cause}, so {repair.name} replaces a node that is not ready, but none with a faulty GPU."
            yield warning("monitoring-agent-missing", repair.field, message, fix)
    elif (tolerations := _dcgm_tolerations(group, facts)) is not None:
        yield from _check_taints(request, group, tolerations, facts.cluster)


def _depends_on_dcgm_server(group: AnyGroup) -> bool:
    """Auto Mode's image has the agent built in, with no pod. Elsewhere the agent does not watch GPUs on Arm."""
    return not group.provisioning.image.is_owned_by_aws and group.machine.arch != "arm64"


def _absence(group: AnyGroup, facts: AwsFacts, cluster: Cluster) -> tuple[str, str] | None:
    """Why no agent watches these GPUs at all, and the fix. None if one does, or may."""
    agent, server = facts.monitoring_agent.node_agent, facts.monitoring_agent.dcgm_server
    if agent and (not _may_select(agent, group) or _untolerated(group.machine.taints, agent.tolerations)):
        fix = "change nodeAgent.nodeSelector, affinity or tolerations in the agent's configuration, so that it does."
        return f"The DaemonSet {agent} does not run on these nodes", fix
    if _setting(facts, "nodeAgent", "monitors", "nvidia", "enabled") is False:
        fix = "remove nodeAgent.monitors.nvidia.enabled from the add-on's configuration."
        return f"The add-on {ADD_ON} has its NVIDIA monitor off", fix
    if not (agent or server) and ADD_ON in facts.add_ons and facts.add_ons[ADD_ON] is None:
        lines = [
            "install the agent:",
            _add_on_command("create-addon", cluster, {}),
            "In a stack that creates its cluster, set createCluster.monitoringAgent to true instead.",
        ]
        return "No node monitoring agent was found", "\n  ".join(lines)
    return None


def _dcgm_tolerations(group: AnyGroup, facts: AwsFacts) -> Tolerations | None:
    """From the DaemonSet, whoever installed it, or else from the add-on. None where it is not meant for these nodes."""
    if server := facts.monitoring_agent.dcgm_server:
        return server.tolerations if _may_select(server, group) else None
    if (add_on := facts.add_ons.get(ADD_ON)) is None or _setting(facts, "dcgmAgent", "enabled") is False:
        return None
    if (configured := _setting(facts, "dcgmAgent", "tolerations")) is not None:
        return list(configured)
    has_default = numbers(add_on.version) >= _TOLERATES_GPU_TAINT_FROM
    return [{"key": GPU_RESOURCE, "operator": "Exists"}] if has_default else []


def _check_taints(
    request: GroupRequest, group: AnyGroup, tolerations: Tolerations, cluster: Cluster
) -> Iterator[Finding]:
    lasting = _untolerated(group.machine.taints, tolerations)
    at_startup = _untolerated(group.machine.startup_taints, tolerations)
    occasional = _untolerated(_occasional_taints(request, group), tolerations)
    if lasting:
        harm = "The agent then sees no GPU fault on these nodes, and reports DCGMError for each."
    elif at_startup:
        harm = "If a new node keeps such a taint for a minute, the agent reports DCGMError for it from then on."
    elif occasional:
        harm = "The pod cannot start on a node that has such a taint, and DCGMError then hides the node's real fault."
    else:
        return
    repair = group.provisioning.repair
    loses_nodes = repair is not None and repair.acts_on_dcgm_error
    code, path = "monitoring-agent-starved", ""
    if repair and (loses_nodes or lasting):
        code, path = "node-repair-unsafe", repair.field
        outcome = "replaces a node for that, even a healthy one" if loses_nodes else "never acts on a faulty GPU"
        harm += f" So {repair.name} {outcome}."
    is_new_harm = request.is_undeployed or (loses_nodes and _serving_pool_is_tolerated(request, tolerations))
    # In a preview, the same program may be about to configure the agent.
    is_refused = bool(lasting or at_startup) and is_new_harm and not request.facts.may_change
    taints = ", ".join(map(str, (*lasting, *at_startup, *occasional)))
    message = f"The dcgm-server of AWS's node monitoring agent does not tolerate {taints}. {harm}"
    yield finding(code, path, message, _fix(request, cluster), severity=error_if(is_refused))


def _occasional_taints(request: GroupRequest, group: AnyGroup) -> Iterator[Taint]:
    """A pod that already runs stays on a held node, and a canary serves nobody. So these only get a warning."""
    if group.validation.controller_spec:
        yield _HOLD
    if group.validation.enabled and request.args["validation"]["canary"] is not False:
        yield _CANARY


def _serving_pool_is_tolerated(request: GroupRequest, tolerations: Tolerations) -> bool:
    """Whether it is this change that would keep dcgm-server off a deployed pool's nodes."""
    live = request.facts.pools.live.get(request.name) if request.facts.pools else None
    if live is None or not live.template:
        return False
    spec = live.template["spec"]
    taints = [*spec.get("taints", ()), *spec.get("startupTaints", ())]
    return not _untolerated((Taint(each["key"], each.get("value", ""), each["effect"]) for each in taints), tolerations)


def _fix(request: GroupRequest, cluster: Cluster) -> str:
    facts = request.facts
    agent, server = facts.monitoring_agent.node_agent, facts.monitoring_agent.dcgm_server
    value = f"dcgmAgent.tolerations to {compact_json(TOLERATE_EVERY_TAINT)}"
    lines = ["let dcgm-server tolerate every taint:"]
    # The add-on's command has to repeat its whole configuration, and extra objects may be secrets.
    if facts.add_ons.get(ADD_ON) and not _setting(facts, "extraObjects"):
        lines += [
            _add_on_command("update-addon", cluster, _setting(facts)),
            f"If code manages the add-on, set {value} there instead.",
        ]
    elif server:
        patch = compact_json({"spec": {"template": {"spec": {"tolerations": TOLERATE_EVERY_TAINT}}}})
        owner = f"the Helm release {server.helm_release}" if server.helm_release else "whatever installed it"
        lines += [
            command("kubectl", "patch", "daemonset", server.name, "-n", server.namespace, "--type=merge", "-p", patch),
            f"Also set {value} in {owner}, or its next upgrade undoes that.",
        ]
    else:
        lines = [f"set {value} in the configuration of the add-on {ADD_ON}."]
    if not request.is_undeployed:
        name, namespace = (agent.name, agent.namespace) if agent else (ADD_ON, "kube-system")
        lines += [
            "Then clear DCGMError from the nodes that have it. The agent also forgets any real fault:",
            command("kubectl", "rollout", "restart", "daemonset", name, "-n", namespace),
        ]
    return "\n  ".join(lines)


def _add_on_command(verb: str, cluster: Cluster, configuration: Mapping[str, Any]) -> str:
    where = ["--region", cluster.region, "--cluster-name", cluster.name, "--addon-name", ADD_ON]
    return command("aws", "eks", verb, *where, "--configuration-values", compact_json(with_toleration(configuration)))


def _may_select(daemon: AgentDaemon, group: AnyGroup) -> bool:
    return may_select(daemon.node_selector, daemon.affinity_terms, group)


def _untolerated(taints: Iterable[Taint], tolerations: Tolerations) -> list[Taint]:
    return [
        taint
        for taint in taints
        if taint.effect != "PreferNoSchedule" and not any(tolerates(each, asdict(taint)) for each in tolerations)
    ]


def _setting(facts: AwsFacts, *path: str) -> Any:
    """A value of the add-on's configuration, or None. EKS takes JSON or YAML, and has checked it against a schema."""
    add_on = facts.add_ons.get(ADD_ON)
    # JSON may be indented with tabs, which YAML forbids.
    value = (yaml.safe_load(add_on.configuration.expandtabs()) if add_on else None) or {}
    for key in path:
        value = (value or {}).get(key)
    return value
