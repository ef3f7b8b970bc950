"""Each pod is given the files that it imports, and no others."""

import subprocess
import sys
from pathlib import Path

import pytest

from eks_gpu.contract.spec import OperatorSpec
from eks_gpu.probe.cuda import PTX
from eks_gpu.validator import COMMANDS, manifests
from eks_gpu.validator.controller.manifests import deployment_spec
from eks_gpu.validator.packaging import probe_code, validator_code
from eks_gpu.validator.pod import probe_pod

from .fake_cluster import SPEC

SPECS = {"validate": SPEC, "operator-check": OperatorSpec("fleet", "full", "namespace")}


def mount(pod, data, root):
    """Lays the ConfigMap out as the kubelet would. Returns the folder on the pod's PYTHONPATH."""
    (container,), (volume,) = pod["containers"], pod["volumes"]
    folder = root / container["volumeMounts"][0]["mountPath"].lstrip("/")
    for item in volume["configMap"].get("items") or [{"key": key, "path": key} for key in data]:
        (folder / item["path"]).parent.mkdir(parents=True, exist_ok=True)
        (folder / item["path"]).write_text(data[item["key"]])
    return root / next(each["value"] for each in container["env"] if each["name"] == "PYTHONPATH").lstrip("/")


def files_imported(folder, *modules):
    """Without site-packages, so that only the standard library and the mounted files can be found."""
    program = f"import sys, {', '.join(modules)}; print(*(getattr(m, '__file__', '') for m in sys.modules.values()))"
    done = subprocess.run([sys.executable, "-SB", "-c", program], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return {Path(file) for file in done.stdout.split() if file.startswith(str(folder))}


def workload(command):
    names = {"code_config_map": "code", "service_account": "validator", "priority_class": "validator"}
    if command == "gate":
        return deployment_spec(SPEC, **names, tolerations=[])
    return manifests.job_spec(SPECS[command], image="python", **names, tolerations=[], triggers={})


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_imports_exactly_the_files_that_it_is_given(command, tmp_path):
    data = validator_code(command)
    folder = mount(workload(command)["template"]["spec"], data, tmp_path)
    imported = files_imported(folder, "eks_gpu.validator.__main__", f"eks_gpu.validator.{COMMANDS[command]}")
    assert imported == set(folder.rglob("*.py"))
    assert len(imported) == len(data)
    assert sum(len(text.encode()) for text in data.values()) < 1024 * 1024


def test_a_probe_imports_exactly_the_files_that_it_is_given(tmp_path):
    pod = probe_pod(SPEC, metadata={"labels": {}}, node="a", resource="nvidia.com/gpu", units=1)
    folder = mount(pod["spec"], probe_code(), tmp_path)
    assert files_imported(folder, "probe.__main__") == set(folder.rglob("*.py"))


def test_a_diagnosis_is_no_part_of_the_probe_and_the_kernel_is_no_part_of_a_job():
    code = "gpu-ecc-error"
    assert code in "".join(validator_code("validate").values())
    assert code not in "".join(probe_code().values())
    assert PTX not in "".join(validator_code("validate").values())
    assert PTX in "".join(probe_code().values())
