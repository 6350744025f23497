/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Values: their special cases, and what they must not depend on. */
#include "cases.h"

static const stable_params laws[] = {
    {1.5, 0.5, 2, -1, STABLE_S0, 0}, {0.6, 1, 0.5, 3, STABLE_S1, 0},
    {1, -0.7, 3, 1, STABLE_S1, 0},   {2, 0, 1, 0, STABLE_S0, 0},
    {0.1, -0.3, 1, 0, STABLE_S1, 0}, {1.2, -1, 1e-3, 0, STABLE_S0, 0},
};

enum { POINTS = 37 };

static void draw_arguments(test_rng *rng, const stable_dist *dist, stable_fn fn, double *x)
{
    if (!takes_probability(fn))
        draw_points(rng, dist, POINTS, x);
    for (size_t i = 0; takes_probability(fn) && i < POINTS; i++)
        x[i] = draw_probability(rng);
    x[5] = NAN;
    x[11] = INFINITY;
}

START_TEST(batch_position_and_history_change_no_bit)
{
    test_rng rng = test_seed(100 + (uint64_t)_i);
    stable_dist *whole = test_dist(laws[_i]), *single = test_dist(laws[_i]);
    for (stable_fn fn = 0; fn <= STABLE_ISF; fn++) {
        double x[POINTS], want[POINTS], got[POINTS + 8];
        draw_arguments(&rng, whole, fn, x);
        test_ok(stable_eval(whole, fn, POINTS, x, want));
        for (size_t i = POINTS; i-- > 0;) /* meets its tables in another order */
            got[i] = test_eval(single, fn, x[i]);
        test_require(test_same_bits(POINTS, got, want), "function %d, a point at a time", fn);

        for (size_t shift = 1; shift < 8; shift++) { /* in place, at each alignment and length */
            const size_t skip = 8 - shift, n = POINTS - 2 * skip;
            memcpy(got + shift, x + skip, n * sizeof *x);
            got[shift - 1] = got[shift + n] = 42;
            test_ok(stable_eval(whole, fn, n, got + shift, got + shift));
            test_require(test_same_bits(n, got + shift, want + skip), "function %d, shifted", fn);
            test_require(got[shift - 1] == 42 && got[shift + n] == 42, "a write outside y");
        }
    }
    stable_dist_destroy(whole);
    stable_dist_destroy(single);
}
END_TEST

START_TEST(neighbouring_laws_change_no_bit)
{
    const stable_fn fn = (stable_fn)_i;
    test_rng rng = test_seed(110 + (uint64_t)_i);
    stable_params params[POINTS];
    double x[POINTS], want[POINTS], got[POINTS];
    for (size_t i = 0; i < POINTS; i++) {
        params[i] = test_law(&rng, STABLE_ALPHA_MIN);
        x[i] = takes_probability(fn)
                   ? draw_probability(&rng)
                   : test_sign(&rng) * params[i].scale * test_log_uniform(&rng, 1e-2, 1e3);
    }
    test_ok(stable_eval_each(test_ctx(), fn, POINTS, params, x, want));
    for (size_t i = 0; i < POINTS; i++) {
        test_ok(stable_eval_each(test_ctx(), fn, 1, &params[i], &x[i], &got[i]));
        test_require(!isnan(got[i]) && test_same_bits(1, &got[i], &want[i]),
                     LAW_FORMAT " at %.17g: %.17g alone, %.17g in a batch", LAW_FIELDS(params[i]),
                     x[i], got[i], want[i]);
    }
    test_ok(stable_eval_each(test_ctx(), fn, POINTS - 3, params + 3, x + 3, x + 3));
    ck_assert(test_same_bits(POINTS - 3, x + 3, want + 3));
}
END_TEST

