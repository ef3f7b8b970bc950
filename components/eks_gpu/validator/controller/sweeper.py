"""Deletes the gate's probes that no attempt needs: those that have ended, and those of an earlier process."""

import sys
from collections.abc import Mapping, Set

from ...contract.names import GATE_PROBES, PROBE_LABEL
from ...kube.api import ApiError, Clock
from ...kube.objects import Pod
from ..launcher import Launcher

_PAUSE_AFTER_FAILURE_SECONDS = 15


class Sweeper:
    def __init__(self, launcher: Launcher, clock: Clock) -> None:
        self._launcher, self._clock = launcher, clock
        self._deleted: set[str] = set()
        """Probes that have been deleted, although the watch has yet to say so."""
        self._next_sweep = 0.0

    def sweep(self, pods: Mapping[str, Pod], needed: Set[str]) -> None:
        """It never raises ApiError: a webhook that blocks deletions must not hold up any verdict."""
        ours = {name for name, pod in pods.items() if pod.labels.get(PROBE_LABEL) == GATE_PROBES and not pod.deleting}
        self._deleted &= ours
        if self._clock.now() < self._next_sweep:
            return
        strays = sorted(ours - needed - self._deleted)
        try:
            self._launcher.remove(strays)
        except ApiError as error:
            print(f"Old probes could not be deleted yet: {error}", file=sys.stderr)
            self._next_sweep = self._clock.now() + _PAUSE_AFTER_FAILURE_SECONDS
        else:
            self._deleted.update(strays)
