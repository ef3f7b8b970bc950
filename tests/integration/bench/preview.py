"""`pulumi preview` against direct declaration and against pulumi-eks, and `eks-gpu plan` against `pulumi preview`."""

import json
import statistics
import subprocess
import time
from collections import Counter
from itertools import product
from pathlib import Path

from eks_gpu.garbage import OBJECTS_BETWEEN_COLLECTIONS
from tests.sandbox import toolchain

from ..helpers import CLUSTER, ROOT, program
from . import manifests
from .figure import Figure

ROUNDS = 5
# A ManagedNodeGroup takes only a cluster that pulumi-eks made, so both sides of that comparison start with this.
EKS_CLUSTER = """
    import pulumi
    import pulumi_eks as eks

    config = pulumi.Config()
    cluster = eks.Cluster(
        "cluster",
        version="1.35",
        vpc_id=config.require("vpc"),
        private_subnet_ids=config.require_object("subnets"),
        authentication_mode=eks.AuthenticationMode.API,
        skip_default_node_group=True,
        skip_default_security_groups=True,
    )
"""
FLEET_ON_EKS_CLUSTER = """
    import pulumi
    from cluster import cluster
    from eks_gpu import GpuFleet

    groups = {name: {"instance_types": ["g5.xlarge"]} for name in pulumi.Config().require_object("names")}
    fleet = GpuFleet("gpu", cluster=cluster, node_groups=groups)
    pulumi.export("nodeGroups", {name: group.node_group.node_group_name for name, group in fleet.node_groups.items()})
"""


def measure(sandbox):
    for kind, count in product(("groups", "pools"), (3, 30)):
        library, bare, bare_tuned = _stacks(sandbox, kind, count)
        assert _kinds(library) == _kinds(bare), "the baseline must declare the same resources"

        ours, theirs, theirs_tuned = _medians(library, bare, bare_tuned)
        yield _ratio(f"preview, {count} {kind}, new stack", ours, theirs, 1.15)
        print(f"      against a baseline that also tunes the collector: {ours / theirs_tuned:.2f}x", flush=True)
        plan = statistics.median(_plan_seconds(sandbox, library) for _ in range(ROUNDS))
        yield _ratio(f"eks-gpu plan against preview, {count} {kind}", plan, ours, 0.25)
        for stack in (library, bare):
            stack.up().check()
        yield _ratio(f"preview, {count} {kind}, deployed", *_medians(library, bare), 1.15)
        sandbox.reset()


def _stacks(sandbox, kind, count):
    """The library's stack, the bare one, and a bare one that tunes Python's garbage collector as ours does."""
    # The CPU group and the baseline's count against EKS's quota of 30 too.
    sandbox.aws.node_groups.quota = 100
    seeded = sandbox.aws.create_cluster(CLUSTER, "1.35")
    names = [f"member-{number}" for number in range(count)]
    config = {"kind": kind, "names": names, "subnets": list(seeded.private_subnets.values())}
    if kind == "pools":
        sandbox.karpenter.install(CLUSTER)
        config["karpenterRole"] = sandbox.karpenter.controller_role_arn.rpartition("/")[2]
    members = {f"node{kind.title()}": {name: {"instanceTypes": ["g5.xlarge"]} for name in names}}
    source = Path(__file__).with_name("direct.py").read_text()
    library = sandbox.stack("test", project=ROOT, config={"cluster": CLUSTER, "kubernetesVersion": "1.35"} | members)
    bare = sandbox.stack("bare", program=source, config=config)
    tuned = sandbox.stack("tuned", program=source, config=config | {"gcThreshold": OBJECTS_BETWEEN_COLLECTIONS})
    for stack in (bare, tuned):
        (stack.directory / "manifests.json").write_text(json.dumps(manifests.for_baseline(kind, names)))
    return library, bare, tuned


def against_pulumi_eks(sandbox):
    if not toolchain.real_plugin("eks"):
        print("skip  preview against pulumi-eks: SANDBOX_PLUGIN_EKS does not name the real plugin")
        return
    for count in (3, 30):
        sandbox.aws.node_groups.quota = 100
        seeded = sandbox.aws.create_cluster(CLUSTER, "1.35", cpu_nodes=0)
        names = [f"group-{number}" for number in range(count)]
        config = {"names": names, "vpc": seeded.vpc_id, "subnets": list(seeded.private_subnets.values())}
        sources = {"library": FLEET_ON_EKS_CLUSTER, "eks": Path(__file__).with_name("with_pulumi_eks.py").read_text()}
        stacks = [sandbox.stack(name, program=source, config=config) for name, source in sources.items()]
        for stack in stacks:
            (stack.directory / "cluster.py").write_text(program(EKS_CLUSTER))
        yield _ratio(f"preview against pulumi-eks, {count} groups, new stack", *_medians(*stacks), 1)
        for stack in stacks:
            stack.up().check()
        yield _ratio(f"preview against pulumi-eks, {count} groups, deployed", *_medians(*stacks), 1)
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
