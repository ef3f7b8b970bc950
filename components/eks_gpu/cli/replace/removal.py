"""Takes the node away: the drain, then the termination. Unless both succeed, the node stays as it was."""

from ...catalog.codes import error
from ...contract.findings import counted
from ...kube.api import Api, ApiError
from ...kube.drain import Drain, Resident, uncordon
from ...kube.objects import Node, read_node
from ...validator.signals import uninterrupted
from ..cluster import NODES
from ..terminal import live_status, print_note
from .interface import StoppedError, Supplier

_ROUND_SECONDS = 2
_MOST_OBSTACLES = 5


class Removal:
    """`patience` is how many seconds the drain goes on while no pod leaves."""

    def __init__(self, api: Api, node: Node, patience: int) -> None:
        self._api, self._node = api, node
        # Every run has the same owner for one node, so the next run takes over the cordon of one that was killed.
        self._owner = f"replace-{node.uid}"
        self._drain = Drain(api, {"fieldSelector": f"metadata.name={node.name}"}, self._owner, patience)
        self.has_terminated = False

    def residents(self) -> list[Resident]:
        return self._drain.residents()

    def run(self, supplier: Supplier) -> None:
        """Raises StoppedError, ApiError or Interrupted, having lifted its own cordon."""
        try:
            self._empty()
            # AWS's repair, or the controller, may have got there first.
            self.has_terminated = supplier.is_terminating()
            # An interrupt here would leave it unknown whether the instance is ending.
            with uninterrupted():
                if not self.has_terminated:
                    supplier.terminate()
                    self.has_terminated = True
        finally:
            if not self.has_terminated:
                self._uncordon()

    def _empty(self) -> None:
        with live_status() as show:
            while (node := self._same_node()) and (obstacles := self._drain.step()):
                if self._drain.is_stuck or not node.ready:
                    all_are_ending = all(each.pod.deleting for each in self.residents())
                    if all_are_ending and not node.ready:
                        return
                    # A pod that is ending gets the whole of its grace period: it may be saving a checkpoint.
                    if self._drain.is_stuck and not all_are_ending:
                        raise self._blocked(list(map(str, obstacles)))
                show(f"Draining: waiting for {counted(len(obstacles), 'pod')}. {obstacles[0]}")
                self._api.clock.sleep(_ROUND_SECONDS)

    def _same_node(self) -> Node | None:
        """None once it has gone. Another instance can get its address, and with that its name."""
        found = self._api.find(f"{NODES}/{self._node.name}")
        return read_node(found) if found and found["metadata"]["uid"] == self._node.uid else None

    def _blocked(self, obstacles: list[str]) -> StoppedError:
        more = [f"And {len(obstacles) - _MOST_OBSTACLES} more."] if len(obstacles) > _MOST_OBSTACLES else []
        message = " ".join(["The node cannot be emptied.", *obstacles[:_MOST_OBSTACLES], *more])
        fix = "make room under the budget, or move the pod yourself, and run it again. --drain-timeout waits longer."
        return StoppedError(error("drain-blocked", self._node.name, message, fix))

    def _uncordon(self) -> None:
        with uninterrupted():
            try:
                uncordon(self._api, self._owner)
            except ApiError as problem:
                print_note(f"If it is still cordoned, run `kubectl uncordon {self._node.name}`. {problem}")
