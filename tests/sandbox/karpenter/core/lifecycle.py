"""A NodeClaim's way to a working node: launched, registered, initialised."""

from ..matching import has_taint, spell, without
from ..names import CLAIMS, INITIALIZED, KEEP_TAINTS, NODES, REGISTERED, TERMINATION, UNREGISTERED
from ..objects import (
    AWAITING,
    Collection,
    age,
    annotations_of,
    finalizers_of,
    is_deleting,
    is_true,
    labels_of,
    name_of,
    owner_reference,
    seconds,
    status_of,
    with_ready,
)
from ..provider.provider import ClassNotReadyError, CreateError, NoCapacityError
from .pods import devices
from .scheduling import PASSING_TAINTS

LAUNCH_SECONDS = 5 * 60
REGISTRATION_SECONDS = 15 * 60
NO_NODE = ("Unknown", "NodeNotFound", "Node not registered with cluster")


class Lifecycle:
    def __init__(self, api, events):
        self._claims, self._nodes = Collection(api, CLAIMS), Collection(api, NODES)
        self._events = events

    def reconcile(self, state, claim):
        if _is_over(state, claim):
            self._claims.delete(claim)
            return
        self._claims.add_finalizer(claim, TERMINATION)
        node = state.node_of(claim)
        if not is_true(claim, "Launched"):
            self._launch(state, claim)
        elif node and not is_true(claim, "Registered"):
            self._register(claim, node)
        elif node and not is_true(claim, "Initialized"):
            self._initialize(claim, node)

    def _report(self, claim, launched=True, registered=NO_NODE, initialized=AWAITING, **fields):
        conditions = {"Launched": launched, "Registered": registered, "Initialized": initialized}
        self._claims.report(claim, with_ready(conditions), **fields)

    def _launch(self, state, claim):
        try:
            created = state.provider_of(claim["spec"]).create(claim, state.class_of(claim["spec"]))
        except NoCapacityError as error:
            text = str(error) if len(str(error)) < 300 else f"{str(error)[:300]}..."
            self._events.publish(claim, "InsufficientCapacityError", f"NodeClaim {name_of(claim)} event: {text}")
            self._claims.delete(claim)
        except ClassNotReadyError:
            self._claims.delete(claim)
        except CreateError as error:
            self._report(claim, launched=("Unknown", *error.args))
        else:
            labels = created.labels | labels_of(claim)
            self._claims.patch(claim, {"metadata": {"labels": labels, "annotations": created.annotations}})
            resources = {name: str(count) for name, count in state.overlaid(labels, created.devices).items() if count}
            identity = {"providerID": created.provider_id, "imageID": created.machine.image.id}
            self._report(claim, **identity, capacity=resources, allocatable=resources | {"cpu": "16", "memory": "64Gi"})

    def _register(self, claim, node):
        taints = node["spec"].get("taints", [])
        if REGISTERED not in labels_of(node) and not has_taint(taints, UNREGISTERED):
            self._events.publish(claim, "UnregisteredTaintMissing", f"Missing {UNREGISTERED['key']} taint")
        if labels_of(node).get(KEEP_TAINTS) != "true":
            taints = taints + without(claim["spec"].get("taints", []) + claim["spec"].get("startupTaints", []), taints)
        metadata = {
            "labels": labels_of(claim) | {REGISTERED: "true"},
            "annotations": annotations_of(claim),
            "finalizers": sorted({*finalizers_of(node), TERMINATION}),
            "ownerReferences": [owner_reference(claim)],
        }
        self._nodes.patch(node, {"metadata": metadata, "spec": {"taints": without(taints, [UNREGISTERED])}})
        self._report(claim, registered=True, nodeName=name_of(node))

    def _initialize(self, claim, node):
        if obstacle := _obstacle(claim, node):
            self._report(claim, registered=True, initialized=("Unknown", *obstacle))
        else:
            self._nodes.patch(node, {"metadata": {"labels": {INITIALIZED: "true"}}})
            self._report(claim, registered=True, initialized=True)


def _is_over(state, claim):
    """A node that has registered may take for ever to initialise."""
    lifetime = age(claim["metadata"]["creationTimestamp"])
    if lifetime > seconds(claim["spec"].get("expireAfter", "720h")):
        return True
    if not is_true(claim, "Launched"):
        return lifetime > LAUNCH_SECONDS
    if not is_true(claim, "Registered"):
        return lifetime > REGISTRATION_SECONDS
    node = state.node_of(claim)
    return (node and is_deleting(node)) or not state.provider_of(claim["spec"]).runs(status_of(claim)["providerID"])


def _obstacle(claim, node):
    if not is_true(node, "Ready"):
        return "NodeNotReady", "Node status is NotReady"
    taints = node["spec"].get("taints", ())
    for kind, blocking in (("Startup", claim["spec"].get("startupTaints", ())), ("KnownEphemeral", PASSING_TAINTS)):
        for taint in taints:
            if has_taint(blocking, taint):
                return f"{kind}TaintsExist", f'{kind}Taint "{spell(taint)}" still exists'
    advertised = devices(node["status"]["allocatable"])
    for name, count in devices(claim["spec"].get("resources", {}).get("requests", {})).items():
        if count and not advertised[name]:
            return "ResourceNotRegistered", f'Resource "{name}" was requested but not registered'
    return None
