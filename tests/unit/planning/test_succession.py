"""Which node group serves, what an update sends to it, and when it may be retired."""

from dataclasses import replace

import pytest

from eks_gpu.config.deferred import Deferred
from eks_gpu.config.parse import parse_fleet
from eks_gpu.planning import autonaming
from eks_gpu.planning.provision.managed import size
from eks_gpu.planning.provision.managed.outcome import (
    check_failed_nodes,
    check_retirement,
    must_drain,
    to_be_deleted,
    unknown_to_pulumi,
)
from eks_gpu.planning.provision.managed.update import Template, plan_update
from eks_gpu.planning.stack_file import plan_stack_file

from .helpers import IDENTITY, account, built, deployed, errors, group, offline, online, verdict, warnings, wording

RANGE = {"min_size": 1, "max_size": 10}
EKSCTL = {"min_size": 0, "max_size": 5, "desired_size": 0}
OLD, NEW = "1.35.6-20260209", "1.35.6-20260714"


def live(fields, **changes):
    return deployed(online(account(), **fields), **{"template_id": "lt-1", "template_version": 1, **changes})


def of_format_1(node_group):
    """With the tags that release 0.1.0 wrote."""
    kept = {"eks-gpu/template": node_group.tags["eks-gpu/template"], "eks-gpu/attempt": "0"}
    return replace(node_group, tags=kept | {"eks-gpu/range": node_group.tags["eks-gpu/range"].split()[0]})


def arguments(fields):
    return parse_fleet({"node_groups": {"a": group(**fields)}}).groups["a"]


def update(fields, *groups, template_version=1):
    facts = account(*groups)
    plan = built(online(facts, **fields))
    return plan_update(plan, facts, Template("lt-1", template_version), groups)


def sent(decided):
    """The minimum, desired and maximum sizes that reach the deployed node group, if any do."""
    sizes = decided.size
    return None if "scalingConfig" in decided.ignored else (sizes.minimum, sizes.desired, sizes.maximum)


def codes(findings):
    return {found.code for found in findings}


@pytest.mark.parametrize("as_deployed", [lambda node_group: node_group, of_format_1])
@pytest.mark.parametrize(
    ("before", "in_eks", "change", "expected"),
    [
        (EKSCTL, {"desired_size": 3}, {}, None),
        (EKSCTL, {"desired_size": 3}, {"max_size": 8}, (0, 3, 8)),
        (EKSCTL, {"desired_size": 3}, {"max_size": 4}, (0, 3, 4)),
        (EKSCTL, {"desired_size": 3}, {"max_size": 2}, (0, 2, 2)),
        (EKSCTL, {"desired_size": 3}, {"desired_size": 2}, None),
        (EKSCTL, {"desired_size": 3}, {"desired_size": 4}, (0, 4, 5)),
        ({"desired_size": 3}, {}, {"desired_size": 1}, (1, 1, 1)),
        ({"desired_size": 3}, {}, {"desired_size": 0}, (0, 0, 1)),
        ({"desired_size": 3}, {"min_size": 0, "desired_size": 0}, {}, None),
        # Someone has grown it in the console.
        ({"max_size": 3}, {"max_size": 6, "desired_size": 5}, {}, None),
        ({"max_size": 3}, {"max_size": 6, "desired_size": 5}, {"max_size": 4}, (1, 5, 5)),
        ({"max_size": 3}, {"max_size": 6, "desired_size": 5}, {"max_size": 2}, (1, 2, 2)),
        ({"desired_size": 2}, {"max_size": 6, "desired_size": 5}, {"desired_size": 3}, (3, 5, 5)),
    ],
)
def test_only_a_lowered_size_removes_nodes(as_deployed, before, in_eks, change, expected):
    assert sent(update(before | change, as_deployed(live(before, **in_eks)))) == expected


