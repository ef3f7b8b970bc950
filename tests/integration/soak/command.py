"""`make soak`: long random sequences of changes in the sandbox."""

import argparse
import json
import multiprocessing
import random
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from tests.sandbox import Sandbox, toolchain

from .day import steps_of_a_day
from .sequence import Sequence
from .stories import steps_of

log = partial(print, flush=True)


def main(argv=None):
    args = parse(argv)
    sequences = replayed(args) if args.replay else one_day(args) if args.day else seeded(args)
    if args.list:
        for sequence in sequences:
            log("\n".join([f"# {sequence.name}", *map(json.dumps, sequence.steps)]))
        return 0
    if reason := toolchain.unsupported():
        return f"The soak cannot run here: {reason}."
    toolchain.ensure()
    began, workers = time.monotonic(), min(args.workers, len(sequences))
    # A process holds one simulated account.
    with ProcessPoolExecutor(workers, multiprocessing.get_context("spawn")) as pool:
        shares = pool.map(run_in_one_sandbox, [sequences[index::workers] for index in range(workers)])
        done = [sequence for share in shares for sequence in share]
    failed = [sequence for sequence in done if sequence.breaches]
    for sequence in failed:
        log(f"\n{sequence.summary}")
    steps, commands = sum(each.steps_taken for each in done), sum(each.commands for each in done)
    outcome = f"Failed: {', '.join(each.name for each in failed)}." if failed else "The invariants held."
    minutes = (time.monotonic() - began) / 60
    log(f"\n{len(done)} sequences, {steps} steps, {commands} ups and previews, {minutes:.0f} minutes. {outcome}")
    return 1 if failed else 0


def parse(argv):
    parser = argparse.ArgumentParser(prog="python -m tests.integration.soak", description=__doc__)
    parser.add_argument("--steps", type=positive, default=200, help="in all (default: %(default)s)")
    parser.add_argument("--length", type=positive, default=20, help="steps in a sequence (default: %(default)s)")
    parser.add_argument("--seed", type=int, help="of the first sequence; the others count up from it (default: random)")
    parser.add_argument("--workers", type=positive, default=2, help="sandboxes at a time (default: %(default)s)")
    parser.add_argument("--pool", action="store_true", help="start each fleet with a Karpenter pool instead of a group")
    parser.add_argument("--day", action="store_true", help="run a day of ordinary life instead, on a faster clock")
    parser.add_argument("--verbose", action="store_true", help="print the output of each up and preview")
    parser.add_argument("--list", action="store_true", help="print the steps, and run nothing")
    parser.add_argument(
        "--replay", type=Path, nargs="+", metavar="FILE", help="run these steps, one JSON object a line as in --list"
    )
    return parser.parse_args(argv)


def positive(text):
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be 1 or more")
    return int(text)


def seeded(args):
    first = random.randrange(10**6) if args.seed is None else args.seed
    lengths = [min(args.length, args.steps - done) for done in range(0, args.steps, args.length)]
    return [of_seed(seed, length, args.pool, args.verbose) for seed, length in enumerate(lengths, first)]


def of_seed(seed, length, of_pool, verbose=False):
    replay = f"--seed {seed} --steps {length} --length {length}{' --pool' if of_pool else ''}"
    return Sequence(f"seed {seed}", steps_of(seed, length, of_pool), replay, log, verbose)


def one_day(args):
    seed = random.randrange(10**6) if args.seed is None else args.seed
    return [Sequence(f"day {seed}", steps_of_a_day(seed), f"--day --seed {seed}", log, args.verbose)]


def replayed(args):
    return [Sequence(path.name, read_steps(path), f"--replay {path}", log, args.verbose) for path in args.replay]


def read_steps(path):
    return [json.loads(line) for line in path.read_text().splitlines() if line.strip() and not line.startswith("#")]


def run_in_one_sandbox(sequences):
    with Sandbox() as sandbox:
        for sequence in sequences:
            sequence.run(sandbox)
            if errors := sandbox.cluster.errors:
                sequence.breaches.append(f"the sandbox itself failed: {errors}")
                errors.clear()
            if sequence.breaches:
                log("\n".join(["", *sequence.details, ""]))
            sandbox.reset()
    return sequences
