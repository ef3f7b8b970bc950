"""The one way into a cluster from outside it, against servers on loopback."""

import json
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from eks_gpu.kube.kubeconfig import UnusableKubeconfigError, connect, connect_as_kubectl
from tests.sandbox.cluster.certificates import certificate_pem, new_key

from .api_server import ApiServer, Proxy, encoded, serving

V1 = "client.authentication.k8s.io/v1"
PLUGIN = f"""#!{sys.executable} -S
import json, os, pathlib, sys
runs = pathlib.Path(os.environ["RUNS"])
runs.write_text(runs.read_text() + "x")
status = json.loads(sys.argv[1].replace("COUNT", str(len(runs.read_text()))))
print(json.dumps({{"apiVersion": "{V1}", "kind": "ExecCredential", "status": status}}))
"""


def get(request):
    return request("GET", "/version", None).status


def plugin(folder, **status):
    """A user whose command issues that status, with COUNT replaced by the number of its runs."""
    (folder / "runs").write_text("")
    (folder / "plugin").write_text(PLUGIN)
    (folder / "plugin").chmod(0o755)
    variables = [{"name": "RUNS", "value": str(folder / "runs")}]
    return {
        "exec": {"apiVersion": V1, "command": str(folder / "plugin"), "args": [json.dumps(status)], "env": variables}
    }


def write(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    return str(path)


def test_a_kubeconfig_is_a_text_or_a_path(server, home):
    write(home / "a:b", server.kubeconfig())
    assert [get(connect(each)) for each in (server.kubeconfig(), str(home / "a:b"), "~/a:b")] == [200] * 3
    assert server.tokens() == ["prod"] * 3


def test_a_patch_is_a_merge_patch(server):
    connect(server.kubeconfig())("PATCH", "/things/a?b=c%3Dd", b'{"a": 1}')
    (sent,) = server.seen
    assert (sent.path, sent.body) == ("/things/a?b=c%3Dd", b'{"a": 1}')
    assert sent.headers["Content-Type"] == "application/merge-patch+json"


def test_a_server_of_another_authority_gets_no_token_unless_the_check_is_off(server):
    other = encoded(certificate_pem(new_key()))
    assert (get(connect(server.kubeconfig(certificate_authority_data=other))), server.seen) == (0, [])
    with pytest.warns(match="Unverified"):
        assert get(connect(server.kubeconfig(certificate_authority_data=None, insecure_skip_tls_verify=True))) == 200


def test_the_certificate_is_checked_against_the_tls_server_name(server):
    assert [get(connect(server.kubeconfig(tls_server_name=name))) for name in ("api.test", "other.test")] == [200, 0]
    assert server.names[0] == "api.test"


@pytest.mark.parametrize(
    ("url", "sent"),
    [
        ("http://{}", b"CONNECT "),
        ("http://me:p%40ss@{}", f"Basic {encoded('me:p@ss')}".encode()),
        ("socks5://{}", b"\x05\x01"),
    ],
)
def test_the_proxy_url_is_used_whatever_the_environment_says(server, monkeypatch, url, sent):
    monkeypatch.setenv("NO_PROXY", "*")
    with serving(Proxy(server)) as proxy:
        assert get(connect(server.kubeconfig(proxy_url=url.format(proxy.address), tls_server_name="api.test"))) == 200
    assert sent in proxy.asked[0]


def test_the_environments_proxy_is_used_but_not_for_this_machine(server, monkeypatch):
    with serving(Proxy(server)) as proxy:
        monkeypatch.setenv("HTTPS_PROXY", proxy.address)
        assert (get(connect(server.kubeconfig())), proxy.asked) == (200, [])
        assert get(connect(server.kubeconfig(server="https://api.test"))) == 200
    assert proxy.asked[0].startswith(b"CONNECT api.test:443")


@pytest.mark.parametrize("source", ["data", "plugin"])
def test_a_client_certificate_is_shown_and_left_in_no_file(server, home, monkeypatch, source):
    (temporary := home / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(temporary))
    user = {"client-certificate-data": encoded(server.certificate), "client-key-data": encoded(server.key)}
    if source == "plugin":
        user = plugin(home, clientCertificateData=server.certificate, clientKeyData=server.key)
    with ThreadPoolExecutor(4) as threads:
        requests = list(threads.map(connect, [server.kubeconfig(user)] * 4))
    assert list(temporary.iterdir()) == []
    assert list(map(get, requests)) == [200] * 4 and all(each.has_certificate for each in server.seen)


def test_each_relative_path_starts_at_the_file_that_has_it(server, home, monkeypatch):
    user = {"client-certificate": "me.crt", "client-key": "me.key", "tokenFile": "token"}
    config = json.loads(server.kubeconfig(user, certificate_authority_data=None, certificate_authority="ca.crt"))
    files = {"a/ca.crt": server.certificate, "b/me.crt": server.certificate, "b/me.key": server.key, "b/token": "t\n"}
    for name, text in files.items():
        write(home / name, text)
    users = write(home / "b" / "config", json.dumps({"users": config.pop("users")}))
    monkeypatch.setenv("KUBECONFIG", os.pathsep.join([write(home / "a" / "config", json.dumps(config)), users]))
    assert get(connect_as_kubectl(None, None)) == 200
    assert (server.tokens(), server.seen[0].has_certificate) == (["t"], True)


def test_a_plugin_may_lie_beside_the_kubeconfig(server, home):
    user = plugin(home, token="issued")
    user["exec"]["command"] = "./plugin"
    get(connect(write(home / "config", server.kubeconfig(user))))
    assert server.tokens() == ["issued"]


@pytest.mark.parametrize(("expiry", "tokens"), [("2999", ["t1", "t1"]), ("2001", ["t2", "t3"])])
def test_a_plugins_token_is_kept_until_it_expires(server, home, expiry, tokens):
    request = connect(server.kubeconfig(plugin(home, token="tCOUNT", expirationTimestamp=f"{expiry}-01-01T00:00:00Z")))
    assert ([get(request), get(request)], server.tokens()) == ([200, 200], tokens)


def test_a_refused_token_is_renewed_once_for_all_threads(server, home):
    request = connect(server.kubeconfig(plugin(home, token="tCOUNT")))
    server.revoked.add("Bearer t1")
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(get, [request] * 4)) == [200] * 4
    assert (home / "runs").read_text() == "xx"


