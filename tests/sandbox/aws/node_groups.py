"""The EKS managed node group API."""

import threading
import traceback
import uuid
from datetime import UTC, datetime

from . import rules
from .clusters import invalid, not_found
from .endpoint import AwsError
from .instances import Group, LaunchError
from .shims import arn, ec2

PENDING = ("CREATING", "UPDATING", "DELETING", "InProgress")
LONG_POLL = 0.5
"""Terraform's waiters ask again at once, so an answer that is still pending is held back this long."""


class NodeGroups:
    def __init__(self, lock, clusters, images, instances):
        self.held = False
        self.page_size = 100
        """New groups stay CREATING, with no instance."""
        self.quota = rules.GROUPS_PER_CLUSTER
        self.template_roll_takes_newest = False
        """EKS may move a group to the newest release when only its template changes; the sources disagree."""
        self.roll_takes_cluster_version = False
        """EKS's API reference says so of a request without a version, and elsewhere that the group's own stays."""
        self.during_roll = None
        """Called with the group when its nodes have rolled, before EKS reports the update as done."""
        self.groups = clusters.groups
        self._lock = lock
        self._clusters = clusters
        self._images = images
        self._instances = instances
        self._workers = []

    def create_nodegroup(self, region, params):
        cluster = self._clusters.find(region, params["clusterName"])
        name = params["nodegroupName"]
        if (key := (region, cluster["name"], name)) in self.groups:
            message = f"NodeGroup already exists with name {name} and cluster name {cluster['name']}"
            raise AwsError("ResourceInUseException", message, 409)
        if len(self.list_nodegroups(region, params)["nodegroups"]) >= self.quota:
            raise AwsError("ResourceLimitExceededException", "The cluster has reached its limit of nodegroups.")
        rules.check_request(region, cluster, params)
        source, template = _template(region, params.get("launchTemplate"))
        rules.check_template(region, params, template)
        ami_type = params.get("amiType", "CUSTOM" if template.get("ImageId") else "AL2023_x86_64_STANDARD")
        ami, release = self._image(cluster, ami_type, template, params, cluster["version"])
        types = rules.instance_types(params, template)
        rules.check_architecture(types, ami, ami_type)
        identifier = uuid.uuid4()
        spec = {
            "scalingConfig": {"minSize": 1, "maxSize": 2, "desiredSize": 2},
            "capacityType": "ON_DEMAND",
            "updateConfig": {"maxUnavailable": 1},
            "labels": {},
            "taints": [],
            "tags": {},
            **({} if source else {"diskSize": 20, "instanceTypes": types}),
            **params,
            **release,
            "amiType": ami_type,
            "launchTemplate": source,
            "nodegroupArn": arn("eks", region, f"nodegroup/{cluster['name']}/{name}/{identifier}"),
            "createdAt": datetime.now(UTC),
            "status": "CREATING",
            "health": {"issues": []},
            "resources": {"autoScalingGroups": [{"name": f"eks-{name}-{identifier}"}]},
        }
        rules.check_settings(spec)
        group = self.groups[key] = Group(region, cluster, spec, types, template, ami)
        automatic = {
            "eks:cluster-name": cluster["name"],
            "eks:nodegroup-name": name,
            "k8s.io/cluster-autoscaler/enabled": "true",
            f"k8s.io/cluster-autoscaler/{cluster['name']}": "owned",
        }
        group.scaling_tags = {key: {"Value": value, "PropagateAtLaunch": True} for key, value in automatic.items()}
        self._later(group, self._create)
        return {"nodegroup": spec}

    def describe_nodegroup(self, region, params):
        group = self._find(region, params)
        self._lock.wait_for(lambda: group.spec["status"] not in PENDING, LONG_POLL)
        return {"nodegroup": self._find(region, params).spec}

    def list_nodegroups(self, region, params):
        cluster = self._clusters.find(region, params["clusterName"])
        names = [key[2] for key in self.groups if key[:2] == (region, cluster["name"])]
        start = int(params.get("nextToken") or 0)
        end = start + min(int(params.get("maxResults") or 100), self.page_size)
        return {"nodegroups": names[start:end], "nextToken": str(end) if end < len(names) else None}

    def describe_update(self, region, params):
        update = self._clusters.updates[params["updateId"]]
        self._lock.wait_for(lambda: update["status"] not in PENDING, LONG_POLL)
        return {"update": update}

    def update_nodegroup_config(self, region, params):
        group = self._idle(region, params)
        labels, taints = params.get("labels", {}), params.get("taints", {})
        added = taints.get("addOrUpdateTaints", [])
        gone = {(taint["key"], taint["effect"]) for taint in added + taints.get("removeTaints", [])}
        kept = {key: value for key, value in group.spec["labels"].items() if key not in labels.get("removeLabels", ())}
        spec = {
            **group.spec,
            **{key: params[key] for key in ("updateConfig", "nodeRepairConfig") if key in params},
            "scalingConfig": group.spec["scalingConfig"] | params.get("scalingConfig", {}),
            "labels": kept | labels.get("addOrUpdateLabels", {}),
            "taints": [taint for taint in group.spec["taints"] if (taint["key"], taint["effect"]) not in gone] + added,
        }
        rules.check_settings(spec)
        group.spec = spec | {"status": "UPDATING"}
        update = self._clusters.record_update("ConfigUpdate", "InProgress")
        self._later(group, self._reconfigure, update)
        return {"update": update}

    def update_nodegroup_version(self, region, params):
        group = self._idle(region, params)
        source, template = _template(region, params.get("launchTemplate") or group.spec["launchTemplate"])
        same = (source or {}).get("id") == (group.spec["launchTemplate"] or {}).get("id")
        rules.require(same, "A nodegroup cannot move to another launch template.")
        # The user guide demands it. The wording is ours.
        rules.require(
            group.spec["capacityType"] != "CAPACITY_BLOCK" or group.spec["scalingConfig"]["desiredSize"] == 0,
            "A nodegroup with capacity type CAPACITY_BLOCK can be updated only at a desired size of 0.",
        )
        rules.check_template(region, group.spec, template)
        asked = dict(params)
        if self.roll_takes_cluster_version and not template.get("ImageId"):
            asked.setdefault("version", group.cluster["version"])
        stays = "launchTemplate" in params and not self.template_roll_takes_newest and not template.get("ImageId")
        if stays and not {"version", "releaseVersion"} & asked.keys():
            asked["releaseVersion"] = group.spec["releaseVersion"]
        ami, release = self._image(group.cluster, group.spec["amiType"], template, asked, group.spec["version"])
        older = (release["version"], ami.serial) < (group.spec["version"], group.ami.serial)
        rules.require(
            not older or template.get("ImageId"),
            f"Requested release version {release['releaseVersion']} is older than {group.spec['releaseVersion']}.",
        )
        types = rules.instance_types(group.spec, template)
        rules.check_architecture(types, ami, group.spec["amiType"])
        before = (group.spec, group.types, group.template, group.ami)
        group.spec = {**group.spec, **release, "launchTemplate": source, "status": "UPDATING"}
        group.types, group.template, group.ami = types, template, ami
        update = self._clusters.record_update("VersionUpdate", "InProgress")
        self._later(group, self._roll, update, before)
        return {"update": update}

    def delete_nodegroup(self, region, params):
        group = self._find(region, params)
        group.spec["status"] = "DELETING"
        self._lock.notify_all()
        self._later(group, self._delete)
        return {"nodegroup": group.spec}

    def settle(self):
        """Wait for the work in the background. Call it without the lock."""
        while self._workers:
            self._workers.pop().join()

    def rescale(self, group):
        try:
            self._instances.scale(group)
            group.spec.update(status="ACTIVE", health={"issues": []})
        except LaunchError as error:
            group.spec.update(status="DEGRADED", health={"issues": list(error.args)})

    def replace_instance(self, group, instance):
        """Auto Scaling ends the instance, and then starts as many as the desired size lacks."""
        instance.is_terminating = True
        self._later(group, lambda group: self._replace(group, instance))

    def _replace(self, group, instance):
        if instance in group.instances:
            self._instances.stop(group, instance)
        if group.spec["status"] in ("ACTIVE", "DEGRADED"):
            self.rescale(group)

    def _create(self, group):
        with self._lock:
            self._lock.wait_for(lambda: not self.held or group.spec["status"] != "CREATING")
        outcome = {"status": "ACTIVE"}
        try:
            if group.spec["status"] == "CREATING":
                self._instances.scale(group)
        except LaunchError as error:
            outcome = {"status": "CREATE_FAILED", "health": {"issues": list(error.args)}}
        with self._lock:
            if group.spec["status"] == "CREATING":
                group.spec.update(outcome)

    def _reconfigure(self, group, update):
        self._instances.relabel(group)
        self.rescale(group)
        update["status"] = "Successful"

    def _roll(self, group, update, before):
        try:
            self._instances.roll(group)
            if self.during_roll:
                self.during_roll(group)
        except LaunchError as error:
            group.spec, group.types, group.template, group.ami = before
            self.rescale(group)
            issue = error.args[0]
            detail = {"errorCode": "NodeCreationFailure", "errorMessage": issue["message"]}
            update.update(errors=[detail | {"resourceIds": issue["resourceIds"]}], status="Failed")
        else:
            group.spec["status"], update["status"] = "ACTIVE", "Successful"

    def _delete(self, group):
        for instance in list(group.instances):
            self._instances.stop(group, instance)
        with self._lock:
            self.groups.pop((group.region, group.cluster["name"], group.spec["nodegroupName"]), None)
            group.spec["status"] = "DELETED"

    def _later(self, group, work, *args):
        def run():
            with group.busy:
                try:
                    work(group, *args)
                except Exception:  # A fault in the sandbox must end the wait, and show.
                    issue = {"code": "InternalFailure", "message": traceback.format_exc()}
                    failed = "DELETE_FAILED" if work == self._delete else "CREATE_FAILED"
                    group.spec.update(status=failed, health={"issues": [issue]})
                    for update in args[:1]:
                        update.update(status="Failed", errors=[{"errorMessage": issue["message"]}])
            with self._lock:
                self._lock.notify_all()

        worker = threading.Thread(target=run, daemon=True)
        worker.start()
        self._workers.append(worker)

    def _image(self, cluster, ami_type, template, asked, default_version):
        """The AMI, and the version and release that the group reports with it."""
        image_id = template.get("ImageId")
        rules.require(
            bool(image_id) == (ami_type == "CUSTOM"),
            "You cannot specify an AMI Type other than CUSTOM, when specifying an image id in your launch template."
            if image_id
            else "A nodegroup with AMI type CUSTOM needs an image id in its launch template.",
        )
        if image_id:
            for key in ("version", "releaseVersion"):
                rules.require(key not in asked, f"You cannot specify the field {key} when using custom AMIs.")
            rules.require(image_id in self._images.by_id, f"The image id '[{image_id}]' does not exist")
            return self._images.by_id[image_id], {"version": cluster["version"], "releaseVersion": image_id}
        version = asked.get("version", default_version)
        rules.check_version(cluster, version)
        releases = self._images.releases(ami_type, version)
        rules.require(releases, f"AMI Type {ami_type} is not supported for kubernetes version {version}")
        release = asked.get("releaseVersion", releases[-1].release)
        for ami in releases:
            if release == ami.release:
                return ami, {"version": version, "releaseVersion": release}
        raise invalid(f"Requested release version {release} is not valid for kubernetes version {version}.")

    def _find(self, region, params):
        key = (region, params["clusterName"], params["nodegroupName"])
        if key not in self.groups:
            raise not_found(f"No node group found for name: {params['nodegroupName']}.")
        return self.groups[key]

    def _idle(self, region, params):
        group = self._find(region, params)
        if group.spec["status"] not in ("ACTIVE", "DEGRADED"):
            message = f"Nodegroup cannot be updated as it is currently not in Active State: {group.spec['status']}"
            raise AwsError("ResourceInUseException", message, 409)
        return group


def _template(region, source):
    """The group's reference to its launch template, completed, and that version's data."""
    if not source:
        return None, {}
    for template in ec2(region).launch_templates.values():
        if source.get("id") == template.id or source.get("name") == template.name:
            numbers = ["$Latest", "$Default", *(str(version.number) for version in template.versions)]
            if (number := source.get("version", "$Default")) in numbers:
                version = template.get_version(number)
                return {"id": template.id, "name": template.name, "version": str(version.number)}, version.data
    raise invalid(f"Launch template could not be found: {source}")
