"""Runs one sequence of steps, and says how to repeat it if it fails."""

import json
import textwrap
import time
import traceback
from dataclasses import dataclass, field

from .trial import Trial

FINISH = {"do": "finish"}
HARMLESS_TO_GO_ON = {5, 11}
"""After a breach of these invariants the stack is still sound, so later steps can find more."""


@dataclass
class Sequence:
    """`log` gets a line for each step. With `verbose`, it also gets what each command printed."""

    name: str
    steps: list[dict]
    replay: str
    """The soak's arguments that run these steps again."""
    log: object = print
    verbose: bool = False
    steps_taken: int = 0
    commands: int = 0
    breaches: list[str] = field(default_factory=list)
    details: list[str] = field(default_factory=list)
    """What the commands printed in each step that had a breach."""

    def run(self, sandbox):
        trial = Trial(sandbox)
        for number, step in enumerate([*self.steps, FINISH], 1):
            self.steps_taken += step is not FINISH
            if not self._take(trial, number, step):
                break
        self.commands = len(trial.commands)
        self.log(f"{self.name} had {trial.tally}")
        return self

    def _take(self, trial, number, step):
        """Whether the sequence can go on."""
        began, known, commands = time.monotonic(), len(trial.breaches), len(trial.commands)
        try:
            trial.perform(step)
            crash = []
        except Exception:
            crash = [f"the soak itself failed: {traceback.format_exc()}"]
        results = trial.commands[commands:]
        outcomes = "".join(" ok" if result.ok else " failed" for result in results)
        self.log(f"{self.name} step {number:2} {time.monotonic() - began:4.0f}s {json.dumps(step)}{outcomes}")
        for result in results if self.verbose else ():
            self.log(textwrap.indent(result.output, "    "))
        found = trial.breaches[known:]
        for sentence in [f"invariant {invariant}: {each}" for invariant, each in found] + crash:
            self.breaches.append(f"step {number}, {sentence}")
            self.log(f"{self.name} {self.breaches[-1]}")
        if found or crash:
            for result in results[-2:]:
                self.details.append(f"Step {number} printed:\n{textwrap.indent(result.output[-4000:], '    ')}")
        return not crash and all(invariant in HARMLESS_TO_GO_ON for invariant, _ in found)

    @property
    def summary(self):
        lines = [*self.breaches, f'To repeat it: make soak SOAK="{self.replay}"']
        return "\n".join([f"{self.name} failed:", *(textwrap.indent(line, "  ") for line in lines)])
