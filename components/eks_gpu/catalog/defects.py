"""Published releases on which GPU nodes are known to fail, from the changelogs and the issue trackers."""

from collections.abc import Collection
from dataclasses import dataclass

from . import gpus
from .releases import build_of


@dataclass(frozen=True)
class Defect:
    families: tuple[str, ...]
    first: str
    last: str
    what: str
    """Ends the sentence "GPU nodes are known to fail on RELEASE:"."""
    fixed_in: str
    source: str
    series: tuple[str, ...] = ()
    """The instance series that it strikes. Empty for all."""

    def strikes(self, series: Collection[str]) -> bool:
        return not self.series or any(name in self.series for name in series)


_VIRTUAL_GPUS = tuple(name for name, limits in gpus.SERIES.items() if limits.needs_grid)
_NO_LICENCE = "it lacks the licence daemon of a fractional GPU, which therefore degrades after 24 hours"

DEFECTS = (
    Defect(
        ("al2",),
        "20241109",
        "20241109",
        "its container toolkit 1.17.0 overwrites containerd's settings, and cannot start older CUDA images",
        fixed_in="v20241121",
        source="awslabs/amazon-eks-ami, issues 2041, 2054 and 2062",
    ),
    Defect(
        ("al2", "al2023"),
        "20241115",
        "20241115",
        "its container toolkit 1.17.1 cannot start older CUDA images",
        fixed_in="v20241121",
        source="awslabs/amazon-eks-ami, the release's own notes",
    ),
    Defect(
        ("al2",),
        "20250224",
        "20250224",
        "its container toolkit went back to an older libnvidia-container, and GPU containers do not start",
        fixed_in="v20250228",
        source="awslabs/amazon-eks-ami, issue 2165",
    ),
    Defect(
        ("bottlerocket",),
        "1.25.0",
        "1.26.2",
        "its device plugin can lose a race with the kubelet at boot, and the node then offers no GPU",
        fixed_in="1.27.0",
        source="bottlerocket-os/bottlerocket, issue 4250",
    ),
    Defect(
        ("al2023",),
        "20250610",
        "20251016",
        _NO_LICENCE,
        fixed_in="v20251023",
        source="awslabs/amazon-eks-ami, pull request 2450",
        series=_VIRTUAL_GPUS,
    ),
    Defect(
        ("bottlerocket",),
        "1.0.0",
        "1.48.0",
        _NO_LICENCE,
        fixed_in="1.49.0",
        source="bottlerocket-os/bottlerocket-kernel-kit, pull request 285",
        series=_VIRTUAL_GPUS,
    ),
)

BOTTLEROCKET_MIG_SINCE = {
    **dict.fromkeys(["a100.40gb/4g.20gb", "a100.80gb/4g.40gb", "h100.80gb/4g.40gb"]),
    **dict.fromkeys(["h200.141gb/4g.71gb", "b200.180gb/4g.90gb"]),
    "a100.40gb/1g.10gb": "1.40.0",
    **dict.fromkeys(["rtxpro6000.96gb/1g.24gb", "rtxpro6000.96gb/2g.48gb", "rtxpro6000.96gb/4g.96gb"], "1.51.0"),
    "b300.269gb/3g.135gb": "1.52.0",
}
"""The first release that makes a MODEL/PROFILE, where that is not the first with MIG. None: no release does.

For a model that it knows, Bottlerocket's MIG manager makes the whole GPU of any profile that it does not. For another
model it works the number of slices out from the memory, which is wrong for B300's 3g. The releases are the first after
kernel kits 2.5.0, 4.5.0 and 4.6.0.
"""


def defect_of(family: str, release: str, series: Collection[str] = ()) -> Defect | None:
    """A defect that strikes every GPU node, or one of these instance series."""
    build = build_of(family, release)
    of_family = (each for each in DEFECTS if family in each.families and each.strikes(series))
    return next(
        (each for each in of_family if build_of(family, each.first) <= build <= build_of(family, each.last)), None
    )
