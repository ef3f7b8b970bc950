"""`eks-gpu replace`, on a cluster and an account in memory."""

import io
import signal

import pytest
from botocore.exceptions import NoCredentialsError, ReadTimeoutError

from eks_gpu.cli import main
from eks_gpu.kube.api import Response

from ..validator import fake_probes
from ..validator.fake_cluster import GPU_TOLERATION, codes, stamp
from .fake_fleet import IN_POOL, NAMESPACE, OURS, Account, certificate, run

TERMINATE = "terminate_instance_in_auto_scaling_group"


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture(autouse=True)
def aws(fleet, monkeypatch):
    made = Account(fleet)
    monkeypatch.setattr("boto3.Session", made)
    return made


@pytest.fixture
def held(fleet, aws):
    """A group's failed node, with one pod. Its successor passes."""
    node = fleet.join("a", "failed", "gpu-ecc-error")
    fleet.add_workload("a", owner="job")
    aws.after_termination = lambda: follows(fleet, aws, "b", "passed")
    return node


@pytest.fixture
def pooled(fleet):
    node = fleet.join("a", "failed", "gpu-ecc-error", labels=IN_POOL)
    fleet.add_claim("claim-a", "a")
    return node


def follows(fleet, aws, name, *verdict, after=10, labels=OURS, **launch):
    """An instance starts, joins a minute later, and gets that verdict a minute after that."""
    start = fleet.elapsed + after
    fleet.at(start, lambda: aws.launch(f"i-0{name}", **launch))
    fleet.at(start + 60, lambda: fleet.join(name, labels=labels, instance=f"i-0{name}"))
    if verdict:
        fleet.at(start + 120, lambda: fleet.judge(name, *verdict))


def claimed(fleet, name, *verdict, at):
    fleet.at(at, lambda: fleet.add_claim(f"claim-{name}"))
    fleet.at(at + 60, lambda: fleet.claims[f"claim-{name}"]["status"].update(nodeName=name))
    fleet.at(at + 60, lambda: fleet.join(name, *verdict, labels=IN_POOL))


def replace(capsys, *words):
    status, answer = run(capsys, "replace", "a", "--yes", *words)
    assert list(answer) == ["findings"]
    return status, codes(answer)


def asked(capsys, monkeypatch, answer="n\n"):
    monkeypatch.setattr("sys.stdin", Terminal(answer))
    return main(["replace", "a"]), capsys.readouterr().err


def test_the_node_is_drained_then_terminated_in_its_own_region_and_its_successor_passes(fleet, aws, held, capsys):
    fleet.lingers["workload"] = 30
    assert replace(capsys, "--profile", "prod") == (0, set())
    ((instance, when),) = aws.terminated
    assert (instance, fleet.evicted, aws.profile, aws.region_name) == ("i-0a", ["workload"], "prod", "us-west-2")
    assert when >= 30 and fleet.is_cordoned() and fleet.node("b").verdict == "passed"
    assert aws.simulation["PolicySourceArn"] == "arn:aws:iam::111122223333:role/a/path/oncall"


@pytest.mark.parametrize(
    ("verdict", "words", "expected"),
    [
        (("failed", "gpu-wrong-answer"), (), (1, {"gpu-wrong-answer"})),
        (("not-validated", "probe-refused"), (), (0, {"probe-refused"})),
        (("not-validated", "probe-refused"), ("--strict",), (1, {"probe-refused"})),
        ((), (), (1, {"successor-missing"})),
    ],
)
def test_it_exits_by_the_successors_verdict(fleet, aws, held, capsys, verdict, words, expected):
    aws.after_termination = lambda: follows(fleet, aws, "b", *verdict)
    assert replace(capsys, *words) == expected


def test_without_a_terminal_it_needs_yes(fleet, held, capsys, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("y\n"))
    status, answer = run(capsys, "replace", "a")
    assert (status, answer["findings"][0]["fix"], fleet.writes()) == (2, "add --yes.", [])


@pytest.mark.parametrize(("answer", "goes_on"), [("y\n", True), ("YES\n", True), ("\n", False), ("", False)])
def test_only_a_yes_goes_on(fleet, aws, held, capsys, monkeypatch, answer, goes_on):
    status, _ = asked(capsys, monkeypatch, answer)
    assert (status == 0, bool(fleet.writes()), bool(aws.terminated)) == (goes_on,) * 3


