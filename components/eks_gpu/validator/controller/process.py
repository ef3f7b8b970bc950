"""The controller's process: three watches, the list of stages that they wake, and an HTTP server."""

import socket
import socketserver
import sys
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from http.server import BaseHTTPRequestHandler
from typing import Any, TypeVar

from ...contract.names import (
    APP_LABEL,
    FLEET_LABEL,
    GATE_APP,
    GATE_PORT,
    GATED_LABEL,
    GROUP_LABEL,
    INSTANCE_TYPE_LABEL,
    NODE_POOL_LABEL,
    POD_ADDRESS_VARIABLE,
    POD_NAME_VARIABLE,
    ROLL_CANARY_LABEL,
    SETTINGS_SELECTOR,
    SPEC_VARIABLE,
    VERDICT_LABEL,
)
from ...contract.spec import Spec, loads
from ...kube.api import Api, ApiError, Json, Stream
from ...kube.in_cluster import InCluster
from ...kube.objects import Node, Pod, read_any_pod, read_node
from ...kube.watch import Watch
from ..ending import Ending
from ..node_health import needs_gate
from ..signals import Interrupted
from .admit import Admit
from .metrics import Metrics
from .monitor import Monitor
from .overshoot import Overshoot
from .replace import Replace
from .specs import GroupSpec, read_group_spec
from .stage import Snapshot, Stage, WatchedNodes
from .surplus import Surplus
from .sweep import Sweep

T = TypeVar("T")

_BUSY_TICK_SECONDS = 0.25
_IDLE_TICK_SECONDS = 5
# Changes that come within this time of each other are handled in one step.
_BATCH_SECONDS = 0.05
_HUNG_SECONDS = 300


def run(api: Api, environment: Mapping[str, str]) -> Ending:
    # A failed request is tried again in the next step, so a few attempts are enough.
    process = Process(
        api.with_attempts(3),
        InCluster(environment).stream,
        loads(environment[SPEC_VARIABLE]),
        environment[POD_NAME_VARIABLE],
    )
    pages = {"/metrics": process.metrics_page, "/readyz": process.readiness, "/healthz": process.liveness}
    with Server(environment[POD_ADDRESS_VARIABLE], GATE_PORT, pages) as server, suppress(Interrupted):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        process.run_forever()
    return Ending(failed=False, message="The controller was asked to stop.")


class Controller:
    """Each step gives the same snapshot to each stage, in order."""

    def __init__(self, api: Api, namespace: str, metrics: Metrics) -> None:
        self._nodes = WatchedNodes(api)
        admit, monitor = Admit(api, self._nodes), Monitor(api, self._nodes)
        self._stages: list[Stage] = [
            metrics,
            Sweep(api, self._nodes, [admit, monitor]),
            admit,
            monitor,
            Replace(api, self._nodes, admit, namespace),
            Surplus(api, admit),
            Overshoot(api, self._nodes),
        ]

    @property
    def is_busy(self) -> bool:
        return any(stage.is_busy for stage in self._stages)

    def step(self, cluster: Snapshot) -> None:
        self._nodes.forget_those_gone(cluster)
        for stage in self._stages:
            stage.step(cluster)


