"""Which rolls get a canary, what it runs, and which rolls and replacements are refused for lack of room."""

from dataclasses import replace

import pytest

from eks_gpu.planning.facts import Reservation
from eks_gpu.planning.provision.managed.outcome import StoredGroup, check_outcome
from eks_gpu.planning.provision.managed.roll import Roll, RolledImage
from eks_gpu.planning.provision.managed.update import Template, plan_update

from .helpers import (
    IMAGE,
    RESERVATION,
    account,
    built,
    deployed,
    errors,
    group,
    offline,
    online,
    online_fleet,
    verdict,
    wording,
)

OLD, NEW, NEWEST = "1.35.6-20260209", "1.35.6-20260714", "1.35.6-20261210"
NEWEST_OF = {"1.34": "1.34.9-20261210", "1.35": NEWEST}
NEXT_BLOCK = "cr-0fedcba9876543210"
BLOCK = {"types": "p5.48xlarge", "capacity": "capacity-block", "reservation_id": RESERVATION, "desired_size": 2}
BLOCKS = {
    RESERVATION: Reservation("us-west-2a", "p5.48xlarge", 2, active=True),
    NEXT_BLOCK: Reservation("us-west-2a", "p5.48xlarge", 2, active=False),
}


def running(fields, known=None, **changes):
    plan = online(account(**known or {}), **fields)
    return deployed(plan, **{"template_id": "lt-1", "template_version": 1, **changes})


def roll(before, change=None, *, template_version=2, known=None, **in_eks):
    facts = account(running(before, known, **in_eks), **known or {})
    planned, template = built(online(facts, **before | (change or {}))), Template("lt-1", template_version)
    rolled = plan_update(planned, facts, template, facts.live["a"]).rolled
    assert rolled
    return Roll(planned, rolled, template, facts)


def found(findings):
    return {each.code: each.severity for each in findings}


@pytest.mark.parametrize(
    ("fields", "nodes", "has_canary"),
    [
        ({}, 1, True),
        ({"capacity": "spot"}, 1, True),
        ({"validation": {"canary": True}}, 1, True),
        ({"min_size": 0, "max_size": 5}, 0, True),
        ({"desired_size": 0}, 0, False),
        ({"desired_size": 0}, 2, True),
        ({"validation": {"canary": False}}, 1, False),
        ({"validation": False}, 1, False),
    ],
)
def test_a_roll_has_a_canary_unless_it_is_off_or_the_group_is_parked(fields, nodes, has_canary):
    planned = roll(fields, desired_size=nodes)
    assert planned.has_canary == has_canary
    assert found(planned.check()) == ({"roll-unvalidated": "warning"} if nodes and not has_canary else {})


def test_a_canary_without_validation_is_refused():
    assert errors(offline(validation={"enabled": False, "canary": True})) == {"field-unsupported"}


AL2023_ON_134 = {"kubernetes_version": "1.34", "release": "1.34.9-20260209"}
ROCKET_ON_134 = {"ami": "bottlerocket", "kubernetes_version": "1.34", "release": "1.54.0-0a1b2c3d"}


@pytest.mark.parametrize(
    ("before", "change", "expected"),
    [
        ({"release": OLD}, {"release": NEW}, [("1.35", NEW)]),
        ({"release": NEWEST}, {}, [("1.35", NEWEST)]),
        # EKS is told only the template, and may take the newest release, or the cluster's version.
        ({"release": OLD}, {}, [("1.35", OLD), ("1.35", NEWEST)]),
        (AL2023_ON_134, {}, [("1.34", "1.34.9-20260209"), ("1.34", "1.34.9-20261210"), ("1.35", NEWEST)]),
        (AL2023_ON_134, {"release": "1.34.9-20260714"}, [("1.34", "1.34.9-20260714")]),
        (AL2023_ON_134, {"kubernetes_version": "1.35", "release": NEW}, [("1.35", NEW)]),
        (AL2023_ON_134, {"kubernetes_version": "1.35", "release": None}, [("1.35", NEWEST)]),
        (ROCKET_ON_134, {"release": "1.62.1-0a1b2c3d"}, [("1.34", "1.62.1-0a1b2c3d"), ("1.35", "1.62.1-0a1b2c3d")]),
        # The provider leaves out the release, because it has not changed.
        (ROCKET_ON_134, {"kubernetes_version": "1.35"}, [("1.35", NEWEST)]),
        ({"image_id": IMAGE}, {}, [(None, None)]),
    ],
)
def test_every_image_that_eks_may_choose_is_proven(before, change, expected):
    planned = roll(before, change)
    assert [(each.version, each.release) for each in planned.images(NEWEST_OF)] == expected
    may_move = len({version for version, _ in expected}) > 1
    assert ("roll-may-upgrade" in found(planned.check())) == may_move
    assert set(planned.versions_at_newest_release) <= set(planned.group.provisioning.canary.newest_release_parameters)


