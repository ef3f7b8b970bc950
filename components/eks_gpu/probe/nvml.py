"""Reads the driver's version and each visible GPU's health through NVML."""

import ctypes
from ctypes import POINTER, byref, c_char_p, c_int, c_ubyte, c_uint, c_ulonglong, c_void_p

from .library import Announce, CallError, Library
from .message import Json, clip, short_id

UNCORRECTED, VOLATILE = 1, 0
INSUFFICIENT_SIZE = 7
# What a healthy GPU answers when a query does not apply to its model, to a MIG slice, to a vGPU or to an
# unprivileged caller: INVALID_ARGUMENT, NOT_SUPPORTED, NO_PERMISSION, NOT_FOUND, FUNCTION_NOT_FOUND, NO_DATA,
# VGPU_ECC_NOT_SUPPORTED, ARGUMENT_VERSION_MISMATCH and DEPRECATED. None: this driver lacks the function.
DOES_NOT_APPLY = {None, 2, 3, 4, 6, 13, 21, 22, 25, 26}


class Memory(ctypes.Structure):
    _fields_ = (("total", c_ulonglong), ("free", c_ulonglong), ("used", c_ulonglong))


class Fabric(ctypes.Structure):
    _fields_ = (("cluster", c_ubyte * 16), ("status", c_int), ("clique", c_uint), ("state", c_ubyte))


class FabricV2(ctypes.Structure):
    _fields_ = (("version", c_uint), *Fabric._fields_, ("health", c_uint))


SIGNATURES = {
    "nvmlInitWithFlags": (c_uint,),
    "nvmlSystemGetDriverVersion": (c_char_p, c_uint),
    "nvmlDeviceGetCount_v2": (POINTER(c_uint),),
    "nvmlDeviceGetHandleByIndex_v2": (c_uint, POINTER(c_void_p)),
    "nvmlDeviceGetUUID": (c_void_p, c_char_p, c_uint),
    "nvmlDeviceGetTotalEccErrors": (c_void_p, c_int, c_int, POINTER(c_ulonglong)),
    "nvmlDeviceGetRemappedRows": (c_void_p, *[POINTER(c_uint)] * 4),
    "nvmlDeviceGetRetiredPagesPendingStatus": (c_void_p, POINTER(c_int)),
    "nvmlDeviceGetGpuFabricInfo": (c_void_p, POINTER(Fabric)),
    "nvmlDeviceGetGpuFabricInfoV": (c_void_p, POINTER(FabricV2)),
    "nvmlDeviceGetMemoryInfo": (c_void_p, POINTER(Memory)),
    "nvmlDeviceGetMPSComputeRunningProcesses_v3": (c_void_p, POINTER(c_uint), c_void_p),
    "nvmlShutdown": (),
}


def examine(section: Json, announce: Announce) -> None:
    """Fills in `section` step by step, so that what was learnt survives a crash."""
    nvml = Library("libnvidia-ml.so.1", SIGNATURES, announce)
    nvml.call("nvmlInitWithFlags", 0)
    version = ctypes.create_string_buffer(80)
    nvml.call("nvmlSystemGetDriverVersion", version, len(version))
    section["driver"] = clip(version.value.decode(errors="replace"), 32)
    section["count"] = nvml.get("nvmlDeviceGetCount_v2")
    section["gpus"] = []
    for index in range(section["count"]):
        gpu: Json = {}
        section["gpus"].append(gpu)
        try:
            _read_health(nvml, nvml.get("nvmlDeviceGetHandleByIndex_v2", index, at=1), gpu)
        except CallError as error:
            gpu["error"] = error.to_json()
    nvml.call("nvmlShutdown")


def _read_health(nvml: Library, device: int, gpu: Json) -> None:
    for query in (_id, _ecc, _remapped_rows, _retired_pages, _fabric, _free_memory, _mps_clients):
        try:
            gpu.update(query(nvml, device))
        except CallError as error:
            if error.code not in DOES_NOT_APPLY:
                raise


def _id(nvml: Library, device: int) -> Json:
    uuid = ctypes.create_string_buffer(96)
    nvml.call("nvmlDeviceGetUUID", device, uuid, len(uuid))
    return {"id": short_id(uuid.value.decode(errors="replace"))}


def _ecc(nvml: Library, device: int) -> Json:
    return {"ecc": nvml.get("nvmlDeviceGetTotalEccErrors", device, UNCORRECTED, VOLATILE, at=3)}


def _remapped_rows(nvml: Library, device: int) -> Json:
    corrected, uncorrected, pending, failed = (c_uint() for _ in range(4))
    nvml.call("nvmlDeviceGetRemappedRows", device, *map(byref, (corrected, uncorrected, pending, failed)))
    return {"remap": [pending.value, failed.value]}


def _retired_pages(nvml: Library, device: int) -> Json:
    return {"retire": nvml.get("nvmlDeviceGetRetiredPagesPendingStatus", device, at=1)}


def _fabric(nvml: Library, device: int) -> Json:
    info: Fabric | FabricV2 = Fabric()
    try:
        nvml.call("nvmlDeviceGetGpuFabricInfo", device, byref(info))
    except CallError as error:
        if error.code not in DOES_NOT_APPLY:
            raise
        # CUDA 13 deprecates the call above, and driver 535 lacks the one below.
        info = FabricV2(version=ctypes.sizeof(FabricV2) | 2 << 24)
        nvml.call("nvmlDeviceGetGpuFabricInfoV", device, byref(info))
    return {"fabric": [info.state, info.status]}


def _free_memory(nvml: Library, device: int) -> Json:
    memory = Memory()
    nvml.call("nvmlDeviceGetMemoryInfo", device, byref(memory))
    return {"free": memory.free >> 20}


def _mps_clients(nvml: Library, device: int) -> Json:
    count = c_uint(0)
    try:
        nvml.call("nvmlDeviceGetMPSComputeRunningProcesses_v3", device, byref(count), None)
    except CallError as error:
        # With no room for the list, INSUFFICIENT_SIZE is how NVML says that it is not empty. The list is no
        # measure of health, and fails in various ways from another PID namespace.
        return {"mps": max(count.value, 1)} if error.code == INSUFFICIENT_SIZE else {}
    return {"mps": count.value}
