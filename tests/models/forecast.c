/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "fitted.h"

/* Under a constant scale, what lies ahead is a sum of independent stable values. */
START_TEST(paths_agree_with_the_exact_law)
{
    enum { HORIZON = 4 };
    const double ar = 0.6, values[] = {_i % 2 ? 1.3 : 1.8, 0.5, 2, 1, ar}, last = 6,
                 p[] = {0.01, 0.05};
    const stable_forecast of = _i % 2 ? STABLE_FORECAST_SUM : STABLE_FORECAST_VALUE;
    const stable_tail tail = _i / 2 ? STABLE_UPPER : STABLE_LOWER;
    double quantiles[HORIZON][2], shortfalls[HORIZON][2], factors[HORIZON], mean = 0;
    stable_params laws[HORIZON], law;
    stable_model *model = new_garch(1, 0, STABLE_GARCH_CONSTANT);
    test_ok(stable_garch_forecast(model, values, 1, &last, of, HORIZON, 0, 1, tail, 2, p,
                                  quantiles[0], shortfalls[0]));
    for (size_t h = 0; h < HORIZON; h++) {
        const bool sum = of == STABLE_FORECAST_SUM && h > 0;
        laws[h] = (stable_params){values[0], values[1], values[2], 0, STABLE_S1, 0};
        factors[h] = pow(ar, (double)h) + (sum ? factors[h - 1] : 0);
        mean = 1 + 5 * pow(ar, (double)h + 1) + (sum ? mean : 0);
        test_ok(stable_params_combine(h + 1, laws, factors, &law));
        stable_risk exact[2];
        test_ok(stable_risk_compare(test_ctx(), &law, tail, 1, 0, NULL, NULL, 2, p, exact));
        for (size_t k = 0; k < 2; k++) {
            NEAR((quantiles[h][k] - mean) / exact[k].quantile, 1, h ? 0.03 : 1e-12);
            NEAR((shortfalls[h][k] - mean) / exact[k].shortfall, 1, h ? 0.03 : 1e-10);
        }
    }
    REFUSES(stable_garch_forecast(model, values, 1, &last, of, 2, 500, 1, tail, 2, p, quantiles[0],
                                  NULL),
            "fewer than 10");
    stable_model_destroy(model);
}

/* With a = 0, the scale goes its own way. */
START_TEST(paths_move_the_scale)
{
    const double values[] = {2, 0, 1, 0, 0, 0.5}, x = 100, p = 0.025;
    double quantiles[3], again[3];
    stable_model *model = new_garch(0, 0, STABLE_GARCH_SYMMETRIC);
    for (int k = 0; k < 2; k++)
        test_ok(stable_garch_forecast(model, values, 1, &x, STABLE_FORECAST_VALUE, 3, 0, 7,
                                      STABLE_UPPER, 1, &p, k ? again : quantiles, NULL));
    for (size_t h = 0; h < 3; h++)
        NEAR(quantiles[h] / (1.959964 * sqrt(2) * (2 + 24.5 / (1 << h))), 1, 0.015);
    ck_assert(again[2] == quantiles[2]);
    stable_model_destroy(model);
}

/* Each forecast is the one from its own window's data, under the last fit. */
START_TEST(windows_do_not_look_ahead)
{
    enum { N = 511, WINDOW = 500, STEP = 5, FORECASTS = N - WINDOW + 1 };
    const double p[] = {0.01, 0.1}, *x = returns_of(SMI);
    double quantiles[2][FORECASTS], shortfalls[2][FORECASTS], values[3][7], q[2], s[2];
    stable_model_fit fits[3];
    stable_model *model = new_garch(1, 0, STABLE_GARCH_SYMMETRIC);
    test_ok(stable_garch_roll(model, N, x, WINDOW, STEP, STABLE_LOWER, 2, p, fits, values[0],
                              quantiles[0], shortfalls[0]));
    fitted f = {0};
    for (size_t i = 0; i < FORECASTS; i++) {
        if (i % STEP == 0)
            test_ok(try_garch(model, WINDOW, x + i, &f));
        ck_assert(f.fit.loglik == fits[i / STEP].loglik && f.values[6] == values[i / STEP][6]);
        test_ok(stable_garch_forecast(model, f.values, WINDOW, x + i, STABLE_FORECAST_VALUE, 1, 0,
                                      0, STABLE_LOWER, 2, p, q, s));
        ck_assert(q[0] == quantiles[0][i] && q[1] == quantiles[1][i] && s[1] == shortfalls[1][i]);
    }
    REFUSES(stable_garch_roll(model, N, x, N + 1, 1, STABLE_LOWER, 2, p, NULL, NULL, q, NULL),
            "the window has 512");
    stable_model_destroy(model);
}

void add_forecast_tests(TCase *anywhere, TCase *on_cpu)
{
    tcase_add_test(anywhere, paths_move_the_scale);
    if (!on_cpu)
        return;
    tcase_add_loop_test(on_cpu, paths_agree_with_the_exact_law, 0, 4);
    tcase_add_test(on_cpu, windows_do_not_look_ahead);
}
