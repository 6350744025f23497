/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Series on which a simpler search, or an unchecked estimator, goes wrong. */
#include "awkward.h"
#include "fits.h"

#include <math.h>
#include <string.h>

static double x[LONGEST_SERIES];

START_TEST(known_maxima_are_reached)
{
    static const struct {
        const char *name;
        double held_alpha, law[4], loglik;
    } cases[] = {{"two-clusters", NAN, {0.920131, 0.98713, 1.520195, 0.271694}, -2805.379216},
                 {"fixed-alpha-1", 1, {1, 0.756422, 0.846415, -0.338275}, -235.963657}};
    const double *law = cases[_i].law;
    stable_fitter *fitter = new_fitter(STABLE_FIT_MLE);
    test_ok(stable_fitter_set_fixed(fitter, STABLE_ALPHA, cases[_i].held_alpha));
    const stable_estimate fit = run_fit(fitter, read_series(cases[_i].name, x), x);
    stable_fitter_destroy(fitter);
    require_close(fit.params, (stable_params){law[0], law[1], law[2], law[3], STABLE_S0, 0}, 1e-5);
    ck_assert_double_eq_tol(fit.loglik, cases[_i].loglik, 1e-6);
}
END_TEST

START_TEST(a_short_series_may_be_gaussian)
{
    const stable_estimate fit = plain_fit(STABLE_FIT_MLE, read_series("short-series", x), x);
    ck_assert_double_eq(fit.params.alpha, 2);
    ck_assert_double_eq_tol(fit.loglik, -25.9337, 1e-4);
}
END_TEST

START_TEST(the_peak_of_a_tiny_alpha_is_found)
{
    const size_t n = read_series("tiny-alpha", x);
    stable_fitter *fitter = new_fitter(STABLE_FIT_MLE);
    test_ok(stable_fitter_set_form(fitter, STABLE_S1));
    const stable_estimate fit = run_fit(fitter, n, x);
    stable_fitter_destroy(fitter);
    ck_assert_double_eq_tol(fit.params.alpha, 0.03, 0.003);
    ck_assert_double_ge(fit.loglik, -24497.5);
    ck_assert_double_eq_tol(fit.loglik, loglik_of(fit.params, n, x), 1e-6);
}
END_TEST

START_TEST(other_estimators_refuse_what_they_cannot_fit)
{
    static const struct {
        const char *name;
        int method;
    } cases[] = {{"small-alpha", STABLE_FIT_MLE2D},
                 {"small-alpha", STABLE_FIT_GRID},
                 {"outliers", STABLE_FIT_KOUTROUVELIS}};
    stable_fitter *fitter = new_fitter(cases[_i].method);
    stable_estimate fit;
    ck_assert_int_ne(stable_fitter_run(fitter, read_series(cases[_i].name, x), x, &fit), STABLE_OK);
    stable_fitter_destroy(fitter);
    ck_assert(strstr(fit.message, "use maximum likelihood") && fit.steps == 0);
}
END_TEST

START_TEST(no_estimate_excludes_a_point)
{
    size_t n = read_series("one-sided", x);
    ck_assert_double_gt(plain_fit(_i, n, x).loglik, -10.0 * (double)n);
    n = 200;
    for (size_t i = 0; i < n; i++)
        x[i] = i ? (double)i : 5000;
    ck_assert_double_gt(plain_fit(_i, n, x).loglik, -7.0 * (double)n);
}
END_TEST

TCase *hard_tests(void)
{
    TCase *tests = tcase_create("hard");
    tcase_add_loop_test(tests, known_maxima_are_reached, 0, 2);
    tcase_add_test(tests, a_short_series_may_be_gaussian);
    tcase_add_test(tests, the_peak_of_a_tiny_alpha_is_found);
    tcase_add_loop_test(tests, other_estimators_refuse_what_they_cannot_fit, 0, 3);
    tcase_add_loop_test(tests, no_estimate_excludes_a_point, 0, METHODS);
    return tests;
}
