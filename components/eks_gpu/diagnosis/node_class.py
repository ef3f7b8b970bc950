"""The finding for a Karpenter node class whose conditions have been read."""

from collections.abc import Mapping

from ..contract.findings import Finding
from .tables import TABLE
from .tables.pools import CLASS_CAUSES


def class_not_ready(path: str, detail: str, unready: Mapping[str, Mapping[str, str]]) -> Finding:
    """The fix covers only the conditions in `unready`, which is keyed by their types."""
    entry = TABLE["node-class-not-ready"]
    # The validation fails for this reason whenever another condition does.
    failing = {name for name, each in unready.items() if each.get("reason") != "DependenciesNotReady"}
    fixes = [cause.fix for name, cause in CLASS_CAUSES.items() if name in failing]
    return Finding(entry.severity, entry.code, path, f"{entry.message} {detail}", " ".join([*fixes, entry.fix]))
