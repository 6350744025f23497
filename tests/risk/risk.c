/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Sums of laws, the data's own tails, and backtests. */
#include "config.h"

#include "tests/support/harness.h"
#include "tests/support/laws.h"

#include <complex.h>
#include <fenv.h>
#include <gsl/gsl_cdf.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define REFUSES(call, words)                                                                       \
    test_require((call) != STABLE_OK && strstr(stable_last_error(), words), "%s: %s", #call,       \
                 stable_last_error())

/* The log of the characteristic function, by the definition of each form. */
static double complex exponent(stable_params law, double t)
{
    const double size = law.scale * fabs(t), power = pow(size, law.alpha);
    double turn = power * tan(M_PI_2 * law.alpha);
    if (law.alpha == 1)
        turn = -M_2_PI * size * log(law.form == STABLE_S0 ? size : fabs(t));
    else if (law.form == STABLE_S0)
        turn = -size * expm1((law.alpha - 1) * log(size)) / tan(M_PI_2 * (law.alpha - 1));
    return -power + I * (law.loc * t + law.beta * (t < 0 ? -turn : turn));
}

START_TEST(characteristic_functions_multiply)
{
    static const double alphas[] = {0.1, 0.5, 0.999, 1, 1.001, 1.5, 2, 1 - 1e-15, 1 + 1e-12};
    test_rng rng = test_seed(900 + (uint64_t)_i);
    const double alpha = alphas[_i];
    for (int trial = 0; trial < 100; trial++) {
        enum { N = 3 };
        const bool mixed = fabs(alpha - 1) > 1e-6 || alpha == 1; /* else S1 has no digits */
        stable_params laws[N], sum, copies;
        double factors[N];
        for (int i = 0; i < N; i++) {
            laws[i] = (stable_params){alpha,
                                      test_uniform(&rng, -1, 1),
                                      test_log_uniform(&rng, 1e-3, 1e3),
                                      test_uniform(&rng, -1, 1),
                                      mixed && test_sign(&rng) > 0,
                                      0};
            factors[i] = test_sign(&rng) * test_log_uniform(&rng, 0.1, 10);
        }
        const double count = test_log_uniform(&rng, 0.5, 250), t = test_uniform(&rng, 0.2, 2);
        test_ok(stable_params_combine(N, laws, factors, &sum));
        test_ok(stable_params_sum(laws, count, &copies));
        double complex miss = exponent(sum, t / sum.scale);
        for (int i = 0; i < N; i++)
            miss -= exponent(laws[i], factors[i] * t / sum.scale);
        const double complex copies_miss =
            exponent(copies, t / copies.scale) - count * exponent(laws[0], t / copies.scale);
        test_require(sum.form == laws[0].form && copies.form == sum.form && cabs(miss) < 1e-10 &&
                         cabs(copies_miss) < 1e-10,
                     LAW_FORMAT ": off by %g, and %g", LAW_FIELDS(sum), cabs(miss),
                     cabs(copies_miss));
    }
}
END_TEST

START_TEST(sums_keep_their_edges)
{
    stable_params laws[] = {{0.02, 1, 1e-300, 2, STABLE_S0, 0}, {0.02, 1, 1e300, 3, STABLE_S0, 0}};
    stable_params sum;
    test_ok(stable_params_combine(2, laws, NULL, &sum));
    ck_assert_double_eq_tol(sum.scale / 1e300, 1 + 50e-12, 1e-13);
    ck_assert(sum.beta == 1);
    test_ok(stable_params_combine(2, laws, (const double[]){-1, 0}, &sum));
    ck_assert(sum.beta == -1 && sum.scale == 1e-300 && sum.loc == -2);
    test_ok(stable_params_sum(&laws[0], 1, &laws[0]));
    ck_assert(laws[0].scale == 1e-300 && laws[0].loc == 2);

    REFUSES(stable_params_sum(&laws[1], 2, &sum), "the sum's scale");
    REFUSES(stable_params_sum(laws, 0, &sum), "count");
    REFUSES(stable_params_combine(0, NULL, NULL, &sum), "at least one");
    REFUSES(stable_params_combine(2, laws, (const double[]){0, 0}, &sum), "every term");
    REFUSES(stable_params_combine(2, laws, (const double[]){1, NAN}, &sum), "factors[1]");
    laws[1].alpha = 0.5;
    REFUSES(stable_params_combine(2, laws, NULL, &sum), "laws[1] has alpha");
}
END_TEST

