"""The network add-ons that new nodes need."""

from collections.abc import Iterator

from ..catalog.codes import error_if, finding
from ..contract.findings import Finding
from .facts import AwsFacts
from .group_request import GroupRequest
from .model import AnyGroup

_NETWORK = ("vpc-cni", "kube-proxy")


def to_look_up(group: AnyGroup, facts: AwsFacts) -> Iterator[str]:
    if _may_lack_network(group, facts):
        yield from _NETWORK


def _may_lack_network(group: AnyGroup, facts: AwsFacts) -> bool:
    """An Auto Mode cluster starts without these add-ons, because its own nodes have them built in."""
    has_auto_mode = facts.cluster is not None and facts.cluster.has_auto_mode
    return has_auto_mode and group.provisioning.is_new and not group.provisioning.image.is_owned_by_aws


def check(request: GroupRequest, group: AnyGroup) -> Iterator[Finding]:
    facts = request.facts
    missing = [name for name in _NETWORK if facts.add_ons.get(name, "") is None]
    if facts.cluster and missing and _may_lack_network(group, facts):
        yield finding(
            "add-on-missing",
            "",
            f"The Auto Mode cluster lacks {' and '.join(missing)}, so only Auto Mode's own nodes get a pod network.",
            f"run aws eks create-addon --cluster-name {facts.cluster.name} --addon-name NAME for each, and for "
            "coredns. If your program does that, put the add-ons in depends_on. If you run your own network agents, "
            "list this code in `allow`.",
            # In a preview, the same program may be about to install them.
            severity=error_if(request.is_undeployed and not facts.may_change),
        )
