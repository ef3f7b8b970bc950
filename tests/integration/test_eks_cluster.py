"""Groups on a pulumi_eks.Cluster with its defaults: security groups, aws-auth and credentials."""

import json

from tests.sandbox.aws.access import mapped_roles

from .helpers import CLUSTER, ROOT, node_group, operations, program
from .network import admits, security_groups

EXTERNAL_ID = {"aws:assumeRoles": [{"roleArn": "arn:aws:iam::111122223333:role/deploy", "externalId": "x"}]}
DEFAULT_CLUSTER = """
    import pulumi
    import pulumi_eks as eks
    from eks_gpu import GpuNodeGroup

    config = pulumi.Config()
    mode = config.get("mode")
    cluster = eks.Cluster(
        "own",
        name="own",
        version="1.35",
        vpc_id=config.require("vpc"),
        private_subnet_ids=config.require_object("subnets"),
        authentication_mode=mode and eks.AuthenticationMode(mode),
    )
    group = GpuNodeGroup(
        "a", cluster=cluster, instance_types=["g5.xlarge"], validation={"enabled": False}, allow=config.get("allow")
    )
    pulumi.export("nodes", cluster.node_security_group_id)
    pulumi.export("theirs", cluster.kubeconfig_json)
    pulumi.export("provider", group.kubernetes_provider.urn)
"""


def default_cluster(sandbox, **config):
    seeded = sandbox.aws.create_cluster(CLUSTER, "1.35", cpu_nodes=0)
    config |= {"subnets": list(seeded.private_subnets.values()), "vpc": seeded.vpc_id}
    return sandbox.stack("test", program=program(DEFAULT_CLUSTER), config=config)


def kubeconfig_of(stack, urn):
    resources = json.loads(stack.pulumi("stack", "export", "--show-secrets"))["deployment"]["resources"]
    (provider,) = [each for each in resources if each["urn"] == urn]
    return provider["inputs"]["kubeconfig"]["plaintext"]


def test_a_default_cluster_gives_one_tagged_security_group_the_profile_and_is_refused_for_aws_auth(sandbox):
    stack = default_cluster(sandbox, **{"aws:profile": "deploy"})
    stack.preview().check()
    refused = stack.up()
    assert "error aws-auth-overwritten" in refused.output and "API_AND_CONFIG_MAP" in refused.output
    assert sandbox.aws.groups() == {}
    stack.set_config({"allow": "aws-auth-overwritten"})
    stack.up().check()
    outputs, group = stack.outputs(), node_group(sandbox, "a")

    ours, theirs = group.template["SecurityGroupIds"], [outputs["nodes"]]
    keys = [tag["Key"] for each in security_groups(sandbox, ours) for tag in each.get("Tags", ())]
    assert keys.count("kubernetes.io/cluster/own") == 1
    assert admits(sandbox, theirs, ours) and admits(sandbox, ours, theirs)

    assert "deploy" not in outputs["theirs"]
    assert "--profile" in kubeconfig_of(stack, outputs["provider"])

    def is_mapped():
        return group.spec["nodeRole"] in [entry["rolearn"] for entry in mapped_roles(sandbox.cluster.api)]

    assert is_mapped()
    stack.up("--refresh").check()
    assert not is_mapped()

    stack.set_config({"mode": "API_AND_CONFIG_MAP"})
    fixed = stack.up(preview=True).check()
    assert "aws-auth-overwritten" not in fixed.output
    assert operations(fixed, "Cluster", "own-") == ["update"]
    assert {operation for operation, _ in fixed.changes} <= {"create", "update"}
    assert operations(fixed, "NodeGroup") == operations(fixed, "LaunchTemplate") == []

    # A deployed group may be reaching its cluster with other credentials, so these do not stop it.
    stack.set_config(EXTERNAL_ID)
    assert "warning provider-needed" in stack.preview().check().output

    destroyed = stack.destroy().check()
    kinds = [urn.split("::")[2].rpartition(":")[2] for _, urn in destroyed.changes if "GpuNodeGroup$" in urn]
    assert kinds.index("NodeGroup") < kinds.index("LaunchTemplate") < kinds.index("SecurityGroupIngressRule")
    assert sandbox.aws.leftovers() == []


def test_credentials_that_cannot_be_reproduced_are_refused_for_a_new_group_without_a_preview_too(sandbox):
    result = default_cluster(sandbox, mode="API", **EXTERNAL_ID).up()
    assert "error provider-needed" in result.output
    assert sandbox.aws.groups() == {}


def test_credentials_that_cannot_be_reproduced_are_refused_before_a_cluster_is_built(sandbox):
    in_a_program = default_cluster(sandbox, **EXTERNAL_ID).up(preview=True)
    from_a_file = sandbox.stack(
        "dev", project=ROOT, config_file=ROOT / "stacks/Pulumi.dev.yaml", config=EXTERNAL_ID
    ).up()
    for result in (in_a_program, from_a_file):
        assert "error provider-needed" in result.output
        assert "Traceback" not in result.output
    assert sandbox.aws.leftovers() == []
