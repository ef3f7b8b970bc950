"""A preview shows what `up` does, or says what it could not read."""

import json
import re
import socket
from contextlib import contextmanager

import pytest
import yaml

from . import gate, rights
from .docs import example, runs
from .helpers import fleet, nodes_of, objects, operations
from .pools import pool_fleet, run_workload, wait_for_no_canary

GROUP = {"instanceTypes": ["g5.xlarge"], "minSize": 1, "maxSize": 3}
POOL = {"instanceTypes": ["g5.xlarge"], "timeSlicing": 2}
CONTROLLERS = "/apis/apps/v1/deployments?fieldSelector=metadata.name%3Dgate"
OBSTACLES = {
    "refused": "Connection refused",
    "silent": "timed out",
    "unknown user": "401: Unauthorized",
    "no rights": "403: ",
    "no AWS CLI": "command aws is not installed",
}


class Door:
    """The kubeconfig file that a stack names. What it holds can change with no change to the stack."""

    def __init__(self, sandbox, folder):
        self._sandbox, self._folder = sandbox, folder
        self.path = folder / "kubeconfig"
        self._write()

    @contextmanager
    def blocked(self, obstacle):
        with socket.socket() as server:
            server.bind(("127.0.0.1", 0))
            if obstacle == "silent":
                server.listen(64)
            elsewhere = f"https://127.0.0.1:{server.getsockname()[1]}"
            self._write(elsewhere if obstacle in ("refused", "silent") else None, self._user(obstacle))
            yield
        self._write()

    def _user(self, obstacle):
        if obstacle == "no rights":
            path = "/api/v1/namespaces/default/serviceaccounts/default/token"
            return {"token": self._sandbox.cluster.api.request("POST", path, {"spec": {}})["status"]["token"]}
        missing = {"apiVersion": "client.authentication.k8s.io/v1beta1", "command": str(self._folder / "aws")}
        return {"unknown user": {"token": "wrong"}, "no AWS CLI": {"exec": missing}}.get(obstacle)

    def _write(self, server=None, user=None):
        config = json.loads(self._sandbox.cluster.kubeconfig.read_text())
        cluster = config["clusters"][0]["cluster"]
        cluster["server"] = server or cluster["server"]
        config["users"][0]["user"] = user or config["users"][0]["user"]
        # Without the cluster, the provider puts a custom resource in this namespace.
        config["contexts"][0]["context"]["namespace"] = "team"
        self.path.write_text(json.dumps(config))


def findings(result):
    return set(re.findall(r"^\s*((?:error|warning) [a-z-]+)(?: at \S+)?$", result.output, re.MULTILINE))


def steps(result):
    return sorted((operation, *urn.split(":")[-3::2]) for operation, urn in result.changes)


@pytest.fixture
def door(sandbox, tmp_path):
    return Door(sandbox, tmp_path)


@runs(("docs/ci.md", "Previews in CI", 0))
def test_a_preview_with_a_read_only_role_and_no_cluster_shows_the_real_changes_and_no_others(sandbox, door):
    settings = {
        "nodeGroups": {"g": GROUP},
        "kubeconfig": str(door.path),
        "karpenter": {"node_overlay": True, "identity": "pod-identity"},
    }
    stack = pool_fleet(sandbox, {"a": POOL}, **settings)

    step = yaml.safe_load(example("docs/ci.md", "Previews in CI"))["jobs"]["preview"]["steps"][-1]
    command = step["run"].replace(" --stack prod", "").split()[1:]
    environment = {name: value for name, value in step["env"].items() if "secrets." not in value}

    def preview_without_cluster(obstacle="refused", *flags):
        with door.blocked(obstacle), rights.read_only(sandbox.aws):
            result = stack.start(*command, *flags, environment=environment).wait(120).check()
        announcements = {"warning roll-planned", "warning pool-nodes-replaced"}
        assert findings(result) - announcements == {"warning cluster-unread"}, result.output
        assert OBSTACLES[obstacle] in result.output and "earlier form of a pool" in result.output
        return result

    # A stack that has never been saved has no state to read.
    assert operations(preview_without_cluster(), "NodePool") == ["create"] * 2
    stack.up().check()
    wait_for_no_canary(sandbox)
    (node,) = run_workload(sandbox, "a", 1)
    gate.kubectl(sandbox, "annotate", "node", node, "karpenter.sh/do-not-disrupt=true")
    sandbox.aws.publish_release("al2023", "20270105")

    stack.set_config({"nodePools": {"a": POOL | {"diskSize": 300}}, "nodeGroups": {"g": GROUP | {"diskSize": 300}}})
    shown = preview_without_cluster()
    with door.blocked("refused"):
        failed = stack.up()
    assert "error cluster-unread" in findings(failed) and failed.changes == []
    assert steps(shown) == steps(stack.preview().check())
    assert steps(shown) == steps(stack.up().check())

    namespace = objects(sandbox, CONTROLLERS)[0]["metadata"]["namespace"]
    gate.kubectl(sandbox, "delete", "deployment", "gate", "--namespace", namespace)
    shown = stack.preview().check()
    assert {kind for _, kind, _ in steps(shown)} == {"Deployment"}
    assert steps(shown) == steps(stack.up().check()) and objects(sandbox, CONTROLLERS)

    # The pool now has an earlier form with a node, an overlay, and an image that is no longer the newest.
    assert stack.preview().check().changes == []
    for obstacle in OBSTACLES:
        assert preview_without_cluster(obstacle, "--expect-no-changes").changes == [], obstacle


def test_a_reservation_that_has_ended_or_cannot_be_read_changes_no_deployed_group(sandbox):
    reservation = sandbox.aws.create_reservation("g5.xlarge", "us-west-2b")
    group = {"instanceTypes": ["g5.xlarge"], "reservationId": reservation, "validation": {"enabled": False}}
    stack = fleet(sandbox, {"a": group})
    stack.up().check()
    nodes = nodes_of(sandbox, "a")

    sandbox.aws.end_reservation(reservation)
    result = stack.up().check()
    assert (findings(result), result.changes) == ({"warning reservation-mismatch"}, [])
    assert nodes_of(sandbox, "a") == nodes != set()

    # EC2 has now forgotten it.
    del sandbox.aws.capacity.reservations[reservation]
    stack.set_config({"nodeGroups": {"a": group, "b": group}})
    assert "error reservation-mismatch at nodeGroups.b" in stack.preview().output
    sandbox.aws.deny("ec2:DescribeCapacityReservations")
    refused = stack.preview()
    assert "error lookup-failed at nodeGroups.b" in refused.output and "at nodeGroups.a" not in refused.output
