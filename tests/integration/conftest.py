"""One sandbox for each test process, emptied after every test."""

import pytest

from tests.sandbox import Sandbox, toolchain


@pytest.fixture(scope="session")
def running_sandbox():
    if reason := toolchain.unsupported():
        pytest.skip(reason)
    with Sandbox() as sandbox:
        yield sandbox


@pytest.fixture
def sandbox(running_sandbox):
    yield running_sandbox
    errors = list(running_sandbox.cluster.errors)
    running_sandbox.cluster.errors.clear()
    running_sandbox.reset()
    assert errors == []


@pytest.fixture
def cluster(sandbox):
    """The Kubernetes half alone."""
    return sandbox.cluster
