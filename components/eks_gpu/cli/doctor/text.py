"""`doctor`'s report, as someone who has been paged reads it."""

from ...contract.report import NodeReport, Report
from ...contract.report_text import summary
from ..terminal import print_table, print_text

_HEADER = [
    "NODE",
    "GROUP",
    "INSTANCE",
    "ZONE",
    "TYPE",
    "OS",
    "GPUS",
    "PROBED",
    "HEALTH READ",
    "DRIVER",
    "CUDA",
    "STATUS",
]
_MOST_NODES_WITH_COMMANDS = 5


def show(report: Report) -> None:
    if report["nodes"]:
        print_table(_HEADER, list(map(_row, report["nodes"])))
        print()
    failed = [node for node in report["nodes"] if node["status"] == "failed" and "commands" in node]
    sections = [summary(report), *map(_commands, failed[:_MOST_NODES_WITH_COMMANDS])]
    if len(failed) > _MOST_NODES_WITH_COMMANDS:
        sections.append(f"--json has the commands for all {len(failed)} nodes that failed.")
    print_text("\n\n".join(sections))


def _row(node: NodeReport) -> list[str]:
    cells = [
        node["name"],
        node.get("group"),
        node.get("instance_id"),
        node.get("zone"),
        node["instance_type"],
        node["os_image"],
        str(node["gpus_advertised"]),
        str(node["gpus_probed"]),
        str(node.get("gpus_health_checked", 0)),
        node["driver_version"],
        node["cuda_version"],
        node["status"] + (f" ({', '.join(node['codes'])})" if node["codes"] else ""),
    ]
    return [cell or "-" for cell in cells]


def _commands(node: NodeReport) -> str:
    lines = [f"If the fix above calls for it, take {node['name']} out of service and replace it:"]
    commands = node["commands"]
    return "\n  ".join([*lines, *([commands["all"]] if "all" in commands else commands.values())])
