"""Compares the pins, `release` and `kubernetes_version`, with what a node group runs.

EKS can roll a node group forward to a newer image, but never back.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from ....catalog.codes import error, warning
from ....catalog.versions import Version
from ....contract.findings import Finding
from ....contract.version_numbers import numbers
from ...facts import LiveGroup
from ...group_request import GroupRequest
from . import remembered_tags
from .lineage import Lineage


@dataclass(frozen=True)
class Pins:
    """The versions that the user pinned.

    Both are None for an image that EKS does not manage. That image is set in the launch template, and can go back.
    """

    kubernetes: str | None = None
    release: str | None = None
    replaces: bool = False
    """The update strategy is `replace`."""
    is_reserved: bool = field(default=False, compare=False)
    """The nodes come from a reservation, which a replacement needs room in."""

    @property
    def how_to_replace(self) -> str:
        advice = "set `update_strategy` to replace, which makes a new node group"
        if self.is_reserved:
            advice += ". Unless the reservation has room for both, also set `delete_before_replace`, with an outage"
        return advice

    @property
    def tags(self) -> dict[str, str]:
        if not (self.kubernetes or self.release):
            return {}
        strategy = "replace" if self.replaces else "roll"
        return {remembered_tags.PINS: f"{self.kubernetes or 'any'} {self.release or 'any'} {strategy}"}

    def _pinned(self, live: LiveGroup) -> tuple[Version, Version]:
        return image_rank(self.kubernetes or live.version, self.release or live.release)

    def are_behind(self, live: LiveGroup) -> bool:
        return self._pinned(live) < image_rank(live.version, live.release)

    def are_ahead_of(self, live: LiveGroup) -> bool:
        return self._pinned(live) > image_rank(live.version, live.release)

    def differ_from(self, live: LiveGroup) -> bool:
        return self._pinned(live) != image_rank(live.version, live.release)

    def were_edited(self, live: LiveGroup) -> bool:
        recorded = _recorded(live)
        return recorded is not None and (recorded.kubernetes, recorded.release) != (self.kubernetes, self.release)

    def version_is_behind(self, live: LiveGroup) -> bool:
        return self.kubernetes is not None and numbers(self.kubernetes) < numbers(live.version)

    def were_lowered(self, live: LiveGroup) -> bool:
        """Whether the program now asks for something older, as opposed to the nodes having moved on."""
        if (recorded := _recorded(live)) is None or not self.are_behind(live):
            return False
        if self.version_is_behind(live):
            return recorded.kubernetes is None or numbers(str(self.kubernetes)) < numbers(recorded.kubernetes)
        if recorded.release is None:
            return True
        return release_rank(live.version, str(self.release)) < release_rank(live.version, recorded.release)


def of_request(request: GroupRequest) -> Pins:
    if request.boots_by_image_id:
        return Pins()
    replaces = request.args["update_strategy"] == "replace"
    is_reserved = request.args["reservation_id"] is not None
    return Pins(request.pinned_kubernetes, request.pinned_release, replaces=replaces, is_reserved=is_reserved)


def _recorded(live: LiveGroup) -> Pins | None:
    """The pins of the last update. Format 1 did not record them, so a missing tag means "unknown" there."""
    words = live.tags.get(remembered_tags.PINS, "").split()
    if len(words) != 3:
        return Pins() if remembered_tags.template_format(live) > 1 else None
    kubernetes, release = (None if word == "any" else word for word in words[:2])
    return Pins(kubernetes, release, replaces=words[2] == "replace")


def image_rank(kubernetes: str, release: str) -> tuple[Version, Version]:
    return numbers(kubernetes), release_rank(kubernetes, release)


def release_rank(kubernetes: str, release: str) -> Version:
    """Orders the releases of one family. Bottlerocket's end in a commit, and Amazon Linux's in a date."""
    # A pin may be the date alone.
    version, _, rest = (f"{kubernetes}-{release}" if release.isdecimal() else release).partition("-")
    is_date = len(rest) == 8 and rest.startswith("20") and rest.isdecimal()
    return (*numbers(version)[:2], int(rest)) if is_date else numbers(version)


def to_record(pins: Pins, current: LiveGroup | None) -> dict[str, str]:
    """The tags that record these pins. Raising a pin to the release that the nodes already run leaves the tag alone."""
    recorded = _recorded(current) if current else None
    if current and recorded and recorded.release and not pins.replaces:
        has_caught_up = recorded.are_behind(current) and pins == replace(recorded, release=current.release)
        return recorded.tags if has_caught_up else pins.tags
    return pins.tags


def need_a_successor(pins: Pins, lineage: Lineage) -> bool:
    """Whether the image that the program asks for requires a new node group."""
    current, earlier = lineage.current, lineage.earlier_match
    if current is None:
        return False
    recorded = _recorded(current)
    if pins.replaces and recorded:
        goes_back = pins.were_lowered(current) or (pins.are_behind(current) and not recorded.replaces)
        if goes_back or (pins.are_ahead_of(current) and pins.were_edited(current)):
            return True
    if current is lineage.serving:
        return False
    # The replacement is unfinished, so a revert discards only a node group that never had the workloads.
    if earlier and pins.were_edited(current) and not pins.differ_from(earlier):
        return (current.version, current.release) != (earlier.version, earlier.release)
    return pins.are_behind(current) and recorded is not None


def must_keep_image(pins: Pins, current: LiveGroup) -> bool:
    """Whether this node group must not be sent a version or a release. A successor still gets them."""
    if pins.replaces and _recorded(current) is None:
        # Only the provider knows whether a pin has changed, and it replaces the group if so.
        return not pins.differ_from(current)
    return not pins.are_ahead_of(current)


def check(pins: Pins, live: LiveGroup | None, *, refuse_lowered: bool = True) -> Iterator[Finding]:
    if live is None or not pins.are_behind(live):
        return
    if pins.version_is_behind(live):
        path, pinned, running = "`kubernetes_version`", str(pins.kubernetes), live.version
    else:
        path, pinned, running = "`release`", str(pins.release), live.release
    go_back = "run pulumi up --replace with the node group's URN" if pins.replaces else pins.how_to_replace
    fix = f"to go back, {go_back}. To stay, set {path} to {running}."
    if refuse_lowered and pins.were_lowered(live):
        yield error("release-rollback", path, f"The nodes run {running}, and EKS cannot roll back to {pinned}.", fix)
    else:
        yield warning("release-drift", path, f"The nodes run {running}, which is ahead of the pin, {pinned}.", fix)
