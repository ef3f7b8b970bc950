"""`eks-gpu status`, on a cluster in memory."""

import json

import pytest

from eks_gpu.cli import main
from eks_gpu.diagnosis.diagnose import finding
from eks_gpu.kube.api import Response
from eks_gpu.validator.node_health import after_signal, patch_for, read_record, spared

from ..validator.fake_cluster import GPU, START, codes, stamp, waiting
from .fake_fleet import IN_POOL, NAMESPACE, run


def text_of(capsys, *words):
    main(["status", *words])
    return capsys.readouterr().out


def row_of(text, name):
    return " ".join(next(line for line in text.splitlines() if line.startswith(f"{name} ")).split())


def deny(fleet, kind):
    fleet.refuse = lambda _, path: Response(403, f"{kind} is forbidden".encode()) if f"/{kind}?" in path else None


def test_a_healthy_node_has_its_proof_and_its_gpus_in_use_and_nothing_is_written(fleet, capsys):
    fleet.join("a", "passed", proven=600, gpus=4, kind="g5.12xlarge")
    fleet.join("cpu", labels={}, gpus=0, kind="m5.large")
    fleet.add_workload("a", 2)
    fleet.add_workload("a", 1, name="probe", labels={"eks-gpu/probe": "gate"})
    node = {"name": "a", "group": "train", "status": "passed", "proven_at": stamp(START - 600)}
    assert run(capsys, "status", "--strict") == (0, {"nodes": [node | {"gpus": 4, "gpus_in_use": 2}], "findings": []})
    assert row_of(text_of(capsys), "a") == "a train passed 10m ago 4 2 2"
    assert fleet.writes() == []


def test_a_held_node_comes_first_with_its_cause_its_fix_and_the_command(fleet, capsys):
    fleet.join("a", "passed")
    fleet.join("b", "failed", "gpu-ecc-error")
    status, answer = run(capsys, "status")
    assert (status, [each["name"] for each in answer["nodes"]], codes(answer)) == (1, ["b", "a"], {"gpu-ecc-error"})
    text = text_of(capsys, "--context", "my prod")
    assert "failed (held)" in row_of(text, "b") and "error gpu-ecc-error at b\n" in text and "Fix: " in text
    assert "2 idle (1 on nodes that take no work)" in text
    assert text.endswith("  eks-gpu replace b '--context=my prod'\n")


def test_a_failed_label_without_a_record_fails(fleet, capsys):
    fleet.join("a", "failed")["metadata"]["annotations"]["eks-gpu/health"] = "{not json"
    status, answer = run(capsys, "status")
    assert (status, codes(answer, "error")) == (1, {"node-failed-earlier"})


@pytest.mark.parametrize(
    ("arguments", "labels", "expected", "code"),
    [
        ((), {}, "not-validated", "node-unproven"),
        ((), {"eks-gpu/gate": "true"}, "pending", "node-unproven"),
        (("not-validated", "probe-refused"), {}, "not-validated", "probe-refused"),
    ],
)
def test_a_node_without_a_pass_is_a_warning_unless_strict(fleet, capsys, arguments, labels, expected, code):
    fleet.join("a", *arguments, labels=labels)
    status, answer = run(capsys, "status")
    assert (status, answer["nodes"][0]["status"], codes(answer, "warning")) == (0, expected, {code})
    assert answer["nodes"][0]["proven_at"] is None
    assert run(capsys, "status", "--strict")[0] == 1


def test_a_node_that_leaves_before_its_verdict_is_listed_and_raises_nothing(fleet, capsys):
    spare = fleet.join("a", labels={"eks-gpu/gate": "true"})
    spare["spec"]["taints"].append({"key": "karpenter.sh/disrupted", "effect": "NoSchedule"})
    status, answer = run(capsys, "status", "--strict")
    assert (status, answer["findings"]) == (0, [])
    assert row_of(text_of(capsys), "a").endswith("leaving")


