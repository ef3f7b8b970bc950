"""A read that cannot be made is never taken for "nothing there": an update fails, and a preview says so."""

import json
import re
import threading

import pulumi
import pytest

from eks_gpu import ConfigError, GpuNodeGroup, GpuNodePool, GpuValidation
from eks_gpu.kube.api import UNREACHABLE, Api, Response
from eks_gpu.kube.kubeconfig import NoKubeconfigError, UnusableKubeconfigError
from eks_gpu.resources.pulumi_internals import UnreadableStateError
from eks_gpu.resources.resolve import environment
from eks_gpu.resources.resolve.live_pools import pools_from_state
from eks_gpu.testing import Mocks
from tests.unit.planning.helpers import built, online_pool

G5 = {"cluster": "ml", "instance_types": ["g5.xlarge"]}
COMPONENTS = {
    "group": lambda **args: GpuNodeGroup("a", **G5, **args),
    "pool": lambda **args: GpuNodePool("a", **G5, **args),
    "validation": lambda **args: GpuValidation("a", cluster="ml", node_selector={"team": "ml"}, **args),
}


class NoWaiting:
    now, sleep = staticmethod(lambda: 0), staticmethod(lambda _: None)


def refusing(pattern, status=403):
    """Mocks whose cluster answers the matching paths with that status."""
    mocks = Mocks()

    def request(method, path, body):
        return Response(status, b"refused") if re.search(pattern, path) else mocks._cluster(method, path, body)

    mocks.eks_gpu_environment.connect = lambda *_: Api(request, NoWaiting())
    # The mocks have no quotas, and a preview would take that for a provider that is not ready.
    mocks.eks_gpu_environment.no_answer = lambda *_, **__: []
    return mocks


def unreachable(error):
    mocks = Mocks()

    def connect(*_):
        raise error

    mocks.eks_gpu_environment.connect = connect
    return mocks


def refusal(mocks, program, *, preview=False):
    with pytest.raises(ConfigError) as raised:
        mocks.run(program, preview=preview)
    return {each.code for each in raised.value.findings if each.severity == "error"}


def made(mocks):
    return [each.typ for each in mocks.resources if each.custom and "pulumi:providers" not in each.typ]


@pytest.fixture
def warned(monkeypatch):
    codes = []
    monkeypatch.setattr(pulumi.log, "warn", lambda text, *_: codes.extend(re.findall(r"warning ([a-z-]+)", text)))
    return codes


@pytest.mark.parametrize("kind", COMPONENTS)
def test_without_the_cluster_an_update_makes_nothing_and_a_preview_warns_once(kind, warned):
    mocks = unreachable(UnusableKubeconfigError("the kubeconfig's command aws is not installed"))
    assert (refusal(mocks, COMPONENTS[kind]), made(mocks)) == ({"cluster-unread"}, [])
    warned.clear()
    mocks.run(COMPONENTS[kind], preview=True)
    assert warned == ["cluster-unread"] and mocks.of_type("Job")


def test_a_group_with_nothing_in_the_cluster_needs_no_access_to_it(warned):
    mocks = unreachable(UnusableKubeconfigError("the kubeconfig's command aws is not installed"))
    mocks.run(lambda: COMPONENTS["group"](ami="bottlerocket", validation=False))
    assert mocks.of_type("NodeGroup") and "lookup-failed" in warned


@pytest.mark.parametrize("preview", [True, False])
@pytest.mark.parametrize("fields", [{}, {"ami": "bottlerocket", "validation": False}])
def test_the_refusal_of_a_new_group_does_not_wait_for_a_silent_cluster(fields, preview):
    is_over, gave_up = threading.Event(), []

    class WithoutOfferings(Mocks):
        def call(self, args):
            return super().call(args) | ({"locations": [], "instanceTypes": []} if "Offerings" in args.token else {})

    mocks = WithoutOfferings()
    mocks.eks_gpu_environment.no_answer = lambda *_, **__: []
    mocks.eks_gpu_environment.connect = lambda *_: gave_up.append(is_over.wait(5))
    try:
        found = refusal(mocks, lambda: COMPONENTS["group"](**fields), preview=preview)
        assert (found, gave_up) == ({"type-not-offered"}, [])
    finally:
        is_over.set()


def test_a_provider_without_a_kubeconfig_still_serves_a_group_but_no_pool():
    mocks = unreachable(NoKubeconfigError("no kubeconfig was given"))
    mocks.run(COMPONENTS["group"])
    assert mocks.of_type("NodeGroup")
    assert refusal(mocks, COMPONENTS["pool"], preview=True) == {"provider-needed"}


