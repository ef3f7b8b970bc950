"""The monitor's real processes: how soon a bad node is closed, and what watching costs."""

import copy
import json
import statistics
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from .. import gate
from ..helpers import GROUP, fleet, node_group, objects
from . import idle
from .figure import Figure

MEMBERS = {"a": {"instanceTypes": ["g5.xlarge"], "minSize": 0, "maxSize": 30, "desiredSize": 0}}
NODES, FAULTS_AT_ONCE, FAULTS = 30, 10, 20
SIGNALS = {
    # The plugin ignores Xid 109, and the watcher Xid 94, so each row measures one signal.
    "an Xid": lambda cluster, node: cluster.xid(node, 109),
    "a withdrawn GPU": lambda cluster, node: cluster.xid(node, 94),
    "AWS's condition": lambda cluster, node: cluster.report_as_agent(node, "NvidiaXID79Error"),
}
# Long enough for each fault to meet the controller's timers at another moment.
SECONDS_BETWEEN_FAULTS = 0.23
# Two of the watcher's periods.
WATCHER_SECONDS = 20
# The API server renews its own lease every ten seconds, so no longer pause is certain to come.
QUIET_SECONDS = 4
HEARTBEAT_SECONDS = 300
"""How often a kubelet writes the status of a node on which nothing changes."""
WATCHERS = "/api/v1/pods?labelSelector=app.kubernetes.io/name%3Deks-gpu-watcher"
A_WATCHER_WITHOUT_A_NODE = f"{WATCHERS}&fieldSelector=spec.nodeName%3D&limit=1"
# About what Node Feature Discovery and NVIDIA's add to a node.
DISCOVERED = {f"feature.node.kubernetes.io/cpu-cpuid.FEATURE{number}": "true" for number in range(100)}


def speed(sandbox):
    cluster = sandbox.cluster
    fleet(sandbox, MEMBERS).up().check()
    held_at = _watch_holds(sandbox)
    for name, give in SIGNALS.items():
        waits = []
        while len(waits) < FAULTS:
            began = {}
            for node in _busy_nodes(sandbox):
                began[node] = time.time()
                give(cluster, node)
                time.sleep(SECONDS_BETWEEN_FAULTS)
            waits += [cluster.wait_for(partial(held_at.get, node)) - began[node] for node in began]
        detail = f"the slowest of {len(waits)}; the median is {statistics.median(waits):.1f} s"
        yield Figure(f"monitor: {name} to the taint", max(waits), 5, " s", detail)

    run = [each for each in cluster.runs if "probe.watcher" in each.command and not each.ended][-1]
    yield Figure("watcher: peak memory", run.peak_rss_bytes / 2**20, 32, " MiB")
    yield Figure("watcher: share of a core", idle.cpu_share(run, WATCHER_SECONDS), 0.5, "%")


def cost(sandbox):
    """All but one of the nodes are copies of that one's objects, without a kubelet. So no recheck runs."""
    cluster, meter = sandbox.cluster, sandbox.cluster.meter()
    fleet(sandbox, {"a": MEMBERS["a"] | {"health": {"recheck": "never"}}}).up().check()
    (name,) = _fresh_nodes(sandbox, 1)
    model = cluster.api.request("GET", f"/api/v1/nodes/{name}")
    (run,) = gate.gate_runs(sandbox)
    names, shares = [], {}
    for count in (200, 2000):
        new = [f"copy-{number}" for number in range(count, 2 * count - len(names))]
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda each: cluster.api.request("POST", "/api/v1/nodes", _copy_of(model, each)), new))
        names += new
        # The metric counts a missing watcher too, and the pods must all be there before the controller is idle.
        cluster.wait_for(lambda count=count: _count_watchers(cluster) > count, 600)
        cluster.wait_for(lambda: not cluster.api.request("GET", A_WATCHER_WITHOUT_A_NODE)["items"], 600)
        cluster.wait_for(
            lambda count=count: gate.total(gate.samples(sandbox), "eks_gpu_gate_watchers_down") == count, 600
        )
        _wait_until_nothing_is_written(cluster)
        requests_a_minute, stop = idle.start_counting(meter), threading.Event()
        threading.Thread(target=_send_heartbeats, args=(cluster, names, stop), daemon=True).start()
        shares[count] = idle.cpu_share(run, idle.WINDOW_SECONDS)
        requests = requests_a_minute()
        began = time.time()
        cluster.report_as_agent(victim := names.pop(), "NvidiaXID79Error")
        # Not through a watch: the API server ends one that falls behind while thousands of nodes join.
        cluster.wait_for(lambda victim=victim: gate.is_held(cluster.api.request("GET", f"/api/v1/nodes/{victim}")))
        wait = time.time() - began
        stop.set()
        cluster.api.discard(f"/api/v1/nodes/{victim}")
        yield Figure(f"controller: API requests a minute, {count} nodes", requests, 6, "")
        yield Figure(f"controller: peak memory, {count} nodes", run.peak_rss_bytes / 2**20, 96, " MiB")
        yield Figure(f"controller: a fault to the taint, {count} nodes", wait, 5, " s")
    detail = f"{shares[2000]:.2f}% of a core against {shares[200]:.2f}%"
    yield Figure("controller: CPU, 2,000 nodes against 200", shares[2000] / shares[200], 10, "x", detail)


