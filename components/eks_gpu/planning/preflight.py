"""Whether the account can launch the groups: zones and quotas."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from ..catalog.codes import refuse
from ..catalog.instances import VCPU_QUOTAS
from ..config.args import NodeGroupArgs
from ..validator.findings import Finding
from . import hardware
from .held import live_size
from .model import PlannedGroup
from .world import World


def quota_of(args: NodeGroupArgs) -> tuple[str, str] | None:
    """The code and the name of the one quota that the group draws on. Reserved capacity is counted when reserved."""
    letters = {name[0] for name in args["instance_types"]}
    if args["reservation_id"] is not None or len(letters) > 1:
        return None
    return VCPU_QUOTAS.get((letters.pop(), args["capacity"] == "spot"))


def check_offerings(group: PlannedGroup, world: World) -> Iterator[Finding]:
    offered = {name: world.offerings.get(name) for name in group.instance_types}
    zones = set(filter(None, map(world.zone_of, group.subnet_ids)))
    for name, where in offered.items():
        if where is not None and zones - where:
            # EKS can launch another of the group's types there, and a group that exists is not stopped.
            unserved = zones.difference(*(zones if other is None else other for other in offered.values()))
            yield refuse(
                "type-not-offered",
                "`instance_types`",
                f"EC2 does not offer {name} in {', '.join(sorted(zones - where))}.",
                f"set `zones` to some of {', '.join(sorted(where))}." if where else "use another type or region.",
                sure=group.is_new and bool(unserved),
            )


def _live_nodes(group: PlannedGroup, world: World) -> int:
    return live_size(world.live.get(group.name, ()))


def _nodes_after_up(group: PlannedGroup, world: World) -> int:
    return _live_nodes(group, world) if group.size.range_is_live and not group.is_new else group.size.desired


def check_quotas(
    groups: Mapping[str, PlannedGroup], arguments: Mapping[str, NodeGroupArgs], world: World
) -> Iterator[tuple[str, Finding]]:
    """Each finding with the name of its group. What else runs in the account is not counted."""
    sharing_a_quota = defaultdict(list)
    for name, group in groups.items():
        if (quota := quota_of(arguments[name])) and (types := hardware.resolve(arguments[name], world)):
            sharing_a_quota[quota].append((group, min(each.vcpus for each in types)))
    for (code, title), members in sharing_a_quota.items():
        if (limit := world.quotas.get(code)) is None:
            continue
        now = sum(_nodes_after_up(group, world) * vcpus for group, vcpus in members)
        most = sum(group.size.maximum * vcpus for group, vcpus in members)
        for group, vcpus in members:
            live = _live_nodes(group, world)
            grows = group.size.desired > 0 and (
                group.is_new or (not group.size.autoscaled and group.size.desired > live)
            )
            overlap = live * vcpus if group.is_new and not arguments[group.name]["delete_before_replace"] else 0
            if grows and now > limit:
                need, when = now, "now"
            elif now + overlap > limit and overlap:
                need, when = now + overlap, "while the old group and its successor both run"
            elif most > limit:
                need, when = most, "at their largest"
            else:
                continue
            message = f"The fleet's groups need {need} vCPUs {when}; the quota {title} is {limit:.0f}."
            fix = f"request an increase of {code} in Service Quotas, or use fewer nodes."
            yield group.name, refuse("quota-too-low", "", message, fix, sure=when == "now")
