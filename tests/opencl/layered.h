/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The parts of the test program that runs under the layer. */
#ifndef STABLE_TESTS_OPENCL_LAYERED_H
#define STABLE_TESTS_OPENCL_LAYERED_H

#include "calls.h"
#include "layer.h"
#include "tests/support/harness.h"

#include <string.h>

#define expect_message(text)                                                                       \
    test_require(strstr(stable_last_error(), text), "no \"%s\" in: %s", text, stable_last_error())

/* Makes the kth call from now fail. */
void arm(long k);

/* Checks that a failed call was reported, and returns whether there was one. */
bool disarm(stable_status status);

void add_choice_tests(TCase *tests);
void add_limit_tests(TCase *tests);
void add_fault_tests(TCase *tests);
void add_fit_tests(TCase *tests);
void add_source_tests(TCase *tests);

#endif
