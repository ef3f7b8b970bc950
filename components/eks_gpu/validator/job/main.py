"""The Job that validates a group under `pulumi up`."""

import json
from collections.abc import Mapping
from dataclasses import replace

from ...contract.names import NAMESPACE_VARIABLE, POD_NAME_VARIABLE, SPEC_VARIABLE
from ...contract.report import is_error, to_line
from ...contract.report_text import headline, termination_message
from ...contract.spec import Spec
from ...kube.api import Api, ApiError
from ..ending import Ending
from ..signals import uninterrupted
from .own_job import OwnJob
from .run import validate


def run(api: Api, environment: Mapping[str, str]) -> Ending:
    spec = Spec(**json.loads(environment[SPEC_VARIABLE]))
    job = OwnJob(api, environment[NAMESPACE_VARIABLE], environment[POD_NAME_VARIABLE])
    timeout = int(min(spec.timeout_seconds, job.seconds_left()))
    report = validate(
        api,
        # Someone may have scaled the group below its minimum, so do not wait for more nodes than EKS was asked for.
        replace(spec, timeout_seconds=timeout, min_nodes=min(spec.min_nodes, job.expected_nodes)),
        replaces_older_nodes=job.replaces_older_nodes,
        expected_nodes=job.expected_nodes,
        owner=job.pod_reference,
        on_progress=job.announce,
    )
    print(to_line(report))
    with uninterrupted():
        try:
            job.attach(report)
        except ApiError:
            # After a failure, keep its cause as the message. A pass whose report was lost must fail.
            if not is_error(report):
                raise
    return Ending(failed=is_error(report), message=termination_message(headline(report), report["findings"]))
