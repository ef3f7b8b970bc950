"""Keeps a node coming while the validation has none, and ends what it has started."""

import math
import secrets
import sys

from ...contract.findings import Finding
from ...contract.names import APP_LABEL, GPU_RESOURCE, INITIALIZED_LABEL, PROBE_LABEL
from ...contract.spec import Spec
from ...diagnosis.diagnose import finding
from ...kube.api import Api, ApiError, Json
from ...kube.demand import Requests, read_workloads
from ...kube.karpenter_objects import NODE_CLAIMS, Claim, read_claims, with_joined_nodes
from ...kube.objects import Node
from ...kube.scheduling import describe_taint, is_leaving
from ..checks.gpu_request import free_gpus
from ..node_health import read_record
from ..pod import job_deadline, pod_for_a_canary, short_lived_job
from .canary_guard import CanaryGuard
from .canary_obstacles import Obstacle, find_obstacle
from .trial_pool import RoomMaker, TrialPool

_LOOK_SECONDS = 3
# With room to spare, Karpenter has launched a node by then.
_MAKE_ROOM_AFTER_SECONDS = 10
# After one refusal from EC2, Karpenter tries the other types and zones.
_FINAL_AFTER_SECONDS = 30
# Karpenter may be creating a NodeClaim at the moment that the request is withdrawn.
_LATE_CLAIM_SECONDS = 2
_MOST_TAKEN = 2
_SMALLEST_REQUEST = Requests(millicpus=10, memory_bytes=64 * 2**20)


