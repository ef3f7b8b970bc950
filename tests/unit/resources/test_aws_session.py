"""The library's own calls to AWS are signed by whoever the provider's settings name."""

import json
import os
import re
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl

import pytest

from eks_gpu.resources.resolve.aws_session import AwsSession

ROLE = "arn:aws:iam::111122223333:role/"


class Aws(BaseHTTPRequestHandler):
    """STS gives each role an access key of the role's name."""

    def do_POST(self):
        asked = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        action, role = asked["Action"], asked["RoleArn"].removeprefix(ROLE)
        keys = f"<AccessKeyId>{role}</AccessKeyId><SecretAccessKey>s</SecretAccessKey><SessionToken>t</SessionToken>"
        result = f"<Credentials>{keys}<Expiration>2100-01-01T00:00:00Z</Expiration></Credentials>"
        self.answer(asked, f"<{action}Response><{action}Result>{result}</{action}Result></{action}Response>")

    def do_GET(self):
        self.answer({"Action": "ListClusters"}, '{"clusters": []}')

    def answer(self, asked, body):
        signer = re.search(r"Credential=([^/]+)", self.headers.get("Authorization", ""))
        self.server.calls.append((signer and signer[1], asked))
        self.send_response(200)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def calls(monkeypatch):
    for name in list(os.environ):
        if name.startswith("AWS_") or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    with HTTPServer(("127.0.0.1", 0), Aws) as server:
        server.calls = []
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        ambient = {"ACCESS_KEY_ID": "ambient", "SECRET_ACCESS_KEY": "s", "EC2_METADATA_DISABLED": "true"}
        ambient |= {"CONFIG_FILE": os.devnull, "SHARED_CREDENTIALS_FILE": os.devnull}
        for name, value in (ambient | {"ENDPOINT_URL": f"http://127.0.0.1:{server.server_port}"}).items():
            monkeypatch.setenv(f"AWS_{name}", value)
        yield server.calls
        server.shutdown()


def signers(calls, **settings):
    AwsSession(settings, "us-west-2").client("eks").list_clusters()
    return [signer for signer, _ in calls]


def test_without_settings_the_environment_decides(calls):
    assert signers(calls, profile=None, assumeRoles=None, skipMetadataApiCheck="true") == ["ambient"]


def test_keys_start_a_chain_of_roles_in_either_spelling(calls):
    roles = [{"roleArn": f"{ROLE}first", "externalId": "shared"}, {"role_arn": f"{ROLE}second", "tags": {"a": "b"}}]
    assert signers(calls, accessKey="own", secretKey="s", assumeRoles=json.dumps(roles)) == ["own", "first", "second"]
    assert (calls[0][1]["ExternalId"], calls[1][1]["Tags.member.1.Value"]) == ("shared", "b")


def test_a_profile_wins_over_the_environment_and_is_found_in_any_of_the_files(calls, tmp_path):
    for name in ("prod", "dev"):
        (tmp_path / name).write_text(f"[{name}]\naws_access_key_id = {name}\naws_secret_access_key = s\n")
    files = [str(tmp_path / name) for name in ("prod", "dev", "absent")]
    assert signers(calls, profile="prod", sharedCredentialsFiles=files) == ["prod"]


def test_a_web_identity_is_read_from_its_file(calls, tmp_path):
    (tmp_path / "token").write_text("from-ci\n")
    identity = {"roleArn": f"{ROLE}ci", "webIdentityTokenFile": str(tmp_path / "token")}
    assert signers(calls, assumeRoleWithWebIdentity=json.dumps(identity)) == [None, "ci"]
    assert calls[0][1]["WebIdentityToken"] == "from-ci"
