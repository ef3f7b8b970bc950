"""How `outdated` reads a pool that has no node, or nodes of another Kubernetes version."""

from types import SimpleNamespace

import pytest

from eks_gpu.cli.outdated import karpenter_pools
from eks_gpu.cli.outdated.comparison import compare
from tests.sandbox.aws.images import Images

IMAGES = Images()
ACCOUNT = SimpleNamespace(
    image_name=lambda image_id: IMAGES.by_id[image_id].image.name,
    parameter=lambda name: IMAGES.get_parameter("", {"Name": name})["Parameter"]["Value"],
)


def image(ami_type, kubernetes, index):
    return IMAGES.releases(ami_type, kubernetes)[index].image.id


def pool(topic, operator, *values):
    requirement = {"key": f"karpenter.k8s.aws/{topic}", "operator": operator, "values": list(values)}
    spec = {"requirements": [requirement], "nodeClassRef": {"kind": "EC2NodeClass", "name": "a"}}
    return {"metadata": {"name": "a"}, "spec": {"template": {"spec": spec}}}


def edit(of_pool, selected, running=()):
    api = SimpleNamespace(find=lambda _: {"metadata": {}, "status": {"amis": [{"id": each} for each in selected]}})
    labels = {"node.kubernetes.io/instance-type": "g6.xlarge"}
    claims = [{"metadata": {"labels": labels}, "status": {"imageID": each}} for each in running]
    return compare(ACCOUNT, "a", karpenter_pools._read_pool(ACCOUNT, api, of_pool, {}, claims))[0].edit


@pytest.mark.parametrize(
    ("requirement", "is_for_gpus"),
    [
        (("instance-gpu-count", "Gt", "0"), True),
        (("instance-gpu-name", "In", "l4"), True),
        (("instance-gpu-name", "In", "radeon-pro-v520"), False),
        (("instance-category", "In", "c", "m", "g"), False),
        (("instance-family", "NotIn", "g5"), False),
    ],
)
def test_an_empty_pool_is_listed_if_it_is_meant_for_nvidia_gpus(requirement, is_for_gpus):
    assert karpenter_pools._asks_for_gpus(pool(*requirement)) == is_for_gpus


@pytest.mark.parametrize(("family", "ami_type"), [("g6", "AL2023_x86_64_NVIDIA"), ("g5g", "AL2023_ARM_64_NVIDIA")])
def test_of_an_aliass_images_the_pools_own_architecture_counts(family, ami_type):
    variants = ("AL2023_x86_64_STANDARD", "AL2023_ARM_64_NVIDIA", "AL2023_x86_64_NVIDIA")
    advice = edit(pool("instance-family", "In", family), [image(each, "1.35", 2) for each in variants])
    assert image(ami_type, "1.35", -1) in advice


def test_a_node_of_the_last_kubernetes_version_only_has_to_be_replaced():
    new, old = image("AL2023_x86_64_NVIDIA", "1.35", -1), image("AL2023_x86_64_NVIDIA", "1.34", -2)
    assert edit(pool("instance-family", "In", "g6"), [new], [old]).startswith("wait for Karpenter")
