"""The validator's own Job. Its events show progress in `pulumi up`, and an annotation on it holds the report."""

import itertools
import math
import sys

from ...contract.names import EXPECTED_NODES_ANNOTATION, NODES_TO_REPLACE_ANNOTATION, REPORT_ANNOTATION, VALIDATOR_APP
from ...contract.report import Report, to_annotation
from ...kube.api import Api, ApiError, Json
from ...kube.events import new_event
from ...kube.objects import read_time

_EVENT_INTERVAL_SECONDS = 15
_WRAP_UP_SECONDS = 90


class OwnJob:
    """Finds the Job through the owner reference of the pod that this process runs in."""

    def __init__(self, api: Api, namespace: str, pod_name: str) -> None:
        self._api = api
        self._namespace = namespace
        pod = api.get(f"/api/v1/namespaces/{namespace}/pods/{pod_name}")["metadata"]
        self.pod_reference: Json = {"apiVersion": "v1", "kind": "Pod", "name": pod_name, "uid": pod["uid"]}
        name = next(owner["name"] for owner in pod["ownerReferences"] if owner["kind"] == "Job")
        self._path = f"/apis/batch/v1/namespaces/{namespace}/jobs/{name}"
        self._job = api.get(self._path)
        annotations = self._job["spec"]["template"]["metadata"]["annotations"]
        self.expected_nodes = int(annotations[EXPECTED_NODES_ANNOTATION])
        self.replaces_older_nodes = annotations.get(NODES_TO_REPLACE_ANNOTATION) != "0"
        self._serial = itertools.count(1)
        self._last_line = ""
        # The first event waits one interval, so a quick run posts none.
        self._last_event = api.clock.now()

    def seconds_left(self) -> float:
        """The time for work before the Job's deadline, which has run since before this pod was scheduled."""
        started = self._job.get("status", {}).get("startTime")
        if not started:
            return math.inf
        deadline: float = read_time(started) + self._job["spec"].get("activeDeadlineSeconds", math.inf)
        return max(deadline - _WRAP_UP_SECONDS - self._api.clock.now(), 0)

    def announce(self, line: str) -> None:
        """Posts a progress line as a Warning event, the only kind that Pulumi shows while it waits for a Job."""
        now = self._api.clock.now()
        if line == self._last_line or now - self._last_event < _EVENT_INTERVAL_SECONDS:
            return
        self._last_line, self._last_event = line, now
        print(line, file=sys.stderr)
        job = self._job["metadata"]
        event = new_event(
            f"{self.pod_reference['name']}.{next(self._serial)}",
            {
                "apiVersion": "batch/v1",
                "kind": "Job",
                "namespace": self._namespace,
                "name": job["name"],
                "uid": job["uid"],
            },
            source=VALIDATOR_APP,
            reason="Validating",
            message=line,
            is_warning=True,
            now=now,
        )
        try:
            self._api.call("POST", f"/api/v1/namespaces/{self._namespace}/events", event, attempts=1)
        except ApiError as error:
            print(f"The progress event was not posted: {error}", file=sys.stderr)

    def attach(self, report: Report) -> None:
        patch = {"metadata": {"annotations": {REPORT_ANNOTATION: to_annotation(report)}}}
        self._api.call("PATCH", f"{self._path}?fieldManager=eks-gpu-validator", patch)
