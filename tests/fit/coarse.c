/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Rounded, clipped, truncated and interval data. */
#include "fits.h"

#include <math.h>
#include <string.h>

enum { N = 400 };

static double x[LONGEST_SERIES], lower[LONGEST_SERIES], upper[LONGEST_SERIES];
static const stable_params truth = {1.3, 0.4, 2, 1, STABLE_S0, 0};

/* From the public functions. Intervals may not be narrow. */
static double interval_loglik(stable_params law, size_t n)
{
    stable_dist *dist = test_dist(law);
    double sum = 0;
    for (size_t i = 0; i < n; i++) {
        const bool exact = lower[i] == upper[i], above = lower[i] > law.loc;
        double ends[2] = {above ? lower[i] : upper[i], above ? upper[i] : lower[i]};
        const stable_fn fn = exact ? STABLE_LOGPDF : above ? STABLE_LOGSF : STABLE_LOGCDF;
        test_ok(stable_eval(dist, fn, 2, ends, ends));
        sum += ends[0] + (exact ? 0 : log(-expm1(ends[1] - ends[0])));
    }
    stable_dist_destroy(dist);
    return sum;
}

START_TEST(known_maxima_are_reached)
{
    const double none = HUGE_VAL;
    const struct {
        const char *name;
        double tick, clip[2], least, law[4], loglik;
    } cases[] = {
        {"clipped", 0, {-4, 4}, -none, {1.374806, -0.071842, 0.969507, -0.02223}, -3846.433424},
        {"converter", 1, {-128, 127}, -none, {0.78149, 0.143117, 0.776171, 0.025878}, -5145.360556},
        {"truncated",
         0,
         {-none, none},
         -1.5,
         {1.167611, 0.28975, 1.04641, 0.051259},
         -3420.961735}};
    const double *law = cases[_i].law;
    stable_fitter *fitter = new_fitter(STABLE_FIT_MLE);
    test_ok(stable_fitter_set_tick(fitter, cases[_i].tick));
    test_ok(stable_fitter_set_clip(fitter, cases[_i].clip[0], cases[_i].clip[1]));
    test_ok(stable_fitter_set_truncation(fitter, cases[_i].least, none));
    const stable_estimate fit = run_fit(fitter, read_series(cases[_i].name, x), x);
    stable_fitter_destroy(fitter);
    require_close(fit.params, (stable_params){law[0], law[1], law[2], law[3], STABLE_S0, 0}, 1e-5);
    ck_assert_double_eq_tol(fit.loglik, cases[_i].loglik, 1e-6);
}
END_TEST

/* Exact, open and closed intervals of many widths. The errors must be the inverse curvature. */
START_TEST(any_intervals_get_their_exact_likelihood)
{
    draw(truth, 1, N, x);
    for (size_t i = 0; i < N; i++) {
        const double width = 0.003 * (double)(i % 50 * (i % 50));
        lower[i] = i % 7 == 0 && x[i] < -1 ? -HUGE_VAL : x[i] - width;
        upper[i] = i % 5 == 0 && x[i] > 3 ? HUGE_VAL : x[i] + width;
    }
    stable_fitter *fitter = new_fitter(STABLE_FIT_MLE);
    test_ok(stable_fitter_set_form(fitter, (stable_form)_i));
    test_ok(stable_fitter_set_fixed(fitter, STABLE_ALPHA, _i ? 1 : (double)NAN));
    test_ok(stable_fitter_set_fixed(fitter, STABLE_LOC, _i ? 0.5 : (double)NAN));
    test_ok(stable_fitter_set_upper_ends(fitter, N, upper));
    const stable_estimate fit = run_fit(fitter, N, lower);
    stable_fitter_destroy(fitter);
    ck_assert_double_eq_tol(fit.loglik, interval_loglik(fit.params, N), 1e-8);
    for (int i = _i; i < 4 - _i; i++) {
        double falls[2];
        for (int side = 0; side < 2; side++) {
            stable_params moved = fit.params;
            for (int j = _i; j < 4 - _i; j++)
                *member(&moved, j) += (side - 0.5) / 50 * fit.covariance[i][j] / fit.std_error[i];
            falls[side] = 2e4 * (fit.loglik - interval_loglik(moved, N));
        }
        ck_assert(fabs(falls[0] - 1) < 0.02 && fabs(falls[1] - 1) < 0.02);
    }
}
END_TEST

