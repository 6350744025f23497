/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Gradients of the log density and of the tails, and the log-likelihood. */
#include "cases.h"
#include "tests/support/data.h"

#include <stdio.h>

static const char *const names[GRADIENT_SIZE] = {"logpdf", "alpha", "beta", "scale", "loc", "x"};

/* The columns of gradients.tsv and tail-gradients.tsv, after the region. */
enum { FORM, ALPHA, BETA, X, LOGPDF, D_ALPHA, D_BETA, D_X, COLUMNS };

/* Relative, or absolute below 1. */
static double error_of(double got, double want)
{
    if (isnan(want) || isnan(got))
        return isnan(want) && isnan(got) ? 0 : INFINITY;
    return fabs(got - want) / fmax(1, fabs(want));
}

/* Returns the worst error at a row, for its law stretched by a power of two, which rounds nothing.
 */
static double score(stable_fn fn, const double *row, const stable_params *law,
                    const stable_dist *dist)
{
    const double s = law->scale, x = s * row[X], slope = row[D_X], per_length = fn == STABLE_LOGPDF;
    const double drift = (law->form == STABLE_S1 && law->alpha == 1) * law->beta / asin(1);
    const double want[GRADIENT_SIZE] = {row[LOGPDF] - per_length * log(s),
                                        row[D_ALPHA],
                                        row[D_BETA],
                                        -(per_length + slope * (row[X] + drift)) / s,
                                        -slope / s,
                                        slope / s};
    stable_gradient both[2];
    test_ok(stable_grad_of(dist, fn, 1, &x, &both[0]));
    test_ok(stable_grad_of_each(test_ctx(), fn, 1, law, &x, &both[1]));
    double got[2 * GRADIENT_SIZE], worst = 0;
    memcpy(got, both, sizeof got);
    for (size_t i = 0; i < 2 * GRADIENT_SIZE; i++) {
        const size_t k = i % GRADIENT_SIZE;
        const double error = error_of(got[i], want[k]);
        if (error > 1e-9)
            printf("%s%s of " LAW_FORMAT " at %.17g is %.13g, not %.13g\n", names[k],
                   i == k ? "" : " (each)", LAW_FIELDS(*law), x, got[i], want[k]);
        worst = fmax(worst, error);
    }
    return worst;
}

START_TEST(the_oracle_agrees)
{
    const stable_fn fn = (stable_fn[]){STABLE_LOGPDF, STABLE_LOGCDF, STABLE_LOGSF}[_i];
    FILE *table = test_open_data(fn == STABLE_LOGPDF ? "gradients.tsv" : "tail-gradients.tsv");
    char region[32];
    double row[COLUMNS], worst = 0;
    stable_params law = {0};
    stable_dist *dist = NULL;
    int rows = 0, laws = 0;
    for (; test_read_row(table, region, COLUMNS, row); rows++) {
        if (fn == STABLE_LOGSF) /* the mirror image of logcdf */
            row[BETA] *= -1, row[X] *= -1, row[D_BETA] *= -1, row[D_X] *= -1;
        if (row[ALPHA] != law.alpha || row[BETA] != law.beta || row[FORM] != law.form) {
            const bool shifts = row[FORM] == STABLE_S1 && row[ALPHA] == 1;
            const double scale = shifts || laws++ % 3 ? 1 : 0.25;
            law = (stable_params){row[ALPHA], row[BETA], scale, 0, (int32_t)row[FORM], 0};
            stable_dist_destroy(dist);
            dist = test_dist(law);
        }
        worst = fmax(worst, score(fn, row, &law, dist));
    }
    stable_dist_destroy(dist);
    (void)fclose(table);
    printf("The worst of %d gradients is off by %.1e\n", rows, worst);
    (void)fflush(stdout);
    ck_assert(rows > 0 && worst <= 1e-9);
}
END_TEST

