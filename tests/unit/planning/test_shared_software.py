"""A group's serving nodes get no plugin and no operator that has not been proven."""

from dataclasses import replace

import pytest

from eks_gpu.planning.facts import DeployedSoftware, SavedOperator
from eks_gpu.planning.provision.managed.roll import RolledImage
from eks_gpu.planning.provision.managed.unrolled_change import UnrolledChange
from eks_gpu.planning.provision.managed.update import Template, plan_update

from .helpers import IMAGE, Parameters, account, built, deployed, errors, online, verdict

NVCR = {"registry_mirrors": {"nvcr.io": "mirror.example/nvcr"}}
ECR = {"registry_mirrors": {"602401143452.dkr.ecr.us-west-2.amazonaws.com": "mirror.example/eks"}}
EFA = {"types": "g6.8xlarge", "efa": True}
IDLE = {"min_size": 0, "max_size": 3, "desired_size": 0}
UBUNTU = {"ami": "ubuntu"}
OLDER = {"operator": {"version": "v26.3.3"}}
RELEASE = "1.35.6-20260209"


def first(fields, fleet=None):
    return online(account(parameters=Parameters()), fleet=fleet, **fields)


def serving(plan, *, passed_with=None, **in_eks):
    """An account in which the plan is deployed. `passed_with` are the plans that have passed; by default, that one."""
    group = built(plan)
    records = tuple(
        built(each).provisioning.software_record for each in ([plan] if passed_with is None else passed_with)
    )
    software = DeployedSoftware({each.purpose: each.image for each in group.software.daemons}, records)
    live = deployed(plan, template_id="lt-1", template_version=1, labels=group.machine.labels, **in_eks)
    return account(live, software={group.generation: software}, parameters=Parameters())


def plugin_change(facts, fields, fleet, template_version=1):
    group, template = built(online(facts, fleet=fleet, **fields)), Template("lt-1", template_version)
    return UnrolledChange.of(group, facts, template, plan_update(group, facts, template, facts.live["a"]))


@pytest.mark.parametrize(
    ("before", "change", "fleet", "tried"),
    [
        ({}, {}, NVCR, ["device-plugin"]),
        ({"mps": 2}, {}, NVCR | {"metrics": True}, ["mps-control-daemon", "device-plugin"]),
        (EFA | {"ami": "bottlerocket"}, {}, ECR, ["efa-device-plugin"]),
        (IDLE, {}, NVCR, ["device-plugin"]),
        # The successor has the same generation, and so the same DaemonSet.
        ({}, {"types": "g6.xlarge"}, NVCR, ["device-plugin"]),
        ({}, {"types": "g6.xlarge", "delete_before_replace": True}, NVCR, None),
        ({}, {"time_slicing": 2}, NVCR, None),
        ({}, EFA, {}, None),
        ({"ami": "bottlerocket"}, {}, NVCR | {"metrics": True}, None),
        ({}, {"validation": {"canary": False}}, NVCR, None),
        ({"desired_size": 0}, {}, NVCR, None),
    ],
)
def test_a_canary_tries_a_plugins_image_that_would_reach_serving_nodes(before, change, fleet, tried):
    found = plugin_change(serving(first(before)), before | change, fleet)
    canary = found.canary(found.image, "code") if found and found.has_canary else None
    assert (canary and [each.purpose for each in canary.own_plugins]) == tried
    assert all(each.image.startswith("mirror.example/") for each in (canary.own_plugins if canary else ()))


def test_a_canary_tries_a_template_that_would_replace_the_serving_node_group_for_good():
    before = {"update_strategy": "replace"}
    facts, after = serving(first(before), release=RELEASE), before | {"disk_size": 300}
    found = plugin_change(facts, after, None, template_version=2)
    canary = found.canary(found.image, "code")
    assert (found.has_canary, canary.own_plugins, found.announcement([found.image]).code) == (True, (), "roll-planned")
    assert (canary.node_group["launchTemplate"]["version"], canary.node_group["releaseVersion"]) == ("2", RELEASE)
    assert plugin_change(facts, after | {"delete_before_replace": True}, None, template_version=2) is None


