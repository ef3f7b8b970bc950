name: eks-gpu
description: GPU nodes on Amazon EKS that are proven to run CUDA
runtime:
  name: python
  options:
    virtualenv: .venv
stackConfigDir: stacks
