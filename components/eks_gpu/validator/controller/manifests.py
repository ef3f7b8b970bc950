"""The gate's Deployment, and the ConfigMap that tells it about a group, as plain dicts."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from ...contract.names import APP_LABEL, GATE_APP, GATE_PORT, POD_ADDRESS_VARIABLE
from ...contract.spec import Spec, dumps
from ..manifests import command_container, from_field, placement
from ..pod import NO_SIDECAR_ANNOTATIONS, NO_SIDECAR_LABELS, restricted_pod
from .specs import NODE_LABELS_KEY, SPEC_KEY

LABELS = {APP_LABEL: GATE_APP}

PRIORITY_CLASS: dict[str, Any] = {
    # The highest that a class of ours may have: a workload that preempted the gate would stop every scale-up.
    "value": 1_000_000_000,
    "preemptionPolicy": "Never",
    "description": "The GPU gate. It displaces nothing, and no workload displaces it.",
}

# By default a pod stays on a dead node for five minutes, and new nodes would be held all that time.
_LEAVE_A_DEAD_NODE = [
    {"key": f"node.kubernetes.io/{state}", "operator": "Exists", "effect": "NoExecute", "tolerationSeconds": 30}
    for state in ("not-ready", "unreachable")
]


def deployment_spec(
    spec: Spec, *, code_config_map: str, service_account: str, priority_class: str, tolerations: Sequence[Any]
) -> dict[str, Any]:
    container, code = command_container("gate", spec, spec.image, code_config_map)
    container["env"] += [
        from_field(POD_ADDRESS_VARIABLE, "status.podIP"),
        # Otherwise glibc gives each thread a heap of its own, and the process's memory creeps up.
        {"name": "MALLOC_ARENA_MAX", "value": "2"},
    ]
    container |= {
        "name": "gate",
        "ports": [{"name": "metrics", "containerPort": GATE_PORT}],
        "readinessProbe": _http_check("/readyz", period_seconds=2),
        "livenessProbe": _http_check("/healthz", period_seconds=30),
    }
    scrape = {"prometheus.io/scrape": "true", "prometheus.io/port": str(GATE_PORT)}
    return {
        "replicas": 1,
        "selector": {"matchLabels": LABELS},
        # The old copy works on until the new one is ready, so a new one that cannot start holds no node.
        "strategy": {"type": "RollingUpdate", "rollingUpdate": {"maxSurge": 1, "maxUnavailable": 0}},
        "template": {
            "metadata": {"labels": LABELS | NO_SIDECAR_LABELS, "annotations": scrape | NO_SIDECAR_ANNOTATIONS},
            "spec": {
                **restricted_pod(container, code, [*tolerations, *_LEAVE_A_DEAD_NODE]),
                "restartPolicy": "Always",
                "serviceAccountName": service_account,
                "priorityClassName": priority_class,
                "affinity": {"nodeAffinity": placement(spec)},
            },
        },
    }


def group_data(spec: Spec, node_labels: Mapping[str, str], triggers: Mapping[str, object]) -> dict[str, str]:
    """The gate never reads `triggers`. Their change gives the ConfigMap a new name, which outdates older verdicts."""
    return {
        SPEC_KEY: dumps(spec),
        NODE_LABELS_KEY: json.dumps(node_labels, sort_keys=True),
        "triggers.json": json.dumps({key: str(value) for key, value in triggers.items() if value}, sort_keys=True),
    }


def _http_check(path: str, *, period_seconds: int) -> dict[str, Any]:
    return {"httpGet": {"path": path, "port": "metrics"}, "periodSeconds": period_seconds, "timeoutSeconds": 5}
