"""`pulumi preview` against the same resources declared directly, and `eks-gpu plan` against `pulumi preview`."""

import statistics
import subprocess
import time
from collections import Counter
from pathlib import Path

from ..helpers import CLUSTER, fleet
from .figure import Figure

ROUNDS = 5


def measure(sandbox):
    for count in (3, 30):
        # The CPU group and the baseline's count against EKS's quota of 30 too.
        sandbox.aws.node_groups.quota = 100
        seeded = sandbox.aws.create_cluster(CLUSTER, "1.35")
        names = [f"group-{number}" for number in range(count)]
        library = fleet(sandbox, {name: {"instanceTypes": ["g5.xlarge"]} for name in names}, kubernetesVersion="1.35")
        config = {"names": names, "subnets": list(seeded.private_subnets.values())}
        direct = sandbox.stack("direct", program=Path(__file__).with_name("direct.py").read_text(), config=config)
        assert _kinds(library) == _kinds(direct), "the baseline must declare the same resources"

        ours, theirs = _medians(library, direct)
        yield _ratio(f"preview, {count} groups, new stack", ours, theirs, 1.15)
        plan = statistics.median(_plan_seconds(sandbox, library) for _ in range(ROUNDS))
        yield _ratio(f"eks-gpu plan against preview, {count} groups", plan, ours, 0.25)
        for stack in (library, direct):
            stack.up().check()
        yield _ratio(f"preview, {count} groups, deployed", *_medians(library, direct), 1.15)
        sandbox.reset()


def _kinds(stack):
    kinds = Counter(urn.split("::")[2].rpartition("$")[2] for _, urn in stack.preview().check().changes)
    return {kind: count for kind, count in kinds.items() if not kind.startswith("eks-gpu:")}


def _medians(*stacks):
    """In turns, so that a slow minute hits both."""
    rounds = [[stack.preview().check().seconds for stack in stacks] for _ in range(ROUNDS)]
    return map(statistics.median, zip(*rounds, strict=True))


def _plan_seconds(sandbox, stack):
    file = stack.directory / "stacks" / f"Pulumi.{stack.name}.yaml"
    began = time.monotonic()
    subprocess.run(["eks-gpu", "plan", file], env=sandbox.environment, check=True, capture_output=True)
    return time.monotonic() - began


def _ratio(name, seconds, baseline, limit):
    return Figure(name, seconds / baseline, limit, "x", f"{seconds:.2f} s against {baseline:.2f} s")
