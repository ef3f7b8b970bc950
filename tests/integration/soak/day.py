"""A day of ordinary life in a mixed fleet, in which half an hour takes a few seconds."""

import random

from .edits import edited, image
from .stories import EVENTS, VALIDATION_SECONDS, any_event

HALF_HOURS = 48
HALF_HOUR_SECONDS = 3
RECHECK = "2s"
"""Shorter than the half hour, because outages and waiting pods put rechecks off."""
LONG_SECONDS = 35
"""Longer than the controller waits before it takes a silence for a fault."""


def _member(ami, instance_type="g5.xlarge", **fields):
    settings = {"validation": {"timeout": VALIDATION_SECONDS}, "health": {"recheck": RECHECK}}
    return edited({"instanceTypes": [instance_type]}, image(ami) | settings | fields)


POOL = {"provisioner": "karpenter", "maxSize": 4, "consolidateAfter": "10s"}
FILE = {
    "old": _member("al2", desiredSize=2),
    "train": _member("al2023", "g5.12xlarge", desiredSize=2, efa=True),
    "sliced": _member("bottlerocket", desiredSize=2, timeSlicing=2),
    "operated": _member("ubuntu", desiredSize=2),
    "cheap": _member("al2023", desiredSize=2, capacity="spot"),
    "serve": _member("bottlerocket", **POOL, capacity="spot"),
    "batch": _member("al2023", **POOL, capacity="spot"),
}
REPLICAS = {"old": 1, "train": 3, "sliced": 1, "operated": 1, "cheap": 2, "serve": 2, "batch": 2}
ON_SPOT = [name for name, fields in FILE.items() if "capacity" in fields]
# By half hour. Each is repaired two hours later.
FAULTS = {9: ("train", "xid"), 19: ("serve", "agent"), 29: ("operated", "ecc"), 39: ("batch", "xid")}
LONG_EVENTS = {16: "api-outage", 36: "dead-controller"}


def steps_of_a_day(seed):
    """Every kind of event comes about ten times."""
    chance = random.Random(seed)
    steps = [{"do": "write", "file": FILE}, {"do": "up", "way": "plain"}, {"do": "scale", "replicas": REPLICAS}]
    deck = []
    for number in range(HALF_HOURS):
        deck = deck if len(deck) >= 3 else deck + chance.sample(EVENTS, len(EVENTS))
        kinds, deck = deck[:3] + [LONG_EVENTS.get(number)] * (number in LONG_EVENTS), deck[3:]
        events = [any_event(chance, kind, ON_SPOT if kind == "spot-loss" else list(FILE)) for kind in kinds]
        seconds = LONG_SECONDS if number in LONG_EVENTS else HALF_HOUR_SECONDS
        steps.append({"do": "live", "events": events, "seconds": seconds})
        if number in FAULTS:
            steps.append({"do": "go-bad", "member": FAULTS[number][0], "signal": FAULTS[number][1]})
        elif number - 4 in FAULTS:
            steps.append({"do": "repair"})
    return [*steps, {"do": "count-rechecks", "members": sorted(FILE.keys() - ON_SPOT), "least": HALF_HOURS}]
