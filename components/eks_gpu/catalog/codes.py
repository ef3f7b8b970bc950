"""Every finding that can be raised before anything is created. The codes are public and never change."""

from ..contract.findings import Finding, Severity

# Errors that depend on a fact that can go stale, or on a lookup. `allow` turns them into warnings.
ALLOWABLE = {
    "add-on-missing": "An Auto Mode cluster lacks the network add-ons that other nodes need.",
    "ami-unavailable": "AWS publishes no such image for that Kubernetes version.",
    "aws-auth-overwritten": "The tool that owns the cluster's `aws-auth` may drop the node role from it.",
    "bottlerocket-too-old": "A setting is newer than the pinned Bottlerocket release.",
    "capacity-block-unsupported": "EC2 sells no Capacity Blocks for the instance type.",
    "cuda-unsupported": "The driver does not support `min_cuda_version` natively.",
    "disk-limit": "The disk's size, IOPS or throughput is outside gp3's limits.",
    "driver-incompatible": "The driver is too old or too new for the GPU.",
    "eks-limit": "A count or a length exceeds a limit of EKS or EC2.",
    "gpu-unsupported": "The image cannot drive that GPU.",
    "image-mismatch": "A custom image's name, architecture or root device does not fit the group.",
    "karpenter-missing": "The cluster runs no Karpenter, or one that is too old.",
    "kubernetes-skew": "The nodes' Kubernetes version does not suit the cluster's.",
    "kubernetes-unsupported": "The Kubernetes version is outside what EKS supports.",
    "mig-profile-ignored": "The image would not make that MIG profile, although the GPU has it.",
    "monitoring-agent-starved": "Taints keep the dcgm-server of AWS's node monitoring agent off the nodes.",
    "mps-limit": "More MPS replicas than the GPU allows.",
    "name-in-use": "Another stack or fleet has a group or a pool of that name on the cluster.",
    "node-repair-unsafe": "Taints starve the monitoring agent, so repair replaces healthy nodes or misses faulty ones.",
    "node-role-shared": "A pool has the role of a group, and would lose its access when that group is removed.",
    "nvme-unavailable": "`local_nvme` is set for a type without local disks.",
    "operator-in-use": "The operator would change under a group or a pool, and no canary can try that first.",
    "operator-version": "The operator's version is unknown, or does not suit the Kubernetes version.",
    "quota-too-low": "The account's vCPU quota does not cover the groups.",
    "release-broken": "The pinned release is known to be broken.",
    "release-not-found": "AWS has no such release in this region.",
    "rename-suspected": "One update adds a group or a pool, and removes another that has nodes.",
    "security-groups-clash": "More than one of the nodes' security groups carries the cluster's tag.",
    "snapshot-unusable": "The snapshot is not in this region, is not complete, or is larger than `disk_size`.",
    "tags-not-allowed": "The cluster's role may not put your tags on Auto Mode's instances.",
    "type-not-offered": "EC2 does not offer the instance type in the group's zones.",
    "user-data-ignored": "Karpenter or nodeadm would drop a setting of `user_data`.",
}

