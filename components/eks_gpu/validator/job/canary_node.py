"""Keeps a node coming while the validation has none, and ends what it has started."""

import math
import secrets
import sys

from ...contract.findings import Finding
from ...contract.names import APP_LABEL, CANARY_LABEL, GPU_RESOURCE, INITIALIZED_LABEL, NODE_POOL_LABEL, PROBE_LABEL
from ...contract.spec import Spec
from ...diagnosis.diagnose import finding
from ...kube.api import Api, ApiError, Json
from ...kube.karpenter_objects import NODE_CLAIMS, NODE_POOLS, Claim, read_claims
from ...kube.objects import Node, is_daemon_pod
from ...kube.scheduling import describe_taint, is_leaving
from ..pod import (
    NO_SIDECAR_ANNOTATIONS,
    NO_SIDECAR_LABELS,
    job_deadline,
    python_container,
    restricted_pod,
)
from .canary_obstacles import Obstacle, find_obstacle

_LOOK_SECONDS = 5
# After one refusal from EC2, Karpenter tries the other types, zones and kinds of capacity.
_FINAL_AFTER_SECONDS = 30
# Karpenter may be creating a NodeClaim at the moment that the request is withdrawn.
_LATE_CLAIM_SECONDS = 2


class CanaryNode:
    def __init__(self, api: Api, spec: Spec, owner: Json | None) -> None:
        self._api, self._spec, self._owner = api, spec, owner
        self._jobs = f"/apis/batch/v1/namespaces/{spec.namespace}/jobs"
        self._request: str | None = None
        """The name of the Job whose pod is pending."""
        self._first_asked = self._final_since = math.inf
        self._next_look = 0.0
        self.unready: tuple[Finding, ...] = ()
        """Set while Karpenter does not yet count our canary as started."""
        self._obstacle = Obstacle((), is_final=False)

    @property
    def findings(self) -> tuple[Finding, ...]:
        """Why there is no node. Empty while there is one."""
        return self._obstacle.findings

    @property
    def has_given_up(self) -> bool:
        return self._api.clock.now() - self._final_since >= _FINAL_AFTER_SECONDS

    def ensure(self, nodes: list[Node]) -> None:
        now = self._api.clock.now()
        staying = [node for node in nodes if not is_leaving(node)]
        starting = [node for node in staying if self._spec.trial_pool and INITIALIZED_LABEL not in node.labels]
        self.unready = tuple(finding("canary-not-initialized", node.name, _taints_of(node)) for node in starting)
        if staying:
            self._withdraw_request()
            self._obstacle, self._final_since = Obstacle((), is_final=False), math.inf
        elif now >= self._next_look:
            self._next_look, self._first_asked = now + _LOOK_SECONDS, min(self._first_asked, now)
            self._obstacle = self._ask_for_a_node()
            self._final_since = min(self._final_since, now) if self._obstacle.is_final else math.inf

    def delete(self, *, has_passed: bool) -> None:
        """It never raises ApiError. If it fails, the request ends at its deadline, and the canary expires."""
        try:
            was_asking = self._request is not None
            self._withdraw_request()
            if self._spec.trial_pool and self._is_ours(self._trial_pool()):
                self._set_limit(0)
            if was_asking:
                self._api.clock.sleep(_LATE_CLAIM_SECONDS)
            claims = self._claims()
            if not self._spec.trial_pool:
                # Karpenter removes an empty node itself, but not one that never started. Later claims are others'.
                first = [] if has_passed else sorted(claims, key=lambda each: each.created)[:1]
                claims = [each for each in first if not (each.has("Initialized") or self._has_workloads(each))]
            for claim in claims:
                self._api.delete(f"{NODE_CLAIMS}/{claim.name}")
        except ApiError as error:
            print(f"The canary could not be deleted: {error}", file=sys.stderr)

    def _ask_for_a_node(self) -> Obstacle:
        pool = self._trial_pool() if self._spec.trial_pool else None
        if self._spec.trial_pool:
            if pool is None or not self._is_ours(pool):
                detail = "The trial pool has been changed or deleted, perhaps by a later update."
                return Obstacle((finding("canary-not-started", self._spec.name, detail),), is_final=True)
            self._make_room(pool)
        if self._request is None:
            name = f"node-request-{secrets.token_hex(4)}"
            self._api.create(self._jobs, node_request(self._spec, name, self._owner))
            self._request = name
        return find_obstacle(self._api, self._spec, pool, self._claims(), self._request, self._first_asked)

    def _make_room(self, pool: Json) -> None:
        """The trial pool may have one node. An earlier Job may have left one there, or have closed the pool."""
        others = f"{NODE_POOL_LABEL}={self._spec.trial_pool},{CANARY_LABEL}!={self._spec.selector[CANARY_LABEL]}"
        for claim in read_claims(self._api, others):
            if not claim.deleting:
                self._api.delete(f"{NODE_CLAIMS}/{claim.name}")
        if str(pool["spec"]["limits"]["nodes"]) != "1":
            self._set_limit(1)

    def _withdraw_request(self) -> None:
        if self._request:
            self._api.delete(f"{self._jobs}/{self._request}", propagationPolicy="Background")
            self._request = None

    def _claims(self) -> list[Claim]:
        """The canary's. In someone else's pool, those that match and have come since the first request."""
        try:
            claims = [each for each in read_claims(self._api, self._spec.label_selector) if not each.deleting]
        except ApiError as error:
            if error.status != 404:
                raise
            return []  # The autoscaler is not Karpenter.
        return [each for each in claims if self._spec.trial_pool or each.created >= self._first_asked - 1]

    def _has_workloads(self, claim: Claim) -> bool:
        def is_workload(pod: Json) -> bool:
            return not is_daemon_pod(pod) and pod["metadata"]["namespace"] != self._spec.namespace

        on_node = f"spec.nodeName={claim.node}"
        return bool(claim.node) and any(self._api.collect("/api/v1/pods", is_workload, fieldSelector=on_node))

    def _trial_pool(self) -> Json | None:
        return self._api.find(f"{NODE_POOLS}/{self._spec.trial_pool}")

    def _is_ours(self, pool: Json | None) -> bool:
        labels = pool["spec"]["template"]["metadata"]["labels"] if pool else {}
        return labels.get(CANARY_LABEL) == self._spec.selector[CANARY_LABEL]

    def _set_limit(self, nodes: int) -> None:
        path = f"{NODE_POOLS}/{self._spec.trial_pool}?fieldManager=eks-gpu-validator"
        self._api.call("PATCH", path, {"spec": {"limits": {"nodes": str(nodes)}}})


