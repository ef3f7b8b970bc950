"""Which parts of a recording are a stored format, and how a later recording may differ from it."""

from collections.abc import Mapping

# An AWS input counts unless it is listed here, so a field that nobody has thought about fails the guard.
AWS_IN_PLACE = {
    "NodeGroup": {"tags", "labels", "updateConfig", "nodeRepairConfig", "forceUpdateVersion"},
    "LaunchTemplate": set(),
    "Role": {"tags", "assumeRolePolicy"},
    "RolePolicy": {"policy"},
}

# A Kubernetes input counts only if it is listed here: it is immutable, or it says what runs on which nodes.
KUBERNETES_IDENTITY = ["apiVersion", "kind", "metadata.name", "metadata.namespace"]
KUBERNETES_FIXED = {
    "ConfigMap": ["immutable", "data", "binaryData"],
    "ConfigMapPatch": ["data"],
    "DaemonSet": ["spec.selector", "spec.template.spec.nodeSelector"],
    "Deployment": ["spec.selector"],
    "NVIDIADriver": [
        f"spec.{name}" for name in ("driverType", "image", "kernelModuleType", "nodeSelector", "repository", "version")
    ],
    "Release": ["name", "namespace"],
    "kubernetes": ["clusterIdentifier"],
}

# Only the validator has objects of these kinds. No node or user's pod depends on one.
VALIDATOR_KINDS = {
    "ClusterRole",
    "ClusterRoleBinding",
    "Job",
    "PriorityClass",
    "Role",
    "RoleBinding",
    "ServiceAccount",
    "ValidatingAdmissionPolicy",
    "ValidatingAdmissionPolicyBinding",
}

LISTS_THAT_MAY_GROW = ("ignoreChanges", "replaceOnChanges")


def _type_of(key):
    return key.split("::")[0].rpartition("$")[2]


def _kind_of(key):
    return _type_of(key).rpartition(":")[2]


def is_replaced_freely(key):
    """Whether a release may change, replace or drop this: the validator's Jobs, code, Specs, records and rights.

    The validator's namespace and the controller's Deployment are not among them.
    """
    if _kind_of(key) == "ConfigMap":
        return "-validator" in key or "::gate-" in key or "::passed-" in key
    return _type_of(key).startswith("kubernetes:") and _kind_of(key) in VALIDATOR_KINDS


def _at(inputs, path):
    for step in path.split("."):
        inputs = inputs.get(step) if isinstance(inputs, Mapping) else None
    return inputs


def _fixed_inputs(key, inputs):
    if "kubernetes" in _type_of(key):
        paths = KUBERNETES_IDENTITY + KUBERNETES_FIXED.get(_kind_of(key), [])
        return {path: _at(inputs, path) for path in paths if _at(inputs, path) is not None}
    return dict(inputs)


def stored(recording):
    """The part of a recording that a snapshot keeps."""
    kept = {key: resource for key, resource in recording.items() if not is_replaced_freely(key)}
    return {
        key: {
            "inputs": _fixed_inputs(key, resource["inputs"]),
            "options": {name: value for name, value in resource["options"].items() if name != "aliases"},
            "after": [other for other in resource["after"] if other in kept],
        }
        for key, resource in kept.items()
    }


def differences(snapshot, recording):
    """One line for each thing that `recording` would do to a stack deployed as `snapshot`."""
    now = {alias: key for key, resource in recording.items() for alias in _aliases(key, resource)}
    now |= {key: key for key in recording}
    found = []
    for key, old in snapshot.items():
        if is_replaced_freely(key):
            continue
        if key not in now:
            found.append(f"{key} would be deleted")
            continue
        new = recording[now[key]]
        changes = [
            *_input_changes(key, old["inputs"], _fixed_inputs(key, new["inputs"]) | _ignored(old, new)),
            *_option_changes(key, old["options"], new["options"]),
        ]
        outliving = _outliving(now[key], recording)
        needed = [other for other in old["after"] if not is_replaced_freely(other)]
        changes += [f"no longer depends on {other}" for other in needed if now.get(other) not in outliving]
        found += [f"{key}: {change}" for change in changes]
    return found


def _ignored(old, new):
    """Names that a deployed resource keeps through `ignore_changes`, while the program gives its successor's."""
    names = {"name", "nodeGroupNamePrefix"} & set(new["options"].get("ignoreChanges", ()))
    return {name: old["inputs"][name] for name in names if name in old["inputs"]}


def _aliases(key, resource):
    """Its earlier keys. Only a new name or type under the same parent is understood."""
    chain, name = key.split("::", 1)
    for alias in resource["options"].get("aliases", ()):
        spec = alias.get("spec", {})
        yield f"{chain.removesuffix(_type_of(key))}{spec.get('type', _type_of(key))}::{spec.get('name', name)}"


def _input_changes(key, old, new):
    for name in sorted({*old, *new} - AWS_IN_PLACE.get(_kind_of(key), {"tags"})):
        if old.get(name) != new.get(name):
            yield f"{name} was {old.get(name)!r}, and is {new.get(name)!r}"
    # Plugins, drivers and workloads select nodes by their labels.
    for label, value in old.get("labels", {}).items():
        if new.get("labels", {}).get(label) != value:
            yield f"lost the label {label}={value}"


def _option_changes(key, old, new):
    if _kind_of(key) == "Tag":
        return  # Replacing an Auto Scaling tag touches no node.
    for name in sorted({*old, *new} - {"aliases"}):
        if name == "ignoreChanges" and _kind_of(key) == "NodeGroup":
            continue  # It follows the live size. The tests on the real engine judge it.
        before, after = old.get(name), new.get(name)
        if name == "replaceOnChanges" and _kind_of(key) in ("NodeGroup", "PlacementGroup") and not after:
            continue  # These have it only while no node group is live.
        if not (set(before or ()) <= set(after or ()) if name in LISTS_THAT_MAY_GROW else before == after):
            yield f"the option {name} was {before!r}, and is {after!r}"


def _outliving(key, recording):
    """What Pulumi deletes only after this resource: its dependencies, and theirs."""
    found, waiting = set(), [key]
    while waiting:
        more = set(recording.get(waiting.pop(), {}).get("after", ())) - found
        found |= more
        waiting += more
    return found
