"""`eks-gpu outdated`, on groups and pools that other tools have made."""

import json

import pytest

from eks_gpu.cli import main

from .sandbox_karpenter.bench import Bench


@pytest.fixture
def outdated(sandbox, monkeypatch, capsys):
    for name in ("AWS_REGION", "AWS_DEFAULT_REGION", "AWS_PROFILE", "AWS_SESSION_TOKEN"):
        monkeypatch.delenv(name, raising=False)
    for name, value in sandbox.environment.items():
        monkeypatch.setenv(name, value)

    def run(status, *words):
        assert main(["outdated", *(words or ["ml", "--region", "us-west-2"]), "--json"]) == status
        return json.loads(capsys.readouterr().out)

    return run


def add_group(sandbox, cluster, name, *, template=None, **fields):
    if template:
        made = sandbox.aws.client("ec2").create_launch_template(LaunchTemplateName=name, LaunchTemplateData=template)
        fields["launchTemplate"] = {"id": made["LaunchTemplate"]["LaunchTemplateId"], "version": "1"}
    sandbox.aws.client("eks").create_nodegroup(
        clusterName="ml",
        nodegroupName=name,
        nodeRole=cluster.node_role_arn,
        subnets=list(cluster.private_subnets.values()),
        scalingConfig={"minSize": 0, "maxSize": 1, "desiredSize": 0},
        **fields,
    )


def image_of(sandbox, ami_type, release):
    return next(each.image.id for each in sandbox.aws.images.releases(ami_type, "1.32") if release in each.release)


def test_every_kind_of_group_is_found_over_several_pages(sandbox, outdated):
    aws, g5 = sandbox.aws, {"instanceTypes": ["g5.xlarge"]}
    cluster = aws.create_cluster("ml", "1.32")
    old = image_of(sandbox, "AL2023_x86_64_NVIDIA", "20250410")
    add_group(sandbox, cluster, "al2", amiType="AL2_x86_64_GPU", **g5)
    add_group(sandbox, cluster, "rocket", amiType="BOTTLEROCKET_ARM_64_NVIDIA", instanceTypes=["g5g.xlarge"])
    add_group(sandbox, cluster, "by-id", template={"ImageId": old, "InstanceType": "g6.xlarge"})
    add_group(sandbox, cluster, "golden", template={"ImageId": aws.register_image("golden")}, **g5)
    aws.node_groups.settle()
    aws.publish_release("bottlerocket", "1.100.0")
    aws.node_groups.page_size = 2

    answer = outdated(1)
    found = answer["groups"]
    assert {name: each["status"] for name, each in found.items()} == {
        "al2": "ended",
        "by-id": "outdated",
        "golden": "unknown",
        "rocket": "outdated",
    }
    assert (found["by-id"]["release"], found["by-id"]["driver_version"]) == ("1.32.9-20250410", "570.124.06")
    assert image_of(sandbox, "AL2023_x86_64_NVIDIA", "20261210") in found["by-id"]["edit"]
    assert found["rocket"]["newest_release"].startswith("1.100.0-") and found["rocket"]["newest_driver_version"] is None
    assert {each["code"] for each in answer["findings"]} == {"ami-end-of-life", "release-outdated", "release-unknown"}

    aws.deny("ssm:GetParameter")
    denied = outdated(2)
    assert {each["fix"] for each in denied["findings"] if each["severity"] == "error"} == {"grant ssm:GetParameter."}


def test_a_pool_is_outdated_for_as_long_as_an_old_node_stays(sandbox, outdated):
    bench = Bench(sandbox)
    bench.node_class(amiSelectorTerms=[{"id": image_of(sandbox, "BOTTLEROCKET_x86_64_NVIDIA", "1.50.0")}])
    bench.pool()
    bench.pod(annotations={"karpenter.sh/do-not-disrupt": "true"})
    bench.wait_for_running()
    assert "in its EC2NodeClass" in outdated(1)["groups"]["gpu"]["edit"]

    bench.node_class()
    bench.wait_for_claim("Drifted", "AMIDrift")
    pool = outdated(1)["groups"]["gpu"]
    assert (pool["release"][:6], pool["driver_version"]) == ("1.50.0", "570.195.03") and "wait for" in pool["edit"]


def test_without_the_kubernetes_api_pools_are_found_by_their_instances(sandbox, outdated, monkeypatch):
    sandbox.aws.create_cluster("ml", "1.32", cpu_nodes=0)
    tags = [{"Key": "kubernetes.io/cluster/ml", "Value": "owned"}, {"Key": "karpenter.sh/nodepool", "Value": "gpu"}]
    sandbox.aws.client("ec2").run_instances(
        ImageId=image_of(sandbox, "AL2023_x86_64_NVIDIA", "20260209"),
        InstanceType="g5.xlarge",
        MinCount=1,
        MaxCount=1,
        TagSpecifications=[{"ResourceType": "instance", "Tags": tags}],
    )
    monkeypatch.setenv("PATH", "")
    answer = outdated(1)
    assert answer["groups"]["gpu"]["release"] == "1.32.9-20260209"
    assert ("warning", "pools") in [(each["severity"], each["path"]) for each in answer["findings"]]


def test_without_the_kubernetes_api_auto_modes_hidden_instances_are_found(sandbox, outdated, monkeypatch):
    bench = Bench(sandbox, auto_mode=True)
    bench.pool(nodeClassRef={"group": "eks.amazonaws.com", "kind": "NodeClass", "name": "default"}, expireAfter="336h")
    bench.pod()
    bench.wait_for_running()
    monkeypatch.setenv("PATH", "")
    assert {name: each["status"] for name, each in outdated(0)["groups"].items()} == {"gpu": "managed"}


def test_the_region_and_the_profile_are_found_as_usual(sandbox, outdated, monkeypatch, tmp_path):
    sandbox.aws.create_cluster("ml", "1.32", cpu_nodes=0)
    assert "--region" in outdated(2, "ml")["findings"][0]["fix"]
    assert outdated(2, "ml", "--region", "eu-west-1")["findings"][0]["code"] == "cluster-not-found"
    assert "profile" in outdated(2, "ml", "--profile", "absent")["findings"][0]["fix"]
    assert outdated(0, "arn:aws:eks:us-west-2:123456789012:cluster/ml") == {"groups": {}, "findings": []}

    (config := tmp_path / "config").write_text(
        "[profile ops]\nregion=us-west-2\naws_access_key_id=a\naws_secret_access_key=b"
    )
    monkeypatch.setenv("AWS_CONFIG_FILE", str(config))
    assert outdated(0, "ml", "--profile", "ops")["groups"] == {}
    monkeypatch.setenv("AWS_REGION", "us-west-2")
    assert outdated(0, "ml")["groups"] == {}
