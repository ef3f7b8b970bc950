"""A new group or pool must not be an old one renamed, nor have a name that is in use."""

from collections import defaultdict

import pytest

from eks_gpu import plan
from eks_gpu.planning.members import Member, Survey, check_new

OURS, SIBLING, FORMER, THEIRS = "ours", "sibling", "former", "theirs"
NAMES = {OURS: "gpu", SIBLING: "batch"}


def group(name, fleet=OURS):
    return Member(name, "node_groups", fleet)


def pool(name, fleet=OURS):
    return Member(name, "node_pools", fleet)


def check(new, live, *, saved=None, kept=(), allow=(), unread=()):
    """Unless `saved` is given, the state has all that runs, but for another stack's."""
    in_state = frozenset(each for each in live if each.fleet_id != THEIRS) if saved is None else saved
    survey = Survey(live, frozenset(unread), None if saved is False else frozenset(in_state), NAMES)
    return list(check_new([new], survey, {new, *kept}, defaultdict(lambda: allow)))


def verdicts(findings):
    return [f"{each.severity} {each.code}" for each in findings]


RENAMES = {
    "group": (group("a"), group("b"), "add the new one beside it."),
    "pool": (pool("a"), pool("b"), "add the new one beside it."),
    "group to pool": (group("a"), pool("b"), "add the new one beside it."),
    "pool to group of its name": (pool("a"), group("a"), "under another name"),
    "to another fleet": (group("a", SIBLING), group("a"), "with name-in-use in `allow`"),
    "stack": (pool("a", FORMER), pool("a"), "set `original_stack`"),
}


@pytest.mark.parametrize(("old", "new", "way"), RENAMES.values(), ids=RENAMES)
def test_a_change_of_identity_gets_one_refusal_with_a_way_that_keeps_the_nodes(old, new, way):
    (found,) = check(new, {old: 6})
    assert (verdicts([found]), found.path) == (["error rename-suspected"], f"`{new.section}`.{new.name}")
    assert "(6 nodes)" in found.message and way in found.fix
    assert verdicts(check(new, {old: 6}, allow=["rename-suspected"])) == ["warning rename-suspected"]
    assert check(new, {old: 0}) == []


def test_an_addition_beside_what_stays_and_what_is_another_stacks_is_no_rename():
    live = {group("a"): 2, pool("b", SIBLING): 2, group("c", THEIRS): 2}
    assert check(group("new"), live, kept=[group("a"), pool("b", SIBLING)]) == []


def test_a_node_group_that_is_in_no_state_is_not_being_removed():
    assert check(group("b"), {group("a"): 2}, saved=[]) == []


def test_a_pool_that_cannot_be_read_counts_as_having_nodes():
    assert check(group("b"), {}, saved=[pool("a")]) == []
    assert verdicts(check(group("b"), {}, saved=[pool("a")], unread=["node_pools"])) == ["error rename-suspected"]


def test_without_the_state_the_labels_decide_and_a_renamed_stack_is_still_refused():
    assert verdicts(check(group("b"), {group("a", SIBLING): 1}, saved=False)) == ["error rename-suspected"]
    (found,) = check(group("a"), {group("a", FORMER): 1}, saved=False)
    assert verdicts([found]) == ["error name-in-use"] and "original_stack" in found.fix


@pytest.mark.parametrize("other", [group("a", THEIRS), pool("a", THEIRS), pool("a", SIBLING)])
def test_a_name_in_use_is_refused_allowably_and_only_for_a_new_one(other):
    assert verdicts(check(group("a"), {other: 0}, kept=[other])) == ["error name-in-use"]
    assert verdicts(check(group("a"), {other: 0}, kept=[other], allow=["name-in-use"])) == ["warning name-in-use"]
    assert check(group("a"), {other: 0}, kept=[other], saved=[group("a")]) == []


@pytest.mark.parametrize(
    ("project", "original"), [("p", "old"), ("q", "p/old"), ("q", "acme/p/old")], ids=["stack", "project", "in full"]
)
def test_original_stack_gives_a_renamed_stack_its_old_labels(project, original):
    def labels(**arguments):
        return plan(node_groups={"a": {"instance_types": ["g5.xlarge"]}}, **arguments).groups["a"].labels

    before = labels(project="p", stack="old")
    assert (
        labels(project=project, stack="new", original_stack=original) == before != labels(project=project, stack="new")
    )
