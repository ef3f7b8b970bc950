"""Deletes the nodes that a pool's gate holds. Karpenter never would: it counts their pods as placed on them.

A failed node is replaced, until `failure_history.py` says to stop. From then on it is kept for as long as a pod waits
for it, because that is what keeps Karpenter from buying another. A static pool wants it with no pod too.
"""

import sys
from collections import defaultdict
from dataclasses import replace

from ...contract.names import GATE_APP, NODE_CLASS_LABEL, NODE_POOL_LABEL
from ...kube.api import Api, ApiError, Json
from ...kube.demand import read_waiting_pods, read_workloads
from ...kube.karpenter_objects import (
    NODE_CLAIMS,
    NODE_POOLS,
    Claim,
    awaited_successors,
    has_workloads,
    read_claims,
    read_node_pool,
)
from ...kube.objects import Node
from ..node_health import read_record
from .admit import Admit
from .failure_history import FailureHistory, Replacement, StoredHistories
from .notices import Notices
from .probing import Candidate
from .stage import Snapshot, WatchedNodes, serving_pool

_EXAMINE_SECONDS = 3600
_LOOK_SECONDS = 10
# Karpenter waits ten minutes for a successor.
_SUCCESSOR_PATIENCE_SECONDS = 570
_TYPE_LABEL = "node.kubernetes.io/instance-type"


class Replace:
    is_busy = False

    def __init__(
        self, api: Api, nodes: WatchedNodes, admit: Admit, histories: StoredHistories, notices: Notices
    ) -> None:
        self._api, self._nodes, self._admit = api, nodes, admit
        self._histories, self._notices = histories, notices
        self._next_look: dict[str, float] = {}
        self._last_held: dict[str, set[str]] = {}
        """By pool, the uids of the nodes that were held at the last look."""

    def step(self, cluster: Snapshot) -> None:
        """It never raises ApiError: trouble with one pool must not hold up any verdict."""
        held: dict[str, list[Node]] = defaultdict(list)
        for candidate in self._admit.candidates.values():
            if (pool := serving_pool(candidate.node, candidate.group)) and self._is_held_with_a_verdict(candidate):
                held[pool].append(candidate.node)
        now = self._api.clock.now()
        for pool in cluster.pools:
            uids = {node.uid for node in held[pool]}
            if now < self._next_look.get(pool, 0) and uids <= self._last_held[pool]:
                continue
            self._next_look[pool], self._last_held[pool] = now + _LOOK_SECONDS, uids
            try:
                self._look(pool, held[pool], cluster)
            except ApiError as error:
                print(f"The held nodes of {pool} could not be replaced yet: {error}", file=sys.stderr)

    def _is_held_with_a_verdict(self, candidate: Candidate) -> bool:
        """False while a newer outcome is on its way to the node, or back through the watch: it may let the node in."""
        node = candidate.node
        is_current = candidate.outcome is None and self._nodes.is_current(node)
        return is_current and node.is_at_gate and bool(node.claim) and node.verdict in ("failed", "not-validated")

    def _look(self, pool: str, held: list[Node], cluster: Snapshot) -> None:
        if history := self._histories.find(pool):
            self._histories.save(pool, _with_passes(history, _passed_nodes(pool, cluster)))
        watched = cluster.node_pools.get(pool)
        has_successors = watched and watched.replicas is not None and watched.size > watched.replicas
        if (held or has_successors) and (manifest := self._api.find(f"{NODE_POOLS}/{pool}")):
            _HeldNodes(self._api, self._histories, self._notices, manifest, pool, cluster).handle(held)


