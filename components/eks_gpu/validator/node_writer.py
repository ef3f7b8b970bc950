"""Writes a record on its node, and tells people of it with an Event. Nothing is ever read back from an Event."""

import json
import secrets
import sys
from collections.abc import Callable, Iterable

from ..contract.findings import Finding
from ..contract.names import NODE_EVENTS_NAMESPACE
from ..kube.api import Api, ApiError, Response
from ..kube.events import new_event
from ..kube.objects import Node, read_node
from .node_health import Record, patch_for, read_record

_MOST_CONFLICTS = 5
_REASONS = {
    None: "GpuValidationWaiting",
    "passed": "GpuValidationPassed",
    "failed": "GpuValidationFailed",
    "not-validated": "GpuNotValidated",
}


class NodeWriter:
    """`source` names the writer in the node's managed fields and in its events."""

    def __init__(self, api: Api, source: str) -> None:
        self._api, self._source = api, source

    def write(self, node: Node, record: Record, *, opens_gate: bool = False) -> Node | None:
        """Returns the node as it now is. None if it has changed or gone since it was read: nothing is written then."""
        patch = patch_for(node, record, opens_gate=opens_gate)
        if patch is None:
            return node
        path = f"/api/v1/nodes/{node.name}?fieldManager={self._source}"
        if (answer := self._api.call("PATCH", path, patch, accept=[404, 409])) is None:
            return None
        written = read_node(json.loads(answer))
        if _should_report(read_record(node), record) or written.is_held != node.is_held:
            is_warning = record.verdict in ("failed", "not-validated")
            self.notify(node, _REASONS[record.verdict], _headline(written), record.findings, is_warning=is_warning)
        return written

    def update(self, node: Node, change: Callable[[Node], Record]) -> Node | None:
        """Like `write`, but reads a node that has changed again, and asks for its record again. None if it is gone."""
        path = f"/api/v1/nodes/{node.name}"
        for _ in range(_MOST_CONFLICTS):
            if written := self.write(node, change(node)):
                return written
            found = self._api.find(path)
            if found is None or found["metadata"]["uid"] != node.uid:
                return None
            node = read_node(found)
        raise ApiError("PATCH", path, Response(409, b"The node keeps changing."))

    def notify(
        self, node: Node, reason: str, headline: str, findings: Iterable[Finding], *, is_warning: bool = True
    ) -> None:
        """It never raises ApiError: nothing waits for an Event."""
        causes = [f"{each.code}: {each.message} Fix: {each.fix}" for each in findings]
        print(f"{node.name}: {' '.join([headline, *causes]).strip()[:300]}", file=sys.stderr)
        event = new_event(
            f"{self._source}.{node.uid}.{secrets.token_hex(4)}",
            {"apiVersion": "v1", "kind": "Node", "name": node.name, "uid": node.uid},
            source=self._source,
            reason=reason,
            message=" ".join([headline, *causes]).strip(),
            is_warning=is_warning,
            now=self._api.clock.now(),
        )
        try:
            self._api.call("POST", f"/api/v1/namespaces/{NODE_EVENTS_NAMESPACE}/events", event, attempts=1)
        except ApiError as error:
            print(f"{node.name}: The event was not posted: {error}", file=sys.stderr)


def _should_report(before: Record, record: Record) -> bool:
    """A failure is told again at each attempt, because Kubernetes keeps an event for only an hour."""
    if record.is_clearing:
        return False
    codes = [[each.code for each in told.findings] for told in (before, record)]
    return record.verdict == "failed" or record.verdict != before.verdict or codes[0] != codes[1]


def _headline(node: Node) -> str:
    if node.is_held and read_record(node).keeps_failing:
        return "This node is held."
    if node.is_held:
        return "This node is held, and will be tried again." if node.verdict else "The gate is waiting."
    if node.verdict == "passed":
        return "A CUDA kernel ran, so workloads may start here."
    return "Workloads may start here, although the node is not proven."
