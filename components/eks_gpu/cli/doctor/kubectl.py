"""Sends the validator's API requests through `kubectl --raw`, which supports every way of signing in to a cluster."""

import re
import subprocess
from collections.abc import Sequence

from ...kube.api import UNREACHABLE, Response

_VERBS = {"GET": "get", "POST": "create", "DELETE": "delete"}
_TIMEOUT_SECONDS = 60

# kubectl prints the reason of an HTTP status, not its number.
_STATUSES = {
    "BadRequest": 400,
    "Unauthorized": 401,
    "Forbidden": 403,
    "NotFound": 404,
    "MethodNotAllowed": 405,
    "AlreadyExists": 409,
    "Conflict": 409,
    "Expired": 410,
    "Gone": 410,
    "Invalid": 422,
    "TooManyRequests": 429,
}


class Kubectl:
    """A `Request` that runs kubectl. `command` is the path of kubectl, followed by its global options."""

    def __init__(self, command: Sequence[str]) -> None:
        self._command = list(command)

    def __call__(self, method: str, path: str, body: bytes | None) -> Response:
        source = [] if body is None else ["--filename", "-"]
        try:
            done = subprocess.run(
                [*self._command, _VERBS[method], "--raw", path, *source],
                input=body or b"",
                capture_output=True,
                timeout=_TIMEOUT_SECONDS,
                check=False,
                # In its own session kubectl does not get Ctrl-C, which would kill the requests that clean up.
                start_new_session=True,
            )
        except subprocess.TimeoutExpired:
            return Response(UNREACHABLE, f"kubectl gave no answer in {_TIMEOUT_SECONDS} seconds".encode())
        if done.returncode == 0:
            return Response(200, done.stdout)
        return _failure(done.stderr.decode(errors="replace").strip())


def _failure(text: str) -> Response:
    if answer := re.search(r"^Error from server(?: \((\w+)\))?: (.*)", text, re.MULTILINE | re.DOTALL):
        return Response(_STATUSES.get(answer[1], 500), answer[2].encode())
    if "You must be logged in" in text:
        return Response(401, text.encode())
    if re.search(r"^error: (context .* does not exist|stat .*: no such file)", text, re.MULTILINE):
        return Response(400, text.removeprefix("error: ").encode())
    if re.search(r"^The .* is invalid", text, re.MULTILINE):
        return Response(422, text.encode())
    return Response(UNREACHABLE, text.encode())
