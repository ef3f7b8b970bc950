"""The managed node group, and the tags of its Auto Scaling group."""

import re
from collections.abc import Sequence
from typing import Any

import pulumi
import pulumi_aws as aws
from pulumi import Output

from ..catalog.codes import warn
from ..planning.model import Build
from ..planning.world import LiveGroup
from .scope import Group

_ROLLING = ["launchTemplate.version", "releaseVersion", "version"]


def node_group(
    group: Group, template: "aws.ec2.LaunchTemplate", role_arn: Output[str], after: list[pulumi.Resource]
) -> "aws.eks.NodeGroup":
    args = group.args
    strategy = args["update_strategy"] or ("rolling" if args["reservation_id"] is None else "minimal")
    unavailable = str(args["max_unavailable"])
    updates: Any = {
        "max_unavailable_percentage" if unavailable.endswith("%") else "max_unavailable": int(unavailable.rstrip("%")),
        "update_strategy": "MINIMAL" if strategy == "minimal" else "DEFAULT",
    }
    # An ignored property still takes the program's value in a new group, so a successor starts at the live size.
    leave_the_count = group.ignoring(lambda build: ["scalingConfig.desiredSize"] if build.size.range_is_live else [])
    resource = aws.eks.NodeGroup(
        group.name,
        cluster_name=group.cluster.facts.name,
        node_group_name_prefix=group.built(lambda build: build.name_prefix),
        node_role_arn=role_arn,
        subnet_ids=group.built(lambda build: list(build.subnet_ids), args["subnet_ids"], args["reservation_id"]),
        ami_type=group.planned(lambda plan: plan.ami_type),
        version=group.built(lambda build: build.image.kubernetes_version),
        release_version=group.built(lambda build: build.image.release),
        capacity_type=args["capacity"].upper().replace("-", "_"),
        # A Capacity Block's type stands in the template, and EKS takes it in one place only.
        instance_types=None if args["capacity"] == "capacity-block" else list(group.build.instance_types),
        launch_template={"id": template.id, "version": template.latest_version.apply(lambda number: str(int(number)))},
        scaling_config=group.built(_scaling, args["reservation_id"]),
        labels=group.planned(lambda plan: dict(plan.labels)),
        taints=[
            {
                "key": taint.key,
                "value": taint.value or None,
                "effect": re.sub(r"\B([A-Z])", r"_\1", taint.effect).upper(),
            }
            for taint in group.plan.taints
        ],
        update_config=updates,
        node_repair_config={"enabled": args["node_repair"]},
        tags=Output.all(group.tags, group.built(lambda build: build.held_tags)).apply(lambda both: both[0] | both[1]),
        opts=group.scope.aws(
            after,
            transforms=[leave_the_count] if group.build.size.autoscaled else None,
            replace_on_changes=_ROLLING if strategy == "replace" else None,
            delete_before_replace=args["delete_before_replace"],
        ),
    )
    _tag_auto_scaling_group(group, resource)
    live = group.late.value(lambda settled: settled.world.live.get(group.plan.name, ()))
    Output.all(group.built(lambda build: build.is_new), live, resource.node_group_name).apply(
        lambda values: None if values[0] else _warn_of_twin(values[1], values[2], resource)
    )
    if args["release"]:
        Output.all(group.built(lambda build: build.image.release), resource.release_version).apply(
            lambda releases: _warn_of_drift(releases[0], releases[1], resource)
        )
    return resource


def _scaling(build: Build) -> Any:
    return {"min_size": build.size.minimum, "max_size": build.size.maximum, "desired_size": build.size.desired}


def _tag_auto_scaling_group(group: Group, resource: "aws.eks.NodeGroup") -> None:
    """EKS passes none of a node group's tags on."""

    def late(key: str) -> Output[str]:
        return group.built(lambda build: build.autoscaler_tags[key])

    tags = {key: late(key) for key in group.build.autoscaler_tags} | group.tags
    for key, value in tags.items():
        aws.autoscaling.Tag(
            f"{group.name}-{key.replace(':', '%3A')}",
            autoscaling_group_name=resource.resources[0].autoscaling_groups[0].name,
            tag={"key": key, "value": value, "propagate_at_launch": key in group.tags},
            opts=group.scope.aws(),
        )


def _warn_of_twin(live: Sequence[LiveGroup], name: str, resource: pulumi.Resource) -> None:
    """A killed `up` leaves a node group that is in no state file, and the next one creates it again."""
    if len(live) == 1 and live[0].name != name and not pulumi.runtime.is_dry_run():
        message = f"{name} was created although {live[0].name} exists."
        fix = "if that one is still there after this up, a killed up left it: remove it with aws eks delete-nodegroup."
        pulumi.log.warn(str(warn("node-group-leftover", "", message, fix)), resource)


def _warn_of_drift(pinned: str | None, running: str, resource: pulumi.Resource) -> None:
    if pinned and running != pinned and not pulumi.runtime.is_dry_run():
        message = f"The nodes run release {running}, not {pinned}: a roll for another reason took the newest."
        fix = f"pin {running}, since EKS does not roll back. With update_strategy replace, a pin always holds."
        pulumi.log.warn(str(warn("release-drift", "release", message, fix)), resource)