def test_a_desired_size_beside_a_range_is_lowered_only_against_a_record():
    before, now = EKSCTL | {"desired_size": 3}, EKSCTL | {"desired_size": 1}
    assert sent(update(now, live(before))) == (0, 1, 5)
    assert sent(update(now, of_format_1(live(before)))) is None


def test_a_range_beside_a_desired_size_warns_and_describes_the_nodes_to_the_autoscaler():
    plan = offline(**EKSCTL)
    assert warnings(plan) == {"desired-size-in-range"}
    assert (
        built(plan).provisioning.autoscaler_tags["k8s.io/cluster-autoscaler/node-template/resources/nvidia.com/gpu"]
        == "1"
    )
    assert not offline(desired_size=0).findings
    assert offline(**EKSCTL, tags={f"k{number}": "v" for number in range(44)}).ok


@pytest.mark.parametrize(("fields", "expected"), [({"disk_size": 300}, "300G"), ({"local_nvme": True}, "250G")])
def test_the_autoscaler_is_told_the_ephemeral_storage(fields, expected):
    tags = built(offline(**RANGE, **fields)).provisioning.autoscaler_tags
    assert tags["k8s.io/cluster-autoscaler/node-template/resources/ephemeral-storage"] == expected


def test_sizes_whose_update_failed_are_sent_again_unless_that_removes_nodes():
    first = live({"max_size": 3})
    tagged = replace(first, tags=update({"max_size": 6}, first).remembered_tags)
    assert sent(update({"max_size": 6}, tagged)) == (1, 1, 6)
    assert sent(update({"max_size": 6}, replace(tagged, max_size=6))) is None

    large = live({"max_size": 6})
    regrown = replace(large, tags=update({"max_size": 3}, large).remembered_tags, desired_size=5)
    assert sent(update({"max_size": 3}, regrown)) is None


def test_a_new_range_waits_for_a_roll_to_end_but_a_lowered_count_does_not():
    node_group = live(RANGE, desired_size=4)
    deferred = update(RANGE | {"max_size": 20}, node_group, template_version=2)
    assert (sent(deferred), codes(deferred.findings)) == (None, {"resize-deferred"})
    assert sent(update(RANGE | {"max_size": 20}, replace(node_group, tags=deferred.remembered_tags))) == (1, 4, 20)
    assert sent(update(RANGE | {"max_size": 2}, node_group, template_version=2)) == (1, 2, 2)
    replaced = update(RANGE | {"update_strategy": "replace"}, node_group, template_version=2)
    assert codes(replaced.findings) == {"replacement-planned"}


def test_a_successor_keeps_the_nodes_that_were_added_in_the_console():
    plan = online(account(live({"max_size": 3}, max_size=6, desired_size=5)), "g6.xlarge", max_size=3)
    assert (built(plan).provisioning.size.desired, built(plan).provisioning.size.maximum, warnings(plan)) == (
        5,
        5,
        {"size-drift"},
    )


@pytest.mark.parametrize("suffixes", ["az", "za"])
@pytest.mark.parametrize("serial", ["", "7-", "99-"])
def test_the_serving_group_is_known_whatever_text_the_provider_ends_a_name_with(serial, suffixes):
    first = online(account(), **RANGE)
    old = deployed(first, name=f"{built(first).provisioning.name_prefix}{serial}{suffixes[0] * 26}")
    second = online(account(old), zones="us-west-2b", **RANGE)
    broken = deployed(second, name=built(second).provisioning.name_prefix + suffixes[1] * 26, desired_size=3)
    for order in ((old, broken), (broken, old)):
        restored = built(online(account(*order), **RANGE))
        assert (restored.machine.network.subnet_ids, restored.provisioning.image.release) == (
            old.subnet_ids,
            old.release,
        )


