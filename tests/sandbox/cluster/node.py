"""One simulated node: its kubelet's dealings with the API server."""

import shutil
import threading
import time
import uuid
from collections import Counter
from contextlib import suppress

from . import manifests
from .api import STRATEGIC, ApiError
from .containers import advance, is_settled
from .devices import Devices, is_gpu
from .driver_state import DriverState
from .hardware import gpu_of
from .pods import KILLED, LOST_AT_BOOT, Pod, State
from .programs import rank, runs_device_plugin, start_host
from .software import Counts, Software

# EKS takes about 30 seconds to label a node that it did not bootstrap.
LATE_LABEL_SECONDS = 0.5
# A kubelet forgets a container's back-off once it has run for ten minutes. This is twenty times as fast.
BACKOFF_RESET_SECONDS = 30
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
        self.boot_id = str(uuid.uuid4())
        self.devices = Devices(self.after)
        self.driver_state = DriverState(kubelet.directory)
        self.absences = Counter()
        """How often each part of the node has been taken away."""
        self._api = kubelet.api
        self._timers = {}
        self._status = {}, {}, self.boot_id, True
        self._ready_condition = manifests.ready_condition(True)
        self._labelled = machine.bootstrapped_by_eks

    def after(self, what, seconds):
        """Whether `seconds` have passed since this was first asked. The node is looked at again when they have."""
        if what not in self._timers:
            self._timers[what] = time.monotonic() + seconds
            self.kubelet.touch(self.name, seconds)
        return time.monotonic() >= self._timers[what]

    def is_away(self, part):
        return part in self.absences and not self.after(f"away {part} {self.absences[part]}", 0)

    def _take_away(self, part, seconds):
        self.absences[part] += 1
        self.after(f"away {part} {self.absences[part]}", seconds)

    def volumes_of(self, pod):
        return self.driver_state.directory / pod.uid

    def xid(self, number, gpu):
        if gpu not in range(self.machine.gpu_count):
            raise ValueError(f"{self.name} has {self.machine.gpu_count} GPUs, so none has the index {gpu}")
        self.kubelet.history.record("xid", self.name, count=number)
        self.driver_state.add_xid(number, gpu)
        self.devices.hear_xid(number, gpu)

    def restart_plugin(self, seconds):
        self.kubelet.history.record("plugin-restarted", self.name)
        self._take_away("host plugin", seconds)
        for pod in self.pods.values():
            if pod.ready and runs_device_plugin(pod.spec):
                self._cut_short(pod, KILLED, seconds)

    def restart_kubelet(self, seconds):
        self.kubelet.history.record("kubelet-restarted", self.name)
        self._take_away("registrations", seconds)
        self.devices.forget()

    def reboot(self, seconds):
        """The kubelet admits its pods again before any plugin has registered, so those with devices fail."""
        self.kubelet.history.record("node-rebooted", self.name)
        self.boot_id = str(uuid.uuid4())
        for part in ("network", "host plugin"):
            self._take_away(part, seconds)
        self.devices.forget()
        for pod in self.pods.values():
            if not pod.finished:
                self._cut_short(pod, LOST_AT_BOOT, seconds)
                pod.verdict = self.devices.admit(pod, ())

    def _cut_short(self, pod, state, seconds):
        if pod.process:
            pod.process.stop(0)
        pod.end_all(state)
        pod.cut_short, pod.process, pod.settled_as, pod.backoffs = state, None, None, 0
        pod.memory.clear()
        self._take_away(pod.uid, seconds)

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
        self.driver_state.remove()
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
        self.driver_state.set_fault(*self.kubelet.faults.in_gpus(self.name, range(self.machine.gpu_count)))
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
            shutil.rmtree(self.volumes_of(pod), ignore_errors=True)
            self._record_removal(pod)
        for uid, manifest in bound_pods.items():
            if uid in self.pods:
                self.pods[uid].manifest = manifest
                continue
            pod = Pod(manifest)
            pod.verdict = self.devices.admit(pod, self.pods.values())
            ordered = sorted([*self.pods.values(), pod], key=rank)
            self.pods = {pod.uid: pod for pod in ordered}

    def _step(self, software, pod):
        deadline = pod.manifest["spec"].get("activeDeadlineSeconds")
        overdue = deadline and self.after(f"deadline {pod.uid} {deadline}", pod.admitted_at + deadline - time.time())
        if pod.deleting or overdue:
            if self._stop(pod) and overdue:
                pod.verdict = "DeadlineExceeded", "Pod was active on the node longer than the specified deadline"
            return
        if pod.cut_short:
            if not self.is_away(pod.uid):
                self._restart(pod)
            else:
                pod.failures |= {container["name"]: pod.states[container["name"]] for container in pod.containers}
        elif not is_settled(pod):
            pod.enter(advance(software, pod))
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
        pod.end_all(ended)
        return True

    def _restart(self, pod):
        """The kubelet's back-off, twenty times as fast."""
        failed = {c["name"]: pod.states[c["name"]] for c in pod.inits + pod.containers if pod.will_restart(c)}
        pod.failures |= failed
        if any(state.ended - state.started > BACKOFF_RESET_SECONDS for state in failed.values()):
            pod.backoffs = 0
        if failed and self.after(f"restart {pod.uid} {pod.restarts}", min(2**pod.backoffs - 1, 600) / 2):
            pod.restarts += 1
            pod.backoffs += 1
            pod.process = pod.cut_short = None
            self.kubelet.touch(self.name)

    def _account(self, software):
        for kind, before, count in zip(Counts._fields, self.counts, software.counts, strict=True):
            if count != before:
                self.kubelet.history.record(kind, self.name, count=count)
        self.counts = software.counts

    def _report_node(self, software):
        self.devices.follow(
            {} if self.is_away("registrations") else software.offers, "unhealthy-gpu" in software.faults
        )
        ready = "not-ready" not in software.faults and not self.is_away("network")
        capacity, allocatable = dict(self.devices.capacity), self.devices.allocatable
        if (status := (capacity, allocatable, self.boot_id, ready)) != self._status:
            if self._ready_condition["status"] != str(ready):
                self._ready_condition = manifests.ready_condition(ready)
            report = manifests.node_status(capacity, allocatable, self.boot_id, self._ready_condition)
            self._api.request("PATCH", f"{self.path}/status", report, STRATEGIC)
            self._status = status
        gpus = sum(count for name, count in allocatable.items() if is_gpu(name))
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
        if (news := (pod.states, pod.restarts, pod.verdict)) != pod.reported or self._is_marked_unready(pod):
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

    def _is_marked_unready(self, pod):
        """The node controller marks the pods of a node that is not ready, and the kubelet sets that right later."""
        marks = {each["type"]: each["status"] for each in pod.manifest["status"].get("conditions", [])}
        is_marked = (marks.get("ContainersReady"), marks.get("Ready")) == ("True", "False")
        return is_marked and pod.ready and self._ready_condition["status"] == "True"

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
