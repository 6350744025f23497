/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "fitted.h"

static const double *other_indexes(void)
{
    static double x[DAYS][3];
    for (int j = 0; j < 3; j++) {
        const double *column = returns_of(1 + j);
        for (size_t t = 0; t < DAYS; t++)
            x[t][j] = column[t];
    }
    return x[0];
}

/* General optimizers found these over the density alone. */
START_TEST(reaches_the_reference_fits)
{
    static const double expected[2][8] = {
        {-1926.629670, 1.828665, 0.021556, 0.441963, 0.035454, 0.657322},
        {-1669.581510, 1.831237, -0.041769, 0.38549, 0.011229, 0.375643, 0.371031, 0.226181}};
    stable_model *model = new_regression(_i ? 3 : 1, STABLE_S0);
    fitted f;
    test_ok(try_regression(model, DAYS, _i ? other_indexes() : returns_of(CAC), returns_of(DAX),
                           NULL, &f));
    NEAR(f.fit.loglik, expected[_i][0], 2e-6);
    for (size_t i = 0; i < stable_model_size(model); i++)
        NEAR(f.values[i], expected[_i][1 + i], 3e-5);
    ck_assert(f.fit.at_bound == 0 && f.fit.status == STABLE_OK && !f.fit.message[0]);
    ck_assert_str_eq(stable_model_name(model, 4), "x1");
    stable_model_destroy(model);
}

/* Each variant has alpha, beta, scale and loc held or not. */
START_TEST(with_no_regressor_is_the_fitter)
{
    static const double held[][4] = {
        {NAN, NAN, NAN, NAN}, {NAN, NAN, NAN, 0.03}, {1.5, NAN, 0.6, NAN}, {1, NAN, NAN, NAN}};
    const stable_form form = _i % 2 ? STABLE_S1 : STABLE_S0;
    stable_model *model = new_regression(0, form);
    stable_fitter *fitter;
    test_ok(stable_fitter_create(test_ctx(), STABLE_FIT_MLE, &fitter));
    test_ok(stable_fitter_set_form(fitter, form));
    for (size_t i = 0; i < 4; i++) {
        test_ok(stable_fitter_set_fixed(fitter, (stable_param)i, held[_i / 2][i]));
        test_ok(stable_model_set_fixed(model, i, held[_i / 2][i]));
    }
    stable_estimate plain;
    fitted f;
    test_ok(stable_fitter_run(fitter, DAYS, returns_of(DAX), &plain));
    test_ok(try_regression(model, DAYS, NULL, returns_of(DAX), NULL, &f));
    NEAR(f.fit.loglik, plain.loglik, 1e-6);
    NEAR(f.values[STABLE_LOC], plain.params.loc, 1e-5);
    for (size_t k = 0; k < 16; k++) {
        const double size = plain.std_error[k / 4] * plain.std_error[k % 4];
        if (isnan(size))
            ck_assert(isnan(f.covariance[k]));
        else
            NEAR(f.covariance[k], plain.covariance[k / 4][k % 4], 0.01 * size);
    }
    stable_fitter_destroy(fitter);
    stable_model_destroy(model);
}

/* Holding a parameter one standard error away costs 1/2, and moves the rest by their covariance. */
START_TEST(covariance_is_that_of_the_profile)
{
    const size_t held = 3 + (size_t)_i;
    stable_model *model = new_regression(3, STABLE_S0);
    fitted f, g;
    test_ok(try_regression(model, DAYS, other_indexes(), returns_of(DAX), NULL, &f));
    test_ok(stable_model_set_fixed(model, held, f.values[held] + f.errors[held]));
    test_ok(try_regression(model, DAYS, other_indexes(), returns_of(DAX), NULL, &g));
    NEAR(f.fit.loglik - g.fit.loglik, 0.5, 0.015);
    for (size_t i = 0; i < 7; i++)
        NEAR(g.values[i] - f.values[i], f.covariance[held * 7 + i] / f.errors[held],
             0.03 * f.errors[i]);
    ck_assert(isnan(g.errors[held]));
    stable_model_destroy(model);
}

START_TEST(units_do_not_matter)
{
    static const double units[][3] = {{1e-150, 1e100, 0}, {1e200, 1e190, 0}, {1, 3600, 1.7e9}};
    static double x[DAYS], y[DAYS];
    const double *unit = units[_i], *cac = returns_of(CAC), *dax = returns_of(DAX);
    for (size_t t = 0; t < DAYS; t++)
        y[t] = dax[t] * unit[0], x[t] = cac[t] * unit[1] + unit[2];
    stable_model *model = new_regression(1, STABLE_S0);
    fitted f, g;
    test_ok(try_regression(model, DAYS, cac, dax, NULL, &f));
    test_ok(try_regression(model, DAYS, x, y, NULL, &g));
    NEAR(g.fit.loglik + DAYS * log(unit[0]), f.fit.loglik, 1e-6);
    NEAR(g.values[4] / unit[0] * unit[1], f.values[4], 1e-6);
    NEAR(g.errors[4] / unit[0] * unit[1], f.errors[4], 1e-5);
    stable_model_destroy(model);
}