/* Requires the same exact value of stable_eval() and stable_eval_each(). */
static void expect(const stable_params *law, const stable_dist *dist, stable_fn fn, double x,
                   double want)
{
    double got[2] = {test_eval(dist, fn, x)};
    test_ok(stable_eval_each(test_ctx(), fn, 1, law, &x, &got[1]));
    for (int each = 0; each < 2; each++)
        test_require(isnan(want) ? isnan(got[each]) : got[each] == want,
                     "function %d%s of " LAW_FORMAT " at %g is %.17g, not %g", fn,
                     each ? " (each)" : "", LAW_FIELDS(*law), x, got[each], want);
}

static const double at_left_end[] = {0, -INFINITY, 0, -INFINITY, 1, 0};
static const double at_right_end[] = {0, -INFINITY, 1, 0, 0, -INFINITY};

START_TEST(ends_give_limits_and_nonsense_gives_nan)
{
    const stable_params *law = &laws[_i];
    stable_dist *dist = test_dist(*law);
    for (stable_fn fn = 0; fn < STABLE_QUANTILE; fn++) {
        expect(law, dist, fn, -INFINITY, at_left_end[fn]);
        expect(law, dist, fn, INFINITY, at_right_end[fn]);
        expect(law, dist, fn, NAN, NAN);
    }
    const double least = law->alpha < 1 && law->beta == 1 ? law->loc : -INFINITY;
    expect(law, dist, STABLE_QUANTILE, 0, least);
    expect(law, dist, STABLE_QUANTILE, -0.0, least);
    expect(law, dist, STABLE_QUANTILE, 1, INFINITY);
    expect(law, dist, STABLE_ISF, 0, INFINITY);
    expect(law, dist, STABLE_ISF, 1, least);
    const double outside[] = {NAN, -DBL_TRUE_MIN, 1 + DBL_EPSILON, -INFINITY, INFINITY};
    for (size_t i = 0; i < TEST_COUNT(outside); i++) {
        expect(law, dist, STABLE_QUANTILE, outside[i], NAN);
        expect(law, dist, STABLE_ISF, outside[i], NAN);
    }
    stable_dist_destroy(dist);
}
END_TEST

START_TEST(nothing_lies_beyond_the_support)
{
    const double alphas[] = {STABLE_ALPHA_MIN, 0.5, 0.9, 1 - 1e-9}, beyond[] = {0, 1e-9, 1, 1e300};
    const double beta = _i % 2 ? 1 : -1;
    const stable_params law = {alphas[_i / 2], beta, 3, 2, STABLE_S1, 0};
    stable_dist *dist = test_dist(law);
    for (stable_fn fn = 0; fn < STABLE_QUANTILE; fn++)
        for (size_t i = 0; i < TEST_COUNT(beyond); i++)
            expect(&law, dist, fn, 2 - beta * beyond[i],
                   beta > 0 ? at_left_end[fn] : at_right_end[fn]);
    expect(&law, dist, beta > 0 ? STABLE_QUANTILE : STABLE_ISF, 0, 2);
    stable_dist_destroy(dist);
}
END_TEST

START_TEST(quantiles_overflow_only_when_they_must)
{
    const stable_params wide = {0.5, 0, 1, 0, STABLE_S0, 0}, huge = {1.5, 0, 1e307, 0, 0, 0};
    const stable_params tiny = {0.5, 0, 1e-300, 0, STABLE_S0, 0};
    stable_dist *dists[] = {test_dist(wide), test_dist(huge), test_dist(tiny)};
    expect(&wide, dists[0], STABLE_QUANTILE, 1e-200, -INFINITY);
    expect(&wide, dists[0], STABLE_ISF, 1e-200, INFINITY);
    expect(&huge, dists[1], STABLE_ISF, 1e-9, INFINITY);
    /* The tail is (2 pi x / scale)^(-1/2). */
    const double p = 1e-200, want = 1e100 / (8 * atan(1));
    double each;
    test_ok(stable_eval_each(test_ctx(), STABLE_ISF, 1, &tiny, &p, &each));
    ck_assert_double_eq_tol(each / want, 1, 2 * test_bound(log(p), 1));
    ck_assert_double_eq_tol(test_eval(dists[2], STABLE_ISF, p) / want, 1,
                            2 * test_bound(log(p), 1));
    ck_assert_double_eq_tol(test_eval(dists[2], STABLE_SF, want) / p, 1, test_bound(log(p), 1));
    for (size_t i = 0; i < 3; i++)
        stable_dist_destroy(dists[i]);
}
END_TEST

