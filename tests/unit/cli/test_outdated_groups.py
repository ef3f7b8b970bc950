"""What `outdated` shows and advises for a group that has two node groups, as after a failed replacement."""

from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

from eks_gpu.cli import outdated

OLDEST, OLD, NEWEST = "1.35.2-20260901", "1.35.4-20261101", "1.35.6-20261210"
NEXT_VERSION = "1.36.1-20261210"


def survey(monkeypatch, first, second, second_fleet="0a1b2c3d"):
    def described(day, release, fleet):
        labels = {"eks-gpu/fleet": fleet, "eks-gpu/group": "train"}
        image = {"amiType": "AL2023_x86_64_NVIDIA", "version": release[:4], "releaseVersion": release}
        created = datetime(2026, 12, day, tzinfo=UTC)
        return {"status": "ACTIVE", "instanceTypes": ["g5.xlarge"], "labels": labels, "createdAt": created, **image}

    groups = {"second": described(2, second, second_fleet), "first": described(1, first, "0a1b2c3d")}
    account = SimpleNamespace(
        cluster_name="ml",
        cluster=dict,
        node_group_names=lambda: list(groups),
        node_group=groups.get,
        parameter=lambda name: NEXT_VERSION if "/1.36/" in name else NEWEST,
    )
    monkeypatch.setattr(outdated, "_read_pools", lambda *_: [])
    return outdated._survey(account, print)


def edits(*arguments):
    compared, _ = survey(*arguments)
    return {name: each.edit for name, each in compared.items() if each.status == "outdated"}


def test_a_release_that_the_successor_already_has_is_not_to_be_set_again(monkeypatch):
    ((name, edit),) = edits(monkeypatch, OLD, NEWEST).items()
    assert name == "first" and "second already has it" in edit and "pulumi up" in edit and ".release:" not in edit


@pytest.mark.parametrize(
    ("arguments", "names"),
    [((OLDEST, OLD), ["first", "second"]), ((NEWEST, OLD), ["second"]), ((OLD, NEWEST, "ffffffff"), ["first"])],
)
def test_a_release_that_no_successor_has_is_still_to_be_set(monkeypatch, arguments, names):
    assert edits(monkeypatch, *arguments) == dict.fromkeys(names, f"nodeGroups.train.release: {NEWEST}")


def test_a_successor_with_another_image_does_not_make_the_newest_release_outdated(monkeypatch):
    assert edits(monkeypatch, NEWEST, NEXT_VERSION) == {}
    assert "second already has it" in edits(monkeypatch, OLD, NEXT_VERSION)["first"]


def test_a_release_keeps_its_expected_driver_once_a_newer_one_is_out(monkeypatch):
    compared, _ = survey(monkeypatch, "1.35.6-20261209", NEWEST)
    assert outdated._row("first", compared["first"])[4] == "branch 580 expected -> branch 580 expected"


def test_the_fix_serves_a_stack_file_and_a_program(monkeypatch):
    _, (found, _) = survey(monkeypatch, OLDEST, OLD)
    assert f"nodeGroups.train.release: {NEWEST}" in found.fix and "program" in found.fix
