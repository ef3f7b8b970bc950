"""The `eks-gpu` command. Exit status: 0 without an error finding, 1 with one, 2 for a usage error."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from .. import garbage

# Each command's module, and its summary.
_COMMANDS = {
    "plan": ("show_plan", "show what each group of a stack file gets, and why; needs no credentials"),
    "instances": ("list_instances", "list the instance types that have NVIDIA GPUs; needs no credentials"),
    "releases": ("list_releases", "list which release of an AMI family ships which driver; needs no credentials"),
    "outdated": ("outdated", "compare a cluster's GPU groups and pools with the newest releases; changes nothing"),
    "status": ("status", "show each GPU node's verdict, and its GPUs in use and idle; changes nothing"),
    "replace": ("replace", "drain a GPU node, terminate it, and wait for its successor's verdict"),
    "doctor": ("doctor", "validate the GPU nodes of any cluster in your kubeconfig"),
    "explain": ("explain", "say why a pod is pending or failing, diagnose pasted logs or events, or look up a code"),
}
# For the commands whose exit status says more than the module's docstring does.
_EXIT_STATUSES = {
    "outdated": "Exit status: 0 if nothing is known to be outdated, which includes `ended` and `unknown`; 1 if "
    "something is; 2 for a usage error, or if AWS did not answer for the cluster or for a group.",
    "status": "Exit status: 0 if no node has failed; 1 if one has, or the nodes cannot be read; 2 for a usage error.",
    "replace": "Exit status: 0 if the successor has passed, could not be probed or is not needed; 1 if the command "
    "stopped, or the successor failed or had no verdict in time; 2 if it refused to start, and changed nothing.",
    "doctor": "Exit status: 0 without an error, even if some nodes are `not-validated`; 1 if a node fails, or the "
    "cluster cannot be reached; 2 for a usage error, such as a kubeconfig that cannot sign in.",
    "explain": "Exit status: 0 if it finds no error, or has looked up a code; 1 if it finds one, or the cluster cannot "
    "be reached; 2 for a usage error.",
}
# What a shell reports for a program that SIGINT or SIGPIPE has ended.
_INTERRUPTED = 130
_PIPE_CLOSED = 141


def main(argv: Sequence[str] | None = None) -> int:
    garbage.collect_less_often()
    garbage.skip_collection_at_exit()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        try:
            return _run(sys.argv[1:] if argv is None else list(argv))
        finally:
            # Flush now, while a closed pipe can still be handled.
            print(end="", flush=True)
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # Python flushes both streams again as it exits, and would complain.
        for stream in (sys.stdout, sys.stderr):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        return _PIPE_CLOSED


def _run(words: list[str]) -> int:
    try:
        args = _parser(words[:1]).parse_args(words)
    except _WrongCallError as error:
        from .failure import usage_error

        program = error.parser.prog
        error.parser.print_usage(sys.stderr)
        # argparse also accepts the start of an option's name.
        as_json = any(len(word) > 2 and "--json".startswith(word) for word in words)
        raise SystemExit(usage_error(program, f"{error}.", f"see `{program} --help`.", as_json=as_json)) from None
    status: int = args.run(args)
    return status


def _parser(chosen: list[str]) -> argparse.ArgumentParser:
    parser = _Parser(prog="eks-gpu", description="GPU nodes on Amazon EKS that are proven to run CUDA.")
    parser.add_argument("--version", action=_PrintVersion, nargs=0, help="show the installed version and exit")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, (module_name, summary) in _COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary, epilog=_EXIT_STATUSES.get(name))
        # Import only the chosen command's module, so that the command starts quickly.
        if name in chosen:
            module = import_module(f".{module_name}", __package__)
            module.add_arguments(command)
            command.add_argument("--json", action="store_true", help="print JSON")
            command.set_defaults(run=module.run)
    return parser


class _WrongCallError(Exception):
    def __init__(self, parser: argparse.ArgumentParser, message: str) -> None:
        super().__init__(message)
        self.parser = parser


class _Parser(argparse.ArgumentParser):
    """Raises its errors, so that they can be printed as JSON too."""

    def error(self, message: str) -> NoReturn:
        raise _WrongCallError(self, message.rstrip("."))


class _PrintVersion(argparse.Action):
    """argparse's own action needs the version in advance, and reading it would slow every command."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(f"eks-gpu {version('eks-gpu')}")
        parser.exit()
