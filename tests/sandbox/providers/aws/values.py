"""Converts between Pulumi's values and Terraform's.

Terraform's schema gives the structure. The Python SDK's own types give each property's name, and say which
lists of one are flattened, so that no table of exceptions is needed.
"""

import json
import typing
from collections.abc import Sequence
from dataclasses import dataclass, field

import msgpack
from pulumi._types import _types_from_py_properties as sdk_properties

from ..plugin import UNKNOWN, PluginError, secret
from .protocol import NESTING

NOT_KNOWN = msgpack.ExtType(0, b"\0")


@dataclass
class Shape:
    kind: str
    """string, number, bool, list, set, map or object."""
    element: "Shape | None" = None
    fields: "dict[str, Shape]" = field(default_factory=dict)
    name: str | None = None
    """Pulumi's, for a field of an object. None if the SDK lacks it."""
    flattened: bool = False
    block: bool = False
    settable: bool = True
    computed: bool = False
    sensitive: bool = False

    @classmethod
    def of_type(cls, spelt):
        if isinstance(spelt, str):
            return cls(spelt)
        if spelt[0] == "object":
            return cls("object", fields={key: cls.of_type(inner) for key, inner in spelt[1].items()})
        return cls(spelt[0], cls.of_type(spelt[1]))

    @classmethod
    def of_block(cls, block):
        fields = {}
        for attribute in block.attributes:
            shape = fields[attribute.name] = cls.of_type(json.loads(attribute.type))
            shape.settable = attribute.required or attribute.optional
            shape.computed, shape.sensitive = attribute.computed, attribute.sensitive
        for nested in block.blocks:
            inner = cls.of_block(nested.block)
            fields[nested.name] = (
                cls(NESTING[nested.nesting], inner, block=True) if nested.nesting in NESTING else inner
            )
        for key, shape in fields.items():
            shape.name = key
        return cls("object", fields=fields)

    def bind(self, sdk_type):
        """Take names and flattening from the SDK's type for this value."""
        if self.kind == "object":
            known = sdk_properties(sdk_type) if isinstance(sdk_type, type) else {}
            spellings = {name.lower(): name for name in known}
            for key, shape in self.fields.items():
                plain = key.replace("_", "")
                candidates = [plain, f"{plain}s", f"{plain}es", f"{plain[:-1]}ies"] if shape.element else [plain]
                shape.name = next((spellings[each] for each in candidates if each in spellings), None)
                if shape.name:
                    shape.bind(known[shape.name])
        elif self.element:
            self.flattened = self.kind != "map" and typing.get_origin(sdk_type) not in (Sequence, list)
            self.element.bind(sdk_type if self.flattened else (typing.get_args(sdk_type) or [None])[-1])
        return self

    def to_terraform(self, value, path=""):
        if value == UNKNOWN:
            return NOT_KNOWN
        if value is None:
            return [] if self.block else None
        if self.kind in ("list", "set"):
            items = [value] if self.flattened else _expect(value, list, path)
            return [self.element.to_terraform(item, path) for item in items]
        if self.kind == "map":
            return {key: self.element.to_terraform(item, path) for key, item in _expect(value, dict, path).items()}
        if self.kind == "object":
            names = {shape.name for shape in self.fields.values()}
            if unmapped := [key for key in _expect(value, dict, path) if key not in names and key[:2] != "__"]:
                raise PluginError(f"{path}{unmapped[0]} is not a property that terraform-provider-aws knows")
            return {
                key: shape.to_terraform(value.get(shape.name), f"{path}{shape.name}.")
                for key, shape in self.fields.items()
            }
        if self.kind == "string":
            return value if isinstance(value, str) else json.dumps(_expect(value, bool | int | float, path))
        if isinstance(value, str):
            value = json.loads(value) if value else None
        return _expect(value, bool | None if self.kind == "bool" else int | float | None, path)

    def to_pulumi(self, value):
        if isinstance(value, msgpack.ExtType):
            return UNKNOWN
        if value is None:
            return None
        if self.kind in ("list", "set"):
            value = [self.element.to_pulumi(item) for item in value]
            value = next(iter(value), None) if self.flattened else value
        elif self.kind == "map":
            value = {key: self.element.to_pulumi(item) for key, item in value.items()}
        elif self.kind == "object":
            value = {shape.name: shape.to_pulumi(value.get(key)) for key, shape in self.fields.items() if shape.name}
        elif self.kind == "number" and isinstance(value, str):
            value = float(value)  # How inexact decimals travel.
        return secret(value) if self.sensitive and value is not None else value

    def propose(self, prior, config):
        """Terraform's proposed state: the configuration, with what the provider computed kept from before."""
        if config is None:
            return prior if self.computed else None
        if prior is None or config is NOT_KNOWN:
            return config
        if self.kind == "object":
            return {key: shape.propose(prior.get(key), config[key]) for key, shape in self.fields.items()}
        if self.block and self.kind == "list":
            olds = [*prior, *[None] * len(config)]
            return [self.element.propose(old, new) for old, new in zip(olds, config, strict=False)]
        if self.block:
            same = self.element.same
            return [next((old for old in prior if same(old, self.element.propose(old, new))), new) for new in config]
        return config

    def same(self, one, other):
        return self._canonical(one) == self._canonical(other)

    def _canonical(self, value):
        """Sets are unordered, and the provider makes no difference between null and empty."""
        if isinstance(value, msgpack.ExtType):
            return UNKNOWN
        if not value:
            return None
        if self.kind == "object":
            return [shape._canonical(value.get(key)) for key, shape in self.fields.items()]
        if self.kind in ("list", "set"):
            items = [self.element._canonical(item) for item in value]
            return sorted(items, key=repr) if self.kind == "set" else items
        return value


def _expect(value, kind, path):
    if not isinstance(value, kind):
        raise PluginError(f"{path.rstrip('.')} has the wrong type: {type(value).__name__}")
    return value
