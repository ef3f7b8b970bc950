"""The Kubernetes half of the sandbox: a real control plane with simulated nodes."""


def __getattr__(name):
    # Loaded on demand, so that a process that needs only `api` or `charts` starts quickly.
    if name == "Cluster":
        from .cluster import Cluster

        return Cluster
    if name == "FAULTS":
        from .faults import FAULTS

        return FAULTS
    raise AttributeError(name)
