"""The real probe on NVIDIA's own mock of NVML, which nobody here wrote. CUDA and nvidia-smi are still our stand-ins.

SANDBOX_NVML names the folder pkg/gpu/mocknvml of NVIDIA/k8s-test-infra, with its library built.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from eks_gpu import validator
from eks_gpu.diagnosis.entry import Evidence
from eks_gpu.validator.checks.probe_message import read_health_message, read_probe_message
from tests.sandbox import gpu

MOCK = os.environ.get("SANDBOX_NVML")
pytestmark = pytest.mark.skipif(not MOCK, reason="SANDBOX_NVML does not name a build of NVIDIA's mock NVML")

FAULTY = 1
MISCONFIGURATIONS = (
    *("no_partition", "insufficient_nvlinks", "incompatible_gpu_fw", "invalid_location"),
    *("incorrect_sysguid", "incorrect_chassis_sn", "gpu_state_invalid"),
)


def fabric_health(**conditions):
    return {"fabric": {"health": conditions}}


def sram(**counts):
    return {"ecc": {"sram": {"volatile": counts, "aggregate": counts}}}


FAULTS = [
    ({"failure": {"mode": "lost"}}, "failed", {"gpu-lost"}),
    ({"failure": {"mode": "fallen_off_bus"}}, "failed", {"gpu-lost"}),
    ({"failure": {"mode": "ecc_uncorrectable"}}, "failed", {"gpu-ecc-error", "gpu-remap-failed"}),
    ({"ecc": {"errors": {"volatile": {"double_bit": {"total": 1}}}}}, "failed", {"gpu-ecc-error"}),
    (sram(uncorrectable_parity=1), "failed", {"gpu-ecc-error"}),
    (sram(uncorrectable_secded=1), "failed", {"gpu-ecc-error"}),
    ({"ecc": {"sram": {"threshold_exceeded": True}}}, "failed", {"gpu-sram-failing"}),
    ({"remapped_rows": {"pending": True}}, "failed", {"gpu-memory-repair-pending"}),
    ({"remapped_rows": {"failure_occurred": True}}, "failed", {"gpu-remap-failed"}),
    ({"fabric": {"state": "in_progress"}}, "retry", {"fabric-not-ready"}),
    ({"fabric": {"health_summary": "unhealthy"}}, "failed", {"fabric-unhealthy"}),
    ({"fabric": {"health_summary": "limited_capacity"}}, "failed", {"fabric-unhealthy"}),
    (fabric_health(degraded_bandwidth=True), "failed", {"fabric-unhealthy"}),
    (fabric_health(route_unhealthy=True), "failed", {"fabric-unhealthy"}),
    (fabric_health(route_recovery=True), "retry", {"fabric-recovering"}),
    (fabric_health(access_timeout_recovery=True), "retry", {"fabric-recovering"}),
    *((fabric_health(incorrect_configuration=name), "failed", {"fabric-unhealthy"}) for name in MISCONFIGURATIONS),
    *(
        ({"clocks_throttle_reasons": {reason: True}}, "passed", {"gpu-degraded"})
        for reason in ("hw_thermal_slowdown", "hw_power_brake_slowdown")
    ),
]
HARMLESS = [
    sram(correctable=12),
    {"ecc": {"errors": {"volatile": {"single_bit": {"total": 5}}, "aggregate": {"double_bit": {"total": 2}}}}},
    {"remapped_rows": {"correctable": 2, "uncorrectable": 1}},
    {"fabric": {"state": "not_started"}},
    {"fabric": {"state": "not_supported"}},
    {"fabric": {"state": "in_progress"}, "mig": {"mode_current": "enabled"}},
    {
        "clocks_throttle_reasons": {
            "hw_slowdown": True,
            "sw_power_cap": True,
            "sw_thermal_slowdown": True,
            "gpu_idle": True,
        }
    },
]


@pytest.fixture
def probe(tmp_path):
    """Runs the probe with `change` made to one GPU. Gives both readings of its message, and the number of GPUs."""

    def run(profile, change=None):
        config = yaml.safe_load(Path(MOCK, "configs", f"mock-nvml-config-{profile}.yaml").read_text())
        # The mock's own UUIDs differ only in their last digits.
        for device in config["devices"]:
            device["uuid"] = f"GPU-{gpu.gpu_uuid('node', device['index'])}"
        count, driver = len(config["devices"]), config["system"]["driver_version"]
        (tmp_path / "config.yaml").write_text(json.dumps(config))
        (tmp_path / "overrides.yaml").write_text(json.dumps({"version": 1, "devices": {FAULTY: change or {}}}))
        hardware = {"name": config["device_defaults"]["name"], "compute_capability": "9.0", "memory_mib": 16384}
        environment = gpu.environment(gpu.build(), count=count, driver=driver, **hardware) | {
            "LD_LIBRARY_PATH": os.pathsep.join([str(Path(MOCK).resolve()), str(gpu.build() / "cuda")]),
            "MOCK_NVML_CONFIG": str(tmp_path / "config.yaml"),
            "MOCK_NVML_OVERRIDES": str(tmp_path / "overrides.yaml"),
        }
        log = tmp_path / "termination-log"
        command = [sys.executable, "-S", "-m", "probe", str(log)]
        subprocess.run(command, cwd=Path(validator.__file__).parents[1], env=environment, check=True, timeout=60)
        common = {"node": "node-a", "evidence": Evidence()}
        options = {"requested": count, "shared": False, "driver_version": driver, "min_cuda_version": None}
        message = log.read_text()
        assert gpu.gpu_uuid("node", 0)[:8] in message, "the mock refused its configuration, and made default GPUs"
        return read_probe_message(message, **common, **options), read_health_message(message, **common), count

    return run


@pytest.mark.parametrize("profile", ["t4", "l40s", "a100", "h100", "b200", "gb200", "gb300"])
def test_each_healthy_profile_passes(probe, profile):
    *readings, count = probe(profile)
    for reading in readings:
        assert (reading.outcome, reading.findings) == ("passed", ())
        assert reading.gpu_ids == tuple(gpu.gpu_uuid("node", index)[:8] for index in range(count))


@pytest.mark.parametrize("profile", ["h100", "gb200"])
@pytest.mark.parametrize(("change", "outcome", "codes"), FAULTS, ids=[str(change) for change, _, _ in FAULTS])
def test_each_fault_is_named_with_its_gpu(probe, profile, change, outcome, codes):
    *readings, _ = probe(profile, change)
    for reading in readings:
        assert (reading.outcome, {found.code for found in reading.findings}) == (outcome, codes)
        assert all(f"GPU {FAULTY}" in found.message for found in reading.findings)
        if outcome != "passed" and codes != {"gpu-lost"}:
            assert reading.health_fault_ids == (gpu.gpu_uuid("node", FAULTY)[:8],)


@pytest.mark.parametrize("change", HARMLESS, ids=str)
def test_what_a_healthy_gpu_may_show_passes(probe, change):
    *readings, _ = probe("h100", change)
    assert [(reading.outcome, reading.findings) for reading in readings] == [("passed", ())] * 2
