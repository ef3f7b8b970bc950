"""Sends API requests from inside a pod: over HTTPS, with the service account's token."""

import ssl
from collections.abc import Iterator, Mapping
from pathlib import Path

from ..contract.names import SERVICE_ACCOUNT_VARIABLE
from .api import Response
from .https import Https


class InCluster:
    """Reaches the API server that the pod's environment names."""

    def __init__(self, environment: Mapping[str, str]) -> None:
        host = environment["KUBERNETES_SERVICE_HOST"]
        self.url = f"https://{f'[{host}]' if ':' in host else host}:{environment['KUBERNETES_SERVICE_PORT']}"
        directory = Path(environment[SERVICE_ACCOUNT_VARIABLE])
        self._token = directory / "token"
        # Proxy variables that a webhook injects are meant for traffic that leaves the cluster.
        self._https = Https(self.url, ssl.create_default_context(cafile=directory / "ca.crt"), use_proxies=False)

    def __call__(self, method: str, path: str, body: bytes | None) -> Response:
        return self._https.send(method, path, body, self._read_token())

    def stream(self, path: str, silence_seconds: float) -> Iterator[bytes]:
        return self._https.stream(path, silence_seconds, self._read_token())

    def _read_token(self) -> str:
        """For each request, because the kubelet rotates the token."""
        return self._token.read_text().strip()
