"""The kubelet's device manager: what the plugins have registered, which units are healthy, and who may have them."""

STOP_GRACE_SECONDS = 5 * 60
"""How long the kubelet keeps a resource's capacity after its plugin has gone."""
IGNORED_XIDS = frozenset({13, 31, 43, 45, 68, 109})
"""NVIDIA's plugin takes these for an application's errors."""


def is_gpu(resource):
    return resource.startswith("nvidia.com/")


class Devices:
    """A GPU resource's units are numbered from 0, and unit `n` is on the physical GPU `n % gpu_count`."""

    def __init__(self, after):
        self.capacity = {}
        self._after = after
        self._offers = {}
        self._gone = {}
        """For each resource whose plugin has gone, the timer of its grace period."""
        self._losses = 0
        self._withdrawn = set()
        self._last_is_unhealthy = False

    @property
    def allocatable(self):
        return {resource: len(self._healthy(resource)) for resource in self.capacity}

    def follow(self, offers, last_is_unhealthy):
        for resource, old in self._offers.items():
            if resource not in offers:
                self._losses += 1
                self._gone[resource] = f"plugin gone {self._losses}"
            if is_gpu(resource) and (resource not in offers or offers[resource].plugin != old.plugin):
                self._withdrawn.clear()  # Only the plugin's process remembered them.
        self._offers, self._last_is_unhealthy = offers, last_is_unhealthy
        for resource, timer in self._gone.items():
            if resource not in offers and self._after(timer, STOP_GRACE_SECONDS):
                self.capacity[resource] = 0
        self.capacity |= {resource: offer.count for resource, offer in offers.items()}

    def forget(self):
        """A kubelet that has just started lists each resource at zero, until its plugin registers again."""
        self.capacity, self._offers = dict.fromkeys(self.capacity, 0), {}
        self._withdrawn.clear()

    def hear_xid(self, number, gpu):
        """The plugin keeps one device for each GPU's UUID, so a shared GPU loses just one of its replicas."""
        if number not in IGNORED_XIDS and any(map(is_gpu, self._offers)):
            self._withdrawn.add(gpu)

    def admit(self, pod, others):
        """Gives the pod its GPU units, or returns the reason and message with which the kubelet refuses it."""
        for resource, wanted in pod.devices.items():
            holders = [other for other in others if resource in other.devices and not other.finished]
            healthy = self._healthy(resource)
            if is_gpu(resource):
                free = sorted(set(healthy) - {unit for other in holders for unit in other.units})
                pod.units = free[:wanted]
            else:
                free = healthy[sum(other.devices[resource] for other in holders) :]
            if not healthy:
                cause = f"no healthy devices present; cannot allocate unhealthy devices {resource}"
            elif wanted > len(free):
                amounts = f"Requested: {wanted}, Available: {len(free)}"
                cause = f"requested number of devices unavailable for {resource}. {amounts}"
            elif wanted > 1 and self._offers[resource].one_per_pod:
                cause = (
                    f"rpc error: code = Unknown desc = request for '{resource}: {wanted}' too large: "
                    "maximum request size for shared resources is 1"
                )
            else:
                continue
            return "UnexpectedAdmissionError", f"Pod was rejected: Allocate failed due to {cause}, which is unexpected"
        return None

    def _healthy(self, resource):
        units = range(self._offers[resource].count if resource in self._offers else 0)
        if not is_gpu(resource):
            return list(units)
        return [unit for unit in (units[:-1] if self._last_is_unhealthy else units) if unit not in self._withdrawn]