OTHERS = {
    "ambiguous-project": "The stack file has a fleet's keys under more than one project's prefix.",
    "ambiguous-value": "An unquoted number would lose digits on its way through Pulumi.",
    "ami-driverless": "The AMI type has no NVIDIA driver.",
    "ami-end-of-life": "The AMI family gets no more updates.",
    "ami-not-found": "The image does not exist in this region, or is not shared with this account.",
    "architecture-mismatch": "The instance types do not share one architecture with each other and the image.",
    "autonaming-unsafe": "`pulumi:autonaming` would delete a node group before its successor exists.",
    "autoscaler-mixed-types": "An autoscaled group's types advertise different GPU counts.",
    "block-in-use": "The change would take the nodes of a group or a pool on a Capacity Block.",
    "canary-not-passed": "No canary has passed for a change, so the nodes that serve do not get it.",
    "canary-skipped": "The pool starts no canary, so `up` proves nothing about it.",
    "cli-too-old": "This version of the Pulumi CLI would corrupt the stack's state.",
    "cluster-not-found": "The cluster cannot be read.",
    "cluster-unread": "The Kubernetes API cannot be read. A preview goes on without it, and `up` changes nothing.",
    "controller-role-unknown": "Karpenter's IAM role cannot be found, so it cannot be allowed to pass the node role.",
    "desired-size-in-range": "`desired_size` is set together with a range, although an autoscaler owns the count.",
    "device-plugin-doubled": "A device plugin that is already in the cluster would also run on the new nodes.",
    "drain-blocked": "The pods of a replaced node group cannot be evicted, so it stays, and nothing is deleted.",
    "driver-not-managed": "`driver_version` is set where the library does not install the driver.",
    "driver-unlisted": "NVIDIA does not list that driver version for the operator.",
    "duplicate-key": "A key appears twice, perhaps in two spellings.",
    "earlier-form-unknown": "What a pool's older nodes need is not known, so an update might delete it.",
    "efa-unsupported": "The instance types or the image cannot use EFA as asked.",
    "external-beside-operator": "`install: external` is used in a fleet that installs the operator.",
    "fast-start-ineffective": "`fast_pull` or `disk_snapshot_id` may save no time with the group's other fields.",
    "field-unsupported": "A field has no effect, or cannot work, with this image or with the other fields.",
    "file-unreadable": "The file cannot be opened. Or a stack file is not YAML, or is too large or too deep.",
    "gate-needs-toleration": "With `install: external`, your own NVIDIA pods must tolerate the gate's taint.",
    "install-impossible": "The install mode would leave a driver, toolkit or plugin missing or doubled.",
    "invalid-label": "Kubernetes, EKS or the library does not accept the label.",
    "invalid-tag": "AWS or the library does not accept the tag.",
    "invalid-taint": "Kubernetes or EKS does not accept the taint.",
    "invalid-user-data": "The user data cannot be merged in.",
    "invalid-value": "A value has the wrong type or form.",
    "kubernetes-version-unknown": "Offline and without a Kubernetes version, some checks cannot run.",
    "lookup-failed": "An AWS lookup was denied or failed.",
    "mig-unsupported": "The GPU has no MIG, or not that profile.",
    "mirror-missing": "Some registries have a mirror and others do not.",
    "monitoring-agent-missing": "`node_repair` is on, but no monitoring agent reports GPU faults to it.",
    "missing-field": "A required field is absent.",
    "mocks-incomplete": "In a unit test, the mocks lack an answer that the library needs.",
    "node-group-failed": "EKS could not create the node group, so it is replaced.",
    "node-group-leftover": "More than one physical node group exists for a group.",
    "node-group-missing": "The node group was deleted outside Pulumi.",
    "node-role-not-admitted": "A pool's node role does not exist, has no access entry, or cannot be given one.",
    "object-missing": "Someone has deleted a Kubernetes object or an access entry that a group or a pool needs.",
    "not-nvidia": "The instance type has no NVIDIA GPU.",
    "operator-profiles-differ": "Two groups, or a pool before and after a change, need different operator profiles.",
    "operator-unsupported-os": "NVIDIA does not support its operator with that OS.",
    "operator-values-conflict": "`operator.values` overrides a setting that the library must own.",
    "output-not-allowed": "An Output or a secret is given for a field that must be plain.",
    "plugin-change-planned": "A group's serving nodes get a new image of a plugin, once a canary has passed.",
    "policies-deferred": "A pool's role gets its new policies only once the canary has passed.",
    "pool-edited": "Someone has edited a pool's NodePool, node class or DaemonSet.",
    "pool-nodes-replaced": "The change replaces nodes of a pool.",
    "pool-not-ready": "A pool's NodePool or node class is not Ready, so it can start no node.",
    "pool-still-moving": "A pool's nodes still have a role or a group that was replaced, so nothing is deleted.",
    "provider-needed": "The AWS provider's credentials cannot be reproduced for Kubernetes.",
    "provisioner-changed": "A pool cannot take the name of a deployed group, or change its provisioner.",
    "provisioner-unavailable": "The cluster lacks what the pool's provisioner needs.",
    "release-drift": "The nodes run a newer release or Kubernetes version than the pinned one.",
    "release-outdated": "`eks-gpu outdated`: AWS has a newer release than the nodes run.",
    "release-rollback": "The pin is older than what the nodes run, and EKS cannot roll back.",
    "release-unknown": "`eks-gpu outdated`: the image is not a published one, so it cannot be compared.",
    "reservation-full": "The reservation has no room for a canary, or for a group's successor.",
    "reservation-inactive": "The Capacity Block is not running, so the group stays at zero nodes.",
    "reservation-mismatch": "The reservation does not fit the group.",
    "resize-deferred": "A new range waits for the next `up`, because this one rolls the nodes.",
    "retirement-refused": "No successor has passed, so the update deletes nothing.",
    "roll-incomplete": "EKS did not finish an earlier roll, so the nodes are not what the stack says.",
    "roll-may-upgrade": "A roll may take the nodes to the cluster's Kubernetes version.",
    "roll-planned": "The change replaces a group's nodes, once a canary has passed.",
    "roll-unvalidated": "The canary is off, so EKS rolls the nodes before the new ones can be validated.",
    "secret-in-state": "A secret cannot be kept encrypted in Pulumi's state.",
    "sharing-conflict": "The sharing fields cannot be combined.",
    "sharing-not-counted": "Karpenter counts physical GPUs, so it buys too many nodes for a pool that shares them.",
    "size-drift": "The group's range was changed outside Pulumi.",
    "size-range": "The sizes are out of order, or a pool has more nodes than its `max_size`.",
    "subnets-unusable": "No subnets fit the group.",
    "successor-shrank": "A new node group is smaller than the one that it is to replace.",
    "tags-deferred": "A pool's instances get changed tags with the next change that replaces them.",
    "taint-needs-toleration": "Your own pods that a node needs must tolerate the canary's taint.",
    "template-outdated": "A deployed group lacks a fix that would roll its nodes.",
    "unknown-instance-type": "Neither the catalog nor EC2 knows the instance type.",
    "unknown-key": "A key is misspelt or does not exist.",
    "unverified": "The combination depends on a fact that could not be verified.",
    "usage-error": "A command was called wrongly, or lacks something that it needs to start.",
    "validation-outdated": "The last validation was for other nodes, because `--target` left the Job out.",
}

