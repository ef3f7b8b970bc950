"""How `doctor` reads the nodes and the selector that it is given, as people type them."""

from dataclasses import replace

import pytest

from eks_gpu.cli.failure import UsageError
from eks_gpu.cli.nodes import add_location, find_named, unmatched_selector
from eks_gpu.kube.objects import read_node

from .fake_cluster import FakeCluster

NAME = "ip-10-0-1-7.us-west-2.compute.internal"
NODE = replace(
    read_node(FakeCluster().add_node(NAME, labels={"karpenter.sh/nodepool": "gpu-serve"})),
    provider_id="aws:///us-west-2a/i-0abc",
)


@pytest.mark.parametrize("given", [NAME, f"node/{NAME}", f"{NAME},", "ip-10-0-1-7", "i-0abc", NAME.upper()])
def test_a_node_may_be_named_as_kubectl_the_console_or_an_alert_names_it(given):
    assert find_named([given, NAME], [NODE]) == [NODE]


def test_a_short_name_that_fits_two_nodes_is_refused_with_both():
    twin = replace(NODE, name="ip-10-0-1-7.ec2.internal")
    with pytest.raises(UsageError) as refusal:
        find_named(["ip-10-0-1-7"], [NODE, twin])
    assert NAME in str(refusal.value) and twin.name in str(refusal.value)


@pytest.mark.parametrize(
    "selector",
    [
        "karpenter.sh/nodepool=gpu-serv",
        "karpenter.sh/nodepool == GPU",
        "karpenter.sh/node-pool=gpu-serve",
        "karpenter.sh/nodpool",
        "nodepool=gpu",
        "pool=gpu-serve",
        "eks-gpu/group=train,karpenter.sh/nodepool in (gpu, serve)",
    ],
)
def test_a_mistyped_selector_gets_the_label_that_was_meant(selector):
    assert unmatched_selector(selector, [], [NODE]).message.endswith("Near matches: karpenter.sh/nodepool=gpu-serve.")


def test_an_unrelated_selector_gets_no_guess():
    assert "Near" not in unmatched_selector("colour=blue", [], [NODE]).message


@pytest.mark.parametrize(
    ("labels", "provider_id", "command"),
    [
        ({"karpenter.sh/nodepool": "a"}, NODE.provider_id, f"kubectl '--context=my prod' delete node {NAME}"),
        ({"eks.amazonaws.com/nodegroup": "a"}, NODE.provider_id, "aws autoscaling terminate-instance-in-auto-scal"),
        ({}, NODE.provider_id, "aws ec2 terminate-instances --instance-ids i-0abc"),
        ({}, "eks-hybrid:///us-west-2/ml/mi-0abc", "none"),
    ],
)
def test_the_command_that_replaces_a_node_suits_whatever_started_it(labels, provider_id, command):
    row = {}
    add_location(row, replace(NODE, labels=labels, provider_id=provider_id), ["--context=my prod"])
    assert row["commands"].get("replace", "none").startswith(command)
