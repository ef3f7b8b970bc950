"""The scheduler's message is the same in every case, so each cause must come from the objects."""

import pytest

from .cluster import (
    EFA,
    GPU,
    GPU_TAINT,
    JUST_NOW,
    conditions,
    crashing,
    event,
    failed_node,
    node,
    node_claim,
    node_class,
    node_pool,
    one_of,
    plugin,
    pod,
    thing,
)

TEAM = {"key": "team", "value": "ml", "effect": "NoSchedule"}
CPU_NODE = node("cpu", "m5.large", {})
ZONE = "topology.kubernetes.io/zone"
WITH_CLAIM = {"volumes": [{"name": "data", "persistentVolumeClaim": {"claimName": "data"}}]}
CLAIMING = pod(
    wants={}, resourceClaims=[{"name": "gpu", "resourceClaimName": "mine"}], said="cannot allocate all claims"
)
DEVICE_CLASS = thing("DeviceClass", "gpu.nvidia.com")


def daemon_set(**spec):
    template = {"spec": {"containers": plugin()["spec"]["containers"], **spec}}
    return thing("DaemonSet", "plugin", "kube-system", spec={"template": template})


def resource_slice(count=1):
    pool = {"name": "a", "generation": 1}
    spec = {"driver": "gpu.nvidia.com", "nodeName": "a", "pool": pool, "devices": [{}] * count}
    return thing("ResourceSlice", "a", spec=spec)


def resource_claim(name="mine", status=None, **request):
    requests = [{"name": "gpu", "exactly": {"deviceClassName": "gpu.nvidia.com", **request}}]
    return thing("ResourceClaim", name, "default", spec={"devices": {"requests": requests}}, status=status or {})


