"""Whether the account can launch the groups: zones, reservations and quotas."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace

from ..catalog.codes import error, error_if, finding, warning
from ..contract.findings import Finding, Severity, counted
from .facts import AwsFacts
from .model import AnyGroup, Demand

# The AWS provider rolls the nodes before it sends a new strategy, so the strategy must change in an earlier update.
_ROLL_WITHOUT_SPARES = (
    "set `update_strategy` to minimal, which stops each node before it starts the next, "
    "and deploy that before any change that rolls the nodes. Its canary still needs room for one extra node"
)


def check_each_type_is_offered(group: AnyGroup, facts: AwsFacts) -> Iterator[Finding]:
    """For a managed group, whose Auto Scaling group launches in every zone."""
    types, zones = group.machine.instance_types, facts.zones_of(group.machine.network.subnet_ids)
    anywhere = facts.zones_offering(types)
    # It is an error only for a new group, and only if one of its zones offers none of its types.
    severity = error_if(group.provisioning.is_new and anywhere is not None and not zones <= anywhere)
    for name in types:
        if (offered := facts.offerings.get(name)) is not None and zones - offered:
            yield _not_offered(f"EC2 does not offer {name}", zones - offered, offered, severity)


def check_some_type_is_offered(pool: AnyGroup, facts: AwsFacts) -> Iterator[Finding]:
    """For a pool, where Karpenter picks a zone and a type that go together."""
    zones, offered = facts.zones_of(pool.machine.network.subnet_ids), facts.zones_offering(pool.machine.instance_types)
    if zones and offered is not None and not zones & offered:
        yield _not_offered("EC2 offers none of the pool's types", zones, offered, Severity.ERROR)


def _not_offered(what: str, zones: Collection[str], offered_in: Collection[str], severity: Severity) -> Finding:
    message = f"{what} in {', '.join(sorted(zones))}."
    fix = f"set `zones` to some of {', '.join(sorted(offered_in))}." if offered_in else "use another type or region."
    return finding("type-not-offered", "`instance_types`", message, fix, severity=severity)


def check_reservation(group: AnyGroup) -> Iterator[Finding]:
    reservation, demand = group.machine.purchase.reservation, group.provisioning.demand
    if reservation and demand.spare_for_roll and reservation.count < demand.after_update + demand.spare_for_roll:
        message = f"A roll first adds up to {demand.spare_for_roll} nodes, and the reservation has no room for them."
        yield warning("reservation-mismatch", "`update_strategy`", message, f"{_ROLL_WITHOUT_SPARES}.")


def check_room_for_successor(nodes: int, free: int) -> Iterator[Finding]:
    """A node group that cannot start its nodes fails, and stays."""
    if free < nodes:
        message = (
            f"This change starts {counted(nodes, 'node')} beside the old ones, and the reservation has room for {free}."
        )
        fix = "make room in it, or set `delete_before_replace`, which stops all the old nodes first."
        yield error("reservation-full", "`reservation_id`", message, fix)


def check_quotas(groups: Mapping[str, AnyGroup], facts: AwsFacts) -> Iterator[tuple[str, Finding]]:
    """Each finding with the name of its group. What else runs in the account is not counted."""
    by_quota = defaultdict(list)
    for group in groups.values():
        if group.machine.purchase.quota and group.machine.fewest_vcpus is not None:
            by_quota[group.machine.purchase.quota].append((group, group.machine.fewest_vcpus))
    for (code, title), members in by_quota.items():
        if (limit := facts.quotas.get(code)) is None:
            continue
        quota = _Quota(
            code,
            title,
            limit,
            used=sum(group.provisioning.demand.after_update * vcpus for group, vcpus in members),
            used_at_largest=sum(group.provisioning.size.maximum * vcpus for group, vcpus in members),
        )
        for group, vcpus in members:
            yield from ((group.name, found) for found in quota.check(group.provisioning.demand, vcpus))


def check_quota_for_successor(groups: Mapping[str, AnyGroup], name: str, facts: AwsFacts) -> Iterator[Finding]:
    """For a replacement that only the launch template's new version has shown."""
    plan = groups[name].provisioning
    demand = replace(plan.demand, overlapping=plan.demand.after_update)
    replaced = replace(groups[name], provisioning=replace(plan, demand=demand))
    return (found for owner, found in check_quotas({**groups, name: replaced}, facts) if owner == name)


@dataclass(frozen=True)
class _Quota:
    """All figures are vCPUs."""

    code: str
    title: str
    limit: float
    used: int
    used_at_largest: int

    def check(self, demand: Demand, vcpus_per_node: int) -> Iterator[Finding]:
        if demand.is_growing and self.used > self.limit:
            yield self._too_low(self.used, "now", Severity.ERROR)
            return
        during_replacement = self.used + demand.serving_vcpus
        if demand.overlapping and during_replacement > self.limit:
            # The successor would fail, and the nodes that it did get would leave the old group no room to grow.
            found = self._too_low(during_replacement, "while the old group and its successor both run")
            fix = f"{found.fix} Or set `delete_before_replace`, which stops all the old nodes first."
            yield replace(found, severity=error_if(demand.may_be_refused), fix=fix)
        elif self.used_at_largest > self.limit:
            yield self._too_low(self.used_at_largest, "at their largest")
        during_roll = self.used + demand.spare_for_roll * vcpus_per_node
        if demand.spare_for_roll and during_roll > self.limit:
            when = f"during a roll, for which EKS first adds up to {demand.spare_for_roll} nodes"
            fix = f"{_ROLL_WITHOUT_SPARES}. Or request an increase of {self.code}."
            yield replace(self._too_low(during_roll, when), path="`update_strategy`", fix=fix)

    def _too_low(self, need: int, when: str, severity: Severity = Severity.WARNING) -> Finding:
        message = f"The fleet's groups need {need} vCPUs {when}; the quota {self.title} is {self.limit:.0f}."
        fix = f"request an increase of {self.code} in Service Quotas, or use fewer nodes."
        return finding("quota-too-low", "", message, fix, severity=severity)
