"""One canary from its start to its verdict. It blocks, so it runs in a thread."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from ...contract.names import CANARY_LABEL, GENERATION_LABEL, NODE_GROUP_LABEL
from ...contract.report import Report
from ...contract.spec import Spec
from ...kube.api import Api, ApiError, Json
from ...kube.objects import Node, read_node
from ...planning.provision.managed.roll import CanaryRequest
from ...validator.job.canary_guard import CanaryGuard
from ...validator.job.run import validate
from ..eks_node_group import polls
from ..resolve.aws_session import AWS_ERRORS
from .canary_group import CanaryGroup, NotStartedError
from .own_plugins import OwnPlugins

_SHORTEST_JOIN_SECONDS = 600


@dataclass(frozen=True)
class Trial:
    api: Api
    group: CanaryGroup
    request: CanaryRequest
    on_progress: Callable[[str], None]
    software_namespace: str

    def run(self) -> Report:
        """Raises NotStartedError, ApiError or one of AWS_ERRORS. The caller deletes the node group in every case."""
        self.on_progress("starting its node")
        self.group.create(self._node_group, self.request.instance_tags)
        guard = CanaryGuard(self.api, self._spec)
        guard.post()
        try:
            self.group.start_node()
            return self._validate(self._wait_for_node())
        finally:
            # Its Job has a deadline.
            with suppress(ApiError):
                guard.withdraw()

    def _validate(self, node: Node) -> Report:
        # If the program is killed, the probes and the plugins go with the node.
        owner = {"apiVersion": "v1", "kind": "Node", "name": node.name, "uid": node.uid}
        if self._own_plugins:
            self._own_plugins.start(node, owner)
        return validate(
            self.api,
            self._spec,
            expected_nodes=1,
            replaces_older_nodes=False,
            owner=owner,
            on_progress=self._between_rounds,
        )

    @property
    def _own_plugins(self) -> OwnPlugins | None:
        daemons = self.request.own_plugins
        return OwnPlugins(self.api, self.software_namespace, self.group.name, daemons) if daemons else None

    @property
    def _node_group(self) -> Json:
        given, plugins = self.request.node_group, self._own_plugins
        return given | {"labels": given["labels"] | {GENERATION_LABEL: plugins.generation}} if plugins else given

    @property
    def _spec(self) -> Spec:
        spec, name = self.request.spec, self.group.name
        return replace(spec, node_group=name, selector={**spec.selector, NODE_GROUP_LABEL: name})

    def _nodes(self) -> list[Node]:
        return self.api.collect("/api/v1/nodes", read_node, labelSelector=f"{NODE_GROUP_LABEL}={self.group.name}")

    def _wait_for_node(self) -> Node:
        patience = max(self.request.spec.timeout_seconds, _SHORTEST_JOIN_SECONDS)
        for _ in polls(patience):
            if nodes := self._nodes():
                return nodes[0]
            if trouble := self.group.trouble():
                raise NotStartedError(trouble)
            self.group.renew_lease()
        raise NotStartedError(f"No node joined the cluster within {patience // 60} minutes.")

    def _between_rounds(self, progress: str) -> None:
        self.on_progress(progress)
        # Both are tried again after the next round.
        with suppress(*AWS_ERRORS):
            self.group.renew_lease()
        if self.request.admits_daemon_sets:
            with suppress(ApiError):
                for node in self._nodes():
                    self._swap_taint_for_cordon(node)

    def _swap_taint_for_cordon(self, node: Node) -> None:
        """Every DaemonSet tolerates a cordon, and no ordinary workload does."""
        others = [taint for taint in node.taints if taint["key"] != CANARY_LABEL]
        if others != node.taints or not node.cordoned:
            # The scheduler honours `unschedulable` itself, so there is no moment in which the node is open.
            spec = {"unschedulable": True, "taints": others}
            patch = {"metadata": {"resourceVersion": node.resource_version}, "spec": spec}
            self.api.call("PATCH", f"/api/v1/nodes/{node.name}", patch)
