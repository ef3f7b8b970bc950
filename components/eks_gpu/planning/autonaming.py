"""Checks the `pulumi:autonaming` setting. If names have no random part, Pulumi deletes before it replaces."""

import re
from collections.abc import Iterator
from typing import Any

from ..catalog.codes import error_if, finding
from ..contract.findings import Finding

KEY = "pulumi:autonaming"

# If Pulumi deletes any of these before it creates the replacement, the node group's nodes are lost.
_TYPES = (
    "aws:eks/nodeGroup:NodeGroup",
    "aws:ec2/launchTemplate:LaunchTemplate",
    "aws:ec2/placementGroup:PlacementGroup",
)
_RANDOM_PART = re.compile(r"\$\{((hex|alphanum|string|num)\(\d+\)|uuid)\}")


def deletes_first(setting: object) -> bool:
    provider = _section(setting, "providers", "aws")
    for kind in _TYPES:
        # The most specific level that sets a mode or a pattern wins.
        levels = (_section(provider, "resources", kind), provider, _section(setting))
        naming = next((level for level in levels if "mode" in level or "pattern" in level), {})
        if naming.get("mode") in ("verbatim", "disabled"):
            return True
        if "pattern" in naming and not _RANDOM_PART.search(str(naming["pattern"])):
            return True
    return False


def _section(value: object, *keys: str) -> dict[str, Any]:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}


def check(setting: object, *, creates_a_group: bool) -> Iterator[Finding]:
    if deletes_first(setting):
        yield finding(
            "autonaming-unsafe",
            KEY,
            "Without a random part in names, Pulumi deletes a node group before it creates the successor.",
            "under providers.aws.resources, set mode to default for each of " + ", ".join(_TYPES) + ".",
            severity=error_if(creates_a_group),
        )
