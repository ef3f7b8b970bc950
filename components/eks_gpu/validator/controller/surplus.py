"""Deletes the NodeClaims that the controller's own probes have caused.

While a probe holds a node's GPUs, Karpenter sees no room there for the pods that wait, and starts another node for
them. Left alone, that node would boot, pass, and stand empty until `consolidate_after`.
"""

import sys
from collections.abc import Sequence

from ...contract.names import NODE_POOL_LABEL
from ...kube.api import Api, ApiError
from ...kube.demand import read_waiting_pods
from ...kube.karpenter_objects import NODE_CLAIMS, read_claims, with_joined_nodes
from .probing import ProbingStage
from .stage import Snapshot, serving_pool

_LOOK_SECONDS = 2
# Karpenter takes up to 20 seconds to act on what it has seen, and the scheduler a moment to place the pods.
_WATCH_AFTER_PROBE_SECONDS = 60


class Surplus:
    def __init__(self, api: Api, stages: Sequence[ProbingStage]) -> None:
        self._api, self._stages = api, stages
        self._probed: dict[str, tuple[float, float]] = {}
        """By pool: when a probe was first and last seen to run there."""
        self._next_look = 0.0

    @property
    def is_busy(self) -> bool:
        return bool(self._probed)

    def step(self, cluster: Snapshot) -> None:
        """It never raises ApiError. At worst, a node stays until Karpenter removes it."""
        now = self._api.clock.now()
        probed = (each for stage in self._stages for each in stage.being_probed())
        for pool in filter(None, (serving_pool(each.node, each.group) for each in probed)):
            # A static pool buys no node for a pod, and wants every one that it has. An unread pool may be static.
            if pool in cluster.node_pools and cluster.node_pools[pool].replicas is None:
                self._probed[pool] = (self._probed.get(pool, (now, now))[0], now)
        self._probed = {
            pool: (first, last)
            for pool, (first, last) in self._probed.items()
            if now - last < _WATCH_AFTER_PROBE_SECONDS
        }
        if now < self._next_look:
            return
        self._next_look = now + _LOOK_SECONDS
        for pool, (first, _) in self._probed.items():
            try:
                self._trim(pool, since=first - 1)
            except ApiError as error:
                print(f"The spare nodes of {pool} could not be checked: {error}", file=sys.stderr)

    def _trim(self, pool: str, since: float) -> None:
        claims = read_claims(self._api, f"{NODE_POOL_LABEL}={pool}")
        if any(each.has("Initialized") and each.has("Drifted") for each in claims):
            return
        starting = [each for each in claims if each.created >= since and not (each.deleting or each.has("Registered"))]
        if not starting or self._is_replacing_a_node():
            return
        # Read after the claims, so that it has every pod for which one of them was made.
        pending = read_waiting_pods(self._api)
        spare = [
            each for each in starting if not any(pod.could_run_on_claim(each.labels, each.taints) for pod in pending)
        ]
        # Read after the pods: one of them may have stopped waiting because it runs on that very node.
        for claim in with_joined_nodes(self._api, spare):
            if not claim.node:
                print(f"{claim.name}: No pod waits for this NodeClaim, so it is deleted.", file=sys.stderr)
                self._api.delete(f"{NODE_CLAIMS}/{claim.name}")

    def _is_replacing_a_node(self) -> bool:
        """A successor is started for pods that are not pending yet, and may be in another pool than the old node."""
        claims = read_claims(self._api, "")
        return any(each.has("Initialized") and (each.deleting or each.has("DisruptionReason")) for each in claims)
