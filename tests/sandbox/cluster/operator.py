"""The GPU Operator's controller. It acts only while the release's controller pod runs."""

import hashlib
import json
from contextlib import suppress

from . import operands
from .api import ApiError
from .charts import CRDS, DRIVERS, GPU_TOLERATION, POLICIES
from .images import numbers
from .operands import DEPLOY
from .programs import NFD
from .watching import Informer, WorkQueue

PRESENT = "nvidia.com/gpu.present"
PCI_LABELS = [f"{NFD}/pci-{device}.present" for device in ("10de", "0302_10de", "0300_10de")]
OS_LABELS = [f"{NFD}/system-os_release.ID", f"{NFD}/system-os_release.VERSION_ID"]
STATES = (
    "driver",
    "container-toolkit",
    "device-plugin",
    "gpu-feature-discovery",
    "dcgm-exporter",
    "operator-validator",
)
MANAGED_BY = "app.kubernetes.io/managed-by"
HASH = "nvidia.com/last-applied-hash"
SOURCE = "sandbox/source"


def label_changes(labels, version):
    """What one pass of the operator does to a node's labels. None removes a label."""
    erased = {DEPLOY + state: None for state in (*STATES, "mig-manager")}
    if not any(labels.get(label) == "true" for label in PCI_LABELS):
        wanted = erased if version >= (26, 7) else {}
        if labels.get(PRESENT) == "true":
            wanted = erased | {PRESENT: "false"}
    elif labels.get(DEPLOY + "operands") == "false":
        wanted = erased | {PRESENT: "true"}
    else:
        missing = {DEPLOY + state: "true" for state in STATES}
        if labels.get("nvidia.com/mig.capable") == "true":
            missing |= {DEPLOY + "mig-manager": "true", "nvidia.com/mig.config": "all-disabled"}
        wanted = {key: value for key, value in missing.items() if not labels.get(key)} | {PRESENT: "true"}
    return {key: value for key, value in wanted.items() if labels.get(key) != value}


