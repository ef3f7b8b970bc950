"""Sends API requests from inside a pod: over HTTPS, with the service account's token."""

import http.client
import ssl
import urllib.error
import urllib.request
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from ..contract.names import SERVICE_ACCOUNT_VARIABLE
from .api import UNREACHABLE, ApiError, Response

_TIMEOUT_SECONDS = 20
_FAILURES = (OSError, http.client.HTTPException)


class InCluster:
    """Reaches the API server that the pod's environment names."""

    def __init__(self, environment: Mapping[str, str]) -> None:
        host = environment["KUBERNETES_SERVICE_HOST"]
        self.url = f"https://{f'[{host}]' if ':' in host else host}:{environment['KUBERNETES_SERVICE_PORT']}"
        directory = Path(environment[SERVICE_ACCOUNT_VARIABLE])
        self._token = directory / "token"
        tls = ssl.create_default_context(cafile=directory / "ca.crt")
        # Python 3.13 demands key identifiers that the certificate authorities of older clusters lack.
        tls.verify_flags &= ~ssl.VERIFY_X509_STRICT
        # Proxy variables that a webhook injects are meant for traffic that leaves the cluster.
        no_proxy = urllib.request.ProxyHandler({})
        self._opener = urllib.request.build_opener(no_proxy, urllib.request.HTTPSHandler(context=tls))

    def __call__(self, method: str, path: str, body: bytes | None) -> Response:
        try:
            with self._opener.open(self._request(method, path, body), timeout=_TIMEOUT_SECONDS) as answer:
                return Response(answer.status, answer.read())
        except _FAILURES as error:
            return _response_for(error)

    def stream(self, path: str, silence_seconds: float) -> Iterator[bytes]:
        try:
            with self._opener.open(self._request("GET", path, None), timeout=silence_seconds) as answer:
                yield from answer
        except _FAILURES as error:
            raise ApiError("GET", path, _response_for(error)) from None

    def _request(self, method: str, path: str, body: bytes | None) -> urllib.request.Request:
        headers = {
            # Read for each request, because the kubelet rotates the token.
            "Authorization": f"Bearer {self._token.read_text().strip()}",
            "Content-Type": "application/merge-patch+json" if method == "PATCH" else "application/json",
            "User-Agent": "eks-gpu-validator",
        }
        return urllib.request.Request(self.url + path, data=body, headers=headers, method=method)


def _response_for(error: Exception) -> Response:
    if isinstance(error, urllib.error.HTTPError):
        with error, suppress(*_FAILURES):
            wait = error.headers.get("Retry-After", "")
            return Response(error.code, error.read(), int(wait) if wait.isdigit() else 0)
    return Response(UNREACHABLE, str(error).encode())
