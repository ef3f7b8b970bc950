"""Whatever is given, the answer is a plan or findings."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import eks_gpu
from eks_gpu.catalog.codes import CODES
from eks_gpu.config.args import FleetSettings, NodeGroupArgs, StackArgs
from eks_gpu.config.deferred import Deferred

from ..planning.helpers import errors
from .helpers import planned, run
from .test_stack_files import CLEAN

SEEDED = settings(
    derandomize=True, database=None, deadline=None, max_examples=120, suppress_health_check=[HealthCheck.too_slow]
)
PLAUSIBLE = {
    "instance_types": ["g5.xlarge", "p4d.24xlarge", ["g5g.xlarge", "p6e-gb300.36xlarge"], "inf1.xlarge", "x"],
    "ami": ["al2", "bottlerocket", "ubuntu", "Ubuntu2204", "AL2_x86_64", "BottlerocketFips"],
    "release": ["1.35.6-20260714", "1.2.3", "24.04", "99.04/20260101", "1"],
    "image_id": ["ami-1", Deferred()],
    "preinstalled": [[], ["driver"], ["toolkit"]],
    "install": ["operator", "builtin", "external", "device-plugin"],
    "capacity": ["spot", "capacity-block"],
    "reservation_id": ["cr-1", Deferred()],
    "subnet_ids": [["subnet-1", Deferred()]],
    "driver_version": ["000.0", "999.1.1"],
    "min_cuda_version": ["0", "99.9"],
    "kubernetes_version": ["1.10", "1.99"],
    "mig": ["1g.5gb", "4g.20gb"],
    "user_data": ["[settings]", "spec: 1", "x", Deferred()],
    **{field: [0, 2, 10**6] for field in ("min_size", "max_size", "desired_size", "mps", "time_slicing", "disk_size")},
    **{field: [True] for field in ("efa", "fips", "local_nvme", "placement_group")},
}
KEYS = [
    "values",
    "version",
    "chart",
    "driver",
    "enabled",
    "name",
    "image",
    "key",
    "timeout",
    "secure",
    "toolkit",
    "env",
]
keys = st.sampled_from([*KEYS, 1, None, (), "\ud800", "a.b", "`a`"])
odd = st.sampled_from([object(), Deferred(), int, b"\xff", "\ud800", "\0", 1j, 10**400, range(2), {1, "a"}, "{x}", ()])
leaves = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | odd
values = st.recursive(
    leaves, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(keys, inner, max_size=2), max_leaves=4
)
plausible_groups = st.fixed_dictionaries(
    {"instance_types": st.sampled_from(PLAUSIBLE["instance_types"])},
    optional={field: st.sampled_from(each) for field, each in PLAUSIBLE.items() if field != "instance_types"},
)


def fields_of(kind):
    return st.dictionaries(st.sampled_from(list(kind.__annotations__)), values, max_size=2)


def check(plan):
    assert plan.groups or errors(plan) or not plan.findings
    for found in plan.findings:
        assert found.code in CODES and found.message and found.fix
        str(found).encode()


@SEEDED
@given(first=plausible_groups, second=plausible_groups)
def test_any_combination_of_fields(first, second):
    check(eks_gpu.plan(node_groups={"a": first, "b": second}))


@SEEDED
@given(fleet=fields_of(FleetSettings), fields=fields_of(NodeGroupArgs))
def test_any_python_value_in_any_field(fleet, fields):
    check(eks_gpu.plan(node_groups={"a": {"instance_types": "g5.xlarge", "ami": "ubuntu", **fields}}, **fleet))


@SEEDED
@given(value=values)
def test_any_python_value_as_the_groups_the_name_or_the_operators_values(value):
    check(eks_gpu.plan(node_groups=value))
    ubuntu = {"a": {"instance_types": "g5.xlarge", "ami": "ubuntu"}}
    check(eks_gpu.plan(value, stack=value, node_groups=ubuntu, operator={"values": {"driver": value, "gfd": value}}))


PIECES = [
    *(
        "\n",
        "  ",
        ": ",
        "- ",
        "[",
        "]",
        "{",
        "}",
        ",",
        '"',
        "'",
        "&a ",
        "*a",
        "<<: ",
        "? ",
        "!!set ",
        "|",
        "\t",
        "---\n",
    ),
    *("1e999", "0x_", "1_.", "~", "secure", "\\ud800", "%YAML 9.9\n", "\ufeff", "\x85", "values: {a: 1e999}"),
    *StackArgs.__annotations__,
]
yamlish = st.lists(st.sampled_from(PIECES), max_size=5).map("".join)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("stacks")


@SEEDED
@given(content=st.binary(max_size=30) | yamlish.map("config:\n  ".__add__))
def test_any_bytes_as_a_stack_file(folder, content):
    assert planned(folder, content)["findings"]


@SEEDED
@given(start=st.integers(0, len(CLEAN)), length=st.integers(0, 12), text=yamlish)
def test_any_edit_of_a_good_stack_file(folder, start, length, text):
    content = CLEAN[:start] + text + CLEAN[start + length :]
    plan = planned(folder, content)
    assert plan["groups"] or plan["findings"]
    assert "Found " in run(folder, content)[1]