def test_a_pin_that_the_nodes_have_overtaken_is_a_warning_and_one_that_is_lowered_is_refused():
    overtaken = live({"release": OLD}, release=NEW)
    assert "ahead of the pin" in wording(online(account(overtaken), release=OLD))
    assert "releaseVersion" in update({"release": OLD}, overtaken).ignored
    assert errors(online(account(live({"release": NEW})), release=OLD)) == {"release-rollback"}
    assert errors(online(account(live({})), kubernetes_version="1.34")) == {"release-rollback"}
    assert verdict(online(account(of_format_1(overtaken)), release=OLD), "release-drift") == "warning"


def test_replace_goes_back_only_when_the_program_has_changed():
    pinned = {"release": OLD, "update_strategy": "replace"}
    assert "nodeGroupNamePrefix" not in update(pinned, live({"release": OLD}, release=NEW)).ignored
    for unchanged in (live(pinned, release=NEW), of_format_1(live(pinned, release=NEW))):
        assert "nodeGroupNamePrefix" in update(pinned, unchanged).ignored


@pytest.mark.parametrize(
    ("fields", "path", "published"),
    [
        (
            {"release": "1.35.0-20260714"},
            "eks/optimized-ami/1.35/amazon-linux-2023/x86_64/nvidia/"
            "amazon-eks-node-al2023-x86_64-nvidia-1.35-v20260714/release_version",
            NEW,
        ),
        (
            {"ami": "bottlerocket", "release": "1.62.1-00000000"},
            "bottlerocket/aws-k8s-1.35-nvidia/x86_64/1.62.1/image_version",
            "1.62.1-0a1b2c3d",
        ),
    ],
)
def test_a_release_must_be_spelt_as_aws_publishes_it(fields, path, published):
    facts = account(parameters={f"/aws/service/{path}": published})
    plan = online(facts, **fields)
    assert (errors(plan), f"set release to {published}" in wording(plan)) == ({"release-not-found"}, True)
    assert online(facts, **fields | {"release": published}).ok


def test_an_efa_group_of_format_1_keeps_its_interfaces_until_it_is_replaced():
    fields = {"types": "p5.48xlarge", "efa": True}
    facts = account(of_format_1(live(fields)))
    kept = online(facts, **fields)
    assert [each.kind for each in built(kept).machine.network.interfaces[:2]] == ["interface", "efa-only"]
    assert "template-outdated" in warnings(kept)
    successor = online(facts, **fields, zones="us-west-2b")
    assert (built(successor).machine.network.interfaces[0].kind, verdict(successor, "template-outdated")) == (
        "efa",
        None,
    )


@pytest.mark.parametrize(
    ("successor", "validated_size", "fields", "expected"),
    [
        ({}, 4, {}, set()),
        ({}, None, {}, set()),
        ({}, 0, {}, {"retirement-refused"}),
        ({}, 3, {}, {"retirement-refused"}),
        ({"desired_size": 3}, 4, {}, {"successor-shrank"}),
        ({"status": "DEGRADED"}, None, {}, {"retirement-refused"}),
        ({"desired_size": 2}, 2, {"max_size": 2}, set()),
    ],
)
def test_four_nodes_go_only_for_a_successor_that_passed_with_four(successor, validated_size, fields, expected):
    old = live(RANGE, desired_size=4)
    found = check_retirement(replace(old, **successor), [old], size.asked(arguments(RANGE | fields)), validated_size)
    assert codes(found) == expected


@pytest.mark.parametrize(("nodes", "expected"), [(4, {"retirement-refused"}), (5, set())])
def test_a_successors_node_that_has_failed_since_does_not_count(nodes, expected):
    old = live(RANGE, desired_size=4)
    found = check_failed_nodes(replace(old, desired_size=nodes), ["node"], [old], size.asked(arguments(RANGE)))
    assert codes(found) == expected


@pytest.mark.parametrize(
    ("fields", "expected"),
    [({}, True), ({"validation": False}, True), ({"delete_before_replace": True}, False), ({"desired_size": 0}, False)],
)
def test_old_nodes_are_drained_unless_the_program_asks_for_an_outage(fields, expected):
    assert must_drain(built(online(account(live({})), **fields)).provisioning) == expected


