"""What the arguments make of the monitor."""

import pytest

from eks_gpu.contract.spec import NO_MONITOR, Health
from eks_gpu.planning.provision.pool import manifests

from .helpers import RESERVATION, group, offline, offline_fleet


def pool(**fields):
    return offline_fleet(kubernetes_version="1.35", node_pools={"a": group(**fields)})


@pytest.mark.parametrize(
    ("plan", "fields", "health"),
    [
        (offline, {}, Health(True, 1800, "never")),
        (offline, {"health": {"recheck": "2h"}}, Health(True, 7200, "never")),
        (offline, {"health": {"recheck": "Never"}}, Health(True, None, "never")),
        (offline, {"health": {"recheck": False}}, Health(True, None, "never")),
        (offline, {"health": False}, NO_MONITOR),
        (offline, {"validation": {"enabled": False, "gate": True}}, NO_MONITOR),
        (pool, {}, Health(True, 1800, "when-empty")),
        (pool, {"health": {"replace": "Drain"}}, Health(True, 1800, "drain")),
        (pool, {"health": {"replace": "WhenEmpty"}, "reservation_id": RESERVATION}, Health(True, 1800, "when-empty")),
        (pool, {"reservation_id": RESERVATION}, Health(True, 1800, "never")),
        (pool, {"consolidate_after": "never"}, Health(True, 1800, "when-empty", keeps_empty_nodes=True)),
    ],
)
def test_the_controller_is_told_each_members_settings(plan, fields, health):
    assert plan(**fields).controller.health == {"a": health}


@pytest.mark.parametrize(
    ("fields", "has_watcher"),
    [
        ({}, True),
        ({"ami": "al2", "kubernetes": "1.32"}, True),
        ({"ami": "ubuntu"}, True),
        ({"time_slicing": 2}, True),
        ({"ami": "bottlerocket"}, False),
        ({"install": "external"}, False),
        ({"types": "p4d.24xlarge", "mig": "1g.5gb"}, False),
        ({"health": {"monitor": False}}, False),
    ],
)
def test_the_watcher_runs_where_it_can_see_and_blocks_nothing(fields, has_watcher):
    assert offline(**fields).groups["a"].validation.has_watcher == has_watcher


def test_auto_mode_has_the_monitor_without_a_watcher():
    validation = pool(provisioner="auto-mode").groups["a"].validation
    assert (validation.health.monitor, validation.has_watcher) == (True, False)


@pytest.mark.parametrize("plan", [offline, pool])
def test_the_settings_change_no_node_and_no_validation(plan):
    usual, changed = plan().groups["a"], plan(health={"monitor": False, "recheck": "1h"}).groups["a"]
    assert (usual.generation, usual.machine) == (changed.generation, changed.machine)
    if plan is pool:
        assert manifests.serving_objects(usual) == manifests.serving_objects(changed)
    assert usual.validation.spec == changed.validation.spec


@pytest.mark.parametrize(
    ("plan", "health", "code", "words"),
    [
        (offline, {"replace": "drain"}, "field-unsupported", "node_repair"),
        (offline, {"recheck": 0}, "invalid-value", "never"),
        (offline, {"recheck": "often"}, "invalid-value", "never"),
        (offline, {"rechek": "1h"}, "unknown-key", "recheck"),
        (pool, {"replace": "always"}, "invalid-value", "when-empty"),
        (pool, {"replace": "drain", "monitor": False}, "field-unsupported", "monitor"),
    ],
)
def test_a_setting_that_cannot_work_gets_its_fix(plan, health, code, words):
    (found,) = (each for each in plan(health=health).findings if "health" in each.path)
    assert found.code == code and words in found.fix