def test_the_question_shows_what_is_evicted_and_what_that_costs(fleet, aws, held, capsys, monkeypatch):
    fleet.protect()
    bare = fleet.add_pod("notebook", "a", {"name": "main"}, namespace="lab")
    bare["spec"]["volumes"] = [{"emptyDir": {}}]
    bare["metadata"]["annotations"] = {"karpenter.sh/do-not-disrupt": "true"}
    labels = {"app.kubernetes.io/name": "eks-gpu-gate"}
    fleet.add_pod("gate", "a", {"name": "gate"}, owner="gate", namespace=NAMESPACE, labels=labels)
    aws.instance = {"CapacityReservationId": "cr-1", "InstanceLifecycle": "capacity-block"}
    _, text = asked(capsys, monkeypatch)
    assert "  team/workload (1 GPU; budget team/keep)\n" in text and "plugin-a" not in text
    assert "  lab/notebook (nothing starts it again; loses its emptyDir data; asks not to be disrupted)\n" in text
    for part in (
        "failed (gpu-ecc-error)",
        "evicts 3 pods",
        "account 111122223333",
        "Block cr-1",
        "controller runs here",
    ):
        assert part in text


def test_the_question_says_that_a_node_is_healthy_or_not_ours_or_may_be_repaired(fleet, capsys, monkeypatch):
    condition = {"type": "AcceleratedHardwareReady", "status": "False", "reason": "DCGMError"}
    fleet.join("a", "passed", labels={})["status"]["conditions"].append(condition)
    _, text = asked(capsys, monkeypatch)
    assert "nothing against it" in text and "did not create" in text and "If node repair is on" in text


@pytest.mark.parametrize(
    ("change", "code"),
    [
        (lambda aws: aws.errors.update(get_caller_identity=NoCredentialsError()), "usage-error"),
        (lambda aws: aws.errors.update(describe_instances="InvalidInstanceID.NotFound"), "account-mismatch"),
        (lambda aws: aws.errors.update(describe_scaling_activities="AccessDenied"), "lookup-failed"),
        (lambda aws: setattr(aws, "authority", certificate("theirs")), "account-mismatch"),
        (lambda aws: aws.tags.update({"eks:nodegroup-name": "other"}), "account-mismatch"),
        (lambda aws: aws.tags.pop("eks:cluster-name"), "account-mismatch"),
        (lambda aws: aws.tags.pop("aws:autoscaling:groupName"), "node-not-replaceable"),
        (lambda aws: aws.suspended.append("Launch"), "node-not-replaceable"),
        (lambda aws: aws.states.update({"i-0a": "Standby"}), "node-not-replaceable"),
        (lambda aws: aws.simulated.update(EvalDecision="implicitDeny"), "terminate-refused"),
    ],
)
def test_what_aws_shows_to_be_wrong_is_refused_before_the_drain(fleet, aws, held, capsys, change, code):
    change(aws)
    assert (replace(capsys), fleet.writes(), aws.terminated) == ((2, {code}), [], [])


@pytest.mark.parametrize(
    "change",
    [
        lambda aws: aws.errors.update(simulate_principal_policy="AccessDenied"),
        lambda aws: aws.simulated.update(EvalDecision="implicitDeny", MissingContextValues=["aws:SourceIp"]),
    ],
)
def test_a_right_that_iam_cannot_confirm_is_said_and_locks_nobody_out(aws, held, capsys, monkeypatch, change):
    change(aws)
    status, text = asked(capsys, monkeypatch, "y\n")
    assert status == 0 and "IAM could not say" in text


@pytest.mark.parametrize(
    ("options", "provider_id", "code"),
    [
        ({"gpus": 0, "kind": "m5.large"}, None, "usage-error"),
        ({"labels": {"eks-gpu/roll-canary": "x"}}, None, "node-not-replaceable"),
        ({"labels": IN_POOL}, None, "node-not-replaceable"),
        ({}, "eks-hybrid:///us-west-2/ml/mi-0abc", "node-not-replaceable"),
    ],
    ids=["no GPU", "canary", "no NodeClaim", "not EC2"],
)
def test_a_node_that_would_get_no_gpu_successor_is_refused(fleet, capsys, options, provider_id, code):
    node = fleet.join("a", **options)
    node["spec"]["providerID"] = provider_id or node["spec"]["providerID"]
    assert (replace(capsys), fleet.writes()) == ((2, {code}), [])


@pytest.mark.parametrize("was_cordoned", [False, True])
@pytest.mark.parametrize("code", ["drain-blocked", "replace-stopped", "terminate-refused", "kubernetes-api-error"])
def test_whatever_stops_it_terminates_nothing_and_lifts_only_its_own_cordon(
    fleet, aws, held, capsys, code, was_cordoned
):
    held["spec"]["unschedulable"] = was_cordoned
    if code == "terminate-refused":
        aws.errors[TERMINATE] = "AccessDenied"
    else:
        fleet.protect()
    if code == "replace-stopped":
        fleet.at(10, lambda: signal.raise_signal(signal.SIGINT))
    if code == "kubernetes-api-error":
        fleet.refuse = lambda _, path: Response(500, b"no") if "budgets" in path and fleet.elapsed > 10 else None
    assert (replace(capsys), aws.terminated, fleet.is_cordoned()) == ((1, {code}), [], was_cordoned)
    assert code == "terminate-refused" or fleet.evicted == []


