"""Loads the parts of the provider SDKs that every fleet uses."""

import gc
from functools import cache

import pulumi_aws as aws
import pulumi_kubernetes as k8s


@cache
def load() -> None:
    """They are some 200,000 objects that live as long as the process, and every full garbage collection would
    walk them again: a fifth of a preview's time. So they are frozen, once in a process.
    """
    collecting = gc.isenabled()
    gc.disable()
    try:
        _ = (aws.ec2.LaunchTemplate, aws.eks.NodeGroup, k8s.core.v1.Namespace, k8s.batch.v1.Job)
        gc.freeze()
    finally:
        if collecting:
            gc.enable()
