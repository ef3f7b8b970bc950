"""How a group's taints and node repair fit with AWS's node monitoring agent."""

import json
import shlex
from dataclasses import replace

import pytest

from eks_gpu.planning import monitoring_agent
from eks_gpu.planning.facts import AddOn, AgentDaemon, LiveAgent

from .helpers import KARPENTER, account, built, deployed, online, online_pool, with_karpenter, wording

NAME = "eks-node-monitoring-agent"
STARVED, UNSAFE, MISSING = "monitoring-agent-starved", "node-repair-unsafe", "monitoring-agent-missing"
ALL = {"operator": "Exists"}
GPU, GATE, HOLD, CANARY = (
    {"key": key, "operator": "Exists"}
    for key in (
        "nvidia.com/gpu",
        "startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu",
        "status-taint.cluster-autoscaler.kubernetes.io/eks-gpu",
        "eks-gpu/canary",
    )
)
UNGATED, UNVALIDATED, REPAIR = {"validation": {"gate": False}}, {"validation": False}, {"node_repair": True}
TEAM = {"taints": "team=a:NoSchedule"}
# As in the agent's chart, which lists more types.
AFFINITY = [
    {
        "matchExpressions": [
            {"key": "node.kubernetes.io/instance-type", "operator": "In", "values": ["g5.xlarge", "g6.xlarge"]},
            {"key": "eks.amazonaws.com/compute-type", "operator": "NotIn", "values": ["fargate", "auto", "hybrid"]},
            {"key": "sagemaker.amazonaws.com/compute-type", "operator": "NotIn", "values": ["hyperpod"]},
            {"key": "kubernetes.io/arch", "operator": "In", "values": ["amd64"]},
        ]
    }
]
NODE_AGENT = AgentDaemon("health", "nma", [ALL])


def running(*tolerations, node_agent=NODE_AGENT, **fields):
    server = AgentDaemon("health", "dcgm-server", list(tolerations), {"kubernetes.io/os": "linux"}, AFFINITY)
    return {"monitoring_agent": LiveAgent(node_agent, replace(server, **fields))}


def add_on(configuration="", version="v1.7.3-eksbuild.1"):
    text = configuration if isinstance(configuration, str) else json.dumps(configuration, indent="\t")
    return {"add_ons": {NAME: AddOn(version, text)}}


def found(plan):
    return [(each.severity, each.code) for each in plan.findings if each.code in (STARVED, UNSAFE, MISSING)]


def pool(agent, *plans, repairs=True, **fields):
    controller = replace(KARPENTER.controller, repairs_nodes=repairs)
    return online_pool(replace(with_karpenter(*plans, controller=controller), **agent), **fields)


def commands(plan):
    return [shlex.split(line) for line in wording(plan).splitlines() if line.split()[0] in ("aws", "kubectl")]


@pytest.mark.parametrize(
    ("tolerations", "fields", "expected"),
    [
        ([GPU], {}, [("error", STARVED)]),
        ([GPU], REPAIR, [("error", STARVED)]),
        ([], UNVALIDATED, [("error", STARVED)]),
        ([], REPAIR, [("error", UNSAFE)]),
        ([GPU, GATE, HOLD, CANARY], REPAIR | TEAM, [("error", UNSAFE)]),
        ([GPU], UNGATED, [("warning", STARVED)]),
        ([GPU, GATE, CANARY], {}, [("warning", STARVED)]),
        ([GPU, GATE, HOLD], {}, [("warning", STARVED)]),
        ([GPU, GATE, HOLD], {"validation": {"canary": False}}, []),
        ([GPU, GATE, HOLD, CANARY], {"taints": "team=a:PreferNoSchedule"}, []),
        ([GPU], UNVALIDATED, []),
        ([ALL], REPAIR | {"taints": "team=a:NoExecute"}, []),
    ],
)
def test_a_new_group_must_let_dcgm_server_run_with_or_without_repair(tolerations, fields, expected):
    assert found(online(account(**running(*tolerations)), **fields)) == expected


def test_only_karpenter_is_said_to_replace_healthy_nodes():
    managed, karpenter = online(account(**running()), **REPAIR), pool(running(GPU))
    assert found(managed) == found(karpenter) == [("error", UNSAFE)]
    assert "never acts on a faulty GPU" in wording(managed) and "healthy" not in wording(managed)
    assert "even a healthy one" in wording(karpenter)
    assert found(pool(running(GPU), repairs=False)) == [("error", STARVED)]


def test_an_agent_that_is_not_meant_for_the_nodes_refuses_nothing():
    assert found(pool(running(affinity_terms=[]), provisioner="auto-mode")) == []
    assert found(online(account(**running(affinity_terms=[])), "g5g.xlarge")) == []
    assert found(online(account(**running()), "g4dn.xlarge")) == []
    elsewhere = account(**running(node_selector={"pool": "theirs"}))
    assert found(online(elsewhere)) == []
    assert found(online(elsewhere, labels={"pool": "theirs"})) == [("error", STARVED)]


