catalog:
  efa_layouts: {g4dn.12xlarge: 0.0e, g4dn.16xlarge: 0.0e, g4dn.8xlarge: 0.0e, g4dn.metal: 0.0e, g5.12xlarge: 0.0e, g5.16xlarge: 0.0e, g5.24xlarge: 0.0e, g5.48xlarge: 0.0e, g5.8xlarge: 0.0e, g6.12xlarge: 0.0e,
    g6.16xlarge: 0.0e, g6.24xlarge: 0.0e, g6.48xlarge: 0.0e, g6.8xlarge: 0.0e, g6e.12xlarge: 0.0e, g6e.16xlarge: 0.0e, g6e.24xlarge: 0.0e 1.0e, g6e.48xlarge: 0.0e 1.0e 2.0e 3.0e, g6e.8xlarge: 0.0e, g7.12xlarge: 0.0e,
    g7.24xlarge: 0.0e, g7.48xlarge: 0.0e 1.0e, g7.8xlarge: 0.0e, g7.metal: 0.0e 1.0e, g7e.12xlarge: 0.0e, g7e.24xlarge: 0.0e 1.0e, g7e.48xlarge: 0.0e 1.0e 2.0e 3.0e, g7e.8xlarge: 0.0e, gr6.8xlarge: 0.0e,
    p3dn.24xlarge: 0.0e, p4d.24xlarge: 0.0e 1.0e 2.0e 3.0e, p4de.24xlarge: 0.0e 1.0e 2.0e 3.0e, p5.48xlarge: 0.0e 1.0e 2.0e 3.0e 4.0e 5.0e 6.0e 7.0e 8.0e 9.0e 10.0e 11.0e 12.0e 13.0e 14.0e 15.0e 16.0e 17.0e
      18.0e 19.0e 20.0e 21.0e 22.0e 23.0e 24.0e 25.0e 26.0e 27.0e 28.0e 29.0e 30.0e 31.0e, p5.4xlarge: 0.0e, p5e.48xlarge: 0.0e 1.0e 2.0e 3.0e 4.0e 5.0e 6.0e 7.0e 8.0e 9.0e 10.0e 11.0e 12.0e 13.0e 14.0e
      15.0e 16.0e 17.0e 18.0e 19.0e 20.0e 21.0e 22.0e 23.0e 24.0e 25.0e 26.0e 27.0e 28.0e 29.0e 30.0e 31.0e, p5en.48xlarge: 0.0e 1.0e 2.0e 3.0e 4.0e 5.0e 6.0e 7.0e 8.0e 9.0e 10.0e 11.0e 12.0e 13.0e 14.0e
      15.0e, p6-b200.48xlarge: 0.0e 1.0e 2.0e 3.0e 4.0e 5.0e 6.0e 7.0e, p6-b300.48xlarge: 0.0 1.0e 2.0e 3.0e 4.0e 5.0e 6.0e 7.0e 8.0e 9.0e 10.0e 11.0e 12.0e 13.0e 14.0e 15.0e 16.0e, p6e-gb200.36xlarge: 0.0
      1.0e 2.0e 3.0e 4.0e 5.0e 6.0e 7.0e 8.0e, p7-rubin.48xlarge: 0.0e 1.0e 2.0e 3.0e 4.0e 5.0e 6.0e 7.0e 8.0e 9.0e 10.0e 11.0e 12.0e 13.0e 14.0e 15.0e 16.0e 17.0e}
  mig_keys: {g7: rtxpro4500.32gb, g7e: rtxpro6000.96gb, p4d: a100.40gb, p4de: a100.80gb, p5: h100.80gb, p5e: h200.141gb, p5en: h200.141gb, p6-b200: b200.180gb, p6-b300: b300.269gb}
