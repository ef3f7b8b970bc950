"""The gate's controller, which a fleet has while any of its groups is gated, and the rules for a gated group."""

from collections.abc import Iterable, Iterator

from ..catalog.codes import warning
from ..config.args import FleetSettings
from ..contract.findings import Finding
from ..contract.names import FLEET_LABEL, GATE_TAINT, GATED_LABEL
from .group_request import GroupRequest
from .machine.taints import tolerations_for
from .model import AnyGroup, PlannedGate
from .naming import Identity
from .validation import build_spec, for_gate


def plan_gate(identity: Identity, groups: Iterable[AnyGroup], fleet: FleetSettings) -> PlannedGate | None:
    by_name = sorted(groups, key=lambda group: group.name)
    specs = [group.validation.gate_spec for group in by_name if group.validation.gate_spec]
    if not specs:
        return None
    general = build_spec(
        identity.name,
        identity.validation_namespace,
        selector={FLEET_LABEL: identity.id, GATED_LABEL: "true"},
        image=specs[0].image,
        timeout_seconds=max(spec.timeout_seconds for spec in specs),
        strict=any(spec.strict for spec in specs),
        min_nodes=0,
        driver_version=None,
        min_cuda_version=None,
    )
    # It must be able to start where the groups' nodes are the only ones. On a pool's node it would keep that running.
    groups = (group for group in by_name if group.section == "node_groups")
    taints = tuple(dict.fromkeys(taint for group in groups for taint in group.machine.all_taints))
    # Also for a pool that is no longer gated: its older nodes may be.
    serves_pools = any(group.section == "node_pools" for group in by_name)
    return PlannedGate(for_gate(general), (*tolerations_for(taints), *fleet["system_tolerations"]), serves_pools)


def check(request: GroupRequest) -> Iterator[Finding]:
    if request.is_gated and request.mode.is_external:
        yield warning(
            "gate-needs-toleration",
            "`validation`.`gate`",
            "With `install` external, a node stays held unless your device plugin, and any driver or toolkit pod, "
            "tolerates the gate's taint. NVIDIA's charts do not by default.",
            f"give them the toleration {{key: {GATE_TAINT}, operator: Exists, effect: NoSchedule}}.",
        )
