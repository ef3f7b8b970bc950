"""A cluster in memory with evictions, Deployments and NodeClaims, and the AWS account behind its one node group."""

import base64
import json
import re
from datetime import UTC, datetime

from botocore.exceptions import ClientError

from eks_gpu.cli import main
from eks_gpu.contract.findings import to_json
from eks_gpu.diagnosis.diagnose import finding

from ..validator.fake_cluster import FakeCluster, selected, stamp

FLEET = "0a1b2c3d"
NAMESPACE = f"eks-gpu-my-fleet-{FLEET}-validation"
GATE = {"key": "startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu", "effect": "NoSchedule"}
HOLD = {"key": "status-taint.cluster-autoscaler.kubernetes.io/eks-gpu", "effect": "NoSchedule"}
OURS = {"eks-gpu/fleet": FLEET, "eks-gpu/gate": "true"}
IN_POOL = OURS | {"karpenter.sh/nodepool": "burst-1", "eks.amazonaws.com/nodegroup": None}


def certificate(text):
    return f"-----BEGIN CERTIFICATE-----\n{text}\n-----END CERTIFICATE-----\n"


def run(capsys, *words):
    """The exit status, and the JSON."""
    status = main([*words, "--json"])
    return status, json.loads(capsys.readouterr().out)


class Fleet(FakeCluster):
    """An evicted pod goes after the seconds in `lingers`. `budgets` refuse every eviction."""

    def __init__(self):
        super().__init__()
        self.budgets, self.claims, self.evicted, self.lingers = [], {}, [], {}
        self.pool = {"spec": {}, "status": {"conditions": [{"type": "Ready", "status": "True"}]}}
        metadata = {"name": "gate", "namespace": NAMESPACE, "labels": {"app.kubernetes.io/name": "eks-gpu-gate"}}
        self.deployments = [{"metadata": metadata, "spec": {"replicas": 1}, "status": {"readyReplicas": 1}}]

    def join(self, name, verdict=None, *codes, labels=OURS, instance="i-0a", proven=None, **options):
        node = self.add_node(name, labels=labels, **options)
        node["spec"] |= {"providerID": f"aws:///us-west-2a/{instance}", "taints": list(node["spec"]["taints"])}
        self.pods[f"plugin-{name}"]["metadata"]["ownerReferences"][0]["kind"] = "DaemonSet"
        if "eks-gpu/gate" in labels:
            node["spec"]["taints"].append(GATE)
        if verdict:
            self.judge(name, verdict, *codes, proven=proven)
        return node

    def judge(self, name, verdict, *codes, proven=None):
        node, found = self.nodes[name], [to_json(finding(code, name)) for code in codes]
        record = {"verdict": verdict, "findings": found, "faults": found if verdict == "failed" else []}
        if proven is not None:
            proof = {"settings": "a", "image": "b", "resource": "c", "gpus": [], "driver": None, "cuda": None}
            record["proof"] = proof | {"time": self.now() - proven, "gpus_health_checked": 1}
        node["metadata"]["labels"]["eks-gpu/validation"] = verdict
        node["metadata"]["annotations"] = {"eks-gpu/health": json.dumps(record)}
        kept = [each for each in node["spec"]["taints"] if each not in (GATE, HOLD)]
        node["spec"]["taints"] = kept + [HOLD] * (verdict == "failed")

    def add_claim(self, name, node=""):
        conditions = [{"type": "Initialized", "status": "True", "lastTransitionTime": stamp(self.now() - 1)}]
        self.claims[name] = {
            "metadata": {
                "name": name,
                "creationTimestamp": stamp(self.now()),
                "labels": {"karpenter.sh/nodepool": "burst-1"},
            },
            "spec": {"nodeClassRef": {"name": "class"}, "taints": [{"key": "nvidia.com/gpu", "effect": "NoSchedule"}]},
            "status": {"nodeName": node, "conditions": conditions if node else []},
        }

    def protect(self, namespace="team"):
        self.budgets.append({"metadata": {"name": "keep", "namespace": namespace}, "spec": {"selector": {}}})

    def is_cordoned(self, name="a"):
        return self.node(name).cordoned

    def writes(self):
        return [(method, path) for method, path in self.requests if method != "GET" and "dryRun=All" not in path]

    def _serve(self, method, path, query, body):
        *_, parent, last = path.split("/")
        lists = {"deployments": self.deployments, "poddisruptionbudgets": self.budgets, "namespaces": []}
        if method == "GET" and last in lists:
            return 200, {"items": selected(lists[last], query.get("labelSelector", ""))}
        if last == "kube-root-ca.crt":
            return 200, {"data": {"ca.crt": certificate("ours")}}
        if last in ("version", "namespaces", "priorityclasses", "configmaps") or last.startswith("eks-gpu-doctor-"):
            return 200, {}
        if last == "eviction":
            return self._evict(parent)
        if parent == "nodepools":
            return 200, self.pool
        if last == "nodeclaims":
            return 200, {"items": list(self.claims.values())}
        if parent == "nodeclaims":
            if method == "DELETE" and "dryRun" not in query:
                self.claims[last]["metadata"]["deletionTimestamp"] = stamp(self.now())
            return (200, self.claims[last]) if last in self.claims else (404, {})
        if name := re.fullmatch("metadata.name=(.*)", query.get("fieldSelector", "")):
            return 200, {"items": [self.nodes[name[1]]] if name[1] in self.nodes else []}
        return super()._serve(method, path, query, body)

    def _patch_node(self, name, patch):
        """A merge patch without a resource version, in which null removes a label."""
        node = self.nodes[name]
        labels = node["metadata"]["labels"] | patch["metadata"]["labels"]
        node["metadata"]["labels"] = {key: value for key, value in labels.items() if value is not None}
        node["spec"] |= patch["spec"]
        return 200, node

    def _evict(self, name):
        pod = self.pods[name]
        assert self.is_cordoned(pod["spec"]["nodeName"])
        if any(each["metadata"]["namespace"] == pod["metadata"]["namespace"] for each in self.budgets):
            return 429, {"message": "Cannot evict pod as it would violate the pod's disruption budget."}
        self.evicted.append(name)
        seconds = self.lingers.get(name, 1)
        pod["metadata"]["deletionTimestamp"] = stamp(self.now() + seconds)
        self.at(self.elapsed + seconds, lambda: self.pods.pop(name))
        return 201, {}


