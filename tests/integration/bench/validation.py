"""The validation Job under the real `pulumi up`: at fleet scale, and from an event to its verdict."""

import itertools
import re
import statistics
from concurrent.futures import ThreadPoolExecutor

from ..helpers import GROUP, fleet, nodes_of
from .figure import Figure

G5 = {"instanceTypes": ["g5.xlarge"]}
OTHER_PODS = 5000
DEFAULT_TIMEOUT = 900
CAUSES = {"wrong-answer": "gpu-wrong-answer", "ecc": "gpu-ecc-error", "not-injected": "gpu-not-injected"}
CONCLUSIVE = ("wrong-answer", "not-injected", "ecc", "driver-mismatch", "driver-not-loaded", "second-plugin")


def _validators(sandbox):
    return [run for run in sandbox.cluster.runs if run.command[-1] == "validate"]


class _Group:
    def __init__(self, sandbox):
        self._sandbox, self._stack, self._revisions = sandbox, fleet(sandbox, {}), itertools.count()
        self._size = 0

    def grow(self, size):
        """Without validating, so that no measurement includes the nodes' start."""
        self._size = size
        self._up({"enabled": False}).check()
        self._sandbox.cluster.wait_for(lambda: len(self._sandbox.cluster.history.advertised_at()) == size, timeout=600)

    def validate(self, fail_every=None):
        meter = self._sandbox.cluster.meter(fail_every)
        self._up({"revision": next(self._revisions)})
        return _validators(self._sandbox)[-1], meter

    def passing(self):
        run, meter = self.validate()
        assert self.tally(run) == f"{self._size} passed", run.message
        return run, meter

    def seconds_to_pass(self):
        run, _ = self.passing()
        return run.ended - run.started

    def _up(self, validation):
        self._stack.set_config({"nodeGroups": {"a": {**G5, "desiredSize": self._size, "validation": validation}}})
        return self._stack.up("--suppress-outputs")

    @staticmethod
    def tally(run):
        return re.search(r"\(nodes: ([^)]*)\)", run.message)[1]


def at_scale(sandbox):
    group = _Group(sandbox)
    group.grow(45)
    # The first validation also starts each node's watcher, which here is a process on the same machine.
    first_of_few = group.seconds_to_pass()
    # The few seconds of 45 nodes vary from run to run. Over 450, that evens out.
    few = statistics.median(group.seconds_to_pass() for _ in range(3))

    flaky, meter = group.validate(fail_every=5)
    detail = f"{group.tally(flaky)}; {sum(meter.refused.values())} of {sum(meter.requests.values())} refused"
    yield Figure(
        "verdicts changed by 429 or 500 to one request in five", group.tally(flaky) != "45 passed", 0, "", detail
    )

    sandbox.cluster.meter()  # No more requests fail.
    group.grow(450)
    first_of_many, many = group.seconds_to_pass(), group.seconds_to_pass()
    yield Figure("validation of 450 nodes against 45", many / few, 10, "x", f"{many:.1f} s against {few:.1f} s")
    print(f"      while their watchers start: {first_of_many:.1f} s against {first_of_few:.1f} s", flush=True)

    add_pods(sandbox, nodes_of(sandbox, "a"), OTHER_PODS)
    run, meter = group.passing()
    requests = sum(meter.requests.values())
    yield Figure("API requests a node, at 450 nodes", requests / 450, 6, "", f"{requests} in all")
    yield Figure("validator's peak memory, with 5,000 other pods", run.peak_rss_bytes / 2**20, 100, " MiB")

    for fault in CAUSES:
        sandbox.cluster.inject(fault, count=150)
    run, _ = group.validate()
    yield Figure(
        "error for 450 nodes that fail for three causes", len(run.message.encode()), 4096, " B", group.tally(run)
    )
    yield Figure(
        "causes that it leaves out", sum(f"error {code}" not in run.message for code in CAUSES.values()), 0, ""
    )


def add_pods(sandbox, nodes, count):
    """Idle pods of a usual size, spread over the nodes."""
    nodes, api = sorted(nodes), sandbox.cluster.api
    env = [{"name": f"SETTING_{number}", "value": "x" * 60} for number in range(30)]

    def count_started():
        return sum("/idle-" in event.pod for event in sandbox.cluster.history.of("pod-started"))

    first = count_started()

    def create(number):
        container = {"name": "main", "image": "idle", "env": env}
        spec = {
            "nodeName": nodes[number % len(nodes)],
            "tolerations": [{"operator": "Exists"}],
            "containers": [container],
        }
        api.request(
            "POST", "/api/v1/namespaces/default/pods", {"metadata": {"name": f"idle-{first + number}"}, "spec": spec}
        )

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(create, range(count)))
    sandbox.cluster.wait_for(lambda: count_started() >= first + count, 600)


def time_to_verdict(sandbox):
    waits = {}
    for fault in (None, "slow-plugin", *CONCLUSIVE):
        stack = fleet(sandbox, {"a": {**G5, "desiredSize": 3}})
        if fault:
            sandbox.cluster.inject(fault, {GROUP: "a"}, count=1)
        assert stack.up().ok == (fault not in CONCLUSIVE)
        history, (run,) = sandbox.cluster.history, _validators(sandbox)
        joined = [event.time for event in history.of("node-joined") if GROUP in event.labels]
        waits[fault] = run.ended - max(joined if fault in CONCLUSIVE else history.advertised_at().values())
        sandbox.reset()
    detail = f"{waits[None]:.1f} s if they are there first, {waits['slow-plugin']:.1f} s if one is late"
    yield Figure("last GPU advertised to the verdict, 3 nodes", max(waits[None], waits["slow-plugin"]), 5, " s", detail)
    slowest = max(CONCLUSIVE, key=waits.get)
    detail = f"{waits[slowest]:.1f} s for {slowest}, the slowest of {len(CONCLUSIVE)}, against {DEFAULT_TIMEOUT} s"
    yield Figure(
        "conclusive fault to the verdict, against the timeout", waits[slowest] / DEFAULT_TIMEOUT, 0.02, "x", detail
    )
