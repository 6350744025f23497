/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Each test starts with a sound driver, and must leave none of its objects behind. */
#include "config.h"

#include "layered.h"

#include <stdio.h>
#include <stdlib.h>

static long objects_before;

static void set_up(void)
{
    layer.set = (layer_settings){0};
    layer.countdown = 0;
    objects_before = layer.objects;
}

static void tear_down(void)
{
    ck_assert_int_eq(layer.objects, objects_before);
    ck_assert(!layer.saw_include);
}

Suite *test_suite(void)
{
    if (!layer.loaded) {
        puts("The OpenCL loader did not take $top_builddir/tests/opencl/layer.so as a layer.");
        const char *required = getenv("STABLE_TEST_REQUIRE_OPENCL");
        exit(required && strcmp(required, "1") == 0 ? EXIT_FAILURE : TEST_SKIP);
    }
    layer.real = find_device(test_device());
    Suite *suite = suite_create("faulty drivers");
    const struct {
        const char *name;
        void (*add)(TCase *tests);
    } parts[] = {{"choice", add_choice_tests},
                 {"limits", add_limit_tests},
                 {"faults", add_fault_tests},
                 {"fits", add_fit_tests},
                 {"sources", add_source_tests}};
    for (size_t i = 0; i < TEST_COUNT(parts); i++) {
        TCase *tests = tcase_create(parts[i].name);
        tcase_add_checked_fixture(tests, set_up, tear_down);
        parts[i].add(tests);
        suite_add_tcase(suite, tests);
    }
    return suite;
}