START_TEST(a_weight_repeats_a_row)
{
    enum { N = 400 };
    double weights[N], x[3 * N], y[3 * N];
    const double *cac = returns_of(CAC), *dax = returns_of(DAX);
    size_t n = 0;
    for (size_t t = 0; t < N; t++) {
        weights[t] = (double)(t % 4);
        for (size_t k = 0; k < t % 4; k++, n++)
            x[n] = cac[t], y[n] = dax[t];
    }
    stable_model *model = new_regression(1, STABLE_S0);
    fitted f, g;
    test_ok(try_regression(model, N, cac, dax, weights, &f));
    test_ok(try_regression(model, n, x, y, NULL, &g));
    NEAR(f.fit.loglik, g.fit.loglik, 1e-6);
    for (size_t i = 0; i < 5; i++)
        NEAR(f.errors[i] / g.errors[i], 1, 0.01);
    stable_model_destroy(model);
}

/* A fifth of the rows are wrong in y, or a thirtieth in x, by more and more. */
START_TEST(outliers_do_not_spoil_it)
{
    enum { N = 300 };
    double x[N], y[N];
    draw_errors(2, 0, 1, N, x);
    draw_errors(1.8, 0, 2, N, y);
    const double far = (const double[]){30, 1e4, 3e6}[_i / 2];
    for (size_t t = 0; t < N; t++) {
        y[t] += 5 * x[t];
        if (t % (_i % 2 ? 30 : 5) == 0)
            *(_i % 2 ? &x[t] : &y[t]) += far;
    }
    stable_model *model = new_regression(1, STABLE_S0);
    fitted f;
    test_ok(try_regression(model, N, x, y, NULL, &f));
    NEAR(f.values[4], 5, 0.25);
    stable_model_destroy(model);
}

START_TEST(bounded_errors_end_at_least_squares)
{
    enum { N = 200 };
    double x[N], y[N], xy = 0, xx = 0;
    test_rng rng = test_seed(3);
    for (size_t t = 0; t < N; t++) {
        x[t] = test_uniform(&rng, 1, 2), y[t] = 3 * x[t] + test_uniform(&rng, -1, 1);
        xy += x[t] * y[t], xx += x[t] * x[t];
    }
    stable_model *model = new_regression(1, STABLE_S0);
    test_ok(stable_model_set_fixed(model, STABLE_LOC, 0));
    fitted f;
    test_ok(try_regression(model, N, x, y, NULL, &f));
    ck_assert(f.fit.at_bound == 1 && f.values[0] == 2 && f.values[1] == 0 && f.values[3] == 0);
    ck_assert(isnan(f.errors[0]) && isnan(f.errors[1]) && isnan(f.errors[3]));
    NEAR(f.values[4], xy / xx, 1e-7);
    NEAR(f.errors[4], f.values[STABLE_SCALE] * sqrt(2 / xx), 1e-5);
    stable_model_destroy(model);
}

/* Below some alpha a plane through three rows has no bound, and the search must stay above it. */
START_TEST(few_rows_give_a_maximum_or_a_spike)
{
    enum { N = 25 };
    double x[2 * N], y[N];
    const size_t n = 10 + 3 * (size_t)_i;
    draw_errors(2, 0, 20, 2 * n, x);
    draw_errors(1.7, 0, 21 + (uint64_t)_i, n, y);
    stable_model *model = new_regression(2, STABLE_S0);
    fitted f;
    const stable_status status = try_regression(model, n, x, y, NULL, &f);
    test_require(status == STABLE_OK ? f.values[0] > 3 / (double)(n - 3) && f.errors[4] > 0
                                     : status == STABLE_ERR_SPIKE,
                 "%s", f.fit.message);
    stable_model_destroy(model);
}

START_TEST(takes_200_regressors)
{
    enum { N = 1500, K = 200 };
    static double x[N * K], y[N], values[4 + K], errors[4 + K];
    draw_errors(2, 0, 4, N * K, x);
    draw_errors(1.5, 0, 5, N, y);
    for (size_t k = 0; k < N * K; k++)
        y[k / K] += (double)(k % K) * x[k];
    stable_model *model = new_regression(K, STABLE_S0);
    stable_model_fit fit;
    test_ok(stable_regression_fit(model, N, x, y, NULL, &fit, values, errors, NULL));
    for (size_t j = 0; j < K; j++) {
        NEAR(values[4 + j], (double)j, 5 * errors[4 + j]);
        NEAR(errors[4 + j], 0.03, 0.01);
    }
    stable_model_destroy(model);
}

