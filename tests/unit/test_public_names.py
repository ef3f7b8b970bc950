"""A program written against a release must keep working, so a name in public_names.txt stays for good.

A new one is added to that file on purpose, or not at all. UPDATE_SNAPSHOT=1 rewrites it.
"""

import argparse
import inspect
import json
import os
from importlib import import_module
from pathlib import Path

import pulumi

import eks_gpu
import eks_gpu.cli
from eks_gpu.amis.family import Taint
from eks_gpu.catalog.codes import CODES
from eks_gpu.config.args import CreateClusterArgs, StackSettings
from eks_gpu.contract.report import NodeReport
from eks_gpu.diagnosis.tables import TABLE
from scripts import package_schema

SNAPSHOT = Path(__file__).with_name("public_names.txt")


def members(thing):
    if inspect.isfunction(thing):
        return list(inspect.signature(thing).parameters)
    fields = getattr(thing, "__dataclass_fields__", ()) if not issubclass(thing, pulumi.Resource) else ()
    return [name for name in (*thing.__annotations__, *fields, *vars(thing)) if not name.startswith("_")]


def public_names():
    exported = [getattr(eks_gpu, name) for name in eks_gpu.__all__]
    exported += [getattr(eks_gpu.testing, name) for name in eks_gpu.testing.__all__]
    for thing in (*exported, Taint, NodeReport, StackSettings, CreateClusterArgs):
        yield thing.__name__
        yield from (f"{thing.__name__}.{member}" for member in members(thing))
    for command, (module, _) in eks_gpu.cli._COMMANDS.items():
        parser = argparse.ArgumentParser(add_help=False)
        import_module(f"eks_gpu.cli.{module}").add_arguments(parser)
        yield from (f"eks-gpu {command} {flag}" for action in parser._actions for flag in action.option_strings)
    yield from (f"finding {code}" for code in (*CODES, *TABLE))
    # Programs in other languages name the package's types too.
    package = json.loads(package_schema.render())
    for token, definition in (package["resources"] | package["types"]).items():
        yield token
        outputs = definition["properties"] if token in package["resources"] else ()
        yield from (f"{token}.{name}" for name in (*outputs, *(each["name"] for each in definition.get("enum", ()))))


def test_no_public_name_goes_and_none_comes_by_accident():
    found = sorted(set(public_names()))
    if os.environ.get("UPDATE_SNAPSHOT"):
        SNAPSHOT.write_text("".join(f"{name}\n" for name in found))
    assert found == SNAPSHOT.read_text().splitlines()
