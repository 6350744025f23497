/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Runs the suite on the default device, for tests in which the instruction set plays no part. */
#include "harness.h"

int main(void)
{
    return test_run_on(test_requested_device() ? test_requested_device() : "cpu");
}
