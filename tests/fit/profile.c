/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Profile-likelihood intervals. Their coverage is measured by bench/fit-study.c. */
#include "fits.h"

#include <math.h>

enum { N = 200 };

static double x[LONGEST_SERIES];
static const double half_chi_square = 3.841458820694124 / 2;

static stable_estimate profile(stable_fitter *fitter, size_t n, size_t count,
                               stable_interval *intervals)
{
    stable_estimate fit;
    test_ok(stable_fitter_profile(fitter, n, x, 0.95, count, intervals, &fit));
    return fit;
}

/* A fit that holds a parameter at a limit falls short by the critical value, unless that limit is
 * a bound. */
START_TEST(limits_are_where_held_fits_are_rejected)
{
    static const stable_params laws[] = {{1.5, 0.3, 2, 1, STABLE_S1, 0},
                                         {1.3, 1, 1e-3, 5, STABLE_S0, 0},
                                         {2, 0, 1, 0, STABLE_S0, 0},
                                         {0.6, -0.9, 1, 0, STABLE_S0, 0}};
    draw(laws[_i], 1, N, x);
    stable_fitter *fitter = new_fitter(STABLE_FIT_MLE);
    test_ok(stable_fitter_set_form(fitter, (stable_form)laws[_i].form));
    stable_interval found[4] = {{0}};
    for (int i = 0; i < 4; i++)
        found[i].quantity = i;
    stable_estimate fit = profile(fitter, N, 4, found);
    for (int k = 0; k < 8; k++) {
        const stable_param param = (stable_param)(k / 2);
        const double limit = k % 2 ? found[param].upper : found[param].lower;
        ck_assert_double_eq(found[param].estimate, *member(&fit.params, k / 2));
        test_ok(stable_fitter_set_fixed(fitter, param, limit));
        const stable_estimate held = run_fit(fitter, N, x);
        test_ok(stable_fitter_set_fixed(fitter, param, NAN));
        const double excess = fit.loglik - held.loglik - half_chi_square;
        const bool bound = param <= STABLE_BETA && fabs(limit) == 2 - param;
        test_require(excess < 0.01 && (bound || excess > -0.01), "limit %d, %g, is out by %g", k,
                     limit, excess);
    }
    stable_fitter_destroy(fitter);
}
END_TEST

static double risk_of(stable_params law, const stable_interval *asked)
{
    double value;
    test_ok(stable_params_sum(&law, fmax(asked->horizon, 1), &law));
    stable_dist *dist = test_dist(law);
    if (asked->quantity == STABLE_OF_SHORTFALL)
        test_ok(stable_shortfall(dist, (stable_tail)asked->tail, 1, &asked->p, &value));
    else
        test_ok(
            stable_eval(dist, asked->tail ? STABLE_ISF : STABLE_QUANTILE, 1, &asked->p, &value));
    stable_dist_destroy(dist);
    return value;
}

/* With only alpha and the scale free, the profile is a search in alpha alone. */
START_TEST(risks_have_their_profiles)
{
    stable_interval found[] = {{STABLE_OF_QUANTILE, STABLE_LOWER, .p = 0.001},
                               {STABLE_OF_SHORTFALL, STABLE_UPPER, 0.01, .horizon = 10}};
    stable_params law = {1.6, 0.2, 3, 0, STABLE_S0, 0};
    draw(law, 2, N, x);
    stable_fitter *fitter = new_fitter(STABLE_FIT_MLE);
    test_ok(stable_fitter_set_fixed(fitter, STABLE_BETA, law.beta));
    test_ok(stable_fitter_set_fixed(fitter, STABLE_LOC, 0));
    const stable_interval *risk = &found[_i];
    const stable_estimate fit = profile(fitter, N, 1, &found[_i]);
    stable_fitter_destroy(fitter);
    ck_assert_double_eq_tol(risk->estimate / risk_of(fit.params, risk), 1, 1e-9);
    for (int side = 0; side < 2; side++) {
        double best = -HUGE_VAL;
        for (int k = -60; k <= 60; k++) {
            law.alpha = fmin(fit.params.alpha + 0.005 * k, 2), law.scale = 1;
            law.scale = (side ? risk->upper : risk->lower) / risk_of(law, risk);
            best = fmax(best, loglik_of(law, N, x));
        }
        ck_assert_double_eq_tol(fit.loglik - best, half_chi_square, 0.02);
    }
}
END_TEST

