"""Read-only questions to AWS about one cluster."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import boto3
from botocore.config import Config
from botocore.exceptions import ClientError

Json = dict[str, Any]

# A large cluster takes many calls, and EKS throttles early.
_CONFIG = Config(retries={"mode": "standard"}, connect_timeout=10)


class Account:
    """Every method raises botocore's errors."""

    def __init__(self, cluster_name: str, *, profile: str | None, region: str | None) -> None:
        session = boto3.Session(profile_name=profile, region_name=region)
        self.cluster_name, self.profile, self.region = cluster_name, profile, session.region_name
        self._eks, self._ec2, self._ssm = (session.client(name, config=_CONFIG) for name in ("eks", "ec2", "ssm"))
        self.parameter = lru_cache(self._parameter)
        self.image_name = lru_cache(self._image_name)

    def cluster(self) -> Json:
        return dict(self._eks.describe_cluster(name=self.cluster_name)["cluster"])

    def node_group_names(self) -> list[str]:
        pages = self._eks.get_paginator("list_nodegroups").paginate(clusterName=self.cluster_name)
        return sorted(pages.search("nodegroups[]"))

    def node_group(self, name: str) -> Json | None:
        """None if it has gone since it was listed."""
        try:
            return dict(self._eks.describe_nodegroup(clusterName=self.cluster_name, nodegroupName=name)["nodegroup"])
        except self._eks.exceptions.ResourceNotFoundException:
            return None

    def launch_template(self, reference: Json) -> Json:
        found = self._ec2.describe_launch_template_versions(
            LaunchTemplateId=reference["id"], Versions=[str(reference["version"])]
        )
        return dict(found["LaunchTemplateVersions"][0]["LaunchTemplateData"])

    def instances(self, cluster_tag: tuple[str, str], tag_key: str) -> Iterator[Json]:
        """The running instances that have both tags. An account may hide Auto Mode's unless they are asked for."""
        filters = {
            f"tag:{cluster_tag[0]}": [cluster_tag[1]],
            "tag-key": [tag_key],
            "instance-state-name": ["pending", "running"],
        }
        pages = self._ec2.get_paginator("describe_instances").paginate(
            Filters=[{"Name": name, "Values": values} for name, values in filters.items()], IncludeManagedResources=True
        )
        yield from pages.search("Reservations[].Instances[]")

    def _parameter(self, name: str) -> str | None:
        try:
            return str(self._ssm.get_parameter(Name=name)["Parameter"]["Value"])
        except self._ssm.exceptions.ParameterNotFound:
            return None

    def _image_name(self, image_id: str) -> str:
        """Empty for an image that has been withdrawn."""
        try:
            images = self._ec2.describe_images(ImageIds=[image_id], IncludeDeprecated=True)["Images"]
        except ClientError as error:
            if not error.response["Error"]["Code"].startswith("InvalidAMIID"):
                raise
            return ""
        return str(images[0].get("Name", "")) if images else ""
