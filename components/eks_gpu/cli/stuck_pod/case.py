"""The pod that was asked about, and the evidence around it. Each part is read when it is first needed."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar
from urllib.parse import urlencode

from ...contract.findings import Finding, Severity, counted
from ...diagnosis.diagnose import diagnose
from ...diagnosis.entry import Evidence
from ...diagnosis.tables import TABLE
from ...kube.api import Api, ApiError, Json
from ...kube.demand import requested_resources
from ...kube.objects import Pod, read_any_pod, read_time
from ...kube.resource_slices import count_dra_devices
from ...kube.view import View
from .secrets import Secrets
from .workloads import workloads_of

T = TypeVar("T")

STARTING_SECONDS = 600
"""How long a node or a model server may take to start."""
_LOG_LINES = 2000
_LOG_BYTES = 1 << 20
_MOST_NAMED = 5
_CONTAINER = re.compile(r"spec\.\w+\{(.+)\}|Container (\S+) failed \w+ probe")


@dataclass(frozen=True)
class Event:
    about: str
    """The name of its object."""
    reason: str
    message: str
    is_warning: bool
    time: float
    container: str
    """Empty for an event about the whole object."""


class Case:
    """A read that fails gives None or nothing. The Api notes it, so that the user is told."""

    def __init__(self, api: Api, item: Json) -> None:
        self.api, self.view = api, View(api)
        self.item, self.spec, self.pod = item, item["spec"], read_any_pod(item)
        self.path = f"pod {self.pod}"
        self.secrets = Secrets(self.spec)
        self.requests = requested_resources(self.spec)
        self.gpus = {name: int(count) for name, count in self.requests.items() if looks_like_a_gpu(name)}
        """What the pod means as a request for GPUs, whether or not the name is right."""
        self.owners: list[Json] = item["metadata"].get("ownerReferences") or []
        self.pods_by_node: dict[str, list[Pod]] = {}
        """NVIDIA's pods and those with GPUs, of the nodes that have been read."""

    @property
    def waits_for_a_node(self) -> bool:
        return not self.pod.node and self.pod.phase == "Pending" and not self.pod.deleting

    @property
    def has_ended(self) -> bool:
        return self.pod.phase in ("Succeeded", "Failed")

    @property
    def state(self) -> str:
        reasons = [each.reason for each in self.pod.containers if each.is_failing and each.reason]
        reason = f" ({reasons[0]})" if reasons and self.pod.phase != "Succeeded" else ""
        phase = "Terminating" if self.pod.deleting else f"{self.pod.phase}{reason}"
        return f"Pod {self.pod} is {phase}" + (f" on {self.pod.node}." if self.pod.node else ".")

    @property
    def where_to_edit(self) -> str:
        """A pod's own spec cannot be changed, so a fix names the object that makes the pod."""
        return f"the pod template of {owner}" if (owner := owner_of(self.item)) else "the pod's manifest"

    def cause(self, code: str, evidence: str, fix: str = "") -> Finding:
        """Unlike a finding from a text, it lists no likely causes: the evidence has chosen."""
        entry = TABLE[code]
        return Finding(entry.severity, code, self.path, f"{entry.message} {evidence}".strip(), fix or entry.fix)

    def errors_in(self, text: str, evidence: Evidence | None = None) -> list[Finding]:
        return [each for each in diagnose(text, path=self.path, evidence=evidence) if each.severity is Severity.ERROR]

    def collect(self, path: str, reduce: Callable[[Json], T | None], **query: str) -> list[T] | None:
        """Empty for a kind that the cluster does not have."""
        try:
            return self.api.collect(path, reduce, **query)
        except ApiError as problem:
            return [] if problem.status == 404 else None

    def items(self, path: str, **query: str) -> list[Json] | None:
        return self.collect(path, lambda item: item, **query)

    def find(self, path: str) -> Json | None:
        """Empty for an object that does not exist."""
        try:
            return self.api.find(path) or {}
        except ApiError:
            return None

    @cached_property
    def events(self) -> list[Event]:
        return self.events_of("Pod", self.pod.namespace, self.pod.name, self.pod.uid)

    @cached_property
    def dra_devices(self) -> Counter[str]:
        """By node, the GPUs that NVIDIA's DRA driver offers."""
        with suppress(ApiError):
            return count_dra_devices(self.api) or Counter()
        return Counter()

    @cached_property
    def runtime_handlers(self) -> dict[str, str]:
        """By the name of the RuntimeClass."""
        classes = self.items("/apis/node.k8s.io/v1/runtimeclasses") or ()
        return {each["metadata"]["name"]: each["handler"] for each in classes}

    def events_of(self, kind: str, namespace: str, name: str = "", uid: str = "") -> list[Event]:
        """Oldest first. A StatefulSet uses its pods' names again, so `uid` leaves out those of an earlier object."""

        def read(item: Json) -> Event | None:
            about = item["involvedObject"]
            if uid and about.get("uid", uid) != uid:
                return None
            times = (item.get("series", {}).get("lastObservedTime"), item.get("lastTimestamp"), item.get("eventTime"))
            named = _CONTAINER.match(about.get("fieldPath", "")) or _CONTAINER.match(item.get("message", ""))
            return Event(
                about.get("name", ""),
                item.get("reason", ""),
                self.secrets.hide(item.get("message", "")),
                item.get("type") == "Warning",
                read_time(next(filter(None, times), item["metadata"]["creationTimestamp"])),
                named[1] or named[2] if named else "",
            )

        selector = f"involvedObject.kind={kind}" + (f",involvedObject.name={name}" if name else "")
        found = self.collect(f"/api/v1/namespaces/{namespace}/events", read, fieldSelector=selector)
        return sorted(found or [], key=lambda each: each.time)

    def log(self, container: str, *, previous: bool = False, of: str = "") -> str:
        """The end of a container's log. `of` is another pod, as NAMESPACE/NAME."""
        namespace, _, name = (of or str(self.pod)).partition("/")
        query = urlencode({"container": container, "tailLines": _LOG_LINES, "previous": str(previous).lower()})
        try:
            body = self.api.call("GET", f"/api/v1/namespaces/{namespace}/pods/{name}/log?{query}", attempts=1)
        except ApiError:
            return ""
        # The API's own limit in bytes would keep the start, and the error is at the end.
        return self.secrets.hide((body or b"")[-_LOG_BYTES:].decode(errors="replace"))


def owner_of(item: Json) -> str:
    """Such as "Deployment serve". Empty for a bare pod."""
    return next(map(str, workloads_of(item)), "")


def listed(names: Iterable[str]) -> str:
    """The first few, and how many more."""
    unique = list(dict.fromkeys(names))
    more = len(unique) - _MOST_NAMED
    return ", ".join(unique[:_MOST_NAMED]) + (f" and {counted(more, 'other')}" if more > 0 else "")


def quoted(text: str, length: int = 400) -> str:
    line = " ".join(text.split())
    return f'"{line[:length]}..."' if len(line) > length else f'"{line}"'


def seen_in(found: Finding) -> str:
    """The sentence that quotes the text which led to the finding. Empty if it has none."""
    seen = re.search(r'Seen: ".*?"\.(?= [A-Z]|$)', found.message)
    return seen[0] if seen else ""


def looks_like_a_gpu(resource: str) -> bool:
    return any(word in resource.lower() for word in ("gpu", "nvidia", "cuda"))
