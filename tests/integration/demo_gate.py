"""The demo's second half, for a stack with a gated group: an autoscaler adds nodes, and one of them is faulty."""

from contextlib import suppress

from eks_gpu.cli.terminal import print_table, print_text

from . import gate
from .demo_stack import FAULTS
from .helpers import GROUP, node_group, nodes_of, objects

DEFAULT_FAULT = "wrong-answer"
NEW_NODES = 3


def scale_up(sandbox, name, tolerations, fault):
    group = node_group(sandbox, name)
    size = min(len(group.instances) + NEW_NODES, group.spec["scalingConfig"]["maxSize"])
    print(f"\nWith a workload pending, an autoscaler grows {name} to {size} nodes.")
    print(f"On one of the new nodes, {FAULTS[fault]}.\n", flush=True)
    gate.start_workload(sandbox, name, 8 * size, tolerations)
    sandbox.cluster.inject(fault, {GROUP: name}, count=1, only_new=True)
    sandbox.aws.resize(group.spec["nodegroupName"], size)

    def has_settled():
        standings = gate.standings(sandbox, name)
        let_in = {node for node, (_, held) in standings.items() if not held}
        has_verdicts = standings.keys() == nodes_of(sandbox, name) and all(verdict for verdict, _ in standings.values())
        return has_verdicts and let_in <= gate.nodes_that_ran_the_workload(sandbox)

    # With some faults a node gets no verdict, or no workload. The table then shows that.
    with suppress(TimeoutError):
        sandbox.cluster.wait_for(has_settled)
    _show(sandbox, name)


def _show(sandbox, name):
    standings, working = gate.standings(sandbox, name), gate.nodes_that_ran_the_workload(sandbox)
    rows = [
        [node, verdict or "pending", "held" if held else "let in", "running" if node in working else "none"]
        for node, (verdict, held) in standings.items()
    ]
    print_table(["NODE", "VERDICT", "GATE", "WORKLOAD"], rows)
    events = objects(sandbox, "/api/v1/namespaces/default/events?fieldSelector=type=Warning,source=eks-gpu-gate")
    for node, message in {each["involvedObject"]["name"]: each["message"] for each in events}.items():
        print_text(f"\nkubectl describe node {node} says:\n  {message}")
