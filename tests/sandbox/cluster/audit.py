"""What pods have asked the API server to remove, from its own audit log."""

import json
from dataclasses import dataclass
from datetime import datetime

_OF_PODS = {"level": "Metadata", "userGroups": ["system:serviceaccounts"]}
POLICY = {
    "apiVersion": "audit.k8s.io/v1",
    "kind": "Policy",
    "omitStages": ["RequestReceived"],
    "rules": [
        _OF_PODS | {"verbs": ["delete"], "resources": [{"resources": ["nodes"]}]},
        _OF_PODS | {"verbs": ["create"], "resources": [{"resources": ["pods/eviction"]}]},
    ],
}


@dataclass(frozen=True)
class Removal:
    """A node's deletion or a pod's eviction, whether or not it was allowed."""

    time: float
    account: str
    """The name of the ServiceAccount that asked."""
    name: str
    """The node's, or the pod's as NAMESPACE/NAME."""


def read(log):
    lines = log.read_text().splitlines(keepends=True) if log.exists() else []
    entries = [json.loads(line) for line in lines if line.endswith("\n")]
    return [
        Removal(
            datetime.fromisoformat(entry["requestReceivedTimestamp"]).timestamp(),
            entry["user"]["username"].rpartition(":")[2],
            "/".join(filter(None, map(entry["objectRef"].get, ("namespace", "name")))),
        )
        for entry in entries
        if "dryRun" not in entry["requestURI"]
    ]