def test_the_canary_is_the_groups_own_node_with_one_more_taint():
    fields = {"capacity": "spot", "labels": {"team": "ml"}, "taints": ["team=ml:NoExecute"], "tags": {"cost": "42"}}
    planned = roll(fields, {"min_cuda_version": "12.8"})
    planned = replace(planned, live=replace(planned.live, tags={**planned.live.tags, "from-provider": "yes"}))
    canary = planned.canary(RolledImage("1.35", NEW), "code")
    request = canary.node_group
    assert (request["launchTemplate"], request["releaseVersion"]) == ({"id": "lt-1", "version": "2"}, NEW)
    assert (request["capacityType"], request["amiType"]) == ("SPOT", "AL2023_x86_64_NVIDIA")
    assert request["labels"] == {**planned.group.machine.labels, "eks-gpu/roll-canary": "true"}
    assert {"key": "team", "value": "ml", "effect": "NO_EXECUTE"} in request["taints"]
    assert request["taints"][-1] == {"key": "eks-gpu/canary", "effect": "NO_SCHEDULE"}
    assert request["tags"] == {"cost": "42", "from-provider": "yes"}
    assert (canary.spec.min_cuda_version, canary.admits_daemon_sets) == ("12.8", False)
    custom = roll({"image_id": IMAGE, "install": "external"}).canary(RolledImage(), "code")
    assert custom.admits_daemon_sets and not {"amiType", "version", "releaseVersion"} & custom.node_group.keys()


@pytest.mark.parametrize(
    ("fields", "limit", "expected"),
    [
        ({}, 28, {}),
        ({}, 27, {"quota-too-low": "error"}),
        ({"allow": ["quota-too-low"]}, 27, {"quota-too-low": "warning"}),
        # The lower size reaches EKS only after the roll.
        ({"desired_size": 1}, 27, {"quota-too-low": "error"}),
    ],
)
def test_the_quota_must_cover_the_fleets_nodes_and_one_more(fields, limit, expected):
    groups = {"a": group(desired_size=4), "b": group("g6.2xlarge"), "spot": group(capacity="spot", desired_size=9)}
    first = online_fleet(account(), node_groups=groups)
    live = {name: (deployed(replace(first, groups={"a": each})),) for name, each in first.groups.items()}
    facts = replace(account(), live=live)
    fleet = online_fleet(facts, node_groups=groups | {"a": groups["a"] | fields})
    planned = Roll(fleet.groups["a"], live["a"][0], Template("lt-1", 2), facts)
    assert found(planned.check_quota(fleet, limit)) == expected


def test_a_full_reservation_refuses_the_canary_and_advises_no_replacement():
    planned = roll({"reservation_id": RESERVATION, "zones": ["us-west-2a"]})
    (refusal,) = planned.check_reservation(free=0)
    assert (refusal.code, "replace" in refusal.fix, list(planned.check_reservation(1))) == (
        "reservation-full",
        False,
        [],
    )


def test_the_way_back_from_an_upgrade_names_the_room_that_a_reservation_needs():
    planned = roll({"reservation_id": RESERVATION, "zones": ["us-west-2a"]}, version="1.34")
    after = replace(planned.live, version="1.35")
    stored = StoredGroup(after.name, after.version, after.release, after.template_version)
    (drift,) = check_outcome(planned.group.provisioning, stored, after, ())
    assert drift.code == "release-drift" and "room for both" in drift.fix


