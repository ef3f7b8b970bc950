"""Which subnets a group gets, and what happens when they cannot be read."""

from dataclasses import replace

import pytest

from eks_gpu.planning.facts import LiveTemplate, Reservation, Subnet

from .helpers import (
    RESERVATION,
    SUBNETS,
    account,
    built,
    deployed,
    errors,
    online,
    online_pool,
    verdict,
    warnings,
    with_karpenter,
    wording,
)

A, B = "us-west-2a", "us-west-2b"
ALL = tuple(SUBNETS)
EFA_TYPE = "g5.8xlarge"
BLOCK = {"types": "p5.48xlarge", "capacity": "capacity-block", "reservation_id": RESERVATION}
NO_SUBNETS = {"subnets": {}, "failed": frozenset({"ec2:DescribeSubnets"})}
NO_ROUTES = {"private_subnets": None, "failed": frozenset({"ec2:DescribeRouteTables"})}
NO_BLOCKS = {"failed": frozenset({"ec2:DescribeCapacityReservations"})}
NO_ENDPOINTS = ("ecr.api", "ecr.dkr")


def with_extra(*live, free=None, isolated=(), **known):
    """The three usual subnets, and a second one in zone a."""
    subnets = SUBNETS | {"subnet-x": Subnet(A, "vpc-1", free)}
    return account(
        *live, subnets=subnets, private_subnets=tuple(subnets), isolated_subnets=frozenset(isolated), **known
    )


@pytest.mark.parametrize(
    ("facts", "fields", "letters"),
    [
        (with_extra(), {}, "abcx"),
        (with_extra(isolated=["subnet-x"]), {}, "abc"),
        (with_extra(isolated=["subnet-x"]), {"zones": A}, "a"),
        (with_extra(isolated=["subnet-x", "subnet-a"]), {}, "bc"),
        (with_extra(isolated=["subnet-x", "subnet-a"]), {"types": EFA_TYPE, "efa": True}, "b"),
        (with_extra(isolated=["subnet-b"]), {"zones": [A, B]}, "abx"),
        (with_extra(isolated=[*ALL, "subnet-x"]), {}, "abcx"),
        (with_extra(free=11), {}, "abc"),
        (with_extra(free=11), {"zones": A}, "a"),
        (with_extra(free=11, isolated=ALL), {"desired_size": 0}, "x"),
    ],
)
def test_subnets_with_a_default_route_and_free_addresses_are_preferred(facts, fields, letters):
    assert built(online(facts, **fields)).machine.network.subnet_ids == tuple(f"subnet-{letter}" for letter in letters)


@pytest.mark.parametrize(("isolated", "fields"), [(ALL, {}), (["subnet-b"], {"zones": [A, B]})])
def test_isolated_subnets_without_endpoints_are_used_only_when_named(isolated, fields):
    facts = account(isolated_subnets=frozenset(isolated), missing_endpoints=NO_ENDPOINTS)
    plan = online(facts, **fields)
    assert errors(plan) == {"subnets-unusable"}
    assert "ecr.api, ecr.dkr" in wording(plan) and "subnet_ids" in wording(plan)
    assert not online(facts, subnet_ids="subnet-b").findings


@pytest.mark.parametrize("fields", [{}, {"zones": A}, {"types": EFA_TYPE, "efa": True}])
def test_what_is_learnt_of_its_subnets_moves_neither_a_deployed_group_nor_its_successor(fields):
    live = deployed(online(with_extra(), **fields))
    facts = with_extra(live, free=0, isolated=["subnet-x", "subnet-a"], missing_endpoints=NO_ENDPOINTS)
    same, successor = built(online(facts, **fields)), built(online(facts, **fields | {"types": "g6.8xlarge"}))
    assert (same.provisioning.is_new, same.machine.network.subnet_ids, successor.machine.network.subnet_ids) == (
        False,
        live.subnet_ids,
        live.subnet_ids,
    )


@pytest.mark.parametrize(("free", "expected"), [(1, "error"), (2, "warning"), (29, "warning"), (30, None)])
def test_new_nodes_need_free_addresses(free, expected):
    fields = {"subnet_ids": "subnet-x", "desired_size": 2}
    assert verdict(online(with_extra(free=free), **fields), "subnets-unusable") == expected


def test_a_full_subnet_never_stops_the_group_that_fills_it():
    full = with_extra(deployed(online(with_extra(), subnet_ids="subnet-x")), free=0)
    assert not online(full, subnet_ids="subnet-x").findings
    assert verdict(online(full, subnet_ids="subnet-x", desired_size=2), "subnets-unusable") == "warning"
    assert verdict(online(full, "g6.xlarge", subnet_ids="subnet-x"), "subnets-unusable") == "warning"


