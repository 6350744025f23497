/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *current_device;
static stable_ctx *shared_ctx;

const char *test_device(void)
{
    return current_device;
}

bool test_on_opencl(void)
{
    return strcmp(current_device, "cpu") != 0 && strncmp(current_device, "cpu:", 4) != 0;
}

stable_ctx *test_ctx(void)
{
    return shared_ctx;
}

stable_ctx *test_new_ctx(void)
{
    stable_ctx *ctx = NULL;
    test_ok(stable_ctx_create(&ctx));
    test_ok(stable_ctx_choose_device(ctx, current_device));
    return ctx;
}

stable_dist *test_dist(stable_params params)
{
    stable_dist *dist = NULL;
    test_ok(stable_dist_create(shared_ctx, &params, &dist));
    return dist;
}

double test_eval(const stable_dist *dist, stable_fn fn, double x)
{
    test_ok(stable_eval(dist, fn, 1, &x, &x));
    return x;
}

const char *test_requested_device(void)
{
    const char *device = getenv("STABLE_TEST_DEVICE");
    return device && *device ? device : NULL;
}

int test_run_on(const char *device)
{
    unsetenv("STABLE_CL_DEVICE");
    setenv("CK_DEFAULT_TIMEOUT", "600", 0); /* against hangs, not slowness */
    if (stable_ctx_create(&shared_ctx) != STABLE_OK ||
        stable_ctx_choose_device(shared_ctx, device) != STABLE_OK) {
        printf("%s: %s\n", device, stable_last_error());
        stable_ctx_destroy(shared_ctx);
        return TEST_ERROR;
    }
    current_device = device;
    printf("Device %s: %s\n", device, stable_ctx_device_name(shared_ctx));
    (void)fflush(stdout);

    SRunner *runner = srunner_create(test_suite());
    if (test_on_opencl())
        srunner_set_fork_status(runner, CK_NOFORK);
    srunner_run_all(runner, CK_ENV);
    const int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    stable_ctx_destroy(shared_ctx);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
