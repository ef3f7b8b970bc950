"""What replaces, what rolls and what changes in place, on the real engine."""

from .helpers import (
    GROUP,
    ONE_OF_EACH,
    PHYSICAL,
    causes,
    fleet,
    node_group,
    nodes_of,
    objects,
    operations,
    parts_on,
    physical_groups,
    statuses,
)

SCALED = {"instanceTypes": ["g5.xlarge"], "minSize": 1, "maxSize": 10}


def change(stack, group, preview=False):
    stack.set_config({"nodeGroups": {"a": group}})
    return stack.up(preview=preview)


def grown(sandbox, group, size, version="1.32"):
    stack = fleet(sandbox, {"a": group}, version=version)
    stack.up().check()
    sandbox.aws.resize(physical_groups(sandbox, "a")[0], size)
    old = nodes_of(sandbox, "a")
    sandbox.cluster.wait_for(lambda: all(parts_on(sandbox, node) == ONE_OF_EACH for node in old))
    return stack, old


def test_a_group_grown_to_eight_changes_family_without_an_outage(sandbox):
    stack, old = grown(sandbox, {**SCALED, "ami": "al2"}, 8)
    result = change(stack, {**SCALED, "ami": "bottlerocket"}, preview=True).check()
    assert operations(result, "NodeGroup")[-2:] == ["create", "delete"]

    new, history = nodes_of(sandbox, "a"), sandbox.cluster.history
    report = stack.outputs()["nodeGroups"]["a"]["validation"]
    assert (len(new), new & old) == (8, set())
    assert {node["name"] for node in report["nodes"] if node["status"] == "passed"} == new
    verdicts = [e.time for e in history.of("pod-finished") if e.labels["app.kubernetes.io/name"] == "eks-gpu-validator"]
    assert max(verdicts) < min(event.time for event in history.of("node-left"))
    assert (history.doubled(), history.stripped()) == ([], [])
    assert objects(sandbox, "/apis/apps/v1/daemonsets") == []


def test_a_broken_successor_leaves_the_old_group_serving_until_it_is_fixed_or_reverted(sandbox):
    first, second = {**SCALED, "ami": "al2"}, {**SCALED, "ami": "al2023", "labels": {"successor": "yes"}}
    stack, old = grown(sandbox, first, 3)
    sandbox.cluster.inject("not-injected", {"successor": "yes"})
    for _ in range(2):
        assert causes(change(stack, second), "a") == {"gpu-not-injected"}
        assert old < nodes_of(sandbox, "a")
        assert [parts_on(sandbox, node) for node in old] == [ONE_OF_EACH] * 3
        assert len(physical_groups(sandbox, "a")) == 2

    change(stack, first).check()
    assert (node_group(sandbox, "a").spec["amiType"], nodes_of(sandbox, "a")) == ("AL2_x86_64_GPU", old)

    assert not change(stack, second).ok
    sandbox.cluster.mend()
    # Meanwhile the autoscaler finds the successor idle.
    (successor,) = (
        name for name in physical_groups(sandbox, "a") if "successor" in sandbox.aws.group(name).spec["labels"]
    )
    sandbox.aws.resize(successor, 1)
    assert "warning successor-shrank" in stack.up("--refresh").check().output
    assert (node_group(sandbox, "a").spec["amiType"], len(nodes_of(sandbox, "a"))) == ("AL2023_x86_64_NVIDIA", 3)
    assert statuses(stack) == {"a": "passed"}
    assert (sandbox.cluster.history.doubled(), sandbox.cluster.history.stripped()) == ([], [])


def test_a_successor_that_could_not_be_probed_retires_nothing(sandbox):
    stack, old = grown(sandbox, SCALED, 1, version="1.35")
    sandbox.cluster.inject("low-memory", {"successor": "yes"})
    # A workload that is waiting for the successor gets there first, and fills the GPU's memory.
    container = {"name": "main", "image": "cuda", "resources": {"limits": {"nvidia.com/gpu": "1"}}}
    spec = {"nodeSelector": {"successor": "yes"}, "tolerations": [{"operator": "Exists"}], "containers": [container]}
    pod = {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "workload"}, "spec": spec}
    sandbox.cluster.api.request("POST", "/api/v1/namespaces/default/pods", pod)
    successor = {**SCALED, "timeSlicing": 2, "labels": {"successor": "yes"}}
    assert causes(change(stack, successor | {"validation": {"gate": False}}), "a") == {"would-retire-unvalidated"}
    assert old < nodes_of(sandbox, "a")


