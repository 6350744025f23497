/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The prepared likelihood, against the sum over all points. */
#include "tests/support/harness.h"
#include "tests/support/laws.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST = 20000, TERMS = 5 };

typedef struct {
    size_t n;
    double *x, *weights;
} series;

static double values[MOST], factors[MOST];

static series draw(stable_params law, uint64_t seed, size_t n)
{
    stable_dist *dist = test_dist(law);
    test_ok(stable_sample(dist, seed, 0, n, values));
    stable_dist_destroy(dist);
    for (size_t i = 0; i < n; i++)
        values[i] = isfinite(values[i]) ? values[i] : law.loc;
    return (series){n, values, NULL};
}

static stable_likelihood *prepare(series data)
{
    stable_likelihood *likelihood;
    test_ok(stable_likelihood_create(test_ctx(), data.n, data.x, data.weights, &likelihood));
    return likelihood;
}

/* stable_loglik(), and the header's bounds. The value's is a twentieth of that for great terms. */
static void sum_all(series data, stable_params law, double want[TERMS], double bound[TERMS])
{
    static stable_gradient at[MOST];
    stable_dist *dist = test_dist(law);
    test_ok(stable_loglik(dist, data.n, data.x, data.weights, want, want + 1));
    test_ok(stable_grad(dist, data.n, data.x, at));
    stable_dist_destroy(dist);
    memset(bound, 0, TERMS * sizeof *bound);
    /* In S1 the shape moves the law, which magnifies the rounding of the slope in both sums. */
    const double drift = law.form == STABLE_S1 && law.alpha != 1 ? 1 / fabs(law.alpha - 1) : 0;
    for (size_t i = 0; i < data.n; i++) {
        const double weight = data.weights ? data.weights[i] : 1;
        const double term[TERMS] = {at[i].logpdf / (fabs(at[i].logpdf) < 1e3 ? 20 : 1), at[i].alpha,
                                    at[i].beta, at[i].scale, at[i].loc};
        bound[1] += 1e-13 * weight * fabs(law.beta) * drift * drift;
        bound[2] += 1e-13 * weight * drift;
        for (size_t k = 0; weight > 0 && k < TERMS; k++)
            bound[k] +=
                (k ? 1e-9 : 1e-12) * weight * fmax(k > 2 ? 1 / law.scale : 1, fabs(term[k]));
    }
}

static void compare(stable_likelihood *likelihood, series data, stable_params law)
{
    double want[TERMS], bound[TERMS], got[TERMS + 1];
    sum_all(data, law, want, bound);
    test_ok(stable_likelihood_eval(likelihood, &law, got, got + 1));
    test_ok(stable_likelihood_eval(likelihood, &law, got + TERMS, NULL));
    for (size_t i = 0; i <= TERMS; i++) {
        const size_t k = i % TERMS;
        const double right = k > 0 && want[0] == -INFINITY ? NAN : want[k];
        test_require(isfinite(right) ? fabs(got[i] - right) <= bound[k] : !isfinite(got[i]),
                     "term %zu of %zu points under " LAW_FORMAT " is %.17g, not %.17g within %g", i,
                     data.n, LAW_FIELDS(law), got[i], right, bound[k]);
        test_require(k > 0 || isfinite(right) || got[i] == right, "log L is %g", got[i]);
    }
}

/* Data as it comes: rounded, in two clusters, far from 0, with stray values, with weights. */
static void roughen(test_rng *rng, stable_params law, series *data)
{
    const int kind = (int)test_uniform(rng, 0, 8), weighting = (int)test_uniform(rng, 0, 4);
    const double tick = law.scale * test_log_uniform(rng, 1e-3, 3);
    const double gap = law.scale * test_log_uniform(rng, 1, 1e12);
    for (size_t i = 0; i < data->n; i++) {
        double *x = &data->x[i];
        if (kind == 0 && fabs(*x / tick) < 1e15)
            *x = tick * round(*x / tick);
        if (kind == 1 || (kind == 2 && i % 3 == 0))
            *x += gap;
        if (kind == 3 && i % 100 == 0)
            *x = test_sign(rng) * test_log_uniform(rng, 1e-300, 1e300);
        if (kind == 4 && i % 4 != 0)
            *x = law.loc;
        factors[i] = weighting ? floor(test_uniform(rng, 0, 4)) : test_log_uniform(rng, 1e-20, 1e9);
    }
    data->weights = weighting < 2 ? factors : NULL;
}

