"""A watch's copy of the cluster, through the ways in which a watch ends."""

import json

import pytest

from eks_gpu.kube.api import Api, ApiError, Response
from eks_gpu.kube.objects import read_node
from eks_gpu.kube.watch import Watch

from .fake_cluster import FakeCluster


def event(kind, name, version):
    return json.dumps({"type": kind, "object": {"metadata": {"name": name, "resourceVersion": version}}}).encode()


class Server:
    """Each watch gets the next script: lines, and perhaps an error to raise after them."""

    def __init__(self, *scripts):
        self.names, self.lists, self.paths, self._scripts = ["a"], 0, [], list(scripts)
        self.watch = Watch(Api(self.list, FakeCluster()), self.stream, "/nodes", "", lambda item: True, lambda: None)

    def list(self, method, path, body):
        self.lists += 1
        items = [{"metadata": {"name": name}} for name in self.names]
        return Response(200, json.dumps({"items": items, "metadata": {"resourceVersion": "1"}}).encode())

    def stream(self, path, silence_seconds):
        self.paths.append(path)
        for line in self._scripts.pop(0):
            if isinstance(line, Exception):
                raise line
            yield line


def test_a_watch_that_ends_goes_on_from_its_last_version_without_a_listing():
    server = Server([event("ADDED", "b", "2"), event("DELETED", "a", "3"), event("BOOKMARK", "", "9")], [])
    assert server.watch.snapshot() is None
    server.watch.follow_one_watch()
    server.watch.follow_one_watch()
    assert (list(server.watch.snapshot()), server.lists) == (["b"], 1)
    assert "resourceVersion=9" in server.paths[1]


def test_a_heartbeat_updates_the_copy_and_wakes_nobody():
    cluster, wakes = FakeCluster(), []
    node = cluster.add_node()

    def stream(path, silence_seconds):
        for version, is_ready in (("7", "True"), ("8", "False"), ("9", "False")):
            node["metadata"]["resourceVersion"], node["status"]["conditions"][0]["status"] = version, is_ready
            yield json.dumps({"type": "MODIFIED", "object": node}).encode()

    def wake():
        wakes.append(watch.snapshot()["a"].resource_version)

    watch = Watch(Api(cluster, cluster), stream, "/api/v1/nodes", "", read_node, wake)
    watch.follow_one_watch()
    assert (wakes[1:], watch.snapshot()["a"].resource_version) == (["8"], "9")


@pytest.mark.parametrize(
    "failure",
    [
        json.dumps({"type": "ERROR", "object": {"code": 410, "message": "too old resource version"}}).encode(),
        b'{"type": "ADD',
        '{"type": "ADDED", "object": {"message": "é'.encode()[:-1],
        ApiError("GET", "/nodes", Response(0, b"timed out")),
    ],
)
def test_after_a_failure_the_copy_is_not_trusted_until_it_has_been_listed_again(failure):
    server = Server([failure], [])
    server.watch.follow_one_watch()
    assert server.watch.snapshot() is None
    server.names = ["b"]
    server.watch.follow_one_watch()
    assert list(server.watch.snapshot()) == ["b"]