class CanaryNode:
    def __init__(self, api: Api, spec: Spec, owner: Json | None) -> None:
        self._api, self._spec, self._owner = api, spec, owner
        self._jobs = f"/apis/batch/v1/namespaces/{spec.namespace}/jobs"
        self._trial, self._guard, self._room = TrialPool(api, spec), CanaryGuard(api, spec), RoomMaker(api, spec)
        self._request: str | None = None
        """The name of the Job whose pod is pending."""
        self._request_size = _SMALLEST_REQUEST
        self._taken: set[str] = set()
        """The canaries whose GPUs a workload has got in spite of the guard. They are left to it."""
        self._has_node = False
        self._first_asked = self._final_since = self._unlaunched_since = math.inf
        self._next_look = self._last_freeing = 0.0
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

    def ensure(self, nodes: list[Node]) -> list[Node]:
        """Returns those of the selected nodes that are to be validated."""
        now = self._api.clock.now()
        nodes = [node for node in nodes if not self._is_taken(node)]
        staying = [node for node in nodes if not is_leaving(node)]
        starting = [node for node in staying if self._spec.trial_pool and INITIALIZED_LABEL not in node.labels]
        self.unready = tuple(finding("canary-not-initialized", node.name, _taints_of(node)) for node in starting)
        if staying:
            self._withdraw_request()
            if not self._has_node and self._spec.trial_pool and (pool := self._trial.read()):
                self._trial.keep_one_canary(pool, self._claims())
            self._obstacle = Obstacle((), is_final=False)
            self._final_since = self._unlaunched_since = math.inf
        elif now >= self._next_look:
            self._next_look, self._first_asked = now + _LOOK_SECONDS, min(self._first_asked, now)
            self._obstacle = self._ask_for_a_node(now)
            self._final_since = min(self._final_since, now) if self._obstacle.is_final else math.inf
        self._has_node = bool(staying)
        return nodes

    def delete(self, *, has_passed: bool) -> tuple[Finding, ...]:
        """Names the canaries that stay. If the API fails, the request ends at its deadline, and the canary expires."""
        kept = []
        try:
            was_asking = self._request is not None
            self._withdraw_request()
            if self._spec.trial_pool and (pool := self._trial.read()):
                self._trial.close(pool)
            self._guard.withdraw()
            if was_asking:
                self._api.clock.sleep(_LATE_CLAIM_SECONDS)
            claims = self._claims(with_taken=True)
            if not self._spec.trial_pool:
                # Karpenter removes an empty node itself, but not one that never started. Later claims are others'.
                first = [] if has_passed else sorted(claims, key=lambda each: each.created)[:1]
                claims = [each for each in first if not each.has("Initialized")]
            for claim in claims:
                if not (workloads := read_workloads(self._api, claim.node)):
                    self._api.delete(f"{NODE_CLAIMS}/{claim.name}")
                elif self._spec.trial_pool:
                    kept.append(finding("canary-occupied", claim.node, f"The pod is {workloads[0]}."))
        except ApiError as error:
            print(f"The canary could not be deleted: {error}", file=sys.stderr)
        return tuple(kept)

    def _is_taken(self, node: Node) -> bool:
        """After a few, the node is validated all the same, and the report says that it is busy."""
        may_be = self._spec.trial_pool and node.gpus and not read_record(node).has_passed(self._spec)
        is_open = node.name not in self._taken and len(self._taken) < _MOST_TAKEN
        if may_be and is_open and free_gpus(node, self._spec, read_workloads(self._api, node.name)) is None:
            self._taken.add(node.name)
        return node.name in self._taken

    def _ask_for_a_node(self, now: float) -> Obstacle:
        pool, claims = None, self._claims()
        if self._spec.trial_pool:
            if (pool := self._trial.read()) is None:
                detail = "The trial pool has been changed or deleted, perhaps by a later update."
                return Obstacle((finding("canary-not-started", self._spec.name, detail),), is_final=True)
            if self._request is None:
                self._guard.post()
            self._trial.keep_one_canary(pool, claims)
            if self._room.is_room_coming():
                self._last_freeing = now
        self._request = self._request or self._post_request()
        obstacle = find_obstacle(
            self._api, self._spec, pool, claims, self._request, self._first_asked, self._last_freeing
        )
        self._unlaunched_since = min(self._unlaunched_since, now) if obstacle.may_lack_room else math.inf
        if pool and now - max(self._unlaunched_since, self._last_freeing) >= _MAKE_ROOM_AFTER_SECONDS:
            self._make_room(now)
        return obstacle

    def _make_room(self, now: float) -> None:
        if larger := self._room.make_room(self._request_size):
            self._withdraw_request()
            self._request_size = larger
            self._request = self._post_request()
        elif self._room.last_try >= now:
            self._last_freeing = now

    def _post_request(self) -> str:
        name = f"node-request-{secrets.token_hex(4)}"
        self._api.create(self._jobs, node_request(self._spec, name, self._owner, self._request_size))
        return name

    def _withdraw_request(self) -> None:
        if self._request:
            self._api.delete(f"{self._jobs}/{self._request}", propagationPolicy="Background")
            self._request = None

    def _claims(self, *, with_taken: bool = False) -> list[Claim]:
        """The canary's. In someone else's pool, those that match and have come since the first request."""
        try:
            claims = [each for each in read_claims(self._api, self._spec.label_selector) if not each.deleting]
        except ApiError as error:
            if error.status != 404:
                raise
            return []  # The autoscaler is not Karpenter.
        claims = with_joined_nodes(self._api, claims)
        if self._spec.trial_pool:
            return [each for each in claims if with_taken or each.node not in self._taken]
        return [each for each in claims if each.created >= self._first_asked - 1]


def _taints_of(node: Node) -> str:
    return f"Its taints are {', '.join(map(describe_taint, node.taints))}."


def node_request(spec: Spec, name: str, owner: Json | None, size: Requests = _SMALLEST_REQUEST) -> Json:
    """The pending pod that makes an autoscaler start a node. A probe cannot, since it names a node that exists."""
    requests = {"cpu": f"{size.millicpus}m", "memory": str(size.memory_bytes), GPU_RESOURCE: "1"}
    # The validator's own class. The cluster autoscaler starts no node for a pod as low as a probe.
    pod = pod_for_a_canary(spec, "request", "pass", requests)
    pod["priorityClassName"] = spec.namespace
    if size != _SMALLEST_REQUEST:
        pod["containers"][0]["resources"]["limits"] = requests | {"memory": str(max(size.memory_bytes, 2**28))}
    # With the probes' label, the checks wait for it to free its GPU, and do not take the node to be busy.
    labels = {APP_LABEL: "eks-gpu-node-request", PROBE_LABEL: "node-request"}
    job = short_lived_job(name, pod, labels, job_deadline(spec.total_seconds))
    job["metadata"]["ownerReferences"] = [owner] if owner else []
    return job
