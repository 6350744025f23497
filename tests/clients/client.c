/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* A client of the installed library, in both C99 and C++. It checks one density on each usable
 * device, which on OpenCL needs the installed kernels. */
#include <stable-cl/stable.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DEVICES = 64 };

static int works_on(const stable_device_info *device)
{
    const stable_params law = {1.5, 0.5, 1, 0, STABLE_S0, 0};
    const double x = 1, expected = 0.198573023913399;
    double y = 0;
    stable_ctx *ctx = NULL;
    stable_dist *dist = NULL;
    if (stable_ctx_create(&ctx) || stable_ctx_choose_device(ctx, device->id) ||
        stable_dist_create(ctx, &law, &dist) || stable_eval(dist, STABLE_PDF, 1, &x, &y))
        puts(stable_last_error());
    stable_dist_destroy(dist);
    stable_ctx_destroy(ctx);
    printf("%-12s %.17g\n", device->id, y);
    return y > expected * (1 - 1e-13) && y < expected * (1 + 1e-13);
}

int main(void)
{
    static stable_device_info devices[MOST_DEVICES];
    size_t count = 0;
    int ok = stable_list_devices(MOST_DEVICES, devices, &count) == STABLE_OK && count > 0;
    int tried_opencl = 0;
    for (size_t i = 0; i < count && i < MOST_DEVICES; i++) {
        if (devices[i].usable) {
            ok &= works_on(&devices[i]);
            tried_opencl |= devices[i].type != STABLE_DEVICE_BUILTIN;
        }
    }
    if (!tried_opencl) {
        const char *required = getenv("STABLE_TEST_REQUIRE_OPENCL");
        puts("There is no usable OpenCL device.");
        ok &= !required || strcmp(required, "1") != 0;
    }
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
