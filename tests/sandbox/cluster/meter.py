"""A proxy in front of the API server, which counts and spoils the pods' requests."""

import base64
import http.client
import json
import socket
import threading
from collections import Counter
from contextlib import closing, contextmanager, suppress

from .api import JSON
from .servers import Handler, Server


class Meter(Server):
    """`requests` and `refused` count by NAMESPACE/SERVICE_ACCOUNT. Each `fail_every`th request gets 429 or 500."""

    def __init__(self, tls, api, fail_every, handler=None):
        self.api = api
        self.fail_every = fail_every
        self.requests = Counter()
        self.refused = Counter()
        self.is_away = False
        self.watches = {}
        """For each open watch's connection to the API server, the event with which it is to end, if any."""
        self._lock = threading.Lock()
        super().__init__(handler or MeterHandler, tls)

    def count(self, account):
        """The status with which to refuse this request, if any."""
        with self._lock:
            self.requests[account] += 1
            if not self.fail_every or self.requests[account] % self.fail_every:
                return None
            self.refused[account] += 1
            return 429 if self.refused[account] % 2 else 500

    def expire_watches(self):
        """Ends each watch as the API server does once etcd has compacted the version that it had reached."""
        self._end_watches({"type": "ERROR", "object": _status(410, "too old resource version") | {"reason": "Expired"}})

    @contextmanager
    def outage(self):
        """Every connection is closed without an answer."""
        self.is_away = True
        self._end_watches(None)
        try:
            yield
        finally:
            self.is_away = False

    def stop(self):
        self._end_watches(None)
        super().stop()

    def _end_watches(self, last_event):
        for upstream in list(self.watches):
            self.watches[upstream] = last_event
            with suppress(OSError):
                # After SSLSocket's own shutdown, its reader would pass on what had arrived still encrypted.
                socket.socket.shutdown(upstream, socket.SHUT_RDWR)


class MeterHandler(Handler):
    def forward(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))) or None
        headers = {
            name: self.headers[name] for name in ("Authorization", "Accept", "Content-Type") if name in self.headers
        }
        status = self.server.count(_account(headers.get("Authorization", "")))
        if self.server.is_away:
            self.close_connection = True
        elif status:
            message = "Too many requests, please try again later." if status == 429 else "etcdserver: leader changed"
            refusal = json.dumps(_status(status, message)).encode()
            self.answer(status, JSON, refusal, [("Retry-After", 1)] if status == 429 else [])
        elif "watch=true" in self.path:
            self.forward_watch(headers)
        else:
            self.answer(*self.exchange(body, headers))

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = forward

    def exchange(self, body, headers):
        return self.server.api.exchange(self.command, self.path, body, headers)

    def forward_watch(self, headers):
        self.close_connection = True
        with closing(self.server.api.connect(timeout=None)) as connection:
            connection.request("GET", self.path, headers=headers)
            upstream = connection.sock
            response = connection.getresponse()
            self.server.watches[upstream] = None
            self.send_response(response.status)
            self.send_header("Connection", "close")
            self.end_headers()
            with suppress(OSError, ValueError, http.client.HTTPException):
                for line in response:
                    self.wfile.write(line)
            if last_event := self.server.watches.pop(upstream):
                self.wfile.write(json.dumps(last_event).encode() + b"\n")


def _status(code, message):
    return {"kind": "Status", "apiVersion": "v1", "status": "Failure", "message": message, "code": code}


def _account(authorization):
    if authorization.count(".") != 2:
        return "anonymous"
    claims = json.loads(base64.urlsafe_b64decode(authorization.split(".")[1] + "=="))
    return "/".join(claims["sub"].split(":")[2:])
