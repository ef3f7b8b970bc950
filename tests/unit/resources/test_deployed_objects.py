"""What a program reads of the pools and node groups that are deployed, and how often it says that one has gone."""

import asyncio
from types import SimpleNamespace

import pulumi

from eks_gpu import GpuFleet
from eks_gpu.kube.api import Api, Clock
from eks_gpu.kube.karpenter_objects import CLASS_COLLECTIONS, NODE_POOLS
from eks_gpu.resources.provision.managed import orphans
from eks_gpu.resources.resolve import live_pools
from eks_gpu.resources.resolve.pool_objects import read_pool
from eks_gpu.testing import Mocks


class WithRealIds(Mocks):
    def new_resource(self, args):
        identifier, outputs = super().new_resource(args)
        return outputs["metadata"]["name"] if args.typ.endswith(":NodePool") else identifier, outputs


def deployed(names, *, without=()):
    """Mocks whose cluster has these pools, but for the NodePools whose names end as in `without`."""
    mocks, pools = WithRealIds(), {name: {"instance_types": ["g5.xlarge"]} for name in names}

    # The mocks have no quotas, and a preview would take that for a provider that is not ready.
    mocks.eks_gpu_environment.no_answer = lambda *_, **__: []

    def program():
        GpuFleet("gpu", cluster="ml", node_pools=pools)

    mocks.run(program)
    for kind, collection in {**CLASS_COLLECTIONS, "NodePool": NODE_POOLS}.items():
        for each in mocks.of_type(kind):
            if not each.inputs["metadata"]["name"].endswith(without):
                mocks._cluster.add(collection, each.inputs)
    return mocks, program


def test_a_preview_warns_once_of_a_deleted_node_pool(monkeypatch):
    mocks, program = deployed("a", without="-trial")
    warnings = []
    monkeypatch.setattr(pulumi.log, "warn", lambda text, *_: warnings.append(text))
    monkeypatch.setattr(mocks.eks_gpu_environment, "keeps_objects", True)
    mocks.run(program, preview=True)
    assert " ".join(" ".join(warnings).split()).count("-trial has been deleted") == 1


def test_reading_one_pool_again_gives_what_planning_has_read_and_fetches_nothing_of_the_others(monkeypatch):
    mocks, program = deployed(["mine", "other"])
    planned, answers, read = [], [], live_pools._KarpenterReader.facts

    def facts(reader, *arguments):
        planned.append((reader.identity, (found := read(reader, *arguments))[0].live["mine"]))
        return found

    def request(*arguments):
        answers.append(mocks._cluster(*arguments))
        return answers[-1]

    monkeypatch.setattr(live_pools._KarpenterReader, "facts", facts)
    mocks.run(program, preview=True)
    ((identity, live),) = planned
    assert read_pool(Api(request, Clock()), identity, "mine", live.class_kind) == live
    assert not any(identity.pool_name("other").encode() in each.body for each in answers)


def test_the_orphan_of_a_removed_group_is_found_among_the_names_that_planning_has_listed(monkeypatch):
    kept, removed, described = "gpu-kept-0a1b2c3d-1a2b3c4d-0-x", "gpu-gone-0a1b2c3d-1a2b3c4d-0-x", []

    async def each(_, names):
        described.extend(names)
        return {}

    async def read():
        return {"urn": {}}

    monkeypatch.setattr(orphans, "Lookups", lambda *_: SimpleNamespace(each=each, failures={}))
    monkeypatch.setattr(orphans, "StackState", lambda _: SimpleNamespace(read=read))
    monkeypatch.setattr(orphans, "saved_group_prefixes", lambda _: ("gpu-kept-", "gpu-gone-"))
    monkeypatch.setattr(orphans, "saved_node_groups", lambda _: set())
    identity = SimpleNamespace(group_prefix="gpu-{}-".format)
    scope = SimpleNamespace(identity=identity, component=None, environment=SimpleNamespace(has_saved_state=True))
    facts = SimpleNamespace(cluster=SimpleNamespace(name="ml"), node_group_names=(kept, removed, "system"))
    result = SimpleNamespace(facts=facts, plan=SimpleNamespace(groups=["kept"]))
    asyncio.run(orphans.delete_orphans_of_removed_groups(scope, SimpleNamespace(result=result, report=list)))
    assert described == [removed]
