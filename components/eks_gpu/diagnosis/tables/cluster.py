"""Faults that show in the cluster's objects rather than in an error text, so that only a check can raise them."""

from ...contract.findings import Severity
from ...contract.names import GATE_TAINT, GATED_LABEL, VERDICT_LABEL
from .. import sources
from ..entry import Entry

# kubectl reports an error for a node without the taint, so the selector leaves out those that the gate has let in.
RELEASE_COMMAND = f"kubectl taint nodes --selector '{GATED_LABEL},{VERDICT_LABEL}!=passed' {GATE_TAINT}:NoSchedule-"

_GROUP = (
    Entry(
        "too-few-nodes",
        "Fewer nodes joined the cluster than the group should have.",
        "Read the group's health issues (`aws eks describe-nodegroup`) and its Auto Scaling activity for a quota or "
        "capacity error. If the instances run, check their user data, role and route to the API server.",
    ),
    Entry(
        "group-shrank",
        "The group has fewer nodes than when it was last seen; an autoscaler may have removed some.",
        "Nothing, if an autoscaler owns the count. Otherwise read the group's Auto Scaling activity.",
        severity=Severity.WARNING,
    ),
    Entry(
        "no-nodes",
        "There is no node to validate, so nothing is proven.",
        "Check the selector. Once the group has nodes, change validation.revision or run `eks-gpu doctor`.",
        severity=Severity.WARNING,
    ),
    Entry(
        "selector-matches-nothing",
        "The selector matches no GPU node.",
        "Correct the selector. If the pool is at zero nodes, there is nothing to check.",
        severity=Severity.WARNING,
    ),
    Entry(
        "would-retire-unvalidated",
        "The new nodes are not all validated, and going on would delete the nodes that they replace.",
        "Make sure that the new group has nodes and that each has a free GPU, then run `pulumi up` again. "
        "To go on without proof, set validation.enabled to false for this update.",
    ),
    Entry(
        "validation-incomplete",
        "Not every node could be validated, and strict validation requires it.",
        "Fix what the warnings name and validate again, or turn strict off.",
    ),
    Entry(
        "probes-skipped",
        "This was a read-only check: no kernel ran, so no node is proven to work.",
        "Run `eks-gpu doctor` without --read-only.",
        severity=Severity.WARNING,
    ),
    Entry(
        "validation-interrupted",
        "The validation was stopped before it reached a verdict.",
        "Run it again. If nobody stopped it, look for an eviction in the validator pod's events.",
    ),
    Entry(
        "kubernetes-api-error",
        "The Kubernetes API did not answer a request that the validation needs.",
        "Check that the API server is reachable and that the caller has the rights to it, then try again.",
    ),
    Entry(
        "validator-crashed",
        "The validator hit an error of its own, so nothing is proven.",
        "Run it again. If the error stays, report it with the validator's log.",
    ),
)

_NODE = (
    Entry(
        "node-not-ready",
        "The node joined but is not ready for pods.",
        "Run `kubectl describe node`, and check the CNI's pod there and the subnet's free addresses.",
        heals=True,
    ),
    Entry(
        "launch-template-stale",
        "The node was started from a different version of the launch template, so the roll has not replaced it.",
        "Read the group's last update (`aws eks list-updates`): a PodDisruptionBudget or a lack of capacity can stop "
        "it. Remove the cause and roll the group again.",
        heals=True,
    ),
    Entry(
        "launch-template-unknown",
        "The node does not say which launch template version it came from, so a roll cannot be confirmed.",
        "Compare the instance's launch template version with the group's in the EC2 console.",
        severity=Severity.WARNING,
    ),
    Entry(
        "node-busy",
        "The node is in use, so no kernel ran on it.",
        "Nothing, if the workloads there are healthy. To prove the node, free a GPU and validate again.",
        severity=Severity.WARNING,
    ),
    Entry(
        "node-cordoned",
        "The node takes no new pods, so no kernel ran on it.",
        "To probe it as it is, run `eks-gpu doctor NODE`. Or uncordon it or remove the taint, and validate again.",
        severity=Severity.WARNING,
    ),
    Entry(
        "gpus-unchecked",
        "Some of the node's GPUs were not checked at all: no kernel ran on them, and their health could not be read.",
        "Free the GPUs and run `eks-gpu doctor NODE`, or run `nvidia-smi -q` in a pod that holds them.",
        severity=Severity.WARNING,
    ),
    Entry(
        "node-left",
        "The node left the cluster, or was being removed, during the validation.",
        "Nothing, if spot reclamation, a roll or a scale-down explains it.",
        severity=Severity.WARNING,
    ),
    Entry(
        "node-unfinished",
        "The validation ended before this node had a verdict.",
        "Fix any fault that another node has, and validate again.",
        severity=Severity.WARNING,
    ),
    Entry(
        "node-uses-dra",
        "No kernel ran: the node offers its GPUs through Dynamic Resource Allocation, which the probe cannot request.",
        "Test the node with a pod that has a ResourceClaim, or leave it out of the selector.",
        severity=Severity.WARNING,
    ),
)

