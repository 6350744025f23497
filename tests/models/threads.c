/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The models on several threads, on a small stack and under a callback. */
#include "config.h"

#include "fitted.h"

#include <fenv.h>
#include <pthread.h>

enum { SERIES = 5, SIZE = 6 };
static const size_t starts[SERIES + 1] = {0, 500, 505, 1000, 1400, DAYS};

START_TEST(a_batch_is_its_single_fits)
{
    stable_ctx *ctx = test_new_ctx();
    stable_model *model;
    test_ok(stable_ctx_set_threads(ctx, 3));
    test_ok(stable_garch_create(ctx, 0, 0, STABLE_GARCH_SYMMETRIC, &model));
    stable_ctx_destroy(ctx);
    stable_model_fit fits[SERIES];
    double values[SERIES][SIZE], errors[SERIES][SIZE], covariances[SERIES][SIZE * SIZE];
    const double *x = returns_of(FTSE);
    test_ok(stable_garch_fit_many(model, SERIES, starts, x, fits, values[0], errors[0],
                                  covariances[0]));
    for (size_t k = 0; k < SERIES; k++) {
        fitted f;
        const stable_status status = try_garch(model, starts[k + 1] - starts[k], x + starts[k], &f);
        ck_assert(status == (k == 1 ? STABLE_ERR_DATA : STABLE_OK) &&
                  fits[k].status == (int)status);
        ck_assert_mem_eq(f.values, values[k], sizeof *values);
        ck_assert_mem_eq(f.errors, errors[k], sizeof *errors);
        ck_assert_mem_eq(f.covariance, covariances[k], sizeof *covariances);
    }
    stable_model_destroy(model);
}

START_TEST(a_regression_has_the_same_bits)
{
    enum { N = 2001, K = 37 };
    static double x[N * K], y[N], values[2][4 + K];
    draw_errors(1.9, 0, 1, N * K, x);
    draw_errors(1.5, 0, 2, N, y);
    stable_ctx *ctx = test_new_ctx();
    stable_model *model;
    stable_model_fit fit;
    test_ok(stable_regression_create(ctx, K, NULL, STABLE_S0, &model));
    for (unsigned k = 0; k < 2; k++) {
        test_ok(stable_ctx_set_threads(ctx, 1 + 2 * k));
        test_ok(stable_regression_fit(model, N, x, y, NULL, &fit, values[k], NULL, NULL));
    }
    ck_assert_mem_eq(values[0], values[1], sizeof *values);
    stable_model_destroy(model);
    stable_ctx_destroy(ctx);
}

typedef struct {
    pthread_t caller;
    int calls, rounding;
} watch;

static int cancel_fifth(const stable_progress *progress, void *user)
{
    watch *w = user;
    ck_assert(pthread_equal(pthread_self(), w->caller) && fegetround() == w->rounding);
    ck_assert(progress->done <= progress->total);
    return ++w->calls >= 5;
}

START_TEST(a_callback_cancels)
{
    const double *x = returns_of(DAX), *cac = returns_of(CAC), p = 0.1;
    stable_model *model =
        _i ? new_garch(0, 0, STABLE_GARCH_SYMMETRIC) : new_regression(1, STABLE_S0);
    fesetround(FE_UPWARD);
    watch w = {pthread_self(), 0, fegetround()};
    test_ok(stable_model_set_progress(model, cancel_fifth, &w));
    fitted f;
    const stable_status status =
        _i == 0   ? try_regression(model, DAYS, cac, x, NULL, &f)
        : _i == 1 ? try_garch(model, DAYS, x, &f)
        : _i == 2 ? stable_garch_roll(model, DAYS, x, 500, 1, STABLE_LOWER, 0, NULL, NULL, NULL,
                                      NULL, NULL)
                  : stable_garch_forecast(model, (double[]){2, 0, 1, 0, 0, 0}, DAYS, x,
                                          STABLE_FORECAST_SUM, MOST, 100, 1, STABLE_LOWER, 1, &p,
                                          f.values, NULL);
    fesetround(FE_TONEAREST);
    ck_assert(status == STABLE_ERR_CANCELLED && w.calls == 5);
    stable_model_destroy(model);
}

static void *fit_both(void *data)
{
    const double *x = data, p = 0.1;
    static fitted f;
    stable_model *regression = new_regression(1, STABLE_S0),
                 *garch = new_garch(1, 0, STABLE_GARCH_ASYMMETRIC);
    test_ok(try_regression(regression, 300, x + 300, x, NULL, &f));
    test_ok(stable_garch_roll(garch, 300, x, 300, 1, STABLE_LOWER, 1, &p, NULL, f.values, f.errors,
                              NULL));
    test_ok(stable_garch_forecast(garch, f.values, 300, x, STABLE_FORECAST_SUM, 2, 100, 1,
                                  STABLE_LOWER, 1, &p, f.errors, NULL));
    stable_model_destroy(regression);
    stable_model_destroy(garch);
    return NULL;
}

START_TEST(fits_a_small_stack)
{
    (void)test_on_small_stack(fit_both, (void *)returns_of(DAX));
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("models on threads");
    TCase *tests = tcase_create("threads");
    tcase_set_timeout(tests, 300);
    tcase_add_test(tests, a_batch_is_its_single_fits);
    tcase_add_test(tests, a_regression_has_the_same_bits);
    tcase_add_loop_test(tests, a_callback_cancels, 0, 4);
    tcase_add_test(tests, fits_a_small_stack);
    suite_add_tcase(suite, tests);
    return suite;
}
