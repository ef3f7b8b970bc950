"""Judges a node's driver, toolkit and plugin by their pods and DaemonSets.

A healthy node passes through most of these states while it starts. So each check says how long its state must last
to prove a fault, and sets no limit where the missing part may still come.
"""

import math
import re
from dataclasses import dataclass, replace

from ...contract.findings import Finding, Severity
from ...contract.names import GATE_TAINT, GPU_RESOURCE, HOLD_TAINT, OPT_OUT_LABEL
from ...contract.spec import Spec
from ...contract.version_numbers import numbers
from ...diagnosis.diagnose import finding
from ...kube.api import Json
from ...kube.objects import Container, DaemonSet, Node, Pod
from ...kube.roles import Role
from ...kube.scheduling import awaits_discovery, describe_taint, lasting_taints, selects, serves, serves_after_gate
from ...kube.view import View
from .logs import known_errors, last_line
from .node_object import check_dra_count, check_efa_count, check_gpu_count, check_mig
from .result import CATCH_UP_SECONDS, NO_LIMIT, Wait, wait

# From this release on, Bottlerocket's own plugin can be turned off.
_BUILTIN_PLUGIN_OPTIONAL_SINCE = (1, 63)
# How long a ready node is given for a plugin that the cluster does not show: one on the host, or yet to be installed.
_UNSEEN_PLUGIN_SECONDS = 60
_TAINT_MAY_LIFT_SECONDS = 120
# The kubelet's back-off puts the third restart about a minute after the first crash, and the fifth five minutes.
_RESTARTS_WITH_CAUSE = 3
_RESTARTS_WITHOUT_CAUSE = 5
_REFUSAL_SECONDS = 30
_NEEDED_FOR_GPUS = (Role.DRIVER, Role.TOOLKIT, Role.VALIDATOR, Role.MPS, Role.PLUGIN)


