"""Stack files. `pulumi up` and `eks-gpu plan` both come through `parse_stack`."""

import ipaddress
import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, cast

from ..catalog.codes import error, warning
from ..contract.findings import Finding
from . import yaml_file
from .args import FleetArgs, StackArgs, StackSettings
from .deferred import Deferred
from .keys import canonical_keys
from .parse import parse_fields
from .project import PROJECT, TYPO_CUTOFF, project_of
from .spelling import fold, match, nearest, quote
from .yaml_file import Keys

FLEET = "gpu"


@dataclass(frozen=True)
class StackFile:
    config: dict[str, Any]
    secrets: tuple[Keys, ...]
    """The paths of the secure values in `config`."""
    findings: tuple[Finding, ...]
    project: str = PROJECT
    """The prefix of the fleet's keys."""


@dataclass(frozen=True)
class StackConfig:
    settings: StackSettings
    fleet: dict[str, Any]
    """The fleet's arguments as they were written."""
    region: str | None
    autonaming: object
    findings: tuple[Finding, ...]


def stack_name_of(path: Path) -> str:
    return path.stem.removeprefix("Pulumi.")


def read_stack_file(path: Path, project: str | None = None) -> StackFile:
    """Without `project`, the file's keys say which it is. Raises `yaml_file.UnreadableError`, or OSError."""
    document = yaml_file.read(path)
    config = document.value.get("config") if isinstance(document.value, dict) else None
    if not isinstance(config, dict):
        raise yaml_file.UnreadableError(
            "The file has no config mapping.", "put the keys under config:, as in stacks/Pulumi.dev.yaml."
        )
    secrets = tuple(_secure_paths(config, ()))
    project = project or project_of(config, path)
    findings = tuple(
        replace(found, path=found.path.removeprefix(f"{project}:"))
        for found in (*document.findings, *_check_ambiguous_numbers(document.altered, project))
    )
    return StackFile(replace_at(config, secrets, lambda _: Deferred()), secrets, findings, project)


def children(value: object) -> Iterable[tuple[Any, Any]]:
    if isinstance(value, dict):
        return value.items()
    if isinstance(value, list):
        return enumerate(value)
    return ()


def _secure_paths(value: object, keys: Keys) -> Iterator[Keys]:
    if keys and isinstance(value, dict) and list(value) == ["secure"] and isinstance(value["secure"], str):
        yield keys
    for key, child in children(value):
        yield from _secure_paths(child, (*keys, key))


def replace_at(value: Any, places: Iterable[Keys], change: Callable[[Any], Any]) -> Any:
    wanted = list(places)
    if not wanted:
        return value
    if () in wanted:
        return change(value)
    below = defaultdict(list)
    for keys in wanted:
        below[keys[0]].append(keys[1:])
    changed = {key: replace_at(child, below[key], change) for key, child in children(value)}
    if isinstance(value, dict):
        return changed
    if isinstance(value, list):
        return list(changed.values())
    return value


def _check_ambiguous_numbers(altered: Mapping[Keys, str], project: str) -> Iterator[Finding]:
    for keys, text in altered.items():
        if len(keys) < 2 or keys[0] != "config" or (name := own_key(str(keys[1]), project)) is None:
            continue
        if project != PROJECT and not is_fleet_key(name):
            continue
        names = [fold(str(key).rpartition(":")[2]) for key in keys]
        fields = {*names[1:2], *names[3:4]}
        harmless = names[-1] == "kubernetesversion" or re.fullmatch(r"\+?(0|[1-9][0-9_]*)(\.0*)?", text)
        if fields & {"labels", "tags", "taints", "startuptaints"} or not harmless:
            # Tags and user data may hold secrets, so the message does not quote them.
            shown = "the value" if fields & {"tags", "userdata"} else text
            message = f"Unquoted, {shown} is a number, and Pulumi would not pass it on as it is written."
            yield error("ambiguous-value", yaml_file.format_keys(keys), message, f"put {shown} in quotes.")


def own_key(key: str, project: str = PROJECT) -> str | None:
    """The key without the project's prefix; None if it belongs to a provider or another project."""
    namespace, colon, name = key.rpartition(":")
    return name if not colon or namespace == project else None


