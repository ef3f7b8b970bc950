"""Ordinary Kubernetes objects, custom resources and patches, all through server-side apply."""

import secrets
from functools import reduce

from ...cluster.api import APPLY, ApiError
from ..plugin import InitError, PluginError, auto_name, changed_keys, difference, has_unknown, type_of
from .waiting import READY, NotReadyError, Waiter, annotation, job_complete

REPLACING = {
    "ClusterRoleBinding": ["roleRef"],
    "ConfigMap": ["data", "binaryData"],
    "DaemonSet": ["spec.selector"],
    "Deployment": ["spec.selector"],
    "Job": ["spec.template", "spec.selector", "spec.completions", "spec.parallelism"],
    "Pod": ["spec"],
    "RoleBinding": ["roleRef"],
    "Secret": ["type", "data", "stringData"],
}
MISSING_KIND_RETRIES = 30


class Objects:
    def __init__(self, plugin, urn):
        self._plugin = plugin
        self._urn = urn
        self._patch = type_of(urn).endswith("Patch")

    def check(self, request, olds, news):
        metadata = news.setdefault("metadata", {})
        if not isinstance(metadata, dict):
            return news
        if "name" not in metadata:
            if self._patch:
                raise PluginError("patch resources require the `.metadata.name` to be set")
            metadata["name"] = olds["metadata"]["name"] if annotation(olds, "autonamed") else auto_name(request, 8)
            metadata.setdefault("annotations", {})["pulumi.com/autonamed"] = "true"
        if "namespace" not in metadata and (self._plugin.discover(news) or {}).get("namespaced"):
            metadata["namespace"] = self._plugin.config.get("namespace", "default")
        return news

    def diff(self, olds, news):
        if not isinstance(news.get("metadata", {}), dict):
            # Before a delete-first replacement, the engine asks each dependent with whole properties unknown.
            return difference(["metadata"], ["metadata"])
        kind = news["kind"]
        mutable = kind == "ConfigMap" and self._plugin.enabled("enableConfigMapMutable") and not olds.get("immutable")
        identity = [path for path in ("metadata.name", "metadata.namespace") if _at(olds, path) != _at(news, path)]
        fields = [] if mutable or self._patch else REPLACING.get(kind, [])
        replaces = identity + [path for path in fields if _at(olds, path) != _at(news, path)]
        if kind == "Job" and annotation(news, "replaceUnready") == "true" and not replaces:
            live = self._plugin.api.find(self._path(olds))
            replaces = ["status"] if live and not job_complete(live) else []
        changed = [key for key in changed_keys(olds, news) if not any(path.startswith(key) for path in replaces)]
        return difference(changed, replaces, delete_first=not identity and not annotation(news, "autonamed"))

    def create(self, news, preview, timeout):
        manager = annotation(news, "patchFieldManager") or f"pulumi-kubernetes-{secrets.token_hex(4)}"
        if preview:
            return "", self._preview(news, manager)
        for _ in range(MISSING_KIND_RETRIES):
            if self._plugin.discover(news) or self._plugin.cancelled.wait(1):
                break
        upsert = self._patch or self._plugin.enabled("upsertExistingObjects")
        if not upsert and self._plugin.api.find(self._path(news)):
            plural = self._plugin.discover(news)["name"]
            raise PluginError(
                f'resource "{self._urn}" was not successfully created by the Kubernetes API server: '
                f'{plural} "{news["metadata"]["name"]}" already exists'
            )
        return _identifier(news), self._apply_and_wait(news, manager, timeout)

    def update(self, state, news, preview, timeout):
        if preview:
            return self._preview(news, state["__fieldManager"])
        self._plugin.api.request("GET", self._path(news))
        return self._apply_and_wait(news, state["__fieldManager"], timeout)

    def read(self, identifier, state, inputs):
        if not inputs:
            group_version, kind = type_of(self._urn).split(":")[1:]
            namespace, _, name = identifier.rpartition("/")
            metadata = {"name": name, "namespace": namespace or "default"}
            inputs = {"apiVersion": group_version.removeprefix("core/"), "kind": kind, "metadata": metadata}
        live = self._plugin.discover(inputs) and self._plugin.api.find(self._path(inputs))
        if not live:
            return None
        outputs, inputs = _outputs(live, state.get("__fieldManager")), _prune(live, inputs)
        if live["kind"] == "Job" and not job_complete(live) and annotation(inputs, "skipAwait") != "true":
            raise InitError(identifier, outputs, inputs, [f"Job {identifier!r} has not completed"])
        return outputs, inputs

    def delete(self, state, inputs, timeout):
        api = self._plugin.api
        if not self._plugin.discover(inputs) or not api.find(self._path(inputs)):
            return
        if self._patch:
            self._apply(_bare(inputs), state["__fieldManager"])
            return
        api.discard(self._path(inputs), propagationPolicy="Foreground" if inputs["kind"] in READY else "Background")
        if annotation(inputs, "skipAwait") != "true":
            try:
                self._waiter(inputs, timeout).gone()
            except NotReadyError as error:
                raise PluginError(*error.args) from None

    def _preview(self, news, manager):
        if has_unknown(news) or not self._plugin.discover(news):
            return news
        try:
            return _outputs(self._apply(news, manager, "&dryRun=All"), manager)
        except ApiError as error:
            # Its namespace is yet to be created, or the object that it replaces is yet to be deleted.
            if error.status in (404, 409) or "immutable" in error.message:
                return news
            raise

    def _apply(self, manifest, manager, options=""):
        force = annotation(manifest, "patchForce") == "true" or self._plugin.enabled("enablePatchForce")
        query = f"fieldManager={manager}&fieldValidation=Strict&force={str(force).lower()}{options}"
        return self._plugin.api.request("PATCH", f"{self._path(manifest)}?{query}", manifest, APPLY)

    def _apply_and_wait(self, news, manager, timeout):
        if annotation(news, "waitFor"):
            raise PluginError("the sandbox does not implement pulumi.com/waitFor")
        live = self._apply(news, manager)
        if annotation(news, "skipAwait") != "true":
            try:
                live = self._waiter(news, timeout).ready(live)
            except NotReadyError as error:
                raise InitError(_identifier(news), _outputs(error.live, manager), news, error.args) from None
        return _outputs(live, manager)

    def _waiter(self, manifest, timeout):
        plugin = self._plugin
        collection = self._path(manifest).rpartition("/")[0]
        return Waiter(
            plugin.api, collection, manifest, timeout, plugin.cancelled, lambda line: plugin.log_status(self._urn, line)
        )

    def _path(self, manifest):
        if (resource := self._plugin.discover(manifest)) is None:
            raise PluginError(f'no matches for kind "{manifest["kind"]}" in version "{manifest["apiVersion"]}"')
        metadata = manifest["metadata"]
        scope = f"/namespaces/{metadata.get('namespace', 'default')}" if resource["namespaced"] else ""
        return f"{root(manifest)}{scope}/{resource['name']}/{metadata['name']}"


def root(manifest):
    return "/api/v1" if manifest["apiVersion"] == "v1" else f"/apis/{manifest['apiVersion']}"


def _identifier(manifest):
    return "/".join(filter(None, (manifest["metadata"].get("namespace"), manifest["metadata"]["name"])))


def _bare(manifest):
    metadata = {key: value for key, value in manifest["metadata"].items() if key in ("name", "namespace")}
    return {"apiVersion": manifest["apiVersion"], "kind": manifest["kind"], "metadata": metadata}


def _outputs(live, manager):
    metadata = {key: value for key, value in live["metadata"].items() if key != "managedFields"}
    return live | {"metadata": metadata, "__fieldManager": manager}


def _at(manifest, path):
    return reduce(lambda value, key: value.get(key) if isinstance(value, dict) else value, path.split("."), manifest)


def _prune(live, inputs):
    """What is live of the fields that the program sets. The server leaves empty values out."""
    if isinstance(live, dict) and isinstance(inputs, dict):
        return {
            key: _prune(live[key], value) if key in live else value
            for key, value in inputs.items()
            if key in live or not value or key == "stringData"
        }
    if isinstance(live, list) and isinstance(inputs, list):
        return [_prune(item, value) for item, value in zip(live, inputs, strict=False)]
    return live
