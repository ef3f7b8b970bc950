"""The gate, under the real engine, scheduler and API server, with a workload pending all the while."""

import json
import re
import subprocess
from collections import Counter

import pytest
import yaml

from . import gate
from .docs import example, runs
from .gate import TAINT, nodes_with, standings
from .helpers import (
    CLUSTER,
    GROUP,
    causes,
    custom,
    diagnosis,
    fleet,
    left_in_cluster,
    node_group,
    nodes_of,
    objects,
    operations,
    probes,
    statuses,
)

PAGE = "docs/gate.md"
G5 = {"instanceTypes": ["g5.xlarge"]}


def gated(validation=None, **fields):
    return {**G5, "validation": {"gate": True, **(validation or {})}, **fields}


def resize(sandbox, group, size):
    sandbox.aws.resize(node_group(sandbox, group).spec["nodegroupName"], size)


def probed(sandbox, *, by_gate):
    """How many probes have started on each node. Pods that only read the GPUs' health are not counted."""
    started = [event for event in sandbox.cluster.history.of("pod-started") if "eks-gpu/probe" in event.labels]
    kernels = {run.pod for run in sandbox.cluster.runs if "probe" in run.command and '"cuda"' in run.message}
    return Counter(
        event.node for event in started if event.pod in kernels and (event.labels["eks-gpu/probe"] == "gate") == by_gate
    )


@pytest.mark.parametrize("trouble", ["gated nodes alone", "killed"])
def test_of_twenty_new_nodes_the_two_faulty_ones_get_no_workload_until_they_are_fixed(sandbox, trouble):
    cluster = sandbox.cluster
    sandbox.aws.create_cluster(CLUSTER, "1.35", cpu_nodes=0 if trouble == "gated nodes alone" else 1)
    stack = fleet(sandbox, {"a": {**G5, "minSize": 1, "maxSize": 21, "validation": {"timeout": 40}}})
    stack.up().check()
    assert statuses(stack) == {"a": "passed"}
    (first,) = nodes_of(sandbox, "a")
    gate.start_workload(sandbox, "a", 22, stack.outputs()["nodeGroups"]["a"]["tolerations"])
    cluster.inject("wrong-answer", count=1, only_new=True)
    cluster.inject("unhealthy-gpu", count=1, only_new=True)

    resize(sandbox, "a", 21)
    if trouble == "killed":
        for moment in (lambda: probes(sandbox), lambda: nodes_with(sandbox, "a", "passed", held=False) - {first}):
            cluster.wait_for(moment)
            runs, pod = len(gate.gate_runs(sandbox)), gate.gate_pod(sandbox)["metadata"]
            cluster.kill(pod["namespace"], pod["name"])
            cluster.wait_for(lambda runs=runs: len(gate.gate_runs(sandbox)) > runs)
    gate.wait_for_verdicts(sandbox, "a", 21)

    good, bad = nodes_with(sandbox, "a", "passed", held=False), nodes_with(sandbox, "a", "failed", held=True)
    assert (len(good), len(bad)) == (19, 2)
    cluster.wait_for(lambda: gate.nodes_that_ran_the_workload(sandbox) >= good)
    assert gate.nodes_that_ran_the_workload(sandbox) == good
    described = gate.kubectl(sandbox, "describe", "node", *bad)
    assert set(re.findall(r"GpuValidationFailed .* ([a-z-]+): .+ Fix: \w+", described)) == {
        "gpu-wrong-answer",
        "gpus-not-advertised",
    }
    found = gate.samples(sandbox)
    assert gate.total(found, "eks_gpu_gate_nodes", group="a", verdict="passed") == 19
    assert {each.labels["node"] for each in found if each.name == "eks_gpu_gate_node_held"} == bad
    if trouble != "killed":
        assert gate.total(found, "eks_gpu_gate_failures_total", code="gpu-wrong-answer") == 1
        assert gate.total(found, "eks_gpu_gate_verdict_seconds_count") == 21
        assert {probed(sandbox, by_gate=True)[node] for node in good} == {1}

    cluster.mend()
    cluster.wait_for(lambda: gate.nodes_that_ran_the_workload(sandbox) == good | bad, 120)
    assert gate.started_before_a_probe(sandbox) == set()
    cluster.wait_for(lambda: not probes(sandbox))


