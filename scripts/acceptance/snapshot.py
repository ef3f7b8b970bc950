"""What AWS and Kubernetes themselves say of the cluster at one moment."""

import json
from dataclasses import dataclass
from pathlib import Path

from eks_gpu.kube.api import Api, Clock
from eks_gpu.kube.kubeconfig import connect

from .account import Account, Json, filters, tags_of

GPU = "nvidia.com/gpu"


@dataclass(frozen=True)
class LiveNode:
    name: str
    labels: dict[str, str]
    taints: list[Json]
    gpus: int
    pods: list[Json]


@dataclass(frozen=True)
class PhysicalGroup:
    name: str
    release: str
    desired_size: int
    nodes: list[LiveNode]
    """The group's nodes that are Ready and not cordoned."""

    @property
    def node_names(self) -> set[str]:
        return {node.name for node in self.nodes}


PhysicalGroups = dict[str, list[PhysicalGroup]]
"""By the group's name in the stack file. During a replacement there are two."""


class LiveCluster:
    def __init__(self, account: Account, name: str, kubeconfig: Path) -> None:
        self._account = account
        self._name = name
        described = account.call("eks", "describe_cluster", name=name)["cluster"]
        self.status: str = described["status"]
        self.version: str = described["version"]
        kubeconfig.write_text(json.dumps(_kubeconfig(described, account.region)))
        self._api = Api(connect(str(kubeconfig)), Clock())

    def snapshot(self) -> PhysicalGroups:
        pods = self._api.get("/api/v1/pods")["items"]
        nodes = [_node(node, pods) for node in self._api.get("/api/v1/nodes")["items"] if _is_serving(node)]
        found: PhysicalGroups = {}
        for group in self._account.node_groups(self._name):
            if logical := group.get("labels", {}).get("eks-gpu/group"):
                name = group["nodegroupName"]
                own = [node for node in nodes if node.labels.get("eks.amazonaws.com/nodegroup") == name]
                physical = PhysicalGroup(name, group["releaseVersion"], group["scalingConfig"]["desiredSize"], own)
                found.setdefault(logical, []).append(physical)
        return found

    def scaling_tags(self, group: str) -> dict[str, str]:
        scaling_group = self._describe(group)["resources"]["autoScalingGroups"][0]["name"]
        where = filters({"auto-scaling-group": [scaling_group]})
        return tags_of(self._account.call("autoscaling", "describe_tags", Filters=where))

    def machine_tags(self, group: str) -> dict[str, dict[str, str]]:
        """The tags of the group's instances and of their volumes, by id."""
        instances = self._account.instances({"tag:eks:cluster-name": [self._name], "tag:eks:nodegroup-name": [group]})
        found = {instance["InstanceId"]: tags_of(instance) for instance in instances}
        if not found:
            return {}
        where = filters({"attachment.instance-id": list(found)})
        volumes = self._account.call("ec2", "describe_volumes", Filters=where).get("Volumes", [])
        return found | {volume["VolumeId"]: tags_of(volume) for volume in volumes}

    def resize(self, group: str, size: int) -> None:
        """Resizes the group outside Pulumi, as an autoscaler would."""
        scaling = {"desiredSize": size}
        self._account.call(
            "eks", "update_nodegroup_config", clusterName=self._name, nodegroupName=group, scalingConfig=scaling
        )

    def is_active(self, group: str) -> bool:
        return bool(self._describe(group)["status"] == "ACTIVE")

    def _describe(self, group: str) -> Json:
        answer = self._account.call("eks", "describe_nodegroup", clusterName=self._name, nodegroupName=group)
        return dict(answer["nodegroup"])


def _is_serving(node: Json) -> bool:
    conditions = {each["type"]: each["status"] for each in node["status"].get("conditions", [])}
    return conditions.get("Ready") == "True" and not node["spec"].get("unschedulable")


def _node(node: Json, pods: list[Json]) -> LiveNode:
    name = node["metadata"]["name"]
    return LiveNode(
        name=name,
        labels=node["metadata"].get("labels", {}),
        taints=node["spec"].get("taints", []),
        gpus=int(node["status"].get("allocatable", {}).get(GPU, 0)),
        pods=[pod for pod in pods if pod["spec"].get("nodeName") == name],
    )


def _kubeconfig(cluster: Json, region: str) -> Json:
    arguments = ["eks", "get-token", "--cluster-name", cluster["name"], "--region", region, "--output", "json"]
    login = {"apiVersion": "client.authentication.k8s.io/v1beta1", "command": "aws", "args": arguments}
    server = {"server": cluster["endpoint"], "certificate-authority-data": cluster["certificateAuthority"]["data"]}
    return {
        "clusters": [{"name": "acceptance", "cluster": server}],
        "users": [{"name": "acceptance", "user": {"exec": login}}],
        "contexts": [{"name": "acceptance", "context": {"cluster": "acceptance", "user": "acceptance"}}],
        "current-context": "acceptance",
    }
