"""Plans a pool for EKS Auto Mode, where AWS runs Karpenter, and chooses the image with its driver and plugin."""

from collections.abc import Iterator
from typing import Any, ClassVar, cast

from ...amis.family import Machine, UserData
from ...catalog.codes import error, error_if, finding, warning
from ...config.args import NodePoolArgs
from ...config.spelling import duration
from ...contract.findings import Finding
from ...contract.names import COMPUTE_TYPE_LABEL
from ..model import Image, PlannedMachine
from .pool import manifests
from .pool.model import Attachments, Json, Pool, RoleAccess
from .pool.provisioner import PoolProvisioner
from .remembered_image import ChosenImage

# The fields that AWS owns: the value that each must keep, and what AWS decides.
_OWNED_BY_AWS: dict[str, tuple[object, str]] = {
    **dict.fromkeys(("ami", "release", "image_id", "preinstalled", "kubernetes_version"), (None, "the image")),
    "driver_version": (None, "the driver"),
    "install": ("auto", "the driver, the toolkit and the device plugin"),
    **dict.fromkeys(("time_slicing", "mps", "mig"), (None, "the device plugin, which shares no GPU")),
    "user_data": (None, "how a node boots"),
    "fast_pull": (False, "how images are pulled, and already uses SOCI"),
    "disk_snapshot_id": (None, "the volumes' contents"),
    "imds_hop_limit": (1, "access to instance metadata"),
    "local_nvme": (False, "the local disks, which it uses when they are larger than `disk_size`"),
    "controller_role_arn": (None, "the controller"),
}
# A node's life and its drain, which AWS ends after a day, may not add up to more than 21 days.
_LONGEST_LIFE_HOURS = 480
_DISK_LIMITS = {"disk_size": 59000, "disk_iops": 16000, "disk_throughput": 1000}


class AutoMode(PoolProvisioner):
    name = "auto-mode"
    class_api_version = "eks.amazonaws.com/v1"
    class_kind = "NodeClass"
    access = RoleAccess(
        {"worker": "AmazonEKSWorkerNodeMinimalPolicy", "registry": "AmazonEC2ContainerRegistryPullOnly"},
        runs_cni=False,
        entry_type="EC2",
        access_policy="AmazonEKSAutoNodePolicy",
        passed_by_controller=False,
    )
    default_expiry = f"{_LONGEST_LIFE_HOURS}h"
    node_labels: ClassVar[dict[str, str]] = {COMPUTE_TYPE_LABEL: "auto"}

    @classmethod
    def with_defaults(cls, pool: NodePoolArgs) -> NodePoolArgs:
        unset = {field: value for field, (value, _) in _OWNED_BY_AWS.items()}
        return cast(NodePoolArgs, {**pool, **unset, "ami": "bottlerocket"})

    def choose_image(self, machine: Machine) -> ChosenImage:
        cluster = self.request.facts.cluster
        return ChosenImage(
            cluster.version if cluster else self.request.pinned_kubernetes, None, Image(is_owned_by_aws=True)
        )

    def user_data(self, described: Machine) -> UserData:
        return UserData("")

    def class_spec(self, described: Machine, machine: PlannedMachine, attachments: Attachments) -> Json:
        disk, interfaces = machine.disks[-1], manifests.network_interfaces(machine)
        own = {
            "ephemeralStorage": {"size": f"{disk.size_gib}Gi", **manifests.volume_fields(disk)},
            "advancedNetworking": {"networkInterfaces": interfaces} if interfaces else None,
            "advancedSecurity": {"fips": True} if described.fips else None,
        }
        return manifests.common_class_fields(machine, attachments) | manifests.without_empty(own)

    def check(self, group: Pool) -> Iterator[Finding]:
        yield from super().check(group)
        given: dict[str, Any] = dict(self.pool)
        for field, (unset, what) in _OWNED_BY_AWS.items():
            if given[field] != unset:
                fix = "remove it, or set `provisioner` to karpenter."
                yield error("field-unsupported", f"`{field}`", f"In Auto Mode, AWS owns {what}.", fix)
        for field, most in _DISK_LIMITS.items():
            if (given[field] or 0) > most:
                yield error("disk-limit", f"`{field}`", f"Auto Mode takes at most {most}.", "give a smaller value.")
        life = duration(given["expire_after"] or self.default_expiry)
        if life is None or life > _LONGEST_LIFE_HOURS * 3600:
            message = "Auto Mode ends a node within 21 days, of which the last is kept for draining it."
            yield error("invalid-value", "`expire_after`", message, "give at most 20d, or leave it unset.")
        if given["efa"]:
            message = "With fixed interfaces, an Auto Mode node's pods get only the addresses that it had at launch."
            yield warning("unverified", "`efa`", message, "check that your pods get addresses, or use karpenter.")
        yield from self._check_cluster(group)

    def _check_cluster(self, group: Pool) -> Iterator[Finding]:
        pools, is_new = self.request.facts.pools, group.provisioning.is_new
        if pools and not pools.is_from_state and self.class_kind not in pools.class_fields:
            yield finding(
                "provisioner-unavailable",
                "`provisioner`",
                "The cluster does not have Auto Mode turned on.",
                "turn it on where the cluster is defined, or set `provisioner` to karpenter.",
                severity=error_if(is_new and not pools.may_change),
            )
        if is_new and self.request.tags:
            message = "By default, the cluster's role may not put your tags on the instances that Auto Mode launches."
            yield warning("unverified", "`tags`", message, "give that role AWS's policy for custom tags in Auto Mode.")
