"""The managed node group, and the tags of its Auto Scaling group."""

import re
from typing import Any

import pulumi
import pulumi_aws as aws
from pulumi import Output

from ..planning.model import PlannedGroup
from .late import Settled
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
    leave_the_count = group.ignoring(lambda plan: ["scalingConfig.desiredSize"] if plan.size.range_is_live else [])
    resource = aws.eks.NodeGroup(
        group.name,
        cluster_name=group.cluster.facts.apply(lambda cluster: cluster.name),
        node_group_name_prefix=group.looked_up(lambda plan: plan.name_prefix),
        node_role_arn=role_arn,
        subnet_ids=group.looked_up(lambda plan: list(plan.subnet_ids), args["subnet_ids"], args["reservation_id"]),
        ami_type=group.planned(lambda plan: plan.image.ami_type),
        version=group.looked_up(lambda plan: plan.image.kubernetes_version),
        release_version=group.looked_up(lambda plan: plan.image.release),
        capacity_type=args["capacity"].upper().replace("-", "_"),
        # A Capacity Block's type stands in the template, and EKS takes it in one place only.
        instance_types=None if args["capacity"] == "capacity-block" else list(group.plan.instance_types),
        launch_template={"id": template.id, "version": template.latest_version.apply(lambda number: str(int(number)))},
        scaling_config=group.looked_up(_scaling, args["reservation_id"]),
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
        tags=group.late.value(lambda settled: _tags(settled, group.plan.name), group.fleet["tags"], args["tags"]),
        opts=group.scope.aws(
            after,
            transforms=[leave_the_count] if group.plan.size.autoscaled else None,
            replace_on_changes=_ROLLING if strategy == "replace" else None,
            delete_before_replace=args["delete_before_replace"],
        ),
    )
    _tag_auto_scaling_group(group, resource)
    return resource


def _tags(settled: Settled, name: str) -> dict[str, Any]:
    held = settled.plan.groups[name].held_tags
    return {**settled.config.fleet["tags"], **settled.config.groups[name]["tags"], **held}


def _scaling(plan: PlannedGroup) -> Any:
    return {"min_size": plan.size.minimum, "max_size": plan.size.maximum, "desired_size": plan.size.desired}


def _tag_auto_scaling_group(group: Group, resource: "aws.eks.NodeGroup") -> None:
    """EKS passes none of a node group's tags on."""

    def late(key: str) -> Output[str]:
        return group.looked_up(lambda plan: plan.autoscaler_tags[key])

    tags = {key: late(key) for key in group.plan.autoscaler_tags} | group.tags
    scaling_group = resource.resources.apply(lambda found: found[0]["autoscaling_groups"][0]["name"]) if tags else ""
    for key, value in tags.items():
        aws.autoscaling.Tag(
            f"{group.name}-{key.replace(':', '%3A')}",
            autoscaling_group_name=scaling_group,
            tag={"key": key, "value": value, "propagate_at_launch": key in group.tags},
            opts=group.scope.aws([resource]),
        )
