/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Every row of every table of reference values, through all eight functions. */
#include "config.h"

#include "tests/support/harness.h"
#include "tools/reference/reference.h"

#include <glob.h>
#include <math.h>
#include <stdlib.h>

enum { LEAST_TABLES = 3, SHOWN = 25 };

START_TEST(every_row_is_within_the_bound)
{
    char pattern[4096];
    glob_t tables;
    ck_assert_ptr_nonnull(getenv("STABLE_TEST_DATA"));
    snprintf(pattern, sizeof pattern, "%s/*-values.tsv", getenv("STABLE_TEST_DATA"));
    ck_assert_int_eq(glob(pattern, 0, NULL, &tables), 0);

    size_t over = 0, scored = 0;
    for (char **path = tables.gl_pathv; *path; path++) {
        FILE *in = fopen(*path, "r");
        reference_table table;
        ck_assert_ptr_nonnull(in);
        const size_t bad_line = reference_read(in, &table);
        fclose(in);
        if (bad_line == 1) { /* another header: the values of other functions */
            free(table.rows);
            continue;
        }
        ck_assert_msg(bad_line == 0, "%s: line %zu is unreadable", *path, bad_line);
        scored++;
        test_ok(reference_score(test_ctx(), &table, NULL));
        over += reference_print_failures(stderr, &table, REFERENCE_TOLERANCE, SHOWN);
        free(table.rows);
    }
    globfree(&tables);
    ck_assert_uint_ge(scored, LEAST_TABLES);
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
    tcase_add_test(tests, every_row_is_within_the_bound);
    tcase_add_test(tests, a_small_error_is_caught);
    suite_add_tcase(suite, tests);
    return suite;
}
