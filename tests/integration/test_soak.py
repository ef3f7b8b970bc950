"""A few short sequences of the soak. `python -m tests.integration.soak --list` shows the steps of a seed."""

import pytest

from .soak.command import of_seed
from .soak.stories import SHORT_RUNS

pytestmark = pytest.mark.exhaustive


@pytest.mark.parametrize(("seed", "length", "of_pool"), SHORT_RUNS)
def test_the_invariants_hold_after_each_step_and_the_stack_converges(sandbox, seed, length, of_pool):
    sequence = of_seed(seed, length, of_pool).run(sandbox)
    assert not sequence.breaches, "\n".join([*sequence.details, sequence.summary])
