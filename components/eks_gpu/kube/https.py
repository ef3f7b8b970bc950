"""HTTPS to an API server, with a bearer token."""

import http.client
import ssl
import urllib.error
import urllib.request
from collections.abc import Iterator
from contextlib import suppress

from .api import UNREACHABLE, ApiError, Response

_TIMEOUT_SECONDS = 20
_FAILURES = (OSError, http.client.HTTPException)


class Https:
    def __init__(self, url: str, tls: ssl.SSLContext, *, use_proxies: bool) -> None:
        self._url = url.rstrip("/")
        # Python 3.13 demands key identifiers that the certificate authorities of older clusters lack.
        tls.verify_flags &= ~ssl.VERIFY_X509_STRICT
        self._opener = urllib.request.build_opener(
            urllib.request.ProxyHandler(None if use_proxies else {}), urllib.request.HTTPSHandler(context=tls)
        )

    def send(self, method: str, path: str, body: bytes | None, token: str) -> Response:
        try:
            with self._opener.open(self._request(method, path, body, token), timeout=_TIMEOUT_SECONDS) as answer:
                return Response(answer.status, answer.read())
        except _FAILURES as error:
            return _response_for(error)

    def stream(self, path: str, silence_seconds: float, token: str) -> Iterator[bytes]:
        try:
            with self._opener.open(self._request("GET", path, None, token), timeout=silence_seconds) as answer:
                yield from answer
        except _FAILURES as error:
            raise ApiError("GET", path, _response_for(error)) from None

    def _request(self, method: str, path: str, body: bytes | None, token: str) -> urllib.request.Request:
        headers = {
            "Authorization": f"Bearer {token}",
            "Content-Type": "application/merge-patch+json" if method == "PATCH" else "application/json",
            "User-Agent": "eks-gpu-validator",
        }
        return urllib.request.Request(self._url + path, data=body, headers=headers, method=method)


def _response_for(error: Exception) -> Response:
    if isinstance(error, urllib.error.HTTPError):
        with error, suppress(*_FAILURES):
            wait = error.headers.get("Retry-After", "")
            return Response(error.code, error.read(), int(wait) if wait.isdigit() else 0)
    return Response(UNREACHABLE, str(error).encode())
