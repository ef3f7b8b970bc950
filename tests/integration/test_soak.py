"""A few short sequences of the soak. `python -m tests.integration.soak --list` shows the steps of a seed."""

import pytest

from .soak import pool_machine
from .soak.machine import SHORT_LENGTH, SHORT_SEEDS
from .soak.sequence import Sequence

pytestmark = pytest.mark.exhaustive


@pytest.mark.parametrize("seed", SHORT_SEEDS)
def test_the_invariants_hold_after_each_step_and_the_stack_converges(sandbox, seed):
    sequence = Sequence(f"seed {seed}").run_seed(sandbox, seed, SHORT_LENGTH)
    assert sequence.failure is None, sequence.failure


def test_they_hold_for_a_pool_too(sandbox):
    sequence = Sequence("pool", of_pool=True).run_seed(sandbox, pool_machine.SHORT_SEED, pool_machine.SHORT_LENGTH)
    assert sequence.failure is None, sequence.failure
