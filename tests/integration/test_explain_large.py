"""`eks-gpu explain` on 100 MB, in a process of its own so that its memory can be measured."""

import json
import random
import subprocess
import sys

import pytest

from tests.unit.diagnosis.wordings import HEALTHY

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads the peak memory from /proc")

PROGRAM = """
import argparse, sys, time
from eks_gpu.cli import explain
explain.run(argparse.Namespace(file="-", json=True))
peak = next(line for line in open("/proc/self/status") if line.startswith(("VmHWM", "VmRSS")))
print(int(peak.split()[1]) // 1024, time.process_time(), file=sys.stderr)
"""
LOG = "\n".join(HEALTHY) + "\n"
FILLERS = {
    "gpu log": LOG.encode(),
    "one line of json": json.dumps(LOG).encode(),
    "one word": b"a",
    "backslashes": b"\\",
    "binary": random.Random(0).randbytes(1 << 20),
    "near misses": b"not found: forbidden. nvidia-smi -L failed to pull ",
}


@pytest.mark.parametrize("filler", FILLERS)
def test_100_mb_take_seconds_and_constant_memory(filler):
    megabyte = FILLERS[filler] * (1_000_000 // len(FILLERS[filler]) + 1)
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", PROGRAM], **pipes) as process:
        for _ in range(100):
            process.stdin.write(megabyte)
        output, figures = process.communicate(b" VcpuLimitExceeded")
    assert "vcpu-quota-exceeded" in [found["code"] for found in json.loads(output)["findings"]]
    mebibytes, cpu_seconds = map(float, figures.split())
    print(f"{filler}: {mebibytes:.0f} MiB, {cpu_seconds:.1f} s of CPU")
    assert mebibytes < 64
    assert cpu_seconds < 30  # Room for a loaded machine: a pattern that backtracks takes minutes.
