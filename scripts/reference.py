"""Writes docs/reference.md from the library's declarations."""

import argparse
import inspect
import json
from collections.abc import Iterable, Iterator, Sequence
from importlib import import_module
from pathlib import Path

import eks_gpu
from eks_gpu import cli
from eks_gpu.catalog.codes import ALLOWABLE, CODES
from eks_gpu.config import args, values
from eks_gpu.config.project import PROJECT
from eks_gpu.config.spelling import camel, either
from eks_gpu.contract.report import CheckReport, NodeReport, Report
from eks_gpu.resources.validator import rights

from .declarations import Argument, Json, arguments, attributes, referred

PAGE = Path(__file__).parents[1] / "docs" / "reference.md"

_INTRODUCTION = """\
# Reference

<!-- Generated from the library's declarations by scripts/reference.py. Edit those, then run `make generate`. -->

Arguments are snake_case in Python and camelCase in stack files. Ids, ARNs, tag values, `user_data` and the cluster may
be Outputs. A field that decides which resources exist must be plain, and
[only some fields may be secret](rights.md#secrets-in-state)."""

_COMPONENTS = """\
Each is called as `Component(name, cluster=..., opts=..., **arguments)`. `cluster` is a `pulumi_eks.Cluster`, an
`aws.eks.Cluster` or a cluster's name. The Kubernetes provider is the one in `opts`, or else one built for that cluster
from the AWS provider's credentials; never the ambient kubeconfig. Each component exposes it as `kubernetes_provider`.
Arguments that cannot work raise `ConfigError`, which names the component, and whose `findings` are those
[below](#finding-codes)."""

_OUTPUT = """\
Every command takes `--json`, and `eks-gpu --version` prints the version. On a terminal, tables and progress are drawn
in colour. A pipe, `NO_COLOR` or `TERM=dumb` gets plain text."""

_TAKES_AND_GIVES = {
    "GpuFleet": (
        "[Fleet arguments](#fleet-arguments)",
        "`node_groups` and `node_pools`: [outputs](#outputs-of-a-group) by name",
    ),
    "GpuNodeGroup": (
        "[Group](#group-arguments) and [fleet arguments](#fleet-arguments), without `node_groups`",
        "The [outputs](#outputs-of-a-group), as its own attributes",
    ),
    "GpuNodePool": (
        "[Pool](#pool-arguments) and [fleet arguments](#fleet-arguments), without `node_pools`",
        "The [outputs](#outputs-of-a-group), as its own attributes",
    ),
    "GpuValidation": ("[Its own](#gpuvalidation-arguments)", "`validation`: the [report](#the-report)"),
    "Karpenter": ("[Its own](#karpenter-arguments)", "[`version` and `role_arn`](#outputs-of-karpenter)"),
}

_TITLES: dict[type, str] = {
    args.NodeGroupArgs: "Group arguments",
    args.NodePoolArgs: "Pool arguments",
    args.FleetArgs: "Fleet arguments",
    args.GpuValidationArgs: "GpuValidation arguments",
    args.KarpenterArgs: "Karpenter arguments",
    args.ValidationArgs: "Validation arguments",
    args.PoolValidationArgs: "Pool validation arguments",
    args.HealthArgs: "Health arguments",
    args.PoolHealthArgs: "Pool health arguments",
    args.OverridesArgs: "Overrides",
    values.CheckArgs: "Checks",
    values.BudgetArgs: "Disruption budgets",
    args.OperatorArgs: "Operator arguments",
    values.TaintArgs: "Taints",
    values.TolerationArgs: "Tolerations",
    args.CreateClusterArgs: "A new cluster",
    args.KarpenterSettings: "Karpenter in a stack file",
}
_RULES_OF_PODS = {
    f"The Job has the ServiceAccount `{rights.JOB}`.": {
        "The cluster": rights.JOB_CLUSTER_RULES + rights.RECORD_RULES,
        "Its namespace": rights.JOB_NAMESPACE_RULES,
        "`default`": rights.NODE_EVENT_RULES,
        "With a pool's canary: the cluster": rights.CANARY_CLUSTER_RULES + rights.trial_pool_rules("TRIAL_POOL"),
        "With a pool's canary: its namespace": rights.CANARY_NAMESPACE_RULES,
    },
    f"The controller has the ServiceAccount `{rights.CONTROLLER}`.": {
        "The cluster": rights.CONTROLLER_CLUSTER_RULES,
        "Its namespace": rights.CONTROLLER_NAMESPACE_RULES,
        "The namespace of the fleet's plugins": rights.LOG_RULES,
        "`default`": rights.NODE_EVENT_RULES,
        "With a pool: the cluster": rights.POOL_RULES,
        "With a pool: its namespace": rights.REPLACEMENT_RULES,
        "With a static pool: the cluster": rights.static_pool_rules(["STATIC_POOL"]),
        "With `health.replace: drain`: the cluster": rights.DRAIN_RULES,
    },
}
_OF_STACK_FILES = (args.CreateClusterArgs, args.KarpenterSettings)
_WORDS = {"string": "text", "integer": "number", "number": "number", "boolean": "flag"}


