"""Karpenter's AWS provider and Auto Mode: node classes, capacity, rights and installation."""

import json
import subprocess

import pytest

from tests.sandbox.cluster.api import ApiError
from tests.sandbox.karpenter import crds

from .bench import (
    AUTO_CLASSES,
    CLASSES,
    GPU,
    TAINT,
    Bench,
    condition,
)

pytestmark = pytest.mark.exhaustive


def test_a_class_attaches_efa_and_loses_the_bottlerocket_settings_that_karpenter_does_not_keep(bench):
    interfaces = [
        {"networkCardIndex": 0, "deviceIndex": 0, "interfaceType": "interface"},
        {"networkCardIndex": 0, "deviceIndex": 1, "interfaceType": "efa-only"},
    ]
    settings = """
        [settings.kubernetes]
        standalone-mode = false
        node-taints = {own = ["yes:NoSchedule"]}
        [settings.kubelet-device-plugins.nvidia]
        device-sharing-strategy = "time-slicing"
        time-slicing = {replicas = 4, rename-by-default = false}
    """
    bench.node_class(networkInterfaces=interfaces, userData=settings)
    bench.pool(types=["g5.xlarge", "g5.8xlarge"])
    bench.pod()
    node = bench.node(bench.wait_for_claim("Initialized", "Initialized"))
    assert (node["spec"]["taints"], node["status"]["allocatable"][GPU]) == ([TAINT], "4")
    (instance,) = bench.sandbox.karpenter.instances()
    assert (instance.machine.instance_type, instance.machine.efa_interfaces) == ("g5.8xlarge", 1)
    assert "standalone-mode" not in instance.machine.user_data


def test_a_quota_deletes_the_claim_with_an_event_and_a_reservation_comes_first(bench):
    bench.sandbox.aws.set_quota("g", 0)
    bench.pool(capacity=["on-demand", "reserved"])
    bench.pod()
    assert "VcpuLimitExceeded: You have requested more vCPU" in bench.wait_for_event("InsufficientCapacityError")
    assert bench.sandbox.karpenter.instances() == []

    reservation = bench.sandbox.aws.create_reservation("g5.xlarge", "us-west-2b")
    bench.node_class(capacityReservationSelectorTerms=[{"id": reservation}])
    bench.wait_for_running()
    assert [each.reservation for each in bench.sandbox.karpenter.instances()] == [reservation]


@pytest.mark.parametrize("family", ["AL2", "AL2023", "Custom"])
def test_each_family_registers_with_the_labels_and_taints_of_its_pool(bench, family):
    flag = "--register-with-taints=karpenter.sh/unregistered:NoExecute"
    joins = f"#!/bin/bash\n/etc/eks/bootstrap.sh ml --kubelet-extra-args '{flag}'"
    bench.node_class(family=family, userData=joins if family == "Custom" else "#!/bin/bash\necho hello")
    bench.sandbox.cluster.inject("not-ready", {"team": "ml"})
    bench.pool()
    bench.pod()
    bench.wait_for(
        lambda: any(condition(node, "Ready")["status"] == "False" for node in bench.api.items("/api/v1/nodes"))
    )
    node = bench.node(bench.wait_for_claim("Initialized", "NodeNotReady"))
    assert node["metadata"]["labels"]["team"] == "ml"
    assert TAINT in node["spec"]["taints"]
    assert node["status"]["nodeInfo"]["kubeletVersion"].startswith("v1.32")


def test_a_class_needs_its_image_and_a_role_that_may_be_passed_and_a_node_needs_an_access_entry(bench):
    def state(kind):
        found = condition(bench.api.request("GET", f"{CLASSES}/gpu"), kind)
        return found.get("status"), found.get("reason")

    bench.node_class(amiSelectorTerms=[{"id": "ami-00000000000000000"}])
    bench.wait_for(lambda: state("AMIsReady") == ("False", "AMINotFound"))
    bench.node_class(role="ml-nodes")
    bench.wait_for(lambda: state("Ready") == ("Unknown", "ReconcilingDependents"))

    statement = {"Effect": "Allow", "Action": ["iam:PassRole"], "Resource": [bench.seeded.node_role_arn]}
    document = json.dumps({"Version": "2012-10-17", "Statement": [statement]})
    controller = bench.sandbox.karpenter.controller_role_arn.rpartition("/")[2]
    bench.sandbox.aws.client("iam").put_role_policy(RoleName=controller, PolicyName="pass", PolicyDocument=document)
    bench.pool()
    bench.pod()
    (instance,) = bench.wait_for(bench.sandbox.karpenter.instances)
    assert "access entry" in instance.absent


