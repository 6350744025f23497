/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Maximum likelihood reaches the maximum, and knows its curvature. */
#include "fits.h"

#include <float.h>
#include <math.h>

enum { LONGEST = 5000 };

static double x[LONGEST];

static stable_estimate beat_the_truth(stable_params law, uint64_t seed, size_t n)
{
    draw(law, seed, n, x);
    const stable_estimate fit = plain_fit(STABLE_FIT_MLE, n, x);
    const double error = fit.loglik - loglik_of(fit.params, n, x);
    test_require(fit.loglik >= loglik_of(law, n, x) && fabs(error) < 1e-11 * (double)n,
                 "n = %zu, seed %d, " LAW_FORMAT ": under the truth, or off by %g", n, (int)seed,
                 LAW_FIELDS(law), error);
    return fit;
}

START_TEST(no_fit_scores_under_the_truth)
{
    static const double alphas[] = {0.3, 0.5, 0.8, 1, 1.2, 1.6, 1.95, 2};
    static const double betas[] = {-1, -0.9, 0, 0.5, 1};
    static const size_t lengths[] = {50, 300, LONGEST};
    test_rng rng = test_seed((uint64_t)_i);
    for (size_t k = 0; k < TEST_COUNT(alphas) * TEST_COUNT(betas); k += test_on_opencl() ? 7 : 1)
        (void)beat_the_truth((stable_params){alphas[k / TEST_COUNT(betas)],
                                             betas[k % TEST_COUNT(betas)], 2, 1, STABLE_S0, 0},
                             (uint64_t)test_uniform(&rng, 0, 1e9), lengths[_i]);
}
END_TEST

/* Series with a lower local maximum near the start, or with a top that is hard to polish. */
START_TEST(hard_series_reach_their_best_maximum)
{
    static const struct {
        double alpha, beta;
        size_t n;
        uint64_t seed;
        double lead; /* over the true law, of the best maximum from many starts */
    } cases[] = {{0.7, -1, 50, 105, 4.657},  {0.7, -1, 50, 189, 0.578},  {0.9, -1, 50, 140, 0.023},
                 {1.5, 0.7, 50, 131, 1.038}, {0.5, -0.9, 50, 15, 5.067}, {0.3, 0.7, 120, 47, 1.487},
                 {0.5, 1, 50, 622, 1.785},   {0.3, -1, 1000, 0, 3.684}};
    const stable_params law = {cases[_i].alpha, cases[_i].beta, 1, 0, STABLE_S0, 0};
    const stable_estimate fit = beat_the_truth(law, cases[_i].seed, cases[_i].n);
    ck_assert_double_ge(fit.loglik - loglik_of(law, cases[_i].n, x), cases[_i].lead);
}
END_TEST

/* The first step lands on alpha = 2, where one far point makes the slope 1e112. */
START_TEST(a_long_nearly_gaussian_series_leaves_the_bound)
{
    enum { N = 1000000 };
    static double series[N];
    const stable_params law = {1.99722590358646, -0.623106669453648, 1, 0, STABLE_S0, 0};
    draw(law, 18, N, series);
    ck_assert_double_ge(plain_fit(STABLE_FIT_MLE, N, series).loglik, loglik_of(law, N, series));
}
END_TEST

START_TEST(uniform_data_ends_at_the_gaussian)
{
    const size_t n = 400;
    for (size_t i = 0; i < n; i++)
        x[i] = (double)i;
    const double count = (double)n, scale = sqrt((count * count - 1) / 24);
    const stable_estimate fit = plain_fit(STABLE_FIT_MLE, n, x);
    require_close(fit.params, (stable_params){2, 0, scale, (count - 1) / 2, STABLE_S0, 0}, 1e-9);
    ck_assert_uint_eq(fit.at_bound, 1U << STABLE_ALPHA);
    ck_assert(isnan(fit.std_error[STABLE_ALPHA]) && isnan(fit.std_error[STABLE_BETA]));
    ck_assert(isnan(fit.covariance[STABLE_ALPHA][STABLE_LOC]));
    ck_assert_double_eq_tol(fit.std_error[STABLE_SCALE] * sqrt(2 * count) / scale, 1, 0.002);
    ck_assert_double_eq_tol(fit.std_error[STABLE_LOC] * sqrt(count / 2) / scale, 1, 0.002);
}
END_TEST

