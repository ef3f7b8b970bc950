"""Makes Karpenter repeat a dry run that IAM has denied, so that an update after a fix of IAM need not wait.

Karpenter keeps a denial for 30 minutes, unless the node class or one of its annotations changes. The program writes
that annotation itself: as one of the resource's inputs, it would show as a change in previews.
"""

import asyncio
from contextlib import suppress
from typing import Any

import pulumi
from pulumi import Output

from ....kube.api import Api, ApiError
from ....kube.karpenter_objects import CLASS_COLLECTIONS, conditions_of
from ....kube.kubeconfig import UnusableKubeconfigError
from ....kube.objects import write_time
from ....planning.provision.pool.model import PoolProvisioning
from ...pulumi_internals import wait_for
from ...scope import GroupScope

_ANNOTATION = "eks-gpu/rechecked-at"
# A new policy takes some seconds to reach EC2, so one recheck may not be enough.
_INTERVAL_SECONDS = 15


def recheck_class(pool: GroupScope[PoolProvisioning], *, start: Output[Any], end: Output[Any]) -> None:
    """Between the times at which the two Outputs resolve, and until the class has passed its validation."""

    async def keep_rechecking() -> None:
        await wait_for(start)
        node_class = pool.final.provisioning.node_class
        path = f"{CLASS_COLLECTIONS[node_class.kind]}/{node_class.name}"
        with suppress(ApiError, UnusableKubeconfigError):
            api = await pool.scope.cluster_api.connect()
            while api and not await asyncio.to_thread(_recheck, api, path):
                await asyncio.sleep(_INTERVAL_SECONDS)

    async def run_until_the_end() -> None:
        task = asyncio.ensure_future(keep_rechecking())
        # The engine reports whatever makes either Output fail.
        await asyncio.gather(wait_for(end), return_exceptions=True)
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)

    if pool.scope.environment.keeps_objects and not pulumi.runtime.is_dry_run():
        # The program waits for every Output.
        _: Output[None] = Output.from_input(run_until_the_end())


def _recheck(api: Api, path: str) -> bool:
    """True once there is nothing more to do."""
    validation = conditions_of(api.find(path) or {}).get("ValidationSucceeded", {})
    if validation.get("reason", "").endswith("AuthCheckFailed"):
        patch = {"metadata": {"annotations": {_ANNOTATION: write_time(api.clock.now())}}}
        api.call("PATCH", f"{path}?fieldManager=eks-gpu", patch)
    return validation.get("status") == "True"
