"""EFA: the network interfaces of each instance type, and which groups can have them."""

from collections.abc import Iterator

from ..catalog import gpus
from ..catalog.codes import refuse
from ..catalog.instances import InstanceType
from ..config.args import NodeGroupArgs
from ..validator.findings import Finding
from .model import Interface


def interfaces(instance: InstanceType) -> tuple[Interface, ...]:
    """One ordinary interface for IP, then an EFA-only one on each card that has EFA."""
    # Where there is a card more than EFA interfaces, it is card 0 that has none.
    first = 1 if instance.network_cards > instance.efa_interfaces else 0
    cards = range(first, first + instance.efa_interfaces)
    return (Interface(0, 0, efa=False), *(Interface(card, 0 if card else 1, efa=True) for card in cards))


def check(args: NodeGroupArgs, types: tuple[InstanceType, ...]) -> Iterator[Finding]:
    if not args["efa"]:
        return
    for instance in types:
        if gpus.series(instance.series).ultraserver:
            message = f"{instance.name} has an EFA layout of its own, which the catalog lacks."
            yield refuse("efa-unsupported", "`efa`", message, "remove `efa`.")
        elif not instance.efa_interfaces:
            fix = "use a larger size of the series, such as 8xlarge, or remove `efa`."
            yield refuse("efa-unsupported", "`efa`", f"{instance.name} has no EFA.", fix)
    if len({interfaces(instance) for instance in types if instance.efa_interfaces}) > 1:
        message = "The types have different EFA layouts, and a group has one launch template."
        yield refuse("efa-unsupported", "`instance_types`", message, "make one group for each type.")
