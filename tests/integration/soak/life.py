"""Ordinary life: what befalls good nodes, and the library's own pods, and must never get a node held."""

import time
from contextlib import ExitStack, contextmanager, suppress

from tests.sandbox.cluster.programs import runs_device_plugin

from .. import gate, monitor
from ..helpers import GROUP, objects
from .observation import observe

APPLICATION_XIDS = (13, 31, 43, 45, 68)


class Life:
    """Each kind of event is a method `KIND`, with `_` for `-`. One that lasts returns a context manager."""

    def __init__(self, world):
        self._world, self._sandbox, self._cluster = world, world.sandbox, world.sandbox.cluster
        self._meter = self._cluster.meter()
        self.events = 0

    def do_live(self, events, seconds):
        """Each event is a kind, a member, and a number that chooses a node. All overlap, for `seconds`."""
        with ExitStack() as lasting:
            for kind, member, number in events:
                source = observe(self._sandbox).serving(member)
                nodes = sorted(self._world.healthy(set(self._cluster.nodes()) & source.nodes)) if source else []
                if nodes:
                    self.events += 1
                    if context := getattr(self, kind.replace("-", "_"))(nodes[number % len(nodes)], number):
                        lasting.enter_context(context)
            time.sleep(seconds)

    # The nodes

    def application_xid(self, node, number):
        for _ in range(3):
            self._cluster.xid(node, APPLICATION_XIDS[number % len(APPLICATION_XIDS)])

    def plugin_restart(self, node, number):
        self._world.excuse(node)
        self._cluster.restart_plugin(node, seconds=1 + number % 8)

    def plugin_upgrade(self, node, _number):
        """On every node of the member at once. The new plugins take a while to register."""
        member = {GROUP: self._cluster.api.request("GET", f"/api/v1/nodes/{node}")["metadata"]["labels"][GROUP]}
        nodes = self._world.healthy(self._cluster.nodes(member))
        self._cluster.inject("slow-plugin", member)
        for pod in objects(self._sandbox, "/api/v1/pods"):
            if pod["spec"].get("nodeName") in nodes and runs_device_plugin(pod["spec"]):
                self._world.excuse(pod["spec"]["nodeName"])
                self._cluster.api.discard("/api/v1/namespaces/{namespace}/pods/{name}".format(**pod["metadata"]))

    def kubelet_restart(self, node, number):
        self._cluster.restart_kubelet(node, seconds=1 + number % 4)

    def reboot(self, node, number):
        self._world.excuse(node)
        self._cluster.reboot(node, seconds=1 + number % 4)

    def spot_loss(self, node, _number):
        self._sandbox.aws.interrupt(node)

    @contextmanager
    def agent_without_dcgm(self, node, _number):
        self._cluster.report_as_agent(node, "DCGMError")
        yield
        if node in self._cluster.nodes():
            self._cluster.report_as_agent(node, None)

    # The library's own pods

    def api_outage(self, _node, _number):
        return self._meter.outage()

    def expired_watches(self, _node, _number):
        self._meter.expire_watches()

    def dead_watcher(self, node, _number):
        return self._hang_and_die(monitor.watcher_pods(self._sandbox).get(node))

    def dead_controller(self, _node, _number):
        return self._hang_and_die(next(iter(gate.gate_pods(self._sandbox)), None))

    @contextmanager
    def _hang_and_die(self, pod):
        """Another event may have ended the process, or its node."""
        place = (pod["metadata"]["namespace"], pod["metadata"]["name"]) if pod else ("", "")
        with suppress(LookupError):
            self._cluster.freeze(*place)
        yield
        with suppress(LookupError):
            self._cluster.kill(*place)