@pytest.mark.parametrize(
    ("kind", "resources", "labels", "row", "total"),
    [
        ("g5.12xlarge", {GPU: 16}, {}, "16 1 15 shares of 4 GPUs", "16 shares: 1 in use, 15 idle."),
        ("p4d.24xlarge", {GPU: 56}, {"nvidia.com/gpu.product": "A100-MIG-1g.5gb"}, "56 1 55 MIG slices of 8 GPUs", ""),
        ("p4d.24xlarge", {GPU: 7, "nvidia.com/mig-1g.5gb": 7}, {}, "14 1 13 MIG slices of 8 GPUs", "14 MIG slices"),
        ("g5.12xlarge", {GPU: 3}, {}, "4 1 2 3 allocatable", "5 GPUs: 1 in use, 3 idle, 1 not allocatable."),
    ],
)
def test_gpus_are_counted_in_the_units_that_pods_request(fleet, capsys, kind, resources, labels, row, total):
    fleet.join("a", "passed", kind=kind, labels=labels)
    fleet.join("whole", "passed")
    fleet.advertise("a", resources)
    fleet.add_workload("a")
    text = text_of(capsys)
    assert row_of(text, "a").endswith(row) and f"\n{total}" in text


@pytest.mark.parametrize(("left", "code"), [("3", "gpu-unhealthy"), ("0", "gpus-not-advertised")])
def test_a_withdrawn_gpu_is_reported_where_no_record_has_it(fleet, capsys, left, code):
    fleet.join("a", "passed", labels={}, gpus=4, kind="g5.12xlarge")["status"]["allocatable"] = {GPU: left}
    assert codes(run(capsys, "status")[1], "warning") == {code}


@pytest.mark.parametrize(("reason", "expected"), [("NvidiaXID79Error", {"gpu-reported-by-aws"}), ("DCGMError", set())])
def test_awss_condition_is_reported_where_no_record_has_it(fleet, capsys, reason, expected):
    condition = {"type": "AcceleratedHardwareReady", "status": "False", "reason": reason}
    fleet.join("a", "passed", labels={})["status"]["conditions"].append(condition)
    assert codes(run(capsys, "status")[1], "warning") == expected


def test_a_tripped_breaker_is_shown_with_the_fault_that_it_spares(fleet, capsys):
    node, fault = fleet.join("a", "passed"), (finding("gpu-ecc-error", "a"),)
    patch = patch_for(fleet.node(), spared(after_signal(fleet.record(), fault, None, START), fleet.node()))
    for part in ("labels", "annotations"):
        node["metadata"][part] |= patch["metadata"][part]
    status, answer = run(capsys, "status")
    assert (status, codes(answer, "warning")) == (0, {"breaker-tripped", "gpu-ecc-error"})
    assert "The breaker has tripped in train" in text_of(capsys)


def test_pods_that_may_not_be_read_are_not_shown_as_none(fleet, capsys):
    fleet.join("a", "passed")
    deny(fleet, "pods")
    status, answer = run(capsys, "status")
    assert (status, answer["nodes"][0]["gpus_in_use"], codes(answer)) == (0, None, {"cluster-unread"})
    text = text_of(capsys)
    assert row_of(text, "a").endswith("1 ? ?") and "1 GPU: use of 1 not known." in text


def test_gpus_under_dra_are_not_shown_as_unused(fleet, capsys):
    fleet.join("a", "passed", gpus=0)
    pool = {"name": "a", "generation": 1}
    fleet.slices.append({"metadata": {}, "spec": {"nodeName": "a", "pool": pool, "devices": [{}]}})
    answer = run(capsys, "status")[1]
    assert (answer["nodes"][0]["gpus_in_use"], codes(answer)) == (None, {"gpus-uncounted"})


def test_nodes_that_may_not_be_read_are_an_error_and_not_an_empty_cluster(fleet, capsys):
    deny(fleet, "nodes")
    status, answer = run(capsys, "status")
    assert (status, codes(answer, "error")) == (1, {"kubernetes-api-error"})
    assert "No GPU node" not in text_of(capsys)


