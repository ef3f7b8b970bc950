"""The check before the GPU Operator."""

import pytest

from eks_gpu.validator.api import Api
from eks_gpu.validator.operator_check import check
from eks_gpu.validator.spec import OperatorSpec

from .fake_cluster import FakeCluster

OPT_OUT = {"nvidia.com/gpu.deploy.operands": "false"}
SYSTEM_TAINT = {"key": "CriticalAddonsOnly", "value": "true", "effect": "NoSchedule"}


@pytest.fixture
def cluster():
    cluster = FakeCluster()
    cluster.add_node("cpu", gpus=0, kind="m6i.large", plugin=False)["spec"]["taints"] = []
    return cluster


def findings(cluster, tolerations=()):
    return check(Api(cluster, cluster), OperatorSpec("ours", "full", "our-operator", list(tolerations)))


def codes(cluster, tolerations=()):
    return [finding.code for finding in findings(cluster, tolerations)]


def test_our_own_operator_our_nodes_and_nodes_that_opted_out_are_accepted(cluster):
    annotations = {"meta.helm.sh/release-namespace": "our-operator"}
    cluster.policies.append({"metadata": {"name": "cluster-policy", "annotations": annotations}})
    cluster.add_node("ours", labels={"eks-gpu/fleet": "ours", "eks-gpu/operator-profile": "full"})
    cluster.add_node("theirs", labels=OPT_OUT)
    cluster.add_node("amd", gpus=0, kind="g4ad.xlarge")
    assert codes(cluster) == []


@pytest.mark.parametrize("annotations", [None, {"meta.helm.sh/release-namespace": "gpu-operator"}])
def test_another_cluster_policy_is_refused(cluster, annotations):
    cluster.policies.append({"metadata": {"name": "cluster-policy", "annotations": annotations}})
    assert codes(cluster) == ["operator-already-installed"]


@pytest.mark.parametrize(
    "node",
    [
        {"gpus": 1, "kind": "unknown"},
        {"gpus": 0, "kind": "gr6.4xlarge"},
        {"gpus": 0, "kind": "unknown", "labels": {"nvidia.com/gpu.present": "true"}},
        {"gpus": 0, "kind": "unknown", "labels": {"feature.node.kubernetes.io/pci-0302_10de.present": "true"}},
        {"labels": {"eks-gpu/fleet": "another"}},
    ],
)
def test_a_foreign_gpu_node_is_refused_with_the_command_that_protects_it(cluster, node):
    cluster.add_node("theirs", **node)
    (finding,) = findings(cluster)
    assert (finding.code, finding.path) == ("operator-would-take-over", "theirs")
    assert "kubectl label node theirs nvidia.com/gpu.deploy.operands=false" in finding.fix


def test_a_change_of_profile_under_live_nodes_is_refused(cluster):
    cluster.add_node("ours", labels={"eks-gpu/fleet": "ours", "eks-gpu/operator-profile": "host"})
    assert codes(cluster) == ["operator-profile-in-use"]


def test_the_controllers_need_a_cpu_node_that_they_tolerate(cluster):
    cluster.nodes["cpu"]["spec"]["taints"] = [SYSTEM_TAINT]
    cluster.add_node("gpu", labels=OPT_OUT)["spec"]["taints"] = []
    assert codes(cluster) == ["operator-needs-cpu-node"]
    assert codes(cluster, [SYSTEM_TAINT]) == []


def test_a_cpu_node_that_is_starting_is_waited_for(cluster):
    cluster.set_ready("cpu", False)
    cluster.at(60, lambda: cluster.set_ready("cpu", True))
    assert codes(cluster) == []