_SOFTWARE = (
    Entry(
        "device-plugin-missing",
        "No NVIDIA device plugin runs on the node, so it advertises no GPU.",
        "Set install to auto, which adds a plugin where the image has none, or make your own plugin's DaemonSet "
        "select this node.",
        heals=True,
    ),
    Entry(
        "taint-not-tolerated",
        "A DaemonSet that the GPUs depend on selects the node but does not tolerate its taint, so it has no pod there.",
        "Add a toleration for the taint to that DaemonSet.",
    ),
    Entry(
        "device-plugin-doubled",
        "The node has more than one NVIDIA device plugin. They keep displacing each other at the kubelet.",
        "Keep one. To use the cluster's own plugin on a group, set `install: external`; otherwise keep that DaemonSet "
        "off the group's nodes with a node affinity. Bottlerocket has its own, so keep every plugin DaemonSet off it. "
        "Keep the GPU Operator off a node with the label nvidia.com/gpu.deploy.operands=false.",
    ),
    Entry(
        "device-plugin-outdated",
        "The node still runs an earlier device plugin.",
        "Run `kubectl rollout status` on the plugin's DaemonSet: a pod that is stuck on one node holds up the rest.",
        heals=True,
    ),
    Entry(
        "gpus-not-advertised",
        "The node advertises no GPU: no device plugin has registered one, or the plugin has marked all of them "
        "unhealthy.",
        "Read the device plugin's log (on Bottlerocket, the nvidia-k8s-device-plugin service's journal) and the "
        "kernel log. Check that the image is an NVIDIA variant whose driver supports this GPU.",
        (
            r"Allocatable\W(?=[\s\S]{0,600}?nvidia\.com/gpu\W?: *\W?0)"
            r"(?:(?!Allocated|System Info|Capacity)[\s\S]){0,600}?nvidia\.com/gpu\W?: *\W?0(?!\w)"
            r"(?![\s\S]{0,120}nvidia\.com/(?:gpu\.shared|mig-))",
            r"GPU resources are not discovered by the node",
            r"unable to find any allocatable GPU resource",
            r"Failed to start (?:nvidia-k8s-device-plugin\.service - )?Start NVIDIA kubernetes device plugin",
        ),
        ("Allocatable:   cpu: 4   nvidia.com/gpu: 0",),
        printed_by=(sources.KUBERNETES, sources.OPERATOR, sources.BOTTLEROCKET),
        heals=True,
        explains=("gpu-unschedulable", "operator-validation-failing"),
    ),
    Entry(
        "gpu-count-mismatch",
        "The node advertises a different number of GPUs than its instance type and sharing imply.",
        "If the count is a multiple or a fraction of the expected one, make the plugin's sharing settings and the "
        "group's agree. Otherwise a GPU is missing or unhealthy: replace the instance.",
        heals=True,
    ),
    Entry(
        "gpu-resource-renamed",
        "The node advertises its GPUs under another name, so pods that request nvidia.com/gpu cannot use them.",
        "Set renameByDefault (on Bottlerocket, rename-by-default) to false, and use the single MIG strategy.",
    ),
    Entry(
        "mig-not-applied",
        "The MIG manager has not partitioned the node's GPUs.",
        "Read the log of the nvidia-mig-manager pod on the node, and check that the GPU offers the profile.",
        heals=True,
    ),
    Entry(
        "mig-manager-failed",
        "The MIG manager reports a failure on a node whose GPUs are meant to stay whole.",
        "Nothing, if the node passed. The cause is in the log of the nvidia-mig-manager pod on the node.",
        severity=Severity.WARNING,
    ),
    Entry(
        "pod-refused",
        "The cluster refuses to create a pod that is needed.",
        "Exempt the namespace from the policy or quota that is named, or repair the webhook if it does not answer.",
    ),
    Entry(
        "efa-count-mismatch",
        "The node advertises a different number of EFA devices than its instance type has.",
        "Check that the EFA device plugin runs on the node, and that the instance has its EFA interfaces.",
        heals=True,
    ),
)

_PROBE = (
    Entry(
        "probe-refused",
        "The cluster refused the probe pod.",
        "Exempt the validation's namespace from the policy or quota that is named, or fix the node's device plugin "
        "if the kubelet refused it.",
    ),
    Entry(
        "probe-not-started",
        "The probe pod did not start on the node.",
        "Check that the node can pull the validation image and start pods; raise the timeout if it is merely slow.",
        heals=True,
    ),
    Entry(
        "validation-timed-out",
        "Time ran out before the node's probe ended.",
        "Raise the timeout. A probe takes seconds, so if it had minutes, look for Xid errors in the node's kernel log.",
        heals=True,
    ),
    Entry(
        "probe-stuck",
        "The probe started but never ended, which points to a GPU or driver that does not answer.",
        "Look for Xid errors in the node's kernel log, and replace the instance.",
    ),
)

