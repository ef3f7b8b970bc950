"""State that all components of one program share. One process may run several programs, each on its own event loop."""

import asyncio
from typing import Any, TypeVar, cast
from weakref import WeakKeyDictionary

import pulumi

T = TypeVar("T")

_programs: "WeakKeyDictionary[asyncio.AbstractEventLoop, dict[type, Any]]" = WeakKeyDictionary()


def of_this_program(kind: type[T]) -> T:
    """The program's one instance of that class."""
    instances = _programs.setdefault(asyncio.get_event_loop(), {})
    if kind not in instances:
        instances[kind] = kind()
    return cast(T, instances[kind])


def patience_for_components() -> int:
    """The seconds for which a component that seems to have gone is awaited.

    One is declared only once its arguments have resolved, if it is in another language or inside an `apply`. No program
    can tell that it has declared its last.
    """
    return 10 if pulumi.runtime.is_dry_run() else 30
