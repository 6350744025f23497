/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Data and options that cannot be fitted get a status, and a message that names the cause. */
#include "fits.h"

#include <math.h>
#include <string.h>

enum { N = 200 };

static double x[N];

static void require_refusal(stable_fitter *fitter, size_t n, stable_status status,
                            const char *words)
{
    stable_estimate fit;
    ck_assert_int_eq(stable_fitter_run(fitter, n, x, &fit), status);
    ck_assert_int_eq(fit.status, status);
    ck_assert_msg(strstr(fit.message, words), "\"%s\" lacks \"%s\"", fit.message, words);
    ck_assert_str_eq(stable_last_error(), fit.message);
    ck_assert(!fit.converged && isnan(fit.params.alpha) && isnan(fit.loglik));
}

START_TEST(bad_data_is_named)
{
    stable_fitter *fitter = new_fitter(_i);
    memcpy(x, test_dax(), sizeof x);
    require_refusal(fitter, 0, STABLE_ERR_DATA, "too few");
    require_refusal(fitter, 4, STABLE_ERR_DATA, "too few");
    x[150] = 1e305;
    require_refusal(fitter, N, STABLE_ERR_DATA, "range");
    x[150] = -HUGE_VAL;
    require_refusal(fitter, N, STABLE_ERR_DATA, "index 150 is infinite");
    x[17] = NAN;
    require_refusal(fitter, N, STABLE_ERR_DATA, "index 17 is NaN");
    /* The tied half may lie below the rest, among it or above it. */
    for (int place = -1; place <= 1; place++) {
        for (size_t i = 0; i < N; i++)
            x[i] = i % 2 ? 7 * place : test_dax()[i];
        require_refusal(fitter, N, STABLE_ERR_DATA, "half or more");
    }
    stable_fitter_destroy(fitter);
}
END_TEST

START_TEST(a_spike_is_not_an_estimate)
{
    static const int methods[] = {STABLE_FIT_MLE, STABLE_FIT_MLE2D, STABLE_FIT_GRID};
    stable_fitter *fitter = new_fitter(methods[_i]);
    for (size_t i = 0; i < N; i++) {
        const size_t pair = i / 2;
        x[i] = 3 + (i < 90 ? 0 : (i % 2 ? 1 : -1) * pow(1.1, (double)pair - 45));
    }
    require_refusal(fitter, N, STABLE_ERR_SPIKE, "spike at the value 3,");
    stable_fitter_destroy(fitter);
}
END_TEST

START_TEST(data_outside_a_fixed_support_is_refused)
{
    static const double levy[4] = {0.5, 1, NAN, 0};
    stable_fitter *fitter = new_fitter(STABLE_FIT_MLE);
    test_ok(stable_fitter_set_form(fitter, STABLE_S1));
    for (int i = 0; i < 4; i++)
        test_ok(stable_fitter_set_fixed(fitter, (stable_param)i, levy[i]));
    memcpy(x, test_dax(), sizeof x);
    require_refusal(fitter, N, STABLE_ERR_DATA, "impossible");
    stable_fitter_destroy(fitter);
}
END_TEST

START_TEST(bad_options_change_nothing)
{
    stable_fitter *fitter = NULL;
    ck_assert_int_eq(stable_fitter_create(test_ctx(), (stable_method)METHODS, &fitter),
                     STABLE_ERR_ARGUMENT);
    fitter = new_fitter(STABLE_FIT_MLE);
    double weights[3] = {1, -1, 1};
    const size_t starts[3] = {0, 100, 50};
    stable_estimate fits[2];
    const stable_status outcomes[] = {
        stable_fitter_set_fixed(fitter, STABLE_ALPHA, 2.5),
        stable_fitter_set_fixed(fitter, STABLE_SCALE, 0),
        stable_fitter_set_fixed(fitter, STABLE_LOC, HUGE_VAL),
        stable_fitter_set_fixed(fitter, (stable_param)4, 1),
        stable_fitter_set_form(fitter, (stable_form)2),
        stable_fitter_set_start(fitter, &(stable_params){1, 2, 1, 0, STABLE_S0, 0}),
        stable_fitter_set_weights(fitter, 3, weights),
        stable_fitter_run(fitter, N, NULL, fits),
        stable_fitter_run_many(fitter, 2, starts, x, fits)};
    for (size_t k = 0; k < TEST_COUNT(outcomes); k++)
        ck_assert_msg(outcomes[k] == STABLE_ERR_ARGUMENT, "call %zu", k);
    require_close(run_fit(fitter, TEST_DAX_COUNT, test_dax()).params, TEST_DAX_LAW, 1e-6);
    weights[1] = 1;
    test_ok(stable_fitter_set_weights(fitter, 3, weights));
    require_refusal(fitter, N, STABLE_ERR_ARGUMENT, "3 weights");
    stable_fitter_destroy(fitter);
}
END_TEST

