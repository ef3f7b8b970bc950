"""Whether the account can launch the groups: zones and quotas."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from ..catalog.codes import refuse
from ..catalog.instances import VCPU_QUOTAS
from ..config.args import NodeGroupArgs
from ..validator.findings import Finding
from . import hardware
from .model import Build, GroupPlan, build_of
from .world import World


def quota_of(args: NodeGroupArgs) -> tuple[str, str] | None:
    """The code and the name of the one quota that the group draws on. Reserved capacity is counted when reserved."""
    letters = {name[0] for name in args["instance_types"]}
    if args["reservation_id"] is not None or len(letters) > 1:
        return None
    return VCPU_QUOTAS.get((letters.pop(), args["capacity"] == "spot"))


def check_offerings(group: GroupPlan, world: World) -> Iterator[Finding]:
    build = build_of(group)
    offered = {name: world.offerings.get(name) for name in build.instance_types}
    zones = set(filter(None, map(world.zone_of, build.subnet_ids)))
    for name, where in offered.items():
        if where is not None and zones - where:
            # EKS can launch another of the group's types there, and a group that exists is not stopped.
            unserved = zones.difference(*(zones if other is None else other for other in offered.values()))
            yield refuse(
                "type-not-offered",
                "`instance_types`",
                f"EC2 does not offer {name} in {', '.join(sorted(zones - where))}.",
                f"set `zones` to some of {', '.join(sorted(where))}." if where else "use another type or region.",
                sure=build.is_new and bool(unserved),
            )


def _live_nodes(name: str, world: World) -> int:
    working = (group for group in world.live.get(name, ()) if group.status != "CREATE_FAILED")
    return max((group.desired_size for group in working), default=0)


def _nodes_after_up(name: str, build: Build, world: World) -> int:
    return _live_nodes(name, world) if build.size.range_is_live and not build.is_new else build.size.desired


def check_quotas(
    groups: Mapping[str, GroupPlan], arguments: Mapping[str, NodeGroupArgs], world: World
) -> Iterator[tuple[str, Finding]]:
    """Each finding with the name of its group. What else runs in the account is not counted."""
    sharing_a_quota = defaultdict(list)
    for name in groups:
        if (quota := quota_of(arguments[name])) and (types := hardware.resolve(arguments[name], world)):
            sharing_a_quota[quota].append((name, build_of(groups[name]), min(each.vcpus for each in types)))
    for (code, title), members in sharing_a_quota.items():
        if (limit := world.quotas.get(code)) is None:
            continue
        now = sum(_nodes_after_up(name, build, world) * vcpus for name, build, vcpus in members)
        most = sum(build.size.maximum * vcpus for _, build, vcpus in members)
        for name, build, vcpus in members:
            live = _live_nodes(name, world)
            grows = build.size.desired > 0 and (
                build.is_new or (not build.size.autoscaled and build.size.desired > live)
            )
            overlap = live * vcpus if build.is_new and not arguments[name]["delete_before_replace"] else 0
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
            yield name, refuse("quota-too-low", "", message, fix, sure=when == "now")
