"""Reads the library's declarations, for the reference and for the stack files' schema."""

import ast
import inspect
import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from pydantic import ConfigDict, TypeAdapter

Json = dict[str, Any]


@dataclass(frozen=True)
class Attribute:
    name: str
    annotation: str
    meaning: str


@dataclass(frozen=True)
class Argument:
    name: str
    shape: Json
    """The argument's JSON Schema, without null. A `$ref` ends in the name of another class of arguments."""
    default: object
    required: bool
    meaning: str


def attributes(kind: type) -> dict[str, Attribute]:
    """A class's annotated attributes with their docstrings: its own, then those of its bases."""
    found = {each.name: each for each in _own_attributes(kind)}
    # A TypedDict's bases are not in its method resolution order.
    for base in getattr(kind, "__orig_bases__", kind.__bases__):
        if isinstance(base, type) and base is not object:
            found |= {name: each for name, each in attributes(base).items() if name not in found}
    return found


@cache
def _own_attributes(kind: type) -> tuple[Attribute, ...]:
    (definition,) = ast.parse(inspect.getsource(kind)).body
    assert isinstance(definition, ast.ClassDef)
    found = []
    for statement, following in itertools.zip_longest(definition.body, definition.body[1:]):
        if isinstance(statement, ast.AnnAssign):
            text = ast.literal_eval(following.value) if isinstance(following, ast.Expr) else ""
            annotation = ast.unparse(statement.annotation).strip("'")
            found.append(Attribute(ast.unparse(statement.target), annotation, " ".join(text.split())))
    return tuple(found)


def arguments(kind: Any) -> Iterator[Argument]:
    schema = TypeAdapter(kind | None, config=ConfigDict(extra="forbid")).json_schema()["$defs"][kind.__name__]
    for name, attribute in attributes(kind).items():
        declared = schema["properties"][name]
        required = name in schema.get("required", ())
        yield Argument(name, _shape(declared), declared.get("default"), required, attribute.meaning)


def _shape(declared: Json) -> Json:
    shape = dict(declared)
    # For a bound that follows a validator, pydantic writes `ge` instead of JSON Schema's `minimum`.
    if "ge" in shape:
        shape["minimum"] = shape.pop("ge")
    choices = [choice for choice in shape.pop("anyOf", ()) if choice != {"type": "null"}]
    if len(choices) == 1:
        shape |= choices[0]
    elif choices:
        shape["anyOf"] = choices
    return {key: shape[key] for key in sorted(shape) if key not in ("default", "description", "title")}


def referred(shape: Json) -> str | None:
    return str(shape["$ref"]).rpartition("/")[2] if "$ref" in shape else None