static int fail_at(size_t n, double *values, void *user)
{
    if (--*(int *)user > 0)
        return 0;
    for (size_t i = 0; i < n; i++)
        values[i] = NAN;
    return 1;
}

START_TEST(a_hook_may_fail_at_any_call)
{
    draw((stable_params){_i == STABLE_FIT_MLE ? 0.4 : 1.5, 0.9, 1, 0, STABLE_S0, 0}, 1, N, x);
    stable_fitter *fitter = new_fitter(_i);
    int left = 0;
    test_ok(stable_fitter_set_reduce(fitter, fail_at, &left));
    for (int calls = 1; left == 0; calls += test_on_opencl() ? 25 : 1) {
        stable_estimate fit;
        left = calls;
        const stable_status status = stable_fitter_run(fitter, N, x, &fit);
        test_require(left >= 0 && status == (left ? STABLE_OK : STABLE_ERR_CANCELLED),
                     "a failure at call %d gave status %d", calls, (int)status);
    }
    stable_fitter_destroy(fitter);
}
END_TEST

/* Options that have nothing to do with the data give a failure or a true likelihood, and no hang.
 */
START_TEST(wild_options_give_a_status_or_a_law)
{
    test_rng rng = test_seed((uint64_t)_i);
    const size_t n = 60;
    for (int trial = 0; trial < (_i == STABLE_FIT_GRID || test_on_opencl() ? 5 : 40); trial++) {
        draw(test_law(&rng, 0.5), (uint64_t)trial, n, x);
        stable_params wild = test_law(&rng, STABLE_ALPHA_MIN);
        if (trial % 2) {
            wild.scale = test_log_uniform(&rng, 1e-308, 1e308);
            wild.loc = test_sign(&rng) * test_log_uniform(&rng, 1e-308, 1e308);
        }
        stable_fitter *fitter = new_fitter(_i);
        test_ok(stable_fitter_set_form(fitter, (stable_form)wild.form));
        test_ok(stable_fitter_set_start(fitter, trial % 3 ? NULL : &wild));
        for (int i = 0; i < 4; i++)
            if (test_uniform(&rng, 0, 1) < 0.3)
                test_ok(stable_fitter_set_fixed(fitter, (stable_param)i, *member(&wild, i)));
        stable_estimate fit;
        if (stable_fitter_run(fitter, n, x, &fit) == STABLE_OK) {
            /* Beyond these limits the last bit of the location decides the likelihood. */
            const bool resolved = fabs(fit.params.loc) < 1e6 * fit.params.scale &&
                                  fit.params.alpha > 0.2 && fit.params.scale > 1e-250;
            const double loglik = loglik_of(fit.params, n, x);
            test_require(!resolved || fit.loglik == loglik ||
                             fabs(fit.loglik - loglik) < 1e-6 * (1 + fabs(loglik)),
                         "trial %d: " LAW_FORMAT " has log L %g, not %g", trial,
                         LAW_FIELDS(fit.params), loglik, fit.loglik);
        } else {
            ck_assert(*fit.message && isnan(fit.params.alpha));
        }
        stable_fitter_destroy(fitter);
    }
}
END_TEST

TCase *refusal_tests(void)
{
    TCase *tests = tcase_create("refusals");
    tcase_add_loop_test(tests, bad_data_is_named, 0, METHODS);
    tcase_add_loop_test(tests, a_spike_is_not_an_estimate, 0, 3);
    tcase_add_test(tests, data_outside_a_fixed_support_is_refused);
    tcase_add_test(tests, bad_options_change_nothing);
    tcase_add_loop_test(tests, a_hook_may_fail_at_any_call, 0, STABLE_FIT_GRID);
    tcase_add_loop_test(tests, wild_options_give_a_status_or_a_law, 0, METHODS);
    return tests;
}
