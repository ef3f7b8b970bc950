"""EC2's view of the instances of node groups and of Auto Mode, and of their volumes, which moto knows nothing of."""

from moto.ec2.models.instance_types import INSTANCE_TYPES

from .endpoint import matches


class Machines:
    def __init__(self, groups):
        self._groups = groups

    def describe_instances(self, region, params):
        found = []
        for group, instance in self._running(region):
            values = {"instance-type": instance.machine.instance_type, "instance-state-name": "running"}
            if _passes(params, _instance_tags(group), values):
                found.append(_described(group, instance))
        return {"Reservations": [{"Instances": [instance]} for instance in found]}

    def describe_volumes(self, region, params):
        found = []
        for group, instance in self._running(region):
            tags = _template_tags(group, "volume")
            if _passes(params, tags, {"attachment.instance-id": instance.id}):
                for index in range(len(group.template.get("BlockDeviceMappings") or [None])):
                    found.append(
                        {"VolumeId": f"vol-{index}{instance.id[3:]}", "State": "in-use", "Tags": _listed(tags)}
                    )
        return {"Volumes": found}

    def _running(self, region):
        return [(group, each) for group in self._groups.values() if group.region == region for each in group.instances]


class KnownMachines:
    """A node group's instances by their ids, and Auto Mode's. Other questions go on to moto."""

    def __init__(self, capacity):
        self._capacity = capacity

    def describe_instances(self, region, params):
        return self._by_id(region, params["InstanceIds"]) if params.get("InstanceIds") else self._of_auto_mode(params)

    def _by_id(self, region, ids):
        groups = [group for group in self._capacity.groups.values() if group.region == region]
        found = [_described(group, each) for group in groups for each in group.instances if each.id in ids]
        return {"Reservations": [{"Instances": [each]} for each in found]} if len(found) == len(ids) else None

    def _of_auto_mode(self, params):
        """The account hides these from a caller that does not ask for managed resources."""
        found = []
        for instance in self._capacity.claimed if params.get("IncludeManagedResources") else ():
            tags = {
                "eks:eks-cluster-name": instance.machine.cluster_name,
                "eks:kubernetes-node-pool-name": instance.labels["karpenter.sh/nodepool"],
                "eks:kubernetes-node-class-name": instance.labels.get("eks.amazonaws.com/nodeclass", ""),
            }
            asked = [key for entry in params["Filters"] if entry["Name"] == "tag-key" for key in entry["Values"]]
            values = {"instance-state-name": "running", "tag-key": next((key for key in asked if key in tags), "")}
            if instance.labels.get("eks.amazonaws.com/compute-type") == "auto" and _passes(params, tags, values):
                kind = instance.machine.instance_type
                found.append({"InstanceId": instance.id, "InstanceType": kind, "Tags": _listed(tags)})
        return {"Reservations": [{"Instances": found}]} if found else None


def _described(group, instance):
    kind = instance.machine.instance_type
    cpus = INSTANCE_TYPES[kind]["VCpuInfo"]
    described = {
        "InstanceId": instance.id,
        "InstanceType": kind,
        "State": {"Code": 16, "Name": "running"},
        "CpuOptions": {"CoreCount": cpus["DefaultCores"], "ThreadsPerCore": cpus["DefaultThreadsPerCore"]},
        "Tags": _listed(_instance_tags(group)),
        "InstanceLifecycle": "spot" if instance.spot else "capacity-block" if instance.capacity_block else None,
        "CapacityReservationId": instance.reservation,
    }
    return {key: value for key, value in described.items() if value}


def _instance_tags(group):
    # The Auto Scaling group's tags win over the template's. Ours has today's, not those at the launch.
    passed_on = {key: tag["Value"] for key, tag in group.scaling_tags.items() if tag.get("PropagateAtLaunch")}
    return _template_tags(group, "instance") | passed_on | {"aws:autoscaling:groupName": group.scaling_name}


def _template_tags(group, kind):
    specifications = [each for each in group.template.get("TagSpecifications", ()) if each["ResourceType"] == kind]
    return {tag["Key"]: tag.get("Value", "") for each in specifications for tag in each["Tags"]}


def _passes(params, tags, values):
    filters = params.get("Filters", [])
    asked = [entry["Name"] for entry in filters if entry["Name"].startswith("tag:")]
    present = {f"tag:{key}": value for key, value in tags.items()}
    return all(name in present for name in asked) and matches(filters, values | present)


def _listed(tags):
    return [{"Key": key, "Value": value} for key, value in tags.items()]
