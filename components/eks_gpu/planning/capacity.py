"""How many nodes a group has, and how they are bought."""

from collections.abc import Iterator
from dataclasses import replace
from typing import cast

from ..catalog.codes import refuse, warn
from ..catalog.instances import InstanceType
from ..config.args import NodeGroupArgs
from ..config.deferred import known
from ..validator.findings import Finding
from . import held
from .held import Lineage
from .model import Size
from .world import Reservation, World

_MAX_NODES = 450


def reservation_of(args: NodeGroupArgs, world: World) -> Reservation | None:
    return world.reservations.get(cast(str, args["reservation_id"])) if known(args["reservation_id"]) else None


def asked(args: NodeGroupArgs) -> Size:
    least, most, desired = args["min_size"], args["max_size"], args["desired_size"]
    if least is None:
        least = 1 if desired is None else desired if most is None else min(1, desired)
    if most is None:
        most = max(1, least if desired is None else desired)
    return Size(least, most, least if desired is None else desired, autoscaled=desired is None and least < most)


def range_of(size: Size) -> str:
    return f"{size.minimum}-{size.maximum}"


def size(args: NodeGroupArgs, lineage: Lineage, reservation: Reservation | None, *, is_new: bool) -> Size:
    wanted = asked(args)
    block = args["capacity"] == "capacity-block"
    if block and reservation and not reservation.active:
        return replace(wanted, minimum=0, desired=0)
    if not wanted.autoscaled:
        return wanted
    # The tag is the range that Pulumi last sent. If either differs, the provider sends all three sizes again.
    current = lineage.current
    range_is_live = bool(
        current and range_of(wanted) == current.tags.get(held.RANGE) == f"{current.min_size}-{current.max_size}"
    )
    range_is_live &= not lineage.outgrown
    live = lineage.serving.desired_size if lineage.serving else 0
    # A new group starts with a node, so that it is validated.
    floor = 1 if (is_new or range_is_live) and not block else 0
    return replace(wanted, desired=min(max(live, floor, wanted.minimum), wanted.maximum), range_is_live=range_is_live)


def check(args: NodeGroupArgs, types: tuple[InstanceType, ...], world: World, *, is_new: bool) -> Iterator[Finding]:
    wanted = asked(args)
    if wanted.maximum < 1:
        yield refuse("size-range", "`max_size`", "EKS needs a `max_size` of 1 or more.", "set `desired_size` to 0.")
    elif not wanted.minimum <= wanted.desired <= wanted.maximum:
        given = {"min_size": args["min_size"], "desired_size": args["desired_size"], "max_size": args["max_size"]}
        sizes = ", ".join(f"`{field}` {value}" for field, value in given.items() if value is not None)
        path = "`max_size`" if args["desired_size"] is None else "`desired_size`"
        fix = "keep `min_size` <= `desired_size` <= `max_size`."
        yield refuse("size-range", path, f"The sizes are out of order: {sizes}.", fix)
    if wanted.maximum > _MAX_NODES:
        message = f"EKS's default quota is {_MAX_NODES} nodes in a group."
        yield warn("eks-limit", "`max_size`", message, "ask AWS to raise it, or split the group.")
    if args["capacity"] == "capacity-block":
        yield from _check_block(args, types)
    if args["reservation_id"] is not None:
        yield from _check_reservation(args, wanted, world, is_new=is_new)


def _check_block(args: NodeGroupArgs, types: tuple[InstanceType, ...]) -> Iterator[Finding]:
    if args["reservation_id"] is None:
        message = "A Capacity Block is used through its reservation."
        yield refuse("missing-field", "`reservation_id`", message, "set `reservation_id` to the block's cr- id.")
    for instance in types:
        if not instance.capacity_block:
            message, fix = (
                f"EC2 sells no Capacity Blocks for {instance.name}.",
                "use on-demand, or a p4, p5 or p6 type.",
            )
            yield refuse("capacity-block-unsupported", "`capacity`", message, fix, sure=instance.verified)


def _check_reservation(args: NodeGroupArgs, wanted: Size, world: World, *, is_new: bool) -> Iterator[Finding]:
    def mismatch(message: str, fix: str, *, sure: bool = True) -> Finding:
        return refuse("reservation-mismatch", "`reservation_id`", message, fix, sure=sure)

    reservation = reservation_of(args, world)
    if args["capacity"] == "spot":
        yield mismatch("Spot instances cannot use a reservation.", "remove it, or change `capacity`.")
    if len(args["instance_types"]) > 1:
        yield mismatch("A reservation is for one instance type.", "list only that type in `instance_types`.")
    elif reservation and reservation.instance_type != args["instance_types"][0]:
        yield mismatch(f"The reservation is for {reservation.instance_type}.", "use that type in `instance_types`.")
    if reservation and not reservation.active:
        message = "The Capacity Block is not running, so the group is held at zero nodes and cannot be validated."
        yield warn("reservation-inactive", "`reservation_id`", message, "run pulumi up again once it has started.")
    elif reservation and reservation.count < wanted.maximum:
        message = f"The reservation holds {reservation.count} instances; the group may have {wanted.maximum}."
        yield mismatch(message, "lower the group's size.", sure=reservation.count < wanted.desired)
    elif reservation is None and args["reservation_id"] in world.reservations:
        fix = "check the id. If the block has ended, set `desired_size` to 0 or remove the group."
        yield mismatch("EC2 has no such Capacity Block in this region.", fix, sure=is_new)