@pytest.mark.parametrize(
    ("known", "expected"),
    [
        (add_on(), []),
        (add_on(version="v1.10.0-eksbuild.1"), []),
        (add_on(version="v1.7.2-eksbuild.4"), [("error", UNSAFE)]),
        (add_on({"nodeAgent": {"tolerations": [ALL]}}, "v1.6.0-eksbuild.1"), [("error", UNSAFE)]),
        (add_on({"dcgmAgent": {"tolerations": [GATE]}}), [("error", UNSAFE)]),
        (add_on("dcgmAgent:\n  tolerations:\n  - operator: Exists\n", "v1.6.0-eksbuild.1"), []),
        (add_on({"dcgmAgent": {"enabled": False}}, "v1.7.1-eksbuild.1"), []),
        (add_on(version="v1.6.0-eksbuild.1") | running(ALL), []),
    ],
)
def test_without_the_daemon_set_the_add_ons_version_and_configuration_decide(known, expected):
    assert found(online(account(**known), **REPAIR, **UNVALIDATED)) == expected


@pytest.mark.parametrize(
    ("known", "is_missing"),
    [
        ({"add_ons": {NAME: None}}, True),
        (add_on({"nodeAgent": {"monitors": {"nvidia": {"enabled": False}}}}) | running(), True),
        (running(node_agent=replace(NODE_AGENT, node_selector={"pool": "theirs"})), True),
        (running(node_agent=replace(NODE_AGENT, tolerations=[])), True),
        ({"add_ons": {NAME: None}, "monitoring_agent": LiveAgent(NODE_AGENT)}, False),
        ({"add_ons": {NAME: None}, "may_change": True}, False),
        ({}, False),
    ],
)
def test_node_repair_without_an_agent_on_the_gpus_gets_a_warning(known, is_missing):
    assert found(online(account(**known), **REPAIR)) == [("warning", MISSING)] * is_missing
    assert found(online(account(**known))) == []


def test_what_is_deployed_or_about_to_be_configured_is_only_warned():
    assert found(online(account(deployed(online(account())), **running()), **REPAIR)) == [("warning", UNSAFE)]
    assert found(pool(running(GPU), online_pool())) == [("warning", UNSAFE)]
    assert found(online(account(may_change=True, **running(GPU)))) == [("warning", STARVED)]


def test_a_change_that_would_have_karpenter_replace_a_pools_healthy_nodes_is_refused():
    agent = running(GPU, GATE, HOLD, CANARY)
    assert found(pool(agent, online_pool())) == []
    assert found(pool(agent, online_pool(), **TEAM)) == [("error", UNSAFE)]
    assert found(pool(agent, online_pool(**TEAM), **TEAM)) == [("warning", UNSAFE)]
    assert found(pool(running(GPU), online_pool(**UNGATED))) == [("error", UNSAFE)]


def test_a_group_whose_finding_is_allowed_keeps_the_gate():
    plan = online(account(**running(GPU, HOLD, CANARY)), allow=[STARVED])
    assert found(plan) == [("warning", STARVED)] and built(plan).validation.spec.is_gated


def test_the_command_for_an_add_on_keeps_its_configuration_and_ends_the_finding():
    own = {"nodeAgent": {"probePort": 8003}, "dcgmAgent": {"podLabels": {"owner": "it's"}, "tolerations": [GPU]}}
    (words,) = commands(online(account(**add_on(own), **running(GPU))))
    options = dict(zip(words[3::2], words[4::2], strict=True))
    values = options.pop("--configuration-values")
    assert words[:3] == ["aws", "eks", "update-addon"]
    assert options == {"--region": "us-west-2", "--cluster-name": "ml", "--addon-name": NAME}
    assert json.loads(values) == own | {"dcgmAgent": own["dcgmAgent"] | {"tolerations": [ALL]}}
    assert found(online(account(**add_on(values)), **REPAIR)) == []


def test_the_command_for_a_missing_agent_installs_one_that_fits():
    (words,) = commands(online(account(add_ons={NAME: None}), **REPAIR))
    assert words[:3] == ["aws", "eks", "create-addon"]
    assert found(online(account(**add_on(words[-1])), **REPAIR)) == []


def test_the_commands_for_a_helm_release_name_its_objects():
    plan = online(account(deployed(online(account())), add_ons={NAME: None}, **running(GPU, helm_release="mine")))
    patch, restart = commands(plan)
    assert patch[:6] == ["kubectl", "patch", "daemonset", "dcgm-server", "-n", "health"]
    assert json.loads(patch[-1]) == {"spec": {"template": {"spec": {"tolerations": [ALL]}}}}
    assert restart == ["kubectl", "rollout", "restart", "daemonset", "nma", "-n", "health"]
    assert "the Helm release mine" in wording(plan)


def test_an_add_ons_extra_objects_are_not_printed():
    plan = online(account(**add_on({"extraObjects": [{"kind": "Secret", "stringData": {"a": "hunter2"}}]})))
    assert found(plan) == [("error", STARVED)] and "hunter2" not in wording(plan)


@pytest.mark.parametrize(
    ("known", "fields", "is_read"),
    [({}, {}, False), (running(ALL), {}, False), (running(GPU), {}, True), ({}, REPAIR, True)],
)
def test_the_add_on_is_read_only_for_repair_or_for_the_fix(known, fields, is_read):
    group = built(online(account(), **fields))
    assert list(monitoring_agent.to_look_up(group, account(**known))) == [NAME] * is_read
