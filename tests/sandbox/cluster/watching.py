"""Caches that follow the API server, and the queue of work that their changes cause."""

import heapq
import http.client
import threading
import time
import traceback
from contextlib import suppress

from .api import ApiError


class Informer:
    """Every object under `path`, by (namespace, name). `changed(old, new)` gets None for an absent side."""

    def __init__(self, api, path, changed, stopped, query="", exists=lambda: True):
        self.objects = {}
        self._api = api
        self._path = f"{path}?{query}"
        self._changed = changed
        self._stopped = stopped
        self._exists = exists

    def start(self):
        threading.Thread(target=self._follow, daemon=True).start()

    def get(self, name, namespace=None):
        return self.objects.get((namespace, name))

    def all(self):
        return list(self.objects.values())

    def _follow(self):
        while not self._stopped.is_set():
            if self._exists():
                with suppress(OSError, ValueError, ApiError, http.client.HTTPException):
                    self._list_and_watch()
            else:
                self._replace([])
            self._stopped.wait(0.1)

    def _list_and_watch(self):
        listing = self._api.request("GET", self._path)
        self._replace(listing["items"])
        for event in self._api.watch(
            f"{self._path}&watch=true&resourceVersion={listing['metadata']['resourceVersion']}"
        ):
            if event["type"] == "ERROR":
                return
            self._store(_key(event["object"]), None if event["type"] == "DELETED" else event["object"])

    def _replace(self, items):
        current = {_key(item): item for item in items}
        for key in self.objects.keys() | current.keys():
            self._store(key, current.get(key))

    def _store(self, key, new):
        old = self.objects.get(key)
        if new:
            new["metadata"].pop("managedFields", None)
            self.objects[key] = new
        else:
            self.objects.pop(key, None)
        if old or new:
            self._changed(old, new)


def _key(item):
    return item["metadata"].get("namespace"), item["metadata"]["name"]


class WorkQueue:
    """Calls `work(key)` after each `add(key)`, merging repeats, and never twice at once for one key."""

    def __init__(self, work, stopped, errors):
        self._work = work
        self._stopped = stopped
        self._errors = errors
        self._change = threading.Condition()
        self._due = {}
        self._timers = []
        self._busy = set()

    def start(self, workers):
        self._threads = [threading.Thread(target=self._serve, daemon=True) for _ in range(workers)]
        for thread in self._threads:
            thread.start()

    def join(self):
        with self._change:
            self._change.notify_all()
        for thread in self._threads:
            thread.join()

    def add(self, key, delay=0):
        with self._change:
            if delay > 0:
                heapq.heappush(self._timers, (time.monotonic() + delay, key))
            else:
                self._due[key] = True
            self._change.notify()

    def _take(self):
        with self._change:
            while not self._stopped.is_set():
                while self._timers and self._timers[0][0] <= time.monotonic():
                    self._due[heapq.heappop(self._timers)[1]] = True
                if key := next((key for key in self._due if key not in self._busy), None):
                    del self._due[key]
                    self._busy.add(key)
                    self._change.notify()  # Another worker takes over the timers.
                    return key
                self._change.wait(self._timers[0][0] - time.monotonic() if self._timers else None)
            return None

    def _serve(self):
        while key := self._take():
            try:
                self._work(key)
            except Exception as error:
                # An object that changed or went under our hands is routine; anything else is the sandbox's own bug.
                if not (isinstance(error, ApiError) and error.status in (403, 404, 409)):
                    self._errors.append(error)
                    traceback.print_exc()
                self.add(key, delay=0.5)
            with self._change:
                self._busy.discard(key)