@pytest.mark.parametrize(
    ("free", "fields", "expected"),
    [(1, {}, "error"), (2, {}, None), (0, {"delete_before_replace": True}, None)],
)
def test_a_successor_needs_room_in_the_reservation(free, fields, expected):
    before = {"reservation_id": RESERVATION, "zones": ["us-west-2a"], "desired_size": 2, "release": NEW}
    facts = account(running(before), free_in_reservations={RESERVATION: free})
    assert "delete_before_replace" in wording(online(facts, **before | {"release": OLD}))
    plan = online(facts, **before | {"release": OLD, "update_strategy": "replace"} | fields)
    assert verdict(plan, "reservation-full") == expected


@pytest.mark.parametrize("change", [{"reservation_id": NEXT_BLOCK}, {"disk_size": 300}, {"validation": False}])
def test_a_group_on_a_block_rolls_only_when_it_is_empty(change):
    known = {"reservations": BLOCKS}
    (refusal,) = roll(BLOCK, change, known=known).check()
    assert (refusal.code, refusal.severity, "add a second group" in refusal.fix) == ("block-in-use", "error", True)
    empty = roll(BLOCK, change, known=known, desired_size=0)
    assert (found(empty.check()), empty.has_canary) == ({}, "disk_size" in change)


@pytest.mark.parametrize(("nodes", "expected"), [(2, {"block-in-use"}), (0, set())])
def test_a_block_that_has_not_started_takes_over_from_no_nodes(nodes, expected):
    known = {"reservations": BLOCKS | {NEXT_BLOCK: replace(BLOCKS[NEXT_BLOCK], zone="us-west-2b")}}
    facts = account(running(BLOCK, known, desired_size=nodes), **known)
    assert errors(online(facts, **BLOCK | {"reservation_id": NEXT_BLOCK})) == expected


@pytest.mark.parametrize(
    ("nodes", "has_started", "expected"), [(2, False, {"block-in-use": "error"}), (0, False, {}), (2, True, {})]
)
def test_nor_does_it_where_only_the_launch_template_calls_for_a_successor(nodes, has_started, expected):
    known = {"reservations": BLOCKS | {NEXT_BLOCK: replace(BLOCKS[NEXT_BLOCK], active=has_started)}}
    fields = BLOCK | {"update_strategy": "replace"}
    facts = account(running(fields, known, desired_size=nodes), **known)
    planned = built(online(facts, **fields | {"reservation_id": NEXT_BLOCK}))
    update = plan_update(planned, facts, Template("lt-1", 2), facts.live["a"])
    announced = {"replacement-planned": "warning"}
    assert (update.replaces_for_template, found(update.findings)) == (True, expected | announced)


@pytest.mark.parametrize(("unavailable", "expected"), [(3, None), (4, "error"), ("100%", None)])
def test_max_unavailable_is_at_most_the_largest_size(unavailable, expected):
    assert verdict(offline(max_size=3, max_unavailable=unavailable), "size-range") == expected


@pytest.mark.parametrize(("in_eks", "expected"), [(4, "warning"), (1, "error")])
def test_a_deployed_max_unavailable_above_the_size_only_warns(in_eks, expected):
    facts = account(running({"max_size": 3}, max_unavailable=in_eks))
    assert verdict(online(facts, max_size=3, max_unavailable=4), "size-range") == expected


@pytest.mark.parametrize(("release", "is_sent"), [(OLD, False), (NEW, True)])
def test_the_version_that_the_nodes_run_is_sent_only_with_a_roll(release, is_sent):
    """After a failed roll the state has another, and the provider puts the state's in every request for a roll."""
    facts = account(running({"release": OLD}))
    update = plan_update(built(online(facts, release=release)), facts, Template("lt-1", 1, True), facts.live["a"])
    assert ("launchTemplate" not in update.ignored, update.rolled is not None) == (is_sent, is_sent)
