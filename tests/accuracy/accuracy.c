/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Every row of every table of reference values, through all eight functions. */
#include "config.h"

#include "tests/support/data.h"
#include "tests/support/harness.h"
#include "tools/reference/reference.h"

#include <math.h>
#include <stdlib.h>

enum { SHOWN = 25 };

static const char *const tables[] = {"stable-values.tsv", "reported-values.tsv",
                                     "regression-values.tsv"};

START_TEST(every_row_is_within_the_bound)
{
    FILE *in = test_open_data(tables[_i]);
    reference_table table;
    const size_t bad_line = reference_read(in, &table);
    (void)fclose(in);
    ck_assert_msg(bad_line == 0, "%s: line %zu is unreadable", tables[_i], bad_line);
    test_ok(reference_score(test_ctx(), &table, NULL));
    const size_t over = reference_print_failures(stderr, &table, REFERENCE_TOLERANCE, SHOWN);
    free(table.rows);
    ck_assert_msg(over == 0, "%zu rows are over the bound on %s", over, test_device());
}
END_TEST

/* The Cauchy law at 1, with each logarithm in turn off by ten times the bound. */
START_TEST(a_small_error_is_caught)
{
    const reference_row cauchy = {
        "cauchy",   {.alpha = 1, .scale = 1}, 1, -logl(4 * asinl(1)), logl(0.75L), logl(0.25L),
        .slope = -1};
    reference_row rows[] = {cauchy, cauchy, cauchy, cauchy};
    rows[1].logpdf += 1e-12L;
    rows[2].logcdf += 1e-12L;
    rows[3].logsf += 1e-12L;
    test_ok(reference_score(test_ctx(), &(reference_table){rows, TEST_COUNT(rows)}, NULL));
    ck_assert_double_le(rows[0].worst.error, REFERENCE_TOLERANCE);
    for (size_t i = 1; i < TEST_COUNT(rows); i++)
        ck_assert_double_gt(rows[i].worst.error, REFERENCE_TOLERANCE);
    for (stable_fn fn = STABLE_PDF; fn <= STABLE_ISF; fn++)
        ck_assert_double_infinite(reference_error(fn, &cauchy, NAN));
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("accuracy");
    TCase *tests = tcase_create("reference values");
    tcase_set_timeout(tests, 300);
    tcase_add_loop_test(tests, every_row_is_within_the_bound, 0, TEST_COUNT(tables));
    tcase_add_test(tests, a_small_error_is_caught);
    suite_add_tcase(suite, tests);
    return suite;
}