class Operator:
    def __init__(self, kubelet, stopped, errors):
        self._kubelet = kubelet
        self._api = kubelet.api
        self._queue = WorkQueue(self._reconcile, stopped, errors)
        kubelet.on_change = self._wake

        def custom(path):
            name = f"{path.rpartition('/')[2]}.nvidia.com"
            return Informer(self._api, path, self._wake, stopped, exists=lambda: self._crds.get(name))

        self._crds = Informer(self._api, CRDS, self._wake, stopped)
        self._policies, self._drivers = custom(POLICIES), custom(DRIVERS)
        ours = f"labelSelector={MANAGED_BY}%3Dgpu-operator"
        self._daemon_sets = Informer(self._api, "/apis/apps/v1/daemonsets", self._wake, stopped, ours)

    def start(self):
        for informer in (self._crds, self._policies, self._drivers, self._daemon_sets):
            informer.start()
        self._queue.start(1)

    def stop(self):
        self._queue.join()

    def _wake(self, *_):
        self._queue.add("operator")

    def _reconcile(self, _key):
        policy = min(self._policies.all(), key=lambda item: item["metadata"]["creationTimestamp"], default=None)
        namespace = policy and policy["metadata"].get("annotations", {}).get("meta.helm.sh/release-namespace")
        active = namespace and self._kubelet.runs_deployment("gpu-operator")
        if active:
            nodes = self._label_nodes(numbers(policy["metadata"]["labels"]["app.kubernetes.io/version"]))
            wanted = [(policy, daemon_set) for daemon_set in operands.others(policy["spec"])]
            wanted += self._driver_daemon_sets(policy, nodes)
            for source, daemon_set in wanted:
                self._deploy(namespace, source, daemon_set)
            self._set_state(POLICIES, policy, self._is_ready(namespace, [daemon_set for _, daemon_set in wanted]))
        # The garbage collector's part too: it takes half a minute to learn of a new kind of owner.
        sources = {item["metadata"]["uid"] for item in self._policies.all() + self._drivers.all()}
        for existing in self._daemon_sets.all():
            metadata = existing["metadata"]
            unwanted = active and metadata["name"] not in {daemon_set["metadata"]["name"] for _, daemon_set in wanted}
            if unwanted or metadata.get("annotations", {}).get(SOURCE) not in sources:
                self._api.discard(f"/apis/apps/v1/namespaces/{metadata['namespace']}/daemonsets/{metadata['name']}")

    def _label_nodes(self, version):
        """Returns the labels of each GPU node, by name."""
        gpu_nodes = {}
        for node in self._kubelet.node_objects.all():
            name, labels = node["metadata"]["name"], node["metadata"].get("labels", {})
            if changes := label_changes(labels, version):
                metadata = {"labels": changes, "resourceVersion": node["metadata"]["resourceVersion"]}
                with suppress(ApiError):  # The node has changed or gone, which brings another pass.
                    self._api.request("PATCH", f"/api/v1/nodes/{name}", {"metadata": metadata})
            elif (simulated := self._kubelet.nodes.get(name)) and not simulated.seen_by_operator:
                simulated.seen_by_operator = True
                self._kubelet.touch(name)
            if labels.get(PRESENT) == "true" and all(label in labels for label in OS_LABELS):
                gpu_nodes[name] = labels
        return gpu_nodes

    def _driver_daemon_sets(self, policy, nodes):
        spec = policy["spec"]
        if not spec["driver"]["enabled"] or not nodes:
            return []
        if not spec["driver"]["useNvidiaDriverCRD"]:
            # One image for the whole cluster, chosen by the first GPU node, even one that has opted out.
            os_tag = "".join(nodes[min(nodes)][label] for label in OS_LABELS)
            tolerations = spec["daemonsets"]["tolerations"]
            return [(policy, operands.driver(spec, "nvidia-driver-daemonset", spec["driver"], os_tag, {}, tolerations))]
        drivers = self._drivers.all()
        claims = {name: [driver for driver in drivers if _selects(driver, labels)] for name, labels in nodes.items()}
        for claimants in claims.values():
            claimants[:] = [driver for driver in claimants if not driver["spec"].get("default")] or claimants
        conflict = any(len(claimants) > 1 for claimants in claims.values())
        wanted = []
        for driver in drivers:
            section, name = driver["spec"], driver["metadata"]["name"]
            pools = {tuple(nodes[node][label] for label in OS_LABELS) for node in nodes if driver in claims[node]}
            ours = []
            for pool in pools:
                title = f"nvidia-gpu-driver-{''.join(pool)}-{_digest(name)}"
                selector = section.get("nodeSelector", {}) | dict(zip(OS_LABELS, pool, strict=True))
                tolerations = section.get("tolerations") or [GPU_TOLERATION]
                if not conflict or any(known["metadata"]["name"] == title for known in self._daemon_sets.all()):
                    ours.append(operands.driver(spec, title, section, "".join(pool), selector, tolerations))
            namespace = policy["metadata"]["annotations"]["meta.helm.sh/release-namespace"]
            self._set_state(DRIVERS, driver, not conflict and self._is_ready(namespace, ours))
            wanted += [(driver, daemon_set) for daemon_set in ours]
        return wanted

    def _deploy(self, namespace, source, daemon_set):
        metadata = daemon_set["metadata"]
        annotations = {HASH: _digest(daemon_set), SOURCE: source["metadata"]["uid"]}
        existing = self._daemon_sets.get(metadata["name"], namespace)
        if existing and annotations.items() <= existing["metadata"]["annotations"].items():
            return
        metadata["annotations"] = annotations
        metadata["labels"][MANAGED_BY] = "gpu-operator"
        runtime_class = {"apiVersion": "node.k8s.io/v1", "kind": "RuntimeClass", "metadata": {"name": "nvidia"}}
        self._api.apply("/apis/node.k8s.io/v1/runtimeclasses", runtime_class | {"handler": "nvidia"})
        self._api.apply(f"/apis/apps/v1/namespaces/{namespace}/daemonsets", daemon_set, manager="gpu-operator")

    def _is_ready(self, namespace, daemon_sets):
        """A DaemonSet that wants no pod counts as ready, as it does for the real operator."""
        existing = [self._daemon_sets.get(daemon_set["metadata"]["name"], namespace) for daemon_set in daemon_sets]
        return all(item and not item["status"].get("numberUnavailable") for item in existing)

    def _set_state(self, collection, item, ready):
        state = "ready" if ready else "notReady"
        if item.get("status", {}).get("state") != state:
            self._api.request("PATCH", f"{collection}/{item['metadata']['name']}/status", {"status": {"state": state}})


def _selects(driver, labels):
    return driver["spec"].get("nodeSelector", {}).items() <= labels.items()


def _digest(value):
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:10]
