"""One simulated node: its kubelet's dealings with the API server."""

import threading
import time
from contextlib import suppress

from . import manifests
from .api import STRATEGIC, ApiError
from .containers import advance, is_settled
from .hardware import gpu_of
from .pods import DONE, Pod, State
from .programs import rank, start_host
from .software import Counts, Software

# EKS takes about 30 seconds to label a node that it did not bootstrap.
LATE_LABEL_SECONDS = 0.5
DISRUPTIONS = {
    "PreemptionByScheduler": "pod-preempted",
    "EvictionByEvictionAPI": "pod-evicted",
    "DeletionByTaintManager": "pod-evicted",
}


class Node:
    def __init__(self, kubelet, machine, system, settings):
        self.kubelet = kubelet
        self.machine = machine
        self.system = system
        self.settings = settings
        self.name = machine.name
        self.path = f"/api/v1/nodes/{self.name}"
        self.gpu = gpu_of(machine)
        self.lock = threading.RLock()
        self.joined = False
        self.seen_by_operator = False
        self.pods = {}
        self.mig_profile = None
        self.counts = Counts()
        self.advertised_gpus = 0
        self._api = kubelet.api
        self._offers = {}
        self._allocatable = {}
        self._timers = {}
        self._status = None
        self._labelled = machine.bootstrapped_by_eks

    def after(self, what, seconds):
        """Whether `seconds` have passed since this was first asked. The node is looked at again when they have."""
        if what not in self._timers:
            self._timers[what] = time.monotonic() + seconds
            self.kubelet.touch(self.name, seconds)
        return time.monotonic() >= self._timers[what]

    def join(self):
        manifest = manifests.node(self, self.kubelet.log_port, self._labelled)
        self._api.request("POST", "/api/v1/nodes", manifest)
        self.joined = True
        labels = self.machine.expected_labels | manifest["metadata"]["labels"] | self.machine.labels
        self.kubelet.history.record("node-joined", self.name, labels=labels)
        self.kubelet.touch(self.name)

    def leave(self):
        for pod in self.pods.values():
            if pod.process:
                pod.process.stop(0)
            if not pod.finished and not pod.deleting:
                self._record(pod, "pod-lost")
        if self.joined:
            self.joined = False
            self.kubelet.history.record(
                "node-left", self.name, labels=self.machine.expected_labels | self.machine.labels
            )

    def relabel(self, labels, taints):
        """Swaps the node group's labels and taints for these, and leaves everyone else's."""
        ours = {(taint["key"], taint["effect"]) for taint in self.machine.taints + taints}
        while True:
            current = self._api.request("GET", self.path)
            others = [
                taint for taint in current["spec"].get("taints", []) if (taint["key"], taint["effect"]) not in ours
            ]
            version = current["metadata"]["resourceVersion"]
            metadata = {"labels": dict.fromkeys(self.machine.labels) | labels, "resourceVersion": version}
            try:
                self._api.request("PATCH", self.path, {"metadata": metadata, "spec": {"taints": others + taints}})
                return
            except ApiError as error:
                if error.status != 409:
                    raise

    def sync(self, manifest, bound_pods):
        if not self._labelled and self.after("labels", LATE_LABEL_SECONDS):
            self.relabel(self.machine.labels, self.machine.taints)
            self._labelled = True
        software = Software(self, self.kubelet.faults.on(self.name), manifest["metadata"].get("labels", {}))
        start_host(software)
        self._follow(bound_pods)
        active = [pod for pod in self.pods.values() if pod.manifest is not pod.settled_as]
        for pod in active:
            if not pod.finished:
                self._step(software, pod)
        self._account(software)
        self._report_node(software)
        for pod in active:
            self._report_pod(pod)
            if pod.finished or (is_settled(pod) and "activeDeadlineSeconds" not in pod.manifest["spec"]):
                pod.settled_as = pod.manifest
        self._second_plugin("second-plugin" in software.faults)

    def _follow(self, bound_pods):
        for uid in self.pods.keys() - bound_pods.keys():
            pod = self.pods.pop(uid)
            if pod.process:
                pod.process.stop(0)
            self._record_removal(pod)
        for uid, manifest in bound_pods.items():
            if uid in self.pods:
                self.pods[uid].manifest = manifest
                continue
            pod = Pod(manifest)
            pod.verdict = self._refusal(pod)
            pod.units = self._free_units(pod.gpus)
            ordered = sorted([*self.pods.values(), pod], key=rank)
            self.pods = {pod.uid: pod for pod in ordered}

    def _free_units(self, count):
        """The first GPU units that no pod holds. Shared units go round the GPUs, as the plugin spreads them."""
        held = {unit for pod in self.pods.values() if not pod.finished for unit in pod.units}
        return [unit for unit in range(len(held) + count) if unit not in held][:count]

    def _refusal(self, pod):
        for resource, wanted in pod.devices.items():
            holders = [other for other in self.pods.values() if resource in other.devices and not other.finished]
            used = sum(other.devices[resource] for other in holders)
            free = self._allocatable.get(resource, 0) - used
            if wanted > free:
                amounts = f"Requested: {wanted}, Available: {max(free, 0)}"
                cause = f"requested number of devices unavailable for {resource}. {amounts}"
            elif wanted > 1 and self._offers[resource].one_per_pod:
                cause = (
                    f"rpc error: code = Unknown desc = request for '{resource}: {wanted}' too large: "
                    "maximum request size for shared resources is 1"
                )
            else:
                continue
            return "UnexpectedAdmissionError", f"Pod was rejected: Allocate failed due to {cause}, which is unexpected"
        return None

    def _step(self, software, pod):
        deadline = pod.manifest["spec"].get("activeDeadlineSeconds")
        overdue = deadline and self.after(f"deadline {pod.uid} {deadline}", pod.admitted_at + deadline - time.time())
        if pod.deleting or overdue:
            if self._stop(pod) and overdue:
                pod.verdict = "DeadlineExceeded", "Pod was active on the node longer than the specified deadline"
            return
        if not is_settled(pod):
            pod.states = advance(software, pod)
            self._restart(pod)

    def _stop(self, pod):
        """Whether nothing of the pod runs any more."""
        ended = State("terminated", reason="Error", code=143)
        if pod.process:
            metadata = pod.manifest["metadata"]
            pod.process.stop(metadata.get("deletionGracePeriodSeconds", pod.spec["terminationGracePeriodSeconds"]))
            ended = pod.process.state
            if ended.status != "terminated":
                return False
        pod.states = {container["name"]: DONE for container in pod.inits}
        pod.states |= {container["name"]: ended for container in pod.containers}
        return True

    def _restart(self, pod):
        """The kubelet's back-off, twenty times as fast."""
        failed = {c["name"]: pod.states[c["name"]] for c in pod.inits + pod.containers if pod.will_restart(c)}
        pod.failures |= failed
        if failed and self.after(f"restart {pod.uid} {pod.restarts}", min(2**pod.restarts - 1, 600) / 2):
            pod.restarts += 1
            pod.process = None
            self.kubelet.touch(self.name)

    def _account(self, software):
        for kind, before, count in zip(Counts._fields, self.counts, software.counts, strict=True):
            if count != before:
                self.kubelet.history.record(kind, self.name, count=count)
        self.counts = software.counts

    def _report_node(self, software):
        # A resource whose plugin has gone stays listed, at zero.
        capacity = dict.fromkeys(self._allocatable, 0) | {name: offer.count for name, offer in software.offers.items()}
        unhealthy = "unhealthy-gpu" in software.faults
        allocatable = {name: max(0, count - (unhealthy and "nvidia" in name)) for name, count in capacity.items()}
        status = capacity, allocatable, "not-ready" not in software.faults
        self._offers, self._allocatable = software.offers, allocatable
        if status != (self._status or ({}, {}, True)):
            self._api.request("PATCH", f"{self.path}/status", manifests.node_status(*status), STRATEGIC)
            self._status = status
        gpus = sum(count for name, count in allocatable.items() if "nvidia" in name)
        if gpus != self.advertised_gpus:
            self.advertised_gpus = gpus
            self.kubelet.history.record("gpus", self.name, count=gpus)
        if not software.labels.items() <= software.node_labels.items():
            self._api.request("PATCH", self.path, {"metadata": {"labels": software.labels}})

    def _report_pod(self, pod):
        if pod.deleting:
            self._record_removal(pod)
        elif pod.phase == "Running":
            self._record(pod, "pod-started")
        elif pod.finished and pod.states:
            self._record(pod, "pod-started")
            self._record(pod, "pod-finished", count=max(state.code for state in pod.states.values()))
        if (news := (pod.states, pod.restarts, pod.verdict)) != pod.reported:
            for warning in {state.warning for state in pod.states.values() if state.warning} - pod.recorded:
                pod.recorded.add(warning)
                with suppress(ApiError):  # Its namespace may be on the way out.
                    self._api.request(
                        "POST", f"/api/v1/namespaces/{pod.namespace}/events", manifests.event(pod, *warning)
                    )
            try:
                self._api.request(
                    "PATCH", f"{pod.path}/status", {"metadata": {"uid": pod.uid}, "status": pod.status()}, STRATEGIC
                )
            except ApiError as error:
                if error.status != 404 and "metadata.uid" not in error.message:
                    raise
            pod.reported = news
        if pod.deleting and pod.finished and "removed" not in pod.recorded:
            self._api.discard(pod.path, gracePeriodSeconds=0, preconditions={"uid": pod.uid})
            pod.recorded.add("removed")

    def _record_removal(self, pod):
        reasons = [condition.get("reason") for condition in pod.manifest["status"].get("conditions", [])]
        self._record(pod, next((DISRUPTIONS[reason] for reason in reasons if reason in DISRUPTIONS), "pod-deleted"))

    def _record(self, pod, kind, **details):
        if kind not in pod.recorded:
            pod.recorded.add(kind)
            self.kubelet.history.record(
                kind, self.name, pod=f"{pod.namespace}/{pod.name}", labels=pod.labels, **details
            )

    def _second_plugin(self, wanted):
        name = f"nvidia-device-plugin-daemonset-{self.name.partition('.')[0]}"
        pod = next((pod for pod in self.pods.values() if pod.name == name), None)
        if wanted and not pod:
            self._api.apply("/api/v1/namespaces/kube-system/pods", manifests.static_plugin(name, self.name))
        elif pod and not wanted and not pod.deleting:
            self._api.discard(pod.path)
