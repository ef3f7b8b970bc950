"""Plans again each earlier form of a pool that serves or still has nodes, so that Pulumi keeps what they need."""

from dataclasses import replace
from typing import cast

from ..contract.findings import Finding
from .facts import LiveNodeClass, LivePool
from .group import plan_group, resolve_group
from .group_request import GroupRequest
from .provision import as_group_arguments
from .provision.pool import class_record, rules
from .provision.pool.model import Pool
from .provision.pool.standing import Standing


def plan_earlier_forms(request: GroupRequest, pool: Pool) -> tuple[list[Pool], list[Finding]]:
    """A form that cannot be planned gives an error. Leaving it out would delete its resources."""
    standing, planned = Standing.of(request.facts, request.name), pool.provisioning.node_class.name
    forms, unknown = [], standing.lost_classes - {planned}
    for node_class in standing.classes:
        if node_class.name == planned:
            continue
        form = _plan_again(request, pool, node_class)
        # What is installed is named after the generation, so a form that comes out with another would keep none of it.
        if form and standing.generation_of(node_class.name) in (None, form.generation):
            forms.append(form)
        else:
            unknown.add(node_class.name)
    serving = standing.serving.name if standing.serving else None
    name = pool.provisioning.name
    return forms, [rules.earlier_form_unknown(each, name, is_serving=each == serving) for each in sorted(unknown)]


def _plan_again(request: GroupRequest, pool: Pool, node_class: LiveNodeClass) -> Pool | None:
    """Its findings are dropped: a retired release or a new refusal takes nothing from nodes that exist."""
    record, pools = class_record.read(node_class), request.facts.pools
    if pools is None or record is None or (arguments := class_record.arguments_of(record)) is None:
        return None
    # No record has the tags, and a role that only this form still uses must not lose them.
    arguments["tags"] = request.args["tags"]
    arguments["health"] = request.pool["health"] if request.pool else arguments["health"]
    as_if_serving = LivePool(pool.provisioning.node_class.kind, node_class, (node_class,), annotations={})
    facts = replace(request.facts, pools=replace(pools, live={request.name: as_if_serving}, is_retiring=True))
    args = as_group_arguments(arguments)
    earlier, _ = resolve_group(request.identity, request.name, args, request.fleet, facts, arguments)
    return cast(Pool, plan_group(earlier)[0]) if earlier else None
