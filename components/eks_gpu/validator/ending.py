"""How a Job ends: with an exit status and a termination message, whatever happens."""

import sys
import traceback
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from ..contract.findings import Finding, to_json
from ..contract.names import TERMINATION_LOG_VARIABLE
from ..contract.report_text import termination_message
from ..diagnosis.diagnose import finding
from ..kube.api import Api, ApiError, Clock, Request
from ..kube.in_cluster import InCluster
from .signals import Interrupted, interruptible


@dataclass(frozen=True)
class Ending:
    failed: bool
    message: str


def run_job(
    work: Callable[[Api, Mapping[str, str]], Ending],
    environment: Mapping[str, str],
    connect: Callable[[Mapping[str, str]], Request] = InCluster,
    clock: Clock | None = None,
) -> int:
    with interruptible():
        try:
            ending = work(Api(connect(environment), clock or Clock()), environment)
        except (Exception, Interrupted) as error:
            message = termination_message("The check did not finish.", [to_json(finding_for_exception(error, ""))])
            ending = Ending(failed=True, message=message)
        Path(environment[TERMINATION_LOG_VARIABLE]).write_text(ending.message, encoding="utf-8")
    print(ending.message, file=sys.stderr)
    return int(ending.failed)


def finding_for_exception(error: BaseException, path: str) -> Finding:
    """The finding for the exception that ended a run."""
    if isinstance(error, Interrupted):
        return finding("validation-interrupted", path)
    if isinstance(error, ApiError):
        return finding("kubernetes-api-error", path, str(error))
    traceback.print_exception(error)
    return finding("validator-crashed", path, f"{type(error).__name__}: {error}"[:400])