START_TEST(one_sided_data_ends_at_the_edge)
{
    const size_t n = 1000;
    for (size_t i = 0; i < n; i++)
        x[i] = pow(((double)i + 0.5) / (double)n, -0.8);
    const stable_estimate fit = plain_fit(STABLE_FIT_MLE, n, x);
    ck_assert(fit.params.alpha < 1 && fit.params.beta == 1);
    ck_assert_uint_eq(fit.at_bound, 1U << STABLE_BETA);
    ck_assert(isnan(fit.std_error[STABLE_BETA]) && fit.std_error[STABLE_ALPHA] > 0);
    for (int k = 0; k < 8; k++) {
        stable_params moved = fit.params;
        *member(&moved, k / 2) += k % 2 && k / 2 != STABLE_BETA ? 1e-4 : -1e-4;
        ck_assert_double_lt(loglik_of(moved, n, x), fit.loglik);
    }
}
END_TEST

/* What the accuracy bound forgives a log-likelihood for the rounding of its arguments. */
static double forgiven(stable_params law, size_t n)
{
    stable_dist *dist = test_dist(law);
    double sum = 0;
    for (size_t i = 0; i < n; i++) {
        stable_gradient at;
        test_ok(stable_grad(dist, 1, &x[i], &at));
        sum += 16 * DBL_EPSILON * fabs((x[i] - law.loc) * at.x);
    }
    stable_dist_destroy(dist);
    return sum;
}

/* In S0 the edge of such a law is resolved only to the rounding of its location; in S1, fully. */
START_TEST(a_tiny_alpha_keeps_its_data_inside_the_support)
{
    const size_t n = 300;
    draw((stable_params){0.08, _i % 2 ? 1 : -1, 1, 0, STABLE_S1, 0}, (uint64_t)_i, n, x);
    stable_fitter *fitter = new_fitter(STABLE_FIT_MLE);
    for (stable_form form = STABLE_S0; form <= STABLE_S1; form++) {
        test_ok(stable_fitter_set_form(fitter, form));
        const stable_estimate fit = run_fit(fitter, n, x);
        const double tolerance = 1e-9 + (form == STABLE_S0 ? forgiven(fit.params, n) : 0);
        ck_assert_double_eq_tol(fit.params.alpha, 0.08, 0.015);
        ck_assert_double_finite(tolerance);
        ck_assert_double_eq_tol(fit.loglik, loglik_of(fit.params, n, x), tolerance);
    }
    stable_fitter_destroy(fitter);
}
END_TEST

/* A step of column i of the covariance, over error i, is one standard deviation long. */
START_TEST(the_covariance_is_the_inverse_curvature)
{
    const size_t n = 2000;
    const stable_form form = _i % 2 ? STABLE_S1 : STABLE_S0;
    draw((stable_params){_i < 2 ? 0.5 : 1.4, 0.6, 5, 1, STABLE_S0, 0}, 3, n, x);
    stable_fitter *fitter = new_fitter(STABLE_FIT_MLE);
    test_ok(stable_fitter_set_form(fitter, form));
    const stable_estimate fit = run_fit(fitter, n, x);
    stable_fitter_destroy(fitter);
    const double length = 0.01;
    for (int i = 0; i < 4; i++) {
        double fall = 2 * fit.loglik;
        for (int side = -1; side <= 1; side += 2) {
            stable_params moved = fit.params;
            for (int j = 0; j < 4; j++)
                *member(&moved, j) += side * length * fit.covariance[i][j] / fit.std_error[i];
            fall -= loglik_of(moved, n, x);
        }
        ck_assert_double_eq_tol(fall / (length * length), 1, 0.01);
    }
}
END_TEST

TCase *maximum_tests(void)
{
    TCase *tests = tcase_create("maximum");
    tcase_add_loop_test(tests, no_fit_scores_under_the_truth, 0, 3);
    tcase_add_loop_test(tests, hard_series_reach_their_best_maximum, 0, 8);
    tcase_add_test(tests, a_long_nearly_gaussian_series_leaves_the_bound);
    tcase_add_test(tests, uniform_data_ends_at_the_gaussian);
    tcase_add_test(tests, one_sided_data_ends_at_the_edge);
    tcase_add_loop_test(tests, the_covariance_is_the_inverse_curvature, 0, 4);
    tcase_add_loop_test(tests, a_tiny_alpha_keeps_its_data_inside_the_support, 0,
                        test_on_opencl() ? 1 : 6);
    return tests;
}
