"""Deploys the environment that the selected stack's file describes."""

import pulumi

from eks_gpu.resources.components import RequestedFleet
from eks_gpu.resources.outputs import exported
from stacks import environment, interrupts

interrupts.hide_traceback()
env = environment.load()
fleet = RequestedFleet(env.fleet, env.cluster, env.options)

pulumi.export("cluster", env.cluster_name)
pulumi.export("nodeGroups", {name: exported(group) for name, group in fleet.node_groups.items()})
if fleet.node_pools:
    pulumi.export("nodePools", {name: exported(pool) for name, pool in fleet.node_pools.items()})
