"""What `validation.gate` changes in a plan."""

import re
import tomllib
from dataclasses import replace

import pytest
import yaml

import eks_gpu
from eks_gpu.planning.facts import AddOn, AwsFacts
from eks_gpu.planning.validation import plan_foreign_validation

from .helpers import IDENTITY, IMAGE, account, built, deployed, errors, mime_parts, offline, online, verdict

TAINT = "startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu"
ON, OFF = {"gate": True}, {"gate": False}
NODE_CONFIG = "apiVersion: node.eks.aws/v1alpha1\nkind: NodeConfig\nspec:\n  kubelet:\n    "


def is_gated(plan):
    group = built(plan)
    has_taint = TAINT in str(group.machine.all_taints)
    assert has_taint == group.validation.spec.is_gated == ("eks-gpu/gate" in group.machine.labels)
    return has_taint


def of_format_2(**fields):
    """A group of the last release, where only `gate: true` gated it, and entered its generation."""
    live = deployed(online(account(), **fields))
    return replace(live, tags={**live.tags, "eks-gpu/template-format": "2"})


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({}, True),
        ({"install": "operator"}, True),
        ({"validation": OFF}, False),
        ({"validation": False}, False),
        ({"validation": {"enabled": False}}, False),
        ({"install": "external"}, False),
    ],
)
def test_a_new_group_is_gated_by_default(fields, expected):
    assert is_gated(offline(**fields)) == expected


@pytest.mark.parametrize("validation", [{}, OFF])
def test_a_deployed_group_without_the_gate_stays_as_it_is(validation):
    plan = online(account(of_format_2()), validation=validation)
    assert (is_gated(plan), built(plan).provisioning.is_new, plan.controller.admits_nodes) == (False, False, False)
    assert built(plan).machine.user_data == ""


def test_its_successor_gets_the_gate_in_the_same_generation():
    live = of_format_2()
    plan = online(account(live), "g6.xlarge")
    assert is_gated(plan) and built(plan).generation in live.name


@pytest.mark.parametrize(
    ("live", "validation"),
    [
        (lambda: deployed(online(account())), ON),
        (lambda: deployed(online(account())), False),
        (lambda: deployed(online(account(), validation=ON)), {}),
        (lambda: of_format_2(validation=ON), {}),
    ],
)
def test_a_gated_group_is_not_touched_unless_the_gate_is_turned_off(live, validation):
    plan = online(account(live()), validation=validation)
    assert is_gated(plan) and plan.controller.admits_nodes and not built(plan).provisioning.is_new
    assert built(plan).provisioning.remembered_tags == live().tags


@pytest.mark.parametrize("first", [{}, ON, OFF, False])
def test_turning_the_gate_on_or_off_is_always_a_replacement_in_another_generation(first):
    plan = online(account(), validation=first)
    for _ in range(4):
        live, wanted = deployed(plan), not is_gated(plan)
        plan = online(account(live), validation={"gate": wanted})
        assert (is_gated(plan), built(plan).provisioning.is_new) == (wanted, True)
        assert built(plan).generation not in live.name
        assert not built(online(account(deployed(plan)), validation={"gate": wanted})).provisioning.is_new


def test_removing_gate_false_brings_the_default_back():
    assert is_gated(online(account(deployed(online(account(), validation=OFF)))))


def test_nodes_join_with_the_taint_but_no_workload_or_autoscaler_is_told_of_it():
    group = built(offline(validation=ON, max_size=4))
    public = eks_gpu.plan(node_groups={"a": {"instance_types": ["g5.xlarge"], "validation": ON}}).groups["a"]
    assert f"{TAINT}:NoSchedule" in map(str, public.taints)
    assert TAINT not in str(group.machine.taints)
    assert group.provisioning.autoscaler_tags == built(offline(max_size=4)).provisioning.autoscaler_tags


