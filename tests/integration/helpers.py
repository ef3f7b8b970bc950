"""What the tests that deploy the library share."""

import re
import textwrap
from pathlib import Path

from .programs import FLEET

ROOT = Path(__file__).parents[2]
CLUSTER = "ml"
GROUP = "eks-gpu/group"
PHYSICAL = "eks.amazonaws.com/nodegroup"
ONE_OF_EACH = {"drivers": 1, "toolkits": 1, "plugins": 1}


def fleet(sandbox, groups, *, version="1.35", name="test", **settings):
    """The project's own program on a new cluster, with this configuration."""
    if CLUSTER not in sandbox.aws.client("eks").list_clusters()["clusters"]:
        sandbox.aws.create_cluster(CLUSTER, version)
    return sandbox.stack(name, project=ROOT, config={"cluster": CLUSTER, "nodeGroups": groups} | settings)


def program(*parts):
    return "\n".join(map(textwrap.dedent, parts))


def nodes_of(sandbox, group):
    return set(sandbox.cluster.nodes({GROUP: group}))


def physical_groups(sandbox, group):
    """The names of the node groups that exist in AWS for this group."""
    return sorted(
        name for name, each in sandbox.aws.groups().items() if each.spec.get("labels", {}).get(GROUP) == group
    )


def node_group(sandbox, group):
    (name,) = physical_groups(sandbox, group)
    return sandbox.aws.group(name)


def operations(result, kind, group=""):
    """The steps taken on one type of resource; with `group`, only on those whose names start with it."""
    return [operation for operation, urn in result.changes if f":{kind}::{group}" in urn]


def statuses(stack):
    return {name: group["validation"]["status"] for name, group in stack.outputs()["nodeGroups"].items()}


def parts_on(sandbox, node):
    counts = sandbox.cluster.stack(node)
    return {part: getattr(counts, part) for part in ONE_OF_EACH}


def objects(sandbox, path):
    return sandbox.cluster.api.request("GET", path)["items"]


def plugin_daemon_sets(sandbox):
    """All but the watchers'."""
    found = objects(sandbox, "/apis/apps/v1/daemonsets")
    return [each for each in found if "eks-gpu-watcher" not in each["spec"]["selector"]["matchLabels"].values()]


def probes(sandbox):
    return objects(sandbox, "/api/v1/pods?labelSelector=eks-gpu/probe")


def left_in_cluster(sandbox):
    """The names of the library's and the operator's objects, outside their own namespaces."""
    rbac = "/apis/rbac.authorization.k8s.io/v1"
    kinds = [
        "/api/v1/namespaces",
        f"{rbac}/clusterroles",
        f"{rbac}/clusterrolebindings",
        "/apis/scheduling.k8s.io/v1/priorityclasses",
        f"{rbac}/namespaces/default/roles",
        f"{rbac}/namespaces/default/rolebindings",
        "/apis/admissionregistration.k8s.io/v1/validatingadmissionpolicies",
        "/apis/admissionregistration.k8s.io/v1/validatingadmissionpolicybindings",
    ]
    names = [item["metadata"]["name"] for kind in kinds for item in objects(sandbox, kind)]
    return [name for name in names if "gpu" in name]


def diagnosis(result, group):
    """What a failed `up` printed of one group's validation."""
    assert not result.ok
    # Each resource's section starts with its type.
    sections = re.split(r"\n  (?=[\w-]+:\S+ \()", result.output.partition("\nDiagnostics:")[2])
    found = [section for section in sections if f"GPU validation of {group} " in section]
    assert found, result.output
    return found[0]


def custom(sandbox, groups, source, *, version="1.35"):
    """A program of the test's own, written with the functions in `programs.FLEET`."""
    sandbox.aws.create_cluster(CLUSTER, version)
    return sandbox.stack("test", program=program(FLEET, source), config={"nodeGroups": groups})


def causes(result, group):
    return set(re.findall(r"^\s*error ([a-z-]+)", diagnosis(result, group), re.MULTILINE))


def urns(stack, *kinds):
    resources = stack.export()["deployment"]["resources"]
    return sorted({each["urn"] for each in resources if each["type"].endswith(kinds)})


def flags(flag, values):
    return [word for value in values for word in (flag, value)]
