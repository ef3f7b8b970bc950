"""What Karpenter reads from a pod. Only devices and storage must fit: every simulated node has the same CPUs."""

import re
from collections import Counter
from fractions import Fraction

from ..matching import meets, one_of, tolerates
from ..names import DO_NOT_DISRUPT, HOSTNAME, STORAGE
from ..objects import annotations_of, condition, is_deleting

SUFFIXES = {
    "": 1,
    "m": Fraction(1, 1000),
    **{letter: 1000**power for power, letter in enumerate("kMGTP", 1)},
    **{f"{letter}i": 1024**power for power, letter in enumerate("KMGTP", 1)},
}


def amount(quantity):
    number, suffix = re.fullmatch(r"([\d.]+)(\w*)", str(quantity)).groups()
    return Fraction(number) * SUFFIXES[suffix]


def whole_number(quantity):
    return int(amount(quantity))


def devices(resources):
    """With storage, which Karpenter counts in the same way."""
    return Counter({name: whole_number(count) for name, count in resources.items() if "/" in name or name == STORAGE})


def turn(pod):
    """Karpenter places the pod with the most CPU first, then that with the most memory, then the oldest."""
    asked = [container.get("resources", {}).get("requests", {}) for container in pod["spec"]["containers"]]
    cpu, memory = (sum(amount(each.get(name, 0)) for each in asked) for name in ("cpu", "memory"))
    return -cpu, -memory, pod["metadata"]["creationTimestamp"], pod["metadata"]["uid"]


def requests(pod):
    total = Counter()
    for container in pod["spec"]["containers"]:
        total += devices(container.get("resources", {}).get("requests", {}))
    for container in pod["spec"].get("initContainers", ()):
        total |= devices(container.get("resources", {}).get("requests", {}))
    return total


def has_ended(pod):
    return pod["status"].get("phase") in ("Succeeded", "Failed")


def is_daemon(pod):
    return any(owner["kind"] in ("DaemonSet", "Node") for owner in pod["metadata"].get("ownerReferences", ()))


def is_movable(pod):
    """Whether it needs another node when its own goes."""
    return not (has_ended(pod) or is_deleting(pod) or is_daemon(pod))


def forbids_disruption(pod):
    return annotations_of(pod).get(DO_NOT_DISRUPT) == "true" and not has_ended(pod) and not is_deleting(pod)


def wants_a_node(pod):
    if pod["spec"].get("nodeName") or pod["status"].get("nominatedNodeName") or not is_movable(pod):
        return False
    names_a_node = any("matchFields" in term for term in _terms(pod)) or constrains(pod, HOSTNAME)
    return condition(pod, "PodScheduled").get("reason") == "Unschedulable" and not names_a_node


def constrains(pod, label):
    return any(requirement["key"] == label for alternative in _alternatives(pod) for requirement in alternative)


def accepts(pod, labels):
    return any(meets(labels, alternative) for alternative in _alternatives(pod))


def untolerated(pod, taints):
    return [taint for taint in taints if taint["effect"] != "PreferNoSchedule" and not tolerates(pod, taint)]


def _terms(pod):
    affinity = pod["spec"].get("affinity", {}).get("nodeAffinity", {})
    return affinity.get("requiredDuringSchedulingIgnoredDuringExecution", {}).get("nodeSelectorTerms") or [{}]


def _alternatives(pod):
    selector = [one_of(key, [value]) for key, value in pod["spec"].get("nodeSelector", {}).items()]
    return [selector + term.get("matchExpressions", []) for term in _terms(pod)]