class _HeldNodes:
    """One look at one pool. Each decision is saved before its node is deleted, so that no restart loses a count."""

    def __init__(
        self, api: Api, histories: StoredHistories, notices: Notices, manifest: Json, pool: str, cluster: Snapshot
    ) -> None:
        self._api, self._histories, self._notices, self._pool, self._cluster = api, histories, notices, pool, cluster
        self._now = api.clock.now()
        self._manifest, self._version = read_node_pool(manifest), manifest["metadata"].get("resourceVersion")
        self._attempt = self._manifest.attempt
        self._node_class = manifest["spec"]["template"]["spec"]["nodeClassRef"]["name"]
        self._claims = {each.name: each for each in read_claims(api, f"{NODE_POOL_LABEL}={pool}")}
        self._passed = _passed_nodes(pool, cluster)
        self._history = histories.find(pool) or _with_passes(histories.first(self._attempt), self._passed)

    def handle(self, held: list[Node]) -> None:
        staying = [node for node in held if node.claim in self._claims and not self._claims[node.claim].deleting]
        staying.sort(key=lambda node: (self._history.kept.get(node.uid, self._now), node.created, node.name))
        # A node of an earlier image or revision says nothing about this one, so it is not counted.
        staying = [node for node in staying if not (self._is_outdated(node) and self._delete(node))]
        if self._history.attempt != self._attempt:
            self._save(FailureHistory(self._attempt))
        kept = [node for node in staying if not (node.verdict == "failed" and self._replace(node))]
        present = {node.uid for node in self._cluster.nodes.values() if node.is_at_gate}
        since = {uid: time for uid, time in self._history.kept.items() if uid in present}
        self._save(replace(self._history, kept=dict.fromkeys((node.uid for node in kept), self._now) | since))
        if self._manifest.replicas is not None:
            self._end_failed_successions(kept, self._manifest.replicas)
        elif kept:
            self._release_unwanted(kept)

    def _end_failed_successions(self, kept: list[Node], replicas: int) -> None:
        """Deletes a static pool's successors that will not serve, before Karpenter gives up waiting for them.

        The pool would then be over its size, so Karpenter would delete an empty node, which may be a good one. If that
        were the successor, the replacement would start again, for ever.
        """
        claims = [each for each in self._claims.values() if not each.deleting]
        if not any(each.has("Initialized") and each.has("Drifted") for each in claims):
            return
        held = list(filter(self._is_of_the_serving_template, kept))[: max(len(claims) - replicas, 0)]
        for node in held:
            self._leave_no_room_for_successors(replicas)
            self._delete(node, self._history, "pool-roll-stopped")
        for claim in awaited_successors(claims):
            is_late = not claim.has("Initialized") and self._now - claim.created >= _SUCCESSOR_PATIENCE_SECONDS
            if is_late and claim.node not in {each.name for each in held} and not has_workloads(self._api, claim):
                self._replace_late_successor(claim, replicas)

    def _replace_late_successor(self, claim: Claim, replicas: int) -> None:
        kind = claim.labels.get(_TYPE_LABEL, "")
        if self._history.has_stopped(kind, sum(map(self._is_of_the_serving_template, self._passed))):
            self._leave_no_room_for_successors(replicas)
            if node := self._cluster.nodes.get(claim.node):
                self._notices.post(node, "pool-roll-stopped", "It has not started within Karpenter's ten minutes.")
        elif not self._history.has_replaced(claim.name):
            self._save(self._history.with_replacement(Replacement(claim.name, self._now, kind)))
        print(f"{claim.name}: This successor has not started in time, so it is deleted.", file=sys.stderr)
        self._api.delete(f"{NODE_CLAIMS}/{claim.name}")

    def _leave_no_room_for_successors(self, replicas: int) -> None:
        if self._manifest.most_nodes != replicas:
            # With the version, it fails if an update has just brought the fix.
            patch = {"metadata": {"resourceVersion": self._version}, "spec": {"limits": {"nodes": replicas}}}
            self._api.call("PATCH", f"{NODE_POOLS}/{self._pool}?fieldManager={GATE_APP}", patch)
            self._manifest = replace(self._manifest, most_nodes=replicas)

    def _is_outdated(self, node: Node) -> bool:
        if node.labels.get(NODE_CLASS_LABEL) != self._node_class:
            return True
        if (kept_since := self._history.kept.get(node.uid)) is None:
            return False
        # Auto Mode changes the image by itself. A node that has drifted from its start would be bought again and again.
        return self._history.attempt != self._attempt or self._claims[node.claim].since("Drifted") > kept_since

    def _replace(self, node: Node) -> bool:
        if self._history.has_replaced(node.uid):
            return self._delete(node)
        good_nodes = sum(self._is_of_the_serving_template(each) for each in self._passed)
        if self._history.has_stopped(node.instance_type, good_nodes):
            self._notices.post(node, "pool-replacing-stopped")
        elif self._history.must_pause(good_nodes, self._now):
            self._notices.post(node, "pool-replacing-paused")
        else:
            counted = self._history.with_replacement(Replacement(node.uid, self._now, node.instance_type))
            return self._delete(node, counted, "pool-node-replaced")
        return False

    def _is_of_the_serving_template(self, node: Node) -> bool:
        claim = self._claims.get(node.claim)
        return claim is not None and claim.node_class == self._node_class and not claim.has("Drifted")

    def _release_unwanted(self, kept: list[Node]) -> None:
        wanted = self._wanted(kept)
        self._save(self._history.with_demand(bool(wanted), self._now))
        unwanted = [node for node in kept if node.uid not in wanted]
        examined = next((node for node in unwanted if not wanted and self._is_to_be_examined(node)), None)
        for node in unwanted:
            if node is not examined and self._history.may_release(self._now):
                self._delete(node, self._history.with_release(node.created, self._now), "pool-node-unwanted")

    def _is_to_be_examined(self, node: Node) -> bool:
        return self._now - max(self._history.kept[node.uid], self._history.demand_changed) < _EXAMINE_SECONDS

    def _wanted(self, kept: list[Node]) -> set[str]:
        """The uids of enough nodes to give each waiting pod its own, however Karpenter matches them."""
        choices = [
            [node for node in kept if pod.waits_for(node, self._claims[node.claim].taints)]
            for pod in read_waiting_pods(self._api)
        ]
        # The pods of a node that is to be replaced are not pending yet, but Karpenter buys for them too.
        choices += [kept for claim in self._claims.values() if claim.needs_a_successor]
        count = sum(map(bool, choices))
        return {node.uid for nodes in choices for node in nodes[:count]}

    def _delete(self, node: Node, history: FailureHistory | None = None, code: str = "") -> bool:
        """False if a user's pod is on the node, as one can be that tolerates every taint."""
        if workloads := read_workloads(self._api, node.name):
            self._notices.post(node, "pool-node-occupied", f"The pod is {workloads[0]}.")
            return False
        if history:
            self._save(history)
            self._notices.post(node, code)
        self._api.delete(f"{NODE_CLAIMS}/{node.claim}")
        return True

    def _save(self, history: FailureHistory) -> None:
        self._histories.save(self._pool, history)
        self._history = history


def _passed_nodes(pool: str, cluster: Snapshot) -> list[Node]:
    in_pool = (node for node in cluster.nodes.values() if node.labels.get(NODE_POOL_LABEL) == pool)
    return [node for node in in_pool if node.verdict == "passed"]


def _with_passes(history: FailureHistory, passed: list[Node]) -> FailureHistory:
    for node in passed:
        # A later pass, such as a recheck's, says nothing about what the pool launches now.
        history = history.with_pass(node.instance_type, read_record(node).admitted_at)
    return history
