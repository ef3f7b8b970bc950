"""Every argument, given as a secret, either stays secret in all that is registered, or is refused."""

import base64
import json
import re

import pulumi
import pytest

from eks_gpu import ConfigError, GpuFleet, GpuNodeGroup, GpuNodePool, GpuValidation
from eks_gpu.config.args import GpuNodeGroupArgs, GpuNodePoolArgs, GpuValidationArgs
from eks_gpu.config.keys import sections_of
from eks_gpu.resources.resolve.stack_state import StackState
from eks_gpu.testing import Mocks

SECRET = "hunter2"
IAM = "arn:aws:iam::111122223333"
G5 = {"instance_types": ["g5.xlarge"]}
VALID = {
    "image_id": f"ami-{SECRET}",
    "reservation_id": f"cr-{SECRET}",
    "subnet_ids": f"subnet-{SECRET}",
    "security_group_ids": f"sg-{SECRET}",
    "disk_snapshot_id": f"snap-{SECRET}",
    "node_role_arn": f"{IAM}:role/{SECRET}",
    "controller_role_arn": f"{IAM}:role/{SECRET}",
    "node_policy_arns": f"{IAM}:policy/{SECRET}",
    "user_data": f"#!/bin/bash\necho {SECRET}",
}
NEEDS = {"disk_snapshot_id": {"ami": "bottlerocket"}, "operator": {"ami": "ubuntu"}}
COMPONENTS = {
    GpuNodeGroup: (GpuNodeGroupArgs, G5),
    GpuNodePool: (GpuNodePoolArgs, G5),
    GpuValidation: (GpuValidationArgs, {"node_selector": {"team": "ml"}}),
}
# What the manual promises to keep secret. Refusing these would be safe, but would break programs.
KEPT = {
    GpuNodeGroup: {"user_data", "kms_key_id", "validation.revision", "operator.values"},
    GpuNodePool: {"kms_key_id", "validation.revision", "operator.values"},
    GpuValidation: {"cluster", "validation.revision"},
}


class Recording(Mocks):
    """Keeps the text of each name, id and input that does not arrive as a secret."""

    def __init__(self):
        super().__init__()
        self.plain = []

    def new_resource(self, args):
        inputs = json.loads(json.dumps(args.inputs), object_hook=lambda each: None if is_wrapper(each) else each)
        user_data = base64.b64decode(inputs.get("userData") or "").decode()
        self.plain.append(json.dumps([args.name, args.resource_id, inputs, user_data]))
        return super().new_resource(args)


def is_wrapper(value):
    return value.get("4dabf18193072939515e22adb298388d") == "1b47061264138c4ac30d75fd1eb44270"


def fields_of(kind):
    sections = sections_of(kind)
    for name in ("cluster", *kind.__annotations__):
        yield from (f"{name}.{inner}" for inner in sections[name].__annotations__) if name in sections else [name]


def deploy(mocks, component, field, shape):
    """The codes of the refusal, if there is one."""
    name, _, inner = field.partition(".")

    def program():
        value = shape(pulumi.Output.secret(VALID.get(name, SECRET)))
        arguments = {"cluster": "ml", **COMPONENTS[component][1], **NEEDS.get(name, {})}
        component("a", **arguments | {name: {inner: value} if inner else value})

    try:
        mocks.run(program)
    except ConfigError as refusal:
        assert SECRET not in str(refusal), field
        return {each.code for each in refusal.findings}
    return None


@pytest.mark.parametrize("component", COMPONENTS)
def test_every_argument_stays_secret_or_is_refused(component, monkeypatch):
    said, kept = [], set()
    monkeypatch.setattr(pulumi.log, "warn", lambda text, *_: said.append(text))
    for field in fields_of(COMPONENTS[component][0]):
        for shape in (lambda one: one, lambda one: [one], lambda one: {"key": one}):
            mocks = Recording()
            codes = deploy(mocks, component, field, shape)
            assert [text for text in (*mocks.plain, *said) if SECRET in text] == [], field
            if codes is None:
                kept.add(field)
                break
            if "secret-in-state" in codes:
                assert not any(each.typ.startswith("aws:") for each in mocks.resources), field
                break
    assert kept == KEPT[component]


def test_a_secret_that_is_no_valid_value_is_not_quoted():
    with pytest.raises(ConfigError, match=r"\[secret\] is not a role's ARN"):
        Mocks().run(lambda: GpuNodeGroup("a", cluster="ml", **G5, node_role_arn=pulumi.Output.secret(SECRET)))


@pytest.mark.parametrize(
    ("owner", "groups", "severity"),
    [(SECRET, "a", "warning"), ("another", "a", "error"), (SECRET, "ab", "error")],
    ids=["unchanged", "changed", "new group"],
)
def test_only_a_secret_that_the_state_already_has_for_those_groups_is_let_through(monkeypatch, owner, groups, severity):
    def program(names, tag):
        GpuFleet("gpu", cluster="ml", node_groups=dict.fromkeys(names, G5), tags={"owner": tag, "plain": "x"})

    first, said = Mocks(), []
    first.run(lambda: program("a", SECRET))

    async def saved(self, **_):
        return {each.typ + each.name: {"type": each.typ, "outputs": each.inputs} for each in first.resources}

    monkeypatch.setattr(StackState, "read", saved)
    monkeypatch.setattr(pulumi.log, "warn", lambda text, *_: said.append(text))
    try:
        Mocks().run(lambda: program(groups, pulumi.Output.secret(owner)))
    except ConfigError as refusal:
        said.append(str(refusal))
    assert re.findall(r"(\w+) secret-in-state at tags\n  The tag '(\w+)'", "".join(said)) == [(severity, "owner")]
