"""Karpenter's API paths, labels and taints."""

POOLS = "/apis/karpenter.sh/v1/nodepools"
CLAIMS = "/apis/karpenter.sh/v1/nodeclaims"
OVERLAYS = "/apis/karpenter.sh/v1alpha1/nodeoverlays"
NODES = "/api/v1/nodes"

POOL = "karpenter.sh/nodepool"
CAPACITY_TYPE = "karpenter.sh/capacity-type"
REGISTERED = "karpenter.sh/registered"
INITIALIZED = "karpenter.sh/initialized"
KEEP_TAINTS = "karpenter.sh/do-not-sync-taints"
INSTANCE_TYPE = "node.kubernetes.io/instance-type"
ZONE = "topology.kubernetes.io/zone"
HOSTNAME = "kubernetes.io/hostname"

POOL_HASH = "karpenter.sh/nodepool-hash"
DO_NOT_DISRUPT = "karpenter.sh/do-not-disrupt"
TERMINATION = "karpenter.sh/termination"

UNREGISTERED = {"key": "karpenter.sh/unregistered", "effect": "NoExecute"}
DISRUPTED = {"key": "karpenter.sh/disrupted", "effect": "NoSchedule"}

STORAGE = "ephemeral-storage"
GPU = "nvidia.com/gpu"
EFA = "vpc.amazonaws.com/efa"