ON_NODES = {
    "a taint": ([node(taints=[TEAM]), pod()], "pod-lacks-toleration", "team=ml:NoSchedule", "{key: team,"),
    "a toleration with another value": (
        [node(taints=[TEAM]), pod(tolerations=[{"key": "team", "value": "ML"}], owner=("ReplicaSet", "serve-5d9"))],
        *("pod-lacks-toleration", "value ML", "Deployment serve"),
    ),
    "a misspelt label": (
        [node(labels={"workload": "gpu"}), CPU_NODE, pod(nodeSelector={"worklaod": "gpu"})],
        *("pod-selector-unmet", "Near matches: workload=gpu"),
    ),
    "a label of CPU nodes": (
        [node(), node("cpu", "m5.large", {}, labels={"role": "app"}), pod(nodeSelector={"role": "app"})],
        *("pod-selector-unmet", "cpu, where there is no GPU"),
    ),
    "a label from discovery": (
        [node(), pod(nodeSelector={"nvidia.com/gpu.product": "A10G"})],
        *("pod-selector-unmet", "Feature Discovery"),
    ),
    "two GPUs over two nodes": ([node(), node("b"), pod(wants={GPU: "2"})], "pod-wants-too-many-gpus", "has 1"),
    "a GPU for each container": (
        [node(), pod(sidecars=pod()["spec"]["containers"])],
        *("pod-wants-too-many-gpus", "2 containers"),
    ),
    "renamed by sharing": (
        [node(offers={f"{GPU}.shared": "4", GPU: "0"}), pod()],
        *("pod-resource-misnamed", "request nvidia.com/gpu.shared in place of"),
    ),
    "a slice under the single strategy": (
        [node("a", "p4d.24xlarge", {GPU: "56"}), pod(wants={"nvidia.com/mig-1g.5gb": "1"})],
        *("pod-resource-misnamed", "mixed MIG strategy"),
    ),
    "a misspelt resource": ([node(), pod(wants={"nvidia.com/gpus": "1"})], "pod-resource-misnamed", f"request {GPU} "),
    "a limit on a DRA node": ([node(offers={}), resource_slice(), pod()], "pod-resource-misnamed", "ResourceClaim"),
    "in use": ([node(), pod("notebook", on="a", namespace="lab"), pod()], "gpus-all-in-use", "lab/notebook (1)"),
    "in use, beside another team's node": (
        [node("b", taints=[TEAM]), node(), pod("notebook", on="a"), pod()],
        *("gpus-all-in-use", "1 tainted"),
    ),
    "in use, on a node that is also cordoned": (
        [node("b", cordoned=True), node(), pod("x", on="a"), pod("y", on="b"), pod()],
        "gpus-all-in-use",
    ),
    "held by the pod that it is to replace": (
        [node(), pod("old", on="a", owner=("ReplicaSet", "serve-1")), pod(owner=("ReplicaSet", "serve-2"))],
        *("rollout-needs-spare-room", "maxSurge: 0"),
    ),
    "all of a node's CPUs": ([node(), pod(wants={GPU: "1", "cpu": "4"})], "pod-does-not-fit", "4 cpu", "3.92"),
    "memory in use": (
        [node(), pod("cache", {"memory": "10Gi"}, on="a"), pod(wants={GPU: "1", "memory": "8Gi"})],
        *("pod-does-not-fit", "5.0Gi free", "default/cache"),
    ),
    "no EFA": ([node(), pod(wants={GPU: "1", EFA: "1"})], "efa-unschedulable"),
    "held": ([failed_node(), node("b"), pod("x", on="b"), pod()], "node-held", "Xid 79", "eks-gpu replace a"),
    "cordoned": ([node(cordoned=True), pod()], "node-takes-no-pods", "kubectl uncordon a"),
    "disk pressure": (
        [node(taints=[{"key": "node.kubernetes.io/disk-pressure", "effect": "NoSchedule"}]), pod()],
        *("node-takes-no-pods", "disk-pressure"),
    ),
    "no plugin": ([node(offers={}), pod()], "device-plugin-missing", "Install NVIDIA's device plugin"),
    "no plugin, outside EC2": ([node("a", "", {}), pod()], "device-plugin-missing"),
    "a plugin for other nodes": (
        [node(offers={}), daemon_set(nodeSelector={"accelerator": "nvidia"}), pod()],
        *("device-plugin-missing", "accelerator=nvidia"),
    ),
    "a plugin without the toleration": (
        [node(offers={}, taints=[TEAM]), daemon_set(), pod(tolerations=[{"operator": "Exists"}])],
        *("taint-not-tolerated", "kube-system/plugin"),
    ),
    "a node that has just joined": ([node(offers={}, created=JUST_NOW), pod()], "pod-waits-for-node"),
    "the wrong Bottlerocket": (
        [node(offers={}, os="Bottlerocket OS 1.50.0 (aws-k8s-1.34)"), pod()],
        *("driver-not-loaded", "NVIDIA variant"),
    ),
    "one of four unhealthy": (
        [node("a", "g5.12xlarge", {GPU: "3"}, capacity={GPU: "4"}), plugin(), pod("x", {GPU: "3"}, on="a"), pod()],
        *("gpu-unhealthy", "3 of the 4"),
    ),
    "no GPU node": ([CPU_NODE, pod()], "no-gpu-node", "m5.large"),
    "a gate": ([node(), pod(schedulingGates=[{"name": "example.com/quota"}])], "pod-gated", "example.com/quota"),
    "Kueue's gate": (
        [
            pod(schedulingGates=[{"name": "kueue.x-k8s.io/admission"}]),
            thing(
                *("Workload", "w", "default"),
                metadata={"ownerReferences": [{"uid": "uid-app"}]},
                status=conditions(QuotaReserved="insufficient quota for nvidia.com/gpu"),
            ),
        ],
        *("pod-gated", "insufficient quota"),
    ),
    "no such volume": ([node(), pod(**WITH_CLAIM)], "pod-volume-unusable", "no PersistentVolumeClaim data"),
    "no such storage class": (
        [node(), pod(**WITH_CLAIM), thing("PersistentVolumeClaim", "data", "default", spec={"storageClassName": "x"})],
        *("pod-volume-unusable", "no storage class x"),
    ),
    "a volume in another zone": (
        [
            *(node(labels={ZONE: "us-west-2a"}), pod(**WITH_CLAIM)),
            thing("PersistentVolumeClaim", "data", "default", spec={"volumeName": "pv"}),
            thing(
                *("PersistentVolume", "pv"),
                spec={
                    "nodeAffinity": {
                        "required": {"nodeSelectorTerms": [{"matchExpressions": [one_of(ZONE, "us-west-2b")]}]}
                    }
                },
            ),
        ],
        *("pod-volume-unusable", "us-west-2b", "in us-west-2a"),
    ),
    "a scheduler that does not run": (
        [node(), pod(schedulerName="volcano", status={"conditions": []})],
        *("pod-not-scheduled", "volcano has said nothing"),
    ),
    "a host port": ([node(), pod(container={"ports": [{"hostPort": 80}]})], "pod-not-scheduled", "hostPort"),
}

