"""Shell commands in a finding's fix."""

import json
import shlex


def command(*words: str) -> str:
    """One line of a fix, indented below the sentence that introduces it."""
    return f"  {shlex.join(words)}"


def compact_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