def render() -> str:
    sections = [
        _INTRODUCTION,
        *_components(),
        *_arguments(),
        *_outputs(),
        *_stacks(),
        *_plan(),
        *_commands(),
        *_rights(),
        *_codes(),
    ]
    return "\n\n".join(sections) + "\n"


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [" | ".join(cell.replace("|", r"\|") for cell in row) for row in (header, ["---"] * len(header), *rows)]
    return "\n".join(f"| {line} |" for line in lines)


def _components() -> Iterator[str]:
    rows = [[f"`{name}`", getattr(eks_gpu, name).__doc__, *cells] for name, cells in _TAKES_AND_GIVES.items()]
    yield from ("## Components", _table(["Component", "Is", "Takes", "Gives"], rows), _COMPONENTS)


def _type(shape: Json) -> str:
    if name := referred(shape):
        (title,) = [title for kind, title in _TITLES.items() if kind.__name__ == name]
        return f"[{name}](#{title.lower().replace(' ', '-')})"
    if "anyOf" in shape:
        return " or ".join(map(_type, shape["anyOf"]))
    if "enum" in shape:
        return ", ".join(f"`{choice}`" for choice in shape["enum"])
    if shape["type"] == "array":
        return f"list of {_type(shape['items'])}"
    if shape["type"] == "object":
        inner = shape["additionalProperties"]
        return f"mapping to {_type(inner)}" if isinstance(inner, dict) else "mapping"
    return _WORDS[shape["type"]] + (f", {shape['minimum']} or more" if shape.get("minimum") else "")


def _default(argument: Argument) -> str:
    if argument.default in (None, "", [], {}):
        return "required" if argument.required else ""
    text = json.dumps(argument.default).strip('"')
    return f"`{text}`"


def _fields(kind: type, *, prefix: str | None = None, unlike: type | None = None) -> str:
    """A table of the arguments, without those that `unlike` has too. With a prefix, they have a stack file's names."""
    listed_elsewhere = list(arguments(unlike)) if unlike else []
    rows = [
        [
            f"`{each.name if prefix is None else prefix + camel(each.name)}`",
            _type(each.shape),
            _default(each),
            each.meaning,
        ]
        for each in arguments(kind)
        if each not in listed_elsewhere
    ]
    return _table(["Name", "Type", "Default", "Meaning"], rows)


def _arguments() -> Iterator[str]:
    for kind, title in _TITLES.items():
        if kind is args.NodePoolArgs:
            missing = either(
                f"`{name}`" for name in args.NodeGroupArgs.__annotations__ if name not in kind.__annotations__
            )
            also = f"It takes these, and every [group argument](#group-arguments) that is not {missing}."
            yield from (
                f"## {title}",
                f"`{kind.__name__}`. {kind.__doc__} {also}",
                _fields(kind, unlike=args.NodeGroupArgs),
            )
        elif kind not in _OF_STACK_FILES:
            yield from (f"## {title}", f"`{kind.__name__}`. {kind.__doc__}", _fields(kind))


def _attributes(kind: type, *, unlike: type | None = None) -> str:
    own = [each for each in attributes(kind).values() if not unlike or each.name not in attributes(unlike)]
    rows = [[f"`{each.name}`", f"`{each.annotation}`", each.meaning] for each in own]
    return _table(["Name", "Type", "Meaning"], rows)


