/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "fitted.h"

static double loglik_at(const stable_model *model, const double *values, size_t n, const double *x)
{
    double loglik;
    test_ok(stable_garch_filter(model, values, n, x, NULL, NULL, NULL, &loglik));
    return loglik;
}

/* General optimizers found these over the density alone. */
START_TEST(reaches_the_reference_fits)
{
    static const double expected[2][9] = {
        {-2491.322127, 1.863853, -0.227898, 0.005857, 0.064303, 0.042949, 0.941076},
        {-2486.9057, 1.8659, -0.224, 0.00873, 0.0584, -0.0175, 0.0477, 0.9313, 0.278}};
    stable_model *model =
        new_garch((size_t)_i, 0, _i ? STABLE_GARCH_ASYMMETRIC : STABLE_GARCH_SYMMETRIC);
    fitted f;
    test_ok(try_garch(model, DAYS, returns_of(DAX), &f));
    NEAR(f.fit.loglik, expected[_i][0], _i ? 5e-5 : 2e-6);
    NEAR(f.fit.loglik, loglik_at(model, f.values, DAYS, returns_of(DAX)), 1e-8);
    for (size_t i = 0; i < stable_model_size(model); i++)
        NEAR(f.values[i], expected[_i][1 + i], 0.02 * f.errors[i]);
    ck_assert(f.fit.at_bound == 0);
    ck_assert_str_eq(stable_model_name(model, 4), _i ? "ar1" : "a");
    stable_model_destroy(model);
}

START_TEST(filter_follows_the_equations)
{
    const double values[] = {1.5, 0, 0.1, 1, 0.5, 0.25, 0.2, 0.7, 0.5}, x[] = {3, -1};
    const double e[] = {2, -2 - 0.5 * 2 - 0.25 * 2}, first = 0.1 + 0.9 * 2.75;
    const double second = 0.1 + 0.2 * 1 + 0.7 * first, third = 0.1 + 0.2 * 5.25 + 0.7 * second;
    double means[3], scales[3], z[2];
    stable_model *model = new_garch(1, 1, STABLE_GARCH_ASYMMETRIC);
    test_ok(stable_garch_filter(model, values, 2, x, means, scales, z, NULL));
    for (size_t t = 0; t < 3; t++) {
        NEAR(scales[t], ((double[]){first, second, third})[t], 1e-14);
        NEAR(means[t], t < 2 ? x[t] - e[t] : 1 - 0.5 * 2 + 0.25 * e[1], 1e-14);
    }
    NEAR(z[1], e[1] / second, 1e-14);
    stable_model_destroy(model);
}

/* Short series with a large a have the deepest kinks. */
START_TEST(no_point_nearby_is_higher)
{
    enum { N = 250 };
    double x[N], moved[MOST];
    stable_model *model = new_garch(0, 0, STABLE_GARCH_SYMMETRIC);
    test_ok(
        stable_garch_simulate(model, (double[]){1.6, 0, 0.2, 0, 0.3, 0.45}, (uint64_t)_i, N, x));
    fitted f;
    test_ok(try_garch(model, N, x, &f));
    for (int k = -60; k <= 60; k++) { /* along the profile of mu */
        for (size_t i = 0; i < 6; i++)
            moved[i] = f.values[i] +
                       (isnan(f.errors[i]) ? 0 : 0.004 * k * f.covariance[18 + i] / f.errors[3]);
        moved[1] = fmin(fmax(moved[1], -1), 1);
        test_require(loglik_at(model, moved, N, x) < f.fit.loglik + 1e-5, "higher at %d", k);
    }
    stable_model_destroy(model);
}

START_TEST(recovers_a_simulated_model)
{
    enum { N = 5000 };
    static double x[N], y[N];
    const double truth[] = {1.7, 0.4, 0.05, 3, 1.2, -0.5, 0.4, 0.08, 0.85, -0.5};
    stable_model *model = new_garch(2, 1, (stable_garch_kind)(1 + _i % 2));
    test_ok(stable_garch_simulate(model, truth, 5, N, x));
    test_ok(stable_garch_simulate(model, truth, 5, 10, y));
    ck_assert(x[9] == y[9]);
    if (_i >= 2) /* alone, it would not be stationary */
        test_ok(stable_model_set_fixed(model, 4, 1.2));
    fitted f, g;
    test_ok(try_garch(model, N, x, &f));
    for (size_t t = 0; t < N; t++)
        y[t] = 1e-170 * (x[t] - 100);
    test_ok(try_garch(model, N, y, &g));
    NEAR(g.fit.loglik + N * log(1e-170), f.fit.loglik, 1e-5);
    NEAR(g.errors[STABLE_SCALE] * 1e170 / f.errors[STABLE_SCALE], 1, 0.01);
    for (size_t i = 0; i < stable_model_size(model); i++)
        NEAR(f.values[i], truth[i], _i >= 2 && i == 4 ? 0 : 3.5 * f.errors[i]);
    stable_model_destroy(model);
}

