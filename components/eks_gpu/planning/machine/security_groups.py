"""The nodes' security groups. AWS's load balancer controllers need exactly one that carries the cluster's tag."""

from collections.abc import Iterator

from ...catalog.codes import warning
from ...config.deferred import is_known
from ...contract.findings import Finding
from ..facts import AwsFacts, Cluster
from ..model import Network

TWO_TAGGED_GROUPS = "AWS's load balancer controllers fail on a node that has two such groups, for other Services too."


def of_cluster(cluster: Cluster | None, template_format: int) -> frozenset[str]:
    """The cluster's security groups that the nodes get.

    Format 1 included the one that pulumi-eks makes for its own nodes. Later formats reach those nodes through rules.
    """
    if cluster is None:
        return frozenset()
    if template_format < 2 and cluster.node_security_group_id:
        return frozenset({cluster.security_group_id, cluster.node_security_group_id})
    return frozenset({cluster.security_group_id})


def clashing(network: Network, facts: AwsFacts) -> list[str]:
    """The user's security groups that carry the cluster's tag."""
    if facts.cluster is None or not is_known(network.security_group_ids):
        return []
    tagged = {*facts.tagged_security_groups, facts.cluster.node_security_group_id} - {facts.cluster.security_group_id}
    return sorted(each for each in network.security_group_ids if each in tagged)


def check(network: Network, facts: AwsFacts) -> Iterator[Finding]:
    if (cluster := facts.cluster) and (found := clashing(network, facts)):
        yield warning(
            "security-groups-clash",
            "`security_group_ids`",
            f"The tag {cluster.tag_key} is on {', '.join(found)} and on EKS's own security group. {TWO_TAGGED_GROUPS}",
            f"remove it here, which rolls the nodes, after adding rules between it and {cluster.security_group_id} "
            "in both directions.",
        )
