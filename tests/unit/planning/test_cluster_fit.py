"""What the cluster around a group does to its nodes."""

from dataclasses import replace

import pytest

from eks_gpu.planning.facts import LiveTemplate
from eks_gpu.planning.stack_file import plan_stack_file

from .helpers import (
    CLUSTER,
    account,
    built,
    deployed,
    group,
    online,
    online_fleet,
    online_pool,
    verdict,
    with_karpenter,
    wording,
)

ROLE = "arn:aws:iam::111122223333:role/nodes"


def on_cluster(*live, tagged=(), **facts):
    return account(*live, cluster=replace(CLUSTER, **facts), tagged_security_groups=frozenset(tagged))


@pytest.mark.parametrize(
    ("facts", "given", "expected"),
    [
        (on_cluster(tagged=["sg-2"]), ["sg-2", "sg-3"], "error"),
        (on_cluster(node_security_group_id="sg-2"), ["sg-2"], "error"),
        (on_cluster(tagged=["sg-2"]), ["sg-3"], None),
        (on_cluster(tagged=["sg-1"]), ["sg-1"], None),
        (on_cluster(node_security_group_id="sg-2"), [], None),
    ],
)
def test_a_second_security_group_with_the_clusters_tag_is_refused(facts, given, expected):
    assert verdict(online(facts, security_group_ids=given), "security-groups-clash") == expected


def test_deployed_nodes_are_warned_of_such_a_group_and_refused_one_more():
    first = online(account(), security_group_ids=["sg-2"])
    template = {built(first).provisioning.template_prefix: LiveTemplate(False, None, frozenset({"sg-1", "sg-2"}))}
    of_group = replace(on_cluster(deployed(first), tagged=["sg-2", "sg-3"]), templates=template)
    of_pool = with_karpenter(online_pool(security_group_ids=["sg-2"]))
    of_pool = replace(of_pool, tagged_security_groups=frozenset({"sg-2", "sg-3"}))
    for plan, facts in ((online, of_group), (online_pool, of_pool)):
        assert verdict(plan(facts, security_group_ids=["sg-2"]), "security-groups-clash") == "warning"
        assert verdict(plan(facts, security_group_ids=["sg-2", "sg-3"]), "security-groups-clash") == "error"


def test_the_clusters_tag_is_refused_where_it_would_reach_a_security_group_of_ours():
    tags = {"kubernetes.io/cluster/ml": "owned"}
    assert verdict(online(account(), "g6.8xlarge", efa=True, tags=tags), "security-groups-clash") == "error"
    assert verdict(online(on_cluster(node_security_group_id="sg-2"), tags=tags), "security-groups-clash") == "error"
    assert online(account(), tags=tags).ok


@pytest.mark.parametrize(("in_eks", "expected"), [({}, "error"), ({"kubernetes.io/cluster/ml": "owned"}, "warning")])
def test_a_deployed_group_may_keep_the_clusters_tag_but_not_gain_it(in_eks, expected):
    live = deployed(online(account(), "g6.8xlarge", efa=True))
    facts = account(replace(live, tags=live.tags | in_eks))
    plan = online(facts, "g6.8xlarge", efa=True, tags={"kubernetes.io/cluster/ml": "owned"})
    assert verdict(plan, "security-groups-clash") == expected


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
def test_a_role_that_only_aws_auth_admits_is_refused_where_pulumi_eks_would_drop_it(mode, mapped, role, fix):
    plan = online(on_cluster(authentication_mode=mode, mapped_role_arns=mapped), node_role_arn=role)
    assert verdict(plan, "aws-auth-overwritten") == (fix and ("warning" if mapped is None else "error"))
    assert (fix or "") in wording(plan)


@pytest.mark.parametrize("types", ["g5.xlarge", "g6.xlarge"])
def test_a_deployed_group_and_its_successor_are_only_warned_of_aws_auth(types):
    facts = on_cluster(deployed(online(account())), authentication_mode="CONFIG_MAP", mapped_role_arns=())
    assert verdict(online(facts, types), "aws-auth-overwritten") == "warning"


def test_a_deployed_group_may_not_leave_a_role_that_aws_auth_keeps():
    live = deployed(online(account(), node_role_arn=ROLE), role_arn=ROLE)
    facts = on_cluster(live, authentication_mode="CONFIG_MAP", mapped_role_arns=(ROLE,))
    assert verdict(online(facts), "aws-auth-overwritten") == "error"


def test_a_stack_files_secure_tags_are_refused_offline(tmp_path):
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
    assert not plan.ok and "'plain'" not in wording(plan)


def test_a_pool_may_not_start_to_share_a_groups_role():
    def fleet(facts, pools_role=ROLE):
        members = {
            "node_groups": {"a": group(node_role_arn=ROLE)},
            "node_pools": {"b": group(node_role_arn=pools_role)},
        }
        return online_fleet(facts, **members)

    live = deployed(online(account(), node_role_arn=ROLE))
    assert verdict(fleet(with_karpenter(live=[live])), "node-role-shared") == "error"
    assert verdict(fleet(with_karpenter(live=[live]), f"{ROLE}-2"), "node-role-shared") is None
    for groups, pools, expected in ((ROLE, ROLE, "warning"), (ROLE, None, "error"), (f"{ROLE}-2", ROLE, "error")):
        both = with_karpenter(online_pool(node_role_arn=pools), live=[replace(live, role_arn=groups)])
        both = replace(both, pools=replace(both.pools, live={"b": both.pools.live["a"]}))
        assert verdict(fleet(both), "node-role-shared") == expected
