# yaml-language-server: $schema=stack.schema.json
config:
  aws:region: us-west-2
  eks-gpu:createCluster: true
  eks-gpu:kubernetesVersion: "1.35"
  eks-gpu:nodeGroups:
    serve:
      ami: bottlerocket
      instanceTypes: [g6.xlarge]
      minSize: 1
      maxSize: 8
      # Every new node passes before an old one goes, and an older release is accepted. A roll proves one canary.
      updateStrategy: replace
      validation:
        gate: true
