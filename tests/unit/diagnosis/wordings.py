"""Texts in the forms that the tools print, with made-up names, and the codes that each should give."""

HOOK = "OCI runtime create failed: error running hook #0: exit status 1, stdout: , stderr: nvidia-container-cli: "
PULL = 'Failed to pull image "registry.example/app:1": failed to resolve reference "registry.example/app:1": '
LAUNCH = "AsgInstanceLaunchFailures: Could not launch On-Demand Instances. "
STARTING = """\
gpu-feature-discovery-b2x9k                0/1   Init:0/1          0   2m
nvidia-container-toolkit-daemonset-4qj7d   0/1   Init:0/1          0   2m
nvidia-device-plugin-daemonset-8zl2m       0/1   Init:0/1          0   2m
nvidia-operator-validator-p5n6w            0/1   Init:0/4          0   2m
"""
DESCRIBED = """\
Init Containers:
  k8s-driver-manager:
    Container ID:  containerd://2849dd
    Image:         registry.example/k8s-driver-manager:v0.12.0
    State:          {}
      Reason:       {}
Containers:
  other:
    State:          Waiting
      Reason:       CrashLoopBackOff
"""
QUERY = """\
    Fabric
        State                             : Completed
        Status                            : Success
    GPU Recovery Action                   : None
    GPU Reset Status
        Reset Required                    : No
    ECC Errors
        Volatile
            SRAM Correctable              : 0
            SRAM Uncorrectable Parity     : 0
            SRAM Uncorrectable SEC-DED    : 0
            DRAM Correctable              : 4
            DRAM Uncorrectable            : {ecc}
        Aggregate
            SRAM Correctable              : 0
            DRAM Uncorrectable            : 3
    Retired Pages
        Pending Page Blacklist            : No
    Remapped Rows
        Correctable Error                 : 0
        Uncorrectable Error               : 1
        Pending                           : {pending}
        Remapping Failure Occurred        : No
"""
SMI = """\
| NVIDIA-SMI 580.95.05              Driver Version: 580.95.05      CUDA Version: 13.0     |
| GPU  Name                 Persistence-M | Bus-Id          Disp.A | Volatile Uncorr. ECC |
|   0  Tesla T4                       On  |   00000000:00:1E.0 Off |                    {} |
| N/A   31C    P8              9W /   70W |       0MiB /  15360MiB |      0%      Default |
|  No running processes found                                                             |
"""
NO_SWITCH = """\
nv-fabricmanager[4177]: request to query NVSwitch device information failed with error: [NV_WARN_NOTHING_TO_DO]
systemd[1]: nvidia-fabricmanager.service: Failed with result 'exit-code'.
systemd[1]: Failed to start NVIDIA fabric manager service.
"""

