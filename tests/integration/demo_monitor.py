"""The demo's second half, for a pool that is to be drained: a busy node goes bad, is held, and is replaced."""

import time
from contextlib import suppress

from eks_gpu.cli.terminal import print_table, print_text

from . import gate, monitor
from .pools import gate_events, wait_for_no_canary, working_nodes

PODS = 3
PATIENCE_SECONDS = 120


def lose_a_gpu(sandbox, name, tolerations):
    wait_for_no_canary(sandbox)
    print(f"\nThe canary has gone. Now {PODS} pods ask {name} for a GPU each.", flush=True)
    gate.start_workload(sandbox, name, PODS, tolerations)
    # With a budget of no nodes, for example, the story ends early. The last table then shows how far it came.
    with suppress(TimeoutError):
        _tell(sandbox, name)
    _show(sandbox, name)


def _tell(sandbox, name):
    cluster = sandbox.cluster
    cluster.wait_for(lambda: len(working_nodes(sandbox, name)) == PODS)
    node, began = min(working_nodes(sandbox, name)), time.monotonic()
    _show(sandbox, name)
    print(f"A GPU of {node} falls off the bus, with Xid 79.\n", flush=True)
    monitor.go_bad(sandbox, node, "xid")
    moments = {
        "The node is held, and takes no more pods.": lambda: node in monitor.ever_held(sandbox),
        "Its pods have been evicted.": lambda: node not in working_nodes(sandbox, name),
        "The node and its instance are gone.": lambda: node not in cluster.nodes(),
        "Every pod runs again, on a node that has passed.": lambda: len(working_nodes(sandbox, name)) == PODS,
    }
    for sentence, has_come in moments.items():
        cluster.wait_for(has_come, PATIENCE_SECONDS)
        print(f"{time.monotonic() - began:4.0f} s  {sentence}", flush=True)
    for event in gate_events(sandbox, "GpuValidationFailed")[-1:]:
        print_text(f"\nThe event on {node} says:\n  {event['message']}")


def _show(sandbox, name):
    working = working_nodes(sandbox, name)
    rows = [
        [node, verdict or "pending", "held" if held else "in service", str(working.count(node))]
        for node, (verdict, held) in gate.standings(sandbox, name).items()
    ]
    print()
    print_table(["NODE", "VERDICT", "STATE", "PODS"], rows)
    print()
