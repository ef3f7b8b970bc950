"""Reads a fleet's pools, and the Karpenter that runs them, from the Kubernetes API."""

import asyncio
import json
import subprocess
import time
from collections.abc import Iterable
from dataclasses import dataclass
from typing import cast

import pulumi

from ...catalog.codes import error
from ...contract.names import FLEET_LABEL, NODE_POOL_LABEL
from ...kube.api import Api, ApiError, Json
from ...kube.karpenter_objects import CLASS_COLLECTIONS, NODE_POOLS, read_claims
from ...kube.kubeconfig import UnusableKubeconfigError
from ...planning.facts import Cluster, KarpenterController, LiveNodeClass, LivePool, PoolFacts
from ...planning.model import PlannedFleet
from ...planning.naming import Identity
from ...planning.provision.pool.manifests import RECORD_ANNOTATION
from ...planning.provision.pool.model import Pool
from ..errors import ConfigError
from ..pulumi_internals import wait_for
from .aws_settings import aws_settings
from .environment import ClusterApi

# Auto Mode installs its CRDs a little after a new cluster has become active.
_AUTO_MODE_START_SECONDS = 180


@dataclass(frozen=True)
class PoolReader:
    component: pulumi.Resource
    cluster_api: ClusterApi
    has_dependencies: bool
    """The component depends on other resources, one of which may install Karpenter."""

    async def read(self, identity: Identity, draft: PlannedFleet, cluster: Cluster | None) -> PoolFacts | None:
        """None where there is nothing to read, or a preview cannot reach the cluster yet."""
        pools = cast(list[Pool], list(draft.section("node_pools").values()))
        if not pools or cluster is None:
            return None
        # This resolves once the component's dependencies exist.
        await wait_for(self.component.urn)
        try:
            if (api := await self.cluster_api.connect()) is None:
                return None
            aws = await wait_for(aws_settings(self.component, ["profile"])) or {}
            reader = _KarpenterReader(api, identity, cluster, aws.get("profile"))
            may_change = self.has_dependencies and pulumi.runtime.is_dry_run()
            return await asyncio.to_thread(reader.facts, pools, may_change)
        except UnusableKubeconfigError as cause:
            message = f"A pool's deployed settings are read with the Kubernetes provider's kubeconfig, but {cause}."
            fix = "check that kubectl works here with that kubeconfig. A provider of your own must be given one."
            raise ConfigError([error("provider-needed", "cluster", message, fix)]) from None
        except ApiError as cause:
            message = f"The Kubernetes API cannot be read, so the pools cannot be planned: {cause}"
            fix = "check that the API server can be reached from here, with the rights of a cluster administrator."
            raise ConfigError([error("lookup-failed", "cluster", message, fix)]) from None


@dataclass(frozen=True)
class _KarpenterReader:
    api: Api
    identity: Identity
    cluster: Cluster
    profile: str | None

    def facts(self, pools: Iterable[Pool], may_change: bool) -> PoolFacts:
        give_up = time.monotonic() + _AUTO_MODE_START_SECONDS
        while "NodeClass" not in (fields := self._class_fields()) and self.cluster.has_auto_mode:
            if time.monotonic() > give_up:
                break
            time.sleep(2)
        live = {pool.name: found for pool in pools if (found := self._pool(pool.provisioning.name))}
        needs_role = any(
            pool.machine.role_arn is None and pool.provisioning.controller_role_arn is None for pool in pools
        )
        controller = self._controller(needs_role) if "EC2NodeClass" in fields else None
        return PoolFacts(fields, controller, live, may_change)

    def _class_fields(self) -> dict[str, frozenset[str]]:
        fields = {}
        for kind, collection in CLASS_COLLECTIONS.items():
            _, _, group, _, plural = collection.split("/")
            if crd := self.api.find(f"/apis/apiextensions.k8s.io/v1/customresourcedefinitions/{plural}.{group}"):
                schemas = [
                    each["schema"]["openAPIV3Schema"] for each in crd["spec"]["versions"] if each["name"] == "v1"
                ]
                specs = [schema.get("properties", {}).get("spec", {}) for schema in schemas]
                fields[kind] = frozenset(field for spec in specs for field in spec.get("properties", ()))
        return fields

    def _pool(self, name: str) -> LivePool | None:
        if (pool := self.api.find(f"{NODE_POOLS}/{name}")) is None:
            return None
        reference = pool["spec"]["template"]["spec"]["nodeClassRef"]
        claims = read_claims(self.api, f"{NODE_POOL_LABEL}={name}")
        wanted = {reference["name"], *(each.node_class for each in claims)}
        ours = f"{FLEET_LABEL}={self.identity.id}"
        classes = self.api.collect(CLASS_COLLECTIONS[reference["kind"]], _node_class, labelSelector=ours)
        return LivePool(
            class_kind=reference["kind"],
            serving=next((each for each in classes if each.name == reference["name"]), None),
            in_use=tuple(each for each in classes if each.name in wanted),
            annotations=pool["metadata"].get("annotations") or {},
            node_count=sum(each.has("Initialized") and not each.deleting for each in claims),
        )

    def _controller(self, needs_role: bool) -> KarpenterController | None:
        selector = "app.kubernetes.io/name=karpenter"
        found = self.api.collect("/apis/apps/v1/deployments", lambda item: item, labelSelector=selector)
        if not found:
            return None
        metadata, pod = found[0]["metadata"], found[0]["spec"]["template"]["spec"]
        settings = [each.get("value", "") for container in pod["containers"] for each in container.get("env", ())]
        account = metadata["namespace"], pod.get("serviceAccountName", "default")
        return KarpenterController(
            version=metadata["labels"].get("app.kubernetes.io/version", ""),
            has_overlays=any("NodeOverlay=true" in each for each in settings),
            role_arn=(self._irsa_role(*account) or self._pod_identity_role(*account)) if needs_role else None,
        )

    def _irsa_role(self, namespace: str, account: str) -> str | None:
        found = self.api.find(f"/api/v1/namespaces/{namespace}/serviceaccounts/{account}") or {"metadata": {}}
        role_arn: str | None = found["metadata"].get("annotations", {}).get("eks.amazonaws.com/role-arn")
        return role_arn

    def _pod_identity_role(self, namespace: str, account: str) -> str | None:
        """The AWS provider has no lookup for this. The AWS CLI is there anyway, for the cluster's token."""
        try:
            listed = self._eks("list-pod-identity-associations", "--namespace", namespace, "--service-account", account)
            identifier = listed["associations"][0]["associationId"]
            association = self._eks("describe-pod-identity-association", "--association-id", identifier)["association"]
        except (OSError, subprocess.SubprocessError, LookupError, ValueError) as cause:
            pulumi.log.debug(f"Karpenter's Pod Identity association was not found: {cause}")
            return None
        # The CLI may have other credentials than the provider, and have found a cluster in another account.
        is_this_account = association["roleArn"].split(":")[4] == self.cluster.arn.split(":")[4]
        return str(association["roleArn"]) if is_this_account else None

    def _eks(self, *arguments: str) -> Json:
        command = ["aws", "eks", *arguments, "--cluster-name", self.cluster.name, "--region", self.cluster.region]
        command += ["--output", "json", *(["--profile", self.profile] if self.profile else [])]
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=60, check=True)
        answer: Json = json.loads(done.stdout)
        return answer


def _node_class(item: Json) -> LiveNodeClass | None:
    record = item["metadata"].get("annotations", {}).get(RECORD_ANNOTATION)
    return LiveNodeClass(item["metadata"]["name"], record, item["spec"]) if record else None