static const stable_params CAUCHY = {1, 0, 1, 0, STABLE_S0, 0};

static stable_risk compare(stable_tail tail, size_t horizon, size_t n, const double *x,
                           const double *w, double p)
{
    stable_risk risk;
    test_ok(stable_risk_compare(test_ctx(), &CAUCHY, tail, horizon, n, x, w, 1, &p, &risk));
    return risk;
}

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

START_TEST(the_data_s_tail_is_that_of_its_sorted_copies)
{
    enum { N = 200 };
    test_rng rng = test_seed(950 + (uint64_t)_i);
    double x[N], mirrored[N], w[N], sorted[3 * N];
    size_t total = 0;
    for (size_t i = 0; i < N; i++) {
        x[i] = tan(test_uniform(&rng, -1.57, 1.57));
        x[i] = _i % 3 == 0 ? x[i] : _i % 3 == 1 ? round(x[i]) : 1 + 0x1p-52 * round(x[i]);
        mirrored[i] = -x[i];
        w[i] = floor(test_uniform(&rng, 0, 4));
        for (int k = 0; k < w[i]; k++)
            sorted[total++] = x[i];
    }
    qsort(sorted, total, sizeof *sorted, ascending);
    const double p = test_uniform(&rng, 0.02, 0.98), share = p * (double)total;
    const size_t whole = (size_t)share;
    double sum = (share - (double)whole) * sorted[whole], beyond = 0;
    for (size_t i = 0; i < total; i++) {
        sum += i < whole ? sorted[i] : 0;
        beyond += sorted[i] < tan(M_PI * (p - 0.5));
    }
    const stable_risk got[] = {compare(STABLE_LOWER, 1, N, x, w, p),
                               compare(STABLE_LOWER, 1, total, sorted, NULL, p),
                               compare(STABLE_UPPER, 1, N, mirrored, w, p)};
    for (int k = 0; k < 3; k++) {
        const double side = k == 2 ? -1 : 1;
        ck_assert_double_eq(side * got[k].data_quantile, sorted[whole]);
        ck_assert_double_eq_tol(side * got[k].data_shortfall, sum / share, 1e-11);
        ck_assert_double_eq_tol(side * got[k].quantile, tan(M_PI * (p - 0.5)), 1e-10);
        ck_assert(got[k].beyond == beyond && got[k].expected == share);
    }
}
END_TEST

START_TEST(shares_and_horizons_are_counted_as_stated)
{
    double x[100], w[100];
    for (int i = 0; i < 100; i++) {
        x[i] = i + 1;
        w[i] = 1;
    }
    stable_risk risk = compare(STABLE_LOWER, 1, 100, x, NULL, 0.07);
    ck_assert(risk.data_quantile == 7 && fabs(risk.data_shortfall - 4) < 1e-14);
    risk = compare(STABLE_UPPER, 1, 100, x, NULL, 0.009);
    ck_assert(isnan(risk.data_quantile) && isnan(risk.data_shortfall) && risk.beyond == 65);
    ck_assert(compare(STABLE_LOWER, 1, 2, x, (const double[]){5, 995}, 0.01).data_shortfall == 1.5);
    risk = compare(STABLE_UPPER, 30, 100, x, NULL, 0.5); /* 11-40, 41-70 and 71-100 */
    ck_assert(risk.data_quantile == 1665 && risk.expected == 1.5 && risk.beyond == 3);
    ck_assert_double_eq_tol(compare(STABLE_UPPER, 30, 0, NULL, NULL, 0.25).quantile, 30, 1e-11);
    ck_assert(isnan(compare(STABLE_LOWER, 2, 100, x, w, 0.5).beyond));

    const stable_params dax = {1.741237138, -0.116507236, 0.006036398237, 0.000939102744, 0, 0};
    stable_risk two[2];
    test_ok(stable_risk_compare(test_ctx(), &dax, STABLE_LOWER, 1, 0, NULL, NULL, 2,
                                (const double[]){0.01, 0.001}, two));
    ck_assert_double_eq_tol(two[0].quantile, -0.02937489855, 1e-9);
    ck_assert_double_eq_tol(two[1].shortfall, -0.2313048258, 1e-9);

    REFUSES(stable_risk_compare(test_ctx(), &dax, STABLE_LOWER, 1, 9, x, w, 1, x, two), "p is 1");
    x[3] = NAN;
    REFUSES(stable_risk_compare(test_ctx(), &dax, STABLE_LOWER, 1, 9, x, w, 0, x, two), "data[3]");
    w[2] = -1;
    REFUSES(stable_risk_compare(test_ctx(), &dax, STABLE_LOWER, 1, 9, x, w, 0, x, two), "hts[2]");
}
END_TEST

