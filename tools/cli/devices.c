/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "commands.h"
#include "tools/common/fail.h"
#include "tools/common/text.h"

#include <stdlib.h>

stable_device_info *list_devices(size_t *count)
{
    size_t capacity;
    require(stable_list_devices(0, NULL, &capacity));
    stable_device_info *devices = allocate(capacity, sizeof *devices);
    require(stable_list_devices(capacity, devices, count));
    *count = *count < capacity ? *count : capacity;
    return devices;
}

bool runs_doubles(stable_ctx *ctx)
{
    double y;
    const stable_params law = {.alpha = 2, .scale = 1};
    const stable_status status = stable_sample_each(ctx, 0, 0, 1, &law, &y);
    if (status != STABLE_ERR_UNUSABLE_DEVICE)
        require(status);
    return status == STABLE_OK;
}

int run_devices(const options *given)
{
    static const char *const types[] = {"built-in", "CPU", "GPU", "other"};
    (void)given;
    size_t count;
    stable_device_info *devices = list_devices(&count);
    printf("%-12s %-9s %10s  %s\n", "id", "type", "memory", "name");
    for (const stable_device_info *d = devices; d < devices + count; d++) {
        char memory[32] = "-";
        if (d->memory)
            snprintf(memory, sizeof memory, "%.1f GiB", (double)d->memory / (1 << 30));
        const int type = d->type <= STABLE_DEVICE_OTHER ? d->type : STABLE_DEVICE_OTHER;
        printf("%-12s %-9s %10s  ", d->id, types[type], memory);
        text_write(stdout, d->name, TEXT_PLAIN);
        if (type != STABLE_DEVICE_BUILTIN) {
            fputs(" [", stdout);
            text_write(stdout, d->platform, TEXT_PLAIN);
            putchar(']');
        }
        if (!d->usable)
            printf("\n%35s%s: %s", "", d->usable_for_floats ? "floats only" : "not usable",
                   d->reason);
        putchar('\n');
    }
    free(devices);
    return EXIT_SUCCESS;
}