@dataclass(frozen=True)
class SoftwareCheck:
    """Checks the NVIDIA software of one ready node, once."""

    node: Node
    pods: list[Pod]
    spec: Spec
    view: View
    now: float

    def run(self) -> Wait | None:
        """The first problem, in the order in which the parts depend on each other."""
        wrong_count, mig_pending = check_gpu_count(self.node, self.spec), check_mig(self.node, self.spec)
        if found := self._doubled_plugin():
            return found
        if wrong_count and (found := self._untolerated() or self._refused(*_NEEDED_FOR_GPUS)):
            return found
        if found := self._unready(Role.DRIVER) or self._unready(Role.TOOLKIT):
            return found
        if mig_pending:
            # MIG partitioning restarts the device plugin and the MPS daemon, so do not check those yet.
            failing = self._unready(Role.MIG_MANAGER, Role.VALIDATOR, failing_only=True)
            return failing or self._unready(Role.MIG_MANAGER) or mig_pending
        roles = [Role.PLUGIN, Role.MPS]
        # The operator's own validator matters only while GPUs are missing: its test fails on a healthy V100.
        if wrong_count:
            roles.append(Role.VALIDATOR)
        if found := self._unready(*roles):
            return found
        if not self.node.advertised and (found := self._why_no_gpus()):
            return found
        if found := self._outdated_plugin() or wrong_count:
            return found
        if wrong_efa_count := check_efa_count(self.node, self.spec):
            absent = self._untolerated_by(Role.EFA_PLUGIN) or self._refused(Role.EFA_PLUGIN)
            return absent or self._unready(Role.EFA_PLUGIN, failing_only=True) or wrong_efa_count
        return None

    def doubts(self) -> tuple[Finding, ...]:
        """Warnings that keep a node from passing, although they prove no fault."""
        plugins = self._pods(Role.PLUGIN)
        if not (plugins and self.has_builtin_plugin and self._builtin_plugin_may_be_off()):
            return ()
        detail = f"Pod {plugins[0]} is the second, unless the image's own is turned off, which cannot be seen."
        return (replace(finding("device-plugin-doubled", self.node.name, detail), severity=Severity.WARNING),)

    @property
    def dra_devices(self) -> int | None:
        """The GPUs in the node's ResourceSlices. None if they cannot be read, or the node has no use for DRA."""
        if self.node.advertised or self.spec.under_operator is not None:
            return None
        return self.view.dra_devices(self.node.name)

    def _pods(self, *roles: Role) -> list[Pod]:
        return [pod for role in roles for pod in self.pods if pod.role is role and not pod.deleting]

    def _daemon_sets(self, role: Role) -> list[DaemonSet]:
        return [each for each in self.view.daemon_sets() if each.role is role]

    def _serving(self, role: Role) -> list[DaemonSet]:
        return [each for each in self._daemon_sets(role) if serves(each, self.node)]

    @property
    def has_builtin_plugin(self) -> bool:
        if self.spec.builtin_plugin:
            return True
        ships = "Bottlerocket" in self.node.os_image and bool(re.search("nvidia", self.node.os_image, re.I))
        # If the spec says that the image has no plugin, believe it only for releases where the plugin can be off.
        return ships and (self.spec.builtin_plugin is None or not self._builtin_plugin_is_optional)

    @property
    def _builtin_plugin_is_optional(self) -> bool:
        return numbers(self.node.os_image)[:2] >= _BUILTIN_PLUGIN_OPTIONAL_SINCE

    @property
    def _is_under_operator(self) -> bool:
        """Whether a GPU Operator is in charge of the node, or will be once it has labelled it."""
        if self.spec.under_operator is not None:
            return self.spec.under_operator
        return self.node.labels.get(OPT_OUT_LABEL) != "false" and self.view.has_operator()

    @property
    def _labels_may_come(self) -> bool:
        """Whether feature discovery or an operator has yet to add the labels that bring a plugin to the node."""
        if self.spec.under_operator is not None or self._is_under_operator:
            return self._is_under_operator
        needs_labels = any(map(awaits_discovery, self._daemon_sets(Role.PLUGIN)))
        return needs_labels and not self.node.has_pci_label and bool(self._daemon_sets(Role.FEATURE_DISCOVERY))

    def _doubled_plugin(self) -> Wait | None:
        # Count pods by owner, because a DaemonSet that surges has two pods on a node for a moment.
        running = {pod.owner: f"pod {pod}" for pod in self._pods(Role.PLUGIN)}
        coming = (each for each in self._daemon_sets(Role.PLUGIN) if serves_after_gate(each, self.node))
        due = {each.uid: f"DaemonSet {each}" for each in coming}
        builtin = ["the image's own"] if self.has_builtin_plugin and not self._builtin_plugin_may_be_off() else []
        plugins = [*builtin, *(due | running).values()]
        if len(plugins) < 2:
            return None
        grace_seconds = CATCH_UP_SECONDS if len(builtin) + len(running) > 1 else 30
        return wait(
            "device-plugin-doubled", self.node, f"They are {' and '.join(plugins)}.", grace_seconds=grace_seconds
        )

    def _builtin_plugin_may_be_off(self) -> bool:
        return self.spec.builtin_plugin is None and self._builtin_plugin_is_optional

    def _untolerated(self) -> Wait | None:
        # A taint is also how people keep a part off the nodes that do not need it.
        if self.has_builtin_plugin:
            return None
        roles = [Role.PLUGIN]
        plugins = self._pods(Role.PLUGIN)
        if self._is_under_operator and not any(pod.phase == "Running" for pod in plugins):
            roles += [Role.DRIVER, Role.TOOLKIT, Role.VALIDATOR]
        if not plugins and not self._serving(Role.PLUGIN) and not self.node.has_pci_label and self._labels_may_come:
            roles.append(Role.FEATURE_DISCOVERY)
        return next(filter(None, map(self._untolerated_by, roles)), None)

    def _untolerated_by(self, role: Role) -> Wait | None:
        if self._pods(role) or self._serving(role):
            return None
        for daemon_set in self._daemon_sets(role):
            # If discovery labels are still to come, a plugin that selects on none of them is meant for other nodes.
            is_for_other_nodes = role is Role.PLUGIN and not awaits_discovery(daemon_set) and self._labels_may_come
            if is_for_other_nodes or not selects(daemon_set, self.node):
                continue
            taints = lasting_taints(self.node, daemon_set)
            declared = {
                GPU_RESOURCE,
                GATE_TAINT,
                HOLD_TAINT,
                *(toleration.get("key") for toleration in self.spec.tolerations),
            }
            # An unknown taint on a new node may be one that an agent is about to lift.
            certain = any(taint["key"] in declared for taint in taints)
            grace_seconds = CATCH_UP_SECONDS if certain else self._grace_once_ready_for(_TAINT_MAY_LIFT_SECONDS)
            return Wait((_lacks_tolerations(self.node, daemon_set, taints),), grace_seconds)
        return None

    def _refused(self, *roles: Role) -> Wait | None:
        absent = (each for role in roles if not self._pods(role) for each in self._serving(role))
        for daemon_set in absent:
            if refusal := self.view.refusal(daemon_set):
                # After the policy has been fixed, a DaemonSet may take minutes to try again.
                certain = refusal.is_final and refusal.time >= self.view.started
                detail = f"DaemonSet {daemon_set}: {refusal.message}"
                return wait("pod-refused", self.node, detail, grace_seconds=_REFUSAL_SECONDS if certain else NO_LIMIT)
        return None

    def _grace_once_ready_for(self, seconds: float) -> float:
        """A grace period that has no limit until the node has been ready for `seconds`, and is short after that."""
        return CATCH_UP_SECONDS if self.now - self.node.ready_changed >= seconds else NO_LIMIT

    def _unready(self, *roles: Role, failing_only: bool = False) -> Wait | None:
        """Reports an unready pod. A failing pod takes priority, because the others may only be waiting for it."""
        unready = [pod for pod in self._pods(*roles) if not pod.ready]
        for pod in unready:
            if container := next((each for each in pod.containers if each.is_failing), None):
                return self._failing(pod, container)
        if not unready or failing_only:
            return None
        pod = unready[0]
        events = self.view.warnings(pod.namespace, pod.uid)
        source = f"The {pod.role} pod {pod} is not ready."
        # It is normal for the operator's pods to report a missing runtime until its toolkit has restarted containerd.
        grace_seconds = 120 if self._is_under_operator else 10
        return known_errors(events, self.node, self.spec, source=source, grace_seconds=grace_seconds) or wait(
            _failure_code(pod), self.node, f"{source} {last_line(events)}".strip()
        )

    def _failing(self, pod: Pod, container: Container) -> Wait:
        state = f"Init:{container.reason}" if container.init else container.reason
        source = f"The {pod.role} pod {pod} is in {state}."
        crashes = container.state == "terminated" or container.reason == "CrashLoopBackOff"
        texts = [self.view.warnings(pod.namespace, pod.uid), container.message, container.last_message]
        if crashes:
            previous = container.state == "waiting"
            texts.append(self.view.log(pod, container.name, restarts=container.restarts, previous=previous))
        text = "\n".join(texts)
        # A plugin that starts before the operator has labelled the node may crash because it has no driver yet.
        crash_is_expected = self._is_under_operator and not self.node.has_pci_label and pod.role is Role.PLUGIN
        # Or the pod last crashed before its driver was ready, and is in a back-off of up to five minutes.
        lower_parts = [each for each in self._pods(Role.DRIVER, Role.TOOLKIT) if each.ready]
        crash_is_expected |= any(each.ready_changed > container.ended + CATCH_UP_SECONDS for each in lower_parts)
        restarts = 0 if crash_is_expected else container.restarts
        if not crashes:
            grace_seconds = 10.0
        elif restarts >= _RESTARTS_WITH_CAUSE:
            grace_seconds = CATCH_UP_SECONDS
        else:
            grace_seconds = NO_LIMIT
        known = known_errors(text, self.node, self.spec, source=source, grace_seconds=grace_seconds)
        # Ignore a match on the kubelet's generic crash-loop text: it names no cause, and would wait without limit.
        if known and known.codes != (_failure_code(pod),):
            return known
        # Some faults are known only by the pod's line in `kubectl get pods`.
        listing = f"{pod.name} 0/1 {state} {container.restarts}"
        if text.strip():
            source += f' Its last output: "{last_line(text)}".'
        found = known_errors(listing, self.node, self.spec, source=source, grace_seconds=grace_seconds)
        found = found or wait(_failure_code(pod), self.node, source)
        return replace(found, grace_seconds=CATCH_UP_SECONDS) if restarts >= _RESTARTS_WITHOUT_CAUSE else found

    def _why_no_gpus(self) -> Wait | None:
        """Why a node without a failing pod advertises nothing."""
        if plugins := self._pods(Role.PLUGIN):
            pod = plugins[0]
            log = self.view.running_log(pod, self.now - self.node.ready_changed)
            source = f"The device plugin pod {pod} runs but offers no GPU."
            return known_errors(
                log, self.node, self.spec, source=source, grace_seconds=120 if self._is_under_operator else 10
            )
        if self.dra_devices or self._pods(Role.DRA):
            return check_dra_count(self.node, self.spec, self.dra_devices)
        if self.has_builtin_plugin:
            return None
        if due := self._serving(Role.PLUGIN):
            events = last_line(self.view.warnings(due[0].namespace, due[0].uid))
            return wait("device-plugin-failing", self.node, f"DaemonSet {due[0]} has no pod there. {events}".strip())
        if self._labels_may_come:
            return wait("device-plugin-missing", self.node, "No plugin has followed from the node's labels yet.")
        # Our own DaemonSet is created before its nodes are, so there is no point in waiting for it.
        plugin_is_ours = self.spec.under_operator is False
        others = ", ".join(map(str, self._daemon_sets(Role.PLUGIN)[:3]))
        return wait(
            "device-plugin-missing",
            self.node,
            f"It is not selected by {others}." if others else "The cluster has no DaemonSet for one.",
            grace_seconds=CATCH_UP_SECONDS if plugin_is_ours else self._grace_once_ready_for(_UNSEEN_PLUGIN_SECONDS),
        )

    def _outdated_plugin(self) -> Wait | None:
        wanted, plugins = self.spec.plugin_image, self._pods(Role.PLUGIN)
        if self.spec.under_operator and plugins:
            wanted = next((each.image for each in self._serving(Role.PLUGIN)), None)
            version = self.view.operator_plugin_version()
            if wanted and version and not version.startswith("sha256:"):
                wanted = f"{wanted.partition('@')[0].rpartition(':')[0]}:{version}"
        if wanted is None:
            return None
        if not plugins:
            return wait("device-plugin-missing", self.node, "The GPUs that it still lists are a former plugin's.")
        if old := [pod.image for pod in plugins if _tags_differ(pod.image, wanted)]:
            return wait("device-plugin-outdated", self.node, f"It has {old[0]}, not {wanted}.")
        return None


