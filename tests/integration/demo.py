"""`make demo`: the real `pulumi up` of a stack file, in the sandbox."""

import argparse
import re
import sys
from pathlib import Path

from eks_gpu.cli.terminal import live_status, print_table, print_text
from eks_gpu.config.spelling import camel
from eks_gpu.config.stack import stack_name_of
from eks_gpu.contract.report_text import columns
from eks_gpu.planning.stack_file import plan_stack_file
from tests.sandbox import Sandbox, toolchain

from . import demo_gate, demo_monitor, demo_pools, demo_progress, demo_stack
from .demo_stack import FAULTS
from .helpers import GROUP, ROOT

VALIDATION_TIMEOUT_SECONDS = 30
HEADER = ["GROUP", "NODE", "AMI", "INSTALL", "GPUS", "MODEL", "DRIVER", "VERDICT"]
HIDDEN = "Pulumi's count of warnings includes its remarks on the stand-in plugins, which are not shown."


def what_is_simulated():
    plugins = {f"pulumi-{name}": toolchain.real_plugin(name) for name in ("aws", "eks", "kubernetes")}
    simulated = ["AWS", "the nodes", "their GPUs and driver", "the GPU Operator", "Karpenter"]
    real = ["Pulumi's engine", "terraform-provider-aws", "the Kubernetes control plane", "the validator and the probe"]
    for name, path in plugins.items():
        (real if path else simulated).append(name)
    return f"SIMULATED: {', '.join(simulated)}.\nReal: {', '.join(real)}."


def main(argv=None):
    parser = argparse.ArgumentParser(prog="make demo", usage="make demo [STACK=NAME_OR_PATH] [FAULT=NAME] [VERBOSE=1]")
    parser.add_argument("--stack", default="staging")
    parser.add_argument("--fault", default="")
    parser.add_argument("--verbose", action="store_true")
    args = parser.parse_args(argv)
    if args.fault == "help":
        print(columns(sorted(FAULTS.items())))
        return 0
    file = Path(args.stack) if Path(args.stack).is_file() else ROOT / "stacks" / f"Pulumi.{args.stack}.yaml"
    if not file.is_file():
        names = ", ".join(sorted(map(stack_name_of, (ROOT / "stacks").glob("Pulumi.*.yaml"))))
        parser.error(f"there is no stack file {args.stack}. Set STACK to a path, or to one of {names}.")
    if args.fault and args.fault not in FAULTS:
        parser.error(f"there is no fault {args.fault}. FAULT=help lists them.")
    if reason := demo_stack.obstacle(file, args.fault):
        parser.error(reason)
    if reason := toolchain.unsupported():
        return f"The demo cannot run here: {reason}."
    print("Starting the sandbox, where AWS and the GPUs are simulated...", flush=True)
    with Sandbox() as sandbox:
        return run(sandbox, file, args.fault, verbose=args.verbose)


def run(sandbox, file, fault="", *, verbose=False):
    stack = demo_stack.create(sandbox, file)
    plan = plan_stack_file(file)
    gated = demo_stack.group_to_grow(file)
    if gated:
        _shorten_validation(stack, plan.groups[gated])
    elif fault and (group := demo_stack.victim(file, fault)):
        print(f"Breaking one node of {group}: {FAULTS[fault]}.", flush=True)
        sandbox.cluster.inject(fault, {GROUP: group}, count=1)
        _shorten_validation(stack, plan.groups[group])
    result = _up(stack, verbose=verbose)
    if result.ok:
        groups, pools = stack.outputs()["nodeGroups"], stack.outputs().get("nodePools", {})
        print_table(HEADER, list(rows(groups | pools)))
        if drained := demo_stack.pool_to_drain(file):
            demo_monitor.lose_a_gpu(sandbox, drained, pools[drained]["tolerations"])
        elif pools:
            demo_pools.serve(sandbox, pools)
        if gated:
            demo_gate.scale_up(sandbox, gated, groups[gated]["tolerations"], fault or demo_gate.DEFAULT_FAULT)
    else:
        print(f"pulumi up failed{', as a broken node should make it' if fault else ''}; the diagnosis is above.")
    print(f"\n{what_is_simulated()}" + (f"\n{HIDDEN}" if verbose else ""))
    if fault and result.ok and not gated:
        print("This fault fails no node here: it heals or only warns, or the node leaves or counts as busy.")
    return 0 if result.ok else 1


def _up(stack, *, verbose):
    if verbose:
        return stack.up("--suppress-outputs", stream=True)
    with live_status() as show:
        result = stack.up("--suppress-outputs", stream=demo_progress.follow(show))
    # A failure that is not one of the library's findings is shown in Pulumi's words.
    findings = demo_progress.findings(result.output)
    if not result.ok and not re.search("^error ", findings, re.MULTILINE):
        findings = result.output.rpartition("\nDiagnostics:")[2].strip("\n")
    print_text(f"\n{findings}\n" if findings else "")
    return result


def _shorten_validation(stack, group):
    """Some faults might heal, and would be given the whole 15 minutes."""
    print(f"The validation of {group.name} gets {VALIDATION_TIMEOUT_SECONDS} seconds.", flush=True)
    stack.pulumi(
        "config",
        "set",
        "--path",
        f'{camel(group.section)}["{group.name}"].validation.timeout',
        str(VALIDATION_TIMEOUT_SECONDS),
    )


def rows(groups):
    for name, group in groups.items():
        image = [group.get("amiType") or group["release"], group["install"]]
        report = group.get("validation") or {"nodes": [], "status": "validation off"}
        for node in report["nodes"]:
            gpus = [str(node["gpus_advertised"]), node.get("gpu_model") or "-"]
            yield [
                name,
                node["name"].partition(".")[0],
                *image,
                *gpus,
                node.get("driver_version") or "-",
                node["status"],
            ]
        if not report["nodes"]:
            yield [name, "-", *image, "-", "-", "-", report["status"]]


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
