/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Runs the suite on the first usable OpenCL device. */
#include "harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void)
{
    if (test_requested_device())
        return test_run_on(test_requested_device());

    static stable_device_info devices[64];
    size_t count;
    if (stable_list_devices(TEST_COUNT(devices), devices, &count) != STABLE_OK) {
        puts(stable_last_error());
        return TEST_ERROR;
    }
    for (size_t i = 0; i < count && i < TEST_COUNT(devices); i++)
        if (devices[i].type != STABLE_DEVICE_BUILTIN && devices[i].usable)
            return test_run_on(devices[i].id);

    puts("There is no usable OpenCL device.");
    const char *required = getenv("STABLE_TEST_REQUIRE_OPENCL");
    return required && strcmp(required, "1") == 0 ? EXIT_FAILURE : TEST_SKIP;
}