def test_ctrl_c_at_the_last_look_before_the_termination_still_stops_it(fleet, aws, held, capsys):
    def describe(**request):
        if fleet.evicted:
            signal.raise_signal(signal.SIGINT)
        return Account.describe_auto_scaling_groups(aws, **request)

    aws.describe_auto_scaling_groups = describe
    assert (replace(capsys), aws.terminated, fleet.is_cordoned()) == ((1, {"replace-stopped"}), [], False)


def test_a_node_that_has_taken_the_name_meanwhile_is_left_alone(fleet, aws, held, capsys, monkeypatch):
    def answer(_):
        aws.end("i-0a")
        aws.launch("i-0b")
        fleet.join("a", "passed", instance="i-0b")["metadata"]["uid"] = "another"
        return "y\n"

    monkeypatch.setattr(Terminal, "readline", answer)
    assert (asked(capsys, monkeypatch)[0], fleet.writes(), aws.terminated) == (0, [], [])


def test_a_second_run_takes_over_the_cordon_of_one_that_was_killed(fleet, held, capsys):
    fleet.protect()
    left = []
    fleet.at(10, lambda: left.append(dict(held["metadata"]["labels"])))
    replace(capsys)
    held["metadata"]["labels"], held["spec"]["unschedulable"] = left[0], True
    assert replace(capsys) == (1, {"drain-blocked"}) and not fleet.is_cordoned()


def test_a_pod_gets_the_whole_of_a_grace_period_that_is_longer_than_the_drains_timeout(fleet, aws, held, capsys):
    fleet.lingers["workload"] = 900
    assert replace(capsys, "--drain-timeout", "1m") == (0, set()) and aws.terminated[0][1] >= 900


def test_a_node_that_is_not_ready_is_not_waited_for_but_its_budgets_count(fleet, aws, held, capsys):
    fleet.set_ready("a", False)
    fleet.lingers["workload"] = 3600
    fleet.protect()
    assert replace(capsys) == (1, {"drain-blocked"})
    fleet.budgets.clear()
    began = fleet.elapsed
    assert replace(capsys) == (0, set()) and aws.terminated[0][1] - began < 10


def test_an_interrupted_wait_keeps_the_cordon_and_a_second_run_only_waits(fleet, aws, held, capsys):
    fleet.at(40, lambda: signal.raise_signal(signal.SIGINT))
    assert replace(capsys) == (1, {"replace-stopped"}) and fleet.is_cordoned()
    fleet.requests.clear()
    assert replace(capsys) == (0, set())
    assert (len(aws.terminated), fleet.writes(), fleet.node("b").verdict) == (1, [], "passed")


def test_a_node_that_aws_terminates_during_the_drain_is_not_terminated_again(fleet, aws, held, capsys):
    fleet.lingers["workload"] = 30
    fleet.at(5, lambda: aws.end("i-0a"))
    follows(fleet, aws, "b", "passed")
    assert (replace(capsys), aws.terminated) == ((0, set()), [])


def test_a_termination_whose_answer_is_lost_counts(fleet, aws, held, capsys):
    def lose():
        follows(fleet, aws, "b", "passed")
        raise ReadTimeoutError(endpoint_url="autoscaling")

    aws.after_termination = lose
    assert replace(capsys) == (0, set()) and fleet.is_cordoned()


def test_a_node_that_the_autoscaler_is_removing_is_left_to_it(fleet, aws, held, capsys):
    held["spec"]["taints"].append({"key": "ToBeDeletedByClusterAutoscaler", "effect": "NoSchedule"})
    fleet.at(60, lambda: (aws.end("i-0a"), setattr(aws, "desired", 0)))
    assert (replace(capsys), fleet.writes(), aws.terminated) == ((0, {"successor-not-needed"}), [], [])
    assert 60 < fleet.elapsed < 120


@pytest.mark.parametrize(("own", "other", "status"), [("failed", "passed", 1), ("passed", "failed", 0)])
def test_nodes_that_an_autoscaler_adds_are_not_the_successor(fleet, aws, held, capsys, own, other, status):
    def scale():
        follows(fleet, aws, "d", other, after=1, for_autoscaler=True)
        follows(fleet, aws, "b", own, after=200)

    fleet.lingers["workload"] = 30
    follows(fleet, aws, "c", other, after=5, for_autoscaler=True)
    aws.after_termination = scale
    assert replace(capsys)[0] == status and fleet.node("b").verdict == own


def test_a_successor_that_is_lost_gives_way_to_the_next(fleet, aws, held, capsys):
    aws.after_termination = lambda: follows(fleet, aws, "b")
    fleet.at(100, lambda: (aws.end("i-0b"), follows(fleet, aws, "c", "passed")))
    assert replace(capsys) == (0, set())


