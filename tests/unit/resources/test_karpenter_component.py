"""The `Karpenter` component under mocks: what it declares, and what it makes of the cluster and the account."""

import pulumi
import pytest

from eks_gpu import ConfigError, GpuNodePool, Karpenter
from eks_gpu.kube.api import Response
from eks_gpu.planning import monitoring_agent
from eks_gpu.provider import server
from eks_gpu.resources.karpenter import releases
from eks_gpu.testing import Mocks
from eks_gpu.testing.in_memory_cluster import InMemoryCluster

from .test_secrets import SECRET, Recording

DEPLOYMENTS = "/apis/apps/v1/namespaces/kube-system/deployments"
CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"
AGENT = {"metadata": {"name": "agent", "labels": {"app.kubernetes.io/name": "eks-pod-identity-agent"}}}
NODE = {
    "metadata": {
        "name": "n",
        "uid": "u",
        "creationTimestamp": "2026-01-01T00:00:00Z",
        "labels": {"kubernetes.io/os": "linux"},
    }
}


class Bare(Mocks):
    """A cluster that has one node and no Karpenter, and that the component reads. `answers` are by function."""

    def __init__(self, monkeypatch, **answers):
        monkeypatch.setattr(InMemoryCluster, "_install_karpenter", lambda _: None)
        monkeypatch.setattr(releases, "_LONGEST_START_SECONDS", 0)
        super().__init__()
        self.eks_gpu_environment.keeps_objects = True
        self.cluster = self._cluster
        self.cluster.add("/api/v1/nodes", NODE)
        self.crds = ["ec2nodeclasses.karpenter.k8s.aws"]
        self.crds += [f"{each}.karpenter.sh" for each in ("nodeclaims", "nodepools", "nodeoverlays")]
        self.answers = {"getAddon": "couldn't find resource", "getRole": "NoSuchEntity"} | answers

    def call(self, args):
        answer = self.answers.get(args.token.rpartition(":")[2])
        if isinstance(answer, str):
            return {}, [("", answer)]
        return answer or super().call(args)

    def new_resource(self, args):
        if args.typ.endswith(":Release") and args.inputs["name"] == "karpenter":
            self.cluster.start_deployment({"name": "karpenter", "namespace": "kube-system"})
            for name in self.crds:
                self.cluster.add(CRDS, {"metadata": {"name": name}})
        return super().new_resource(args)


def install(**arguments):
    return lambda: Karpenter("karpenter", cluster="ml", **arguments)


def created(mocks):
    return [each.typ for each in mocks.resources if each.typ.startswith(("aws:", "kubernetes:"))]


def test_under_the_mocks_a_pool_gets_the_components_role_and_gates():
    def program():
        karpenter = Karpenter("karpenter", cluster="ml")
        opts = pulumi.ResourceOptions(depends_on=[karpenter])
        GpuNodePool("a", cluster="ml", instance_types=["g6.xlarge"], time_slicing=2, opts=opts)
        pulumi.export("role", karpenter.role_arn)

    mocks = Mocks()
    mocks.run(program, preview=True)
    assert len(mocks.of_type("Release")) == 2
    role = mocks.run(program)["role"]
    (passing,) = [each for each in mocks.of_type("RolePolicy") if each.name.endswith("-pass")]
    assert role.endswith(f"/{passing.inputs['role']}") and passing.inputs["role"] != "karpenter"
    assert mocks.of_type("NodeOverlay")
    order = [
        each.inputs["name"] if each.typ.endswith(":Release") else each.typ.rpartition(":")[2]
        for each in mocks.resources
    ]
    wanted = ["PodIdentityAssociation", "karpenter-crd", "karpenter", "EC2NodeClass"]
    assert [each for each in order if each in wanted] == wanted


