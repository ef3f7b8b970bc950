"""The `request` of a pod: HTTPS to the API server, with the service account's token."""

import http.client
import ssl
import urllib.error
import urllib.request
from collections.abc import Mapping
from pathlib import Path

from .api import UNREACHABLE, Response
from .spec import SERVICE_ACCOUNT_VARIABLE

_TIMEOUT_SECONDS = 20


class InCluster:
    """Reaches the API server that the pod's environment names."""

    def __init__(self, environment: Mapping[str, str]) -> None:
        host = environment["KUBERNETES_SERVICE_HOST"]
        self.url = f"https://{f'[{host}]' if ':' in host else host}:{environment['KUBERNETES_SERVICE_PORT']}"
        directory = Path(environment[SERVICE_ACCOUNT_VARIABLE])
        self._token = directory / "token"
        context = ssl.create_default_context(cafile=directory / "ca.crt")
        # Python 3.13 demands key identifiers that the certificate authorities of older clusters lack.
        context.verify_flags &= ~ssl.VERIFY_X509_STRICT
        # Proxy variables that a webhook injects are meant for the outside world.
        self._opener = urllib.request.build_opener(
            urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(context=context)
        )

    def __call__(self, method: str, path: str, body: bytes | None) -> Response:
        headers = {
            # The kubelet rotates the token.
            "Authorization": f"Bearer {self._token.read_text().strip()}",
            "Content-Type": "application/merge-patch+json" if method == "PATCH" else "application/json",
            "User-Agent": "eks-gpu-validator",
        }
        request = urllib.request.Request(self.url + path, data=body, headers=headers, method=method)
        try:
            try:
                with self._opener.open(request, timeout=_TIMEOUT_SECONDS) as answer:
                    return Response(answer.status, answer.read())
            except urllib.error.HTTPError as error:
                with error:
                    wait = error.headers.get("Retry-After", "")
                    return Response(error.code, error.read(), int(wait) if wait.isdigit() else 0)
        except (OSError, http.client.HTTPException) as error:
            return Response(UNREACHABLE, str(error).encode())
