/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "fits.h"

Suite *test_suite(void)
{
    Suite *suite = suite_create("fits");
    TCase *(*const makers[])(void) = {estimator_tests, maximum_tests, option_tests, refusal_tests,
                                      goodness_tests,  hard_tests,    coarse_tests, profile_tests};
    for (size_t i = 0; i < TEST_COUNT(makers); i++) {
        TCase *tests = makers[i]();
        tcase_set_timeout(tests, 120);
        suite_add_tcase(suite, tests);
    }
    return suite;
}
