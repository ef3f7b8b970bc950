"""The components' arguments, their errors, and the Kubernetes provider that they build."""

import json

import pulumi
import pulumi_aws as aws
import pulumi_kubernetes as k8s
import pytest

import eks_gpu
from eks_gpu import ConfigError, GpuFleet, GpuNodeGroup, GpuValidation

from .mocks import OUTPUTS, run

G5 = {"instance_types": ["g5.xlarge"], "preflight": False}
ROLE = "arn:aws:iam::111122223333:role/deploy"


def refusal(program, **options):
    with pytest.raises(ConfigError) as raised:
        run(program, **options)
    return [(finding.code, finding.path) for finding in raised.value.findings]


def token_arguments(recording):
    (provider,) = (each for each in recording.resources if each.typ == "pulumi:providers:kubernetes")
    assert provider.inputs["clusterIdentifier"].endswith(":cluster/ml")
    return " ".join(json.loads(provider.inputs["kubeconfig"]["value"])["users"][0]["user"]["exec"]["args"])


def test_every_public_name_exists():
    assert all(getattr(eks_gpu, name).__name__ == name for name in eks_gpu.__all__)


def test_a_flat_group_gets_all_its_findings_under_flat_paths():
    found = refusal(lambda: GpuNodeGroup("a", cluster="ml", **G5, disk_szie=1, min_size=2, max_size=1, mig="1g.5gb"))
    assert sorted(found) == [("mig-unsupported", "mig"), ("size-range", "max_size"), ("unknown-key", "disk_szie")]


def test_an_output_is_refused_where_it_would_decide_what_exists():
    def program():
        GpuFleet("f", cluster="ml", node_groups={"a": {"instance_types": [pulumi.Output.from_input("g5.xlarge")]}})

    assert refusal(program) == [("output-not-allowed", "node_groups.a.instance_types[0]")]


def test_an_output_is_checked_once_it_is_known():
    def program():
        GpuNodeGroup("a", cluster="ml", **G5, subnet_ids=pulumi.Output.from_input(["sg-1"]))

    assert refusal(program) == [("invalid-value", "subnet_ids[0]")]


def test_outputs_reach_the_node_group():
    async def role():
        return ROLE

    def program():
        later = pulumi.Output.from_input
        GpuNodeGroup(
            "a",
            cluster=later("ml"),
            **G5,
            subnet_ids=[later("subnet-b")],
            node_role_arn=role(),
            security_group_ids=later(["sg-1"]),
        )

    recording = run(program)
    ((group,), (template,)) = recording.inputs("NodeGroup").values(), recording.inputs("LaunchTemplate").values()
    assert (group["subnetIds"], group["nodeRoleArn"]) == (["subnet-b"], ROLE)
    assert template["vpcSecurityGroupIds"] == ["sg-1", "sg-cluster"]
    assert not [each for each in recording.resources if each.typ.startswith("aws:iam")]


def test_validation_is_on_unless_it_is_turned_off():
    assert len(run(lambda: GpuNodeGroup("a", cluster="ml", **G5)).inputs("Job")) == 1
    assert run(lambda: GpuNodeGroup("a", cluster="ml", **G5, validation={"enabled": False})).inputs("Job") == {}


@pytest.mark.parametrize("cluster", [None, "", 7])
def test_what_is_not_a_cluster_is_refused(cluster):
    assert refusal(lambda: GpuNodeGroup("a", cluster=cluster, **G5)) == [("invalid-value", "cluster")]


def test_a_validation_needs_a_selector():
    assert refusal(lambda: GpuValidation("v", cluster="ml", node_selector={})) == [("invalid-value", "node_selector")]


def test_a_denied_lookup_of_the_live_groups_stops_the_program():
    def denied(_):
        raise RuntimeError("AccessDeniedException: not authorized to perform eks:ListNodegroups")

    assert refusal(lambda: GpuNodeGroup("a", cluster="ml", **G5), getNodeGroups=denied) == [("lookup-failed", "")]


def test_the_provider_takes_the_default_profile_and_role():
    config = {"aws:profile": "prod", "aws:assumeRoles": json.dumps([{"roleArn": ROLE}])}
    arguments = token_arguments(run(lambda: GpuNodeGroup("a", cluster="ml", **G5), config=config))
    assert arguments.startswith("eks get-token --cluster-name ml --region us-west-2")
    assert arguments.endswith(f"--profile prod --role-arn {ROLE}")


def with_aws_provider(**settings):
    return lambda: GpuNodeGroup(
        "a", cluster="ml", **G5, opts=pulumi.ResourceOptions(providers=[aws.Provider("own", **settings)])
    )


def test_the_provider_takes_an_explicit_providers_profile_and_role():
    program = with_aws_provider(profile="other", assume_roles=[{"role_arn": ROLE}])
    arguments = token_arguments(run(program, config={"aws:profile": "prod"}))
    assert arguments.endswith(f"--profile other --role-arn {ROLE}")


