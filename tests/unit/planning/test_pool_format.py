"""A pool's manifests are a stored format: a difference replaces every node of a deployed pool.

`pool_format.yaml` is what release 0.2.0 sends, and nothing rewrites it.
"""

import json
from dataclasses import replace
from pathlib import Path

import pytest
import yaml

from eks_gpu.planning.facts import LiveNodeClass, LivePool
from tests import releases

from .helpers import built, online_pool, with_karpenter
from .test_pools import EVERY_KIND, objects

SNAPSHOT = Path(__file__).with_name("pool_format.yaml")
RELEASED = yaml.safe_load(SNAPSHOT.read_text())
RECORD = "eks-gpu/record"
# These are updated in place, and Karpenter ignores them. A later release only has to read the earlier record.
FREE_ANNOTATIONS = (RECORD, "eks-gpu/attempt")


def stored(manifests):
    copies = json.loads(json.dumps(manifests))
    for manifest in copies.values():
        for name in FREE_ANNOTATIONS:
            manifest["metadata"]["annotations"].pop(name, None)
        # Nor is a limit part of the template, whose hash alone drifts a node.
        manifest["spec"].get("limits", {}).pop("ephemeral-storage", None)
    return copies


def account_that_runs(manifests):
    """AWS has published newer images since these manifests were sent."""
    (sent,) = (each for kind, each in manifests.items() if kind.endswith("NodeClass"))
    node_class = LiveNodeClass(sent["metadata"]["name"], sent["metadata"]["annotations"][RECORD], sent["spec"])
    pool = LivePool(sent["kind"], node_class, (node_class,), manifests["NodePool"]["metadata"]["annotations"])
    facts = with_karpenter(newest="20270105")
    return replace(facts, pools=replace(facts.pools, live={"a": pool}))


@pytest.mark.parametrize("kind", RELEASED)
def test_a_new_pool_gets_the_released_format(kind):
    assert stored(objects(online_pool(**EVERY_KIND[kind]))) == stored(RELEASED[kind])


@pytest.mark.parametrize("kind", RELEASED)
def test_an_upgrade_leaves_a_released_pool_alone(kind):
    plan = online_pool(account_that_runs(RELEASED[kind]), **EVERY_KIND[kind])
    assert stored(objects(plan)) == stored(RELEASED[kind])
    assert built(plan).provisioning.is_serving and plan.retiring == ()


def test_the_snapshot_is_what_the_release_sends(tmp_path):
    tree = releases.export("0.2.0", tmp_path)
    source = """
import json
from tests.unit.planning.test_pools import EVERY_KIND, objects, online_pool
print(json.dumps({name: objects(online_pool(**fields)) for name, fields in EVERY_KIND.items()}))
"""
    assert json.loads(releases.python(tree, "-c", source)) == RELEASED
