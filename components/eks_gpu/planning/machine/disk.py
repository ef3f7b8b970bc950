"""A node's gp3 volumes."""

from collections.abc import Iterator

from ...amis.family import Family
from ...catalog.codes import error
from ...config.args import NodeGroupArgs
from ...contract.findings import Finding
from ..model import Disk

_BASE_IOPS, _BASE_THROUGHPUT = 3000, 125
FAST_THROUGHPUT = 600
"""What AWS recommends for parallel pulls. The base IOPS allow it."""


def choose(args: NodeGroupArgs, family: Family) -> tuple[Disk, ...]:
    starts_fast = args["fast_pull"] or args["disk_snapshot_id"] is not None
    throughput = args["disk_throughput"] or (FAST_THROUGHPUT if starts_fast else None)
    # gp3's default IOPS and throughput are left unset, so that setting them explicitly does not roll the nodes.
    data = Disk(
        family.data_device,
        args["kms_key_id"],
        size_gib=args["disk_size"],
        iops=None if args["disk_iops"] == _BASE_IOPS else args["disk_iops"],
        throughput=None if throughput == _BASE_THROUGHPUT else throughput,
        snapshot_id=args["disk_snapshot_id"],
    )
    if family.root_device == family.data_device:
        return (data,)
    # The root volume keeps the image's size, and is listed so that it is encrypted too.
    return (Disk(family.root_device, args["kms_key_id"]), data)


def check(args: NodeGroupArgs) -> Iterator[Finding]:
    size, iops = args["disk_size"], args["disk_iops"]
    limits = {
        "disk_size": (size, 20, 65536, "GiB, of which the image needs 20"),
        "disk_iops": (iops, _BASE_IOPS, min(80000, max(_BASE_IOPS, 500 * size)), "IOPS at this size"),
        "disk_throughput": (
            args["disk_throughput"],
            _BASE_THROUGHPUT,
            min(2000, (iops or _BASE_IOPS) // 4),
            "MiB/s at these IOPS",
        ),
    }
    for field, (value, least, most, unit) in limits.items():
        if value is not None and not least <= value <= max(least, most):
            message = f"The gp3 volume takes {least} to {max(least, most)} {unit}; this is {value}."
            yield error("disk-limit", f"`{field}`", message, "give a value in that range.")
