"""The library's own resources in the stack's saved state."""

import asyncio
import json
import os
import subprocess
from dataclasses import dataclass
from typing import Any

import pulumi

from ...planning.facts import SavedOperator
from ...planning.members import Member
from ...planning.naming import ALTERNATE_SLOT, Identity
from ..program import of_this_program
from ..pulumi_internals import UnreadableStateError, has_been_created, own_stack_name, saved_outputs, saved_resources
from .environment import Environment

NODE_GROUP = "aws:eks/nodeGroup:NodeGroup"
_LAUNCH_TEMPLATE = "aws:ec2/launchTemplate:LaunchTemplate"

SavedResources = dict[str, dict[str, Any]]
"""The `type` and the `outputs` of each, by URN."""


@dataclass
class _Reading:
    """One for the whole program, since a state can be large."""

    result: "asyncio.Future[SavedResources] | None" = None


@dataclass(frozen=True)
class StackState:
    environment: Environment
    provider: pulumi.ProviderResource | None = None
    """The fleet's Kubernetes provider. If a preview finds it in the state, there is a state."""

    async def read(self, *, has_live_nodes: bool = False, expects_checkpoint: bool = True) -> SavedResources | None:
        """None if it cannot be read, or may be empty. `has_live_nodes`: only this stack can have made what runs."""
        try:
            if not (
                self.environment.has_saved_state and await self._has_been_saved(has_live_nodes, expects_checkpoint)
            ):
                return None
            reading = of_this_program(_Reading)
            reading.result = reading.result or asyncio.ensure_future(saved_resources())
            return {urn: each for urn, each in (await reading.result).items() if "eks-gpu:index:" in urn}
        except UnreadableStateError as cause:
            pulumi.log.debug(f"The stack's state cannot be read, so the labels of what runs must do: {cause}")
            return None

    async def alternate_groups(self, identity: Identity, groups: list[str]) -> frozenset[str]:
        """Those of `groups` that are in their alternate slot. It is for groups with no node group to tell."""
        # Every first update gets here, so this does not count on a backend having saved one that is under way.
        saved = await self.read(expects_checkpoint=False) if groups else None
        in_slot = {urn: each for urn, each in (saved or {}).items() if f"${ALTERNATE_SLOT}$" in urn}
        return frozenset(name for name in groups if identity.group_prefix(name) in saved_group_prefixes(in_slot))

    async def operator(self, identity: Identity) -> SavedOperator | None:
        """Only for a fleet that has node groups."""
        saved = await self.read(has_live_nodes=True) or {}
        releases = (each["outputs"] for each in saved.values() if each["type"] == "kubernetes:helm.sh/v3:Release")
        found = next((each for each in releases if each.get("namespace") == identity.prefix), None)
        return SavedOperator(found.get("version", ""), found.get("values") or {}) if found else None

    async def node_group_names(self) -> set[str]:
        """With those that have been replaced and wait to be deleted, which only an export has. Empty if it fails."""
        if not self.environment.has_saved_state:
            return set()
        try:
            text = await run_cli("stack", "export", "--stack", own_stack_name())
            resources = json.loads(text)["deployment"]["resources"]
            return {each["id"].rpartition(":")[2] for each in resources if each["type"] == NODE_GROUP}
        except (ValueError, LookupError, TypeError) as cause:
            pulumi.log.debug(f"The stack cannot be exported: {cause}")
            return set()

    async def _has_been_saved(self, has_live_nodes: bool, expects_checkpoint: bool) -> bool:
        """The engine crashes when it is asked for a state that has never been saved."""
        if pulumi.runtime.is_dry_run():
            return bool((self.provider and await has_been_created(self.provider)) or await saved_outputs())
        # An update has saved it by now, unless it saves only at its end.
        saves_each_step = os.environ.get("PULUMI_SKIP_CHECKPOINTS", "").lower() not in ("1", "true")
        return (expects_checkpoint and saves_each_step) or has_live_nodes or bool(await saved_outputs())


async def run_cli(*arguments: str) -> str:
    """What a `pulumi` command prints. Empty if it fails."""
    try:
        return await asyncio.to_thread(
            subprocess.check_output,
            ["pulumi", *arguments, "--non-interactive"],
            env=os.environ | {"PULUMI_SKIP_UPDATE_CHECK": "true"},
            stdin=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            encoding="utf-8",
            timeout=120,
        )
    except (OSError, subprocess.SubprocessError) as cause:
        pulumi.log.debug(f"The Pulumi CLI has failed: {cause}")
        return ""


def saved_node_groups(saved: SavedResources) -> set[str]:
    """Their names. One that EKS failed to create has its name only in its id."""
    outputs = [each["outputs"] for each in saved.values() if each["type"] == NODE_GROUP]
    return {each.get("nodeGroupName") or (each.get("id") or "").rpartition(":")[2] for each in outputs}


def saved_group_prefixes(saved: SavedResources) -> tuple[str, ...]:
    """The name prefix of each group that has a launch template. The template's own has one more digest."""
    own = (each["outputs"].get("namePrefix", "") for each in saved.values() if each["type"] == _LAUNCH_TEMPLATE)
    return tuple(f"{prefix.rsplit('-', 2)[0]}-" for prefix in own if prefix)


def saved_members(saved: SavedResources) -> dict[Member, str]:
    """Each with the URN of its node group or NodePool."""
    found = {}
    for urn, each in saved.items():
        if each["type"] == NODE_GROUP:
            found[Member.from_labels(each["outputs"].get("labels"), "node_groups")] = urn
        elif each["type"] == "kubernetes:karpenter.sh/v1:NodePool":
            found[Member.from_labels(each["outputs"].get("metadata", {}).get("labels"), "node_pools")] = urn
    return {member: urn for member, urn in found.items() if member}
