"""Shortens the wait for GPUs that a node's record already shows to be lost.

A count that is too low has no time limit, because it rises while a node starts. A node that has failed, and on which
nothing has started again lately, gains nothing from that wait.
"""

from dataclasses import replace

from ...kube.objects import Node
from ...validator.checks.gpu_request import GpuRequest
from ...validator.checks.node_state import NodeState
from ...validator.checks.result import Result, Wait
from ...validator.checks.software import SoftwareCheck, plugin_up_since
from ...validator.node_health import Record, read_record

_TOO_FEW_GPUS = {"gpu-count-mismatch", "gpu-unhealthy", "gpus-not-advertised"}
_BOOT_SECONDS = 600
# Feature discovery renews its count once a minute, and a plugin's sidecar may make it reload.
_PLUGIN_START_SECONDS = 120
# A kubelet reports its counts every ten seconds.
_GRACE_SECONDS = 10
# No pod shows that the kubelet has restarted, or a plugin on the host. The node offers no GPU meanwhile.
_UNSEEN_RESTART_SECONDS = 30


def shorten_wait(state: NodeState, software: SoftwareCheck, result: Result | GpuRequest) -> Result | GpuRequest:
    """A `Review`. It changes how long a node may stay as it is, and never what is found there."""
    if not (isinstance(result, Wait) and _TOO_FEW_GPUS.issuperset(result.codes)):
        return result
    node, record = state.node, read_record(state.node)
    if record.verdict != "failed" or not record.is_faulty or _may_be_booting(node, record, software.now):
        return result
    if not software.has_builtin_plugin and software.now - plugin_up_since(software.pods) < _PLUGIN_START_SECONDS:
        return result
    grace_seconds = _GRACE_SECONDS if node.advertised else _UNSEEN_RESTART_SECONDS
    return replace(result, grace_seconds=min(result.grace_seconds, grace_seconds))


def _may_be_booting(node: Node, record: Record, now: float) -> bool:
    """A record has another boot id than its node until the controller has noticed the reboot."""
    is_another_boot = record.boot_id not in ("", node.boot_id)
    return is_another_boot or now - max(node.ready_changed, record.rebooted_at) < _BOOT_SECONDS