def test_new_amis_and_resizes_change_nothing_and_small_changes_touch_no_node(sandbox):
    groups = {"a": SCALED, "ubuntu": {**SCALED, "ami": "ubuntu"}}
    stack = fleet(sandbox, groups, version="1.34")
    stack.up().check()
    for name in groups:
        sandbox.aws.resize(physical_groups(sandbox, name)[0], 4)
    sandbox.aws.publish_release("al2023", "20270105")
    sandbox.aws.publish_release("ubuntu", "20270105")
    sandbox.aws.client("eks").update_cluster_version(name="ml", version="1.35")
    sandbox.aws.set_offerings("g5.xlarge", ["us-west-2a"])
    nodes = set(sandbox.cluster.nodes())

    unchanged = stack.up().check()
    assert unchanged.changes == []
    assert "warning kubernetes-skew" in unchanged.output

    more = {"maxSize": 20, "labels": {"team": "vision"}, "tags": {"cost-centre": "42"}}
    groups = {"a": SCALED | more | {"taints": ["team=vision:NoSchedule"]}, "ubuntu": groups["ubuntu"] | more}
    stack.set_config({"nodeGroups": groups})
    for result in (stack.preview().check(), stack.up().check()):
        assert (operations(result, "NodeGroup"), operations(result, "LaunchTemplate")) == (["update"] * 2, [])
    assert set(sandbox.cluster.nodes()) == nodes
    assert len(sandbox.cluster.nodes({"team": "vision"})) == 8
    assert node_group(sandbox, "a").spec["scalingConfig"] == {"minSize": 1, "maxSize": 20, "desiredSize": 4}
    assert sandbox.cluster.history.stripped() == []

    sandbox.aws.resize(physical_groups(sandbox, "a")[0], 6)
    stack.refresh().check()
    assert stack.up().check().changes == []


def test_a_release_or_a_version_rolls_or_replaces_and_validates_again(sandbox):
    def group(name, version, release, **more):
        return {name: {"instanceTypes": ["g5.xlarge"], "kubernetesVersion": version, "release": release, **more}}

    def deploy(al2023, version, rocket):
        groups = {}
        for strategy in ("rolling", "replace"):
            groups |= group(f"{strategy}-release", "1.35", al2023, updateStrategy=strategy, maxSize=2)
            groups |= group(f"{strategy}-version", version, None, updateStrategy=strategy)
        groups |= group("rocket", "1.35", rocket, ami="bottlerocket")
        stack.set_config({"nodeGroups": groups})
        return stack.up().check(), {name: (physical_groups(sandbox, name), nodes_of(sandbox, name)) for name in groups}

    stack = fleet(sandbox, {})
    _, before = deploy("1.35.6-20260209", "1.34", "1.54.0")
    result, after = deploy("1.35.6-20260714", "1.35", "1.62.1")

    outputs = stack.outputs()["nodeGroups"]
    for name, (physical, nodes) in after.items():
        assert (physical != before[name][0]) == name.startswith("replace"), name
        assert not nodes & before[name][1]
        assert {node["name"] for node in outputs[name]["validation"]["nodes"] if node["status"] == "passed"} == nodes
        assert node_group(sandbox, name).spec["version"] == "1.35"
    assert outputs["rolling-release"]["release"] == "1.35.6-20260714"
    assert outputs["rocket"]["release"].startswith("1.62.1-")
    assert [urn for _, urn in result.changes if ":LaunchTemplate::" in urn and "::replace-" not in urn] == []
    assert stack.preview().check().changes == []


def test_a_disk_rolls_and_a_new_plugin_or_revision_validates_again(sandbox):
    plain = {"instanceTypes": ["g5.xlarge"]}
    pinned = {**plain, "release": "1.35.6-20260714"}
    groups = {"disk": pinned, "plugin": plain, "rocket": {**plain, "ami": "bottlerocket"}, "first": plain}
    stack = fleet(sandbox, groups)
    stack.up().check()
    before = {name: nodes_of(sandbox, name) for name in groups}

    sandbox.aws.node_groups.template_roll_takes_newest = True
    groups["disk"] = {**pinned, "diskSize": 300}
    groups["first"] = {**plain, "instanceTypes": ["g6.xlarge"], "deleteBeforeReplace": True, "maxSize": 2}
    stack.set_config({"nodeGroups": groups, "registryMirrors": {"nvcr.io": "mirror.example/nvcr"}})
    assert operations(stack.preview().check(), "NodeGroup", "disk") == ["update"]
    result = stack.up().check()
    assert operations(result, "NodeGroup", "disk") == ["update"]
    assert operations(result, "NodeGroup", "first") == ["delete-replaced", "replace", "create-replacement"]
    assert [name for name in groups if nodes_of(sandbox, name) == before[name]] == ["plugin", "rocket"]
    assert [name for name in groups if operations(result, "Job", name)] == ["disk", "plugin", "first"]
    assert "warning release-drift" in result.output

    groups["disk"] |= {"release": node_group(sandbox, "disk").spec["releaseVersion"]}
    groups["rocket"] |= {"validation": {"revision": "2"}}
    stack.set_config({"nodeGroups": groups})
    changed = [urn.split("::")[-1] for _, urn in stack.up().check().changes]
    assert {name.removeprefix("gate-").removeprefix("validated-").split("-")[0] for name in changed} == {"rocket"}
    assert sandbox.cluster.nodes({GROUP: "rocket", PHYSICAL: physical_groups(sandbox, "rocket")[0]}) == [
        *before["rocket"]
    ]
