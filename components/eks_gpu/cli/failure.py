"""How a command ends when it cannot start its work."""

import json
import sys
from collections.abc import Mapping

from ..catalog.codes import error
from ..contract.findings import to_json
from .terminal import printable

USAGE_ERROR = 2


class UsageError(Exception):
    """A wrong call that shows only once the command is at work."""

    def __init__(self, message: str, fix: str, code: str = "usage-error") -> None:
        super().__init__(f"{message} {fix}")
        self.message, self.fix, self.code = message, fix, code


def usage_error(
    program: str,
    message: str,
    fix: str,
    *,
    as_json: bool,
    code: str = "usage-error",
    path: str = "",
    empty_result: Mapping[str, object] | None = None,
) -> int:
    """Says what is wrong on standard error, and returns the exit status.

    With `as_json` it also prints the command's `empty_result` with one finding, so that a script always gets JSON.
    """
    print(printable(f"{program}: {message}\nFix: {fix}"), file=sys.stderr)
    if as_json:
        finding = error(code, path, message[:1].upper() + message[1:], fix)
        print(json.dumps({**(empty_result or {}), "findings": [to_json(finding)]}, indent=2))
    return USAGE_ERROR


def fix_for_unreadable(cause: OSError) -> str:
    if isinstance(cause, IsADirectoryError):
        return "name a file, not a folder."
    if isinstance(cause, PermissionError):
        return "give your user the right to read it."
    return "check the path."
