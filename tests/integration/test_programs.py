"""The library imported into programs: the kinds of cluster, the README's example, and the documented alias."""

from .docs import example, runs
from .helpers import CLUSTER, node_group, nodes_of, operations, program

IMPORTS = """
    import pulumi
    import pulumi_aws as aws
    import pulumi_eks as eks
    from eks_gpu import GpuFleet, GpuNodeGroup
"""

THREE_KINDS = """
    config = pulumi.Config()
    subnets, role = config.require_object("subnets"), config.require("role")
    provider = aws.Provider("own", region="us-west-2", profile="deploy", default_tags={"tags": {"cost": "ml"}})
    # The sandbox's clusters share one aws-auth, which is the component's.
    settings = {"vpc_config": {"subnet_ids": subnets}, "access_config": {"authentication_mode": "API"}}
    plain = aws.eks.Cluster("plain", name="plain", version="1.35", role_arn=role, **settings)
    network = {"vpc_id": config.require("vpc"), "private_subnet_ids": subnets}
    component = eks.Cluster("component", version="1.35", authentication_mode="API_AND_CONFIG_MAP", **network)
    clusters = {"plain": plain, "component": component, "named": "ml", "output": plain.name}
    for name, cluster in clusters.items():
        opts = pulumi.ResourceOptions(provider=provider if name == "named" else None)
        group = GpuNodeGroup(name, cluster=cluster, instance_types=["g5.xlarge"], opts=opts)
        pulumi.export(name, group.validation["status"])
    eks_own = component.eks_cluster.vpc_config.cluster_security_group_id
    pulumi.export("groups", [component.node_security_group_id, eks_own])
"""


def test_every_kind_of_cluster_works_from_the_first_preview(sandbox):
    seeded = sandbox.aws.create_cluster(CLUSTER, "1.35")
    config = {"subnets": list(seeded.private_subnets.values()), "role": seeded.node_role_arn, "vpc": seeded.vpc_id}
    stack = sandbox.stack("test", program=program(IMPORTS, THREE_KINDS), config=config)
    stack.up(preview=True).check()

    outputs = stack.outputs()
    default_nodes, eks_own = outputs.pop("groups")
    assert outputs == dict.fromkeys(["plain", "component", "named", "output"], "passed")
    assert [node_group(sandbox, name).spec["clusterName"] for name in ("plain", "named", "output")] == [
        "plain",
        "ml",
        "plain",
    ]
    attached = node_group(sandbox, "component").template["SecurityGroupIds"]
    assert eks_own in attached and default_nodes not in attached
    assert set(node_group(sandbox, "named").spec["subnets"]) == set(seeded.private_subnets.values())
    launched = node_group(sandbox, "named").template["TagSpecifications"]
    assert {each["ResourceType"]: each["Tags"] for each in launched} == {
        kind: [{"Key": "cost", "Value": "ml"}] for kind in ("instance", "volume")
    }


def test_an_explicit_providers_role_is_seen_on_the_real_engine(sandbox):
    sandbox.aws.create_cluster(CLUSTER, "1.35")
    source = """
        roles = [{"role_arn": "arn:aws:iam::111122223333:role/deploy", "external_id": "x"}]
        opts = pulumi.ResourceOptions(provider=aws.Provider("own", region="us-west-2", assume_roles=roles))
        GpuNodeGroup("a", cluster="ml", instance_types=["g5.xlarge"], opts=opts)
    """
    result = sandbox.stack("test", program=program(IMPORTS, source)).up()
    assert "Found 1 error in GpuNodeGroup a." in result.output and "error provider-needed" in result.output
    assert "Traceback" not in result.output
    assert sandbox.aws.leftovers() == []


def test_a_provider_whose_role_does_not_exist_yet_can_be_previewed(sandbox):
    sandbox.aws.create_cluster(CLUSTER, "1.35")
    source = """
        role = aws.iam.Role("deploy", assume_role_policy='{"Version": "2012-10-17", "Statement": []}')
        provider = aws.Provider("own", region="us-west-2", assume_roles=[{"role_arn": role.arn}])
        GpuNodeGroup("a", cluster="ml", instance_types=["g5.xlarge"], opts=pulumi.ResourceOptions(provider=provider))
    """
    preview = sandbox.stack("test", program=program(IMPORTS, source)).preview().check()
    assert operations(preview, "NodeGroup") == ["create"]


