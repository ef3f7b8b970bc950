"""What a live group keeps, what replaces it, and at which size its successor starts."""

from dataclasses import replace

import pytest

from eks_gpu.planning.facts import Reservation, Subnet
from eks_gpu.planning.naming import Identity

from .helpers import IMAGE, RESERVATION, SUBNETS, account, built, deployed, errors, online, verdict, warnings

ALL = tuple(SUBNETS)
RANGE = {"min_size": 1, "max_size": 10}
BLOCK = {"types": "p5.48xlarge", "capacity": "capacity-block", "reservation_id": RESERVATION}


def after(before, now, live=None, **known):
    """The plan for `now`, on a cluster where `before` is deployed."""
    return online(account(deployed(online(account(), **before), **(live or {})), **known), **now)


def replaces(before, now):
    old, new = built(online(account(), **before)), built(after(before, now))
    inputs = [
        (
            b.generation,
            b.provisioning.template_prefix,
            b.machine.network.subnet_ids,
            b.machine.instance_types,
            b.provisioning.image.ami_type,
        )
        for b in (old, new)
    ]
    assert new.provisioning.is_new == (inputs[0] != inputs[1])
    return new.provisioning.is_new


@pytest.mark.parametrize(
    ("before", "change"),
    [
        ({}, {"ami": "bottlerocket"}),
        ({}, {"install": "operator"}),
        ({}, {"time_slicing": 2}),
        ({"time_slicing": 2}, {"time_slicing": None, "mps": 2}),
        ({}, {"types": "g6.xlarge"}),
        ({}, {"capacity": "spot"}),
        ({}, {"zones": "us-west-2a"}),
        ({}, {"subnet_ids": ["subnet-a", "subnet-b"]}),
        ({}, {"image_id": IMAGE}),
        ({"ami": "bottlerocket"}, {"fips": True}),
        ({"ami": "ubuntu"}, {"driver_version": "580.173.02"}),
        ({"image_id": IMAGE}, {"preinstalled": ["driver"]}),
    ],
)
def test_these_changes_replace_the_group(before, change):
    assert replaces(before, before | change)


@pytest.mark.parametrize(
    ("before", "change"),
    [
        ({}, {}),
        ({}, {"ami": "AL2023_x86_64_NVIDIA", "install": "device-plugin", "types": ["G5.XLARGE", "g5.xlarge"]}),
        ({}, {"labels": {"team": "ml"}, "taints": "a=b", "tags": {"k": "v"}, "max_size": 9, "node_repair": True}),
        ({}, {"release": "1.35.6-20260714", "kubernetes_version": "1.35", "disk_size": 99, "user_data": "true"}),
        ({}, {"fleet": {"metrics": True}, "min_cuda_version": "12.8", "validation": False}),
        ({}, {"subnet_ids": ["subnet-c", "subnet-a", "subnet-b"]}),
        ({}, {"zones": ["us-west-2c", "us-west-2a", "us-west-2b"]}),
        ({"zones": "us-west-2b"}, {"zones": None}),
        ({"subnet_ids": "subnet-b"}, {"subnet_ids": None, "placement_group": True}),
        ({"capacity": "spot", "types": ["g5.xlarge", "g6.xlarge"]}, {"types": ["g6.xlarge", "g5.xlarge"]}),
        ({"image_id": IMAGE}, {"image_id": "ami-1", "preinstalled": ["toolkit", "driver"]}),
        ({"ami": "ubuntu"}, {"image_id": IMAGE}),
        ({"ami": "ubuntu", "image_id": IMAGE}, {"image_id": None}),
    ],
)
def test_these_do_not(before, change):
    assert not replaces(before, before | change)


@pytest.mark.parametrize("group", ["sg", "sg-train", "SG_train"])
def test_no_security_groups_name_looks_like_an_id(group):
    assert not Identity("project", "stack", "gpu").security_group_prefix(group, "link").startswith("sg-")


def test_names_fit_eks_and_differ_between_stacks_and_between_groups_with_long_names():
    prefixes = {
        Identity("project", stack, "gpu").node_group_prefix("G" * 62 + last, "0123abcd", 199)
        for stack in ("dev", "prod")
        for last in "12"
    }
    assert len(prefixes) == 4 and max(map(len, prefixes)) <= 37


@pytest.mark.parametrize(
    "known",
    [
        {"private_subnets": (*ALL, "subnet-d"), "subnets": SUBNETS | {"subnet-d": Subnet("us-west-2d", "vpc-1")}},
        {"private_subnets": ("subnet-a",)},
        {"private_subnets": None, "subnets": {}},
        {"offerings": {"g5.xlarge": frozenset({"us-west-2a"})}},
    ],
)
def test_no_lookup_moves_a_group_that_exists(known):
    build = built(after({}, {}, **known))
    assert (build.machine.network.subnet_ids, build.provisioning.is_new) == (ALL, False)


