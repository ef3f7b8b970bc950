"""EFA: the network interfaces of each instance type, and which groups can have them."""

from collections.abc import Iterator

from ...catalog import gpus
from ...catalog.codes import error
from ...catalog.instances import InstanceType
from ...config.args import NodeGroupArgs
from ...contract.findings import Finding
from ..model import Interface
from ..naming import NEWEST_FORMAT


def interfaces(instance: InstanceType, template_format: int = NEWEST_FORMAT) -> tuple[Interface, ...]:
    """A primary interface for IP, and EFA on each card that has it."""
    # If a type has more cards than EFA interfaces, card 0 is the one without EFA.
    first = 1 if instance.network_cards > instance.efa_interfaces else 0
    others = [Interface(card, 0, efa=True) for card in range(1, first + instance.efa_interfaces)]
    if first == 1:
        return (Interface(0, 0, efa=False), *others)
    if template_format == 1:
        return (Interface(0, 0, efa=False), Interface(0, 1, efa=True), *others)
    # Pods get their addresses from card 0 alone, and a p5's has two slots. So EFA shares the primary interface.
    return (Interface(0, 0, efa=True), *others)


def choose(args: NodeGroupArgs, types: tuple[InstanceType, ...], template_format: int) -> tuple[Interface, ...]:
    if args["efa"] and types and types[0].efa_interfaces:
        return interfaces(types[0], template_format)
    return ()


def check(args: NodeGroupArgs, types: tuple[InstanceType, ...]) -> Iterator[Finding]:
    if not args["efa"]:
        return
    for instance in types:
        if gpus.series(instance.series).ultraserver:
            message = f"{instance.name} has an EFA layout of its own, which the catalog lacks."
            yield error("efa-unsupported", "`efa`", message, "remove `efa`.")
        elif not instance.efa_interfaces:
            fix = "use a larger size of the series, such as 8xlarge, or remove `efa`."
            yield error("efa-unsupported", "`efa`", f"{instance.name} has no EFA.", fix)
    by_layout: dict[tuple[Interface, ...], list[str]] = {}
    for instance in (each for each in types if each.efa_interfaces):
        by_layout.setdefault(interfaces(instance), []).append(instance.name)
    if len(by_layout) > 1:
        message = "The types have different EFA layouts, and all the nodes must have the same."
        choices = "; or ".join(", ".join(names) for names in by_layout.values())
        yield error("efa-unsupported", "`instance_types`", message, f"list only the types of one layout: {choices}.")