@pytest.mark.parametrize(
    ("in_state", "expected"),
    [({"new", "old"}, ["old"]), ({"old"}, ["old"]), ({"new"}, []), (set(), ["old", "leftover"])],
    ids=["replaced", "saved before the update", "only a leftover", "unread"],
)
def test_only_what_pulumi_may_delete_is_drained(in_state, expected):
    new, *older = (replace(live({}), name=name) for name in ("new", "old", "leftover", "orphan"))
    assert [each.name for each in to_be_deleted(new, older, in_state, ["orphan"])] == [*expected, "orphan"]


SAFE_TYPES = (
    "aws:eks/nodeGroup:NodeGroup",
    "aws:ec2/launchTemplate:LaunchTemplate",
    "aws:ec2/placementGroup:PlacementGroup",
)


@pytest.mark.parametrize(
    ("setting", "unsafe"),
    [
        (None, False),
        ({"mode": "default"}, False),
        ({"mode": "verbatim"}, True),
        ({"mode": "disabled"}, True),
        ({"pattern": "${project}-${name}"}, True),
        ({"pattern": "${name}-${hex(4)}"}, False),
        ({"mode": "verbatim", "providers": {"aws": {"mode": "default"}}}, False),
        ({"providers": {"kubernetes": {"mode": "verbatim"}}}, False),
        ({"providers": {"aws": {"resources": {"aws:s3/bucket:Bucket": {"mode": "verbatim"}}}}}, False),
        ({"providers": {"aws": {"resources": {SAFE_TYPES[1]: {"mode": "verbatim"}}}}}, True),
        (
            {"mode": "verbatim", "providers": {"aws": {"resources": {t: {"mode": "default"} for t in SAFE_TYPES}}}},
            False,
        ),
    ],
)
def test_autonaming_is_unsafe_where_it_gives_our_resources_no_random_name(setting, unsafe):
    assert autonaming.deletes_first(setting) == unsafe


def test_the_offline_plan_refuses_unsafe_autonaming(tmp_path):
    file = tmp_path / "Pulumi.dev.yaml"
    keys = ["pulumi:autonaming: {mode: verbatim}", "cluster: ml", "nodeGroups: {a: {instanceTypes: g5.xlarge}}"]
    file.write_text("\n  ".join(["config:", *keys]))
    assert errors(plan_stack_file(file)) == {"autonaming-unsafe"}


def test_a_range_that_the_console_has_put_back_survives_a_roll():
    large = live(RANGE)
    regrown = replace(large, tags=update({"max_size": 3}, large).remembered_tags, desired_size=8)
    assert sent(update({"max_size": 3}, regrown, template_version=2)) is None


def test_a_raised_desired_size_also_waits_for_a_roll_to_end():
    before = EKSCTL | {"desired_size": 1}
    assert sent(update(before | {"desired_size": 3}, live(before), template_version=2)) is None


@pytest.mark.parametrize("strategy", ["rolling", "replace"])
def test_pinning_what_already_runs_touches_no_node(strategy):
    pinned = {"release": OLD, "update_strategy": strategy}
    overtaken = live(pinned, release=NEW)
    for change in ({"release": NEW}, {"kubernetes_version": "1.35"}):
        assert {"nodeGroupNamePrefix", "releaseVersion", "version"} <= set(update(pinned | change, overtaken).ignored)


def test_a_revert_keeps_the_image_even_if_no_successor_was_ever_created():
    image = update({}, live({}, release=OLD, template_id="lt-replaced")).image
    assert (image.kubernetes_version, image.release) == ("1.35", OLD)


def successor_of(old, fields, **known):
    return deployed(online(account(old, **known), **fields), 2)


def test_a_retry_keeps_the_successor_that_the_first_attempt_made():
    replacing = {"update_strategy": "replace"}
    old = deployed(online(account(version="1.34"), **replacing), release="1.34.6-20260209")
    fields = replacing | {"release": NEW}
    assert not built(online(account(old, successor_of(old, fields)), **fields)).provisioning.is_new