def test_a_successor_stays_in_the_old_subnets_where_its_type_is_on_sale():
    before = {"zones": ["us-west-2a", "us-west-2b"]}

    def subnets(*letters):
        offerings = {"g6.xlarge": frozenset(f"us-west-2{letter}" for letter in letters)}
        return built(after(before, {"types": "g6.xlarge"}, offerings=offerings)).machine.network.subnet_ids

    assert subnets(*"abc") == ("subnet-a", "subnet-b")
    assert subnets(*"bc") == ("subnet-b",)
    assert subnets("c") == ("subnet-c",)


def test_the_version_is_remembered_with_a_warning_when_the_cluster_moves_on():
    plan = after({}, {}, version="1.36")
    assert (built(plan).machine.kubernetes, built(plan).provisioning.image.kubernetes_version) == ((1, 35), None)
    assert warnings(plan) == {"kubernetes-skew"}
    assert built(after({}, {"types": "g6.xlarge"}, version="1.36")).machine.kubernetes == (1, 36)


def test_an_al2_group_outlives_its_last_version_but_gets_no_successor():
    facts = account(deployed(online(account(version="1.32"), ami="al2")), version="1.33")
    assert online(facts, ami="al2").ok
    assert errors(online(facts, "g6.xlarge", ami="al2")) == {"ami-unavailable"}


def test_nodes_may_be_three_versions_behind_and_a_custom_image_is_not_judged_without_a_pin():
    assert verdict(after({}, {}, {"version": "1.32"}), "kubernetes-skew") == "warning"
    assert verdict(after({}, {}, {"version": "1.31"}), "kubernetes-skew") == "error"
    custom = {"image_id": IMAGE}
    assert verdict(after(custom, custom, {"version": "1.31"}), "kubernetes-skew") is None


def ubuntu_images(image_id):
    return {
        f"/aws/service/canonical/ubuntu/eks/{lts}/{version}/stable/{serial}/amd64/hvm/{volume}/ami-id": image_id
        for lts, volume in (("22.04", "ebs-gp2"), ("24.04", "ebs-gp3"))
        for version in ("1.34", "1.35")
        for serial in ("current", "20260714")
    }


@pytest.mark.parametrize(
    ("before", "now", "remembered"),
    [
        ({}, {}, True),
        ({}, {"release": "24.04"}, True),
        ({}, {"kubernetes_version": "1.35"}, True),
        ({"release": "22.04"}, {}, True),
        ({"release": "24.04/20260714"}, {"release": "24.04"}, True),
        ({}, {"release": "22.04"}, False),
        ({}, {"release": "24.04/20260714"}, False),
        ({"kubernetes_version": "1.34"}, {"kubernetes_version": "1.35"}, False),
    ],
)
def test_ubuntus_image_is_remembered_until_a_pin_asks_for_another(before, now, remembered):
    first = online(account(parameters=ubuntu_images("ami-old")), ami="ubuntu", **before)
    second = online(account(deployed(first), parameters=ubuntu_images("ami-new")), ami="ubuntu", **now)
    assert built(second).provisioning.image.image_id == ("ami-old" if remembered else "ami-new")
    if remembered:
        assert (built(second).provisioning.remembered_tags, second.images) == (
            built(first).provisioning.remembered_tags,
            first.images,
        )


def test_a_bottlerocket_pin_is_completed_once_and_then_needs_no_lookup():
    pin = {"ami": "bottlerocket", "release": "1.62.1"}
    parameter = "/aws/service/bottlerocket/aws-k8s-1.35-nvidia/x86_64/1.62.1/image_version"
    first = online(account(parameters={parameter: "1.62.1-0a1b2c3d"}), **pin)
    image = built(online(account(deployed(first)), **pin)).provisioning.image
    assert (image.release, image.parameter) == ("1.62.1-0a1b2c3d", None)
    assert built(online(account(deployed(first)), ami="bottlerocket", release="1.62.10")).provisioning.image.parameter


