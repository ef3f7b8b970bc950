"""Reads a YAML file within limits, and notes what Pulumi would silently change."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.composer import ComposerError, MaxDepthExceededError
from ruamel.yaml.constructor import SafeConstructor
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode
from ruamel.yaml.scanner import Scanner as YamlScanner

from ..catalog.codes import error
from ..contract.findings import Finding
from .deferred import MAX_DEPTH
from .spelling import quote

MAX_BYTES = 2**20
MAX_VALUES = 100_000

Keys = tuple[str | int, ...]
"""The place of a value in a document."""

_TEXT = "tag:yaml.org,2002:str"
_NUMBERS = ("tag:yaml.org,2002:int", "tag:yaml.org,2002:float")
# The parser's messages do not name these typing mistakes, and an editor does not show the first two.
_FIXES_BY_PATTERN = {
    rb"^ *\t": "indent with spaces, not tabs.",
    rb"\xc2\xa0": "replace the no-break space on or just before that line with an ordinary one.",
    rb"^```": "remove the Markdown code fence.",
}


class UnreadableError(Exception):
    def __init__(self, message: str, fix: str, code: str = "file-unreadable") -> None:
        super().__init__(message)
        self.finding = error(code, "", message, fix)


@dataclass
class Document:
    value: Any = None
    findings: list[Finding] = field(default_factory=list)
    altered: dict[Keys, str] = field(default_factory=dict)
    """Unquoted numbers that do not read back as they were written, such as 1.30."""


def read(path: Path) -> Document:
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise UnreadableError("The file is larger than 1 MiB.", "check that it is the stack file.")
    try:
        return _load(data)
    except MaxDepthExceededError:
        raise _too_deep() from None
    except ComposerError as cause:
        # The parser's message quotes the alias, which may be a secret that starts with *.
        raise _bad_alias(cause.problem_mark.line + 1) from None
    except MarkedYAMLError as cause:
        line = cause.problem_mark.line + 1 if cause.problem_mark else 1
        raise UnreadableError(f"Line {line} is not YAML: {cause.problem}.", _fix_for(data, line)) from None
    except YAMLError:
        fix = "save it as UTF-8, without control characters."
        raise UnreadableError("The file is not UTF-8 or UTF-16 text.", fix) from None
    except (ValueError, LookupError, AssertionError):
        message = "The file has a number, a tag or a directive that YAML cannot read."
        raise UnreadableError(
            message, "put text that looks like a number in quotes, and remove tags such as !!int."
        ) from None


def _load(data: bytes) -> Document:
    reader = _pulumi_yaml()
    reader.max_depth = MAX_DEPTH + 1
    # `_Inspection` reports duplicate keys, all at once.
    reader.allow_duplicate_keys = True
    roots = [root for root in reader.compose_all(data) if not str(root.tag).endswith(":null")]
    if len(roots) > 1:
        raise UnreadableError("The file holds several YAML documents.", "keep one.")
    inspection = _Inspection(reader.constructor.construct_object)
    for root in roots:
        inspection.visit(root, (), ())
        inspection.document.value = reader.constructor.construct_document(root)
    return inspection.document


class _Inspection:
    """Follows every alias before any value is built, so that a file which expands enormously is stopped early."""

    def __init__(self, construct: Callable[[Node], object]) -> None:
        self.document = Document()
        self._construct = construct
        self._count = 0

    def visit(self, node: Node, keys: Keys, parents: tuple[Node, ...]) -> None:
        # A long text costs as much as many values.
        self._count += 1
        if isinstance(node, ScalarNode):
            self._count += len(node.value) // 100
        if self._count > MAX_VALUES:
            raise UnreadableError(f"With its aliases, the YAML has over {MAX_VALUES:,} values.", "use fewer aliases.")
        if node in parents:
            raise _bad_alias(_line(node))
        if len(keys) > MAX_DEPTH:
            raise _too_deep()
        if isinstance(node, ScalarNode):
            if node.tag in _NUMBERS and str(self._construct(node)) != node.value:
                self.document.altered[keys] = node.value
            return
        children = self._entries(node, keys) if isinstance(node, MappingNode) else enumerate(node.value)
        for key, child in children:
            self.visit(child, (*keys, key), (*parents, node))

    def _entries(self, mapping: MappingNode, keys: Keys) -> Iterator[tuple[str, Node]]:
        seen = set()
        for key, value in mapping.value:
            if not isinstance(key, ScalarNode):
                raise UnreadableError(f"The key on line {_line(key)} is not plain text.", "give a name as the key.")
            if key.value in seen:
                message = f"The key {quote(key.value)} appears twice, the second time on line {_line(key)}."
                place = format_keys((*keys, key.value))
                self.document.findings.append(error("duplicate-key", place, message, "keep one of them."))
            seen.add(key.value)
            if key.value != "<<":
                key.tag = _TEXT  # Pulumi reads every key as text.
            yield key.value, value


def _line(node: Node) -> int:
    return int(node.start_mark.line) + 1


def _too_deep() -> UnreadableError:
    return UnreadableError(f"The YAML nests more than {MAX_DEPTH} levels deep.", "flatten it.")


def _bad_alias(line: int) -> UnreadableError:
    message = f"The alias on line {line} has no finished anchor before it."
    return UnreadableError(message, "define the anchor first, or quote text that starts with *.")


def _fix_for(data: bytes, line: int) -> str:
    nearby = data.splitlines()[max(0, line - 2) : line]
    for pattern, fix in _FIXES_BY_PATTERN.items():
        if any(re.search(pattern, text) for text in nearby):
            return fix
    return "correct that line. Check its indentation, and quote text that holds a colon."


def format_keys(keys: Keys) -> str:
    """A place in a stack file, as findings name it."""
    inner = keys[1:] if len(keys) > 1 and keys[0] == "config" else keys
    return ascii(".".join(map(str, inner)).removeprefix("eks-gpu:"))[1:-1][:200]


class _TabTolerantScanner(YamlScanner):
    def scan_to_next_token(self) -> None:
        """Pulumi allows tabs between the parts of a line, though not as its indentation."""
        super().scan_to_next_token()
        while self.reader.peek() == "\t" and not self.allow_simple_key:
            self.reader.forward()
            super().scan_to_next_token()

    def scan_plain_spaces(self, indent: Any, start_mark: Any) -> Any:
        """Pulumi also allows tabs inside unquoted text."""
        length = 0
        while self.reader.peek(length) in " \t":
            length += 1
        spaces = self.reader.prefix(length)
        self.reader.forward(length)
        if spaces and self.reader.peek() not in "\r\n":
            return [spaces]
        return super().scan_plain_spaces(indent, start_mark)


class _Constructor(SafeConstructor):
    def construct_number(self, node: Any) -> int | float:
        number: float = self.construct_yaml_float(node)
        return int(number) if number.is_integer() else number


_Constructor.add_constructor("tag:yaml.org,2002:float", _Constructor.construct_number)
# A program gets its configuration as JSON, so dates and the like reach it as text.
for _tag in ("timestamp", "value", "binary", "merge"):
    _Constructor.add_constructor(f"tag:yaml.org,2002:{_tag}", _Constructor.construct_yaml_str)
_Constructor.add_constructor(None, _Constructor.construct_yaml_str)


def _pulumi_yaml() -> YAML:
    """ruamel.yaml's YAML 1.2, with the few differences that Pulumi's reader has."""
    # The C parser would refuse a colon in a flow list, as in [team=ml:NoSchedule].
    reader = YAML(typ="safe", pure=True)
    reader.Scanner, reader.Constructor = _TabTolerantScanner, _Constructor
    reader.composer.warn_double_anchors = False
    return reader