def test_a_new_subnet_for_one_group_does_not_preview_the_others_as_replaced(sandbox):
    seeded = sandbox.aws.create_cluster(CLUSTER, "1.35")
    source = f"""
        groups = {{"old": {{"instance_types": ["g5.xlarge"], "validation": {{"enabled": False}}}}}}
        if pulumi.Config().get_bool("more"):
            subnet = aws.ec2.Subnet("new", vpc_id="{seeded.vpc_id}", cidr_block="10.0.250.0/24")
            groups["new"] = {{**groups["old"], "subnet_ids": [subnet.id]}}
        GpuFleet("gpu", cluster="ml", node_groups=groups)
    """
    stack = sandbox.stack("test", program=program(IMPORTS, source))
    stack.up().check()
    stack.set_config({"more": True})
    preview = stack.preview().check()
    assert {operation for operation, _ in preview.changes} == {"create"}
    assert operations(preview, "NodeGroup") == ["create"]


@runs(("docs/changes.md", "From GpuNodeGroup to GpuFleet", 0), ("docs/changes.md", "From GpuNodeGroup to GpuFleet", 1))
def test_the_documented_alias_moves_a_group_into_a_fleet_without_replacing_a_node(sandbox):
    def deploy(index):
        text = example("docs/changes.md", "From GpuNodeGroup to GpuFleet", index)
        stack.set_program(program(IMPORTS, 'cluster = "ml"', text))
        return stack.up().check()

    sandbox.aws.create_cluster(CLUSTER, "1.35")
    stack = sandbox.stack("test", program="")
    deploy(0)
    before = nodes_of(sandbox, "infer")
    moved = deploy(1)
    assert nodes_of(sandbox, "infer") == before
    # The controller may now run on the new group's nodes too.
    assert {operation for operation, urn in moved.changes if ":Deployment::" not in urn} == {"create"}
    assert (operations(moved, "NodeGroup", "infer"), operations(moved, "NodeGroup", "batch")) == ([], ["create"])


def test_an_alias_that_moves_an_autoscaled_group_is_refused_on_a_cli_that_would_corrupt_the_state(sandbox):
    source = """
        moved = pulumi.Config().get_bool("moved")
        team = pulumi.ComponentResource("acme:index:Team", "ml") if moved else None
        opts = pulumi.ResourceOptions(parent=team, aliases=[pulumi.Alias(parent=None)] if moved else [])
        GpuNodeGroup("a", cluster="ml", instance_types=["g5.xlarge"], max_size=3, validation=False, opts=opts)
    """
    sandbox.aws.create_cluster(CLUSTER, "1.35")
    stack = sandbox.stack("test", program=program(IMPORTS, source))
    stack.up().check()
    stack.set_config({"moved": True})
    result = stack.start_up(preview=True).wait()
    assert result.ok or "error cli-too-old" in result.output, result.output


def test_a_fleet_moves_to_an_aliased_provider_of_the_users_without_replacing_anything(sandbox):
    sandbox.aws.create_cluster(CLUSTER, "1.35")
    source = """
        import pulumi_kubernetes as k8s

        providers = []
        if own := pulumi.Config().get_object("own"):
            opts = pulumi.ResourceOptions(aliases=[own["urn"]])
            arn = aws.eks.get_cluster(name="ml").arn
            providers.append(k8s.Provider("own", kubeconfig=own["kubeconfig"], cluster_identifier=arn, opts=opts))
        opts = pulumi.ResourceOptions(providers=providers)
        group = GpuNodeGroup("a", cluster="ml", instance_types=["g5.xlarge"], opts=opts)
        pulumi.export("urn", group.kubernetes_provider.urn)
    """
    stack = sandbox.stack("test", program=program(IMPORTS, source))
    stack.up().check()
    stack.set_config({"own": {"urn": stack.outputs()["urn"], "kubeconfig": sandbox.cluster.kubeconfig.read_text()}})
    assert {operation for operation, _ in stack.up().check().changes} == {"update"}
    assert stack.outputs()["urn"].endswith("::own")
