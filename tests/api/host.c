/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* What the library promises before any work reaches a device. */
#include "cases.h"

Suite *test_suite(void)
{
    Suite *suite = suite_create("host");
    suite_add_tcase(suite, arguments_case());
    if (!test_on_opencl())
        suite_add_tcase(suite, manners_case());
    return suite;
}
