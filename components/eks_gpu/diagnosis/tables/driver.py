"""Faults of the kernel module, its libraries and NVML."""

from .. import sources
from ..entry import Cause, Entry, Evidence
from .pods import DRIVER_READY, GPU_IN_USE, POD_FAILURES, REGISTERED

NVML_CODES = {
    9: "driver-not-loaded",
    10: "gpu-hung",
    15: "gpu-lost",
    16: "gpu-needs-reset",
    17: "gpu-access-denied",
    4: "gpu-access-denied",
    18: "driver-library-mismatch",
    28: "gpu-not-found",
    999: "nvml-unknown-error",
}

_VAGUE = ("nvml-error", "nvidia-smi-failed", "cuda-error", "cuda-unavailable", "gpu-container-failed")
_SYMPTOMS = (*_VAGUE, "operator-validation-failing", *POD_FAILURES)
_DRIVER_WORKS = (*REGISTERED, *DRIVER_READY)


def advertises_gpus(evidence: Evidence) -> bool:
    return bool(evidence.advertised_gpus)


def _has_no_operator(evidence: Evidence) -> bool:
    return evidence.under_operator is False


def _is_bottlerocket(evidence: Evidence) -> bool:
    return "bottlerocket" in evidence.os_image.lower()


def is_not_bottlerocket(evidence: Evidence) -> bool:
    return bool(evidence.os_image) and not _is_bottlerocket(evidence)


