"""The check before the GPU Operator."""

import pytest

from eks_gpu.contract.spec import OperatorSpec
from eks_gpu.kube.api import Api
from eks_gpu.planning.install.operator.release import crd_fields
from eks_gpu.validator.job.operator_check import check_operator
from tests.sandbox.cluster import crds

from .fake_cluster import FakeCluster

OPT_OUT = {"nvidia.com/gpu.deploy.operands": "false"}
SYSTEM_TAINT = {"key": "CriticalAddonsOnly", "value": "true", "effect": "NoSchedule"}


@pytest.fixture
def cluster():
    cluster = FakeCluster()
    cluster.add_node("cpu", gpus=0, kind="m6i.large", plugin=False)["spec"]["taints"] = []
    return cluster


def findings(cluster, tolerations=()):
    return check_operator(Api(cluster, cluster), OperatorSpec("ours", "full", "our-operator", list(tolerations)))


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


def stale(cluster, left_by, wanted, *, installed=None, profile="full", **options):
    cluster.crds = {each["metadata"]["name"]: each for each in crds.definitions(left_by)}
    if installed:
        metadata = {"name": "cluster-policy", "annotations": {"meta.helm.sh/release-namespace": "our-operator"}}
        cluster.policies.append({"metadata": metadata | {"labels": {"app.kubernetes.io/version": installed}}})
    spec = OperatorSpec("ours", profile, "our-operator", version=wanted, crd_fields=crd_fields(wanted), **options)
    return check_operator(Api(cluster, cluster), spec)


CHARTS = ["v25.3.4", "v25.10.1", "v26.3.3", "v26.7.0"]


@pytest.mark.parametrize("left_by", CHARTS)
@pytest.mark.parametrize("wanted", CHARTS)
def test_an_install_is_refused_over_an_older_charts_crds(cluster, left_by, wanted):
    expected = ["operator-crds-stale"] if CHARTS.index(left_by) < CHARTS.index(wanted) else []
    assert [found.code for found in stale(cluster, left_by, wanted)] == expected


def test_the_command_updates_each_stale_crd_to_the_wanted_version(cluster):
    (found,) = stale(cluster, "v26.3.3", "v26.7.0")
    assert "kubectl apply --server-side --force-conflicts -f " in found.fix
    for plural in ("clusterpolicies", "nvidiadrivers"):
        assert f"/v26.7.0/deployments/gpu-operator/crds/nvidia.com_{plural}.yaml" in found.fix


@pytest.mark.parametrize(
    ("release", "refused"),
    [
        ({"installed": "v26.3.3"}, False),
        ({"installed": "v26.3.3", "upgrades_crds": False}, True),
        ({"installed": "v26.7.0"}, True),
        ({"installed": "v26.7.0", "profile": "host"}, False),
    ],
)
def test_a_running_release_is_stopped_only_if_its_drivers_need_crds_that_no_upgrade_brings(cluster, release, refused):
    assert bool(stale(cluster, "v26.3.3", "v26.7.0", **release)) == refused
