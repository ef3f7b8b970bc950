"""Faults that only the probe's report shows."""

from ...contract.findings import Severity
from ..entry import Entry

ENTRIES = (
    Entry(
        "gpu-wrong-answer",
        "A kernel ran without an error and gave the wrong answer, so the GPU corrupts data silently.",
        "Cordon the node now, distrust what it has computed, and replace the instance.",
    ),
    Entry(
        "gpu-not-visible",
        "The container sees fewer GPUs than it was allocated.",
        "If the GPUs are shared or partitioned, say so (time_slicing, mps or mig): several units can be one GPU. "
        "Otherwise compare with `nvidia-smi -L` on the host, and replace the instance if one is missing.",
    ),
    Entry(
        "nvidia-smi-missing",
        "The driver's libraries were injected into the container, but nvidia-smi is not on its PATH.",
        "Include `utility` in NVIDIA_DRIVER_CAPABILITIES, and check that the host has nvidia-smi.",
    ),
    Entry(
        "nvidia-smi-failed",
        "nvidia-smi is in the container but fails.",
        "Run it on the host. If it works there, use a validation image with glibc (not Alpine); "
        "if not, replace the instance.",
    ),
    Entry(
        "driver-call-crashed",
        "The process died inside a call to the NVIDIA driver.",
        "Look for Xid errors in the node's kernel log and replace the instance. If every node does this, the "
        "injected libraries do not suit the driver or the image: use another release.",
    ),
    Entry(
        "driver-differs-from-pin",
        "The running driver is not the pinned one. The GPU Operator never replaces a driver that the image ships.",
        "To choose the driver, set ami to ubuntu with no driver on the host, or pick a release that ships it.",
    ),
    Entry(
        "mig-slice-wrong",
        "The probe's GPU is not a slice of the MIG profile that was asked for.",
        "Bottlerocket makes one slice of the whole GPU when it does not know a profile. Choose another profile, a "
        "newer release, or ami al2023.",
    ),
    Entry(
        "gpu-in-use",
        "No kernel ran, because something else is using the GPU that the probe was given.",
        "If the GPUs are shared, say so (time_slicing or mps). Otherwise find the process with nvidia-smi on the "
        "host: a pod with NVIDIA_VISIBLE_DEVICES=all can use GPUs without requesting any.",
        heals=True,
    ),
    Entry(
        "mps-not-in-use",
        "The kernel ran without MPS, so pods that share this GPU would get no limits, or no GPU at all.",
        "Read the log of the MPS control daemon on the node, and restart it. If the device plugin is your own, "
        "configure it for MPS.",
        heals=True,
    ),
    Entry(
        "mps-unconfirmed",
        "The pod was pointed to MPS, but this driver cannot say whether the kernel ran under it.",
        "To have that checked, use a driver that supports CUDA 12.3 or later.",
        severity=Severity.WARNING,
    ),
    Entry(
        "mps-share-too-small",
        "One MPS share of the GPU's memory is too small for a CUDA context, although no other pod holds a GPU.",
        "Lower mps, so that a share has 512 MiB or more, or use time_slicing.",
        heals=True,
        explains=("cuda-out-of-memory",),
    ),
    Entry(
        "cluster-dns-unreachable",
        "A pod on the node cannot resolve the cluster's own names, so workloads there will not find Services.",
        "Let the GPU nodes' security group reach port 53, UDP and TCP, on the nodes that run CoreDNS. "
        "If it can, check that CoreDNS runs and that no NetworkPolicy blocks it.",
        severity=Severity.WARNING,
    ),
    Entry(
        "probe-interrupted",
        "The probe was stopped before it finished.",
        "Validate again. If it recurs, look for an eviction in the probe pod's events.",
        heals=True,
    ),
    Entry(
        "probe-no-result",
        "The probe ended without a full report, so the node is not proven.",
        "Check that validation.image has Python 3.11 or later with ctypes and glibc, for the node's architecture, "
        "and that the pod was not killed for memory.",
    ),
)
