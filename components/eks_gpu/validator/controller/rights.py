"""What the gate's ServiceAccount may do. RBAC cannot limit a patch to one field, so admission policies do that."""

from typing import Any

from ...contract.names import FLEET_LABEL, GATE_TAINT, GATED_LABEL, PROBE_LABEL, VERDICT_LABEL
from ...kube.admission import confining_policy
from ...kube.karpenter import IS_NOT_INITIALIZED
from ..manifests import LOG_RULES, SOFTWARE_RULES

ACCOUNT = "gate"

CLUSTER_RULES: list[dict[str, list[str]]] = [
    {"apiGroups": [""], "resources": ["nodes"], "verbs": ["list", "watch", "patch"]},
    {"apiGroups": [""], "resources": ["pods", "events"], "verbs": ["list"]},
    *SOFTWARE_RULES,
]

NAMESPACE_RULES: list[dict[str, list[str]]] = [
    {"apiGroups": [""], "resources": ["pods"], "verbs": ["watch", "create", "delete"]},
    {"apiGroups": [""], "resources": ["configmaps"], "verbs": ["list", "watch"]},
    *LOG_RULES,
]

POOL_RULES: list[dict[str, list[str]]] = [
    {"apiGroups": ["karpenter.sh"], "resources": ["nodepools"], "verbs": ["get"]},
    {"apiGroups": ["karpenter.sh"], "resources": ["nodeclaims"], "verbs": ["list", "delete"]},
]

NODE_EVENT_RULES: list[dict[str, list[str]]] = [{"apiGroups": [""], "resources": ["events"], "verbs": ["create"]}]


def admission_policies(fleet: str, namespace: str) -> dict[str, dict[str, Any]]:
    """The spec of each ValidatingAdmissionPolicy, by the resource that it guards."""
    return {
        "nodes": confining_policy(namespace, ACCOUNT, "nodes", ["UPDATE"], _node_conditions(fleet)),
        "pods": confining_policy(namespace, ACCOUNT, "pods", ["CREATE", "DELETE"], _pod_conditions()),
    }


def node_claim_policy(fleet: str, namespace: str) -> dict[str, Any]:
    conditions = {
        "The gate may delete only the NodeClaims of its own fleet.": (
            f"oldObject.metadata.?labels[?'{FLEET_LABEL}'].orValue('') == '{fleet}'"
        ),
        "The gate may not delete a node that has been let in.": IS_NOT_INITIALIZED,
    }
    return confining_policy(namespace, ACCOUNT, "nodeclaims", ["DELETE"], conditions, api_group="karpenter.sh")


def _node_conditions(fleet: str) -> dict[str, str]:
    """Each condition in CEL, by the message that a request gets if it breaks the condition."""
    new_taints, old_taints = "object.spec.?taints.orValue([])", "oldObject.spec.?taints.orValue([])"
    verdict = f"metadata.?labels[?'{VERDICT_LABEL}']"
    return {
        "The gate may change only the gated nodes of its own fleet.": (
            f"oldObject.metadata.?labels[?'{FLEET_LABEL}'].orValue('') == '{fleet}' && "
            f"oldObject.metadata.?labels[?'{GATED_LABEL}'].hasValue()"
        ),
        "The gate may only lift its own taint.": (
            f"{new_taints} == {old_taints} || {new_taints} == {old_taints}.filter(t, t.key != '{GATE_TAINT}')"
        ),
        "The gate may change nothing else of a node's spec.": _unchanged("spec", but=["taints"]),
        "The gate may change nothing of a node's metadata but its own label.": (
            f"{_unchanged('metadata', but=['labels', 'managedFields', 'resourceVersion'])} && "
            f"has(object.metadata.labels) && {_unchanged('metadata.labels', but=[VERDICT_LABEL])}"
        ),
        "The gate's label must be a verdict.": (
            f"object.{verdict} == oldObject.{verdict} || "
            f"object.{verdict}.orValue('') in ['passed', 'failed', 'not-validated']"
        ),
    }


def _pod_conditions() -> dict[str, str]:
    return {
        "The gate may create and delete only probes.": (
            f"(request.operation == 'DELETE' ? oldObject : object).metadata.?labels[?'{PROBE_LABEL}'].hasValue()"
        ),
        # Otherwise it could borrow the rights of the Job, which reads logs in every namespace.
        "A probe must use the default ServiceAccount.": (
            "request.operation == 'DELETE' || object.spec.serviceAccountName == 'default'"
        ),
    }


def _unchanged(path: str, *, but: list[str]) -> str:
    """CEL that holds if the update adds, removes and changes no other key of the map at `path`."""
    new, old = f"dyn(object.{path})", f"dyn(oldObject.{path})"
    return f"{new}.all(k, k in {but} || k in {old}) && {old}.all(k, k in {but} || (k in {new} && {new}[k] == {old}[k]))"
