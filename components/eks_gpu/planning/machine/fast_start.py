"""`fast_pull` and `disk_snapshot_id`: whether the image has them, and whether they would save any time."""

from collections.abc import Iterator

from ... import amis
from ...amis.family import FastPull, Machine
from ...catalog.codes import error, warning
from ...catalog.releases import build_of
from ...config.deferred import is_known
from ...config.spelling import either
from ...contract.findings import Finding
from ..group_request import GroupRequest, RememberedSettings
from .disk import FAST_THROUGHPUT


def check(request: GroupRequest, machine: Machine, remembered: RememberedSettings) -> Iterator[Finding]:
    args, family = request.args, request.family
    if args["fast_pull"] and family.fast_pull:
        # A group without a pin keeps the release that it has, for as long as its Kubernetes version stays.
        live = request.facts.live.get(request.name, ())
        keeps_release = any(
            (each.release, each.version) == (remembered.image_id, remembered.kubernetes) for each in live
        )
        running = remembered.image_id if keeps_release and not machine.custom_image else None
        yield from _check_fast_pull(request, machine, family.fast_pull, machine.release or running)
    elif args["fast_pull"]:
        others = either(each.name for each in amis.FAMILIES if each.fast_pull)
        message = f"{family.title} cannot pull images in parallel."
        yield error("field-unsupported", "`fast_pull`", message, f"remove it, or set `ami` to {others}.")
    if args["disk_snapshot_id"] is not None:
        yield from _check_snapshot(request)


def _check_fast_pull(
    request: GroupRequest, machine: Machine, limits: FastPull, release: str | None
) -> Iterator[Finding]:
    family = request.family

    def is_before(first: str) -> bool:
        return release is not None and build_of(family.name, release) < build_of(family.name, first)

    if is_before(limits.since):
        message = f"`fast_pull` needs {family.title} {limits.since} or later; the nodes would run {release}."
        yield error(limits.too_old_code, "`fast_pull`", message, "pin a newer `release`; eks-gpu releases lists them.")
        return
    local_since = limits.on_karpenters_local_disks_since if request.pool else limits.on_local_disks_since
    if machine.local_nvme and is_before(local_since):
        message = f"Before {local_since}, images that are pulled in parallel stay on the EBS volume."
        yield warning("fast-start-ineffective", "`local_nvme`", message, "pin a newer `release`.")
    throughput = request.args["disk_throughput"] or FAST_THROUGHPUT
    if throughput < FAST_THROUGHPUT and (not machine.local_nvme or is_before(local_since)):
        message = f"Below {FAST_THROUGHPUT} MiB/s, a parallel pull can be slower than an ordinary one."
        yield warning("fast-start-ineffective", "`disk_throughput`", message, "raise it, or leave it unset.")
    if small := [instance.name for instance in machine.types if instance.vcpus < limits.least_vcpus]:
        message = f"{family.title} ignores `fast_pull` below {limits.least_vcpus} vCPUs, as on {either(small)}."
        yield warning("fast-start-ineffective", "`fast_pull`", message, "use a larger type.")


def _check_snapshot(request: GroupRequest) -> Iterator[Finding]:
    args, family, path = request.args, request.family, "`disk_snapshot_id`"
    if family.data_device == family.root_device:
        message = f"{family.title} keeps container images on its root volume, which comes from the AMI."
        yield error("field-unsupported", path, message, "set `ami` to bottlerocket, or bake them into an `image_id`.")
        return
    if args["local_nvme"]:
        message = "With `local_nvme`, containerd uses the empty local disks, which may hide the snapshot's images."
        yield warning("fast-start-ineffective", path, message, "keep one of the two.")
    elif args["fast_pull"]:
        message = "With `fast_pull`, images that another snapshotter has unpacked may be pulled again."
        yield warning(
            "fast-start-ineffective", path, message, "keep one of the two, or build the snapshot with SOCI on."
        )
    snapshot_id = str(args["disk_snapshot_id"]) if is_known(args["disk_snapshot_id"]) else ""
    if snapshot_id not in request.facts.snapshots:
        return
    if (snapshot := request.facts.snapshots[snapshot_id]) is None:
        message = f"{snapshot_id} is not in this region, or is not shared with this account. No node could start."
        yield error("snapshot-unusable", path, message, "copy it here with aws ec2 copy-snapshot, or remove it.")
    elif snapshot.state != "completed":
        yield error("snapshot-unusable", path, f"{snapshot_id} is {snapshot.state}.", "use a completed snapshot.")
    elif snapshot.size_gib > args["disk_size"]:
        message = f"{snapshot_id} is of a {snapshot.size_gib} GiB volume, and a volume cannot be smaller."
        yield error("snapshot-unusable", "`disk_size`", message, f"set `disk_size` to {snapshot.size_gib} or more.")
