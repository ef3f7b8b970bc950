"""What a node class was planned from, kept in an annotation because a program cannot read its own state.

The next update remembers the image and the subnets from this record. While the class still has nodes, it also plans
what they need from it. The record is a stored format.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, cast

from ....config.args import NodePoolArgs
from ....config.deferred import is_known
from ....config.parse import parse_fields
from ...facts import AwsFacts, LiveNodeClass, LivePool
from ...group_request import GroupRequest
from ..remembered_image import RememberedImage

# Left out, because they may be secret or large, or change often. No resource beside the class depends on them.
_NOT_RECORDED = {
    *("user_data", "tags", "kms_key_id", "labels", "taints", "startup_taints", "security_group_ids", "allow"),
    *("max_size", "max_unavailable", "consolidate_after", "expire_after", "weight"),
    *("fast_pull", "disk_snapshot_id"),
}


@dataclass(frozen=True)
class ClassRecord:
    arguments: dict[str, Any]
    image_kind: str
    """The family, the architecture and FIPS. An image is remembered only while these stay."""
    kubernetes: str | None
    release: str | None
    image_id: str | None
    driver_version: str | None
    subnet_ids: list[str]
    controller_role_arn: str | None

    @property
    def image(self) -> RememberedImage:
        return RememberedImage(self.kubernetes, self.release, self.image_id)

    def __str__(self) -> str:
        return json.dumps(vars(self), sort_keys=True, separators=(",", ":"))


def recorded_arguments(pool: NodePoolArgs) -> dict[str, Any]:
    kept: dict[str, Any] = {key: value for key, value in pool.items() if key not in _NOT_RECORDED and is_known(value)}
    # The stored format has this key only where it is set.
    if not pool["node_policy_arns"]:
        del kept["node_policy_arns"]
    kept["validation"] = {key: value for key, value in pool["validation"].items() if key != "revision"}
    return kept


def live_pool(request: GroupRequest) -> LivePool | None:
    return request.facts.pools.live.get(request.name) if request.facts.pools else None


def read(node_class: LiveNodeClass | None) -> ClassRecord | None:
    return ClassRecord(**json.loads(node_class.record)) if node_class else None


def image_kind(request: GroupRequest) -> str:
    return f"{request.family.name}/{request.arch}{'/fips' if request.fips else ''}"


def with_same_image_kind(request: GroupRequest, live: LivePool | None) -> ClassRecord | None:
    """The serving class's record, if that has the same kind of image. After a revert, an older class's."""
    records = filter(None, map(read, (live.serving, *live.in_use))) if live else ()
    wanted = (image_kind(request), request.args["image_id"] is not None)
    return next((each for each in records if (each.image_kind, "image_id" in each.arguments) == wanted), None)


def earlier_forms(request: GroupRequest, planned_class: str) -> Iterator[tuple[NodePoolArgs, AwsFacts]]:
    live, pools = live_pool(request), request.facts.pools
    if live is None or pools is None:
        return
    for node_class in live.in_use:
        if node_class.name != planned_class and (record := read(node_class)):
            as_if_serving = replace(pools, live={request.name: replace(live, serving=node_class)}, is_retiring=True)
            arguments = cast(NodePoolArgs, parse_fields(NodePoolArgs, record.arguments, "", []))
            yield arguments, replace(request.facts, pools=as_if_serving)
