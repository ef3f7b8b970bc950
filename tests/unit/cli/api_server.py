"""An API server and two kinds of proxy on loopback, which record what they are sent, and kubeconfigs for them."""

import base64
import json
import select
import socket
import socketserver
import ssl
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.sandbox.cluster.certificates import certificate_pem, key_pem, new_key


def encoded(text):
    return base64.b64encode(text.encode()).decode()


@contextmanager
def serving(server):
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    with server:
        yield server
        server.shutdown()


class _Answer(BaseHTTPRequestHandler):
    def do_GET(self):
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.has_certificate = bool(self.connection.getpeercert())
        self.server.seen.append(self)
        self.send_response(401 if self.headers["Authorization"] in self.server.revoked else 200)
        self.send_header("Content-Length", "2")
        self.end_headers()
        self.wfile.write(b"{}")

    do_PATCH = do_GET

    def log_message(self, *_):
        pass


class ApiServer(ThreadingHTTPServer):
    """Its certificate is for 127.0.0.1 and api.test. It is its own authority, and a client may show it too."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Answer)
        key = new_key()
        self.key, self.certificate = key_pem(key), certificate_pem(key, ["api.test"])
        self.seen, self.revoked, self.names = [], set(), []
        (pair := folder / f"server-{self.server_port}.pem").write_text(self.key + self.certificate)
        tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH, cadata=self.certificate)
        tls.load_cert_chain(pair)
        tls.verify_mode, tls.sni_callback = ssl.CERT_OPTIONAL, lambda _, name, __: self.names.append(name)
        self.socket = tls.wrap_socket(self.socket, server_side=True)

    def tokens(self):
        return [each.headers.get("Authorization", "").removeprefix("Bearer ") for each in self.seen]

    def kubeconfig(self, user=None, name="prod", **cluster):
        """A field of the cluster that is None is left out."""
        fields = {
            "server": f"https://127.0.0.1:{self.server_port}",
            "certificate-authority-data": encoded(self.certificate),
            **{key.replace("_", "-"): value for key, value in cluster.items()},
        }
        return json.dumps(
            {
                "clusters": [{"name": name, "cluster": {key: value for key, value in fields.items() if value}}],
                "users": [{"name": name, "user": user or {"token": name}}],
                "contexts": [{"name": name, "context": {"cluster": name, "user": name}}],
                "current-context": name,
            }
        )


class _Tunnel(socketserver.BaseRequestHandler):
    def handle(self):
        client = self.request
        asked = client.recv(4096)
        if asked.startswith(b"CONNECT"):
            client.sendall(b"HTTP/1.1 200 OK\r\n\r\n")
        else:
            client.sendall(b"\x05\x00")
            asked = client.recv(4096)
            client.sendall(b"\x05\x00\x00\x01" + bytes(6))
        self.server.asked.append(asked)
        with socket.create_connection(self.server.target) as target, suppress(OSError):
            while data := (source := select.select([client, target], [], [])[0][0]).recv(65536):
                (target if source is client else client).sendall(data)


class Proxy(socketserver.ThreadingTCPServer):
    """Speaks HTTP and SOCKS 5. Whatever host it is asked for, it connects to the one API server."""

    daemon_threads = True

    def __init__(self, api_server):
        super().__init__(("127.0.0.1", 0), _Tunnel)
        self.target, self.asked, self.address = api_server.server_address, [], f"127.0.0.1:{self.server_address[1]}"
