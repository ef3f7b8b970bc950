"""What an account holds before a test's program runs: a VPC, a cluster and a CPU node."""

import json
from dataclasses import dataclass

from moto.utilities.utils import get_partition

from .clusters import NETWORK_ADDONS

NODE_POLICIES = ("AmazonEKSWorkerNodePolicy", "AmazonEC2ContainerRegistryPullOnly", "AmazonEKS_CNI_Policy")
CLUSTER_POLICIES = ("AmazonEKSClusterPolicy",)
AUTO_CLUSTER_POLICIES = (*CLUSTER_POLICIES, "AmazonEKSComputePolicy")
AUTO_NODE_POLICIES = ("AmazonEKSWorkerNodeMinimalPolicy", "AmazonEC2ContainerRegistryPullOnly")


@dataclass(frozen=True)
class SeededCluster:
    name: str
    region: str
    vpc_id: str
    private_subnets: dict[str, str]
    """Ids by zone."""
    security_group_id: str
    node_role_arn: str


def cluster(client, name, version, region, ip_family, cpu_nodes, auto_mode):
    ec2, eks, iam = (client(service, region) for service in ("ec2", "eks", "iam"))
    zones = [zone["ZoneName"] for zone in ec2.describe_availability_zones()["AvailabilityZones"]][:3]
    vpc = ec2.create_vpc(CidrBlock="10.0.0.0/16")["Vpc"]["VpcId"]
    gateway = ec2.create_internet_gateway()["InternetGateway"]["InternetGatewayId"]
    ec2.attach_internet_gateway(InternetGatewayId=gateway, VpcId=vpc)
    public = _subnets(ec2, vpc, zones, 0, GatewayId=gateway)
    for subnet in public.values():
        ec2.modify_subnet_attribute(SubnetId=subnet, MapPublicIpOnLaunch={"Value": True})
    nat = ec2.create_nat_gateway(SubnetId=public[zones[0]])["NatGateway"]["NatGatewayId"]
    private = _subnets(ec2, vpc, zones, 128, NatGatewayId=nat)
    created = eks.create_cluster(
        name=name,
        version=version,
        roleArn=role(iam, region, f"{name}-cluster", "eks", AUTO_CLUSTER_POLICIES if auto_mode else CLUSTER_POLICIES),
        resourcesVpcConfig={"subnetIds": [*public.values(), *private.values()]},
        accessConfig={"authenticationMode": "API"},
        **(
            _auto_mode(iam, region, name, ip_family)
            if auto_mode
            else {"kubernetesNetworkConfig": {"ipFamily": ip_family}}
        ),
    )["cluster"]
    node_role = role(iam, region, f"{name}-nodes", "ec2", NODE_POLICIES)
    if cpu_nodes and auto_mode:
        for addon in NETWORK_ADDONS:
            eks.create_addon(clusterName=name, addonName=addon)
    if cpu_nodes:
        eks.create_nodegroup(
            clusterName=name,
            nodegroupName="system",
            nodeRole=node_role,
            subnets=list(private.values()),
            instanceTypes=["m6i.large"],
            scalingConfig={"minSize": 0, "maxSize": cpu_nodes, "desiredSize": cpu_nodes},
        )
    group = created["resourcesVpcConfig"]["clusterSecurityGroupId"]
    return SeededCluster(name, region, vpc, private, group, node_role)


def _auto_mode(iam, region, name, ip_family):
    node_role = role(iam, region, f"{name}-auto-nodes", "ec2", AUTO_NODE_POLICIES)
    return {
        "computeConfig": {"enabled": True, "nodePools": ["general-purpose", "system"], "nodeRoleArn": node_role},
        "bootstrapSelfManagedAddons": False,
        "storageConfig": {"blockStorage": {"enabled": True}},
        "kubernetesNetworkConfig": {"ipFamily": ip_family, "elasticLoadBalancing": {"enabled": True}},
    }


def _subnets(ec2, vpc, zones, first, **way_out):
    table = ec2.create_route_table(VpcId=vpc)["RouteTable"]["RouteTableId"]
    ec2.create_route(RouteTableId=table, DestinationCidrBlock="0.0.0.0/0", **way_out)
    subnets = {}
    for index, zone in enumerate(zones):
        subnet = ec2.create_subnet(VpcId=vpc, AvailabilityZone=zone, CidrBlock=f"10.0.{first + 32 * index}.0/19")
        subnets[zone] = subnet["Subnet"]["SubnetId"]
        ec2.associate_route_table(RouteTableId=table, SubnetId=subnets[zone])
    return subnets


def role(iam, region, name, service, policies):
    trust = {"Effect": "Allow", "Principal": {"Service": f"{service}.amazonaws.com"}, "Action": "sts:AssumeRole"}
    document = json.dumps({"Version": "2012-10-17", "Statement": [trust]})
    created = iam.create_role(RoleName=name, AssumeRolePolicyDocument=document)["Role"]
    for policy in policies:
        iam.attach_role_policy(RoleName=name, PolicyArn=f"arn:{get_partition(region)}:iam::aws:policy/{policy}")
    return created["Arn"]