@pytest.mark.parametrize(
    ("fields", "image"), [({}, RolledImage("1.35", RELEASE)), ({"image_id": IMAGE}, RolledImage())]
)
def test_that_canary_boots_what_the_nodes_run(fields, image):
    found = plugin_change(serving(first(fields), release=RELEASE), fields, NVCR)
    assert found.images({}) == [image]


def test_only_an_image_that_runs_or_has_passed_needs_no_canary():
    facts = serving(first({}, NVCR), passed_with=[first({})])
    assert (plugin_change(facts, {}, {}), plugin_change(facts, {}, NVCR)) == (None, None)
    # As after an upgrade from a release that kept no record.
    unrecorded = serving(first({}), passed_with=[])
    assert plugin_change(unrecorded, {}, {}) is None and plugin_change(unrecorded, {}, NVCR).has_canary


def test_the_plugin_of_a_successor_that_never_passed_is_mended_at_once():
    old, sliced = serving(first({})), {"time_slicing": 2}
    failed = online(old, fleet=NVCR, **sliced)
    new = serving(failed, passed_with=[], serial=2)
    facts = replace(old, live={"a": old.live["a"] + new.live["a"]}, software=old.software | new.software)
    assert plugin_change(facts, sliced, {}) is None


@pytest.mark.parametrize(
    ("before", "change", "fleet", "expected"),
    [
        ({}, {}, OLDER, "error"),
        ({}, {}, {"operator": {"values": {"gfd": {"enabled": False}}}}, "error"),
        ({}, {}, NVCR, "error"),
        (EFA, {}, ECR, "error"),
        (IDLE, {}, OLDER, "error"),
        ({}, {"time_slicing": 2}, OLDER, "error"),
        ({}, {}, OLDER | {"allow": ["operator-in-use"]}, "warning"),
        ({}, {"validation": {"canary": False}}, OLDER, None),
        ({"desired_size": 0}, {}, OLDER, None),
        ({}, {}, {"metrics": True}, None),
        ({}, {}, {"operator": {"version": "v26.7.0"}}, None),
        # With no node there, the Job before the operator cannot see that the group needs its profile.
        (IDLE, {"ami": "al2023", "install": "operator"}, {}, "error"),
    ],
)
def test_the_operator_does_not_change_under_a_group_that_serves(before, change, fleet, expected):
    plan = online(serving(first(UBUNTU | before)), fleet=fleet, **UBUNTU | before | change)
    assert verdict(plan, "operator-in-use") == expected


@pytest.mark.parametrize(
    ("before", "fleet", "expected"),
    [
        ({}, OLDER, "error"),
        ({}, NVCR, "error"),
        ({}, {"operator": {"values": {"gfd": {"enabled": False}}}}, "error"),
        ({}, {"metrics": True}, None),
        (*[OLDER | NVCR] * 2, None),
        (*[{"operator": {"values": {"toolkit": {"env": [{"name": "A", "value": "b"}]}}}}] * 2, None),
    ],
)
def test_nor_does_it_change_in_the_update_that_upgrades_from_a_release_without_records(before, fleet, expected):
    plan = first(UBUNTU, before)
    tags = built(plan).provisioning.remembered_tags | {"eks-gpu/template-format": "2"}
    saved = SavedOperator(plan.operator.version, plan.operator.values)
    facts = replace(serving(plan, passed_with=[], tags=tags), saved_operator=saved)
    assert verdict(online(facts, fleet=fleet, **UBUNTU), "operator-in-use") == expected


def test_an_operator_that_has_not_passed_can_be_mended_or_taken_back():
    assert errors(online(serving(first(UBUNTU, NVCR), passed_with=[]), **UBUNTU)) == set()
    reverted = online(serving(first(UBUNTU, OLDER), passed_with=[first(UBUNTU)]), **UBUNTU)
    assert (errors(reverted), reverted.operator.version) == (set(), "v26.7.0")


def test_removing_the_operators_version_keeps_it():
    plan = online(serving(first(UBUNTU, OLDER)), **UBUNTU)
    assert (errors(plan), plan.operator.version) == (set(), "v26.3.3")
