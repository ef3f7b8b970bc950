"""The workloads whose names may stand for a pod. A pod's owners tell them, so no workload needs to be read."""

import re
from dataclasses import dataclass

from ...contract.findings import counted
from ...kube.api import Json
from ...kube.objects import Pod, read_any_pod

_SHORT_NAMES = {"Deployment": "deploy", "ReplicaSet": "rs", "StatefulSet": "sts", "DaemonSet": "ds", "Job": "job"}


@dataclass(frozen=True)
class Workload:
    kind: str
    name: str

    def __str__(self) -> str:
        return f"{self.kind} {self.name}"

    def is_named(self, kind: str, name: str) -> bool:
        """An empty `kind` stands for any."""
        return self.name == name and kind in ("", self.kind)


def kind_named(word: str) -> str:
    """The kind that kubectl takes a word such as deploy or jobs.batch for. Empty if it is no workload's."""
    for kind, short in _SHORT_NAMES.items():
        if re.fullmatch(rf"({kind.lower()}s?|{short})((\.v1)?\.(apps|batch))?", word):
            return kind
    return ""


def with_parent(owner: Workload) -> list[Workload]:
    """The outermost first. A Deployment's ReplicaSets have its name and a hash."""
    if owner.kind == "ReplicaSet" and "-" in owner.name:
        return [Workload("Deployment", owner.name.rpartition("-")[0]), owner]
    return [owner]


def workloads_of(item: Json) -> list[Workload]:
    """What a pod belongs to, the outermost first."""
    owners = item["metadata"].get("ownerReferences") or []
    return [each for owner in owners for each in with_parent(Workload(owner["kind"], owner["name"]))]


@dataclass(frozen=True)
class Member:
    """A pod of a workload."""

    workload: Workload
    pod: Pod
    item: Json

    @classmethod
    def read(cls, kind: str, name: str, item: Json) -> "Member | None":
        """None for a pod of any other workload."""
        workload = next((each for each in workloads_of(item) if each.is_named(kind, name)), None)
        return cls(workload, read_any_pod(item), item) if workload else None

    @property
    def is_replaced(self) -> bool:
        """A Job's failed pod is its result. That of another workload is a leftover, as from an eviction."""
        return self.pod.deleting or (self.pod.phase == "Failed" and self.workload.kind != "Job")

    @property
    def is_unhealthy(self) -> bool:
        return not (self.pod.ready or self.pod.phase == "Succeeded")

    @property
    def is_stuck(self) -> bool:
        """Unhealthy, and not merely starting."""
        has_failed = self.pod.phase == "Failed" or any(each.is_failing for each in self.pod.containers)
        return self.is_unhealthy and (has_failed or not self.pod.node)


def choose(members: list[Member]) -> tuple[Json, str]:
    """The pod that is worst off, or of several the newest. Also returns a sentence that says which it is."""
    worst = max(members, key=lambda each: (not each.is_replaced, each.is_stuck, each.is_unhealthy, each.pod.created))
    own = [each for each in members if each.workload == worst.workload]
    unhealthy = sum(each.is_unhealthy for each in own)
    summary = f"{worst.workload} has {counted(len(own), 'pod')}, {unhealthy or 'none'} unhealthy."
    return worst.item, f"{summary} Taking {worst.pod.name}."