def test_another_language_gets_the_same_component():
    def program():
        arguments = {"cluster": "ml", "version": "1.13.1", "registryMirrors": {"public.ecr.aws": "hub.example.com"}}
        component = server.construct("eks-gpu:index:Karpenter", "k", arguments, pulumi.ResourceOptions())
        for name in ("version", "roleArn"):
            pulumi.export(name, server.outputs_of(component)[name])

    mocks = Mocks()
    exports = mocks.run(program)
    assert exports["version"] == "1.13.1" and ":role/karpenter-" in exports["roleArn"]
    assert "hub.example.com/karpenter/controller" in str(mocks.of_type("Release")[0].inputs["values"])


def test_a_secret_value_stays_secret_and_is_checked_once_known():
    mocks = Recording()
    mocks.run(lambda: install(values={"controller": {"env": [{"name": "A", "value": pulumi.Output.secret(SECRET)}]}})())
    assert SECRET in str(mocks.of_type("Release")[0].inputs) and SECRET not in str(mocks.plain)
    assert '"version": "1.14.1"' in str(mocks.plain)
    with pytest.raises(ConfigError, match="karpenter-values-conflict") as refusal:
        mocks.run(lambda: install(values={"settings": pulumi.Output.secret({"clusterName": SECRET})})())
    assert SECRET not in str(refusal.value) and created(mocks) == []


@pytest.mark.parametrize("argument", ["cluster", "version", "charts", "tags"])
def test_any_other_secret_is_refused(argument):
    def program():
        secret = pulumi.Output.secret(SECRET)
        Karpenter("k", **{"cluster": "ml", argument: {"a": secret} if argument == "tags" else secret})

    mocks = Mocks()
    with pytest.raises(ConfigError, match=r"secret-in-state|output-not-allowed"):
        mocks.run(program)
    assert created(mocks) == []


def test_one_cluster_takes_one_component():
    mocks = Mocks()
    mocks.run(lambda: [Karpenter(name, cluster=name) for name in ("a", "b")])
    assert len(mocks.of_type("Release")) == 4
    with pytest.raises(ConfigError, match="already installs Karpenter on this cluster, as a"):
        mocks.run(lambda: [Karpenter(name, cluster="ml") for name in ("a", "b")])


def test_the_agent_and_spots_role_are_created_only_where_they_are_absent(monkeypatch):
    def kinds(mocks):
        mocks.run(install())
        return [bool(mocks.of_type(each)) for each in ("Addon", "ServiceLinkedRole")]

    first = Bare(monkeypatch)
    assert kinds(first) == [True, True]
    own = {"getAddon": first.of_type("Addon")[0].inputs, "getRole": first.of_type("ServiceLinkedRole")[0].inputs}
    assert kinds(Bare(monkeypatch, **own)) == [True, True]
    assert kinds(Bare(monkeypatch, getAddon={"tags": {}}, getRole={"description": "Theirs"})) == [False, False]
    by_helm = Bare(monkeypatch, getRole="AccessDenied")
    by_helm.cluster.add("/apis/apps/v1/namespaces/agents/daemonsets", AGENT)
    assert kinds(by_helm) == [False, False]


def test_two_clusters_of_one_account_share_spots_role(monkeypatch):
    mocks = Bare(monkeypatch)
    mocks.run(lambda: [Karpenter(name, cluster=name) for name in ("a", "b")])
    assert len(mocks.of_type("ServiceLinkedRole")) == 1


def test_a_karpenter_under_another_name_is_found(monkeypatch):
    mocks = Bare(monkeypatch)
    pod = {"containers": [{"env": [{"name": "KARPENTER_SERVICE"}]}]}
    mocks.cluster.add(
        DEPLOYMENTS, {"metadata": {"name": "scaler", "namespace": "ops"}, "spec": {"template": {"spec": pod}}}
    )
    with pytest.raises(ConfigError, match="as the Deployment ops/scaler"):
        mocks.run(install())
    assert created(mocks) == []


