"""Ordinary Kubernetes objects, custom resources and patches."""

import secrets
from contextlib import suppress

from ...cluster.api import APPLY, ApiError
from ..plugin import InitError, PluginError, auto_name, difference, has_unknown, type_of
from .diff import IDENTITY, REPLACING, as_inputs, changed_paths, format_path, is_built_in, is_under, touches
from .waiting import READY, NotReadyError, Waiter, annotation, job_complete

CREATOR = "pulumi-kubernetes"
"""The field manager of a create. An update takes its fields over, and kubectl's."""
RETRY_SECONDS = (1, 2, 4, 8, 16)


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
            if isinstance(metadata.setdefault("annotations", {}), dict):
                metadata["annotations"]["pulumi.com/autonamed"] = "true"
        if "namespace" not in metadata and self._is_namespaced(news) and (namespace := self._plugin.default_namespace):
            metadata["namespace"] = namespace
        return news

    def diff(self, state, olds, news, ignored):
        if not isinstance(news.get("metadata", {}), dict):
            # Before a delete-first replacement, the engine asks each dependent with whole properties unknown.
            return difference(["metadata"], ["metadata"])
        kind = news["kind"]
        mutable = kind == "ConfigMap" and self._plugin.enabled("enableConfigMapMutable") and not olds.get("immutable")
        fixed = IDENTITY + ([] if mutable or self._patch else REPLACING.get(kind, []))
        compared = as_inputs(state, olds), news
        if self._is_namespaced(news):
            compared = [each | {"metadata": {"namespace": "default"} | each["metadata"]} for each in compared]
        paths = changed_paths(*compared)
        changed = [path for path in paths if not any(is_under(path, pattern) for pattern in ignored)]
        replaces = [format_path(path) for path in changed if any(touches(path, field) for field in fixed)]
        if kind == "Job" and annotation(news, "replaceUnready") == "true" and self._plugin.reachable:
            with suppress(ApiError):
                live = self._plugin.api.find(self._path(olds))
                replaces += ["status"] if live and not job_complete(live) else []
        same_name = not set(replaces) & set(IDENTITY) and not annotation(news, "autonamed")
        return difference(map(format_path, changed), replaces, delete_first=same_name)

    def create(self, news, preview, timeout):
        manager = annotation(news, "patchFieldManager") or f"pulumi-kubernetes-{secrets.token_hex(4)}"
        if preview and (self._patch or has_unknown(news) or not self._is_known(news)):
            return "", news
        try:
            live = self._create_with_retries(news, manager, preview)
        except ApiError as error:
            # The rights or the namespace are yet to be created, or the object that it replaces is yet to be deleted.
            if preview and (error.status in (403, 409) or _lacks_namespace(error)):
                return "", news
            raise PluginError(
                f'resource "{self._urn}" was not successfully created by the Kubernetes API server: {error}'
            ) from None
        if preview:
            return "", {key: value for key, value in _outputs(live, manager).items() if key != "status"}
        return _identifier(news), self._wait(live, news, manager, timeout)

    def update(self, state, news, preview, timeout):
        if preview and (has_unknown(news) or not self._is_known(news)):
            return news
        manager, api = state["__fieldManager"], self._plugin.api
        try:
            before = api.request("GET", self._path(news))
            if preview:
                force = any(entry["manager"] == CREATOR for entry in before["metadata"].get("managedFields", ()))
                return _outputs(self._apply(news, manager, force=force, dry_run=True), manager)
            if not self._patch:
                self._take_over(before, manager)
            live = self._apply(news, manager)
        except ApiError as error:
            if preview and error.status == 403:
                return news
            if not (live := api.find(self._path(news))):
                raise PluginError(f'update of resource "{self._urn}" failed: {error}') from None
            identifier = _identifier(news)
            reason = f'the Kubernetes API server reported that "{identifier}" failed to fully initialize: {error}'
            raise InitError(identifier, _outputs(live, manager), news, [reason]) from None
        return self._wait(live, news, manager, timeout)

    def read(self, identifier, state, inputs):
        if not inputs:
            group_version, kind = type_of(self._urn).split(":")[1:]
            namespace, _, name = identifier.rpartition("/")
            metadata = {"name": name, "namespace": namespace or "default"}
            inputs = {"apiVersion": group_version.removeprefix("core/"), "kind": kind, "metadata": metadata}
        live = self._plugin.discover(inputs) and self._plugin.api.find(self._path(inputs))
        if not live:
            return None
        outputs, inputs = _outputs(live, state.get("__fieldManager")), as_inputs(live, inputs)
        if live["kind"] == "Job" and not job_complete(live) and annotation(inputs, "skipAwait") != "true":
            raise InitError(identifier, outputs, inputs, [f"Job {identifier!r} has not completed"])
        return outputs, inputs

    def delete(self, state, inputs, timeout):
        if self._plugin.forgets_unreachable or not self._plugin.discover(inputs):
            return
        if self._patch:
            self._apply(_bare(inputs), state["__fieldManager"])
            return
        # The real provider always deletes in the foreground, which takes half a minute for a new kind.
        # For a NodePool, the sandbox's Karpenter does the garbage collector's part.
        policy = "Foreground" if inputs["kind"] in (*READY, "NodePool") else "Background"
        self._plugin.api.discard(self._path(inputs), propagationPolicy=policy)
        if annotation(inputs, "skipAwait") != "true":
            try:
                self._waiter(inputs, timeout).gone()
            except NotReadyError as error:
                raise PluginError(*error.args) from None

    def _is_known(self, manifest):
        return self._plugin.reachable and self._plugin.discover(manifest) is not None

    def _is_namespaced(self, manifest):
        """The real provider takes a kind that its own table lacks for namespaced when it cannot ask the server."""
        if not self._plugin.reachable:
            return not is_built_in(manifest) or manifest["kind"].startswith("ValidatingAdmissionPolicy")
        return self._is_known(manifest) and self._plugin.discover(manifest)["namespaced"]

    def _create_with_retries(self, news, manager, preview):
        """Waits for a kind, or a namespace, that does not exist yet."""
        for seconds in RETRY_SECONDS:
            try:
                if self._plugin.discover(news):
                    return self._create(news, manager, preview)
            except ApiError as error:
                if error.status != 404 or (preview and _lacks_namespace(error)):
                    raise
            self._plugin.cancelled.wait(seconds)
        return self._create(news, manager, preview)

    def _create(self, news, manager, preview):
        if self._patch or self._plugin.enabled("upsertExistingObjects"):
            return self._apply(news, manager, force=preview, dry_run=preview)
        # Unlike an apply, this drops the fields that the kind does not declare, and says nothing.
        collection = self._path(news).rpartition("/")[0]
        query = f"fieldManager={CREATOR}{'&dryRun=All' if preview else ''}"
        return self._plugin.api.request("POST", f"{collection}?{query}", news)

    def _take_over(self, live, manager):
        """Without this, an apply would conflict with the create, and remove none of the fields that it set."""
        fields, others = {}, []
        for entry in live["metadata"].get("managedFields", ()):
            owner = entry["manager"]
            if (owner in (manager, CREATOR) or owner.startswith("kubectl")) and "subresource" not in entry:
                fields = _union(fields, entry["fieldsV1"])
            else:
                others.append(entry)
        ours = {"manager": manager, "operation": "Apply", "apiVersion": live["apiVersion"], "fieldsType": "FieldsV1"}
        managed = [*others, ours | {"fieldsV1": fields}]
        self._plugin.api.request("PATCH", self._path(live), {"metadata": {"managedFields": managed}})

    def _apply(self, manifest, manager, *, force=False, dry_run=False):
        force = force or annotation(manifest, "patchForce") == "true" or self._plugin.enabled("enablePatchForce")
        query = f"fieldManager={manager}&force={str(force).lower()}{'&dryRun=All' if dry_run else ''}"
        return self._plugin.api.request("PATCH", f"{self._path(manifest)}?{query}", manifest, APPLY)

    def _wait(self, live, news, manager, timeout):
        if annotation(news, "waitFor"):
            raise PluginError("the sandbox does not implement pulumi.com/waitFor")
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


def _lacks_namespace(error):
    return error.status == 404 and error.message.startswith('namespaces "')


def _union(one, other):
    return {key: _union(one.get(key, {}), other.get(key, {})) for key in one | other}
