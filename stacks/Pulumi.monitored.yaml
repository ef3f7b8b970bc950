# yaml-language-server: $schema=stack.schema.json
# A pool that moves its pods off a node that goes bad, on a cluster that already runs Karpenter.
config:
  aws:region: us-west-2
  eks-gpu:cluster: ml
  eks-gpu:kubernetesVersion: "1.35"
  eks-gpu:nodePools:
    serve:
      instanceTypes: [g6.xlarge]
      health:
        # By default a held node keeps its pods, and is replaced once it is empty.
        replace: drain
