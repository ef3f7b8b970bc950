/* The simulated hardware, as settings.py describes it in the environment. */
#pragma once
#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MAX_GPUS 64

static inline const char *setting(const char *name) { return getenv(name) ? getenv(name) : ""; }

/* A file of the node's changing state, or -1. */
static inline int open_state(const char *name) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", setting("STANDIN_GPU_STATE"), name);
    return *setting("STANDIN_GPU_STATE") ? open(path, O_RDONLY | O_CLOEXEC) : -1;
}

/* The process's own index for one of the node's physical GPUs, or -1 if it was not given that GPU. */
static inline int own_index(int physical) {
    char *next = (char *)setting("STANDIN_GPU_INDEXES");
    for (int index = 0; *next; index++)
        if (strtol(next, &next, 10) == physical) return index;
    return -1;
}

/* `gpu` is the process's own index, or -1 if none was chosen. */
struct fault { char name[64]; int gpu; };

static inline struct fault current_fault(void) {
    struct fault now = {"", -1};
    if (!*setting("STANDIN_GPU_STATE")) {
        snprintf(now.name, sizeof now.name, "%s", setting("STANDIN_GPU_FAULT"));
        if (*setting("STANDIN_GPU_FAULTY")) now.gpu = atoi(setting("STANDIN_GPU_FAULTY"));
        return now;
    }
    char text[96] = "";
    int physical, file = open_state("fault");
    if (file < 0) return now;
    if (read(file, text, sizeof text - 1) > 0 && sscanf(text, "%63s %d", now.name, &physical) == 2)
        if ((now.gpu = own_index(physical)) < 0) *now.name = 0;
    close(file);
    return now;
}

static inline bool fault(const char *name) { return !strcmp(current_fault().name, name); }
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
static inline bool is_gpu_chosen(void) { return current_fault().gpu >= 0; }
static inline int faulty_gpu(void) { return is_gpu_chosen() ? current_fault().gpu : gpu_count() - 1; }
static inline bool fault_on(const char *name, int gpu) { return fault(name) && gpu == faulty_gpu(); }

/* The text after "GPU-", of UUID_LENGTH characters. */
#define UUID_LENGTH 36
static inline const char *gpu_uuid(int gpu) { return setting("STANDIN_GPU_UUIDS") + gpu * (UUID_LENGTH + 1); }

static inline void hang_on(const char *name) {
    while (fault(name)) usleep(200000);
}
