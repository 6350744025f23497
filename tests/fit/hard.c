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

START_TEST(a_maximum_on_a_bound_may_hide_one_inside)
{
    draw((stable_params){0.6, 0.98, 1, 0, STABLE_S0, 0}, 1064, 400, x);
    ck_assert_double_eq_tol(plain_fit(STABLE_FIT_MLE, 400, x).loglik, -1216.4185, 1e-3);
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

static stable_estimate fit_awkward(size_t number)
{
    static awkward series;
    stable_estimate fit;
    stable_fitter *fitter = new_fitter(STABLE_FIT_MLE);
    test_ok(make_awkward(number, &series, fitter));
    (void)stable_fitter_run(fitter, series.n, series.x, &fit);
    stable_fitter_destroy(fitter);
    return fit;
}

/* Each falls short without one part of the search. */
static const struct {
    size_t number;
    double loglik;
    const char *part;
} needs[] = {{192, -489.441, "the check of the quantiles"},
             {762, -2343.250, "the neighbour on a bound of a doubtful maximum"},
             {2932, -1253.353, "the narrow skewed shapes"},
             {939, -9.538, "the broad skewed shapes"},
             {1526, -15.205, "a body at the mode"},
             {854, -147.323, "a sharp peak at the mode, placed by beta and the scale"},
             {2548, -40.354, "a body at each end"},
             {565, -30.325, "the Gaussian"},
             {1855, -35.386, "the shape next to the Gaussian"},
             {7712, -281.687, "the clumps, and the change of form on the way"},
             {3231, -514.633, "the peaks on points"},
             {5721, -2045.811, "the peaks between points"},
             {1890, -330.966, "the Gaussian's neighbours"},
             {11144, -24.277, "the other side of beta"},
             {15419, -1.818, "the tight clumps"},
             {711, -2229.902, "the second look around a new best"},
             {18250, -5638.586, "the cover of the extreme"},
             {3806, -117.819, "new bins on the way"}};

START_TEST(each_part_of_the_search_is_needed)
{
    const double loglik = fit_awkward(needs[_i].number).loglik;
    test_require(loglik > needs[_i].loglik - 0.002, "%.3f is short: see to %s", loglik,
                 needs[_i].part);
}
END_TEST

/* In turn: a peak on one point with alpha on its bound; a Gaussian for data of alpha under 0.5; and
 * a lower maximum beside a climb that has not ended. */
START_TEST(a_false_maximum_is_no_estimate)
{
    ck_assert_double_eq_tol(fit_awkward(971).params.alpha, 0.1, 0.01);
    ck_assert_int_eq(fit_awkward(2396).status, STABLE_ERR_SPIKE);
    ck_assert(fit_awkward(6979).params.alpha != 2);
}
END_TEST

/* Once the climb to the peak is given up as a spike, others end hundreds under the true law. */
START_TEST(a_tiny_alpha_is_fitted_well_or_not_at_all)
{
    const stable_params law = {0.035, -0.5, 1, 0, STABLE_S1, 0};
    stable_fitter *fitter = new_fitter(STABLE_FIT_MLE);
    stable_estimate fit;
    draw(law, 61, 200, x);
    test_ok(stable_fitter_set_form(fitter, STABLE_S1));
    const stable_status status = stable_fitter_run(fitter, 200, x, &fit);
    stable_fitter_destroy(fitter);
    ck_assert(status == STABLE_ERR_SPIKE || fit.loglik >= loglik_of(law, 200, x));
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
    /* These take thousands of rounds, and try no more of a device than the rest do. */
    if (!test_on_opencl()) {
        tcase_add_loop_test(tests, each_part_of_the_search_is_needed, 0, TEST_COUNT(needs));
        tcase_add_test(tests, a_false_maximum_is_no_estimate);
        tcase_add_test(tests, a_tiny_alpha_is_fitted_well_or_not_at_all);
    }
    tcase_add_test(tests, a_short_series_may_be_gaussian);
    tcase_add_test(tests, a_maximum_on_a_bound_may_hide_one_inside);
    tcase_add_test(tests, the_peak_of_a_tiny_alpha_is_found);
    tcase_add_loop_test(tests, other_estimators_refuse_what_they_cannot_fit, 0, 3);
    tcase_add_loop_test(tests, no_estimate_excludes_a_point, 0, METHODS);
    return tests;
}
