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
    REQUIRE(device >= devices && device < devices + gpu_count(), INVALID_ARGUMENT); \
    hang_on("smi-hang"); \
    REQUIRE(!fault("access-lost"), UNKNOWN); \
    REQUIRE(!fault_on("gpu-lost", (device) - devices), GPU_IS_LOST)
#define FAULTY(name) fault_on(name, device - devices)

nvmlReturn_t nvmlInitWithFlags(unsigned int flags) {
    REQUIRE(flags == 0, INVALID_ARGUMENT);
    REQUIRE(!fault("driver-not-loaded"), DRIVER_NOT_LOADED);
    REQUIRE(!fault("driver-mismatch"), LIB_RM_VERSION_MISMATCH);
    REQUIRE(!fault("access-lost"), UNKNOWN);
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

nvmlReturn_t nvmlDeviceGetSramEccErrorStatus(nvmlDevice_t device, nvmlEccSramErrorStatus_t *status) {
    REQUIRE_DEVICE(device);
    REQUIRE(driver_branch() >= 550, FUNCTION_NOT_FOUND);
    REQUIRE(status->version == nvmlEccSramErrorStatus_v1, ARGUMENT_VERSION_MISMATCH);
    REQUIRE(gpu_sm() >= 80 && !is_vgpu(), NOT_SUPPORTED);
    /* A few old or corrected errors are no fault. */
    *status = (nvmlEccSramErrorStatus_t){.version = nvmlEccSramErrorStatus_v1, .aggregateUncParity = 1,
                                         .aggregateCor = 3, .volatileCor = 3, .aggregateUncBucketSm = 1,
                                         .bThresholdExceeded = FAULTY("sram-threshold")};
    return NVML_SUCCESS;
}

/* Only the one field. The call succeeds even where the field does not, and the value is then undefined. */
nvmlReturn_t nvmlDeviceGetFieldValues(nvmlDevice_t device, int count, nvmlFieldValue_t *values) {
    REQUIRE_DEVICE(device);
    for (nvmlFieldValue_t *field = values; field < values + count; field++) {
        bool known = field->fieldId == NVML_FI_DEV_GET_GPU_RECOVERY_ACTION && driver_branch() >= 570 && !is_vgpu();
        field->nvmlReturn = known ? NVML_SUCCESS : NVML_ERROR_NOT_SUPPORTED;
        field->valueType = NVML_VALUE_TYPE_UNSIGNED_INT;
        field->value.ullVal = -1;
        if (known) field->value.uiVal = FAULTY("recovery-action") ? NVML_GPU_RECOVERY_ACTION_GPU_RESET : 0;
    }
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetMigMode(nvmlDevice_t device, unsigned int *current, unsigned int *pending) {
    REQUIRE_DEVICE(device);
    REQUIRE(is_mig() || gpu_sm() == 80 || gpu_sm() >= 90, NOT_SUPPORTED);
    *current = *pending = is_mig() ? NVML_DEVICE_MIG_ENABLE : NVML_DEVICE_MIG_DISABLE;
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetVirtualizationMode(nvmlDevice_t device, nvmlGpuVirtualizationMode_t *mode) {
    REQUIRE_DEVICE(device);
    *mode = is_vgpu() || FAULTY("unlicensed") ? NVML_GPU_VIRTUALIZATION_MODE_VGPU
                                              : NVML_GPU_VIRTUALIZATION_MODE_PASSTHROUGH;
    return NVML_SUCCESS;
}

/* A licensed GPU holds one of the features that it could. */
nvmlReturn_t nvmlDeviceGetGridLicensableFeatures(nvmlDevice_t device, nvmlGridLicensableFeatures_t *features) {
    REQUIRE_DEVICE(device);
    *features = (nvmlGridLicensableFeatures_t){0};
    if (is_vgpu() || FAULTY("unlicensed"))
        *features = (nvmlGridLicensableFeatures_t){1, 2, {
            {.featureCode = NVML_GRID_LICENSE_FEATURE_CODE_VGPU},
            {.featureCode = NVML_GRID_LICENSE_FEATURE_CODE_NVIDIA_RTX, .featureState = !FAULTY("unlicensed"),
             .productName = "NVIDIA RTX Virtual Workstation", .featureEnabled = 1}}};
    return NVML_SUCCESS;
}

static bool has_fabric(void) { return gpu_sm() >= 90 && gpu_sm() < 120; }

#define HEALTH(part, value) (NVML_GPU_FABRIC_HEALTH_MASK_##part##_##value << NVML_GPU_FABRIC_HEALTH_MASK_SHIFT_##part)
#define HEALTH_IF(name, part) (FAULTY(name) ? HEALTH(part, TRUE) : HEALTH(part, FALSE))

static nvmlGpuFabricInfo_v3_t fabric(nvmlDevice_t device) {
    nvmlGpuFabricInfo_v3_t info = {.version = nvmlGpuFabricInfo_v3, .cliqueId = 32766};
    if (is_mig() || fault("fabric-not-started") || fault("cuda-802")) {
        info.state = fault("cuda-802") ? NVML_GPU_FABRIC_STATE_IN_PROGRESS : NVML_GPU_FABRIC_STATE_NOT_STARTED;
        return info;
    }
    info.state = NVML_GPU_FABRIC_STATE_COMPLETED;
    info.status = FAULTY("fabric") ? NVML_ERROR_TIMEOUT : FAULTY("fabric-refused") ? NVML_ERROR_NOT_SUPPORTED : 0;
    info.healthMask = HEALTH_IF("fabric-slow", DEGRADED_BW) | HEALTH_IF("fabric-recovering", ROUTE_RECOVERY) |
                      HEALTH_IF("fabric-bad-route", ROUTE_UNHEALTHY) | HEALTH(ACCESS_TIMEOUT_RECOVERY, FALSE) |
                      (FAULTY("fabric-misconfigured") ? HEALTH(INCORRECT_CONFIGURATION, NO_PARTITION)
                                                      : HEALTH(INCORRECT_CONFIGURATION, NONE));
    bool unhealthy = FAULTY("fabric-recovering") || FAULTY("fabric-bad-route") || FAULTY("fabric-misconfigured");
    info.healthSummary = unhealthy               ? NVML_GPU_FABRIC_HEALTH_SUMMARY_UNHEALTHY
                         : FAULTY("fabric-slow") ? NVML_GPU_FABRIC_HEALTH_SUMMARY_LIMITED_CAPACITY
                                                 : NVML_GPU_FABRIC_HEALTH_SUMMARY_HEALTHY;
    return info;
}

nvmlReturn_t nvmlDeviceGetGpuFabricInfo(nvmlDevice_t device, nvmlGpuFabricInfo_t *info) {
    REQUIRE_DEVICE(device);
    /* The header deprecates this form. The newest branch here plays a driver that has dropped it. */
    REQUIRE(driver_branch() < 610, DEPRECATED);
    REQUIRE(has_fabric() || FAULTY("fabric"), NOT_SUPPORTED);
    nvmlGpuFabricInfo_v3_t all = fabric(device);
    *info = (nvmlGpuFabricInfo_t){.cliqueId = all.cliqueId, .state = all.state, .status = all.status};
    return NVML_SUCCESS;
}

/* Version 2 is version 3 without its last field. */
nvmlReturn_t nvmlDeviceGetGpuFabricInfoV(nvmlDevice_t device, nvmlGpuFabricInfoV_t *info) {
    REQUIRE_DEVICE(device);
    REQUIRE(driver_branch() >= 550, FUNCTION_NOT_FOUND);
    bool is_v3 = info->version == nvmlGpuFabricInfo_v3 && driver_branch() >= 580;
    REQUIRE(is_v3 || info->version == nvmlGpuFabricInfo_v2, ARGUMENT_VERSION_MISMATCH);
    REQUIRE(has_fabric() || FAULTY("fabric"), NOT_SUPPORTED);
    nvmlGpuFabricInfo_v3_t all = fabric(device);
    all.version = info->version;
    memcpy(info, &all, is_v3 ? sizeof(nvmlGpuFabricInfo_v3_t) : sizeof(nvmlGpuFabricInfo_v2_t));
    return NVML_SUCCESS;
}

/* Of the GPUs on EC2, only those for training have links. */
static unsigned int link_count(void) {
    return is_vgpu() ? 0 : gpu_sm() == 70 ? 6 : gpu_sm() == 80 ? 12 : has_fabric() ? 18 : 0;
}

/* A GPU with no peer has its links, and none is active. MIG turns an A100's off. */
nvmlReturn_t nvmlDeviceGetNvLinkState(nvmlDevice_t device, unsigned int link, nvmlEnableState_t *active) {
    REQUIRE_DEVICE(device);
    REQUIRE(link < NVML_NVLINK_MAX_LINKS && active, INVALID_ARGUMENT);
    REQUIRE(link < link_count(), NOT_SUPPORTED);
    bool is_off = *setting("STANDIN_GPU_ALONE") || (is_mig() && gpu_sm() == 80);
    *active = is_off || (link == 3 && FAULTY("nvlink-down")) ? NVML_FEATURE_DISABLED : NVML_FEATURE_ENABLED;
    return NVML_SUCCESS;
}

static nvmlReturn_t clocks_reasons(nvmlDevice_t device, unsigned long long *reasons) {
    REQUIRE_DEVICE(device);
    REQUIRE(!is_vgpu(), NOT_SUPPORTED);
    *reasons = FAULTY("throttled") ? nvmlClocksThrottleReasonHwSlowdown | nvmlClocksThrottleReasonHwThermalSlowdown
               : (device - devices) % 2 ? nvmlClocksEventReasonSwPowerCap : nvmlClocksEventReasonGpuIdle;
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetCurrentClocksThrottleReasons(nvmlDevice_t device, unsigned long long *reasons) {
    return clocks_reasons(device, reasons);
}

nvmlReturn_t nvmlDeviceGetCurrentClocksEventReasons(nvmlDevice_t device, unsigned long long *reasons) {
    REQUIRE(driver_branch() >= 535, FUNCTION_NOT_FOUND);
    return clocks_reasons(device, reasons);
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

/* Events. Each line that is appended to the state's file `xids` is an Xid, and no other kind of event ever comes. */
#define LOOK_MILLISECONDS 200

struct nvmlEventSet_st {
    off_t position;
    unsigned long long types[MAX_GPUS];
    off_t registered_at[MAX_GPUS];
};

static unsigned long long supported_events(void) {
    if (is_vgpu()) return nvmlEventTypeNone;
    return nvmlEventTypeXidCriticalError | nvmlEventTypeSingleBitEccError | nvmlEventTypeDoubleBitEccError |
           nvmlEventTypePState | nvmlEventTypeClock | (driver_branch() >= 570 ? nvmlEventTypeGpuRecoveryAction : 0);
}

static off_t end_of_xids(void) {
    int file = open_state("xids");
    if (file < 0) return 0;
    off_t end = lseek(file, 0, SEEK_END);
    close(file);
    return end;
}

nvmlReturn_t nvmlEventSetCreate(nvmlEventSet_t *set) {
    REQUIRE(initialised, UNINITIALIZED);
    REQUIRE(set, INVALID_ARGUMENT);
    REQUIRE(*set = calloc(1, sizeof **set), MEMORY);
    (*set)->position = end_of_xids();
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetSupportedEventTypes(nvmlDevice_t device, unsigned long long *types) {
    REQUIRE_DEVICE(device);
    *types = supported_events();
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceRegisterEvents(nvmlDevice_t device, unsigned long long types, nvmlEventSet_t set) {
    REQUIRE_DEVICE(device);
    REQUIRE(set && !(types & ~nvmlEventTypeAll), INVALID_ARGUMENT);
    REQUIRE(!(types & ~supported_events()), NOT_SUPPORTED);
    if (!(set->types[device - devices] & nvmlEventTypeXidCriticalError))
        set->registered_at[device - devices] = end_of_xids();
    set->types[device - devices] |= types;
    return NVML_SUCCESS;
}

static bool next_xid(nvmlEventSet_t set, nvmlEventData_t *data) {
    int file = open_state("xids"), xid, physical, gpu;
    if (file < 0) return false;
    bool found = false;
    while (!found) {
        char line[64] = "";
        off_t start = set->position;
        if (pread(file, line, sizeof line - 1, start) <= 0 || !strchr(line, '\n')) break;
        set->position += strchr(line, '\n') + 1 - line;
        found = sscanf(line, "%d %d", &xid, &physical) == 2 && (gpu = own_index(physical)) >= 0 &&
                set->types[gpu] & nvmlEventTypeXidCriticalError && start >= set->registered_at[gpu];
        if (found) *data = (nvmlEventData_t){devices + gpu, nvmlEventTypeXidCriticalError, xid, -1, -1};
    }
    close(file);
    return found;
}

nvmlReturn_t nvmlEventSetWait(nvmlEventSet_t set, nvmlEventData_t *data, unsigned int milliseconds) {
    REQUIRE(initialised, UNINITIALIZED);
    REQUIRE(set && data, INVALID_ARGUMENT);
    while (!next_xid(set, data)) {
        REQUIRE(!fault("access-lost"), UNKNOWN);
        REQUIRE(!fault("gpu-lost"), GPU_IS_LOST);
        REQUIRE(milliseconds, TIMEOUT);
        unsigned int step = milliseconds < LOOK_MILLISECONDS ? milliseconds : LOOK_MILLISECONDS;
        REQUIRE(!usleep(step * 1000), TIMEOUT); /* As in the real one, a signal ends the wait. */
        milliseconds -= step;
    }
    return NVML_SUCCESS;
}
