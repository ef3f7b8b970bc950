"""Facts about EKS Auto Mode, from its user guide and from the policy AmazonEKSComputePolicy."""

# The tags that Auto Mode puts on each instance.
CLUSTER_TAG = "eks:eks-cluster-name"
NODE_POOL_TAG = "eks:kubernetes-node-pool-name"
NODE_CLASS_TAG = "eks:kubernetes-node-class-name"

RESERVED_TAGS = frozenset(
    {
        *(f"karpenter.sh/{name}" for name in ("provisioner-name", "nodepool", "nodeclaim", "managed-by")),
        "eks.amazonaws.com/nodeclass",
    }
)
FIPS_REGION_PREFIXES = ("us-", "ca-")
PROFILE_PREFIX = "eks"
"""The name of an instance profile must start with this."""
