"""State that all components of one program share. One process may run several programs, each on its own event loop."""

import asyncio
from typing import Any, TypeVar, cast
from weakref import WeakKeyDictionary

T = TypeVar("T")

_programs: "WeakKeyDictionary[asyncio.AbstractEventLoop, dict[type, Any]]" = WeakKeyDictionary()


def of_this_program(kind: type[T]) -> T:
    """The program's one instance of that class."""
    instances = _programs.setdefault(asyncio.get_event_loop(), {})
    if kind not in instances:
        instances[kind] = kind()
    return cast(T, instances[kind])
