"""A pool keeps to its size in a burst, and pays for no node that nobody wants."""

from . import gate
from .helpers import CLUSTER, GROUP, ROOT
from .pools import gate_events, our_instances, pool_statuses, run_workload, wait_for_no_canary, working_nodes

WITHOUT_CANARY = {"validation": {"canary": False}, "maxSize": 3}


def instances_of(sandbox, name):
    return [each for each in our_instances(sandbox) if each.labels[GROUP] == name]


def test_a_burst_fills_each_kind_of_pool_to_max_size_and_held_nodes_go_with_their_pods(sandbox):
    sandbox.aws.create_cluster(CLUSTER, "1.35", auto_mode=True)
    for name in ("vpc-cni", "kube-proxy", "coredns"):
        sandbox.aws.client("eks").create_addon(clusterName=CLUSTER, addonName=name)
    sandbox.karpenter.install(CLUSTER)
    pools = {
        "family": {"instanceTypes": "g6e"},
        "shared": {"instanceTypes": "g6.xlarge", "timeSlicing": 4},
        "auto": {"instanceTypes": "g6", "provisioner": "auto-mode"},
        "bad": {"instanceTypes": "g5.xlarge", "validation": {"canary": True}},
    }
    config = {"cluster": CLUSTER, "nodePools": {name: WITHOUT_CANARY | pool for name, pool in pools.items()}}
    stack = sandbox.stack("test", project=ROOT, config=config)
    stack.up().check()
    wait_for_no_canary(sandbox)
    cluster = sandbox.cluster
    cluster.inject("wrong-answer", {GROUP: "bad"})
    gate.start_workload(sandbox, "bad", 3)

    # A small node leaves most of the limit on GPUs unused.
    for name in ("family", "auto"):
        run_workload(sandbox, name, 1)
    for name in ("family", "shared", "auto"):
        gate.start_workload(sandbox, name, 26)

    def is_full(name):
        nodes = set(working_nodes(sandbox, name))
        assert len(nodes) <= 3
        # Only Auto Mode's limits cannot hold a burst by themselves.
        assert name == "auto" or len(instances_of(sandbox, name)) <= 3
        return len(nodes) == len(instances_of(sandbox, name)) == 3

    cluster.wait_for(lambda: all([is_full("family"), is_full("shared"), is_full("auto")]), 120)

    cluster.wait_for(lambda: len(gate_events(sandbox, "GpuReplacingStopped")) == 3, 120)
    gate.kubectl(sandbox, "delete", "deployment", "work-bad")
    cluster.wait_for(lambda: len(instances_of(sandbox, "bad")) == 1)
    assert len(gate_events(sandbox, "GpuNodeReplaced")) == 3

    # The controller would delete the last one within the hour.
    gate.kubectl(sandbox, "delete", "nodeclaims", f"--selector={GROUP}=bad")
    assert "warning pool-replacing-stopped" in stack.up().check().output
    assert pool_statuses(stack)["bad"] == "not-validated"
