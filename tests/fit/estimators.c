/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* What every estimator must do. */
#include "fits.h"

#include <math.h>
#include <string.h>

enum { N = TEST_DAX_COUNT };

START_TEST(dax_has_its_known_maximum)
{
    const double errors[4] = {0.03861, 0.10639, 0.00014457, 0.00024352};
    const stable_estimate fit = plain_fit(STABLE_FIT_MLE, N, test_dax());
    require_close(fit.params, TEST_DAX_LAW, 1e-6);
    ck_assert_double_eq_tol(fit.loglik, TEST_DAX_LOGLIK, 1e-8);
    for (size_t i = 0; i < 4; i++) {
        ck_assert_double_eq_tol(fit.std_error[i] / errors[i], 1, 0.002);
        ck_assert_double_eq_tol(sqrt(fit.covariance[i][i]) / fit.std_error[i], 1, 1e-14);
    }
    ck_assert_uint_eq(fit.at_bound, 0);
    ck_assert_int_gt(fit.steps, 0);
}
END_TEST

START_TEST(the_others_come_near_it)
{
    const double allowed[METHODS] = {1e-8, 15, 15, 5, 5};
    double logliks[METHODS];
    for (int method = 0; method < METHODS; method++) {
        double x[N];
        memcpy(x, test_dax(), sizeof x);
        const stable_estimate fit = plain_fit(method, N, x);
        logliks[method] = fit.loglik;
        ck_assert_double_eq_tol(fit.loglik, TEST_DAX_LOGLIK, allowed[method]);
        ck_assert_double_eq_tol(fit.loglik, loglik_of(fit.params, N, x), 1e-9);
        ck_assert(test_same_bits(N, x, test_dax()));
        ck_assert(method == STABLE_FIT_MLE || isnan(fit.std_error[STABLE_ALPHA]));
    }
    ck_assert_double_eq_tol(logliks[STABLE_FIT_MLE2D], logliks[STABLE_FIT_GRID], 1e-8);
}
END_TEST

START_TEST(fits_follow_the_units_of_the_data)
{
    static const double maps[][2] = {{-1e-12, 0}, {1e12, 0}, {1, 1e6}, {1e-250, 0}, {-1e250, 0}};
    double x[2][N], y[N];
    memcpy(x[0], test_dax(), sizeof x[0]);
    draw((stable_params){0.7, 0.4, 1, 0, STABLE_S0, 0}, 1, N, x[1]);
    for (size_t series = 0; series < 2; series++) {
        const stable_estimate base = plain_fit(_i, N, x[series]);
        for (size_t k = 0; k < TEST_COUNT(maps); k++) {
            const double factor = maps[k][0], shift = maps[k][1] * base.params.scale;
            for (size_t i = 0; i < N; i++)
                y[i] = factor * x[series][i] + shift;
            const stable_estimate fit = plain_fit(_i, N, y);
            stable_params expected = base.params;
            expected.beta *= copysign(1, factor);
            expected.scale *= fabs(factor);
            expected.loc = factor * expected.loc + shift;
            require_close(fit.params, expected, 1e-6);
            ck_assert_double_eq_tol(fit.loglik, base.loglik - N * log(fabs(factor)), 1e-5);
            if (_i == STABLE_FIT_MLE)
                ck_assert_double_eq_tol(fit.std_error[STABLE_LOC] / base.std_error[STABLE_LOC],
                                        fabs(factor), 1e-3 * fabs(factor));
        }
    }
}
END_TEST

/* Data made of a law's own quantiles has almost no sampling error, so this checks the tables. */
START_TEST(ideal_data_gives_back_its_law)
{
    enum { COUNT = 4000 };
    static const double shapes[][2] = {{0.63, -0.32}, {1, 0.5}, {1.27, 0.87}, {1.83, -0.44}};
    static double x[COUNT];
    for (size_t k = 0; k < TEST_COUNT(shapes); k++) {
        const stable_params law = {shapes[k][0], shapes[k][1], 3, -7, STABLE_S0, 0};
        stable_dist *dist = test_dist(law);
        for (size_t i = 0; i < COUNT; i++)
            x[i] = ((double)(i * 1237 % COUNT) + 0.5) / COUNT;
        test_ok(stable_eval(dist, STABLE_QUANTILE, COUNT, x, x));
        stable_dist_destroy(dist);
        require_close(plain_fit(_i, COUNT, x).params, law,
                      _i == STABLE_FIT_MCCULLOCH      ? 5e-4
                      : _i == STABLE_FIT_KOUTROUVELIS ? 0.03
                                                      : 5e-3);
    }
}
END_TEST

TCase *estimator_tests(void)
{
    TCase *tests = tcase_create("estimators");
    tcase_add_test(tests, dax_has_its_known_maximum);
    tcase_add_test(tests, the_others_come_near_it);
    tcase_add_loop_test(tests, fits_follow_the_units_of_the_data, 0,
                        test_on_opencl() ? STABLE_FIT_GRID : METHODS);
    tcase_add_loop_test(tests, ideal_data_gives_back_its_law, 0, METHODS);
    return tests;
}
