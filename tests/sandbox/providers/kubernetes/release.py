"""helm.sh/v3:Release. There is no chart to download: the cluster installs its stand-in for the one named."""

import time

from ...cluster import charts
from ...cluster.api import ApiError
from ..plugin import InitError, PluginError, auto_name, changed_keys, difference

TYPE = "kubernetes:helm.sh/v3:Release"
DEFAULT_TIMEOUT = 300


class Release:
    def __init__(self, plugin, urn):
        self._plugin = plugin

    def check(self, request, olds, news):
        if "valueYamlFiles" in news:
            raise PluginError("the sandbox does not implement valueYamlFiles")
        name = olds.get("name") or auto_name(request, 8)
        return {"name": name, "namespace": self._plugin.config.get("namespace", "default")} | news

    def diff(self, olds, news):
        changed = changed_keys(olds, news)
        return difference(changed, [key for key in changed if key in ("name", "namespace")])

    def create(self, news, preview, timeout):
        if preview:
            return "", news
        api, namespace = self._plugin.api, news["namespace"]
        if api.find(_record(news)):
            raise PluginError("cannot re-use a name that is still in use")
        if not api.find(f"/api/v1/namespaces/{namespace}"):
            if not news.get("createNamespace"):
                raise PluginError(f'create: failed to create: namespaces "{namespace}" not found')
            api.apply("/api/v1/namespaces", {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": namespace}})
        return f"{namespace}/{news['name']}", self._install(news, 1)

    def update(self, state, news, preview, timeout):
        return news if preview else self._install(news, state["status"]["revision"] + 1)

    def read(self, identifier, state, inputs):
        return (state, inputs) if self._plugin.api.find(_record(state)) else None

    def delete(self, state, inputs, timeout):
        charts.uninstall(self._plugin.api, name=state["name"], namespace=state["namespace"])
        self._plugin.api.discard(_record(state))

    def _install(self, news, revision):
        api, where = self._plugin.api, {"name": news["name"], "namespace": news["namespace"]}
        chart = {"chart": news["chart"], "version": news.get("version")}
        status = where | chart | {"revision": revision, "status": "deployed"}
        collection, _, name = _record(news).rpartition("/")
        api.apply(collection, {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": name}})
        try:
            repository = news.get("repositoryOpts", {}).get("repo")
            charts.install(api, repository=repository, values=news.get("values", {}), **chart, **where)
            if not news.get("skipAwait"):
                self._wait(where, news.get("timeout", DEFAULT_TIMEOUT))
        except (ApiError, PluginError) as error:
            identifier = f"{news['namespace']}/{news['name']}"
            reason = f'Helm release "{identifier}" was created, but failed to initialize completely: {error}'
            raise InitError(identifier, news | {"status": status | {"status": "failed"}}, news, [reason]) from None
        return news | {"status": status}

    def _wait(self, where, timeout):
        deadline = time.monotonic() + timeout
        while charts.unready(self._plugin.api, **where):
            if self._plugin.cancelled.wait(0.2) or time.monotonic() > deadline:
                raise PluginError("context deadline exceeded")


def _record(release):
    """Helm keeps a release in a Secret, whose presence is what reserves the name."""
    return f"/api/v1/namespaces/{release['namespace']}/secrets/sh.helm.release.v1.{release['name']}"
