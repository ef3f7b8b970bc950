"""Names and hashes. All of this is a stored format: a change here replaces deployed node groups."""

import hashlib
import json
import re
from dataclasses import dataclass, replace
from functools import cached_property

IMAGE_TAG = "eks-gpu/image"
"""Records the release and the id of the image, on a node group whose image the library looked up."""
NEWEST_FORMAT = 3
"""The format of a new launch template. Each fix to the template adds a format; deployed nodes keep theirs.

A node group's tag `eks-gpu/template-format` has its format, and one without the tag has format 1.
Format 2 adds more pod addresses under EFA, the provider's default tags on instances, and one tagged security group on a
pulumi-eks cluster. Format 3 adds the gate, unless that is turned off. The tag then reads `3 gated`.
"""
ALTERNATE_SLOT = "eks-gpu:index:Alternate"
"""The type of the parent of a node group that is in its group's alternate slot."""
SERIALS = 100
"""Serial numbers wrap around at this value, because a node group's name has room for two digits."""


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:8]


def is_of_generation(node_group_name: str, generation: str) -> bool:
    return f"-{generation}-" in node_group_name


def serial_of(node_group_name: str) -> int:
    """The number that the library put after the generation. The rest of a name is the provider's, and may be random."""
    found = re.search(r"-[0-9a-f]{8}-([0-9]{1,2})-[^-]+$", node_group_name)
    return int(found[1]) if found else 0


def is_later(node_group_name: str, than: str) -> bool:
    """For two node groups of one group."""
    return 0 < (serial_of(node_group_name) - serial_of(than)) % SERIALS < SERIALS // 2


def slug(text: str, length: int) -> str:
    return re.sub(r"[^a-z0-9]+", "-", text.lower()).strip("-")[:length].strip("-") or "gpu"


@dataclass(frozen=True)
class Identity:
    """Identifies a fleet. Its digest is in every name in the cluster, so several stacks can share one."""

    project: str
    stack: str
    name: str

    @cached_property
    def id(self) -> str:
        return digest(self.project, self.stack, self.name)

    def first_deployed_as(self, original_stack: str | None) -> "Identity":
        """`original_stack` is the argument of that name."""
        if original_stack is None:
            return self
        project, _, stack = original_stack.rpartition("/")
        return replace(self, project=project or self.project, stack=stack)

    @property
    def path(self) -> str:
        """Names a component's owner to someone who reads the cluster."""
        return f"{self.project}/{self.stack}/{self.name}"

    @property
    def karpenter_prefix(self) -> str:
        """The name prefix of what a `Karpenter` component has in AWS."""
        return f"karpenter-{self.id}-"

    @property
    def prefix(self) -> str:
        """The name prefix of the fleet's namespaces and cluster-scoped objects."""
        return f"eks-gpu-{slug(self.name, 20)}-{self.id}"

    @property
    def controller_name(self) -> str:
        """For the controller's cluster-wide objects, such as its priority class."""
        return f"{self.prefix}-gate"

    @property
    def validation_namespace(self) -> str:
        """The validator's namespace. Its cluster-scoped objects are named after it."""
        return f"{self.prefix}-validation"

    @property
    def logical_name(self) -> str:
        """Pulumi makes Kubernetes names from logical ones, unsanitised, so they are short and lowercase."""
        return f"{slug(self.name, 20)}-{digest(self.name)[:4]}"

    def group_logical_name(self, group: str) -> str:
        return f"{slug(group, 20)}-{digest(self.name, group)}"

    def group_prefix(self, group: str) -> str:
        """The name prefix of everything in AWS that belongs to the group, in any generation."""
        return f"{slug(group, 15)}-{digest(self.id, group)}-"

    @property
    def canary_prefix(self) -> str:
        """The name prefix of the node groups of the fleet's canaries. No group's prefix matches it."""
        return f"canary-{self.id}-"

    def pool_name(self, pool: str) -> str:
        """The serving NodePool's name. It never changes, because deleting a NodePool drains all its nodes."""
        return f"{slug(pool, 30)}-{digest(self.id, pool)}"

    def security_group_prefix(self, group: str, purpose: str) -> str:
        prefix = self.group_prefix(group)
        # EC2 refuses a name that looks like an id.
        return f"{purpose}-{prefix}" if prefix.startswith("sg-") else f"{prefix}{purpose}-"

    def node_group_prefix(self, group: str, generation: str, serial: int) -> str:
        """At most 37 characters: the provider adds 26, and EKS allows 63. The serial orders a group's node groups."""
        number = serial % SERIALS
        prefix = f"{self.group_prefix(group)}{generation}-"
        return f"{prefix}{number}-" if number else prefix
