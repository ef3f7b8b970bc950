"""Shortens the wait for GPUs that a node's record already shows to be lost.

A count that is too low has no time limit, because it rises while a node starts. A node that has failed, and on which
nothing is still starting, gains nothing from that wait.
"""

from dataclasses import replace

from ...validator.checks.gpu_request import GpuRequest
from ...validator.checks.node_state import NodeState
from ...validator.checks.result import Result, Wait
from ...validator.checks.software import SoftwareCheck, plugin_up_since
from ...validator.node_health import TOO_FEW_GPUS, Record, has_unnoticed_reboot, read_record

_BOOT_SECONDS = 600
# Feature discovery renews its count once a minute, and a plugin's sidecar may make it reload.
_PLUGIN_START_SECONDS = 120
# A kubelet reports its counts every ten seconds.
_GRACE_SECONDS = 10
# No pod shows that the kubelet has restarted, or a plugin on the host. The node offers no GPU meanwhile.
_UNSEEN_RESTART_SECONDS = 30


def shorten_wait(state: NodeState, software: SoftwareCheck, result: Result | GpuRequest) -> Result | GpuRequest:
    """A `Review`. It changes how long a node may stay as it is, and never what is found there."""
    if not isinstance(result, Wait):
        return result
    node, record = state.node, read_record(state.node)
    # The plugin's log may name the fault that is on record.
    is_known_loss = set(result.codes) <= TOO_FEW_GPUS | {each.code for each in record.hardware_faults}
    if record.verdict != "failed" or not (record.is_faulty and is_known_loss) or _may_be_starting(record, software):
        return result
    # A kubelet's restart mends no hardware. A GPU's reset may, but the plugin must restart for that.
    may_recover_unseen = software.has_builtin_plugin or not record.hardware_faults
    grace_seconds = _UNSEEN_RESTART_SECONDS if may_recover_unseen and not node.advertised else _GRACE_SECONDS
    return replace(result, grace_seconds=min(result.grace_seconds, grace_seconds))


def _may_be_starting(record: Record, software: SoftwareCheck) -> bool:
    """Whether the node or its plugin has started lately, and its GPUs have neither passed nor failed since."""
    if has_unnoticed_reboot(record, software.node):
        return True
    starts = [(max(software.node.ready_changed, record.rebooted_at), _BOOT_SECONDS)]
    if not software.has_builtin_plugin:
        starts.append((plugin_up_since(software.pods), _PLUGIN_START_SECONDS))
    # A low count is also what a start looks like, so the time of such a failure says nothing.
    has_failed_on_count = any(each.code in TOO_FEW_GPUS for each in record.faults)
    judged_at = max(record.passed_at, 0 if has_failed_on_count else record.failed_at)
    return any(started >= judged_at and software.now - started < seconds for started, seconds in starts)