/* The data's own law, one near it, or any other: on a value, or at any scale and place. */
static stable_params rival(test_rng *rng, stable_params own, series data, int kind)
{
    stable_params law = kind < 2 ? own : test_law(rng, STABLE_ALPHA_MIN);
    if (kind == 1) {
        law.alpha = fmin(2, own.alpha * test_uniform(rng, 1, 1.1));
        law.beta *= test_uniform(rng, 0.9, 1);
    }
    if (kind >= 2 && kind < 6) {
        law.scale = own.scale * (kind < 4 ? test_log_uniform(rng, 0.1, 10)
                                          : test_log_uniform(rng, 1e-30, 1e30));
        law.loc = data.x[(size_t)test_uniform(rng, 0, (double)data.n)];
    }
    if (kind == 3) { /* the peak stays on the data, however far S1's location is */
        law.form = STABLE_S0;
        test_ok(stable_params_convert(&law, STABLE_S1, &law));
    }
    return law;
}

START_TEST(any_law_on_any_data_matches_the_plain_sum)
{
    test_rng rng = test_seed(1500 + (uint64_t)_i);
    for (int round = 0; round < (test_on_opencl() ? 1 : 8); round++) {
        const stable_params own = test_law(&rng, round % 2 ? STABLE_ALPHA_MIN : 0.5);
        const size_t n = (size_t)test_log_uniform(&rng, round == 7 ? 1 : 500, MOST);
        series data = draw(own, (uint64_t)test_uniform(&rng, 0, 1e9), n);
        roughen(&rng, own, &data);
        stable_likelihood *likelihood = prepare(data);
        for (int kind = 0; kind < 7; kind++)
            compare(likelihood, data, rival(&rng, own, data, kind));
        stable_likelihood_destroy(likelihood);
    }
}
END_TEST

static const stable_params usual = {1.5, 0.3, 2, 1, STABLE_S0, 0};

static const stable_params hard_laws[] = {
    {2, 0, 2, 1, STABLE_S0, 0},
    {2, 0, 400, 1, STABLE_S1, 0},
    {2 - 1e-15, 0.5, 2, 1, STABLE_S0, 0},
    {1.5, 1, 2, 1, STABLE_S0, 0},
    {1, -1, 100, 1, STABLE_S0, 0},
    {0.7, 1, 2, 1, STABLE_S1, 0},
    {0.7, 1, 2, -1e5, STABLE_S1, 0},
    {1, 0.5, 2, 1, STABLE_S1, 0},
    {1 + 1e-6, 0.5, 2, 636620, STABLE_S1, 0},
    {1 + 1e-9, 0.5, 2, 636619720, STABLE_S1, 0},
    {STABLE_ALPHA_MIN, 0.5, 2, 1, STABLE_S0, 0},
    {1.5, 0.3, 1e-300, 1, STABLE_S0, 0},
    {1.5, 0.3, DBL_TRUE_MIN, 1, STABLE_S0, 0},
    {1.5, 0.3, DBL_MAX, -DBL_MAX, STABLE_S0, 0},
};

START_TEST(hard_laws_match_the_plain_sum)
{
    const series data = draw(usual, 1, MOST);
    stable_likelihood *likelihood = prepare(data);
    compare(likelihood, data, hard_laws[_i]);
    stable_likelihood_destroy(likelihood);
}
END_TEST

START_TEST(data_may_span_all_doubles)
{
    test_rng rng = test_seed(1501);
    const double limits[][2] = {{DBL_TRUE_MIN, 1e-300}, {1e-320, 1e307}, {1e300, 1.7e308}};
    const series data = {3000, values, NULL};
    for (size_t i = 0; i < data.n; i++)
        values[i] =
            test_sign(&rng) * exp(test_uniform(&rng, log(limits[_i][0]), log(limits[_i][1])));
    stable_likelihood *likelihood = prepare(data);
    for (size_t i = 0; i < 3; i++)
        compare(likelihood, data, (stable_params){0.3, 0.5, fabs(values[i]), values[i + 1], 1, 0});
    stable_likelihood_destroy(likelihood);
}
END_TEST

