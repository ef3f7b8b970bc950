"""Runs a kernel on every visible GPU through the CUDA driver API, and checks its answer."""

import ctypes
import os
from contextlib import suppress
from ctypes import POINTER, c_char_p, c_int, c_size_t, c_uint, c_uint32, c_uint64, c_void_p

from .library import Announce, CallError, Library
from .message import WORDS, Json, clip, short_id

THREADS = 128
BLOCKS = WORDS // THREADS
MPS_ENABLED = 133
"""A device attribute. Drivers before CUDA 12.3 return an error for it."""

# The driver compiles this for the GPU at hand. sm_70 is the oldest GPU that EKS's images drive.
PTX = """\
.version 6.0
.target sm_70
.address_size 64

.visible .entry scramble(.param .u64 words, .param .u32 key)
{
    .reg .b32 %r<11>;
    .reg .b64 %rd<5>;

    ld.param.u64 %rd1, [words];
    ld.param.u32 %r1, [key];
    mov.u32 %r2, %ctaid.x;
    mov.u32 %r3, %ntid.x;
    mov.u32 %r4, %tid.x;
    mad.lo.u32 %r5, %r2, %r3, %r4;
    cvta.to.global.u64 %rd2, %rd1;
    mul.wide.u32 %rd3, %r5, 4;
    add.u64 %rd4, %rd2, %rd3;
    ld.global.u32 %r6, [%rd4];
    xor.b32 %r7, %r6, %r1;
    mad.lo.u32 %r8, %r7, 1664525, %r5;
    shr.u32 %r9, %r8, 15;
    xor.b32 %r10, %r8, %r9;
    st.global.u32 [%rd4], %r10;
    ret;
}
"""

# Every driver from 535 on has these. Without `_v2`, the memory calls take 32-bit device pointers.
SIGNATURES = {
    "cuInit": (c_uint,),
    "cuDriverGetVersion": (POINTER(c_int),),
    "cuDeviceGetCount": (POINTER(c_int),),
    "cuDeviceGet": (POINTER(c_int), c_int),
    "cuDeviceGetName": (c_char_p, c_int, c_int),
    # For a MIG slice, this form gives the whole GPU's UUID, as NVML does. `_v2` gives the slice's own.
    "cuDeviceGetUuid": (c_char_p, c_int),
    "cuDeviceGetAttribute": (POINTER(c_int), c_int, c_int),
    "cuDevicePrimaryCtxRetain": (POINTER(c_void_p), c_int),
    "cuCtxSetCurrent": (c_void_p,),
    "cuModuleLoadData": (POINTER(c_void_p), c_char_p),
    "cuModuleGetFunction": (POINTER(c_void_p), c_void_p, c_char_p),
    "cuMemAlloc_v2": (POINTER(c_uint64), c_size_t),
    "cuMemcpyHtoD_v2": (c_uint64, c_void_p, c_size_t),
    "cuLaunchKernel": (c_void_p, *[c_uint] * 7, c_void_p, POINTER(c_void_p), POINTER(c_void_p)),
    "cuCtxSynchronize": (),
    "cuMemcpyDtoH_v2": (c_void_p, c_uint64, c_size_t),
    "cuMemFree_v2": (c_uint64,),
    "cuModuleUnload": (c_void_p,),
    "cuDevicePrimaryCtxRelease_v2": (c_int,),
}


def examine(section: Json, announce: Announce, *, launch: bool) -> None:
    """Fills in `section` step by step, so that what was learnt survives a crash."""
    # The root file system is read-only, and a cached binary would leave the driver's compiler untested.
    os.environ["CUDA_CACHE_DISABLE"] = "1"
    os.environ["CUDA_DEVICE_ORDER"] = "PCI_BUS_ID"  # So that "GPU 3" is the same one as in nvidia-smi.
    cuda = Library("libcuda.so.1", SIGNATURES, announce)
    cuda.call("cuInit", 0)
    section["version"] = cuda.get("cuDriverGetVersion")
    section["count"] = cuda.get("cuDeviceGetCount")
    section["gpus"] = []
    for ordinal in range(section["count"]):
        gpu: Json = {}
        section["gpus"].append(gpu)
        try:
            device = cuda.get("cuDeviceGet", ordinal)
            with suppress(CallError):
                uuid = ctypes.create_string_buffer(16)
                cuda.call("cuDeviceGetUuid", uuid, device)
                gpu["id"] = short_id(uuid.raw.hex())
            name = ctypes.create_string_buffer(256)
            cuda.call("cuDeviceGetName", name, len(name), device)
            gpu["name"] = clip(name.value.decode(errors="replace"), 64)
            with suppress(CallError):
                gpu["mps"] = cuda.get("cuDeviceGetAttribute", MPS_ENABLED, device)
            if launch:
                cuda.call("cuCtxSetCurrent", cuda.get("cuDevicePrimaryCtxRetain", device))
                gpu["right"] = _count_right_answers(cuda)
                cuda.call("cuDevicePrimaryCtxRelease_v2", device)
        except CallError as error:
            gpu["error"] = error.to_json()


def _scramble(word: int, key: int, index: int) -> int:
    mixed = ((word ^ key) * 1664525 + index) & 0xFFFFFFFF
    return mixed ^ (mixed >> 15)


def _count_right_answers(cuda: Library) -> int:
    # Fresh input for each GPU: neither memory left by an earlier run nor another GPU's answer can match.
    words = (c_uint32 * WORDS).from_buffer_copy(os.urandom(4 * WORDS))
    key = c_uint32.from_buffer_copy(os.urandom(4))
    answers = (c_uint32 * WORDS)()
    size = ctypes.sizeof(words)

    module = cuda.get("cuModuleLoadData", PTX.encode())
    kernel = cuda.get("cuModuleGetFunction", module, b"scramble")
    memory = c_uint64(cuda.get("cuMemAlloc_v2", size))
    cuda.call("cuMemcpyHtoD_v2", memory, words, size)
    parameters = (c_void_p * 2)(ctypes.addressof(memory), ctypes.addressof(key))
    cuda.call("cuLaunchKernel", kernel, BLOCKS, 1, 1, THREADS, 1, 1, 0, None, parameters, None)
    cuda.call("cuCtxSynchronize")
    cuda.call("cuMemcpyDtoH_v2", answers, memory, size)
    cuda.call("cuMemFree_v2", memory)
    cuda.call("cuModuleUnload", module)
    return sum(answers[index] == _scramble(word, key.value, index) for index, word in enumerate(words))
