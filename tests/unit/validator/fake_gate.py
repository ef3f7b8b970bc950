"""The gate's controller on the in-memory cluster. A snapshot of its objects stands in for the watches."""

from contextlib import suppress
from dataclasses import replace

from eks_gpu.kube.api import Api, ApiError
from eks_gpu.kube.objects import read_any_pod, read_node
from eks_gpu.planning.validation import for_gate
from eks_gpu.validator.controller.controller import Controller, Snapshot
from eks_gpu.validator.controller.metrics import Metrics
from eks_gpu.validator.controller.specs import GroupSpec

from .fake_cluster import GPU_TAINT, SPEC, FakeCluster

TAINT = {"key": "startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu", "effect": "NoSchedule"}
GENERATION = {"eks-gpu/generation": "g1"}
TIMEOUT = 900


class GatedCluster(FakeCluster):
    """The gate takes a step each time that the clock moves, so it also works while a Job waits."""

    def __init__(self, **settings):
        super().__init__()
        spec = replace(SPEC, node_group=None, launch_template_version=None, timeout_seconds=TIMEOUT, **settings)
        self.group = GroupSpec("gate-train-1", 0, GENERATION, for_gate(spec))
        self.metrics = Metrics("fleet")
        self._is_stepping = False
        self.start_gate()

    def start_gate(self):
        """A new process, which remembers nothing."""
        self.controller = Controller(Api(self, self, attempts=3), "fleet", self.group, None, self.metrics)
        self.add_pod(
            "gate", "cpu", {"name": "gate"}, namespace="checks", labels={"app.kubernetes.io/name": "eks-gpu-gate"}
        )

    def stop_gate(self):
        self.controller = None
        del self.pods["gate"]

    def join(self, name="a", **options):
        node = self.add_node(name, labels={"eks-gpu/fleet": "fleet", **GENERATION}, **options)
        node["spec"]["taints"] = [GPU_TAINT, TAINT]
        return node

    def sleep(self, seconds):
        super().sleep(seconds)
        if self.controller and not self._is_stepping:
            self._is_stepping = True
            with suppress(ApiError):
                self.controller.step(self.snapshot())
            self._is_stepping = False

    def run(self, seconds):
        end = self.elapsed + seconds
        while self.elapsed < end:
            self.sleep(0.5 if seconds <= 60 else 4)

    def snapshot(self):
        pods = [self._advance(pod) for pod in self.pods.values() if pod["metadata"]["namespace"] == "checks"]
        nodes = {
            name: replace(read_node(node), resource_version=self.version_of(node)) for name, node in self.nodes.items()
        }
        return Snapshot({pod.name: pod for pod in map(read_any_pod, pods)}, nodes, {self.group.name: self.group})

    def run_job(self, **changes):
        labels = {"app.kubernetes.io/name": "eks-gpu-validator"}
        self.add_pod(f"job-{self.elapsed}", "cpu", {"name": "validator"}, namespace="checks", labels=labels)
        selector = SPEC.selector | {"eks-gpu/fleet": "fleet"}
        return self.validate(**{"selector": selector, "gate_config_map": self.group.name, **changes})

    def standing(self, name="a"):
        """The node's verdict, and whether it is held."""
        node = read_node(self.nodes[name])
        return node.verdict, node.is_held

    def messages(self, name="a"):
        return [event["message"] for event in self.events if event["involvedObject"].get("name") == name]

    def probes_by(self):
        """For each probe so far: the gate, or the Job."""
        return ["gate" if pod["metadata"]["labels"]["eks-gpu/probe"] == "gate" else "job" for pod in self.created]