@pytest.mark.parametrize("own_crds", [False, True])
def test_an_old_install_under_pod_identity(sandbox, monkeypatch, own_crds):
    def aws(*words):
        command = ["aws", "eks", *words, "--cluster-name", "ml"]
        return json.loads(subprocess.check_output(command, env=sandbox.environment))

    if own_crds:
        monkeypatch.setattr(crds, "real_folder", lambda: None)
    bench = Bench(sandbox, version="1.9.0", identity="pod-identity")
    listing = ["list-pod-identity-associations", "--namespace", "kube-system", "--service-account"]
    assert aws(*listing, "other") == {"associations": []}
    (found,) = aws(*listing, "karpenter")["associations"]
    described = aws("describe-pod-identity-association", "--association-id", found["associationId"])
    assert described["association"]["roleArn"] == sandbox.karpenter.controller_role_arn
    crd = bench.api.find("/apis/apiextensions.k8s.io/v1/customresourcedefinitions/ec2nodeclasses.karpenter.k8s.aws")
    schema = crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]
    assert "networkInterfaces" not in schema["properties"]["spec"].get("properties", {})
    assert sandbox.aws.leftovers() == []


@pytest.mark.parametrize("own_crds", [False, True])
def test_auto_mode_serves_an_ordinary_pod_and_a_gpu_pool(sandbox, monkeypatch, own_crds):
    if own_crds:
        monkeypatch.setattr(crds, "real_folder", lambda: None)
    bench = Bench(sandbox, auto_mode=True)
    bench.pod("plain", containers=[{"name": "work", "image": "workload"}], nodeSelector={})
    header = {"apiVersion": "eks.amazonaws.com/v1", "kind": "NodeClass", "metadata": {"name": "gpu"}}
    bench.api.apply(AUTO_CLASSES, header | {"spec": {"role": "ml-auto-nodes", **bench.network}})
    reference = {"group": "eks.amazonaws.com", "kind": "NodeClass", "name": "gpu"}
    with pytest.raises(ApiError, match="21 days"):
        bench.pool(nodeClassRef=reference, expireAfter="481h")
    bench.pool(nodeClassRef=reference, expireAfter="480h")
    bench.pod()
    bench.wait_for_running(2)
    labels = {"eks.amazonaws.com/compute-type": "auto", "eks.amazonaws.com/instance-gpu-count": "1"}
    assert len(sandbox.cluster.nodes(labels)) == len(sandbox.aws.leftovers()) == 1


AUTO_MODE_PROGRAM = """
import json
import pulumi, pulumi_aws as aws, pulumi_eks as eks

cluster = eks.Cluster(
    "auto", name="auto", version="1.35", subnet_ids={subnets}, authentication_mode="API", auto_mode={{"enabled": True}}
)
name = cluster.eks_cluster.name
trust = {{"Effect": "Allow", "Principal": {{"Service": "ec2.amazonaws.com"}}, "Action": "sts:AssumeRole"}}
role = aws.iam.Role("nodes", assume_role_policy=json.dumps({{"Version": "2012-10-17", "Statement": [trust]}}))
entry = aws.eks.AccessEntry("nodes", cluster_name=name, principal_arn=role.arn, type="EC2")
aws.eks.AccessPolicyAssociation(
    "nodes",
    cluster_name=name,
    principal_arn=entry.principal_arn,
    policy_arn="arn:aws:eks::aws:cluster-access-policy/AmazonEKSAutoNodePolicy",
    access_scope={{"type": "cluster"}},
)
pulumi.export("type", aws.eks.get_access_entry_output(cluster_name=name, principal_arn=entry.principal_arn).type)
"""


def test_a_program_creates_an_auto_mode_cluster_and_its_nodes_end_with_it(sandbox):
    bench = Bench(sandbox)
    stack = sandbox.stack("auto", program=AUTO_MODE_PROGRAM.format(subnets=list(bench.seeded.private_subnets.values())))
    stack.up().check()
    assert stack.outputs() == {"type": "EC2"}
    assert sandbox.aws.client("eks").describe_cluster(name="auto")["cluster"]["computeConfig"]["enabled"]
    assert any(each.startswith("access entry") for each in sandbox.aws.leftovers())
    bench.pod("plain", containers=[{"name": "work", "image": "workload"}], nodeSelector={})
    bench.wait_for_running()
    stack.destroy().check()
    assert sandbox.karpenter.instances() == sandbox.aws.leftovers() == []
