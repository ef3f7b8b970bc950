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
def fleet(monkeypatch, home):
    """The cluster that `status` and `replace` reach."""
    made = Fleet()
    monkeypatch.setattr("eks_gpu.cli.cluster.connect_as_kubectl", lambda *_: made)
    monkeypatch.setattr("eks_gpu.cli.cluster.Clock", lambda: made)
    return made
