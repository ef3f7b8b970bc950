"""The Job that runs before the GPU Operator is installed or changed.

The operator takes over every GPU node that has not opted out, so the cluster is checked first.
"""

import json
from collections.abc import Mapping
from dataclasses import replace

from ...contract.findings import Finding, to_json
from ...contract.names import DRIVER_CRD, FLEET_LABEL, OPT_OUT_LABEL, PROFILE_LABEL, SPEC_VARIABLE
from ...contract.report_text import termination_message
from ...contract.spec import OperatorSpec
from ...contract.version_numbers import numbers
from ...diagnosis.diagnose import finding
from ...kube.api import Api, Json
from ...kube.objects import Node, read_node
from ...kube.scheduling import is_condition_taint, is_leaving, is_startup_taint, untolerated
from ...kube.view import cluster_policies
from ..ending import Ending

_RELEASE_ANNOTATION = "meta.helm.sh/release-namespace"
_VERSION_LABEL = "app.kubernetes.io/version"
_CRD_URL = "https://raw.githubusercontent.com/NVIDIA/gpu-operator/{version}/deployments/gpu-operator/crds/{file}.yaml"
_NAMES_IN_COMMAND = 10
# A CPU group that is being created beside this Job may take a moment to show.
_ABSENT_NODE_SECONDS = 10


def run(api: Api, environment: Mapping[str, str]) -> Ending:
    findings = check_operator(api, OperatorSpec(**json.loads(environment[SPEC_VARIABLE])))
    if not findings:
        return Ending(failed=False, message="The GPU Operator can be installed.")
    reports = [to_json(each) for each in findings]
    print(json.dumps({"findings": reports}))
    causes = ", ".join(dict.fromkeys(each.code for each in findings))
    title = f"The GPU Operator was not installed or changed. Cause: {causes}."
    return Ending(failed=True, message=termination_message(title, reports))


def check_operator(api: Api, spec: OperatorSpec) -> list[Finding]:
    """Every reason not to install or change the operator."""
    started = api.clock.now()
    while True:
        nodes = [node for node in api.collect("/api/v1/nodes", read_node) if not is_leaving(node)]
        policies = [each["metadata"] for each in cluster_policies(api)]
        findings = _other_operators(policies, spec) or _stale_crds(api, policies, spec)
        findings += [*_foreign_nodes(nodes, spec), *_other_profiles(nodes, spec)]
        hosts = [node for node in nodes if _can_run_controllers(node, spec)]
        if any(node.ready for node in hosts):
            return findings
        if findings or api.clock.now() - started >= (spec.timeout_seconds if hosts else _ABSENT_NODE_SECONDS):
            return [*findings, finding("operator-needs-cpu-node", "operator")]
        api.clock.sleep(2)


def _other_operators(policies: list[Json], spec: OperatorSpec) -> list[Finding]:
    findings = []
    for policy in policies:
        namespace = (policy.get("annotations") or {}).get(_RELEASE_ANNOTATION)
        if namespace != spec.release_namespace:
            origin = f"a Helm release in {namespace}" if namespace else "something other than Helm"
            detail = f"ClusterPolicy {policy['name']} comes from {origin}."
            findings.append(finding("operator-already-installed", "operator", detail))
    return findings


def _stale_crds(api: Api, our_policies: list[Json], spec: OperatorSpec) -> list[Finding]:
    """Helm's install keeps the CRDs that it finds. Only an upgrade runs the chart's hook that replaces them."""
    needed = spec.crd_fields
    if our_policies:
        installed = (our_policies[0].get("labels") or {}).get(_VERSION_LABEL, "")
        if spec.upgrades_crds and numbers(installed) != numbers(spec.version):
            return []
        # If the release is already installed, block the change only for the CRD that its drivers need.
        needed = {name: field for name, field in needed.items() if name == DRIVER_CRD and spec.profile == "full"}
    stale = [name for name, field in sorted(needed.items()) if _lacks_field(api, name, field)]
    if not stale:
        return []
    found = finding("operator-crds-stale", "operator", f"Older than {spec.version}: {', '.join(stale)}.")
    files = (f"nvidia.com_{name.partition('.')[0]}" for name in stale)
    sources = " ".join(f"-f {_CRD_URL.format(version=spec.version, file=file)}" for file in files)
    return [replace(found, fix=f"{found.fix} The command: kubectl apply --server-side --force-conflicts {sources}")]


def _lacks_field(api: Api, crd: str, field: str) -> bool:
    """False if the CRD does not exist."""
    body = api.call("GET", f"/apis/apiextensions.k8s.io/v1/customresourcedefinitions/{crd}", accept=[404])
    if body is None:
        return False
    stored = next(version for version in json.loads(body)["spec"]["versions"] if version["storage"])
    schema = stored["schema"]["openAPIV3Schema"]
    for key in ("spec", *field.split(".")):
        schema = schema.get("properties", {}).get(key, {})
    return not schema


def _foreign_nodes(nodes: list[Node], spec: OperatorSpec) -> list[Finding]:
    names = sorted(
        node.name for node in nodes if _would_be_taken_over(node) and node.labels.get(FLEET_LABEL) != spec.fleet
    )
    if not names:
        return []
    command = f"kubectl label node {' '.join(names[:_NAMES_IN_COMMAND])} {OPT_OUT_LABEL}=false --overwrite"
    more = f" (and likewise for {len(names) - _NAMES_IN_COMMAND} more)" if len(names) > _NAMES_IN_COMMAND else ""
    findings = [finding("operator-would-take-over", name) for name in names]
    return [replace(each, fix=f"{each.fix} For the present nodes, run: {command}{more}") for each in findings]


def _other_profiles(nodes: list[Node], spec: OperatorSpec) -> list[Finding]:
    return [
        finding("operator-profile-in-use", node.name, f"It needs the profile {profile}, not {spec.profile}.")
        for node in nodes
        if node.labels.get(FLEET_LABEL) == spec.fleet
        and node.labels.get(OPT_OUT_LABEL) != "false"
        and (profile := node.labels.get(PROFILE_LABEL, spec.profile)) != spec.profile
    ]


def _would_be_taken_over(node: Node) -> bool:
    return node.has_gpu and node.labels.get(OPT_OUT_LABEL) != "false"


def _can_run_controllers(node: Node, spec: OperatorSpec) -> bool:
    if node.has_gpu or node.cordoned or node.labels.get("kubernetes.io/os") == "windows":
        return False
    return all(is_startup_taint(taint) or is_condition_taint(taint) for taint in untolerated(node, spec.tolerations))
