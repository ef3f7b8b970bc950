"""A process of its own, which deletes a canary if the program ends without having done so.

Pulumi kills the program after Ctrl-C or a failed resource, so the program cannot count on cleaning up. The reaper only
waits for a pipe from the program to close, and imports nothing but the standard library until then.
"""

import json
import os
import subprocess
import sys
import time
from contextlib import suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .canary_group import CanaryGroup

_CAN_FORK = hasattr(os, "fork")
# The program may have died while its request to create the node group was on its way.
_PAUSES_SECONDS = (0, 2, 5, 20)


class Reaper:
    def __init__(self, group: "CanaryGroup") -> None:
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
        # The settings may hold keys, so they stay off the command line.
        session = [group.session.settings, group.session.region]
        order = {"path": sys.path, "session": session, "cluster": group.cluster, "name": group.name}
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
    from eks_gpu.resources.canary.canary_group import CanaryGroup
    from eks_gpu.resources.resolve.aws_session import AwsSession

    group = CanaryGroup(AwsSession(*order["session"]), order["cluster"], order["name"])
    for pause in _PAUSES_SECONDS:
        time.sleep(pause)
        if group.request_deletion():
            return


if __name__ == "__main__":
    _main()
