/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The calls on floats. These use no double on the device, so they run on one that has none.
 * STABLE_TEST_FLOAT_LAWS sets the number of random laws, each of which is tried at 11,000 points.
 */
#include "config.h"

#include "cases.h"
#include "tools/reference/floats.h"

static stable_ctx *peer_ctx(void)
{
    stable_ctx *ctx;
    test_ok(stable_ctx_create(&ctx));
    test_ok(stable_ctx_choose_device(ctx, test_on_opencl() ? "cpu" : test_device()));
    return ctx;
}

static void require_bound(const stable_params *law, uint64_t seed)
{
    stable_ctx *peer = peer_ctx();
    float_score worst = {0};
    test_ok(reference_score_floats(test_ctx(), peer, law, seed, 1000, &worst));
    stable_ctx_destroy(peer);
    test_require(worst.share <= 1,
                 "function %d of " LAW_FORMAT " at %.9g is %.9g, not %.9g: %g times the bound",
                 worst.fn, LAW_FIELDS(*law), worst.argument, worst.got, worst.want, worst.share);
}

/* Narrow peaks far from 0, laws past a float's range, and edges of the support. */
static const stable_params hard_laws[] = {{2, 0, 1e-3, 100.3, STABLE_S0, 0},
                                          {2, 0, 1e-20, 1.4e-19, STABLE_S0, 0},
                                          {1.5, 0.5, 1e-300, 1, STABLE_S1, 0},
                                          {0.7, -0.2, 1e300, -1e299, STABLE_S0, 0},
                                          {0.02, 1, 1e-200, 0, STABLE_S1, 0},
                                          {0.02, 0.3, 1, 0, STABLE_S1, 0},
                                          {0.9, 1, 1, 0, STABLE_S1, 0},
                                          {1, -1, 1e-42, 0, STABLE_S1, 0},
                                          {1 - 1e-6, 1, 1, 0, STABLE_S1, 0},
                                          {0.1, 1, 1, 0.15838444032453627, STABLE_S0, 0},
                                          {0.05, 0.7, 3, 0.1652735843316987, STABLE_S0, 0},
                                          {0.14126411397937161, -1, 1, 0, STABLE_S0, 0},
                                          {1.2, 0, 1e37, 3.3e38, STABLE_S0, 0}};

START_TEST(hard_laws_keep_the_bound)
{
    require_bound(&hard_laws[_i], (uint64_t)_i);
}
END_TEST

START_TEST(random_laws_keep_the_bound)
{
    test_rng rng = test_seed(600 + (uint64_t)_i);
    stable_params law = (_i % 4 ? test_law : test_standard_law)(&rng, STABLE_ALPHA_MIN);
    if (_i % 4 == 1) {
        law.scale = test_log_uniform(&rng, 1e-45, 1e40);
        law.loc = test_sign(&rng) * law.scale * test_log_uniform(&rng, 1e-3, 1e9);
    }
    require_bound(&law, (uint64_t)test_uniform(&rng, 0, 4e9));
}
END_TEST

/* The counts beyond the quantiles from 1e-1 to 1e-5, on each side. */
START_TEST(samples_follow_the_cdf_in_both_far_tails)
{
    static const stable_params laws[] = {{0.3, 0.6, 2, 0, STABLE_S1, 0},
                                         {0.6, 1, 1, 0, STABLE_S1, 0},
                                         {1, -1, 1, 0, STABLE_S0, 0},
                                         {1.5, 1, 3, 1, STABLE_S0, 0},
                                         {2, 0, 1, 0, STABLE_S0, 0}};
    enum { N = 1 << 21 };
    static float y[N];
    stable_dist *dist = test_dist(laws[_i]);
    test_ok(stable_samplef(dist, 11, 0, N, y));
    for (int k = 2; k < 12; k++) {
        const bool upper = k % 2;
        float edge = powf(10, -floorf((float)k / 2));
        const double expected = (double)edge * N;
        test_ok(stable_evalf(dist, upper ? STABLE_ISF : STABLE_QUANTILE, 1, &edge, &edge));
        size_t count = 0;
        for (size_t i = 0; i < N; i++)
            count += upper ? !(y[i] <= edge) : y[i] < edge;
        ck_assert_double_eq_tol((double)count, expected, 4.5 * sqrt(expected));
    }
    stable_dist_destroy(dist);
}
END_TEST

