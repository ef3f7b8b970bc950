"""The client, and its transport inside the cluster."""

import json
import ssl
import urllib.error
import urllib.request

import pytest

from eks_gpu.kube.api import Api, ApiError, Response
from eks_gpu.kube.in_cluster import InCluster

from .fake_cluster import FakeCluster


def scripted(*responses):
    queue, clock = list(responses), FakeCluster()
    return Api(lambda *_: queue.pop(0), clock)


def page(*names, token=""):
    return Response(
        200, json.dumps({"items": [{"name": name} for name in names], "metadata": {"continue": token}}).encode()
    )


def test_a_listing_whose_token_expires_starts_again_without_repeats():
    api = scripted(page("a", token="x"), Response(410, b""), page("a", token="y"), page("b"))
    assert api.collect("/things", lambda item: item["name"]) == ["a", "b"]


def test_the_servers_retry_after_is_honoured():
    api = scripted(Response(429, b"", retry_after=2), page())
    api.get("/things")
    assert api.clock.elapsed == 2


def test_a_refusal_is_not_retried_and_gives_the_servers_words():
    with pytest.raises(ApiError, match="POST /things: 422: not like that"):
        scripted(Response(422, b'{"message": "not like that"}')).create("/things", {})


def test_in_cluster_brackets_an_ipv6_host_and_reads_the_token_each_time(tmp_path, monkeypatch):
    sent = []

    def refuse(self, request, timeout):
        sent.append((request.full_url, request.get_header("Authorization")))
        raise urllib.error.URLError("refused")

    monkeypatch.setattr(ssl.SSLContext, "load_verify_locations", lambda *_: None)
    monkeypatch.setattr(urllib.request.OpenerDirector, "open", refuse)
    environment = {"KUBERNETES_SERVICE_HOST": "::1", "KUBERNETES_SERVICE_PORT": "443"}
    request = InCluster(environment | {"EKS_GPU_SERVICE_ACCOUNT_DIR": str(tmp_path)})
    for token in ("first", "second"):
        (tmp_path / "token").write_text(token)
        assert request("GET", "/api", None).status == 0
    assert sent == [("https://[::1]:443/api", "Bearer first"), ("https://[::1]:443/api", "Bearer second")]
