/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Expected shortfall. */
#include "cases.h"
#include "tests/support/data.h"

static double shortfall(const stable_dist *dist, stable_tail tail, double p)
{
    test_ok(stable_shortfall(dist, tail, 1, &p, &p));
    return p;
}

/* Requires the promised accuracy of the lower tail, and of the mirror image's upper tail. */
static void expect(stable_params law, size_t n, const double *p, const double *want)
{
    for (stable_tail tail = STABLE_LOWER; tail <= STABLE_UPPER; tail++) {
        stable_dist *dist = test_dist(law);
        for (size_t i = 0; i < n; i++) {
            const double got = shortfall(dist, tail, p[i]), mean = tail ? -want[i] : want[i];
            test_require(isinf(mean) ? got == mean
                                     : fabs(got - mean) <= 1e-10 * (fabs(mean) + law.scale),
                         "tail %d of " LAW_FORMAT " at %.17g: %.17g, not %.17g", tail,
                         LAW_FIELDS(law), p[i], got, mean);
        }
        stable_dist_destroy(dist);
        law.beta = -law.beta;
        law.loc = -law.loc;
    }
}

START_TEST(the_oracle_agrees)
{
    enum { ROWS = 9 }; /* for each law */
    FILE *table = test_open_data("risk.tsv");
    char kind[32];
    double row[5], p[ROWS], want[ROWS];
    size_t count = 0;
    while (test_read_row(table, kind, 5, row) && strcmp(kind, "shortfall") == 0) {
        p[count % ROWS] = row[3];
        want[count % ROWS] = 4 * row[4];
        if (++count % ROWS == 0)
            expect((stable_params){row[1], row[2], 4, 0, (int32_t)row[0], 0}, ROWS, p, want);
    }
    (void)fclose(table);
    ck_assert(count > 0 && count % ROWS == 0);
}
END_TEST

START_TEST(closed_forms_agree)
{
    enum { N = 8 };
    static const double z[N] = {-26, -12, -5, -2, -0.3, 0.01, 1, 4};
    const double root_pi = 2 * sqrt(atan(1));
    double p[N], want[N];
    for (size_t i = 0; i < N; i++) { /* Gauss's law, below 2 scale z + loc */
        p[i] = erfc(-z[i]) / 2;
        want[i] = 5 - 3 * exp(-z[i] * z[i]) / (root_pi * p[i]);
    }
    expect((stable_params){2, 0.5, 3, 5, STABLE_S0, 0}, N, p, want);
    for (size_t i = 0; i < N; i++) { /* Levy's law, below scale / (2 z^2) + loc */
        p[i] = erfc(fabs(z[i]));
        want[i] = 5 + 3 * (exp(-z[i] * z[i]) / (root_pi * fabs(z[i]) * p[i]) - 1);
    }
    expect((stable_params){0.5, 1, 3, 5, STABLE_S1, 0}, N, p, want);
    for (int i = 0; i < 4; i++) { /* half of a symmetric law, at any scale */
        const double alpha = 1 + pow(1e-3, i) / 2, scale = pow(1e150, i - 1) / (i == 3 ? 1e3 : 1);
        const double mean = -2 * scale * tgamma((alpha - 1) / alpha) / (root_pi * root_pi);
        expect((stable_params){alpha, 0, scale, 0, STABLE_S0, 0}, 1, &(double){0.5}, &mean);
    }
}
END_TEST

START_TEST(the_dax_law_agrees)
{
    stable_dist *dist = test_dist(TEST_DAX_LAW); /* whose parameters have nine digits */
    ck_assert_double_eq_tol(shortfall(dist, STABLE_LOWER, 0.01), -0.06357157208, 1e-9);
    ck_assert_double_eq_tol(shortfall(dist, STABLE_LOWER, 0.001), -0.2313048258, 1e-9);
    stable_dist_destroy(dist);
}
END_TEST

