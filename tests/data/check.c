/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* stable_data_check() passes samples, and names what is wrong with other numbers. */
#include "config.h"

#include "series.h"
#include "tests/support/harness.h"

#include <math.h>
#include <string.h>

enum { N = 200 };

static stable_data_finding check_values(const double *x)
{
    stable_data_finding finding;
    test_ok(stable_data_check(N, x, &finding));
    return finding;
}

static void draw_sample(double *x)
{
    stable_dist *dist = test_dist((stable_params){.alpha = 1.7, .scale = 1});
    test_ok(stable_sample(dist, 1, 0, N, x));
    stable_dist_destroy(dist);
}

START_TEST(tells_the_kinds_apart)
{
    for (const series_kind *kind = series_kinds; kind->name; kind++) {
        const size_t flagged = count_flagged(kind, kind->signs ? N : 25, kind->signs ? 200 : 4000);
        test_require(kind->signs ? flagged >= 190 : flagged <= 5, "%s: %zu", kind->name, flagged);
    }
}
END_TEST

START_TEST(passes_a_sample_in_any_sorted_order)
{
    double x[N];
    draw_sample(x);
    const stable_data_finding finding = check_values(x);
    ck_assert(!finding.signs && !finding.message[0] && isnan(finding.low) && isnan(finding.high));
    for (size_t i = 0; i < N; i++) /* in four groups, each from the greatest down */
        x[i] = -(double)(i % 50) + 0.001 * (double)i;
    ck_assert_uint_eq(check_values(x).signs, 0);
}
END_TEST

START_TEST(names_prices)
{
    double x[N];
    draw_sample(x);
    for (size_t i = 1; i < N; i++)
        x[i] += x[i - 1];
    const stable_data_finding finding = check_values(x);
    ck_assert_uint_eq(finding.signs, STABLE_DATA_PRICES);
    ck_assert_ptr_nonnull(strstr(finding.message, "as prices do"));
}
END_TEST

START_TEST(names_a_code_and_a_limit)
{
    double x[N];
    draw_sample(x);
    size_t clipped = 0;
    x[3] = x[77] = -999;
    for (size_t i = 0; i < N; i++) {
        clipped += x[i] > 2;
        x[i] = fmin(x[i], 2);
    }
    const stable_data_finding finding = check_values(x);
    ck_assert_uint_eq(finding.signs, STABLE_DATA_MISSING_CODE | STABLE_DATA_CLIPPED);
    ck_assert(finding.low == -999 && finding.low_count == 2);
    ck_assert(finding.high == 2 && finding.high_count == clipped);
    ck_assert_ptr_nonnull(strstr(finding.message, "-999, makes up 2 of the 200, like a code"));
    ck_assert_ptr_nonnull(strstr(finding.message, "value; the highest value, 2, "));
}
END_TEST

START_TEST(names_a_code_that_the_tail_passes)
{
    double x[N];
    draw_sample(x);
    for (size_t i = 0; i < N; i += 8)
        x[i] = -99.99;
    x[1] = -312.5;
    const stable_data_finding finding = check_values(x);
    ck_assert(finding.signs == STABLE_DATA_MISSING_CODE && finding.low == -99.99);
}
END_TEST

START_TEST(takes_odd_arguments)
{
    double x[N] = {0};
    stable_data_finding finding;
    ck_assert_uint_eq(check_values(x).signs, 0);
    test_ok(stable_data_check(0, NULL, &finding));
    ck_assert_int_eq(stable_data_check(N, NULL, &finding), STABLE_ERR_ARGUMENT);
    ck_assert_int_eq(stable_data_check(N, x, NULL), STABLE_ERR_ARGUMENT);
    x[5] = NAN;
    ck_assert_int_eq(stable_data_check(N, x, &finding), STABLE_ERR_DATA);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("data");
    TCase *tests = tcase_create("data");
    tcase_set_timeout(tests, 60);
    tcase_add_test(tests, tells_the_kinds_apart);
    tcase_add_test(tests, passes_a_sample_in_any_sorted_order);
    tcase_add_test(tests, names_prices);
    tcase_add_test(tests, names_a_code_and_a_limit);
    tcase_add_test(tests, names_a_code_that_the_tail_passes);
    tcase_add_test(tests, takes_odd_arguments);
    suite_add_tcase(suite, tests);
    return suite;
}
