"""Warns of fixes that a deployed launch template lacks. Applying one would roll the nodes, so it waits."""

from collections.abc import Iterator

from ....catalog.codes import warning
from ....contract.findings import Finding
from ...group_request import GroupRequest
from ...machine import efa, security_groups
from .model import ManagedGroup

_HOW_TO_RENEW = (
    "the group's next replacement fixes it: a change of `ami`, `instance_types` or `zones`, "
    "or of `release` with `update_strategy` replace."
)
"""`pulumi up --replace` does not help: only a replacement that the library plans gets the newest format."""


def check(request: GroupRequest, group: ManagedGroup) -> Iterator[Finding]:
    network, cluster, template_format = group.machine.network, request.facts.cluster, group.provisioning.template_format
    if network.interfaces and any(
        efa.interfaces(each, template_format) != efa.interfaces(each) for each in request.types
    ):
        message = (
            "An EFA-only interface takes a slot on card 0, so the nodes may have fewer pod addresses than their pod "
            "limit (49 for 100 on a p5)."
        )
        yield warning("template-outdated", "`efa`", message, _HOW_TO_RENEW)
    if cluster and len(network.cluster_security_group_ids) > 1 and not security_groups.clashing(network, request.facts):
        message = (
            f"The nodes have both EKS's security group and pulumi-eks's, {cluster.node_security_group_id}, and each "
            f"has the tag {cluster.tag_key}. {security_groups.TWO_TAGGED_GROUPS}"
        )
        yield warning("security-groups-clash", "", message, _HOW_TO_RENEW)


def lacks_default_tags() -> Finding:
    message = "The AWS provider's default tags do not reach this group's instances and volumes."
    return warning("template-outdated", "`tags`", message, _HOW_TO_RENEW)
