"""The user's AWS tags."""

import re
from collections.abc import Iterable, Iterator, Mapping

from ...catalog.codes import error, warning
from ...config.spelling import quote
from ...contract.findings import Finding

_TAG = re.compile(r"[\w +=.:/@-]*")


def joined_keys(keys: Iterable[str]) -> str:
    """No valid key has a comma."""
    return ",".join(sorted(keys))


def check(tags: Mapping[str, object]) -> Iterator[Finding]:
    """Values are never quoted: they may be secrets."""
    for key, value in tags.items():
        if not (1 <= len(key) <= 128 and _TAG.fullmatch(key)) or (
            isinstance(value, str) and not (len(value) <= 256 and _TAG.fullmatch(value))
        ):
            fix = "use letters, digits, spaces and + - = . _ : / @, at most 128 in a key and 256 in a value."
            yield error("invalid-tag", "`tags`", f"AWS refuses the tag {quote(key)} or its value.", fix)
        elif key.lower().startswith(("aws:", "eks:", "eks-gpu/")):
            yield error("invalid-tag", "`tags`", f"{quote(key)} has a reserved prefix.", "use another key.")
        elif key.startswith("kubernetes.io/cluster/"):
            message = f"EKS sets {quote(key)} itself, and on a second security group it may confuse load balancers."
            yield warning("invalid-tag", "`tags`", message, "remove it.")
