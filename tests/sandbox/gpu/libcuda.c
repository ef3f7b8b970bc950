/* The part of the CUDA driver API that loads and runs a kernel. cuda.h gives each function its versioned name. */
#include <cuda.h>
#include <signal.h>
#include <stdio.h>

#include "ptx.h"
#include "settings.h"

enum { MAX_ALLOCATIONS = 8, FIRST_HANDLE = 100 /* So that an ordinal cannot pass for a device. */ };

struct CUfunc_st { Kernel kernel; };
struct CUmod_st { bool loaded; struct CUfunc_st function; };
struct CUctx_st {
    int retained;
    CUresult sticky; /* A kernel's error shows at the next synchronisation, and stays. */
    struct CUmod_st module;
    struct Allocation { size_t size; unsigned char *bytes; } allocations[MAX_ALLOCATIONS];
};

static bool initialised;
static struct CUctx_st contexts[MAX_GPUS];
static __thread CUcontext current;

#define REQUIRE(condition, error) if (!(condition)) return CUDA_ERROR_##error
#define REQUIRE_DEVICE(device) \
    REQUIRE(initialised, NOT_INITIALIZED); \
    REQUIRE(device >= FIRST_HANDLE && device < FIRST_HANDLE + visible(), INVALID_DEVICE)
#define REQUIRE_CONTEXT() \
    REQUIRE(initialised, NOT_INITIALIZED); \
    REQUIRE(current, INVALID_CONTEXT); \
    REQUIRE(current->retained, CONTEXT_IS_DESTROYED); \
    if (current->sticky) return current->sticky

/* A process sees one MIG slice, however many its container has. */
static int visible(void) { return is_mig() && gpu_count() ? 1 : gpu_count() - fault("gpu-lost"); }

/* Above 32 bits, so that a truncated pointer is invalid; and different in each context. */
static CUdeviceptr base(int slot) { return 0x7f0000000000 + (((current - contexts) * 16ull + slot) << 28); }

static void *resolve(uint64_t address, size_t size) {
    for (int slot = 0; slot < MAX_ALLOCATIONS; slot++) {
        struct Allocation *allocation = &current->allocations[slot];
        if (size <= allocation->size && address - base(slot) <= allocation->size - size)
            return allocation->bytes + (address - base(slot));
    }
    return NULL;
}

CUresult cuInit(unsigned int flags) {
    REQUIRE(flags == 0, INVALID_VALUE);
    REQUIRE(!fault("driver-mismatch"), SYSTEM_DRIVER_MISMATCH);
    REQUIRE(!fault("cuda-802"), SYSTEM_NOT_READY);
    REQUIRE(!fault("no-uvm"), UNKNOWN);
    REQUIRE(!fault("driver-not-loaded") && visible() > 0, NO_DEVICE);
    initialised = true;
    return CUDA_SUCCESS;
}

CUresult cuDriverGetVersion(int *version) {
    *version = atoi(setting("STANDIN_GPU_CUDA"));
    return CUDA_SUCCESS;
}

CUresult cuDeviceGetCount(int *count) {
    REQUIRE(initialised, NOT_INITIALIZED);
    *count = visible();
    return CUDA_SUCCESS;
}

CUresult cuDeviceGet(CUdevice *device, int ordinal) {
    REQUIRE_DEVICE(ordinal + FIRST_HANDLE);
    *device = ordinal + FIRST_HANDLE;
    return CUDA_SUCCESS;
}

CUresult cuDeviceGetName(char *name, int length, CUdevice device) {
    REQUIRE_DEVICE(device);
    snprintf(name, length, "%s", gpu_name());
    return CUDA_SUCCESS;
}

/* The first form, which the header now hides. A lost GPU has no ordinal, so those after it move up. */
#undef cuDeviceGetUuid
CUresult cuDeviceGetUuid(CUuuid *uuid, CUdevice device) {
    REQUIRE_DEVICE(device);
    int ordinal = device - FIRST_HANDLE;
    const char *text = gpu_uuid(ordinal + (fault("gpu-lost") && ordinal >= faulty_gpu()));
    for (size_t index = 0; index < sizeof uuid->bytes; index++, text += 2) {
        text += *text == '-';
        sscanf(text, "%2hhx", (unsigned char *)&uuid->bytes[index]);
    }
    return CUDA_SUCCESS;
}

