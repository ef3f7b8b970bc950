"""Turns pydantic's errors into findings."""

import re
from collections.abc import Mapping
from functools import reduce

from pydantic_core import ErrorDetails

from ..catalog.codes import error
from ..contract.findings import Finding
from .deferred import deferred_in
from .keys import sections_of
from .paths import field_path
from .spelling import either, nearest, quote
from .values import TaintArgs, TolerationArgs

_EXPECTED = {"bool": "true or false", "int": "a whole number", "string": "text", "dict": "a mapping", "list": "a list"}


def field_of(details: ErrorDetails, kind: type) -> tuple[str, ...]:
    """The field that an error is about: its name, after its section's name if it is in one."""
    names = details["loc"][:2] if details["loc"][0] in sections_of(kind) else details["loc"][:1]
    return tuple(map(str, names))


def to_finding(details: ErrorDetails, kind: type, path: str) -> Finding:
    names = field_of(details, kind)
    field, inner = names[-1], details["loc"][len(names) :]
    where = reduce(field_path, names, path)
    for step in inner:
        if isinstance(step, int):
            where += f"[{step}]"
        elif re.fullmatch(r"[\w./-]{1,80}", step, re.ASCII) and step != "bool":
            where += f".{step}"
    problem, context = details["type"], details.get("ctx", {})
    if problem == "missing":
        return error("missing-field", where, "This field is required.", f"set `{field}`.")
    if problem == "extra_forbidden":
        keys = (TaintArgs if field.endswith("taints") else TolerationArgs).__annotations__
        close = nearest(inner[-1], keys)
        fix = f"did you mean {close}?" if close else f"remove it. The keys here are {either(keys)}."
        return error("unknown-key", where, "There is no such key here.", fix)
    if problem == "eks_gpu":
        return invalid_value(where, details["input"], context["message"], context["fix"])
    if problem == "dict_type" and field in sections_of(kind):
        return not_a_mapping(where, details["input"])
    if problem == "int_parsing":
        message = f"{quote(details['input'])} is not a whole number."
        return invalid_value(where, details["input"], message, "give digits alone, with no unit.")
    expected = _EXPECTED.get(problem.partition("_")[0]) if problem.endswith(("_type", "_parsing", "_float")) else None
    return invalid_value(
        where, details["input"], f"{details['msg']}.", f"give {expected or 'a value within that limit'}."
    )


def not_a_mapping(path: str, value: object) -> Finding:
    return invalid_value(path, value, "This is not a mapping.", "give keys and values.")


def invalid_value(path: str, value: object, message: str, fix: str) -> Finding:
    if not isinstance(value, Mapping | list) and any(deferred_in(value)):
        return error(
            "output-not-allowed",
            path,
            "This field decides which resources exist, so it cannot be an Output or a secret.",
            "give a plain value.",
        )
    return error("invalid-value", path, message, fix)
