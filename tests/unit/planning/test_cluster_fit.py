"""Warnings about what the cluster around a group does to its nodes."""

import json
from dataclasses import replace

import pytest

from eks_gpu.planning.stack_file import plan_stack_file

from .helpers import CLUSTER, account, deployed, online, verdict, warnings, wording

ROLE = "arn:aws:iam::111122223333:role/nodes"


def on_cluster(*live, tagged=(), **facts):
    return account(*live, cluster=replace(CLUSTER, **facts), tagged_security_groups=frozenset(tagged))


@pytest.mark.parametrize(
    ("facts", "given", "expected"),
    [
        (on_cluster(tagged=["sg-2"]), ["sg-2", "sg-3"], "warning"),
        (on_cluster(node_security_group_id="sg-2"), ["sg-2"], "warning"),
        (on_cluster(tagged=["sg-2"]), ["sg-3"], None),
        (on_cluster(tagged=["sg-1"]), ["sg-1"], None),
        (on_cluster(node_security_group_id="sg-2"), [], None),
    ],
)
def test_a_second_security_group_with_the_clusters_tag_draws_a_warning(facts, given, expected):
    assert verdict(online(facts, security_group_ids=given), "security-groups-clash") == expected


def test_a_group_of_format_1_is_told_of_its_two_tagged_security_groups_until_it_is_replaced():
    live = deployed(online(account()))
    live = replace(live, tags={key: value for key, value in live.tags.items() if key != "eks-gpu/template-format"})
    facts = on_cluster(live, node_security_group_id="sg-2")
    assert verdict(online(facts), "security-groups-clash") == "warning"
    assert verdict(online(facts, "g6.xlarge"), "security-groups-clash") is None
    assert verdict(online(on_cluster(live)), "security-groups-clash") is None


@pytest.mark.parametrize(
    ("mode", "mapped", "role", "fix"),
    [
        ("CONFIG_MAP", (), None, "eks.AuthenticationMode.API_AND_CONFIG_MAP"),
        ("CONFIG_MAP", (f"{ROLE}-2",), ROLE, "instance_roles"),
        ("CONFIG_MAP", None, None, "update-cluster-config --name ml"),
        ("CONFIG_MAP", (ROLE,), ROLE, None),
        ("API_AND_CONFIG_MAP", (), None, None),
        ("API", None, None, None),
    ],
)
def test_a_role_that_only_aws_auth_admits_draws_a_warning_with_the_fix(mode, mapped, role, fix):
    plan = online(on_cluster(authentication_mode=mode, mapped_role_arns=mapped), node_role_arn=role)
    assert warnings(plan) == ({"aws-auth-overwritten"} if fix else set())
    assert (fix or "") in wording(plan)


def tolerating(*tolerations):
    return json.dumps({"dcgmAgent": {"tolerations": tolerations}}, indent="\t")


GPU = {"key": "nvidia.com/gpu", "operator": "Exists"}


@pytest.mark.parametrize(
    ("agent", "fields", "expected"),
    [
        ("", {}, "warning"),
        ('{"nodeAgent": {"tolerations": [{"operator": "Exists"}]}}', {}, "warning"),
        (tolerating(GPU), {"taints": "team=a:NoSchedule"}, "warning"),
        (tolerating(GPU), {"taints": "team=a:PreferNoSchedule"}, None),
        (tolerating({"operator": "Exists"}), {"taints": "team=a:NoExecute"}, None),
        ("dcgmAgent:\n  tolerations:\n  - operator: Exists\n", {}, None),
        ("", {"gpu_taint": False}, None),
        ("", {"node_repair": False}, None),
        (None, {}, None),
    ],
)
def test_node_repair_is_unsafe_where_the_agents_dcgm_server_cannot_run(agent, fields, expected):
    plan = online(account(monitoring_agent=agent), validation={"gate": False}, **{"node_repair": True} | fields)
    assert verdict(plan, "node-repair-unsafe") == expected


def test_a_stack_files_secure_tags_draw_a_warning_offline(tmp_path):
    file = tmp_path / "Pulumi.dev.yaml"
    file.write_text(
        "config:\n  cluster: ml\n  kubernetesVersion: '1.35'\n  tags: {a: {secure: v1:x}, plain: x}\n"
        "  nodeGroups: {g: {instanceTypes: g5.xlarge, tags: {b: {secure: v1:y}}, userData: {secure: v1:z}}}\n"
    )
    plan = plan_stack_file(file)
    assert {(found.code, found.path) for found in plan.findings} == {
        ("secret-in-state", "tags"),
        ("secret-in-state", "nodeGroups.g.tags"),
    }
    assert plan.ok and "'plain'" not in wording(plan)
