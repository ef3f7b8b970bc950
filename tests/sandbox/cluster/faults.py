"""What can be broken on purpose. Faults strike GPU nodes only."""

from dataclasses import dataclass, field

from tests.sandbox import gpu

SLOW_SECONDS = 3

FAULTS = gpu.FAULTS | {
    "not-injected": "the GPUs are advertised, but containers get no driver files",
    "never-joins": "the instance runs but never registers",
    "not-ready": "the node is NotReady",
    "missing-gpu": "the node advertises one GPU too few",
    "unhealthy-gpu": "the plugin marks one GPU unhealthy, so it is in the capacity but not allocatable",
    "missing-efa": "the node advertises one EFA device too few",
    "image-pull": "pods that request a GPU cannot pull their image",
    "plugin-crash": "the device plugin crashes as it starts",
    "exporter-crash": "DCGM does not start in the exporter, although the GPUs work",
    "driver-not-loaded": "the driver's kernel module is not loaded",
    "no-nvidia-runtime": "containerd has no nvidia runtime",
    "second-plugin": "NVIDIA's static device plugin manifest also runs on the node",
    "legacy-operator": "the operator's driver pod crash-loops on a host driver instead of standing down",
    "mig-failed": "the MIG manager cannot partition the GPUs",
    "slow-plugin": f"the plugin takes {SLOW_SECONDS} seconds to advertise the GPUs (heals)",
    "spot-interruption": "the node is lost as its probe starts",
}


@dataclass
class Injection:
    name: str
    match: dict[str, str]
    count: int | None
    spared: frozenset[str]
    gpu: int | None
    victims: set[str] = field(default_factory=set)


class Faults:
    def __init__(self):
        self._injections = []

    def add(self, name, match, count, spared=(), gpu=None):
        if name not in FAULTS:
            raise ValueError(f"there is no fault {name!r}; choose from {', '.join(FAULTS)}")
        self._injections.append(Injection(name, match or {}, count, frozenset(spared), gpu))

    def clear(self):
        self._injections = []

    def spare(self, node):
        for injection in self._injections:
            injection.spared |= {node}
            if node in injection.victims:
                injection.victims.remove(node)
                injection.count = injection.count and injection.count - 1

    def expose(self, node, labels):
        """Lets each fault claim the node. Counted faults avoid each other, so that they can split a group."""
        for injection in self._injections:
            if node in injection.spared or not injection.match.items() <= labels.items():
                continue
            taken = any(other.count is not None and node in other.victims for other in self._injections)
            if injection.count is None or (len(injection.victims) < injection.count and not taken):
                injection.victims.add(node)

    def in_gpus(self, node, indexes):
        """The driver's fault for a process that has these physical GPUs, and the one GPU that has it, if just one."""
        found = [
            (injection.name, injection.gpu)
            for injection in self._injections
            if node in injection.victims and injection.name in gpu.FAULTS and injection.gpu in (None, *indexes)
        ]
        return min(found, key=lambda fault: fault[0], default=(None, None))

    def on(self, node):
        return {injection.name for injection in self._injections if node in injection.victims}
