"""A node group that is no resource of Pulumi's. Every call blocks, and may raise one of AWS_ERRORS."""

import time
from collections.abc import Callable, Iterator
from typing import Any

from .resolve.aws_session import AWS_ERRORS, AwsSession, error_code

Json = dict[str, Any]

_EKS_PATIENCE_SECONDS = 1800
_GONE = "ResourceNotFoundException"


class EksNodeGroup:
    def __init__(self, session: AwsSession, cluster: str, name: str) -> None:
        self.session, self.cluster, self.name = session, cluster, name
        self._id = {"clusterName": cluster, "nodegroupName": name}

    def tag(self, key: str, value: str) -> None:
        if group := self._describe():
            self.session.client("eks").tag_resource(resourceArn=group["nodegroupArn"], tags={key: value})

    def request_deletion(self) -> bool:
        """False if there is no such node group."""
        for _ in polls(_EKS_PATIENCE_SECONDS):
            try:
                self.session.client("eks").delete_nodegroup(**self._id)
            except AWS_ERRORS as error:
                if error_code(error) == _GONE:
                    return False
                # EKS may want to finish what it is doing to the node group first.
                if error_code(error) != "ResourceInUseException":
                    raise
                if (group := self._describe()) and group["status"] != "DELETING":
                    continue
            break
        return True

    def delete(self) -> bool:
        """Waits until the node group has gone, since what follows may need its quota. False if it is still there."""
        self.request_deletion()
        return self._wait_until(lambda found: found is None or found["status"] == "DELETE_FAILED") is None

    def _describe(self) -> Json | None:
        try:
            return dict(self.session.client("eks").describe_nodegroup(**self._id)["nodegroup"])
        except AWS_ERRORS as error:
            if error_code(error) != _GONE:
                raise
            return None

    def _wait_until(self, is_done: Callable[[Json | None], bool]) -> Json | None:
        """The node group as it was last seen."""
        group = None
        for _ in polls(_EKS_PATIENCE_SECONDS):
            if is_done(group := self._describe()):
                break
        return group


def polls(seconds: float) -> Iterator[None]:
    """Yields at once, and then after ever longer pauses until the time is up."""
    started = time.monotonic()
    yield
    while (waited := time.monotonic() - started) < seconds:
        time.sleep(min(0.2 + waited / 10, 10))
        yield
