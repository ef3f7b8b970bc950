"""The schema from which Pulumi generates the SDKs of other languages."""

import json

import pytest

import eks_gpu
from eks_gpu.config.spelling import camel
from eks_gpu.provider.server import COMPONENTS
from scripts import package_schema

SCHEMA = json.loads(package_schema.FILE.read_text(encoding="utf-8"))
GROUP = SCHEMA["resources"]["eks-gpu:index:GpuNodeGroup"]


def test_the_schema_is_current():
    assert package_schema.FILE.read_text(encoding="utf-8") == package_schema.render(), "run make generate"
    assert SCHEMA["resources"].keys() == COMPONENTS.keys()


@pytest.mark.parametrize("name", ["GpuFleet", "GpuNodeGroup", "GpuNodePool", "GpuValidation"])
def test_a_component_has_every_argument_with_its_meaning(name):
    declared = getattr(eks_gpu, "FleetArgs" if name == "GpuFleet" else f"{name}Args").__annotations__
    resource = SCHEMA["resources"][f"eks-gpu:index:{name}"]
    assert resource["inputProperties"].keys() == {"cluster", *map(camel, declared)}
    assert all(
        each["description"] for each in (*resource["inputProperties"].values(), *resource["properties"].values())
    )


def test_defaults_enums_and_what_may_be_an_output_come_from_the_declarations():
    inputs = GROUP["inputProperties"]
    assert GROUP["requiredInputs"] == ["cluster", "instanceTypes"]
    assert (inputs["diskSize"]["default"], inputs["capacity"]["default"]) == (200, "on-demand")
    choices = SCHEMA["types"][inputs["capacity"]["$ref"].removeprefix("#/types/")]["enum"]
    assert {"name": "CapacityBlock", "value": "capacity-block"} in choices
    assert inputs["instanceTypes"]["plain"] and inputs["tags"]["plain"]
    assert not any("plain" in each for each in (inputs["subnetIds"], inputs["tags"]["additionalProperties"]))
    assert "`desiredSize`" in inputs["maxSize"]["description"]


def test_a_report_promises_only_what_a_validation_gives():
    assert not {"nodeGroup", "commands"} & SCHEMA["types"]["eks-gpu:index:NodeReport"]["properties"].keys()
