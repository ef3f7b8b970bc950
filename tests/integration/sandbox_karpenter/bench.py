"""A cluster with Karpenter, and the classes, pools and pods that the tests give it."""

POOLS = "/apis/karpenter.sh/v1/nodepools"
CLAIMS = "/apis/karpenter.sh/v1/nodeclaims"
CLASSES = "/apis/karpenter.k8s.aws/v1/ec2nodeclasses"
AUTO_CLASSES = "/apis/eks.amazonaws.com/v1/nodeclasses"
PODS = "/api/v1/namespaces/default/pods"
GPU = "nvidia.com/gpu"
TAINT = {"key": GPU, "value": "true", "effect": "NoSchedule"}
STARTUP = {"key": "example.com/starting", "effect": "NoSchedule"}
AMI_TYPES = {"Bottlerocket": "BOTTLEROCKET_x86_64_NVIDIA", "AL2023": "AL2023_x86_64_NVIDIA", "AL2": "AL2_x86_64_GPU"}
QUIET_SECONDS = 2
"""Long enough for a controller to do what it should not."""


def condition(item, kind):
    return next((each for each in item.get("status", {}).get("conditions", ()) if each["type"] == kind), {})


class Bench:
    def __init__(self, sandbox, auto_mode=False, **install):
        self.sandbox, self.api, self.wait_for = sandbox, sandbox.cluster.api, sandbox.cluster.wait_for
        self.seeded = sandbox.aws.create_cluster("ml", "1.32", cpu_nodes=0, auto_mode=auto_mode)
        self.network = {
            "subnetSelectorTerms": [{"id": subnet} for subnet in self.seeded.private_subnets.values()],
            "securityGroupSelectorTerms": [{"id": self.seeded.security_group_id}],
        }
        if not auto_mode:
            sandbox.karpenter.install(**install)

    def node_class(self, name="gpu", family="Bottlerocket", **changes):
        image = self.sandbox.aws.images.releases(AMI_TYPES.get(family, AMI_TYPES["AL2"]), "1.32")[-1].image
        spec = {"role": "KarpenterNodeRole-ml", "amiFamily": family, "amiSelectorTerms": [{"id": image.id}]}
        header = {"apiVersion": "karpenter.k8s.aws/v1", "kind": "EC2NodeClass", "metadata": {"name": name}}
        self.api.apply(CLASSES, header | {"spec": spec | self.network | changes})

    def pool(
        self,
        limit=1,
        node_class="gpu",
        label="one",
        types=("g5.xlarge",),
        capacity=("on-demand",),
        idle="Never",
        other_limits=(),
        **changes,
    ):
        spec = {
            "nodeClassRef": {"group": "karpenter.k8s.aws", "kind": "EC2NodeClass", "name": node_class},
            "requirements": [
                {"key": "node.kubernetes.io/instance-type", "operator": "In", "values": list(types)},
                {"key": "karpenter.sh/capacity-type", "operator": "In", "values": list(capacity)},
            ],
            "taints": [TAINT],
        }
        template = {"metadata": {"labels": {"team": "ml", "edition": label}}, "spec": spec | changes}
        disruption = {"consolidationPolicy": "WhenEmpty", "consolidateAfter": idle, "budgets": [{"nodes": "1"}]}
        header = {"apiVersion": "karpenter.sh/v1", "kind": "NodePool", "metadata": {"name": "gpu"}}
        limits = {"nodes": limit} | dict(other_limits)
        self.api.apply(POOLS, header | {"spec": {"template": template, "limits": limits, "disruption": disruption}})

    def pod(self, name="work", annotations=None, **changes):
        metadata = {"name": name, "annotations": annotations or {}}
        self.api.request("POST", PODS, {"metadata": metadata, "spec": self._pod_spec() | changes})

    def deployment(self, replicas):
        template = {"metadata": {"labels": {"app": "work"}}, "spec": self._pod_spec()}
        spec = {"replicas": replicas, "selector": {"matchLabels": {"app": "work"}}, "template": template}
        manifest = {"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": "work"}, "spec": spec}
        self.api.apply("/apis/apps/v1/namespaces/default/deployments", manifest)

    def _pod_spec(self):
        container = {"name": "work", "image": "workload", "resources": {"limits": {GPU: "1"}}}
        return {"containers": [container], "nodeSelector": {"team": "ml"}}

    def claims(self):
        return self.api.items(CLAIMS)

    def wait_for_claim(self, kind, reason):
        return self.wait_for(lambda: [each for each in self.claims() if condition(each, kind).get("reason") == reason])[
            0
        ]

    def wait_for_running(self, count=1):
        self.wait_for(lambda: sum(pod["status"]["phase"] == "Running" for pod in self.api.items(PODS)) == count)

    def wait_for_the_scheduler_to_try(self, count):
        self.wait_for(lambda: sum(bool(condition(pod, "PodScheduled")) for pod in self.api.items(PODS)) == count)

    def wait_for_event(self, reason):
        path = f"/api/v1/events?fieldSelector=reason={reason},source=karpenter"
        return self.wait_for(lambda: self.api.items(path))[0]["message"]

    def node(self, claim):
        return self.api.request("GET", f"/api/v1/nodes/{claim['status']['nodeName']}")

    def lift_startup_taint(self, claim):
        taints = [taint for taint in self.node(claim)["spec"]["taints"] if taint["key"] != STARTUP["key"]]
        self.api.request("PATCH", f"/api/v1/nodes/{claim['status']['nodeName']}", {"spec": {"taints": taints}})
