"""The simulated cluster's own checks: it judges the library, so it must behave as the facts say."""

import json
import os
import select
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import pytest

from tests.sandbox import toolchain
from tests.sandbox.cluster import charts
from tests.sandbox.cluster.api import ApiError
from tests.sandbox.machine import Image, Machine

pytestmark = pytest.mark.exhaustive

AL2 = "amazon-eks-gpu-node-1.32-v20251209"
AL2023 = "amazon-eks-node-al2023-x86_64-nvidia-1.35-v20260714"
STANDARD = "amazon-eks-node-al2023-x86_64-standard-1.35-v20260714"
BOTTLEROCKET = "bottlerocket-aws-k8s-1.35-nvidia-x86_64-v1.62.1-0a1b2c3d"
UBUNTU = "ubuntu-eks/k8s_1.35/images/hvm-ssd-gp3/ubuntu-noble-24.04-amd64-server-20260701"
GPU = "nvidia.com/gpu"
PODS = "/api/v1/namespaces/default/pods"
SOCKETS = "/var/lib/kubelet/device-plugins"
SLICED = json.dumps({"version": "v1", "sharing": {"timeSlicing": {"resources": [{"name": GPU, "replicas": 4}]}}})
HOST_PROFILE = {"driver": {"enabled": False}, "toolkit": {"enabled": False}, "cdi": {"enabled": False}}


def machine(name, image, **changes):
    taint = {"key": GPU, "value": "true", "effect": "NoSchedule"}
    plain = Machine(
        *(name, "p4d.24xlarge", "x86_64", "us-west-2a", "A100", 8, 40960, 4),
        *(Image("ami-1", image), "1.35", "test", "", True, {"group": name}, [taint]),
    )
    return replace(plain, **changes)


def allocatable(cluster, node, resource=GPU):
    return int(cluster.api.request("GET", f"/api/v1/nodes/{node}")["status"]["allocatable"].get(resource, 0))


def offered(cluster, node):
    """The GPUs in the node's capacity, and those that are allocatable."""
    status = cluster.api.request("GET", f"/api/v1/nodes/{node}")["status"]
    return tuple(int(status[part].get(GPU, 0)) for part in ("capacity", "allocatable"))


def deploy_plugin(cluster):
    cluster.api.request(
        "POST", "/api/v1/namespaces/default/configmaps", {"metadata": {"name": "plugin"}, "data": {"config": SLICED}}
    )
    container = {
        "name": "plugin",
        "image": "nvcr.io/nvidia/k8s-device-plugin:v0.20.0",
        "command": ["nvidia-device-plugin"],
        "env": [{"name": "NVIDIA_VISIBLE_DEVICES", "value": "all"}, {"name": "CONFIG_FILE", "value": "/config/config"}],
        "securityContext": {"privileged": True},
        "volumeMounts": [{"name": "sockets", "mountPath": SOCKETS}, {"name": "config", "mountPath": "/config"}],
    }
    volumes = [{"name": "sockets", "hostPath": {"path": SOCKETS}}, {"name": "config", "configMap": {"name": "plugin"}}]
    pod = {"containers": [container], "volumes": volumes, "tolerations": [charts.GPU_TOLERATION]}
    daemon_set = charts.workload("DaemonSet", "plugin", {"app": "plugin"}, pod)
    cluster.api.apply("/apis/apps/v1/namespaces/default/daemonsets", daemon_set)


def install_operator(cluster, values):
    cluster.launch(machine("cpu", STANDARD, gpu_count=0, gpu_model=None, taints=[]))
    charts.install(cluster.api, chart="gpu-operator", version="v26.7.0", name="gpu", namespace="default", values=values)


def start_python(cluster, name, code, gpus=0, **spec):
    container = {
        "name": "main",
        "image": "python",
        "command": [
            "python3",
            "-u",
            "-c",
            code,
            "/dev/termination-log",
            "/var/run/secrets/kubernetes.io/serviceaccount",
        ],
        "resources": {"limits": {GPU: str(gpus)}},
    }
    pod = {"restartPolicy": "Never", "containers": [container], **spec}
    cluster.api.request("POST", PODS, {"metadata": {"name": name}, "spec": pod})


def ending(cluster, name):
    cluster.wait_for(lambda: cluster.api.request("GET", f"{PODS}/{name}")["status"]["phase"] in ("Succeeded", "Failed"))
    return cluster.api.request("GET", f"{PODS}/{name}")["status"]


