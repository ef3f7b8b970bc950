"""Which values of a key count as secret, when Pulumi says only that the key holds one."""

import pytest

from eks_gpu.config.stack import StackFile
from stacks.config import _secrets

KEY = "eks-gpu:nodeGroups"


@pytest.mark.parametrize(
    ("in_file", "from_an_environment", "expected"),
    [
        ({}, {"kmsKeyId": "key"}, {"kmsKeyId"}),
        ({}, {"validation": {"revision": "1"}}, {"validation"}),
        ({"tags": {"team": "ml"}, "imageId": "ami-1"}, {"nodeRoleArn": "role"}, {"nodeRoleArn"}),
        ({"userData": "plain"}, {"subnetIds": ["subnet-1"]}, {"userData", "subnetIds"}),
        ({"kmsKeyId": "key"}, {"userData": "script", "subnetIds": ["subnet-1"]}, {"userData"}),
    ],
)
def test_a_secret_that_the_stacks_file_does_not_show_is_found(in_file, from_an_environment, expected):
    file = StackFile({KEY: {"a": in_file}}, (), ())
    places = _secrets(KEY, {KEY: {"a": in_file | from_an_environment}}, file)
    assert {field for _, _, field, *_ in places} == expected
