"""The rules that rest on what AWS answers."""

from dataclasses import replace

import pytest

from eks_gpu.catalog.instances import CATALOG
from eks_gpu.planning.facts import AwsFacts, CustomImage, Reservation, Subnet

from .helpers import (
    IMAGE,
    SUBNETS,
    account,
    built,
    deployed,
    errors,
    group,
    online,
    online_fleet,
    verdict,
    warnings,
    wording,
)

G_ON_DEMAND, G_SPOT = "L-DB2E81BA", "L-3819A6DF"
BOTH = ["g5.8xlarge", "g6.8xlarge"]


def offered(*letters):
    zones = (frozenset(f"us-west-2{letter}" for letter in each) for each in letters)
    return account(offerings=dict(zip(BOTH, zones, strict=True)))


@pytest.mark.parametrize(
    ("facts", "fields", "letters"),
    [
        (offered("abc", "bc"), {}, "bc"),
        (offered("abc", "bc"), {"efa": True}, "b"),
        (offered("b", "c"), {}, "bc"),
        (offered("b", "c"), {"efa": True}, "b"),
        (offered("c", ""), {}, "c"),
    ],
)
def test_default_subnets_are_in_zones_that_offer_the_types(facts, fields, letters):
    assert built(online(facts, BOTH, **fields)).machine.network.subnet_ids == tuple(
        f"subnet-{letter}" for letter in letters
    )


def test_a_chosen_zone_is_refused_only_when_it_offers_none_of_the_types():
    assert verdict(online(offered("ab", "b"), BOTH, zones="us-west-2a"), "type-not-offered") == "warning"
    plan = online(offered("ab", "b"), BOTH, subnet_ids="subnet-c")
    assert errors(plan) == {"type-not-offered"} and "us-west-2b" in wording(plan)


@pytest.mark.parametrize("fields", [{"subnet_ids": "subnet-x"}, {"subnet_ids": "subnet-y"}, {"zones": "us-west-2d"}])
def test_subnets_must_be_in_the_clusters_vpc(fields):
    facts = account(subnets=SUBNETS | {"subnet-x": Subnet("us-west-2a", "vpc-2"), "subnet-y": None})
    assert errors(online(facts, **fields)) == {"subnets-unusable"}


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"desired_size": 2}, None),
        ({"desired_size": 3}, "error"),
        ({"max_size": 3}, "warning"),
        ({"desired_size": 3, "capacity": "spot"}, None),
        ({"desired_size": 4, "capacity": "spot"}, "error"),
        ({"desired_size": 2, "types": ["g5.48xlarge", "g5.xlarge"]}, None),
        ({"desired_size": 3, "reservation_id": "cr-1"}, None),
        ({"types": "p4d.24xlarge"}, None),
    ],
)
def test_the_vcpu_quota_must_cover_the_group(fields, expected):
    facts = account(quotas={G_ON_DEMAND: 8, G_SPOT: 12})
    assert verdict(online(facts, **fields, update_strategy="minimal"), "quota-too-low") == expected


@pytest.mark.parametrize(
    ("fields", "vcpus"),
    [
        ({}, 4 + 6 * 4),
        ({"zones": "us-west-2a"}, 4 + 2 * 4),
        ({"desired_size": 10, "max_unavailable": 8}, 40 + 8 * 4),
        ({"desired_size": 10, "max_unavailable": "75%"}, 40 + 8 * 4),
        ({"update_strategy": "minimal"}, 4),
        ({"update_strategy": "replace"}, 4),
        ({"desired_size": 0}, 4),
    ],
)
def test_a_roll_needs_quota_for_two_more_nodes_in_each_zone(fields, vcpus):
    assert not online(account(quotas={G_ON_DEMAND: vcpus}), **fields).findings
    if vcpus > 4:
        plan = online(account(quotas={G_ON_DEMAND: vcpus - 1}), **fields)
        assert plan.ok and warnings(plan) == {"quota-too-low"}
        assert f"{vcpus} vCPUs during a roll" in wording(plan) and "update_strategy to minimal" in wording(plan)


def test_a_roll_that_adds_nodes_needs_room_in_the_reservation():
    def plan(count, **fields):
        facts = account(reservations={"cr-1": Reservation("us-west-2a", "g5.xlarge", count, active=True)})
        return online(facts, reservation_id="cr-1", **fields)

    assert warnings(plan(2, update_strategy="rolling")) == {"reservation-mismatch"}
    assert not plan(3, update_strategy="rolling").findings and not plan(1).findings


def test_a_replacement_needs_quota_for_both_groups_for_a_while():
    facts = account(deployed(online(account(), desired_size=2)), quotas={G_ON_DEMAND: 8})
    assert errors(online(facts, "g6.xlarge", desired_size=2, update_strategy="minimal")) == {"quota-too-low"}
    assert not online(
        facts, "g6.xlarge", desired_size=2, delete_before_replace=True, update_strategy="minimal"
    ).findings


