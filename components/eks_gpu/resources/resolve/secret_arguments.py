"""Refuses a secret that would reach the state in plain text. One that is there already only gets a warning."""

from collections.abc import Collection
from typing import Any

from pulumi import Output

from ...config.deferred import Deferred
from ...contract.findings import Finding
from ...planning.facts import AwsFacts
from ...planning.request import FleetRequest
from ...planning.secret_fields import Exposed, texts_in
from ..pulumi_internals import is_secret, value_if_known
from .cluster_ref import NamedCluster
from .stack_state import SavedResources, StackState, saved_members


async def check_secrets(request: FleetRequest, cluster: object, facts: AwsFacts, state: StackState) -> list[Finding]:
    groups, name = request.draft.groups, cluster.name if isinstance(cluster, NamedCluster) else cluster
    of_cluster = [Exposed(Deferred(name), "cluster", tuple(groups))] if isinstance(name, Output) else []
    secrets = [each for each in (*request.exposed_outputs, *of_cluster) if await is_secret(_output(each))]
    if not secrets:
        return []
    deployed = {name for name, group in groups.items() if facts.runs(name, group.section)}
    saved = await state.read(has_live_nodes=bool(deployed))
    deployed |= {each.name for each in saved_members(saved or {}) if each.fleet_id == request.identity.id}
    texts = None if saved is None else _texts(saved)
    findings = [
        each.finding(is_deployed=deployed.issuperset(each.members) and (texts is None or await _is_among(each, texts)))
        for each in secrets
    ]
    return list(dict.fromkeys(findings))


def _output(exposed: Exposed) -> Output[Any]:
    return Output.from_input(exposed.value.source)


def _texts(saved: SavedResources) -> set[str]:
    """Every value in the state. A node class's record is JSON, so each text is also split at its quotes."""
    return {part for text in texts_in([each["outputs"] for each in saved.values()]) for part in text.split('"')}


async def _is_among(exposed: Exposed, texts: Collection[str]) -> bool:
    """A value that a preview does not know yet counts, since the update will look again."""
    value = await value_if_known(_output(exposed))
    return all(text in texts or text.lower() in texts for text in texts_in(value))
