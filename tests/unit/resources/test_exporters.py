"""When the end of an `up` warns of an exporter, and how long it waits to find out."""

import json

import pytest

from eks_gpu.kube.api import Api, Response
from eks_gpu.kube.objects import write_time
from eks_gpu.resources.resolve.exporters import failing_exporters

START = 1_000_000
NO_LIBRARY = 'level=ERROR msg="the libdcgm.so.4 library was not found."'


class Clock:
    time = START

    def now(self):
        return self.time

    def sleep(self, seconds):
        self.time += seconds


def pod(reason=None, *, since=0, container="dcgm-exporter", **metadata):
    """Ready, or else waiting for `reason`. `since` counts from the start of the test."""
    time = write_time(START + since)
    state = {"waiting": {"reason": reason}} if reason else {"running": {}}
    return {
        "metadata": {"namespace": "ns", "name": "exporter-x", "uid": "1", "creationTimestamp": time, **metadata},
        "spec": {"containers": [{"name": container}]},
        "status": {
            "conditions": [{"type": "Ready", "status": str(not reason), "lastTransitionTime": time}],
            "containerStatuses": [{"name": container, "state": state}],
        },
    }


def look(timeline):
    """`timeline` gives the DaemonSet's pods from each second on. Returns the findings and the seconds taken."""
    clock = Clock()

    def request(method, path, body):
        pods = timeline[max(second for second in timeline if START + second <= clock.time)]
        if "/log?" in path:
            return Response(200, NO_LIBRARY.encode())
        status = {"currentNumberScheduled": len(pods), "desiredNumberScheduled": 1}
        items = [{"metadata": {"name": "dcgm-exporter-a"}, "status": status}] if "daemonsets" in path else pods
        return Response(200, json.dumps({"metadata": {}, "items": items}).encode())

    return failing_exporters(Api(request, clock), "ns"), clock.time - START


@pytest.mark.parametrize("container", ["dcgm-exporter", "nvidia-dcgm-exporter"])
def test_a_crash_is_found_although_the_pod_came_late_and_was_ready_for_a_moment(container):
    timeline = {0: [], 2: [pod("ContainerCreating", container=container)], 20: [pod(since=20, container=container)]}
    (found,), _ = look(timeline | {23: [pod("CrashLoopBackOff", container=container)]})
    assert (found.code, found.severity) == ("exporter-failing", "warning")
    assert "CrashLoopBackOff" in found.message and "DISABLE_STARTUP_VALIDATE" in found.fix


def test_an_exporter_that_has_long_run_costs_no_wait_and_other_pods_do_not_count():
    assert look({0: [pod(since=-60), pod("CrashLoopBackOff", container="nvidia-device-plugin")]}) == ([], 0)


def test_a_crashing_pod_that_is_being_replaced_is_not_reported():
    leaving = pod("CrashLoopBackOff", deletionTimestamp=write_time(START))
    assert look({0: [leaving], 2: [], 3: [pod(since=3)]})[0] == []


def test_a_slow_start_is_waited_for_only_briefly_and_a_stuck_one_is_reported():
    assert look({0: [pod("ContainerCreating")]}) == ([], 60)
    assert [found.code for found in look({0: [pod("ContainerCreating", since=-600)]})[0]] == ["exporter-failing"]
