"""Upgrading the library must never replace or roll a node, a cluster or a Helm release.

A released format's snapshot is what that release registers, and nothing rewrites it. To change what a new group gets,
add a format: raise NEWEST_FORMAT, and UPDATE_SNAPSHOT=1 writes its snapshot until that is released too.
"""

import os
import shutil

import pytest

from tests import releases

from .stored_format import snapshots
from .stored_format.programs import PROGRAMS
from .stored_format.recorder import record
from .stored_format.rules import differences, stored

RELEASED_FORMATS = {1: "0.1.0", 2: "0.2.0"}
NEWEST_FORMAT = 3
RELEASED_STACKS = [(number, name) for number in RELEASED_FORMATS for name in snapshots.read(number)["programs"]]


def check(snapshot, recording, advice=""):
    found = differences(snapshot, recording)
    assert not found, "\n".join([*found, advice])


@pytest.fixture(scope="module")
def newest():
    if os.environ.get("UPDATE_SNAPSHOT") and NEWEST_FORMAT not in RELEASED_FORMATS:
        snapshots.path_of(NEWEST_FORMAT).write_text(snapshots.take())
    return snapshots.read(NEWEST_FORMAT)


@pytest.mark.parametrize(("template_format", "name"), RELEASED_STACKS)
def test_an_upgrade_leaves_a_released_stack_alone_and_so_does_the_next_up(template_format, name):
    deployed = snapshots.read(template_format)["programs"][name]
    upgraded = record(PROGRAMS[name], deployed)
    check(deployed, upgraded)
    # The upgrade may have rewritten the tags that say which format a group has.
    check(deployed, record(PROGRAMS[name], upgraded))


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_new_stack_gets_the_newest_format_and_keeps_it(newest, name):
    created = record(PROGRAMS[name])
    second_up = record(PROGRAMS[name], created)
    check(stored(created), second_up)
    check(newest["programs"][name], second_up, f"If this is meant, see the top of {__file__}.")


@pytest.mark.parametrize("template_format", RELEASED_FORMATS)
def test_the_catalog_facts_that_reach_a_launch_template_stay(template_format):
    now = snapshots.catalog(template_format)
    for part, facts in snapshots.read(template_format)["catalog"].items():
        assert {name: now[part].get(name) for name in facts} == facts


@pytest.mark.parametrize(("template_format", "release"), RELEASED_FORMATS.items())
def test_a_released_snapshot_is_what_that_release_registers(template_format, release, tmp_path):
    """Each release is recorded by its own recorder, so that today's need not run on it. 0.1.0 has none."""
    tree = releases.export(release, tmp_path / "release")
    if release == "0.1.0":
        shutil.rmtree(tree / "tests")
        (releases.export("0.2.0", tmp_path / "next") / "tests").rename(tree / "tests")
    taken = releases.python(tree, "-m", "tests.unit.resources.stored_format.snapshots")
    assert taken == snapshots.path_of(template_format).read_text()


@pytest.mark.parametrize(
    ("resource", "is_guarded"),
    [
        ("Deployment::gpu-ed5d-gate", True),
        ("Namespace::gpu-ed5d-validator", True),
        ("ConfigMap::gpu-ed5d-operator", True),
        ("aws:iam/role:Role::", True),
        ("ClusterRole::gpu-ed5d-gate", False),
        ("ValidatingAdmissionPolicy::gpu-ed5d-gate-nodes", False),
    ],
)
def test_the_rules_let_the_validators_rights_go_and_nothing_that_nodes_need(resource, is_guarded):
    deployed = snapshots.read(2)["programs"]["autoscaled" if "iam" in resource else "gate"]
    without = {key: each for key, each in deployed.items() if resource not in key}
    assert len(without) < len(deployed)
    assert any(line.endswith("would be deleted") for line in differences(deployed, without)) == is_guarded