FAULTY = [
    ("/bin/sh: 1: nvidia-smi: not found", "gpu-not-injected"),
    ("bash: nvidia-smi: command not found", "gpu-not-injected"),
    ("FileNotFoundError: [Errno 2] No such file or directory: 'nvidia-smi'", "gpu-not-injected"),
    ('exec: "nvidia-smi": executable file not found in $PATH: unknown', "gpu-not-injected"),
    (
        "/lib64/libc.so.6: version \u2018GLIBC_2.34' not found (required by /usr/local/nvidia/toolkit/x.so.1)",
        "toolkit-too-new",
    ),
    (STARTING + "nvidia-driver-daemonset-k8s2v   0/1   Init:CrashLoopBackOff   12 (1m ago)   40m", "driver-conflict"),
    (STARTING + "ops  nvidia-gpu-driver-ubuntu24.04-7d9f-k8s2v\t0/1\tInit:Error\t3\t4m", "driver-conflict"),
    (DESCRIBED.format("Waiting", "CrashLoopBackOff"), "driver-conflict"),
    (
        "nvidia-operator-validator-p5n6w 0/1 Init:Error 4 9m\nnvidia-driver-daemonset-k8s2v 0/1 CrashLoopBackOff 4 9m",
        "driver-pod-failing",
    ),
    ('Back-off pulling image "mirror.example/nvidia/driver:580.95.05-amzn2023"', "driver-image-not-found"),
    ("Startup probe failed: sh: 1: nvidia-smi: not found", "driver-still-starting"),
    (HOOK + "initialization error: nvml error: driver not loaded: unknown", "driver-not-loaded"),
    (HOOK + "initialization error: nvml error: driver/library version mismatch", "driver-library-mismatch"),
    (
        HOOK + "initialization error: load library failed: libnvidia-ml.so.1: cannot open shared object file",
        "driver-library-missing",
    ),
    (HOOK + "requirement error: unsatisfied condition: cuda>=12.9, please update your driver", "driver-too-old"),
    (HOOK + "ldcache error: process /sbin/ldconfig failed with error code: 1", "gpu-container-failed"),
    ("ImportError: libcuda.so.1: cannot open shared object file: No such file", "driver-library-missing"),
    ("failed call to cuInit: CUDA_ERROR_NO_DEVICE: no CUDA-capable device is detected", "gpu-not-found"),
    ("CUDA initialization: The NVIDIA driver on your system is too old (found version 11040).", "driver-too-old"),
    ("cudaGetDeviceCount returned 802\nResult = FAIL", "fabric-not-ready"),
    ("cuInit(0) returned 803", "driver-library-mismatch"),
    ("cuda runtime error (35) at THCGeneral.cpp:50", "driver-too-old"),
    ("RuntimeError: CUDA error: out of memory", "cuda-out-of-memory"),
    ("CUDA error: all CUDA-capable devices are busy or unavailable", "cuda-device-unavailable"),
    ("CUDA_ERROR_INVALID_HANDLE", "cuda-error"),
    ("[ 812.3] NVRM: Xid (PCI:0000:10:1c): 95, pid=7062, Uncontained: FBHUB. RST: Yes", "gpu-ecc-error"),
    ("[ 812.3] NVRM: Xid (PCI:0000:10:1c): 790, pid=7062", "gpu-xid"),
    ("XidCriticalError: Xid=79 on Device=GPU-1f0c; marking device as unhealthy.", "gpu-lost"),
    ("AcceleratedHardwareReady False NvidiaXID119Error", "gpu-hung"),
    ('DCGM_FI_DEV_XID_ERRORS{gpu="0",modelName="NVIDIA L4"} 74', "nvlink-error"),
    (QUERY.format(ecc=2, pending="No"), "gpu-ecc-error"),
    (QUERY.format(ecc=0, pending="Yes"), "gpu-memory-repair-pending"),
    (SMI.format(2), "gpu-ecc-error"),
    ("Pod was rejected: Node didn't have enough resource: nvidia.com/gpu, requested: 1", "gpu-allocation-failed"),
    (PULL + "unexpected status from HEAD request: 403 Forbidden\nErrImagePull", "image-pull-denied"),
    (PULL + "dial tcp: lookup registry.example: no such host", "registry-unreachable"),
    (PULL + "429 Too Many Requests", "image-pull-throttled"),
    (PULL + "no match for platform in manifest: not found", "image-pull-wrong-architecture"),
    (LAUNCH + "VcpuLimitExceeded", "vcpu-quota-exceeded"),
    (LAUNCH + "We currently do not have sufficient p4d.24xlarge capacity in the Availability Zone", "no-capacity"),
    ("Could not launch Spot Instances. MaxSpotInstanceCountExceeded", "spot-quota-exceeded"),
    ("NodeCreationFailure\nClient.InternalError: Client error on launch", "kms-key-unusable"),
    (LAUNCH + "InsufficientInstanceCapacity\nNodeCreationFailure: Instances failed to join", "no-capacity"),
    ("fork/exec /usr/bin/nvidia-container-runtime: no such file or directory: unknown", "toolkit-binary-missing"),
    ("Allocate failed due to rpc error: error creating nvml.Device 5: nvml: GPU is lost", "gpu-lost"),
    ("Error: failed to create FS watcher: too many open files", "inotify-exhausted"),
    ("failed to create FS watcher for /var/lib/kubelet/device-plugins/: too many open files", "inotify-exhausted"),
    ("Back-off restarting failed container nvidia-device-plugin-ctr in pod", "device-plugin-failing"),
    ("nvidia-dcgm-exporter-4f8fz 0/1 CrashLoopBackOff 9 3h", "gpu-stack-pod-failing"),
    ("error getting MIG profile: error getting parent memory info: Insufficient Permissions", "gpu-access-denied"),
    ("pynvml.NVMLError_NoPermission: Insufficient Permissions", "gpu-access-denied"),
    ("failed to fulfil mount request: open /run/nvidia-persistenced/socket: no such file", "cdi-spec-stale"),
    (NO_SWITCH, "fabric-manager-idle"),
    ("    Fabric\n        State      : In Progress\n        Status     : N/A", "fabric-not-ready"),
    ("WARN[0005] failed to validate the driver, retrying after 5 seconds", "driver-still-starting"),
    ("Startup probe failed: No devices were found", "driver-still-starting"),
    ("NVRM: GPU6 _kgspLogRpcTimeout: ********* GSP Timeout *********", "gpu-hung"),
    ("NCCL WARN NET/OFI Unable to register memory (type = 2) for device 4. RC: -22", "efa-registration-failed"),
    ("infiniband efa_0: Failed to register mr [-12]", "efa-registration-failed"),
    ('level=fatal msg="Error applying MIG configuration with hooks: error resetting', "mig-misconfigured"),
    ("Changing the 'nvidia.com/mig.config.state' node label to 'failed'", "mig-misconfigured"),
    ("RuntimeError: Failed to infer device type", "cuda-unavailable"),
    ("Failed to allocate device vector A (error code unknown error)!", "cuda-unknown-error"),
    ("Failed to allocate device vector A (error code initialization error)!", "cuda-error"),
    ("Unexpected error from cudaGetDeviceCount(). Error 304: OS call failed", "cuda-error"),
    ("CUDA Driver API Error (700 - CUDA_ERROR_LAUNCH_FAILED)", "cuda-kernel-fault"),
    (PULL + "failed open: server message: insufficient_scope: authorization failed", "image-pull-denied"),
    (PULL + "net/http: request canceled while waiting for connection", "registry-unreachable"),
]

