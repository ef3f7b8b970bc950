"""`install: operator`: the fleet's GPU Operator adds whatever the image lacks.

`release.py` plans the operator itself.
"""

from collections.abc import Iterator

from ....amis.family import Family, Part
from ....catalog.codes import error
from ....contract.findings import Finding
from ....contract.names import MIG_CONFIG_LABEL, PLUGIN_CONFIG_LABEL, PROFILE_LABEL
from ..daemons import Daemon, DaemonOptions, efa_plugin
from ..interface import InstallMode, name_parts

# Indexed by how many parts the image ships. A profile is a node label, so these names never change.
_PROFILES = ("full", "host-driver", "host", "builtin")


class Operator(InstallMode):
    name = "operator"
    # The driver's own startup probe allows 21 minutes, and MIG may reboot the node.
    validation_timeout_seconds = 30 * 60

    @property
    def operator_profile(self) -> str:
        return _PROFILES[len(self.ships)]

    def is_automatic_choice(self) -> bool:
        if self.lacking == {Part.PLUGIN}:
            return bool(self.sharing.mig)
        return bool(self.lacking)

    def consequence(self) -> str:
        if not self.lacking:
            return "so the operator adds only labels and metrics"
        adds = f"so the operator adds {name_parts(self.lacking)}"
        return f"{adds} and partitions the GPUs" if self.sharing.mig else adds

    def check(self, family: Family) -> Iterator[Finding]:
        if missing := self.lacking - family.operator_can_add:
            message = f"The operator cannot install {name_parts(missing)} on {family.title}."
            fix = "use an image that ships them, or set `ami` to ubuntu."
            yield error("install-impossible", "`preinstalled`", message, fix)

    def labels(self, generation: str) -> dict[str, str]:
        labels = {PROFILE_LABEL: self.operator_profile}
        if Part.PLUGIN in self.lacking and self.sharing.replicas > 1:
            labels[PLUGIN_CONFIG_LABEL] = generation
        if Part.PLUGIN in self.lacking and self.sharing.mig:
            labels[MIG_CONFIG_LABEL] = f"all-{self.sharing.mig}"
        return labels

    def daemons(self, options: DaemonOptions) -> tuple[Daemon, ...]:
        """The operator runs an exporter of its own."""
        return tuple(efa_plugin(options))


MODE = Operator
