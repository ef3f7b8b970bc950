"""How a group or a pool gets its nodes. Only this package and its renderers depend on the kind of provisioner."""

from collections.abc import Iterator
from typing import Any

from ...config.args import NodeGroupArgs, NodePoolArgs
from ..facts import AwsFacts
from ..group_request import GroupRequest
from ..model import Provisioning
from .auto_mode import AutoMode
from .interface import Provisioner
from .karpenter import Karpenter
from .managed.provisioner import ManagedProvisioner
from .pool import arguments, class_record
from .pool.model import PoolProvisioning
from .pool.provisioner import PoolProvisioner

_POOLS: dict[str, type[PoolProvisioner]] = {each.name: each for each in (Karpenter, AutoMode)}


def provisioner_for(request: GroupRequest) -> Provisioner[Any]:
    return _POOLS[request.pool["provisioner"]](request) if request.pool else ManagedProvisioner(request)


def as_group_arguments(pool: NodePoolArgs) -> NodeGroupArgs:
    """A pool's arguments for the rules that it shares with groups."""
    return arguments.in_group_terms(_POOLS[pool["provisioner"]].with_defaults(pool))


def earlier_forms(request: GroupRequest, plan: Provisioning) -> Iterator[tuple[NodePoolArgs, AwsFacts]]:
    """The arguments and the facts from which to plan each older form of a pool that has nodes, or may get some."""
    if isinstance(plan, PoolProvisioning):
        yield from class_record.earlier_forms(request, plan.node_class.name)
