"""What the gate's tests, its benchmark and the demo read from the cluster."""

import subprocess
import urllib.request

from prometheus_client.parser import text_string_to_metric_families

from tests.sandbox.cluster import charts

from .helpers import GROUP, objects

TAINT = "startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu"
HOLD = "status-taint.cluster-autoscaler.kubernetes.io/eks-gpu"
VERDICT = "eks-gpu/validation"
LONGEST_BACK_OFF_SECONDS = 300
WORKLOAD = {"app": "pending-workload"}


def is_held(node):
    return any(taint["key"] in (TAINT, HOLD) for taint in node["spec"].get("taints", ()))


def standings(sandbox, group):
    """For each node of the group, its verdict and whether it is held."""
    nodes = objects(sandbox, f"/api/v1/nodes?labelSelector={GROUP}%3D{group}")
    return {node["metadata"]["name"]: (node["metadata"]["labels"].get(VERDICT), is_held(node)) for node in nodes}


def nodes_with(sandbox, group, verdict, *, held):
    return {name for name, standing in standings(sandbox, group).items() if standing == (verdict, held)}


def wait_for_verdicts(sandbox, group, count, timeout=120):
    def done():
        return sum(verdict is not None for verdict, _ in standings(sandbox, group).values()) == count

    sandbox.cluster.wait_for(done, timeout)


def gate_pods(sandbox):
    pods = objects(sandbox, "/api/v1/pods?labelSelector=app.kubernetes.io/name%3Deks-gpu-gate")
    return [pod for pod in pods if pod["status"]["phase"] == "Running" and "deletionTimestamp" not in pod["metadata"]]


def gate_pod(sandbox):
    return sandbox.cluster.wait_for(lambda: gate_pods(sandbox))[0]


def gate_runs(sandbox):
    return [run for run in sandbox.cluster.runs if run.command[-1] == "gate"]


def page_of(pod, path):
    """As the kubelet or Prometheus would get it, from the pod's own address."""
    (port,) = pod["spec"]["containers"][0]["ports"]
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with opener.open(f"http://{pod['status']['podIP']}:{port['containerPort']}{path}", timeout=10) as answer:
        return answer.read().decode()


def samples(sandbox):
    families = text_string_to_metric_families(page_of(gate_pod(sandbox), "/metrics"))
    return [sample for family in families for sample in family.samples]


def total(found, name, **labels):
    return sum(each.value for each in found if each.name == name and labels.items() <= each.labels.items())


def kubectl(sandbox, *arguments):
    environment = sandbox.environment | {"KUBECONFIG": str(sandbox.cluster.kubeconfig)}
    return subprocess.run(["kubectl", *arguments], env=environment, capture_output=True, text=True, check=True).stdout


def start_workload(sandbox, group, replicas, tolerations=({"key": "nvidia.com/gpu", "operator": "Exists"},)):
    """A Deployment whose pods take a GPU of the group as soon as the scheduler lets them."""
    container = {"name": "main", "image": "cuda", "resources": {"limits": {"nvidia.com/gpu": "1"}}}
    pod = {"nodeSelector": {GROUP: group}, "tolerations": list(tolerations), "containers": [container]}
    labels = WORKLOAD | {"for": group}
    spec = {
        "replicas": replicas,
        "selector": {"matchLabels": labels},
        "template": {"metadata": {"labels": labels}, "spec": pod},
    }
    deployment = {"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": f"work-{group}"}, "spec": spec}
    sandbox.cluster.api.apply("/apis/apps/v1/namespaces/default/deployments", deployment)


def start_workload_on_every_gated_node(sandbox):
    """A DaemonSet that takes no GPU, and tolerates the tests' taints but not the gate's."""
    pod = {
        "nodeSelector": {"eks-gpu/gate": "true"},
        "tolerations": [{"key": key, "operator": "Exists"} for key in ("nvidia.com/gpu", "team")],
        "containers": [{"name": "main", "image": "idle"}],
    }
    daemon_set = charts.workload("DaemonSet", "work", WORKLOAD, pod)
    sandbox.cluster.api.apply("/apis/apps/v1/namespaces/default/daemonsets", daemon_set)


def _workload_starts(sandbox):
    return [event for event in sandbox.cluster.history.of("pod-started") if WORKLOAD.items() <= event.labels.items()]


def nodes_that_ran_the_workload(sandbox):
    return {event.node for event in _workload_starts(sandbox)}


def started_before_a_probe(sandbox):
    """The nodes on which the workload started although no probe had finished there."""
    finished = [event for event in sandbox.cluster.history.of("pod-finished") if "eks-gpu/probe" in event.labels]
    first_probe = {event.node: event.time for event in reversed(finished)}
    return {event.node for event in _workload_starts(sandbox) if event.time < first_probe.get(event.node, float("inf"))}
