"""A node of an Auto Scaling group, such as a managed node group's. AWS is called with the user's credentials."""

import base64
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from functools import cache
from typing import Any

import boto3
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

from ...catalog.codes import error
from ...contract.names import NODE_GROUP_LABEL
from ...kube.api import Api, Json
from ...kube.objects import Node
from ..aws_errors import AWS_ERRORS, cause_of
from ..cluster import list_nodes
from ..failure import UsageError
from ..nodes import instance_id, region_of
from .interface import Outlook, StoppedError, capacity_caution

_TERMINATE = "autoscaling:TerminateInstanceInAutoScalingGroup"
_CONFIG = Config(retries={"mode": "standard"}, connect_timeout=10, read_timeout=30)
_OTHER_ACCOUNT = "name the profile of the cluster's account with --profile or AWS_PROFILE, and check --context."
_CLUSTER_TAG = "kubernetes.io/cluster/"
_LAUNCH, _TERMINATION = "Launching a new EC2 instance", "Terminating EC2 instance"


class ScalingGroup:
    replaces_failures = False

    def __init__(self, api: Api, node: Node, *, profile: str | None, region: str | None) -> None:
        self._api, self._node, self._instance_id = api, node, str(instance_id(node))
        self._terminated_at: datetime | None = None
        self._joined: dict[str, str] = {}
        """The names of new nodes, by instance id."""
        self.cautions: list[str] = []
        # Unlike the AWS CLI and Pulumi, boto3 reads only AWS_DEFAULT_REGION.
        region = region or region_of(node) or os.environ.get("AWS_REGION")
        try:
            self._session = boto3.Session(profile_name=profile, region_name=region)
            self._client = cache(lambda service: self._session.client(service, config=_CONFIG))
            self._caller = self._client("sts").get_caller_identity()
            self._where = f"account {self._caller['Account']}, {self._session.region_name}"
            self._check()
        except AWS_ERRORS as problem:
            code, fix = cause_of(problem)
            raise UsageError(f"cannot look the node up in AWS: {str(problem).rstrip('.')}.", fix, code) from None
        self.ending = f"terminates {self._instance_id} ({self._where}). {self._name} then starts another"

    def _check(self) -> None:
        instance = self._find_instance()
        tags = _tags_of(instance)
        if "aws:autoscaling:groupName" not in tags:
            message = f"{self._instance_id} is in no Auto Scaling group, so nothing would start a successor."
            raise UsageError(message, "drain it, and replace it with the tool that made it.", "node-not-replaceable")
        self._name = tags["aws:autoscaling:groupName"]
        group = self._group()
        self._check_cluster(tags | _tags_of(group))
        # The wait for the successor needs this right, and it is better missed now.
        self._activities()
        if self._has_left(group):
            return
        (state,) = (each["LifecycleState"] for each in group["Instances"] if each["InstanceId"] == self._instance_id)
        if "Standby" in state or "Detach" in state:
            message = f"{self._instance_id} is in the state {state}, so {self._name} would start no successor."
            raise UsageError(message, "put it back in service first.", "node-not-replaceable")
        if any(each["ProcessName"] == "Launch" for each in group.get("SuspendedProcesses", ())):
            message = f"{self._name} has its launches suspended, so it would start no successor."
            fix = f"run `aws autoscaling resume-processes --auto-scaling-group-name {self._name}`."
            raise UsageError(message, fix, "node-not-replaceable")
        self._check_right(group)
        is_block = instance.get("InstanceLifecycle") == "capacity-block"
        self.cautions.append(capacity_caution(instance.get("CapacityReservationId"), is_block=is_block))

    def _find_instance(self) -> Json:
        try:
            found = self._client("ec2").describe_instances(InstanceIds=[self._instance_id])["Reservations"]
        except ClientError as problem:
            if not problem.response["Error"]["Code"].startswith("InvalidInstanceID"):
                raise
            found = []
        if not found:
            message = f"these AWS credentials lead to {self._where}, which has no instance {self._instance_id}."
            raise UsageError(message, _OTHER_ACCOUNT, "account-mismatch")
        return dict(found[0]["Instances"][0])

    def _check_cluster(self, tags: dict[str, str]) -> None:
        """A Node's provider id is only a claim. AWS must agree that the instance is of this node group and cluster."""
        labelled = self._node.labels.get(NODE_GROUP_LABEL)
        if labelled and labelled != tags.get("eks:nodegroup-name"):
            message = (
                f"the node is labelled with the node group {labelled}, but {self._instance_id} is in {self._name}."
            )
            raise UsageError(message, _OTHER_ACCOUNT, "account-mismatch")
        owners = [key.removeprefix(_CLUSTER_TAG) for key in tags if key.startswith(_CLUSTER_TAG)]
        if not (name := tags.get("eks:cluster-name") or next(iter(owners), None)):
            message = f"{self._instance_id} has no tag that names its cluster."
            raise UsageError(message, f"tag {self._name} with {_CLUSTER_TAG}NAME.", "account-mismatch")
        authority = self._client("eks").describe_cluster(name=name)["cluster"]["certificateAuthority"]["data"]
        # Unlike the server's address, this is the same through a proxy or a tunnel.
        ours = self._api.get("/api/v1/namespaces/default/configmaps/kube-root-ca.crt")["data"]["ca.crt"]
        if _certificates(base64.b64decode(authority).decode()).isdisjoint(_certificates(ours)):
            message = (
                f"{self._instance_id} belongs to the cluster {name} ({self._where}), which is not the kubeconfig's."
            )
            raise UsageError(message, _OTHER_ACCOUNT, "account-mismatch")

    def _check_right(self, group: Json) -> None:
        """The call has no dry run, so IAM's simulator is the only way to know before the drain."""
        context = [
            {"ContextKeyName": f"{prefix}:ResourceTag/{key}", "ContextKeyValues": [value], "ContextKeyType": "string"}
            for prefix in ("aws", "autoscaling")
            for key, value in _tags_of(group).items()
        ]
        region = {"ContextKeyName": "aws:RequestedRegion", "ContextKeyValues": [self._session.region_name]}
        context.append(region | {"ContextKeyType": "string"})
        with suppress(*AWS_ERRORS):
            (result,) = self._client("iam").simulate_principal_policy(
                PolicySourceArn=self._principal(),
                ActionNames=[_TERMINATE],
                ResourceArns=[group["AutoScalingGroupARN"]],
                ContextEntries=context,
            )["EvaluationResults"]
            if result["EvalDecision"] == "allowed":
                return
            # The simulator may deny for want of a value that the real request has, and names none for an SCP.
            by_organization = not result.get("OrganizationsDecisionDetail", {}).get("AllowedByOrganizations", True)
            if not (result.get("MissingContextValues") or by_organization):
                message = f"IAM says that {self._caller['Arn']} may not terminate {self._instance_id}."
                raise UsageError(message, f"grant {_TERMINATE}, or use another --profile.", "terminate-refused")
        self.cautions.append(
            "IAM could not say whether you may terminate it. If you may not, its pods are evicted for nothing."
        )

    def _principal(self) -> str:
        """A session's ARN lacks its role's path."""
        role = re.search(r":assumed-role/([^/]+)/", self._caller["Arn"])
        return str(self._client("iam").get_role(RoleName=role[1])["Role"]["Arn"] if role else self._caller["Arn"])

    def is_terminating(self) -> bool:
        with _reading():
            return self._has_left(self._group())

    def _has_left(self, group: Json) -> bool:
        return self._instance_id not in _staying(group)

    def terminate(self) -> None:
        try:
            self._terminated_at = self._client("autoscaling").terminate_instance_in_auto_scaling_group(
                InstanceId=self._instance_id, ShouldDecrementDesiredCapacity=False
            )["Activity"]["StartTime"]
        except AWS_ERRORS as problem:
            # An attempt whose answer was lost may have got through.
            with suppress(StoppedError):
                if self.is_terminating():
                    return
            outcome = "did not answer the request" if isinstance(problem, BotoCoreError) else "refused"
            message = f"AWS {outcome} to terminate {self._instance_id}: {str(problem).rstrip('.')}."
            raise StoppedError(error("terminate-refused", self._node.name, message, cause_of(problem)[1])) from None

    def outlook(self) -> Outlook:
        """The group's own activities say which instance it started for this one, and why a launch has failed."""
        with _reading():
            group, activities = self._group(), self._activities()
        ended = (each["StartTime"] for each in activities if _instance_in(each, _TERMINATION) == self._instance_id)
        self._terminated_at = since = self._terminated_at or next(ended, None)
        staying = _staying(group)
        if since is None and self._instance_id in staying:
            return Outlook(f"Nothing has begun to terminate {self._instance_id} yet.")
        launches = [each for each in activities if since and each["StartTime"] >= since and _is_launch(each)]
        # An autoscaler's nodes come last. One of those stands in only if the group has its size without another.
        launches.sort(key=lambda each: (_is_scale_up(each), each["StartTime"]))
        is_short = len(staying - {self._instance_id}) < group["DesiredCapacity"]
        started = (each for each in launches if not (is_short and _is_scale_up(each)))
        if successor := next((found for each in started if (found := _instance_in(each, _LAUNCH)) in staying), None):
            return Outlook(f"{successor} has been started, and has not joined the cluster.", self._node_of(successor))
        if failures := [each for each in launches if each["StatusCode"] in ("Failed", "Cancelled")]:
            reason = max(failures, key=lambda each: each["StartTime"]).get("StatusMessage", "")
            return Outlook(f"{self._name} cannot start an instance, and keeps trying: {reason}", is_coming=is_short)
        if is_short:
            return Outlook(f"{self._name} has not started an instance yet.")
        return Outlook(f"{self._name} has its desired size without a new instance.", is_coming=False)

    def _node_of(self, instance: str) -> str | None:
        if instance not in self._joined:
            self._joined |= {str(instance_id(node)): node.name for node in list_nodes(self._api)}
        return self._joined.get(instance)

    def _group(self) -> Json:
        found = self._client("autoscaling").describe_auto_scaling_groups(AutoScalingGroupNames=[self._name])
        return dict(next(iter(found["AutoScalingGroups"]), {"Instances": [], "DesiredCapacity": 0}))

    def _activities(self) -> list[Json]:
        """The latest hundred."""
        found = self._client("autoscaling").describe_scaling_activities(AutoScalingGroupName=self._name)
        return list(found["Activities"])


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except AWS_ERRORS as problem:
        message = f"The Auto Scaling group cannot be read: {str(problem).rstrip('.')}."
        raise StoppedError(error("lookup-failed", "", message, cause_of(problem)[1])) from None


def _staying(group: Json) -> set[str]:
    return {each["InstanceId"] for each in group["Instances"] if not each["LifecycleState"].startswith("Terminat")}


def _is_launch(activity: Json) -> bool:
    return bool(activity.get("Description", "").startswith(_LAUNCH))


def _is_scale_up(activity: Json) -> bool:
    return "changing the desired capacity" in activity["Cause"]


def _instance_in(activity: Json, verb: str) -> str | None:
    found = re.match(rf"{verb}: (i-[0-9a-f]+)", activity.get("Description", ""))
    return found[1] if found else None


def _tags_of(resource: Any) -> dict[str, str]:
    return {tag["Key"]: tag.get("Value", "") for tag in resource.get("Tags", ())}


def _certificates(bundle: str) -> set[str]:
    return set(re.findall(r"BEGINCERTIFICATE-+([^-]+)", "".join(bundle.split())))
