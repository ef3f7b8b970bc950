"""What the real API server lets the ServiceAccounts of the controller and of the Job do."""

from contextlib import closing

from tests.sandbox.cluster.api import Api, ApiError

from . import gate
from .gate import HOLD, TAINT, VERDICT
from .helpers import fleet, nodes_of

HELD = {"key": TAINT, "effect": "NoSchedule"}
IN_SERVICE = {"key": HOLD, "effect": "NoSchedule"}
OTHER = {"key": "team", "value": "vision", "effect": "NoSchedule"}


def signed_in(sandbox, namespace, account):
    cluster = sandbox.cluster
    token = cluster.api.request("POST", f"/api/v1/namespaces/{namespace}/serviceaccounts/{account}/token", {"spec": {}})
    return closing(Api(cluster.endpoint, cluster.ca_pem, token["status"]["token"]))


def is_allowed(api, method, path, body=None):
    try:
        api.request(method, path if method == "GET" else f"{path}?dryRun=All", body)
    except ApiError as error:
        assert error.status == 403 or "ValidatingAdmissionPolicy" in error.message, error
        # An expression that cannot be evaluated is refused too, but would say nothing of the rule.
        assert "resulted in error" not in error.message, error
        return False
    return True


def labels(changes):
    return {"metadata": {"labels": changes}}


def taints(*listed):
    return {"spec": {"taints": list(listed)}}


def test_our_pods_can_write_a_record_on_their_own_nodes_and_change_nothing_else(sandbox):
    groups = {"a": {"instanceTypes": ["g5.xlarge"], "desiredSize": 2, "validation": {"gate": True}}}
    fleet(sandbox, groups | {"open": {"instanceTypes": ["g5.xlarge"]}}).up().check()
    admin, own_pod = sandbox.cluster.api, gate.gate_pod(sandbox)["metadata"]
    namespace = own_pod["namespace"]
    gate.kubectl(sandbox, "scale", "-n", namespace, "deployment/gate", "--replicas=0")
    sandbox.cluster.wait_for(lambda: all(run.ended for run in gate.gate_runs(sandbox)))
    held, let_in = (f"/api/v1/nodes/{name}" for name in sorted(nodes_of(sandbox, "a")))
    (ungated,) = (f"/api/v1/nodes/{name}" for name in nodes_of(sandbox, "open"))
    admin.request("PATCH", held, taints(OTHER, HELD) | {"metadata": {"labels": {VERDICT: None}, "finalizers": ["a/b"]}})
    admin.request("PATCH", let_in, taints(OTHER))
    theirs = {"metadata": {"name": "theirs", "labels": {"eks-gpu/fleet": "0123abcd", "eks-gpu/gate": "true"}}}
    admin.request("POST", "/api/v1/nodes", theirs | taints(HELD))
    owner = {"apiVersion": "v1", "kind": "Namespace", "name": "default", "uid": "1"}

    record = {"metadata": {"annotations": {"eks-gpu/health": "{}"}, "labels": {VERDICT: "failed"}}}

    with signed_in(sandbox, namespace, "gate") as api, signed_in(sandbox, namespace, "validator") as job:
        for each in (api, job):
            assert is_allowed(each, "PATCH", let_in, record | taints(OTHER, IN_SERVICE))
            assert is_allowed(each, "PATCH", ungated, record)
        assert not is_allowed(job, "PATCH", held, taints(OTHER))
        for patch in (taints(OTHER), labels({VERDICT: "failed"}), taints(OTHER) | labels({VERDICT: "passed"})):
            assert is_allowed(api, "PATCH", held, patch), patch
        refused = [
            (held, taints()),
            (held, taints(HELD)),
            (held, taints(OTHER | {"value": "speech"})),
            (held, taints(OTHER, HELD | {"effect": "NoExecute"})),
            (held, taints(OTHER, HELD, OTHER | {"key": "more"})),
            (let_in, taints(OTHER, HELD)),
            (held, {"spec": {"unschedulable": True}}),
            (held, {"spec": {"podCIDR": "10.9.0.0/24"}}),
            (held, labels({"team": "vision"})),
            (held, labels({"eks-gpu/generation": "other"})),
            (held, labels({"eks-gpu/group": None})),
            (held, labels({VERDICT: "anything"})),
            (let_in, labels({VERDICT: None})),
            (held, {"metadata": {"annotations": {"a": "b"}}}),
            (held, {"metadata": {"finalizers": None}}),
            (held, {"metadata": {"ownerReferences": [owner]}}),
            (f"{held}/status", {"status": {"allocatable": {"nvidia.com/gpu": "8"}}}),
            (let_in, taints(OTHER, IN_SERVICE | {"effect": "NoExecute"})),
            ("/api/v1/nodes/theirs", record),
            ("/api/v1/nodes/theirs", taints()),
            ("/api/v1/nodes/theirs", labels({VERDICT: "passed"})),
        ]
        for each in (api, job):
            assert [(path, patch) for path, patch in refused if is_allowed(each, "PATCH", path, patch)] == []

        pods = f"/api/v1/namespaces/{namespace}/pods"
        job_pod = admin.items(f"{pods}?labelSelector=app.kubernetes.io/name%3Deks-gpu-validator")[0]
        spec = {key: job_pod["spec"][key] for key in ("containers", "volumes", "securityContext")}
        probe = {"metadata": {"name": "probe", "labels": {"eks-gpu/probe": "gate"}}, "spec": spec}
        assert is_allowed(api, "POST", pods, probe)
        others = [
            ("POST", pods, probe | {"spec": spec | {"serviceAccountName": "validator"}}),
            ("POST", pods, probe | {"metadata": {"name": "other"}}),
            ("POST", "/api/v1/namespaces/default/pods", probe),
            ("DELETE", f"{pods}/{job_pod['metadata']['name']}"),
            ("DELETE", held),
            ("GET", "/api/v1/secrets"),
            ("GET", "/api/v1/namespaces/kube-system/configmaps"),
            ("GET", "/api/v1/namespaces/kube-system/pods/any/log"),
        ]
        assert [request for request in others if is_allowed(api, *request)] == []
    admin.request("PATCH", held, {"metadata": {"finalizers": None}})
