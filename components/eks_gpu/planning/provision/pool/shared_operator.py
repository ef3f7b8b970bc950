"""The GPU Operator under a pool that serves.

A cluster has one operator, so no canary can try a change of it first: the serving nodes would get it at once, and
so would an idle pool's next ones. A pool therefore records the release that it serves under, and that release stays.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ....catalog import charts, images
from ....catalog.codes import error, error_if, finding
from ....config.args import FleetSettings
from ....config.deferred import deferred_in
from ....contract.findings import Finding
from ...facts import AwsFacts
from ...model import PlannedOperator
from ...naming import digest
from .model import Pool
from .standing import Standing

Release = dict[str, str]
"""The chart's `version`, and a digest of the user's other `settings`."""

_REGISTRIES = {
    image.partition("/")[0] for image in (images.DRIVER, *(i for chart in charts.CHARTS for i in chart.images.values()))
}
_LEAVE_FIRST = (
    "take the pool out of the operator first, with `ami` al2023 or bottlerocket and `install` unset. "
    "Make this change once its old nodes have gone"
)


def _settings_digest(fleet: FleetSettings) -> str | None:
    """None while an Output among them is unknown."""
    mirrors = {host: mirror for host, mirror in fleet["registry_mirrors"].items() if host in _REGISTRIES}
    settings = [fleet["operator"]["chart"], fleet["operator"]["values"], mirrors]
    return None if any(deferred_in(settings)) else digest(*settings)


def _release_of(standing: Standing) -> Release | None:
    return next(filter(None, (record.operator for record in standing.records)), None)


def _differs(release: Release, fleet: FleetSettings) -> bool:
    is_same_version = fleet["operator"]["version"] in (None, release["version"])
    return not is_same_version or _settings_digest(fleet) not in (None, release["settings"])


def is_changed(standing: Standing, fleet: FleetSettings) -> bool:
    """Whether the serving template has been proven under another release than the arguments ask for."""
    release = standing.record.operator if standing.record else None
    return release is not None and _differs(release, fleet)


def with_remembered_version(fleet: FleetSettings, facts: AwsFacts) -> FleetSettings:
    """Otherwise a new Kubernetes version, or a new release of the library, would upgrade it under the pools."""
    names = facts.pools.live if facts.pools else ()
    release = next(filter(None, (_release_of(Standing.of(facts, name)) for name in names)), None)
    if release is None or fleet["operator"]["version"]:
        return fleet
    return {**fleet, "operator": {**fleet["operator"], "version": release["version"]}}


def with_release_recorded(pool: Pool, operator: PlannedOperator, fleet: FleetSettings) -> Pool:
    if not pool.software.mode.operator_profile:
        return pool
    plan, release = pool.provisioning, {"version": operator.version, "settings": _settings_digest(fleet) or ""}
    record = replace(plan.record, operator=release)
    return replace(
        pool, provisioning=replace(plan, record=record, node_class=replace(plan.node_class, record=str(record)))
    )


def check_release(pools: Iterable[Pool], fleet: FleetSettings, facts: AwsFacts) -> Iterator[Finding]:
    in_use = [(pool, release) for pool in pools if (release := _release_of(Standing.of(facts, pool.name)))]
    # After a change that only some of the pools have passed, going back is allowed too.
    if not all(_differs(release, fleet) for _, release in in_use):
        return
    if names := [pool.name for pool, _ in in_use if pool.provisioning.has_trial_pool]:
        yield error(
            "operator-in-use",
            "`operator`",
            f"The operator's version, chart, values or mirror would change under the pool {', '.join(names)}. A "
            "cluster has one operator, so the serving nodes would get the change before a canary had proven it.",
            f"{_LEAVE_FIRST}. Or, to change it in place and validate afterwards, add operator-in-use to the fleet's "
            "`allow` for this update.",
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
                f"{_LEAVE_FIRST}." if is_serving else f"run pulumi up again once the nodes of {name} have gone.",
                severity=error_if(is_serving or standing.knows_nodes),
            )