def plugin_up_since(pods: list[Pod]) -> float:
    """Infinite unless the node has a device plugin whose pod is ready."""
    plugins = [pod for pod in pods if pod.role is Role.PLUGIN]
    if not plugins or not all(pod.ready and not pod.deleting for pod in plugins):
        return math.inf
    restarts = (each.ended for pod in plugins for each in pod.containers if each.ended < math.inf)
    return max(*(pod.ready_changed for pod in plugins), *restarts, 0)


def _lacks_tolerations(node: Node, daemon_set: DaemonSet, taints: list[Json]) -> Finding:
    described = ", ".join(map(describe_taint, taints))
    detail = f"The {daemon_set.role} DaemonSet {daemon_set} lacks a toleration for {described}."
    found = finding("taint-not-tolerated", node.name, detail)
    needed = ", ".join(f"{{key: {taint['key']}, operator: Exists, effect: {taint['effect']}}}" for taint in taints)
    return replace(found, fix=f"{found.fix} Its pods need: {needed}.")


def _failure_code(pod: Pod) -> str:
    return "device-plugin-failing" if pod.role is Role.PLUGIN else "gpu-stack-pod-failing"


def _tags_differ(image: str, other: str) -> bool:
    """Compares only the tags, because admission webhooks move images to mirrors, and pin them to digests."""
    tags = [each.partition("@")[0].rpartition("/")[2].partition(":")[2] for each in (image, other)]
    return all(tags) and tags[0] != tags[1]
