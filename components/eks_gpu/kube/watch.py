"""Keeps a copy of some of the cluster's objects up to date, by a listing and then a watch."""

import json
import sys
from collections.abc import Callable
from typing import Generic, TypeVar
from urllib.parse import urlencode

from .api import Api, ApiError, Json, Response, Stream

T = TypeVar("T")

# The server ends each watch after this time. So a longer silence means that the connection is dead.
WATCH_SECONDS = 120
_SILENCE_SECONDS = WATCH_SECONDS + 15
_SHORTEST_PAUSE_SECONDS = 0.25
_MOST_DOUBLINGS = 5


class Watch(Generic[T]):
    """`follow` runs in a thread of its own. Other threads call `snapshot`."""

    def __init__(
        self, api: Api, stream: Stream, path: str, selector: str, read: Callable[[Json], T], changed: Callable[[], None]
    ) -> None:
        self._api, self._stream, self._path, self._selector = api, stream, path, selector
        self._read, self._changed = read, changed
        self._objects: dict[str, T] = {}
        self._version: str | None = None
        """The resource version that the copy has reached. None while the copy cannot be trusted."""
        self._failures = 0

    def snapshot(self) -> dict[str, T] | None:
        """The objects by name. None before the first listing, and while the API server is away."""
        return None if self._version is None else self._objects.copy()

    def follow(self) -> None:
        while True:
            self.follow_one_watch()

    def follow_one_watch(self) -> None:
        """After a failure of any kind, such as an expired resource version, the next call lists again."""
        try:
            self._watch(self._version or self._list())
            self._failures = 0
        except (ApiError, json.JSONDecodeError, UnicodeDecodeError) as error:
            print(f"The watch of {self._path} failed, and will start again: {error}", file=sys.stderr)
            self._version = None
            self._changed()
            self._failures = min(self._failures + 1, _MOST_DOUBLINGS)
        # Even after a clean end: a proxy may close every watch at once.
        self._api.clock.sleep(_SHORTEST_PAUSE_SECONDS * 2**self._failures)

    def _list(self) -> str:
        def named(item: Json) -> tuple[str, T]:
            return item["metadata"]["name"], self._read(item)

        found, version = self._api.collect_with_version(self._path, named, labelSelector=self._selector)
        self._objects, self._version = dict(found), version
        self._changed()
        return version

    def _watch(self, version: str) -> None:
        query = {
            "watch": "true",
            "labelSelector": self._selector,
            "resourceVersion": version,
            "allowWatchBookmarks": "true",
            "timeoutSeconds": WATCH_SECONDS,
        }
        for line in self._stream(f"{self._path}?{urlencode(query)}", _SILENCE_SECONDS):
            event = json.loads(line)
            kind, item = event["type"], event["object"]
            if kind == "ERROR":
                raise ApiError("GET", self._path, Response(item.get("code", 500), json.dumps(item).encode()))
            self._version, self._failures = item["metadata"]["resourceVersion"], 0
            if kind == "BOOKMARK":
                continue
            name = item["metadata"]["name"]
            before = self._objects.get(name)
            if kind == "DELETED":
                self._objects.pop(name, None)
            else:
                self._objects[name] = self._read(item)
            # Most events are heartbeats. If each woke the caller, its work would grow with the square of the nodes.
            if self._objects.get(name) != before:
                self._changed()
