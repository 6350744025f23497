/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "fitted.h"

Suite *test_suite(void)
{
    Suite *suite = suite_create("models");
    TCase *anywhere = tcase_create("anywhere"), *on_cpu = tcase_create("logic");
    tcase_set_timeout(anywhere, 300);
    tcase_set_timeout(on_cpu, 300);
    /* A device changes only where the density comes from. */
    TCase *rest = test_on_opencl() ? NULL : on_cpu;
    add_regression_tests(anywhere, rest);
    add_garch_tests(anywhere, rest);
    add_forecast_tests(anywhere, rest);
    suite_add_tcase(suite, anywhere);
    suite_add_tcase(suite, on_cpu);
    return suite;
}
