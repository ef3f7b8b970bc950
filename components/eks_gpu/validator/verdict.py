"""From the nodes' verdicts to the group's."""

import traceback
from collections import Counter
from dataclasses import dataclass, field, replace

from .api import ApiError
from .diagnosis import finding
from .findings import Finding, Severity, has_errors, to_json
from .progress import Progress
from .report import SCHEMA, NodeReport, Report, Status
from .signals import Interrupted
from .spec import GPU_RESOURCE, Spec


@dataclass
class Group:
    """Every node seen during a run."""

    spec: Spec
    expected: int
    """The size at which the group was started or last seen."""
    nodes: dict[str, Progress] = field(default_factory=dict)
    retiring: int = 0
    """Nodes of an older physical group, which go if this validation succeeds."""

    @property
    def wanted(self) -> int:
        return max(self.expected, self.spec.min_nodes)

    @property
    def joined(self) -> int:
        """Nodes that left may still count, unless the rest are too few to take over from the nodes that would go."""
        counted = [progress for progress in self.nodes.values() if progress.counts]
        present = sum(progress.status != "left" for progress in counted)
        return present if self.retiring and present < self.spec.min_nodes else len(counted)

    @property
    def may_have_shrunk(self) -> bool:
        """Whether an autoscaler can explain the missing nodes, and going on without them is harmless."""
        sound = self.count("passed") + self.count("not-validated")
        return not self.retiring and sound > 0 and self.joined >= self.spec.min_nodes

    def count(self, status: str | None) -> int:
        return sum(progress.status == status for progress in self.nodes.values())

    def describe(self) -> str:
        """One line of progress."""
        waiting = Counter(each.activity for each in self.nodes.values() if each.status is None)
        if self.joined < self.wanted:
            waiting["yet to join"] = self.wanted - self.joined
        parts = [f"{self.count('passed')} of {max(self.wanted, len(self.nodes) - self.count('left'))} nodes passed"]
        parts += [f"{self.count('failed')} failed"] if self.count("failed") else []
        parts += [f"waiting for {count} ({state})" for state, count in sorted(waiting.items())]
        return ", ".join(parts)

    def report(self, *, cut_short: bool = False, trouble: Finding | None = None) -> Report:
        """`cut_short`: the run ended before its deadline. `trouble`: what kept it from looking."""
        spec = self.spec
        nodes = [self.nodes[name] for name in sorted(self.nodes)]
        findings = [trouble] if trouble else []
        findings += [_with_os(each, progress) for progress in nodes for each in progress.findings]
        if self.joined < self.wanted and not cut_short and not trouble:
            code = "group-shrank" if self.may_have_shrunk else "too-few-nodes"
            findings.append(finding(code, spec.name, f"{self.joined} of {self.wanted} joined."))

        status: Status = "not-validated"
        if has_errors(findings) or self.count("failed"):
            status = "failed"
        elif self.count("passed") and self.count("passed") + self.count("left") == len(nodes):
            status = "passed"
        else:
            findings += self._incomplete()
        return {
            "schema": SCHEMA,
            "status": status,
            "group": spec.name,
            "nodes": [_row(progress) for progress in nodes],
            "findings": [to_json(each) for each in findings],
            "truncated": False,
        }

    def _incomplete(self) -> list[Finding]:
        name = self.spec.name
        findings = []
        if self.count("left") == len(self.nodes):
            findings.append(finding("no-nodes", name))
        elif self.spec.read_only:
            findings.append(finding("probes-skipped", name))
        if self.retiring:
            findings.append(finding("would-retire-unvalidated", name, f"Nodes that would go: {self.retiring}."))
        elif self.spec.strict:
            findings.append(finding("validation-incomplete", name))
        return findings


def trouble_from(error: BaseException, path: str) -> Finding:
    """The finding for whatever ended a run."""
    if isinstance(error, Interrupted):
        return finding("validation-interrupted", path)
    if isinstance(error, ApiError):
        return finding("kubernetes-api-error", path, str(error))
    traceback.print_exception(error)
    return finding("validator-crashed", path, f"{type(error).__name__}: {error}"[:400])


def _with_os(found: Finding, progress: Progress) -> Finding:
    """People are often wrong about which image a node runs."""
    os_image = progress.node.os_image
    if found.severity is not Severity.ERROR or os_image in found.message:
        return found
    return replace(found, message=f"{found.message} The node runs {os_image}.")


def _row(progress: Progress) -> NodeReport:
    node, result, claim = progress.node, progress.result, progress.claim
    return {
        "name": node.name,
        "status": progress.status or "not-validated",
        "instance_type": node.instance_type,
        "os_image": node.os_image,
        "resource_name": claim.resource if claim else min(node.gpus, default=GPU_RESOURCE),
        "gpus_advertised": node.advertised,
        "gpus_probed": len(result.gpus) if result and result.outcome != "busy" else 0,
        "gpu_model": result.gpus[0] if result and result.gpus else None,
        "driver_version": (result.driver or None) if result else None,
        "cuda_version": (result.cuda or None) if result else None,
        "codes": [each.code for each in progress.findings],
    }