START_TEST(slopes_atop_sharp_peaks_agree)
{
    static const struct {
        double alpha, beta, x, slope, tolerance; /* the oracle gives 8 digits of a slope */
    } cases[] = {{0.3419716917659296, 0, -8.481793140361303e-06, 0.1129329257, 1e-9},
                 {0.05, 0, 0, 0, 0},
                 {0.02, 0, 1e-121, -6.2617725e+76, 1e-7},
                 {0.02, 0.6, -1e-110, 2.4608668e+93, 1e-7},
                 {0.05, 1e-09, 3e-43, 1.8586026e+20, 1e-7},
                 {0.1, 0, -1e-19, 2436552.3, 1e-7},
                 {0.021, 0.99, -1.4e-112, 1.052458e+88, 1e-7}};
    for (size_t i = 0; i < TEST_COUNT(cases); i++) {
        const stable_params law = {cases[i].alpha, cases[i].beta, 1, 0, STABLE_S1, 0};
        stable_dist *dist = test_dist(law);
        stable_gradient g;
        test_ok(stable_grad(dist, 1, &cases[i].x, &g));
        test_require(error_of(g.x, cases[i].slope) <= cases[i].tolerance,
                     "the slope of " LAW_FORMAT " is %.12g", LAW_FIELDS(law), g.x);
        stable_dist_destroy(dist);
    }
}
END_TEST

/* Covers the scale and the location, which the table's standard laws do not. */
START_TEST(differences_of_the_log_density_agree)
{
    static const stable_params laws[] = {{1, 0.6, 3, 2, STABLE_S1, 0},
                                         {1, 0, 0.3, 2, STABLE_S1, 0},
                                         {1, 0.6, 3, 2, STABLE_S0, 0},
                                         {1.4, -0.6, 3, -2, STABLE_S1, 0},
                                         {0.6, 0.3, 5, 1, STABLE_S0, 0}};
    const stable_params law = laws[_i];
    const double h = 1e-5, x = 4;
    stable_dist *dist = test_dist(law);
    stable_gradient g;
    test_ok(stable_grad(dist, 1, &x, &g));
    const double got[] = {g.alpha, g.beta, g.scale, g.loc};
    for (int k = 0; k < 4; k++) {
        stable_params near[2] = {law, law};
        double y[2] = {x, x};
        for (int side = 0; side < 2; side++) {
            stable_params *p = &near[side];
            *(double *[]){&p->alpha, &p->beta, &p->scale, &p->loc}[k] += side ? h : -h;
        }
        test_ok(stable_eval_each(test_ctx(), STABLE_LOGPDF, 2, near, y, y));
        const double want = _i == 0 && k == STABLE_ALPHA ? NAN : (y[1] - y[0]) / (2 * h);
        test_require(error_of(got[k], want) < 1e-7, "%s: %.17g, not %.17g", names[k + 1], got[k],
                     want);
    }
    ck_assert(g.x == -g.loc);
    stable_dist_destroy(dist);
}
END_TEST

START_TEST(there_is_no_gradient_without_density)
{
    const stable_params law = {0.6, 1, 2, 3, STABLE_S1, 0};
    const double x[] = {2, 3, -INFINITY, INFINITY, NAN};
    stable_dist *dist = test_dist(law);
    for (size_t i = 0; i < 2 * TEST_COUNT(x); i++) {
        stable_gradient g;
        test_ok(i % 2 ? stable_grad(dist, 1, &x[i / 2], &g)
                      : stable_grad_each(test_ctx(), 1, &law, &x[i / 2], &g));
        test_require((isnan(x[i / 2]) ? isnan(g.logpdf) : g.logpdf == -INFINITY) &&
                         isnan(g.alpha) && isnan(g.beta) && isnan(g.scale) && isnan(g.loc) &&
                         isnan(g.x),
                     "at %g%s", x[i / 2], i % 2 ? "" : " (each)");
    }
    double sum;
    test_ok(stable_loglik(dist, 2, (const double[]){4, 2}, NULL, &sum, NULL));
    ck_assert(sum == -INFINITY);
    stable_dist_destroy(dist);
}
END_TEST

