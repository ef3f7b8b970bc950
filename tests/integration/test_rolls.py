"""A canary proves each roll first, and is let go however the update ends."""

import json

from . import rights
from .gate import start_workload
from .helpers import (
    GROUP,
    causes,
    diagnosis,
    fleet,
    node_group,
    nodes_of,
    objects,
    physical_groups,
    plugin_daemon_sets,
    probes,
    statuses,
)
from .pools import run_workload, working_nodes

OLD, NEW, NEWEST = "1.35.6-20260209", "1.35.6-20260714", "1.35.6-20261210"
G5 = {"instanceTypes": ["g5.xlarge"], "validation": {"timeout": 90}}
DOCUMENT = {"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": "s3:GetObject", "Resource": "*"}]}
PODS = "/api/v1/namespaces/default/pods"


def canaries(sandbox):
    return [group for name, group in sandbox.aws.groups().items() if name.startswith("canary-")]


def change(stack, **groups):
    stack.set_config({"nodeGroups": groups})
    return stack


def test_a_bad_change_reaches_no_node_and_a_good_one_needs_one_spare_node(sandbox):
    serving = G5 | {"minSize": 2, "maxSize": 3, "release": NEW, "updateStrategy": "minimal"}
    external = G5 | {"install": "external", "release": NEWEST, "updateStrategy": "minimal"}
    stack = fleet(sandbox, {"a": serving, "b": external})
    start_own_plugin(sandbox, "b")
    stack.up().check()
    old = run_workload(sandbox, "a", 2)
    settings = config_maps(sandbox)

    # No taint keeps this pod from the canary's GPU.
    container = {"name": "main", "image": "cuda", "resources": {"limits": {"nvidia.com/gpu": "1"}}}
    greedy = {"nodeSelector": {GROUP: "a"}, "tolerations": [{"operator": "Exists"}], "containers": [container]}
    sandbox.cluster.api.request("POST", PODS, {"metadata": {"name": "greedy"}, "spec": greedy})
    sandbox.cluster.inject("not-injected", only_new=True)
    policy = new_policy(sandbox)
    bad = serving | {"release": NEWEST, "diskSize": 300, "minCudaVersion": "12.0", "nodePolicyArns": [policy]}
    assert causes(change(stack, a=bad, b=external).up("--continue-on-error"), "a") == {"gpu-not-injected"}
    assert (set(working_nodes(sandbox, "a")), nodes_of(sandbox, "a"), canaries(sandbox)) == (old, old, [])
    assert (config_maps(sandbox), statuses(stack)) == (settings, {"a": "passed", "b": "passed"})
    assert policy not in attached_policies(sandbox)
    assert "nodeName" not in sandbox.cluster.api.request("DELETE", f"{PODS}/greedy")["spec"]

    # The launch template now gets a third version, which equals the first.
    sandbox.aws.set_quota("g", 3 * 4)
    before = len(sandbox.aws.calls)
    preview = change(stack, a=serving, b=external).preview().check()
    restored = stack.up().check()
    assert [urn.split("::")[2].rpartition(":")[2] for _, urn in restored.changes] == ["LaunchTemplate"]
    assert preview.changes == restored.changes and "eks:CreateNodegroup" not in sandbox.aws.calls[before:]

    sandbox.cluster.mend()
    change(stack, a=serving | {"release": NEWEST}, b=external | {"diskSize": 300})
    assert "error quota-too-low" in stack.preview().output

    # Both canaries want the one spare node, and a pending pod wants their GPUs.
    sandbox.aws.set_quota("g", 4 * 4)
    known = set(sandbox.cluster.nodes())
    sandbox.cluster.history.clear()
    start_workload(sandbox, "a", 3)
    with rights.all_documented(sandbox.aws):
        result = stack.up(preview=True).check()
    assert "This change replaces 2 nodes. It is first proven on a canary" in result.output
    assert (statuses(stack), canaries(sandbox)) == ({"a": "passed", "b": "passed"}, [])
    history, final = sandbox.cluster.history, set(sandbox.cluster.nodes())
    tried = {event.node for event in history.of("node-left")} - known
    assert len(tried) == 2 and not old & final
    first_loss = min(event.time for event in history.of("node-left") if event.node in known)
    assert all(history.of("node-left", node=node)[0].time < first_loss for node in tried)
    assert not [event for event in history.of("pod-started") if event.node in tried and "for" in event.labels]
    assert node_group(sandbox, "b").spec["launchTemplate"]["version"] == "2"
    assert stack.up().check().changes == []


