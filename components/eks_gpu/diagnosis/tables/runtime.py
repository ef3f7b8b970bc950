"""Faults of the container toolkit and the container runtime."""

from .. import sources
from ..entry import Cause, Entry
from .driver import advertises_gpus
from .pods import DRIVER_READY, POD_FAILURES, STARTED

_SYMPTOMS = ("gpu-container-failed", "operator-validation-failing", *POD_FAILURES)


ENTRIES = (
    Entry(
        "toolkit-too-new",
        "The NVIDIA container toolkit needs a newer glibc than the host has. The GPU Operator's toolkit does this "
        "on Amazon Linux 2, so check which image the node really runs.",
        "Turn the operator's toolkit off where the image ships one (install: auto does), or move to al2023. "
        "Then replace the node.",
        (
            r"nvidia-c[\w.-]{2,30}:.{0,200}?\WGLIBC_[\d.]+\W{1,2}not found",
            r"GLIBC_[\d.]+\W{1,2}not found \(required by \S{0,120}nvidia(?:-container|-ctk|-cdi|/toolkit)",
            # If no program is named, match only the version that the toolkit is known to lack on Amazon Linux 2.
            r"GLIBC_2\.27\W{1,2}not found(?! \(required by)",
            r"nvidia-c[\w.-]{2,30}:.{0,200}? versionGLIBC_[\d.]+\W{1,2}not found",
            r"versionGLIBC_[\d.]+\W{1,2}not found \(required by \S{0,120}nvidia",
        ),
        ("nvidia-container-cli.real: /lib64/libc.so.6: version `GLIBC_2.27' not found",),
        printed_by=(sources.reported("glibc's loader"),),
        shows_os=True,
        explains=(*_SYMPTOMS, "toolkit-pod-failing"),
    ),
    Entry(
        "toolkit-too-old",
        "The CDI specification calls a hook or a flag that the host's container toolkit does not know. That toolkit is "
        "older than the device plugin or DRA driver that wrote the specification.",
        "Use a release with a newer toolkit (`nvidia-ctk --version` on the host shows it), or an older plugin or DRA "
        "driver.",
        (
            r"hook\W.{0,200}?No help topic for",
            r"No help topic for \W?(?:disable-device|enable-cuda|create-so|create-sym|update-ld|update-app)\w{0,8}",
            r"error running (?:\w{1,20} )?hook\W.{0,300}?flag provided but not defined",
        ),
        ("error running createContainer hook #5: exit status 3, stderr: No help topic for 'enable-cuda-compat'",),
        printed_by=(sources.reported("nvidia-cdi-hook"),),
        explains=(*_SYMPTOMS, "container-command-wrong"),
    ),
    Entry(
        "cdi-spec-too-new",
        "The container runtime cannot read a CDI specification, because a newer toolkit or plugin wrote it.",
        "Use a release with a newer containerd, or an older toolkit or plugin, and remove that file.",
        (r"CDI Spec\W.{0,300}?(?:unknown field|invalid version)",),
        ('failed to unmarshal CDI Spec: error unmarshaling JSON: json: unknown field "additionalGids"',),
        printed_by=(sources.reported("the CDI library"),),
        explains=(*_SYMPTOMS, "cdi-device-unresolvable"),
    ),
    Entry(
        "gpu-not-injected",
        "The NVIDIA runtime did not inject the driver into the container, although the node may advertise a GPU.",
        "On the node, check that containerd's default runtime is nvidia (`containerd config dump | grep "
        "default_runtime`), and that one plugin runs, with a device list strategy that the toolkit accepts.",
        (
            r"nvidia-smi\W{0,2} (?:command )?not found",
            r"nvidia-smi\W{0,2} executable file not found",
            r"nvidia-smi\W{0,2} no such file or directory",
            r"No such file or directory: \Wnvidia-smi",
            r"command not found: nvidia-smi",
            r"Command \W?nvidia-smi\W? not found",
        ),
        ("nvidia-smi: not found", 'exec: "nvidia-smi": executable file not found in $PATH'),
        printed_by=(sources.reported("a shell or runc"),),
        causes=(
            Cause("the pod requests no GPU", advertises_gpus),
            Cause(
                "containerd's default runtime is not, or no longer, nvidia",
                shown_by=(r"default_runtime_name = \W?runc",),
            ),
            Cause(
                "the plugin and the toolkit disagree on how devices are passed (variable, mounts or CDI), as when a "
                "second plugin runs beside Bottlerocket's own"
            ),
        ),
        explains=("driver-library-missing", "cuda-unavailable"),
        may_lack_request=True,
        over_after=DRIVER_READY,
    ),
    Entry(
        "etc-nvidia-read-only",
        "From 1.20 the container toolkit writes under /etc/nvidia in the container, and that path is read-only.",
        "Mount the volume somewhere other than /etc/nvidia, or make it writable.",
        (r"etc/nvidia\S{0,80} read-only file system",),
        ("mkdirat etc/nvidia/nvidia-application-profiles-rc.d: read-only file system",),
        printed_by=(sources.TOOLKIT,),
        explains=_SYMPTOMS,
    ),
    Entry(
        "toolkit-binary-missing",
        "containerd is set to run a program of the NVIDIA container toolkit that the node does not have.",
        "Give the node exactly one toolkit, then replace it. Where the image ships its own, turn the operator's "
        "toolkit and CDI off.",
        (
            r"nvidia-(?:container-runtime|cdi-hook|ctk)[\w.-]{0,12}\W{1,3}(?:no such file|executable file not found)",
            r"no runtime binary found from candidate list",
            r"fork/exec \S{0,120}nvidia\S{0,40} no such file",
        ),
        ("fork/exec /usr/local/nvidia/toolkit/nvidia-cdi-hook: no such file or directory",),
        printed_by=(sources.TOOLKIT, sources.CONTAINERD),
        explains=_SYMPTOMS,
    ),
    Entry(
        "toolkit-pod-failing",
        "The GPU Operator's container toolkit pod is failing, and the pods after it only wait for it.",
        "Read that pod's log. Where the image ships a toolkit, turn the operator's off (preinstalled does).",
        (r"nvidia-container-toolkit-\S{1,80} +\d/\d +(?:Init:)?(?:CrashLoopBackOff|Error|\w{3,9}Error)",),
        ("nvidia-container-toolkit-daemonset-x7k2p 0/1 CrashLoopBackOff",),
        printed_by=(sources.KUBERNETES,),
        heals=True,
        explains=(*_SYMPTOMS, "runtime-not-configured"),
    ),
    Entry(
        "runtime-not-configured",
        "The container runtime has no handler named nvidia.",
        "While the operator's toolkit pod is starting, wait. Otherwise read that pod's log, or use an NVIDIA image, "
        "and check that nothing overwrites containerd's configuration.",
        (
            r"no runtime for \W{0,2}nvidia[\w-]{0,8}\W{0,2} is configured",
            r"unknown or invalid runtime name: nvidia",
            r"RuntimeHandler \W{0,2}nvidia\W{0,2} not supported",
            r"could not select device driver .{0,12} with capabilities: \[\[gpu",
        ),
        ('failed to get sandbox runtime: no runtime for "nvidia" is configured',),
        printed_by=(sources.CONTAINERD,),
        heals=True,
        over_after=STARTED,
    ),
    Entry(
        "runtime-class-missing",
        "The pod names a RuntimeClass that the cluster does not have.",
        "Remove runtimeClassName: on EKS's NVIDIA images, nvidia is already the default runtime.",
        (r"RuntimeClass(?:\.node\.k8s\.io)? \W{0,2}nvidia[\w-]{0,8}\W{0,2} not found",),
        ('pod rejected: RuntimeClass "nvidia" not found',),
        printed_by=(sources.KUBERNETES,),
    ),
    Entry(
        "cdi-device-unresolvable",
        "The pod was given a GPU by a CDI name that no specification on the node defines.",
        "Restart the device plugin, which writes the specification. Where the image ships the toolkit, turn the "
        "operator's CDI off.",
        (r"unresolvable CDI devices \S{0,60}nvidia\.com", r"could not resolve CDI devices"),
        ("CDI device injection failed: unresolvable CDI devices nvidia.com/gpu=all",),
        printed_by=(sources.TOOLKIT,),
        heals=True,
        explains=_SYMPTOMS,
    ),
    Entry(
        "cdi-spec-stale",
        "The toolkit is told to give the container a file or a device of the driver that the host no longer has.",
        "Run nvidia-smi on the host, which also creates the device files. If it works, start nvidia-persistenced, and "
        "restart the device plugin so that it writes its CDI specification again. If not, replace the node.",
        (
            r"nvidia-persistenced/socket: no such file",
            r"failed to fulfil mount request: open \S{0,160}(?:nvidia|libcuda)",
            r"failed to stat CDI host device \W?/dev/nvidia",
            r"error mounting \S{0,160}(?:nvidia|libcuda).{0,400}?no such file or directory",
            r"lstat /dev/nvidia\S{0,20} no such file",
            r"mount error: stat failed: \S{1,160} no such file",
        ),
        ("failed to fulfil mount request: open /run/nvidia-persistenced/socket: no such file or directory",),
        printed_by=(sources.TOOLKIT, sources.LIBNVIDIA_CONTAINER),
        heals=True,
        explains=_SYMPTOMS,
        causes=(
            Cause("nvidia-persistenced has stopped", shown_by=(r"nvidia-persistenced/socket: no such file",)),
            Cause("the driver was changed or restarted after the specification was written"),
            Cause(
                "the device file has not been created, or its module, such as nvidia-uvm, is not loaded",
                shown_by=(r"/dev/nvidia\S{1,20} no such file",),
            ),
        ),
    ),
    Entry(
        "gpu-device-unknown",
        "The container was given a GPU that the toolkit cannot find on the node.",
        "Restart the device plugin and recreate the pod. Unset NVIDIA_VISIBLE_DEVICES if the pod sets it.",
        (
            r"device error: .{0,100}?unknown device",
            r"failed to get device handle from UUID",
            r"device error: unknown device id",
        ),
        ("nvidia-container-cli: device error: GPU-1f0c: unknown device",),
        printed_by=(sources.LIBNVIDIA_CONTAINER, sources.TOOLKIT),
        causes=(
            Cause("the GPUs or their MIG slices changed after the plugin listed them"),
            Cause("a GPU is lost"),
            Cause(
                "a third-party sharing plugin found no GPU for the pod, and passed a placeholder",
                shown_by=(r"no-gpu-has-\d",),
            ),
        ),
        explains=_SYMPTOMS,
    ),
    Entry(
        "toolkit-imex-defect",
        "Container toolkit 1.17.0 and 1.17.1 cannot start an image that sets CUDA_VERSION in the old way. Amazon "
        "Linux releases from v20241106 to v20241115 have them.",
        "Use a later release, or toolkit 1.17.2 or later.",
        (r"error parsing IMEX info", r"unsupported IMEX channel value"),
        ("nvidia-container-cli: error parsing IMEX info: unsupported IMEX channel value: all",),
        printed_by=(sources.reported("libnvidia-container 1.17.0"),),
        explains=(*_SYMPTOMS,),
    ),
    Entry(
        "toolkit-file-exists",
        "The toolkit cannot put a file of the driver into the container, because one is already there.",
        "Remove the driver's packages from the image, and check that the node has one toolkit, whose packages are all "
        "of one version.",
        (
            r"mount error: file creation failed: \S{1,400} file exists",
            r"failed to create link \W{0,2}\S{0,120}(?:nvidia|libcuda).{0,300}?failed to create symlink",
        ),
        ("nvidia-container-cli: mount error: file creation failed: /run/rootfs/usr/bin/nvidia-smi: file exists",),
        printed_by=(sources.LIBNVIDIA_CONTAINER,),
        causes=(
            Cause(
                "the image contains driver files, because it installs a driver or was built or committed under the "
                "nvidia runtime"
            ),
            Cause("the toolkit ran twice, or its packages are of mixed versions, as on AL2 v20250224"),
        ),
        explains=(*_SYMPTOMS,),
    ),
    Entry(
        "toolkit-cgroup-failed",
        "The toolkit cannot give the container access to the GPU in its cgroup.",
        "Use a current toolkit: cgroup v2, which AL2023 has, needs 1.8 or later. If the message names BPF, lower the "
        "sysctl net.core.bpf_jit_harden to 1, or use CDI.",
        (
            r"cgroup subsystem devices not found",
            r"failed to add device rules",
            r"failed to get device cgroup mount path",
        ),
        (
            "nvidia-container-cli: mount error: failed to add device rules: unable to generate new device filter "
            "program",
        ),
        printed_by=(sources.LIBNVIDIA_CONTAINER,),
        explains=(*_SYMPTOMS,),
    ),
    Entry(
        "driver-too-slow",
        "The driver did not answer the toolkit in time.",
        "Turn persistence mode on (`nvidia-smi -pm 1`, or nvidia-persistenced), so that the GPUs are not initialised "
        "again for each container. If nvidia-smi hangs, look for Xid errors in the kernel log and replace the "
        "instance.",
        (r"driver (?:rpc )?error: timed out",),
        ("nvidia-container-cli: initialization error: driver rpc error: timed out",),
        printed_by=(sources.LIBNVIDIA_CONTAINER,),
        heals=True,
        explains=(*_SYMPTOMS,),
    ),
    Entry(
        "toolkit-hook-misused",
        "The toolkit's hook was called directly, which its present mode does not allow.",
        "Make nvidia the container's runtime instead of adding the hook, and install only one toolkit on the node.",
        (r"invoking the NVIDIA Container Runtime Hook directly",),
        (
            "invoking the NVIDIA Container Runtime Hook directly (e.g. specifying the docker --gpus flag) is not "
            "supported",
        ),
        printed_by=(sources.TOOLKIT,),
        explains=(*_SYMPTOMS,),
    ),
    Entry(
        "gpu-request-ignored",
        "The toolkit ignores NVIDIA_VISIBLE_DEVICES from an unprivileged container, so the container gets no GPU.",
        "Request nvidia.com/gpu, and set the plugin's device list strategy to volume-mounts or CDI. On Bottlerocket, "
        "remove any second device plugin.",
        (
            r"Ignoring devices requested by environment variable",
            r"insufficient privileges to read device list from NVIDIA_VISIBLE_DEVICES",
        ),
        ("Ignoring devices requested by environment variable(s) in unprivileged container",),
        printed_by=(sources.TOOLKIT,),
        explains=(*_SYMPTOMS, "gpu-not-injected", "driver-library-missing", "gpu-not-found"),
    ),
    Entry(
        "driver-capability-missing",
        "The container asks for a part of the driver, such as video or graphics, that it was not given.",
        "Add video, graphics or display to NVIDIA_DRIVER_CAPABILITIES in the container. If it is there, the node's "
        "image lacks that library: check with `ldconfig -p` on the host, and use a later release.",
        (
            r"unsupported capabilities found in",
            r"Cannot load lib(?:nvidia-encode|nvcuvid|nvidia-opticalflow)\.so",
            r"libnvcuvid\.so[.\d]{0,12}: cannot open shared object",
            r"libnvidia-(?:encode|glcore|eglcore|glvkspirv|gpucomp|opencl)\.so[.\d]{0,14}: cannot open shared object",
            r"lib(?:GLX|EGL)_nvidia\.so[.\d]{0,12}: cannot open shared object",
            r"vkCreateInstance.{0,40}?ERROR_INCOMPATIBLE_DRIVER",
            r"Invalid EGL device",
            r"Cannot create Vulkan instance",
            r"unable to find EGL device for CUDA device",
            r"OpenEncodeSessionEx failed: unsupported device",
        ),
        ("Cannot load libnvidia-encode.so.1",),
        printed_by=(
            sources.TOOLKIT,
            sources.reported("FFmpeg and Vulkan"),
            sources.reported("EGL"),
        ),
        explains=(*_SYMPTOMS,),
    ),
    Entry(
        "containerd-config-refused",
        "containerd refuses its configuration and does not start, so the node stops. The toolkit has written a file "
        "in another schema version than the main config.toml.",
        "Remove /etc/containerd/conf.d/99-nvidia.toml and restart containerd. Then set RUNTIME_CONFIG_SOURCE=file for "
        "the operator's toolkit, or turn that toolkit off where the image ships one.",
        (r"drop-in config version \d+ higher than root config version",),
        ("containerd: drop-in config version 4 higher than root config version 2",),
        printed_by=(sources.CONTAINERD,),
        explains=(*_SYMPTOMS, "toolkit-pod-failing", "runtime-not-configured"),
    ),
    Entry(
        "toolkit-cannot-configure",
        "The operator's toolkit cannot read containerd's configuration, or cannot restart containerd.",
        "Where the image ships a toolkit, turn the operator's off; Bottlerocket's configuration cannot be changed at "
        "all. Otherwise use a current operator, and check CONTAINERD_CONFIG and CONTAINERD_SOCKET in toolkit.env.",
        (
            r"unable to (?:configure|restart|signal) containerd",
            r"unable to load containerd config",
            r"unable to setup runtime",
            r"unsupported config version:? \d",
            r"unable to install toolkit",
        ),
        ("unable to restart containerd: unable to signal containerd: unable to dial",),
        printed_by=(sources.TOOLKIT,),
        explains=(*_SYMPTOMS, "toolkit-pod-failing", "runtime-not-configured"),
    ),
    Entry(
        "gpu-container-failed",
        "The NVIDIA container toolkit could not set the container up.",
        "Read the rest of its message, and run `nvidia-container-cli info` on the host.",
        (
            r"nvidia-container-cli(?:\.real)?: \w{3,16} error",
            r"error executing hook \S{0,60}/nvidia-",
            r"failed to (?:create|generate) (?:the )?automatic CDI modifier",
            r"nvidia-container-runtime\S{0,8} did not terminate successfully",
            r"Auto-detected mode as \W?legacy\W{0,3}(?:nvidia-container-cli|: unknown)",
            r"error running (?:createContainer|prestart) hook.{0,300}?nvidia",
            r"failed to inject CDI devices",
            r"error running hook.{0,200}?Auto-detected mode as",
        ),
        ("nvidia-container-cli: mount error: file creation failed",),
        printed_by=(sources.LIBNVIDIA_CONTAINER, sources.TOOLKIT),
        explains=_SYMPTOMS[1:],
        catch_all=True,
    ),
)
