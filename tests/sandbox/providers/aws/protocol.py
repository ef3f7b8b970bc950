"""The part of Terraform's plugin protocol 5 that the bridge uses. A field's number is its position; `-` skips one."""

from google.protobuf import descriptor_pb2, descriptor_pool, message_factory

MESSAGES = {
    "Empty": "",
    "Value": "bytes:msgpack",
    "Step": "string:attribute",
    "Path": "Step[]:steps",
    "Diagnostic": "int32:severity string:summary string:detail",
    "Attribute": "string:name bytes:type - bool:required bool:optional bool:computed bool:sensitive",
    "NestedBlock": "string:name Block:block int32:nesting",
    "Block": "- Attribute[]:attributes NestedBlock[]:blocks",
    "Schema": "- Block:block",
    "NamedSchema": "string:name bytes:schema",
    "Schemas": "bytes:provider NamedSchema[]:resources NamedSchema[]:data_sources Diagnostic[]:diagnostics",
    "Configuration": "string:terraform_version Value:config",
    "Verdict": "Diagnostic[]:diagnostics",
    "Config": "string:type_name Value:config",
    "Change": "string:type_name Value:prior Value:wanted Value:config bytes:private",
    "Plan": "Value:state Path[]:requires_replace bytes:private Diagnostic[]:diagnostics",
    "Applied": "Value:state bytes:private Diagnostic[]:diagnostics",
    "Current": "string:type_name Value:state bytes:private",
    "Found": "Value:state Diagnostic[]:diagnostics bytes:private",
    "Import": "string:type_name string:id",
    "Imported": "Current[]:resources Diagnostic[]:diagnostics",
}
CALLS = {
    "GetSchema": ("Empty", "Schemas"),
    "Configure": ("Configuration", "Verdict"),
    "ValidateResourceTypeConfig": ("Config", "Verdict"),
    "ValidateDataSourceConfig": ("Config", "Verdict"),
    "PlanResourceChange": ("Change", "Plan"),
    "ApplyResourceChange": ("Change", "Applied"),
    "ReadResource": ("Current", "Found"),
    "ImportResourceState": ("Import", "Imported"),
    "ReadDataSource": ("Config", "Found"),
}
ERROR = 1
NESTING = {2: "list", 3: "set"}


def _build():
    Field = descriptor_pb2.FieldDescriptorProto
    file = descriptor_pb2.FileDescriptorProto(name="tfplugin5.proto", syntax="proto3")
    for name, fields in MESSAGES.items():
        message = file.message_type.add(name=name)
        for number, declaration in enumerate(fields.split(), 1):
            if declaration == "-":
                continue
            kind, field_name = declaration.split(":")
            label = Field.LABEL_REPEATED if kind.endswith("[]") else Field.LABEL_OPTIONAL
            field = message.field.add(name=field_name, number=number, label=label)
            if (kind := kind.removesuffix("[]")) in MESSAGES:
                field.type, field.type_name = Field.TYPE_MESSAGE, f".{kind}"
            else:
                field.type = Field.Type.Value(f"TYPE_{kind.upper()}")
    pool = descriptor_pool.DescriptorPool()
    pool.Add(file)
    return {name: message_factory.GetMessageClass(pool.FindMessageTypeByName(name)) for name in MESSAGES}


TYPES = _build()
