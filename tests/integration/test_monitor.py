"""Nodes in service: one that goes bad is held, and then released or replaced. Free GPUs are proven again."""

import time

from . import gate, monitor
from .gate import nodes_with, standings
from .helpers import CLUSTER, GROUP, ROOT, nodes_of, objects, probes
from .pools import NODE_CLAIMS, gate_events, pool_fleet, run_workload, wait_for_no_canary, working_nodes
from .test_gate_rights import is_allowed, signed_in

G5 = {"instanceTypes": ["g5.xlarge"]}
PODS = "/api/v1/namespaces/default/pods"
BUDGETS = "/apis/policy/v1/namespaces/default/poddisruptionbudgets"
# Each family meets two signals, and each signal meets a group and a pool. Bottlerocket has no watcher.
GROUPS = {"al2": "ecc", "al2023": "xid", "bottlerocket": "agent", "ubuntu": "xid"}
POOLS = {"al2": "xid", "al2023": "agent", "bottlerocket": "xid", "ubuntu": "ecc"}
SERVING, HELD = ("passed", False), ("failed", True)


def all_standings(sandbox, members):
    return {node: standing for name in members for node, standing in standings(sandbox, name).items()}


def reported(sandbox, node, code):
    """The event follows the write to the node, so wait for it."""
    events = objects(sandbox, f"/api/v1/namespaces/default/events?fieldSelector=involvedObject.name={node}")
    return any(code in event["message"] for event in events)


def test_by_default_a_busy_node_that_goes_bad_is_held_alone_and_then_released_or_replaced(sandbox, cluster):
    sandbox.aws.create_cluster(CLUSTER, "1.32", cpu_nodes=1, auto_mode=True)
    sandbox.karpenter.install(CLUSTER)
    groups = {f"group-{ami}": {**G5, "ami": ami, "desiredSize": 2} for ami in GROUPS}
    pools = {f"pool-{ami}": {**G5, "ami": ami} for ami in POOLS}
    config = {"nodeGroups": groups, "nodePools": pools | {"auto": {**G5, "provisioner": "auto-mode"}}}
    sandbox.stack("test", project=ROOT, config={"cluster": CLUSTER} | config).up().check()
    signals = dict(zip([*groups, *pools, "auto"], [*GROUPS.values(), *POOLS.values(), "agent"], strict=True))
    for name in signals:
        gate.start_workload(sandbox, name, 2)
    bad = {name: min(run_workload(sandbox, name, 2)) for name in signals}
    wait_for_no_canary(sandbox)
    # Karpenter may have started a spare node for the gate's probe, so only the busy ones are compared.
    pods, everywhere = monitor.workload_pods(sandbox), nodes_of(sandbox, "group-al2023")
    cluster.wait_for(lambda: monitor.watcher_pods(sandbox).keys() >= everywhere)
    before = dict.fromkeys(pods, SERVING)
    assert before.items() <= all_standings(sandbox, signals).items()

    for node in pods.keys() - bad.values():
        cluster.xid(node, 31)  # An application's own.
    for name, node in bad.items():
        monitor.go_bad(sandbox, node, signals[name])

    cluster.wait_for(lambda: monitor.ever_held(sandbox) >= set(bad.values()))
    assert (before | dict.fromkeys(bad.values(), HELD)).items() <= all_standings(sandbox, signals).items()
    assert monitor.workload_pods(sandbox) == pods
    found = gate.samples(sandbox)
    assert {each.labels["node"] for each in found if each.name == "eks_gpu_gate_node_held"} == set(bad.values())

    with signed_in(sandbox, gate.gate_pod(sandbox)["metadata"]["namespace"], monitor.CONTROLLER) as api:
        may_delete = {node for node in cluster.nodes() if is_allowed(api, "DELETE", f"/api/v1/nodes/{node}")}
    assert may_delete == {bad[name] for name in (*pools, "auto")}

    # One pool's node stays busy. Auto Mode's is left to AWS, and a group's to its owner.
    emptied = pools.keys() - {"pool-al2"}
    for name in (*emptied, "auto", "group-al2"):
        cluster.api.discard(f"{PODS}/{pods[bad[name]][0]}")
    rebooted = groups.keys() - {"group-al2"}
    for name in rebooted:
        monitor.repair(sandbox, bad[name])

    cluster.wait_for(lambda: not {bad[name] for name in emptied} & set(cluster.nodes()), 120)
    for name in (*emptied, *rebooted, "auto"):
        cluster.wait_for(lambda name=name: len(working_nodes(sandbox, name)) == 2)
    assert monitor.removed_by_us(sandbox) == {bad[name] for name in emptied}
    assert not {each.machine.name for each in sandbox.karpenter.instances()} & monitor.removed_by_us(sandbox)
    assert set(all_standings(sandbox, rebooted).values()) == {SERVING}
    assert monitor.workload_pods(sandbox)[bad["pool-al2"]] == pods[bad["pool-al2"]]
    assert bad["auto"] not in working_nodes(sandbox, "auto") and len(working_nodes(sandbox, "group-al2")) == 1
    assert sorted(event.node for event in monitor.holds(sandbox)) == sorted(bad.values())

    cluster.wait_for(lambda: monitor.watcher_pods(sandbox).keys() >= everywhere)
    for node in everywhere:
        monitor.go_bad(sandbox, node, "xid")

    cluster.wait_for(lambda: nodes_with(sandbox, "group-al2023", "not-validated", held=False) == everywhere)
    cluster.wait_for(lambda: gate.total(gate.samples(sandbox), "eks_gpu_gate_breaker_tripped", group="group-al2023"))
    cluster.wait_for(lambda: all(reported(sandbox, node, "breaker-tripped") for node in everywhere))
    assert len(monitor.holds(sandbox)) == len(bad)


