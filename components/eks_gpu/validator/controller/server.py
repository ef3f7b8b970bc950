"""The gate's HTTP server, for Prometheus and the kubelet."""

import socket
import socketserver
from collections.abc import Callable, Mapping
from http.server import BaseHTTPRequestHandler
from typing import Any

Page = Callable[[], str | None]
"""Gives a page's text, or None for 503."""


class Server(socketserver.ThreadingTCPServer):
    """Not `http.server`'s own, which asks DNS for its name. The cluster's DNS may be waiting for the gate."""

    allow_reuse_address = True
    daemon_threads = True

    def __init__(self, address: str, port: int, pages: Mapping[str, Page]) -> None:
        self.address_family = socket.AF_INET6 if ":" in address else socket.AF_INET
        self.pages = pages
        super().__init__((address, port), _Handler)


class _Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 10

    def do_GET(self) -> None:
        page = self.server.pages.get(self.path.partition("?")[0])
        text = page() if page else None
        if text is None:
            self.send_error(503 if page else 404)
            return
        body = text.encode()
        self.send_response(200)
        self.send_header("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """Scrapes and the kubelet's probes would drown the gate's own lines."""