def test_stock_images_register_with_the_taint_without_a_flag_that_would_replace_eks_own():
    ((_, text),) = mime_parts(built(offline(validation=ON)).machine.user_data)
    kubelet = {"config": {"registerWithTaints": [{"key": TAINT, "effect": "NoSchedule"}]}}
    assert yaml.safe_load(text)["spec"] == {"kubelet": kubelet}
    theirs = '[settings.kubernetes.node-taints]\nteam = ["a:NoSchedule"]'
    settings = tomllib.loads(built(offline(ami="bottlerocket", validation=ON, user_data=theirs)).machine.user_data)
    assert settings["settings"]["kubernetes"] == {"node-taints": {TAINT: [":NoSchedule"], "team": ["a:NoSchedule"]}}


@pytest.mark.parametrize("ami", ["al2", "al2023", "bottlerocket", "ubuntu"])
def test_a_custom_image_boots_with_the_taint_and_the_label(ami):
    text = built(offline(kubernetes="1.32", ami=ami, image_id=IMAGE, validation=ON)).machine.user_data
    text = text if ami == "bottlerocket" else "".join(body for _, body in mime_parts(text))
    assert TAINT in text and "eks-gpu/gate" in text and "nvidia.com/gpu" in text


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"user_data": NODE_CONFIG + "flags: [--register-with-taints=a=b:NoSchedule]"}, "invalid-user-data"),
        ({"user_data": NODE_CONFIG + "config: {registerWithTaints: []}"}, "invalid-user-data"),
        ({"taints": [f"key{number}:NoSchedule" for number in range(49)]}, "eks-limit"),
    ],
)
def test_what_would_cost_a_node_its_gate_is_refused_only_for_a_new_gated_group(fields, code):
    assert errors(offline(validation=ON, **fields)) == errors(offline(**fields)) == {code}
    assert "Or set validation.gate to false" in str(offline(**fields).findings)
    assert not errors(offline(validation=OFF, **fields))
    # The first pass under Pulumi cannot know that the group is deployed.
    assert not errors(online(AwsFacts(online=True), **fields))
    live = of_format_2(validation=False, **fields)
    assert not online(account(live), **fields).findings
    assert verdict(online(account(live), "g6.xlarge", **fields), code) == "warning"


def test_the_gates_taint_cannot_be_listed_as_the_groups_own():
    assert errors(offline(taints=[f"{TAINT}:NoSchedule"], validation=ON)) == {"invalid-taint"}


def test_an_external_plugin_gets_a_warning():
    assert verdict(offline(install="external", validation=ON), "gate-needs-toleration") == "warning"
    assert verdict(offline(install="external"), "gate-needs-toleration") is None


def test_a_successor_with_node_repair_gets_the_gate_and_a_warning_about_the_monitoring_agent():
    agent = {"eks-node-monitoring-agent": AddOn("v1.7.3-eksbuild.1", "")}
    facts = account(of_format_2(validation=False, node_repair=True), add_ons=agent)
    plan = online(facts, "g6.xlarge", node_repair=True)
    assert is_gated(plan) and verdict(plan, "monitoring-agent-starved") == "warning"


def test_the_gate_needs_its_image_even_without_the_job():
    assert offline(ami="bottlerocket", validation=ON | {"enabled": False}).images == offline(ami="bottlerocket").images


def test_nodes_that_someone_else_starts_cannot_be_gated():
    plan, (found,) = plan_foreign_validation(IDENTITY, "a", {"node_selector": {"a": "b"}, "validation": ON})
    assert (plan, found.code, found.path) == (None, "field-unsupported", "validation.gate")


def test_the_controllers_image_is_pinned_by_digest_unless_a_mirror_holds_it():
    def images(**fleet):
        return eks_gpu.plan(node_groups={"a": {"instance_types": ["g6.xlarge"], "ami": "bottlerocket"}}, **fleet).images

    (pinned,) = images()
    assert re.fullmatch(r"public.ecr.aws/docker/library/python:3\.13-slim@sha256:[0-9a-f]{64}", pinned)
    assert images(registry_mirrors={"nvcr.io": "m.example"}) == (pinned,)
    assert images(registry_mirrors={"public.ecr.aws": "m.example"}) == ("m.example/docker/library/python:3.13-slim",)