def _taints_of(node: Node) -> str:
    return f"Its taints are {', '.join(map(describe_taint, node.taints))}."


def node_request(spec: Spec, name: str, owner: Json | None) -> Json:
    """The pending pod that makes an autoscaler start a node. A probe cannot, since it names a node that exists.

    It is a Job, because only a Job's deadline ends a pod that is still pending, should the validator be killed.
    """
    # It has nothing to do: any module that ends at once will serve.
    container = python_container("request", spec.image, ["platform"], [])
    gpu = {GPU_RESOURCE: "1"}
    container["resources"] = {
        "requests": {"cpu": "10m", "memory": "64Mi", **gpu},
        "limits": {"cpu": "1", "memory": "256Mi", **gpu},
    }
    pod = {
        **restricted_pod(container, spec.probe_config_map, spec.tolerations),
        "nodeSelector": spec.selector,
        # The validator's own class. The cluster autoscaler starts no node for a pod as low as a probe.
        "priorityClassName": spec.namespace,
        "automountServiceAccountToken": False,
        "terminationGracePeriodSeconds": 1,
    }
    # With the probes' label, the checks wait for it to free its GPU, and do not take the node to be busy.
    labels = {APP_LABEL: "eks-gpu-node-request", PROBE_LABEL: "node-request", **NO_SIDECAR_LABELS}
    return {
        "apiVersion": "batch/v1",
        "kind": "Job",
        "metadata": {"name": name, "ownerReferences": [owner] if owner else []},
        "spec": {
            "activeDeadlineSeconds": job_deadline(spec.timeout_seconds),
            "ttlSecondsAfterFinished": 0,
            "template": {"metadata": {"labels": labels, "annotations": NO_SIDECAR_ANNOTATIONS}, "spec": pod},
        },
    }