programs:
  autoscaled:
    aws:ec2/eip:Eip::nat:
      after: []
      inputs:
        domain: vpc
        tags: {}
      options: {}
    aws:ec2/internetGateway:InternetGateway::internet:
      after: ['aws:ec2/vpc:Vpc::vpc']
      inputs:
        tags: {}
        vpcId: Vpc/vpc
      options: {}
    aws:ec2/natGateway:NatGateway::nat:
      after: ['aws:ec2/eip:Eip::nat', 'aws:ec2/internetGateway:InternetGateway::internet', 'aws:ec2/subnet:Subnet::public-0']
      inputs:
        allocationId: Eip/nat
        subnetId: Subnet/public-0
        tags: {}
      options: {}
    aws:ec2/route:Route::private:
      after: ['aws:ec2/natGateway:NatGateway::nat', 'aws:ec2/routeTable:RouteTable::private']
      inputs: {destinationCidrBlock: 0.0.0.0/0, natGatewayId: NatGateway/nat, routeTableId: RouteTable/private}
      options: {}
    aws:ec2/route:Route::public:
      after: ['aws:ec2/internetGateway:InternetGateway::internet', 'aws:ec2/routeTable:RouteTable::public']
      inputs: {destinationCidrBlock: 0.0.0.0/0, gatewayId: InternetGateway/internet, routeTableId: RouteTable/public}
      options: {}
    aws:ec2/routeTable:RouteTable::private:
      after: ['aws:ec2/vpc:Vpc::vpc']
      inputs:
        tags: {}
        vpcId: Vpc/vpc
      options: {}
    aws:ec2/routeTable:RouteTable::public:
      after: ['aws:ec2/vpc:Vpc::vpc']
      inputs:
        tags: {}
        vpcId: Vpc/vpc
      options: {}
    aws:ec2/routeTableAssociation:RouteTableAssociation::private-0:
      after: ['aws:ec2/routeTable:RouteTable::private', 'aws:ec2/subnet:Subnet::private-0']
      inputs: {routeTableId: RouteTable/private, subnetId: Subnet/private-0}
      options: {}
    aws:ec2/routeTableAssociation:RouteTableAssociation::private-1:
      after: ['aws:ec2/routeTable:RouteTable::private', 'aws:ec2/subnet:Subnet::private-1']
      inputs: {routeTableId: RouteTable/private, subnetId: Subnet/private-1}
      options: {}
    aws:ec2/routeTableAssociation:RouteTableAssociation::private-2:
      after: ['aws:ec2/routeTable:RouteTable::private', 'aws:ec2/subnet:Subnet::private-2']
      inputs: {routeTableId: RouteTable/private, subnetId: Subnet/private-2}
      options: {}
    aws:ec2/routeTableAssociation:RouteTableAssociation::public-0:
      after: ['aws:ec2/routeTable:RouteTable::public', 'aws:ec2/subnet:Subnet::public-0']
      inputs: {routeTableId: RouteTable/public, subnetId: Subnet/public-0}
      options: {}
    aws:ec2/routeTableAssociation:RouteTableAssociation::public-1:
      after: ['aws:ec2/routeTable:RouteTable::public', 'aws:ec2/subnet:Subnet::public-1']
      inputs: {routeTableId: RouteTable/public, subnetId: Subnet/public-1}
      options: {}
    aws:ec2/routeTableAssociation:RouteTableAssociation::public-2:
      after: ['aws:ec2/routeTable:RouteTable::public', 'aws:ec2/subnet:Subnet::public-2']
      inputs: {routeTableId: RouteTable/public, subnetId: Subnet/public-2}
      options: {}
    aws:ec2/subnet:Subnet::private-0:
      after: ['aws:ec2/vpc:Vpc::vpc']
      inputs:
        availabilityZone: us-west-2a
        cidrBlock: 10.0.0.0/19
        tags: {kubernetes.io/role/internal-elb: '1'}
        vpcId: Vpc/vpc
      options:
        ignoreChanges: [availabilityZone]
    aws:ec2/subnet:Subnet::private-1:
      after: ['aws:ec2/vpc:Vpc::vpc']
      inputs:
        availabilityZone: us-west-2b
        cidrBlock: 10.0.32.0/19
        tags: {kubernetes.io/role/internal-elb: '1'}
        vpcId: Vpc/vpc
      options:
        ignoreChanges: [availabilityZone]
    aws:ec2/subnet:Subnet::private-2:
      after: ['aws:ec2/vpc:Vpc::vpc']
      inputs:
        availabilityZone: us-west-2c
        cidrBlock: 10.0.64.0/19
        tags: {kubernetes.io/role/internal-elb: '1'}
        vpcId: Vpc/vpc
      options:
        ignoreChanges: [availabilityZone]
    aws:ec2/subnet:Subnet::public-0:
      after: ['aws:ec2/vpc:Vpc::vpc']
      inputs:
        availabilityZone: us-west-2a
        cidrBlock: 10.0.224.0/21
        tags: {kubernetes.io/role/elb: '1'}
        vpcId: Vpc/vpc
      options:
        ignoreChanges: [availabilityZone]
    aws:ec2/subnet:Subnet::public-1:
      after: ['aws:ec2/vpc:Vpc::vpc']
      inputs:
        availabilityZone: us-west-2b
        cidrBlock: 10.0.232.0/21
        tags: {kubernetes.io/role/elb: '1'}
        vpcId: Vpc/vpc
      options:
        ignoreChanges: [availabilityZone]
    aws:ec2/subnet:Subnet::public-2:
      after: ['aws:ec2/vpc:Vpc::vpc']
      inputs:
        availabilityZone: us-west-2c
        cidrBlock: 10.0.240.0/21
        tags: {kubernetes.io/role/elb: '1'}
        vpcId: Vpc/vpc
      options:
        ignoreChanges: [availabilityZone]
    aws:ec2/vpc:Vpc::vpc:
      after: []
      inputs:
        cidrBlock: 10.0.0.0/16
        enableDnsHostnames: true
        tags: {}
      options: {}
    aws:eks/nodeGroup:NodeGroup::system:
      after: ['aws:ec2/subnet:Subnet::private-0', 'aws:ec2/subnet:Subnet::private-1', 'aws:ec2/subnet:Subnet::private-2', 'aws:iam/role:Role::system', 'aws:iam/rolePolicyAttachment:RolePolicyAttachment::system-AmazonEC2ContainerRegistryPullOnly',
        'aws:iam/rolePolicyAttachment:RolePolicyAttachment::system-AmazonEKSWorkerNodePolicy', 'aws:iam/rolePolicyAttachment:RolePolicyAttachment::system-AmazonEKS_CNI_Policy', 'eks:index:Cluster::cluster']
      inputs:
        amiType: AL2023_x86_64_STANDARD
        clusterName: eks-gpu-autoscaled
        instanceTypes: [m6i.large]
        nodeGroupNamePrefix: system-
        nodeRoleArn: arn:aws:iam::111122223333:role/eks-gpu-system-20260101000000000000000001
        scalingConfig: {desiredSize: 2, maxSize: 2, minSize: 2}
        subnetIds: [Subnet/private-0, Subnet/private-1, Subnet/private-2]
        tags: {}
        version: '1.35'
      options: {}
    aws:iam/role:Role::system:
      after: []
      inputs:
        assumeRolePolicy: '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": "sts:AssumeRole", "Principal": {"Service": "ec2.amazonaws.com"}}]}'
        namePrefix: eks-gpu-system-
        tags: {}
      options: {}
    aws:iam/rolePolicyAttachment:RolePolicyAttachment::system-AmazonEC2ContainerRegistryPullOnly:
      after: ['aws:iam/role:Role::system']
      inputs: {policyArn: 'arn:aws:iam::aws:policy/AmazonEC2ContainerRegistryPullOnly', role: eks-gpu-system-20260101000000000000000001}
      options: {}
    aws:iam/rolePolicyAttachment:RolePolicyAttachment::system-AmazonEKSWorkerNodePolicy:
      after: ['aws:iam/role:Role::system']
      inputs: {policyArn: 'arn:aws:iam::aws:policy/AmazonEKSWorkerNodePolicy', role: eks-gpu-system-20260101000000000000000001}
      options: {}
    aws:iam/rolePolicyAttachment:RolePolicyAttachment::system-AmazonEKS_CNI_Policy:
      after: ['aws:iam/role:Role::system']
      inputs: {policyArn: 'arn:aws:iam::aws:policy/AmazonEKS_CNI_Policy', role: eks-gpu-system-20260101000000000000000001}
      options: {}
    eks-gpu:index:GpuFleet$aws:autoscaling/tag:Tag::serve-6c6a0b9c-k8s.io/cluster-autoscaler/node-template/label/eks-gpu/group:
      after: ['eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::serve-6c6a0b9c', 'eks:index:Cluster::cluster']
      inputs:
        autoscalingGroupName: eks-serve-d8b15637-eb480a35-20260101000000000000000001
        tag: {key: k8s.io/cluster-autoscaler/node-template/label/eks-gpu/group, propagateAtLaunch: false, value: serve}
      options: {deleteBeforeReplace: false, deletedWith: 'urn:pulumi:autoscaled::eks-gpu::eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::serve-6c6a0b9c'}
    ? eks-gpu:index:GpuFleet$aws:autoscaling/tag:Tag::serve-6c6a0b9c-k8s.io/cluster-autoscaler/node-template/label/k8s.amazonaws.com/accelerator
    : after: ['eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::serve-6c6a0b9c', 'eks:index:Cluster::cluster']
      inputs:
        autoscalingGroupName: eks-serve-d8b15637-eb480a35-20260101000000000000000001
        tag: {key: k8s.io/cluster-autoscaler/node-template/label/k8s.amazonaws.com/accelerator, propagateAtLaunch: false, value: nvidia-l4}
      options: {deleteBeforeReplace: false, deletedWith: 'urn:pulumi:autoscaled::eks-gpu::eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::serve-6c6a0b9c'}
    ? eks-gpu:index:GpuFleet$aws:autoscaling/tag:Tag::serve-6c6a0b9c-k8s.io/cluster-autoscaler/node-template/label/nvidia.com/gpu.present
    : after: ['eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::serve-6c6a0b9c', 'eks:index:Cluster::cluster']
      inputs:
        autoscalingGroupName: eks-serve-d8b15637-eb480a35-20260101000000000000000001
        tag: {key: k8s.io/cluster-autoscaler/node-template/label/nvidia.com/gpu.present, propagateAtLaunch: false, value: 'true'}
      options: {deleteBeforeReplace: false, deletedWith: 'urn:pulumi:autoscaled::eks-gpu::eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::serve-6c6a0b9c'}
    ? eks-gpu:index:GpuFleet$aws:autoscaling/tag:Tag::serve-6c6a0b9c-k8s.io/cluster-autoscaler/node-template/resources/ephemeral-storage
    : after: ['eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::serve-6c6a0b9c', 'eks:index:Cluster::cluster']
      inputs:
        autoscalingGroupName: eks-serve-d8b15637-eb480a35-20260101000000000000000001
        tag: {key: k8s.io/cluster-autoscaler/node-template/resources/ephemeral-storage, propagateAtLaunch: false, value: 200G}
      options: {deleteBeforeReplace: false, deletedWith: 'urn:pulumi:autoscaled::eks-gpu::eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::serve-6c6a0b9c'}
    ? eks-gpu:index:GpuFleet$aws:autoscaling/tag:Tag::serve-6c6a0b9c-k8s.io/cluster-autoscaler/node-template/resources/nvidia.com/gpu
    : after: ['eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::serve-6c6a0b9c', 'eks:index:Cluster::cluster']
      inputs:
        autoscalingGroupName: eks-serve-d8b15637-eb480a35-20260101000000000000000001
        tag: {key: k8s.io/cluster-autoscaler/node-template/resources/nvidia.com/gpu, propagateAtLaunch: false, value: '1'}
      options: {deleteBeforeReplace: false, deletedWith: 'urn:pulumi:autoscaled::eks-gpu::eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::serve-6c6a0b9c'}
    ? eks-gpu:index:GpuFleet$aws:autoscaling/tag:Tag::serve-6c6a0b9c-k8s.io/cluster-autoscaler/node-template/taint/nvidia.com/gpu
    : after: ['eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::serve-6c6a0b9c', 'eks:index:Cluster::cluster']
      inputs:
        autoscalingGroupName: eks-serve-d8b15637-eb480a35-20260101000000000000000001
        tag: {key: k8s.io/cluster-autoscaler/node-template/taint/nvidia.com/gpu, propagateAtLaunch: false, value: 'true:NoSchedule'}
      options: {deleteBeforeReplace: false, deletedWith: 'urn:pulumi:autoscaled::eks-gpu::eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::serve-6c6a0b9c'}
    eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::serve-6c6a0b9c:
      after: ['eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d', 'eks:index:Cluster::cluster']
      inputs:
        blockDeviceMappings:
        - deviceName: /dev/xvda
          ebs: {deleteOnTermination: 'true', encrypted: 'true', volumeType: gp3}
        - deviceName: /dev/xvdb
          ebs: {deleteOnTermination: 'true', encrypted: 'true', volumeSize: 200, volumeType: gp3}
        metadataOptions: {httpEndpoint: enabled, httpProtocolIpv6: disabled, httpPutResponseHopLimit: 1, httpTokens: required}
        namePrefix: serve-d8b15637-52aa632c-
        userData:
          decoded: |
            [settings.kubernetes.node-taints]
            "startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu" = [
                ":NoSchedule",
            ]
        vpcSecurityGroupIds: [sg-cluster]
      options:
        deleteBeforeReplace: false
        ignoreChanges: [tagSpecifications, tags]
    eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::serve-6c6a0b9c:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::serve-6c6a0b9c', 'eks-gpu:index:GpuFleet$aws:iam/role:Role::serve-6c6a0b9c', 'eks-gpu:index:GpuFleet$aws:iam/rolePolicy:RolePolicy::serve-6c6a0b9c',
        'eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::serve-6c6a0b9c-cni', 'eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::serve-6c6a0b9c-registry',
        'eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::serve-6c6a0b9c-worker', 'eks:index:Cluster::cluster']
      inputs:
        amiType: BOTTLEROCKET_x86_64_NVIDIA
        capacityType: ON_DEMAND
        clusterName: eks-gpu-autoscaled
        instanceTypes: [g6.xlarge]
        labels: {eks-gpu/fleet: 36bbf594, eks-gpu/gate: 'true', eks-gpu/generation: eb480a35, eks-gpu/group: serve, k8s.amazonaws.com/accelerator: nvidia-l4, nvidia.com/gpu.deploy.operands: 'false', nvidia.com/gpu.present: 'true'}
        launchTemplate: {id: LaunchTemplate/serve-6c6a0b9c, version: '1'}
        nodeGroupNamePrefix: serve-d8b15637-eb480a35-1-
        nodeRepairConfig: {enabled: false}
        nodeRoleArn: arn:aws:iam::111122223333:role/serve-d8b15637-20260101000000000000000001
        scalingConfig: {desiredSize: 1, maxSize: 8, minSize: 1}
        subnetIds: [Subnet/private-0, Subnet/private-1, Subnet/private-2]
        tags: {eks-gpu/pins: 1.35 any replace, eks-gpu/range: 1-8, eks-gpu/template: 52aa632c, eks-gpu/template-format: 3 gated, eks-gpu/zones: us-west-2a us-west-2b us-west-2c}
        taints:
        - {effect: NO_SCHEDULE, key: nvidia.com/gpu, value: 'true'}
        - {effect: NO_SCHEDULE, key: startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu}
        updateConfig: {maxUnavailable: 1, updateStrategy: DEFAULT}
        version: '1.35'
      options:
        deleteBeforeReplace: false
        ignoreChanges: [nodeGroupNamePrefix, scalingConfig, releaseVersion, version]
        replaceOnChanges: [launchTemplate.version, releaseVersion, version]
    eks-gpu:index:GpuFleet$aws:iam/role:Role::serve-6c6a0b9c:
      after: ['eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d', 'eks:index:Cluster::cluster']
      inputs: {assumeRolePolicy: '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": "sts:AssumeRole", "Principal": {"Service": "ec2.amazonaws.com"}}]}', namePrefix: serve-d8b15637-}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:iam/rolePolicy:RolePolicy::serve-6c6a0b9c:
      after: ['eks-gpu:index:GpuFleet$aws:iam/role:Role::serve-6c6a0b9c', 'eks:index:Cluster::cluster']
      inputs: {name: cni, policy: '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": ["ec2:DescribeInstances", "ec2:DescribeInstanceTypes", "ec2:DescribeNetworkInterfaces", "ec2:DescribeTags"],
          "Resource": "*"}]}', role: serve-d8b15637-20260101000000000000000001}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::serve-6c6a0b9c-cni:
      after: ['eks-gpu:index:GpuFleet$aws:iam/role:Role::serve-6c6a0b9c', 'eks:index:Cluster::cluster']
      inputs: {policyArn: 'arn:aws:iam::aws:policy/AmazonEKS_CNI_Policy', role: serve-d8b15637-20260101000000000000000001}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::serve-6c6a0b9c-registry:
      after: ['eks-gpu:index:GpuFleet$aws:iam/role:Role::serve-6c6a0b9c', 'eks:index:Cluster::cluster']
      inputs: {policyArn: 'arn:aws:iam::aws:policy/AmazonEC2ContainerRegistryPullOnly', role: serve-d8b15637-20260101000000000000000001}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::serve-6c6a0b9c-worker:
      after: ['eks-gpu:index:GpuFleet$aws:iam/role:Role::serve-6c6a0b9c', 'eks:index:Cluster::cluster']
      inputs: {policyArn: 'arn:aws:iam::aws:policy/AmazonEKSWorkerNodePolicy', role: serve-d8b15637-20260101000000000000000001}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:Deployment::gpu-ed5d-gate:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator']
      inputs:
        apiVersion: apps/v1
        kind: Deployment
        metadata.name: gate
        metadata.namespace: eks-gpu-gpu-36bbf594-validation
        spec.selector:
          matchLabels: {app.kubernetes.io/name: eks-gpu-gate}
      options:
        ignoreChanges: ['metadata.annotations["eks-gpu/restored-at"]']
        provider: eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d
    eks-gpu:index:GpuFleet$kubernetes:core/v1:ConfigMap::validated-serve-eb480a35:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::serve-6c6a0b9c', 'eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::serve-6c6a0b9c', 'eks-gpu:index:GpuFleet$kubernetes:apps/v1:Deployment::gpu-ed5d-gate',
        'eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator', 'eks:index:Cluster::cluster']
      inputs:
        apiVersion: v1
        data: {node-labels.json: '{"eks-gpu/generation": "eb480a35", "eks.amazonaws.com/sourceLaunchTemplateId": "LaunchTemplate/serve-6c6a0b9c", "eks.amazonaws.com/sourceLaunchTemplateVersion": "1"}',
          spec.json: '{"builtin_plugin":true,"canary":false,"driver_version":null,"efa_per_node":{},"exact_count":true,"exact_efa":true,"fail_fast":true,"gpus_per_node":{"g6.xlarge":1},"guard_priority_class":"","has_custom_image":false,"image":"public.ecr.aws/docker/library/python:3.13-slim@sha256:e48f59cdba69a3cbd9ed2cf0f348d90d45a8d350d98134cf1070bc106ee9ed90","is_gated":true,"launch_template_version":null,"mig_profile":null,"mig_slice":null,"min_cuda_version":null,"min_nodes":0,"mps":false,"name":"serve","namespace":"eks-gpu-gpu-36bbf594-validation","node_group":"serve-d8b15637-eb480a35-20260101000000000000000001","node_names":[],"node_pool":null,"only_gpu_nodes":false,"physical_gpus":{},"plugin_image":null,"priority_class":"eks-gpu-gpu-36bbf594-validation-probe","probe_config_map":"probe","probes_cordoned_nodes":true,"read_only":false,"selector":{"eks-gpu/fleet":"36bbf594","eks-gpu/group":"serve"},"selector_expression":"","settings":"053af29ff6aac208","shared":false,"strict":false,"timeout_seconds":900,"tolerations":[{"operator":"Exists"}],"trial_pool":null,"under_operator":false,"writes_records":true}'}
        immutable: true
        kind: ConfigMap
        metadata.namespace: eks-gpu-gpu-36bbf594-validation
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator:
      after: ['eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs: {apiVersion: v1, kind: Namespace, metadata.name: eks-gpu-gpu-36bbf594-validation}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d:
      after: ['eks:index:Cluster::cluster']
      inputs: {clusterIdentifier: 'arn:aws:eks:us-west-2:111122223333:cluster/eks-gpu-autoscaled'}
      options: {}
    eks-gpu:index:GpuFleet::gpu:
      after: ['aws:eks/nodeGroup:NodeGroup::system']
      inputs: {}
      options: {}
    eks:index:Cluster::cluster:
      after: ['aws:ec2/route:Route::private', 'aws:ec2/route:Route::public', 'aws:ec2/routeTableAssociation:RouteTableAssociation::private-0', 'aws:ec2/routeTableAssociation:RouteTableAssociation::private-1',
        'aws:ec2/routeTableAssociation:RouteTableAssociation::private-2', 'aws:ec2/routeTableAssociation:RouteTableAssociation::public-0', 'aws:ec2/routeTableAssociation:RouteTableAssociation::public-1',
        'aws:ec2/routeTableAssociation:RouteTableAssociation::public-2', 'aws:ec2/subnet:Subnet::private-0', 'aws:ec2/subnet:Subnet::private-1', 'aws:ec2/subnet:Subnet::private-2', 'aws:ec2/vpc:Vpc::vpc']
      inputs:
        authenticationMode: API
        endpointPrivateAccess: true
        endpointPublicAccess: true
        name: eks-gpu-autoscaled
        privateSubnetIds: [Subnet/private-0, Subnet/private-1, Subnet/private-2]
        skipDefaultNodeGroup: true
        skipDefaultSecurityGroups: true
        tags: {}
        version: '1.35'
        vpcId: Vpc/vpc
      options: {}
  components:
    ? eks-gpu:index:GpuFleet$aws:autoscaling/tag:Tag::al2023-shared-b39a66f5-k8s.io/cluster-autoscaler/node-template/label/eks-gpu/group
    : after: ['eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::al2023-shared-b39a66f5']
      inputs:
        autoscalingGroupName: eks-al2023-shared-4995a40a-c909564e-20260101000000000000000001
        tag: {key: k8s.io/cluster-autoscaler/node-template/label/eks-gpu/group, propagateAtLaunch: false, value: al2023-shared}
      options: {deleteBeforeReplace: false, deletedWith: 'urn:pulumi:stack::project::eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::al2023-shared-b39a66f5'}
    ? eks-gpu:index:GpuFleet$aws:autoscaling/tag:Tag::al2023-shared-b39a66f5-k8s.io/cluster-autoscaler/node-template/label/k8s.amazonaws.com/accelerator
    : after: ['eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::al2023-shared-b39a66f5']
      inputs:
        autoscalingGroupName: eks-al2023-shared-4995a40a-c909564e-20260101000000000000000001
        tag: {key: k8s.io/cluster-autoscaler/node-template/label/k8s.amazonaws.com/accelerator, propagateAtLaunch: false, value: nvidia-a10g}
      options: {deleteBeforeReplace: false, deletedWith: 'urn:pulumi:stack::project::eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::al2023-shared-b39a66f5'}
    ? eks-gpu:index:GpuFleet$aws:autoscaling/tag:Tag::al2023-shared-b39a66f5-k8s.io/cluster-autoscaler/node-template/label/nvidia.com/gpu.present
    : after: ['eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::al2023-shared-b39a66f5']
      inputs:
        autoscalingGroupName: eks-al2023-shared-4995a40a-c909564e-20260101000000000000000001
        tag: {key: k8s.io/cluster-autoscaler/node-template/label/nvidia.com/gpu.present, propagateAtLaunch: false, value: 'true'}
      options: {deleteBeforeReplace: false, deletedWith: 'urn:pulumi:stack::project::eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::al2023-shared-b39a66f5'}
    ? eks-gpu:index:GpuFleet$aws:autoscaling/tag:Tag::al2023-shared-b39a66f5-k8s.io/cluster-autoscaler/node-template/resources/ephemeral-storage
    : after: ['eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::al2023-shared-b39a66f5']
      inputs:
        autoscalingGroupName: eks-al2023-shared-4995a40a-c909564e-20260101000000000000000001
        tag: {key: k8s.io/cluster-autoscaler/node-template/resources/ephemeral-storage, propagateAtLaunch: false, value: 200G}
      options: {deleteBeforeReplace: false, deletedWith: 'urn:pulumi:stack::project::eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::al2023-shared-b39a66f5'}
    ? eks-gpu:index:GpuFleet$aws:autoscaling/tag:Tag::al2023-shared-b39a66f5-k8s.io/cluster-autoscaler/node-template/resources/nvidia.com/gpu
    : after: ['eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::al2023-shared-b39a66f5']
      inputs:
        autoscalingGroupName: eks-al2023-shared-4995a40a-c909564e-20260101000000000000000001
        tag: {key: k8s.io/cluster-autoscaler/node-template/resources/nvidia.com/gpu, propagateAtLaunch: false, value: '2'}
      options: {deleteBeforeReplace: false, deletedWith: 'urn:pulumi:stack::project::eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::al2023-shared-b39a66f5'}
    ? eks-gpu:index:GpuFleet$aws:autoscaling/tag:Tag::al2023-shared-b39a66f5-k8s.io/cluster-autoscaler/node-template/taint/nvidia.com/gpu
    : after: ['eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::al2023-shared-b39a66f5']
      inputs:
        autoscalingGroupName: eks-al2023-shared-4995a40a-c909564e-20260101000000000000000001
        tag: {key: k8s.io/cluster-autoscaler/node-template/taint/nvidia.com/gpu, propagateAtLaunch: false, value: 'true:NoSchedule'}
      options: {deleteBeforeReplace: false, deletedWith: 'urn:pulumi:stack::project::eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::al2023-shared-b39a66f5'}
    eks-gpu:index:GpuFleet$aws:autoscaling/tag:Tag::al2023-shared-b39a66f5-owner:
      after: ['eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::al2023-shared-b39a66f5']
      inputs:
        autoscalingGroupName: eks-al2023-shared-4995a40a-c909564e-20260101000000000000000001
        tag: {key: owner, propagateAtLaunch: true, value: x}
      options: {deleteBeforeReplace: false, deletedWith: 'urn:pulumi:stack::project::eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::al2023-shared-b39a66f5'}
    eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::al2-6123d760:
      after: ['eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        blockDeviceMappings:
        - deviceName: /dev/xvda
          ebs: {deleteOnTermination: 'true', encrypted: 'true', volumeSize: 200, volumeType: gp3}
        metadataOptions: {httpEndpoint: enabled, httpProtocolIpv6: disabled, httpPutResponseHopLimit: 1, httpTokens: required}
        namePrefix: al2-c2fb427d-284e2081-
        userData:
          decoded: |
            Content-Type: multipart/mixed; boundary="eks-gpu-boundary"
            MIME-Version: 1.0

            --eks-gpu-boundary
            MIME-Version: 1.0
            Content-Type: text/x-shellscript; charset="utf-8"
            Content-Transfer-Encoding: base64

            IyEvYmluL2Jhc2gKZWNobyDDqQo=

            --eks-gpu-boundary
            Content-Type: text/x-shellscript
            MIME-Version: 1.0

            #!/bin/bash
            set -euo pipefail
            /bin/setup-local-disks raid0

            --eks-gpu-boundary--
        vpcSecurityGroupIds: [sg-cluster]
      options:
        deleteBeforeReplace: false
        ignoreChanges: [tagSpecifications, tags]
    eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::al2023-shared-b39a66f5:
      after: ['eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        blockDeviceMappings:
        - deviceName: /dev/xvda
          ebs: {deleteOnTermination: 'true', encrypted: 'true', volumeSize: 200, volumeType: gp3}
        metadataOptions: {httpEndpoint: enabled, httpProtocolIpv6: disabled, httpPutResponseHopLimit: 1, httpTokens: required}
        namePrefix: al2023-shared-4995a40a-c61ad300-
        tagSpecifications:
        - resourceType: instance
          tags: {owner: x}
        - resourceType: volume
          tags: {owner: x}
        tags: {owner: x}
        userData:
          decoded: |
            Content-Type: multipart/mixed; boundary="eks-gpu-boundary"
            MIME-Version: 1.0

            --eks-gpu-boundary
            Content-Type: application/node.eks.aws
            MIME-Version: 1.0

            apiVersion: node.eks.aws/v1alpha1
            kind: NodeConfig
            spec:
              kubelet:
                config:
                  registerWithTaints:
                  - effect: NoSchedule
                    key: startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu

            --eks-gpu-boundary--
        vpcSecurityGroupIds: [sg-cluster]
      options:
        deleteBeforeReplace: false
        ignoreChanges: [tagSpecifications, tags]
    eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::block-def3f9e6:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/securityGroup:SecurityGroup::block-def3f9e6-efa', 'eks-gpu:index:GpuFleet$aws:vpc/securityGroupEgressRule:SecurityGroupEgressRule::block-def3f9e6-efa', 'eks-gpu:index:GpuFleet$aws:vpc/securityGroupIngressRule:SecurityGroupIngressRule::block-def3f9e6-efa']
      inputs:
        blockDeviceMappings:
        - deviceName: /dev/xvda
          ebs: {deleteOnTermination: 'true', encrypted: 'true', kmsKeyId: 'arn:aws:kms:us-west-2:111122223333:key/k', volumeSize: 200, volumeType: gp3}
        capacityReservationSpecification:
          capacityReservationTarget: {capacityReservationId: cr-0block}
        instanceMarketOptions: {marketType: capacity-block}
        instanceType: p5.48xlarge
        metadataOptions: {httpEndpoint: enabled, httpProtocolIpv6: disabled, httpPutResponseHopLimit: 1, httpTokens: required}
        namePrefix: block-ed86e09d-c1c2df92-
        networkInterfaces:
        - deleteOnTermination: 'true'
          deviceIndex: 0
          interfaceType: efa
          networkCardIndex: 0
          securityGroups: [SecurityGroup/block-def3f9e6-efa, sg-cluster]
        - deleteOnTermination: 'true'
          deviceIndex: 0
          interfaceType: efa-only
          networkCardIndex: 1
          securityGroups: [SecurityGroup/block-def3f9e6-efa, sg-cluster]
        - deleteOnTermination: 'true'
          deviceIndex: 0
          interfaceType: efa-only
          networkCardIndex: 2
          securityGroups: [SecurityGroup/block-def3f9e6-efa, sg-cluster]
        - deleteOnTermination: 'true'
          deviceIndex: 0
          interfaceType: efa-only
          networkCardIndex: 3
          securityGroups: [SecurityGroup/block-def3f9e6-efa, sg-cluster]
        - deleteOnTermination: 'true'
          deviceIndex: 0
          interfaceType: efa-only
          networkCardIndex: 4
          securityGroups: [SecurityGroup/block-def3f9e6-efa, sg-cluster]
        - deleteOnTermination: 'true'
          deviceIndex: 0
          interfaceType: efa-only
          networkCardIndex: 5
          securityGroups: [SecurityGroup/block-def3f9e6-efa, sg-cluster]
        - deleteOnTermination: 'true'
          deviceIndex: 0
          interfaceType: efa-only
          networkCardIndex: 6
          securityGroups: [SecurityGroup/block-def3f9e6-efa, sg-cluster]
        - deleteOnTermination: 'true'
          deviceIndex: 0
          interfaceType: efa-only
          networkCardIndex: 7
          securityGroups: [SecurityGroup/block-def3f9e6-efa, sg-cluster]
        - deleteOnTermination: 'true'
          deviceIndex: 0
          interfaceType: efa-only
          networkCardIndex: 8
          securityGroups: [SecurityGroup/block-def3f9e6-efa, sg-cluster]
        - deleteOnTermination: 'true'
          deviceIndex: 0
          interfaceType: efa-only
          networkCardIndex: 9
          securityGroups: [SecurityGroup/block-def3f9e6-efa, sg-cluster]
        - deleteOnTermination: 'true'
          deviceIndex: 0
          interfaceType: efa-only
          networkCardIndex: 10
          securityGroups: [SecurityGroup/block-def3f9e6-efa, sg-cluster]
        - deleteOnTermination: 'true'
          deviceIndex: 0
          interfaceType: efa-only
          networkCardIndex: 11
          securityGroups: [SecurityGroup/block-def3f9e6-efa, sg-cluster]
        - deleteOnTermination: 'true'
          deviceIndex: 0
          interfaceType: efa-only
          networkCardIndex: 12
          securityGroups: [SecurityGroup/block-def3f9e6-efa, sg-cluster]
        - deleteOnTermination: 'true'
          deviceIndex: 0
          interfaceType: efa-only
          networkCardIndex: 13
          securityGroups: [SecurityGroup/block-def3f9e6-efa, sg-cluster]
        - deleteOnTermination: 'true'
          deviceIndex: 0
          interfaceType: efa-only
          networkCardIndex: 14
          securityGroups: [SecurityGroup/block-def3f9e6-efa, sg-cluster]
        - deleteOnTermination: 'true'
          deviceIndex: 0
          interfaceType: efa-only
          networkCardIndex: 15
          securityGroups: [SecurityGroup/block-def3f9e6-efa, sg-cluster]
        - deleteOnTermination: 'true'
          deviceIndex: 0
          interfaceType: efa-only
          networkCardIndex: 16
          securityGroups: [SecurityGroup/block-def3f9e6-efa, sg-cluster]
        - deleteOnTermination: 'true'
          deviceIndex: 0
          interfaceType: efa-only
          networkCardIndex: 17
          securityGroups: [SecurityGroup/block-def3f9e6-efa, sg-cluster]
        - deleteOnTermination: 'true'
          deviceIndex: 0
          interfaceType: efa-only
          networkCardIndex: 18
          securityGroups: [SecurityGroup/block-def3f9e6-efa, sg-cluster]
        - deleteOnTermination: 'true'
          deviceIndex: 0
          interfaceType: efa-only
          networkCardIndex: 19
          securityGroups: [SecurityGroup/block-def3f9e6-efa, sg-cluster]
        - deleteOnTermination: 'true'
          deviceIndex: 0
          interfaceType: efa-only
          networkCardIndex: 20
          securityGroups: [SecurityGroup/block-def3f9e6-efa, sg-cluster]
        - deleteOnTermination: 'true'
          deviceIndex: 0
          interfaceType: efa-only
          networkCardIndex: 21
          securityGroups: [SecurityGroup/block-def3f9e6-efa, sg-cluster]
        - deleteOnTermination: 'true'
          deviceIndex: 0
          interfaceType: efa-only
          networkCardIndex: 22
          securityGroups: [SecurityGroup/block-def3f9e6-efa, sg-cluster]
        - deleteOnTermination: 'true'
          deviceIndex: 0
          interfaceType: efa-only
          networkCardIndex: 23
          securityGroups: [SecurityGroup/block-def3f9e6-efa, sg-cluster]
        - deleteOnTermination: 'true'
          deviceIndex: 0
          interfaceType: efa-only
          networkCardIndex: 24
          securityGroups: [SecurityGroup/block-def3f9e6-efa, sg-cluster]
        - deleteOnTermination: 'true'
          deviceIndex: 0
          interfaceType: efa-only
          networkCardIndex: 25
          securityGroups: [SecurityGroup/block-def3f9e6-efa, sg-cluster]
        - deleteOnTermination: 'true'
          deviceIndex: 0
          interfaceType: efa-only
          networkCardIndex: 26
          securityGroups: [SecurityGroup/block-def3f9e6-efa, sg-cluster]
        - deleteOnTermination: 'true'
          deviceIndex: 0
          interfaceType: efa-only
          networkCardIndex: 27
          securityGroups: [SecurityGroup/block-def3f9e6-efa, sg-cluster]
        - deleteOnTermination: 'true'
          deviceIndex: 0
          interfaceType: efa-only
          networkCardIndex: 28
          securityGroups: [SecurityGroup/block-def3f9e6-efa, sg-cluster]
        - deleteOnTermination: 'true'
          deviceIndex: 0
          interfaceType: efa-only
          networkCardIndex: 29
          securityGroups: [SecurityGroup/block-def3f9e6-efa, sg-cluster]
        - deleteOnTermination: 'true'
          deviceIndex: 0
          interfaceType: efa-only
          networkCardIndex: 30
          securityGroups: [SecurityGroup/block-def3f9e6-efa, sg-cluster]
        - deleteOnTermination: 'true'
          deviceIndex: 0
          interfaceType: efa-only
          networkCardIndex: 31
          securityGroups: [SecurityGroup/block-def3f9e6-efa, sg-cluster]
        userData:
          decoded: |
            Content-Type: multipart/mixed; boundary="eks-gpu-boundary"
            MIME-Version: 1.0

            --eks-gpu-boundary
            Content-Type: application/node.eks.aws
            MIME-Version: 1.0

            apiVersion: node.eks.aws/v1alpha1
            kind: NodeConfig
            spec:
              kubelet:
                config:
                  registerWithTaints:
                  - effect: NoSchedule
                    key: startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu

            --eks-gpu-boundary--
      options:
        deleteBeforeReplace: false
        ignoreChanges: [tagSpecifications, tags]
    eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::bottlerocket-203c9527:
      after: ['eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        blockDeviceMappings:
        - deviceName: /dev/xvda
          ebs: {deleteOnTermination: 'true', encrypted: 'true', volumeType: gp3}
        - deviceName: /dev/xvdb
          ebs: {deleteOnTermination: 'true', encrypted: 'true', volumeSize: 200, volumeType: gp3}
        metadataOptions: {httpEndpoint: enabled, httpProtocolIpv6: disabled, httpPutResponseHopLimit: 1, httpTokens: required}
        namePrefix: bottlerocket-b8f145e9-16e752b3-
        userData:
          decoded: |
            [settings.kubernetes.node-taints]
            "startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu" = [
                ":NoSchedule",
            ]
        vpcSecurityGroupIds: [sg-cluster]
      options:
        deleteBeforeReplace: false
        ignoreChanges: [tagSpecifications, tags]
    eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::bottlerocket-shared-69031766:
      after: ['eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        blockDeviceMappings:
        - deviceName: /dev/xvda
          ebs: {deleteOnTermination: 'true', encrypted: 'true', volumeType: gp3}
        - deviceName: /dev/xvdb
          ebs: {deleteOnTermination: 'true', encrypted: 'true', volumeSize: 200, volumeType: gp3}
        metadataOptions: {httpEndpoint: enabled, httpProtocolIpv6: disabled, httpPutResponseHopLimit: 1, httpTokens: required}
        namePrefix: bottlerocket-sh-f422de1f-f6cebf7f-
        userData:
          decoded: |
            [settings.bootstrap-commands.local-nvme]
            commands = [
                [
                    "apiclient",
                    "ephemeral-storage",
                    "init",
                ],
                [
                    "apiclient",
                    "ephemeral-storage",
                    "bind",
                    "--dirs",
                    "/var/lib/containerd",
                    "/var/lib/kubelet",
                    "/var/log/pods",
                ],
            ]
            essential = true
            mode = "always"

            [settings.kernel.sysctl]
            "vm.max_map_count" = "262144"

            [settings.kubelet-device-plugins.nvidia]
            device-partitioning-strategy = "mig"
            device-sharing-strategy = "time-slicing"

            [settings.kubelet-device-plugins.nvidia.mig.profile]
            "a100.40gb" = "1g.5gb"

            [settings.kubelet-device-plugins.nvidia.time-slicing]
            rename-by-default = false
            replicas = 2

            [settings.kubernetes.node-taints]
            "startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu" = [
                ":NoSchedule",
            ]
        vpcSecurityGroupIds: [sg-cluster]
      options:
        deleteBeforeReplace: false
        ignoreChanges: [tagSpecifications, tags]
    eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::custom-al2-2f837ab6:
      after: ['eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        blockDeviceMappings:
        - deviceName: /dev/xvda
          ebs: {deleteOnTermination: 'true', encrypted: 'true', volumeSize: 200, volumeType: gp3}
        imageId: ami-0custom
        metadataOptions: {httpEndpoint: enabled, httpProtocolIpv6: disabled, httpPutResponseHopLimit: 1, httpTokens: required}
        namePrefix: custom-al2-3a6fbd14-92446106-
        userData:
          decoded: |
            Content-Type: multipart/mixed; boundary="eks-gpu-boundary"
            MIME-Version: 1.0

            --eks-gpu-boundary
            Content-Type: text/x-shellscript
            MIME-Version: 1.0

            #!/bin/bash
            set -euo pipefail
            /etc/eks/bootstrap.sh ml --apiserver-endpoint https://ml.eks.example --b64-cluster-ca Q0E= --dns-cluster-ip 172.20.0.10 --kubelet-extra-args '--node-labels=eks-gpu/fleet=d9abf4bb,eks-gpu/gate=true,eks-gpu/generation=b0852cab,eks-gpu/group=custom-al2,nvidia.com/gpu.deploy.operands=false --register-with-taints=a:NoSchedule,b=2:NoExecute,nvidia.com/gpu=true:NoSchedule,startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu:NoSchedule' --local-disks raid0

            --eks-gpu-boundary--
        vpcSecurityGroupIds: [sg-cluster]
      options:
        deleteBeforeReplace: false
        ignoreChanges: [tagSpecifications, tags]
    eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::custom-al2023-d7a731c5:
      after: ['eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        blockDeviceMappings:
        - deviceName: /dev/xvda
          ebs: {deleteOnTermination: 'true', encrypted: 'true', volumeSize: 200, volumeType: gp3}
        imageId: ami-0custom
        metadataOptions: {httpEndpoint: enabled, httpProtocolIpv6: disabled, httpPutResponseHopLimit: 1, httpTokens: required}
        namePrefix: custom-al2023-dbfb4387-ad5c99f2-
        userData:
          decoded: |
            Content-Type: multipart/mixed; boundary="eks-gpu-boundary"
            MIME-Version: 1.0

            --eks-gpu-boundary
            Content-Type: application/node.eks.aws
            MIME-Version: 1.0

            apiVersion: node.eks.aws/v1alpha1
            kind: NodeConfig
            spec:
              cluster:
                apiServerEndpoint: https://ml.eks.example
                certificateAuthority: Q0E=
                cidr: 172.20.0.0/16
                name: ml
              instance:
                localStorage:
                  strategy: RAID0
              kubelet:
                flags:
                - --node-labels=eks-gpu/fleet=d9abf4bb,eks-gpu/gate=true,eks-gpu/generation=ccca2926,eks-gpu/group=custom-al2023,nvidia.com/gpu.deploy.operands=false
                - --register-with-taints=a:NoSchedule,b=2:NoExecute,nvidia.com/gpu=true:NoSchedule,startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu:NoSchedule

            --eks-gpu-boundary--
        vpcSecurityGroupIds: [sg-cluster]
      options:
        deleteBeforeReplace: false
        ignoreChanges: [tagSpecifications, tags]
    eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::custom-bottlerocket-282a1e24:
      after: ['eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        blockDeviceMappings:
        - deviceName: /dev/xvda
          ebs: {deleteOnTermination: 'true', encrypted: 'true', volumeType: gp3}
        - deviceName: /dev/xvdb
          ebs: {deleteOnTermination: 'true', encrypted: 'true', volumeSize: 200, volumeType: gp3}
        imageId: ami-0custom
        metadataOptions: {httpEndpoint: enabled, httpProtocolIpv6: disabled, httpPutResponseHopLimit: 1, httpTokens: required}
        namePrefix: custom-bottlero-77c12b0c-77245827-
        userData:
          decoded: |
            [settings.bootstrap-commands.local-nvme]
            commands = [
                [
                    "apiclient",
                    "ephemeral-storage",
                    "init",
                ],
                [
                    "apiclient",
                    "ephemeral-storage",
                    "bind",
                    "--dirs",
                    "/var/lib/containerd",
                    "/var/lib/kubelet",
                    "/var/log/pods",
                ],
            ]
            essential = true
            mode = "always"

            [settings.kubernetes]
            api-server = "https://ml.eks.example"
            cluster-certificate = "Q0E="
            cluster-dns-ip = "172.20.0.10"
            cluster-name = "ml"

            [settings.kubernetes.node-labels]
            "eks-gpu/fleet" = "d9abf4bb"
            "eks-gpu/gate" = "true"
            "eks-gpu/generation" = "7dd520f5"
            "eks-gpu/group" = "custom-bottlerocket"
            "nvidia.com/gpu.deploy.operands" = "false"

            [settings.kubernetes.node-taints]
            a = [
                ":NoSchedule",
            ]
            b = [
                "2:NoExecute",
            ]
            "nvidia.com/gpu" = [
                "true:NoSchedule",
            ]
            "startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu" = [
                ":NoSchedule",
            ]
        vpcSecurityGroupIds: [sg-cluster]
      options:
        deleteBeforeReplace: false
        ignoreChanges: [tagSpecifications, tags]
    eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::placed-57e22c65:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/placementGroup:PlacementGroup::placed-57e22c65', 'eks-gpu:index:GpuFleet$aws:ec2/securityGroup:SecurityGroup::placed-57e22c65-efa', 'eks-gpu:index:GpuFleet$aws:vpc/securityGroupEgressRule:SecurityGroupEgressRule::placed-57e22c65-efa',
        'eks-gpu:index:GpuFleet$aws:vpc/securityGroupIngressRule:SecurityGroupIngressRule::placed-57e22c65-efa']
      inputs:
        blockDeviceMappings:
        - deviceName: /dev/xvda
          ebs: {deleteOnTermination: 'true', encrypted: 'true', volumeSize: 200, volumeType: gp3}
        metadataOptions: {httpEndpoint: enabled, httpProtocolIpv6: disabled, httpPutResponseHopLimit: 2, httpTokens: required}
        namePrefix: placed-8a79e9f8-2847eed2-
        networkInterfaces:
        - deleteOnTermination: 'true'
          deviceIndex: 0
          interfaceType: efa
          networkCardIndex: 0
          securityGroups: [SecurityGroup/placed-57e22c65-efa, sg-cluster]
        - deleteOnTermination: 'true'
          deviceIndex: 0
          interfaceType: efa-only
          networkCardIndex: 1
          securityGroups: [SecurityGroup/placed-57e22c65-efa, sg-cluster]
        placement: {groupName: placed-57e22c65-auto}
        userData:
          decoded: |
            Content-Type: multipart/mixed; boundary="eks-gpu-boundary"
            MIME-Version: 1.0

            --eks-gpu-boundary
            Content-Type: application/node.eks.aws
            MIME-Version: 1.0

            apiVersion: node.eks.aws/v1alpha1
            kind: NodeConfig
            spec:
              kubelet:
                config:
                  registerWithTaints:
                  - effect: NoSchedule
                    key: startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu

            --eks-gpu-boundary--
      options:
        deleteBeforeReplace: false
        ignoreChanges: [tagSpecifications, tags]
    eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::replaced-fdcfcf1b:
      after: ['eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        blockDeviceMappings:
        - deviceName: /dev/xvda
          ebs: {deleteOnTermination: 'true', encrypted: 'true', iops: 4000, throughput: 500, volumeSize: 500, volumeType: gp3}
        metadataOptions: {httpEndpoint: enabled, httpProtocolIpv6: disabled, httpPutResponseHopLimit: 1, httpTokens: required}
        namePrefix: replaced-fb9a028b-634ecc40-
        userData:
          decoded: |
            Content-Type: multipart/mixed; boundary="eks-gpu-boundary"
            MIME-Version: 1.0

            --eks-gpu-boundary
            Content-Type: application/node.eks.aws
            MIME-Version: 1.0

            apiVersion: node.eks.aws/v1alpha1
            kind: NodeConfig
            spec:
              kubelet:
                config:
                  registerWithTaints:
                  - effect: NoSchedule
                    key: startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu

            --eks-gpu-boundary--
        vpcSecurityGroupIds: [sg-cluster, sg-theirs]
      options:
        deleteBeforeReplace: false
        ignoreChanges: [tagSpecifications, tags]
    eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::reserved-7bb7f11c:
      after: ['eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        blockDeviceMappings:
        - deviceName: /dev/xvda
          ebs: {deleteOnTermination: 'true', encrypted: 'true', volumeSize: 200, volumeType: gp3}
        capacityReservationSpecification:
          capacityReservationTarget: {capacityReservationId: cr-0open}
        metadataOptions: {httpEndpoint: enabled, httpProtocolIpv6: disabled, httpPutResponseHopLimit: 1, httpTokens: required}
        namePrefix: reserved-16998aa5-d13627ac-
        placement: {groupName: theirs}
        userData:
          decoded: |
            Content-Type: multipart/mixed; boundary="eks-gpu-boundary"
            MIME-Version: 1.0

            --eks-gpu-boundary
            Content-Type: application/node.eks.aws
            MIME-Version: 1.0

            apiVersion: node.eks.aws/v1alpha1
            kind: NodeConfig
            spec:
              kubelet:
                config:
                  registerWithTaints:
                  - effect: NoSchedule
                    key: startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu

            --eks-gpu-boundary--
        vpcSecurityGroupIds: [sg-cluster]
      options:
        deleteBeforeReplace: false
        ignoreChanges: [tagSpecifications, tags]
    eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::ubuntu-924c1411:
      after: ['eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        blockDeviceMappings:
        - deviceName: /dev/sda1
          ebs: {deleteOnTermination: 'true', encrypted: 'true', volumeSize: 200, volumeType: gp3}
        imageId: ami-0ubuntu
        metadataOptions: {httpEndpoint: enabled, httpProtocolIpv6: disabled, httpPutResponseHopLimit: 1, httpTokens: required}
        namePrefix: ubuntu-5d70f4a4-963a6461-
        userData:
          decoded: |
            Content-Type: multipart/mixed; boundary="eks-gpu-boundary"
            MIME-Version: 1.0

            --eks-gpu-boundary
            Content-Type: text/x-shellscript
            MIME-Version: 1.0

            #!/bin/bash
            set -euo pipefail
            /etc/eks/bootstrap.sh ml --apiserver-endpoint https://ml.eks.example --b64-cluster-ca Q0E= --dns-cluster-ip 172.20.0.10 --kubelet-extra-args '--node-labels=eks-gpu/fleet=d9abf4bb,eks-gpu/gate=true,eks-gpu/generation=1ce8044f,eks-gpu/group=ubuntu,eks-gpu/operator-profile=full,nvidia.com/device-plugin.config=1ce8044f --register-with-taints=nvidia.com/gpu=true:NoSchedule,startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu:NoSchedule'

            --eks-gpu-boundary--
        vpcSecurityGroupIds: [sg-cluster]
      options:
        deleteBeforeReplace: false
        ignoreChanges: [tagSpecifications, tags]
    eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::ubuntu-held-2126a938:
      after: ['eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        blockDeviceMappings:
        - deviceName: /dev/sda1
          ebs: {deleteOnTermination: 'true', encrypted: 'true', volumeSize: 200, volumeType: gp3}
        imageId: ami-0ubuntu
        metadataOptions: {httpEndpoint: enabled, httpProtocolIpv6: disabled, httpPutResponseHopLimit: 1, httpTokens: required}
        namePrefix: ubuntu-held-7b0ce455-41cc0095-
        userData:
          decoded: |
            Content-Type: multipart/mixed; boundary="eks-gpu-boundary"
            MIME-Version: 1.0

            --eks-gpu-boundary
            Content-Type: text/x-shellscript
            MIME-Version: 1.0

            #!/bin/bash
            set -euo pipefail
            /etc/eks/bootstrap.sh ml --apiserver-endpoint https://ml.eks.example --b64-cluster-ca Q0E= --dns-cluster-ip 172.20.0.10 --kubelet-extra-args '--node-labels=eks-gpu/fleet=d9abf4bb,eks-gpu/gate=true,eks-gpu/generation=3bc7b323,eks-gpu/group=ubuntu-held,eks-gpu/operator-profile=full --register-with-taints=nvidia.com/gpu=true:NoSchedule,startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu:NoSchedule'

            --eks-gpu-boundary--
        vpcSecurityGroupIds: [sg-cluster]
      options:
        deleteBeforeReplace: false
        ignoreChanges: [tagSpecifications, tags]
    eks-gpu:index:GpuFleet$aws:ec2/placementGroup:PlacementGroup::placed-57e22c65:
      after: ['eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        strategy: cluster
        tags: {eks-gpu/placement: placed-8a79e9f8-2847eed2-subnet-a}
      options:
        deleteBeforeReplace: false
        ignoreChanges: [name]
    eks-gpu:index:GpuFleet$aws:ec2/securityGroup:SecurityGroup::block-def3f9e6-efa:
      after: ['eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs: {description: EFA traffic between the nodes of one group, namePrefix: block-ed86e09d-efa-, vpcId: vpc-1}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:ec2/securityGroup:SecurityGroup::placed-57e22c65-efa:
      after: ['eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs: {description: EFA traffic between the nodes of one group, namePrefix: placed-8a79e9f8-efa-, vpcId: vpc-1}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::al2-6123d760:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::al2-6123d760', 'eks-gpu:index:GpuFleet$aws:iam/role:Role::al2-6123d760', 'eks-gpu:index:GpuFleet$aws:iam/rolePolicy:RolePolicy::al2-6123d760',
        'eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::al2-6123d760-cni', 'eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::al2-6123d760-registry', 'eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::al2-6123d760-worker',
        'eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::dcgm-exporter-al2-c96f6350', 'eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::device-plugin-al2-c96f6350']
      inputs:
        amiType: AL2_x86_64_GPU
        capacityType: ON_DEMAND
        clusterName: ml
        instanceTypes: [g5.xlarge]
        labels: {eks-gpu/fleet: d9abf4bb, eks-gpu/gate: 'true', eks-gpu/generation: c96f6350, eks-gpu/group: al2, k8s.amazonaws.com/accelerator: nvidia-a10g, nvidia.com/gpu.deploy.operands: 'false', nvidia.com/gpu.present: 'true'}
        launchTemplate: {id: LaunchTemplate/al2-6123d760, version: '1'}
        nodeGroupNamePrefix: al2-c2fb427d-c96f6350-1-
        nodeRepairConfig: {enabled: false}
        nodeRoleArn: arn:aws:iam::111122223333:role/al2-c2fb427d-20260101000000000000000001
        scalingConfig: {desiredSize: 1, maxSize: 1, minSize: 1}
        subnetIds: [subnet-a, subnet-b, subnet-c]
        tags: {eks-gpu/range: 1-1, eks-gpu/template: 284e2081, eks-gpu/template-format: 3 gated, eks-gpu/zones: us-west-2a us-west-2b us-west-2c}
        taints:
        - {effect: NO_SCHEDULE, key: nvidia.com/gpu, value: 'true'}
        - {effect: NO_SCHEDULE, key: startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu}
        updateConfig: {maxUnavailable: 1, updateStrategy: DEFAULT}
      options:
        deleteBeforeReplace: false
        ignoreChanges: [nodeGroupNamePrefix, scalingConfig, releaseVersion, version]
    eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::al2023-shared-b39a66f5:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::al2023-shared-b39a66f5', 'eks-gpu:index:GpuFleet$aws:iam/role:Role::al2023-shared-b39a66f5', 'eks-gpu:index:GpuFleet$aws:iam/rolePolicy:RolePolicy::al2023-shared-b39a66f5',
        'eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::al2023-shared-b39a66f5-cni', 'eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::al2023-shared-b39a66f5-registry',
        'eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::al2023-shared-b39a66f5-worker', 'eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::dcgm-exporter-al2023-shared-c909564e',
        'eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::device-plugin-al2023-shared-c909564e', 'eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::mps-control-daemon-al2023-shared-c909564e']
      inputs:
        amiType: AL2023_x86_64_NVIDIA
        capacityType: SPOT
        clusterName: ml
        instanceTypes: [g5.xlarge]
        labels: {eks-gpu/fleet: d9abf4bb, eks-gpu/gate: 'true', eks-gpu/generation: c909564e, eks-gpu/group: al2023-shared, k8s.amazonaws.com/accelerator: nvidia-a10g, nvidia.com/gpu.deploy.operands: 'false',
          nvidia.com/gpu.present: 'true'}
        launchTemplate: {id: LaunchTemplate/al2023-shared-b39a66f5, version: '1'}
        nodeGroupNamePrefix: al2023-shared-4995a40a-c909564e-1-
        nodeRepairConfig: {enabled: false}
        nodeRoleArn: arn:aws:iam::111122223333:role/al2023-shared-4995a40a-20260101000000000000000001
        scalingConfig: {desiredSize: 1, maxSize: 3, minSize: 0}
        subnetIds: [subnet-a, subnet-b, subnet-c]
        tags: {eks-gpu/range: 0-3, eks-gpu/template: c61ad300, eks-gpu/template-format: 3 gated, eks-gpu/zones: us-west-2a us-west-2b us-west-2c, owner: x}
        taints:
        - {effect: NO_SCHEDULE, key: nvidia.com/gpu, value: 'true'}
        - {effect: NO_SCHEDULE, key: startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu}
        updateConfig: {maxUnavailable: 1, updateStrategy: DEFAULT}
      options:
        deleteBeforeReplace: false
        ignoreChanges: [nodeGroupNamePrefix, scalingConfig, releaseVersion, version]
    eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::block-def3f9e6:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::block-def3f9e6', 'eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::dcgm-exporter-block-7cef85fb', 'eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::device-plugin-block-7cef85fb',
        'eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::efa-device-plugin-block-7cef85fb']
      inputs:
        amiType: AL2023_x86_64_NVIDIA
        capacityType: CAPACITY_BLOCK
        clusterName: ml
        labels: {eks-gpu/fleet: d9abf4bb, eks-gpu/gate: 'true', eks-gpu/generation: 7cef85fb, eks-gpu/group: block, k8s.amazonaws.com/accelerator: nvidia-h100, nvidia.com/gpu.deploy.operands: 'false', nvidia.com/gpu.present: 'true'}
        launchTemplate: {id: LaunchTemplate/block-def3f9e6, version: '1'}
        nodeGroupNamePrefix: block-ed86e09d-7cef85fb-1-
        nodeRepairConfig: {enabled: false}
        nodeRoleArn: arn:aws:iam::111122223333:role/nodes
        scalingConfig: {desiredSize: 1, maxSize: 1, minSize: 1}
        subnetIds: [subnet-b]
        tags: {eks-gpu/range: 1-1, eks-gpu/template: c1c2df92, eks-gpu/template-format: 3 gated, eks-gpu/zones: us-west-2b}
        taints:
        - {effect: NO_SCHEDULE, key: nvidia.com/gpu, value: 'true'}
        - {effect: NO_SCHEDULE, key: startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu}
        updateConfig: {maxUnavailable: 1, updateStrategy: MINIMAL}
      options:
        deleteBeforeReplace: false
        ignoreChanges: [nodeGroupNamePrefix, scalingConfig, releaseVersion, version]
    eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::bottlerocket-203c9527:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::bottlerocket-203c9527', 'eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::dcgm-exporter-bottlerocket-0ad81750']
      inputs:
        amiType: BOTTLEROCKET_ARM_64_NVIDIA_FIPS
        capacityType: ON_DEMAND
        clusterName: ml
        instanceTypes: [g5g.xlarge]
        labels: {eks-gpu/fleet: d9abf4bb, eks-gpu/gate: 'true', eks-gpu/generation: 0ad81750, eks-gpu/group: bottlerocket, k8s.amazonaws.com/accelerator: nvidia-t4g, nvidia.com/gpu.deploy.operands: 'false',
          nvidia.com/gpu.present: 'true'}
        launchTemplate: {id: LaunchTemplate/bottlerocket-203c9527, version: '1'}
        nodeGroupNamePrefix: bottlerocket-b8f145e9-0ad81750-1-
        nodeRepairConfig: {enabled: false}
        nodeRoleArn: arn:aws:iam::111122223333:role/nodes
        releaseVersion: 1.62.1-0a1b2c3d
        scalingConfig: {desiredSize: 1, maxSize: 1, minSize: 1}
        subnetIds: [subnet-a, subnet-b, subnet-c]
        tags: {eks-gpu/pins: any 1.62.1 roll, eks-gpu/range: 1-1, eks-gpu/template: 16e752b3, eks-gpu/template-format: 3 gated, eks-gpu/zones: us-west-2a us-west-2b us-west-2c}
        taints:
        - {effect: NO_SCHEDULE, key: nvidia.com/gpu, value: 'true'}
        - {effect: NO_SCHEDULE, key: startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu}
        updateConfig: {maxUnavailable: 1, updateStrategy: DEFAULT}
      options:
        deleteBeforeReplace: false
        ignoreChanges: [nodeGroupNamePrefix, scalingConfig, releaseVersion, version]
    eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::bottlerocket-shared-69031766:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::bottlerocket-shared-69031766', 'eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::dcgm-exporter-bottlerocket-shared-93fe630f']
      inputs:
        amiType: BOTTLEROCKET_x86_64_NVIDIA
        capacityType: ON_DEMAND
        clusterName: ml
        instanceTypes: [p4d.24xlarge]
        labels: {eks-gpu/fleet: d9abf4bb, eks-gpu/gate: 'true', eks-gpu/generation: 93fe630f, eks-gpu/group: bottlerocket-shared, k8s.amazonaws.com/accelerator: nvidia-a100, nvidia.com/gpu.deploy.operands: 'false',
          nvidia.com/gpu.present: 'true'}
        launchTemplate: {id: LaunchTemplate/bottlerocket-shared-69031766, version: '1'}
        nodeGroupNamePrefix: bottlerocket-sh-f422de1f-93fe630f-1-
        nodeRepairConfig: {enabled: false}
        nodeRoleArn: arn:aws:iam::111122223333:role/nodes
        scalingConfig: {desiredSize: 1, maxSize: 1, minSize: 1}
        subnetIds: [subnet-a, subnet-b, subnet-c]
        tags: {eks-gpu/range: 1-1, eks-gpu/template: f6cebf7f, eks-gpu/template-format: 3 gated, eks-gpu/zones: us-west-2a us-west-2b us-west-2c}
        taints:
        - {effect: NO_SCHEDULE, key: nvidia.com/gpu, value: 'true'}
        - {effect: NO_SCHEDULE, key: startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu}
        updateConfig: {maxUnavailable: 1, updateStrategy: DEFAULT}
      options:
        deleteBeforeReplace: false
        ignoreChanges: [nodeGroupNamePrefix, scalingConfig, releaseVersion, version]
    eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::custom-al2-2f837ab6:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::custom-al2-2f837ab6', 'eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::dcgm-exporter-custom-al2-b0852cab', 'eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::device-plugin-custom-al2-b0852cab']
      inputs:
        capacityType: ON_DEMAND
        clusterName: ml
        instanceTypes: [g5.xlarge]
        labels: {eks-gpu/fleet: d9abf4bb, eks-gpu/gate: 'true', eks-gpu/generation: b0852cab, eks-gpu/group: custom-al2, k8s.amazonaws.com/accelerator: nvidia-a10g, nvidia.com/gpu.deploy.operands: 'false',
          nvidia.com/gpu.present: 'true', team: x}
        launchTemplate: {id: LaunchTemplate/custom-al2-2f837ab6, version: '1'}
        nodeGroupNamePrefix: custom-al2-3a6fbd14-b0852cab-1-
        nodeRepairConfig: {enabled: false}
        nodeRoleArn: arn:aws:iam::111122223333:role/nodes
        scalingConfig: {desiredSize: 1, maxSize: 1, minSize: 1}
        subnetIds: [subnet-a, subnet-b, subnet-c]
        tags: {eks-gpu/range: 1-1, eks-gpu/template: '92446106', eks-gpu/template-format: 3 gated, eks-gpu/zones: us-west-2a us-west-2b us-west-2c}
        taints:
        - {effect: NO_SCHEDULE, key: nvidia.com/gpu, value: 'true'}
        - {effect: NO_EXECUTE, key: b, value: '2'}
        - {effect: NO_SCHEDULE, key: a}
        - {effect: NO_SCHEDULE, key: startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu}
        updateConfig: {maxUnavailable: 1, updateStrategy: DEFAULT}
      options:
        deleteBeforeReplace: false
        ignoreChanges: [nodeGroupNamePrefix, scalingConfig, releaseVersion, version]
    eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::custom-al2023-d7a731c5:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::custom-al2023-d7a731c5', 'eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::dcgm-exporter-custom-al2023-ccca2926', 'eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::device-plugin-custom-al2023-ccca2926']
      inputs:
        capacityType: ON_DEMAND
        clusterName: ml
        instanceTypes: [g5.xlarge]
        labels: {eks-gpu/fleet: d9abf4bb, eks-gpu/gate: 'true', eks-gpu/generation: ccca2926, eks-gpu/group: custom-al2023, k8s.amazonaws.com/accelerator: nvidia-a10g, nvidia.com/gpu.deploy.operands: 'false',
          nvidia.com/gpu.present: 'true', team: x}
        launchTemplate: {id: LaunchTemplate/custom-al2023-d7a731c5, version: '1'}
        nodeGroupNamePrefix: custom-al2023-dbfb4387-ccca2926-1-
        nodeRepairConfig: {enabled: false}
        nodeRoleArn: arn:aws:iam::111122223333:role/nodes
        scalingConfig: {desiredSize: 1, maxSize: 1, minSize: 1}
        subnetIds: [subnet-a, subnet-b, subnet-c]
        tags: {eks-gpu/range: 1-1, eks-gpu/template: ad5c99f2, eks-gpu/template-format: 3 gated, eks-gpu/zones: us-west-2a us-west-2b us-west-2c}
        taints:
        - {effect: NO_SCHEDULE, key: nvidia.com/gpu, value: 'true'}
        - {effect: NO_EXECUTE, key: b, value: '2'}
        - {effect: NO_SCHEDULE, key: a}
        - {effect: NO_SCHEDULE, key: startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu}
        updateConfig: {maxUnavailable: 1, updateStrategy: DEFAULT}
      options:
        deleteBeforeReplace: false
        ignoreChanges: [nodeGroupNamePrefix, scalingConfig, releaseVersion, version]
    eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::custom-bottlerocket-282a1e24:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::custom-bottlerocket-282a1e24', 'eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::dcgm-exporter-custom-bottlerocket-7dd520f5']
      inputs:
        capacityType: ON_DEMAND
        clusterName: ml
        instanceTypes: [g5.xlarge]
        labels: {eks-gpu/fleet: d9abf4bb, eks-gpu/gate: 'true', eks-gpu/generation: 7dd520f5, eks-gpu/group: custom-bottlerocket, k8s.amazonaws.com/accelerator: nvidia-a10g, nvidia.com/gpu.deploy.operands: 'false',
          nvidia.com/gpu.present: 'true', team: x}
        launchTemplate: {id: LaunchTemplate/custom-bottlerocket-282a1e24, version: '1'}
        nodeGroupNamePrefix: custom-bottlero-77c12b0c-7dd520f5-1-
        nodeRepairConfig: {enabled: false}
        nodeRoleArn: arn:aws:iam::111122223333:role/nodes
        scalingConfig: {desiredSize: 1, maxSize: 1, minSize: 1}
        subnetIds: [subnet-a, subnet-b, subnet-c]
        tags: {eks-gpu/range: 1-1, eks-gpu/template: '77245827', eks-gpu/template-format: 3 gated, eks-gpu/zones: us-west-2a us-west-2b us-west-2c}
        taints:
        - {effect: NO_SCHEDULE, key: nvidia.com/gpu, value: 'true'}
        - {effect: NO_EXECUTE, key: b, value: '2'}
        - {effect: NO_SCHEDULE, key: a}
        - {effect: NO_SCHEDULE, key: startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu}
        updateConfig: {maxUnavailable: 1, updateStrategy: DEFAULT}
      options:
        deleteBeforeReplace: false
        ignoreChanges: [nodeGroupNamePrefix, scalingConfig, releaseVersion, version]
    eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::placed-57e22c65:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::placed-57e22c65', 'eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::dcgm-exporter-placed-2f713d27', 'eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::device-plugin-placed-2f713d27',
        'eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::efa-device-plugin-placed-2f713d27']
      inputs:
        amiType: AL2023_x86_64_NVIDIA
        capacityType: ON_DEMAND
        clusterName: ml
        instanceTypes: [g6e.24xlarge]
        labels: {eks-gpu/fleet: d9abf4bb, eks-gpu/gate: 'true', eks-gpu/generation: 2f713d27, eks-gpu/group: placed, k8s.amazonaws.com/accelerator: nvidia-l40s, nvidia.com/gpu.deploy.operands: 'false',
          nvidia.com/gpu.present: 'true'}
        launchTemplate: {id: LaunchTemplate/placed-57e22c65, version: '1'}
        nodeGroupNamePrefix: placed-8a79e9f8-2f713d27-1-
        nodeRepairConfig: {enabled: false}
        nodeRoleArn: arn:aws:iam::111122223333:role/nodes
        scalingConfig: {desiredSize: 1, maxSize: 1, minSize: 1}
        subnetIds: [subnet-a]
        tags: {eks-gpu/range: 1-1, eks-gpu/template: 2847eed2, eks-gpu/template-format: 3 gated, eks-gpu/zones: us-west-2a}
        taints:
        - {effect: NO_SCHEDULE, key: nvidia.com/gpu, value: 'true'}
        - {effect: NO_SCHEDULE, key: startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu}
        updateConfig: {maxUnavailable: 1, updateStrategy: DEFAULT}
      options:
        deleteBeforeReplace: false
        ignoreChanges: [nodeGroupNamePrefix, scalingConfig, releaseVersion, version]
    eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::replaced-fdcfcf1b:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::replaced-fdcfcf1b', 'eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::dcgm-exporter-replaced-a93576c9', 'eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::device-plugin-replaced-a93576c9']
      inputs:
        amiType: AL2023_x86_64_NVIDIA
        capacityType: ON_DEMAND
        clusterName: ml
        instanceTypes: [g6.xlarge, g5.xlarge]
        labels: {eks-gpu/fleet: d9abf4bb, eks-gpu/gate: 'true', eks-gpu/generation: a93576c9, eks-gpu/group: replaced, k8s.amazonaws.com/accelerator: nvidia, nvidia.com/gpu.deploy.operands: 'false', nvidia.com/gpu.present: 'true'}
        launchTemplate: {id: LaunchTemplate/replaced-fdcfcf1b, version: '1'}
        nodeGroupNamePrefix: replaced-fb9a028b-a93576c9-1-
        nodeRepairConfig: {enabled: false}
        nodeRoleArn: arn:aws:iam::111122223333:role/nodes
        scalingConfig: {desiredSize: 2, maxSize: 2, minSize: 2}
        subnetIds: [subnet-a, subnet-b]
        tags: {eks-gpu/pins: 1.31 any replace, eks-gpu/range: 2-2, eks-gpu/template: 634ecc40, eks-gpu/template-format: 3 gated, eks-gpu/zones: us-west-2a us-west-2b}
        taints:
        - {effect: NO_SCHEDULE, key: startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu}
        updateConfig: {maxUnavailable: 1, updateStrategy: DEFAULT}
        version: '1.31'
      options:
        deleteBeforeReplace: true
        ignoreChanges: [nodeGroupNamePrefix, scalingConfig, releaseVersion, version]
        replaceOnChanges: [launchTemplate.version, releaseVersion, version]
    eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::reserved-7bb7f11c:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::reserved-7bb7f11c', 'eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::dcgm-exporter-reserved-9379267e', 'eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::device-plugin-reserved-9379267e']
      inputs:
        amiType: AL2023_x86_64_NVIDIA
        capacityType: ON_DEMAND
        clusterName: ml
        instanceTypes: [g5.xlarge]
        labels: {eks-gpu/fleet: d9abf4bb, eks-gpu/gate: 'true', eks-gpu/generation: 9379267e, eks-gpu/group: reserved, k8s.amazonaws.com/accelerator: nvidia-a10g, nvidia.com/gpu.deploy.operands: 'false',
          nvidia.com/gpu.present: 'true'}
        launchTemplate: {id: LaunchTemplate/reserved-7bb7f11c, version: '1'}
        nodeGroupNamePrefix: reserved-16998aa5-9379267e-1-
        nodeRepairConfig: {enabled: false}
        nodeRoleArn: arn:aws:iam::111122223333:role/nodes
        scalingConfig: {desiredSize: 1, maxSize: 1, minSize: 1}
        subnetIds: [subnet-b]
        tags: {eks-gpu/range: 1-1, eks-gpu/template: d13627ac, eks-gpu/template-format: 3 gated, eks-gpu/zones: us-west-2b}
        taints:
        - {effect: NO_SCHEDULE, key: nvidia.com/gpu, value: 'true'}
        - {effect: NO_SCHEDULE, key: startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu}
        updateConfig: {maxUnavailable: 1, updateStrategy: MINIMAL}
      options:
        deleteBeforeReplace: false
        ignoreChanges: [nodeGroupNamePrefix, scalingConfig, releaseVersion, version]
    eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::ubuntu-924c1411:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::ubuntu-924c1411', 'eks-gpu:index:GpuFleet$kubernetes:core/v1:ConfigMapPatch::sharing-ubuntu-1ce8044f', 'eks-gpu:index:GpuFleet$kubernetes:helm.sh/v3:Release::gpu-ed5d-operator',
        'eks-gpu:index:GpuFleet$kubernetes:nvidia.com/v1alpha1:NVIDIADriver::driver-ubuntu-1ce8044f']
      inputs:
        capacityType: ON_DEMAND
        clusterName: ml
        instanceTypes: [g5.xlarge]
        labels: {eks-gpu/fleet: d9abf4bb, eks-gpu/gate: 'true', eks-gpu/generation: 1ce8044f, eks-gpu/group: ubuntu, eks-gpu/operator-profile: full, k8s.amazonaws.com/accelerator: nvidia-a10g, nvidia.com/device-plugin.config: 1ce8044f,
          nvidia.com/gpu.present: 'true'}
        launchTemplate: {id: LaunchTemplate/ubuntu-924c1411, version: '1'}
        nodeGroupNamePrefix: ubuntu-5d70f4a4-1ce8044f-1-
        nodeRepairConfig: {enabled: false}
        nodeRoleArn: arn:aws:iam::111122223333:role/nodes
        scalingConfig: {desiredSize: 1, maxSize: 1, minSize: 1}
        subnetIds: [subnet-a, subnet-b, subnet-c]
        tags: {eks-gpu/driver-version: 580.173.02, eks-gpu/image: '24.04:ami-0ubuntu', eks-gpu/kubernetes-version: '1.32', eks-gpu/operator-version: v26.3.3, eks-gpu/range: 1-1, eks-gpu/template: 963a6461,
          eks-gpu/template-format: 3 gated, eks-gpu/zones: us-west-2a us-west-2b us-west-2c}
        taints:
        - {effect: NO_SCHEDULE, key: nvidia.com/gpu, value: 'true'}
        - {effect: NO_SCHEDULE, key: startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu}
        updateConfig: {maxUnavailable: 1, updateStrategy: DEFAULT}
      options:
        deleteBeforeReplace: false
        ignoreChanges: [nodeGroupNamePrefix, scalingConfig, releaseVersion, version]
    eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::ubuntu-held-2126a938:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::ubuntu-held-2126a938', 'eks-gpu:index:GpuFleet$kubernetes:helm.sh/v3:Release::gpu-ed5d-operator', 'eks-gpu:index:GpuFleet$kubernetes:nvidia.com/v1alpha1:NVIDIADriver::driver-ubuntu-held-3bc7b323']
      inputs:
        capacityType: ON_DEMAND
        clusterName: ml
        instanceTypes: [g5.xlarge]
        labels: {eks-gpu/fleet: d9abf4bb, eks-gpu/gate: 'true', eks-gpu/generation: 3bc7b323, eks-gpu/group: ubuntu-held, eks-gpu/operator-profile: full, k8s.amazonaws.com/accelerator: nvidia-a10g, nvidia.com/gpu.present: 'true'}
        launchTemplate: {id: LaunchTemplate/ubuntu-held-2126a938, version: '1'}
        nodeGroupNamePrefix: ubuntu-held-7b0ce455-3bc7b323-1-
        nodeRepairConfig: {enabled: false}
        nodeRoleArn: arn:aws:iam::111122223333:role/nodes
        scalingConfig: {desiredSize: 1, maxSize: 1, minSize: 1}
        subnetIds: [subnet-a, subnet-b, subnet-c]
        tags: {eks-gpu/driver-version: 595.91.07, eks-gpu/image: '24.04:ami-0ubuntu', eks-gpu/kubernetes-version: '1.32', eks-gpu/operator-version: v26.3.3, eks-gpu/range: 1-1, eks-gpu/template: 41cc0095,
          eks-gpu/template-format: 3 gated, eks-gpu/zones: us-west-2a us-west-2b us-west-2c}
        taints:
        - {effect: NO_SCHEDULE, key: nvidia.com/gpu, value: 'true'}
        - {effect: NO_SCHEDULE, key: startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu}
        updateConfig: {maxUnavailable: 1, updateStrategy: DEFAULT}
      options:
        deleteBeforeReplace: false
        ignoreChanges: [nodeGroupNamePrefix, scalingConfig, releaseVersion, version]
    eks-gpu:index:GpuFleet$aws:iam/role:Role::al2-6123d760:
      after: ['eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs: {assumeRolePolicy: '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": "sts:AssumeRole", "Principal": {"Service": "ec2.amazonaws.com"}}]}', namePrefix: al2-c2fb427d-}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:iam/role:Role::al2023-shared-b39a66f5:
      after: ['eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        assumeRolePolicy: '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": "sts:AssumeRole", "Principal": {"Service": "ec2.amazonaws.com"}}]}'
        namePrefix: al2023-shared-4995a40a-
        tags: {owner: x}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:iam/rolePolicy:RolePolicy::al2-6123d760:
      after: ['eks-gpu:index:GpuFleet$aws:iam/role:Role::al2-6123d760']
      inputs: {name: cni, policy: '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": ["ec2:DescribeInstances", "ec2:DescribeInstanceTypes", "ec2:DescribeNetworkInterfaces", "ec2:DescribeTags"],
          "Resource": "*"}]}', role: al2-c2fb427d-20260101000000000000000001}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:iam/rolePolicy:RolePolicy::al2023-shared-b39a66f5:
      after: ['eks-gpu:index:GpuFleet$aws:iam/role:Role::al2023-shared-b39a66f5']
      inputs: {name: cni, policy: '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": ["ec2:DescribeInstances", "ec2:DescribeInstanceTypes", "ec2:DescribeNetworkInterfaces", "ec2:DescribeTags"],
          "Resource": "*"}]}', role: al2023-shared-4995a40a-20260101000000000000000001}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::al2-6123d760-cni:
      after: ['eks-gpu:index:GpuFleet$aws:iam/role:Role::al2-6123d760']
      inputs: {policyArn: 'arn:aws:iam::aws:policy/AmazonEKS_CNI_Policy', role: al2-c2fb427d-20260101000000000000000001}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::al2-6123d760-registry:
      after: ['eks-gpu:index:GpuFleet$aws:iam/role:Role::al2-6123d760']
      inputs: {policyArn: 'arn:aws:iam::aws:policy/AmazonEC2ContainerRegistryPullOnly', role: al2-c2fb427d-20260101000000000000000001}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::al2-6123d760-worker:
      after: ['eks-gpu:index:GpuFleet$aws:iam/role:Role::al2-6123d760']
      inputs: {policyArn: 'arn:aws:iam::aws:policy/AmazonEKSWorkerNodePolicy', role: al2-c2fb427d-20260101000000000000000001}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::al2023-shared-b39a66f5-cni:
      after: ['eks-gpu:index:GpuFleet$aws:iam/role:Role::al2023-shared-b39a66f5']
      inputs: {policyArn: 'arn:aws:iam::aws:policy/AmazonEKS_CNI_Policy', role: al2023-shared-4995a40a-20260101000000000000000001}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::al2023-shared-b39a66f5-registry:
      after: ['eks-gpu:index:GpuFleet$aws:iam/role:Role::al2023-shared-b39a66f5']
      inputs: {policyArn: 'arn:aws:iam::aws:policy/AmazonEC2ContainerRegistryPullOnly', role: al2023-shared-4995a40a-20260101000000000000000001}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::al2023-shared-b39a66f5-worker:
      after: ['eks-gpu:index:GpuFleet$aws:iam/role:Role::al2023-shared-b39a66f5']
      inputs: {policyArn: 'arn:aws:iam::aws:policy/AmazonEKSWorkerNodePolicy', role: al2023-shared-4995a40a-20260101000000000000000001}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:vpc/securityGroupEgressRule:SecurityGroupEgressRule::block-def3f9e6-efa:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/securityGroup:SecurityGroup::block-def3f9e6-efa', 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs: {ipProtocol: '-1', referencedSecurityGroupId: SecurityGroup/block-def3f9e6-efa, securityGroupId: SecurityGroup/block-def3f9e6-efa}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:vpc/securityGroupEgressRule:SecurityGroupEgressRule::placed-57e22c65-efa:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/securityGroup:SecurityGroup::placed-57e22c65-efa', 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs: {ipProtocol: '-1', referencedSecurityGroupId: SecurityGroup/placed-57e22c65-efa, securityGroupId: SecurityGroup/placed-57e22c65-efa}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:vpc/securityGroupIngressRule:SecurityGroupIngressRule::block-def3f9e6-efa:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/securityGroup:SecurityGroup::block-def3f9e6-efa', 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs: {ipProtocol: '-1', referencedSecurityGroupId: SecurityGroup/block-def3f9e6-efa, securityGroupId: SecurityGroup/block-def3f9e6-efa}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:vpc/securityGroupIngressRule:SecurityGroupIngressRule::placed-57e22c65-efa:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/securityGroup:SecurityGroup::placed-57e22c65-efa', 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs: {ipProtocol: '-1', referencedSecurityGroupId: SecurityGroup/placed-57e22c65-efa, securityGroupId: SecurityGroup/placed-57e22c65-efa}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::dcgm-exporter-al2-c96f6350:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d', 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        apiVersion: apps/v1
        kind: DaemonSet
        metadata.name: dcgm-exporter-al2-c96f6350
        metadata.namespace: eks-gpu-gpu-d9abf4bb
        spec.selector:
          matchLabels: {app.kubernetes.io/name: dcgm-exporter, eks-gpu/generation: c96f6350}
        spec.template.spec.nodeSelector: {eks-gpu/generation: c96f6350}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::dcgm-exporter-al2023-shared-c909564e:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d', 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        apiVersion: apps/v1
        kind: DaemonSet
        metadata.name: dcgm-exporter-al2023-shared-c909564e
        metadata.namespace: eks-gpu-gpu-d9abf4bb
        spec.selector:
          matchLabels: {app.kubernetes.io/name: dcgm-exporter, eks-gpu/generation: c909564e}
        spec.template.spec.nodeSelector: {eks-gpu/generation: c909564e}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::dcgm-exporter-block-7cef85fb:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d', 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        apiVersion: apps/v1
        kind: DaemonSet
        metadata.name: dcgm-exporter-block-7cef85fb
        metadata.namespace: eks-gpu-gpu-d9abf4bb
        spec.selector:
          matchLabels: {app.kubernetes.io/name: dcgm-exporter, eks-gpu/generation: 7cef85fb}
        spec.template.spec.nodeSelector: {eks-gpu/generation: 7cef85fb}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::dcgm-exporter-bottlerocket-0ad81750:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d', 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        apiVersion: apps/v1
        kind: DaemonSet
        metadata.name: dcgm-exporter-bottlerocket-0ad81750
        metadata.namespace: eks-gpu-gpu-d9abf4bb
        spec.selector:
          matchLabels: {app.kubernetes.io/name: dcgm-exporter, eks-gpu/generation: 0ad81750}
        spec.template.spec.nodeSelector: {eks-gpu/generation: 0ad81750}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::dcgm-exporter-bottlerocket-shared-93fe630f:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d', 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        apiVersion: apps/v1
        kind: DaemonSet
        metadata.name: dcgm-exporter-bottlerocket-shared-93fe630f
        metadata.namespace: eks-gpu-gpu-d9abf4bb
        spec.selector:
          matchLabels: {app.kubernetes.io/name: dcgm-exporter, eks-gpu/generation: 93fe630f}
        spec.template.spec.nodeSelector: {eks-gpu/generation: 93fe630f}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::dcgm-exporter-custom-al2-b0852cab:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d', 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        apiVersion: apps/v1
        kind: DaemonSet
        metadata.name: dcgm-exporter-custom-al2-b0852cab
        metadata.namespace: eks-gpu-gpu-d9abf4bb
        spec.selector:
          matchLabels: {app.kubernetes.io/name: dcgm-exporter, eks-gpu/generation: b0852cab}
        spec.template.spec.nodeSelector: {eks-gpu/generation: b0852cab}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::dcgm-exporter-custom-al2023-ccca2926:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d', 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        apiVersion: apps/v1
        kind: DaemonSet
        metadata.name: dcgm-exporter-custom-al2023-ccca2926
        metadata.namespace: eks-gpu-gpu-d9abf4bb
        spec.selector:
          matchLabels: {app.kubernetes.io/name: dcgm-exporter, eks-gpu/generation: ccca2926}
        spec.template.spec.nodeSelector: {eks-gpu/generation: ccca2926}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::dcgm-exporter-custom-bottlerocket-7dd520f5:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d', 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        apiVersion: apps/v1
        kind: DaemonSet
        metadata.name: dcgm-exporter-custom-bottlerocket-7dd520f5
        metadata.namespace: eks-gpu-gpu-d9abf4bb
        spec.selector:
          matchLabels: {app.kubernetes.io/name: dcgm-exporter, eks-gpu/generation: 7dd520f5}
        spec.template.spec.nodeSelector: {eks-gpu/generation: 7dd520f5}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::dcgm-exporter-placed-2f713d27:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d', 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        apiVersion: apps/v1
        kind: DaemonSet
        metadata.name: dcgm-exporter-placed-2f713d27
        metadata.namespace: eks-gpu-gpu-d9abf4bb
        spec.selector:
          matchLabels: {app.kubernetes.io/name: dcgm-exporter, eks-gpu/generation: 2f713d27}
        spec.template.spec.nodeSelector: {eks-gpu/generation: 2f713d27}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::dcgm-exporter-replaced-a93576c9:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d', 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        apiVersion: apps/v1
        kind: DaemonSet
        metadata.name: dcgm-exporter-replaced-a93576c9
        metadata.namespace: eks-gpu-gpu-d9abf4bb
        spec.selector:
          matchLabels: {app.kubernetes.io/name: dcgm-exporter, eks-gpu/generation: a93576c9}
        spec.template.spec.nodeSelector: {eks-gpu/generation: a93576c9}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::dcgm-exporter-reserved-9379267e:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d', 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        apiVersion: apps/v1
        kind: DaemonSet
        metadata.name: dcgm-exporter-reserved-9379267e
        metadata.namespace: eks-gpu-gpu-d9abf4bb
        spec.selector:
          matchLabels: {app.kubernetes.io/name: dcgm-exporter, eks-gpu/generation: 9379267e}
        spec.template.spec.nodeSelector: {eks-gpu/generation: 9379267e}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::device-plugin-al2-c96f6350:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d', 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        apiVersion: apps/v1
        kind: DaemonSet
        metadata.name: device-plugin-al2-c96f6350
        metadata.namespace: eks-gpu-gpu-d9abf4bb
        spec.selector:
          matchLabels: {app.kubernetes.io/name: device-plugin, eks-gpu/generation: c96f6350}
        spec.template.spec.nodeSelector: {eks-gpu/generation: c96f6350}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::device-plugin-al2023-shared-c909564e:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:ConfigMap::sharing-al2023-shared-c909564e', 'eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d', 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        apiVersion: apps/v1
        kind: DaemonSet
        metadata.name: device-plugin-al2023-shared-c909564e
        metadata.namespace: eks-gpu-gpu-d9abf4bb
        spec.selector:
          matchLabels: {app.kubernetes.io/name: device-plugin, eks-gpu/generation: c909564e}
        spec.template.spec.nodeSelector: {eks-gpu/generation: c909564e}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::device-plugin-block-7cef85fb:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d', 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        apiVersion: apps/v1
        kind: DaemonSet
        metadata.name: device-plugin-block-7cef85fb
        metadata.namespace: eks-gpu-gpu-d9abf4bb
        spec.selector:
          matchLabels: {app.kubernetes.io/name: device-plugin, eks-gpu/generation: 7cef85fb}
        spec.template.spec.nodeSelector: {eks-gpu/generation: 7cef85fb}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::device-plugin-custom-al2-b0852cab:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d', 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        apiVersion: apps/v1
        kind: DaemonSet
        metadata.name: device-plugin-custom-al2-b0852cab
        metadata.namespace: eks-gpu-gpu-d9abf4bb
        spec.selector:
          matchLabels: {app.kubernetes.io/name: device-plugin, eks-gpu/generation: b0852cab}
        spec.template.spec.nodeSelector: {eks-gpu/generation: b0852cab}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::device-plugin-custom-al2023-ccca2926:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d', 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        apiVersion: apps/v1
        kind: DaemonSet
        metadata.name: device-plugin-custom-al2023-ccca2926
        metadata.namespace: eks-gpu-gpu-d9abf4bb
        spec.selector:
          matchLabels: {app.kubernetes.io/name: device-plugin, eks-gpu/generation: ccca2926}
        spec.template.spec.nodeSelector: {eks-gpu/generation: ccca2926}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::device-plugin-placed-2f713d27:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d', 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        apiVersion: apps/v1
        kind: DaemonSet
        metadata.name: device-plugin-placed-2f713d27
        metadata.namespace: eks-gpu-gpu-d9abf4bb
        spec.selector:
          matchLabels: {app.kubernetes.io/name: device-plugin, eks-gpu/generation: 2f713d27}
        spec.template.spec.nodeSelector: {eks-gpu/generation: 2f713d27}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::device-plugin-replaced-a93576c9:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d', 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        apiVersion: apps/v1
        kind: DaemonSet
        metadata.name: device-plugin-replaced-a93576c9
        metadata.namespace: eks-gpu-gpu-d9abf4bb
        spec.selector:
          matchLabels: {app.kubernetes.io/name: device-plugin, eks-gpu/generation: a93576c9}
        spec.template.spec.nodeSelector: {eks-gpu/generation: a93576c9}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::device-plugin-reserved-9379267e:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d', 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        apiVersion: apps/v1
        kind: DaemonSet
        metadata.name: device-plugin-reserved-9379267e
        metadata.namespace: eks-gpu-gpu-d9abf4bb
        spec.selector:
          matchLabels: {app.kubernetes.io/name: device-plugin, eks-gpu/generation: 9379267e}
        spec.template.spec.nodeSelector: {eks-gpu/generation: 9379267e}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::efa-device-plugin-block-7cef85fb:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d', 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        apiVersion: apps/v1
        kind: DaemonSet
        metadata.name: efa-device-plugin-block-7cef85fb
        metadata.namespace: eks-gpu-gpu-d9abf4bb
        spec.selector:
          matchLabels: {app.kubernetes.io/name: efa-device-plugin, eks-gpu/generation: 7cef85fb}
        spec.template.spec.nodeSelector: {eks-gpu/generation: 7cef85fb}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::efa-device-plugin-placed-2f713d27:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d', 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        apiVersion: apps/v1
        kind: DaemonSet
        metadata.name: efa-device-plugin-placed-2f713d27
        metadata.namespace: eks-gpu-gpu-d9abf4bb
        spec.selector:
          matchLabels: {app.kubernetes.io/name: efa-device-plugin, eks-gpu/generation: 2f713d27}
        spec.template.spec.nodeSelector: {eks-gpu/generation: 2f713d27}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::mps-control-daemon-al2023-shared-c909564e:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:ConfigMap::sharing-al2023-shared-c909564e', 'eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d', 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        apiVersion: apps/v1
        kind: DaemonSet
        metadata.name: mps-control-daemon-al2023-shared-c909564e
        metadata.namespace: eks-gpu-gpu-d9abf4bb
        spec.selector:
          matchLabels: {app.kubernetes.io/name: mps-control-daemon, eks-gpu/generation: c909564e}
        spec.template.spec.nodeSelector: {eks-gpu/generation: c909564e}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::watcher-al2-c96f6350:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator']
      inputs:
        apiVersion: apps/v1
        kind: DaemonSet
        metadata.name: watcher-al2-c96f6350
        metadata.namespace: eks-gpu-gpu-d9abf4bb-validation
        spec.selector:
          matchLabels: {app.kubernetes.io/name: eks-gpu-watcher, eks-gpu/generation: c96f6350}
        spec.template.spec.nodeSelector: {eks-gpu/generation: c96f6350}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::watcher-al2023-shared-c909564e:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator']
      inputs:
        apiVersion: apps/v1
        kind: DaemonSet
        metadata.name: watcher-al2023-shared-c909564e
        metadata.namespace: eks-gpu-gpu-d9abf4bb-validation
        spec.selector:
          matchLabels: {app.kubernetes.io/name: eks-gpu-watcher, eks-gpu/generation: c909564e}
        spec.template.spec.nodeSelector: {eks-gpu/generation: c909564e}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::watcher-block-7cef85fb:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator']
      inputs:
        apiVersion: apps/v1
        kind: DaemonSet
        metadata.name: watcher-block-7cef85fb
        metadata.namespace: eks-gpu-gpu-d9abf4bb-validation
        spec.selector:
          matchLabels: {app.kubernetes.io/name: eks-gpu-watcher, eks-gpu/generation: 7cef85fb}
        spec.template.spec.nodeSelector: {eks-gpu/generation: 7cef85fb}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::watcher-custom-al2-b0852cab:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator']
      inputs:
        apiVersion: apps/v1
        kind: DaemonSet
        metadata.name: watcher-custom-al2-b0852cab
        metadata.namespace: eks-gpu-gpu-d9abf4bb-validation
        spec.selector:
          matchLabels: {app.kubernetes.io/name: eks-gpu-watcher, eks-gpu/generation: b0852cab}
        spec.template.spec.nodeSelector: {eks-gpu/generation: b0852cab}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::watcher-custom-al2023-ccca2926:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator']
      inputs:
        apiVersion: apps/v1
        kind: DaemonSet
        metadata.name: watcher-custom-al2023-ccca2926
        metadata.namespace: eks-gpu-gpu-d9abf4bb-validation
        spec.selector:
          matchLabels: {app.kubernetes.io/name: eks-gpu-watcher, eks-gpu/generation: ccca2926}
        spec.template.spec.nodeSelector: {eks-gpu/generation: ccca2926}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::watcher-placed-2f713d27:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator']
      inputs:
        apiVersion: apps/v1
        kind: DaemonSet
        metadata.name: watcher-placed-2f713d27
        metadata.namespace: eks-gpu-gpu-d9abf4bb-validation
        spec.selector:
          matchLabels: {app.kubernetes.io/name: eks-gpu-watcher, eks-gpu/generation: 2f713d27}
        spec.template.spec.nodeSelector: {eks-gpu/generation: 2f713d27}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::watcher-replaced-a93576c9:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator']
      inputs:
        apiVersion: apps/v1
        kind: DaemonSet
        metadata.name: watcher-replaced-a93576c9
        metadata.namespace: eks-gpu-gpu-d9abf4bb-validation
        spec.selector:
          matchLabels: {app.kubernetes.io/name: eks-gpu-watcher, eks-gpu/generation: a93576c9}
        spec.template.spec.nodeSelector: {eks-gpu/generation: a93576c9}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::watcher-reserved-9379267e:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator']
      inputs:
        apiVersion: apps/v1
        kind: DaemonSet
        metadata.name: watcher-reserved-9379267e
        metadata.namespace: eks-gpu-gpu-d9abf4bb-validation
        spec.selector:
          matchLabels: {app.kubernetes.io/name: eks-gpu-watcher, eks-gpu/generation: 9379267e}
        spec.template.spec.nodeSelector: {eks-gpu/generation: 9379267e}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::watcher-ubuntu-1ce8044f:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator']
      inputs:
        apiVersion: apps/v1
        kind: DaemonSet
        metadata.name: watcher-ubuntu-1ce8044f
        metadata.namespace: eks-gpu-gpu-d9abf4bb-validation
        spec.selector:
          matchLabels: {app.kubernetes.io/name: eks-gpu-watcher, eks-gpu/generation: 1ce8044f}
        spec.template.spec.nodeSelector: {eks-gpu/generation: 1ce8044f, nvidia.com/gpu.deploy.device-plugin: 'true'}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::watcher-ubuntu-held-3bc7b323:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator']
      inputs:
        apiVersion: apps/v1
        kind: DaemonSet
        metadata.name: watcher-ubuntu-held-3bc7b323
        metadata.namespace: eks-gpu-gpu-d9abf4bb-validation
        spec.selector:
          matchLabels: {app.kubernetes.io/name: eks-gpu-watcher, eks-gpu/generation: 3bc7b323}
        spec.template.spec.nodeSelector: {eks-gpu/generation: 3bc7b323, nvidia.com/gpu.deploy.device-plugin: 'true'}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:Deployment::gpu-ed5d-gate:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator']
      inputs:
        apiVersion: apps/v1
        kind: Deployment
        metadata.name: gate
        metadata.namespace: eks-gpu-gpu-d9abf4bb-validation
        spec.selector:
          matchLabels: {app.kubernetes.io/name: eks-gpu-gate}
      options:
        ignoreChanges: ['metadata.annotations["eks-gpu/restored-at"]']
        provider: eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d
    eks-gpu:index:GpuFleet$kubernetes:core/v1:ConfigMap::gpu-ed5d-operator:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d', 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        apiVersion: v1
        data:
          default: |
            version: v1
        kind: ConfigMap
        metadata.name: device-plugin-config
        metadata.namespace: eks-gpu-gpu-d9abf4bb
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:core/v1:ConfigMap::sharing-al2023-shared-c909564e:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d', 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        apiVersion: v1
        data:
          config.yaml: |
            sharing:
              mps:
                failRequestsGreaterThanOne: true
                renameByDefault: false
                resources:
                - name: nvidia.com/gpu
                  replicas: 2
            version: v1
        immutable: true
        kind: ConfigMap
        metadata.namespace: eks-gpu-gpu-d9abf4bb
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:core/v1:ConfigMap::validated-al2-c96f6350:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::al2-6123d760', 'eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::al2-6123d760', 'eks-gpu:index:GpuFleet$kubernetes:apps/v1:Deployment::gpu-ed5d-gate',
        'eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator']
      inputs:
        apiVersion: v1
        data: {node-labels.json: '{"eks-gpu/generation": "c96f6350", "eks.amazonaws.com/sourceLaunchTemplateId": "LaunchTemplate/al2-6123d760", "eks.amazonaws.com/sourceLaunchTemplateVersion": "1"}', spec.json: '{"builtin_plugin":false,"canary":false,"driver_version":null,"efa_per_node":{},"exact_count":true,"exact_efa":true,"fail_fast":true,"gpus_per_node":{"g5.xlarge":1},"guard_priority_class":"","has_custom_image":false,"image":"public.ecr.aws/docker/library/python:3.13-slim@sha256:e48f59cdba69a3cbd9ed2cf0f348d90d45a8d350d98134cf1070bc106ee9ed90","is_gated":true,"launch_template_version":null,"mig_profile":null,"mig_slice":null,"min_cuda_version":null,"min_nodes":0,"mps":false,"name":"al2","namespace":"eks-gpu-gpu-d9abf4bb-validation","node_group":"al2-c2fb427d-c96f6350-20260101000000000000000001","node_names":[],"node_pool":null,"only_gpu_nodes":false,"physical_gpus":{},"plugin_image":null,"priority_class":"eks-gpu-gpu-d9abf4bb-validation-probe","probe_config_map":"probe","probes_cordoned_nodes":true,"read_only":false,"selector":{"eks-gpu/fleet":"d9abf4bb","eks-gpu/group":"al2"},"selector_expression":"","settings":"ed25e1060577ca23","shared":false,"strict":false,"timeout_seconds":900,"tolerations":[{"operator":"Exists"}],"trial_pool":null,"under_operator":false,"writes_records":true}'}
        immutable: true
        kind: ConfigMap
        metadata.namespace: eks-gpu-gpu-d9abf4bb-validation
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:core/v1:ConfigMap::validated-al2023-shared-c909564e:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::al2023-shared-b39a66f5', 'eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::al2023-shared-b39a66f5', 'eks-gpu:index:GpuFleet$kubernetes:apps/v1:Deployment::gpu-ed5d-gate',
        'eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator']
      inputs:
        apiVersion: v1
        data: {node-labels.json: '{"eks-gpu/generation": "c909564e", "eks.amazonaws.com/sourceLaunchTemplateId": "LaunchTemplate/al2023-shared-b39a66f5", "eks.amazonaws.com/sourceLaunchTemplateVersion":
            "1"}', spec.json: '{"builtin_plugin":false,"canary":false,"driver_version":null,"efa_per_node":{},"exact_count":true,"exact_efa":true,"fail_fast":true,"gpus_per_node":{"g5.xlarge":2},"guard_priority_class":"","has_custom_image":false,"image":"public.ecr.aws/docker/library/python:3.13-slim@sha256:e48f59cdba69a3cbd9ed2cf0f348d90d45a8d350d98134cf1070bc106ee9ed90","is_gated":true,"launch_template_version":null,"mig_profile":null,"mig_slice":null,"min_cuda_version":null,"min_nodes":0,"mps":true,"name":"al2023-shared","namespace":"eks-gpu-gpu-d9abf4bb-validation","node_group":"al2023-shared-4995a40a-c909564e-20260101000000000000000001","node_names":[],"node_pool":null,"only_gpu_nodes":false,"physical_gpus":{"g5.xlarge":1},"plugin_image":null,"priority_class":"eks-gpu-gpu-d9abf4bb-validation-probe","probe_config_map":"probe","probes_cordoned_nodes":true,"read_only":false,"selector":{"eks-gpu/fleet":"d9abf4bb","eks-gpu/group":"al2023-shared"},"selector_expression":"","settings":"57e096b1dedf72fa","shared":true,"strict":false,"timeout_seconds":900,"tolerations":[{"operator":"Exists"}],"trial_pool":null,"under_operator":false,"writes_records":true}'}
        immutable: true
        kind: ConfigMap
        metadata.namespace: eks-gpu-gpu-d9abf4bb-validation
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:core/v1:ConfigMap::validated-block-7cef85fb:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::block-def3f9e6', 'eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::block-def3f9e6', 'eks-gpu:index:GpuFleet$kubernetes:apps/v1:Deployment::gpu-ed5d-gate',
        'eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator']
      inputs:
        apiVersion: v1
        data: {node-labels.json: '{"eks-gpu/generation": "7cef85fb", "eks.amazonaws.com/sourceLaunchTemplateId": "LaunchTemplate/block-def3f9e6", "eks.amazonaws.com/sourceLaunchTemplateVersion": "1"}',
          spec.json: '{"builtin_plugin":false,"canary":false,"driver_version":null,"efa_per_node":{"p5.48xlarge":32},"exact_count":true,"exact_efa":true,"fail_fast":true,"gpus_per_node":{"p5.48xlarge":8},"guard_priority_class":"","has_custom_image":false,"image":"public.ecr.aws/docker/library/python:3.13-slim@sha256:e48f59cdba69a3cbd9ed2cf0f348d90d45a8d350d98134cf1070bc106ee9ed90","is_gated":true,"launch_template_version":null,"mig_profile":null,"mig_slice":null,"min_cuda_version":null,"min_nodes":0,"mps":false,"name":"block","namespace":"eks-gpu-gpu-d9abf4bb-validation","node_group":"block-ed86e09d-7cef85fb-20260101000000000000000001","node_names":[],"node_pool":null,"only_gpu_nodes":false,"physical_gpus":{},"plugin_image":null,"priority_class":"eks-gpu-gpu-d9abf4bb-validation-probe","probe_config_map":"probe","probes_cordoned_nodes":true,"read_only":false,"selector":{"eks-gpu/fleet":"d9abf4bb","eks-gpu/group":"block"},"selector_expression":"","settings":"7292980e4083229b","shared":false,"strict":false,"timeout_seconds":900,"tolerations":[{"operator":"Exists"}],"trial_pool":null,"under_operator":false,"writes_records":true}'}
        immutable: true
        kind: ConfigMap
        metadata.namespace: eks-gpu-gpu-d9abf4bb-validation
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:core/v1:ConfigMap::validated-bottlerocket-0ad81750:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::bottlerocket-203c9527', 'eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::bottlerocket-203c9527', 'eks-gpu:index:GpuFleet$kubernetes:apps/v1:Deployment::gpu-ed5d-gate',
        'eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator']
      inputs:
        apiVersion: v1
        data: {node-labels.json: '{"eks-gpu/generation": "0ad81750", "eks.amazonaws.com/sourceLaunchTemplateId": "LaunchTemplate/bottlerocket-203c9527", "eks.amazonaws.com/sourceLaunchTemplateVersion":
            "1"}', spec.json: '{"builtin_plugin":true,"canary":false,"driver_version":null,"efa_per_node":{},"exact_count":true,"exact_efa":true,"fail_fast":true,"gpus_per_node":{"g5g.xlarge":1},"guard_priority_class":"","has_custom_image":false,"image":"public.ecr.aws/docker/library/python:3.13-slim@sha256:e48f59cdba69a3cbd9ed2cf0f348d90d45a8d350d98134cf1070bc106ee9ed90","is_gated":true,"launch_template_version":null,"mig_profile":null,"mig_slice":null,"min_cuda_version":null,"min_nodes":0,"mps":false,"name":"bottlerocket","namespace":"eks-gpu-gpu-d9abf4bb-validation","node_group":"bottlerocket-b8f145e9-0ad81750-20260101000000000000000001","node_names":[],"node_pool":null,"only_gpu_nodes":false,"physical_gpus":{},"plugin_image":null,"priority_class":"eks-gpu-gpu-d9abf4bb-validation-probe","probe_config_map":"probe","probes_cordoned_nodes":true,"read_only":false,"selector":{"eks-gpu/fleet":"d9abf4bb","eks-gpu/group":"bottlerocket"},"selector_expression":"","settings":"779596c5c6651a10","shared":false,"strict":false,"timeout_seconds":900,"tolerations":[{"operator":"Exists"}],"trial_pool":null,"under_operator":false,"writes_records":true}'}
        immutable: true
        kind: ConfigMap
        metadata.namespace: eks-gpu-gpu-d9abf4bb-validation
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:core/v1:ConfigMap::validated-bottlerocket-shared-93fe630f:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::bottlerocket-shared-69031766', 'eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::bottlerocket-shared-69031766', 'eks-gpu:index:GpuFleet$kubernetes:apps/v1:Deployment::gpu-ed5d-gate',
        'eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator']
      inputs:
        apiVersion: v1
        data: {node-labels.json: '{"eks-gpu/generation": "93fe630f", "eks.amazonaws.com/sourceLaunchTemplateId": "LaunchTemplate/bottlerocket-shared-69031766", "eks.amazonaws.com/sourceLaunchTemplateVersion":
            "1"}', spec.json: '{"builtin_plugin":true,"canary":false,"driver_version":null,"efa_per_node":{},"exact_count":true,"exact_efa":true,"fail_fast":true,"gpus_per_node":{"p4d.24xlarge":112},"guard_priority_class":"","has_custom_image":false,"image":"public.ecr.aws/docker/library/python:3.13-slim@sha256:e48f59cdba69a3cbd9ed2cf0f348d90d45a8d350d98134cf1070bc106ee9ed90","is_gated":true,"launch_template_version":null,"mig_profile":null,"mig_slice":"1g.5gb","min_cuda_version":null,"min_nodes":0,"mps":false,"name":"bottlerocket-shared","namespace":"eks-gpu-gpu-d9abf4bb-validation","node_group":"bottlerocket-sh-f422de1f-93fe630f-20260101000000000000000001","node_names":[],"node_pool":null,"only_gpu_nodes":false,"physical_gpus":{"p4d.24xlarge":8},"plugin_image":null,"priority_class":"eks-gpu-gpu-d9abf4bb-validation-probe","probe_config_map":"probe","probes_cordoned_nodes":true,"read_only":false,"selector":{"eks-gpu/fleet":"d9abf4bb","eks-gpu/group":"bottlerocket-shared"},"selector_expression":"","settings":"8b889540bb1fdb3e","shared":true,"strict":false,"timeout_seconds":900,"tolerations":[{"operator":"Exists"}],"trial_pool":null,"under_operator":false,"writes_records":true}'}
        immutable: true
        kind: ConfigMap
        metadata.namespace: eks-gpu-gpu-d9abf4bb-validation
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:core/v1:ConfigMap::validated-custom-al2-b0852cab:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::custom-al2-2f837ab6', 'eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::custom-al2-2f837ab6', 'eks-gpu:index:GpuFleet$kubernetes:apps/v1:Deployment::gpu-ed5d-gate',
        'eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator']
      inputs:
        apiVersion: v1
        data: {node-labels.json: '{"eks-gpu/generation": "b0852cab", "eks.amazonaws.com/sourceLaunchTemplateId": "LaunchTemplate/custom-al2-2f837ab6", "eks.amazonaws.com/sourceLaunchTemplateVersion": "1"}',
          spec.json: '{"builtin_plugin":false,"canary":false,"driver_version":null,"efa_per_node":{},"exact_count":true,"exact_efa":true,"fail_fast":true,"gpus_per_node":{"g5.xlarge":1},"guard_priority_class":"","has_custom_image":false,"image":"public.ecr.aws/docker/library/python:3.13-slim@sha256:e48f59cdba69a3cbd9ed2cf0f348d90d45a8d350d98134cf1070bc106ee9ed90","is_gated":true,"launch_template_version":null,"mig_profile":null,"mig_slice":null,"min_cuda_version":null,"min_nodes":0,"mps":false,"name":"custom-al2","namespace":"eks-gpu-gpu-d9abf4bb-validation","node_group":"custom-al2-3a6fbd14-b0852cab-20260101000000000000000001","node_names":[],"node_pool":null,"only_gpu_nodes":false,"physical_gpus":{},"plugin_image":null,"priority_class":"eks-gpu-gpu-d9abf4bb-validation-probe","probe_config_map":"probe","probes_cordoned_nodes":true,"read_only":false,"selector":{"eks-gpu/fleet":"d9abf4bb","eks-gpu/group":"custom-al2"},"selector_expression":"","settings":"ed25e1060577ca23","shared":false,"strict":false,"timeout_seconds":900,"tolerations":[{"operator":"Exists"}],"trial_pool":null,"under_operator":false,"writes_records":true}'}
        immutable: true
        kind: ConfigMap
        metadata.namespace: eks-gpu-gpu-d9abf4bb-validation
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:core/v1:ConfigMap::validated-custom-al2023-ccca2926:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::custom-al2023-d7a731c5', 'eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::custom-al2023-d7a731c5', 'eks-gpu:index:GpuFleet$kubernetes:apps/v1:Deployment::gpu-ed5d-gate',
        'eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator']
      inputs:
        apiVersion: v1
        data: {node-labels.json: '{"eks-gpu/generation": "ccca2926", "eks.amazonaws.com/sourceLaunchTemplateId": "LaunchTemplate/custom-al2023-d7a731c5", "eks.amazonaws.com/sourceLaunchTemplateVersion":
            "1"}', spec.json: '{"builtin_plugin":false,"canary":false,"driver_version":null,"efa_per_node":{},"exact_count":true,"exact_efa":true,"fail_fast":true,"gpus_per_node":{"g5.xlarge":1},"guard_priority_class":"","has_custom_image":false,"image":"public.ecr.aws/docker/library/python:3.13-slim@sha256:e48f59cdba69a3cbd9ed2cf0f348d90d45a8d350d98134cf1070bc106ee9ed90","is_gated":true,"launch_template_version":null,"mig_profile":null,"mig_slice":null,"min_cuda_version":null,"min_nodes":0,"mps":false,"name":"custom-al2023","namespace":"eks-gpu-gpu-d9abf4bb-validation","node_group":"custom-al2023-dbfb4387-ccca2926-20260101000000000000000001","node_names":[],"node_pool":null,"only_gpu_nodes":false,"physical_gpus":{},"plugin_image":null,"priority_class":"eks-gpu-gpu-d9abf4bb-validation-probe","probe_config_map":"probe","probes_cordoned_nodes":true,"read_only":false,"selector":{"eks-gpu/fleet":"d9abf4bb","eks-gpu/group":"custom-al2023"},"selector_expression":"","settings":"ed25e1060577ca23","shared":false,"strict":false,"timeout_seconds":900,"tolerations":[{"operator":"Exists"}],"trial_pool":null,"under_operator":false,"writes_records":true}'}
        immutable: true
        kind: ConfigMap
        metadata.namespace: eks-gpu-gpu-d9abf4bb-validation
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:core/v1:ConfigMap::validated-custom-bottlerocket-7dd520f5:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::custom-bottlerocket-282a1e24', 'eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::custom-bottlerocket-282a1e24', 'eks-gpu:index:GpuFleet$kubernetes:apps/v1:Deployment::gpu-ed5d-gate',
        'eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator']
      inputs:
        apiVersion: v1
        data: {node-labels.json: '{"eks-gpu/generation": "7dd520f5", "eks.amazonaws.com/sourceLaunchTemplateId": "LaunchTemplate/custom-bottlerocket-282a1e24", "eks.amazonaws.com/sourceLaunchTemplateVersion":
            "1"}', spec.json: '{"builtin_plugin":true,"canary":false,"driver_version":null,"efa_per_node":{},"exact_count":true,"exact_efa":true,"fail_fast":true,"gpus_per_node":{"g5.xlarge":1},"guard_priority_class":"","has_custom_image":false,"image":"public.ecr.aws/docker/library/python:3.13-slim@sha256:e48f59cdba69a3cbd9ed2cf0f348d90d45a8d350d98134cf1070bc106ee9ed90","is_gated":true,"launch_template_version":null,"mig_profile":null,"mig_slice":null,"min_cuda_version":null,"min_nodes":0,"mps":false,"name":"custom-bottlerocket","namespace":"eks-gpu-gpu-d9abf4bb-validation","node_group":"custom-bottlero-77c12b0c-7dd520f5-20260101000000000000000001","node_names":[],"node_pool":null,"only_gpu_nodes":false,"physical_gpus":{},"plugin_image":null,"priority_class":"eks-gpu-gpu-d9abf4bb-validation-probe","probe_config_map":"probe","probes_cordoned_nodes":true,"read_only":false,"selector":{"eks-gpu/fleet":"d9abf4bb","eks-gpu/group":"custom-bottlerocket"},"selector_expression":"","settings":"1729fa766de6cfe0","shared":false,"strict":false,"timeout_seconds":900,"tolerations":[{"operator":"Exists"}],"trial_pool":null,"under_operator":false,"writes_records":true}'}
        immutable: true
        kind: ConfigMap
        metadata.namespace: eks-gpu-gpu-d9abf4bb-validation
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:core/v1:ConfigMap::validated-placed-2f713d27:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::placed-57e22c65', 'eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::placed-57e22c65', 'eks-gpu:index:GpuFleet$kubernetes:apps/v1:Deployment::gpu-ed5d-gate',
        'eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator']
      inputs:
        apiVersion: v1
        data: {node-labels.json: '{"eks-gpu/generation": "2f713d27", "eks.amazonaws.com/sourceLaunchTemplateId": "LaunchTemplate/placed-57e22c65", "eks.amazonaws.com/sourceLaunchTemplateVersion": "1"}',
          spec.json: '{"builtin_plugin":false,"canary":false,"driver_version":null,"efa_per_node":{"g6e.24xlarge":2},"exact_count":true,"exact_efa":true,"fail_fast":true,"gpus_per_node":{"g6e.24xlarge":4},"guard_priority_class":"","has_custom_image":false,"image":"public.ecr.aws/docker/library/python:3.13-slim@sha256:e48f59cdba69a3cbd9ed2cf0f348d90d45a8d350d98134cf1070bc106ee9ed90","is_gated":true,"launch_template_version":null,"mig_profile":null,"mig_slice":null,"min_cuda_version":null,"min_nodes":0,"mps":false,"name":"placed","namespace":"eks-gpu-gpu-d9abf4bb-validation","node_group":"placed-8a79e9f8-2f713d27-20260101000000000000000001","node_names":[],"node_pool":null,"only_gpu_nodes":false,"physical_gpus":{},"plugin_image":null,"priority_class":"eks-gpu-gpu-d9abf4bb-validation-probe","probe_config_map":"probe","probes_cordoned_nodes":true,"read_only":false,"selector":{"eks-gpu/fleet":"d9abf4bb","eks-gpu/group":"placed"},"selector_expression":"","settings":"f3fbef938b79cd5c","shared":false,"strict":false,"timeout_seconds":900,"tolerations":[{"operator":"Exists"}],"trial_pool":null,"under_operator":false,"writes_records":true}'}
        immutable: true
        kind: ConfigMap
        metadata.namespace: eks-gpu-gpu-d9abf4bb-validation
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:core/v1:ConfigMap::validated-replaced-a93576c9:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::replaced-fdcfcf1b', 'eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::replaced-fdcfcf1b', 'eks-gpu:index:GpuFleet$kubernetes:apps/v1:Deployment::gpu-ed5d-gate',
        'eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator']
      inputs:
        apiVersion: v1
        data: {node-labels.json: '{"eks-gpu/generation": "a93576c9", "eks.amazonaws.com/sourceLaunchTemplateId": "LaunchTemplate/replaced-fdcfcf1b", "eks.amazonaws.com/sourceLaunchTemplateVersion": "1"}',
          spec.json: '{"builtin_plugin":false,"canary":false,"driver_version":null,"efa_per_node":{},"exact_count":true,"exact_efa":true,"fail_fast":true,"gpus_per_node":{"g5.xlarge":1,"g6.xlarge":1},"guard_priority_class":"","has_custom_image":false,"image":"public.ecr.aws/docker/library/python:3.13-slim@sha256:e48f59cdba69a3cbd9ed2cf0f348d90d45a8d350d98134cf1070bc106ee9ed90","is_gated":true,"launch_template_version":null,"mig_profile":null,"mig_slice":null,"min_cuda_version":null,"min_nodes":0,"mps":false,"name":"replaced","namespace":"eks-gpu-gpu-d9abf4bb-validation","node_group":"replaced-fb9a028b-a93576c9-20260101000000000000000001","node_names":[],"node_pool":null,"only_gpu_nodes":false,"physical_gpus":{},"plugin_image":null,"priority_class":"eks-gpu-gpu-d9abf4bb-validation-probe","probe_config_map":"probe","probes_cordoned_nodes":true,"read_only":false,"selector":{"eks-gpu/fleet":"d9abf4bb","eks-gpu/group":"replaced"},"selector_expression":"","settings":"69fb102025f8d78c","shared":false,"strict":false,"timeout_seconds":900,"tolerations":[{"operator":"Exists"}],"trial_pool":null,"under_operator":false,"writes_records":true}'}
        immutable: true
        kind: ConfigMap
        metadata.namespace: eks-gpu-gpu-d9abf4bb-validation
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:core/v1:ConfigMap::validated-reserved-9379267e:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::reserved-7bb7f11c', 'eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::reserved-7bb7f11c', 'eks-gpu:index:GpuFleet$kubernetes:apps/v1:Deployment::gpu-ed5d-gate',
        'eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator']
      inputs:
        apiVersion: v1
        data: {node-labels.json: '{"eks-gpu/generation": "9379267e", "eks.amazonaws.com/sourceLaunchTemplateId": "LaunchTemplate/reserved-7bb7f11c", "eks.amazonaws.com/sourceLaunchTemplateVersion": "1"}',
          spec.json: '{"builtin_plugin":false,"canary":false,"driver_version":null,"efa_per_node":{},"exact_count":true,"exact_efa":true,"fail_fast":true,"gpus_per_node":{"g5.xlarge":1},"guard_priority_class":"","has_custom_image":false,"image":"public.ecr.aws/docker/library/python:3.13-slim@sha256:e48f59cdba69a3cbd9ed2cf0f348d90d45a8d350d98134cf1070bc106ee9ed90","is_gated":true,"launch_template_version":null,"mig_profile":null,"mig_slice":null,"min_cuda_version":null,"min_nodes":0,"mps":false,"name":"reserved","namespace":"eks-gpu-gpu-d9abf4bb-validation","node_group":"reserved-16998aa5-9379267e-20260101000000000000000001","node_names":[],"node_pool":null,"only_gpu_nodes":false,"physical_gpus":{},"plugin_image":null,"priority_class":"eks-gpu-gpu-d9abf4bb-validation-probe","probe_config_map":"probe","probes_cordoned_nodes":true,"read_only":false,"selector":{"eks-gpu/fleet":"d9abf4bb","eks-gpu/group":"reserved"},"selector_expression":"","settings":"ed25e1060577ca23","shared":false,"strict":false,"timeout_seconds":900,"tolerations":[{"operator":"Exists"}],"trial_pool":null,"under_operator":false,"writes_records":true}'}
        immutable: true
        kind: ConfigMap
        metadata.namespace: eks-gpu-gpu-d9abf4bb-validation
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:core/v1:ConfigMap::validated-ubuntu-1ce8044f:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::ubuntu-924c1411', 'eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::ubuntu-924c1411', 'eks-gpu:index:GpuFleet$kubernetes:apps/v1:Deployment::gpu-ed5d-gate',
        'eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator', 'eks-gpu:index:GpuFleet$kubernetes:helm.sh/v3:Release::gpu-ed5d-operator']
      inputs:
        apiVersion: v1
        data: {node-labels.json: '{"eks-gpu/generation": "1ce8044f", "eks.amazonaws.com/sourceLaunchTemplateId": "LaunchTemplate/ubuntu-924c1411", "eks.amazonaws.com/sourceLaunchTemplateVersion": "1"}',
          spec.json: '{"builtin_plugin":false,"canary":false,"driver_version":"580.173.02","efa_per_node":{},"exact_count":true,"exact_efa":true,"fail_fast":true,"gpus_per_node":{"g5.xlarge":4},"guard_priority_class":"","has_custom_image":false,"image":"public.ecr.aws/docker/library/python:3.13-slim@sha256:e48f59cdba69a3cbd9ed2cf0f348d90d45a8d350d98134cf1070bc106ee9ed90","is_gated":true,"launch_template_version":null,"mig_profile":null,"mig_slice":null,"min_cuda_version":null,"min_nodes":0,"mps":false,"name":"ubuntu","namespace":"eks-gpu-gpu-d9abf4bb-validation","node_group":"ubuntu-5d70f4a4-1ce8044f-20260101000000000000000001","node_names":[],"node_pool":null,"only_gpu_nodes":false,"physical_gpus":{"g5.xlarge":1},"plugin_image":null,"priority_class":"eks-gpu-gpu-d9abf4bb-validation-probe","probe_config_map":"probe","probes_cordoned_nodes":true,"read_only":false,"selector":{"eks-gpu/fleet":"d9abf4bb","eks-gpu/group":"ubuntu"},"selector_expression":"","settings":"99719b714a340488","shared":true,"strict":false,"timeout_seconds":1800,"tolerations":[{"operator":"Exists"}],"trial_pool":null,"under_operator":true,"writes_records":true}'}
        immutable: true
        kind: ConfigMap
        metadata.namespace: eks-gpu-gpu-d9abf4bb-validation
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:core/v1:ConfigMap::validated-ubuntu-held-3bc7b323:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::ubuntu-held-2126a938', 'eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::ubuntu-held-2126a938', 'eks-gpu:index:GpuFleet$kubernetes:apps/v1:Deployment::gpu-ed5d-gate',
        'eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator', 'eks-gpu:index:GpuFleet$kubernetes:helm.sh/v3:Release::gpu-ed5d-operator']
      inputs:
        apiVersion: v1
        data: {node-labels.json: '{"eks-gpu/generation": "3bc7b323", "eks.amazonaws.com/sourceLaunchTemplateId": "LaunchTemplate/ubuntu-held-2126a938", "eks.amazonaws.com/sourceLaunchTemplateVersion": "1"}',
          spec.json: '{"builtin_plugin":false,"canary":false,"driver_version":"595.91.07","efa_per_node":{},"exact_count":true,"exact_efa":true,"fail_fast":true,"gpus_per_node":{"g5.xlarge":1},"guard_priority_class":"","has_custom_image":false,"image":"public.ecr.aws/docker/library/python:3.13-slim@sha256:e48f59cdba69a3cbd9ed2cf0f348d90d45a8d350d98134cf1070bc106ee9ed90","is_gated":true,"launch_template_version":null,"mig_profile":null,"mig_slice":null,"min_cuda_version":null,"min_nodes":0,"mps":false,"name":"ubuntu-held","namespace":"eks-gpu-gpu-d9abf4bb-validation","node_group":"ubuntu-held-7b0ce455-3bc7b323-20260101000000000000000001","node_names":[],"node_pool":null,"only_gpu_nodes":false,"physical_gpus":{},"plugin_image":null,"priority_class":"eks-gpu-gpu-d9abf4bb-validation-probe","probe_config_map":"probe","probes_cordoned_nodes":true,"read_only":false,"selector":{"eks-gpu/fleet":"d9abf4bb","eks-gpu/group":"ubuntu-held"},"selector_expression":"","settings":"f80becc135fb3c6a","shared":false,"strict":false,"timeout_seconds":1800,"tolerations":[{"operator":"Exists"}],"trial_pool":null,"under_operator":true,"writes_records":true}'}
        immutable: true
        kind: ConfigMap
        metadata.namespace: eks-gpu-gpu-d9abf4bb-validation
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:core/v1:ConfigMapPatch::sharing-ubuntu-1ce8044f:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:ConfigMap::gpu-ed5d-operator', 'eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d']
      inputs:
        apiVersion: v1
        data:
          1ce8044f: |
            sharing:
              timeSlicing:
                failRequestsGreaterThanOne: true
                renameByDefault: false
                resources:
                - name: nvidia.com/gpu
                  replicas: 4
            version: v1
        kind: ConfigMap
        metadata.name: device-plugin-config
        metadata.namespace: eks-gpu-gpu-d9abf4bb
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d:
      after: ['eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs: {apiVersion: v1, kind: Namespace, metadata.name: eks-gpu-gpu-d9abf4bb}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator:
      after: ['eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs: {apiVersion: v1, kind: Namespace, metadata.name: eks-gpu-gpu-d9abf4bb-validation}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:helm.sh/v3:Release::gpu-ed5d-operator:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:ConfigMap::gpu-ed5d-operator', 'eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d']
      inputs: {name: gpu-operator, namespace: eks-gpu-gpu-d9abf4bb}
      options: {deleteBeforeReplace: true, provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:nvidia.com/v1alpha1:NVIDIADriver::driver-ubuntu-1ce8044f:
      after: ['eks-gpu:index:GpuFleet$kubernetes:helm.sh/v3:Release::gpu-ed5d-operator']
      inputs:
        apiVersion: nvidia.com/v1alpha1
        kind: NVIDIADriver
        metadata.name: driver-ubuntu-1ce8044f
        spec.driverType: gpu
        spec.image: driver
        spec.kernelModuleType: auto
        spec.nodeSelector: {eks-gpu/generation: 1ce8044f}
        spec.repository: nvcr.io/nvidia
        spec.version: 580.173.02
      options:
        ignoreChanges: [metadata.namespace]
        provider: eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d
    eks-gpu:index:GpuFleet$kubernetes:nvidia.com/v1alpha1:NVIDIADriver::driver-ubuntu-held-3bc7b323:
      after: ['eks-gpu:index:GpuFleet$kubernetes:helm.sh/v3:Release::gpu-ed5d-operator']
      inputs:
        apiVersion: nvidia.com/v1alpha1
        kind: NVIDIADriver
        metadata.name: driver-ubuntu-held-3bc7b323
        spec.driverType: gpu
        spec.image: driver
        spec.kernelModuleType: auto
        spec.nodeSelector: {eks-gpu/generation: 3bc7b323}
        spec.repository: nvcr.io/nvidia
        spec.version: 595.91.07
      options:
        ignoreChanges: [metadata.namespace]
        provider: eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d
    eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d:
      after: []
      inputs: {clusterIdentifier: 'arn:aws:eks:us-west-2:111122223333:cluster/ml'}
      options: {}
    eks-gpu:index:GpuFleet::gpu:
      after: []
      inputs: {}
      options: {}
    eks-gpu:index:GpuNodeGroup$aws:ec2/launchTemplate:LaunchTemplate::solo-5f8cb5b1:
      after: ['eks-gpu:index:GpuNodeGroup$pulumi:providers:kubernetes::solo-8592']
      inputs:
        blockDeviceMappings:
        - deviceName: /dev/xvda
          ebs: {deleteOnTermination: 'true', encrypted: 'true', volumeSize: 200, volumeType: gp3}
        metadataOptions: {httpEndpoint: enabled, httpProtocolIpv6: disabled, httpPutResponseHopLimit: 1, httpTokens: required}
        namePrefix: solo-6e7983d9-9cdcafc6-
        userData:
          decoded: |
            Content-Type: multipart/mixed; boundary="eks-gpu-boundary"
            MIME-Version: 1.0

            --eks-gpu-boundary
            Content-Type: application/node.eks.aws
            MIME-Version: 1.0

            apiVersion: node.eks.aws/v1alpha1
            kind: NodeConfig
            spec:
              kubelet:
                config:
                  registerWithTaints:
                  - effect: NoSchedule
                    key: startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu

            --eks-gpu-boundary--
        vpcSecurityGroupIds: [sg-cluster]
      options:
        deleteBeforeReplace: false
        ignoreChanges: [tagSpecifications, tags]
    eks-gpu:index:GpuNodeGroup$aws:eks/nodeGroup:NodeGroup::solo-5f8cb5b1:
      after: ['eks-gpu:index:GpuNodeGroup$aws:ec2/launchTemplate:LaunchTemplate::solo-5f8cb5b1', 'eks-gpu:index:GpuNodeGroup$aws:iam/role:Role::solo-5f8cb5b1', 'eks-gpu:index:GpuNodeGroup$aws:iam/rolePolicy:RolePolicy::solo-5f8cb5b1',
        'eks-gpu:index:GpuNodeGroup$aws:iam/rolePolicyAttachment:RolePolicyAttachment::solo-5f8cb5b1-cni', 'eks-gpu:index:GpuNodeGroup$aws:iam/rolePolicyAttachment:RolePolicyAttachment::solo-5f8cb5b1-registry',
        'eks-gpu:index:GpuNodeGroup$aws:iam/rolePolicyAttachment:RolePolicyAttachment::solo-5f8cb5b1-worker', 'eks-gpu:index:GpuNodeGroup$kubernetes:apps/v1:DaemonSet::device-plugin-solo-134c287b']
      inputs:
        amiType: AL2023_x86_64_NVIDIA
        capacityType: ON_DEMAND
        clusterName: ml
        instanceTypes: [g5.xlarge]
        labels: {eks-gpu/fleet: 59ff5550, eks-gpu/gate: 'true', eks-gpu/generation: 134c287b, eks-gpu/group: solo, k8s.amazonaws.com/accelerator: nvidia-a10g, nvidia.com/gpu.deploy.operands: 'false', nvidia.com/gpu.present: 'true'}
        launchTemplate: {id: LaunchTemplate/solo-5f8cb5b1, version: '1'}
        nodeGroupNamePrefix: solo-6e7983d9-134c287b-1-
        nodeRepairConfig: {enabled: false}
        nodeRoleArn: arn:aws:iam::111122223333:role/solo-6e7983d9-20260101000000000000000001
        scalingConfig: {desiredSize: 1, maxSize: 1, minSize: 1}
        subnetIds: [subnet-a, subnet-b, subnet-c]
        tags: {eks-gpu/range: 1-1, eks-gpu/template: 9cdcafc6, eks-gpu/template-format: 3 gated, eks-gpu/zones: us-west-2a us-west-2b us-west-2c}
        taints:
        - {effect: NO_SCHEDULE, key: nvidia.com/gpu, value: 'true'}
        - {effect: NO_SCHEDULE, key: startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu}
        updateConfig: {maxUnavailable: 1, updateStrategy: DEFAULT}
      options:
        deleteBeforeReplace: false
        ignoreChanges: [nodeGroupNamePrefix, scalingConfig, releaseVersion, version]
    eks-gpu:index:GpuNodeGroup$aws:iam/role:Role::solo-5f8cb5b1:
      after: ['eks-gpu:index:GpuNodeGroup$pulumi:providers:kubernetes::solo-8592']
      inputs: {assumeRolePolicy: '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": "sts:AssumeRole", "Principal": {"Service": "ec2.amazonaws.com"}}]}', namePrefix: solo-6e7983d9-}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuNodeGroup$aws:iam/rolePolicy:RolePolicy::solo-5f8cb5b1:
      after: ['eks-gpu:index:GpuNodeGroup$aws:iam/role:Role::solo-5f8cb5b1']
      inputs: {name: cni, policy: '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": ["ec2:DescribeInstances", "ec2:DescribeInstanceTypes", "ec2:DescribeNetworkInterfaces", "ec2:DescribeTags"],
          "Resource": "*"}]}', role: solo-6e7983d9-20260101000000000000000001}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuNodeGroup$aws:iam/rolePolicyAttachment:RolePolicyAttachment::solo-5f8cb5b1-cni:
      after: ['eks-gpu:index:GpuNodeGroup$aws:iam/role:Role::solo-5f8cb5b1']
      inputs: {policyArn: 'arn:aws:iam::aws:policy/AmazonEKS_CNI_Policy', role: solo-6e7983d9-20260101000000000000000001}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuNodeGroup$aws:iam/rolePolicyAttachment:RolePolicyAttachment::solo-5f8cb5b1-registry:
      after: ['eks-gpu:index:GpuNodeGroup$aws:iam/role:Role::solo-5f8cb5b1']
      inputs: {policyArn: 'arn:aws:iam::aws:policy/AmazonEC2ContainerRegistryPullOnly', role: solo-6e7983d9-20260101000000000000000001}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuNodeGroup$aws:iam/rolePolicyAttachment:RolePolicyAttachment::solo-5f8cb5b1-worker:
      after: ['eks-gpu:index:GpuNodeGroup$aws:iam/role:Role::solo-5f8cb5b1']
      inputs: {policyArn: 'arn:aws:iam::aws:policy/AmazonEKSWorkerNodePolicy', role: solo-6e7983d9-20260101000000000000000001}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuNodeGroup$kubernetes:apps/v1:DaemonSet::device-plugin-solo-134c287b:
      after: ['eks-gpu:index:GpuNodeGroup$kubernetes:core/v1:Namespace::solo-8592', 'eks-gpu:index:GpuNodeGroup$pulumi:providers:kubernetes::solo-8592']
      inputs:
        apiVersion: apps/v1
        kind: DaemonSet
        metadata.name: device-plugin-solo-134c287b
        metadata.namespace: eks-gpu-solo-59ff5550
        spec.selector:
          matchLabels: {app.kubernetes.io/name: device-plugin, eks-gpu/generation: 134c287b}
        spec.template.spec.nodeSelector: {eks-gpu/generation: 134c287b}
      options: {provider: 'eks-gpu:index:GpuNodeGroup$pulumi:providers:kubernetes::solo-8592'}
    eks-gpu:index:GpuNodeGroup$kubernetes:apps/v1:DaemonSet::watcher-solo-134c287b:
      after: ['eks-gpu:index:GpuNodeGroup$kubernetes:core/v1:Namespace::solo-8592-validator']
      inputs:
        apiVersion: apps/v1
        kind: DaemonSet
        metadata.name: watcher-solo-134c287b
        metadata.namespace: eks-gpu-solo-59ff5550-validation
        spec.selector:
          matchLabels: {app.kubernetes.io/name: eks-gpu-watcher, eks-gpu/generation: 134c287b}
        spec.template.spec.nodeSelector: {eks-gpu/generation: 134c287b}
      options: {provider: 'eks-gpu:index:GpuNodeGroup$pulumi:providers:kubernetes::solo-8592'}
    eks-gpu:index:GpuNodeGroup$kubernetes:apps/v1:Deployment::solo-8592-gate:
      after: ['eks-gpu:index:GpuNodeGroup$kubernetes:core/v1:Namespace::solo-8592-validator']
      inputs:
        apiVersion: apps/v1
        kind: Deployment
        metadata.name: gate
        metadata.namespace: eks-gpu-solo-59ff5550-validation
        spec.selector:
          matchLabels: {app.kubernetes.io/name: eks-gpu-gate}
      options:
        ignoreChanges: ['metadata.annotations["eks-gpu/restored-at"]']
        provider: eks-gpu:index:GpuNodeGroup$pulumi:providers:kubernetes::solo-8592
    eks-gpu:index:GpuNodeGroup$kubernetes:core/v1:ConfigMap::validated-solo-134c287b:
      after: ['eks-gpu:index:GpuNodeGroup$aws:ec2/launchTemplate:LaunchTemplate::solo-5f8cb5b1', 'eks-gpu:index:GpuNodeGroup$aws:eks/nodeGroup:NodeGroup::solo-5f8cb5b1', 'eks-gpu:index:GpuNodeGroup$kubernetes:apps/v1:Deployment::solo-8592-gate',
        'eks-gpu:index:GpuNodeGroup$kubernetes:core/v1:Namespace::solo-8592-validator']
      inputs:
        apiVersion: v1
        data: {node-labels.json: '{"eks-gpu/generation": "134c287b", "eks.amazonaws.com/sourceLaunchTemplateId": "LaunchTemplate/solo-5f8cb5b1", "eks.amazonaws.com/sourceLaunchTemplateVersion": "1"}', spec.json: '{"builtin_plugin":false,"canary":false,"driver_version":null,"efa_per_node":{},"exact_count":true,"exact_efa":true,"fail_fast":true,"gpus_per_node":{"g5.xlarge":1},"guard_priority_class":"","has_custom_image":false,"image":"public.ecr.aws/docker/library/python:3.13-slim@sha256:e48f59cdba69a3cbd9ed2cf0f348d90d45a8d350d98134cf1070bc106ee9ed90","is_gated":true,"launch_template_version":null,"mig_profile":null,"mig_slice":null,"min_cuda_version":null,"min_nodes":0,"mps":false,"name":"solo","namespace":"eks-gpu-solo-59ff5550-validation","node_group":"solo-6e7983d9-134c287b-20260101000000000000000001","node_names":[],"node_pool":null,"only_gpu_nodes":false,"physical_gpus":{},"plugin_image":null,"priority_class":"eks-gpu-solo-59ff5550-validation-probe","probe_config_map":"probe","probes_cordoned_nodes":true,"read_only":false,"selector":{"eks-gpu/fleet":"59ff5550","eks-gpu/group":"solo"},"selector_expression":"","settings":"ed25e1060577ca23","shared":false,"strict":false,"timeout_seconds":900,"tolerations":[{"operator":"Exists"}],"trial_pool":null,"under_operator":false,"writes_records":true}'}
        immutable: true
        kind: ConfigMap
        metadata.namespace: eks-gpu-solo-59ff5550-validation
      options: {provider: 'eks-gpu:index:GpuNodeGroup$pulumi:providers:kubernetes::solo-8592'}
    eks-gpu:index:GpuNodeGroup$kubernetes:core/v1:Namespace::solo-8592:
      after: ['eks-gpu:index:GpuNodeGroup$pulumi:providers:kubernetes::solo-8592']
      inputs: {apiVersion: v1, kind: Namespace, metadata.name: eks-gpu-solo-59ff5550}
      options: {provider: 'eks-gpu:index:GpuNodeGroup$pulumi:providers:kubernetes::solo-8592'}
    eks-gpu:index:GpuNodeGroup$kubernetes:core/v1:Namespace::solo-8592-validator:
      after: ['eks-gpu:index:GpuNodeGroup$pulumi:providers:kubernetes::solo-8592']
      inputs: {apiVersion: v1, kind: Namespace, metadata.name: eks-gpu-solo-59ff5550-validation}
      options: {provider: 'eks-gpu:index:GpuNodeGroup$pulumi:providers:kubernetes::solo-8592'}
    eks-gpu:index:GpuNodeGroup$pulumi:providers:kubernetes::solo-8592:
      after: []
      inputs: {clusterIdentifier: 'arn:aws:eks:us-west-2:111122223333:cluster/ml'}
      options: {}
    eks-gpu:index:GpuNodeGroup::solo:
      after: []
      inputs: {}
      options: {}
    eks-gpu:index:GpuValidation$kubernetes:core/v1:Namespace::foreign-validation-cbe4-validator:
      after: []
      inputs: {apiVersion: v1, kind: Namespace, metadata.name: eks-gpu-foreign-validation-cf88608c-validation}
      options: {provider: 'eks-gpu:index:GpuValidation$pulumi:providers:kubernetes::foreign-validation-cbe4'}
    eks-gpu:index:GpuValidation$pulumi:providers:kubernetes::foreign-validation-cbe4:
      after: []
      inputs: {clusterIdentifier: 'arn:aws:eks:us-west-2:111122223333:cluster/ml'}
      options: {}
    eks-gpu:index:GpuValidation::foreign:
      after: []
      inputs: {}
      options: {}
  dev:
    aws:ec2/eip:Eip::nat:
      after: []
      inputs:
        domain: vpc
        tags: {}
      options: {}
    aws:ec2/internetGateway:InternetGateway::internet:
      after: ['aws:ec2/vpc:Vpc::vpc']
      inputs:
        tags: {}
        vpcId: Vpc/vpc
      options: {}
    aws:ec2/natGateway:NatGateway::nat:
      after: ['aws:ec2/eip:Eip::nat', 'aws:ec2/internetGateway:InternetGateway::internet', 'aws:ec2/subnet:Subnet::public-0']
      inputs:
        allocationId: Eip/nat
        subnetId: Subnet/public-0
        tags: {}
      options: {}
    aws:ec2/route:Route::private:
      after: ['aws:ec2/natGateway:NatGateway::nat', 'aws:ec2/routeTable:RouteTable::private']
      inputs: {destinationCidrBlock: 0.0.0.0/0, natGatewayId: NatGateway/nat, routeTableId: RouteTable/private}
      options: {}
    aws:ec2/route:Route::public:
      after: ['aws:ec2/internetGateway:InternetGateway::internet', 'aws:ec2/routeTable:RouteTable::public']
      inputs: {destinationCidrBlock: 0.0.0.0/0, gatewayId: InternetGateway/internet, routeTableId: RouteTable/public}
      options: {}
    aws:ec2/routeTable:RouteTable::private:
      after: ['aws:ec2/vpc:Vpc::vpc']
      inputs:
        tags: {}
        vpcId: Vpc/vpc
      options: {}
    aws:ec2/routeTable:RouteTable::public:
      after: ['aws:ec2/vpc:Vpc::vpc']
      inputs:
        tags: {}
        vpcId: Vpc/vpc
      options: {}
    aws:ec2/routeTableAssociation:RouteTableAssociation::private-0:
      after: ['aws:ec2/routeTable:RouteTable::private', 'aws:ec2/subnet:Subnet::private-0']
      inputs: {routeTableId: RouteTable/private, subnetId: Subnet/private-0}
      options: {}
    aws:ec2/routeTableAssociation:RouteTableAssociation::private-1:
      after: ['aws:ec2/routeTable:RouteTable::private', 'aws:ec2/subnet:Subnet::private-1']
      inputs: {routeTableId: RouteTable/private, subnetId: Subnet/private-1}
      options: {}
    aws:ec2/routeTableAssociation:RouteTableAssociation::private-2:
      after: ['aws:ec2/routeTable:RouteTable::private', 'aws:ec2/subnet:Subnet::private-2']
      inputs: {routeTableId: RouteTable/private, subnetId: Subnet/private-2}
      options: {}
    aws:ec2/routeTableAssociation:RouteTableAssociation::public-0:
      after: ['aws:ec2/routeTable:RouteTable::public', 'aws:ec2/subnet:Subnet::public-0']
      inputs: {routeTableId: RouteTable/public, subnetId: Subnet/public-0}
      options: {}
    aws:ec2/routeTableAssociation:RouteTableAssociation::public-1:
      after: ['aws:ec2/routeTable:RouteTable::public', 'aws:ec2/subnet:Subnet::public-1']
      inputs: {routeTableId: RouteTable/public, subnetId: Subnet/public-1}
      options: {}
    aws:ec2/routeTableAssociation:RouteTableAssociation::public-2:
      after: ['aws:ec2/routeTable:RouteTable::public', 'aws:ec2/subnet:Subnet::public-2']
      inputs: {routeTableId: RouteTable/public, subnetId: Subnet/public-2}
      options: {}
    aws:ec2/subnet:Subnet::private-0:
      after: ['aws:ec2/vpc:Vpc::vpc']
      inputs:
        availabilityZone: us-west-2a
        cidrBlock: 10.0.0.0/19
        tags: {kubernetes.io/role/internal-elb: '1'}
        vpcId: Vpc/vpc
      options:
        ignoreChanges: [availabilityZone]
    aws:ec2/subnet:Subnet::private-1:
      after: ['aws:ec2/vpc:Vpc::vpc']
      inputs:
        availabilityZone: us-west-2b
        cidrBlock: 10.0.32.0/19
        tags: {kubernetes.io/role/internal-elb: '1'}
        vpcId: Vpc/vpc
      options:
        ignoreChanges: [availabilityZone]
    aws:ec2/subnet:Subnet::private-2:
      after: ['aws:ec2/vpc:Vpc::vpc']
      inputs:
        availabilityZone: us-west-2c
        cidrBlock: 10.0.64.0/19
        tags: {kubernetes.io/role/internal-elb: '1'}
        vpcId: Vpc/vpc
      options:
        ignoreChanges: [availabilityZone]
    aws:ec2/subnet:Subnet::public-0:
      after: ['aws:ec2/vpc:Vpc::vpc']
      inputs:
        availabilityZone: us-west-2a
        cidrBlock: 10.0.224.0/21
        tags: {kubernetes.io/role/elb: '1'}
        vpcId: Vpc/vpc
      options:
        ignoreChanges: [availabilityZone]
    aws:ec2/subnet:Subnet::public-1:
      after: ['aws:ec2/vpc:Vpc::vpc']
      inputs:
        availabilityZone: us-west-2b
        cidrBlock: 10.0.232.0/21
        tags: {kubernetes.io/role/elb: '1'}
        vpcId: Vpc/vpc
      options:
        ignoreChanges: [availabilityZone]
    aws:ec2/subnet:Subnet::public-2:
      after: ['aws:ec2/vpc:Vpc::vpc']
      inputs:
        availabilityZone: us-west-2c
        cidrBlock: 10.0.240.0/21
        tags: {kubernetes.io/role/elb: '1'}
        vpcId: Vpc/vpc
      options:
        ignoreChanges: [availabilityZone]
    aws:ec2/vpc:Vpc::vpc:
      after: []
      inputs:
        cidrBlock: 10.0.0.0/16
        enableDnsHostnames: true
        tags: {}
      options: {}
    aws:eks/nodeGroup:NodeGroup::system:
      after: ['aws:ec2/subnet:Subnet::private-0', 'aws:ec2/subnet:Subnet::private-1', 'aws:ec2/subnet:Subnet::private-2', 'aws:iam/role:Role::system', 'aws:iam/rolePolicyAttachment:RolePolicyAttachment::system-AmazonEC2ContainerRegistryPullOnly',
        'aws:iam/rolePolicyAttachment:RolePolicyAttachment::system-AmazonEKSWorkerNodePolicy', 'aws:iam/rolePolicyAttachment:RolePolicyAttachment::system-AmazonEKS_CNI_Policy', 'eks:index:Cluster::cluster']
      inputs:
        amiType: AL2023_x86_64_STANDARD
        clusterName: eks-gpu-dev
        instanceTypes: [m6i.large]
        nodeGroupNamePrefix: system-
        nodeRoleArn: arn:aws:iam::111122223333:role/eks-gpu-system-20260101000000000000000001
        scalingConfig: {desiredSize: 1, maxSize: 1, minSize: 1}
        subnetIds: [Subnet/private-0, Subnet/private-1, Subnet/private-2]
        tags: {}
        version: '1.35'
      options: {}
    aws:iam/role:Role::system:
      after: []
      inputs:
        assumeRolePolicy: '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": "sts:AssumeRole", "Principal": {"Service": "ec2.amazonaws.com"}}]}'
        namePrefix: eks-gpu-system-
        tags: {}
      options: {}
    aws:iam/rolePolicyAttachment:RolePolicyAttachment::system-AmazonEC2ContainerRegistryPullOnly:
      after: ['aws:iam/role:Role::system']
      inputs: {policyArn: 'arn:aws:iam::aws:policy/AmazonEC2ContainerRegistryPullOnly', role: eks-gpu-system-20260101000000000000000001}
      options: {}
    aws:iam/rolePolicyAttachment:RolePolicyAttachment::system-AmazonEKSWorkerNodePolicy:
      after: ['aws:iam/role:Role::system']
      inputs: {policyArn: 'arn:aws:iam::aws:policy/AmazonEKSWorkerNodePolicy', role: eks-gpu-system-20260101000000000000000001}
      options: {}
    aws:iam/rolePolicyAttachment:RolePolicyAttachment::system-AmazonEKS_CNI_Policy:
      after: ['aws:iam/role:Role::system']
      inputs: {policyArn: 'arn:aws:iam::aws:policy/AmazonEKS_CNI_Policy', role: eks-gpu-system-20260101000000000000000001}
      options: {}
    eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::dev-93c57ed0:
      after: ['eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d', 'eks:index:Cluster::cluster']
      inputs:
        blockDeviceMappings:
        - deviceName: /dev/xvda
          ebs: {deleteOnTermination: 'true', encrypted: 'true', volumeSize: 200, volumeType: gp3}
        metadataOptions: {httpEndpoint: enabled, httpProtocolIpv6: disabled, httpPutResponseHopLimit: 1, httpTokens: required}
        namePrefix: dev-578974a8-3b13f4a1-
        userData:
          decoded: |
            Content-Type: multipart/mixed; boundary="eks-gpu-boundary"
            MIME-Version: 1.0

            --eks-gpu-boundary
            Content-Type: application/node.eks.aws
            MIME-Version: 1.0

            apiVersion: node.eks.aws/v1alpha1
            kind: NodeConfig
            spec:
              kubelet:
                config:
                  registerWithTaints:
                  - effect: NoSchedule
                    key: startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu

            --eks-gpu-boundary--
        vpcSecurityGroupIds: [sg-cluster]
      options:
        deleteBeforeReplace: false
        ignoreChanges: [tagSpecifications, tags]
    eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::dev-93c57ed0:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::dev-93c57ed0', 'eks-gpu:index:GpuFleet$aws:iam/role:Role::dev-93c57ed0', 'eks-gpu:index:GpuFleet$aws:iam/rolePolicy:RolePolicy::dev-93c57ed0',
        'eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::dev-93c57ed0-cni', 'eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::dev-93c57ed0-registry', 'eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::dev-93c57ed0-worker',
        'eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::device-plugin-dev-7bad53b9', 'eks:index:Cluster::cluster']
      inputs:
        amiType: AL2023_x86_64_NVIDIA
        capacityType: ON_DEMAND
        clusterName: eks-gpu-dev
        instanceTypes: [g4dn.xlarge]
        labels: {eks-gpu/fleet: d6f3d552, eks-gpu/gate: 'true', eks-gpu/generation: 7bad53b9, eks-gpu/group: dev, k8s.amazonaws.com/accelerator: nvidia-t4, nvidia.com/gpu.deploy.operands: 'false', nvidia.com/gpu.present: 'true'}
        launchTemplate: {id: LaunchTemplate/dev-93c57ed0, version: '1'}
        nodeGroupNamePrefix: dev-578974a8-7bad53b9-1-
        nodeRepairConfig: {enabled: false}
        nodeRoleArn: arn:aws:iam::111122223333:role/dev-578974a8-20260101000000000000000001
        scalingConfig: {desiredSize: 1, maxSize: 1, minSize: 1}
        subnetIds: [Subnet/private-0, Subnet/private-1, Subnet/private-2]
        tags: {eks-gpu/pins: 1.35 any roll, eks-gpu/range: 1-1, eks-gpu/template: 3b13f4a1, eks-gpu/template-format: 3 gated, eks-gpu/zones: us-west-2a us-west-2b us-west-2c}
        taints:
        - {effect: NO_SCHEDULE, key: nvidia.com/gpu, value: 'true'}
        - {effect: NO_SCHEDULE, key: startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu}
        updateConfig: {maxUnavailable: 1, updateStrategy: DEFAULT}
        version: '1.35'
      options:
        deleteBeforeReplace: false
        ignoreChanges: [nodeGroupNamePrefix, scalingConfig, releaseVersion, version]
    eks-gpu:index:GpuFleet$aws:iam/role:Role::dev-93c57ed0:
      after: ['eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d', 'eks:index:Cluster::cluster']
      inputs: {assumeRolePolicy: '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": "sts:AssumeRole", "Principal": {"Service": "ec2.amazonaws.com"}}]}', namePrefix: dev-578974a8-}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:iam/rolePolicy:RolePolicy::dev-93c57ed0:
      after: ['eks-gpu:index:GpuFleet$aws:iam/role:Role::dev-93c57ed0', 'eks:index:Cluster::cluster']
      inputs: {name: cni, policy: '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": ["ec2:DescribeInstances", "ec2:DescribeInstanceTypes", "ec2:DescribeNetworkInterfaces", "ec2:DescribeTags"],
          "Resource": "*"}]}', role: dev-578974a8-20260101000000000000000001}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::dev-93c57ed0-cni:
      after: ['eks-gpu:index:GpuFleet$aws:iam/role:Role::dev-93c57ed0', 'eks:index:Cluster::cluster']
      inputs: {policyArn: 'arn:aws:iam::aws:policy/AmazonEKS_CNI_Policy', role: dev-578974a8-20260101000000000000000001}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::dev-93c57ed0-registry:
      after: ['eks-gpu:index:GpuFleet$aws:iam/role:Role::dev-93c57ed0', 'eks:index:Cluster::cluster']
      inputs: {policyArn: 'arn:aws:iam::aws:policy/AmazonEC2ContainerRegistryPullOnly', role: dev-578974a8-20260101000000000000000001}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::dev-93c57ed0-worker:
      after: ['eks-gpu:index:GpuFleet$aws:iam/role:Role::dev-93c57ed0', 'eks:index:Cluster::cluster']
      inputs: {policyArn: 'arn:aws:iam::aws:policy/AmazonEKSWorkerNodePolicy', role: dev-578974a8-20260101000000000000000001}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::device-plugin-dev-7bad53b9:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d', 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        apiVersion: apps/v1
        kind: DaemonSet
        metadata.name: device-plugin-dev-7bad53b9
        metadata.namespace: eks-gpu-gpu-d6f3d552
        spec.selector:
          matchLabels: {app.kubernetes.io/name: device-plugin, eks-gpu/generation: 7bad53b9}
        spec.template.spec.nodeSelector: {eks-gpu/generation: 7bad53b9}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::watcher-dev-7bad53b9:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator']
      inputs:
        apiVersion: apps/v1
        kind: DaemonSet
        metadata.name: watcher-dev-7bad53b9
        metadata.namespace: eks-gpu-gpu-d6f3d552-validation
        spec.selector:
          matchLabels: {app.kubernetes.io/name: eks-gpu-watcher, eks-gpu/generation: 7bad53b9}
        spec.template.spec.nodeSelector: {eks-gpu/generation: 7bad53b9}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:Deployment::gpu-ed5d-gate:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator']
      inputs:
        apiVersion: apps/v1
        kind: Deployment
        metadata.name: gate
        metadata.namespace: eks-gpu-gpu-d6f3d552-validation
        spec.selector:
          matchLabels: {app.kubernetes.io/name: eks-gpu-gate}
      options:
        ignoreChanges: ['metadata.annotations["eks-gpu/restored-at"]']
        provider: eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d
    eks-gpu:index:GpuFleet$kubernetes:core/v1:ConfigMap::validated-dev-7bad53b9:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::dev-93c57ed0', 'eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::dev-93c57ed0', 'eks-gpu:index:GpuFleet$kubernetes:apps/v1:Deployment::gpu-ed5d-gate',
        'eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator', 'eks:index:Cluster::cluster']
      inputs:
        apiVersion: v1
        data: {node-labels.json: '{"eks-gpu/generation": "7bad53b9", "eks.amazonaws.com/sourceLaunchTemplateId": "LaunchTemplate/dev-93c57ed0", "eks.amazonaws.com/sourceLaunchTemplateVersion": "1"}', spec.json: '{"builtin_plugin":false,"canary":false,"driver_version":null,"efa_per_node":{},"exact_count":true,"exact_efa":true,"fail_fast":true,"gpus_per_node":{"g4dn.xlarge":1},"guard_priority_class":"","has_custom_image":false,"image":"public.ecr.aws/docker/library/python:3.13-slim@sha256:e48f59cdba69a3cbd9ed2cf0f348d90d45a8d350d98134cf1070bc106ee9ed90","is_gated":true,"launch_template_version":null,"mig_profile":null,"mig_slice":null,"min_cuda_version":null,"min_nodes":0,"mps":false,"name":"dev","namespace":"eks-gpu-gpu-d6f3d552-validation","node_group":"dev-578974a8-7bad53b9-20260101000000000000000001","node_names":[],"node_pool":null,"only_gpu_nodes":false,"physical_gpus":{},"plugin_image":null,"priority_class":"eks-gpu-gpu-d6f3d552-validation-probe","probe_config_map":"probe","probes_cordoned_nodes":true,"read_only":false,"selector":{"eks-gpu/fleet":"d6f3d552","eks-gpu/group":"dev"},"selector_expression":"","settings":"655f7774b48999fb","shared":false,"strict":false,"timeout_seconds":900,"tolerations":[{"operator":"Exists"}],"trial_pool":null,"under_operator":false,"writes_records":true}'}
        immutable: true
        kind: ConfigMap
        metadata.namespace: eks-gpu-gpu-d6f3d552-validation
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d:
      after: ['eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs: {apiVersion: v1, kind: Namespace, metadata.name: eks-gpu-gpu-d6f3d552}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator:
      after: ['eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs: {apiVersion: v1, kind: Namespace, metadata.name: eks-gpu-gpu-d6f3d552-validation}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d:
      after: ['eks:index:Cluster::cluster']
      inputs: {clusterIdentifier: 'arn:aws:eks:us-west-2:111122223333:cluster/eks-gpu-dev'}
      options: {}
    eks-gpu:index:GpuFleet::gpu:
      after: ['aws:eks/nodeGroup:NodeGroup::system']
      inputs: {}
      options: {}
    eks:index:Cluster::cluster:
      after: ['aws:ec2/route:Route::private', 'aws:ec2/route:Route::public', 'aws:ec2/routeTableAssociation:RouteTableAssociation::private-0', 'aws:ec2/routeTableAssociation:RouteTableAssociation::private-1',
        'aws:ec2/routeTableAssociation:RouteTableAssociation::private-2', 'aws:ec2/routeTableAssociation:RouteTableAssociation::public-0', 'aws:ec2/routeTableAssociation:RouteTableAssociation::public-1',
        'aws:ec2/routeTableAssociation:RouteTableAssociation::public-2', 'aws:ec2/subnet:Subnet::private-0', 'aws:ec2/subnet:Subnet::private-1', 'aws:ec2/subnet:Subnet::private-2', 'aws:ec2/vpc:Vpc::vpc']
      inputs:
        authenticationMode: API
        endpointPrivateAccess: true
        endpointPublicAccess: true
        name: eks-gpu-dev
        privateSubnetIds: [Subnet/private-0, Subnet/private-1, Subnet/private-2]
        skipDefaultNodeGroup: true
        skipDefaultSecurityGroups: true
        tags: {}
        version: '1.35'
        vpcId: Vpc/vpc
      options: {}
  gate:
    eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::al2-6123d760:
      after: ['eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        blockDeviceMappings:
        - deviceName: /dev/xvda
          ebs: {deleteOnTermination: 'true', encrypted: 'true', volumeSize: 200, volumeType: gp3}
        metadataOptions: {httpEndpoint: enabled, httpProtocolIpv6: disabled, httpPutResponseHopLimit: 1, httpTokens: required}
        namePrefix: al2-c2fb427d-ef80e0a9-
        vpcSecurityGroupIds: [sg-cluster]
      options:
        deleteBeforeReplace: false
        ignoreChanges: [tagSpecifications, tags]
    eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::al2023-b7063550:
      after: ['eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        blockDeviceMappings:
        - deviceName: /dev/xvda
          ebs: {deleteOnTermination: 'true', encrypted: 'true', volumeSize: 200, volumeType: gp3}
        metadataOptions: {httpEndpoint: enabled, httpProtocolIpv6: disabled, httpPutResponseHopLimit: 1, httpTokens: required}
        namePrefix: al2023-ff4dfa85-5ce16dcb-
        userData:
          decoded: |
            Content-Type: multipart/mixed; boundary="eks-gpu-boundary"
            MIME-Version: 1.0

            --eks-gpu-boundary
            Content-Type: application/node.eks.aws
            MIME-Version: 1.0

            apiVersion: node.eks.aws/v1alpha1
            kind: NodeConfig
            spec:
              kubelet:
                config:
                  registerWithTaints:
                  - effect: NoSchedule
                    key: startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu

            --eks-gpu-boundary--
        vpcSecurityGroupIds: [sg-cluster]
      options:
        deleteBeforeReplace: false
        ignoreChanges: [tagSpecifications, tags]
    eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::bottlerocket-203c9527:
      after: ['eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        blockDeviceMappings:
        - deviceName: /dev/xvda
          ebs: {deleteOnTermination: 'true', encrypted: 'true', volumeType: gp3}
        - deviceName: /dev/xvdb
          ebs: {deleteOnTermination: 'true', encrypted: 'true', volumeSize: 200, volumeType: gp3}
        metadataOptions: {httpEndpoint: enabled, httpProtocolIpv6: disabled, httpPutResponseHopLimit: 1, httpTokens: required}
        namePrefix: bottlerocket-b8f145e9-b714cff1-
        userData:
          decoded: |
            [settings.kubernetes.node-taints]
            "startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu" = [
                ":NoSchedule",
            ]
        vpcSecurityGroupIds: [sg-cluster]
      options:
        deleteBeforeReplace: false
        ignoreChanges: [tagSpecifications, tags]
    eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::custom-al2023-d7a731c5:
      after: ['eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        blockDeviceMappings:
        - deviceName: /dev/xvda
          ebs: {deleteOnTermination: 'true', encrypted: 'true', volumeSize: 200, volumeType: gp3}
        imageId: ami-0custom
        metadataOptions: {httpEndpoint: enabled, httpProtocolIpv6: disabled, httpPutResponseHopLimit: 1, httpTokens: required}
        namePrefix: custom-al2023-dbfb4387-54d69bf2-
        userData:
          decoded: |
            Content-Type: multipart/mixed; boundary="eks-gpu-boundary"
            MIME-Version: 1.0

            --eks-gpu-boundary
            Content-Type: application/node.eks.aws
            MIME-Version: 1.0

            apiVersion: node.eks.aws/v1alpha1
            kind: NodeConfig
            spec:
              cluster:
                apiServerEndpoint: https://ml.eks.example
                certificateAuthority: Q0E=
                cidr: 172.20.0.0/16
                name: ml
              instance:
                localStorage:
                  strategy: RAID0
              kubelet:
                flags:
                - --node-labels=eks-gpu/fleet=d9abf4bb,eks-gpu/gate=true,eks-gpu/generation=dd2c9336,eks-gpu/group=custom-al2023,nvidia.com/gpu.deploy.operands=false
                - --register-with-taints=a:NoSchedule,b=2:NoExecute,nvidia.com/gpu=true:NoSchedule,startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu:NoSchedule

            --eks-gpu-boundary--
        vpcSecurityGroupIds: [sg-cluster]
      options:
        deleteBeforeReplace: false
        ignoreChanges: [tagSpecifications, tags]
    eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::custom-bottlerocket-282a1e24:
      after: ['eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        blockDeviceMappings:
        - deviceName: /dev/xvda
          ebs: {deleteOnTermination: 'true', encrypted: 'true', volumeType: gp3}
        - deviceName: /dev/xvdb
          ebs: {deleteOnTermination: 'true', encrypted: 'true', volumeSize: 200, volumeType: gp3}
        imageId: ami-0custom
        metadataOptions: {httpEndpoint: enabled, httpProtocolIpv6: disabled, httpPutResponseHopLimit: 1, httpTokens: required}
        namePrefix: custom-bottlero-77c12b0c-5a86cf07-
        userData:
          decoded: |
            [settings.bootstrap-commands.local-nvme]
            commands = [
                [
                    "apiclient",
                    "ephemeral-storage",
                    "init",
                ],
                [
                    "apiclient",
                    "ephemeral-storage",
                    "bind",
                    "--dirs",
                    "/var/lib/containerd",
                    "/var/lib/kubelet",
                    "/var/log/pods",
                ],
            ]
            essential = true
            mode = "always"

            [settings.kubernetes]
            api-server = "https://ml.eks.example"
            cluster-certificate = "Q0E="
            cluster-dns-ip = "172.20.0.10"
            cluster-name = "ml"

            [settings.kubernetes.node-labels]
            "eks-gpu/fleet" = "d9abf4bb"
            "eks-gpu/gate" = "true"
            "eks-gpu/generation" = "24c49469"
            "eks-gpu/group" = "custom-bottlerocket"
            "nvidia.com/gpu.deploy.operands" = "false"

            [settings.kubernetes.node-taints]
            a = [
                ":NoSchedule",
            ]
            b = [
                "2:NoExecute",
            ]
            "nvidia.com/gpu" = [
                "true:NoSchedule",
            ]
            "startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu" = [
                ":NoSchedule",
            ]
        vpcSecurityGroupIds: [sg-cluster]
      options:
        deleteBeforeReplace: false
        ignoreChanges: [tagSpecifications, tags]
    eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::ubuntu-924c1411:
      after: ['eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        blockDeviceMappings:
        - deviceName: /dev/sda1
          ebs: {deleteOnTermination: 'true', encrypted: 'true', volumeSize: 200, volumeType: gp3}
        imageId: ami-0ubuntu
        metadataOptions: {httpEndpoint: enabled, httpProtocolIpv6: disabled, httpPutResponseHopLimit: 1, httpTokens: required}
        namePrefix: ubuntu-5d70f4a4-9f534f08-
        userData:
          decoded: |
            Content-Type: multipart/mixed; boundary="eks-gpu-boundary"
            MIME-Version: 1.0

            --eks-gpu-boundary
            Content-Type: text/x-shellscript
            MIME-Version: 1.0

            #!/bin/bash
            set -euo pipefail
            /etc/eks/bootstrap.sh ml --apiserver-endpoint https://ml.eks.example --b64-cluster-ca Q0E= --dns-cluster-ip 172.20.0.10 --kubelet-extra-args '--node-labels=eks-gpu/fleet=d9abf4bb,eks-gpu/gate=true,eks-gpu/generation=67c1b080,eks-gpu/group=ubuntu,eks-gpu/operator-profile=full --register-with-taints=nvidia.com/gpu=true:NoSchedule,startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu:NoSchedule'

            --eks-gpu-boundary--
        vpcSecurityGroupIds: [sg-cluster]
      options:
        deleteBeforeReplace: false
        ignoreChanges: [tagSpecifications, tags]
    eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::al2-6123d760:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::al2-6123d760', 'eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::device-plugin-al2-f78af350']
      inputs:
        amiType: AL2_x86_64_GPU
        capacityType: ON_DEMAND
        clusterName: ml
        instanceTypes: [g5.xlarge]
        labels: {eks-gpu/fleet: d9abf4bb, eks-gpu/gate: 'true', eks-gpu/generation: f78af350, eks-gpu/group: al2, k8s.amazonaws.com/accelerator: nvidia-a10g, nvidia.com/gpu.deploy.operands: 'false', nvidia.com/gpu.present: 'true'}
        launchTemplate: {id: LaunchTemplate/al2-6123d760, version: '1'}
        nodeGroupNamePrefix: al2-c2fb427d-f78af350-1-
        nodeRepairConfig: {enabled: false}
        nodeRoleArn: arn:aws:iam::111122223333:role/nodes
        scalingConfig: {desiredSize: 1, maxSize: 1, minSize: 1}
        subnetIds: [subnet-a, subnet-b, subnet-c]
        tags: {eks-gpu/range: 1-1, eks-gpu/template: ef80e0a9, eks-gpu/template-format: 3 gated, eks-gpu/zones: us-west-2a us-west-2b us-west-2c}
        taints:
        - {effect: NO_SCHEDULE, key: nvidia.com/gpu, value: 'true'}
        - {effect: NO_SCHEDULE, key: startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu}
        updateConfig: {maxUnavailable: 1, updateStrategy: DEFAULT}
      options:
        deleteBeforeReplace: false
        ignoreChanges: [nodeGroupNamePrefix, scalingConfig, releaseVersion, version]
    eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::al2023-b7063550:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::al2023-b7063550', 'eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::device-plugin-al2023-a1ff9688']
      inputs:
        amiType: AL2023_x86_64_NVIDIA
        capacityType: ON_DEMAND
        clusterName: ml
        instanceTypes: [g5.xlarge]
        labels: {eks-gpu/fleet: d9abf4bb, eks-gpu/gate: 'true', eks-gpu/generation: a1ff9688, eks-gpu/group: al2023, k8s.amazonaws.com/accelerator: nvidia-a10g, nvidia.com/gpu.deploy.operands: 'false',
          nvidia.com/gpu.present: 'true'}
        launchTemplate: {id: LaunchTemplate/al2023-b7063550, version: '1'}
        nodeGroupNamePrefix: al2023-ff4dfa85-a1ff9688-1-
        nodeRepairConfig: {enabled: false}
        nodeRoleArn: arn:aws:iam::111122223333:role/nodes
        scalingConfig: {desiredSize: 1, maxSize: 1, minSize: 1}
        subnetIds: [subnet-a, subnet-b, subnet-c]
        tags: {eks-gpu/range: 1-1, eks-gpu/template: 5ce16dcb, eks-gpu/template-format: 3 gated, eks-gpu/zones: us-west-2a us-west-2b us-west-2c}
        taints:
        - {effect: NO_SCHEDULE, key: nvidia.com/gpu, value: 'true'}
        - {effect: NO_SCHEDULE, key: startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu}
        updateConfig: {maxUnavailable: 1, updateStrategy: DEFAULT}
      options:
        deleteBeforeReplace: false
        ignoreChanges: [nodeGroupNamePrefix, scalingConfig, releaseVersion, version]
    eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::bottlerocket-203c9527:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::bottlerocket-203c9527']
      inputs:
        amiType: BOTTLEROCKET_x86_64_NVIDIA
        capacityType: ON_DEMAND
        clusterName: ml
        instanceTypes: [g5.xlarge]
        labels: {eks-gpu/fleet: d9abf4bb, eks-gpu/gate: 'true', eks-gpu/generation: c98e288e, eks-gpu/group: bottlerocket, k8s.amazonaws.com/accelerator: nvidia-a10g, nvidia.com/gpu.deploy.operands: 'false',
          nvidia.com/gpu.present: 'true'}
        launchTemplate: {id: LaunchTemplate/bottlerocket-203c9527, version: '1'}
        nodeGroupNamePrefix: bottlerocket-b8f145e9-c98e288e-1-
        nodeRepairConfig: {enabled: false}
        nodeRoleArn: arn:aws:iam::111122223333:role/nodes
        scalingConfig: {desiredSize: 1, maxSize: 1, minSize: 1}
        subnetIds: [subnet-a, subnet-b, subnet-c]
        tags: {eks-gpu/range: 1-1, eks-gpu/template: b714cff1, eks-gpu/template-format: 3 gated, eks-gpu/zones: us-west-2a us-west-2b us-west-2c}
        taints:
        - {effect: NO_SCHEDULE, key: nvidia.com/gpu, value: 'true'}
        - {effect: NO_SCHEDULE, key: startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu}
        updateConfig: {maxUnavailable: 1, updateStrategy: DEFAULT}
      options:
        deleteBeforeReplace: false
        ignoreChanges: [nodeGroupNamePrefix, scalingConfig, releaseVersion, version]
    eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::custom-al2023-d7a731c5:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::custom-al2023-d7a731c5', 'eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::device-plugin-custom-al2023-dd2c9336']
      inputs:
        capacityType: ON_DEMAND
        clusterName: ml
        instanceTypes: [g5.xlarge]
        labels: {eks-gpu/fleet: d9abf4bb, eks-gpu/gate: 'true', eks-gpu/generation: dd2c9336, eks-gpu/group: custom-al2023, k8s.amazonaws.com/accelerator: nvidia-a10g, nvidia.com/gpu.deploy.operands: 'false',
          nvidia.com/gpu.present: 'true', team: x}
        launchTemplate: {id: LaunchTemplate/custom-al2023-d7a731c5, version: '1'}
        nodeGroupNamePrefix: custom-al2023-dbfb4387-dd2c9336-1-
        nodeRepairConfig: {enabled: false}
        nodeRoleArn: arn:aws:iam::111122223333:role/nodes
        scalingConfig: {desiredSize: 1, maxSize: 1, minSize: 1}
        subnetIds: [subnet-a, subnet-b, subnet-c]
        tags: {eks-gpu/range: 1-1, eks-gpu/template: 54d69bf2, eks-gpu/template-format: 3 gated, eks-gpu/zones: us-west-2a us-west-2b us-west-2c}
        taints:
        - {effect: NO_SCHEDULE, key: nvidia.com/gpu, value: 'true'}
        - {effect: NO_EXECUTE, key: b, value: '2'}
        - {effect: NO_SCHEDULE, key: a}
        - {effect: NO_SCHEDULE, key: startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu}
        updateConfig: {maxUnavailable: 1, updateStrategy: DEFAULT}
      options:
        deleteBeforeReplace: false
        ignoreChanges: [nodeGroupNamePrefix, scalingConfig, releaseVersion, version]
    eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::custom-bottlerocket-282a1e24:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::custom-bottlerocket-282a1e24']
      inputs:
        capacityType: ON_DEMAND
        clusterName: ml
        instanceTypes: [g5.xlarge]
        labels: {eks-gpu/fleet: d9abf4bb, eks-gpu/gate: 'true', eks-gpu/generation: 24c49469, eks-gpu/group: custom-bottlerocket, k8s.amazonaws.com/accelerator: nvidia-a10g, nvidia.com/gpu.deploy.operands: 'false',
          nvidia.com/gpu.present: 'true', team: x}
        launchTemplate: {id: LaunchTemplate/custom-bottlerocket-282a1e24, version: '1'}
        nodeGroupNamePrefix: custom-bottlero-77c12b0c-24c49469-1-
        nodeRepairConfig: {enabled: false}
        nodeRoleArn: arn:aws:iam::111122223333:role/nodes
        scalingConfig: {desiredSize: 1, maxSize: 1, minSize: 1}
        subnetIds: [subnet-a, subnet-b, subnet-c]
        tags: {eks-gpu/range: 1-1, eks-gpu/template: 5a86cf07, eks-gpu/template-format: 3 gated, eks-gpu/zones: us-west-2a us-west-2b us-west-2c}
        taints:
        - {effect: NO_SCHEDULE, key: nvidia.com/gpu, value: 'true'}
        - {effect: NO_EXECUTE, key: b, value: '2'}
        - {effect: NO_SCHEDULE, key: a}
        - {effect: NO_SCHEDULE, key: startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu}
        updateConfig: {maxUnavailable: 1, updateStrategy: DEFAULT}
      options:
        deleteBeforeReplace: false
        ignoreChanges: [nodeGroupNamePrefix, scalingConfig, releaseVersion, version]
    eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::ubuntu-924c1411:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::ubuntu-924c1411', 'eks-gpu:index:GpuFleet$kubernetes:helm.sh/v3:Release::gpu-ed5d-operator', 'eks-gpu:index:GpuFleet$kubernetes:nvidia.com/v1alpha1:NVIDIADriver::driver-ubuntu-67c1b080']
      inputs:
        capacityType: ON_DEMAND
        clusterName: ml
        instanceTypes: [g5.xlarge]
        labels: {eks-gpu/fleet: d9abf4bb, eks-gpu/gate: 'true', eks-gpu/generation: 67c1b080, eks-gpu/group: ubuntu, eks-gpu/operator-profile: full, k8s.amazonaws.com/accelerator: nvidia-a10g, nvidia.com/gpu.present: 'true'}
        launchTemplate: {id: LaunchTemplate/ubuntu-924c1411, version: '1'}
        nodeGroupNamePrefix: ubuntu-5d70f4a4-67c1b080-1-
        nodeRepairConfig: {enabled: false}
        nodeRoleArn: arn:aws:iam::111122223333:role/nodes
        scalingConfig: {desiredSize: 1, maxSize: 1, minSize: 1}
        subnetIds: [subnet-a, subnet-b, subnet-c]
        tags: {eks-gpu/driver-version: 595.91.07, eks-gpu/image: '24.04:ami-0ubuntu', eks-gpu/kubernetes-version: '1.32', eks-gpu/operator-version: v26.3.3, eks-gpu/range: 1-1, eks-gpu/template: 9f534f08,
          eks-gpu/template-format: 3 gated, eks-gpu/zones: us-west-2a us-west-2b us-west-2c}
        taints:
        - {effect: NO_SCHEDULE, key: nvidia.com/gpu, value: 'true'}
        - {effect: NO_SCHEDULE, key: startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu}
        updateConfig: {maxUnavailable: 1, updateStrategy: DEFAULT}
      options:
        deleteBeforeReplace: false
        ignoreChanges: [nodeGroupNamePrefix, scalingConfig, releaseVersion, version]
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::device-plugin-al2-f78af350:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d', 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        apiVersion: apps/v1
        kind: DaemonSet
        metadata.name: device-plugin-al2-f78af350
        metadata.namespace: eks-gpu-gpu-d9abf4bb
        spec.selector:
          matchLabels: {app.kubernetes.io/name: device-plugin, eks-gpu/generation: f78af350}
        spec.template.spec.nodeSelector: {eks-gpu/generation: f78af350}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::device-plugin-al2023-a1ff9688:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d', 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        apiVersion: apps/v1
        kind: DaemonSet
        metadata.name: device-plugin-al2023-a1ff9688
        metadata.namespace: eks-gpu-gpu-d9abf4bb
        spec.selector:
          matchLabels: {app.kubernetes.io/name: device-plugin, eks-gpu/generation: a1ff9688}
        spec.template.spec.nodeSelector: {eks-gpu/generation: a1ff9688}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::device-plugin-custom-al2023-dd2c9336:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d', 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        apiVersion: apps/v1
        kind: DaemonSet
        metadata.name: device-plugin-custom-al2023-dd2c9336
        metadata.namespace: eks-gpu-gpu-d9abf4bb
        spec.selector:
          matchLabels: {app.kubernetes.io/name: device-plugin, eks-gpu/generation: dd2c9336}
        spec.template.spec.nodeSelector: {eks-gpu/generation: dd2c9336}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::watcher-al2-f78af350:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator']
      inputs:
        apiVersion: apps/v1
        kind: DaemonSet
        metadata.name: watcher-al2-f78af350
        metadata.namespace: eks-gpu-gpu-d9abf4bb-validation
        spec.selector:
          matchLabels: {app.kubernetes.io/name: eks-gpu-watcher, eks-gpu/generation: f78af350}
        spec.template.spec.nodeSelector: {eks-gpu/generation: f78af350}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::watcher-al2023-a1ff9688:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator']
      inputs:
        apiVersion: apps/v1
        kind: DaemonSet
        metadata.name: watcher-al2023-a1ff9688
        metadata.namespace: eks-gpu-gpu-d9abf4bb-validation
        spec.selector:
          matchLabels: {app.kubernetes.io/name: eks-gpu-watcher, eks-gpu/generation: a1ff9688}
        spec.template.spec.nodeSelector: {eks-gpu/generation: a1ff9688}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::watcher-custom-al2023-dd2c9336:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator']
      inputs:
        apiVersion: apps/v1
        kind: DaemonSet
        metadata.name: watcher-custom-al2023-dd2c9336
        metadata.namespace: eks-gpu-gpu-d9abf4bb-validation
        spec.selector:
          matchLabels: {app.kubernetes.io/name: eks-gpu-watcher, eks-gpu/generation: dd2c9336}
        spec.template.spec.nodeSelector: {eks-gpu/generation: dd2c9336}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::watcher-ubuntu-67c1b080:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator']
      inputs:
        apiVersion: apps/v1
        kind: DaemonSet
        metadata.name: watcher-ubuntu-67c1b080
        metadata.namespace: eks-gpu-gpu-d9abf4bb-validation
        spec.selector:
          matchLabels: {app.kubernetes.io/name: eks-gpu-watcher, eks-gpu/generation: 67c1b080}
        spec.template.spec.nodeSelector: {eks-gpu/generation: 67c1b080, nvidia.com/gpu.deploy.device-plugin: 'true'}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:Deployment::gpu-ed5d-gate:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator']
      inputs:
        apiVersion: apps/v1
        kind: Deployment
        metadata.name: gate
        metadata.namespace: eks-gpu-gpu-d9abf4bb-validation
        spec.selector:
          matchLabels: {app.kubernetes.io/name: eks-gpu-gate}
      options:
        ignoreChanges: ['metadata.annotations["eks-gpu/restored-at"]']
        provider: eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d
    eks-gpu:index:GpuFleet$kubernetes:core/v1:ConfigMap::gpu-ed5d-operator:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d', 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        apiVersion: v1
        data:
          default: |
            version: v1
        kind: ConfigMap
        metadata.name: device-plugin-config
        metadata.namespace: eks-gpu-gpu-d9abf4bb
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:core/v1:ConfigMap::validated-al2-f78af350:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::al2-6123d760', 'eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::al2-6123d760', 'eks-gpu:index:GpuFleet$kubernetes:apps/v1:Deployment::gpu-ed5d-gate',
        'eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator']
      inputs:
        apiVersion: v1
        data: {node-labels.json: '{"eks-gpu/generation": "f78af350", "eks.amazonaws.com/sourceLaunchTemplateId": "LaunchTemplate/al2-6123d760", "eks.amazonaws.com/sourceLaunchTemplateVersion": "1"}', spec.json: '{"builtin_plugin":false,"canary":false,"driver_version":null,"efa_per_node":{},"exact_count":true,"exact_efa":true,"fail_fast":true,"gpus_per_node":{"g5.xlarge":1},"guard_priority_class":"","has_custom_image":false,"image":"public.ecr.aws/docker/library/python:3.13-slim@sha256:e48f59cdba69a3cbd9ed2cf0f348d90d45a8d350d98134cf1070bc106ee9ed90","is_gated":true,"launch_template_version":null,"mig_profile":null,"mig_slice":null,"min_cuda_version":null,"min_nodes":0,"mps":false,"name":"al2","namespace":"eks-gpu-gpu-d9abf4bb-validation","node_group":"al2-c2fb427d-f78af350-20260101000000000000000001","node_names":[],"node_pool":null,"only_gpu_nodes":false,"physical_gpus":{},"plugin_image":null,"priority_class":"eks-gpu-gpu-d9abf4bb-validation-probe","probe_config_map":"probe","probes_cordoned_nodes":true,"read_only":false,"selector":{"eks-gpu/fleet":"d9abf4bb","eks-gpu/group":"al2"},"selector_expression":"","settings":"ed25e1060577ca23","shared":false,"strict":false,"timeout_seconds":900,"tolerations":[{"operator":"Exists"}],"trial_pool":null,"under_operator":false,"writes_records":true}'}
        immutable: true
        kind: ConfigMap
        metadata.namespace: eks-gpu-gpu-d9abf4bb-validation
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:core/v1:ConfigMap::validated-al2023-a1ff9688:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::al2023-b7063550', 'eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::al2023-b7063550', 'eks-gpu:index:GpuFleet$kubernetes:apps/v1:Deployment::gpu-ed5d-gate',
        'eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator']
      inputs:
        apiVersion: v1
        data: {node-labels.json: '{"eks-gpu/generation": "a1ff9688", "eks.amazonaws.com/sourceLaunchTemplateId": "LaunchTemplate/al2023-b7063550", "eks.amazonaws.com/sourceLaunchTemplateVersion": "1"}',
          spec.json: '{"builtin_plugin":false,"canary":false,"driver_version":null,"efa_per_node":{},"exact_count":true,"exact_efa":true,"fail_fast":true,"gpus_per_node":{"g5.xlarge":1},"guard_priority_class":"","has_custom_image":false,"image":"public.ecr.aws/docker/library/python:3.13-slim@sha256:e48f59cdba69a3cbd9ed2cf0f348d90d45a8d350d98134cf1070bc106ee9ed90","is_gated":true,"launch_template_version":null,"mig_profile":null,"mig_slice":null,"min_cuda_version":null,"min_nodes":0,"mps":false,"name":"al2023","namespace":"eks-gpu-gpu-d9abf4bb-validation","node_group":"al2023-ff4dfa85-a1ff9688-20260101000000000000000001","node_names":[],"node_pool":null,"only_gpu_nodes":false,"physical_gpus":{},"plugin_image":null,"priority_class":"eks-gpu-gpu-d9abf4bb-validation-probe","probe_config_map":"probe","probes_cordoned_nodes":true,"read_only":false,"selector":{"eks-gpu/fleet":"d9abf4bb","eks-gpu/group":"al2023"},"selector_expression":"","settings":"ed25e1060577ca23","shared":false,"strict":false,"timeout_seconds":900,"tolerations":[{"operator":"Exists"}],"trial_pool":null,"under_operator":false,"writes_records":true}'}
        immutable: true
        kind: ConfigMap
        metadata.namespace: eks-gpu-gpu-d9abf4bb-validation
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:core/v1:ConfigMap::validated-bottlerocket-c98e288e:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::bottlerocket-203c9527', 'eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::bottlerocket-203c9527', 'eks-gpu:index:GpuFleet$kubernetes:apps/v1:Deployment::gpu-ed5d-gate',
        'eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator']
      inputs:
        apiVersion: v1
        data: {node-labels.json: '{"eks-gpu/generation": "c98e288e", "eks.amazonaws.com/sourceLaunchTemplateId": "LaunchTemplate/bottlerocket-203c9527", "eks.amazonaws.com/sourceLaunchTemplateVersion":
            "1"}', spec.json: '{"builtin_plugin":true,"canary":false,"driver_version":null,"efa_per_node":{},"exact_count":true,"exact_efa":true,"fail_fast":true,"gpus_per_node":{"g5.xlarge":1},"guard_priority_class":"","has_custom_image":false,"image":"public.ecr.aws/docker/library/python:3.13-slim@sha256:e48f59cdba69a3cbd9ed2cf0f348d90d45a8d350d98134cf1070bc106ee9ed90","is_gated":true,"launch_template_version":null,"mig_profile":null,"mig_slice":null,"min_cuda_version":null,"min_nodes":0,"mps":false,"name":"bottlerocket","namespace":"eks-gpu-gpu-d9abf4bb-validation","node_group":"bottlerocket-b8f145e9-c98e288e-20260101000000000000000001","node_names":[],"node_pool":null,"only_gpu_nodes":false,"physical_gpus":{},"plugin_image":null,"priority_class":"eks-gpu-gpu-d9abf4bb-validation-probe","probe_config_map":"probe","probes_cordoned_nodes":true,"read_only":false,"selector":{"eks-gpu/fleet":"d9abf4bb","eks-gpu/group":"bottlerocket"},"selector_expression":"","settings":"1729fa766de6cfe0","shared":false,"strict":false,"timeout_seconds":900,"tolerations":[{"operator":"Exists"}],"trial_pool":null,"under_operator":false,"writes_records":true}'}
        immutable: true
        kind: ConfigMap
        metadata.namespace: eks-gpu-gpu-d9abf4bb-validation
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:core/v1:ConfigMap::validated-custom-al2023-dd2c9336:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::custom-al2023-d7a731c5', 'eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::custom-al2023-d7a731c5', 'eks-gpu:index:GpuFleet$kubernetes:apps/v1:Deployment::gpu-ed5d-gate',
        'eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator']
      inputs:
        apiVersion: v1
        data: {node-labels.json: '{"eks-gpu/generation": "dd2c9336", "eks.amazonaws.com/sourceLaunchTemplateId": "LaunchTemplate/custom-al2023-d7a731c5", "eks.amazonaws.com/sourceLaunchTemplateVersion":
            "1"}', spec.json: '{"builtin_plugin":false,"canary":false,"driver_version":null,"efa_per_node":{},"exact_count":true,"exact_efa":true,"fail_fast":true,"gpus_per_node":{"g5.xlarge":1},"guard_priority_class":"","has_custom_image":false,"image":"public.ecr.aws/docker/library/python:3.13-slim@sha256:e48f59cdba69a3cbd9ed2cf0f348d90d45a8d350d98134cf1070bc106ee9ed90","is_gated":true,"launch_template_version":null,"mig_profile":null,"mig_slice":null,"min_cuda_version":null,"min_nodes":0,"mps":false,"name":"custom-al2023","namespace":"eks-gpu-gpu-d9abf4bb-validation","node_group":"custom-al2023-dbfb4387-dd2c9336-20260101000000000000000001","node_names":[],"node_pool":null,"only_gpu_nodes":false,"physical_gpus":{},"plugin_image":null,"priority_class":"eks-gpu-gpu-d9abf4bb-validation-probe","probe_config_map":"probe","probes_cordoned_nodes":true,"read_only":false,"selector":{"eks-gpu/fleet":"d9abf4bb","eks-gpu/group":"custom-al2023"},"selector_expression":"","settings":"ed25e1060577ca23","shared":false,"strict":false,"timeout_seconds":900,"tolerations":[{"operator":"Exists"}],"trial_pool":null,"under_operator":false,"writes_records":true}'}
        immutable: true
        kind: ConfigMap
        metadata.namespace: eks-gpu-gpu-d9abf4bb-validation
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:core/v1:ConfigMap::validated-custom-bottlerocket-24c49469:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::custom-bottlerocket-282a1e24', 'eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::custom-bottlerocket-282a1e24', 'eks-gpu:index:GpuFleet$kubernetes:apps/v1:Deployment::gpu-ed5d-gate',
        'eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator']
      inputs:
        apiVersion: v1
        data: {node-labels.json: '{"eks-gpu/generation": "24c49469", "eks.amazonaws.com/sourceLaunchTemplateId": "LaunchTemplate/custom-bottlerocket-282a1e24", "eks.amazonaws.com/sourceLaunchTemplateVersion":
            "1"}', spec.json: '{"builtin_plugin":true,"canary":false,"driver_version":null,"efa_per_node":{},"exact_count":true,"exact_efa":true,"fail_fast":true,"gpus_per_node":{"g5.xlarge":1},"guard_priority_class":"","has_custom_image":false,"image":"public.ecr.aws/docker/library/python:3.13-slim@sha256:e48f59cdba69a3cbd9ed2cf0f348d90d45a8d350d98134cf1070bc106ee9ed90","is_gated":true,"launch_template_version":null,"mig_profile":null,"mig_slice":null,"min_cuda_version":null,"min_nodes":0,"mps":false,"name":"custom-bottlerocket","namespace":"eks-gpu-gpu-d9abf4bb-validation","node_group":"custom-bottlero-77c12b0c-24c49469-20260101000000000000000001","node_names":[],"node_pool":null,"only_gpu_nodes":false,"physical_gpus":{},"plugin_image":null,"priority_class":"eks-gpu-gpu-d9abf4bb-validation-probe","probe_config_map":"probe","probes_cordoned_nodes":true,"read_only":false,"selector":{"eks-gpu/fleet":"d9abf4bb","eks-gpu/group":"custom-bottlerocket"},"selector_expression":"","settings":"1729fa766de6cfe0","shared":false,"strict":false,"timeout_seconds":900,"tolerations":[{"operator":"Exists"}],"trial_pool":null,"under_operator":false,"writes_records":true}'}
        immutable: true
        kind: ConfigMap
        metadata.namespace: eks-gpu-gpu-d9abf4bb-validation
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:core/v1:ConfigMap::validated-ubuntu-67c1b080:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::ubuntu-924c1411', 'eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::ubuntu-924c1411', 'eks-gpu:index:GpuFleet$kubernetes:apps/v1:Deployment::gpu-ed5d-gate',
        'eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator', 'eks-gpu:index:GpuFleet$kubernetes:helm.sh/v3:Release::gpu-ed5d-operator']
      inputs:
        apiVersion: v1
        data: {node-labels.json: '{"eks-gpu/generation": "67c1b080", "eks.amazonaws.com/sourceLaunchTemplateId": "LaunchTemplate/ubuntu-924c1411", "eks.amazonaws.com/sourceLaunchTemplateVersion": "1"}',
          spec.json: '{"builtin_plugin":false,"canary":false,"driver_version":"595.91.07","efa_per_node":{},"exact_count":true,"exact_efa":true,"fail_fast":true,"gpus_per_node":{"g5.xlarge":1},"guard_priority_class":"","has_custom_image":false,"image":"public.ecr.aws/docker/library/python:3.13-slim@sha256:e48f59cdba69a3cbd9ed2cf0f348d90d45a8d350d98134cf1070bc106ee9ed90","is_gated":true,"launch_template_version":null,"mig_profile":null,"mig_slice":null,"min_cuda_version":null,"min_nodes":0,"mps":false,"name":"ubuntu","namespace":"eks-gpu-gpu-d9abf4bb-validation","node_group":"ubuntu-5d70f4a4-67c1b080-20260101000000000000000001","node_names":[],"node_pool":null,"only_gpu_nodes":false,"physical_gpus":{},"plugin_image":null,"priority_class":"eks-gpu-gpu-d9abf4bb-validation-probe","probe_config_map":"probe","probes_cordoned_nodes":true,"read_only":false,"selector":{"eks-gpu/fleet":"d9abf4bb","eks-gpu/group":"ubuntu"},"selector_expression":"","settings":"f80becc135fb3c6a","shared":false,"strict":false,"timeout_seconds":1800,"tolerations":[{"operator":"Exists"}],"trial_pool":null,"under_operator":true,"writes_records":true}'}
        immutable: true
        kind: ConfigMap
        metadata.namespace: eks-gpu-gpu-d9abf4bb-validation
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d:
      after: ['eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs: {apiVersion: v1, kind: Namespace, metadata.name: eks-gpu-gpu-d9abf4bb}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator:
      after: ['eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs: {apiVersion: v1, kind: Namespace, metadata.name: eks-gpu-gpu-d9abf4bb-validation}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:helm.sh/v3:Release::gpu-ed5d-operator:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:ConfigMap::gpu-ed5d-operator', 'eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d']
      inputs: {name: gpu-operator, namespace: eks-gpu-gpu-d9abf4bb}
      options: {deleteBeforeReplace: true, provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:nvidia.com/v1alpha1:NVIDIADriver::driver-ubuntu-67c1b080:
      after: ['eks-gpu:index:GpuFleet$kubernetes:helm.sh/v3:Release::gpu-ed5d-operator']
      inputs:
        apiVersion: nvidia.com/v1alpha1
        kind: NVIDIADriver
        metadata.name: driver-ubuntu-67c1b080
        spec.driverType: gpu
        spec.image: driver
        spec.kernelModuleType: auto
        spec.nodeSelector: {eks-gpu/generation: 67c1b080}
        spec.repository: nvcr.io/nvidia
        spec.version: 595.91.07
      options:
        ignoreChanges: [metadata.namespace]
        provider: eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d
    eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d:
      after: []
      inputs: {clusterIdentifier: 'arn:aws:eks:us-west-2:111122223333:cluster/ml'}
      options: {}
    eks-gpu:index:GpuFleet::gpu:
      after: []
      inputs: {}
      options: {}
  ipv6:
    eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::al2-6123d760:
      after: ['eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        blockDeviceMappings:
        - deviceName: /dev/xvda
          ebs: {deleteOnTermination: 'true', encrypted: 'true', volumeSize: 200, volumeType: gp3}
        imageId: ami-0custom
        metadataOptions: {httpEndpoint: enabled, httpProtocolIpv6: enabled, httpPutResponseHopLimit: 1, httpTokens: required}
        namePrefix: al2-c2fb427d-9bfb5c39-
        userData:
          decoded: |
            Content-Type: multipart/mixed; boundary="eks-gpu-boundary"
            MIME-Version: 1.0

            --eks-gpu-boundary
            Content-Type: text/x-shellscript
            MIME-Version: 1.0

            #!/bin/bash
            set -euo pipefail
            /etc/eks/bootstrap.sh ml --apiserver-endpoint https://ml.eks.example --b64-cluster-ca Q0E= --dns-cluster-ip fd30:1c53:5f8a::a --ip-family ipv6 --service-ipv6-cidr fd30:1c53:5f8a::/108 --kubelet-extra-args '--node-labels=eks-gpu/fleet=d9abf4bb,eks-gpu/gate=true,eks-gpu/generation=c96f6350,eks-gpu/group=al2,nvidia.com/gpu.deploy.operands=false --register-with-taints=a:NoSchedule,b=2:NoExecute,nvidia.com/gpu=true:NoSchedule,startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu:NoSchedule' --local-disks raid0

            --eks-gpu-boundary--
        vpcSecurityGroupIds: [sg-cluster]
      options:
        deleteBeforeReplace: false
        ignoreChanges: [tagSpecifications, tags]
    eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::al2023-b7063550:
      after: ['eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        blockDeviceMappings:
        - deviceName: /dev/xvda
          ebs: {deleteOnTermination: 'true', encrypted: 'true', volumeSize: 200, volumeType: gp3}
        imageId: ami-0custom
        metadataOptions: {httpEndpoint: enabled, httpProtocolIpv6: enabled, httpPutResponseHopLimit: 1, httpTokens: required}
        namePrefix: al2023-ff4dfa85-8a9df513-
        userData:
          decoded: |
            Content-Type: multipart/mixed; boundary="eks-gpu-boundary"
            MIME-Version: 1.0

            --eks-gpu-boundary
            Content-Type: application/node.eks.aws
            MIME-Version: 1.0

            apiVersion: node.eks.aws/v1alpha1
            kind: NodeConfig
            spec:
              cluster:
                apiServerEndpoint: https://ml.eks.example
                certificateAuthority: Q0E=
                cidr: fd30:1c53:5f8a::/108
                name: ml
              instance:
                localStorage:
                  strategy: RAID0
              kubelet:
                flags:
                - --node-labels=eks-gpu/fleet=d9abf4bb,eks-gpu/gate=true,eks-gpu/generation=8956ca1e,eks-gpu/group=al2023,nvidia.com/gpu.deploy.operands=false
                - --register-with-taints=a:NoSchedule,b=2:NoExecute,nvidia.com/gpu=true:NoSchedule,startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu:NoSchedule

            --eks-gpu-boundary--
        vpcSecurityGroupIds: [sg-cluster]
      options:
        deleteBeforeReplace: false
        ignoreChanges: [tagSpecifications, tags]
    eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::bottlerocket-203c9527:
      after: ['eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        blockDeviceMappings:
        - deviceName: /dev/xvda
          ebs: {deleteOnTermination: 'true', encrypted: 'true', volumeType: gp3}
        - deviceName: /dev/xvdb
          ebs: {deleteOnTermination: 'true', encrypted: 'true', volumeSize: 200, volumeType: gp3}
        imageId: ami-0custom
        metadataOptions: {httpEndpoint: enabled, httpProtocolIpv6: enabled, httpPutResponseHopLimit: 1, httpTokens: required}
        namePrefix: bottlerocket-b8f145e9-08225385-
        userData:
          decoded: |
            [settings.bootstrap-commands.local-nvme]
            commands = [
                [
                    "apiclient",
                    "ephemeral-storage",
                    "init",
                ],
                [
                    "apiclient",
                    "ephemeral-storage",
                    "bind",
                    "--dirs",
                    "/var/lib/containerd",
                    "/var/lib/kubelet",
                    "/var/log/pods",
                ],
            ]
            essential = true
            mode = "always"

            [settings.kubernetes]
            api-server = "https://ml.eks.example"
            cluster-certificate = "Q0E="
            cluster-dns-ip = "fd30:1c53:5f8a::a"
            cluster-name = "ml"

            [settings.kubernetes.node-labels]
            "eks-gpu/fleet" = "d9abf4bb"
            "eks-gpu/gate" = "true"
            "eks-gpu/generation" = "0ad81750"
            "eks-gpu/group" = "bottlerocket"
            "nvidia.com/gpu.deploy.operands" = "false"

            [settings.kubernetes.node-taints]
            a = [
                ":NoSchedule",
            ]
            b = [
                "2:NoExecute",
            ]
            "nvidia.com/gpu" = [
                "true:NoSchedule",
            ]
            "startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu" = [
                ":NoSchedule",
            ]
        vpcSecurityGroupIds: [sg-cluster]
      options:
        deleteBeforeReplace: false
        ignoreChanges: [tagSpecifications, tags]
    eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::external-2bf74c21:
      after: ['eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        blockDeviceMappings:
        - deviceName: /dev/xvda
          ebs: {deleteOnTermination: 'true', encrypted: 'true', volumeSize: 200, volumeType: gp3}
        metadataOptions: {httpEndpoint: enabled, httpProtocolIpv6: enabled, httpPutResponseHopLimit: 1, httpTokens: required}
        namePrefix: external-406880ca-0c095310-
        vpcSecurityGroupIds: [sg-cluster]
      options:
        deleteBeforeReplace: false
        ignoreChanges: [tagSpecifications, tags]
    eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::al2-6123d760:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::al2-6123d760', 'eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::device-plugin-al2-c96f6350']
      inputs:
        capacityType: ON_DEMAND
        clusterName: ml
        instanceTypes: [g5.xlarge]
        labels: {eks-gpu/fleet: d9abf4bb, eks-gpu/gate: 'true', eks-gpu/generation: c96f6350, eks-gpu/group: al2, k8s.amazonaws.com/accelerator: nvidia-a10g, nvidia.com/gpu.deploy.operands: 'false', nvidia.com/gpu.present: 'true',
          team: x}
        launchTemplate: {id: LaunchTemplate/al2-6123d760, version: '1'}
        nodeGroupNamePrefix: al2-c2fb427d-c96f6350-1-
        nodeRepairConfig: {enabled: false}
        nodeRoleArn: arn:aws:iam::111122223333:role/nodes
        scalingConfig: {desiredSize: 1, maxSize: 1, minSize: 1}
        subnetIds: [subnet-a, subnet-b, subnet-c]
        tags: {eks-gpu/range: 1-1, eks-gpu/template: 9bfb5c39, eks-gpu/template-format: 3 gated, eks-gpu/zones: us-west-2a us-west-2b us-west-2c}
        taints:
        - {effect: NO_SCHEDULE, key: nvidia.com/gpu, value: 'true'}
        - {effect: NO_EXECUTE, key: b, value: '2'}
        - {effect: NO_SCHEDULE, key: a}
        - {effect: NO_SCHEDULE, key: startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu}
        updateConfig: {maxUnavailable: 1, updateStrategy: DEFAULT}
      options:
        deleteBeforeReplace: false
        ignoreChanges: [nodeGroupNamePrefix, scalingConfig, releaseVersion, version]
    eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::al2023-b7063550:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::al2023-b7063550', 'eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::device-plugin-al2023-8956ca1e']
      inputs:
        capacityType: ON_DEMAND
        clusterName: ml
        instanceTypes: [g5.xlarge]
        labels: {eks-gpu/fleet: d9abf4bb, eks-gpu/gate: 'true', eks-gpu/generation: 8956ca1e, eks-gpu/group: al2023, k8s.amazonaws.com/accelerator: nvidia-a10g, nvidia.com/gpu.deploy.operands: 'false',
          nvidia.com/gpu.present: 'true', team: x}
        launchTemplate: {id: LaunchTemplate/al2023-b7063550, version: '1'}
        nodeGroupNamePrefix: al2023-ff4dfa85-8956ca1e-1-
        nodeRepairConfig: {enabled: false}
        nodeRoleArn: arn:aws:iam::111122223333:role/nodes
        scalingConfig: {desiredSize: 1, maxSize: 1, minSize: 1}
        subnetIds: [subnet-a, subnet-b, subnet-c]
        tags: {eks-gpu/range: 1-1, eks-gpu/template: 8a9df513, eks-gpu/template-format: 3 gated, eks-gpu/zones: us-west-2a us-west-2b us-west-2c}
        taints:
        - {effect: NO_SCHEDULE, key: nvidia.com/gpu, value: 'true'}
        - {effect: NO_EXECUTE, key: b, value: '2'}
        - {effect: NO_SCHEDULE, key: a}
        - {effect: NO_SCHEDULE, key: startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu}
        updateConfig: {maxUnavailable: 1, updateStrategy: DEFAULT}
      options:
        deleteBeforeReplace: false
        ignoreChanges: [nodeGroupNamePrefix, scalingConfig, releaseVersion, version]
    eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::bottlerocket-203c9527:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::bottlerocket-203c9527']
      inputs:
        capacityType: ON_DEMAND
        clusterName: ml
        instanceTypes: [g5.xlarge]
        labels: {eks-gpu/fleet: d9abf4bb, eks-gpu/gate: 'true', eks-gpu/generation: 0ad81750, eks-gpu/group: bottlerocket, k8s.amazonaws.com/accelerator: nvidia-a10g, nvidia.com/gpu.deploy.operands: 'false',
          nvidia.com/gpu.present: 'true', team: x}
        launchTemplate: {id: LaunchTemplate/bottlerocket-203c9527, version: '1'}
        nodeGroupNamePrefix: bottlerocket-b8f145e9-0ad81750-1-
        nodeRepairConfig: {enabled: false}
        nodeRoleArn: arn:aws:iam::111122223333:role/nodes
        scalingConfig: {desiredSize: 1, maxSize: 1, minSize: 1}
        subnetIds: [subnet-a, subnet-b, subnet-c]
        tags: {eks-gpu/range: 1-1, eks-gpu/template: 08225385, eks-gpu/template-format: 3 gated, eks-gpu/zones: us-west-2a us-west-2b us-west-2c}
        taints:
        - {effect: NO_SCHEDULE, key: nvidia.com/gpu, value: 'true'}
        - {effect: NO_EXECUTE, key: b, value: '2'}
        - {effect: NO_SCHEDULE, key: a}
        - {effect: NO_SCHEDULE, key: startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu}
        updateConfig: {maxUnavailable: 1, updateStrategy: DEFAULT}
      options:
        deleteBeforeReplace: false
        ignoreChanges: [nodeGroupNamePrefix, scalingConfig, releaseVersion, version]
    eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::external-2bf74c21:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::external-2bf74c21', 'eks-gpu:index:GpuFleet$aws:iam/role:Role::external-2bf74c21', 'eks-gpu:index:GpuFleet$aws:iam/rolePolicy:RolePolicy::external-2bf74c21',
        'eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::external-2bf74c21-cni', 'eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::external-2bf74c21-registry',
        'eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::external-2bf74c21-worker']
      inputs:
        amiType: AL2023_x86_64_NVIDIA
        capacityType: SPOT
        clusterName: ml
        instanceTypes: [g5.xlarge, g6.xlarge]
        labels: {eks-gpu/fleet: d9abf4bb, eks-gpu/generation: f8741fc0, eks-gpu/group: external, k8s.amazonaws.com/accelerator: nvidia, nvidia.com/gpu.present: 'true'}
        launchTemplate: {id: LaunchTemplate/external-2bf74c21, version: '1'}
        nodeGroupNamePrefix: external-406880ca-f8741fc0-1-
        nodeRepairConfig: {enabled: false}
        nodeRoleArn: arn:aws:iam::111122223333:role/external-406880ca-20260101000000000000000001
        scalingConfig: {desiredSize: 1, maxSize: 1, minSize: 1}
        subnetIds: [subnet-a, subnet-b, subnet-c]
        tags: {eks-gpu/range: 1-1, eks-gpu/template: 0c095310, eks-gpu/template-format: '3', eks-gpu/zones: us-west-2a us-west-2b us-west-2c}
        taints:
        - {effect: NO_SCHEDULE, key: nvidia.com/gpu, value: 'true'}
        updateConfig: {maxUnavailable: 1, updateStrategy: DEFAULT}
      options:
        deleteBeforeReplace: false
        ignoreChanges: [nodeGroupNamePrefix, scalingConfig, releaseVersion, version]
    eks-gpu:index:GpuFleet$aws:iam/role:Role::external-2bf74c21:
      after: ['eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs: {assumeRolePolicy: '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": "sts:AssumeRole", "Principal": {"Service": "ec2.amazonaws.com"}}]}', namePrefix: external-406880ca-}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:iam/rolePolicy:RolePolicy::external-2bf74c21:
      after: ['eks-gpu:index:GpuFleet$aws:iam/role:Role::external-2bf74c21']
      inputs: {name: cni, policy: '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": ["ec2:DescribeInstances", "ec2:DescribeInstanceTypes", "ec2:DescribeNetworkInterfaces", "ec2:DescribeTags",
          "ec2:AssignIpv6Addresses"], "Resource": "*"}]}', role: external-406880ca-20260101000000000000000001}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::external-2bf74c21-cni:
      after: ['eks-gpu:index:GpuFleet$aws:iam/role:Role::external-2bf74c21']
      inputs: {policyArn: 'arn:aws:iam::aws:policy/AmazonEKS_CNI_Policy', role: external-406880ca-20260101000000000000000001}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::external-2bf74c21-registry:
      after: ['eks-gpu:index:GpuFleet$aws:iam/role:Role::external-2bf74c21']
      inputs: {policyArn: 'arn:aws:iam::aws:policy/AmazonEC2ContainerRegistryPullOnly', role: external-406880ca-20260101000000000000000001}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::external-2bf74c21-worker:
      after: ['eks-gpu:index:GpuFleet$aws:iam/role:Role::external-2bf74c21']
      inputs: {policyArn: 'arn:aws:iam::aws:policy/AmazonEKSWorkerNodePolicy', role: external-406880ca-20260101000000000000000001}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::device-plugin-al2-c96f6350:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d', 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        apiVersion: apps/v1
        kind: DaemonSet
        metadata.name: device-plugin-al2-c96f6350
        metadata.namespace: eks-gpu-gpu-d9abf4bb
        spec.selector:
          matchLabels: {app.kubernetes.io/name: device-plugin, eks-gpu/generation: c96f6350}
        spec.template.spec.nodeSelector: {eks-gpu/generation: c96f6350}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::device-plugin-al2023-8956ca1e:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d', 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        apiVersion: apps/v1
        kind: DaemonSet
        metadata.name: device-plugin-al2023-8956ca1e
        metadata.namespace: eks-gpu-gpu-d9abf4bb
        spec.selector:
          matchLabels: {app.kubernetes.io/name: device-plugin, eks-gpu/generation: 8956ca1e}
        spec.template.spec.nodeSelector: {eks-gpu/generation: 8956ca1e}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::watcher-al2-c96f6350:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator']
      inputs:
        apiVersion: apps/v1
        kind: DaemonSet
        metadata.name: watcher-al2-c96f6350
        metadata.namespace: eks-gpu-gpu-d9abf4bb-validation
        spec.selector:
          matchLabels: {app.kubernetes.io/name: eks-gpu-watcher, eks-gpu/generation: c96f6350}
        spec.template.spec.nodeSelector: {eks-gpu/generation: c96f6350}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::watcher-al2023-8956ca1e:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator']
      inputs:
        apiVersion: apps/v1
        kind: DaemonSet
        metadata.name: watcher-al2023-8956ca1e
        metadata.namespace: eks-gpu-gpu-d9abf4bb-validation
        spec.selector:
          matchLabels: {app.kubernetes.io/name: eks-gpu-watcher, eks-gpu/generation: 8956ca1e}
        spec.template.spec.nodeSelector: {eks-gpu/generation: 8956ca1e}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:Deployment::gpu-ed5d-gate:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator']
      inputs:
        apiVersion: apps/v1
        kind: Deployment
        metadata.name: gate
        metadata.namespace: eks-gpu-gpu-d9abf4bb-validation
        spec.selector:
          matchLabels: {app.kubernetes.io/name: eks-gpu-gate}
      options:
        ignoreChanges: ['metadata.annotations["eks-gpu/restored-at"]']
        provider: eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d
    eks-gpu:index:GpuFleet$kubernetes:core/v1:ConfigMap::validated-al2-c96f6350:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::al2-6123d760', 'eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::al2-6123d760', 'eks-gpu:index:GpuFleet$kubernetes:apps/v1:Deployment::gpu-ed5d-gate',
        'eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator']
      inputs:
        apiVersion: v1
        data: {node-labels.json: '{"eks-gpu/generation": "c96f6350", "eks.amazonaws.com/sourceLaunchTemplateId": "LaunchTemplate/al2-6123d760", "eks.amazonaws.com/sourceLaunchTemplateVersion": "1"}', spec.json: '{"builtin_plugin":false,"canary":false,"driver_version":null,"efa_per_node":{},"exact_count":true,"exact_efa":true,"fail_fast":true,"gpus_per_node":{"g5.xlarge":1},"guard_priority_class":"","has_custom_image":false,"image":"public.ecr.aws/docker/library/python:3.13-slim@sha256:e48f59cdba69a3cbd9ed2cf0f348d90d45a8d350d98134cf1070bc106ee9ed90","is_gated":true,"launch_template_version":null,"mig_profile":null,"mig_slice":null,"min_cuda_version":null,"min_nodes":0,"mps":false,"name":"al2","namespace":"eks-gpu-gpu-d9abf4bb-validation","node_group":"al2-c2fb427d-c96f6350-20260101000000000000000001","node_names":[],"node_pool":null,"only_gpu_nodes":false,"physical_gpus":{},"plugin_image":null,"priority_class":"eks-gpu-gpu-d9abf4bb-validation-probe","probe_config_map":"probe","probes_cordoned_nodes":true,"read_only":false,"selector":{"eks-gpu/fleet":"d9abf4bb","eks-gpu/group":"al2"},"selector_expression":"","settings":"ed25e1060577ca23","shared":false,"strict":false,"timeout_seconds":900,"tolerations":[{"operator":"Exists"}],"trial_pool":null,"under_operator":false,"writes_records":true}'}
        immutable: true
        kind: ConfigMap
        metadata.namespace: eks-gpu-gpu-d9abf4bb-validation
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:core/v1:ConfigMap::validated-al2023-8956ca1e:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::al2023-b7063550', 'eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::al2023-b7063550', 'eks-gpu:index:GpuFleet$kubernetes:apps/v1:Deployment::gpu-ed5d-gate',
        'eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator']
      inputs:
        apiVersion: v1
        data: {node-labels.json: '{"eks-gpu/generation": "8956ca1e", "eks.amazonaws.com/sourceLaunchTemplateId": "LaunchTemplate/al2023-b7063550", "eks.amazonaws.com/sourceLaunchTemplateVersion": "1"}',
          spec.json: '{"builtin_plugin":false,"canary":false,"driver_version":null,"efa_per_node":{},"exact_count":true,"exact_efa":true,"fail_fast":true,"gpus_per_node":{"g5.xlarge":1},"guard_priority_class":"","has_custom_image":false,"image":"public.ecr.aws/docker/library/python:3.13-slim@sha256:e48f59cdba69a3cbd9ed2cf0f348d90d45a8d350d98134cf1070bc106ee9ed90","is_gated":true,"launch_template_version":null,"mig_profile":null,"mig_slice":null,"min_cuda_version":null,"min_nodes":0,"mps":false,"name":"al2023","namespace":"eks-gpu-gpu-d9abf4bb-validation","node_group":"al2023-ff4dfa85-8956ca1e-20260101000000000000000001","node_names":[],"node_pool":null,"only_gpu_nodes":false,"physical_gpus":{},"plugin_image":null,"priority_class":"eks-gpu-gpu-d9abf4bb-validation-probe","probe_config_map":"probe","probes_cordoned_nodes":true,"read_only":false,"selector":{"eks-gpu/fleet":"d9abf4bb","eks-gpu/group":"al2023"},"selector_expression":"","settings":"ed25e1060577ca23","shared":false,"strict":false,"timeout_seconds":900,"tolerations":[{"operator":"Exists"}],"trial_pool":null,"under_operator":false,"writes_records":true}'}
        immutable: true
        kind: ConfigMap
        metadata.namespace: eks-gpu-gpu-d9abf4bb-validation
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:core/v1:ConfigMap::validated-bottlerocket-0ad81750:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::bottlerocket-203c9527', 'eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::bottlerocket-203c9527', 'eks-gpu:index:GpuFleet$kubernetes:apps/v1:Deployment::gpu-ed5d-gate',
        'eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator']
      inputs:
        apiVersion: v1
        data: {node-labels.json: '{"eks-gpu/generation": "0ad81750", "eks.amazonaws.com/sourceLaunchTemplateId": "LaunchTemplate/bottlerocket-203c9527", "eks.amazonaws.com/sourceLaunchTemplateVersion":
            "1"}', spec.json: '{"builtin_plugin":true,"canary":false,"driver_version":null,"efa_per_node":{},"exact_count":true,"exact_efa":true,"fail_fast":true,"gpus_per_node":{"g5.xlarge":1},"guard_priority_class":"","has_custom_image":false,"image":"public.ecr.aws/docker/library/python:3.13-slim@sha256:e48f59cdba69a3cbd9ed2cf0f348d90d45a8d350d98134cf1070bc106ee9ed90","is_gated":true,"launch_template_version":null,"mig_profile":null,"mig_slice":null,"min_cuda_version":null,"min_nodes":0,"mps":false,"name":"bottlerocket","namespace":"eks-gpu-gpu-d9abf4bb-validation","node_group":"bottlerocket-b8f145e9-0ad81750-20260101000000000000000001","node_names":[],"node_pool":null,"only_gpu_nodes":false,"physical_gpus":{},"plugin_image":null,"priority_class":"eks-gpu-gpu-d9abf4bb-validation-probe","probe_config_map":"probe","probes_cordoned_nodes":true,"read_only":false,"selector":{"eks-gpu/fleet":"d9abf4bb","eks-gpu/group":"bottlerocket"},"selector_expression":"","settings":"1729fa766de6cfe0","shared":false,"strict":false,"timeout_seconds":900,"tolerations":[{"operator":"Exists"}],"trial_pool":null,"under_operator":false,"writes_records":true}'}
        immutable: true
        kind: ConfigMap
        metadata.namespace: eks-gpu-gpu-d9abf4bb-validation
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d:
      after: ['eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs: {apiVersion: v1, kind: Namespace, metadata.name: eks-gpu-gpu-d9abf4bb}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator:
      after: ['eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs: {apiVersion: v1, kind: Namespace, metadata.name: eks-gpu-gpu-d9abf4bb-validation}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d:
      after: []
      inputs: {clusterIdentifier: 'arn:aws:eks:us-west-2:111122223333:cluster/ml'}
      options: {}
    eks-gpu:index:GpuFleet::gpu:
      after: []
      inputs: {}
      options: {}
  prod:
    eks-gpu:index:GpuFleet$aws:autoscaling/tag:Tag::infer-b2fc531d-environment:
      after: ['eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::infer-b2fc531d']
      inputs:
        autoscalingGroupName: eks-infer-508a1fa2-f44ac91e-20260101000000000000000001
        tag: {key: environment, propagateAtLaunch: true, value: prod}
      options: {deleteBeforeReplace: false, deletedWith: 'urn:pulumi:prod::eks-gpu::eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::infer-b2fc531d'}
    eks-gpu:index:GpuFleet$aws:autoscaling/tag:Tag::infer-b2fc531d-k8s.io/cluster-autoscaler/node-template/label/eks-gpu/group:
      after: ['eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::infer-b2fc531d']
      inputs:
        autoscalingGroupName: eks-infer-508a1fa2-f44ac91e-20260101000000000000000001
        tag: {key: k8s.io/cluster-autoscaler/node-template/label/eks-gpu/group, propagateAtLaunch: false, value: infer}
      options: {deleteBeforeReplace: false, deletedWith: 'urn:pulumi:prod::eks-gpu::eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::infer-b2fc531d'}
    ? eks-gpu:index:GpuFleet$aws:autoscaling/tag:Tag::infer-b2fc531d-k8s.io/cluster-autoscaler/node-template/label/k8s.amazonaws.com/accelerator
    : after: ['eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::infer-b2fc531d']
      inputs:
        autoscalingGroupName: eks-infer-508a1fa2-f44ac91e-20260101000000000000000001
        tag: {key: k8s.io/cluster-autoscaler/node-template/label/k8s.amazonaws.com/accelerator, propagateAtLaunch: false, value: nvidia}
      options: {deleteBeforeReplace: false, deletedWith: 'urn:pulumi:prod::eks-gpu::eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::infer-b2fc531d'}
    ? eks-gpu:index:GpuFleet$aws:autoscaling/tag:Tag::infer-b2fc531d-k8s.io/cluster-autoscaler/node-template/label/nvidia.com/gpu.present
    : after: ['eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::infer-b2fc531d']
      inputs:
        autoscalingGroupName: eks-infer-508a1fa2-f44ac91e-20260101000000000000000001
        tag: {key: k8s.io/cluster-autoscaler/node-template/label/nvidia.com/gpu.present, propagateAtLaunch: false, value: 'true'}
      options: {deleteBeforeReplace: false, deletedWith: 'urn:pulumi:prod::eks-gpu::eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::infer-b2fc531d'}
    ? eks-gpu:index:GpuFleet$aws:autoscaling/tag:Tag::infer-b2fc531d-k8s.io/cluster-autoscaler/node-template/resources/ephemeral-storage
    : after: ['eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::infer-b2fc531d']
      inputs:
        autoscalingGroupName: eks-infer-508a1fa2-f44ac91e-20260101000000000000000001
        tag: {key: k8s.io/cluster-autoscaler/node-template/resources/ephemeral-storage, propagateAtLaunch: false, value: 200G}
      options: {deleteBeforeReplace: false, deletedWith: 'urn:pulumi:prod::eks-gpu::eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::infer-b2fc531d'}
    ? eks-gpu:index:GpuFleet$aws:autoscaling/tag:Tag::infer-b2fc531d-k8s.io/cluster-autoscaler/node-template/resources/nvidia.com/gpu
    : after: ['eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::infer-b2fc531d']
      inputs:
        autoscalingGroupName: eks-infer-508a1fa2-f44ac91e-20260101000000000000000001
        tag: {key: k8s.io/cluster-autoscaler/node-template/resources/nvidia.com/gpu, propagateAtLaunch: false, value: '1'}
      options: {deleteBeforeReplace: false, deletedWith: 'urn:pulumi:prod::eks-gpu::eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::infer-b2fc531d'}
    ? eks-gpu:index:GpuFleet$aws:autoscaling/tag:Tag::infer-b2fc531d-k8s.io/cluster-autoscaler/node-template/taint/nvidia.com/gpu
    : after: ['eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::infer-b2fc531d']
      inputs:
        autoscalingGroupName: eks-infer-508a1fa2-f44ac91e-20260101000000000000000001
        tag: {key: k8s.io/cluster-autoscaler/node-template/taint/nvidia.com/gpu, propagateAtLaunch: false, value: 'true:NoSchedule'}
      options: {deleteBeforeReplace: false, deletedWith: 'urn:pulumi:prod::eks-gpu::eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::infer-b2fc531d'}
    eks-gpu:index:GpuFleet$aws:autoscaling/tag:Tag::train-ac0e50e3-environment:
      after: ['eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::train-ac0e50e3']
      inputs:
        autoscalingGroupName: eks-train-f64882a8-f3a5c693-20260101000000000000000001
        tag: {key: environment, propagateAtLaunch: true, value: prod}
      options: {deleteBeforeReplace: false, deletedWith: 'urn:pulumi:prod::eks-gpu::eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::train-ac0e50e3'}
    eks-gpu:index:GpuFleet$aws:autoscaling/tag:Tag::train-ac0e50e3-k8s.io/cluster-autoscaler/node-template/label/eks-gpu/group:
      after: ['eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::train-ac0e50e3']
      inputs:
        autoscalingGroupName: eks-train-f64882a8-f3a5c693-20260101000000000000000001
        tag: {key: k8s.io/cluster-autoscaler/node-template/label/eks-gpu/group, propagateAtLaunch: false, value: train}
      options: {deleteBeforeReplace: false, deletedWith: 'urn:pulumi:prod::eks-gpu::eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::train-ac0e50e3'}
    ? eks-gpu:index:GpuFleet$aws:autoscaling/tag:Tag::train-ac0e50e3-k8s.io/cluster-autoscaler/node-template/label/k8s.amazonaws.com/accelerator
    : after: ['eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::train-ac0e50e3']
      inputs:
        autoscalingGroupName: eks-train-f64882a8-f3a5c693-20260101000000000000000001
        tag: {key: k8s.io/cluster-autoscaler/node-template/label/k8s.amazonaws.com/accelerator, propagateAtLaunch: false, value: nvidia-l40s}
      options: {deleteBeforeReplace: false, deletedWith: 'urn:pulumi:prod::eks-gpu::eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::train-ac0e50e3'}
    ? eks-gpu:index:GpuFleet$aws:autoscaling/tag:Tag::train-ac0e50e3-k8s.io/cluster-autoscaler/node-template/label/nvidia.com/gpu.present
    : after: ['eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::train-ac0e50e3']
      inputs:
        autoscalingGroupName: eks-train-f64882a8-f3a5c693-20260101000000000000000001
        tag: {key: k8s.io/cluster-autoscaler/node-template/label/nvidia.com/gpu.present, propagateAtLaunch: false, value: 'true'}
      options: {deleteBeforeReplace: false, deletedWith: 'urn:pulumi:prod::eks-gpu::eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::train-ac0e50e3'}
    ? eks-gpu:index:GpuFleet$aws:autoscaling/tag:Tag::train-ac0e50e3-k8s.io/cluster-autoscaler/node-template/resources/ephemeral-storage
    : after: ['eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::train-ac0e50e3']
      inputs:
        autoscalingGroupName: eks-train-f64882a8-f3a5c693-20260101000000000000000001
        tag: {key: k8s.io/cluster-autoscaler/node-template/resources/ephemeral-storage, propagateAtLaunch: false, value: 3800G}
      options: {deleteBeforeReplace: false, deletedWith: 'urn:pulumi:prod::eks-gpu::eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::train-ac0e50e3'}
    ? eks-gpu:index:GpuFleet$aws:autoscaling/tag:Tag::train-ac0e50e3-k8s.io/cluster-autoscaler/node-template/resources/nvidia.com/gpu
    : after: ['eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::train-ac0e50e3']
      inputs:
        autoscalingGroupName: eks-train-f64882a8-f3a5c693-20260101000000000000000001
        tag: {key: k8s.io/cluster-autoscaler/node-template/resources/nvidia.com/gpu, propagateAtLaunch: false, value: '4'}
      options: {deleteBeforeReplace: false, deletedWith: 'urn:pulumi:prod::eks-gpu::eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::train-ac0e50e3'}
    ? eks-gpu:index:GpuFleet$aws:autoscaling/tag:Tag::train-ac0e50e3-k8s.io/cluster-autoscaler/node-template/taint/nvidia.com/gpu
    : after: ['eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::train-ac0e50e3']
      inputs:
        autoscalingGroupName: eks-train-f64882a8-f3a5c693-20260101000000000000000001
        tag: {key: k8s.io/cluster-autoscaler/node-template/taint/nvidia.com/gpu, propagateAtLaunch: false, value: 'true:NoSchedule'}
      options: {deleteBeforeReplace: false, deletedWith: 'urn:pulumi:prod::eks-gpu::eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::train-ac0e50e3'}
    eks-gpu:index:GpuFleet$aws:autoscaling/tag:Tag::train-ac0e50e3-k8s.io/cluster-autoscaler/node-template/taint/workload:
      after: ['eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::train-ac0e50e3']
      inputs:
        autoscalingGroupName: eks-train-f64882a8-f3a5c693-20260101000000000000000001
        tag: {key: k8s.io/cluster-autoscaler/node-template/taint/workload, propagateAtLaunch: false, value: 'training:NoSchedule'}
      options: {deleteBeforeReplace: false, deletedWith: 'urn:pulumi:prod::eks-gpu::eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::train-ac0e50e3'}
    eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::infer-b2fc531d:
      after: ['eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        blockDeviceMappings:
        - deviceName: /dev/xvda
          ebs: {deleteOnTermination: 'true', encrypted: 'true', volumeType: gp3}
        - deviceName: /dev/xvdb
          ebs: {deleteOnTermination: 'true', encrypted: 'true', volumeSize: 200, volumeType: gp3}
        metadataOptions: {httpEndpoint: enabled, httpProtocolIpv6: disabled, httpPutResponseHopLimit: 1, httpTokens: required}
        namePrefix: infer-508a1fa2-4068b09e-
        tagSpecifications:
        - resourceType: instance
          tags: {environment: prod}
        - resourceType: volume
          tags: {environment: prod}
        tags: {environment: prod}
        userData:
          decoded: |
            [settings.kubernetes.node-taints]
            "startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu" = [
                ":NoSchedule",
            ]
        vpcSecurityGroupIds: [sg-cluster]
      options:
        deleteBeforeReplace: false
        ignoreChanges: [tagSpecifications, tags]
    eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::train-ac0e50e3:
      after: ['eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        blockDeviceMappings:
        - deviceName: /dev/xvda
          ebs: {deleteOnTermination: 'true', encrypted: 'true', volumeSize: 500, volumeType: gp3}
        metadataOptions: {httpEndpoint: enabled, httpProtocolIpv6: disabled, httpPutResponseHopLimit: 1, httpTokens: required}
        namePrefix: train-f64882a8-47c8d9b2-
        tagSpecifications:
        - resourceType: instance
          tags: {environment: prod}
        - resourceType: volume
          tags: {environment: prod}
        tags: {environment: prod}
        userData:
          decoded: |
            Content-Type: multipart/mixed; boundary="eks-gpu-boundary"
            MIME-Version: 1.0

            --eks-gpu-boundary
            Content-Type: application/node.eks.aws
            MIME-Version: 1.0

            apiVersion: node.eks.aws/v1alpha1
            kind: NodeConfig
            spec:
              instance:
                localStorage:
                  strategy: RAID0
              kubelet:
                config:
                  registerWithTaints:
                  - effect: NoSchedule
                    key: startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu

            --eks-gpu-boundary--
        vpcSecurityGroupIds: [sg-cluster]
      options:
        deleteBeforeReplace: false
        ignoreChanges: [tagSpecifications, tags]
    eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::infer-b2fc531d:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::infer-b2fc531d', 'eks-gpu:index:GpuFleet$aws:iam/role:Role::infer-b2fc531d', 'eks-gpu:index:GpuFleet$aws:iam/rolePolicy:RolePolicy::infer-b2fc531d',
        'eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::infer-b2fc531d-cni', 'eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::infer-b2fc531d-registry',
        'eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::infer-b2fc531d-worker', 'eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::dcgm-exporter-infer-f44ac91e']
      inputs:
        amiType: BOTTLEROCKET_x86_64_NVIDIA
        capacityType: ON_DEMAND
        clusterName: ml-prod
        instanceTypes: [g6.xlarge, g5.xlarge]
        labels: {eks-gpu/fleet: 30017e0e, eks-gpu/gate: 'true', eks-gpu/generation: f44ac91e, eks-gpu/group: infer, k8s.amazonaws.com/accelerator: nvidia, nvidia.com/gpu.deploy.operands: 'false', nvidia.com/gpu.present: 'true'}
        launchTemplate: {id: LaunchTemplate/infer-b2fc531d, version: '1'}
        nodeGroupNamePrefix: infer-508a1fa2-f44ac91e-1-
        nodeRepairConfig:
          enabled: true
          nodeRepairConfigOverrides:
          - {minRepairWaitTimeMins: 10, nodeMonitoringCondition: AcceleratedHardwareReady, nodeUnhealthyReason: DCGMHealthCode120, repairAction: Replace}
        nodeRoleArn: arn:aws:iam::111122223333:role/infer-508a1fa2-20260101000000000000000001
        scalingConfig: {desiredSize: 2, maxSize: 8, minSize: 2}
        subnetIds: [subnet-a, subnet-b, subnet-c]
        tags: {eks-gpu/pins: 1.35 any roll, eks-gpu/range: 2-8, eks-gpu/template: 4068b09e, eks-gpu/template-format: 3 gated, eks-gpu/zones: us-west-2a us-west-2b us-west-2c, environment: prod}
        taints:
        - {effect: NO_SCHEDULE, key: nvidia.com/gpu, value: 'true'}
        - {effect: NO_SCHEDULE, key: startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu}
        updateConfig: {maxUnavailable: 1, updateStrategy: DEFAULT}
        version: '1.35'
      options:
        deleteBeforeReplace: false
        ignoreChanges: [nodeGroupNamePrefix, scalingConfig, releaseVersion, version]
    eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::train-ac0e50e3:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::train-ac0e50e3', 'eks-gpu:index:GpuFleet$aws:iam/role:Role::train-ac0e50e3', 'eks-gpu:index:GpuFleet$aws:iam/rolePolicy:RolePolicy::train-ac0e50e3',
        'eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::train-ac0e50e3-cni', 'eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::train-ac0e50e3-registry',
        'eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::train-ac0e50e3-worker', 'eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::dcgm-exporter-train-f3a5c693', 'eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::device-plugin-train-f3a5c693']
      inputs:
        amiType: AL2023_x86_64_NVIDIA
        capacityType: ON_DEMAND
        clusterName: ml-prod
        instanceTypes: [g6e.12xlarge]
        labels: {eks-gpu/fleet: 30017e0e, eks-gpu/gate: 'true', eks-gpu/generation: f3a5c693, eks-gpu/group: train, k8s.amazonaws.com/accelerator: nvidia-l40s, nvidia.com/gpu.deploy.operands: 'false', nvidia.com/gpu.present: 'true'}
        launchTemplate: {id: LaunchTemplate/train-ac0e50e3, version: '1'}
        nodeGroupNamePrefix: train-f64882a8-f3a5c693-1-
        nodeRepairConfig: {enabled: false}
        nodeRoleArn: arn:aws:iam::111122223333:role/train-f64882a8-20260101000000000000000001
        scalingConfig: {desiredSize: 1, maxSize: 2, minSize: 0}
        subnetIds: [subnet-a, subnet-b, subnet-c]
        tags: {eks-gpu/pins: 1.35 any roll, eks-gpu/range: 0-2, eks-gpu/template: 47c8d9b2, eks-gpu/template-format: 3 gated, eks-gpu/zones: us-west-2a us-west-2b us-west-2c, environment: prod}
        taints:
        - {effect: NO_SCHEDULE, key: nvidia.com/gpu, value: 'true'}
        - {effect: NO_SCHEDULE, key: workload, value: training}
        - {effect: NO_SCHEDULE, key: startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu}
        updateConfig: {maxUnavailable: 1, updateStrategy: DEFAULT}
        version: '1.35'
      options:
        deleteBeforeReplace: false
        ignoreChanges: [nodeGroupNamePrefix, scalingConfig, releaseVersion, version]
    eks-gpu:index:GpuFleet$aws:iam/role:Role::infer-b2fc531d:
      after: ['eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        assumeRolePolicy: '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": "sts:AssumeRole", "Principal": {"Service": "ec2.amazonaws.com"}}]}'
        namePrefix: infer-508a1fa2-
        tags: {environment: prod}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:iam/role:Role::train-ac0e50e3:
      after: ['eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        assumeRolePolicy: '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": "sts:AssumeRole", "Principal": {"Service": "ec2.amazonaws.com"}}]}'
        namePrefix: train-f64882a8-
        tags: {environment: prod}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:iam/rolePolicy:RolePolicy::infer-b2fc531d:
      after: ['eks-gpu:index:GpuFleet$aws:iam/role:Role::infer-b2fc531d']
      inputs: {name: cni, policy: '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": ["ec2:DescribeInstances", "ec2:DescribeInstanceTypes", "ec2:DescribeNetworkInterfaces", "ec2:DescribeTags"],
          "Resource": "*"}]}', role: infer-508a1fa2-20260101000000000000000001}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:iam/rolePolicy:RolePolicy::train-ac0e50e3:
      after: ['eks-gpu:index:GpuFleet$aws:iam/role:Role::train-ac0e50e3']
      inputs: {name: cni, policy: '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": ["ec2:DescribeInstances", "ec2:DescribeInstanceTypes", "ec2:DescribeNetworkInterfaces", "ec2:DescribeTags"],
          "Resource": "*"}]}', role: train-f64882a8-20260101000000000000000001}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::infer-b2fc531d-cni:
      after: ['eks-gpu:index:GpuFleet$aws:iam/role:Role::infer-b2fc531d']
      inputs: {policyArn: 'arn:aws:iam::aws:policy/AmazonEKS_CNI_Policy', role: infer-508a1fa2-20260101000000000000000001}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::infer-b2fc531d-registry:
      after: ['eks-gpu:index:GpuFleet$aws:iam/role:Role::infer-b2fc531d']
      inputs: {policyArn: 'arn:aws:iam::aws:policy/AmazonEC2ContainerRegistryPullOnly', role: infer-508a1fa2-20260101000000000000000001}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::infer-b2fc531d-worker:
      after: ['eks-gpu:index:GpuFleet$aws:iam/role:Role::infer-b2fc531d']
      inputs: {policyArn: 'arn:aws:iam::aws:policy/AmazonEKSWorkerNodePolicy', role: infer-508a1fa2-20260101000000000000000001}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::train-ac0e50e3-cni:
      after: ['eks-gpu:index:GpuFleet$aws:iam/role:Role::train-ac0e50e3']
      inputs: {policyArn: 'arn:aws:iam::aws:policy/AmazonEKS_CNI_Policy', role: train-f64882a8-20260101000000000000000001}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::train-ac0e50e3-registry:
      after: ['eks-gpu:index:GpuFleet$aws:iam/role:Role::train-ac0e50e3']
      inputs: {policyArn: 'arn:aws:iam::aws:policy/AmazonEC2ContainerRegistryPullOnly', role: train-f64882a8-20260101000000000000000001}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::train-ac0e50e3-worker:
      after: ['eks-gpu:index:GpuFleet$aws:iam/role:Role::train-ac0e50e3']
      inputs: {policyArn: 'arn:aws:iam::aws:policy/AmazonEKSWorkerNodePolicy', role: train-f64882a8-20260101000000000000000001}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::dcgm-exporter-infer-f44ac91e:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d', 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        apiVersion: apps/v1
        kind: DaemonSet
        metadata.name: dcgm-exporter-infer-f44ac91e
        metadata.namespace: eks-gpu-gpu-30017e0e
        spec.selector:
          matchLabels: {app.kubernetes.io/name: dcgm-exporter, eks-gpu/generation: f44ac91e}
        spec.template.spec.nodeSelector: {eks-gpu/generation: f44ac91e}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::dcgm-exporter-train-f3a5c693:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d', 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        apiVersion: apps/v1
        kind: DaemonSet
        metadata.name: dcgm-exporter-train-f3a5c693
        metadata.namespace: eks-gpu-gpu-30017e0e
        spec.selector:
          matchLabels: {app.kubernetes.io/name: dcgm-exporter, eks-gpu/generation: f3a5c693}
        spec.template.spec.nodeSelector: {eks-gpu/generation: f3a5c693}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::device-plugin-train-f3a5c693:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d', 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        apiVersion: apps/v1
        kind: DaemonSet
        metadata.name: device-plugin-train-f3a5c693
        metadata.namespace: eks-gpu-gpu-30017e0e
        spec.selector:
          matchLabels: {app.kubernetes.io/name: device-plugin, eks-gpu/generation: f3a5c693}
        spec.template.spec.nodeSelector: {eks-gpu/generation: f3a5c693}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::watcher-train-f3a5c693:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator']
      inputs:
        apiVersion: apps/v1
        kind: DaemonSet
        metadata.name: watcher-train-f3a5c693
        metadata.namespace: eks-gpu-gpu-30017e0e-validation
        spec.selector:
          matchLabels: {app.kubernetes.io/name: eks-gpu-watcher, eks-gpu/generation: f3a5c693}
        spec.template.spec.nodeSelector: {eks-gpu/generation: f3a5c693}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:Deployment::gpu-ed5d-gate:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator']
      inputs:
        apiVersion: apps/v1
        kind: Deployment
        metadata.name: gate
        metadata.namespace: eks-gpu-gpu-30017e0e-validation
        spec.selector:
          matchLabels: {app.kubernetes.io/name: eks-gpu-gate}
      options:
        ignoreChanges: ['metadata.annotations["eks-gpu/restored-at"]']
        provider: eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d
    eks-gpu:index:GpuFleet$kubernetes:core/v1:ConfigMap::validated-infer-f44ac91e:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::infer-b2fc531d', 'eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::infer-b2fc531d', 'eks-gpu:index:GpuFleet$kubernetes:apps/v1:Deployment::gpu-ed5d-gate',
        'eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator']
      inputs:
        apiVersion: v1
        data: {node-labels.json: '{"eks-gpu/generation": "f44ac91e", "eks.amazonaws.com/sourceLaunchTemplateId": "LaunchTemplate/infer-b2fc531d", "eks.amazonaws.com/sourceLaunchTemplateVersion": "1"}',
          spec.json: '{"builtin_plugin":true,"canary":false,"driver_version":null,"efa_per_node":{},"exact_count":true,"exact_efa":true,"fail_fast":true,"gpus_per_node":{"g5.xlarge":1,"g6.xlarge":1},"guard_priority_class":"","has_custom_image":false,"image":"public.ecr.aws/docker/library/python:3.13-slim@sha256:e48f59cdba69a3cbd9ed2cf0f348d90d45a8d350d98134cf1070bc106ee9ed90","is_gated":true,"launch_template_version":null,"mig_profile":null,"mig_slice":null,"min_cuda_version":null,"min_nodes":0,"mps":false,"name":"infer","namespace":"eks-gpu-gpu-30017e0e-validation","node_group":"infer-508a1fa2-f44ac91e-20260101000000000000000001","node_names":[],"node_pool":null,"only_gpu_nodes":false,"physical_gpus":{},"plugin_image":null,"priority_class":"eks-gpu-gpu-30017e0e-validation-probe","probe_config_map":"probe","probes_cordoned_nodes":true,"read_only":false,"selector":{"eks-gpu/fleet":"30017e0e","eks-gpu/group":"infer"},"selector_expression":"","settings":"5d7f8a3f2161ace1","shared":false,"strict":false,"timeout_seconds":900,"tolerations":[{"operator":"Exists"}],"trial_pool":null,"under_operator":false,"writes_records":true}'}
        immutable: true
        kind: ConfigMap
        metadata.namespace: eks-gpu-gpu-30017e0e-validation
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:core/v1:ConfigMap::validated-train-f3a5c693:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::train-ac0e50e3', 'eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::train-ac0e50e3', 'eks-gpu:index:GpuFleet$kubernetes:apps/v1:Deployment::gpu-ed5d-gate',
        'eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator']
      inputs:
        apiVersion: v1
        data: {node-labels.json: '{"eks-gpu/generation": "f3a5c693", "eks.amazonaws.com/sourceLaunchTemplateId": "LaunchTemplate/train-ac0e50e3", "eks.amazonaws.com/sourceLaunchTemplateVersion": "1"}',
          spec.json: '{"builtin_plugin":false,"canary":false,"driver_version":null,"efa_per_node":{},"exact_count":true,"exact_efa":true,"fail_fast":true,"gpus_per_node":{"g6e.12xlarge":4},"guard_priority_class":"","has_custom_image":false,"image":"public.ecr.aws/docker/library/python:3.13-slim@sha256:e48f59cdba69a3cbd9ed2cf0f348d90d45a8d350d98134cf1070bc106ee9ed90","is_gated":true,"launch_template_version":null,"mig_profile":null,"mig_slice":null,"min_cuda_version":"12.8","min_nodes":0,"mps":false,"name":"train","namespace":"eks-gpu-gpu-30017e0e-validation","node_group":"train-f64882a8-f3a5c693-20260101000000000000000001","node_names":[],"node_pool":null,"only_gpu_nodes":false,"physical_gpus":{},"plugin_image":null,"priority_class":"eks-gpu-gpu-30017e0e-validation-probe","probe_config_map":"probe","probes_cordoned_nodes":true,"read_only":false,"selector":{"eks-gpu/fleet":"30017e0e","eks-gpu/group":"train"},"selector_expression":"","settings":"da9e57c3a67fafaf","shared":false,"strict":false,"timeout_seconds":900,"tolerations":[{"operator":"Exists"}],"trial_pool":null,"under_operator":false,"writes_records":true}'}
        immutable: true
        kind: ConfigMap
        metadata.namespace: eks-gpu-gpu-30017e0e-validation
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d:
      after: ['eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs: {apiVersion: v1, kind: Namespace, metadata.name: eks-gpu-gpu-30017e0e}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator:
      after: ['eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs: {apiVersion: v1, kind: Namespace, metadata.name: eks-gpu-gpu-30017e0e-validation}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d:
      after: []
      inputs: {clusterIdentifier: 'arn:aws:eks:us-west-2:111122223333:cluster/ml-prod'}
      options: {}
    eks-gpu:index:GpuFleet::gpu:
      after: []
      inputs: {}
      options: {}
  pulumi-eks:
    eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::mig-12ad202a:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/securityGroup:SecurityGroup::mig-12ad202a-efa', 'eks-gpu:index:GpuFleet$aws:ec2/securityGroup:SecurityGroup::mig-12ad202a-link', 'eks-gpu:index:GpuFleet$aws:vpc/securityGroupEgressRule:SecurityGroupEgressRule::mig-12ad202a-efa',
        'eks-gpu:index:GpuFleet$aws:vpc/securityGroupIngressRule:SecurityGroupIngressRule::mig-12ad202a-efa', 'eks-gpu:index:GpuFleet$aws:vpc/securityGroupIngressRule:SecurityGroupIngressRule::mig-12ad202a-link-in',
        'eks-gpu:index:GpuFleet$aws:vpc/securityGroupIngressRule:SecurityGroupIngressRule::mig-12ad202a-link-out', 'eks:index:Cluster::theirs']
      inputs:
        blockDeviceMappings:
        - deviceName: /dev/xvda
          ebs: {deleteOnTermination: 'true', encrypted: 'true', volumeSize: 200, volumeType: gp3}
        metadataOptions: {httpEndpoint: enabled, httpProtocolIpv6: disabled, httpPutResponseHopLimit: 1, httpTokens: required}
        namePrefix: mig-698ebe73-c2a1d3cc-
        networkInterfaces:
        - deleteOnTermination: 'true'
          deviceIndex: 0
          interfaceType: efa
          networkCardIndex: 0
          securityGroups: [SecurityGroup/mig-12ad202a-efa, SecurityGroup/mig-12ad202a-link, sg-cluster]
        - deleteOnTermination: 'true'
          deviceIndex: 0
          interfaceType: efa-only
          networkCardIndex: 1
          securityGroups: [SecurityGroup/mig-12ad202a-efa, SecurityGroup/mig-12ad202a-link, sg-cluster]
        - deleteOnTermination: 'true'
          deviceIndex: 0
          interfaceType: efa-only
          networkCardIndex: 2
          securityGroups: [SecurityGroup/mig-12ad202a-efa, SecurityGroup/mig-12ad202a-link, sg-cluster]
        - deleteOnTermination: 'true'
          deviceIndex: 0
          interfaceType: efa-only
          networkCardIndex: 3
          securityGroups: [SecurityGroup/mig-12ad202a-efa, SecurityGroup/mig-12ad202a-link, sg-cluster]
        userData:
          decoded: |
            Content-Type: multipart/mixed; boundary="eks-gpu-boundary"
            MIME-Version: 1.0

            --eks-gpu-boundary
            Content-Type: application/node.eks.aws
            MIME-Version: 1.0

            apiVersion: node.eks.aws/v1alpha1
            kind: NodeConfig
            spec:
              kubelet:
                config:
                  registerWithTaints:
                  - effect: NoSchedule
                    key: startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu

            --eks-gpu-boundary--
      options:
        deleteBeforeReplace: false
        ignoreChanges: [tagSpecifications, tags]
    eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::operator-97866bdc:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/securityGroup:SecurityGroup::operator-97866bdc-link', 'eks-gpu:index:GpuFleet$aws:vpc/securityGroupIngressRule:SecurityGroupIngressRule::operator-97866bdc-link-in',
        'eks-gpu:index:GpuFleet$aws:vpc/securityGroupIngressRule:SecurityGroupIngressRule::operator-97866bdc-link-out', 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d', 'eks:index:Cluster::theirs']
      inputs:
        blockDeviceMappings:
        - deviceName: /dev/xvda
          ebs: {deleteOnTermination: 'true', encrypted: 'true', volumeSize: 200, volumeType: gp3}
        metadataOptions: {httpEndpoint: enabled, httpProtocolIpv6: disabled, httpPutResponseHopLimit: 1, httpTokens: required}
        namePrefix: operator-7879c8da-c046d56e-
        userData:
          decoded: |
            Content-Type: multipart/mixed; boundary="eks-gpu-boundary"
            MIME-Version: 1.0

            --eks-gpu-boundary
            Content-Type: application/node.eks.aws
            MIME-Version: 1.0

            apiVersion: node.eks.aws/v1alpha1
            kind: NodeConfig
            spec:
              kubelet:
                config:
                  registerWithTaints:
                  - effect: NoSchedule
                    key: startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu

            --eks-gpu-boundary--
        vpcSecurityGroupIds: [SecurityGroup/operator-97866bdc-link, sg-cluster]
      options:
        deleteBeforeReplace: false
        ignoreChanges: [tagSpecifications, tags]
    eks-gpu:index:GpuFleet$aws:ec2/securityGroup:SecurityGroup::mig-12ad202a-efa:
      after: ['eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d', 'eks:index:Cluster::theirs']
      inputs: {description: EFA traffic between the nodes of one group, namePrefix: mig-698ebe73-efa-, vpcId: vpc-1}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:ec2/securityGroup:SecurityGroup::mig-12ad202a-link:
      after: ['eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d', 'eks:index:Cluster::theirs']
      inputs: {description: Traffic between one group of GPU nodes and the default nodes of the cluster, namePrefix: mig-698ebe73-link-, vpcId: vpc-1}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:ec2/securityGroup:SecurityGroup::operator-97866bdc-link:
      after: ['eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d', 'eks:index:Cluster::theirs']
      inputs: {description: Traffic between one group of GPU nodes and the default nodes of the cluster, namePrefix: operator-7879c8da-link-, vpcId: vpc-1}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::mig-12ad202a:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::mig-12ad202a', 'eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::efa-device-plugin-mig-e59709f5', 'eks-gpu:index:GpuFleet$kubernetes:helm.sh/v3:Release::gpu-ed5d-operator',
        'eks:index:Cluster::theirs']
      inputs:
        amiType: AL2023_x86_64_NVIDIA
        capacityType: ON_DEMAND
        clusterName: theirs
        instanceTypes: [p4d.24xlarge]
        labels: {eks-gpu/fleet: d9abf4bb, eks-gpu/gate: 'true', eks-gpu/generation: e59709f5, eks-gpu/group: mig, eks-gpu/operator-profile: host, k8s.amazonaws.com/accelerator: nvidia-a100, nvidia.com/gpu.present: 'true',
          nvidia.com/mig.config: all-1g.5gb}
        launchTemplate: {id: LaunchTemplate/mig-12ad202a, version: '1'}
        nodeGroupNamePrefix: mig-698ebe73-e59709f5-1-
        nodeRepairConfig: {enabled: false}
        nodeRoleArn: arn:aws:iam::111122223333:role/nodes
        scalingConfig: {desiredSize: 1, maxSize: 1, minSize: 1}
        subnetIds: [subnet-a]
        tags: {eks-gpu/operator-version: v26.7.0, eks-gpu/range: 1-1, eks-gpu/template: c2a1d3cc, eks-gpu/template-format: 3 gated, eks-gpu/zones: us-west-2a}
        taints:
        - {effect: NO_SCHEDULE, key: nvidia.com/gpu, value: 'true'}
        - {effect: NO_SCHEDULE, key: startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu}
        updateConfig: {maxUnavailable: 1, updateStrategy: DEFAULT}
      options:
        deleteBeforeReplace: false
        ignoreChanges: [nodeGroupNamePrefix, scalingConfig, releaseVersion, version]
    eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::operator-97866bdc:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::operator-97866bdc', 'eks-gpu:index:GpuFleet$aws:iam/role:Role::operator-97866bdc', 'eks-gpu:index:GpuFleet$aws:iam/rolePolicy:RolePolicy::operator-97866bdc',
        'eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::operator-97866bdc-cni', 'eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::operator-97866bdc-registry',
        'eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::operator-97866bdc-worker', 'eks-gpu:index:GpuFleet$kubernetes:core/v1:ConfigMapPatch::sharing-operator-9bd04980', 'eks-gpu:index:GpuFleet$kubernetes:helm.sh/v3:Release::gpu-ed5d-operator',
        'eks:index:Cluster::theirs']
      inputs:
        amiType: AL2023_x86_64_NVIDIA
        capacityType: ON_DEMAND
        clusterName: theirs
        instanceTypes: [g5.xlarge]
        labels: {eks-gpu/fleet: d9abf4bb, eks-gpu/gate: 'true', eks-gpu/generation: 9bd04980, eks-gpu/group: operator, eks-gpu/operator-profile: host, k8s.amazonaws.com/accelerator: nvidia-a10g, nvidia.com/device-plugin.config: 9bd04980,
          nvidia.com/gpu.present: 'true'}
        launchTemplate: {id: LaunchTemplate/operator-97866bdc, version: '1'}
        nodeGroupNamePrefix: operator-7879c8da-9bd04980-1-
        nodeRepairConfig: {enabled: false}
        nodeRoleArn: arn:aws:iam::111122223333:role/operator-7879c8da-20260101000000000000000001
        scalingConfig: {desiredSize: 1, maxSize: 1, minSize: 1}
        subnetIds: [subnet-a, subnet-b]
        tags: {eks-gpu/operator-version: v26.7.0, eks-gpu/range: 1-1, eks-gpu/template: c046d56e, eks-gpu/template-format: 3 gated, eks-gpu/zones: us-west-2a us-west-2b}
        taints:
        - {effect: NO_SCHEDULE, key: nvidia.com/gpu, value: 'true'}
        - {effect: NO_SCHEDULE, key: startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu}
        updateConfig: {maxUnavailable: 1, updateStrategy: DEFAULT}
      options:
        deleteBeforeReplace: false
        ignoreChanges: [nodeGroupNamePrefix, scalingConfig, releaseVersion, version]
    eks-gpu:index:GpuFleet$aws:iam/role:Role::operator-97866bdc:
      after: ['eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d', 'eks:index:Cluster::theirs']
      inputs: {assumeRolePolicy: '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": "sts:AssumeRole", "Principal": {"Service": "ec2.amazonaws.com"}}]}', namePrefix: operator-7879c8da-}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:iam/rolePolicy:RolePolicy::operator-97866bdc:
      after: ['eks-gpu:index:GpuFleet$aws:iam/role:Role::operator-97866bdc', 'eks:index:Cluster::theirs']
      inputs: {name: cni, policy: '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": ["ec2:DescribeInstances", "ec2:DescribeInstanceTypes", "ec2:DescribeNetworkInterfaces", "ec2:DescribeTags"],
          "Resource": "*"}]}', role: operator-7879c8da-20260101000000000000000001}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::operator-97866bdc-cni:
      after: ['eks-gpu:index:GpuFleet$aws:iam/role:Role::operator-97866bdc', 'eks:index:Cluster::theirs']
      inputs: {policyArn: 'arn:aws:iam::aws:policy/AmazonEKS_CNI_Policy', role: operator-7879c8da-20260101000000000000000001}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::operator-97866bdc-registry:
      after: ['eks-gpu:index:GpuFleet$aws:iam/role:Role::operator-97866bdc', 'eks:index:Cluster::theirs']
      inputs: {policyArn: 'arn:aws:iam::aws:policy/AmazonEC2ContainerRegistryPullOnly', role: operator-7879c8da-20260101000000000000000001}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::operator-97866bdc-worker:
      after: ['eks-gpu:index:GpuFleet$aws:iam/role:Role::operator-97866bdc', 'eks:index:Cluster::theirs']
      inputs: {policyArn: 'arn:aws:iam::aws:policy/AmazonEKSWorkerNodePolicy', role: operator-7879c8da-20260101000000000000000001}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:vpc/securityGroupEgressRule:SecurityGroupEgressRule::mig-12ad202a-efa:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/securityGroup:SecurityGroup::mig-12ad202a-efa', 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs: {ipProtocol: '-1', referencedSecurityGroupId: SecurityGroup/mig-12ad202a-efa, securityGroupId: SecurityGroup/mig-12ad202a-efa}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:vpc/securityGroupIngressRule:SecurityGroupIngressRule::mig-12ad202a-efa:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/securityGroup:SecurityGroup::mig-12ad202a-efa', 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs: {ipProtocol: '-1', referencedSecurityGroupId: SecurityGroup/mig-12ad202a-efa, securityGroupId: SecurityGroup/mig-12ad202a-efa}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:vpc/securityGroupIngressRule:SecurityGroupIngressRule::mig-12ad202a-link-in:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/securityGroup:SecurityGroup::mig-12ad202a-link', 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d', 'eks:index:Cluster::theirs']
      inputs: {ipProtocol: '-1', referencedSecurityGroupId: sg-nodes, securityGroupId: SecurityGroup/mig-12ad202a-link}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:vpc/securityGroupIngressRule:SecurityGroupIngressRule::mig-12ad202a-link-out:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/securityGroup:SecurityGroup::mig-12ad202a-link', 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d', 'eks:index:Cluster::theirs']
      inputs: {ipProtocol: '-1', referencedSecurityGroupId: SecurityGroup/mig-12ad202a-link, securityGroupId: sg-nodes}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:vpc/securityGroupIngressRule:SecurityGroupIngressRule::operator-97866bdc-link-in:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/securityGroup:SecurityGroup::operator-97866bdc-link', 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d', 'eks:index:Cluster::theirs']
      inputs: {ipProtocol: '-1', referencedSecurityGroupId: sg-nodes, securityGroupId: SecurityGroup/operator-97866bdc-link}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:vpc/securityGroupIngressRule:SecurityGroupIngressRule::operator-97866bdc-link-out:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/securityGroup:SecurityGroup::operator-97866bdc-link', 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d', 'eks:index:Cluster::theirs']
      inputs: {ipProtocol: '-1', referencedSecurityGroupId: SecurityGroup/operator-97866bdc-link, securityGroupId: sg-nodes}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::efa-device-plugin-mig-e59709f5:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d', 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d', 'eks:index:Cluster::theirs']
      inputs:
        apiVersion: apps/v1
        kind: DaemonSet
        metadata.name: efa-device-plugin-mig-e59709f5
        metadata.namespace: eks-gpu-gpu-d9abf4bb
        spec.selector:
          matchLabels: {app.kubernetes.io/name: efa-device-plugin, eks-gpu/generation: e59709f5}
        spec.template.spec.nodeSelector: {eks-gpu/generation: e59709f5}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::watcher-operator-9bd04980:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator']
      inputs:
        apiVersion: apps/v1
        kind: DaemonSet
        metadata.name: watcher-operator-9bd04980
        metadata.namespace: eks-gpu-gpu-d9abf4bb-validation
        spec.selector:
          matchLabels: {app.kubernetes.io/name: eks-gpu-watcher, eks-gpu/generation: 9bd04980}
        spec.template.spec.nodeSelector: {eks-gpu/generation: 9bd04980, nvidia.com/gpu.deploy.device-plugin: 'true'}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:Deployment::gpu-ed5d-gate:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator']
      inputs:
        apiVersion: apps/v1
        kind: Deployment
        metadata.name: gate
        metadata.namespace: eks-gpu-gpu-d9abf4bb-validation
        spec.selector:
          matchLabels: {app.kubernetes.io/name: eks-gpu-gate}
      options:
        ignoreChanges: ['metadata.annotations["eks-gpu/restored-at"]']
        provider: eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d
    eks-gpu:index:GpuFleet$kubernetes:core/v1:ConfigMap::gpu-ed5d-operator:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d', 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        apiVersion: v1
        data:
          default: |
            version: v1
        kind: ConfigMap
        metadata.name: device-plugin-config
        metadata.namespace: eks-gpu-gpu-d9abf4bb
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:core/v1:ConfigMap::validated-mig-e59709f5:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::mig-12ad202a', 'eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::mig-12ad202a', 'eks-gpu:index:GpuFleet$kubernetes:apps/v1:Deployment::gpu-ed5d-gate',
        'eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator', 'eks-gpu:index:GpuFleet$kubernetes:helm.sh/v3:Release::gpu-ed5d-operator', 'eks:index:Cluster::theirs']
      inputs:
        apiVersion: v1
        data: {node-labels.json: '{"eks-gpu/generation": "e59709f5", "eks.amazonaws.com/sourceLaunchTemplateId": "LaunchTemplate/mig-12ad202a", "eks.amazonaws.com/sourceLaunchTemplateVersion": "1"}', spec.json: '{"builtin_plugin":false,"canary":false,"driver_version":null,"efa_per_node":{"p4d.24xlarge":4},"exact_count":true,"exact_efa":true,"fail_fast":true,"gpus_per_node":{"p4d.24xlarge":56},"guard_priority_class":"","has_custom_image":false,"image":"public.ecr.aws/docker/library/python:3.13-slim@sha256:e48f59cdba69a3cbd9ed2cf0f348d90d45a8d350d98134cf1070bc106ee9ed90","is_gated":true,"launch_template_version":null,"mig_profile":"1g.5gb","mig_slice":"1g.5gb","min_cuda_version":null,"min_nodes":0,"mps":false,"name":"mig","namespace":"eks-gpu-gpu-d9abf4bb-validation","node_group":"mig-698ebe73-e59709f5-20260101000000000000000001","node_names":[],"node_pool":null,"only_gpu_nodes":false,"physical_gpus":{"p4d.24xlarge":8},"plugin_image":null,"priority_class":"eks-gpu-gpu-d9abf4bb-validation-probe","probe_config_map":"probe","probes_cordoned_nodes":true,"read_only":false,"selector":{"eks-gpu/fleet":"d9abf4bb","eks-gpu/group":"mig"},"selector_expression":"","settings":"78f1746a6cf2f97b","shared":true,"strict":false,"timeout_seconds":1800,"tolerations":[{"operator":"Exists"}],"trial_pool":null,"under_operator":true,"writes_records":true}'}
        immutable: true
        kind: ConfigMap
        metadata.namespace: eks-gpu-gpu-d9abf4bb-validation
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:core/v1:ConfigMap::validated-operator-9bd04980:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::operator-97866bdc', 'eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::operator-97866bdc', 'eks-gpu:index:GpuFleet$kubernetes:apps/v1:Deployment::gpu-ed5d-gate',
        'eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator', 'eks-gpu:index:GpuFleet$kubernetes:helm.sh/v3:Release::gpu-ed5d-operator', 'eks:index:Cluster::theirs']
      inputs:
        apiVersion: v1
        data: {node-labels.json: '{"eks-gpu/generation": "9bd04980", "eks.amazonaws.com/sourceLaunchTemplateId": "LaunchTemplate/operator-97866bdc", "eks.amazonaws.com/sourceLaunchTemplateVersion": "1"}',
          spec.json: '{"builtin_plugin":false,"canary":false,"driver_version":null,"efa_per_node":{},"exact_count":true,"exact_efa":true,"fail_fast":true,"gpus_per_node":{"g5.xlarge":2},"guard_priority_class":"","has_custom_image":false,"image":"public.ecr.aws/docker/library/python:3.13-slim@sha256:e48f59cdba69a3cbd9ed2cf0f348d90d45a8d350d98134cf1070bc106ee9ed90","is_gated":true,"launch_template_version":null,"mig_profile":null,"mig_slice":null,"min_cuda_version":null,"min_nodes":0,"mps":false,"name":"operator","namespace":"eks-gpu-gpu-d9abf4bb-validation","node_group":"operator-7879c8da-9bd04980-20260101000000000000000001","node_names":[],"node_pool":null,"only_gpu_nodes":false,"physical_gpus":{"g5.xlarge":1},"plugin_image":null,"priority_class":"eks-gpu-gpu-d9abf4bb-validation-probe","probe_config_map":"probe","probes_cordoned_nodes":true,"read_only":false,"selector":{"eks-gpu/fleet":"d9abf4bb","eks-gpu/group":"operator"},"selector_expression":"","settings":"02973ece07cb2d49","shared":true,"strict":false,"timeout_seconds":1800,"tolerations":[{"operator":"Exists"}],"trial_pool":null,"under_operator":true,"writes_records":true}'}
        immutable: true
        kind: ConfigMap
        metadata.namespace: eks-gpu-gpu-d9abf4bb-validation
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:core/v1:ConfigMapPatch::sharing-operator-9bd04980:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:ConfigMap::gpu-ed5d-operator', 'eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d']
      inputs:
        apiVersion: v1
        data:
          9bd04980: |
            sharing:
              timeSlicing:
                failRequestsGreaterThanOne: true
                renameByDefault: false
                resources:
                - name: nvidia.com/gpu
                  replicas: 2
            version: v1
        kind: ConfigMap
        metadata.name: device-plugin-config
        metadata.namespace: eks-gpu-gpu-d9abf4bb
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d:
      after: ['eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs: {apiVersion: v1, kind: Namespace, metadata.name: eks-gpu-gpu-d9abf4bb}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator:
      after: ['eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs: {apiVersion: v1, kind: Namespace, metadata.name: eks-gpu-gpu-d9abf4bb-validation}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:helm.sh/v3:Release::gpu-ed5d-operator:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:ConfigMap::gpu-ed5d-operator', 'eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d', 'eks:index:Cluster::theirs']
      inputs: {name: gpu-operator, namespace: eks-gpu-gpu-d9abf4bb}
      options: {deleteBeforeReplace: true, provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d:
      after: ['eks:index:Cluster::theirs']
      inputs: {clusterIdentifier: 'arn:aws:eks:us-west-2:111122223333:cluster/theirs'}
      options: {}
    eks-gpu:index:GpuFleet::gpu:
      after: []
      inputs: {}
      options: {}
    eks:index:Cluster::theirs:
      after: []
      inputs:
        privateSubnetIds: [subnet-a, subnet-b]
        vpcId: vpc-1
      options: {}
  staging:
    aws:ec2/eip:Eip::nat:
      after: []
      inputs:
        domain: vpc
        tags: {}
      options: {}
    aws:ec2/internetGateway:InternetGateway::internet:
      after: ['aws:ec2/vpc:Vpc::vpc']
      inputs:
        tags: {}
        vpcId: Vpc/vpc
      options: {}
    aws:ec2/natGateway:NatGateway::nat:
      after: ['aws:ec2/eip:Eip::nat', 'aws:ec2/internetGateway:InternetGateway::internet', 'aws:ec2/subnet:Subnet::public-0']
      inputs:
        allocationId: Eip/nat
        subnetId: Subnet/public-0
        tags: {}
      options: {}
    aws:ec2/route:Route::private:
      after: ['aws:ec2/natGateway:NatGateway::nat', 'aws:ec2/routeTable:RouteTable::private']
      inputs: {destinationCidrBlock: 0.0.0.0/0, natGatewayId: NatGateway/nat, routeTableId: RouteTable/private}
      options: {}
    aws:ec2/route:Route::public:
      after: ['aws:ec2/internetGateway:InternetGateway::internet', 'aws:ec2/routeTable:RouteTable::public']
      inputs: {destinationCidrBlock: 0.0.0.0/0, gatewayId: InternetGateway/internet, routeTableId: RouteTable/public}
      options: {}
    aws:ec2/routeTable:RouteTable::private:
      after: ['aws:ec2/vpc:Vpc::vpc']
      inputs:
        tags: {}
        vpcId: Vpc/vpc
      options: {}
    aws:ec2/routeTable:RouteTable::public:
      after: ['aws:ec2/vpc:Vpc::vpc']
      inputs:
        tags: {}
        vpcId: Vpc/vpc
      options: {}
    aws:ec2/routeTableAssociation:RouteTableAssociation::private-0:
      after: ['aws:ec2/routeTable:RouteTable::private', 'aws:ec2/subnet:Subnet::private-0']
      inputs: {routeTableId: RouteTable/private, subnetId: Subnet/private-0}
      options: {}
    aws:ec2/routeTableAssociation:RouteTableAssociation::private-1:
      after: ['aws:ec2/routeTable:RouteTable::private', 'aws:ec2/subnet:Subnet::private-1']
      inputs: {routeTableId: RouteTable/private, subnetId: Subnet/private-1}
      options: {}
    aws:ec2/routeTableAssociation:RouteTableAssociation::private-2:
      after: ['aws:ec2/routeTable:RouteTable::private', 'aws:ec2/subnet:Subnet::private-2']
      inputs: {routeTableId: RouteTable/private, subnetId: Subnet/private-2}
      options: {}
    aws:ec2/routeTableAssociation:RouteTableAssociation::public-0:
      after: ['aws:ec2/routeTable:RouteTable::public', 'aws:ec2/subnet:Subnet::public-0']
      inputs: {routeTableId: RouteTable/public, subnetId: Subnet/public-0}
      options: {}
    aws:ec2/routeTableAssociation:RouteTableAssociation::public-1:
      after: ['aws:ec2/routeTable:RouteTable::public', 'aws:ec2/subnet:Subnet::public-1']
      inputs: {routeTableId: RouteTable/public, subnetId: Subnet/public-1}
      options: {}
    aws:ec2/routeTableAssociation:RouteTableAssociation::public-2:
      after: ['aws:ec2/routeTable:RouteTable::public', 'aws:ec2/subnet:Subnet::public-2']
      inputs: {routeTableId: RouteTable/public, subnetId: Subnet/public-2}
      options: {}
    aws:ec2/subnet:Subnet::private-0:
      after: ['aws:ec2/vpc:Vpc::vpc']
      inputs:
        availabilityZone: us-west-2a
        cidrBlock: 10.0.0.0/19
        tags: {kubernetes.io/role/internal-elb: '1'}
        vpcId: Vpc/vpc
      options:
        ignoreChanges: [availabilityZone]
    aws:ec2/subnet:Subnet::private-1:
      after: ['aws:ec2/vpc:Vpc::vpc']
      inputs:
        availabilityZone: us-west-2b
        cidrBlock: 10.0.32.0/19
        tags: {kubernetes.io/role/internal-elb: '1'}
        vpcId: Vpc/vpc
      options:
        ignoreChanges: [availabilityZone]
    aws:ec2/subnet:Subnet::private-2:
      after: ['aws:ec2/vpc:Vpc::vpc']
      inputs:
        availabilityZone: us-west-2c
        cidrBlock: 10.0.64.0/19
        tags: {kubernetes.io/role/internal-elb: '1'}
        vpcId: Vpc/vpc
      options:
        ignoreChanges: [availabilityZone]
    aws:ec2/subnet:Subnet::public-0:
      after: ['aws:ec2/vpc:Vpc::vpc']
      inputs:
        availabilityZone: us-west-2a
        cidrBlock: 10.0.224.0/21
        tags: {kubernetes.io/role/elb: '1'}
        vpcId: Vpc/vpc
      options:
        ignoreChanges: [availabilityZone]
    aws:ec2/subnet:Subnet::public-1:
      after: ['aws:ec2/vpc:Vpc::vpc']
      inputs:
        availabilityZone: us-west-2b
        cidrBlock: 10.0.232.0/21
        tags: {kubernetes.io/role/elb: '1'}
        vpcId: Vpc/vpc
      options:
        ignoreChanges: [availabilityZone]
    aws:ec2/subnet:Subnet::public-2:
      after: ['aws:ec2/vpc:Vpc::vpc']
      inputs:
        availabilityZone: us-west-2c
        cidrBlock: 10.0.240.0/21
        tags: {kubernetes.io/role/elb: '1'}
        vpcId: Vpc/vpc
      options:
        ignoreChanges: [availabilityZone]
    aws:ec2/vpc:Vpc::vpc:
      after: []
      inputs:
        cidrBlock: 10.0.0.0/16
        enableDnsHostnames: true
        tags: {}
      options: {}
    aws:eks/nodeGroup:NodeGroup::system:
      after: ['aws:ec2/subnet:Subnet::private-0', 'aws:ec2/subnet:Subnet::private-1', 'aws:ec2/subnet:Subnet::private-2', 'aws:iam/role:Role::system', 'aws:iam/rolePolicyAttachment:RolePolicyAttachment::system-AmazonEC2ContainerRegistryPullOnly',
        'aws:iam/rolePolicyAttachment:RolePolicyAttachment::system-AmazonEKSWorkerNodePolicy', 'aws:iam/rolePolicyAttachment:RolePolicyAttachment::system-AmazonEKS_CNI_Policy', 'eks:index:Cluster::cluster']
      inputs:
        amiType: AL2023_x86_64_STANDARD
        clusterName: eks-gpu-staging
        instanceTypes: [m6i.large]
        nodeGroupNamePrefix: system-
        nodeRoleArn: arn:aws:iam::111122223333:role/eks-gpu-system-20260101000000000000000001
        scalingConfig: {desiredSize: 2, maxSize: 2, minSize: 2}
        subnetIds: [Subnet/private-0, Subnet/private-1, Subnet/private-2]
        tags: {}
        version: '1.32'
      options: {}
    aws:iam/role:Role::system:
      after: []
      inputs:
        assumeRolePolicy: '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": "sts:AssumeRole", "Principal": {"Service": "ec2.amazonaws.com"}}]}'
        namePrefix: eks-gpu-system-
        tags: {}
      options: {}
    aws:iam/rolePolicyAttachment:RolePolicyAttachment::system-AmazonEC2ContainerRegistryPullOnly:
      after: ['aws:iam/role:Role::system']
      inputs: {policyArn: 'arn:aws:iam::aws:policy/AmazonEC2ContainerRegistryPullOnly', role: eks-gpu-system-20260101000000000000000001}
      options: {}
    aws:iam/rolePolicyAttachment:RolePolicyAttachment::system-AmazonEKSWorkerNodePolicy:
      after: ['aws:iam/role:Role::system']
      inputs: {policyArn: 'arn:aws:iam::aws:policy/AmazonEKSWorkerNodePolicy', role: eks-gpu-system-20260101000000000000000001}
      options: {}
    aws:iam/rolePolicyAttachment:RolePolicyAttachment::system-AmazonEKS_CNI_Policy:
      after: ['aws:iam/role:Role::system']
      inputs: {policyArn: 'arn:aws:iam::aws:policy/AmazonEKS_CNI_Policy', role: eks-gpu-system-20260101000000000000000001}
      options: {}
    eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::al2-6123d760:
      after: ['eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d', 'eks:index:Cluster::cluster']
      inputs:
        blockDeviceMappings:
        - deviceName: /dev/xvda
          ebs: {deleteOnTermination: 'true', encrypted: 'true', volumeSize: 200, volumeType: gp3}
        metadataOptions: {httpEndpoint: enabled, httpProtocolIpv6: disabled, httpPutResponseHopLimit: 1, httpTokens: required}
        namePrefix: al2-9329e152-d5ed8b85-
        vpcSecurityGroupIds: [sg-cluster]
      options:
        deleteBeforeReplace: false
        ignoreChanges: [tagSpecifications, tags]
    eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::al2023-b7063550:
      after: ['eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d', 'eks:index:Cluster::cluster']
      inputs:
        blockDeviceMappings:
        - deviceName: /dev/xvda
          ebs: {deleteOnTermination: 'true', encrypted: 'true', volumeSize: 200, volumeType: gp3}
        metadataOptions: {httpEndpoint: enabled, httpProtocolIpv6: disabled, httpPutResponseHopLimit: 1, httpTokens: required}
        namePrefix: al2023-4ffb857f-bb6b7c4a-
        userData:
          decoded: |
            Content-Type: multipart/mixed; boundary="eks-gpu-boundary"
            MIME-Version: 1.0

            --eks-gpu-boundary
            Content-Type: application/node.eks.aws
            MIME-Version: 1.0

            apiVersion: node.eks.aws/v1alpha1
            kind: NodeConfig
            spec:
              kubelet:
                config:
                  registerWithTaints:
                  - effect: NoSchedule
                    key: startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu

            --eks-gpu-boundary--
        vpcSecurityGroupIds: [sg-cluster]
      options:
        deleteBeforeReplace: false
        ignoreChanges: [tagSpecifications, tags]
    eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::bottlerocket-203c9527:
      after: ['eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d', 'eks:index:Cluster::cluster']
      inputs:
        blockDeviceMappings:
        - deviceName: /dev/xvda
          ebs: {deleteOnTermination: 'true', encrypted: 'true', volumeType: gp3}
        - deviceName: /dev/xvdb
          ebs: {deleteOnTermination: 'true', encrypted: 'true', volumeSize: 200, volumeType: gp3}
        metadataOptions: {httpEndpoint: enabled, httpProtocolIpv6: disabled, httpPutResponseHopLimit: 1, httpTokens: required}
        namePrefix: bottlerocket-4125403f-5535b5d6-
        userData:
          decoded: |
            [settings.kubernetes.node-taints]
            "startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu" = [
                ":NoSchedule",
            ]
        vpcSecurityGroupIds: [sg-cluster]
      options:
        deleteBeforeReplace: false
        ignoreChanges: [tagSpecifications, tags]
    eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::al2-6123d760:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::al2-6123d760', 'eks-gpu:index:GpuFleet$aws:iam/role:Role::al2-6123d760', 'eks-gpu:index:GpuFleet$aws:iam/rolePolicy:RolePolicy::al2-6123d760',
        'eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::al2-6123d760-cni', 'eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::al2-6123d760-registry', 'eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::al2-6123d760-worker',
        'eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::device-plugin-al2-85ec9210', 'eks:index:Cluster::cluster']
      inputs:
        amiType: AL2_x86_64_GPU
        capacityType: ON_DEMAND
        clusterName: eks-gpu-staging
        instanceTypes: [g4dn.xlarge]
        labels: {eks-gpu/fleet: b38a7b34, eks-gpu/gate: 'true', eks-gpu/generation: 85ec9210, eks-gpu/group: al2, k8s.amazonaws.com/accelerator: nvidia-t4, nvidia.com/gpu.deploy.operands: 'false', nvidia.com/gpu.present: 'true'}
        launchTemplate: {id: LaunchTemplate/al2-6123d760, version: '1'}
        nodeGroupNamePrefix: al2-9329e152-85ec9210-1-
        nodeRepairConfig: {enabled: false}
        nodeRoleArn: arn:aws:iam::111122223333:role/al2-9329e152-20260101000000000000000001
        scalingConfig: {desiredSize: 1, maxSize: 1, minSize: 1}
        subnetIds: [Subnet/private-0, Subnet/private-1, Subnet/private-2]
        tags: {eks-gpu/pins: 1.32 any roll, eks-gpu/range: 1-1, eks-gpu/template: d5ed8b85, eks-gpu/template-format: 3 gated, eks-gpu/zones: us-west-2a us-west-2b us-west-2c}
        taints:
        - {effect: NO_SCHEDULE, key: nvidia.com/gpu, value: 'true'}
        - {effect: NO_SCHEDULE, key: startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu}
        updateConfig: {maxUnavailable: 1, updateStrategy: DEFAULT}
        version: '1.32'
      options:
        deleteBeforeReplace: false
        ignoreChanges: [nodeGroupNamePrefix, scalingConfig, releaseVersion, version]
    eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::al2023-b7063550:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::al2023-b7063550', 'eks-gpu:index:GpuFleet$aws:iam/role:Role::al2023-b7063550', 'eks-gpu:index:GpuFleet$aws:iam/rolePolicy:RolePolicy::al2023-b7063550',
        'eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::al2023-b7063550-cni', 'eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::al2023-b7063550-registry',
        'eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::al2023-b7063550-worker', 'eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::device-plugin-al2023-80176c64', 'eks:index:Cluster::cluster']
      inputs:
        amiType: AL2023_x86_64_NVIDIA
        capacityType: ON_DEMAND
        clusterName: eks-gpu-staging
        instanceTypes: [g5.xlarge]
        labels: {eks-gpu/fleet: b38a7b34, eks-gpu/gate: 'true', eks-gpu/generation: 80176c64, eks-gpu/group: al2023, k8s.amazonaws.com/accelerator: nvidia-a10g, nvidia.com/gpu.deploy.operands: 'false',
          nvidia.com/gpu.present: 'true'}
        launchTemplate: {id: LaunchTemplate/al2023-b7063550, version: '1'}
        nodeGroupNamePrefix: al2023-4ffb857f-80176c64-1-
        nodeRepairConfig: {enabled: false}
        nodeRoleArn: arn:aws:iam::111122223333:role/al2023-4ffb857f-20260101000000000000000001
        scalingConfig: {desiredSize: 1, maxSize: 1, minSize: 1}
        subnetIds: [Subnet/private-0, Subnet/private-1, Subnet/private-2]
        tags: {eks-gpu/pins: 1.32 any roll, eks-gpu/range: 1-1, eks-gpu/template: bb6b7c4a, eks-gpu/template-format: 3 gated, eks-gpu/zones: us-west-2a us-west-2b us-west-2c}
        taints:
        - {effect: NO_SCHEDULE, key: nvidia.com/gpu, value: 'true'}
        - {effect: NO_SCHEDULE, key: startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu}
        updateConfig: {maxUnavailable: 1, updateStrategy: DEFAULT}
        version: '1.32'
      options:
        deleteBeforeReplace: false
        ignoreChanges: [nodeGroupNamePrefix, scalingConfig, releaseVersion, version]
    eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::bottlerocket-203c9527:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::bottlerocket-203c9527', 'eks-gpu:index:GpuFleet$aws:iam/role:Role::bottlerocket-203c9527', 'eks-gpu:index:GpuFleet$aws:iam/rolePolicy:RolePolicy::bottlerocket-203c9527',
        'eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::bottlerocket-203c9527-cni', 'eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::bottlerocket-203c9527-registry',
        'eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::bottlerocket-203c9527-worker', 'eks:index:Cluster::cluster']
      inputs:
        amiType: BOTTLEROCKET_x86_64_NVIDIA
        capacityType: ON_DEMAND
        clusterName: eks-gpu-staging
        instanceTypes: [g6.xlarge]
        labels: {eks-gpu/fleet: b38a7b34, eks-gpu/gate: 'true', eks-gpu/generation: cc916ab6, eks-gpu/group: bottlerocket, k8s.amazonaws.com/accelerator: nvidia-l4, nvidia.com/gpu.deploy.operands: 'false',
          nvidia.com/gpu.present: 'true'}
        launchTemplate: {id: LaunchTemplate/bottlerocket-203c9527, version: '1'}
        nodeGroupNamePrefix: bottlerocket-4125403f-cc916ab6-1-
        nodeRepairConfig: {enabled: false}
        nodeRoleArn: arn:aws:iam::111122223333:role/bottlerocket-4125403f-20260101000000000000000001
        scalingConfig: {desiredSize: 1, maxSize: 1, minSize: 1}
        subnetIds: [Subnet/private-0, Subnet/private-1, Subnet/private-2]
        tags: {eks-gpu/pins: 1.32 any roll, eks-gpu/range: 1-1, eks-gpu/template: 5535b5d6, eks-gpu/template-format: 3 gated, eks-gpu/zones: us-west-2a us-west-2b us-west-2c}
        taints:
        - {effect: NO_SCHEDULE, key: nvidia.com/gpu, value: 'true'}
        - {effect: NO_SCHEDULE, key: startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu}
        updateConfig: {maxUnavailable: 1, updateStrategy: DEFAULT}
        version: '1.32'
      options:
        deleteBeforeReplace: false
        ignoreChanges: [nodeGroupNamePrefix, scalingConfig, releaseVersion, version]
    eks-gpu:index:GpuFleet$aws:iam/role:Role::al2-6123d760:
      after: ['eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d', 'eks:index:Cluster::cluster']
      inputs: {assumeRolePolicy: '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": "sts:AssumeRole", "Principal": {"Service": "ec2.amazonaws.com"}}]}', namePrefix: al2-9329e152-}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:iam/role:Role::al2023-b7063550:
      after: ['eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d', 'eks:index:Cluster::cluster']
      inputs: {assumeRolePolicy: '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": "sts:AssumeRole", "Principal": {"Service": "ec2.amazonaws.com"}}]}', namePrefix: al2023-4ffb857f-}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:iam/role:Role::bottlerocket-203c9527:
      after: ['eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d', 'eks:index:Cluster::cluster']
      inputs: {assumeRolePolicy: '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": "sts:AssumeRole", "Principal": {"Service": "ec2.amazonaws.com"}}]}', namePrefix: bottlerocket-4125403f-}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:iam/rolePolicy:RolePolicy::al2-6123d760:
      after: ['eks-gpu:index:GpuFleet$aws:iam/role:Role::al2-6123d760', 'eks:index:Cluster::cluster']
      inputs: {name: cni, policy: '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": ["ec2:DescribeInstances", "ec2:DescribeInstanceTypes", "ec2:DescribeNetworkInterfaces", "ec2:DescribeTags"],
          "Resource": "*"}]}', role: al2-9329e152-20260101000000000000000001}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:iam/rolePolicy:RolePolicy::al2023-b7063550:
      after: ['eks-gpu:index:GpuFleet$aws:iam/role:Role::al2023-b7063550', 'eks:index:Cluster::cluster']
      inputs: {name: cni, policy: '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": ["ec2:DescribeInstances", "ec2:DescribeInstanceTypes", "ec2:DescribeNetworkInterfaces", "ec2:DescribeTags"],
          "Resource": "*"}]}', role: al2023-4ffb857f-20260101000000000000000001}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:iam/rolePolicy:RolePolicy::bottlerocket-203c9527:
      after: ['eks-gpu:index:GpuFleet$aws:iam/role:Role::bottlerocket-203c9527', 'eks:index:Cluster::cluster']
      inputs: {name: cni, policy: '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": ["ec2:DescribeInstances", "ec2:DescribeInstanceTypes", "ec2:DescribeNetworkInterfaces", "ec2:DescribeTags"],
          "Resource": "*"}]}', role: bottlerocket-4125403f-20260101000000000000000001}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::al2-6123d760-cni:
      after: ['eks-gpu:index:GpuFleet$aws:iam/role:Role::al2-6123d760', 'eks:index:Cluster::cluster']
      inputs: {policyArn: 'arn:aws:iam::aws:policy/AmazonEKS_CNI_Policy', role: al2-9329e152-20260101000000000000000001}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::al2-6123d760-registry:
      after: ['eks-gpu:index:GpuFleet$aws:iam/role:Role::al2-6123d760', 'eks:index:Cluster::cluster']
      inputs: {policyArn: 'arn:aws:iam::aws:policy/AmazonEC2ContainerRegistryPullOnly', role: al2-9329e152-20260101000000000000000001}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::al2-6123d760-worker:
      after: ['eks-gpu:index:GpuFleet$aws:iam/role:Role::al2-6123d760', 'eks:index:Cluster::cluster']
      inputs: {policyArn: 'arn:aws:iam::aws:policy/AmazonEKSWorkerNodePolicy', role: al2-9329e152-20260101000000000000000001}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::al2023-b7063550-cni:
      after: ['eks-gpu:index:GpuFleet$aws:iam/role:Role::al2023-b7063550', 'eks:index:Cluster::cluster']
      inputs: {policyArn: 'arn:aws:iam::aws:policy/AmazonEKS_CNI_Policy', role: al2023-4ffb857f-20260101000000000000000001}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::al2023-b7063550-registry:
      after: ['eks-gpu:index:GpuFleet$aws:iam/role:Role::al2023-b7063550', 'eks:index:Cluster::cluster']
      inputs: {policyArn: 'arn:aws:iam::aws:policy/AmazonEC2ContainerRegistryPullOnly', role: al2023-4ffb857f-20260101000000000000000001}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::al2023-b7063550-worker:
      after: ['eks-gpu:index:GpuFleet$aws:iam/role:Role::al2023-b7063550', 'eks:index:Cluster::cluster']
      inputs: {policyArn: 'arn:aws:iam::aws:policy/AmazonEKSWorkerNodePolicy', role: al2023-4ffb857f-20260101000000000000000001}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::bottlerocket-203c9527-cni:
      after: ['eks-gpu:index:GpuFleet$aws:iam/role:Role::bottlerocket-203c9527', 'eks:index:Cluster::cluster']
      inputs: {policyArn: 'arn:aws:iam::aws:policy/AmazonEKS_CNI_Policy', role: bottlerocket-4125403f-20260101000000000000000001}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::bottlerocket-203c9527-registry:
      after: ['eks-gpu:index:GpuFleet$aws:iam/role:Role::bottlerocket-203c9527', 'eks:index:Cluster::cluster']
      inputs: {policyArn: 'arn:aws:iam::aws:policy/AmazonEC2ContainerRegistryPullOnly', role: bottlerocket-4125403f-20260101000000000000000001}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$aws:iam/rolePolicyAttachment:RolePolicyAttachment::bottlerocket-203c9527-worker:
      after: ['eks-gpu:index:GpuFleet$aws:iam/role:Role::bottlerocket-203c9527', 'eks:index:Cluster::cluster']
      inputs: {policyArn: 'arn:aws:iam::aws:policy/AmazonEKSWorkerNodePolicy', role: bottlerocket-4125403f-20260101000000000000000001}
      options: {deleteBeforeReplace: false}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::device-plugin-al2-85ec9210:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d', 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        apiVersion: apps/v1
        kind: DaemonSet
        metadata.name: device-plugin-al2-85ec9210
        metadata.namespace: eks-gpu-gpu-b38a7b34
        spec.selector:
          matchLabels: {app.kubernetes.io/name: device-plugin, eks-gpu/generation: 85ec9210}
        spec.template.spec.nodeSelector: {eks-gpu/generation: 85ec9210}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::device-plugin-al2023-80176c64:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d', 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs:
        apiVersion: apps/v1
        kind: DaemonSet
        metadata.name: device-plugin-al2023-80176c64
        metadata.namespace: eks-gpu-gpu-b38a7b34
        spec.selector:
          matchLabels: {app.kubernetes.io/name: device-plugin, eks-gpu/generation: 80176c64}
        spec.template.spec.nodeSelector: {eks-gpu/generation: 80176c64}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::watcher-al2-85ec9210:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator']
      inputs:
        apiVersion: apps/v1
        kind: DaemonSet
        metadata.name: watcher-al2-85ec9210
        metadata.namespace: eks-gpu-gpu-b38a7b34-validation
        spec.selector:
          matchLabels: {app.kubernetes.io/name: eks-gpu-watcher, eks-gpu/generation: 85ec9210}
        spec.template.spec.nodeSelector: {eks-gpu/generation: 85ec9210}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:DaemonSet::watcher-al2023-80176c64:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator']
      inputs:
        apiVersion: apps/v1
        kind: DaemonSet
        metadata.name: watcher-al2023-80176c64
        metadata.namespace: eks-gpu-gpu-b38a7b34-validation
        spec.selector:
          matchLabels: {app.kubernetes.io/name: eks-gpu-watcher, eks-gpu/generation: 80176c64}
        spec.template.spec.nodeSelector: {eks-gpu/generation: 80176c64}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:apps/v1:Deployment::gpu-ed5d-gate:
      after: ['eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator']
      inputs:
        apiVersion: apps/v1
        kind: Deployment
        metadata.name: gate
        metadata.namespace: eks-gpu-gpu-b38a7b34-validation
        spec.selector:
          matchLabels: {app.kubernetes.io/name: eks-gpu-gate}
      options:
        ignoreChanges: ['metadata.annotations["eks-gpu/restored-at"]']
        provider: eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d
    eks-gpu:index:GpuFleet$kubernetes:core/v1:ConfigMap::validated-al2-85ec9210:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::al2-6123d760', 'eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::al2-6123d760', 'eks-gpu:index:GpuFleet$kubernetes:apps/v1:Deployment::gpu-ed5d-gate',
        'eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator', 'eks:index:Cluster::cluster']
      inputs:
        apiVersion: v1
        data: {node-labels.json: '{"eks-gpu/generation": "85ec9210", "eks.amazonaws.com/sourceLaunchTemplateId": "LaunchTemplate/al2-6123d760", "eks.amazonaws.com/sourceLaunchTemplateVersion": "1"}', spec.json: '{"builtin_plugin":false,"canary":false,"driver_version":null,"efa_per_node":{},"exact_count":true,"exact_efa":true,"fail_fast":true,"gpus_per_node":{"g4dn.xlarge":1},"guard_priority_class":"","has_custom_image":false,"image":"public.ecr.aws/docker/library/python:3.13-slim@sha256:e48f59cdba69a3cbd9ed2cf0f348d90d45a8d350d98134cf1070bc106ee9ed90","is_gated":true,"launch_template_version":null,"mig_profile":null,"mig_slice":null,"min_cuda_version":null,"min_nodes":0,"mps":false,"name":"al2","namespace":"eks-gpu-gpu-b38a7b34-validation","node_group":"al2-9329e152-85ec9210-20260101000000000000000001","node_names":[],"node_pool":null,"only_gpu_nodes":false,"physical_gpus":{},"plugin_image":null,"priority_class":"eks-gpu-gpu-b38a7b34-validation-probe","probe_config_map":"probe","probes_cordoned_nodes":true,"read_only":false,"selector":{"eks-gpu/fleet":"b38a7b34","eks-gpu/group":"al2"},"selector_expression":"","settings":"655f7774b48999fb","shared":false,"strict":false,"timeout_seconds":900,"tolerations":[{"operator":"Exists"}],"trial_pool":null,"under_operator":false,"writes_records":true}'}
        immutable: true
        kind: ConfigMap
        metadata.namespace: eks-gpu-gpu-b38a7b34-validation
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:core/v1:ConfigMap::validated-al2023-80176c64:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::al2023-b7063550', 'eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::al2023-b7063550', 'eks-gpu:index:GpuFleet$kubernetes:apps/v1:Deployment::gpu-ed5d-gate',
        'eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator', 'eks:index:Cluster::cluster']
      inputs:
        apiVersion: v1
        data: {node-labels.json: '{"eks-gpu/generation": "80176c64", "eks.amazonaws.com/sourceLaunchTemplateId": "LaunchTemplate/al2023-b7063550", "eks.amazonaws.com/sourceLaunchTemplateVersion": "1"}',
          spec.json: '{"builtin_plugin":false,"canary":false,"driver_version":null,"efa_per_node":{},"exact_count":true,"exact_efa":true,"fail_fast":true,"gpus_per_node":{"g5.xlarge":1},"guard_priority_class":"","has_custom_image":false,"image":"public.ecr.aws/docker/library/python:3.13-slim@sha256:e48f59cdba69a3cbd9ed2cf0f348d90d45a8d350d98134cf1070bc106ee9ed90","is_gated":true,"launch_template_version":null,"mig_profile":null,"mig_slice":null,"min_cuda_version":null,"min_nodes":0,"mps":false,"name":"al2023","namespace":"eks-gpu-gpu-b38a7b34-validation","node_group":"al2023-4ffb857f-80176c64-20260101000000000000000001","node_names":[],"node_pool":null,"only_gpu_nodes":false,"physical_gpus":{},"plugin_image":null,"priority_class":"eks-gpu-gpu-b38a7b34-validation-probe","probe_config_map":"probe","probes_cordoned_nodes":true,"read_only":false,"selector":{"eks-gpu/fleet":"b38a7b34","eks-gpu/group":"al2023"},"selector_expression":"","settings":"ed25e1060577ca23","shared":false,"strict":false,"timeout_seconds":900,"tolerations":[{"operator":"Exists"}],"trial_pool":null,"under_operator":false,"writes_records":true}'}
        immutable: true
        kind: ConfigMap
        metadata.namespace: eks-gpu-gpu-b38a7b34-validation
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:core/v1:ConfigMap::validated-bottlerocket-cc916ab6:
      after: ['eks-gpu:index:GpuFleet$aws:ec2/launchTemplate:LaunchTemplate::bottlerocket-203c9527', 'eks-gpu:index:GpuFleet$aws:eks/nodeGroup:NodeGroup::bottlerocket-203c9527', 'eks-gpu:index:GpuFleet$kubernetes:apps/v1:Deployment::gpu-ed5d-gate',
        'eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator', 'eks:index:Cluster::cluster']
      inputs:
        apiVersion: v1
        data: {node-labels.json: '{"eks-gpu/generation": "cc916ab6", "eks.amazonaws.com/sourceLaunchTemplateId": "LaunchTemplate/bottlerocket-203c9527", "eks.amazonaws.com/sourceLaunchTemplateVersion":
            "1"}', spec.json: '{"builtin_plugin":true,"canary":false,"driver_version":null,"efa_per_node":{},"exact_count":true,"exact_efa":true,"fail_fast":true,"gpus_per_node":{"g6.xlarge":1},"guard_priority_class":"","has_custom_image":false,"image":"public.ecr.aws/docker/library/python:3.13-slim@sha256:e48f59cdba69a3cbd9ed2cf0f348d90d45a8d350d98134cf1070bc106ee9ed90","is_gated":true,"launch_template_version":null,"mig_profile":null,"mig_slice":null,"min_cuda_version":null,"min_nodes":0,"mps":false,"name":"bottlerocket","namespace":"eks-gpu-gpu-b38a7b34-validation","node_group":"bottlerocket-4125403f-cc916ab6-20260101000000000000000001","node_names":[],"node_pool":null,"only_gpu_nodes":false,"physical_gpus":{},"plugin_image":null,"priority_class":"eks-gpu-gpu-b38a7b34-validation-probe","probe_config_map":"probe","probes_cordoned_nodes":true,"read_only":false,"selector":{"eks-gpu/fleet":"b38a7b34","eks-gpu/group":"bottlerocket"},"selector_expression":"","settings":"053af29ff6aac208","shared":false,"strict":false,"timeout_seconds":900,"tolerations":[{"operator":"Exists"}],"trial_pool":null,"under_operator":false,"writes_records":true}'}
        immutable: true
        kind: ConfigMap
        metadata.namespace: eks-gpu-gpu-b38a7b34-validation
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d:
      after: ['eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs: {apiVersion: v1, kind: Namespace, metadata.name: eks-gpu-gpu-b38a7b34}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$kubernetes:core/v1:Namespace::gpu-ed5d-validator:
      after: ['eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d']
      inputs: {apiVersion: v1, kind: Namespace, metadata.name: eks-gpu-gpu-b38a7b34-validation}
      options: {provider: 'eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d'}
    eks-gpu:index:GpuFleet$pulumi:providers:kubernetes::gpu-ed5d:
      after: ['eks:index:Cluster::cluster']
      inputs: {clusterIdentifier: 'arn:aws:eks:us-west-2:111122223333:cluster/eks-gpu-staging'}
      options: {}
    eks-gpu:index:GpuFleet::gpu:
      after: ['aws:eks/nodeGroup:NodeGroup::system']
      inputs: {}
      options: {}
    eks:index:Cluster::cluster:
      after: ['aws:ec2/route:Route::private', 'aws:ec2/route:Route::public', 'aws:ec2/routeTableAssociation:RouteTableAssociation::private-0', 'aws:ec2/routeTableAssociation:RouteTableAssociation::private-1',
        'aws:ec2/routeTableAssociation:RouteTableAssociation::private-2', 'aws:ec2/routeTableAssociation:RouteTableAssociation::public-0', 'aws:ec2/routeTableAssociation:RouteTableAssociation::public-1',
        'aws:ec2/routeTableAssociation:RouteTableAssociation::public-2', 'aws:ec2/subnet:Subnet::private-0', 'aws:ec2/subnet:Subnet::private-1', 'aws:ec2/subnet:Subnet::private-2', 'aws:ec2/vpc:Vpc::vpc']
      inputs:
        authenticationMode: API
        endpointPrivateAccess: true
        endpointPublicAccess: true
        name: eks-gpu-staging
        privateSubnetIds: [Subnet/private-0, Subnet/private-1, Subnet/private-2]
        skipDefaultNodeGroup: true
        skipDefaultSecurityGroups: true
        tags: {}
        version: '1.32'
        vpcId: Vpc/vpc
      options: {}