/* Only the one attribute. It came with CUDA 12.3. A client that finds no MPS server goes on without one. */
CUresult cuDeviceGetAttribute(int *value, CUdevice_attribute attribute, CUdevice device) {
    REQUIRE_DEVICE(device);
    REQUIRE(attribute == CU_DEVICE_ATTRIBUTE_MPS_ENABLED && atoi(setting("STANDIN_GPU_CUDA")) >= 12030, INVALID_VALUE);
    *value = *setting("CUDA_MPS_PIPE_DIRECTORY") && !fault("mps-dead");
    return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice device) {
    REQUIRE_DEVICE(device);
    REQUIRE(!fault("low-memory") && !fault("context-out-of-memory"), OUT_OF_MEMORY);
    *context = &contexts[device - FIRST_HANDLE];
    (*context)->retained++;
    return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxRelease(CUdevice device) {
    REQUIRE_DEVICE(device);
    REQUIRE(contexts[device - FIRST_HANDLE].retained, INVALID_CONTEXT);
    contexts[device - FIRST_HANDLE].retained--;
    return CUDA_SUCCESS;
}

CUresult cuCtxSetCurrent(CUcontext context) {
    REQUIRE(initialised, NOT_INITIALIZED);
    REQUIRE(!context || (context >= contexts && context < contexts + MAX_GPUS && context->retained), INVALID_CONTEXT);
    current = context;
    return CUDA_SUCCESS;
}

CUresult cuModuleLoadData(CUmodule *module, const void *image) {
    REQUIRE_CONTEXT();
    if (fault("crash")) raise(SIGSEGV);
    REQUIRE(!fault("no-jit"), JIT_COMPILER_NOT_FOUND);
    REQUIRE(!current->module.loaded, OUT_OF_MEMORY);
    Kernel *kernel = &current->module.function.kernel;
    REQUIRE(ptx_parse(image, kernel) && kernel->target <= gpu_sm(), INVALID_PTX);
    int cuda = atoi(setting("STANDIN_GPU_CUDA")); /* CUDA 12.2 reads PTX up to 8.2. */
    REQUIRE(kernel->version <= (cuda / 1000 - 4) * 10 + cuda % 1000 / 10, UNSUPPORTED_PTX_VERSION);
    current->module.loaded = true;
    *module = &current->module;
    return CUDA_SUCCESS;
}

CUresult cuModuleGetFunction(CUfunction *function, CUmodule module, const char *name) {
    REQUIRE_CONTEXT();
    REQUIRE(module == &current->module && module->loaded, INVALID_HANDLE);
    REQUIRE(!strcmp(name, module->function.kernel.name), NOT_FOUND);
    *function = &module->function;
    return CUDA_SUCCESS;
}

CUresult cuModuleUnload(CUmodule module) {
    REQUIRE_CONTEXT();
    REQUIRE(module == &current->module && module->loaded, INVALID_HANDLE);
    module->loaded = false;
    return CUDA_SUCCESS;
}

CUresult cuMemAlloc(CUdeviceptr *address, size_t size) {
    REQUIRE_CONTEXT();
    REQUIRE(size, INVALID_VALUE);
    for (int slot = 0; slot < MAX_ALLOCATIONS && size <= 1 << 24; slot++)
        if (!current->allocations[slot].size) {
            current->allocations[slot] = (struct Allocation){size, memset(malloc(size), 0xA5, size)};
            *address = base(slot);
            return CUDA_SUCCESS;
        }
    return CUDA_ERROR_OUT_OF_MEMORY;
}

CUresult cuMemFree(CUdeviceptr address) {
    REQUIRE_CONTEXT();
    for (int slot = 0; slot < MAX_ALLOCATIONS; slot++)
        if (address == base(slot) && current->allocations[slot].size) {
            free(current->allocations[slot].bytes);
            current->allocations[slot].size = 0;
            return CUDA_SUCCESS;
        }
    return CUDA_ERROR_INVALID_VALUE;
}

CUresult cuMemcpyHtoD(CUdeviceptr target, const void *source, size_t size) {
    REQUIRE_CONTEXT();
    REQUIRE(size && resolve(target, size), INVALID_VALUE);
    memcpy(resolve(target, size), source, size);
    return CUDA_SUCCESS;
}

CUresult cuMemcpyDtoH(void *target, CUdeviceptr source, size_t size) {
    REQUIRE_CONTEXT();
    REQUIRE(size && resolve(source, size), INVALID_VALUE);
    memcpy(target, resolve(source, size), size);
    int gpu = current - contexts;
    if ((fault("wrong-answer") && !is_gpu_chosen()) || fault_on("wrong-answer", gpu) || fault_on("wrong-answer-last", gpu))
        ((unsigned char *)target)[size - 1] ^= 0x80;
    return CUDA_SUCCESS;
}

CUresult cuLaunchKernel(CUfunction function, unsigned grid_x, unsigned grid_y, unsigned grid_z, unsigned block_x,
                        unsigned block_y, unsigned block_z, unsigned shared_bytes, CUstream stream, void **arguments,
                        void **extra) {
    REQUIRE_CONTEXT();
    REQUIRE(function == &current->module.function && current->module.loaded && !stream, INVALID_HANDLE);
    REQUIRE(grid_x && block_x && block_x <= 1024 && arguments && !extra, INVALID_VALUE);
    REQUIRE(grid_y == 1 && grid_z == 1 && block_y == 1 && block_z == 1 && !shared_bytes, NOT_SUPPORTED);
    if (fault_on("launch-failure", current - contexts))
        current->sticky = CUDA_ERROR_LAUNCH_FAILED;
    else if (!fault("kernel-skipped") && !ptx_run(&function->kernel, grid_x, block_x, arguments, resolve))
        current->sticky = CUDA_ERROR_ILLEGAL_ADDRESS;
    return CUDA_SUCCESS;
}

CUresult cuCtxSynchronize(void) {
    REQUIRE_CONTEXT();
    hang_on("hang");
    return CUDA_SUCCESS;
}
