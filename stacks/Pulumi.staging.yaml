# yaml-language-server: $schema=stack.schema.json
config:
  aws:region: us-west-2
  eks-gpu:createCluster: true
  # The last version with an Amazon Linux 2 image.
  eks-gpu:kubernetesVersion: "1.32"
  eks-gpu:nodeGroups:
    al2:
      ami: al2
      instanceTypes: [g4dn.xlarge]
    al2023:
      ami: al2023
      instanceTypes: [g5.xlarge]
    bottlerocket:
      ami: bottlerocket
      instanceTypes: [g6.xlarge]
