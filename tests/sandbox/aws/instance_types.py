"""Instance types that are newer than moto's list."""

from moto.ec2.models.instance_types import INSTANCE_TYPES, InstanceType, InstanceTypeBackend


class NewTypes:
    """moto's list is global, so `forget` must follow."""

    def __init__(self):
        self._added = []

    def announce(self, name, like):
        INSTANCE_TYPES[name] = INSTANCE_TYPES[like] | {"InstanceType": name}
        self._added.append(InstanceType(name))
        InstanceTypeBackend.instance_types.append(self._added[-1])

    def forget(self):
        while self._added:
            added = self._added.pop()
            InstanceTypeBackend.instance_types.remove(added)
            del INSTANCE_TYPES[added["InstanceType"]]
