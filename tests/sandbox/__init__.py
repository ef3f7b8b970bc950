"""A real `pulumi up` on one machine, with no AWS account."""


def __getattr__(name):
    # Loaded on demand: moto takes seconds to import, and the toolchain and the cluster do without it.
    if name == "Sandbox":
        from .sandbox import Sandbox

        return Sandbox
    raise AttributeError(name)
