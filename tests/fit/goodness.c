/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* stable_fitter_test(). Its size and power are measured by bench/fit-study.c. */
#include "fits.h"

#include <math.h>
#include <stdlib.h>

enum { N = 500, REPLICATES = 39 };

static double x[N];

static stable_goodness run_test(uint64_t seed)
{
    stable_fitter *fitter = new_fitter(STABLE_FIT_MLE);
    stable_goodness goodness;
    test_ok(stable_fitter_test(fitter, N, x, REPLICATES, seed, 0.9, &goodness));
    stable_fitter_destroy(fitter);
    ck_assert_uint_eq(goodness.replicates, REPLICATES);
    return goodness;
}

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

START_TEST(stable_data_passes_with_the_textbook_statistics)
{
    draw((stable_params){1.4, 0.3, 2, 1, STABLE_S0, 0}, 11, N, x);
    stable_goodness found = run_test(1);
    qsort(x, N, sizeof *x, ascending);
    double cdf[N], ks = 0, ad = -N;
    stable_dist *dist = test_dist(found.estimate.params);
    test_ok(stable_eval(dist, STABLE_CDF, N, x, cdf));
    stable_dist_destroy(dist);
    for (int i = 0; i < N; i++) {
        ks = fmax(ks, fmax(cdf[i] - (double)i / N, (i + 1.0) / N - cdf[i]));
        ad -= (2.0 * i + 1) / N * (log(cdf[i]) + log(1 - cdf[N - 1 - i]));
    }
    ck_assert_double_eq_tol(found.ks, ks, 1e-12);
    ck_assert_double_eq_tol(found.ad, ad, 1e-9);
    ck_assert(found.ks_p_value > 0.05 && found.ad_p_value > 0.05);
    for (int i = 0; i < 4; i++) {
        const double estimate = *member(&found.estimate.params, i);
        ck_assert(found.lower[i] < estimate && estimate < found.upper[i]);
        ck_assert_double_eq_tol((found.upper[i] - found.lower[i]) / found.estimate.std_error[i],
                                2 * 1.645, 1.4);
    }
    ck_assert(test_same_bits(4, run_test(2).lower, run_test(2).lower));
    ck_assert(fabs(run_test(2).lower[0] - found.lower[0]) > 1e-5);
}
END_TEST

START_TEST(uniform_data_gets_the_least_p_value)
{
    for (size_t i = 0; i < N; i++)
        x[i] = (double)i;
    const stable_goodness found = run_test(1);
    ck_assert_double_eq_tol(found.ks_p_value * (REPLICATES + 1), 1, 1e-14);
    ck_assert_double_eq_tol(found.ad_p_value * (REPLICATES + 1), 1, 1e-14);
    ck_assert_double_eq(found.upper[STABLE_ALPHA], 2);
}
END_TEST

static int cancel(const stable_progress *progress, void *user)
{
    *(uint64_t *)user = progress->total;
    return 1;
}

START_TEST(a_test_can_be_refused_or_cancelled)
{
    stable_fitter *fitter = new_fitter(STABLE_FIT_MLE);
    stable_goodness found;
    const double *data = test_dax();
    uint64_t total = 0;
    ck_assert_int_eq(stable_fitter_test(fitter, N, data, 0, 1, 0.9, &found), STABLE_ERR_ARGUMENT);
    ck_assert_int_eq(stable_fitter_test(fitter, N, data, 9, 1, 1, &found), STABLE_ERR_ARGUMENT);
    ck_assert_int_eq(stable_fitter_test(fitter, 3, data, 9, 1, 0.9, &found), STABLE_ERR_DATA);
    test_ok(stable_fitter_set_progress(fitter, cancel, &total));
    ck_assert_int_eq(stable_fitter_test(fitter, N, data, 9, 1, 0.9, &found), STABLE_ERR_CANCELLED);
    ck_assert_uint_eq(total, 9);
    test_ok(stable_fitter_set_weights(fitter, 1, &(double){1}));
    ck_assert_int_eq(stable_fitter_test(fitter, 1, data, 9, 1, 0.9, &found), STABLE_ERR_ARGUMENT);
    stable_fitter_destroy(fitter);
}
END_TEST

TCase *goodness_tests(void)
{
    TCase *tests = tcase_create("goodness");
    tcase_add_test(tests, stable_data_passes_with_the_textbook_statistics);
    tcase_add_test(tests, uniform_data_gets_the_least_p_value);
    tcase_add_test(tests, a_test_can_be_refused_or_cancelled);
    return tests;
}
