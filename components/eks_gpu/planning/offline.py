"""Planning without AWS, for programs and for stack files."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, Unpack

from ..config.args import FleetArgs
from ..config.parse import parse_fleet, spell
from ..config.stack import FLEET, PROJECT, Stack, parse_stack, read_stack_file, stack_name
from ..config.yaml_file import UnreadableError
from .fleet import plan_fleet, unknown_version
from .model import Plan
from .naming import Identity
from .world import World


def uses_camel_case(raw: Mapping[str, Any]) -> bool:
    """Whether the groups were written as in a stack file, so that findings can answer in kind."""
    groups = raw.get("node_groups")
    return isinstance(groups, Mapping) and any(
        isinstance(group, Mapping) and "instanceTypes" in group for group in groups.values()
    )


def plan(name: str = FLEET, *, project: str = PROJECT, stack: str = "dev", **args: Unpack[FleetArgs]) -> Plan:
    """What `GpuFleet` would build from these arguments, and every finding. It needs no credentials and never raises.

    `name`, `project` and `stack` enter only the generations, and the labels that carry them.
    """
    planned = plan_fleet(Identity(str(project), str(stack), str(name)), parse_fleet(args), World())
    findings = spell((*planned.findings, *unknown_version(planned)), camel_case=uses_camel_case(args))
    return replace(planned, findings=findings)


def plan_stack(stack: Stack, name: str, *, online: bool) -> Plan:
    planned = plan_fleet(Identity(PROJECT, name, FLEET), parse_fleet(stack.fleet), World(online, stack.region))
    findings = (*stack.findings, *planned.findings, *(() if online else unknown_version(planned)))
    return replace(planned, findings=spell(findings, camel_case=True))


def plan_stack_file(path: Path) -> Plan:
    """Raises OSError where the file cannot be opened."""
    try:
        file = read_stack_file(path)
    except UnreadableError as error:
        return Plan({}, None, {}, (replace(error.finding, path=path.name),))
    planned = plan_stack(parse_stack(file.config), stack_name(path), online=False)
    return replace(planned, findings=(*file.findings, *planned.findings))
