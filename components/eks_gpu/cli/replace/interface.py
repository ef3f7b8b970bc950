"""What `replace` needs of whatever started the node: an Auto Scaling group, or Karpenter."""

from dataclasses import dataclass
from typing import Protocol

from ...contract.findings import Finding


class StoppedError(Exception):
    """The replacement cannot go on. The finding says why, and what has become of the node."""

    def __init__(self, finding: Finding) -> None:
        super().__init__(finding.message)
        self.finding = finding


@dataclass(frozen=True)
class Outlook:
    """How far the node's successor has got."""

    doing: str
    """A sentence for the progress line, and for the finding if time runs out."""
    node: str | None = None
    """The successor's name, once it has joined."""
    is_coming: bool = True
    """False while there is no successor, and nothing that would make one start."""


class Supplier(Protocol):
    """Its constructor proves that it can end the node, and raises UsageError if not. That changes nothing."""

    ending: str
    """What `terminate` does, as the end of a sentence: "terminates i-0abc ..."."""
    cautions: list[str]
    replaces_failures: bool
    """Whether a fleet's controller may delete a successor that fails, so that another comes."""

    def is_terminating(self) -> bool:
        """Whether the node's end has begun, whoever asked for it."""

    def terminate(self) -> None:
        """Raises StoppedError unless the request was accepted."""

    def outlook(self) -> Outlook:
        """Raises StoppedError, or ApiError, if that cannot be read."""


def capacity_caution(reservation: str | None, *, is_block: bool) -> str:
    """What giving up the instance may cost."""
    if is_block:
        return (
            f"It is in the Capacity Block {reservation}. EC2 frees its slot only after several minutes, and starts "
            "nothing in a block that is ending. Another launch can take the slot meanwhile."
        )
    if reservation:
        return f"It is in the reservation {reservation}. Another launch can take its slot before the successor does."
    return "EC2 may have no capacity for a successor, and the instance cannot be got back."
