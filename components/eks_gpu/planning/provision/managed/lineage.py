"""Which of a group's physical node groups serves, and which one the arguments describe.

Pulumi never takes back a resource that it has replaced: it deletes it after the next update that succeeds. So a group
has two *slots*, each a set of URNs, and a successor goes in the slot that the serving node group does not have. That
one then stays in the state until its successor has passed, and a revert only has to declare it again.

A *group* is what the user names, and a *physical node group* is one object in EKS. During a replacement a group has
two: the one that serves, and its *successor*. A *generation* is a hash of the nodes' NVIDIA software, and of the gate's
setting where that must tell two node groups apart.
"""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from ....catalog.codes import warning
from ....contract.findings import Finding
from ...facts import AwsFacts, LiveGroup
from ...naming import SERIALS, is_of_generation, serial_of
from . import remembered_tags


@dataclass(frozen=True)
class Lineage:
    """A group's physical node groups. There are several from a replacement until the next `up` that succeeds."""

    groups: tuple[LiveGroup, ...]
    generation: str
    template: str
    unfit: frozenset[str] = frozenset()
    """The names of the node groups that have the right template, but other subnets or another role."""
    superseded: bool = False
    """The newest node group that fits must still be replaced, because the arguments ask for another image."""
    abandoned: tuple[LiveGroup, ...] = ()
    """The successors that a revert deletes. They are not among `groups`, so they decide nothing."""

    @property
    def with_abandoned(self) -> "Lineage":
        return replace(self, groups=(*self.groups, *self.abandoned), abandoned=())

    def without_abandoned(self, groups: Iterable[LiveGroup]) -> tuple[LiveGroup, ...]:
        """For node groups that have been read again."""
        return tuple(each for each in groups if each.name not in {group.name for group in self.abandoned})

    def replaced_by(self, name: str, others: Iterable[LiveGroup]) -> list[LiveGroup]:
        """Those of `others` whose nodes this node group must make up for. After a revert, the serving one need not."""
        return list(self.without_abandoned(others) if self.serving and self.serving.name == name else others)

    @cached_property
    def _oldest_first(self) -> list[LiveGroup]:
        serials = [_serial(group) for group in self.groups]
        has_wrapped = max(serials, default=0) - min(serials, default=0) > SERIALS // 2

        def age(group: LiveGroup) -> tuple[int, tuple[bool, int, int, bool]]:
            serial = _serial(group)
            if has_wrapped and serial < SERIALS // 2:
                serial += SERIALS
            # Format 1 gave a successor the same serial as its predecessor. Between those two, the successor is
            # taken to be the one that failed, has fewer subnets, has fewer nodes, or fits the arguments.
            likelihood = (not group.works, -len(group.subnet_ids), -group.desired_size, self._fits(group))
            return serial, likelihood

        return sorted(self.groups, key=age)

    def _fits(self, group: LiveGroup) -> bool:
        return group.tags.get(remembered_tags.TEMPLATE) == self.template and group.name not in self.unfit

    @property
    def working(self) -> list[LiveGroup]:
        return [group for group in self._oldest_first if group.works]

    @property
    def working_in_generation(self) -> list[LiveGroup]:
        return [group for group in self.working if is_of_generation(group.name, self.generation)]

    @property
    def running_nodes(self) -> int:
        return max((group.desired_size for group in self.working), default=0)

    def in_subnets(self, subnet_ids: Collection[str]) -> list[LiveGroup]:
        """The node groups that are in exactly these subnets."""
        return [group for group in self.groups if set(group.subnet_ids) == set(subnet_ids)]

    def zones_of(self, subnet_ids: Collection[str], facts: AwsFacts) -> set[str]:
        """The subnets' zones, from EC2 or else from the tag of a node group in them. Empty if neither knows."""
        if all(map(facts.zone_of, subnet_ids)):
            return facts.zones_of(subnet_ids)
        tags = (group.tags.get(remembered_tags.ZONES, "") for group in self.in_subnets(subnet_ids))
        return {zone for tag in tags for zone in tag.split()}

    @property
    def newest(self) -> LiveGroup | None:
        """The newest node group. It is the one in Pulumi's state, unless a killed `up` left it behind."""
        return self._oldest_first[-1] if self.groups else None

    @property
    def serving(self) -> LiveGroup | None:
        """The oldest working node group. It has the workloads until it is retired, whatever its successors do."""
        return next(iter(self.working), None)

    @property
    def serving_only(self) -> "Lineage":
        """The lineage without the successors, for a choice that a broken successor must not influence."""
        return replace(self, groups=tuple(self.working[:1]))

    @property
    def _newest_that_fits(self) -> LiveGroup | None:
        return next(filter(self._fits, reversed(self._oldest_first)), None)

    @property
    def must_force_successor(self) -> bool:
        """Whether the library must force a replacement that the provider sees no reason for.

        EKS can neither repair a failed node group nor roll one back.
        """
        candidate = self._newest_that_fits
        return candidate is not None and (self.superseded or not candidate.works)

    @property
    def current(self) -> LiveGroup | None:
        """The node group that can be changed in place into what the arguments ask for."""
        return None if self.must_force_successor else self._newest_that_fits

    @property
    def earlier_match(self) -> LiveGroup | None:
        """A node group that fits the arguments although it has a successor, as after a revert."""
        oldest = next(filter(self._fits, self.working), None)
        return None if oldest is self.newest else oldest

    @property
    def revocable_successors(self) -> list[LiveGroup]:
        """The serving node group's successors, if it fits the arguments and none of them has taken its slot."""
        if (serving := self.serving) is None or not self._fits(serving):
            return []
        newer = self._oldest_first[self._oldest_first.index(serving) + 1 :]
        slot = remembered_tags.is_alternate(serving)
        return [] if any(remembered_tags.is_alternate(each) == slot for each in newer) else newer

    def is_alternate(self, *, spares_serving: bool, deletes_first: bool) -> bool:
        """The slot that this update declares.

        Without `spares_serving`, Pulumi replaces the newest node group, or with `deletes_first` the one that serves.
        """
        if self.current is None and self.serving and (spares_serving or deletes_first):
            return remembered_tags.is_alternate(self.serving) != spares_serving
        group = self.current or self.newest
        return group is not None and remembered_tags.is_alternate(group)

    @property
    def expects_successor(self) -> bool:
        """Whether this update replaces the newest node group, or creates the first."""
        return self.current is None or self.newest is None or _serial(self.current) != _serial(self.newest)

    def in_slot(self, *, is_alternate: bool) -> "Lineage":
        """The lineage without the other slot's node groups."""
        own = (each for each in self.groups if remembered_tags.is_alternate(each) == is_alternate)
        return replace(self, groups=tuple(own))

    @property
    def next_serial(self) -> int:
        newest = self.with_abandoned.newest
        return _serial(newest) + 1 if newest else 0

    @property
    def driver(self) -> str | None:
        """The driver version that this generation already runs. All its node groups share one NVIDIADriver."""
        own = (group for group in self._oldest_first if is_of_generation(group.name, self.generation))
        return next(filter(None, (group.tags.get(remembered_tags.DRIVER) for group in own)), None)

    def orphans(self, saved: Collection[str]) -> list[LiveGroup]:
        """The node groups that a killed `up` has left in no state file. `saved` has the names of those in the state.

        The state does not show a replaced node group that waits to be deleted, but that is older than a saved one.
        """
        everything = self.with_abandoned._oldest_first
        names = [group.name for group in everything]
        if any(name not in names for name in saved):
            return []
        return everything[max(map(names.index, saved), default=-1) + 1 :]

    def check(self) -> Iterator[Finding]:
        if (candidate := self._newest_that_fits) and not candidate.works:
            yield warning(
                "node-group-failed",
                "",
                f"{candidate.name} is in the state {candidate.status}, so a new node group replaces it.",
                "if it fails again, give the error to eks-gpu explain.",
            )
        if len(everything := self.with_abandoned._oldest_first) > 1:
            yield warning(
                "node-group-leftover",
                "",
                f"Several node groups exist for this group: {', '.join(g.name for g in everything)}.",
                "a successful up deletes all but one. If another stays, remove it with aws eks delete-nodegroup.",
            )


def _serial(group: LiveGroup) -> int:
    return serial_of(group.name)