def await_crash(cluster, node, app):
    """The pod's name and the status of its container that crash-loops."""

    def crashing():
        for pod in cluster.api.items(f"{PODS}?fieldSelector=spec.nodeName={node}&labelSelector=app={app}"):
            for status in pod["status"].get("initContainerStatuses", []) + pod["status"].get("containerStatuses", []):
                if status["state"].get("waiting", {}).get("reason") == "CrashLoopBackOff":
                    return pod["metadata"]["name"], status
        return None

    return cluster.wait_for(crashing)


def test_a_plugin_pod_advertises_gpus_only_where_the_image_has_a_driver(cluster):
    for name, image in (("nvidia", AL2023), ("standard", STANDARD), ("rocket", BOTTLEROCKET)):
        assert cluster.launch(machine(name, image)) is None
    assert allocatable(cluster, "nvidia") == 0
    deploy_plugin(cluster)

    cluster.wait_for(lambda: allocatable(cluster, "nvidia") == 32 and cluster.history.doubled())
    pod, _ = await_crash(cluster, "standard", "plugin")

    assert "could not load NVML library" in cluster.api.request("GET", f"{PODS}/{pod}/log?previous=true")
    assert cluster.stack("nvidia") == (1, 1, 1, 0)
    assert [(event.node, event.kind) for event in cluster.history.doubled()] == [("rocket", "plugins")]


def test_bottlerocket_partitions_and_renames_shared_gpus_by_default(cluster):
    settings = """[settings.kubelet-device-plugins.nvidia]
        device-sharing-strategy = "time-slicing"
        device-partitioning-strategy = "mig"
        mig.profile."a100.40gb" = "2g.10gb"
    """
    cluster.launch(machine("rocket", BOTTLEROCKET, user_data=settings))
    assert cluster.wait_for(lambda: allocatable(cluster, "rocket", f"{GPU}.shared")) == 8 * 3 * 2


@pytest.mark.parametrize(
    ("image", "by_eks", "user_data", "reason"),
    [
        (AL2023, True, "#!/bin/bash\ntrue", "MIME multipart"),
        (AL2023, False, "{apiVersion: node.eks.aws/v1alpha1, kind: NodeConfig}", "name is missing"),
        (UBUNTU, False, "#!/bin/bash\ntrue", "never runs /etc/eks/bootstrap.sh"),
        (UBUNTU, False, "#!/bin/bash\n/etc/eks/bootstrap.sh other", "Unauthorized"),
        (BOTTLEROCKET, True, '[settings.kubernetes."node-labels"]', "quoted key"),
        (BOTTLEROCKET, True, "[settings.kubelet-device-plugins.nvidia]\nenabled = false", "unknown field `enabled`"),
    ],
)
def test_wrong_user_data_keeps_a_machine_out(cluster, image, by_eks, user_data, reason):
    assert reason in cluster.launch(machine("wrong", image, bootstrapped_by_eks=by_eks, user_data=user_data))
    assert cluster.api.items("/api/v1/nodes") == []


def test_a_python_pod_runs_with_its_own_token_and_without_site_packages(cluster):
    cluster.launch(machine("cpu", STANDARD, gpu_count=0, taints=[]))
    meter = cluster.meter()
    code = """
import http.client, importlib.util, os, ssl, sys
tls = ssl.create_default_context(cafile=sys.argv[2] + "/ca.crt")
api = http.client.HTTPSConnection("127.0.0.1", int(os.environ["KUBERNETES_SERVICE_PORT"]), context=tls)
api.request("GET", "/api/v1/nodes", headers={"Authorization": "Bearer " + open(sys.argv[2] + "/token").read()})
print("first line", api.getresponse().read().decode(), importlib.util.find_spec("pytest"))
open(sys.argv[1], "w").write("x" * 5000)
sys.exit(3)
"""
    start_python(cluster, "reader", code)

    ended = ending(cluster, "reader")["containerStatuses"][0]["state"]["terminated"]

    assert (ended["exitCode"], len(ended["message"])) == (3, 4096)
    assert "system:serviceaccount:default:default" in cluster.api.request("GET", f"{PODS}/reader/log")
    assert cluster.api.request("GET", f"{PODS}/reader/log?tailLines=1") == " None\n"
    assert meter.requests == {"default/default": 1}
    assert cluster.runs[0].peak_rss_bytes > 2**20