START_TEST(a_batch_gives_each_law_its_own)
{
    enum { SERIES = 9, LENGTH = 20 };
    test_rng rng = test_seed(970);
    stable_params laws[SERIES];
    size_t starts[SERIES + 1] = {0};
    double x[SERIES * LENGTH], w[SERIES * LENGTH];
    for (size_t i = 0; i < TEST_COUNT(x); i++) {
        x[i] = test_uniform(&rng, -5, 5);
        w[i] = test_uniform(&rng, 0, 2);
    }
    for (size_t k = 0; k < SERIES; k++) {
        laws[k] = test_standard_law(&rng, 0.5);
        starts[k + 1] = starts[k] + LENGTH - k;
    }
    laws[4].alpha = NAN;
    static const double p[] = {0.1, 0.3};
    stable_risk all[SERIES][2], own[2];
    test_ok(stable_risk_compare_many(test_ctx(), SERIES, laws, STABLE_UPPER, 1, starts, x, w, 2, p,
                                     *all));
    for (size_t k = 0; k < SERIES; k++) {
        const stable_status status =
            stable_risk_compare(test_ctx(), &laws[k], STABLE_UPPER, 1, LENGTH - k, x + starts[k],
                                w + starts[k], 2, p, own);
        if (k == 4)
            ck_assert(status != STABLE_OK && isnan(all[k][1].quantile) && all[k][1].p == 0.3);
        else
            ck_assert_mem_eq(own, all[k], sizeof own);
    }
    x[starts[7] + 2] = INFINITY;
    REFUSES(stable_risk_compare_many(test_ctx(), SERIES, laws, STABLE_UPPER, 1, starts, x, w, 2, p,
                                     *all),
            "series 7: data[2]");
}
END_TEST

/* Of `hits` in `all` trials, at the chance p. */
static double loglik(double hits, double all, double p)
{
    return hits * log(p) + (all - hits) * log(1 - p);
}

