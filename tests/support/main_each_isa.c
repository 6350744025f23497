/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Runs the suite on each built-in instruction set that this machine has. */
#include "harness.h"

#include <stdlib.h>

int main(void)
{
    if (test_requested_device())
        return test_run_on(test_requested_device());

    /* Not from stable_list_devices(), which starts OpenCL and so spoils the forks. */
    static const char *const optional[] = {"cpu:avx512", "cpu:avx2", "cpu:neon"};
    int result = test_run_on("cpu:generic");
    for (size_t i = 0; i < TEST_COUNT(optional); i++) {
        stable_ctx *probe;
        if (stable_ctx_create(&probe) != STABLE_OK)
            return TEST_ERROR;
        const bool present = stable_ctx_choose_device(probe, optional[i]) == STABLE_OK;
        stable_ctx_destroy(probe);
        if (present && test_run_on(optional[i]) != EXIT_SUCCESS)
            result = EXIT_FAILURE;
    }
    return result;
}
