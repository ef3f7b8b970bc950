"""Reads arguments from Pulumi's wire format into what a Python program would have passed.

The SDK's own reader makes a whole argument secret for one secret inside it. The groups' names and sizes must stay
plain, because they decide which resources exist.
"""

from importlib import import_module
from typing import Any

import pulumi
from google.protobuf.struct_pb2 import ListValue, Struct
from pulumi import Output
from pulumi.resource import DependencyResource
from pulumi.runtime import rpc

from ..resources.pulumi_internals import output_of

# The SDK that has the class of a cluster, by the start of the cluster's type.
_SDKS = {"aws": "pulumi_aws", "eks": "pulumi_eks"}


def read(value: Any) -> Any:
    if isinstance(value, ListValue):
        return [read(item) for item in value.items()]
    if isinstance(value, Struct):
        # A protobuf map has no order, and a different one in each process.
        return _read_mapping({key: value[key] for key in sorted(value.keys())})
    if value == rpc.UNKNOWN:
        return output_of(None, is_known=False)
    # Protobuf has no integers.
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _read_mapping(fields: dict[str, Any]) -> Any:
    match fields.get(rpc._special_sig_key):
        case rpc._special_secret_sig:
            return Output.secret(read(fields["value"]))
        case rpc._special_output_value_sig:
            return _read_output(fields)
        case rpc._special_resource_sig:
            return _read_resource(fields["urn"])
    return {key: read(item) for key, item in fields.items()}


def _read_output(fields: dict[str, Any]) -> Any:
    is_known, is_secret = "value" in fields, bool(fields.get("secret"))
    value, dependencies = read(fields.get("value")), read(fields.get("dependencies")) or []
    # YAML and Go wrap values that the user never made an Output.
    if is_known and not is_secret and (not dependencies or isinstance(value, pulumi.Resource)):
        return value
    resources = [DependencyResource(urn) for urn in dependencies]
    return output_of(value, is_known=is_known, is_secret=is_secret, resources=resources)


def _read_resource(urn: str) -> pulumi.Resource:
    """The version of the caller's SDK is left out: with a newer one than ours, Pulumi would give only the id."""
    package = urn.split("::")[2].rpartition("$")[2].partition(":")[0]
    if package in _SDKS:
        import_module(_SDKS[package])
    reference = Struct()
    reference["urn"] = urn
    resource = rpc.deserialize_resource(reference)
    return resource if isinstance(resource, pulumi.Resource) else DependencyResource(urn)
