"""The library's NodePool for a canary: lets it have one node, and finds room in a full reservation or quota."""

import math
import sys

from ...contract.names import CANARY_LABEL, GPU_RESOURCE, NODE_POOL_LABEL, VERDICT_LABEL
from ...contract.spec import Spec
from ...kube.api import Api, Json
from ...kube.demand import Requests, read_waiting_pods, read_workloads
from ...kube.karpenter_objects import NODE_CLAIMS, NODE_POOLS, Claim, has_workloads, read_claims, with_joined_nodes
from ...kube.objects import Node, read_node

_MOST_TRIES_FOR_ROOM = 3


class TrialPool:
    """It is open only until a canary has been launched. A pod that tolerates every taint can make it buy nodes too."""

    def __init__(self, api: Api, spec: Spec) -> None:
        self._api, self._spec = api, spec
        self._path = f"{NODE_POOLS}/{spec.trial_pool}"

    def read(self) -> Json | None:
        """None once a later update has changed or deleted it."""
        pool = self._api.find(self._path)
        labels = pool["spec"]["template"]["metadata"]["labels"] if pool else {}
        return pool if labels.get(CANARY_LABEL) == self._spec.selector[CANARY_LABEL] else None

    def keep_one_canary(self, pool: Json, canaries: list[Claim]) -> None:
        """`canaries` are the NodeClaims that this run can use. An earlier run may have left others."""
        canaries = sorted(canaries, key=lambda each: (not each.node, not each.has("Launched"), each.name))
        spare = {each.name for each in canaries[1:] if not each.node}
        usable = {each.name for each in canaries} - spare
        occupied = 0
        for claim in read_claims(self._api, f"{NODE_POOL_LABEL}={self._spec.trial_pool}"):
            is_stale = claim.labels.get(CANARY_LABEL) != self._spec.selector[CANARY_LABEL]
            if claim.deleting or claim.name in usable:
                continue
            if has_workloads(self._api, claim):
                occupied += 1
            elif is_stale or claim.name in spare or claim.node:
                self._api.delete(f"{NODE_CLAIMS}/{claim.name}")
        if any(each.has("Launched") for each in canaries):
            self.close(pool)
        else:
            self._set_limits(pool, occupied + 1, self._gpus_for_one_more(occupied))

    def close(self, pool: Json) -> None:
        self._set_limits(pool, 0, None)

    def _gpus_for_one_more(self, nodes: int) -> int | None:
        """Within one batch of pods Karpenter counts no nodes, but the physical GPUs of the largest type."""
        advertised = self._spec.gpus_per_node
        if not advertised:
            return None
        return nodes * max(advertised.values()) + max((advertised | self._spec.physical_gpus).values())

    def _set_limits(self, pool: Json, nodes: int, gpus: int | None) -> None:
        limits = {"nodes": str(nodes), GPU_RESOURCE: str(gpus) if gpus else None}
        if any(pool["spec"]["limits"].get(name) != value for name, value in limits.items()):
            self._api.call("PATCH", f"{self._path}?fieldManager=eks-gpu-validator", {"spec": {"limits": limits}})


class RoomMaker:
    """Gives the canary the instances that the serving pool's held nodes take up. It ends no node that could serve."""

    def __init__(self, api: Api, spec: Spec) -> None:
        self._api, self._spec = api, spec
        self._tries = self._freed = 0
        self._first_try, self.last_try = math.inf, -math.inf

    def is_room_coming(self) -> bool:
        """An instance that is shutting down still counts against a reservation or a quota."""
        pools = f"{NODE_POOL_LABEL} in ({self._spec.trial_pool},{self._spec.node_pool})"
        return any(each.deleting and each.has("Launched") for each in read_claims(self._api, pools))

    def make_room(self, asked: Requests) -> Requests | None:
        """Returns what the canary's request must ask for first, if that is more than `asked`."""
        if self._tries >= _MOST_TRIES_FOR_ROOM:
            return None
        serving = f"{NODE_POOL_LABEL}={self._spec.node_pool}"
        claims = {each.name: each for each in read_claims(self._api, serving) if not each.deleting}
        held = [(node, claims[node.claim]) for node in self._held_nodes(serving) if node.claim in claims]
        if held and (rival := self._largest_rival(held)) >= asked:
            return Requests(rival.millicpus, rival.memory_bytes + 1024)
        # Under a quota, the two pools' launches race for what has been freed.
        later = [each for each in claims.values() if each.created >= self._first_try]
        winners = [each for each in with_joined_nodes(self._api, later) if not each.node]
        if unwanted := [*(claim for _, claim in held), *winners[: self._freed]]:
            self._tries, self._freed = self._tries + 1, max(self._freed, len(held))
            self.last_try = self._api.clock.now()
            self._first_try = min(self._first_try, self.last_try - 1)
        for claim in unwanted:
            print(f"{claim.name}: This NodeClaim is deleted, to make room for the canary.", file=sys.stderr)
            # The admission policy refuses it if the node has just been let in.
            self._api.call("DELETE", f"{NODE_CLAIMS}/{claim.name}", accept=[403, 404, 422])
        return None

    def _held_nodes(self, serving: str) -> list[Node]:
        selector = f"{serving},{VERDICT_LABEL} in (failed,not-validated)"
        nodes = self._api.collect("/api/v1/nodes", read_node, labelSelector=selector)
        return [node for node in nodes if node.is_at_gate and not read_workloads(self._api, node.name)]

    def _largest_rival(self, held: list[tuple[Node, Claim]]) -> Requests:
        """The pods that wait for the held nodes will want the same room. Karpenter gives it to the largest."""
        rivals = [
            pod.requests
            for pod in read_waiting_pods(self._api)
            if any(pod.waits_for(node, claim.taints) and pod.requests.fits_in(claim.room) for node, claim in held)
        ]
        return max(rivals, default=Requests(0, 0))