def test_every_family_mode_and_kind_of_sharing_is_gated_from_boot_and_probed_once_by_the_gate(sandbox):
    groups = {
        "al2": gated(ami="al2"),
        "mps": gated(ami="al2023", mps=2, taints=["team=vision:NoExecute"]),
        "sliced": gated(ami="bottlerocket", timeSlicing=2),
        "mig": gated(ami="ubuntu", instanceTypes=["p4d.24xlarge"], mig="1g.5gb"),
        "open": gated({"gate": False}),
    }
    stack = fleet(sandbox, groups, version="1.32")
    behind_the_gate = groups.keys() - {"open"}
    for name in behind_the_gate:
        tolerations = [{"key": key, "operator": "Exists"} for key in ("nvidia.com/gpu", "team")]
        gate.start_workload(sandbox, name, 8 * 7, tolerations)

    stack.up(preview=True).check()

    assert statuses(stack) == dict.fromkeys(groups, "passed")
    for name in behind_the_gate:
        assert list(standings(sandbox, name).values()) == [("passed", False)]
        sandbox.cluster.wait_for(lambda name=name: nodes_of(sandbox, name) <= gate.nodes_that_ran_the_workload(sandbox))
    assert list(standings(sandbox, "open").values()) == [("passed", False)]
    assert gate.started_before_a_probe(sandbox) == set()
    # A node that the gate has passed before the Job's first look is probed by the Job too, if it has a free GPU.
    gated_nodes = [node for name in behind_the_gate for node in nodes_of(sandbox, name)]
    assert probed(sandbox, by_gate=True) == Counter(gated_nodes)
    assert set(probed(sandbox, by_gate=False).values()) == {1}
    assert gate.gate_pod(sandbox)["spec"]["nodeName"] not in {
        each for name in groups for each in nodes_of(sandbox, name)
    }
    # The gate is the default, so it need not be written down.
    stack.set_config({"nodeGroups": groups | {name: groups[name] | {"validation": {}} for name in behind_the_gate}})
    assert stack.up().check().changes == []
    assert stack.refresh().check().changes == []
    stack.destroy().check()
    assert left_in_cluster(sandbox) == []


def test_a_bad_image_fails_up_with_the_gates_finding_and_turning_the_gate_off_strands_nothing(sandbox):
    group = gated(ami="bottlerocket", release="1.62.1", desiredSize=2, updateStrategy="replace")
    stack = fleet(sandbox, {"a": group})
    gate.start_workload(sandbox, "a", 4)
    stack.up().check()
    old = nodes_of(sandbox, "a")

    sandbox.cluster.inject("not-injected", only_new=True)
    stack.set_config({"nodeGroups": {"a": group | {"release": "1.63.0"}}})
    failed = stack.up()
    assert causes(failed, "a") == {"gpu-not-injected"}
    assert "The node is held." in diagnosis(failed, "a")
    assert nodes_with(sandbox, "a", "passed", held=False) == old == gate.nodes_that_ran_the_workload(sandbox)
    assert len(nodes_with(sandbox, "a", "failed", held=True)) == 2

    sandbox.cluster.mend()
    stack.up().check()
    assert (statuses(stack), nodes_of(sandbox, "a") & old) == ({"a": "passed"}, set())
    assert gate.started_before_a_probe(sandbox) == set()

    gate.kubectl(sandbox, "delete", "deployment", "work-a")
    stack.set_config({"nodeGroups": {"a": group | {"release": "1.63.0", "validation": {"gate": False}}}})
    assert operations(stack.up().check(), "NodeGroup") == ["create", "delete"]
    assert list(standings(sandbox, "a").values()) == [("passed", False)] * 2


def test_an_external_plugin_without_the_toleration_is_named_with_the_taint(sandbox):
    stack = custom(sandbox, {"a": gated(install="external")}, 'static_plugin(deploy(), "a")')
    assert "warning gate-needs-toleration" in stack.preview().check().output
    failed = stack.up()
    assert causes(failed, "a") == {"taint-not-tolerated"}
    (node,) = nodes_of(sandbox, "a")
    gate.wait_for_verdicts(sandbox, "a", 1)
    for text in (diagnosis(failed, "a"), gate.kubectl(sandbox, "describe", "node", node)):
        assert "kube-system/static-plugin" in text and f"key: {TAINT}" in text

    pod = {
        "tolerations": [{"key": key, "operator": "Exists"} for key in ("nvidia.com/gpu", TAINT)],
        # The real image sets this itself.
        "containers": [
            {"name": "nvidia-device-plugin-ctr", "env": [{"name": "NVIDIA_VISIBLE_DEVICES", "value": "all"}]}
        ],
    }
    patch = json.dumps({"spec": {"template": {"spec": pod}}})
    gate.kubectl(sandbox, "patch", "-n", "kube-system", "daemonset", "static-plugin", f"--patch={patch}")
    sandbox.cluster.wait_for(lambda: nodes_with(sandbox, "a", "passed", held=False))


