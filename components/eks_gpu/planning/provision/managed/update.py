"""What an update sends to the node group. It is decided last, when the launch template's version is known.

The inputs always describe a new node group, and the ignored ones keep a deployed node group as it is. Only top-level
properties are ignored: in a replacement, older engines give a nested one its old value instead of the program's.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from ....catalog.codes import warning
from ....config.deferred import Deferred
from ....contract.findings import Finding, counted
from ...facts import AwsFacts, LiveGroup
from ...model import Image
from . import pins, remembered_tags, rules, size
from .lineage import Lineage
from .model import GroupSize, ManagedGroup, ManagedPlan

_TEMPLATE_VERSION = "launchTemplate.version"
_IMAGE = ["releaseVersion", "version"]
_IN_PLACE = [*_IMAGE, "labels", "nodeRepairConfig", "scalingConfig", "tags", "tagsAll", "taints", "updateConfig"]


@dataclass(frozen=True)
class Template:
    """The launch template after this update. In a preview, a field that is about to change is None."""

    id: str | None
    version: int | None
    is_kept: bool = False
    """`version` is the one that the nodes run. The template has a later one, with the same content."""


@dataclass(frozen=True)
class Update:
    size: GroupSize
    image: Image
    remembered_tags: Mapping[str, str]
    ignored: list[str]
    replacing: list[str]
    """Properties whose change replaces the node group, although EKS could roll it."""
    rolled: LiveGroup | None
    """The node group whose nodes EKS is about to replace, even if it has none at the moment."""
    replaces_for_template: bool
    """Only a new version of the launch template replaces the node group, which the plan could not foresee."""
    findings: tuple[Finding, ...]


def plan_update(group: ManagedGroup, facts: AwsFacts, template: Template, live: tuple[LiveGroup, ...]) -> Update:
    """`live` may be fresher than what the plan saw."""
    plan = group.provisioning
    lineage = replace(plan.lineage, groups=plan.lineage.without_abandoned(live))
    current, replaces = lineage.current, plan.rollout.strategy == "replace"
    rolled = current if current and not replaces and _is_rolled(current, plan, template) else None
    chosen = size.choose(plan.asked, lineage, group.machine.purchase)
    findings = []
    if rolled and _would_undo_autoscaling(rolled, chosen):
        chosen = replace(chosen, keeps_live_sizes=True, tag=rolled.tags.get(remembered_tags.SIZES, chosen.tag))
        message = "The new sizes wait for the next up. Sent after the roll, they would undo any scaling during it."
        findings.append(warning("resize-deferred", "", message, "run pulumi up again when this one has finished."))

    ignored = [] if lineage.must_force_successor else ["nodeGroupNamePrefix"]
    replacing = [_TEMPLATE_VERSION, *_IMAGE] if replaces else []
    if chosen.keeps_live_sizes:
        ignored.append("scalingConfig")
    if template.is_kept and not rolled:
        # After a roll that EKS could not finish, the state has another version. Sending this one would start a roll.
        ignored.append("launchTemplate")
    if current and pins.must_keep_image(plan.pins, current):
        ignored += _IMAGE
    if facts.cluster and all(remembered_tags.is_alternate(each) != plan.is_alternate for each in live):
        # If Pulumi's state has a node group in this slot, it was deleted in EKS, and an update would fail obscurely.
        # So nothing may update it. A node group that is really new still takes the program's values.
        ignored, replacing = list(dict.fromkeys([*ignored, *_IN_PLACE])), [_TEMPLATE_VERSION]
    image = plan.image
    for_template = bool(current and replaces and current.template_version not in (None, template.version))
    if for_template:
        findings += rules.check_block_can_take_over(group)
    if current and image.ami_type and (for_template or current.template_id not in (None, template.id)):
        # Only the template calls for a successor, as after a revert. It gets the image that the plan has checked.
        version = image.kubernetes_version or current.version
        release = image.release or (current.release if version == current.version else None)
        image = replace(image, kubernetes_version=version, release=release)
    is_replaced = for_template or _is_replaced(lineage, plan, template)
    if lineage.serving and (is_replaced or _awaits_subnets_or_role(group)):
        findings.append(_announce_replacement(lineage.running_nodes, plan, is_certain=is_replaced))
    return Update(
        size=chosen,
        image=image,
        remembered_tags={**plan.remembered_tags, remembered_tags.SIZES: chosen.tag},
        ignored=ignored,
        replacing=replacing,
        rolled=rolled,
        replaces_for_template=for_template,
        findings=tuple(findings),
    )


def _is_rolled(current: LiveGroup, plan: ManagedPlan, template: Template) -> bool:
    if current.template_id not in (None, template.id):
        return False  # Another template replaces the node group.
    return plan.pins.are_ahead_of(current) or current.template_version not in (None, template.version)


def _is_replaced(lineage: Lineage, plan: ManagedPlan, template: Template) -> bool:
    """Whether this update creates a node group, for any cause but a new version of the launch template."""
    current = lineage.current
    # After a revert, the slot may hold a newer node group than the one that fits.
    if current is None or lineage.in_slot(is_alternate=plan.is_alternate).expects_successor:
        return True
    return current.template_id not in (None, template.id) or (plan.pins.replaces and plan.pins.are_ahead_of(current))


def _awaits_subnets_or_role(group: ManagedGroup) -> bool:
    """A preview shows the node group as replaced while either is unknown, although it may turn out unchanged."""
    awaits_subnets = group.outputs_used.subnets or group.machine.network.unresolved_subnet_tags
    return bool(awaits_subnets) or isinstance(group.machine.role_arn, Deferred)


def _announce_replacement(nodes: int, plan: ManagedPlan, *, is_certain: bool) -> Finding:
    verb = "replaces" if is_certain else "may replace"
    size = counted(nodes, "node") if nodes else "no nodes"
    message = f"This change {verb} the node group, which has {size}, with a new one."
    if not is_certain:
        message += " That depends on its subnets or its role, which are not known until pulumi up."
    if nodes and plan.rollout.delete_before_replace:
        message += " With `delete_before_replace`, the old nodes stop before the new ones start, so there is an outage."
    elif nodes and plan.size.desired:
        message += (
            " The old nodes stay until the new ones are ready, so for a time both sets need quota and are billed."
        )
    return warning("replacement-planned", "", message, "none, if you mean to make this change.")


def _would_undo_autoscaling(live: LiveGroup, chosen: GroupSize) -> bool:
    """The provider sends all three sizes together, and only when the roll is over, which may take an hour."""
    if chosen.scheduled_start and not live.desired_size:
        return False  # No node can start yet.
    if chosen.keeps_live_sizes or live.min_size == live.max_size or chosen.minimum == chosen.maximum:
        return False
    return chosen.desired >= live.desired_size
