"""What happened on the nodes, in order."""

import threading
import time
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Event:
    """`kind` is one of these:

    - node-joined, node-left: `labels` are the node's.
    - node-tainted, node-untainted: `labels` has the effect of each taint that came or went, by its key.
    - drivers, toolkits, plugins, exporters: the number that run on the node changed to `count`.
    - gpus: the node now advertises `count`.
    - xid (`count` is its number), plugin-restarted, kubelet-restarted, node-rebooted: a test made that happen.
    - pod-started, pod-finished (`count` is the exit code), pod-deleted, pod-preempted, pod-evicted, and pod-lost
      (with its node): `pod` is NAMESPACE/NAME and `labels` are the pod's.
    """

    time: float
    kind: str
    node: str
    pod: str | None = None
    count: int | None = None
    labels: dict[str, str] = field(default_factory=dict)


class History(list):
    def __init__(self):
        super().__init__()
        self._lock = threading.Lock()

    def record(self, kind, node, **details):
        with self._lock:
            self.append(Event(time.time(), kind, node, **details))

    def of(self, *kinds, node=None):
        return [event for event in self if event.kind in kinds and node in (None, event.node)]

    def doubled(self):
        """Each time that a node had more than one of something."""
        return [event for event in self.of("drivers", "toolkits", "plugins", "exporters") if event.count > 1]

    def stripped(self):
        """Each time that a node lost its driver, toolkit or plugin while still in the cluster."""
        return [event for event in self.of("drivers", "toolkits", "plugins") if event.count == 0]

    def advertised_at(self):
        """When each node first advertised GPUs."""
        return {event.node: event.time for event in reversed(self.of("gpus")) if event.count}
