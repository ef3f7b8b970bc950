"""The project's own program and stack files, from `up` to `destroy`."""

import json

from .helpers import (
    CLUSTER,
    ONE_OF_EACH,
    ROOT,
    fleet,
    left_in_cluster,
    node_group,
    nodes_of,
    parts_on,
    probes,
    statuses,
)


def test_staging_validates_three_amis_then_changes_nothing_then_leaves_nothing(sandbox):
    file = ROOT / "stacks" / "Pulumi.staging.yaml"
    written = file.read_bytes()
    stack = sandbox.stack("staging", project=ROOT, config_file=file)
    stack.up(preview=True).check()

    groups = stack.outputs()["nodeGroups"]
    assert {name: (group["amiType"], group["install"]) for name, group in groups.items()} == {
        "al2": ("AL2_x86_64_GPU", "device-plugin"),
        "al2023": ("AL2023_x86_64_NVIDIA", "device-plugin"),
        "bottlerocket": ("BOTTLEROCKET_x86_64_NVIDIA", "builtin"),
    }
    for name, group in groups.items():
        (node,) = group["validation"]["nodes"]
        assert (group["validation"]["status"], node["gpus_probed"]) == ("passed", 1)
        assert {node["name"]} == nodes_of(sandbox, name)
        assert parts_on(sandbox, node["name"]) == ONE_OF_EACH
    assert probes(sandbox) == []
    cpu_nodes = set(sandbox.cluster.nodes()) - {node for name in groups for node in nodes_of(sandbox, name)}
    started = sandbox.cluster.history.of("pod-started")
    assert {event.labels["app.kubernetes.io/name"] for event in started if event.node in cpu_nodes} == {
        "eks-gpu-validator",
        "eks-gpu-gate",
    }

    assert stack.up().check().changes == []
    assert stack.refresh().check().changes == []
    assert stack.preview().check().changes == []
    stack.destroy().check()
    assert (sandbox.aws.leftovers(), left_in_cluster(sandbox), sandbox.cluster.nodes()) == ([], [], [])
    assert file.read_bytes() == written


def test_bad_input_is_refused_at_once_with_nothing_created(sandbox, tmp_path):
    file = tmp_path / "Pulumi.bad.yaml"
    file.write_text(
        """
        config:
          aws:region: us-west-2
          eks-gpu:createCluster: true
          eks-gpu:kubernetesVersion: 1.35
          eks-gpu:metrcs: true
          eks-gpu:nodeGroups:
            a: {instanceTypes: g5.xlarge, ami: al2, minCudaVersion: 12.10}
            b: {instanceTypes: [g5.xlarge], minSize: 3, maxSize: 1, diskSzie: 100}
        """.replace("\n        ", "\n")
    )
    result = sandbox.stack("bad", project=ROOT, config_file=file).up()
    assert not result.ok
    for expected in (
        "unknown-key at metrcs",
        "ami-unavailable at nodeGroups.a.ami",
        "ambiguous-value at nodeGroups.a.minCudaVersion",
        "size-range at nodeGroups.b.maxSize",
        "did you mean diskSize?",
    ):
        assert expected in result.output
    assert "Traceback" not in result.output
    assert sandbox.aws.leftovers() == []


def test_secrets_reach_the_nodes_and_stay_secret_and_a_kubeconfig_may_go_and_come(sandbox):
    stack = fleet(
        sandbox, {"a": {"instanceTypes": ["g5g.xlarge"]}, "b": {"instanceTypes": "g5g.xlarge", "ami": "bottlerocket"}}
    )
    stack.set_secret("nodeGroups.a.userData", "#!/bin/bash\necho hunter2-in-a-script")
    # Pulumi then calls all of nodeGroups secret, and a secret tag would be refused.
    stack.pulumi("config", "set", "--path", "nodeGroups.a.tags.owner", "ml")
    stack.set_secret("kubeconfig", sandbox.cluster.kubeconfig.read_text())
    result = stack.up().check()

    assert statuses(stack) == {"a": "passed", "b": "passed"}
    group = node_group(sandbox, "a")
    assert group.spec["amiType"] == "AL2023_ARM_64_NVIDIA"
    assert node_group(sandbox, "b").spec["amiType"] == "BOTTLEROCKET_ARM_64_NVIDIA"
    assert "echo hunter2-in-a-script" in group.instances[0].machine.user_data
    assert group.spec["tags"]["owner"] == "ml" and "secret-in-state" not in result.output
    state = stack.export()
    (template,) = (each for each in state["deployment"]["resources"] if ":LaunchTemplate::a-" in each["urn"])
    assert [("ciphertext" in template[side]["userData"]) for side in ("inputs", "outputs")] == [True, True]
    for text in (json.dumps(state), result.output):
        assert "hunter2" not in text
        assert sandbox.cluster.token not in text

    stack.set_config({"kubeconfig": None})
    taken_away = stack.up().check()
    stack.set_secret("kubeconfig", sandbox.cluster.kubeconfig.read_text())
    for result in (taken_away, stack.up().check()):
        assert {operation for operation, _ in result.changes} == {"update"}
    assert sandbox.cluster.history.stripped() == []


def test_a_cluster_that_does_not_exist_is_a_finding(sandbox):
    result = fleet(sandbox, {"a": {"instanceTypes": ["g5.xlarge"]}}, cluster=f"{CLUSTER}-typo").preview()
    assert not result.ok
    assert "error cluster-not-found at cluster" in result.output
    assert "Traceback" not in result.output