ENTRIES = (
    Entry(
        "driver-library-mismatch",
        "The NVIDIA libraries and the loaded kernel module are of different versions.",
        "Run nvidia-smi on the host. If it fails there too, replace the node, and keep driver packages out of user "
        "data and automatic upgrades. If it works, `ldconfig -p | grep libcuda` in the container shows the image's "
        "own library: take its folder off LD_LIBRARY_PATH and ld.so.conf.",
        (
            r"Driver/library version mismatch",
            r"NVRM: API mismatch",
            r"unsupported display driver / cuda driver combination",
            r"CUDA_ERROR_SYSTEM_DRIVER_MISMATCH",
            r"cudaErrorSystemDriverMismatch",
            r"LIB_RM_VERSION_MISMATCH",
            r"NVMLError_LibRmVersionMismatch",
            r"kernel version \S+ does not match DSO version",
        ),
        (
            "Failed to initialize NVML: Driver/library version mismatch",
            "Error 803: system has unsupported display driver / cuda driver combination",
        ),
        printed_by=(sources.NVIDIA_SMI, sources.CUDA, sources.KERNEL_MODULE),
        causes=(
            Cause(
                "the host's driver was upgraded without a reboot",
                _is_bottlerocket,
                shown_by=(r"NVRM: API mismatch", r"unattended-upgrade"),
            ),
            Cause(
                "the container image has its own libcuda, as in /usr/local/cuda/compat, and loads that first",
                shown_by=(r"cuda[\d.-]{0,8}/compat", r"unsupported display driver"),
            ),
            Cause(
                "the operator added a second driver to the host's",
                _has_no_operator,
                fix="Where the image ships the driver, turn the operator's off.",
            ),
        ),
        explains=_SYMPTOMS,
    ),
    Entry(
        "driver-not-loaded",
        "The NVIDIA libraries cannot reach a running driver.",
        "Run nvidia-smi on the host. If it works, make the pod request nvidia.com/gpu, or run it privileged if it "
        "is the device plugin. If not, read the kernel log, and use an NVIDIA image on a GPU instance type.",
        (
            r"(?:NVML|nvml error|error)\W{1,3}Driver Not Loaded",
            r"ERROR_DRIVER_NOT_LOADED",
            r"NVMLError_DriverNotLoaded",
            r"communicate with the NVIDIA driver",
            r"Module nvidia not found",
            r"driver error: failed to process request",
            r"nvml init failed: (?:ERROR_)?Driver.Not.Loaded",
            r"could not insert \W?nvidia\W?: No such device",
            r"Failed to start (?:nvidia-kmod-load\.service|Loading NVIDIA kernel modules)",
            r"Failed to query NVIDIA devices",
            r"Module nvidia[_-](?:uvm|modeset) not found",
            r"Failed to start (?:nvidia-persistenced\.service - )?NVIDIA Persistence Daemon",
        ),
        (
            "Failed to initialize NVML: Driver Not Loaded",
            "NVIDIA-SMI has failed because it couldn't communicate with the NVIDIA driver.",
        ),
        printed_by=(sources.NVIDIA_SMI, sources.LIBNVIDIA_CONTAINER),
        causes=(
            Cause("the kernel module is not loaded: still starting, or not built for this kernel", advertises_gpus),
            Cause("no device was injected; some images ignore NVIDIA_VISIBLE_DEVICES in unprivileged pods"),
            Cause("the driver was unloaded after the plugin had started", lambda known: not known.advertised_gpus),
        ),
        explains=(*_SYMPTOMS, "gpu-not-found"),
        lasting_patterns=(r"kernel driver does not appear to be running on this host",),
        over_after=_DRIVER_WORKS,
    ),
    Entry(
        "driver-library-missing",
        "A library of the NVIDIA driver cannot be loaded.",
        "Use an NVIDIA variant of the AMI, with nvidia as containerd's default runtime. Keep GPU pods off other "
        "nodes, and include compute,utility in NVIDIA_DRIVER_CAPABILITIES.",
        (
            r"libnvidia-ml\.so[.\d]{0,12}: cannot open shared object",
            r"could not load NVML library",
            r"find libnvidia-ml\.so library",
            r"NVML Shared Library Not Found",
            r"NVML.{0,20}?ERROR_LIBRARY_NOT_FOUND",
            r"Detected non-NVML platform(?![\s\S]{0,400}Detected Tegra)",
            r"Incompatible (?:platform|strategy) detected",
            r"invalid device discovery strategy",
            r"platform detection failed",
            r"No valid resources detected, creating a null CDI handler",
            r"NVML not detected",
            r"NVML doesn\W{0,3}t exist on this system",
            r"failed to locate (?:libcuda\.so|libnvidia-ml\.so|driver libraries)",
        ),
        (
            "libnvidia-ml.so.1: cannot open shared object file: No such file or directory",
            "Incompatible strategy detected auto",
            "RuntimeError: Found no NVIDIA driver on your system.",
        ),
        printed_by=(sources.DEVICE_PLUGIN, sources.TOOLKIT, sources.LIBNVIDIA_CONTAINER, sources.DCGM, sources.PYTORCH),
        causes=(
            Cause(
                "the node has no driver, as on a standard AMI or a CPU instance",
                advertises_gpus,
                shown_by=(
                    r"nvidia-container-cli(?:\.real)?: initialization error: load library failed",
                    r"AL2023_(?:x86|ARM)_64_STANDARD",
                ),
            ),
            Cause(
                "the NVIDIA runtime did not inject it: the pod requests no GPU, or runs under plain runc",
                shown_by=(r"default_runtime_name = \W?runc",),
            ),
        ),
        explains=(*_SYMPTOMS, "gpu-not-found", "gpus-not-advertised", "dcgm-failed"),
        may_lack_request=True,
        lasting_patterns=(
            r"libcuda\.so[.\d]{0,12}: cannot open shared object",
            r"Found no NVIDIA driver on your system",
            r"The NVIDIA Driver was not detected",
            r"Cannot load libcuda\.so",
            r"cuda driver can\W{0,3}t be loaded",
            r"libcuda\.so cannot found",
        ),
        over_after=_DRIVER_WORKS,
    ),
    Entry(
        "vgpu-not-licensed",
        "The virtual GPU has no licence. It works for a while without one, and degrades within 24 hours.",
        "Use AL2023 from v20251023 or Bottlerocket from 1.49.0, whose GRID driver comes with its licence daemon. "
        "On those, read `journalctl -u nvidia-gridd` on the host, and replace the instance.",
        (
            r"CUDA_ERROR_DEVICE_NOT_LICENSED",
            r"cudaErrorDeviceNotLicensed",
            r"have valid Grid license",
            r"nvidia-gridd.{0,60}?Failed to acquire\S{0,6} license",
        ),
        ("device doesn't have valid Grid license",),
        printed_by=(sources.CUDA,),
        heals=True,
    ),
    Entry(
        "gpu-access-denied",
        "The process is not allowed to open the GPU's device files.",
        "Request nvidia.com/gpu rather than mounting /dev/nvidia*, and check that those files have mode 0666. "
        "Monitoring MIG devices needs SYS_ADMIN.",
        (
            r"NVML: Insufficient Permissions",
            r"nvml error: insufficient permissions",
            r"NVMLError_NoPermission",
            r"memory info: Insufficient Permissions",
            r"GPU access blocked by the operating system",
            r"could not open the device file /dev/nvidia\S{0,12} \(Permission denied",
        ),
        ("Failed to initialize NVML: Insufficient Permissions",),
        printed_by=(sources.NVIDIA_SMI,),
        explains=_VAGUE,
    ),
    Entry(
        "nvml-unknown-error",
        "NVML cannot use the GPU and does not say why.",
        "Restart the pod. If that helps, have the plugin pass device specs (PASS_DEVICE_SPECS=true) or use CDI. "
        "If nvidia-smi fails on the host too, replace the instance.",
        (r"NVML: Unknown Error", r"nvml error: unknown error", r"NVMLError_Unknown", r"NVML: ERROR_UNKNOWN"),
        ("Failed to initialize NVML: Unknown Error",),
        printed_by=(sources.NVIDIA_SMI,),
        causes=(
            Cause("a systemd reload took the container's device access out of its cgroup"),
            Cause(
                "the kubelet's static CPU manager, or a resize of the pod, rewrote that cgroup without it",
                shown_by=(r"cpu-manager-policy\W{1,4}static", r"cpuManagerPolicy\W{1,4}static"),
            ),
            Cause("the GPU has failed"),
        ),
        explains=_VAGUE,
    ),
    Entry(
        "gpu-not-found",
        "The driver's libraries are there, but they find no GPU.",
        "Request nvidia.com/gpu, leave NVIDIA_VISIBLE_DEVICES and CUDA_VISIBLE_DEVICES unset, and compare with "
        "`nvidia-smi -L` on the host.",
        (
            r"No devices were found",
            r"No devices found\. Waiting indefinitely",
            r"NVRM: No NVIDIA GPU found",
            r"No NVIDIA PCI devices found",
            r"No supported gpu backend found",
        ),
        ("no CUDA-capable device is detected", "No devices were found", "RuntimeError: No CUDA GPUs are available"),
        printed_by=(sources.CUDA, sources.PYTORCH, sources.DEVICE_PLUGIN, sources.KERNEL_MODULE),
        causes=(
            Cause("no device was injected into the container"),
            Cause("the node has no GPU, or no driver that supports it", advertises_gpus),
            Cause(
                "MIG is on, with no slice created",
                fix="If that shows MIG with no slice, create slices or turn MIG off.",
            ),
        ),
        over_after=DRIVER_READY,
        lasting_patterns=(
            r"no CUDA-capable device is detected",
            r"CUDA_ERROR_NO_DEVICE",
            r"cudaErrorNoDevice",
            r"No CUDA GPUs are available",
        ),
        explains=_VAGUE,
    ),
    Entry(
        "nvml-error",
        "A call to NVML, the driver's management library, failed.",
        "Run nvidia-smi on the host, and look for NVRM lines in the kernel log.",
        (
            r"Failed to initialize NVML",
            r"Can\W{0,3}t initialize NVML",
            r"nvml init failed",
            r"If this is a GPU node, did you (?:configure|set)",
            r"If this is not a GPU node, you should set up a toleration",
        ),
        ("Failed to initialize NVML",),
        printed_by=(sources.DEVICE_PLUGIN, sources.PYTORCH),
        heals=True,
        over_after=(*_DRIVER_WORKS, *GPU_IN_USE),
        catch_all=True,
    ),
)
