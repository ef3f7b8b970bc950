"""The programs that the snapshots record. Each uses only what the release of its first format has."""

import runpy
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import pulumi_eks as eks
import yaml

import eks_gpu

TREE = Path(eks_gpu.__file__).parents[2]
"""The checkout that the library was imported from."""

G5 = {"instance_types": ["g5.xlarge"]}
CUSTOM = {
    **G5,
    "image_id": "ami-0custom",
    "taints": ["b=2:NoExecute", "a"],
    "labels": {"team": "x"},
    "local_nvme": True,
}
# With a role of their own, every group would repeat the same five resources.
ROLE = {"node_role_arn": "arn:aws:iam::111122223333:role/nodes"}
GROUPS = {
    "al2": {**G5, "ami": "al2", "local_nvme": True, "user_data": "#!/bin/bash\necho é\n"},
    "al2023-shared": {**G5, "mps": 2, "min_size": 0, "max_size": 3, "capacity": "spot", "tags": {"owner": "x"}},
    "bottlerocket": {
        **ROLE,
        "instance_types": ["g5g.xlarge"],
        "ami": "bottlerocket",
        "fips": True,
        "release": "1.62.1",
    },
    "bottlerocket-shared": {
        **ROLE,
        "instance_types": ["p4d.24xlarge"],
        "ami": "bottlerocket",
        "mig": "1g.5gb",
        "time_slicing": 2,
        "local_nvme": True,
        "user_data": "[settings.kernel.sysctl]\n'vm.max_map_count' = '262144'\n",
    },
    "ubuntu": {**G5, **ROLE, "ami": "ubuntu", "time_slicing": 4, "driver_version": "580.173.02"},
    "ubuntu-held": {**G5, **ROLE, "ami": "ubuntu"},
    "custom-al2": {**CUSTOM, **ROLE, "ami": "al2"},
    "custom-al2023": {**CUSTOM, **ROLE},
    "custom-bottlerocket": {**CUSTOM, **ROLE, "ami": "bottlerocket"},
    "block": {
        **ROLE,
        "instance_types": ["p5.48xlarge"],
        "capacity": "capacity-block",
        "reservation_id": "cr-0block",
        "efa": True,
        "kms_key_id": "arn:aws:kms:us-west-2:111122223333:key/k",
    },
    "placed": {**ROLE, "instance_types": ["g6e.24xlarge"], "efa": True, "placement_group": True, "imds_hop_limit": 2},
    "reserved": {**G5, **ROLE, "reservation_id": "cr-0open", "zones": ["us-west-2b"], "placement_group": "theirs"},
    "replaced": {
        **ROLE,
        "instance_types": ["g6.xlarge", "g5.xlarge"],
        "update_strategy": "replace",
        "delete_before_replace": True,
        "subnet_ids": ["subnet-b", "subnet-a"],
        "security_group_ids": ["sg-theirs"],
        "kubernetes_version": "1.31",
        "desired_size": 2,
        "disk_size": 500,
        "disk_iops": 4000,
        "disk_throughput": 500,
        "gpu_taint": False,
    },
}


@dataclass(frozen=True)
class Program:
    run: Callable
    stack: str = "stack"
    project: str = "project"
    config: dict = field(default_factory=dict)
    kubernetes: str = "1.32"
    ip_family: str = "ipv4"


def components():
    eks_gpu.GpuFleet("gpu", cluster="ml", node_groups=GROUPS, metrics=True, preflight=False)
    eks_gpu.GpuNodeGroup("solo", cluster="ml", **G5, preflight=False)
    eks_gpu.GpuValidation("foreign", cluster="ml", node_selector={"pool": "gpu"})


def pulumi_eks_cluster():
    cluster = eks.Cluster("theirs", vpc_id="vpc-1", private_subnet_ids=["subnet-a", "subnet-b"])
    groups = {
        "operator": {**G5, "install": "operator", "time_slicing": 2},
        "mig": {**ROLE, "instance_types": ["p4d.24xlarge"], "mig": "1g.5gb", "efa": True},
    }
    eks_gpu.GpuFleet("gpu", cluster=cluster, node_groups=groups, preflight=False)


def ipv6_cluster():
    groups = {ami: {**CUSTOM, **ROLE, "ami": ami} for ami in ("al2", "al2023", "bottlerocket")}
    groups["external"] = {"instance_types": ["g6.xlarge", "g5.xlarge"], "capacity": "spot", "install": "external"}
    eks_gpu.GpuFleet("gpu", cluster="ml", node_groups=groups, preflight=False)


def gated_groups():
    gate = {**ROLE, "validation": {"gate": True}}
    groups = {ami: {**G5, **gate, "ami": ami} for ami in ("al2", "al2023", "bottlerocket", "ubuntu")}
    groups |= {f"custom-{ami}": {**CUSTOM, **gate, "ami": ami} for ami in ("al2023", "bottlerocket")}
    eks_gpu.GpuFleet("gpu", cluster="ml", node_groups=groups, preflight=False)


def stack_file(name):
    config = yaml.safe_load((TREE / "stacks" / f"Pulumi.{name}.yaml").read_text())["config"]
    return Program(
        lambda: runpy.run_path(str(TREE / "__main__.py")),
        stack=name,
        project="eks-gpu",
        config=config | {"eks-gpu:preflight": False},
        kubernetes=config["eks-gpu:kubernetesVersion"],
    )


PROGRAMS = {
    "components": Program(components),
    "pulumi-eks": Program(pulumi_eks_cluster, kubernetes="1.35"),
    "ipv6": Program(ipv6_cluster, ip_family="ipv6"),
    "gate": Program(gated_groups),
    **{name: stack_file(name) for name in ("dev", "staging", "prod", "autoscaled")},
}
