"""Kubernetes, driver and CUDA versions."""

import re
from dataclasses import dataclass

Version = tuple[int, ...]

OLDEST_KUBERNETES = (1, 30)
OLDEST_SUPPORTED_KUBERNETES = (1, 32)
NEWEST_KUBERNETES = (1, 37)

# The drivers that NVIDIA lists for the operator. The first that suits a group is its default.
OPERATOR_DRIVERS = ("595.91.07", "580.173.02", "610.57.04", "535.309.01")

# The highest CUDA that each driver branch supports natively.
NATIVE_CUDA: dict[int, Version] = {
    470: (11, 4),
    535: (12, 2),
    550: (12, 4),
    560: (12, 6),
    570: (12, 8),
    575: (12, 9),
    580: (13, 0),
    590: (13, 1),
    595: (13, 2),
}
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


def numbers(text: str) -> Version:
    return tuple(map(int, re.findall(r"[0-9]+", text)))


def dotted(version: Version) -> str:
    return ".".join(map(str, version))


def branch_for_cuda(cuda: Version) -> int | None:
    """The first branch known to support that CUDA version natively."""
    return next((branch for branch, native in NATIVE_CUDA.items() if native >= cuda), None)