START_TEST(a_tick_equals_its_intervals_and_their_counts)
{
    static const double ticks[] = {0.01, 0.5, 7};
    const double tick = ticks[_i];
    draw(truth, 2, LONGEST_SERIES, x);
    for (size_t i = 0; i < LONGEST_SERIES; i++) {
        x[i] = tick * round(x[i] / tick);
        lower[i] = x[i] - tick / 2, upper[i] = x[i] + tick / 2;
    }
    stable_fitter *fitter = new_fitter(STABLE_FIT_MLE);
    test_ok(stable_fitter_set_tick(fitter, tick));
    const stable_estimate fit = run_fit(fitter, LONGEST_SERIES, x);
    ck_assert_double_eq_tol(fit.loglik, interval_loglik(fit.params, LONGEST_SERIES), 1e-7);
    require_close(fit.params, truth, 0.2);

    static double counts[LONGEST_SERIES];
    for (size_t i = 0; i < LONGEST_SERIES; i++) {
        size_t first = 0;
        while (x[first] != x[i])
            first++;
        counts[i] = 0;
        counts[first]++;
    }
    test_ok(stable_fitter_set_tick(fitter, 0));
    test_ok(stable_fitter_set_weights(fitter, LONGEST_SERIES, counts));
    test_ok(stable_fitter_set_upper_ends(fitter, LONGEST_SERIES, upper));
    const stable_estimate grouped = run_fit(fitter, LONGEST_SERIES, lower);
    stable_fitter_destroy(fitter);
    require_close(grouped.params, fit.params, 1e-5);
    ck_assert_double_eq_tol(grouped.std_error[0] / fit.std_error[0], 1, 0.005);
}
END_TEST

START_TEST(a_narrow_tick_keeps_its_digits)
{
    draw((stable_params){_i ? 0.6 : 1.9, _i, 1, 0, STABLE_S0, 0}, 3, N, x);
    x[0] = 1e9;
    stable_fitter *fitter = new_fitter(STABLE_FIT_MLE);
    const stable_estimate exact = run_fit(fitter, N, x);
    test_ok(stable_fitter_set_tick(fitter, 1e-12));
    const stable_estimate fit = run_fit(fitter, N, x);
    stable_fitter_destroy(fitter);
    require_close(fit.params, exact.params, 1e-6);
    ck_assert_double_eq_tol(fit.loglik, exact.loglik + N * log(1e-12), 1e-8);
}
END_TEST

/* The first interval has a probability of exp(-1e4), and the density falls 7-fold across it. */
START_TEST(intervals_far_out_keep_their_digits)
{
    stable_params gaussian = {2, 0, 1, 0, STABLE_S0, 0};
    stable_fitter *fitter = new_fitter(STABLE_FIT_MLE);
    for (int i = 0; i < 4; i++)
        test_ok(stable_fitter_set_fixed(fitter, (stable_param)i, *member(&gaussian, i)));
    for (size_t i = 0; i < 6; i++)
        upper[i] = (lower[i] = 200 - 70 * (double)i) + 0.02;
    test_ok(stable_fitter_set_upper_ends(fitter, 6, upper));
    ck_assert_double_eq_tol(run_fit(fitter, 6, lower).loglik, interval_loglik(gaussian, 6), 1e-9);
    stable_fitter_destroy(fitter);
}
END_TEST