@pytest.mark.parametrize(
    ("old", "quota", "expected"),
    [
        ({}, 51, "error"),
        ({}, 52, None),
        ({"instance_types": ("g5.12xlarge",)}, 95, "error"),
        ({"instance_types": ("p4d.24xlarge",)}, 48, None),
        ({"is_spot": True}, 48, None),
    ],
)
def test_only_the_old_nodes_own_vcpus_count_and_only_under_the_same_quota(old, quota, expected):
    facts = account(deployed(online(account()), **old), quotas={G_ON_DEMAND: quota})
    assert verdict(online(facts, "g6.12xlarge", update_strategy="minimal"), "quota-too-low") == expected


def test_the_way_out_of_a_failed_replacement_is_not_refused_for_its_quota():
    serving = deployed(online(account()))
    failed = deployed(online(account(serving), "g6.xlarge"), status="CREATE_FAILED")
    assert online(account(serving, failed, quotas={G_ON_DEMAND: 4}), "g6.xlarge").ok


def test_groups_share_a_quota_and_one_that_is_scaled_to_zero_uses_none():
    idle = {"min_size": 0, "max_size": 2}
    groups = {"a": group(**idle), "b": group(desired_size=2)}
    assert errors(online_fleet(account(quotas={G_ON_DEMAND: 8}), node_groups=groups)) == {"quota-too-low"}
    facts = account(deployed(online(account(), **idle), desired_size=0), quotas={G_ON_DEMAND: 8})
    assert online_fleet(facts, node_groups=groups).ok


def test_a_group_that_already_runs_is_not_stopped_by_its_quota():
    assert online(account(deployed(online(account())), quotas={G_ON_DEMAND: 0})).ok


@pytest.mark.parametrize(
    ("name", "fields", "expected"),
    [
        ("amazon-eks-node-al2023-x86_64-nvidia-1.35-v20260714", {}, None),
        ("golden-gpu-2026", {}, None),
        ("amazon-eks-gpu-node-1.32-v20251209", {"ami": "al2"}, None),
        ("bottlerocket-aws-k8s-1.35-nvidia-x86_64-v1.62.1-0a1b2c3d", {"ami": "bottlerocket"}, None),
        ("amazon-eks-gpu-node-1.32-v20251209", {}, "error"),
        ("amazon-eks-node-1.32-v20251209", {"ami": "al2"}, "error"),
        ("amazon-eks-node-al2023-x86_64-standard-1.35-v20260714", {}, "error"),
        ("amazon-eks-node-al2023-x86_64-neuron-1.35-v20260714", {}, "error"),
        ("amazon-eks-node-al2023-x86_64-standard-1.35-v20260714", {"preinstalled": ["driver", "toolkit"]}, "warning"),
        ("bottlerocket-aws-k8s-1.35-x86_64-v1.62.1-0a1b2c3d", {"ami": "bottlerocket"}, "error"),
        ("ubuntu-eks/k8s_1.35/images/hvm-ssd-gp3/ubuntu-noble-24.04-amd64-server-20260714", {}, "error"),
        ("golden-gpu-2026", {"types": "g5g.xlarge"}, "error"),
        ("golden-gpu-2026", {"ami": "ubuntu"}, "error"),
    ],
)
def test_a_custom_image_must_fit_its_declared_family(name, fields, expected):
    facts = account(images={IMAGE: CustomImage(name, "x86_64", "/dev/xvda")})
    assert verdict(online(facts, image_id=IMAGE, **fields), "image-mismatch") == expected


def test_a_withdrawn_image_stops_only_a_group_that_does_not_run_it_yet():
    facts = account(deployed(online(account(), image_id=IMAGE)), images={IMAGE: None, "ami-1": None})
    assert verdict(online(facts, image_id=IMAGE), "ami-not-found") == "warning"
    assert verdict(online(facts, image_id="ami-1"), "ami-not-found") == "error"


@pytest.mark.parametrize(
    ("fields", "parameter"),
    [
        (
            {"ami": "bottlerocket", "release": "1.62.1", "fips": True, "types": "g5g.xlarge"},
            "/aws/service/bottlerocket/aws-k8s-1.35-nvidia-fips/arm64/1.62.1/image_version",
        ),
        (
            {"ami": "ubuntu", "types": "g5g.xlarge"},
            "/aws/service/canonical/ubuntu/eks/24.04/1.35/stable/current/arm64/hvm/ebs-gp3/ami-id",
        ),
    ],
)
def test_a_release_that_only_aws_can_resolve_cannot_be_allowed_to_be_missing(fields, parameter):
    assert errors(online(account(parameters={parameter: None}), **fields, allow="release-not-found")) == {
        "ami-not-found"
    }


def test_a_type_that_the_catalog_lacks_is_looked_up_and_never_assumed():
    found = replace(CATALOG["g5g.16xlarge"], name="g9g.xlarge")

    def plan(answer):
        return online(account(instance_types={found.name: answer}), found.name)

    assert online(AwsFacts(online=True), found.name).ok
    planned = plan(found)
    assert planned.groups["a"].machine.gpus_per_node == {"g9g.xlarge": 2}
    assert (built(planned).provisioning.image.ami_type, warnings(planned)) == ("AL2023_ARM_64_NVIDIA", {"unverified"})
    assert errors(plan(replace(found, gpu_count=0))) == {"not-nvidia"}
    assert errors(plan(None)) == {"unknown-instance-type"}
