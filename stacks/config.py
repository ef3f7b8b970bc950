"""Reads the selected stack's configuration, and refuses it before anything is created."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pulumi

from eks_gpu import ConfigError
from eks_gpu.config.args import StackSettings
from eks_gpu.config.project import PROJECT
from eks_gpu.config.spelling import fold
from eks_gpu.config.stack import StackFile, children, decoded, own_key, parse_stack, read_stack_file, replace_at
from eks_gpu.config.yaml_file import Keys, UnreadableError
from eks_gpu.planning.request import FleetRequest
from eks_gpu.planning.stack_file import request_for_stack
from eks_gpu.resources.errors import refuse_errors
from eks_gpu.resources.pulumi_internals import all_config, config_holds_secret

_MAY_HOLD_SECRETS = {"userdata", "tags", "values"}


def read() -> tuple[StackSettings, FleetRequest]:
    # A copy of this project under another name may have renamed its keys, or not.
    project = PROJECT if any(key.startswith(f"{PROJECT}:") for key in all_config()) else pulumi.get_project()
    file = _stack_file(project)
    config = {key: decoded(own_key(key, project) or key, text) for key, text in all_config().items()}
    secret_keys = [key for key in config if own_key(key, project) and config_holds_secret(key)]
    secrets = [place for key in secret_keys for place in _secrets(key, config, file)]
    # Pulumi hands a structure over with its secrets in plain text.
    stack = parse_stack(replace_at(config, secrets, pulumi.Output.secret), project)
    request = request_for_stack(stack, pulumi.get_project(), pulumi.get_stack())
    refuse_errors((*file.findings, *request.draft.findings))
    return stack.settings, request


def _stack_file(project: str) -> StackFile:
    """Reads the stack file itself. Only the file shows which values are secure, and which numbers lost digits."""
    try:
        return read_stack_file(Path(__file__).with_name(f"Pulumi.{pulumi.get_stack()}.yaml"), project)
    except UnreadableError as error:
        raise ConfigError([error.finding]) from None
    except FileNotFoundError:
        return StackFile({}, (), (), project)


def _secrets(key: str, config: dict[str, Any], file: StackFile) -> list[Keys]:
    name = own_key(key, file.project)
    marked = [(key, *inner) for first, *inner in file.secrets if own_key(str(first), file.project) == name]
    # A Pulumi environment or another file may add more secrets. Pulumi says only that the key holds one, so every
    # value in it that could be a secret is treated as one.
    # A secret tag is refused, so a tag that this file has in plain text must not be taken for one.
    written = next((value for first, value in file.config.items() if own_key(str(first), file.project) == name), None)
    in_file = dict(_leaves(written, (key,)))
    for keys, value in _leaves(config[key], (key,)):
        fields = {fold(str(step).rpartition(":")[2]) for step in keys}
        is_plain_tag = "tags" in fields and str(in_file.get(keys)).lower() == str(value).lower()
        if len(keys) == 1 or (_MAY_HOLD_SECRETS & fields and not is_plain_tag):
            marked.append(keys)
    return marked


def _leaves(value: Any, keys: Keys) -> Iterator[tuple[Keys, Any]]:
    if not isinstance(value, dict | list):
        yield keys, value
    for key, child in children(value):
        yield from _leaves(child, (*keys, key))
