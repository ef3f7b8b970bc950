"""The plugins of a canary that is to prove new images for them. Every call blocks, and may raise ApiError.

Such a canary has a generation of its own, so the serving nodes' DaemonSets leave it alone. Its own go with its node.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from ...contract.names import GENERATION_LABEL, GROUP_LABEL
from ...kube.api import Api, Json
from ...kube.objects import Node, read_any_pod, read_node
from ...planning.install.daemons import CONFIG_FILE, Daemon
from ...planning.naming import digest
from ..daemon_sets import daemon_set_spec
from ..eks_node_group import polls
from .canary_group import NotStartedError

_LEAVING_SECONDS = 300


@dataclass(frozen=True)
class OwnPlugins:
    api: Api
    namespace: str
    canary_name: str
    daemons: Sequence[Daemon]

    @property
    def generation(self) -> str:
        return digest(self.canary_name)

    def start(self, node: Node, owner: Json) -> None:
        self._leave_serving_generation(node)
        metadata = {"name": self.canary_name, "ownerReferences": [owner]}
        if config := next((daemon.config for daemon in self.daemons if daemon.config), None):
            config_map = {"metadata": metadata, "data": {CONFIG_FILE: config}}
            self.api.create(f"/api/v1/namespaces/{self.namespace}/configmaps", config_map)
        for daemon in self.daemons:
            spec = daemon_set_spec(daemon, node.labels[GROUP_LABEL], self.generation, daemon.image, self.canary_name)
            daemon_set = {"metadata": metadata | {"name": f"{daemon.purpose}-{self.canary_name}"}, "spec": spec}
            self.api.create(f"/apis/apps/v1/namespaces/{self.namespace}/daemonsets", daemon_set)

    def _leave_serving_generation(self, node: Node) -> None:
        """A custom image takes its first labels from the user data, so it starts with the serving nodes' plugins.

        The devices that those have advertised must not pass for the work of the new ones.
        """
        path, pods = f"/api/v1/nodes/{node.name}", f"/api/v1/namespaces/{self.namespace}/pods"
        self.api.call("PATCH", path, {"metadata": {"labels": {GENERATION_LABEL: self.generation}}})
        on_node = {"labelSelector": GENERATION_LABEL, "fieldSelector": f"spec.nodeName={node.name}"}
        for _ in polls(_LEAVING_SECONDS):
            if not self.api.collect(pods, read_any_pod, **on_node) and not read_node(self.api.get(path)).efa:
                return
        raise NotStartedError(f"The serving nodes' plugins have not left {node.name}.")
