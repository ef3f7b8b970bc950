import subprocess
import sys

import pytest

from eks_gpu.garbage import OBJECTS_BETWEEN_COLLECTIONS

# An object in a cycle, which only the collection at exit can finalize.
WITH_A_FINALIZER = """
import os

class Temporary:
    def __del__(self, write=os.write):
        write(1, b"deleted")

kept = Temporary()
kept.itself = kept
"""


def run(source):
    return subprocess.run([sys.executable, "-c", source], capture_output=True, text=True, check=True).stdout.strip()


@pytest.mark.parametrize(("chosen", "expected"), [(700, OBJECTS_BETWEEN_COLLECTIONS), (0, 0), (10**7, 10**7)])
def test_the_components_only_ever_make_the_collector_run_less_often(chosen, expected):
    source = f"import gc; gc.set_threshold({chosen}); import eks_gpu.resources; print(gc.get_threshold()[0])"
    assert run(source) == str(expected)


def test_a_users_program_keeps_its_collection_at_exit():
    assert run(f"from eks_gpu import GpuFleet\n{WITH_A_FINALIZER}") == "deleted"


def test_the_collection_at_exit_can_be_skipped():
    assert run(f"from eks_gpu import garbage; garbage.skip_collection_at_exit()\n{WITH_A_FINALIZER}") == ""
