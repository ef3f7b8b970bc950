"""`make demo`: the real `pulumi up` of a stack file, in the sandbox."""

import argparse
import sys
from pathlib import Path

from eks_gpu.config.stack import parse_stack, read_stack_file, stack_name
from eks_gpu.config.yaml_file import UnreadableError
from eks_gpu.planning.offline import plan_stack_file
from eks_gpu.validator.report import columns
from tests.sandbox import Sandbox, toolchain
from tests.sandbox.cluster import FAULTS

from .helpers import ROOT

PATIENCE = 30
SIMULATED = (
    "AWS, the nodes and their GPUs are SIMULATED. Pulumi, terraform-provider-aws, the Kubernetes control plane\n"
    "and the library, with its validator and probe, are real."
)


def main(argv=None):
    parser = argparse.ArgumentParser(prog="make demo", description=__doc__)
    parser.add_argument("--stack", default="staging", help="a name in stacks/, or the path of a stack file")
    parser.add_argument("--fault", default="", help="something to break on one node")
    args = parser.parse_args(argv)
    file = Path(args.stack) if Path(args.stack).is_file() else ROOT / "stacks" / f"Pulumi.{args.stack}.yaml"
    if not file.is_file():
        names = ", ".join(sorted(map(stack_name, (ROOT / "stacks").glob("Pulumi.*.yaml"))))
        parser.error(f"there is no stack file {args.stack}. Set STACK to a path, or to one of {names}.")
    if args.fault and args.fault not in FAULTS:
        listing = "".join(f"\n  {name:24}{what}" for name, what in sorted(FAULTS.items()))
        parser.error(f"there is no fault {args.fault}. Set FAULT to one of:{listing}")
    if reason := toolchain.unsupported():
        sys.exit(f"The sandbox cannot run here: {reason}")
    print(f"{SIMULATED}\n\nStarting the sandbox...", flush=True)
    with Sandbox() as sandbox:
        return run(sandbox, file, args.fault)


def run(sandbox, file, fault=""):
    _seed_cluster(sandbox, file)
    stack = sandbox.stack(stack_name(file), project=ROOT, config_file=file)
    if fault:
        print(f"Breaking one node: {FAULTS[fault]}. Validation gets {PATIENCE} seconds.", flush=True)
        sandbox.cluster.inject(fault, count=1)
        # Some faults might heal, and would be given the whole 15 minutes.
        for name in plan_stack_file(file).groups:
            stack.pulumi("config", "set", "--path", f'nodeGroups["{name}"].validation.timeout', str(PATIENCE))
    result = stack.up("--suppress-outputs", stream=True)
    print(table(stack.outputs()["nodeGroups"]) if result.ok else "pulumi up failed; the diagnosis is above.")
    print(f"\n{SIMULATED}")
    return 0 if result.ok else 1


def _seed_cluster(sandbox, file):
    """A stack that names an existing cluster finds one."""
    try:
        stack = parse_stack(read_stack_file(file).config)
    except UnreadableError:
        return
    if isinstance(name := stack.settings["cluster"], str):
        version = str(stack.fleet.get("kubernetes_version", "1.35")).removeprefix("v").ljust(4, "0")
        sandbox.aws.create_cluster(name, version, region=stack.region or "us-west-2")


def table(groups):
    rows = [["GROUP", "NODE", "AMI", "INSTALL", "GPUS", "DRIVER", "VERDICT"]]
    for name, group in groups.items():
        image = [group.get("amiType") or group["release"], group["install"]]
        report = group.get("validation") or {"nodes": [], "status": "validation off"}
        for node in report["nodes"]:
            gpus = f"{node['gpus_advertised']} x {node.get('gpu_model') or '?'}"
            rows.append([name, node["name"], *image, gpus, node.get("driver_version") or "-", node["status"]])
        if not report["nodes"]:
            rows.append([name, "-", *image, "-", "-", report["status"]])
    return columns(rows)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
