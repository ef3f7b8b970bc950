"""Holds docs/rights.md to the calls that AWS really gets."""

import re
from contextlib import contextmanager

from .docs import ROOT

PAGE = ROOT / "docs/rights.md"


def documented():
    """The IAM actions that the page asks for the deployer."""
    section = PAGE.read_text(encoding="utf-8").partition("\n## The deployer in AWS\n")[2].partition("\n## ")[0]
    return set(re.findall(r"`([a-z0-9]+:[A-Z]\w+)`", section))


@contextmanager
def all_documented(aws):
    before = len(aws.calls)
    yield
    calls = set(aws.calls[before:])
    assert calls
    assert calls <= documented(), f"{PAGE.name} lacks {sorted(calls - documented())}"