UNDER_DRA = {
    "no claim": ([CLAIMING], "dra-claim-unallocated", "no ResourceClaim mine"),
    "no class": ([CLAIMING, resource_claim()], "dra-claim-unallocated", "no DeviceClass"),
    "a plugin's node": ([CLAIMING, resource_claim(), DEVICE_CLASS, node()], "pod-resource-misnamed", f"request {GPU}"),
    "too many": ([CLAIMING, resource_claim(count=2), DEVICE_CLASS, resource_slice()], "pod-wants-too-many-gpus"),
    "in use": (
        [
            *(CLAIMING, resource_claim(), DEVICE_CLASS, resource_slice()),
            resource_claim(
                "theirs",
                {
                    "allocation": {"devices": {"results": [{"driver": "gpu.nvidia.com", "pool": "a"}]}},
                    "reservedFor": [{"name": "trainer"}],
                },
            ),
        ],
        *("gpus-all-in-use", "default/trainer"),
    ),
    "a selector": (
        [CLAIMING, resource_claim(selectors=[{"cel": {"expression": "is_h100"}}]), DEVICE_CLASS, resource_slice()],
        *("dra-claim-unallocated", "is_h100"),
    ),
}

GENERAL = node_pool("general", one_of("karpenter.k8s.aws/instance-category", "c", "m"))
NO_CAPACITY = (
    "creating instance, insufficient capacity, with fleet error(s), InsufficientInstanceCapacity: We currently"
)
IN_POOLS = {
    "no GPU type": ([pod()], "pool-has-no-type", "instance-category In (c, m)"),
    "a taint": ([node_pool(taints=[GPU_TAINT]), pod()], "pod-lacks-toleration", "NodePool gpu"),
    "an unknown label": (
        [node_pool(labels={"node-type": "gpu"}), pod(nodeSelector={"nodetype": "gpu"})],
        *("pool-does-not-match", "node-type=gpu"),
    ),
    "another capacity type": (
        [
            node_pool("gpu", one_of("karpenter.sh/capacity-type", "spot")),
            pod(nodeSelector={"karpenter.sh/capacity-type": "on-demand"}),
        ],
        *("pool-does-not-match", "capacity-type=spot"),
    ),
    "another GPU": (
        [node_pool(), pod(nodeSelector={"karpenter.k8s.aws/instance-gpu-name": "l4"})],
        *("pool-has-no-type", "instance-gpu-name=l4"),
    ),
    "more GPUs than any type": ([node_pool(), pod(wants={GPU: "9"})], "pod-wants-too-many-gpus", "g5.48xlarge, has 8"),
    "a type newer than the catalog": (
        [node_pool("gpu", one_of("karpenter.k8s.aws/instance-family", "p9")), pod(wants={GPU: "16"})],
        "pool-not-growing",
    ),
    "a shared name": ([node_pool(), pod(wants={f"{GPU}.shared": "1"})], "pod-resource-misnamed", "NodeOverlay"),
    "at its limit": (
        [node_pool(limits={GPU: "1"}, used={GPU: "1"}), node(), pod("x", on="a"), pod()],
        *("pool-limit-reached", "limit of 1 nvidia.com/gpu", "default/x"),
    ),
    "a limit below one node": (
        [node_pool(limits={"cpu": "40"}), pod(wants={GPU: "4"})],
        *("pool-limit-reached", "at least 48"),
    ),
    "static": ([node_pool(replicas=1), node(), pod("x", on="a"), pod()], "pool-limit-reached", "static"),
    "no capacity": (
        [node_pool(), pod(), event("InsufficientCapacityError", NO_CAPACITY, "gpu-abcde", "NodeClaim")],
        "no-capacity",
    ),
    "no quota": (
        [node_pool(), pod(), node_claim(JUST_NOW, Launched="VcpuLimitExceeded: You have requested more vCPU")],
        "vcpu-quota-exceeded",
    ),
    "starting": ([node_pool(), pod(), node_claim(JUST_NOW, Launched=True)], "pod-waits-for-node"),
    "never joined": ([node_pool(), pod(), node_claim(Launched=True)], "node-join-failed", "120 minutes"),
    "its node has no plugin": (
        [node_pool(), pod(), node_claim(Launched=True, Registered=True), node(offers={})],
        "device-plugin-missing",
    ),
    "too much memory": (
        [
            *(node_pool(), pod(wants={GPU: "1", "memory": "900Gi"})),
            event(
                "FailedScheduling",
                'Failed to schedule pod, incompatible with nodepool "gpu", no instance type has enough resources',
            ),
        ],
        *("pool-has-no-type", "900.0Gi memory"),
    ),
}


def not_triggered(reasons):
    return event("NotTriggerScaleUp", f"pod didn't trigger scale-up: {reasons}", type="Normal")


