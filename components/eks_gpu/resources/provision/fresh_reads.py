"""Lets the members of a fleet share a read of one object, without ever giving one of them an old answer.

Every member needs the ConfigMap of the validator's code, which is large. So a read serves all who had asked before it
was sent.
"""

import asyncio
import threading
import time

from ...kube.api import Api, ApiError
from ...planning.facts import LiveObject
from ..resolve.pool_objects import read_object

_MEMBERS_AT_ONCE = 16


class FreshReads:
    def __init__(self) -> None:
        self.turns = asyncio.Semaphore(_MEMBERS_AT_ONCE)
        """A member reads only while it holds one, so that a large fleet does not flood the API server."""
        self._locks: dict[str, threading.Lock] = {}
        self._latest: dict[str, tuple[float, LiveObject | ApiError | None]] = {}

    def read(self, api: Api, path: str, asked_at: float) -> LiveObject | None:
        """The object as it was at some time after `asked_at`, which is by `time.perf_counter`. It blocks."""
        with self._locks.setdefault(path, threading.Lock()):
            if path not in self._latest or self._latest[path][0] <= asked_at:
                sent_at = time.perf_counter()
                try:
                    self._latest[path] = sent_at, read_object(api, path)
                except ApiError as error:
                    # Otherwise the members would sit out the retries one after another.
                    self._latest[path] = sent_at, error
            _, answer = self._latest[path]
        if isinstance(answer, ApiError):
            raise answer
        return answer
