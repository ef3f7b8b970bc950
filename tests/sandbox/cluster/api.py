"""A small Kubernetes client: JSON over kept-alive connections, safe to share between threads."""

import http.client
import json
import ssl
from contextlib import suppress
from urllib.parse import urlsplit

JSON = "application/json"
MERGE = "application/merge-patch+json"
STRATEGIC = "application/strategic-merge-patch+json"
APPLY = "application/apply-patch+yaml"


class ApiError(Exception):
    def __init__(self, status, message):
        super().__init__(status, message)
        self.status = status
        self.message = message

    def __str__(self):
        return self.message


class Api:
    def __init__(self, server, ca_pem, token):
        self.server = server
        self._address = urlsplit(server)
        self._tls = ssl.create_default_context(cadata=ca_pem.decode() if isinstance(ca_pem, bytes) else ca_pem)
        self._headers = {"Authorization": f"Bearer {token}"} if token else {}
        self._idle = []

    def request(self, method, path, body=None, content_type=None):
        """The parsed answer; text where it is not JSON, as logs are. A PATCH is a merge patch unless told otherwise."""
        headers = dict(self._headers)
        if body is not None:
            headers["Content-Type"] = content_type or (MERGE if method == "PATCH" else JSON)
            body = body if isinstance(body, bytes) else json.dumps(body).encode()
        status, kind, data = self.exchange(method, path, body, headers)
        answer = json.loads(data) if kind.startswith(JSON) and data else data.decode(errors="replace")
        if status >= 400:
            raise ApiError(status, answer.get("message", "") if isinstance(answer, dict) else answer.strip())
        return answer

    def exchange(self, method, path, body, headers):
        """The status, content type and bytes of one answer. Only `headers` are sent."""
        while True:
            try:
                connection, reused = self._idle.pop(), True
            except IndexError:
                connection, reused = self.connect(), False
            try:
                connection.request(method, path, body, headers)
                response = connection.getresponse()
                data = response.read()
            except (OSError, http.client.HTTPException) as error:
                connection.close()
                if reused and not isinstance(error, TimeoutError):
                    continue  # The server closed it while it lay idle.
                raise
            self._idle.append(connection)
            return response.status, response.getheader("Content-Type", ""), data

    def connect(self, timeout=60):
        return http.client.HTTPSConnection(
            self._address.hostname, self._address.port, context=self._tls, timeout=timeout
        )

    def watch(self, path):
        """Events of a path that has `watch=true` in its query, until the server ends the stream."""
        connection = self.connect(timeout=None)
        try:
            connection.request("GET", path, headers=self._headers)
            response = connection.getresponse()
            if response.status >= 400:
                raise ApiError(response.status, response.read().decode(errors="replace"))
            for line in response:
                yield json.loads(line)
        finally:
            connection.close()

    def find(self, path):
        """The object, or None where there is none."""
        try:
            return self.request("GET", path)
        except ApiError as error:
            if error.status != 404:
                raise
            return None

    def items(self, path):
        """A list's items; none where the resource type does not exist."""
        return (self.find(path) or {}).get("items") or []

    def apply(self, collection, manifest, manager="sandbox"):
        path = f"{collection}/{manifest['metadata']['name']}?fieldManager={manager}&force=true"
        return self.request("PATCH", path, manifest, APPLY)

    def discard(self, path, **options):
        """Deletes what may already be gone."""
        try:
            self.request("DELETE", path, options or None)
        except ApiError as error:
            if error.status not in (404, 409):
                raise

    def close(self):
        with suppress(IndexError):
            while True:
                self._idle.pop().close()
