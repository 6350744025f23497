/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The characteristic function and the entropy. */
#include "config.h"

#include "cases.h"

#include <complex.h>

static double complex cf_at(stable_params law, double t)
{
    double y[2];
    stable_dist *dist = test_dist(law);
    test_ok(stable_cf(dist, 1, &t, y));
    stable_dist_destroy(dist);
    return y[0] + I * y[1];
}

/* The definition of docs/parameterizations.md. */
START_TEST(the_characteristic_function_is_the_definition)
{
    test_rng rng = test_seed(500 + (uint64_t)_i);
    stable_params law = test_law(&rng, STABLE_ALPHA_MIN), s1;
    if (fabs(law.alpha - 1) < 0.02) /* where the definition would cancel */
        law.alpha = 1;
    test_ok(stable_params_convert(&law, STABLE_S1, &s1));
    const double t = test_sign(&rng) * test_log_uniform(&rng, 1e-3, 5) / law.scale;
    const double skew = law.alpha == 1 ? -log(fabs(t)) / M_PI_2 : tan(M_PI_2 * law.alpha);
    const double complex want =
        cexp(I * s1.loc * t -
             pow(fabs(law.scale * t), law.alpha) * (1 - I * law.beta * copysign(1, t) * skew));
    test_require(cabs(cf_at(law, t) / want - 1) < 1e-12, LAW_FORMAT " at %.17g", LAW_FIELDS(law),
                 t);
}
END_TEST

START_TEST(the_characteristic_function_has_its_limits)
{
    const stable_params law = {1, 0.7, 2, 3, STABLE_S0, 0};
    ck_assert(cf_at(law, 0) == 1 && cf_at(law, INFINITY) == 0 && cf_at(law, -1e308) == 0);
    ck_assert(isnan(creal(cf_at(law, NAN))));
    ck_assert(cabs(cf_at((stable_params){1 + 1e-15, 0.7, 2, 3, STABLE_S0, 0}, 1) - cf_at(law, 1)) <
              1e-14);
    const double complex tiny = cf_at((stable_params){0.02, 0, 1e-200, 0, STABLE_S0, 0}, 1e-200);
    ck_assert_double_eq_tol(creal(tiny), exp(-1e-8), 1e-15);
    const double complex lean = cf_at((stable_params){1.5, 1, 1, 0, STABLE_S1, 0}, 1e-20);
    ck_assert_double_eq_tol(cimag(lean), -1e-30, 1e-43);
}
END_TEST

static double entropy_of(stable_params law)
{
    double entropy;
    stable_dist *dist = test_dist(law);
    test_ok(stable_entropy(dist, &entropy));
    stable_dist_destroy(dist);
    return entropy;
}

START_TEST(the_entropy_has_its_closed_forms)
{
    const double euler = 0.57721566490153286;
    ck_assert_double_eq_tol(entropy_of((stable_params){2, 0.3, 3, 1, STABLE_S0, 0}),
                            log(36 * M_PI * M_E) / 2, 1e-12);
    ck_assert_double_eq_tol(entropy_of((stable_params){1, 0, 1e-9, 1, STABLE_S1, 0}),
                            log(4e-9 * M_PI), 1e-12);
    ck_assert_double_eq_tol(entropy_of((stable_params){0.5, -1, 1, 9, STABLE_S0, 0}),
                            (1 + 3 * euler + log(16 * M_PI)) / 2, 1e-12);
    ck_assert_int_eq(stable_entropy(NULL, &(double){0}), STABLE_ERR_ARGUMENT);
}
END_TEST

/* Against the integral of -log pdf(quantile(p)), by the tanh-sinh rule on each side of `middle`. */
START_TEST(the_entropy_is_the_mean_log_density)
{
    static const double shapes[][2] = {{0.02, 1}, {0.02, 0.3}, {0.06, 0}, {0.3, -0.9},
                                       {0.79, 1}, {0.8, -1},   {1, 1},    {1.999999, 0.5}};
    enum { N = 1601 };
    const double alpha = shapes[_i][0], step = 1.0 / 256;
    /* The scale keeps quantiles from overflowing until their tail is under 1e-10. */
    const stable_params law = {alpha, shapes[_i][1], alpha < 0.1 ? 1e-190 : 1, 0, alpha < 0.5, 0};
    stable_dist *dist = test_dist(law);
    double sum = 0;
    for (int upper = 0; upper < 2; upper++) {
        const double middle = test_eval(dist, upper ? STABLE_SF : STABLE_CDF, 0);
        double y[N], weight[N];
        for (size_t i = 0; i < N; i++) {
            const double t = ((double)i - (N - 1) / 2.0) * step, s = M_PI_2 * sinh(t);
            y[i] = middle / (1 + exp(2 * s));
            weight[i] = middle * step * M_PI_4 * cosh(t) / (cosh(s) * cosh(s));
        }
        test_ok(stable_eval(dist, upper ? STABLE_ISF : STABLE_QUANTILE, N, y, y));
        test_ok(stable_eval(dist, STABLE_LOGPDF, N, y, y));
        for (size_t i = 0; i < N; i++)
            sum -= isfinite(y[i]) ? weight[i] * y[i] : 0;
    }
    stable_dist_destroy(dist);
    ck_assert_double_eq_tol(entropy_of(law), sum, alpha < 0.03 ? 2e-7 : 1e-12 * fmax(1, fabs(sum)));
}
END_TEST

TCase *integrals_case(void)
{
    TCase *tests = tcase_create("integrals");
    tcase_add_loop_test(tests, the_characteristic_function_is_the_definition, 0, 40);
    tcase_add_test(tests, the_characteristic_function_has_its_limits);
    tcase_add_test(tests, the_entropy_has_its_closed_forms);
    tcase_add_loop_test(tests, the_entropy_is_the_mean_log_density, 0, 8);
    return tests;
}
