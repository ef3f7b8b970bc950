"""The validator's manifests for the baseline, `direct.py`. It gets them as data, so it pays for no import of ours."""

from eks_gpu.contract.spec import Spec, dumps
from eks_gpu.planning.model import PlannedController
from eks_gpu.pod_code import binary_data
from eks_gpu.resources.validator import rights, workloads
from eks_gpu.validator.pod import namespace_labels

PYTHON = "public.ecr.aws/docker/library/python:3.13-slim"
TOLERATIONS = [{"key": "nvidia.com/gpu", "operator": "Exists"}]
GENERAL = Spec("fleet", {"eks-gpu/fleet": "direct"}, "checks", PYTHON, "probe", 900)


def for_baseline(kind, names):
    controller = PlannedController(GENERAL, (), (), admits_nodes=False, serves_pools=False, health={})
    return {
        "namespaceLabels": namespace_labels("restricted"),
        "code": binary_data(),
        "spec": dumps(GENERAL),
        "controller": workloads.deployment_spec(controller, code_config_map="validator", priority_class="gate"),
        "rules": {
            "jobNamespace": rights.JOB_NAMESPACE_RULES,
            "jobCluster": rights.JOB_CLUSTER_RULES + rights.RECORD_RULES,
            "controllerNamespace": rights.CONTROLLER_NAMESPACE_RULES,
            "controllerCluster": rights.CONTROLLER_CLUSTER_RULES,
            "events": rights.NODE_EVENT_RULES,
            "logs": rights.LOG_RULES,
            "canaryNamespace": rights.CANARY_NAMESPACE_RULES,
            "canaryCluster": rights.CANARY_CLUSTER_RULES,
            "pools": rights.POOL_RULES,
        },
        "policies": {
            "nodes": rights.node_policy("checks", {}),
            "pods": rights.pod_policy("checks"),
            "claims": rights.replacement_policy("checks", "direct"),
            "held": rights.held_node_policy("checks", "direct", []),
            "canary": rights.canary_policy("checks", "direct"),
        },
        "members": {name: _for_member(kind, name) for name in names},
    }


def _for_member(kind, name):
    """The baseline puts the node group's physical name in the place of PHYSICAL-NAME."""
    label, node_group = ("example.com/canary", None) if kind == "pools" else ("example.com/group", "PHYSICAL-NAME")
    spec = Spec(name, {label: name}, "checks", PYTHON, "probe", 900, node_group=node_group, tolerations=TOLERATIONS)
    job = workloads.job_spec(
        spec,
        image=PYTHON,
        code_config_map="validator",
        priority_class="validator",
        tolerations=TOLERATIONS,
        annotations={"eks-gpu/expected-nodes": "1"},
    )
    return {
        "job": job,
        "watcher": workloads.watcher_spec(GENERAL, name, "validator"),
        "trialRules": rights.trial_pool_rules(f"{name}-trial"),
    }
