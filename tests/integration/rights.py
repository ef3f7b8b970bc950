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


def documented_for_previews():
    """The IAM actions in the policy of docs/ci.md."""
    return set(re.findall(r'"([a-z0-9]+:[A-Z]\w+)"', (ROOT / "docs/ci.md").read_text(encoding="utf-8")))


@contextmanager
def read_only(aws):
    """Denies every action that writes, and holds the calls to the policy of docs/ci.md."""
    # What is left starts with Describe, Get, List or Simulate.
    for pattern in ("*:[!DGLS]*", "*:D[!e]*", "*:De[!s]*", "*:S[!i]*"):
        aws.deny(pattern)
    before = len(aws.calls)
    try:
        yield
    finally:
        aws.mend()
    calls = set(aws.calls[before:])
    assert calls
    assert calls <= documented_for_previews(), f"ci.md lacks {sorted(calls - documented_for_previews())}"