_GATE = (
    Entry(
        "node-held",
        "The node is held, so no workload can start on it.",
        "Read the node's events and its annotation eks-gpu/health (`kubectl describe node`). It is released when a "
        "probe passes: the fleet's controller tries by itself, and so does the next `pulumi up`.",
        heals=True,
    ),
    Entry(
        "node-failed-earlier",
        "The node is marked as failed, and its record does not say why.",
        "If the fault has been fixed, five probes that pass in a row clear it. Otherwise replace the instance.",
    ),
    Entry(
        "fault-not-cleared",
        "The node has failed before, and has not been cleared since.",
        "Free its GPUs, so that a probe can get the one that failed, or replace the instance.",
        severity=Severity.WARNING,
    ),
    Entry(
        "record-not-written",
        "The verdict could not be written on the node, so the node is neither held nor released by it.",
        "Let the validator's ServiceAccount patch nodes. The usual obstacle is an admission policy or a webhook.",
        severity=Severity.WARNING,
    ),
    Entry(
        "gate-down",
        "The fleet's controller is not running, so no held node is let in, and new gated nodes stay held.",
        "Read the events and the log of the Deployment `gate` in the fleet's validation namespace. It needs a node "
        "without GPUs; if those are tainted, set system_tolerations. To release the "
        f"new nodes without it, run `{RELEASE_COMMAND}`.",
    ),
    Entry(
        "controller-unchecked",
        "The Kubernetes API could not be read, so it is not known whether the fleet's controller runs.",
        "Check that the Deployment `gate` in the fleet's validation namespace is ready.",
        severity=Severity.WARNING,
    ),
    Entry(
        "records-unread",
        "The Kubernetes API could not be read, so the report says nothing of faults found since the last validation.",
        "Run `kubectl get nodes --selector eks-gpu/validation=failed`.",
        severity=Severity.WARNING,
    ),
    Entry(
        "gate-could-not-look",
        "The gate could not prove the node, for a cause that says nothing about its GPUs.",
        "Fix the cause that follows. The controller tries again by itself.",
        severity=Severity.WARNING,
    ),
)

_OPERATOR = (
    Entry(
        "operator-already-installed",
        "The cluster already has a GPU Operator, and it can have only one.",
        "Set install to external to use that operator, or remove it first.",
        (r"ClusterPolicy \S{1,60} (?:in namespace \S{1,60} )?exists and cannot be imported",),
        ('ClusterPolicy "cluster-policy" exists and cannot be imported into the current release',),
        printed_by=(sources.reported("Helm"),),
    ),
    Entry(
        "operator-crds-stale",
        "The GPU Operator's CRDs are missing, or are an earlier operator's, which Helm keeps. They lack settings that "
        "this version needs.",
        "Update them from the chart's crds folder, then run `pulumi up` again.",
        (
            r"ValidationError\(ClusterPolicy\.spec\S{0,80} (?:unknown|missing required) field",
            r"no matches for kind \W?(?:ClusterPolicy|NVIDIADriver)",
            r"spec\.(?:driver|toolkit|devicePlugin|cdi|gds|gdrcopy)\S{0,60}: field not declared in schema",
            r"unable to retrieve the complete list of server APIs: nvidia\.com/",
        ),
        ('ValidationError(ClusterPolicy.spec): unknown field "cdi"',),
        printed_by=(sources.reported("Helm"),),
    ),
    Entry(
        "operator-would-take-over",
        "The GPU Operator would take over a GPU node that is not this fleet's, and could give it a second "
        "driver, toolkit or plugin.",
        "Give those nodes, and the groups that create them, the label nvidia.com/gpu.deploy.operands=false.",
    ),
    Entry(
        "operator-profile-in-use",
        "A node of this fleet depends on the operator's present settings, and the new ones would change its driver, "
        "toolkit or plugin while it serves.",
        "Do it in two updates: first remove the groups that use the operator, or move them to a mode without it; "
        "then add the new ones.",
    ),
    Entry(
        "operator-needs-cpu-node",
        "No ready node without a GPU accepts the GPU Operator's controllers, which must run before the GPU nodes "
        "exist and after they are gone.",
        "Add a small CPU node group, or put the taints of an existing one in system_tolerations.",
        heals=True,
    ),
)

ENTRIES: tuple[Entry, ...] = (*_GROUP, *_NODE, *_SOFTWARE, *_PROBE, *_GATE, *_OPERATOR)