/* The factor that passes 0 must not lose them, or a small alpha would magnify the loss. */
START_TEST(samples_near_the_peak_keep_their_digits)
{
    enum { N = 20000 };
    static float got[N];
    static double want[N];
    const stable_params law = {0.3, 0.4 * _i, 1, 0, STABLE_S1, 0};
    stable_ctx *peer = peer_ctx();
    stable_dist *floats = test_dist(law), *doubles;
    test_ok(stable_dist_create(peer, &law, &doubles));
    test_ok(stable_samplef(floats, 3, 0, N, got));
    test_ok(stable_sample(doubles, 3, 0, N, want));
    for (size_t i = 0; i < N; i++)
        test_require(fabs(got[i] / want[i] - 1) < 2e-5, "sample %zu is %.9g, not %.9g", i, got[i],
                     want[i]);
    stable_dist_destroy(floats);
    stable_dist_destroy(doubles);
    stable_ctx_destroy(peer);
}
END_TEST

START_TEST(splits_strides_and_working_in_place_change_no_bit)
{
    enum { N = 70001, CUT = 4099 };
    static float x[N], want[N], got[2 * N];
    stable_params law = {1.25, 0.5, 2, -1, STABLE_S1, 0};
    const stable_laws laws = {{&law.alpha, 0, 0, 0},
                              {&law.beta, 0, 0, 0},
                              {&law.scale, 0, 0, 0},
                              {&law.loc, 0, 0, 0},
                              law.form,
                              0};
    const stable_array every_other = {got, 2 * sizeof *got, STABLE_FLOAT, 0};
    stable_dist *dist = test_dist(law);
    test_ok(stable_samplef(dist, 5, 9, N, x));
    test_ok(stable_evalf(dist, STABLE_CDF, N, x, want));

    test_ok(stable_samplef(dist, 5, 9 + CUT, N - CUT, got + CUT));
    test_ok(stable_samplef(dist, 5, 9, CUT, got));
    test_ok(stable_evalf(dist, STABLE_CDF, 1, got, got));
    test_ok(stable_evalf(dist, STABLE_CDF, N - 1, got + 1, got + 1));
    for (size_t i = 0; i < N; i++)
        test_require(got[i] == want[i] && got[N + i] == 0, "element %zu, in parts", i);

    test_ok(stable_sample_strided(test_ctx(), 5, 9, N, &laws, &every_other));
    test_ok(stable_eval_strided(test_ctx(), STABLE_CDF, N, &laws, &every_other, &every_other));
    for (size_t i = 0; i < N; i++)
        test_require(got[2 * i] == want[i], "element %zu, strided", i);

    ck_assert_int_eq(stable_evalf(dist, STABLE_PDF, 1, NULL, got), STABLE_ERR_ARGUMENT);
    ck_assert_int_eq(stable_samplef(dist, 0, 0, 1, NULL), STABLE_ERR_ARGUMENT);
    test_ok(stable_evalf(dist, STABLE_PDF, 0, NULL, NULL));
    stable_dist_destroy(dist);
}
END_TEST

Suite *test_suite(void)
{
    const char *laws = getenv("STABLE_TEST_FLOAT_LAWS");
    Suite *suite = suite_create("floats");
    TCase *tests = tcase_create("floats");
    tcase_add_loop_test(tests, hard_laws_keep_the_bound, 0, TEST_COUNT(hard_laws));
    tcase_add_loop_test(tests, random_laws_keep_the_bound, 0,
                        laws ? (int)strtol(laws, NULL, 10) : 16);
    tcase_add_loop_test(tests, samples_follow_the_cdf_in_both_far_tails, 0, 5);
    tcase_add_loop_test(tests, samples_near_the_peak_keep_their_digits, 0, 2);
    tcase_add_test(tests, splits_strides_and_working_in_place_change_no_bit);
    suite_add_tcase(suite, tests);
    return suite;
}