def test_a_retry_keeps_the_successors_ubuntu_image():
    def published(image_id):
        path = "/aws/service/canonical/ubuntu/eks/24.04/{}/stable/current/amd64/hvm/ebs-gp3/ami-id"
        return {path.format(version): image_id for version in ("1.34", "1.35")}

    old = deployed(online(account(parameters=published("ami-1")), ami="ubuntu", kubernetes_version="1.34"))
    fields = {"ami": "ubuntu", "kubernetes_version": "1.35"}
    facts = account(old, successor_of(old, fields, parameters=published("ami-2")), parameters=published("ami-3"))
    assert built(online(facts, **fields)).provisioning.image.image_id == "ami-2"


def test_a_successor_that_never_took_over_may_go_back_to_an_older_release():
    old = live({"release": OLD})
    facts = account(old, successor_of(old, {"types": "g6.xlarge", "release": NEW}))
    assert built(online(facts, "g6.xlarge", release=OLD)).provisioning.is_new


def test_a_revert_of_a_replacement_that_format_1_began_keeps_the_serving_subnets():
    old = of_format_1(live({}))
    broken = of_format_1(live({"types": "g6.xlarge", "zones": "us-west-2b"}))
    for order in ((old, broken), (broken, old)):
        assert built(online(account(*order))).machine.network.subnet_ids == old.subnet_ids


def test_a_replacement_for_the_template_alone_keeps_the_image_that_the_preview_checked():
    fields = {"update_strategy": "replace"}
    first = deployed(online(account(version="1.34"), **fields), release="1.34.9-20260714", template_version=1)
    image = update(fields | {"disk_size": 300}, first, template_version=2).image
    assert (image.kubernetes_version, image.release) == ("1.34", "1.34.9-20260714")
    assert {"version", "releaseVersion"} <= set(update(fields, first).ignored)


def test_only_a_node_group_that_pulumi_cannot_know_of_is_an_orphan():
    replaced = deployed(online(account()))
    saved = deployed(online(account(replaced), "g6.xlarge"))
    newer = deployed(online(account(replaced, saved), "g6e.xlarge"))
    lineage = built(online(account(newer, saved, replaced))).provisioning.lineage
    assert lineage.orphans({saved.name}) == [newer]
    assert lineage.orphans({newer.name}) == lineage.orphans({"one that is not listed"}) == []
    assert lineage.orphans(set()) == [replaced, saved, newer]


def test_of_a_removed_group_only_a_node_group_that_pulumi_will_not_delete_is_an_orphan():
    replaced, saved, lost = (
        replace(live({}), name=f"{IDENTITY.group_prefix('a')}{each}", labels={"eks-gpu/group": "a"}) for each in "123"
    )
    groups = [replaced, saved, lost]
    assert unknown_to_pulumi(groups, IDENTITY, {saved.name}, {replaced.name, saved.name}) == [lost.name]
    assert unknown_to_pulumi(groups, IDENTITY, {saved.name}, exported=()) == []
    assert unknown_to_pulumi([lost], IDENTITY, {"another-groups"}, exported=()) == [lost.name]