def test_a_launch_that_keeps_failing_is_reported_with_ec2s_reason(fleet, aws, held, capsys):
    failure = {"StatusCode": "Failed", "StatusMessage": "ReservationCapacityExceeded"}
    aws.after_termination = lambda: aws.record("Launching a new EC2 instance.  Status Reason: no", **failure)
    status, answer = run(capsys, "replace", "a", "--yes", "--timeout", "10m")
    assert status == 1 and "ReservationCapacityExceeded" in answer["findings"][0]["message"]
    assert 600 <= fleet.elapsed < 620


def test_the_wait_outlasts_a_short_outage(fleet, aws, held, capsys):
    fleet.at(20, lambda: aws.errors.update(describe_scaling_activities="Throttling"))
    fleet.at(80, aws.errors.clear)
    assert replace(capsys) == (0, set())


@pytest.mark.parametrize("is_sound", [True, False])
def test_a_successor_without_the_gate_is_probed(fleet, aws, held, capsys, is_sound):
    aws.after_termination = lambda: follows(fleet, aws, "b", labels={})
    if not is_sound:
        fleet.behaviour["b"] = fake_probes.wrong_answer
    assert replace(capsys) == ((0, set()) if is_sound else (1, {"gpu-wrong-answer"}))
    assert {pod["spec"]["nodeName"] for pod in fleet.probes()} == {"b"} and fleet.node("b").verdict is None


def test_without_the_controller_a_serving_node_is_kept_and_a_held_one_ends_with_the_cause(fleet, aws, held, capsys):
    fleet.deployments[0]["spec"]["replicas"] = 0
    fleet.judge("a", "passed")
    assert (replace(capsys), fleet.writes()) == ((2, {"node-not-replaceable"}), [])
    fleet.judge("a", "failed", "gpu-ecc-error")
    aws.after_termination = lambda: follows(fleet, aws, "b")
    assert replace(capsys) == (1, {"gate-down"}) and fleet.elapsed < 600


def add_pending_pod(fleet, tolerations):
    pod = fleet.add_workload("", name="pending", owner="job")
    pod["spec"]["tolerations"], pod["status"] = tolerations, {"phase": "Pending"}


def test_a_pools_successor_may_start_during_the_drain_and_aws_is_not_called(fleet, aws, pooled, capsys):
    fleet.add_workload("a", owner="job")
    fleet.lingers["workload"] = 30
    fleet.add_claim("claim-older")
    claimed(fleet, "b", "passed", at=5)
    assert replace(capsys) == (0, set()) and not hasattr(aws, "region_name")
    assert [name for name, each in fleet.claims.items() if "deletionTimestamp" in each["metadata"]] == ["claim-a"]


def test_a_pool_for_which_no_pod_waits_gets_no_successor_and_no_long_wait(fleet, pooled, capsys):
    add_pending_pod(fleet, tolerations=[])
    assert replace(capsys) == (0, {"successor-not-needed"}) and fleet.elapsed < 60


@pytest.mark.parametrize("is_static", [False, True])
def test_a_pool_that_should_start_a_node_is_waited_for(fleet, pooled, capsys, is_static):
    if is_static:
        fleet.pool["spec"]["replicas"] = 1
    else:
        add_pending_pod(fleet, tolerations=[GPU_TOLERATION])
    claimed(fleet, "b", "failed", "gpu-wrong-answer", at=300)
    assert replace(capsys) == (1, {"gpu-wrong-answer"})


def test_a_failed_successor_that_the_pool_replaces_is_only_a_warning(fleet, pooled, capsys):
    claimed(fleet, "b", "failed", "gpu-wrong-answer", at=5)
    fleet.at(75, lambda: fleet.claims.pop("claim-b"))
    claimed(fleet, "c", "passed", at=80)
    assert replace(capsys) == (0, {"gpu-wrong-answer"})


def test_a_second_run_finds_the_successor_that_the_pool_has_started_meanwhile(fleet, pooled, capsys):
    fleet.join("neighbour", "passed", labels=IN_POOL)
    fleet.add_claim("claim-neighbour", "neighbour")
    fleet.claims["claim-a"]["metadata"]["deletionTimestamp"] = stamp(fleet.now())
    claimed(fleet, "b", "failed", "gpu-wrong-answer", at=1)
    fleet.sleep(10)
    assert (replace(capsys), fleet.writes()) == ((1, {"gpu-wrong-answer"}), [])


def test_a_claim_that_may_not_be_deleted_is_refused_before_the_drain(fleet, pooled, capsys):
    fleet.refuse = lambda method, _: Response(403, b"forbidden") if method == "DELETE" else None
    assert (replace(capsys), fleet.writes()) == ((2, {"terminate-refused"}), [])
