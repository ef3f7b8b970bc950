"""Kubernetes, driver and CUDA versions."""

from dataclasses import dataclass

from ..validator.versions import NATIVE_CUDA as NATIVE_CUDA
from ..validator.versions import numbers as numbers

Version = tuple[int, ...]

OLDEST_KUBERNETES = (1, 30)
OLDEST_SUPPORTED_KUBERNETES = (1, 32)
NEWEST_KUBERNETES = (1, 37)

# The drivers that NVIDIA lists for the operator. The first that suits a group is its default.
OPERATOR_DRIVERS = ("595.91.07", "580.173.02", "610.57.04", "535.309.01")

# The branches whose entry in NATIVE_CUDA has been seen in nvidia-smi's output.
VERIFIED_CUDA = frozenset({470, 535, 570, 580})


@dataclass(frozen=True)
class Driver:
    """The branches that a node's driver may be on. They differ where a rollout was gradual."""

    lowest: int
    highest: int

    @classmethod
    def exactly(cls, branch: int) -> "Driver":
        return cls(branch, branch)

    def __str__(self) -> str:
        return str(self.lowest) if self.lowest == self.highest else f"{self.lowest} to {self.highest}"


def dotted(version: Version) -> str:
    return ".".join(map(str, version))


def branch_for_cuda(cuda: Version) -> int | None:
    """The first branch known to support that CUDA version natively."""
    return next((branch for branch, native in NATIVE_CUDA.items() if native >= cuda), None)
