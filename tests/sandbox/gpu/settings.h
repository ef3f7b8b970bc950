/* The simulated hardware, as settings.py describes it in the environment. */
#pragma once
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MAX_GPUS 64

static inline const char *setting(const char *name) { return getenv(name) ? getenv(name) : ""; }
static inline bool fault(const char *name) { return !strcmp(setting("STANDIN_GPU_FAULT"), name); }
static inline const char *gpu_name(void) { return setting("STANDIN_GPU_NAME"); }
static inline int gpu_sm(void) { return atoi(setting("STANDIN_GPU_SM")); }
static inline int driver_branch(void) { return atoi(setting("STANDIN_GPU_DRIVER")); }
static inline bool is_mig(void) { return strstr(gpu_name(), "MIG"); }
static inline bool is_vgpu(void) { return *gpu_name() && gpu_name()[strlen(gpu_name()) - 1] == 'Q'; }

static inline int gpu_count(void) {
    int count = fault("no-device") ? 0 : atoi(setting("STANDIN_GPU_COUNT")) - fault("gpu-hidden");
    return count < MAX_GPUS ? count : MAX_GPUS;
}

/* The GPU that a fault of one GPU strikes: the chosen one, or else the last that the process has. */
static inline bool is_gpu_chosen(void) { return *setting("STANDIN_GPU_FAULTY"); }
static inline int faulty_gpu(void) { return is_gpu_chosen() ? atoi(setting("STANDIN_GPU_FAULTY")) : gpu_count() - 1; }
static inline bool fault_on(const char *name, int gpu) { return fault(name) && gpu == faulty_gpu(); }

/* The text after "GPU-", of UUID_LENGTH characters. */
#define UUID_LENGTH 36
static inline const char *gpu_uuid(int gpu) { return setting("STANDIN_GPU_UUIDS") + gpu * (UUID_LENGTH + 1); }

static inline void hang_on(const char *name) {
    while (fault(name)) pause();
}