def changed(before, after, *, recorded=True, **known):
    """The plan for `after` on a group that was deployed with `before`. Release 0.1.0 recorded no zones."""
    block = {RESERVATION: Reservation(B, "p5.48xlarge", 1, active=True)}
    first = online(account(reservations=block), **{"types": EFA_TYPE} | before)
    live = deployed(first)
    if not recorded:
        live = replace(live, tags={key: value for key, value in live.tags.items() if key != "eks-gpu/zones"})
    template = LiveTemplate(bool(before.keys() & {"efa", "reservation_id"}), before.get("reservation_id"))
    facts = account(live, templates={built(first).provisioning.template_prefix: template}, **known)
    return live, online(facts, **{"types": EFA_TYPE} | after)


@pytest.mark.parametrize("recorded", [True, False])
@pytest.mark.parametrize(
    ("before", "after", "denied"),
    [
        ({}, {"zones": A}, NO_SUBNETS),
        ({"zones": A}, {"zones": [A, B]}, NO_SUBNETS),
        ({}, {"efa": True}, NO_SUBNETS),
        ({"zones": [A, B]}, {"placement_group": True}, NO_SUBNETS),
        ({"subnet_ids": ALL[:2]}, {"subnet_ids": ALL[:2], "efa": True}, NO_SUBNETS),
        ({"efa": True}, {"subnet_ids": ALL[:2], "efa": True}, NO_SUBNETS),
        ({"zones": A}, {"zones": B, "types": "g6.8xlarge"}, NO_SUBNETS),
        ({"zones": A}, {"zones": B}, NO_ROUTES),
        (BLOCK, BLOCK | {"reservation_id": "cr-1"}, NO_BLOCKS),
        ({"zones": A}, BLOCK, NO_BLOCKS),
    ],
)
def test_a_change_that_needs_a_failed_lookup_is_refused(before, after, denied, recorded):
    _, plan = changed(before, after, recorded=recorded, **denied)
    assert errors(plan) == {"lookup-failed"}
    assert min(denied["failed"]) in wording(plan)


def test_another_zone_is_refused_where_the_old_one_was_recorded_and_otherwise_said_to_be_unchecked():
    assert errors(changed({"zones": A}, {"zones": B}, **NO_SUBNETS)[1]) == {"lookup-failed"}
    _, plan = changed({"zones": A}, {"zones": B}, recorded=False, **NO_SUBNETS)
    assert plan.ok and warnings(plan) == {"lookup-failed"} and "stays in its subnets" in wording(plan)


@pytest.mark.parametrize("recorded", [True, False])
@pytest.mark.parametrize("denied", [NO_SUBNETS, NO_ROUTES, NO_BLOCKS])
@pytest.mark.parametrize("fields", [{}, {"zones": A}, {"zones": [A, B]}, {"efa": True}, {"subnet_ids": ALL}, BLOCK])
def test_a_failed_lookup_neither_stops_nor_moves_an_unchanged_group(fields, denied, recorded):
    live, plan = changed(fields, fields | {"labels": {"team": "a"}}, recorded=recorded, **denied)
    assert (built(plan).machine.network.subnet_ids, built(plan).provisioning.is_new) == (live.subnet_ids, False)
    assert built(plan).provisioning.remembered_tags.items() >= live.tags.items()


def test_a_new_group_does_not_settle_for_the_subnets_that_could_be_read():
    facts = account(**NO_SUBNETS | {"subnets": {"subnet-a": SUBNETS["subnet-a"]}})
    assert errors(online(facts)) == {"lookup-failed"}
    assert online(facts, subnet_ids=ALL).ok


def test_a_new_group_does_not_guess_the_zone_of_a_block_that_it_may_not_read():
    assert errors(online(account(**NO_BLOCKS), **BLOCK)) == {"lookup-failed"}
    assert online(account(**NO_BLOCKS), **BLOCK, zones=B).ok


def test_a_group_that_waits_for_its_block_is_not_grown_on_a_guess():
    waiting = deployed(online(account(reservations={RESERVATION: Reservation(B, "p5.48xlarge", 1, False)}), **BLOCK))
    assert errors(online(account(waiting, **NO_BLOCKS), **BLOCK)) == {"lookup-failed"}
    assert built(online(account(waiting, **NO_BLOCKS), **BLOCK, zones=B)).provisioning.size.desired == 1


def test_a_pool_does_not_guess_the_zone_of_another_reservation_that_it_may_not_read():
    def unread(*plans):
        return replace(with_karpenter(*plans), **NO_BLOCKS)

    readable = replace(with_karpenter(), reservations={RESERVATION: Reservation(B, "g5.xlarge", 1, True)})
    serving = online_pool(readable, reservation_id=RESERVATION)
    assert errors(online_pool(unread(), reservation_id=RESERVATION)) == {"lookup-failed"}
    assert errors(online_pool(unread(serving), reservation_id="cr-0fedcba9876543210")) == {"lookup-failed"}
    assert online_pool(unread(), reservation_id=RESERVATION, zones=B).ok
    assert built(online_pool(unread(serving), reservation_id=RESERVATION)).provisioning.is_serving