@pytest.mark.parametrize(
    "change",
    [
        {"types": "g6.xlarge"},
        {"ami": "bottlerocket"},
        {"zones": "us-west-2b"},
        {"node_role_arn": "arn:aws:iam::111122223333:role/other"},
        {"release": NEW, "update_strategy": "replace"},
        {"types": "g6.xlarge", "min_size": 5},
    ],
)
@pytest.mark.parametrize("status", ["ACTIVE", "CREATE_FAILED"])
def test_a_successor_takes_the_other_slot_and_a_revert_returns_to_the_serving_group(change, status):
    fields = RANGE | {"update_strategy": "replace", "node_role_arn": "arn:aws:iam::111122223333:role/own"}
    old = live(fields, release=OLD, desired_size=3, role_arn=fields["node_role_arn"])
    changed = fields | change
    failed = replace(successor_of(old, changed), status=status, role_arn=changed["node_role_arn"])
    assert failed.tags["eks-gpu/template-format"] == "3 gated alternate"
    assert built(online(account(old, failed), **changed)).provisioning.is_alternate

    plan = built(online(account(old, failed), **fields)).provisioning
    assert (plan.is_alternate, plan.is_new, plan.demand.to_launch, plan.remembered_tags) == (False, False, 0, old.tags)
    decided = update(fields, old, failed)
    assert (sent(decided), decided.rolled) == (None, None)
    assert {"nodeGroupNamePrefix", "releaseVersion", "version"} <= set(decided.ignored)
    assert plan.lineage.replaced_by(old.name, [failed]) == []
    assert plan.lineage.replaced_by("one that Pulumi has made instead", [old, failed]) == [old, failed]


def test_the_slots_take_turns():
    second = successor_of(live({}), {"types": "g6.xlarge"})
    assert built(online(account(second), "g6.xlarge")).provisioning.remembered_tags == second.tags
    assert not built(online(account(second), "g6e.xlarge")).provisioning.is_alternate


def test_a_revert_makes_up_for_a_successor_that_the_autoscaler_has_preferred():
    old = live(RANGE, desired_size=2)
    grown = replace(successor_of(old, RANGE | {"types": "g6.xlarge"}), desired_size=6)
    plan = built(online(account(old, grown), **RANGE)).provisioning
    assert (plan.is_alternate, plan.lineage.replaced_by(old.name, [grown])) == (False, [grown])
    assert sent(update(RANGE, old, grown)) == (1, 6, 10)


@pytest.mark.parametrize(
    ("sizes", "left", "successor", "expected"),
    [
        (EKSCTL | {"desired_size": 2}, 0, {}, (0, 2, 5)),
        ({"min_size": 0, "max_size": 4}, 0, {"failed_nodes": 1}, None),
        (RANGE, 1, {"desired_size": 3, "failed_nodes": 3}, None),
        (RANGE, 1, {"desired_size": 3, "failed_nodes": 1}, (1, 3, 10)),
    ],
)
def test_a_revert_regrows_a_shrunken_group_only_for_its_successors_good_nodes(sizes, left, successor, expected):
    old = live(sizes)
    newer = replace(successor_of(old, sizes | {"types": "g6.xlarge"}), **successor)
    assert sent(update(sizes, replace(old, desired_size=left), newer)) == expected


def test_a_revert_does_not_count_on_a_serving_group_that_pulumi_has_replaced():
    old = live({})
    in_the_same_slot = successor_of(old, {"types": "g6.xlarge", "delete_before_replace": True})
    lineage = built(online(account(old, in_the_same_slot))).provisioning.lineage
    assert (lineage.expects_successor, lineage.abandoned) == (True, ())


def test_a_group_keeps_its_slot_where_pulumi_must_see_a_replacement_or_may_find_none_needed():
    old = live({})
    plans = [
        online(account(old), "g6.xlarge", delete_before_replace=True),
        online(account(old, is_protected=True), "g6.xlarge"),
        online(account(replace(old, role_arn="arn:aws:iam::111122223333:role/renamed-by-a-transform"))),
        online(account(replace(old, tags={}))),
    ]
    assert [built(plan).provisioning.is_alternate for plan in plans] == [False] * 4


def test_delete_before_replace_frees_the_serving_groups_room_after_a_successor_has_found_none():
    old = live({})
    failed = replace(successor_of(old, {"types": "g6.xlarge"}), status="CREATE_FAILED")
    assert not built(online(account(old, failed), "g6.xlarge", delete_before_replace=True)).provisioning.is_alternate


def test_nothing_is_sent_to_a_successor_that_may_have_been_deleted_in_eks():
    assert {"labels", "scalingConfig", "tags"} <= set(update({"types": "g6.xlarge"}, live({})).ignored)


