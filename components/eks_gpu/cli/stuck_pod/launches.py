"""Why NodePools that suit a pod have not given it a node: their classes, their NodeClaims, and what Karpenter says."""

from collections.abc import Sequence
from dataclasses import replace

from ...contract.findings import Finding
from ...contract.names import APP_LABEL, NODE_POOL_LABEL
from ...diagnosis.node_class import class_not_ready
from ...kube.api import Json
from ...kube.karpenter_objects import CLASS_COLLECTIONS, NODE_CLAIMS, Claim, read_claim, unready_conditions
from ...kube.objects import read_any_pod
from .case import STARTING_SECONDS, Case, listed, quoted
from .gpu_node import why_gpus_are_missing
from .obstacles import describe_amount
from .placement import Place

# Karpenter's events on a pod repeat the scheduler's reason. These words are its own.
_FROM_KARPENTER = "Failed to schedule pod"


def why_no_node_comes(case: Case, pools: Sequence[Json], places: Sequence[Place]) -> Finding:
    names = [each["metadata"]["name"] for each in pools]
    starting = _starting_claims(case, names)
    faults = [_why_not_ready(case, each) for each in pools]
    found = faults[0] if all(faults) else None
    if starting and not found:
        found = _of_claim(case, min(starting, key=lambda each: each.created), places)
    found = found or _from_events(case, names) or next(filter(None, faults), None) or _from_karpenter(case)
    return found or case.cause("pool-not-growing", f"It is {listed(names)}, which has no NodeClaim that is starting.")


def may_be_starting_its_node(case: Case, pool: str) -> bool:
    """A node counts toward its pool's limit from its launch. Karpenter tells a pod for which it has no room."""
    said = [each for each in case.events if each.reason == "Nominated" or _FROM_KARPENTER in each.message]
    return (not said or said[-1].reason == "Nominated") and bool(_starting_claims(case, [pool]))


def _starting_claims(case: Case, pools: list[str]) -> list[Claim]:
    claims = case.collect(NODE_CLAIMS, read_claim, labelSelector=f"{NODE_POOL_LABEL} in ({','.join(pools)})") or []
    return [each for each in claims if not (each.has("Initialized") or each.deleting)]


def _why_not_ready(case: Case, pool: Json) -> Finding | None:
    reference, name = pool["spec"]["template"]["spec"]["nodeClassRef"], pool["metadata"]["name"]
    kind = reference.get("kind", "EC2NodeClass")
    holder = f"The {kind} {reference['name']} of NodePool {name}"
    node_class = case.find(f"{CLASS_COLLECTIONS[kind]}/{reference['name']}") if kind in CLASS_COLLECTIONS else None
    if node_class == {}:
        return case.cause("node-class-not-ready", f"{holder} does not exist.", "Create it, or correct nodeClassRef.")
    for item, subject in ((node_class, holder), (pool, f"NodePool {name}")):
        # An object without conditions shows only that Karpenter has not looked.
        if item and item.get("status", {}).get("conditions") and (unready := unready_conditions(item)):
            said = "; ".join(f"{key}: {each.get('message') or each.get('reason')}" for key, each in unready.items())
            evidence = f"{subject} says {quoted(said)}."
            if item is node_class:
                return class_not_ready(case.path, evidence, unready)
            fix = f"Run `kubectl describe` on NodePool {name} and on its class, and read Karpenter's log."
            return case.cause("node-class-not-ready", evidence, fix)
    return None


def _of_claim(case: Case, claim: Claim, places: Sequence[Place]) -> Finding:
    step = next((each for each in ("Launched", "Registered") if not claim.has(each)), "Initialized")
    condition = claim.conditions.get(step, {})
    said = f"{condition.get('reason', '')} {condition.get('message', '')}".strip()
    age = case.api.clock.now() - claim.created
    evidence = f"NodeClaim {claim.name} is not {step.lower()} after {age / 60:.0f} minutes"
    evidence += f": {quoted(said)}." if said else "."
    if step == "Launched" and (known := case.errors_in(said)):
        return case.cause(known[0].code, evidence, known[0].fix)
    is_refused = step == "Launched" and condition.get("reason") not in (None, "AwaitingReconciliation")
    if age < STARTING_SECONDS and not is_refused:
        return case.cause("pod-waits-for-node", evidence)
    node = next((each.node for each in places if each.node.name == claim.node), None)
    if node and node.ready and not node.advertised:
        return why_gpus_are_missing(case, node, evidence)
    return case.cause("node-join-failed" if step == "Registered" else "pool-not-growing", evidence)


def _from_events(case: Case, pools: list[str]) -> Finding | None:
    """Karpenter deletes a NodeClaim that EC2 has refused, so only its events are left."""
    of_claims = [each for each in case.events_of("NodeClaim", "default") if each.is_warning]
    recent = [each for each in of_claims if each.about.rpartition("-")[0] in pools and each.time >= case.pod.created]
    for event in reversed(recent):
        if known := case.errors_in(f"{event.reason} {event.message}"):
            evidence = f"NodeClaim {event.about} was refused: {quoted(event.message)}."
            return case.cause(known[0].code, evidence, known[0].fix)
    said = [each.message for each in case.events if _FROM_KARPENTER in each.message]
    if not said:
        return None
    requests = ", ".join(f"{describe_amount(name, amount)} {name}" for name, amount in case.requests.items())
    evidence = (
        f"The pod requests {requests}, and suits NodePool {listed(pools)}. Karpenter says: {quoted(said[-1], 700)}."
    )
    # The message has a part for each NodePool, and those that do not suit the pod give reasons of their own.
    parts = said[-1].split("; ")
    own = [each for each in parts if any(name in each for name in pools)]
    known = [each for each in case.errors_in("\n".join(own or parts)) if each.code.startswith("pool-")]
    found = case.cause(known[0].code if known else "pool-not-growing", evidence)
    if found.code == "pool-has-no-type":
        fix = "Its GPUs fit, so look at the rest, with what the DaemonSets take. Request less, or allow larger types."
        if "ephemeral-storage" in case.requests:
            fix += " Ephemeral storage comes from the node class's blockDeviceMappings, 20Gi by default."
        return replace(found, fix=fix)
    return found


def _from_karpenter(case: Case) -> Finding | None:
    """Auto Mode's runs at AWS, so it has no pod."""
    pods = case.collect("/api/v1/pods", read_any_pod, labelSelector=f"{APP_LABEL}=karpenter") or []
    for pod in pods:
        if known := case.errors_in(case.log(pod.main_container, of=str(pod))):
            return replace(known[0], message=f"Karpenter's pod {pod} has logged this. {known[0].message}")
    if pods and not any(each.ready for each in pods):
        fix = f"Run `eks-gpu explain --pod {pods[0]}`."
        return case.cause("pool-not-growing", f"Karpenter's pod {pods[0]} is not ready.", fix)
    return None
