"""Reads the node groups that a fleet has in EKS now."""

import asyncio
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain

import pulumi_aws as aws

from ...contract.names import NODE_GROUP_LABEL, VERDICT_LABEL
from ...kube.api import Api, ApiError
from ...kube.kubeconfig import UnusableKubeconfigError
from ...kube.objects import read_node
from ...kube.scheduling import is_leaving
from ...planning.facts import Cluster, LiveGroup
from ...planning.naming import Identity
from .environment import ClusterApi
from .lookups import Lookups

# The digest in a group's prefix, and the generation.
_OF_A_FLEET = re.compile(r"-[0-9a-f]{8}-[0-9a-f]{8}-")


async def live_groups(
    lookups: Lookups, identity: Identity, groups: list[str], cluster: Cluster | None
) -> dict[str, tuple[LiveGroup, ...]]:
    """The physical node groups of each group, by the group's name."""
    if cluster is None:
        return {}
    return await describe_groups(lookups, cluster, by_group(await node_group_names(lookups, cluster), identity, groups))


def by_group(names: list[str], identity: Identity, groups: Iterable[str]) -> dict[str, list[str]]:
    """For each group, those of the node groups' names that are its own."""
    prefixes = {group: identity.group_prefix(group) for group in groups}
    return {group: [name for name in sorted(names) if name.startswith(prefix)] for group, prefix in prefixes.items()}


async def describe_groups(
    lookups: Lookups, cluster: Cluster, names: dict[str, list[str]]
) -> dict[str, tuple[LiveGroup, ...]]:
    """`names` comes from `by_group`."""
    described = await lookups.each(partial(describe_node_group, lookups, cluster.name), chain(*names.values()))
    return {group: tuple(filter(None, map(described.get, own))) for group, own in names.items()}


async def with_failed_nodes(groups: tuple[LiveGroup, ...], cluster_api: ClusterApi) -> tuple[LiveGroup, ...]:
    """For one group's node groups. Without the cluster every node counts as good, so that a revert loses none."""
    with suppress(ApiError, UnusableKubeconfigError):
        if len(groups) > 1 and (api := await cluster_api.connect()):
            found = await asyncio.gather(*(asyncio.to_thread(failed_nodes, api, each) for each in groups))
            return tuple(replace(each, failed_nodes=len(nodes)) for each, nodes in zip(groups, found, strict=True))
    return groups


def failed_nodes(api: Api, group: LiveGroup) -> list[str]:
    selector = f"{NODE_GROUP_LABEL}={group.name},{VERDICT_LABEL}=failed"
    return [
        node.name for node in api.collect("/api/v1/nodes", read_node, labelSelector=selector) if not is_leaving(node)
    ]


async def node_group_names(lookups: Lookups, cluster: Cluster) -> list[str]:
    return (await lookups.each(partial(_list_names, lookups), [cluster.name])).get(cluster.name, [])


def names_of_fleets_groups(names: Iterable[str]) -> list[str]:
    return list(filter(_OF_A_FLEET.search, names))


async def all_fleets_groups(
    lookups: Lookups, cluster: Cluster, names: Iterable[str], own: Iterable[LiveGroup]
) -> list[LiveGroup]:
    """The node groups of every fleet, given the names of all on the cluster, and those that have been read already.

    A role may be confined to its own, so a failure only warns.
    """
    known = {group.name: group for group in own}
    describe = partial(describe_node_group, lookups, cluster.name, required=False)
    described = await lookups.each(describe, set(names_of_fleets_groups(names)) - set(known))
    return [group for _, group in sorted((known | described).items()) if group]


async def _list_names(lookups: Lookups, cluster: str) -> list[str]:
    found = await lookups.call(
        "eks:ListNodegroups", aws.eks.get_node_groups_output, required=True, cluster_name=cluster
    )
    return list(found.names or ()) if found else []


async def describe_node_group(lookups: Lookups, cluster: str, name: str, *, required: bool = True) -> LiveGroup | None:
    """None for a node group that is gone, or is being deleted."""
    found = await lookups.call(
        "eks:DescribeNodegroup",
        aws.eks.get_node_group_output,
        required=required,
        cluster_name=cluster,
        node_group_name=name,
    )
    if found is None or found.status == "DELETING":
        return None
    sizes = found.scaling_configs[0]
    return LiveGroup(
        name=name,
        status=found.status,
        min_size=int(sizes.min_size),
        max_size=int(sizes.max_size),
        desired_size=int(sizes.desired_size),
        subnet_ids=tuple(found.subnet_ids),
        version=found.version,
        release=found.release_version or "",
        tags=found.tags or {},
        labels=found.labels or {},
        role_arn=found.node_role_arn,
        template_version=next((int(each.version) for each in found.launch_templates or ()), None),
        template_id=next((each.id for each in found.launch_templates or ()), None),
        is_spot=found.capacity_type == "SPOT",
        instance_types=tuple(found.instance_types or ()),
        max_unavailable=next((int(each.max_unavailable or 0) for each in found.update_configs or ()), None),
    )
