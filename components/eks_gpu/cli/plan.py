"""`eks-gpu plan`: what each group of a stack file gets, and why."""

import argparse
import json
import math
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ..config.deferred import Deferred, map_leaves
from ..planning.model import GroupPlan, Plan, build_of
from ..planning.offline import plan_stack_file
from ..validator.findings import render


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("stack_file", metavar="STACK_FILE", type=Path, help="such as stacks/Pulumi.dev.yaml")


def run(args: argparse.Namespace) -> int:
    try:
        plan = plan_stack_file(args.stack_file)
    except OSError as error:
        print(f"eks-gpu plan: cannot read {args.stack_file}: {error.strerror}.", file=sys.stderr)
        return 2
    print(json.dumps(_as_json(plan), indent=2) if args.json else _as_text(plan))
    return 0 if plan.ok else 1


def _as_json(plan: Plan) -> dict[str, Any]:
    operator = plan.operator and map_leaves(vars(plan.operator), _printable)
    return {
        "groups": {
            name: {
                "ami": group.ami,
                "ami_type": group.ami_type,
                "install": group.install,
                "reason": group.reason,
                "generation": group.generation,
                "resource_name": group.resource_name,
                "gpus_per_node": group.gpus_per_node,
                "labels": group.labels,
                "taints": [asdict(taint) for taint in group.taints],
                "data_device": group.data_device,
                "user_data": group.user_data,
            }
            for name, group in plan.groups.items()
        },
        "operator": operator,
        "images": plan.images,
        "mirrors": {source: target for source, target in plan.mirrors.items() if source != target},
        "findings": [finding.to_json() for finding in plan.findings],
    }


def _printable(value: object) -> object:
    if isinstance(value, Deferred):
        return "[secret]"
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value


def _as_text(plan: Plan) -> str:
    if not plan.ok:
        return render(plan.findings)
    header = ["GROUP", "AMI", "INSTALL", "NODES", "GPUS PER NODE", "SHARING"]
    sections = [
        _columns([header, *map(_row, plan.groups.values())]),
        "Why:\n" + _columns([["", f"{name}:", group.reason] for name, group in plan.groups.items()]),
    ]
    if plan.operator:
        sections.append(f"GPU Operator {plan.operator.version}, in the {plan.operator.profile} profile.")
    if plan.mirrors:
        rows = [["", source, f"-> {target}" if source != target else ""] for source, target in plan.mirrors.items()]
        sections.append(f"Images:\n{_columns(rows)}")
    return "\n\n".join([*sections, render(plan.findings)])


def _row(group: GroupPlan) -> list[str]:
    build = build_of(group)
    size, sharing = build.size, build.sharing
    shared = {"MIG": sharing.mig, "time-slicing": sharing.time_slicing, "MPS": sharing.mps}
    return [
        group.name,
        group.ami_type
        or (f"{group.ami}, driver {build.driver.version}" if build.driver else f"{group.ami}, by image id"),
        group.install,
        f"{size.minimum} to {size.maximum}" if size.autoscaled else str(size.desired),
        ", ".join(f"{count} on {name}" for name, count in group.gpus_per_node.items()),
        ", ".join(f"{kind} {value}" for kind, value in shared.items() if value) or "-",
    ]


def _columns(rows: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