def test_a_probe_that_cannot_run_lets_the_node_in_at_the_timeout_unless_strict(sandbox):
    settings = {"enabled": False, "timeout": 15}
    sandbox.cluster.inject("image-pull")
    fleet(sandbox, {"lax": gated(settings), "strict": gated(settings | {"strict": True})}).up().check()
    for name, held in (("lax", False), ("strict", True)):
        gate.wait_for_verdicts(sandbox, name, 1)
        (node,) = nodes_with(sandbox, name, "not-validated", held=held)
        assert re.search(
            "Warning .*gate-could-not-look.*registry-unreachable", gate.kubectl(sandbox, "describe", "node", node)
        )
    sandbox.cluster.mend()
    sandbox.cluster.wait_for(lambda: nodes_with(sandbox, "strict", "passed", held=False))


def test_the_gate_outlasts_an_expired_watch_an_outage_and_its_own_upgrade(sandbox):
    cluster, meter = sandbox.cluster, sandbox.cluster.meter()
    fleet(sandbox, {"a": gated(minSize=1, maxSize=20)}).up().check()
    gate.start_workload(sandbox, "a", 20)
    cluster.inject("wrong-answer", count=1, only_new=True)

    meter.expire_watches()
    resize(sandbox, "a", 3)
    gate.wait_for_verdicts(sandbox, "a", 3)
    with meter.outage():
        resize(sandbox, "a", 5)
        cluster.wait_for(lambda: not gate.total(gate.samples(sandbox), "eks_gpu_gate_working"))
        container = gate.gate_pod(sandbox)["spec"]["containers"][0]
        for check in ("readinessProbe", "livenessProbe"):
            assert gate.page_of(gate.gate_pod(sandbox), container[check]["httpGet"]["path"]) == "ok"
    gate.wait_for_verdicts(sandbox, "a", 5)
    assert len(gate.gate_runs(sandbox)) == 1, gate.gate_runs(sandbox)[0].log

    # Two copies, for longer than an upgrade would have them.
    namespace = gate.gate_pod(sandbox)["metadata"]["namespace"]
    gate.kubectl(sandbox, "scale", "-n", namespace, "deployment/gate", "--replicas=2")
    resize(sandbox, "a", 10)
    gate.wait_for_verdicts(sandbox, "a", 10)
    gate.kubectl(sandbox, "rollout", "restart", "-n", namespace, "deployment/gate")
    resize(sandbox, "a", 15)
    gate.wait_for_verdicts(sandbox, "a", 15)

    good = nodes_with(sandbox, "a", "passed", held=False)
    assert (len(good), len(nodes_with(sandbox, "a", "failed", held=True))) == (14, 1)
    cluster.wait_for(lambda: gate.nodes_that_ran_the_workload(sandbox) == good)
    assert gate.started_before_a_probe(sandbox) == set()
    assert not any("Traceback" in run.log for run in gate.gate_runs(sandbox))


@runs(("docs/gate.md", "The gate", 0), ("docs/gate.md", "When the controller is down", 0))
def test_the_manuals_stack_and_release_command(sandbox):
    stack = fleet(sandbox, yaml.safe_load(example(PAGE, "The gate"))["eks-gpu:nodeGroups"])
    stack.up().check()
    sandbox.cluster.inject("ecc", count=1, only_new=True)
    resize(sandbox, "serve", 2)
    gate.wait_for_verdicts(sandbox, "serve", 2)
    namespace = gate.gate_pod(sandbox)["metadata"]["namespace"]
    gate.kubectl(sandbox, "scale", "-n", namespace, "deployment/gate", "--replicas=0")
    sandbox.cluster.wait_for(lambda: all(run.ended for run in gate.gate_runs(sandbox)))
    resize(sandbox, "serve", 4)
    assert sum(held for _, held in standings(sandbox, "serve").values()) == 3
    environment = sandbox.environment | {"KUBECONFIG": str(sandbox.cluster.kubeconfig)}
    subprocess.run(["sh", "-ec", example(PAGE, "When the controller is down")], env=environment, check=True)
    assert not any(map(gate.is_held, objects(sandbox, f"/api/v1/nodes?labelSelector={GROUP}")))

    # A controller that comes back gives the released nodes their verdict, and holds the faulty one again.
    gate.kubectl(sandbox, "scale", "-n", namespace, "deployment/gate", "--replicas=1")
    gate.wait_for_verdicts(sandbox, "serve", 4)
    assert len(nodes_with(sandbox, "serve", "passed", held=False)) == 3
    assert len(nodes_with(sandbox, "serve", "failed", held=True)) == 1
