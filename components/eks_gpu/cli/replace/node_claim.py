"""A node of a Karpenter or Auto Mode pool. Deleting its NodeClaim ends the instance, so AWS is not called."""

import math
from contextlib import suppress

from ...catalog.codes import error
from ...contract.names import CANARY_LABEL, NODE_POOL_LABEL
from ...kube.api import Api, ApiError
from ...kube.demand import read_waiting_pods, read_workloads
from ...kube.karpenter_objects import NODE_CLAIMS, NODE_POOLS, Claim, read_claims, unready_conditions
from ...kube.objects import Node, read_time
from ...kube.scheduling import is_leaving
from ..failure import UsageError
from .interface import Outlook, StoppedError, capacity_caution

_NO_RIGHT = "let this user delete NodeClaims."


class NodeClaim:
    replaces_failures = True

    def __init__(self, api: Api, node: Node) -> None:
        self._api, self._node, self._pool = api, node, node.labels[NODE_POOL_LABEL]
        claims = self._claims()
        own = next((each for each in claims if each.node == node.name or each.name == node.claim), None)
        if own is None:
            message = f"{node.name} has no NodeClaim, so Karpenter would neither end its instance nor replace it."
            raise UsageError(message, "drain it, and terminate the instance in EC2.", "node-not-replaceable")
        self._claim, self._path = own, f"{NODE_CLAIMS}/{own.name}"
        self._older = self._older_claims(claims)
        pool = api.find(f"{NODE_POOLS}/{self._pool}")
        self._size: int | None = pool["spec"].get("replicas") if pool else None
        """Only a static pool has one."""
        self.ending = f"deletes the NodeClaim {own.name}, which terminates the instance"
        self.cautions = [_capacity_caution(node)]
        if self._size is None:
            self.cautions.append("The pool starts a successor only if a pod waits for one.")
        if pool is None or unready_conditions(pool):
            self.cautions.append(f"The NodePool {self._pool} is not Ready, and starts no node until it is.")
        if not own.deleting:
            self._check_right()

    def _older_claims(self, claims: list[Claim]) -> set[str]:
        """The names of those that cannot be the successor.

        Karpenter starts that as soon as a pod is evicted. So if an earlier run or someone else has begun to empty the
        node, it may be a claim that was still starting then.
        """
        if not (self._node.cordoned or is_leaving(self._node) or self._claim.deleting):
            return {each.name for each in claims}
        deleted = (self._api.find(self._path) or {}).get("metadata", {}).get("deletionTimestamp")
        began = read_time(deleted) if deleted else math.inf
        started = {each.name for each in claims if each.has("Initialized") and each.since("Initialized") < began}
        return started | {self._claim.name}

    def _check_right(self) -> None:
        try:
            self._api.delete(self._path, dryRun="All")
        except ApiError as problem:
            if problem.transient:
                raise
            raise UsageError(f"the NodeClaim may not be deleted: {problem}.", _NO_RIGHT, "terminate-refused") from None

    def is_terminating(self) -> bool:
        found = self._api.find(self._path)
        return found is None or "deletionTimestamp" in found["metadata"]

    def terminate(self) -> None:
        try:
            self._api.delete(self._path)
        except ApiError as problem:
            # An attempt whose answer was lost may have got through.
            with suppress(ApiError):
                if self.is_terminating():
                    return
            fix = "run it again." if problem.transient else _NO_RIGHT
            message = f"The request to delete the NodeClaim failed: {problem}."
            raise StoppedError(error("terminate-refused", self._node.name, message, fix)) from None

    def outlook(self) -> Outlook:
        claims = self._claims()
        staying = [each for each in claims if not each.deleting and CANARY_LABEL not in each.labels]
        if new := [each for each in staying if each.name not in self._older]:
            first = min(new, key=lambda each: (each.created, each.name))
            trouble = first.conditions.get("Launched", {}).get("message", "")
            return Outlook(f"The NodeClaim {first.name} has no node yet. {trouble}".strip(), first.node or None)
        if self._size is not None:
            return Outlook(
                f"{self._pool} has {len(staying)} of {self._size} nodes.", is_coming=len(staying) < self._size
            )
        if any(each.name == self._claim.name for each in claims) and (
            left := read_workloads(self._api, self._node.name)
        ):
            return Outlook(f"Karpenter has yet to evict {left[0]} from {self._node.name}.")
        waiting = (pod for pod in read_waiting_pods(self._api) if pod.requests.fits_in(self._claim.room))
        if any(pod.waits_for(self._node, self._claim.taints) for pod in waiting):
            return Outlook(f"A pod waits, and {self._pool} has started no node for it yet.")
        return Outlook(
            f"No pod waits for a node of {self._pool}. The pool starts one when a pod does.", is_coming=False
        )

    def _claims(self) -> list[Claim]:
        return read_claims(self._api, f"{NODE_POOL_LABEL}={self._pool}")


def _capacity_caution(node: Node) -> str:
    """Karpenter and Auto Mode have the same labels, under different prefixes."""
    labels = {key.rpartition("/")[2]: value for key, value in node.labels.items()}
    is_block = labels.get("capacity-reservation-type") == "capacity-block"
    return capacity_caution(labels.get("capacity-reservation-id"), is_block=is_block)