HEALTHY = [
    "",
    STARTING + "nvidia-driver-daemonset-k8s2v   0/1   Running   0   2m\nnvidia-cuda-validator-a1 0/1 Completed 0 1m",
    DESCRIBED.format("Terminated", "Completed"),
    QUERY.format(ecc=0, pending="No"),
    SMI.format(0),
    SMI.format("Off"),
    """\
I1225 main.go:235] "Starting NVIDIA Device Plugin"
I1225 main.go:356] Running with config: {"flags": {"migStrategy": "none", "failOnInitError": true}}
I1225 factory.go:104] Detected NVML platform: found NVML library
I1225 factory.go:104] Detected non-Tegra platform: /sys/devices/soc0/family file not found
I1225 health.go:64] Ignoring the following XIDs for health checks: map[13:true 31:true 43:true]
I1225 server.go:154] Registered device plugin for 'nvidia.com/gpu' with Kubelet
""",
    'Normal Pulling 9s kubelet Pulling image "nvcr.io/nvidia/driver:580.95.05-ubuntu24.04"',
    'Normal Pulled 5s kubelet Container image "nvcr.io/nvidia/k8s-device-plugin:v0.20.0" already present on machine',
    '# HELP DCGM_FI_DEV_XID_ERRORS Value of the last XID error encountered.\nDCGM_FI_DEV_XID_ERRORS{gpu="0"} 0',
    "NVRM: loading NVIDIA UNIX Open Kernel Module for x86_64 580.95.05\nStarted NVIDIA fabric manager service.",
    "NCCL INFO NET/OFI Selected Provider is efa (found 32 nics)",
    "CUDA error: no error\ncudaGetDeviceCount returned 0\ntorch.cuda.is_available() True",
    "dhclient: DHCPREQUEST on eth0 (xid=0x79), maxid 79",
    'level=warning msg="Could not locate /nvidia-fabricmanager/socket: pattern /nvidia-fabricmanager/socket not found"',
    'level=fatal msg="Assertion failure: selected configuration not currently applied"\nMIG configuration applied',
    "Changing the 'nvidia.com/mig.config.state' node label to 'success'",
    "Unloading NVIDIA driver kernel modules...\nResolving Linux kernel version...\nCompiling NVIDIA driver kernel",
    "inotify: /var/lib/kubelet/device-plugins/kubelet.sock created, restarting.\nStarting FS watcher.",
    "Control 74] User did not send valid credentials\nNEW CLIENT 0 from user 9: Server is not ready, push client",
    # A fault, but of the program's own image.
    "./app: /lib64/libc.so.6: version `GLIBC_2.27' not found (required by ./app)",
]