START_TEST(a_result_does_not_depend_on_earlier_laws)
{
    const series data = draw(usual, 2, MOST);
    stable_likelihood *likelihood = prepare(data);
    double before[TERMS], after[TERMS];
    test_ok(stable_likelihood_eval(likelihood, &usual, before, before + 1));
    memset(values, 0, sizeof values); /* the handle has its own copy */
    for (size_t i = 0; i < TEST_COUNT(hard_laws); i++)
        test_ok(stable_likelihood_eval(likelihood, &hard_laws[i], after, after + 1));
    test_ok(stable_likelihood_eval(likelihood, &usual, after, after + 1));
    ck_assert(test_same_bits(TERMS, before, after));
    stable_likelihood_destroy(likelihood);
}
END_TEST

START_TEST(no_data_has_a_likelihood_of_one)
{
    const series empty[] = {{0, NULL, NULL}, {2, (double[]){NAN, 1}, (double[]){0, 0}}};
    stable_likelihood *likelihood = prepare(empty[_i]);
    double got[TERMS] = {1, 1, 1, 1, 1};
    test_ok(stable_likelihood_eval(likelihood, &usual, got, got + 1));
    ck_assert(test_same_bits(TERMS, got, (double[TERMS]){0}));
    stable_likelihood_destroy(likelihood);
}
END_TEST

static void refused(const double x[2], const double *weights, stable_status want, const char *word)
{
    stable_likelihood *likelihood = (stable_likelihood *)values;
    ck_assert_int_eq(stable_likelihood_create(test_ctx(), 2, x, weights, &likelihood), want);
    ck_assert_ptr_null(likelihood);
    test_require(strstr(stable_last_error(), word), "%s", stable_last_error());
}

START_TEST(bad_arguments_are_named)
{
    double x[] = {1, 2}, loglik;
    refused((double[]){1, NAN}, NULL, STABLE_ERR_DATA, "index 1");
    refused((double[]){INFINITY, 1}, NULL, STABLE_ERR_DATA, "index 0");
    refused(x, (double[]){1, -1}, STABLE_ERR_ARGUMENT, "index 1");
    refused(x, (double[]){DBL_MAX, DBL_MAX}, STABLE_ERR_ARGUMENT, "weights");
    refused(NULL, NULL, STABLE_ERR_ARGUMENT, "x is NULL");
    stable_likelihood *likelihood = prepare((series){2, x, NULL});
    const stable_params invalid = {2.5, 0, 1, 0, STABLE_S0, 0};
    ck_assert_int_eq(stable_likelihood_eval(likelihood, &invalid, &loglik, NULL),
                     STABLE_ERR_ARGUMENT);
    ck_assert_int_eq(stable_likelihood_eval(likelihood, NULL, &loglik, NULL), STABLE_ERR_ARGUMENT);
    ck_assert_int_eq(stable_likelihood_eval(likelihood, &usual, NULL, NULL), STABLE_ERR_ARGUMENT);
    ck_assert_int_eq(stable_likelihood_eval(NULL, &usual, &loglik, NULL), STABLE_ERR_ARGUMENT);
    stable_likelihood_destroy(likelihood);
    stable_likelihood_destroy(NULL);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("likelihood");
    TCase *tests = tcase_create("likelihood");
    tcase_set_timeout(tests, 60);
    tcase_add_loop_test(tests, any_law_on_any_data_matches_the_plain_sum, 0, 8);
    tcase_add_loop_test(tests, hard_laws_match_the_plain_sum, 0, TEST_COUNT(hard_laws));
    tcase_add_loop_test(tests, data_may_span_all_doubles, 0, 3);
    tcase_add_test(tests, a_result_does_not_depend_on_earlier_laws);
    tcase_add_loop_test(tests, no_data_has_a_likelihood_of_one, 0, 2);
    tcase_add_test(tests, bad_arguments_are_named);
    suite_add_tcase(suite, tests);
    return suite;
}