def is_fleet_key(name: str) -> bool:
    """Whether a key, without its prefix, is one of the library's, or a typo that would hide the groups or pools."""
    return bool(match(name, StackArgs.__annotations__) or nearest(name, ("node_groups", "node_pools"), TYPO_CUTOFF))


def decoded(name: str, value: object) -> object:
    """Parses a value that is JSON text. `pulumi config set` stores structures that way, so both forms must work."""
    if not isinstance(value, str) or fold(name) == "kubeconfig":
        return value
    try:
        return json.loads(value) if value.startswith(("{", "[")) else value or None
    except (ValueError, RecursionError):
        return value


def parse_stack(config: Mapping[str, Any], project: str = PROJECT, *, by_any_program: bool = False) -> StackConfig:
    """`by_any_program`: the program that reads these keys may have keys of its own, and may supply the cluster."""
    findings: list[Finding] = []
    own: dict[str, Any] = {}
    for key, value in config.items():
        if (name := own_key(key, project)) in own:
            message = "The key appears twice, with and without the project's prefix."
            findings.append(error("duplicate-key", str(name), message, "keep one of them."))
        elif name is not None and by_any_program and not is_fleet_key(name):
            close = nearest(name, StackArgs.__annotations__)
            message = f"{quote(name)} is not a key of the fleet, so it was not checked."
            fix = "none, if your program reads it. A group's fields go under that group in `node_groups`."
            fix = f"none, if your program reads it. Or did you mean `{close}`?" if close else fix
            findings.append(warning("unknown-key", yaml_file.format_keys((name,)), message, fix))
        elif name is not None:
            own[name] = decoded(name, value)
        elif fold(key.rpartition(":")[0]) == fold(project):
            findings.append(error("unknown-key", key, "The prefix is misspelt.", f"start the key with {project}:."))
    fields = canonical_keys(StackArgs, own, "", findings)
    fleet = {name: fields.pop(name) for name in list(fields) if name in FleetArgs.__annotations__}
    malformed: list[Finding] = []
    settings = cast(StackSettings, parse_fields(StackSettings, fields, "", malformed))
    findings += malformed or _cluster_findings(settings, fleet, by_any_program)
    region = config.get("aws:region")
    autonaming = decoded("autonaming", config.get("pulumi:autonaming"))
    region = region if isinstance(region, str) else None
    return StackConfig(settings, fleet, region, autonaming, tuple(findings))


def _cluster_findings(settings: StackSettings, fleet: Mapping[str, Any], by_any_program: bool) -> Iterator[Finding]:
    new = settings["create_cluster"]
    choice = "set `cluster` to an existing cluster's name, or `create_cluster` to true."
    if new is None:
        if settings["cluster"] is None and by_any_program:
            yield warning(
                "missing-field", "`cluster`", "The stack names no cluster.", f"unless your program does, {choice}"
            )
        elif settings["cluster"] is None:
            yield error("missing-field", "`cluster`", "The stack names no cluster.", choice)
        return
    if settings["cluster"] is not None:
        yield error("invalid-value", "`cluster`", "Both `cluster` and `create_cluster` are set.", "keep one of them.")
    if settings["kubeconfig"] is not None:
        yield error("field-unsupported", "`kubeconfig`", "A new cluster has its own kubeconfig.", "remove it.")
    if new["monitoring_agent"] and new["auto_mode"]:
        message = "Auto Mode's nodes have the agent built in."
        yield error("field-unsupported", "`create_cluster`.`monitoring_agent`", message, "remove it.")
    if "kubernetes_version" not in fleet:
        message = "A new cluster needs a version."
        yield error("missing-field", "`kubernetes_version`", message, 'set `kubernetes_version`, such as "1.35".')
    try:
        fits = 16 <= ipaddress.IPv4Network(new["vpc_cidr"]).prefixlen <= 20
    except ValueError:
        fits = False
    if not fits:
        message = "This is not an IPv4 range from /16 to /20."
        yield error("invalid-value", "`create_cluster`.`vpc_cidr`", message, "give a range such as 10.0.0.0/16.")
