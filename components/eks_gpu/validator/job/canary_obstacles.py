"""Why no node has come: what Karpenter says on the node class, on its NodeClaims and in its events."""

from dataclasses import dataclass

from ...contract.findings import Finding
from ...contract.spec import Spec
from ...diagnosis.diagnose import diagnose, finding
from ...diagnosis.node_class import class_not_ready
from ...kube.api import Api, Json
from ...kube.karpenter_objects import CLASS_COLLECTIONS, Claim, unready_conditions
from ...kube.objects import read_time

# The class's other conditions depend on IAM, where a new role takes a while to show, and Karpenter caches the answer.
_FINAL_CONDITIONS = ("AMIsReady", "SubnetsReady", "SecurityGroupsReady", "PlacementGroupReady")
_CAPACITY_TYPE_LABEL = "karpenter.sh/capacity-type"
_QUOTA_FAULTS = {"spot": "spot-quota-exceeded", "on-demand": "vcpu-quota-exceeded"}


@dataclass(frozen=True)
class Obstacle:
    findings: tuple[Finding, ...]
    is_final: bool
    """Waiting will not help."""
    may_lack_room: bool = False
    """The node class is ready, and yet nothing has been launched."""


def find_obstacle(
    api: Api,
    spec: Spec,
    pool: Json | None,
    claims: list[Claim],
    request: str,
    since: float,
    last_freeing: float,
    code: str = "canary-not-started",
) -> Obstacle:
    """`pool` is the trial pool, and `request` the name of the Job whose pod is pending.

    `last_freeing`: when an instance was last seen to be shutting down. No refusal from before then is final.
    `code` is that of the finding which quotes Karpenter.
    """
    if pool and (unready := _unready_conditions(api, pool)):
        said = " ".join(f"{name}: {each.get('message', '')[:300].rstrip('.')}." for name, each in unready.items())
        is_final = any(unready.get(name, {}).get("status") == "False" for name in _FINAL_CONDITIONS)
        return Obstacle((class_not_ready(spec.name, said, unready),), is_final)
    if launched := [each.name for each in claims if each.has("Launched")]:
        return Obstacle((finding("node-join-failed", spec.name, f"The NodeClaim is {launched[0]}."),), is_final=False)
    names = tuple(filter(None, [request, spec.trial_pool and f"{spec.trial_pool}-"]))
    messages = [(each.created, each.conditions.get("Launched", {}).get("message", "")) for each in claims]
    # The events of a NodeClaim, which has no namespace, are in the default one.
    for namespace in ("default", spec.namespace):
        messages += _warnings(api, namespace, names, since)
    text, recent = (
        "\n".join(dict.fromkeys(message for time, message in messages if message and time > start))
        for start in (0, last_freeing)
    )
    findings = (*diagnose(text, path=spec.name), finding(code, spec.name, " ".join(text.split())[:600]))
    return Obstacle(findings, _is_final({each.code for each in diagnose(recent)}, pool), may_lack_room=True)


def _is_final(codes: set[str], pool: Json | None) -> bool:
    """Karpenter falls back from one kind of capacity to the next. Someone else's pool may allow on-demand."""
    requirements = pool["spec"]["template"]["spec"]["requirements"] if pool else []
    kinds = next((each["values"] for each in requirements if each["key"] == _CAPACITY_TYPE_LABEL), ["on-demand"])
    quotas = {_QUOTA_FAULTS[kind] for kind in kinds if kind in _QUOTA_FAULTS}
    has_used_every_quota = bool(quotas) and quotas <= codes
    return has_used_every_quota or "efa-launch-refused" in codes or ("type-not-offered" in codes and len(quotas) < 2)


def _unready_conditions(api: Api, pool: Json) -> dict[str, Json]:
    reference = pool["spec"]["template"]["spec"]["nodeClassRef"]
    return unready_conditions(api.find(f"{CLASS_COLLECTIONS[reference['kind']]}/{reference['name']}") or {})


def _warnings(api: Api, namespace: str, name_prefixes: tuple[str, ...], since: float) -> list[tuple[float, str]]:
    def message(event: Json) -> tuple[float, str] | None:
        is_ours = event["involvedObject"].get("name", "").startswith(name_prefixes)
        time = read_time(event.get("lastTimestamp") or event["metadata"]["creationTimestamp"])
        is_schedulers = "scheduler" in (event.get("reportingComponent") or event.get("source", {}).get("component", ""))
        is_wanted = is_ours and time >= since - 1 and not is_schedulers
        return (time, f"{event.get('reason')}: {event.get('message')}") if is_wanted else None

    return api.collect(f"/api/v1/namespaces/{namespace}/events", message, fieldSelector="type=Warning")