START_TEST(a_gaussian_estimate_leaves_both_tails_in_doubt)
{
    stable_interval found[] = {{.quantity = STABLE_OF_BETA},
                               {STABLE_OF_QUANTILE, STABLE_LOWER, .p = 1e-4},
                               {STABLE_OF_QUANTILE, STABLE_UPPER, .p = 1e-4}};
    draw((stable_params){2, 0, 1, 0, STABLE_S0, 0}, 2, N, x);
    stable_fitter *fitter = new_fitter(STABLE_FIT_MLE);
    ck_assert_double_eq(profile(fitter, N, 3, found).params.alpha, 2);
    stable_fitter_destroy(fitter);
    ck_assert(found[0].lower == -1 && found[0].upper == 1);
    ck_assert(found[1].lower < 2 * found[1].estimate && found[2].upper > 2 * found[2].estimate);
}
END_TEST

START_TEST(near_alpha_one_a_shortfall_has_no_limit)
{
    stable_interval found[] = {{.quantity = STABLE_OF_ALPHA},
                               {STABLE_OF_SHORTFALL, STABLE_LOWER, .p = 0.05},
                               {.quantity = STABLE_OF_LOC}};
    stable_dist *dist = test_dist((stable_params){_i ? 0.95 : 1.05, 0.3, 1, 0, STABLE_S0, 0});
    for (size_t i = 0; i < N; i++)
        x[i] = ((double)i + 0.5) / N;
    test_ok(stable_eval(dist, STABLE_QUANTILE, N, x, x));
    stable_dist_destroy(dist);
    stable_fitter *fitter = new_fitter(STABLE_FIT_MLE);
    test_ok(stable_fitter_set_form(fitter, STABLE_S1));
    (void)profile(fitter, N, 3, found);
    stable_fitter_destroy(fitter);
    ck_assert(found[0].lower < 1 && found[0].upper > 1 && (found[0].estimate < 1) == _i);
    ck_assert(found[1].lower == -HUGE_VAL && !isinf(found[1].estimate) == !_i);
    ck_assert(found[1].upper > -500 && found[1].upper < -5);
    ck_assert(found[2].lower == -HUGE_VAL && found[2].upper == HUGE_VAL);
}
END_TEST

START_TEST(a_batch_has_intervals_for_each_series)
{
    const size_t starts[4] = {0, N, N + 2, 2 * N};
    stable_interval found[3] = {{0}}, alone = {0};
    stable_estimate fits[3];
    draw((stable_params){1.5, 0, 1, 0, STABLE_S0, 0}, 4, 2 * N, x);
    stable_fitter *fitter = new_fitter(STABLE_FIT_MLE);
    test_ok(stable_fitter_profile_many(fitter, 3, starts, x, 0.95, 1, found, fits));
    (void)profile(fitter, N, 1, &alone);
    ck_assert(found[0].lower == alone.lower && isnan(found[1].lower) && found[2].lower > 1);
    alone.quantity = STABLE_OF_QUANTILE;
    ck_assert_int_eq(stable_fitter_profile(fitter, N, x, 0.95, 1, &alone, fits),
                     STABLE_ERR_ARGUMENT);
    ck_assert(isnan(alone.lower) && isnan(fits->loglik));
    stable_fitter_destroy(fitter);
}
END_TEST

TCase *profile_tests(void)
{
    TCase *tests = tcase_create("profile");
    tcase_add_loop_test(tests, limits_are_where_held_fits_are_rejected, 0,
                        test_on_opencl() ? 1 : 4);
    tcase_add_loop_test(tests, risks_have_their_profiles, 0, test_on_opencl() ? 0 : 2);
    tcase_add_test(tests, a_gaussian_estimate_leaves_both_tails_in_doubt);
    tcase_add_loop_test(tests, near_alpha_one_a_shortfall_has_no_limit, 0,
                        test_on_opencl() ? 0 : 2);
    tcase_add_test(tests, a_batch_has_intervals_for_each_series);
    return tests;
}