START_TEST(bounds_succeed_and_say_so)
{
    enum { N = 1000 };
    double x[N];
    fitted f;
    stable_model *model = new_garch(0, 0, STABLE_GARCH_ASYMMETRIC);
    test_ok(stable_garch_simulate(model, (double[]){1.8, 0, 0.05, 0, 0.08, 0.85, 1}, 2, N, x));
    test_ok(try_garch(model, N, x, &f));
    ck_assert(f.fit.at_bound == 1 << 6 && f.values[6] == 1 && isnan(f.errors[6]) &&
              f.errors[4] > 0);
    stable_model_destroy(model);

    model = new_garch(1, 0, STABLE_GARCH_CONSTANT);
    draw_errors(1.8, 0, 1, N, x);
    for (size_t t = 1; t < N; t++)
        x[t] -= 1.005 * x[t - 1];
    test_ok(try_garch(model, N, x, &f));
    ck_assert(f.fit.at_bound & 1 << 4 && f.values[4] > -1 && f.values[4] < -0.9999);
    stable_model_destroy(model);
}

START_TEST(has_errors_near_alpha_one)
{
    enum { N = 1500 };
    double x[N];
    fitted f;
    stable_model *model = new_garch(0, 0, STABLE_GARCH_CONSTANT);
    test_ok(stable_garch_simulate(model, (double[]){1.05, 0.8, 1, 0}, 1, N, x));
    test_ok(try_garch(model, N, x, &f));
    NEAR(f.values[STABLE_ALPHA], 1.05, 0.06);
    NEAR(f.errors[STABLE_ALPHA], 0.023, 0.005);
    stable_model_destroy(model);
}

START_TEST(a_long_halt_is_a_spike)
{
    double x[DAYS];
    memcpy(x, returns_of(DAX), sizeof x);
    memset(x + 500, 0, 300 * sizeof *x);
    fitted f;
    stable_model *model = new_garch(0, 0, STABLE_GARCH_SYMMETRIC);
    REFUSES(try_garch(model, DAYS, x, &f), "collapsed");
    stable_model_destroy(model);
}

START_TEST(errors_name_the_cause)
{
    enum { N = 100 };
    double x[N];
    draw_errors(1.8, 0, 1, N, x);
    fitted f;
    stable_model *model = new_garch(1, 0, STABLE_GARCH_SYMMETRIC);
    REFUSES(try_garch(model, 23, x, &f), "there are 23, and the model needs 24");
    ck_assert(f.fit.status == STABLE_ERR_DATA && isnan(f.fit.loglik) && isnan(f.covariance[48]));
    REFUSES(stable_model_set_fixed(model, STABLE_ALPHA, 1), "alpha is 1; it must be from 1.001");
    test_ok(stable_model_set_fixed(model, 4, 1));
    REFUSES(try_garch(model, N, x, &f), "no stationary model");
    test_ok(stable_model_set_fixed(model, 4, NAN));
    REFUSES(stable_garch_simulate(model, (double[]){2, 0, 1, 0, 1.1, 0, 0}, 1, N, x), "stationary");
    REFUSES(stable_garch_simulate(model, (double[]){2, 0, 1, 0, 0, -1, 0}, 1, N, x), "a is -1");
    memset(x, 0, 51 * sizeof *x);
    REFUSES(try_garch(model, N, x, &f), "51 of the 100 values are 0");
    x[70] = NAN;
    REFUSES(try_garch(model, N, x, &f), "row 71");
    REFUSES(stable_garch_simulate(model, (double[]){2, 0, 1, 0, 0, 2, 0.9}, 1, N, x), "overflows");
    stable_model_destroy(model);
    REFUSES(stable_garch_create(test_ctx(), 0, 21, STABLE_GARCH_CONSTANT, &model), "ma is 21");
}

void add_garch_tests(TCase *anywhere, TCase *on_cpu)
{
    tcase_add_loop_test(anywhere, reaches_the_reference_fits, 0, 2);
    if (!on_cpu)
        return;
    tcase_add_test(on_cpu, filter_follows_the_equations);
    tcase_add_loop_test(on_cpu, no_point_nearby_is_higher, 0, 12);
    tcase_add_loop_test(on_cpu, recovers_a_simulated_model, 0, 4);
    tcase_add_test(on_cpu, bounds_succeed_and_say_so);
    tcase_add_test(on_cpu, has_errors_near_alpha_one);
    tcase_add_test(on_cpu, a_long_halt_is_a_spike);
    tcase_add_test(on_cpu, errors_name_the_cause);
}
