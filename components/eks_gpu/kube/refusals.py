"""Pods that the API server would not create. They never exist, so they show only in their controller's events."""

import re
from dataclasses import dataclass

from .api import Api, Json
from .objects import read_time

_POLICY = re.compile(r"is forbidden|denied the request")
# A quota frees up as other pods end, and a new namespace gets its service account after a moment.
_TEMPORARY = re.compile(r"exceeded quota|status unknown for quota|serviceaccount \S+ not found")


@dataclass(frozen=True)
class Refusal:
    """The last time that a Job, DaemonSet or ReplicaSet failed to create a pod."""

    kind: str
    name: str
    uid: str
    message: str
    time: float

    @property
    def is_final(self) -> bool:
        """True for a policy's denial. False where trying again may help, as when a webhook does not answer."""
        return bool(_POLICY.search(self.message)) and not _TEMPORARY.search(self.message)


def read_refusals(api: Api, namespace: str) -> dict[str, Refusal]:
    """The latest refusal for each controller in the namespace, by the controller's uid."""
    found = api.collect(f"/api/v1/namespaces/{namespace}/events", _refusal, fieldSelector="reason=FailedCreate")
    return {each.uid: each for each in sorted(found, key=lambda each: each.time)}


def _refusal(event: Json) -> Refusal | None:
    if event.get("reason") != "FailedCreate" or not event.get("lastTimestamp"):
        return None
    owner, message = event["involvedObject"], " ".join(event.get("message", "").split())[:600]
    return Refusal(owner["kind"], owner["name"], owner["uid"], message, read_time(event["lastTimestamp"]))
