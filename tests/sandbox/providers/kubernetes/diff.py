"""The provider's diff: the new inputs against the live object in the state, cut down to the old inputs' fields."""

import json
import re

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
IDENTITY = ["metadata.name", "metadata.namespace"]
_ABSENT = object()


def as_inputs(live, inputs):
    """What is live of the fields that the program sets. Quantities are compared as text, so 1024Mi is not 1Gi."""
    return _prune(live, inputs, keep_empty=is_built_in(inputs))


def is_built_in(manifest):
    group = manifest["apiVersion"].rpartition("/")[0]
    return "." not in group or group.endswith(".k8s.io")


def _prune(live, inputs, keep_empty):
    if isinstance(live, dict) and isinstance(inputs, dict):
        # The server leaves the empty values of its own kinds out, and the provider does not count that as a change.
        return {
            key: _prune(live[key], value, keep_empty) if key in live else value
            for key, value in inputs.items()
            if key in live or (keep_empty and (not value or key == "stringData"))
        }
    if isinstance(live, list) and isinstance(inputs, list):
        return [_prune(item, value, keep_empty) for item, value in zip(live, inputs, strict=False)]
    return live


def changed_paths(old, new, path=()):
    """The deepest places at which the two differ, each as a tuple of keys and indexes."""
    if isinstance(old, list) and isinstance(new, list):
        old, new = dict(enumerate(old)), dict(enumerate(new))
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from changed_paths(old.get(key, _ABSENT), new.get(key, _ABSENT), (*path, key))
    elif old != new:
        yield path


def is_under(path, pattern):
    """Whether a path is at or below one in Pulumi's notation, which may hold wildcards."""
    parts = [quoted or plain for quoted, plain in re.findall(r'\["([^"]*)"\]|([^.\[\]]+)', pattern)]
    return len(parts) <= len(path) and all(part in ("*", str(key)) for part, key in zip(parts, path, strict=False))


def touches(path, pattern):
    """Whether a change at `path` changes the field `pattern`: it is inside the field, or holds it."""
    return is_under(path, pattern) or pattern.startswith(f"{format_path(path)}.")


def format_path(path):
    """In Pulumi's notation."""
    text = ""
    for key in path:
        is_plain = isinstance(key, str) and not re.search(r'[."\[\]]', key)
        text += f".{key}" if is_plain else f"[{json.dumps(key)}]"
    return text.removeprefix(".")