def test_the_default_driver_is_remembered_for_a_whole_generation():
    old = deployed(online(account(), ami="ubuntu"))
    facts = account(replace(old, tags={**old.tags, "eks-gpu/driver-version": "580.65.06"}))
    assert built(online(facts, ami="ubuntu")).software.driver.version == "580.65.06"
    assert built(online(facts, "g6.xlarge", ami="ubuntu")).software.driver.version == "580.65.06"
    assert built(online(facts, ami="ubuntu", time_slicing=2)).software.driver.version == "595.91.07"


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({}, (1, 1, 1, False)),
        ({"desired_size": 0}, (0, 0, 1, False)),
        ({"min_size": 3}, (3, 3, 3, False)),
        ({"max_size": 4}, (1, 1, 4, True)),
        ({"min_size": 0, "max_size": 4}, (0, 1, 4, True)),
        ({"min_size": 0, "max_size": 4, "desired_size": 2}, (0, 2, 4, False)),
    ],
)
def test_a_new_groups_size(fields, expected):
    size = built(online(account(), **fields)).provisioning.size
    assert (size.minimum, size.desired, size.maximum, size.autoscaled) == expected


@pytest.mark.parametrize(
    ("change", "desired", "left_alone"),
    [
        ({}, 8, True),
        ({"max_size": 20}, 8, False),
        ({"min_size": 0}, 8, False),
        ({"min_size": 9}, 9, False),
        ({"max_size": 5}, 5, False),
        ({"desired_size": 2}, 2, False),
        ({"ami": "bottlerocket"}, 8, False),
        ({"types": "g6.xlarge", "max_size": 5}, 5, False),
    ],
)
def test_a_group_that_grew_to_eight_keeps_what_its_range_allows(change, desired, left_alone):
    size = built(after(RANGE, RANGE | change, {"desired_size": 8})).provisioning.size
    assert (size.desired, size.keeps_live_sizes) == (desired, left_alone)


def test_a_group_at_zero_stays_there_but_its_successor_gets_a_node_to_validate():
    idle = {"min_size": 0, "max_size": 4}
    assert built(after(idle, idle | {"max_size": 9}, {"desired_size": 0})).provisioning.size.desired == 0
    assert built(after(idle, idle | {"time_slicing": 2}, {"desired_size": 0})).provisioning.size.desired == 1


def test_a_group_that_eks_failed_to_create_is_replaced_once_at_the_serving_size():
    old = deployed(online(account(), **RANGE), desired_size=8)
    now = RANGE | {"ami": "bottlerocket"}
    first = online(account(old), **now)
    failed = deployed(first, 2, status="CREATE_FAILED", desired_size=10)
    second = online(account(old, failed), **now)
    assert (
        built(second).provisioning.name_prefix != built(first).provisioning.name_prefix
        and built(second).provisioning.size.desired == 8
    )
    for leftovers in ((old, failed), ()):
        third = built(online(account(*leftovers, deployed(second, 3)), **now))
        assert (third.provisioning.lineage.must_force_successor, third.provisioning.is_new) == (False, False)


def block(active=True, count=2, kind="p5.48xlarge"):
    return {"reservations": {RESERVATION: Reservation("us-west-2b", kind, count, active)}}


@pytest.mark.parametrize("sizes", [{"desired_size": 2}, {"min_size": 2, "max_size": 3}])
def test_a_capacity_block_waits_at_zero_in_its_zone_and_then_fills_in_place(sizes):
    waiting = online(account(**block(active=False)), **BLOCK, **sizes)
    assert (built(waiting).provisioning.size.minimum, built(waiting).provisioning.size.desired) == (0, 0)
    assert built(waiting).machine.network.subnet_ids == ("subnet-b",)
    started = built(online(account(deployed(waiting), **block()), **BLOCK, **sizes))
    assert (
        started.provisioning.size.desired,
        started.provisioning.size.keeps_live_sizes,
        started.provisioning.is_new,
    ) == (2, False, False)


def test_an_autoscaled_capacity_block_may_start_empty():
    assert built(online(account(**block()), **BLOCK, min_size=0, max_size=2)).provisioning.size.desired == 0


@pytest.mark.parametrize(
    ("known", "fields", "expected"),
    [
        (block(), {"desired_size": 2}, None),
        (block(), {"desired_size": 3}, "error"),
        (block(), {"max_size": 3}, "warning"),
        (block(), {"zones": "us-west-2a"}, "error"),
        (block(), {"subnet_ids": "subnet-a"}, "error"),
        (block(kind="p4d.24xlarge"), {}, "error"),
        ({"reservations": {RESERVATION: None}}, {}, "error"),
    ],
)
def test_a_reservation_must_fit_the_group(known, fields, expected):
    assert verdict(online(account(**known), **BLOCK, **fields), "reservation-mismatch") == expected


def test_a_zone_guessed_for_an_unreadable_reservation_is_said_to_be_a_guess():
    assert warnings(online(account(), **BLOCK)) == {"subnets-unusable"}
    assert not online(account(), **BLOCK, zones="us-west-2b").findings