@pytest.mark.parametrize(
    "kind", ["deployments", "customresourcedefinitions", "configmaps", "secrets", "nodepools", "daemonsets"]
)
def test_a_read_of_the_cluster_that_fails_is_not_taken_for_nothing_there(monkeypatch, kind):
    answer = InMemoryCluster.__call__
    monkeypatch.setattr(
        InMemoryCluster, "__call__", lambda *request: Response(400, b"no") if kind in request[2] else answer(*request)
    )
    mocks = Bare(monkeypatch)
    with pytest.raises(ConfigError, match=r"in Karpenter \S+\n\nerror cluster-unread"):
        mocks.run(install())
    assert created(mocks) == []


def test_a_denied_lookup_of_the_agent_is_not_taken_for_nothing_there(monkeypatch):
    mocks = Bare(monkeypatch, getAddon="AccessDeniedException")
    with pytest.raises(ConfigError, match="eks:DescribeAddon failed, so Karpenter cannot be planned"):
        mocks.run(install())
    assert created(mocks) == []


@pytest.mark.parametrize("has_release", [True, False])
@pytest.mark.parametrize("release", ["karpenter", "karpenter-crd"])
def test_what_has_been_deleted_is_reported_with_the_fix_that_restores_it(monkeypatch, release, has_release):
    """Helm can roll back only a release that it still has, and a refresh misses what a release has lost."""
    mocks, create = Bare(monkeypatch), Bare.new_resource

    def new_resource(self, args):
        if has_release and args.typ.endswith(":Release"):
            metadata = {"name": release, "labels": {"owner": "helm", "name": release}}
            self.cluster.add("/api/v1/namespaces/kube-system/secrets", {"metadata": metadata})
        return create(self, args)

    monkeypatch.setattr(Bare, "new_resource", new_resource)
    if release == "karpenter":
        monkeypatch.setattr(InMemoryCluster, "start_deployment", lambda *_: None)
    else:
        mocks.crds.remove("nodeoverlays.karpenter.sh")
    with pytest.raises(ConfigError, match=f"rollback {release} " if has_release else "pulumi up --refresh"):
        mocks.run(install())


def test_the_placement_that_runs_is_read_from_the_deployment(monkeypatch):
    mocks = Bare(monkeypatch)
    mocks.run(install())
    marks = mocks.of_type("Release")[0].inputs["values"]["additionalAnnotations"]
    mocks = Bare(monkeypatch)
    mocks.cluster.add("/api/v1/nodes", NODE | {"spec": {"taints": [{"key": "system", "effect": "NoSchedule"}]}})
    pod = {"containers": [{"env": [{"name": "KARPENTER_SERVICE"}]}], "tolerations": [{"operator": "Exists"}]}
    metadata = {"name": "karpenter", "namespace": "kube-system", "annotations": marks}
    mocks.cluster.add(DEPLOYMENTS, {"metadata": metadata, "spec": {"template": {"spec": pod}}})
    with pytest.raises(ConfigError, match="error karpenter-not-running"):
        mocks.run(install())
    assert created(mocks) == []


@pytest.mark.parametrize("is_on", [True, False])
def test_a_preview_plans_the_pools_for_the_node_repair_that_the_values_ask_for(monkeypatch, is_on):
    def program():
        Karpenter("karpenter", cluster="ml", values={"settings": {"featureGates": {"nodeRepair": is_on}}})
        GpuNodePool("a", cluster="ml", instance_types=["g6.xlarge"])

    planned, check = [], monitoring_agent.check
    monkeypatch.setattr(monitoring_agent, "check", lambda request, pool: planned.append(pool) or check(request, pool))
    Mocks().run(program, preview=True)
    assert any(each.provisioning.repair for each in planned) == is_on


def test_no_version_is_recorded_until_the_controller_runs(monkeypatch):
    mocks = Bare(monkeypatch)
    monkeypatch.setattr(InMemoryCluster, "start_deployment", lambda *_: None)
    with pytest.raises(ConfigError, match="karpenter-not-running"):
        mocks.run(install())
    assert len(mocks.of_type("Release")) == 2 and mocks.of_type("ConfigMap") == []
