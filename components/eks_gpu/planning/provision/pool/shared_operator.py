"""The GPU Operator under a pool that serves. Its node classes record the release, and `in_use.py` has the rules."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ....catalog.codes import error_if, finding
from ....config.args import FleetSettings
from ....contract.findings import Finding
from ...facts import AwsFacts
from ...install.operator import in_use
from ...install.operator.in_use import OperatorUser
from ...model import PlannedOperator
from .model import Pool
from .standing import Standing


def is_changed(standing: Standing, fleet: FleetSettings) -> bool:
    """Whether the serving template has been proven under another release than the arguments ask for."""
    release = standing.record.operator if standing.record else None
    return release is not None and in_use.differs(release, fleet)


def operator_users(pools: Iterable[Pool], facts: AwsFacts) -> Iterator[OperatorUser]:
    for pool in pools:
        if release := next(filter(None, (each.operator for each in Standing.of(facts, pool.name).records)), None):
            yield OperatorUser(f"the pool {pool.name}", release, wants_proof=pool.provisioning.has_trial_pool)


def with_release_recorded(pool: Pool, operator: PlannedOperator, fleet: FleetSettings) -> Pool:
    if not pool.software.mode.operator_profile:
        return pool
    plan = pool.provisioning
    record = replace(plan.record, operator=in_use.planned_release(operator, fleet))
    return replace(
        pool, provisioning=replace(plan, record=record, node_class=replace(plan.node_class, record=str(record)))
    )


def check_profile(pool: Pool, earlier: Iterable[Pool], operator: PlannedOperator, facts: AwsFacts) -> Iterator[Finding]:
    standing = Standing.of(facts, pool.name)
    for form in earlier:
        name, profile = form.provisioning.node_class.name, form.software.mode.operator_profile
        is_serving = standing.serving is not None and standing.serving.name == name
        is_idle_without_canary = not (pool.provisioning.has_trial_pool or standing.nodes_of(name))
        if profile not in (None, operator.profile) and not is_idle_without_canary:
            yield finding(
                "operator-profiles-differ",
                "",
                f"The pool {'serves' if is_serving else 'still has nodes'} under the operator's profile {profile}, "
                f"and this update needs {operator.profile}. A cluster has one operator, with one profile.",
                f"{in_use.LEAVE_FIRST}." if is_serving else f"run pulumi up again once the nodes of {name} have gone.",
                severity=error_if(is_serving or standing.knows_nodes),
            )
