"""What import-linter cannot check: that `resources/` reads no arguments, and the list of install modes."""

import ast
from itertools import combinations
from pathlib import Path

import pytest

import eks_gpu
from eks_gpu.amis.family import Part, Sharing
from eks_gpu.planning.install import MODES


def test_resources_read_no_arguments():
    readers = [
        f"{path.name}:{node.lineno}"
        for path in (Path(eks_gpu.__file__).parent / "resources").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.Attribute) and node.attr in ("parsed", "arguments")
    ]
    assert readers == []


def test_a_mode_has_the_name_that_it_is_listed_under():
    assert [mode.name for mode in MODES.values()] == list(MODES)


@pytest.mark.parametrize("sharing", [Sharing(), Sharing(mig="1g.5gb"), Sharing(mps=2)])
def test_exactly_one_mode_is_the_automatic_choice_for_any_image(sharing):
    for ships in (frozenset(parts) for count in range(4) for parts in combinations(Part, count)):
        assert sum(mode(ships, sharing).is_automatic_choice() for mode in MODES.values()) == 1, ships