def _outputs() -> Iterator[str]:
    yield from ("## Outputs of a group", _attributes(eks_gpu.NodeGroupOutputs))
    yield "A pool's `NodePoolOutputs` has the same, with this in place of `node_group`:"
    yield _attributes(eks_gpu.NodePoolOutputs, unlike=eks_gpu.NodeGroupOutputs)
    yield from ("## Outputs of Karpenter", _attributes(eks_gpu.Karpenter, unlike=eks_gpu.GpuFleet))
    yield from ("## The report", f"`Report`. {Report.__doc__}")
    yield from (_attributes(Report), f"`NodeReport`. {NodeReport.__doc__}", _attributes(NodeReport))
    yield from (f"`CheckReport`. {CheckReport.__doc__}", _attributes(CheckReport))


def _stacks() -> Iterator[str]:
    yield "## Stack files"
    yield (
        f"Under `config:`, each [fleet argument](#fleet-arguments) is a key such as `{PROJECT}:nodeGroups`. Also set "
        "exactly one of `cluster` and `createCluster`. An unknown key is refused. For completion in an editor, "
        "start the file with `# yaml-language-server: $schema=stack.schema.json`. The stack's outputs are `cluster`, "
        "`nodeGroups` and `nodePools`, which hold each one's [outputs](#outputs-of-a-group) in camelCase, and "
        "[`karpenter`](#outputs-of-karpenter) where that key is set."
    )
    yield _fields(args.StackSettings, prefix=f"{PROJECT}:")
    for kind in _OF_STACK_FILES:
        yield from (f"### {_TITLES[kind]}", _fields(kind, prefix=""))


def _plan() -> Iterator[str]:
    named = [each for each in inspect.signature(eks_gpu.plan).parameters.values() if each.default is not each.empty]
    signature = ", ".join(f"{each.name}={json.dumps(each.default)}" for each in named)
    yield from ("## The plan", f"`plan({signature}, **fleet_arguments)`", inspect.getdoc(eks_gpu.plan) or "")
    yield "It returns a `Plan`. `eks-gpu plan --json` prints the same, with the attributes as keys."
    for kind in (eks_gpu.Plan, eks_gpu.GroupPlan, eks_gpu.PoolPlan, eks_gpu.OperatorPlan, eks_gpu.KarpenterPlan):
        unlike = eks_gpu.GroupPlan if kind is eks_gpu.PoolPlan else None
        yield from (f"`{kind.__name__}`. {kind.__doc__}", _attributes(kind, unlike=unlike))


def _commands() -> Iterator[str]:
    yield from ("## Command line", f"{cli.__doc__} {_OUTPUT}")
    for name, (module, summary) in cli._COMMANDS.items():
        parser = argparse.ArgumentParser(add_help=False)
        import_module(f"{cli.__name__}.{module}").add_arguments(parser)
        rows = [[_usage(action), (action.help or "") % vars(action)] for action in parser._actions]
        yield from (f"### eks-gpu {name}", f"{summary[0].upper()}{summary[1:]}.", _table(["Argument", "Meaning"], rows))
        if statuses := cli._EXIT_STATUSES.get(name):
            yield statuses


def _usage(action: argparse.Action) -> str:
    value = "" if action.nargs == 0 else str(action.metavar or action.dest.upper())
    return f"`{' '.join(filter(None, [', '.join(action.option_strings), value]))}`"


def _rights() -> Iterator[str]:
    yield "## Rights of the library's pods"
    yield "The library grants these RBAC rules. Admission policies [narrow the writes](rights.md#the-job)."
    keys = ("apiGroups", "resources", "resourceNames", "verbs")
    for account, scopes in _RULES_OF_PODS.items():
        rows = [
            [scope, *(", ".join(f"`{word}`" for word in rule.get(key, []) if word) for key in keys)]
            for scope, rules in scopes.items()
            for rule in rules
        ]
        yield from (account, _table(["In", "API group", "Resources", "Only those named", "Verbs"], rows))


def _codes() -> Iterator[str]:
    yield "## Finding codes"
    yield (
        "These are the planning codes; [troubleshooting](troubleshooting.md) has the codes of the validation. "
        "`allow: [CODE]` turns an error that depends on the catalog, or on a lookup, into a warning."
    )
    rows = [[f"`{code}`", "yes" if code in ALLOWABLE else "no", CODES[code]] for code in sorted(CODES)]
    yield _table(["Code", "`allow` overrides it", "Meaning"], rows)


if __name__ == "__main__":
    PAGE.write_text(render(), encoding="utf-8")
