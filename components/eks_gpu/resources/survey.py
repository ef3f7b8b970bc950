"""Decides which lookups a fleet needs, and gathers the answers into a `World`."""

import asyncio
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ..config.deferred import known
from ..config.parse import Config
from ..planning.hardware import needs_lookup
from ..planning.model import Plan, build_of
from ..planning.naming import Identity
from ..planning.preflight import quota_of
from ..planning.world import Cluster, LiveGroup, Reservation, World
from .lookups import Lookups


async def survey(
    aws: Lookups, identity: Identity, config: Config, cluster: Cluster | None, reservations: Mapping[str, Reservation]
) -> World:
    """Without a cluster, as in the first preview of a new one, it still asks what it can."""
    groups = config.groups.values()
    checked = groups if config.fleet["preflight"] else ()

    def given(field: str, among: Any) -> list[Any]:
        return [args[field] for args in among if known(args[field])]

    blocks = [args for args in groups if args["capacity"] == "capacity-block"]
    types, offerings, quotas, images, found_blocks, world = await asyncio.gather(
        aws.each(aws.instance_type, (name for args in groups for name in args["instance_types"] if needs_lookup(name))),
        aws.each(aws.offering, (name for args in checked for name in args["instance_types"])),
        aws.each(aws.quota, (quota[0] for quota in map(quota_of, checked) if quota)),
        aws.each(aws.image, given("image_id", checked)),
        aws.each(aws.capacity_block, given("reservation_id", blocks)),
        _of_cluster(aws, identity, config, cluster, [each for ids in given("subnet_ids", checked) for each in ids]),
    )
    return replace(
        world,
        instance_types=types,
        # A type that does not exist has a finding of its own.
        offerings={name: zones for name, zones in offerings.items() if types.get(name, True)},
        quotas=quotas,
        images=images,
        reservations={**reservations, **found_blocks},
    )


async def _of_cluster(
    aws: Lookups, identity: Identity, config: Config, cluster: Cluster | None, named_subnets: list[str]
) -> World:
    if cluster is None:
        return World(online=True)
    choosing = {name: args for name, args in config.groups.items() if args["subnet_ids"] is None}
    live, subnets, private = await asyncio.gather(
        _live_groups(aws, identity, list(config.groups), cluster.name),
        aws.each(aws.subnet, [*named_subnets, *(cluster.subnet_ids if choosing else ())]),
        aws.each(lambda _: aws.private_subnets(cluster), [cluster.vpc_id] if choosing else []),
    )
    held = {subnet for name in choosing for group in live[name] for subnet in group.subnet_ids}
    subnets |= await aws.each(aws.subnet, held - subnets.keys())
    return World(True, cluster.region, cluster, live, subnets=subnets, private_subnets=private.get(cluster.vpc_id))


async def _live_groups(
    aws: Lookups, identity: Identity, groups: list[str], cluster: str
) -> dict[str, tuple[LiveGroup, ...]]:
    prefixes = {name: identity.group_prefix(name) for name in groups}
    names = (await aws.each(aws.node_group_names, [cluster])).get(cluster, [])
    ours = [name for name in names if name.startswith(tuple(prefixes.values()))]
    found = [group for group in (await aws.each(lambda name: aws.node_group(cluster, name), ours)).values() if group]
    return {name: tuple(g for g in found if g.name.startswith(prefix)) for name, prefix in prefixes.items()}


async def image_parameters(aws: Lookups, draft: Plan, *, preflight: bool) -> dict[str, str | None]:
    """A second round, because a parameter's name depends on the Kubernetes version that the first one settles."""
    images = [image for group in draft.groups.values() if (image := build_of(group).image).parameter]
    required = {image.parameter for image in images if not (image.release or image.image_id)}
    wanted = [str(image.parameter) for image in images if preflight or image.parameter in required]
    return await aws.each(lambda name: aws.parameter(name, required=name in required), wanted)
