"""Refuses a change that depends on a failed AWS lookup. An unchanged group does not depend on one."""

from collections.abc import Iterator

from ....catalog.codes import error, warning
from ....config.args import NodeGroupArgs
from ....config.deferred import is_known
from ....contract.findings import Finding
from ...facts import RESERVATIONS, ROUTE_TABLES, SUBNETS, AwsFacts
from ...machine.capacity import reservation_of
from ...machine.subnets import fits, needs_one_zone, wanted_zones
from . import held_tags
from .lineage import Lineage
from .model import ManagedGroup


def zones_of(subnet_ids: tuple[str, ...], lineage: Lineage, facts: AwsFacts) -> set[str]:
    """The subnets' zones, from EC2 or else from the tag of a node group in those subnets. Empty if neither knows."""
    if all(map(facts.zone_of, subnet_ids)):
        return facts.zones_of(subnet_ids)
    return {zone for live in lineage.in_subnets(subnet_ids) for zone in live.tags.get(held_tags.ZONES, "").split()}


def check(group: ManagedGroup, args: NodeGroupArgs, facts: AwsFacts) -> Iterator[Finding]:
    def refusal(action: str, path: str, decision: str, instead: str) -> Finding:
        message = f"{action} failed, and this change needs its answer to {decision}."
        return error("lookup-failed", path, message, f"grant it and run again, or {instead}.")

    subnet_ids, lineage = group.machine.network.subnet_ids, group.provisioning.lineage
    library_chooses_subnets = args["subnet_ids"] is None
    if (
        library_chooses_subnets
        and (failed := facts.failed & {SUBNETS, ROUTE_TABLES})
        and not lineage.in_subnets(subnet_ids)
    ):
        yield refusal(min(failed), "`zones`", "choose the subnets", "name them in `subnet_ids`")
    elif SUBNETS in facts.failed and _may_be_misplaced(group, args, facts):
        path = "`zones`" if library_chooses_subnets else "`subnet_ids`"
        yield refusal(SUBNETS, path, "put the nodes in the right zones", "name one subnet for each in `subnet_ids`")
    elif SUBNETS in facts.failed and args["zones"] and not zones_of(subnet_ids, lineage, facts):
        message = "The group's zones cannot be read, so it stays in its subnets, whatever `zones` says."
        yield warning(
            "lookup-failed", "`zones`", message, f"grant {SUBNETS}. If they differ, the group is then replaced."
        )
    if (
        RESERVATIONS in facts.failed
        and library_chooses_subnets
        and not args["zones"]
        and _reservation_is_unread(args, facts)
    ):
        if _takes_another_reservation(group, args, facts):
            yield refusal(RESERVATIONS, "`reservation_id`", "find the reservation's zone", "set `zones` to it")
        elif args["capacity"] == "capacity-block" and _grows_from_zero(group):
            instead = "set `zones` to the block's once it has started"
            yield refusal(RESERVATIONS, "`reservation_id`", "see whether the block has started", instead)


def _may_be_misplaced(group: ManagedGroup, args: NodeGroupArgs, facts: AwsFacts) -> bool:
    subnet_ids = group.machine.network.subnet_ids
    if zones := zones_of(subnet_ids, group.provisioning.lineage, facts):
        return not fits(args, zones, facts)
    # Neither EC2 nor the tag knows the zones, but the number of subnets and the launch template still say something.
    wanted = wanted_zones(args, facts) if args["subnet_ids"] is None else None
    count = len(subnet_ids)
    may_span_zones = needs_one_zone(args) and count > 1
    if group.provisioning.is_new or len(group.provisioning.lineage.groups) > 1:
        return bool(wanted) or may_span_zones
    template = facts.templates.get(group.provisioning.template_prefix)
    if may_span_zones and template and not template.needs_one_zone:
        return True
    has_every_subnet = count > 1 and set(subnet_ids) == set(facts.private_subnets or ())
    return wanted is not None and (len(wanted) > count or (len(wanted) == 1 and has_every_subnet))


def _reservation_is_unread(args: NodeGroupArgs, facts: AwsFacts) -> bool:
    return is_known(args["reservation_id"]) and reservation_of(args, facts) is None


def _takes_another_reservation(group: ManagedGroup, args: NodeGroupArgs, facts: AwsFacts) -> bool:
    template = facts.templates.get(group.provisioning.template_prefix)
    return group.provisioning.is_new or (template is not None and template.reservation_id != args["reservation_id"])


def _grows_from_zero(group: ManagedGroup) -> bool:
    return (
        group.provisioning.size.desired > 0
        and not group.provisioning.size.keeps_live_sizes
        and group.provisioning.lineage.running_nodes == 0
    )
