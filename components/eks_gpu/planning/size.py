"""How many nodes a group has."""

from collections.abc import Iterator
from dataclasses import replace

from ..catalog.codes import refuse, warn
from ..config.args import NodeGroupArgs
from ..validator.findings import Finding
from . import held
from .held import Lineage
from .model import Size
from .world import Reservation

_MAX_NODES = 450


def asked(args: NodeGroupArgs) -> Size:
    least, most, desired = args["min_size"], args["max_size"], args["desired_size"]
    if least is None:
        least = 1 if desired is None else desired if most is None else min(1, desired)
    if most is None:
        most = max(1, least if desired is None else desired)
    return Size(least, most, least if desired is None else desired, autoscaled=desired is None and least < most)


def range_of(size: Size) -> str:
    return f"{size.minimum}-{size.maximum}"


def choose(args: NodeGroupArgs, lineage: Lineage, reservation: Reservation | None, *, is_new: bool) -> Size:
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
    live = held.live_size(lineage.groups)
    # A new group starts with a node, so that it is validated.
    floor = 1 if (is_new or range_is_live) and not block else 0
    return replace(wanted, desired=min(max(live, floor, wanted.minimum), wanted.maximum), range_is_live=range_is_live)


def check(args: NodeGroupArgs) -> Iterator[Finding]:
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
