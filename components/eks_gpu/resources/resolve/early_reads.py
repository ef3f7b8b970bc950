"""Starts a read before its answer is needed, so that it takes no round trip of its own.

A read that turns out not to be needed must not fail anything. So its error is raised only to whoever wants its answer.
"""

import asyncio
import contextvars
import threading
from collections.abc import Callable, Coroutine, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, Self, TypeVar, cast

T = TypeVar("T")

_THREADS = 16


def start_early(read: Coroutine[Any, Any, T]) -> "asyncio.Task[T]":
    task = asyncio.ensure_future(read)
    # asyncio would log an error that nobody has fetched.
    task.add_done_callback(lambda _: task.cancelled() or task.exception())
    return task


async def in_daemon_thread(function: Callable[..., T], /, *arguments: object, **keywords: object) -> T:
    """Like `asyncio.to_thread`, but a program that has failed or been interrupted ends without waiting for it."""
    answer: Future[T] = Future()
    answer.set_running_or_notify_cancel()

    def run() -> None:
        try:
            answer.set_result(function(*arguments, **keywords))
        except BaseException as error:
            answer.set_exception(error)

    threading.Thread(target=contextvars.copy_context().run, args=[run], daemon=True).start()
    return await asyncio.wrap_future(answer)


class EarlyReads:
    """A context manager for blocking reads. Each runs once for the same arguments, and all have ended on leaving."""

    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(_THREADS)
        self._started: dict[tuple[Hashable, ...], Future[Any]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.shutdown(cancel_futures=True)

    def start(self, read: Callable[..., object], *arguments: Hashable) -> None:
        if (read, *arguments) not in self._started:
            self._started[read, *arguments] = self._pool.submit(read, *arguments)

    def result(self, read: Callable[..., T], *arguments: Hashable) -> T:
        """Waits for the read, and starts it if nothing has."""
        self.start(read, *arguments)
        return cast(T, self._started[read, *arguments].result())
