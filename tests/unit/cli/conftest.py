import os

import pytest

from .api_server import ApiServer, serving
from .fake_fleet import Fleet


@pytest.fixture
def home(tmp_path, monkeypatch):
    """An empty home, with no kubeconfig, proxy or pod of the machine's in the environment."""
    for name in list(os.environ):
        if name.startswith("KUBE") or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path))
    return tmp_path


@pytest.fixture
def server(home):
    with serving(ApiServer(home)) as running:
        yield running


@pytest.fixture
def connect_to(monkeypatch, home):
    """Makes the commands reach an in-memory cluster, on its clock."""

    def connect(cluster):
        monkeypatch.setattr("eks_gpu.cli.cluster.connect_as_kubectl", lambda *_: cluster)
        monkeypatch.setattr("eks_gpu.cli.cluster.Clock", lambda: cluster)
        return cluster

    return connect


@pytest.fixture
def fleet(connect_to):
    """The cluster that `status` and `replace` reach."""
    return connect_to(Fleet())
