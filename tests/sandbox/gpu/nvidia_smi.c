/* `nvidia-smi -L`, with the real program's complaints and exit statuses. */
#include <nvml.h>
#include <stdio.h>

#include "settings.h"

static int complain(int status, const char *text) {
    puts(text);
    return status;
}

int main(int argc, char **argv) {
    if (argc > 2 || (argc == 2 && strcmp(argv[1], "-L")))
        return complain(2, "Invalid combination of input arguments. Please run 'nvidia-smi -h' for help.");
    if (fault("no-nvml")) return complain(12, "NVIDIA-SMI couldn't find libnvidia-ml.so library in your system.");
    nvmlReturn_t status = nvmlInitWithFlags(0);
    if (status == NVML_ERROR_LIB_RM_VERSION_MISMATCH)
        return complain(18, "Failed to initialize NVML: Driver/library version mismatch");
    if (status) return complain(9, "NVIDIA-SMI has failed because it couldn't communicate with the NVIDIA driver.");

    unsigned int count;
    nvmlDeviceGetCount(&count);
    if (!count) return complain(6, "No devices found.");
    for (unsigned int index = 0; index < count; index++) {
        nvmlDevice_t device;
        if (nvmlDeviceGetHandleByIndex(index, &device))
            return complain(15, "Unable to determine the device handle for gpu 0000:00:1E.0: GPU is lost.");
        printf("GPU %u: %s (UUID: GPU-%.*s)\n", index, gpu_name(), UUID_LENGTH, gpu_uuid(index));
    }
    return 0;
}
