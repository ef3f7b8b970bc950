"""Whether a pool has room for a node, such as its canary. What else runs in the account is not counted."""

from collections.abc import Iterator

from ....catalog.codes import error, warning
from ....catalog.instances import CATALOG, VCPU_QUOTAS
from ....contract.findings import Finding
from ...facts import AwsFacts
from ...group_request import GroupRequest
from ...model import PlannedMachine
from .arguments import capacity_types
from .model import Pool
from .standing import Standing


def nodes_in_quota(standing: Standing, machine: PlannedMachine, facts: AwsFacts) -> int:
    """What the pool's nodes use of the canary's vCPU quota, as a number of its smallest type. It is rounded down."""
    vcpus = 0
    for node in standing.working_nodes:
        instance = CATALOG.get(node.instance_type) or facts.instance_types.get(node.instance_type)
        quota = VCPU_QUOTAS.get((node.instance_type[:1], node.capacity_type == "spot"))
        if instance and quota == machine.purchase.quota:
            vcpus += instance.vcpus
    return vcpus // machine.fewest_vcpus if machine.fewest_vcpus else 0


def is_reservation_full(request: GroupRequest, machine: PlannedMachine) -> bool:
    """False also where the pool may use other capacity, or the reservation has not been read."""
    assert request.pool
    facts, reservation = request.facts, machine.purchase.reservation
    if reservation is None or facts.pools is None or capacity_types(request.pool) != ["reserved"]:
        return False
    used = sum(Standing.of(facts, name).instances_in(machine.purchase.reservation_id) for name in facts.pools.live)
    return used >= reservation.count


def ended_reservation(request: GroupRequest, machine: PlannedMachine) -> Finding | None:
    """Karpenter stays Ready although such a pool can start no node."""
    assert request.pool
    has_ended = machine.purchase.reservation is None and machine.purchase.reservation_id in request.facts.reservations
    if not has_ended or capacity_types(request.pool) != ["reserved"]:
        return None
    message = "The reservation has ended, and the pool may use no other capacity, so no node can start."
    return warning("reservation-mismatch", "", message, "give the pool another reservation, or other capacity.")


def check(request: GroupRequest, pool: Pool) -> Iterator[Finding]:
    if pool.provisioning.needs_canary and is_reservation_full(request, pool.machine):
        yield error(
            "reservation-full",
            "`reservation_id`",
            "This change needs a canary, and the fleet's pools use every instance of the reservation.",
            "scale a workload down until one node has gone, and keep that room until the change has reached the "
            "nodes. Or, on an on-demand reservation, set `capacity` to [reserved, on-demand].",
        )
