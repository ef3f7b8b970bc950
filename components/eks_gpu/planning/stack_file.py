"""Plans a stack file: for `pulumi up`, and offline for `eks-gpu plan`."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from ..catalog.codes import error
from ..config.parse import parse_fleet
from ..config.paths import Dialect, field_path, group_path
from ..config.project import PROJECT
from ..config.stack import FLEET, StackConfig, parse_stack, read_stack_file, stack_name_of
from ..config.yaml_file import UnreadableError
from ..contract.findings import Finding
from . import autonaming
from .facts import AwsFacts
from .machine import subnets
from .model import PlannedFleet
from .naming import Identity
from .request import FleetRequest


def request_for_stack(stack: StackConfig, project: str, stack_name: str) -> FleetRequest:
    identity = Identity(project, stack_name, FLEET)
    findings = (*stack.findings, *_check_new_cluster(stack))
    return FleetRequest(identity, stack.fleet, Dialect.STACK_FILE, earlier_findings=findings)


def _check_new_cluster(stack: StackConfig) -> Iterator[Finding]:
    """Refuses, before the cluster is built, what could never run on it."""
    if (new := stack.settings.get("create_cluster")) is None:
        return
    yield from subnets.check_region(new["zones"] or (), stack.region, "`create_cluster`.`zones`")
    parsed = parse_fleet(stack.fleet)
    if new["auto_mode"] and parsed.groups:
        message = "An Auto Mode cluster has no network add-ons for a managed group's nodes."
        fix = "move the groups to `node_pools`, or remove `auto_mode`."
        yield error("provisioner-unavailable", "`node_groups`", message, fix)
    for name, pool in parsed.pools.items():
        path = field_path(group_path("node_pools", name), "provisioner")
        if pool["provisioner"] == "karpenter":
            fix = "set `provisioner` to auto-mode and `create_cluster`.`auto_mode` to true, or name a `cluster`."
            yield error("karpenter-missing", path, "A cluster from `create_cluster` has no Karpenter.", fix)
        elif not new["auto_mode"]:
            fix = "set `create_cluster`.`auto_mode` to true."
            yield error("provisioner-unavailable", path, "The new cluster would not have Auto Mode.", fix)


def plan_stack_file(path: Path, project: str | None = None) -> PlannedFleet:
    """Without `project`, the file's keys say which it is. Raises OSError where the file cannot be opened."""
    try:
        file = read_stack_file(path, project)
    except UnreadableError as cause:
        return PlannedFleet(
            groups={},
            operator=None,
            controller=None,
            image_addresses={},
            findings=(replace(cause.finding, path=path.name),),
        )
    stack = parse_stack(file.config, file.project, by_any_program=file.project != PROJECT)
    planned = request_for_stack(stack, file.project, stack_name_of(path)).plan(AwsFacts(region=stack.region))
    naming = autonaming.check(stack.autonaming, creates_a_group=bool(planned.section("node_groups")))
    return replace(planned, findings=(*file.findings, *planned.findings, *naming))