class Process:
    """`spec` selects the fleet's nodes, and is the Spec for those whose group has none."""

    def __init__(self, api: Api, stream: Stream, spec: Spec, pod_name: str) -> None:
        self._api, self._pod_name, self._fleet = api, pod_name, spec.selector[FLEET_LABEL]
        self._general = GroupSpec(name="", created=0, node_labels={}, spec=spec)
        self._changed = threading.Event()

        def watch(path: str, selector: str, read: Callable[[Json], T]) -> Watch[T]:
            return Watch(api, stream, f"/api/v1/{path}", selector, read, self._changed.set)

        def read_spec(config_map: Json) -> GroupSpec:
            """Every probe runs this release's code, whichever release wrote the Spec."""
            group = read_group_spec(config_map)
            return replace(group, spec=replace(group.spec, probe_config_map=spec.probe_config_map))

        self._pods = watch(f"namespaces/{spec.namespace}/pods", "", read_any_pod)
        self._nodes = watch("nodes", f"{spec.label_selector},!{ROLL_CANARY_LABEL}", _read_fleet_node)
        self._specs = watch(f"namespaces/{spec.namespace}/configmaps", SETTINGS_SELECTOR, read_spec)
        self._metrics = Metrics(self._fleet)
        self._controller: Controller | None = None
        """None while another copy is in charge."""
        self._has_read_cluster = self._is_working = False
        self._last_tick = api.clock.now()

    def run_forever(self) -> None:
        threads = [threading.Thread(target=each.follow, daemon=True) for each in (self._pods, self._nodes, self._specs)]
        for thread in threads:
            thread.start()
        while all(thread.is_alive() for thread in threads):
            self._changed.clear()
            self._is_working = self._tick()
            self._last_tick = self._api.clock.now()
            self._api.clock.sleep(_BATCH_SECONDS)
            self._changed.wait(
                _BUSY_TICK_SECONDS if self._controller and self._controller.is_busy else _IDLE_TICK_SECONDS
            )
        raise RuntimeError("a watch has ended with the error above")

    def metrics_page(self) -> str:
        nodes = self._nodes.snapshot() if self._is_working else None
        return self._metrics.render(None if nodes is None else nodes.values())

    def readiness(self) -> str | None:
        """It stays ready while the API server is away, because no other copy could do better."""
        return "ok" if self._has_read_cluster else None

    def liveness(self) -> str | None:
        return "ok" if self._api.clock.now() - self._last_tick < _HUNG_SECONDS else None

    def _tick(self) -> bool:
        """Returns whether this copy is at work."""
        # Pods first, so that the nodes show whether a missing probe died with its node.
        pods, nodes, specs = self._pods.snapshot(), self._nodes.snapshot(), self._specs.snapshot()
        if pods is None or nodes is None or specs is None:
            return False
        self._has_read_cluster = True
        leader = copy_in_charge(pods)
        if leader is None or leader.name != self._pod_name:
            self._controller = None
            return False
        if self._controller is None:
            print("This copy of the controller is in charge.", file=sys.stderr)
            self._controller = Controller(self._api, self._general.spec.namespace, self._metrics)
        try:
            self._controller.step(Snapshot(pods, nodes, specs, self._general))
        except ApiError as error:
            print(f"The controller will try again: {error}", file=sys.stderr)
            self._api.clock.sleep(1)
            return False
        return True


def copy_in_charge(pods: Mapping[str, Pod]) -> Pod | None:
    """During an upgrade there are two, and the newer takes over once it is ready.

    They may disagree for a moment. That costs at most a repeated probe, since a write fails on a node that has changed.
    """
    copies = [pod for pod in pods.values() if pod.labels.get(APP_LABEL) == GATE_APP and not pod.deleting]
    return max(copies, key=lambda pod: (pod.ready, pod.phase == "Running", pod.created, pod.name), default=None)


def _read_fleet_node(item: Json) -> Node:
    """Labels are most of a node's memory, and of one that is in order few are needed."""
    node = read_node(item)
    if needs_gate(node) or node.is_held or node.verdict not in (None, "passed"):
        return node
    kept = (GROUP_LABEL, GATED_LABEL, VERDICT_LABEL, NODE_POOL_LABEL, INSTANCE_TYPE_LABEL)
    return replace(node, labels={key: node.labels[key] for key in kept if key in node.labels})


Page = Callable[[], str | None]
"""Gives a page's text, or None for 503."""


class Server(socketserver.ThreadingTCPServer):
    """Not `http.server`'s own, which asks DNS for its name. The cluster's DNS may be waiting for the gate."""

    allow_reuse_address = True
    daemon_threads = True

    def __init__(self, address: str, port: int, pages: Mapping[str, Page]) -> None:
        self.address_family = socket.AF_INET6 if ":" in address else socket.AF_INET
        self.pages = pages
        super().__init__((address, port), _Handler)


class _Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 10

    def do_GET(self) -> None:
        page = self.server.pages.get(self.path.partition("?")[0])
        text = page() if page else None
        if text is None:
            self.send_error(503 if page else 404)
            return
        body = text.encode()
        self.send_response(200)
        self.send_header("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """Scrapes and the kubelet's probes would drown the controller's own lines."""
