"""Image addresses under `registry_mirrors`."""

import re
from collections.abc import Iterable, Iterator, Mapping

from ..catalog.codes import error, warning
from ..config.spelling import quote
from ..contract.findings import Finding


def _split(image: str) -> tuple[str, str]:
    """The registry and the rest. As in containerd, an address that starts with no host is Docker Hub's."""
    first, slash, rest = image.partition("/")
    if slash and (re.search(r"[.:]", first) or first == "localhost"):
        return first, rest
    return "docker.io", image if slash else f"library/{image}"


def mirrored(image: str, mirrors: Mapping[str, str]) -> str:
    registry, rest = _split(image)
    return f"{mirrors[registry].rstrip('/')}/{rest}" if registry in mirrors else image


def check(mirrors: Mapping[str, str], images: Iterable[str]) -> Iterator[Finding]:
    path = "`registry_mirrors`"
    for registry, prefix in mirrors.items():
        if not (re.fullmatch(r"[\w.:-]+", registry) and re.fullmatch(r"[\w.:-]+(/[a-z0-9._-]+)*/?", prefix)):
            fix = "map a registry's host to a prefix without a scheme, such as nvcr.io: registry.example.com/nvcr."
            yield error("invalid-value", path, f"{quote(registry)}: {quote(prefix)} is not a mirror.", fix)
    covered = {*mirrors, *(_split(f"{prefix}/image")[0] for prefix in mirrors.values())}
    if mirrors and (direct := sorted({_split(image)[0] for image in images} - covered)):
        message = f"Images are still pulled straight from {', '.join(direct)}."
        yield warning("mirror-missing", path, message, "add those registries, unless the nodes can reach them.")