START_TEST(backtests_are_the_likelihood_ratios)
{
    enum { N = 500 };
    double outcomes[N] = {0}, quantiles[N] = {0};
    static const int hits[] = {10, 11, 12, 100, 200, 201, 300, 400, 450};
    for (size_t k = 0; k < TEST_COUNT(hits); k++)
        outcomes[hits[k]] = -1;
    stable_backtest b;
    test_ok(stable_backtest_start(&b, STABLE_LOWER, 0.01));
    ck_assert(isnan(b.kupiec_p_value) && isnan(b.christoffersen_p_value));
    test_ok(stable_backtest_add(&b, 11, outcomes, quantiles));
    test_ok(stable_backtest_add(&b, N - 11, outcomes + 11, quantiles));
    ck_assert(b.forecasts == N && b.hits == 9 && b.expected == 5 && b.pairs[1][1] == 3);
    const double kupiec = 2 * (loglik(9, N, 9.0 / N) - loglik(9, N, 0.01));
    const double markov =
        2 * (loglik(6, 490, 6.0 / 490) + loglik(3, 9, 3.0 / 9) - loglik(9, 499, 9.0 / 499));
    ck_assert_double_eq_tol(b.kupiec, kupiec, 1e-11);
    ck_assert_double_eq_tol(b.independence, markov, 1e-11);
    ck_assert_double_eq_tol(b.kupiec_p_value, gsl_cdf_chisq_Q(kupiec, 1), 1e-11);
    ck_assert_double_eq_tol(b.independence_p_value, gsl_cdf_chisq_Q(markov, 1), 1e-14);
    ck_assert_double_eq_tol(b.christoffersen_p_value, gsl_cdf_chisq_Q(kupiec + markov, 2), 1e-14);

    outcomes[11] = NAN;
    test_ok(stable_backtest_start(&b, STABLE_UPPER, 0.01));
    test_ok(stable_backtest_add(&b, N, quantiles, outcomes));
    ck_assert(b.forecasts == N - 1 && b.hits == 8 && b.pairs[1][1] == 1);
    test_ok(stable_backtest_start(&b, STABLE_UPPER, 0.01));
    test_ok(stable_backtest_add(&b, N, quantiles, quantiles));
    ck_assert(b.hits == 0 && b.independence_p_value == 1);
    ck_assert_double_eq_tol(b.kupiec, -2 * N * log(0.99), 1e-11);
    REFUSES(stable_backtest_start(&b, STABLE_LOWER, 0), "p is 0");
    REFUSES(stable_backtest_add(&(stable_backtest){0}, 0, NULL, NULL), "start");
}
END_TEST

/* Every call, with a shortfall that needs subnormal numbers on its way. */
static void call_all(double results[5])
{
    static const stable_params gauss = {2, 0, 1, 0, STABLE_S0, 0}, law = {1.1, 0.3, 3, 1, 0, 0};
    static const double p[] = {1e-20, 0.7}, x[] = {0.1, 0.7, -0.3};
    stable_params sum;
    stable_risk risks[2];
    stable_backtest b;
    test_ok(stable_params_sum(&law, 7, &sum));
    test_ok(stable_params_combine(1, &sum, x, &sum));
    test_ok(stable_risk_compare(test_ctx(), &gauss, STABLE_LOWER, 1, 3, x, NULL, 2, p, risks));
    test_ok(stable_backtest_start(&b, STABLE_LOWER, 0.3));
    test_ok(stable_backtest_add(&b, 2, x, x + 1));
    stable_dist *dist = test_dist(gauss);
    test_ok(stable_shortfall(dist, STABLE_LOWER, 1, p, results));
    stable_dist_destroy(dist);
    results[1] = risks[1].data_shortfall;
    results[2] = sum.loc;
    results[3] = b.kupiec;
    results[4] = b.christoffersen_p_value;
}

START_TEST(the_caller_s_floating_point_mode_changes_nothing)
{
    double usual[5], got[5];
    feclearexcept(FE_ALL_EXCEPT);
    call_all(usual);
    ck_assert(!fetestexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW));
    ck_assert_double_eq_tol(usual[0], -13.248243100, 1e-6);
    fenv_t before;
    fegetenv(&before);
    fesetround(FE_DOWNWARD);
#ifdef __x86_64__
    __builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() | 0x8040); /* flush subnormals to zero */
#endif
    call_all(got);
    fesetenv(&before);
    ck_assert(test_same_bits(5, usual, got));
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("risk");
    TCase *tests = tcase_create("risk");
    tcase_add_loop_test(tests, characteristic_functions_multiply, 0, 9);
    tcase_add_test(tests, sums_keep_their_edges);
    tcase_add_loop_test(tests, the_data_s_tail_is_that_of_its_sorted_copies, 0, 12);
    tcase_add_test(tests, shares_and_horizons_are_counted_as_stated);
    tcase_add_test(tests, a_batch_gives_each_law_its_own);
    tcase_add_test(tests, backtests_are_the_likelihood_ratios);
    tcase_add_test(tests, the_caller_s_floating_point_mode_changes_nothing);
    suite_add_tcase(suite, tests);
    return suite;
}
