"""What a Job that has a canary may do, beyond what every validation may."""

from ....contract.names import CANARY_LABEL, FLEET_LABEL
from ....kube.admission import confining_policy
from ....kube.api import Json
from ....kube.karpenter import IS_NOT_INITIALIZED

NAMESPACE_RULES: list[Json] = [{"apiGroups": ["batch"], "resources": ["jobs"], "verbs": ["create", "delete"]}]

CLUSTER_RULES: list[Json] = [
    {"apiGroups": ["karpenter.sh"], "resources": ["nodeclaims"], "verbs": ["list", "delete"]},
    {"apiGroups": ["karpenter.k8s.aws"], "resources": ["ec2nodeclasses"], "verbs": ["get"]},
    {"apiGroups": ["eks.amazonaws.com"], "resources": ["nodeclasses"], "verbs": ["get"]},
]


def trial_pool_rules(name: str) -> list[Json]:
    return [
        {"apiGroups": ["karpenter.sh"], "resources": ["nodepools"], "resourceNames": [name], "verbs": ["get", "patch"]}
    ]


def node_claim_policy(namespace: str, account: str, fleet: str) -> Json:
    labels = "oldObject.metadata.?labels"
    is_own_canary = f"{labels}[?'{FLEET_LABEL}'].orValue('') == '{fleet}' && {labels}[?'{CANARY_LABEL}'].hasValue()"
    conditions = {
        "A validation may delete only its canary, or a node that never became ready for workloads.": (
            f"({is_own_canary}) || {IS_NOT_INITIALIZED}"
        )
    }
    return confining_policy(namespace, account, "nodeclaims", ["DELETE"], conditions, api_group="karpenter.sh")
