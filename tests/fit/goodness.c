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
    ck_assert_double_eq(found.tick, 0);
}
END_TEST

START_TEST(other_estimators_get_seeded_percentiles)
{
    stable_goodness found[3];
    stable_fitter *fitter = new_fitter(STABLE_FIT_MCCULLOCH);
    for (uint64_t k = 0; k < 3; k++)
        test_ok(stable_fitter_test(fitter, N, test_dax(), REPLICATES, k / 2, 0.9, &found[k]));
    stable_fitter_destroy(fitter);
    ck_assert(test_same_bits(4, found[0].lower, found[1].lower));
    ck_assert(fabs(found[2].lower[0] - found[0].lower[0]) > 1e-5);
    ck_assert_double_eq_tol(found[0].upper[0] - found[0].lower[0], 0.35, 0.15);
}
END_TEST

START_TEST(beta_near_its_bound_is_covered)
{
    static double series[LONGEST_SERIES];
    stable_goodness found;
    stable_fitter *fitter = new_fitter(STABLE_FIT_MLE);
    test_ok(stable_fitter_test(fitter, read_series("beta-interval", series), series, 1, 1, 0.95,
                               &found));
    stable_fitter_destroy(fitter);
    ck_assert(found.lower[STABLE_BETA] < 0.9 && found.upper[STABLE_BETA] == 1);
}
END_TEST

START_TEST(rounding_is_found_and_does_not_reject)
{
    static double series[LONGEST_SERIES];
    const size_t n = read_series("ticks", series);
    stable_goodness found;
    stable_fitter *fitter = new_fitter(_i);
    test_ok(stable_fitter_test(fitter, n, series, 19, 1, 0.95, &found));
    ck_assert(found.tick == 0.25 && found.ks_p_value > 0.1 && found.ad_p_value > 0.1);
    ck_assert_double_eq(found.estimate.loglik, run_fit(fitter, n, series).loglik);
    stable_fitter_destroy(fitter);
}
END_TEST

/* Replicates that were recorded otherwise would be nearer their laws than the data is, or further.
 */
START_TEST(replicates_are_clipped_truncated_and_grouped_alike)
{
    static double upper[N];
    double sum = 0;
    for (uint64_t seed = 0; seed < 6; seed++) {
        size_t n = 0;
        draw((stable_params){1.4, 0.3, 1, 0, STABLE_S0, 0}, seed, N, x);
        for (size_t i = 0; i < N; i++) {
            upper[n] = _i == 2 && x[i] > 1 ? HUGE_VAL : _i == 3 ? floor(x[i]) + 1 : x[i];
            x[n] = _i == 2 ? fmin(x[i], 1) : _i == 3 ? floor(x[i]) : x[i];
            n += _i != 1 || x[i] > -1;
        }
        stable_fitter *fitter = new_fitter(STABLE_FIT_MLE);
        test_ok(_i == 0   ? stable_fitter_set_clip(fitter, -2, 2)
                : _i == 1 ? stable_fitter_set_truncation(fitter, -1, HUGE_VAL)
                          : stable_fitter_set_upper_ends(fitter, n, upper));
        stable_goodness found;
        test_ok(stable_fitter_test(fitter, n, x, 9, seed + 100, 0.9, &found));
        stable_fitter_destroy(fitter);
        ck_assert(found.replicates == 9 && found.ks < 0.05);
        sum += found.ks_p_value;
    }
    ck_assert_double_eq_tol(sum / 6, 0.55, 0.3);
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
    tcase_add_test(tests, other_estimators_get_seeded_percentiles);
    tcase_add_test(tests, beta_near_its_bound_is_covered);
    tcase_add_loop_test(tests, rounding_is_found_and_does_not_reject, 0, STABLE_FIT_KOUTROUVELIS);
    tcase_add_loop_test(tests, replicates_are_clipped_truncated_and_grouped_alike, 0,
                        test_on_opencl() ? 0 : 4);
    tcase_add_test(tests, uniform_data_gets_the_least_p_value);
    tcase_add_test(tests, a_test_can_be_refused_or_cancelled);
    return tests;
}
