"""How a group gets exactly one driver, one toolkit and one device plugin.

Each choice of `install` in `config/values.py` has a module of that name here, with a `MODE`. No code outside this
package branches on the mode's name.
"""

from collections.abc import Iterator
from importlib import import_module
from typing import get_args

from ...amis.family import Family, Part, Sharing
from ...catalog.codes import error, warning
from ...config.args import NodeGroupArgs
from ...config.values import Install
from ...contract.findings import Finding
from .interface import InstallMode, name_parts

MODES: dict[str, type[InstallMode]] = {
    name: import_module(f".{name.replace('-', '_')}", __name__).MODE for name in get_args(Install) if name != "auto"
}


def choose_mode(args: NodeGroupArgs, family: Family) -> InstallMode:
    ships = family.ships if args["preinstalled"] is None else frozenset(map(Part, args["preinstalled"]))
    sharing = Sharing(args["time_slicing"], args["mps"], args["mig"])
    if args["install"] != "auto":
        return MODES[args["install"]](ships, sharing)
    candidates = (mode_class(ships, sharing) for mode_class in MODES.values())
    return next(mode for mode in candidates if mode.is_automatic_choice())


def explain_mode(args: NodeGroupArgs, family: Family, mode: InstallMode) -> str:
    image = "The custom image" if args["image_id"] is not None else family.title
    return f"{image} ships {name_parts(mode.ships)}, {mode.consequence()}."


def check_mode(args: NodeGroupArgs, family: Family, mode: InstallMode) -> Iterator[Finding]:
    if args["preinstalled"] is not None and args["image_id"] is None:
        message = f"`preinstalled` describes a custom image; {family.title}'s own ships {name_parts(family.ships)}."
        yield error("field-unsupported", "`preinstalled`", message, "set `image_id`, or remove `preinstalled`.")
    elif not mode.is_external:
        yield from _check_image_can_be_completed(family, mode)
        if Part.PLUGIN in family.ships - mode.ships:
            message = f"{family.title} runs a device plugin of its own, and validation cannot see whether yours does."
            yield warning("unverified", "`preinstalled`", message, "make sure that it is off, or list device-plugin.")


def _check_image_can_be_completed(family: Family, mode: InstallMode) -> Iterator[Finding]:
    # Each part needs those before it, so an image can ship only the first few.
    if mode.ships == frozenset(list(Part)[: len(mode.ships)]):
        yield from mode.check(family)
        return
    yield error(
        "install-impossible",
        "`preinstalled`",
        f"An image with only {name_parts(mode.ships)} cannot be completed: the toolkit needs a driver on the host, "
        "and the plugin needs both.",
        "list all that the image ships, or set `install` to external.",
    )
