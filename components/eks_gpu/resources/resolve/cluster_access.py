"""What it means when the Kubernetes API cannot be read: a preview goes on and says so, and an update stops."""

import pulumi

from ...catalog.codes import error, warning
from ...contract.findings import Finding
from ...kube.api import ApiError
from ...kube.kubeconfig import NoKubeconfigError, UnusableKubeconfigError
from .environment import ClusterApi

_FIX = (
    "check that kubectl can reach the cluster from here with the Kubernetes provider's kubeconfig, "
    "and has the rights in docs/rights.md."
)


def stops_update(cause: Exception) -> bool:
    """Whether a read that has failed for this cause is an error. A provider may have a way in that is no kubeconfig."""
    return not (pulumi.runtime.is_dry_run() or isinstance(cause, NoKubeconfigError))


def cluster_unread(cause: object, unchecked: str) -> Finding:
    """`unchecked` is what a preview cannot check without the answer, such as "whether Karpenter is installed"."""
    message = f"The Kubernetes API cannot be read: {str(cause).rstrip('.')}."
    if not pulumi.runtime.is_dry_run():
        return error("cluster-unread", "cluster", message, _FIX)
    message += f" This preview takes the cluster to be as the last update left it, and does not check {unchecked}."
    return warning("cluster-unread", "cluster", message, f"none for a preview. Before pulumi up, {_FIX}")


async def check_access(cluster_api: ClusterApi, unchecked: str) -> list[Finding]:
    """Without this, an update would roll a group, and only then find that it cannot validate the new nodes."""
    try:
        if await cluster_api.open() is None and pulumi.runtime.is_dry_run() and await cluster_api.has_deployed():
            return [cluster_unread("its kubeconfig is not known until pulumi up", unchecked)]
    except NoKubeconfigError:
        # Each read that the program must then do without says so itself.
        return []
    except (UnusableKubeconfigError, ApiError) as cause:
        return [cluster_unread(cause, unchecked)]
    return []