CODES = ALLOWABLE | OTHERS
ONLY_WARNINGS = {
    *("plugin-change-planned", "policies-deferred", "pool-nodes-replaced", "tags-deferred"),
    *("ami-end-of-life", "autoscaler-mixed-types", "canary-skipped"),
    *("desired-size-in-range", "driver-unlisted", "fast-start-ineffective", "gate-needs-toleration"),
    *("kubernetes-version-unknown", "mirror-missing", "node-group-failed", "node-group-leftover"),
    *("operator-unsupported-os", "release-drift", "release-outdated", "release-unknown"),
    *("reservation-inactive", "resize-deferred", "roll-may-upgrade", "roll-unvalidated"),
    *("sharing-not-counted", "size-drift", "taint-needs-toleration", "template-outdated"),
    *("unverified", "validation-outdated", "roll-planned", "monitoring-agent-missing"),
}


def finding(code: str, path: str, message: str, fix: str, *, severity: Severity) -> Finding:
    if code not in CODES:
        raise KeyError(code)
    return Finding(severity, code, path, message, fix)


def error(code: str, path: str, message: str, fix: str) -> Finding:
    return finding(code, path, message, fix, severity=Severity.ERROR)


def warning(code: str, path: str, message: str, fix: str) -> Finding:
    return finding(code, path, message, fix, severity=Severity.WARNING)


def error_if(condition: bool) -> Severity:
    """An error if `condition` holds, else a warning: for example for an unverified fact, or for a deployed group."""
    return Severity.ERROR if condition else Severity.WARNING
