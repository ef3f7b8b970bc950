"""Why no node has come: what Karpenter says on the node class, on its NodeClaims and in its events."""

from dataclasses import dataclass

from ...contract.findings import Finding
from ...contract.spec import Spec
from ...diagnosis.diagnose import diagnose, finding
from ...kube.api import Api, Json
from ...kube.karpenter_objects import CLASS_COLLECTIONS, Claim, unready_conditions
from ...kube.objects import read_time

# The class's other conditions depend on IAM, where a new role takes a while to show, and Karpenter caches the answer.
_FINAL_CONDITIONS = ("AMIsReady", "SubnetsReady", "SecurityGroupsReady", "PlacementGroupReady")
_FINAL_FAULTS = ("vcpu-quota-exceeded", "spot-quota-exceeded", "type-not-offered", "efa-launch-refused")


@dataclass(frozen=True)
class Obstacle:
    findings: tuple[Finding, ...]
    is_final: bool
    """Waiting will not help."""


def find_obstacle(api: Api, spec: Spec, pool: Json | None, claims: list[Claim], request: str, since: float) -> Obstacle:
    """`pool` is the trial pool, and `request` the name of the Job whose pod is pending."""
    if pool and (unready := _unready_conditions(api, pool)):
        said = " ".join(f"{name}: {each.get('message', '')[:300].rstrip('.')}." for name, each in unready.items())
        is_final = any(unready.get(name, {}).get("status") == "False" for name in _FINAL_CONDITIONS)
        return Obstacle((finding("node-class-not-ready", spec.name, said),), is_final)
    if launched := [each.name for each in claims if each.has("Launched")]:
        return Obstacle((finding("node-join-failed", spec.name, f"The NodeClaim is {launched[0]}."),), is_final=False)
    names = tuple(filter(None, [request, spec.trial_pool and f"{spec.trial_pool}-"]))
    messages = [each.conditions.get("Launched", {}).get("message", "") for each in claims]
    # The events of a NodeClaim, which has no namespace, are in the default one.
    for namespace in ("default", spec.namespace):
        messages += _warnings(api, namespace, names, since)
    text = "\n".join(dict.fromkeys(filter(None, messages)))
    causes = diagnose(text, path=spec.name)
    is_final = any(each.code in _FINAL_FAULTS for each in causes)
    return Obstacle((*causes, finding("canary-not-started", spec.name, " ".join(text.split())[:600])), is_final)


def _unready_conditions(api: Api, pool: Json) -> dict[str, Json]:
    reference = pool["spec"]["template"]["spec"]["nodeClassRef"]
    return unready_conditions(api.find(f"{CLASS_COLLECTIONS[reference['kind']]}/{reference['name']}") or {})


def _warnings(api: Api, namespace: str, name_prefixes: tuple[str, ...], since: float) -> list[str]:
    def message(event: Json) -> str | None:
        is_ours = event["involvedObject"].get("name", "").startswith(name_prefixes)
        is_recent = read_time(event.get("lastTimestamp") or event["metadata"]["creationTimestamp"]) >= since - 1
        is_schedulers = "scheduler" in (event.get("reportingComponent") or event.get("source", {}).get("component", ""))
        return f"{event.get('reason')}: {event.get('message')}" if is_ours and is_recent and not is_schedulers else None

    return api.collect(f"/api/v1/namespaces/{namespace}/events", message, fieldSelector="type=Warning")