@pytest.mark.parametrize("cause", ["scaled to zero", "ImagePullBackOff", "no Deployment"])
def test_a_pass_is_stale_while_the_controller_is_down(fleet, capsys, cause):
    fleet.join("a", "passed")
    fleet.join("foreign", "passed", labels={})
    fleet.deployments[0] |= {"status": {}, "spec": {"replicas": int(cause != "scaled to zero")}}
    labels = {"app.kubernetes.io/name": "eks-gpu-gate"}
    fleet.add_pod("gate", "cpu", {"name": "gate"}, state=waiting(cause), namespace=NAMESPACE, labels=labels)
    if cause == "no Deployment":
        fleet.deployments.clear()
    text = text_of(capsys)
    assert "passed (stale)" in row_of(text, "a") and "stale" not in row_of(text, "foreign")
    assert "warning gate-down" in text and cause in text


def test_a_fleet_without_nodes_has_its_controller_checked_unless_a_selector_leaves_it_out(fleet, capsys):
    fleet.join("foreign", "passed", labels={})
    fleet.deployments[0]["spec"]["replicas"] = 0
    assert codes(run(capsys, "status")[1]) == {"gate-down"}
    assert codes(run(capsys, "status", "-l", "eks-gpu/group=train")[1]) == set()


def test_a_controller_that_may_not_be_read_is_not_said_to_be_down(fleet, capsys):
    fleet.join("a", "passed")
    deny(fleet, "deployments")
    assert codes(run(capsys, "status")[1]) == {"controller-unchecked"}


def test_a_mistyped_selector_gets_the_label_that_was_meant(fleet, capsys):
    fleet.join("a", "passed")
    text = text_of(capsys, "-l", "eks-gpu/group=trian")
    assert text.startswith("No GPU node was found.") and "Near matches: eks-gpu/group=train." in text


def test_a_malformed_selector_is_a_usage_error(fleet, capsys):
    fleet.refuse = lambda _, path: Response(400, b"unable to parse") if "labelSelector" in path else None
    status, answer = run(capsys, "status", "-l", "a b")
    assert (status, answer["nodes"], codes(answer)) == (2, [], {"usage-error"})


def test_450_nodes_and_5000_pods_take_one_listing_of_each(fleet, capsys):
    for number in range(450):
        fleet.join(f"node-{number}", "passed")
    fleet.bystanders = 5000 - 450
    assert len(run(capsys, "status")[1]["nodes"]) == 450
    # The version, the nodes, the controllers, and ten pages of pods.
    assert len(fleet.requests) == 13


def in_node_group(name, fleet_id="0a1b2c3d"):
    return {"eks-gpu/fleet": fleet_id, "eks.amazonaws.com/nodegroup": name}


@pytest.mark.parametrize("words", [(), ("-l", "eks-gpu/validation=failed")])
def test_after_a_failed_replacement_the_next_step_is_an_update_and_not_a_new_instance(fleet, capsys, words):
    fleet.join("old", "passed", labels=in_node_group("train-1"))
    for name in "ab":
        fleet.join(name, "failed", "driver-too-old", labels=in_node_group("train-2"))
    text = " ".join(text_of(capsys, *words).split())
    assert "eks-gpu replace" not in text and text.count("No node of train-2 has passed") == 1
    assert text.endswith("run `pulumi up`.")


@pytest.mark.parametrize(
    ("code", "proven", "other"),
    [
        ("gpu-ecc-error", None, in_node_group("train-1")),
        ("driver-not-loaded", 600, in_node_group("train-1")),
        ("driver-not-loaded", None, in_node_group("train-2")),
        ("driver-not-loaded", None, in_node_group("train-1", fleet_id="ffffffff")),
        ("driver-not-loaded", None, in_node_group("canary") | {"eks-gpu/roll-canary": "x"}),
    ],
)
def test_a_new_instance_is_still_offered_where_no_replacement_is_to_blame(fleet, capsys, code, proven, other):
    fleet.join("other", "passed", labels=other)
    fleet.join("a", "failed", code, labels=in_node_group("train-2"), proven=proven)
    assert text_of(capsys).endswith("  eks-gpu replace a\n")


