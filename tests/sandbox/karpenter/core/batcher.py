"""When Karpenter buys nodes: once no further pod has become pending for a moment, or the batch has had its time."""

import math
import time

IDLE_SECONDS = 0.5
"""Karpenter's is 1."""
LONGEST_SECONDS = 5
"""Karpenter's is 10."""


class Batcher:
    """A pod that stays pending starts no batch of its own. Karpenter tries it again every ten seconds, this at once."""

    def __init__(self):
        self._seen = set()
        self._opened, self._extended = math.inf, -math.inf

    def is_gathering(self, waiting):
        now, uids = time.monotonic(), {pod["metadata"]["uid"] for pod in waiting}
        if uids - self._seen:
            self._opened, self._extended = min(self._opened, now), now
        self._seen = uids
        if now - self._extended < IDLE_SECONDS and now - self._opened < LONGEST_SECONDS:
            return True
        self._opened, self._extended = math.inf, -math.inf
        return False
