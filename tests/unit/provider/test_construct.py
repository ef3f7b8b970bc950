"""Arguments as they come from another language give what they give in Python."""

import pytest
from google.protobuf.struct_pb2 import Struct
from pulumi import ResourceOptions
from pulumi.runtime import rpc

import eks_gpu
from eks_gpu.config.spelling import camel
from eks_gpu.provider import server, wire_format
from eks_gpu.resources.pulumi_internals import is_output_known, is_secret, resources_behind
from tests.unit.resources.mocks import run
from tests.unit.resources.stored_format.programs import GROUPS

from .test_schema import SCHEMA

UNSORTED = {"z": "1", "m": "2", "a": "3"}
FLEETS = {
    "groups": {
        "node_groups": {name: GROUPS[name] | {"labels": UNSORTED, "tags": UNSORTED} for name in reversed(GROUPS)}
    },
    "pools": {
        "node_pools": {
            "z": {"instance_types": ["g6"], "labels": UNSORTED, "ami": "bottlerocket", "time_slicing": 2},
            "m": {"instance_types": ["g6"], "labels": UNSORTED, "provisioner": "auto-mode"},
            "a": {"instance_types": ["g5"], "labels": UNSORTED, "ami": "ubuntu"},
        },
        "operator": {"values": {"operator": {"replicas": 2, "annotations": UNSORTED}}},
        "registry_mirrors": {"public.ecr.aws": "mirror.example/ecr", "nvcr.io": "mirror.example/nvcr"},
        "tags": UNSORTED,
    },
}


def from_the_wire(values):
    wire = Struct()
    wire.update(values)
    return wire_format.read(wire)


def as_an_sdk_sends(fields, properties):
    """In camelCase, with the schema's defaults."""
    defaults = {key: each["default"] for key, each in properties.items() if "default" in each}
    return defaults | {camel(key): value for key, value in fields.items()}


def construct(kind, values):
    return server.construct(f"eks-gpu:index:{kind}", "gpu", from_the_wire(values), ResourceOptions())


@pytest.mark.parametrize("name", FLEETS)
def test_a_fleet_declares_the_same_resources_as_from_python(name):
    sent = as_an_sdk_sends(FLEETS[name], SCHEMA["resources"]["eks-gpu:index:GpuFleet"]["inputProperties"])
    for section, kind in (("nodeGroups", "NodeGroup"), ("nodePools", "NodePool")):
        properties = SCHEMA["types"][f"eks-gpu:index:{kind}"]["properties"]
        sent[section] = {key: as_an_sdk_sends(each, properties) for key, each in sent.get(section, {}).items()}

    def declared(program):
        mocks = eks_gpu.testing.Mocks()
        mocks.run(program)
        return {(each.typ, each.name): each.inputs for each in mocks.resources}

    from_python = declared(lambda: eks_gpu.GpuFleet("gpu", cluster="ml", **FLEETS[name]))
    assert len(from_python) > 20
    assert declared(lambda: construct("GpuFleet", sent | {"cluster": "ml"})) == from_python


@pytest.mark.parametrize(
    ("runtime", "path"),
    [
        ("nodejs", "nodeGroups.a.diskSize"),
        ("{name: go, options: {binary: program}}", "NodeGroups.a.DiskSize"),
        ("python", "node_groups.a.disk_size"),
    ],
)
def test_a_refusal_is_in_the_spelling_of_the_programs_language(runtime, path, tmp_path, monkeypatch):
    (tmp_path / "Pulumi.yaml").write_text(f"name: project\nruntime: {runtime}\n")
    monkeypatch.chdir(tmp_path)
    fleet = {"cluster": "ml", "nodeGroups": {"a": {"instanceTypes": ["g6.xlarge"], "diskSize": -1}}}
    with pytest.raises(eks_gpu.ConfigError) as refusal:
        run(lambda: construct("GpuFleet", fleet))
    assert [found.path for found in refusal.value.findings] == [path]


def test_a_missing_cluster_is_refused():
    with pytest.raises(eks_gpu.ConfigError, match="This is not a cluster"):
        run(lambda: construct("GpuNodeGroup", {"instanceTypes": ["g6.xlarge"]}))


def test_a_secret_or_an_unknown_stays_where_it_is():
    secret = {rpc._special_sig_key: rpc._special_secret_sig, "value": "hunter2"}
    output = {rpc._special_sig_key: rpc._special_output_value_sig}
    group = {
        "size": output | {"value": 2},
        "secret": secret,
        "unknown": [rpc.UNKNOWN, output],
        "dependent": output | {"value": ["a", secret], "dependencies": ["urn:pulumi:stack::project::a:b:C::name"]},
    }
    seen = []

    async def program():
        read = from_the_wire({"a": group})["a"]
        seen.extend([repr(read["size"]), await is_secret(read["secret"]), await is_secret(read["dependent"])])
        seen.extend([await is_output_known(each) for each in read["unknown"]])
        seen.append(len(await resources_behind(read["dependent"])))

    run(program)
    assert seen == ["2", True, True, False, False, 1]
