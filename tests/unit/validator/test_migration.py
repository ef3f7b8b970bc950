"""Which pass of an earlier release a new Job takes over."""

import json
from dataclasses import replace

import pytest

from eks_gpu.kube.api import Api, Response
from eks_gpu.validator.job.migration import take_over_pass

from .fake_cluster import SPEC, START, stamp

POOL = replace(SPEC, trial_pool="train-trial", canary=True, node_group=None)


def job(number, spec, status=None, *, template="first", is_released=False):
    fields = {name: value for name, value in vars(spec).items() if not (is_released and name == "settings")}
    container = {"env": [{"name": "EKS_GPU_SPEC", "value": json.dumps(fields)}]}
    pod = {"metadata": {"annotations": {"eks-gpu/fingerprint": template}}, "spec": {"containers": [container]}}
    report = {"eks-gpu/report": json.dumps({"status": status, "nodes": [], "findings": []})} if status else {}
    metadata = {"uid": str(number), "creationTimestamp": stamp(START + number), "annotations": report}
    return {"metadata": metadata, "spec": {"template": pod}}


@pytest.mark.parametrize(
    ("spec", "failed", "is_taken"),
    [
        (POOL, job(2, POOL, "failed", template="second"), True),
        (POOL, job(2, replace(POOL, min_cuda_version="13.0"), "failed"), True),
        (POOL, job(2, POOL, "failed"), False),
        # A group's Job has failed on the very nodes that serve.
        (SPEC, job(2, replace(SPEC, min_cuda_version="13.0"), "failed"), False),
    ],
)
def test_a_pools_pass_outlasts_the_failure_of_a_change_that_was_taken_back(spec, failed, is_taken):
    jobs = [job(1, spec, "passed", is_released=True), failed, job(3, spec)]

    def answer(_method, path, _body):
        return Response(200, json.dumps({"items": jobs if "/jobs" in path else []}).encode())

    assert bool(take_over_pass(Api(answer, clock=None), jobs[-1], spec)) == is_taken
