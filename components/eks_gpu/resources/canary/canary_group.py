"""Starts and deletes a canary's node group. Every call blocks, and may raise one of AWS_ERRORS."""

import time
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from typing import Any

from ..eks_node_group import EksNodeGroup, Json
from ..reaper import Reaper
from ..resolve.aws_session import AwsSession

LEASE = timedelta(minutes=10)
"""Auto Scaling terminates the node this long after the program was last heard from."""
_RENEW_SECONDS = 120
# The program may have died while its request to create the node group was on its way.
_PAUSES_SECONDS = (0, 2, 5, 20)


class NotStartedError(Exception):
    """The canary has no node. The message says why."""


class CanaryGroup(EksNodeGroup):
    def __init__(self, session: AwsSession, cluster: str, name: str) -> None:
        super().__init__(session, cluster, name)
        self._scaling_group = ""
        self._renew_at = 0.0

    def start_reaper(self) -> Reaper:
        return Reaper(_delete_after_the_program, self.session.settings, self.session.region, self.cluster, self.name)

    def create(self, request: Json, instance_tags: Mapping[str, str]) -> None:
        """`request` is for CreateNodegroup. The node group starts empty, so that its end can be scheduled first."""
        sizes = {"minSize": 0, "maxSize": 1, "desiredSize": 0}
        self.session.client("eks").create_nodegroup(**self._id, **request, scalingConfig=sizes)
        group = self._wait_until(lambda found: found is None or found["status"] != "CREATING")
        if group is None or group["status"] != "ACTIVE":
            raise NotStartedError(_trouble_of(group) or f"EKS did not create {self.name} in time.")
        self._scaling_group = group["resources"]["autoScalingGroups"][0]["name"]
        self.renew_lease()
        if instance_tags:
            target = {"ResourceId": self._scaling_group, "ResourceType": "auto-scaling-group"}
            tags = [{**target, "Key": k, "Value": v, "PropagateAtLaunch": True} for k, v in instance_tags.items()]
            self.session.client("autoscaling").create_or_update_tags(Tags=tags)

    def start_node(self) -> None:
        # With no room between the limits, the cluster autoscaler can neither add a node nor take this one.
        sizes = {"minSize": 1, "maxSize": 1, "desiredSize": 1}
        self.session.client("eks").update_nodegroup_config(**self._id, scalingConfig=sizes)

    def renew_lease(self) -> None:
        """Call it at least every few minutes. It makes a request only when one is due."""
        if time.monotonic() < self._renew_at:
            return
        self.session.client("autoscaling").put_scheduled_update_group_action(
            AutoScalingGroupName=self._scaling_group,
            ScheduledActionName="eks-gpu-canary-ends",
            StartTime=(datetime.now(UTC) + LEASE).replace(microsecond=0),
            MinSize=0,
            MaxSize=0,
            DesiredCapacity=0,
        )
        self._renew_at = time.monotonic() + _RENEW_SECONDS

    def trouble(self) -> str:
        """What EKS knows against the node group. Empty if it knows nothing."""
        return _trouble_of(self._describe())


def _delete_after_the_program(settings: Any, region: str, cluster: str, name: str) -> None:
    group = CanaryGroup(AwsSession(settings, region), cluster, name)
    for pause in _PAUSES_SECONDS:
        time.sleep(pause)
        if group.request_deletion():
            return


def _trouble_of(group: Json | None) -> str:
    if group is None or group["status"] == "DELETING":
        return "Someone has deleted its node group."
    return " ".join(f"{each['code']}: {each['message']}" for each in group.get("health", {}).get("issues", ()))
