"""What the monitor's tests, the soak and the demo do to a node in service, and read of it."""

from .gate import HOLD
from .helpers import objects

HOSTNAME = "kubernetes.io/hostname"
CONTROLLER = "gate"
"""The name of its ServiceAccount."""
FAULTS = {"xid": "gpu-lost", "ecc": "ecc", "agent": "ecc"}
"""For each way in which a fault can show, what is wrong with the GPU."""


def go_bad(sandbox, node, signal):
    """Only a watcher or a probe can see `ecc`. The other signals show on every image."""
    cluster = sandbox.cluster
    cluster.inject(FAULTS[signal], {HOSTNAME: node}, gpu=0)
    if signal == "xid":
        cluster.xid(node, 79)
    elif signal == "agent":
        cluster.report_as_agent(node, "NvidiaDoubleBitError")


def repair(sandbox, node):
    sandbox.cluster.mend(node)
    sandbox.cluster.reboot(node)


def holds(sandbox):
    """Each time that a node got the monitor's taint."""
    return [event for event in sandbox.cluster.history.of("node-tainted") if HOLD in event.labels]


def ever_held(sandbox):
    return {event.node for event in holds(sandbox)}


def removed_by_us(sandbox):
    """The nodes that the controller has deleted, and the pods that it has evicted."""
    return {each.name for each in sandbox.cluster.removals() if each.account == CONTROLLER}


def watcher_pods(sandbox):
    """By node, those that run."""
    pods = objects(sandbox, "/api/v1/pods?labelSelector=app.kubernetes.io/name%3Deks-gpu-watcher")
    return {pod["spec"]["nodeName"]: pod for pod in pods if _is_ready(pod)}


def workload_pods(sandbox):
    """By node, the names of the running pods of `gate.start_workload`."""
    found = {}
    for pod in filter(_is_ready, objects(sandbox, "/api/v1/namespaces/default/pods?labelSelector=for")):
        found.setdefault(pod["spec"]["nodeName"], []).append(pod["metadata"]["name"])
    return found


def kernels(sandbox, node, since=0):
    """How many probes have run their kernel on the node."""
    runs = [run for run in sandbox.cluster.runs if run.node == node and run.started > since]
    return sum("probe" in run.command and '"cuda"' in run.message for run in runs)


def _is_ready(pod):
    containers = pod["status"].get("containerStatuses", [{"ready": False}])
    return all(each["ready"] for each in containers) and "deletionTimestamp" not in pod["metadata"]
