"""A stand-in NVIDIA driver: libcuda.so.1, libnvidia-ml.so.1 and nvidia-smi, with faults that can be switched on.

It is compiled against NVIDIA's own headers, so its functions have the real names, types and layouts. It interprets
the PTX that it is given, and refuses calls in the wrong order or context. No GPU is involved.
"""

from .compiler import build, nvidia_file, unavailable
from .settings import FAULTS, environment, gpu_uuid, resolver_environment

__all__ = ["FAULTS", "build", "environment", "gpu_uuid", "nvidia_file", "resolver_environment", "unavailable"]
