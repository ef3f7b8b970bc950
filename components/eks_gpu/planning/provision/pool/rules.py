"""The rules for every pool, whatever starts its nodes."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ....catalog.codes import error, error_if, finding, warning
from ....config.deferred import deferred_in
from ....config.spelling import quote
from ....contract.findings import Finding, Severity
from ....contract.names import CANARY_LABEL, GATE_TAINT, NODE_CLASS_LABEL, NODE_POOL_LABEL
from ... import preflight
from ...facts import RESERVATIONS, ROUTE_TABLES, SUBNETS
from ...group_request import GroupRequest
from ...machine import taints
from ..needed_objects import Needed, deleted
from .class_record import ClassRecord, live_pool
from .model import Pool

_RESERVED_LABEL = re.compile(r"([^/]*\.)?(karpenter\.sh|karpenter\.k8s\.aws)/")
_DECIDE_THE_ZONES = ("zones", "efa", "placement_group", "reservation_id", "reservation_tags")
UNDER_A_NEW_NAME = "add the pool under a new name, move the workloads to it, and then remove the old one."


def check(request: GroupRequest, pool: Pool, serving: ClassRecord | None) -> Iterator[Finding]:
    yield from _check_names(request, pool)
    yield from _check_provisioner_stays(request, pool)
    yield from _check_placement(request, pool, serving)
    yield from _check_instance_profile(request, pool)
    yield from _check_role(request, pool)
    yield from _check_canary(request, pool)
    yield from _check_block(request, pool)
    if (live := live_pool(request)) and live.is_deleted:
        yield _deleted(pool.provisioning.name)
    if live and live.lacks_trial_pool and pool.provisioning.has_trial_pool and _had_trial_pool(serving):
        yield _deleted(pool.provisioning.trial_name)
    if live and not pool.provisioning.is_static and live.node_count > pool.provisioning.size.maximum:
        message = f"The pool has {live.node_count} nodes. While it is over its limit, Karpenter replaces none of them."
        field = "`max_gpus`" if pool.provisioning.fewest_gpus_per_node else "`max_size`"
        yield warning("size-range", field, message, "raise it, or scale the workloads down.")
    # Offline, a stack file's secure value is a Deferred with no Output behind it.
    if any(part.source is None for part in deferred_in(request.args["user_data"])):
        yield secret_user_data()


def check_tags(request: GroupRequest, reserved: frozenset[str]) -> Iterator[Finding]:
    for key in request.tags:
        if key in reserved or key.startswith("kubernetes.io/cluster"):
            yield error("invalid-tag", "`tags`", f"A node class may not have the tag {quote(key)}.", "remove it.")


def canary_skipped(reason: str) -> Finding:
    fix = "check the first node with eks-gpu doctor. The gate, where it is on, proves each node as it joins."
    return warning("canary-skipped", "", f"{reason} No node was validated.", fix)


def canary_not_passed() -> Finding:
    message = "No canary has passed for this change, so the serving NodePool stays as it is, and nothing is deleted."
    return error("canary-not-passed", "", message, "fix any error above, and run pulumi up without --target.")


def earlier_form_unknown(node_class: str, pool_name: str, *, is_serving: bool) -> Finding:
    message = (
        f"The pool still uses the node class {node_class}, whose record is gone or is not understood. This update "
        "would delete the plugin, driver or role that its nodes need."
    )
    drain = f"kubectl delete nodeclaims -l {NODE_POOL_LABEL}={pool_name},{NODE_CLASS_LABEL}={node_class}"
    fix = f"wait until they have gone, or drain them: {drain}."
    if is_serving:
        fix = f"keep the pool's earlier arguments. To change it, {UNDER_A_NEW_NAME}"
    return error("earlier-form-unknown", "", message, fix)


def still_in_use(node_class: str, nodes: int, *, is_preview: bool) -> Finding:
    """A preview must not stop the update, which is what moves the pool on."""
    message = (
        f"The role, security group or placement group of the node class {node_class} has been replaced, and {nodes} of "
        "the pool's nodes still have the old one. Until they have gone, an update fails and deletes nothing."
    )
    fix = f"run pulumi up again once they have gone: kubectl get nodeclaims -l {NODE_CLASS_LABEL}={node_class}."
    return finding("pool-still-moving", "", message, fix, severity=error_if(not is_preview))


def secret_user_data() -> Finding:
    message = "A pool's user data is stored in its node class, where anyone who can list those can read it."
    fix = "give plain user data that fetches the secret, for example from Secrets Manager."
    return error("invalid-user-data", "`user_data`", message, fix)


def _deleted(node_pool: str) -> Finding:
    """A warning, because only the update shows whether Pulumi knows of it. If it does not, the update fails."""
    return replace(deleted(Needed("NodePool", node_pool)), severity=Severity.WARNING)


def _had_trial_pool(serving: ClassRecord | None) -> bool:
    return serving is not None and all(serving.arguments["validation"].get(key) for key in ("enabled", "canary"))


def _check_names(request: GroupRequest, pool: Pool) -> Iterator[Finding]:
    assert request.pool
    for key in filter(_RESERVED_LABEL.match, request.args["labels"]):
        yield error("invalid-label", "`labels`", f"Karpenter owns {quote(key)}.", "use a prefix of your own.")
    own = tuple(taints.from_arguments(request.pool["startup_taints"]))
    yield from taints.check_form(own, "`startup_taints`")
    lasting = {(taint.key, taint.effect) for taint in pool.machine.taints}
    for taint in own:
        if taint.key in (GATE_TAINT, CANARY_LABEL) or (taint.key, taint.effect) in lasting:
            message = f"The nodes get {quote(taint.key)} from another field."
            yield error("invalid-taint", "`startup_taints`", message, "remove it here.")
    if any(taint.key == CANARY_LABEL for taint in pool.machine.taints):
        yield error("invalid-taint", "`taints`", f"{CANARY_LABEL} is the canary's own taint.", "remove it.")


def _check_provisioner_stays(request: GroupRequest, pool: Pool) -> Iterator[Finding]:
    if request.facts.live.get(request.name):
        message = "A managed group of this name is deployed. It would be deleted before the pool has any node."
        yield error("provisioner-changed", "", message, UNDER_A_NEW_NAME)
    if (live := live_pool(request)) and live.class_kind != pool.provisioning.node_class.kind:
        message = f"The deployed NodePool uses a {live.class_kind}, and that cannot change."
        yield error("provisioner-changed", "`provisioner`", message, UNDER_A_NEW_NAME)


def _check_placement(request: GroupRequest, pool: Pool, serving: ClassRecord | None) -> Iterator[Finding]:
    assert request.pool
    facts, args, chosen = request.facts, request.args, pool.machine.network.subnet_ids
    if facts.cluster and args["subnet_ids"] is None and facts.failed & {SUBNETS, ROUTE_TABLES}:
        moves = serving is None or any(serving.arguments.get(key) != request.pool.get(key) for key in _DECIDE_THE_ZONES)
        if moves or not chosen:
            message = "The cluster's subnets cannot be read, so the pool's cannot be chosen."
            yield error("subnets-unusable", "`zones`", message, "grant the lookup below, or set `subnet_ids`.")
    needs_its_zone = args["reservation_id"] is not None and args["subnet_ids"] is None and not args["zones"]
    is_another = serving is None or serving.arguments.get("reservation_id") != args["reservation_id"]
    if RESERVATIONS in facts.failed and needs_its_zone and is_another and pool.machine.purchase.reservation is None:
        message = f"{RESERVATIONS} failed, and this change needs its answer to find the reservation's zone."
        yield error("lookup-failed", "`reservation_id`", message, "grant it and run again, or set `zones` to it.")
    yield from preflight.check_some_type_is_offered(pool, facts)


def _check_instance_profile(request: GroupRequest, pool: Pool) -> Iterator[Finding]:
    assert request.pool
    profile, facts = pool.machine.instance_profile, request.facts
    if profile is None:
        return
    for field in ("node_role_arn", "node_policy_arns", "controller_role_arn"):
        if request.pool.get(field):
            message = "The nodes get the role of `instance_profile`, whose rights are yours to give."
            yield error("field-unsupported", f"`{field}`", message, "remove it, or remove `instance_profile`.")
    if not facts.profile_roles.get(str(profile), "not looked up"):
        is_in_use = any(spec.get("instanceProfile") == profile for spec in request.deployed_classes)
        yield finding(
            "node-role-not-admitted",
            "`instance_profile`",
            "IAM has no such instance profile, or it holds no role, so no node could join.",
            "give the name of a profile that holds the nodes' role.",
            severity=error_if(request.knows_what_is_deployed and not (is_in_use or facts.may_change)),
        )


def _check_role(request: GroupRequest, pool: Pool) -> Iterator[Finding]:
    cluster, given, has_profile = (
        request.facts.cluster,
        pool.machine.role_arn,
        pool.machine.instance_profile is not None,
    )
    path = "`instance_profile`" if has_profile else "`node_role_arn`"
    if cluster is None:
        return
    if given is None and not has_profile and cluster.authentication_mode == "CONFIG_MAP":
        message = "The cluster's authentication mode is CONFIG_MAP, so a new node role cannot get an access entry."
        fix = "set that mode to API_AND_CONFIG_MAP, or give `node_role_arn` a role that aws-auth lists."
        yield finding("node-role-not-admitted", path, message, fix, severity=error_if(pool.provisioning.is_new))
    # The same program may be about to create the entry, so this is no error.
    elif cluster.authentication_mode == "API" and request.facts.access_entries.get(str(given)) is False:
        fix = (
            f"run: aws eks create-access-entry --cluster-name {cluster.name} --principal-arn {given} "
            f"--type {pool.provisioning.access.entry_type}."
        )
        yield warning("node-role-not-admitted", path, "The role has no access entry, so its nodes cannot join.", fix)


def _check_block(request: GroupRequest, pool: Pool) -> Iterator[Finding]:
    """No canary can prove a change on a block that is not running, and the pool could then start no node."""
    plan, live = pool.provisioning, live_pool(request)
    if live and live.node_count and plan.has_trial_pool and not (plan.must_be_ready or plan.is_serving):
        message = "The Capacity Block is not running, so the pool could neither prove this change nor start a node."
        fix = "make this change once the block has started, or add a second pool on it."
        yield error("block-in-use", "`reservation_id`", message, fix)


def _check_canary(request: GroupRequest, pool: Pool) -> Iterator[Finding]:
    assert request.pool
    needed = {
        "The canary fails unless your own NVIDIA pods tolerate its taint.": request.mode.is_external,
        "The canary fails unless the agents that lift `startup_taints` tolerate its taint.": request.pool[
            "startup_taints"
        ],
    }
    if pool.provisioning.later_policy_arns:
        message = "The serving nodes have this role too, so it gets the new policies only once the canary has passed."
        fix = "if a node needs them in order to start, deploy `node_policy_arns` in an update of its own first."
        yield warning("policies-deferred", "`node_policy_arns`", message, fix)
    fix = f"give them the toleration {{key: {CANARY_LABEL}, operator: Exists, effect: NoSchedule}}."
    for message, applies in needed.items():
        if applies and pool.provisioning.has_trial_pool and not pool.provisioning.is_serving:
            yield warning("taint-needs-toleration", "`validation`.`canary`", message, fix)
