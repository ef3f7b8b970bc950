"""Upgrading the library must never replace or roll a node group.

A difference here means that it would. The snapshot may gain entries; one that exists changes only together with an
alias or a default that keeps deployed stacks as they are. UPDATE_SNAPSHOT=1 rewrites it.
"""

import json
import os
from pathlib import Path

import pytest

import eks_gpu
from eks_gpu.catalog.gpus import SERIES
from eks_gpu.catalog.instances import CATALOG
from eks_gpu.planning.efa import interfaces

from .mocks import decoded, run

SNAPSHOT = Path(__file__).with_name("stored_format.json")
G5 = {"instance_types": ["g5.xlarge"]}
CUSTOM = {
    **G5,
    "image_id": "ami-0custom",
    "taints": ["b=2:NoExecute", "a"],
    "labels": {"team": "x"},
    "local_nvme": True,
}
GROUPS = {
    "al2": {**G5, "ami": "al2", "local_nvme": True, "user_data": "#!/bin/bash\necho é\n"},
    "al2023": G5,
    "al2023-shared": {**G5, "mps": 2, "min_size": 0, "max_size": 3, "capacity": "spot", "tags": {"owner": "x"}},
    "bottlerocket": {"instance_types": ["g5g.xlarge"], "ami": "bottlerocket", "fips": True, "release": "1.62.1"},
    "bottlerocket-shared": {
        "instance_types": ["p4d.24xlarge"],
        "ami": "bottlerocket",
        "mig": "1g.5gb",
        "time_slicing": 2,
        "local_nvme": True,
        "user_data": "[settings.kernel.sysctl]\n'vm.max_map_count' = '262144'\n",
    },
    "ubuntu": {**G5, "ami": "ubuntu", "time_slicing": 4, "driver_version": "580.173.02"},
    "custom-al2": {**CUSTOM, "ami": "al2"},
    "custom-al2023": CUSTOM,
    "custom-bottlerocket": {**CUSTOM, "ami": "bottlerocket"},
    "block": {
        "instance_types": ["p5.48xlarge"],
        "capacity": "capacity-block",
        "reservation_id": "cr-0block",
        "efa": True,
        "kms_key_id": "arn:aws:kms:us-west-2:111122223333:key/k",
    },
    "placed": {"instance_types": ["g6e.24xlarge"], "efa": True, "placement_group": True, "imds_hop_limit": 2},
}


def program():
    eks_gpu.GpuFleet("gpu", cluster="ml", node_groups=GROUPS, metrics=True, preflight=False)
    eks_gpu.GpuNodeGroup("solo", cluster="ml", **G5, preflight=False)
    eks_gpu.GpuValidation("foreign", cluster="ml", node_selector={"pool": "gpu"})


@pytest.fixture(scope="module")
def stored():
    recording = run(program)
    node_groups = recording.inputs("NodeGroup")
    kubernetes = [each.inputs for each in recording.resources if each.typ.startswith("kubernetes:")]
    found = {
        "urns": sorted(recording.urns),
        "generations": {
            group["labels"]["eks-gpu/group"]: group["labels"]["eks-gpu/generation"] for group in node_groups.values()
        },
        "kubernetes_names": sorted(
            {f"{each['kind']}/{each['metadata']['name']}" for each in kubernetes if "name" in each.get("metadata", {})}
        ),
        "launch_templates": {name: decoded(inputs) for name, inputs in recording.inputs("LaunchTemplate").items()},
        "node_groups": node_groups,
        "roles": {
            name: inputs["namePrefix"] for name, inputs in recording.inputs("Role").items() if "namePrefix" in inputs
        },
        "efa_security_groups": recording.inputs("SecurityGroup"),
        "placement_groups": recording.inputs("PlacementGroup"),
        # What a refresh of the catalog could change in a launch template.
        "efa_layouts": {
            name: " ".join(f"{each.card}.{each.device}{'e' * each.efa}" for each in interfaces(instance))
            for name, instance in CATALOG.items()
            if instance.efa_interfaces
        },
        "mig_keys": {name: series.mig_key for name, series in SERIES.items() if series.mig_key},
    }
    if os.environ.get("UPDATE_SNAPSHOT"):
        SNAPSHOT.write_text(json.dumps(found, indent=1, sort_keys=True) + "\n")
    return found


@pytest.mark.parametrize(
    "part",
    [
        "urns",
        "generations",
        "kubernetes_names",
        "launch_templates",
        "node_groups",
        "roles",
        "efa_security_groups",
        "placement_groups",
        "efa_layouts",
        "mig_keys",
    ],
)
def test_nothing_that_would_touch_deployed_nodes_has_changed(stored, part):
    assert stored[part]
    assert stored[part] == json.loads(SNAPSHOT.read_text())[part]