def test_a_pod_past_its_deadline_gets_sigterm(cluster):
    cluster.launch(machine("cpu", STANDARD, gpu_count=0, taints=[]))
    start_python(cluster, "slow", "import time; time.sleep(600)", activeDeadlineSeconds=2)
    assert ending(cluster, "slow")["reason"] == "DeadlineExceeded"
    assert cluster.runs[0].exit_code == 143


def test_the_driver_is_injected_only_while_the_node_is_healthy(cluster):
    cluster.inject("not-injected", match={"group": "rocket"})
    cluster.launch(machine("rocket", BOTTLEROCKET))
    code = "import subprocess; subprocess.run(['nvidia-smi', '-L'], check=True)"

    start_python(cluster, "broken", code, gpus=1)
    assert ending(cluster, "broken")["phase"] == "Failed"
    cluster.mend()
    start_python(cluster, "fixed", code, gpus=1)
    assert ending(cluster, "fixed")["phase"] == "Succeeded"


def test_a_fault_in_one_gpu_reaches_only_the_pod_that_gets_it(cluster):
    cluster.launch(machine("rocket", BOTTLEROCKET))
    cluster.inject("gpu-lost", gpu=2)
    code = "import subprocess; subprocess.run(['nvidia-smi', '-L'], check=True)"

    start_python(cluster, "two", code, gpus=2)
    assert ending(cluster, "two")["phase"] == "Succeeded"
    start_python(cluster, "three", code, gpus=3)
    assert ending(cluster, "three")["phase"] == "Failed"


def test_a_fault_and_its_repair_reach_a_process_that_already_runs(cluster):
    cluster.launch(machine("rocket", BOTTLEROCKET))
    code = """
import subprocess, time
for is_well in (True, False, True):
    while (subprocess.run(["nvidia-smi", "-L"], capture_output=True).returncode == 0) != is_well:
        time.sleep(0.1)
    print(is_well)
"""
    start_python(cluster, "looking", code, gpus=1)
    cluster.wait_for(lambda: cluster.history.of("pod-started"))

    for printed, change in (("True\n", lambda: cluster.inject("gpu-lost")), ("True\nFalse\n", cluster.mend)):
        cluster.wait_for(lambda printed=printed: cluster.api.request("GET", f"{PODS}/looking/log") == printed)
        change()

    assert ending(cluster, "looking")["phase"] == "Succeeded"


def test_an_xid_withdraws_one_unit_until_the_plugin_restarts(cluster):
    cluster.launch(machine("shared", AL2023))
    deploy_plugin(cluster)
    workload = cluster.fill("shared", count=2)

    for number, gpu in ((13, 0), (109, 0), (94, 1), (79, 1), (48, 2)):
        cluster.xid("shared", number, gpu)
    assert offered(cluster, "shared") == (32, 30)

    cluster.restart_plugin("shared")
    assert offered(cluster, "shared") == (32, 0)
    cluster.wait_for(lambda: offered(cluster, "shared") == (32, 32))
    cluster.restart_kubelet("shared")
    assert offered(cluster, "shared") == (0, 0)
    cluster.wait_for(lambda: offered(cluster, "shared") == (32, 32))
    (plugin,) = cluster.api.items(f"{PODS}?labelSelector=app=plugin")
    assert plugin["status"]["containerStatuses"][0]["restartCount"] == 1
    assert cluster.api.request("GET", workload)["status"]["phase"] == "Running"


def test_a_withdrawn_gpu_goes_to_no_pod(cluster):
    cluster.launch(machine("rocket", BOTTLEROCKET))
    cluster.wait_for(lambda: allocatable(cluster, "rocket"))
    cluster.inject("gpu-lost", gpu=0)
    cluster.xid("rocket", 79, gpu=0)

    start_python(cluster, "rest", "import subprocess; subprocess.run(['nvidia-smi', '-L'], check=True)", gpus=7)

    assert ending(cluster, "rest")["phase"] == "Succeeded"


def test_a_reboot_fails_the_pods_with_gpus_and_restarts_the_others(cluster):
    cluster.launch(machine("rocket", BOTTLEROCKET))
    workload = cluster.fill("rocket")
    start_python(cluster, "daemon", "import time; time.sleep(600)", restartPolicy="Always", nodeName="rocket")
    cluster.wait_for(lambda: cluster.runs)
    cluster.xid("rocket", 79)
    cluster.report_as_agent("rocket", "NvidiaXID79Error")
    before = cluster.api.request("GET", "/api/v1/nodes/rocket")["status"]

    cluster.reboot("rocket")

    assert offered(cluster, "rocket") == (0, 0)
    cluster.wait_for(lambda: offered(cluster, "rocket") == (8, 8) and len(cluster.runs) == 2)
    after = cluster.api.request("GET", "/api/v1/nodes/rocket")["status"]
    assert after["nodeInfo"]["bootID"] != before["nodeInfo"]["bootID"]
    assert [sorted(each["status"] for each in status["conditions"]) for status in (before, after)] == [
        ["False", "True"],
        ["True", "True"],
    ]
    assert cluster.api.request("GET", workload)["status"]["reason"] == "UnexpectedAdmissionError"


