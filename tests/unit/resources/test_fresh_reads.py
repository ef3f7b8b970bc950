"""Members share a read of the same object, but never one that was sent before they asked."""

import asyncio
import json
import threading
import time
from types import SimpleNamespace

import pytest

from eks_gpu.kube.api import Api, ApiError, Clock, Response
from eks_gpu.planning.provision.needed_objects import Needed
from eks_gpu.resources.provision.fresh_reads import FreshReads
from eks_gpu.resources.provision.liveness import wait_until_ready
from eks_gpu.resources.resolve.live_karpenter import SiteReader

THERE = Response(200, json.dumps({"metadata": {}}).encode())
GONE = Response(404, b"")


def api_that_answers(answer):
    paths = []

    def request(method, path, body):
        paths.append(path)
        return answer(path)

    return Api(request, Clock(), attempts=1), paths


def test_members_that_check_together_read_the_shared_object_once_and_each_learns_of_its_own():
    api, paths = api_that_answers(lambda path: GONE if path.endswith("/own-7") else THERE)
    reads = FreshReads()

    async def check_all():
        needs = [[Needed("ConfigMap", name, "ns") for name in ("code", f"own-{number}")] for number in range(30)]
        # No member gets a turn until every member has asked.
        reads.turns = asyncio.Semaphore(0)
        checks = asyncio.gather(*(wait_until_ready(api, reads, needed, 0) for needed in needs))
        await asyncio.sleep(0)
        reads.turns.release()
        return await checks

    found = asyncio.run(check_all())

    assert len(paths) == len(set(paths)) == 31
    assert [(number, each.code) for number, own in enumerate(found) for each in own] == [(7, "object-missing")]


@pytest.mark.parametrize("reader", ["liveness", "karpenter"])
def test_a_program_that_is_stopped_does_not_wait_for_a_silent_server(reader):
    is_asked, is_over, gave_up, threads = threading.Event(), threading.Event(), [], []

    def stay_silent(_):
        threads.append(threading.current_thread())
        is_asked.set()
        gave_up.append(not is_over.wait(3))
        return GONE

    api, _ = api_that_answers(stay_silent)

    async def open_api():
        return api

    async def start_and_stop():
        state = SimpleNamespace(environment=SimpleNamespace(keeps_objects=True))
        reading = asyncio.ensure_future(
            wait_until_ready(api, FreshReads(), [Needed("NodePool", "a")], 0)
            if reader == "liveness"
            else SiteReader(None, SimpleNamespace(open=open_api), None, state)._from_cluster(None)
        )
        assert await asyncio.to_thread(is_asked.wait, 10)
        reading.cancel()

    try:
        asyncio.run(start_and_stop())
        # Python joins every other thread at exit.
        assert not gave_up and all(each.daemon for each in threads)
    finally:
        is_over.set()


def test_a_member_that_asks_while_a_read_is_on_its_way_gets_a_new_one():
    answers, times = iter([THERE, GONE]), []
    api, _ = api_that_answers(lambda _: times.append(time.perf_counter()) or next(answers))
    reads = FreshReads()

    assert reads.read(api, "/code", time.perf_counter()) is not None
    assert reads.read(api, "/code", times[0]) is None


def test_a_failure_reaches_all_who_had_asked_and_nobody_who_asks_later():
    answers = iter([Response(500, b"down"), THERE])
    api, _ = api_that_answers(lambda _: next(answers))
    reads, asked_at = FreshReads(), time.perf_counter()

    for _ in range(2):
        with pytest.raises(ApiError, match="down"):
            reads.read(api, "/code", asked_at)
    assert reads.read(api, "/code", time.perf_counter()) is not None
