"""Deploys the environment that the selected stack's file describes."""

import pulumi

from eks_gpu import garbage
from eks_gpu.resources.components import RequestedFleet, RequestedKarpenter
from eks_gpu.resources.outputs import exported
from stacks import environment, interrupts

garbage.skip_collection_at_exit()
interrupts.hide_traceback()
env = environment.load()
if env.karpenter:
    # The fleet's pools wait for it, since it is declared first.
    karpenter = RequestedKarpenter(env.karpenter, env.cluster, env.options)
    pulumi.export("karpenter", {"version": karpenter.version, "roleArn": karpenter.role_arn})
fleet = RequestedFleet(env.fleet, env.cluster, env.options)

pulumi.export("cluster", env.cluster_name)
pulumi.export("nodeGroups", {name: exported(group) for name, group in fleet.node_groups.items()})
if fleet.node_pools:
    pulumi.export("nodePools", {name: exported(pool) for name, pool in fleet.node_pools.items()})