class Account:
    """It is boto3's session and every client. `errors` has the code with which an operation fails."""

    def __init__(self, cluster):
        self.cluster, self.errors, self.terminated, self.activities = cluster, {}, [], []
        self.caller = "arn:aws:sts::111122223333:assumed-role/oncall/me"
        self.states, self.desired, self.suspended = {"i-0a": "InService"}, 1, []
        self.tags = {
            "eks:cluster-name": "ml",
            "eks:nodegroup-name": "train-2",
            "aws:autoscaling:groupName": "eks-train",
        }
        self.instance, self.authority, self.simulated = {}, certificate("ours"), {"EvalDecision": "allowed"}
        self.after_termination = lambda: None

    def __call__(self, profile_name, region_name):
        self.profile, self.region_name = profile_name, region_name
        return self

    def client(self, service, config):
        return self

    def __getattribute__(self, name):
        if problem := super().__getattribute__("__dict__").get("errors", {}).get(name):
            raise problem if isinstance(problem, Exception) else ClientError({"Error": {"Code": problem}}, name)
        return super().__getattribute__(name)

    def record(self, description, cause="in response to a difference between desired and actual capacity", **more):
        when = datetime.fromtimestamp(self.cluster.now(), UTC)
        self.activities.insert(
            0, {"Description": description, "Cause": cause, "StartTime": when, "StatusCode": "", **more}
        )
        return self.activities[0]

    def launch(self, instance, *, for_autoscaler=False):
        self.states[instance] = "InService"
        self.desired += for_autoscaler
        cause = ["a user request explicitly set group desired capacity changing the desired capacity from 1 to 2"]
        self.record(f"Launching a new EC2 instance: {instance}", *cause * for_autoscaler)

    def end(self, instance):
        self.states[instance] = "Terminating:Wait"
        return self.record(f"Terminating EC2 instance: {instance}")

    def _tags(self):
        return [{"Key": key, "Value": value} for key, value in self.tags.items()]

    def get_caller_identity(self):
        return {"Account": "111122223333", "Arn": self.caller}

    def describe_instances(self, InstanceIds):
        return {"Reservations": [{"Instances": [self.instance | {"Tags": self._tags()}]}]}

    def describe_cluster(self, name):
        return {"cluster": {"certificateAuthority": {"data": base64.b64encode(self.authority.encode())}}}

    def describe_auto_scaling_groups(self, AutoScalingGroupNames):
        group = {
            "AutoScalingGroupARN": "arn:group",
            "DesiredCapacity": self.desired,
            "Instances": [{"InstanceId": name, "LifecycleState": state} for name, state in self.states.items()],
            "SuspendedProcesses": [{"ProcessName": name} for name in self.suspended],
            "Tags": self._tags(),
        }
        return {"AutoScalingGroups": [group]}

    def describe_scaling_activities(self, AutoScalingGroupName):
        return {"Activities": self.activities}

    def get_role(self, RoleName):
        return {"Role": {"Arn": f"arn:aws:iam::111122223333:role/a/path/{RoleName}"}}

    def simulate_principal_policy(self, **request):
        self.simulation = request
        return {"EvaluationResults": [self.simulated]}

    def terminate_instance_in_auto_scaling_group(self, InstanceId, ShouldDecrementDesiredCapacity):
        assert ShouldDecrementDesiredCapacity is False
        self.terminated.append((InstanceId, self.cluster.elapsed))
        activity = self.end(InstanceId)
        self.after_termination()
        return {"Activity": activity}