START_TEST(the_batch_changes_no_bit)
{
    enum { N = 19 };
    test_rng rng = test_seed(500 + (uint64_t)_i);
    stable_params params[N];
    double x[N];
    for (size_t i = 0; i < N; i++)
        params[i] = test_law(&rng, 0.3);
    stable_dist *whole = test_dist(params[0]), *single = test_dist(params[0]);
    draw_points(&rng, whole, N, x);
    stable_gradient want[2][N], got[2][N];
    test_ok(stable_grad(whole, N, x, want[0]));
    test_ok(stable_grad_each(test_ctx(), N, params, x, want[1]));
    for (size_t i = N; i-- > 0;) {
        test_ok(stable_grad(single, 1, &x[i], &got[0][i]));
        test_ok(stable_grad_each(test_ctx(), 1, &params[i], &x[i], &got[1][i]));
    }
    ck_assert(test_same_bits(2 * N * GRADIENT_SIZE, (double *)got, (double *)want));
    stable_dist_destroy(whole);
    stable_dist_destroy(single);
}
END_TEST

START_TEST(the_dax_has_its_likelihood_at_a_maximum)
{
    static const double std_error[4] = {0.03861, 0.10639, 0.00014457, 0.00024352};
    stable_dist *dist = test_dist(TEST_DAX_LAW);
    double sum, gradient[4];
    test_ok(stable_loglik(dist, TEST_DAX_COUNT, test_dax(), NULL, &sum, NULL));
    ck_assert_double_eq_tol(sum, TEST_DAX_LOGLIK, 2e-9);
    test_ok(stable_loglik(dist, TEST_DAX_COUNT, test_dax(), NULL, &sum, gradient));
    ck_assert_double_eq_tol(sum, TEST_DAX_LOGLIK, 2e-9);
    for (int k = 0; k < 4; k++)
        ck_assert_double_eq_tol(gradient[k] * std_error[k], 0, 1e-5);
    stable_dist_destroy(dist);
}
END_TEST

START_TEST(the_likelihood_is_the_weighted_sum)
{
    enum { N = 40001 };
    static double x[N], weights[N];
    static stable_gradient g[N];
    test_rng rng = test_seed(600 + (uint64_t)_i);
    stable_params law = test_law(&rng, 0.3);
    if (law.alpha != 1 && fabs(law.alpha - 1) < 0.01) /* in S1 the rounding of x would dominate */
        law.form = STABLE_S0;
    const size_t n = _i % 2 ? N : (size_t)_i + 3;
    stable_dist *dist = test_dist(law);
    test_ok(stable_sample(dist, 1, 0, n, x));
    for (size_t i = 0; i < n; i++)
        weights[i] = test_uniform(&rng, 0, 3);
    x[1] = NAN, weights[1] = 0; /* left out */
    test_ok(stable_grad(dist, n, x, g));

    double got[6];
    test_ok(stable_loglik(dist, n, x, weights, &got[0], &got[1]));
    test_ok(stable_loglik(dist, n, x, weights, &got[5], NULL));
    for (size_t k = 0; k < 6; k++) {
        double want = 0, size = 0;
        for (size_t i = 0; i < n; i += i ? 1 : 2) {
            const double term[] = {g[i].logpdf, g[i].alpha, g[i].beta, g[i].scale, g[i].loc};
            want += weights[i] * term[k % 5];
            size += weights[i] * (1 + fabs(term[k % 5]));
        }
        test_require(isnan(want) ? isnan(got[k]) : fabs(got[k] - want) <= 1e-12 * size,
                     "%s of " LAW_FORMAT ": %.17g, not %.17g", names[k % 5], LAW_FIELDS(law),
                     got[k], want);
    }
    test_ok(stable_loglik(dist, n, x, NULL, &got[0], NULL));
    ck_assert(isnan(got[0]));
    stable_dist_destroy(dist);
}
END_TEST

TCase *gradients_case(void)
{
    TCase *tests = tcase_create("gradients");
    tcase_add_loop_test(tests, the_oracle_agrees, 0, 3);
    tcase_add_test(tests, slopes_atop_sharp_peaks_agree);
    tcase_add_loop_test(tests, differences_of_the_log_density_agree, 0, 5);
    tcase_add_test(tests, there_is_no_gradient_without_density);
    tcase_add_loop_test(tests, the_batch_changes_no_bit, 0, 4);
    tcase_add_test(tests, the_dax_has_its_likelihood_at_a_maximum);
    tcase_add_loop_test(tests, the_likelihood_is_the_weighted_sum, 0, 6);
    return tests;
}
