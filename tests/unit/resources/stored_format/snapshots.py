"""Takes and reads the snapshots. As a script, it prints the snapshot of whichever library Python imports."""

from functools import cache, partial
from pathlib import Path

import yaml

from eks_gpu.catalog.gpus import SERIES
from eks_gpu.catalog.instances import CATALOG
from eks_gpu.planning.machine import efa

from .programs import PROGRAMS
from .recorder import record
from .rules import stored


def path_of(template_format):
    return Path(__file__).with_name(f"format-{template_format}.yaml")


@cache
def read(template_format):
    return yaml.load(path_of(template_format).read_text(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))


def catalog(template_format=None):
    """What a refresh of the catalog could change in a launch template. Without a format, in the newest."""
    interfaces = partial(efa.interfaces, template_format=template_format) if template_format else efa.interfaces
    return {
        "efa_layouts": {
            name: " ".join(f"{each.card}.{each.device}{'e' * each.efa}" for each in interfaces(instance))
            for name, instance in CATALOG.items()
            if instance.efa_interfaces
        },
        "mig_keys": {name: series.mig_key for name, series in SERIES.items() if series.mig_key},
    }


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data):
        return True

    def represent_scalar(self, tag, value, style=None):
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)


def take():
    """Each program's second `up`, since some options are set only once a group is live."""
    programs = {name: stored(record(program, record(program))) for name, program in PROGRAMS.items()}
    snapshot = {"catalog": catalog(), "programs": programs}
    return yaml.dump(snapshot, Dumper=_Dumper, default_flow_style=None, width=200)


if __name__ == "__main__":
    print(take(), end="")
