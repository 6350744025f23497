/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Fixed parameters, starts, forms, weights and progress. */
#include "fits.h"

#include <math.h>

enum { N = 400 };

static double x[N];

START_TEST(fixed_parameters_stay_and_the_rest_are_fitted)
{
    static const stable_params laws[] = {{1.5, 0.5, 2, 3, STABLE_S0, 0},
                                         {0.6, -1, 0.1, -4, STABLE_S1, 0},
                                         {1.05, 0.8, 3, 1, STABLE_S1, 0},
                                         {1, 0.7, 9, 2, STABLE_S1, 0}};
    stable_params law = laws[_i];
    draw(law, 5, N, x);
    stable_fitter *fitter = new_fitter(STABLE_FIT_MLE);
    test_ok(stable_fitter_set_form(fitter, (stable_form)law.form));
    for (int held = 1; held < 16; held++) {
        for (int i = 0; i < 4; i++)
            test_ok(stable_fitter_set_fixed(fitter, (stable_param)i,
                                            held >> i & 1 ? *member(&law, i) : (double)NAN));
        stable_estimate fit = run_fit(fitter, N, x);
        ck_assert_double_ge(fit.loglik, loglik_of(law, N, x) - 1e-9);
        ck_assert_double_eq_tol(fit.loglik, loglik_of(fit.params, N, x), 1e-8);
        /* S1 jumps at alpha = 1, so there alpha has no standard error. */
        const int exact = held | (int)fit.at_bound | (fit.params.alpha == 1);
        for (int i = 0; i < 4; i++) {
            ck_assert(!(held >> i & 1) || *member(&fit.params, i) == *member(&law, i));
            ck_assert_int_eq(!!isnan(fit.std_error[i]), exact >> i & 1);
        }
    }
    stable_fitter_destroy(fitter);
}
END_TEST

START_TEST(every_estimator_holds_each_parameter)
{
    enum { MANY = 20000 };
    static double many[MANY];
    stable_params law = {1.4, -0.5, 2, 3, STABLE_S1, 0};
    draw(law, 6, MANY, many);
    for (int i = 0; i < 4; i++) {
        stable_fitter *fitter = new_fitter(_i);
        test_ok(stable_fitter_set_fixed(fitter, (stable_param)i, *member(&law, i)));
        test_ok(stable_fitter_set_form(fitter, STABLE_S1));
        stable_estimate fit = run_fit(fitter, MANY, many);
        stable_fitter_destroy(fitter);
        ck_assert_double_eq(*member(&fit.params, i), *member(&law, i));
        require_close(fit.params, law, 0.08);
    }
}
END_TEST

START_TEST(any_start_leads_to_the_maximum)
{
    static const stable_params starts[] = {{2, 1, 1e4, 50, STABLE_S0, 0},
                                           {0.3, -1, 1e-4, -20, STABLE_S1, 0},
                                           {1, 1, 1, 0, STABLE_S1, 0}};
    draw((stable_params){1, 0, 1, 0, STABLE_S0, 0}, 362, N, x);
    stable_fitter *fitter = new_fitter(STABLE_FIT_MLE);
    const stable_estimate expected = run_fit(fitter, N, x);
    for (size_t k = 0; k < TEST_COUNT(starts); k++) {
        test_ok(stable_fitter_set_start(fitter, &starts[k]));
        const stable_estimate fit = run_fit(fitter, N, x);
        require_close(fit.params, expected.params, 1e-6);
        ck_assert_int_gt(fit.steps, expected.steps);
    }
    test_ok(stable_fitter_set_start(fitter, NULL));
    ck_assert_int_eq(run_fit(fitter, N, x).steps, expected.steps);
    stable_fitter_destroy(fitter);
}
END_TEST

START_TEST(whole_weights_equal_repeated_data)
{
    double weights[N], repeated[3 * N];
    size_t count = 0;
    draw((stable_params){1.3, 0.4, 1, 0, STABLE_S0, 0}, 7, N, x);
    for (size_t i = 0; i < N; i++) {
        weights[i] = (double)(i % 4);
        for (size_t k = 0; k < i % 4; k++)
            repeated[count++] = x[i];
    }
    x[0] = NAN; /* a point of weight 0 is left out */
    stable_fitter *fitter = new_fitter(_i);
    const stable_estimate expected = run_fit(fitter, count, repeated);
    test_ok(stable_fitter_set_weights(fitter, N, weights));
    const stable_estimate fit = run_fit(fitter, N, x);
    stable_fitter_destroy(fitter);
    require_close(fit.params, expected.params, 1e-6);
    ck_assert_double_eq_tol(fit.loglik, expected.loglik, 1e-9);
    for (size_t i = 0; _i == STABLE_FIT_MLE && i < 4; i++)
        ck_assert_double_eq_tol(fit.std_error[i] / expected.std_error[i], 1, 0.002);
}
END_TEST

START_TEST(weights_may_sum_to_one)
{
    double weights[N];
    for (size_t i = 0; i < N; i++)
        weights[i] = 1.0 / N;
    stable_fitter *fitter = new_fitter(_i);
    const stable_estimate expected = run_fit(fitter, N, test_dax());
    test_ok(stable_fitter_set_weights(fitter, N, weights));
    const stable_estimate fit = run_fit(fitter, N, test_dax());
    stable_fitter_destroy(fitter);
    require_close(fit.params, expected.params, 1e-6);
    ck_assert_double_eq_tol(fit.loglik * N, expected.loglik, 1e-8);
}
END_TEST

typedef struct {
    int calls, cancel_at;
    stable_progress last;
} watcher;

static int watch(const stable_progress *progress, void *user)
{
    watcher *seen = user;
    test_require(progress->total == 1 && progress->steps >= seen->last.steps &&
                     !(progress->loglik < seen->last.loglik - 0.01),
                 "progress went backward");
    seen->last = *progress;
    return ++seen->calls == seen->cancel_at;
}

START_TEST(a_callback_sees_progress_and_can_cancel)
{
    watcher seen = {.last.loglik = NAN};
    stable_fitter *fitter = new_fitter(_i);
    test_ok(stable_fitter_set_progress(fitter, watch, &seen));
    stable_estimate fit = run_fit(fitter, N, test_dax());
    ck_assert(seen.calls > fit.steps && seen.last.done == 1 && seen.last.loglik == fit.loglik);
    seen = (watcher){.cancel_at = seen.calls / 2, .last.loglik = NAN};
    ck_assert_int_eq(stable_fitter_run(fitter, N, test_dax(), &fit), STABLE_ERR_CANCELLED);
    ck_assert(fit.status == STABLE_ERR_CANCELLED && isnan(fit.params.alpha) && !fit.converged);
    ck_assert_int_eq(seen.calls, seen.cancel_at);
    stable_fitter_destroy(fitter);
}
END_TEST

TCase *option_tests(void)
{
    TCase *tests = tcase_create("options");
    tcase_add_loop_test(tests, fixed_parameters_stay_and_the_rest_are_fitted, 0, 4);
    tcase_add_loop_test(tests, every_estimator_holds_each_parameter, 0, METHODS);
    tcase_add_test(tests, any_start_leads_to_the_maximum);
    tcase_add_loop_test(tests, whole_weights_equal_repeated_data, 0, METHODS);
    tcase_add_loop_test(tests, weights_may_sum_to_one, 0, METHODS);
    tcase_add_loop_test(tests, a_callback_sees_progress_and_can_cancel, 0, METHODS);
    return tests;
}