def test_the_recheck_finds_a_wrong_answer_at_no_cost_and_a_drain_keeps_to_its_budget(sandbox, cluster):
    often = {"health": {"recheck": "2s"}}
    pools = {
        "spare": {"instanceTypes": ["g5.12xlarge"], "consolidateAfter": "8s", **often},
        "drained": {**G5, "health": {"replace": "drain"}},
    }
    pool_fleet(sandbox, pools, nodeGroups={"idle": {**G5, "desiredSize": 2, **often}}).up().check()
    (spare,), (drained,) = (run_workload(sandbox, name, 1) for name in pools)
    wrong, good = sorted(nodes_of(sandbox, "idle"))
    spec = {"minAvailable": 1, "selector": {"matchLabels": {"for": "drained"}}}
    cluster.api.request("POST", BUDGETS, {"metadata": {"name": "keep"}, "spec": spec})
    (protected,) = monitor.workload_pods(sandbox)[drained]
    cluster.wait_for(lambda: drained in monitor.watcher_pods(sandbox))
    # A node that Karpenter has started for the gate's probe goes once it has been empty for eight seconds.
    cluster.wait_for(lambda: len(objects(sandbox, f"{NODE_CLAIMS}?labelSelector={GROUP}%3Dspare")) == 1)
    began = time.time()

    monitor.go_bad(sandbox, drained, "xid")
    cluster.inject("wrong-answer", {monitor.HOSTNAME: wrong})

    cluster.wait_for(lambda: monitor.ever_held(sandbox) == {wrong, drained})
    cluster.wait_for(lambda: reported(sandbox, wrong, "gpu-wrong-answer"))
    cluster.wait_for(lambda: all(monitor.kernels(sandbox, node, since=began) >= 2 for node in (good, spare)))
    assert standings(sandbox, "idle") == {wrong: HELD, good: SERVING}

    with cluster.slow_starts():
        cluster.wait_for(lambda: {good, spare} <= {pod["spec"].get("nodeName") for pod in waiting_probes(sandbox)})
        assert run_workload(sandbox, "idle", 1) == {good}
        assert run_workload(sandbox, "spare", 4) == {spare}
    preempted = cluster.history.of("pod-preempted")
    assert {each.node for each in preempted} == {good, spare}
    assert all("eks-gpu/probe" in each.labels for each in preempted)

    gate.start_workload(sandbox, "spare", 0)
    cluster.wait_for(lambda: spare not in cluster.nodes())
    assert "spare" not in [each.labels[GROUP] for each in cluster.history.of("node-joined") if each.time > began]

    cluster.wait_for(lambda: gate_events(sandbox, "GpuNodeDraining"))
    assert monitor.workload_pods(sandbox)[drained] == [protected]
    cluster.api.discard(f"{BUDGETS}/keep")
    cluster.wait_for(lambda: drained not in cluster.nodes() and working_nodes(sandbox, "drained"))
    assert monitor.removed_by_us(sandbox) == {drained, f"default/{protected}"}
    assert monitor.ever_held(sandbox) == {wrong, drained}


def waiting_probes(sandbox):
    return [pod for pod in probes(sandbox) if pod["status"]["phase"] == "Pending"]
