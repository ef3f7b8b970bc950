/* The part of NVML that reports versions and health. nvml.h gives each function its versioned name. */
#include <nvml.h>
#include <stdio.h>

#include "settings.h"

struct nvmlDevice_st { char unused; };

static int initialised;
static struct nvmlDevice_st devices[MAX_GPUS];

#define REQUIRE(condition, error) if (!(condition)) return NVML_ERROR_##error
#define REQUIRE_DEVICE(device) \
    REQUIRE(initialised, UNINITIALIZED); \
    REQUIRE(device >= devices && device < devices + gpu_count(), INVALID_ARGUMENT)
#define FAULTY(name) fault_on(name, device - devices)

nvmlReturn_t nvmlInitWithFlags(unsigned int flags) {
    REQUIRE(flags == 0, INVALID_ARGUMENT);
    REQUIRE(!fault("driver-not-loaded"), DRIVER_NOT_LOADED);
    REQUIRE(!fault("driver-mismatch"), LIB_RM_VERSION_MISMATCH);
    hang_on("smi-hang");
    initialised++;
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlShutdown(void) {
    REQUIRE(initialised, UNINITIALIZED);
    initialised--;
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlSystemGetDriverVersion(char *version, unsigned int length) {
    REQUIRE(initialised, UNINITIALIZED);
    REQUIRE(length >= NVML_SYSTEM_DRIVER_VERSION_BUFFER_SIZE, INSUFFICIENT_SIZE);
    snprintf(version, length, "%s", setting("STANDIN_GPU_DRIVER"));
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetCount(unsigned int *count) {
    REQUIRE(initialised, UNINITIALIZED);
    *count = gpu_count();
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetHandleByIndex(unsigned int index, nvmlDevice_t *device) {
    REQUIRE_DEVICE(devices + index);
    REQUIRE(!fault_on("gpu-lost", index), GPU_IS_LOST);
    *device = devices + index;
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetUUID(nvmlDevice_t device, char *uuid, unsigned int length) {
    REQUIRE_DEVICE(device);
    REQUIRE(length > strlen("GPU-") + UUID_LENGTH, INSUFFICIENT_SIZE);
    snprintf(uuid, length, "GPU-%.*s", UUID_LENGTH, gpu_uuid(device - devices));
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetTotalEccErrors(nvmlDevice_t device, nvmlMemoryErrorType_t kind, nvmlEccCounterType_t span,
                                         unsigned long long *count) {
    REQUIRE_DEVICE(device);
    REQUIRE(!is_vgpu() || FAULTY("ecc"), VGPU_ECC_NOT_SUPPORTED);
    /* Healthy GPUs have corrected errors, and uncorrected ones from before their last repair. */
    *count = kind == NVML_MEMORY_ERROR_TYPE_UNCORRECTED && span == NVML_VOLATILE_ECC ? 2 * FAULTY("ecc") : 17;
    return NVML_SUCCESS;
}

/* A fault that was asked for shows on any model, even one that would not answer the query. */
nvmlReturn_t nvmlDeviceGetRemappedRows(nvmlDevice_t device, unsigned int *corrected, unsigned int *uncorrected,
                                       unsigned int *pending, unsigned int *failed) {
    REQUIRE_DEVICE(device);
    REQUIRE((gpu_sm() >= 80 && !is_mig() && !is_vgpu()) || FAULTY("remap-pending") || FAULTY("remap-failed"),
            NOT_SUPPORTED);
    *corrected = *uncorrected = 1;
    *pending = FAULTY("remap-pending");
    *failed = FAULTY("remap-failed");
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetRetiredPagesPendingStatus(nvmlDevice_t device, nvmlEnableState_t *pending) {
    REQUIRE_DEVICE(device);
    REQUIRE(gpu_sm() < 80 || FAULTY("retire-pending"), NOT_SUPPORTED);
    *pending = FAULTY("retire-pending") ? NVML_FEATURE_ENABLED : NVML_FEATURE_DISABLED;
    return NVML_SUCCESS;
}

static nvmlGpuFabricState_t fabric_state(nvmlDevice_t device) {
    if (FAULTY("fabric")) return NVML_GPU_FABRIC_STATE_COMPLETED;
    if (gpu_sm() < 90 || gpu_sm() >= 120) return NVML_GPU_FABRIC_STATE_NOT_SUPPORTED;
    return fault("cuda-802") ? NVML_GPU_FABRIC_STATE_IN_PROGRESS : NVML_GPU_FABRIC_STATE_COMPLETED;
}

nvmlReturn_t nvmlDeviceGetGpuFabricInfo(nvmlDevice_t device, nvmlGpuFabricInfo_t *info) {
    REQUIRE_DEVICE(device);
    /* The header deprecates this form. The newest branch here plays a driver that has dropped it. */
    REQUIRE(driver_branch() < 610, DEPRECATED);
    *info = (nvmlGpuFabricInfo_t){.cliqueId = 32766, .state = fabric_state(device),
                                  .status = FAULTY("fabric") ? NVML_ERROR_TIMEOUT : NVML_SUCCESS};
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetGpuFabricInfoV(nvmlDevice_t device, nvmlGpuFabricInfoV_t *info) {
    REQUIRE_DEVICE(device);
    REQUIRE(driver_branch() >= 550, FUNCTION_NOT_FOUND);
    REQUIRE(info->version == nvmlGpuFabricInfo_v2, ARGUMENT_VERSION_MISMATCH);
    *(nvmlGpuFabricInfo_v2_t *)info =
        (nvmlGpuFabricInfo_v2_t){.version = nvmlGpuFabricInfo_v2, .cliqueId = 32766, .state = fabric_state(device),
                                 .status = FAULTY("fabric") ? NVML_ERROR_TIMEOUT : NVML_SUCCESS};
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetMemoryInfo(nvmlDevice_t device, nvmlMemory_t *memory) {
    REQUIRE_DEVICE(device);
    REQUIRE(!is_mig(), NO_PERMISSION);
    memory->total = strtoull(setting("STANDIN_GPU_MEMORY_MIB"), NULL, 10) << 20;
    memory->free = fault("low-memory") ? 90 << 20 : memory->total / 100 * 97;
    memory->used = memory->total - memory->free;
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetMPSComputeRunningProcesses(nvmlDevice_t device, unsigned int *count,
                                                     nvmlProcessInfo_t *processes) {
    REQUIRE_DEVICE(device);
    REQUIRE(!is_mig(), NO_PERMISSION);
    unsigned int room = *count;
    *count = fault("mps-client");
    REQUIRE(room >= *count, INSUFFICIENT_SIZE);
    if (*count) processes[0] = (nvmlProcessInfo_t){.pid = 4242};
    return NVML_SUCCESS;
}