@pytest.mark.parametrize("status", [403, 500, UNREACHABLE])
@pytest.mark.parametrize(
    ("kind", "path", "code", "unmade"),
    [
        ("pool", "customresourcedefinitions", "cluster-unread", "Role"),
        ("pool", "nodeclaims", "cluster-unread", "Role"),
        ("pool", "serviceaccounts", "cluster-unread", "Role"),
        ("pool", "deployments/gate", "controller-unchecked", "NodePool"),
        ("group", "v1/daemonsets", "lookup-failed", "NodeGroup"),
    ],
)
def test_one_read_that_fails_stops_an_update_before_it_buys_a_node(kind, path, code, unmade, status):
    mocks = refusing(path, status)
    assert (refusal(mocks, COMPONENTS[kind]), mocks.of_type(unmade)) == ({code}, [])


@pytest.mark.parametrize(
    ("kind", "path", "code"),
    [
        ("pool", "nodeclaims", "cluster-unread"),
        ("pool", "deployments/gate", "controller-unchecked"),
        ("group", "v1/daemonsets", "lookup-failed"),
    ],
)
def test_a_preview_goes_on_after_such_a_read_and_says_so(kind, path, code, warned):
    refusing(path).run(COMPONENTS[kind], preview=True)
    assert code in warned


@pytest.mark.parametrize("kind", ["group", "validation"])
def test_an_update_that_cannot_read_the_nodes_records_does_not_say_passed(kind):
    assert refusal(refusing(r"nodes\?.*validation"), COMPONENTS[kind]) == {"records-unread"}


def test_a_preview_that_can_read_neither_the_cluster_nor_the_state_plans_no_pool(monkeypatch):
    async def saved_objects(_):
        raise UnreadableStateError("unrecognized function name")

    monkeypatch.setattr(environment.ClusterApi, "saved_objects", saved_objects)
    assert refusal(refusing("nodeclaims"), COMPONENTS["pool"], preview=True) == {"cluster-unread"}


@pytest.mark.parametrize(
    "text",
    [
        "operation error EKS: ListNodegroups, https response error StatusCode: 404, api error NotFound: Not Found",
        "get identity: get credentials: operation error SSO: GetRoleCredentials, ResourceNotFoundException",
    ],
)
def test_an_error_that_only_sounds_like_an_absence_is_not_an_empty_cluster(text):
    class Failing(Mocks):
        def call(self, args):
            if args.token.endswith(":getNodeGroups"):
                raise RuntimeError(text)
            return super().call(args)

    mocks = Failing()
    assert (refusal(mocks, COMPONENTS["group"]), made(mocks)) == ({"lookup-failed"}, [])


def test_a_provider_that_answers_nothing_fails_an_update_and_is_named_in_a_preview(warned):
    class Silent(Mocks):
        def call(self, args):
            return {} if args.token.endswith(":getNodeGroups") else super().call(args)

    mocks = Silent()
    # As outside a test, where an empty answer is not the mocks' fault.
    mocks.eks_gpu_environment.reaches_aws = True
    mocks.eks_gpu_environment.no_answer = lambda *_, **__: None
    assert (refusal(mocks, COMPONENTS["pool"]), made(mocks)) == ({"lookup-failed"}, [])
    mocks.run(COMPONENTS["pool"], preview=True)
    assert "lookup-failed" in warned


def test_a_preview_refuses_a_pool_without_karpenter_unless_its_parent_may_wait_for_one(warned):
    def in_a_component():
        COMPONENTS["pool"](opts=pulumi.ResourceOptions(parent=pulumi.ComponentResource("team:index:Team", "ml")))

    mocks = refusing("^$")
    del mocks._cluster._objects["/apis/apps/v1/namespaces/kube-system/deployments/karpenter"]
    assert refusal(mocks, COMPONENTS["pool"], preview=True) == {"karpenter-missing"}
    mocks.run(in_a_component, preview=True)
    assert "karpenter-missing" in warned


@pytest.mark.parametrize(
    ("serving", "trial", "in_use"),
    [
        ("second", "second", {"first", "second", "third"}),
        # The canaries of the second and the third have failed.
        ("first", "third", {"first"}),
    ],
)
def test_a_class_in_the_state_counts_as_in_use_unless_a_failed_update_left_it_there(serving, trial, in_use):
    pool = built(online_pool())

    def node_pool(name, node_class):
        template = {"spec": {"nodeClassRef": {"kind": "EC2NodeClass", "name": node_class}}}
        return {"kind": "NodePool", "metadata": {"name": name}, "spec": {"template": template}}

    def node_class(day, name):
        metadata = {"name": name, "creationTimestamp": f"2026-01-0{day}T00:00:00Z", "labels": {"eks-gpu/group": "a"}}
        return {
            "kind": "EC2NodeClass",
            "metadata": metadata | {"annotations": {"eks-gpu/record": json.dumps({})}},
            "spec": {},
        }

    saved = [node_class(day, name) for day, name in enumerate(("first", "second", "third"), 1)]
    saved += [node_pool(pool.provisioning.name, serving), node_pool(pool.provisioning.trial_name, trial)]
    live = pools_from_state(saved, [pool]).live["a"]
    assert (live.serving.name, {each.name for each in live.in_use}) == (serving, in_use)