def test_a_container_that_ends_well_restarts_with_its_last_message_and_its_empty_dir(cluster):
    cluster.launch(machine("cpu", STANDARD, gpu_count=0, taints=[]))
    code = """
import os, sys, time
if os.path.exists(sys.argv[2]):
    time.sleep(600)
time.sleep(2)
open(sys.argv[2], "w").close()
open(sys.argv[1], "w").write("found")
"""
    command = ["python3", "-c", code, "/dev/termination-log", "/var/lib/kept/file"]
    mounts = [{"name": "kept", "mountPath": "/var/lib/kept"}]
    container = {"name": "main", "image": "python", "command": command, "volumeMounts": mounts}
    volumes = [{"name": "kept", "emptyDir": {}}]
    start_python(cluster, "again", "", restartPolicy="Always", containers=[container], volumes=volumes)

    def restarted():
        status = cluster.api.request("GET", f"{PODS}/again")["status"]
        return any(each["restartCount"] and each["ready"] for each in status.get("containerStatuses", ())) and status

    status = cluster.wait_for(restarted)
    (main,) = status["containerStatuses"]
    last, since = main["lastState"]["terminated"], {c["type"]: c["lastTransitionTime"] for c in status["conditions"]}
    assert (last["exitCode"], last["message"]) == (0, "found")
    assert last["startedAt"] < last["finishedAt"] <= main["state"]["running"]["startedAt"] <= since["Ready"]
    assert since["Initialized"] <= last["startedAt"]
    time.sleep(3)
    assert len(cluster.runs) == 2


def test_counted_faults_split_a_group_and_mend(cluster):
    for fault in ("never-joins", "missing-gpu", "second-plugin"):
        cluster.inject(fault, count=1)
    for name in "abcd":
        cluster.launch(machine(name, BOTTLEROCKET))
    cluster.wait_for(lambda: [allocatable(cluster, name) for name in "bcd"] == [7, 8, 8])
    cluster.wait_for(lambda: cluster.stack("c").plugins == 2)
    assert cluster.nodes() == ["b", "c", "d"]

    cluster.mend()
    cluster.wait_for(lambda: all((allocatable(cluster, n), cluster.stack(n).plugins) == (8, 1) for n in "abcd"))
    cluster.fill("a")
    cluster.terminate("a")
    cluster.wait_for(lambda: not cluster.api.items(PODS))
    assert [event.kind for event in cluster.history[-2:]] == ["pod-lost", "node-left"]


def test_the_operator_builds_the_whole_stack_on_ubuntu_and_takes_it_away(cluster):
    config = {"create": True, "name": "sharing", "data": {"sliced": SLICED}}
    by_crd = {"enabled": True, "deployDefaultCR": False}
    install_operator(cluster, {"driver": {"nvidiaDriverCRD": by_crd}, "devicePlugin": {"config": config}})
    spec = {"repository": "nvcr.io/nvidia", "image": "driver", "version": "580.173.02", "nodeSelector": {"group": "u"}}
    cluster.api.apply(
        charts.DRIVERS,
        {"apiVersion": "nvidia.com/v1alpha1", "kind": "NVIDIADriver", "metadata": {"name": "u"}, "spec": spec},
    )
    labels = {"group": "u", "nvidia.com/mig.config": "all-3g.20gb", "nvidia.com/device-plugin.config": "sliced"}
    script = "#!/bin/bash\n/etc/eks/bootstrap.sh test"
    cluster.launch(machine("u", UBUNTU, bootstrapped_by_eks=False, user_data=script, labels=labels))

    cluster.wait_for(lambda: allocatable(cluster, "u") == 8 * 2 * 4 and cluster.stack("u") == (1, 1, 1, 1))
    cluster.wait_for(lambda: cluster.nodes({"nvidia.com/cuda.driver-version.full": "580.173.02"}))
    with pytest.raises(ApiError, match="invalid ownership metadata"):
        charts.install(cluster.api, chart="gpu-operator", name="rival", namespace="default")
    charts.uninstall(cluster.api, name="gpu", namespace="default")
    cluster.wait_for(lambda: cluster.stack("u").plugins == 0)


