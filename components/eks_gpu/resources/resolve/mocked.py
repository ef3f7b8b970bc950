"""What is different in a unit test, under Pulumi's mocks.

Under any mocks, a missing answer gives a finding that names the library's own. Those also adapt to the program.
"""

from abc import abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

import pulumi

from ...catalog.codes import error_if, finding
from ...contract.findings import Finding
from ...planning.facts import Cluster
from ...planning.request import FleetRequest
from ..errors import ConfigError
from ..pulumi_internals import current_mocks, is_under_mocks

T = TypeVar("T")


class LibraryMocks(pulumi.runtime.Mocks):
    """The base of `eks_gpu.testing.Mocks`, by which the library recognises them."""

    @abstractmethod
    def adapt_to(self, request: FleetRequest, cluster: Cluster) -> Cluster:
        """Fills in whatever the test has left open about the account and the cluster, so that it suits the fleet."""


def is_under_other_mocks() -> bool:
    return is_under_mocks() and not isinstance(current_mocks(), LibraryMocks)


def expects_every_answer() -> bool:
    """In a preview an answer may be unknown. Under mocks, outside a preview, an empty one is a gap in them."""
    return is_under_mocks() and not pulumi.runtime.is_dry_run()


def cluster_for(request: FleetRequest, cluster: Cluster | None) -> Cluster | None:
    """The cluster as it is, except under mocks."""
    if cluster is None and expects_every_answer():
        raise ConfigError([unanswered("the cluster's outputs")])
    mocks = current_mocks()
    return mocks.adapt_to(request, cluster) if cluster and isinstance(mocks, LibraryMocks) else cluster


def unanswered(what: str, *, required: bool = True) -> Finding:
    message = f"The mocks do not provide {what}" + ("." if required else ", so what depends on it is not checked.")
    fix = "subclass eks_gpu.testing.Mocks to add that answer, and pass the rest on to super()."
    if is_under_other_mocks():
        fix = "use eks_gpu.testing.Mocks. To add answers of your own, subclass it and pass the rest on to super()."
    return finding("mocks-incomplete", "", message, fix, severity=error_if(required))


def provided(value: T, what: str) -> T:
    """A resource's output that a provider always gives, and that a test's mocks may not."""
    if value is None and expects_every_answer():
        raise ConfigError([unanswered(what)])
    return value


@contextmanager
def reading(what: str) -> Iterator[None]:
    """Around code that reads an answer whose fields a provider always gives, and a test's mocks may not."""
    try:
        yield
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        if is_under_other_mocks():
            raise ConfigError([unanswered(what)]) from error
        raise
