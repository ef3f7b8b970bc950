"""Arguments as programs give them."""

import pytest

import eks_gpu
from eks_gpu.config.deferred import Deferred
from eks_gpu.config.parse import parse_fleet

from ..planning.helpers import errors, group, offline


def parsed(fleet=None, **fields):
    config = parse_fleet({"node_groups": {"a": group(**fields)}, **(fleet or {})})
    assert not config.findings
    return config.fleet | config.groups["a"]


@pytest.mark.parametrize(
    ("field", "given", "expected"),
    [
        ("kubernetes_version", 1.30, "1.30"),
        ("min_cuda_version", "12.8.1", "12.8"),
        ("release", 24.04, "24.04"),
        ("image_id", " AMI-0ABC ", "ami-0abc"),
        ("zones", ("us-west-2b", "US-WEST-2B"), ["us-west-2b"]),
        ("preinstalled", {"toolkit", "driver"}, ["driver", "toolkit"]),
        ("placement_group", "yes", True),
        ("max_unavailable", 3, "3"),
        ("labels", {"gpu": True, "tier": 1}, {"gpu": "true", "tier": "1"}),
        ("taints", "dedicated", [{"key": "dedicated", "value": "", "effect": "NoSchedule"}]),
    ],
)
def test_a_value_gets_its_one_form(field, given, expected):
    assert parsed(**{field: given})[field] == expected


@pytest.mark.parametrize(("given", "seconds"), [(90, 90), ("90s", 90), ("20m", 1200), ("1h30m", 5400)])
def test_a_timeout_is_seconds_or_a_time(given, seconds):
    assert parsed(validation={"timeout": given})["validation"]["timeout"] == seconds


def test_a_toleration_takes_pythons_spelling_and_gives_kubernetess():
    given = {"key": "system", "operator": "exists", "effect": "no_execute", "toleration_seconds": "5", "value": None}
    assert parsed({"system_tolerations": given})["system_tolerations"] == [
        {"key": "system", "operator": "Exists", "effect": "NoExecute", "tolerationSeconds": 5}
    ]


@pytest.mark.parametrize(
    "field", ["image_id", "reservation_id", "subnet_ids", "node_role_arn", "kms_key_id", "user_data"]
)
def test_ids_and_text_may_be_outputs(field):
    assert not offline(**{field: Deferred("an Output")}).findings


@pytest.mark.parametrize("field", ["types", "ami", "install", "efa", "max_size", "mig", "labels", "tags", "validation"])
def test_a_field_that_decides_which_resources_exist_may_not(field):
    assert errors(offline(**{field: Deferred()})) == {"output-not-allowed"}


def test_findings_spell_fields_as_the_caller_does():
    assert offline(disk_size=1).findings[0].path == "node_groups.a.disk_size"
    plan = eks_gpu.plan(node_groups={"a": {"instanceTypes": "g5.xlarge", "diskSize": 1}})
    assert plan.findings[0].path == "nodeGroups.a.diskSize"


def test_a_value_that_contains_itself_is_refused():
    values = {}
    values["again"] = [values, values]
    assert errors(offline(ami="ubuntu", fleet={"operator": {"values": values}})) == {"invalid-value"}


@pytest.mark.parametrize("name", ["", "a b", "-a", "a" * 64, "é"])
def test_a_groups_name_must_do_as_a_label(name):
    assert errors(eks_gpu.plan(node_groups={name: group()})) == {"invalid-value"}


def test_a_finding_on_the_fleets_version_comes_once_where_it_was_set():
    groups = {"a": group(), "b": group(), "c": group(kubernetes_version="1.31")}
    plan = eks_gpu.plan(kubernetes_version="1.30", node_groups=groups)
    assert [found.path for found in plan.findings] == ["kubernetes_version", "node_groups.c.kubernetes_version"]


def test_a_number_with_a_unit_is_quoted_back():
    (found,) = offline(disk_size="200Gi").findings
    assert (found.message, found.fix) == ("'200Gi' is not a whole number.", "give digits alone, with no unit.")