START_TEST(every_estimator_allows_for_a_tick)
{
    enum { MANY = 20000 };
    static double many[MANY];
    draw(truth, 4, MANY, many);
    for (size_t i = 0; i < MANY; i++)
        many[i] = 2 * round(many[i] / 2);
    stable_fitter *fitter = new_fitter(_i);
    test_ok(stable_fitter_set_tick(fitter, 2));
    const stable_estimate fit = run_fit(fitter, MANY, many);
    require_close(fit.params, truth,
                  _i == STABLE_FIT_MLE || _i == STABLE_FIT_KOUTROUVELIS ? 0.035 : 0.1);
    ck_assert_int_eq(stable_fitter_set_clip(fitter, 0, 1) == STABLE_OK, _i == STABLE_FIT_MLE);
    stable_fitter_destroy(fitter);
}
END_TEST

static void require_named(stable_fitter *fitter, const char *words)
{
    stable_estimate fit;
    ck_assert_int_eq(stable_fitter_run(fitter, N, lower, &fit), STABLE_ERR_DATA);
    ck_assert_msg(strstr(fit.message, words), "\"%s\" lacks \"%s\"", fit.message, words);
}

START_TEST(bad_intervals_are_named)
{
    for (size_t i = 0; i < N; i++)
        upper[i] = (lower[i] = (double)(i % 4)) + 1;
    stable_fitter *fitter = new_fitter(STABLE_FIT_MLE);
    ck_assert_int_eq(stable_fitter_set_tick(fitter, -1), STABLE_ERR_ARGUMENT);
    ck_assert_int_eq(stable_fitter_set_clip(fitter, 1, 1), STABLE_ERR_ARGUMENT);
    ck_assert_int_eq(stable_fitter_set_truncation(fitter, NAN, 1), STABLE_ERR_ARGUMENT);
    test_ok(stable_fitter_set_upper_ends(fitter, N, upper));
    require_named(fitter, "has 4 distinct");
    upper[9] = 0.5;
    require_named(fitter, "index 9, from 1 to 0.5, is reversed");
    lower[8] = upper[8] = HUGE_VAL;
    require_named(fitter, "index 8, inf, is empty");
    upper[7] = NAN;
    require_named(fitter, "index 7 is NaN");
    test_ok(stable_fitter_set_upper_ends(fitter, 0, NULL));
    test_ok(stable_fitter_set_truncation(fitter, -1, 2.5));
    require_named(fitter, "index 3, 3, is outside the truncation");
    stable_fitter_destroy(fitter);
}
END_TEST

START_TEST(a_batch_takes_each_series_own_intervals)
{
    const size_t starts[3] = {0, 150, N};
    stable_estimate fits[2];
    draw(truth, 5, N, x);
    for (size_t i = 0; i < N; i++)
        upper[i] = (lower[i] = floor(x[i])) + 1;
    stable_fitter *fitter = new_fitter(STABLE_FIT_MLE);
    test_ok(stable_fitter_set_upper_ends(fitter, N, upper));
    test_ok(stable_fitter_run_many(fitter, 2, starts, lower, fits));
    test_ok(stable_fitter_set_upper_ends(fitter, N - 150, upper + 150));
    ck_assert_double_eq(fits[1].loglik, run_fit(fitter, N - 150, lower + 150).loglik);
    stable_fitter_destroy(fitter);
}
END_TEST

TCase *coarse_tests(void)
{
    TCase *tests = tcase_create("coarse");
    tcase_add_loop_test(tests, known_maxima_are_reached, 0, 3);
    tcase_add_loop_test(tests, any_intervals_get_their_exact_likelihood, 0,
                        test_on_opencl() ? 1 : 2);
    tcase_add_loop_test(tests, a_tick_equals_its_intervals_and_their_counts, test_on_opencl(), 3);
    tcase_add_loop_test(tests, a_narrow_tick_keeps_its_digits, 0, 2);
    tcase_add_test(tests, intervals_far_out_keep_their_digits);
    tcase_add_loop_test(tests, every_estimator_allows_for_a_tick, 0,
                        test_on_opencl() ? 1 : METHODS);
    tcase_add_test(tests, bad_intervals_are_named);
    tcase_add_test(tests, a_batch_takes_each_series_own_intervals);
    return tests;
}