IN_GROUPS = {
    "at its most": (
        [
            node(),
            pod("x", on="a"),
            pod(),
            not_triggered("1 Insufficient nvidia.com/gpu, 1 max node group size reached"),
        ],
        *("pool-limit-reached", "default/x"),
    ),
    "at zero, without the label's tag": (
        [pod(nodeSelector={"gpu": "yes"}), not_triggered("2 node(s) didn't match Pod's node affinity/selector")],
        *("pod-selector-unmet", "node-template/label"),
    ),
    "at zero, without the GPU's tag": (
        [pod(), not_triggered("1 Insufficient nvidia.com/gpu")],
        "autoscaler-sees-no-gpu",
    ),
    "growing": ([pod(), event("TriggeredScaleUp", "pod triggered scale-up: [{gpu 0->1}]")], "pod-waits-for-node"),
    "an earlier pod of the same name": (
        [pod(), event("TriggeredScaleUp", "pod triggered scale-up", uid="earlier")],
        "no-gpu-node",
    ),
}


@pytest.mark.parametrize("name", ON_NODES)
def test_the_nodes_that_exist(assert_cause, name):
    assert_cause(*ON_NODES[name])


@pytest.mark.parametrize("name", UNDER_DRA)
def test_resource_claims(assert_cause, name):
    assert_cause(*UNDER_DRA[name])


@pytest.mark.parametrize("name", IN_POOLS)
def test_node_pools(assert_cause, name):
    objects, *expected = IN_POOLS[name]
    assert_cause([CPU_NODE, GENERAL, node_class(), *objects], *expected)


@pytest.mark.parametrize("name", IN_GROUPS)
def test_the_cluster_autoscaler(assert_cause, name):
    objects, *expected = IN_GROUPS[name]
    assert_cause([CPU_NODE, *objects], *expected)


def test_a_class_that_is_not_ready(assert_cause):
    unready = node_class(Ready="SubnetsReady=False", SubnetsReady="SubnetSelector did not match any Subnets")
    assert_cause([node_pool(), unready, pod()], "node-class-not-ready", "did not match any Subnets")


@pytest.mark.parametrize(
    ("failing", "advice"),
    [
        (["AMIsReady"], ["amiSelectorTerms"]),
        (["SubnetsReady", "SecurityGroupsReady"], ["subnetSelectorTerms", "securityGroupSelectorTerms"]),
        (["InstanceProfileReady"], ["IAM"]),
        ([], ["role may"]),
    ],
)
def test_the_advice_for_a_class_fits_the_conditions_that_fail(explain, failing, advice):
    unready = node_class(Ready="No", **dict.fromkeys(failing, "No"), ValidationSucceeded="No")
    unready["status"]["conditions"][-1]["reason"] = "DependenciesNotReady" if failing else "RunInstancesAuthCheckFailed"
    (found,) = explain(node_pool(), unready, pod())
    topics = ["amiSelectorTerms", "subnetSelectorTerms", "securityGroupSelectorTerms", "IAM", "role may"]
    assert set(advice) <= {each for each in topics if each in found["fix"]}
    assert ("role may" in found["fix"]) != ("SelectorTerms" in found["fix"])


@pytest.mark.parametrize(
    ("system", "others", "code", "words"),
    [
        ("Amazon Linux 2023", [], "driver-library-missing", "standard image"),
        ("Ubuntu 24.04", [], "pod-runtime-wrong", "--set-as-default"),
        ("Ubuntu 24.04", [thing("RuntimeClass", "nvidia", handler="nvidia")], "pod-runtime-wrong", "runtimeClassName"),
    ],
)
def test_the_node_shows_why_a_plugin_cannot_load_nvml(assert_cause, system, others, code, words):
    log = "could not load NVML library: libnvidia-ml.so.1: cannot open shared object file: No such file or directory"
    logs = {"plugin-a/nvidia-device-plugin-ctr/previous": log}
    objects = [node(offers={}, os=system), plugin(state=crashing()), pod(), *others]
    assert_cause(objects, code, words, "plugin-a", logs=logs)


def test_a_pod_that_the_scheduler_has_yet_to_see_raises_nothing(explain):
    assert explain(node(), pod(created=JUST_NOW, status={"conditions": []})) == []


def test_a_pod_that_has_ended_holds_no_gpu(assert_cause):
    assert_cause([node(), pod("done", on="a", status={"phase": "Succeeded"}), pod()], "pod-not-scheduled")


def test_the_holders_of_many_full_nodes_are_summed_up(assert_cause):
    nodes = [node(f"n{number}") for number in range(40)]
    holders = [pod(f"t{number}", on=f"n{number}", owner=("Job", "train")) for number in range(40)]
    assert_cause([*nodes, *holders, pod()], "gpus-all-in-use", "Job train in default (40)")


def test_a_held_node_that_has_lost_its_gpu_has_its_fault_told_once(explain):
    (found,) = explain(failed_node(offers={GPU: "0"}), pod())
    assert (found["code"], found["message"].count("Xid 79")) == ("gpu-lost", 1)
    assert "is held" in found["message"]