def test_the_operator_erases_per_operand_labels_but_respects_the_opt_out(cluster):
    install_operator(cluster, HOST_PROFILE)
    cluster.wait_for(lambda: not charts.unready(cluster.api, name="gpu", namespace="default"))
    cluster.launch(machine("out", BOTTLEROCKET, labels={"nvidia.com/gpu.deploy.operands": "false"}))
    cluster.launch(machine("erased", BOTTLEROCKET, labels={"nvidia.com/gpu.deploy.device-plugin": "false"}))

    # The operator's exporter does not start on this Bottlerocket.
    cluster.wait_for(lambda: cluster.stack("erased") == (1, 1, 2, 0) and cluster.nodes({f"{GPU}.count": "8"}))

    assert cluster.stack("out") == (1, 1, 1, 0)


def test_the_operator_at_its_defaults_breaks_images_that_ship_the_stack(cluster):
    cluster.inject("legacy-operator", match={"group": "legacy"})
    cluster.launch(machine("al2", AL2))
    cluster.launch(machine("legacy", AL2023))
    install_operator(cluster, {})

    _, toolkit_check = await_crash(cluster, "al2", "nvidia-operator-validator")
    _, driver_manager = await_crash(cluster, "legacy", "nvidia-driver-daemonset")

    assert "GLIBC_2.27" in toolkit_check["lastState"]["terminated"]["message"]
    assert driver_manager["name"] == "k8s-driver-manager"
    assert allocatable(cluster, "al2") == allocatable(cluster, "legacy") == 0


def test_the_operators_mps_daemon_follows_the_nodes_config(cluster):
    config = {"create": True, "name": "sharing", "data": {"mps": SLICED.replace("timeSlicing", "mps")}}
    install_operator(cluster, HOST_PROFILE | {"devicePlugin": {"config": config}})
    cluster.launch(machine("shared", AL2023, labels={"nvidia.com/device-plugin.config": "mps"}))
    cluster.wait_for(lambda: allocatable(cluster, "shared") == 32)

    start_python(cluster, "greedy", "pass", gpus=2)

    assert "maximum request size for shared resources is 1" in ending(cluster, "greedy")["message"]
    assert any("mps-control-daemon" in event.pod for event in cluster.history.of("pod-started", node="shared"))


def test_cdi_on_al2_allocates_a_gpu_and_injects_nothing(cluster):
    install_operator(cluster, HOST_PROFILE | {"cdi": {"enabled": True}})
    phases = {}
    for name, image in (("al2", AL2), ("al2023", AL2023)):
        cluster.launch(machine(name, image))
        code = "import subprocess; subprocess.run('nvidia-smi')"
        start_python(cluster, name, code, gpus=1, nodeSelector={"group": name})
        phases[name] = ending(cluster, name)["phase"]
    assert phases == {"al2": "Failed", "al2023": "Succeeded"}


def test_a_preempted_workload_shows_in_the_history(cluster):
    cluster.launch(machine("rocket", BOTTLEROCKET))
    workload = cluster.fill("rocket")
    start_python(cluster, "urgent", "pass", gpus=1, priorityClassName="system-node-critical")
    ending(cluster, "urgent")
    assert [event.pod for event in cluster.history.of("pod-preempted")] == [f"default/{Path(workload).name}"]


@pytest.mark.skipif(bool(toolchain.unsupported()), reason=toolchain.unsupported() or "")
def test_the_control_plane_dies_with_a_killed_parent(tmp_path):
    code = f"""
import sys
from tests.sandbox import toolchain
from tests.sandbox.cluster import Cluster
with Cluster(toolchain.ensure(), {str(tmp_path)!r}):
    print(flush=True)
    sys.stdin.read()
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code], cwd=Path(__file__).parents[2], **pipes) as parent:
        parent.stdout.readline()
        statuses = [status for status in Path("/proc").glob("[0-9]*/status") if _child_of(parent.pid, status)]
        children = [os.pidfd_open(int(status.parent.name)) for status in statuses]
        parent.kill()
    assert [bool(select.select([child], [], [], 10)[0]) for child in children] == [True] * 4


def _child_of(pid, status):
    try:
        return f"PPid:\t{pid}\n" in status.read_text()
    except OSError:
        return False
