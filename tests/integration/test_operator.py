"""The operator and GPU sharing in a mixed cluster."""

from tests.sandbox.cluster import charts, crds

from .helpers import (
    ONE_OF_EACH,
    fleet,
    left_in_cluster,
    nodes_of,
    objects,
    operations,
    parts_on,
    physical_groups,
    statuses,
)

UBUNTU = {"ami": "ubuntu", "instanceTypes": ["g6.xlarge"]}
MIG = {"instanceTypes": ["p4d.24xlarge"], "mig": "1g.5gb"}


def advertised(stack):
    groups = stack.outputs()["nodeGroups"]
    return {name: [node["gpus_advertised"] for node in group["validation"]["nodes"]] for name, group in groups.items()}


def test_three_amis_share_gpus_beside_the_operator_and_are_destroyed(sandbox):
    groups = {
        "sliced": {"instanceTypes": ["g5.12xlarge"], "timeSlicing": 4},
        "mps": {"instanceTypes": ["g5.xlarge"], "mps": 3},
        "mig": {**MIG, "ami": "bottlerocket"},
        "rocket": {"ami": "bottlerocket", "instanceTypes": ["g6.xlarge"], "mps": 2},
        "pinned": {**UBUNTU, "driverVersion": "580.173.02", "taints": ["team=vision:NoExecute"]},
        "default": {**UBUNTU, "timeSlicing": 5},
    }
    stack = fleet(sandbox, groups, metrics=True)
    stack.up().check()

    assert statuses(stack) == dict.fromkeys(groups, "passed")
    assert advertised(stack) == {"sliced": [16], "mps": [3], "mig": [56], "rocket": [2], "pinned": [1], "default": [5]}
    outputs = stack.outputs()["nodeGroups"]
    drivers = [outputs[name]["validation"]["nodes"][0]["driver_version"] for name in ("pinned", "default")]
    assert drivers == ["580.173.02", "595.91.07"]
    gpu_nodes = {node for name in groups for node in nodes_of(sandbox, name)}
    for node in gpu_nodes:
        assert parts_on(sandbox, node) == ONE_OF_EACH
        assert sandbox.cluster.stack(node).exporters == 1
    history = sandbox.cluster.history
    assert (history.doubled(), history.stripped()) == ([], [])
    assert_confined(sandbox, gpu_nodes, operated=nodes_of(sandbox, "pinned") | nodes_of(sandbox, "default"))

    sandbox.aws.publish_release("ubuntu", "20270105")
    assert stack.refresh().check().changes == []
    assert stack.up().check().changes == []
    stack.destroy().check()
    assert (sandbox.aws.leftovers(), left_in_cluster(sandbox)) == ([], [])
    assert history.stripped() == [], "the nodes go before their driver and plugin"


def assert_confined(sandbox, gpu_nodes, operated):
    """Nothing installed for a group runs on another's nodes or on a CPU node, NFD aside."""
    generations = {
        n["metadata"]["name"]: n["metadata"]["labels"].get("eks-gpu/generation")
        for n in objects(sandbox, "/api/v1/nodes")
    }
    daemons = [
        pod
        for pod in objects(sandbox, "/api/v1/pods")
        if pod["metadata"]["ownerReferences"][0]["kind"] == "DaemonSet"
        and "feature-discovery-worker" not in pod["metadata"]["name"]
    ]
    assert {pod["spec"]["nodeName"] for pod in daemons} == gpu_nodes
    for pod in daemons:
        node, ours = pod["spec"]["nodeName"], pod["metadata"]["labels"].get("eks-gpu/generation")
        assert generations[node] == ours if ours else node in operated


def test_a_group_changes_its_sharing_under_the_operator_and_the_profile_is_guarded(sandbox):
    stack = fleet(sandbox, {"a": {**MIG, "timeSlicing": 2, "taints": ["old=yes:NoExecute"]}})
    stack.up().check()
    assert advertised(stack) == {"a": [112]}
    (old,) = nodes_of(sandbox, "a")

    # The successor fails, so the old generation must keep its entry in the plugin's configuration.
    sandbox.cluster.inject("wrong-answer", {"successor": "yes"})
    stack.set_config({"nodeGroups": {"a": {**MIG, "timeSlicing": 3, "labels": {"successor": "yes"}}}})
    failed = stack.up()
    assert "gpu-wrong-answer" in failed.output
    assert operations(failed, "Release") == []
    assert (
        sandbox.cluster.api.request("GET", f"/api/v1/nodes/{old}")["status"]["allocatable"]["nvidia.com/gpu"] == "112"
    )

    sandbox.cluster.mend()
    stack.up().check()
    assert advertised(stack) == {"a": [168]}
    assert (sandbox.cluster.history.doubled(), sandbox.cluster.history.stripped()) == ([], [])

    serving = physical_groups(sandbox, "a")
    stack.set_config({"nodeGroups": {"a": UBUNTU}})
    refused = stack.up()
    assert "error operator-profile-in-use" in refused.output
    assert (operations(refused, "Release"), physical_groups(sandbox, "a")) == ([], serving)


def test_the_operator_is_upgraded_never_installed_twice_and_a_later_install_finds_stale_crds(sandbox):
    api = sandbox.cluster.api
    stack = fleet(sandbox, {"a": UBUNTU}, operator={"version": "v26.3.3"})
    stack.up().check()
    serving = nodes_of(sandbox, "a")

    # The new chart's NVIDIADriver has fields that the CRD gains only during the upgrade.
    stack.set_config({"operator": {"version": "v26.7.0"}})
    refused = stack.up()
    assert "error operator-in-use" in refused.output and refused.changes == []
    stack.set_config({"allow": ["operator-in-use"]})
    stack.preview().check()
    stack.up().check()
    (driver,) = api.items(charts.DRIVERS)
    assert (driver["spec"]["upgradePolicy"]["autoUpgrade"], nodes_of(sandbox, "a")) == (False, serving)
    stack.set_config({"allow": None})
    assert stack.preview().check().changes == []

    refused = fleet(sandbox, {"second": UBUNTU}, name="second").up()
    assert "error operator-already-installed" in refused.output
    assert "error operator-would-take-over" in refused.output
    assert (operations(refused, "Release"), physical_groups(sandbox, "second")) == ([], [])

    stack.destroy().check()
    install_crds(api, "v26.3.3")
    refused = stack.up(preview=True)
    assert "error operator-crds-stale" in refused.output and "kubectl apply --server-side" in refused.output
    assert (api.items(charts.POLICIES), nodes_of(sandbox, "a")) == ([], set())

    install_crds(api, "v26.7.0")
    stack.up().check()
    assert statuses(stack) == {"a": "passed"}


def install_crds(api, version):
    for definition in crds.definitions(version):
        api.apply(charts.CRDS, definition)