START_TEST(an_invalid_law_spoils_only_its_own_element)
{
    const stable_params good = {1.3, 0.2, 1, 0, STABLE_S0, 12345};
    const stable_params bad[] = {
        {0, 0, 1, 0, 0, 0},   {0.019, 0, 1, 0, 0, 0},    {2.001, 0, 1, 0, 0, 0},
        {NAN, 0, 1, 0, 0, 0}, {1, -1.001, 1, 0, 0, 0},   {1, NAN, 1, 0, 0, 0},
        {1, 0, 0, 0, 0, 0},   {1, 0, -1, 0, 0, 0},       {1, 0, INFINITY, 0, 0, 0},
        {1, 0, NAN, 0, 0, 0}, {1, 0, 1, INFINITY, 0, 0}, {1, 0, 1, NAN, 0, 0},
        {1, 0, 1, 0, 2, 0},   {1, 0, 1, 0, -1, 0},
    };
    enum { N = 2 * TEST_COUNT(bad) };
    stable_params params[N];
    double x[N], y[N], want;
    stable_gradient gradients[N];
    for (size_t i = 0; i < N; i++) {
        params[i] = i % 2 ? good : bad[i / 2];
        x[i] = 0.3;
    }
    for (stable_fn fn = 0; fn <= STABLE_ISF; fn++) {
        test_ok(stable_eval_each(test_ctx(), fn, 1, &good, x, &want));
        test_ok(stable_eval_each(test_ctx(), fn, N, params, x, y));
        for (size_t i = 0; i < N; i++)
            test_require(i % 2 ? y[i] == want : isnan(y[i]), "function %d, element %zu", fn, i);
    }
    test_ok(stable_grad_each(test_ctx(), N, params, x, gradients));
    for (size_t i = 0; i < N; i++) {
        const stable_gradient *g = &gradients[i];
        const int nans = !!isnan(g->logpdf) + !!isnan(g->alpha) + !!isnan(g->beta) +
                         !!isnan(g->scale) + !!isnan(g->loc) + !!isnan(g->x);
        ck_assert_int_eq(nans, i % 2 ? 0 : GRADIENT_SIZE);
    }
}
END_TEST

START_TEST(empty_calls_succeed)
{
    stable_dist *dist = test_dist(laws[0]);
    double sum = 1, gradient[4] = {1, 1, 1, 1};
    test_ok(stable_eval(dist, STABLE_PDF, 0, NULL, NULL));
    test_ok(stable_eval_each(test_ctx(), STABLE_PDF, 0, NULL, NULL, NULL));
    test_ok(stable_sample(dist, 1, 0, 0, NULL));
    test_ok(stable_shortfall(dist, STABLE_LOWER, 0, NULL, NULL));
    test_ok(stable_grad(dist, 0, NULL, NULL));
    test_ok(stable_grad_each(test_ctx(), 0, NULL, NULL, NULL));
    test_ok(stable_loglik(dist, 0, NULL, NULL, &sum, gradient));
    ck_assert(sum == 0 && test_same_bits(4, gradient, (const double[4]){0}));
    stable_dist_destroy(dist);
}
END_TEST

