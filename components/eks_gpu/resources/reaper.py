"""A process of its own, which cleans up if the program ends without having done so.

Pulumi kills the program after Ctrl-C or a failed resource, so the program cannot count on cleaning up. The reaper only
waits for a pipe from the program to close, and imports nothing but the standard library until then.
"""

import json
import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module

_CAN_FORK = hasattr(os, "fork")


class Reaper:
    def __init__(self, clean_up: Callable[..., None], *arguments: object) -> None:
        """`clean_up` is a function at the top of a module, and its arguments must suit JSON."""
        self._process = subprocess.Popen(
            [sys.executable, "-P", __file__],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            text=True,
            start_new_session=True,
        )
        assert self._process.stdin
        self._pipe = self._process.stdin
        # The arguments may hold keys, so they stay off the command line.
        order = {"path": sys.path, "module": clean_up.__module__, "function": clean_up.__name__, "arguments": arguments}
        print(json.dumps(order), file=self._pipe, flush=True)
        if _CAN_FORK:
            self._process.wait()

    def dismiss(self) -> None:
        with suppress(BrokenPipeError), self._pipe:
            self._pipe.write("dismissed")


def _main() -> None:
    # Whatever kills the program's whole tree of processes must not find this one in it.
    if _CAN_FORK and os.fork():
        os._exit(0)
    order = json.loads(sys.stdin.readline())
    if sys.stdin.read():
        return
    sys.path[:] = order["path"]
    getattr(import_module(order["module"]), order["function"])(*order["arguments"])


if __name__ == "__main__":
    _main()