def _wait_until_nothing_is_written(cluster):
    """Kubernetes's own controllers go on writing for a while after so many nodes have joined."""

    def revision():
        return cluster.api.request("GET", "/api/v1/nodes?limit=1")["metadata"]["resourceVersion"]

    def is_quiet():
        before = revision()
        time.sleep(QUIET_SECONDS)
        return revision() == before

    cluster.wait_for(is_quiet, 600)


def _busy_nodes(sandbox):
    """As many of a group of new nodes as can fail without tripping its breaker."""
    nodes = _fresh_nodes(sandbox, NODES)[:FAULTS_AT_ONCE]
    with ThreadPoolExecutor(len(nodes)) as pool:
        list(pool.map(sandbox.cluster.fill, nodes))
    return nodes


def _fresh_nodes(sandbox, count):
    name = node_group(sandbox, "a").spec["nodegroupName"]
    sandbox.aws.resize(name, 0)
    sandbox.cluster.wait_for(lambda: not gate.standings(sandbox, "a"))
    sandbox.aws.resize(name, count)
    sandbox.cluster.wait_for(lambda: len(gate.nodes_with(sandbox, "a", "passed", held=False)) == count, 300)
    watchers = f"{WATCHERS}&fieldSelector=status.phase%3DRunning"
    nodes = set(gate.standings(sandbox, "a"))
    sandbox.cluster.wait_for(lambda: nodes <= {pod["spec"]["nodeName"] for pod in objects(sandbox, watchers)})
    time.sleep(2)  # NVML delivers no Xid from before a process has registered.
    return sorted(nodes)


def _watch_holds(sandbox):
    """When each node was first seen with the monitor's taint."""
    held_at = {}

    def follow():
        for event in sandbox.cluster.api.watch(f"/api/v1/nodes?watch=true&labelSelector={GROUP}"):
            if any(taint["key"] == gate.HOLD for taint in event["object"].get("spec", {}).get("taints", ())):
                held_at.setdefault(event["object"]["metadata"]["name"], time.time())

    threading.Thread(target=follow, daemon=True).start()
    return held_at


def _count_watchers(cluster):
    daemon_sets = cluster.api.request("GET", "/apis/apps/v1/daemonsets")["items"]
    (watcher,) = (each for each in daemon_sets if "watcher" in each["metadata"]["name"])
    return watcher["status"]["currentNumberScheduled"]


def _copy_of(model, name):
    node = copy.deepcopy(model)
    record = json.loads(node["metadata"]["annotations"]["eks-gpu/health"]) | {"checked_at": time.time()}
    labels = node["metadata"]["labels"] | DISCOVERED | {"kubernetes.io/hostname": name}
    node["metadata"] = {"name": name, "labels": labels, "annotations": {"eks-gpu/health": json.dumps(record)}}
    node["spec"]["providerID"] += name
    return node


def _send_heartbeats(cluster, names, stop):
    began = time.monotonic()
    for number, name in enumerate(names[:-1]):
        if stop.wait(began + number * HEARTBEAT_SECONDS / len(names) - time.monotonic()):
            return
        cluster.report_as_agent(name, None)