@pytest.mark.parametrize(
    "settings",
    [
        {"access_key": "key", "secret_key": "secret"},
        {"assume_roles": [{"role_arn": ROLE, "external_id": "x"}]},
        {"assume_roles": [{"role_arn": ROLE}, {"role_arn": ROLE}]},
    ],
)
def test_credentials_that_cannot_be_reproduced_ask_for_a_provider(settings):
    assert refusal(with_aws_provider(**settings)) == [("provider-needed", "cluster")]


def test_the_callers_kubernetes_provider_is_used():
    def program():
        own = k8s.Provider("own", kubeconfig="{}")
        assert (
            GpuNodeGroup("a", cluster="ml", **G5, opts=pulumi.ResourceOptions(provider=own)).kubernetes_provider is own
        )

    recording = run(program, config={"aws:accessKey": "key"})
    used = {each.provider.split("::")[-2] for each in recording.resources if each.typ.startswith("kubernetes:")}
    assert used == {"own"}


def test_writing_down_the_disks_own_figures_rolls_nothing():
    def disks(**fields):
        recording = run(
            lambda: GpuNodeGroup("a", cluster="ml", instance_types=["g5.xlarge"], preflight=False, **fields)
        )
        (template,) = recording.inputs("LaunchTemplate").values()
        return template["blockDeviceMappings"]

    assert disks(disk_iops=3000, disk_throughput=125) == disks()
    (faster,) = disks(disk_iops=4000, disk_throughput=250)
    assert (faster["ebs"]["iops"], faster["ebs"]["throughput"]) == (4000, 250)


def instance_tags(recording):
    (template,) = recording.inputs("LaunchTemplate").values()
    return {each["resourceType"]: each["tags"] for each in template.get("tagSpecifications", ())}


def test_the_providers_default_tags_reach_instances_and_volumes_under_the_groups_own():
    config = {"aws:defaultTags": json.dumps({"tags": {"team": "all", "cost": "ml"}})}
    recording = run(lambda: GpuNodeGroup("a", cluster="ml", **G5, tags={"team": "a"}), config=config)
    merged = {"team": "a", "cost": "ml"}
    assert instance_tags(recording) == {"instance": merged, "volume": merged}
    explicit = run(with_aws_provider(default_tags={"tags": {"cost_centre": "7"}}), config=config)
    assert instance_tags(explicit)["instance"] == {"cost_centre": "7"}
    assert instance_tags(run(with_aws_provider(profile="other"))) == {}


@pytest.fixture
def warned(monkeypatch):
    texts = []
    monkeypatch.setattr(pulumi.log, "warn", lambda text, *_: texts.append(text))
    return texts


def test_a_template_of_format_1_goes_without_the_default_tags_and_says_so(warned, monkeypatch):
    def program():
        GpuNodeGroup("a", cluster="ml", **G5, validation={"enabled": False})

    (made,) = run(program).inputs("NodeGroup").values()
    del made["tags"]["eks-gpu/template-format"]
    live = made | {
        "status": "ACTIVE",
        "version": "1.32",
        "scalingConfigs": [made["scalingConfig"]],
        "nodeRoleArn": None,
    }
    name = f"{made['nodeGroupNamePrefix']}1"
    monkeypatch.setitem(OUTPUTS["NodeGroup"], "nodeGroupName", name)
    recording = run(
        program,
        config={"aws:defaultTags": json.dumps({"tags": {"cost": "ml"}})},
        getNodeGroups=lambda _: {"names": [name]},
        getNodeGroup=lambda _: live,
    )
    assert instance_tags(recording) == {}
    assert "warning template-outdated at tags" in "".join(warned)


def test_node_repair_also_replaces_a_node_whose_gpu_has_fallen_off_the_bus():
    def repair(**fields):
        (group,) = run(lambda: GpuNodeGroup("a", cluster="ml", **G5, **fields)).inputs("NodeGroup").values()
        return group["nodeRepairConfig"]

    override = {
        "nodeMonitoringCondition": "AcceleratedHardwareReady",
        "nodeUnhealthyReason": "DCGMHealthCode120",
        "minRepairWaitTimeMins": 10,
        "repairAction": "Replace",
    }
    assert repair(node_repair=True) == {"enabled": True, "nodeRepairConfigOverrides": [override]}
    assert repair() == {"enabled": False}


@pytest.mark.parametrize(("subnet", "is_announced"), [("subnet-a", False), ("subnet-b", True)])
def test_an_output_announces_a_replacement_only_if_its_value_is_new(subnet, is_announced, warned, monkeypatch):
    def in_subnet(given):
        subnets = pulumi.Output.from_input([given])
        GpuNodeGroup("a", cluster="ml", **G5, subnet_ids=subnets, validation={"enabled": False})

    (made,) = run(lambda: in_subnet("subnet-a")).inputs("NodeGroup").values()
    live = made | {"status": "ACTIVE", "version": "1.32", "scalingConfigs": [made["scalingConfig"]]}
    name = f"{made['nodeGroupNamePrefix']}1"
    monkeypatch.setitem(OUTPUTS["NodeGroup"], "nodeGroupName", name)
    run(
        lambda: in_subnet(subnet),
        getNodeGroups=lambda _: {"names": [name]},
        getNodeGroup=lambda _: live | {"nodeRoleArn": None},
    )
    assert ("warning replacement-planned" in "".join(warned)) == is_announced
