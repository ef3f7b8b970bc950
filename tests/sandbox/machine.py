"""What the simulated EC2 hands to the simulated cluster."""

import secrets
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Image:
    """An AMI. What it ships follows from its name, as on AWS, unless `ships` says otherwise."""

    id: str
    name: str
    ships: frozenset[str] | None = None
    """For a customised image: which of driver, toolkit and device-plugin it holds."""
    driver: str | None = None
    """For a customised image: the version of its driver."""


@dataclass(frozen=True)
class Machine:
    """One instance, with nothing but what AWS was told about it."""

    name: str
    """The node's name."""
    instance_type: str
    architecture: str
    """x86_64 or arm64."""
    zone: str
    gpu_model: str | None
    gpu_count: int
    gpu_memory_mib: int
    efa_interfaces: int
    image: Image
    kubernetes_version: str
    cluster_name: str
    user_data: str
    """The launch template's, decoded."""
    bootstrapped_by_eks: bool
    """False with an image id in the template: the user data must join the cluster, and EKS's labels come late."""
    labels: dict[str, str] = field(default_factory=dict)
    """The node group's labels and those that EKS adds."""
    taints: list[dict[str, str]] = field(default_factory=list)
    """The node group's taints, in Kubernetes's spelling."""
    expected_labels: dict[str, str] = field(default_factory=dict)
    """Those that Karpenter will give the node. The machine does not know them, but a fault can aim at them."""
    has_pod_addresses: bool = True
    """False where its interfaces were fixed at the launch, with no address but the node's own."""
    storage_bytes: int = 200 * 2**30
    """The size of the file system that holds the kubelet's files."""
    instance_id: str = field(default_factory=lambda: f"i-0{secrets.token_hex(8)}")
