/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The mode. */
#include "cases.h"
#include "tests/support/data.h"

static void expect(stable_params law, double want, double allowed)
{
    double got;
    stable_dist *dist = test_dist(law);
    test_ok(stable_mode(dist, &got));
    test_require(fabs(got - want) <= allowed && test_eval(dist, STABLE_PDF, got) > 0,
                 "the mode of " LAW_FORMAT " is %.17g, not %.17g", LAW_FIELDS(law), got, want);
    stable_dist_destroy(dist);
}

/* Rows in S1 are those of small alpha, whose peak is only as wide as its distance from 0. */
START_TEST(the_oracle_agrees)
{
    FILE *table = test_open_data("risk.tsv");
    char kind[32];
    double row[5];
    int count = 0;
    while (test_read_row(table, kind, 5, row)) {
        if (strcmp(kind, "mode") != 0)
            continue;
        expect((stable_params){row[1], row[2], 4, 0, (int32_t)row[0], 0}, 4 * row[4],
               4e-9 * (row[0] == STABLE_S1 ? fabs(row[4]) : 1));
        count++;
    }
    (void)fclose(table);
    ck_assert_int_gt(count, 0);
}
END_TEST

START_TEST(closed_forms_agree)
{
    expect((stable_params){0.3, 0, 2, 7, STABLE_S1, 0}, 7, 0);
    expect((stable_params){2, 1, 2, 7, STABLE_S1, 0}, 7, 0);
    expect((stable_params){0.5, 1, 3, 7, STABLE_S1, 0}, 8, 3e-9); /* Levy's is at scale / 3 */
    expect((stable_params){0.5, -1, 3, 7, STABLE_S0, 0}, 9, 3e-9);
    expect((stable_params){0.5, 1, 3e300, 0, STABLE_S1, 0}, 1e300, 3e291);
    expect((stable_params){0.5, 1, 3e-300, 0, STABLE_S1, 0}, 1e-300, 3e-309);
    /* This peak lies between the edge of the support and the next double. */
    expect((stable_params){0.05, 1, 1, 1, STABLE_S1, 0}, 1 + DBL_EPSILON, 0);
}
END_TEST

TCase *mode_case(void)
{
    TCase *tests = tcase_create("mode");
    tcase_add_test(tests, the_oracle_agrees);
    tcase_add_test(tests, closed_forms_agree);
    return tests;
}