@pytest.mark.parametrize("label", ["eks-gpu/canary", "eks-gpu/roll-canary"])
def test_replace_is_not_offered_for_a_canary_which_it_would_refuse(fleet, capsys, label):
    fleet.join("a", "failed", "gpu-ecc-error", labels={label: "x"})
    assert "eks-gpu replace a" not in text_of(capsys)


@pytest.mark.parametrize(
    ("failed", "passed", "is_corrected"), [("", "1-", True), ("99-", "", True), ("2-", "1-", False)]
)
def test_old_settings_are_not_to_be_restored_where_they_are_what_failed(fleet, capsys, failed, passed, is_corrected):
    fleet.join("a", "failed", "driver-too-old", labels=in_node_group(f"train-0a1b2c3d-1a2b3c4d-{failed}x"))
    fleet.join("b", "passed", labels=in_node_group(f"train-0a1b2c3d-2a2b3c4d-{passed}x"))
    text = " ".join(text_of(capsys).split())
    assert ("To finish, run" in text, "restore the old ones" in text) == (is_corrected, not is_corrected)


def set_health(fleet, text):
    container = {"name": "gate", "env": [{"name": "EKS_GPU_HEALTH", "value": text}]}
    fleet.deployments[0]["spec"]["template"] = {"spec": {"containers": [container]}}


def hold_in_pool(fleet, how, code="gpu-ecc-error"):
    set_health(fleet, json.dumps({"train": {"replace": how}}))
    node = fleet.join("a", "passed", labels=IN_POOL)
    node["metadata"]["ownerReferences"] = [{"kind": "NodeClaim", "name": "claim"}]
    patch = patch_for(fleet.node(), after_signal(read_record(fleet.node()), (finding(code, "a"),), None, START))
    node["metadata"]["annotations"] = patch["metadata"]["annotations"]
    node["metadata"]["labels"] |= patch["metadata"]["labels"]
    node["spec"] |= patch["spec"]
    return node


@pytest.mark.parametrize(
    ("how", "code", "said"),
    [
        ("when-empty", "gpu-ecc-error", "delete a once empty, as after a drain (health.replace: when-empty)."),
        ("drain", "gpu-ecc-error", "drain and delete a (health.replace: drain)."),
        ("drain", "gpu-unhealthy", "delete a once empty, as after a drain (health.replace: drain)."),
    ],
)
def test_it_says_when_a_pool_will_replace_a_held_node(fleet, capsys, how, code, said):
    hold_in_pool(fleet, how, code)
    assert f"\nThe pool train is set to {said}" in text_of(capsys)


@pytest.mark.parametrize(
    "change",
    [
        lambda fleet, _: set_health(fleet, '{"train": {"replace": "never"}}'),
        lambda fleet, _: set_health(fleet, '{"other": {"replace": "drain"}}'),
        lambda fleet, _: set_health(fleet, "{not json"),
        lambda fleet, _: deny(fleet, "deployments"),
        lambda fleet, _: fleet.deployments[0]["spec"].update(replicas=0),
        lambda _, node: node["metadata"]["annotations"].update({"karpenter.sh/do-not-disrupt": "true"}),
        lambda fleet, node: node["metadata"].update(deletionTimestamp=stamp(fleet.now())),
    ],
)
def test_it_announces_no_replacement_that_will_not_come_or_is_not_known(fleet, capsys, change):
    change(fleet, hold_in_pool(fleet, "when-empty"))
    text = text_of(capsys)
    assert "gpu-ecc-error" in text and "health.replace" not in text
