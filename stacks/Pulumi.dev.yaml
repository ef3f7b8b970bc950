# yaml-language-server: $schema=stack.schema.json
config:
  aws:region: us-west-2
  eks-gpu:createCluster: {systemSize: 1}
  eks-gpu:kubernetesVersion: "1.35"
  eks-gpu:nodeGroups:
    dev:
      instanceTypes: [g4dn.xlarge]
