"""Routes the engine's calls to an object or a Helm release."""

import threading
from contextlib import contextmanager

from google.protobuf import empty_pb2
from pulumi.runtime.proto import provider_pb2 as pb

from ...cluster.api import ApiError
from ..plugin import UNKNOWN, Plugin, PluginError, decode, encode, rpc, type_of
from . import connection, release
from .objects import Objects, root


class KubernetesPlugin(Plugin):
    package = "kubernetes"

    def __init__(self, engine_address):
        super().__init__(engine_address)
        self._lock = threading.Lock()
        self._api = None
        self._unreachable = None
        self._kinds = {}

    @property
    def api(self):
        if not self.reachable:
            raise PluginError(self._unreachable)
        return self._api

    @property
    def reachable(self):
        """Decided once for each command."""
        with self._lock:
            if not (self._api or self._unreachable):
                try:
                    self._api = connection.connect(self.config, self.environment)
                except PluginError as error:
                    self._unreachable = str(error)
            return self._api is not None

    @property
    def forgets_unreachable(self):
        """Whether a read or a delete finds the resource gone. The delete of a Helm release never asks this."""
        asked = self.config.get("deleteUnreachable", self.environment.get("PULUMI_K8S_DELETE_UNREACHABLE"))
        return asked in (True, "true") and not self.reachable

    @property
    def default_namespace(self):
        """None where the kubeconfig cannot be parsed."""
        try:
            return connection.active(self.config)[2]
        except PluginError:
            return None

    def close(self):
        super().close()
        if self._api:
            self._api.close()

    def enabled(self, setting):
        return self.config.get(setting) in (True, "true")

    def discover(self, manifest):
        """The server's entry for a manifest's kind, or None if it has none yet."""
        key = (root(manifest), manifest["kind"])
        if key not in self._kinds:
            for resource in (self.api.find(key[0]) or {}).get("resources", ()):
                if "/" not in resource["name"]:
                    self._kinds[key[0], resource["kind"]] = resource
        return self._kinds.get(key)

    def replacing_config(self, olds, news, changed):
        if "clusterIdentifier" in olds and "clusterIdentifier" in news:
            return [key for key in changed if key == "clusterIdentifier"]
        selectors = [key for key in changed if key in ("kubeconfig", "context", "cluster")]
        if not selectors or UNKNOWN in map(news.get, selectors):
            return selectors
        try:
            return selectors if connection.active(olds)[0] != connection.active(news)[0] else []
        except PluginError:
            return []

    @contextmanager
    def _kind(self, request):
        try:
            yield (release.Release if type_of(request.urn) == release.TYPE else Objects)(self, request.urn)
        except ApiError as error:
            raise PluginError(f"the Kubernetes API server reported: {error}") from None

    @rpc
    def Check(self, request):
        with self._kind(request) as kind:
            return pb.CheckResponse(inputs=encode(kind.check(request, decode(request.olds), decode(request.news))))

    @rpc
    def Diff(self, request):
        with self._kind(request) as kind:
            return kind.diff(*map(decode, (request.olds, request.old_inputs, request.news)), request.ignoreChanges)

    @rpc
    def Create(self, request):
        with self._kind(request) as kind:
            identifier, outputs = kind.create(decode(request.properties), request.preview, request.timeout)
        return pb.CreateResponse(id=identifier, properties=encode(outputs))

    @rpc
    def Update(self, request):
        with self._kind(request) as kind:
            outputs = kind.update(decode(request.olds), decode(request.news), request.preview, request.timeout)
        return pb.UpdateResponse(properties=encode(outputs))

    @rpc
    def Read(self, request):
        if self.forgets_unreachable:
            return pb.ReadResponse()
        with self._kind(request) as kind:
            found = kind.read(request.id, decode(request.properties), decode(request.inputs))
        if found is None:
            return pb.ReadResponse()
        return pb.ReadResponse(id=request.id, properties=encode(found[0]), inputs=encode(found[1]))

    @rpc
    def Delete(self, request):
        with self._kind(request) as kind:
            kind.delete(decode(request.properties), decode(request.old_inputs), request.timeout)
        return empty_pb2.Empty()
