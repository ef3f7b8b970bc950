"""What only the node group that came out of an update can show."""

from collections.abc import Iterator
from typing import Any

import pulumi
import pulumi_aws as aws
from pulumi import Output

from ..catalog.codes import refuse, warn
from ..catalog.versions import numbers
from ..planning.model import build_of
from ..validator.findings import Finding, has_errors
from .errors import ConfigError
from .scope import Group


def check_outcome(group: Group, nodes: "aws.eks.NodeGroup", template_version: Output[str]) -> None:
    def check(values: dict[str, Any]) -> None:
        findings = list(_surprises(group, **values))
        if has_errors(findings):
            raise ConfigError(findings)
        for finding in findings:
            pulumi.log.warn(str(finding), nodes)

    Output.all(
        name=nodes.node_group_name,
        version=nodes.version,
        release=nodes.release_version.apply(lambda text: text or ""),
        template=nodes.launch_template.version,
        sent_template=template_version,
    ).apply(check)


def _surprises(
    group: Group, *, name: str, version: str, release: str, template: str, sent_template: str
) -> Iterator[Finding]:
    settled, path = group.late.result, group.plan.name
    build, live = build_of(settled.plan.groups[path]), settled.world.live.get(path, ())
    pinned = build.image.release or release
    # After a failed roll the state holds the new values, so the next update sends nothing and reads the old ones back.
    if (
        template != sent_template
        or build.image.kubernetes_version not in (None, version)
        or numbers(release) < numbers(pinned)
    ):
        message = f"EKS did not finish rolling {name}: it is still on release {release}, template version {template}."
        yield refuse(
            "roll-incomplete", path, message, "mend what stopped the roll, and run pulumi up again to retry it."
        )
    elif release != pinned:
        message = f"The nodes run release {release}, not {pinned}: a roll took the newest."
        fix = f"pin {release}, since EKS does not roll back. With update_strategy replace, a pin always holds."
        yield warn("release-drift", path, message, fix)
    # A killed `up` leaves a node group that is in no state file, and the next one creates it again.
    if not build.is_new and group.args["update_strategy"] != "replace" and len(live) == 1 and live[0].name != name:
        message = f"{name} was created while {live[0].name} exists."
        fix = "if that one is still there after this up, a killed up left it: remove it with aws eks delete-nodegroup."
        yield warn("node-group-leftover", path, message, fix)
