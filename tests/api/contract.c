/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* What every device promises. */
#include "cases.h"

Suite *test_suite(void)
{
    Suite *suite = suite_create("contract");
    suite_add_tcase(suite, values_case());
    suite_add_tcase(suite, properties_case());
    suite_add_tcase(suite, samples_case());
    suite_add_tcase(suite, gradients_case());
    suite_add_tcase(suite, shortfall_case());
    suite_add_tcase(suite, mode_case());
    suite_add_tcase(suite, strided_case());
    suite_add_tcase(suite, integrals_case());
    return suite;
}
