"""Waits for the successor's verdict: the controller's for a gated node, and our own probe's for any other."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from ...catalog.codes import error, warning
from ...contract.findings import Finding, from_json
from ...contract.names import FLEET_LABEL
from ...diagnosis.diagnose import finding
from ...kube.api import Api, ApiError
from ...kube.objects import Node, read_node
from ...kube.scheduling import is_leaving
from ...validator.node_health import needs_gate, read_record
from ..cluster import NODES
from ..doctor.examination import examine, new_spec
from ..standing import as_warnings, read_controllers, reasons_for
from ..terminal import live_status
from .interface import StoppedError, Supplier

# Karpenter takes up to 10 seconds to act on a pod, a Job as long to replace one, and the controller to delete a node.
_SETTLE_SECONDS = 20
# The controller may have been on the old node, and then starts on the successor.
_CONTROLLER_START_SECONDS = 180
_LONGEST_OUTAGE_SECONDS = 120
_LONGEST_PROBE_SECONDS = 900


@dataclass(frozen=True)
class Outcome:
    headline: str
    findings: list[Finding]


class SuccessorWait:
    def __init__(self, api: Api, old: Node, supplier: Supplier, *, timeout: int, image: str) -> None:
        self._api, self._old, self._supplier, self._image = api, old, supplier, image
        self._started = api.clock.now()
        self._deadline = self._started + timeout
        self._doing = ""
        self._since: dict[str, float] = {}
        """When each state that was seen in the last round began."""
        self._seen: set[str] = set()
        self._failed: dict[str, list[Finding]] = {}
        """The successors that have failed, with their reasons."""

    def run(self) -> Outcome:
        while True:
            with live_status() as show:
                found = self._watch(show)
            if outcome := found if isinstance(found, Outcome) else self._probe(found):
                return outcome

    def _watch(self, show: Callable[[str], None]) -> Outcome | Node:
        """Returns a node that will get no verdict by itself."""
        while True:
            self._seen.clear()
            try:
                if found := self._look():
                    return found
            except (ApiError, StoppedError) as problem:
                self._doing = str(problem)
                if self._has_lasted("outage", _LONGEST_OUTAGE_SECONDS):
                    raise
            self._since = {state: time for state, time in self._since.items() if state in self._seen}
            now = self._api.clock.now()
            if now >= self._deadline:
                return self._timed_out()
            show(f"Waiting for the successor. {self._doing}")
            self._api.clock.sleep(1 if now - self._started < 30 else 5)

    def _has_lasted(self, state: str, seconds: float) -> bool:
        self._seen.add(state)
        now = self._api.clock.now()
        return now - self._since.setdefault(state, now) >= seconds

    def _look(self) -> Outcome | Node | None:
        outlook = self._supplier.outlook()
        self._doing = outlook.doing
        if not outlook.is_coming and self._has_lasted("unneeded", _SETTLE_SECONDS):
            unneeded = warning("successor-not-needed", self._old.name, outlook.doing, "nothing.")
            return Outcome(f"No node takes the place of {self._old.name}.", [*self._failures(), unneeded])
        found = self._api.find(f"{NODES}/{outlook.node}") if outlook.node else None
        if found is None or is_leaving(node := read_node(found)):
            return None
        record = read_record(node)
        if record.verdict:
            return self._take_verdict(node, record.verdict)
        self._doing = " ".join(
            [f"{node.name} has joined, and has no verdict yet.", *(f.message for f in record.findings)]
        )
        if needs_gate(node):
            return self._without_controller(node)
        # Until it is Ready, a node may lack the labels that show its gate and its GPUs.
        return node if node.ready and node.has_gpu else None

    def _take_verdict(self, node: Node, verdict: str) -> Outcome | None:
        reasons = reasons_for(node)
        if verdict == "failed":
            self._failed[node.name], self._doing = reasons, f"{node.name} has failed."
            if self._supplier.replaces_failures and not self._has_lasted(f"failed {node.uid}", _SETTLE_SECONDS):
                return None
            return self._outcome(node, verdict, reasons)
        if node.is_held and verdict == "passed":
            # EKS can put the gate's taint back, and the controller then lifts it again.
            self._doing = f"{node.name} has passed, and is still held."
            return None
        if node.is_held:
            # Under `validation.strict`, the gate keeps a node that it could not probe.
            return self._outcome(node, verdict, [finding("node-held", node.name), *reasons])
        return self._outcome(node, verdict, reasons)

    def _without_controller(self, node: Node) -> Outcome | None:
        with suppress(ApiError):
            controller = read_controllers(self._api, [node]).get(node.labels.get(FLEET_LABEL, ""))
            if controller and controller.trouble and node.ready:
                self._doing = f"{node.name} has joined, and the fleet's controller is not running."
                if self._has_lasted("controller down", _CONTROLLER_START_SECONDS):
                    return Outcome(f"The successor {node.name} stays held.", [controller.down_finding()])
        return None

    def _probe(self, node: Node) -> Outcome | None:
        """None if the node has left meanwhile."""
        seconds = min(max(self._deadline - self._api.clock.now(), 60), _LONGEST_PROBE_SECONDS)
        spec = new_spec(image=self._image, timeout_seconds=int(seconds), strict=False, has_named_nodes=True)
        report = examine(self._api, spec, [node.name], [])
        verdict = next((each["status"] for each in report["nodes"]), "not-validated")
        if verdict == "left":
            return self._timed_out() if self._api.clock.now() >= self._deadline else None
        return self._outcome(node, verdict, list(map(from_json, report["findings"])))

    def _outcome(self, node: Node, verdict: str, findings: list[Finding]) -> Outcome:
        if verdict == "not-validated" and not findings:
            findings = [warning("node-unproven", node.name, "No probe has passed on it.", "run `eks-gpu doctor`.")]
        earlier = as_warnings(each for each in self._failures() if each.path != node.name)
        ending = {"passed": "has passed", "failed": "has failed"}.get(verdict, "could not be proven")
        return Outcome(f"{node.name} has taken the place of {self._old.name}, and {ending}.", [*findings, *earlier])

    def _timed_out(self) -> Outcome:
        fix = "`eks-gpu status` shows the successor when it joins. Replace no other node until it has."
        missing = error("successor-missing", self._old.name, f"Time ran out. {self._doing}", fix)
        return Outcome(f"No successor of {self._old.name} has passed.", [missing, *self._failures()])

    def _failures(self) -> list[Finding]:
        return [each for reasons in self._failed.values() for each in reasons]