def test_a_group_whose_node_group_was_deleted_stays_in_its_slot():
    plan = built(online(account(saved_as_alternate=frozenset("a")))).provisioning
    assert (plan.is_alternate, plan.remembered_tags["eks-gpu/template-format"]) == (True, "3 gated alternate")


OWN_ROLE = "arn:aws:iam::111122223333:role/own"
REPLACING = {"update_strategy": "replace"}


def replacement_warning(decided):
    return "".join(str(found) for found in decided.findings if found.code == "replacement-planned")


@pytest.mark.parametrize(
    ("before", "change"),
    [
        ({"release": NEW}, REPLACING | {"release": OLD}),
        (REPLACING | {"release": OLD}, {"release": NEW}),
        ({}, {"types": "g6.xlarge"}),
        ({}, {"types": "g6.xlarge", "validation": False}),
        ({}, {"ami": "bottlerocket"}),
        ({}, {"capacity": "spot"}),
        ({}, {"time_slicing": 2}),
        ({}, {"zones": "us-west-2b"}),
        ({"node_role_arn": OWN_ROLE}, {"node_role_arn": f"{OWN_ROLE}-2"}),
    ],
)
def test_a_replacement_is_announced_with_its_nodes_and_quota_until_the_new_node_group_exists(before, change):
    before, after = RANGE | before, RANGE | before | change
    old = live(before, desired_size=3, role_arn=before.get("node_role_arn"))
    text = replacement_warning(update(after, old))
    assert text.startswith("warning") and "This change replaces" in text and "3 nodes" in text and "quota" in text

    new = replace(successor_of(old, after), template_id="lt-1", template_version=1)
    for fields, groups in ((before, []), (before, [old]), (after, [new]), (after, [old, new]), (before, [old, new])):
        assert not replacement_warning(update(fields, *groups))
    assert replacement_warning(update(after, old, replace(new, status="CREATE_FAILED")))


def test_a_replacement_that_only_the_provider_decides_is_announced_too():
    assert replacement_warning(update(REPLACING, live(REPLACING), template_version=2))
    assert replacement_warning(update(REPLACING, live(REPLACING), template_version=None))
    assert replacement_warning(update({}, live({}, template_id="lt-replaced")))
    assert replacement_warning(update(REPLACING | {"release": NEW}, of_format_1(live(REPLACING | {"release": OLD}))))


def test_a_revert_is_announced_if_it_needs_a_third_node_group():
    old = live({})
    in_the_same_slot = successor_of(old, {"zones": "us-west-2b", "delete_before_replace": True})
    assert replacement_warning(update({}, old, in_the_same_slot))


def test_neither_a_roll_nor_drift_nor_a_revert_to_the_serving_group_is_announced_as_a_replacement():
    pinned, old = REPLACING | {"release": OLD}, live(RANGE)
    grown = replace(successor_of(old, RANGE | {"types": "g6.xlarge"}), desired_size=6)
    for decided in (
        update({}, live({}), template_version=2),
        update({"release": NEW}, live({"release": OLD})),
        update(REPLACING, live({})),
        update(pinned, live(pinned, release=NEW)),
        update(RANGE, old, grown),
    ):
        assert not replacement_warning(decided)


@pytest.mark.parametrize("field", ["node_role_arn", "subnet_ids"])
def test_a_value_that_the_preview_does_not_know_may_replace_the_node_group(field):
    assert "may replace" in replacement_warning(update({field: Deferred(object())}, live({})))
    assert not replacement_warning(update({field: Deferred(object())}))


def test_no_quota_is_asked_for_where_old_and_new_nodes_never_run_together():
    first = replacement_warning(update({"types": "g6.xlarge", "delete_before_replace": True}, live({})))
    assert "1 node" in first and "outage" in first and "quota" not in first
    empty = replacement_warning(update({"types": "g6.xlarge", "desired_size": 0}, live({"desired_size": 0})))
    assert "no nodes" in empty and "quota" not in empty