START_TEST(ends_give_limits_and_heavy_tails_have_no_mean)
{
    static const double p[] = {0, 1, 1e-9, 0.9};
    static const double none[] = {-INFINITY, -INFINITY, -INFINITY, -INFINITY};
    expect((stable_params){1, 0, 1, 0, STABLE_S0, 0}, 4, p, none);
    expect((stable_params){1, 1 - DBL_EPSILON, 1, 0, STABLE_S1, 0}, 4, p, none);
    expect((stable_params){0.4, -1, 1, 0, STABLE_S0, 0}, 4, p, none);
    expect((stable_params){0.4, 1, 2, 7, STABLE_S1, 0}, 2, p, (const double[]){7, INFINITY});
    expect((stable_params){1, 1, 2, 7, STABLE_S1, 0}, 2, p, (const double[]){-INFINITY, INFINITY});
    expect((stable_params){1.5, 0.5, 2, 7, STABLE_S0, 0}, 2, p, (const double[]){-INFINITY, 8});
    expect((stable_params){2, 0, 2, 7, STABLE_S0, 0}, 2, p, (const double[]){-INFINITY, 7});
    expect((stable_params){STABLE_ALPHA_MIN, 1, 1, 0, STABLE_S1, 0}, 1, &(double){1 - 1e-15},
           &(double){INFINITY});

    double y[] = {NAN, -0.1, 1.1, INFINITY};
    stable_dist *dist = test_dist(TEST_DAX_LAW);
    test_ok(stable_shortfall(dist, STABLE_LOWER, 4, y, y));
    ck_assert(isnan(y[0]) && isnan(y[1]) && isnan(y[2]) && isnan(y[3]));
    stable_dist_destroy(dist);
}
END_TEST

/* At alpha = 1, S1 moves with the logarithm of the scale. */
START_TEST(a_huge_scale_keeps_its_shift)
{
    const double scale = 1e300, p = 0.1, shift = log(scale) / (2 * atan(1));
    stable_dist *standard = test_dist((stable_params){1, 1, 1, 0, STABLE_S1, 0});
    const double want = scale * (shortfall(standard, STABLE_LOWER, p) + shift);
    expect((stable_params){1, 1, scale, 0, STABLE_S1, 0}, 1, &p, &want);
    stable_dist_destroy(standard);
}
END_TEST

START_TEST(tails_make_up_the_mean_in_any_batch)
{
    enum { N = 8 };
    test_rng rng = test_seed(400 + (uint64_t)_i);
    stable_params law = test_law(&rng, 1 + DBL_EPSILON), s1;
    law.alpha = law.alpha < 1.01 ? test_uniform(&rng, 1, 2) : law.alpha;
    test_ok(stable_params_convert(&law, STABLE_S1, &s1));
    stable_dist *dist = test_dist(law);
    double p[N], lower[N];
    for (size_t i = 0; i < N; i++) /* so that 1 - p is exact */
        p[i] = 1 - (1 - test_log_uniform(&rng, 1e-12, 1));
    p[0] = DBL_MIN;
    test_ok(stable_shortfall(dist, STABLE_LOWER, N, p, lower));
    for (size_t i = 0; i < N; i++) {
        const double alone = shortfall(dist, STABLE_LOWER, p[i]);
        test_require(alone == lower[i] && alone <= test_eval(dist, STABLE_QUANTILE, p[i]),
                     LAW_FORMAT " at %.17g: %.17g alone, %.17g in a batch", LAW_FIELDS(law), p[i],
                     alone, lower[i]);
        const double a = p[i] * alone, b = (1 - p[i]) * shortfall(dist, STABLE_UPPER, 1 - p[i]);
        test_require(i == 0 || fabs(a + b - s1.loc) <= 1e-10 * (fabs(a) + fabs(b) + law.scale),
                     LAW_FORMAT " at %.17g: %.17g + %.17g is not %.17g", LAW_FIELDS(law), p[i], a,
                     b, s1.loc);
    }
    stable_dist_destroy(dist);
}
END_TEST

TCase *shortfall_case(void)
{
    TCase *tests = tcase_create("shortfall");
    tcase_add_test(tests, the_oracle_agrees);
    tcase_add_test(tests, closed_forms_agree);
    tcase_add_test(tests, the_dax_law_agrees);
    tcase_add_test(tests, ends_give_limits_and_heavy_tails_have_no_mean);
    tcase_add_test(tests, a_huge_scale_keeps_its_shift);
    tcase_add_loop_test(tests, tails_make_up_the_mean_in_any_batch, 0, 8);
    return tests;
}
