"""The Auto Scaling group behind each node group."""

from .endpoint import AwsError, matches


class AutoScaling:
    def __init__(self, groups):
        self._groups = groups

    def describe_tags(self, region, params):
        tags = [tag for group in self._groups.values() for tag in _tags(group)]
        filters = params.get("Filters")
        return {"Tags": [t for t in tags if matches(filters, {"auto-scaling-group": t["ResourceId"], "key": t["Key"]})]}

    def create_or_update_tags(self, region, params):
        for tag in params["Tags"]:
            if len(tag["Key"]) > 128 or len(tag.get("Value", "")) > 256:
                raise AwsError("ValidationError", "A tag's key is limited to 128 characters and its value to 256.")
            self._named(tag["ResourceId"]).scaling_tags[tag["Key"]] = tag
        return {}

    def delete_tags(self, region, params):
        for tag in params["Tags"]:
            self._named(tag["ResourceId"]).scaling_tags.pop(tag["Key"], None)
        return {}

    def _named(self, name):
        for group in self._groups.values():
            if group.scaling_name == name:
                return group
        raise AwsError("ValidationError", f"AutoScalingGroup name not found - {name}")


def _tags(group):
    owner = {"ResourceId": group.scaling_name, "ResourceType": "auto-scaling-group"}
    return [{**tag, **owner, "Key": key} for key, tag in group.scaling_tags.items()]