START_TEST(predicts)
{
    const double values[] = {1, 0, 2, 10, 3, -1}, x[] = {1, 1, 0, 4, NAN, 0}, p[] = {0.25, 0.75};
    double centres[3], quantiles[6];
    stable_model *model = new_regression(2, STABLE_S0);
    test_ok(stable_regression_predict(model, values, 3, x, 2, p, centres, quantiles));
    for (size_t k = 0; k < 4; k++) /* Cauchy's quartiles are one scale away */
        NEAR(quantiles[k], (k < 2 ? 12 : 6) + (k % 2 ? 2 : -2), 1e-12);
    ck_assert(centres[0] == 12 && centres[1] == 6 && isnan(centres[2]) && isnan(quantiles[5]));
    REFUSES(stable_regression_predict(model, values, 1, x, 1, values + 2, NULL, quantiles),
            "p is 2");
    stable_model_destroy(model);
}

START_TEST(errors_name_the_column_or_row)
{
    enum { N = 50 };
    double x[N][3], y[N], weights[N] = {1, 1, 1};
    draw_errors(1.7, 0, 6, 3 * N, x[0]);
    draw_errors(1.7, 0, 7, N, y);
    stable_model *model;
    test_ok(stable_regression_create(test_ctx(), 3, (const char *[]){"rain", "sun", "wind"},
                                     STABLE_S0, &model));
    fitted f;
    REFUSES(try_regression(model, 7, x[0], y, NULL, &f), "too few rows: there are 7");
    ck_assert(f.fit.status == STABLE_ERR_DATA && strstr(f.fit.message, "too few") &&
              isnan(f.values[6]));
    REFUSES(try_regression(model, N, x[0], y, weights, &f), "3 with any weight");
    weights[4] = -1;
    REFUSES(try_regression(model, N, x[0], y, weights, &f), "weight is -1 in row 5");
    REFUSES(try_regression(model, N, NULL, y, NULL, &f), "x is NULL");
    REFUSES(try_garch(model, N, y, &f), "stable_garch_create");
    REFUSES(stable_model_set_fixed(model, 7, 1), "from 0 to 6");
    REFUSES(stable_model_set_fixed(model, STABLE_SCALE, 0), "scale is 0");
    for (size_t t = 0; t < N; t++)
        x[t][2] = 0.1 * x[t][0] - 7 * x[t][1] + 3;
    REFUSES(try_regression(model, N, x[0], y, NULL, &f), "wind is collinear");
    test_ok(stable_model_set_fixed(model, 6, 0));
    test_ok(try_regression(model, N, x[0], y, NULL, &f));
    for (size_t t = 0; t < N; t++)
        y[t] = x[t][2];
    REFUSES(try_regression(model, N, x[0], y, NULL, &f), "exactly");
    for (size_t t = 0; t < N; t++)
        x[t][1] = 0.1;
    REFUSES(try_regression(model, N, x[0], y, NULL, &f), "sun is constant");
    x[9][0] = INFINITY;
    REFUSES(try_regression(model, N, x[0], y, NULL, &f), "rain is inf in row 10");
    y[2] = NAN;
    REFUSES(try_regression(model, N, x[0], y, NULL, &f), "response is nan in row 3");
    stable_model_destroy(model);
    REFUSES(stable_regression_create(test_ctx(), 1001, NULL, STABLE_S0, &model), "at most 1000");
    ck_assert(!model);
}

void add_regression_tests(TCase *anywhere, TCase *on_cpu)
{
    tcase_add_loop_test(anywhere, reaches_the_reference_fits, 0, 2);
    tcase_add_test(anywhere, predicts);
    if (!on_cpu)
        return;
    tcase_add_loop_test(on_cpu, with_no_regressor_is_the_fitter, 0, 7);
    tcase_add_loop_test(on_cpu, covariance_is_that_of_the_profile, 0, 4);
    tcase_add_loop_test(on_cpu, units_do_not_matter, 0, 3);
    tcase_add_test(on_cpu, a_weight_repeats_a_row);
    tcase_add_loop_test(on_cpu, outliers_do_not_spoil_it, 0, 6);
    tcase_add_test(on_cpu, bounded_errors_end_at_least_squares);
    tcase_add_loop_test(on_cpu, few_rows_give_a_maximum_or_a_spike, 0, 5);
    tcase_add_test(on_cpu, takes_200_regressors);
    tcase_add_test(on_cpu, errors_name_the_column_or_row);
}
