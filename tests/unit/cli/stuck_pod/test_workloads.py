"""`--pod` with the name of a workload in place of a pod's."""

import json

import pytest

from eks_gpu.cli import main

from .cluster import JUST_NOW, OLD, Cluster, crashing, event, node, pod, running

REPLICA_SET, JOB = ("ReplicaSet", "serve-5d9"), ("Job", "serve")
REFUSED = 'Error creating: pods "serve-5d9-" is forbidden: pod rejected: RuntimeClass "nvidia" not found'


def healthy(name, owner=REPLICA_SET, **more):
    return pod(name, on="a", owner=owner, **more)


def failing(name, owner=REPLICA_SET, **more):
    return pod(name, on="a", owner=owner, state=crashing(), **more)


def failed(name, owner):
    return pod(name, on="a", owner=owner, state=crashing(), status={"phase": "Failed"})


@pytest.fixture
def taken(connect_to, capsys):
    def run(pods, *words, **more):
        connect_to(Cluster([node(), *pods], **more))
        main(["explain", "--json", "--pod", *words])
        return json.loads(capsys.readouterr().out).get("pod")

    return run


@pytest.mark.parametrize(
    ("name", "owner"),
    [
        *((f"{kind}/serve", REPLICA_SET) for kind in ("deployment", "deploy", "Deployments", "deployment.apps")),
        *((f"{kind}/serve-5d9", REPLICA_SET) for kind in ("replicaset", "rs")),
        *((f"{kind}/serve", JOB) for kind in ("job", "job.batch", "jobs.v1.batch")),
        *((f"{kind}/serve", ("StatefulSet", "serve")) for kind in ("statefulset", "sts")),
        *((f"{kind}/serve", ("DaemonSet", "serve")) for kind in ("daemonset", "ds")),
        ("serve", REPLICA_SET),
        ("default/serve", JOB),
    ],
)
def test_a_workload_stands_for_its_unhealthy_pod_and_needs_no_right_to_read_it(taken, name, owner):
    other = failing("other", ("ReplicaSet", "serve-big-5d9"), created=JUST_NOW)
    pods = [healthy("x", owner, created=JUST_NOW), failing("y", owner), healthy("z", owner), other]
    assert taken(pods, name, forbidden=["deployments", "replicasets", "jobs", "statefulsets"]) == "default/y"


@pytest.mark.parametrize(
    ("pods", "expected"),
    [
        ([failing("x"), pod("y", on="a", owner=REPLICA_SET, state=running(ready=False), created=JUST_NOW)], "x"),
        ([failing("x"), failing("y", ("ReplicaSet", "serve-7c4"), created=JUST_NOW)], "y"),
        ([healthy("x", created=JUST_NOW), pod("y", owner=REPLICA_SET)], "y"),
        ([failed("x", JOB), healthy("y", JOB, created=JUST_NOW)], "x"),
        ([failed("x", REPLICA_SET), healthy("y")], "y"),
    ],
)
def test_the_worst_pod_is_taken_and_then_the_newest(taken, pods, expected):
    assert taken(pods, "serve") == f"default/{expected}"


def test_the_text_says_which_pod_was_taken(connect_to, capsys):
    connect_to(Cluster([node(), healthy("x"), failing("y")]))
    assert main(["explain", "--pod", "deploy/serve"]) == 1
    assert capsys.readouterr().out.startswith("Deployment serve has 2 pods, 1 unhealthy. Taking y.\nPod default/y is")


def test_a_namespace_may_be_named_like_a_kind(taken):
    pods = [healthy("serve", None, namespace="job"), failing("x", JOB)]
    assert taken(pods, "job/serve") == taken(pods, "job/serve", "-n", "job") == "job/serve"
    assert taken(pods, "job/serve", "-n", "default") == "default/x"


def test_a_kind_rules_out_other_kinds_and_a_pod_of_that_name(explain):
    (found,) = explain(node(), failing("serve", JOB), name="deploy/serve")
    assert found["code"] == "usage-error" and "Did you mean job/serve?" in found["message"]


def test_without_the_right_to_list_pods_that_is_what_is_said(explain):
    (found,) = explain(failing("x"), name="job/serve", forbidden=["pods"])
    assert found["code"] == "usage-error" and "list pods" in found["fix"]


def test_a_refused_revision_is_reported_while_the_old_one_serves(assert_cause):
    objects = [node(), healthy("x", ("ReplicaSet", "serve-111")), event("FailedCreate", REFUSED, *REPLICA_SET[::-1])]
    assert_cause(objects, "runtime-class-missing", name="deploy/serve")


def test_a_refusal_is_over_once_a_later_revision_has_a_pod(taken):
    refusal = event("FailedCreate", REFUSED, *REPLICA_SET[::-1], time=OLD)
    assert taken([refusal, healthy("x", ("ReplicaSet", "serve-7c4"), created=JUST_NOW)], "serve") == "default/x"
