"""Whether EKS's node repair would mistake the group's healthy nodes for broken ones."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

import yaml

from ....catalog.codes import warning
from ....contract.findings import Finding
from ....contract.tolerations import tolerates
from ...facts import MONITORING_AGENT, AwsFacts
from .model import ManagedGroup


def check(group: ManagedGroup, facts: AwsFacts) -> Iterator[Finding]:
    if not group.provisioning.node_repair or facts.monitoring_agent is None:
        return
    tolerations = _dcgm_tolerations(facts.monitoring_agent)
    blocking = [
        str(taint)
        for taint in group.machine.all_taints
        if taint.effect != "PreferNoSchedule" and not any(tolerates(each, asdict(taint)) for each in tolerations)
    ]
    if blocking:
        yield warning(
            "node-repair-unsafe",
            "`node_repair`",
            f"The dcgm-server of the add-on {MONITORING_AGENT} does not tolerate {', '.join(blocking)}. Without it "
            "the agent reports DCGMError, and EKS replaces healthy nodes.",
            'add {"dcgmAgent": {"tolerations": [{"operator": "Exists"}]}} to the configuration of the add-on.',
        )


def _dcgm_tolerations(configuration: str) -> list[dict[str, Any]]:
    """EKS takes JSON or YAML, and has checked it against the add-on's schema. The chart's default is none."""
    # JSON may be indented with tabs, which YAML forbids.
    values = yaml.safe_load(configuration.expandtabs()) or {}
    return list((values.get("dcgmAgent") or {}).get("tolerations") or ())