def test_a_canary_is_let_go_when_the_update_is_interrupted_or_killed(sandbox):
    stack = fleet(sandbox, {"a": G5 | {"release": OLD}})
    stack.up().check()
    old = nodes_of(sandbox, "a")
    sandbox.cluster.inject("image-pull", only_new=True)
    change(stack, a=G5 | {"release": NEW})

    def start():
        run = stack.start_up()
        sandbox.cluster.wait_for(lambda: probes(sandbox), 120)
        return run

    run = start()
    run.interrupt()
    assert not run.wait(60).ok
    sandbox.cluster.wait_for(lambda: not canaries(sandbox) and not probes(sandbox), 60)

    # Nothing that the program has started can reach AWS any more, as when the whole machine is lost.
    run = start()
    sandbox.aws.deny("eks:DeleteNodegroup")
    run.kill()
    (canary,) = canaries(sandbox)
    sandbox.cluster.wait_for(lambda: sandbox.aws.calls[-1] == "eks:DeleteNodegroup", 60)
    sandbox.aws.pass_time(600)
    assert (canary.instances, canary.spec["scalingConfig"]["maxSize"]) == ([], 0)
    sandbox.aws.mend()

    stack.pulumi("cancel", "--yes")
    run = start()
    assert canary not in canaries(sandbox)
    run.kill()
    assert nodes_of(sandbox, "a") > old
    stack.pulumi("cancel", "--yes")
    stack.destroy().check()
    sandbox.cluster.wait_for(lambda: sandbox.aws.leftovers() == [], 30)


def test_a_plugins_image_reaches_the_serving_nodes_only_after_a_canary(sandbox):
    policy, history = new_policy(sandbox), sandbox.cluster.history
    plain = G5 | {"minSize": 1, "maxSize": 2, "timeSlicing": 2}
    serving = plain | {"nodePolicyArns": [policy]}
    stack = fleet(sandbox, {"a": serving})
    stack.up().check()

    # The successor would share the serving nodes' plugin and role.
    stack.set_config({"registryMirrors": {"nvcr.io": "typo.invalid/nvcr"}})
    failed = change(stack, a=plain | {"zones": ["us-west-2b"]}).up("--continue-on-error")
    assert "typo.invalid" in diagnosis(failed, "a")
    assert (plugin_images(sandbox), history.stripped(), canaries(sandbox)) == ({"nvcr.io"}, [], [])
    assert policy in attached_policies(sandbox)
    sandbox.aws.resize(*physical_groups(sandbox, "a"), 2)
    old = run_workload(sandbox, "a", 4)

    sandbox.aws.set_quota("g", 2 * 4)
    assert "error quota-too-low" in change(stack, a=serving).preview().output
    stack.set_config({"registryMirrors": None})
    stack.up().check()

    sandbox.aws.set_quota("g", 3 * 4)
    stack.set_config({"registryMirrors": {"nvcr.io": "mirror.example/nvcr"}})
    preview, since = stack.preview().check(), len(history)
    with rights.all_documented(sandbox.aws):
        result = stack.up().check()
    assert "warning plugin-change-planned" in preview.output and set(preview.changes) == set(result.changes)
    assert len([event for event in history[since:] if event.kind == "node-joined"]) == 1
    assert (plugin_images(sandbox), nodes_of(sandbox, "a"), history.doubled()) == ({"mirror.example"}, old, [])
    assert stack.up().check().changes == []


def new_policy(sandbox):
    created = sandbox.aws.client("iam").create_policy(PolicyName="data", PolicyDocument=json.dumps(DOCUMENT))
    return created["Policy"]["Arn"]


def attached_policies(sandbox):
    role = node_group(sandbox, "a").spec["nodeRole"].rpartition("/")[2]
    attached = sandbox.aws.client("iam").list_attached_role_policies(RoleName=role)["AttachedPolicies"]
    return {each["PolicyArn"] for each in attached}


def plugin_images(sandbox):
    """The registries of the plugins' DaemonSets, once those of a canary have gone with its node."""
    path = "/apis/apps/v1/daemonsets"
    sandbox.cluster.wait_for(lambda: not any("ownerReferences" in each["metadata"] for each in objects(sandbox, path)))
    pods = [each["spec"]["template"]["spec"] for each in plugin_daemon_sets(sandbox)]
    return {pod["containers"][0]["image"].partition("/")[0] for pod in pods}


def config_maps(sandbox):
    found = objects(sandbox, "/api/v1/configmaps?labelSelector=app.kubernetes.io/name=eks-gpu-settings")
    return {each["metadata"]["name"] for each in found}


def start_own_plugin(sandbox, group):
    """As NVIDIA's manifest has it, it tolerates only the GPU taint."""
    labels, sockets = {"app": "nvdp"}, "/var/lib/kubelet/device-plugins"
    container = {"name": "nvidia-device-plugin-ctr", "image": "nvcr.io/nvidia/k8s-device-plugin:v0.17.1"}
    container["env"] = [{"name": "NVIDIA_VISIBLE_DEVICES", "value": "all"}]
    pod = {
        "nodeSelector": {GROUP: group},
        "tolerations": [{"key": "nvidia.com/gpu", "operator": "Exists", "effect": "NoSchedule"}],
        "containers": [container | {"volumeMounts": [{"name": "sockets", "mountPath": sockets}]}],
        "volumes": [{"name": "sockets", "hostPath": {"path": sockets}}],
    }
    spec = {"selector": {"matchLabels": labels}, "template": {"metadata": {"labels": labels}, "spec": pod}}
    path = "/apis/apps/v1/namespaces/kube-system/daemonsets"
    sandbox.cluster.api.request("POST", path, {"metadata": {"name": "nvdp"}, "spec": spec})
