# yaml-language-server: $schema=stack.schema.json
config:
  aws:region: us-west-2
  eks-gpu:cluster: ml-prod
  eks-gpu:kubernetesVersion: "1.35"
  eks-gpu:metrics: true
  eks-gpu:tags: {environment: prod}
  eks-gpu:nodeGroups:
    infer:
      ami: bottlerocket
      instanceTypes: [g6.xlarge, g5.xlarge]
      minSize: 2
      maxSize: 8
      nodeRepair: true
    train:
      instanceTypes: [g6e.12xlarge]
      minSize: 0
      maxSize: 2
      diskSize: 500
      localNvme: true
      minCudaVersion: "12.8"
      taints: [workload=training:NoSchedule]
