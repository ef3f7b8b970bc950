"""Deletes the NodeClaims by which a burst of pods has taken a pool past `max_size`, before they serve.

Karpenter does not count nodes within one batch of pods. The pool's other limits make up for that only where its nodes
are alike. Once the pool is back at its limit, Karpenter buys no more.
"""

import sys
from collections.abc import Set

from ...contract.names import NODE_POOL_LABEL
from ...kube.api import Api, ApiError
from ...kube.demand import read_workloads
from ...kube.karpenter_objects import NODE_CLAIMS, Claim, awaited_successors, read_claims, with_joined_nodes
from .stage import Snapshot, WatchedNodes

_LOOK_SECONDS = 5


class Overshoot:
    is_busy = False

    def __init__(self, api: Api, nodes: WatchedNodes) -> None:
        self._api, self._nodes = api, nodes
        self._next_look = 0.0
        self._seen: Set[str] = frozenset()

    def step(self, cluster: Snapshot) -> None:
        """It never raises ApiError. It also looks whenever a node joins, which is before the gate can let that in."""
        now, seen, self._seen = self._api.clock.now(), self._seen, cluster.nodes.keys()
        if not cluster.pools or (now < self._next_look and self._seen <= seen):
            return
        self._next_look = now + _LOOK_SECONDS
        for pool in cluster.pools:
            try:
                self._trim(pool, cluster)
            except ApiError as error:
                print(f"The size of {pool} could not be checked: {error}", file=sys.stderr)

    def _trim(self, pool: str, cluster: Snapshot) -> None:
        manifest = cluster.node_pools.get(pool)
        if manifest is None or (limit := manifest.most_nodes) is None or manifest.size <= limit:
            return
        if manifest.replicas is not None:
            return  # Karpenter counts a static pool's nodes exactly, and would buy a deleted one again.
        # A successor may be in another pool than the node that it replaces.
        claims = [each for each in read_claims(self._api, "") if not each.deleting]
        # Karpenter would give up a replacement that has lost a successor, and then start it again.
        successors = {each.name for each in awaited_successors(claims)}
        own = [each for each in claims if each.labels.get(NODE_POOL_LABEL) == pool and not each.has("DisruptionReason")]
        if (excess := len(own) - limit) <= 0:
            return
        own = with_joined_nodes(self._api, own)
        for claim in sorted(own, key=lambda each: (each.has("Launched"), bool(each.node), -each.created)):
            if excess > 0 and claim.name not in successors and self._cannot_serve_yet(claim, cluster):
                print(f"{claim.name}: The pool has more than {limit} nodes, so this one is deleted.", file=sys.stderr)
                self._api.delete(f"{NODE_CLAIMS}/{claim.name}")
                excess -= 1

    def _cannot_serve_yet(self, claim: Claim, cluster: Snapshot) -> bool:
        if not claim.node:
            return True
        node = cluster.nodes.get(claim.node)
        if claim.has("Initialized") or node is None or not self._nodes.is_current(node):
            return False
        return (node.is_at_gate or not node.gpus) and not read_workloads(self._api, node.name)
