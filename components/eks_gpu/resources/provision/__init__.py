"""One renderer for each kind of plan in `planning/provision/`."""

from collections.abc import Callable
from typing import Any

from ...planning.model import Provisioning
from ...planning.provision.managed.model import ManagedPlan
from ...planning.provision.pool.model import PoolProvisioning
from ..outputs import NodeOutputs
from ..scope import GroupScope
from .managed.group_resources import declare_group
from .pool.node_pool import declare_pool
from .shared import Shared

Renderer = Callable[[GroupScope[Any], Shared], NodeOutputs]

_RENDERERS: dict[type[Provisioning], Renderer] = {ManagedPlan: declare_group, PoolProvisioning: declare_pool}


def declare_nodes(group: GroupScope[Any], shared: Shared) -> NodeOutputs:
    return _RENDERERS[type(group.draft.provisioning)](group, shared)