def test_a_renewal_that_fails_is_an_answer_and_is_tried_again(server, home):
    request = connect(server.kubeconfig(plugin(home, token="tCOUNT", expirationTimestamp="2001-01-01T00:00:00Z")))
    (home / "runs").unlink()
    assert (get(request), server.seen) == (401, [])
    (home / "runs").write_text("")
    assert get(request) == 200


def test_impersonation_and_an_id_token_are_sent(server):
    oidc = {"name": "oidc", "config": {"id-token": "id"}}
    get(connect(server.kubeconfig({"auth-provider": oidc, "as": "reader", "as-groups": ["a", "b"]})))
    headers = server.seen[0].headers
    assert server.tokens() == ["id"]
    assert (headers["Impersonate-User"], headers.get_all("Impersonate-Group")) == ("reader", ["a", "b"])


def test_the_first_file_of_kubeconfig_wins_and_a_context_overrides_it(server, home, monkeypatch):
    files = [write(home / name, server.kubeconfig(name=name)) for name in ("first", "second")]
    monkeypatch.setenv("KUBECONFIG", os.pathsep.join([str(home / "absent"), write(home / "empty", ""), "", *files]))
    for path, context in ((None, None), (None, "second"), (files[1], None)):
        get(connect_as_kubectl(path, context))
    assert server.tokens() == ["first", "second", "second"]


def test_a_providers_cluster_takes_the_place_of_the_contexts(server, home):
    with serving(ApiServer(home)) as other:
        config = json.loads(server.kubeconfig())
        config["clusters"] += json.loads(other.kubeconfig(name="other"))["clusters"]
        get(connect(json.dumps(config), None, "other"))
    assert (server.tokens(), other.tokens()) == ([], ["prod"])


@pytest.mark.parametrize("given", [None, "", "absent"])
def test_only_a_command_uses_the_ambient_kubeconfig(server, home, monkeypatch, given):
    path = write(home / ".kube" / "config", server.kubeconfig())
    assert get(connect_as_kubectl(None, None)) == 200
    monkeypatch.setenv("KUBECONFIG", path)
    with pytest.raises(UnusableKubeconfigError):
        connect(given)


def test_a_command_in_a_pod_uses_its_service_account(server, home, monkeypatch):
    write(home / "ca.crt", server.certificate)
    write(home / "token", "of-the-pod")
    monkeypatch.setenv("EKS_GPU_SERVICE_ACCOUNT_DIR", str(home))
    monkeypatch.setenv("KUBERNETES_SERVICE_HOST", "127.0.0.1")
    monkeypatch.setenv("KUBERNETES_SERVICE_PORT", str(server.server_port))
    get(connect_as_kubectl(None, None))
    assert server.tokens() == ["of-the-pod"]


def command(*arguments, **fields):
    return {"exec": {"apiVersion": V1, "command": sys.executable, "args": ["-Sc", *arguments], **fields}}


BROKEN = {
    "not YAML": lambda _: "{hunter2",
    "no mapping": lambda _: "/home/me/hunter2",
    "no lists": lambda _: '{"current-context": "a", "contexts": "hunter2"}',
    "no user": lambda server: server.kubeconfig({"token": "hunter2"}).replace('"user": "prod"', '"user": "gone"'),
    "no server": lambda server: server.kubeconfig({"token": "hunter2"}, server=None),
    "token": lambda server: server.kubeconfig({"token": "hunter2\nhunter2"}),
    "key": lambda server: server.kubeconfig({"client-certificate-data": "hunter2=", "client-key-data": "hunter2="}),
    "proxy": lambda server: server.kubeconfig(proxy_url="http://me:hunter2@127.0.0.1:port"),
    "plugin fails": lambda server: server.kubeconfig(command("raise SystemExit('hunter2')")),
    "plugin babbles": lambda server: server.kubeconfig(command("print('hunter2')")),
    "plugin's variable": lambda server: server.kubeconfig(command("", env=[{"value": "hunter2"}])),
    "no plugin": lambda server: server.kubeconfig(command("hunter2", command="absent-plugin")),
}


@pytest.mark.parametrize("case", BROKEN)
def test_a_broken_kubeconfig_is_refused_and_never_quoted(server, home, case, caplog, capfd):
    for given in (BROKEN[case](server), write(home / "config", BROKEN[case](server))):
        with pytest.raises(UnusableKubeconfigError) as raised:
            connect(given)
        assert raised.value.__context__ is None or raised.value.__suppress_context__
        assert "hunter2" not in "".join([str(raised.value), caplog.text, *capfd.readouterr()])
    assert server.seen == []


def test_the_loader_is_imported_only_to_connect():
    program = "import sys, eks_gpu.cli.doctor, eks_gpu.cli.outdated; eks_gpu.GpuFleet; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout.split()
    assert "eks_gpu.kube.kubeconfig" in loaded and "kubernetes" not in loaded