START_TEST(a_handle_keeps_its_device_and_outlives_its_context)
{
    enum { N = 1000 };
    static double want[N], got[N];
    stable_dist *reference = test_dist(laws[0]), *kept;
    test_ok(stable_sample(reference, 1, 0, N, want));
    test_ok(stable_eval(reference, STABLE_PDF, N, want, want));

    stable_ctx *ctx = test_new_ctx();
    test_ok(stable_ctx_set_threads(ctx, 3));
    test_ok(stable_dist_create(ctx, &laws[0], &kept));
    test_ok(stable_ctx_choose_device(ctx,
                                     strcmp(test_device(), "cpu:generic") ? "cpu:generic" : "cpu"));
    stable_ctx_destroy(ctx);
    test_ok(stable_sample(kept, 1, 0, N, got));
    test_ok(stable_eval(kept, STABLE_PDF, N, got, got));
    ck_assert(test_same_bits(N, got, want));
    stable_dist_destroy(kept);
    stable_dist_destroy(reference);
}
END_TEST

START_TEST(a_symmetric_law_has_its_median_exactly_at_its_location)
{
    static const double alphas[] = {0.02, 0.1, 0.34, 0.5, 0.79, 0.8, 1, 1.3, 1.9, 2};
    for (size_t i = 0; i < 2 * TEST_COUNT(alphas); i++) {
        const double alpha = alphas[i / 2], loc = i % 3 ? 0 : -2.7;
        const stable_params law = {alpha, alpha == 2 ? 0.4 : 0, 1.7, loc, (int32_t)(i % 2), 0};
        stable_dist *dist = test_dist(law);
        for (stable_fn fn = STABLE_CDF; fn <= STABLE_ISF; fn += fn < STABLE_QUANTILE ? 2 : 1) {
            const double x = takes_probability(fn) ? 0.5 : loc, want = x == loc ? 0.5 : loc;
            double each;
            test_ok(stable_eval_each(test_ctx(), fn, 1, &law, &x, &each));
            test_require(test_eval(dist, fn, x) == want && each == want,
                         "function %d of " LAW_FORMAT, (int)fn, LAW_FIELDS(law));
        }
        stable_dist_destroy(dist);
    }
}
END_TEST

/* In the first a spike lies between a panel's nodes; in the second p is on a plateau of the cdf. */
START_TEST(quantiles_beside_a_spike_are_right)
{
    stable_dist *dist =
        test_dist((stable_params){0.02036826493016337, -0.56984319496888, 1, 0, STABLE_S0, 0});
    ck_assert_double_eq_tol(test_eval(dist, STABLE_QUANTILE, 0.7854770481308104), 0.0182380122,
                            1e-10);
    stable_dist_destroy(dist);
    dist = test_dist(
        (stable_params){0.035917131592522022, -4.4760366381814541e-10, 1, 0, STABLE_S1, 0});
    for (int i = -8; i <= 8; i++) {
        const double p = 0.4999999997759603 + i * 0x1p-54;
        ck_assert_double_eq_tol(test_eval(dist, STABLE_SF, test_eval(dist, STABLE_ISF, p)), p,
                                5e-14);
    }
    stable_dist_destroy(dist);
}
END_TEST

TCase *values_case(void)
{
    TCase *tests = tcase_create("values");
    tcase_add_loop_test(tests, batch_position_and_history_change_no_bit, 0, TEST_COUNT(laws));
    tcase_add_loop_test(tests, neighbouring_laws_change_no_bit, 0, FUNCTIONS);
    tcase_add_loop_test(tests, ends_give_limits_and_nonsense_gives_nan, 0, TEST_COUNT(laws));
    tcase_add_loop_test(tests, nothing_lies_beyond_the_support, 0, 8);
    tcase_add_test(tests, quantiles_overflow_only_when_they_must);
    tcase_add_test(tests, an_invalid_law_spoils_only_its_own_element);
    tcase_add_test(tests, a_symmetric_law_has_its_median_exactly_at_its_location);
    tcase_add_test(tests, quantiles_beside_a_spike_are_right);
    tcase_add_test(tests, empty_calls_succeed);
    tcase_add_test(tests, a_handle_keeps_its_device_and_outlives_its_context);
    return tests;
}
