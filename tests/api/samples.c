/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Samples: their law, and their stream. */
#include "cases.h"

static const stable_params laws[] = {
    {1, 0.7, 3, 1, 0, 0},     {1 + 1e-13, 0.7, 3, 1, 0, 0}, {1 - 1e-13, -0.7, 0.2, 1, 0, 0},
    {1, -1, 0.2, 0, 0, 0},    {2, 0.7, 3, 1, 0, 0},         {0.15, 0.7, 3, 0, 0, 0},
    {0.15, -1, 0.2, 0, 0, 0}, {1.5, -0.5, 0.2, -4, 0, 0},   {0.7, 1, 3, 0, 0, 0},
};

enum { N = 1 << 16 };
static double first[N], second[N];

/* Requires uniform numbers, by Kolmogorov's statistic on a grid and by the counts in the ends.
 * Sound ones fail less than once in 100,000 tries. */
static void require_uniform(const double *u, const char *what)
{
    enum { BINS = 512 };
    double counts[BINS] = {0}, below = 0;
    for (size_t i = 0; i < N; i++) {
        test_require(u[i] >= 0 && u[i] <= 1, "%s: element %zu is %g", what, i, u[i]);
        counts[(size_t)fmin(u[i] * BINS, BINS - 1)]++;
    }
    const double expected = (double)N / BINS;
    for (size_t bin = 0; bin < BINS; bin++) {
        below += counts[bin] - expected;
        test_require(fabs(below) < 2.5 * sqrt(N), "%s: %g too many up to bin %zu", what, below,
                     bin);
    }
    ck_assert_double_eq_tol(counts[0], expected, 5 * sqrt(expected));
    ck_assert_double_eq_tol(counts[BINS - 1], expected, 5 * sqrt(expected));
}

static void draw_uniform(const stable_dist *dist, uint64_t seed, uint64_t offset, double *u)
{
    test_ok(stable_sample(dist, seed, offset, N, u));
    test_ok(stable_eval(dist, STABLE_CDF, N, u, u));
}

START_TEST(samples_follow_the_cdf)
{
    stable_params law = laws[_i / 2];
    law.form = _i % 2;
    stable_dist *dist = test_dist(law);
    draw_uniform(dist, (uint64_t)_i, 0, first);
    require_uniform(first, "cdf(sample)");
    stable_dist_destroy(dist);
}
END_TEST

/* Every part of the seed and of the offset counts, and neighbours are unrelated. */
START_TEST(streams_are_independent)
{
    static const uint64_t others[][2] = {
        {6, 0}, {7 + (UINT64_C(1) << 32), 0}, {7 + (UINT64_C(1) << 63), 0},
        {7, 1}, {7, UINT64_C(1) << 32},       {7, UINT64_C(1) << 63},
    };
    stable_dist *dist = test_dist(laws[7]);
    draw_uniform(dist, 7, 0, first);
    for (size_t k = 0; k < TEST_COUNT(others); k++) {
        draw_uniform(dist, others[k][0], others[k][1], second);
        for (size_t i = 0; i < N; i++)
            second[i] += (second[i] < first[i]) - first[i];
        require_uniform(second, "the difference of two streams, modulo 1");
    }
    stable_dist_destroy(dist);
}
END_TEST

START_TEST(any_split_gives_one_stream)
{
    enum { LENGTH = 500 };
    static const uint64_t starts[] = {0, (UINT64_C(1) << 32) - 251, (UINT64_C(1) << 53) - 251,
                                      UINT64_MAX - LENGTH};
    stable_dist *dist = test_dist(laws[_i]);
    test_ok(stable_sample(dist, 9, starts[_i], LENGTH, first));
    for (size_t at = 0, n = 1; at < LENGTH; at += n, n++) {
        n = at + n < LENGTH ? n : LENGTH - at;
        second[at + n] = 42;
        test_ok(stable_sample(dist, 9, starts[_i] + at, n, second + at));
        test_require(second[at + n] == 42, "a write past y");
    }
    ck_assert(test_same_bits(LENGTH, first, second));
    stable_dist_destroy(dist);
}
END_TEST

/* Whatever other laws and seeds are drawn from in between, and in any order. */
START_TEST(single_draws_keep_to_their_own_stream)
{
    enum { LENGTH = 12, STREAMS = 8 };
    const stable_params base = {1.5, 0.5, 2, 1, STABLE_S0, 0};
    stable_params variants[STREAMS] = {base, base, base, base, base, base, base, base};
    variants[1].alpha = 1.25, variants[2].beta = 0, variants[3].scale = 3, variants[4].loc = 0;
    variants[5].form = STABLE_S1;
    for (size_t k = 1; k < STREAMS; k++) {
        stable_dist *dists[2] = {test_dist(base), test_dist(variants[k])};
        const uint64_t seeds[2] = {0, k == 6 ? 1 : k == 7 ? 5 : 0};
        for (size_t s = 0; s < 2; s++)
            test_ok(stable_sample(dists[s], seeds[s], 0, LENGTH, first + s * LENGTH));
        for (size_t step = 0; step < 6 * LENGTH; step++) {
            const size_t s = step / 3 % 2, i = step % 17 % LENGTH;
            test_ok(stable_sample(dists[s], seeds[s], i, 1, second));
            test_require(*second == first[s * LENGTH + i], "variant %zu, step %zu", k, step);
        }
        stable_dist_destroy(dists[0]);
        stable_dist_destroy(dists[1]);
    }
}
END_TEST

/* Laws on both sides of each of the transform's cases share a vector. */
START_TEST(a_law_a_point_keeps_the_stream)
{
    enum { LENGTH = 200, LAWS = TEST_COUNT(laws) };
    stable_params params[LENGTH];
    for (size_t i = 0; i < LENGTH; i++)
        params[i] = laws[i % LAWS];
    params[LENGTH - 1].beta = 2;
    test_ok(stable_sample_each(test_ctx(), 4, 1000, LENGTH, params, first));
    ck_assert(isnan(first[LENGTH - 1]));
    for (size_t i = 0; i + 1 < LENGTH; i++) {
        double alone;
        stable_dist *dist = test_dist(params[i]);
        test_ok(stable_sample(dist, 4, 1000 + i, 1, second));
        test_ok(stable_sample_each(test_ctx(), 4, 1000 + i, 1, params + i, &alone));
        test_require(alone == first[i] && fabs(alone - *second) <= 1e-11 * (1 + fabs(alone)),
                     "sample %zu is %.17g, alone %.17g, and %.17g from a dist", i, first[i], alone,
                     *second);
        stable_dist_destroy(dist);
    }
}
END_TEST

/* Philox4x32-10, written apart from the library's. */
static void philox(uint32_t c[4], uint64_t key)
{
    for (uint32_t round = 0; round < 10; round++) {
        const uint64_t a = UINT64_C(0xd2511f53) * c[0], b = UINT64_C(0xcd9e8d57) * c[2];
        c[0] = (uint32_t)(b >> 32) ^ c[1] ^ ((uint32_t)key + round * 0x9e3779b9U);
        c[2] = (uint32_t)(a >> 32) ^ c[3] ^ ((uint32_t)(key >> 32) + round * 0xbb67ae85U);
        c[1] = (uint32_t)b;
        c[3] = (uint32_t)a;
    }
}

static double uniform(const uint32_t words[2])
{
    return ((double)((uint64_t)words[0] << 20 | words[1] >> 12) + 0.5) * 0x1p-52;
}

/* Pins the stream, which users' seeds depend on, to the published generator and transform. */
START_TEST(the_stream_is_philox_through_chambers_mallows_and_stuck)
{
    /* Random123's known answers. */
    uint32_t got[3][4] = {
        {0}, {~0U, ~0U, ~0U, ~0U}, {0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344}};
    static const uint64_t keys[3] = {0, UINT64_MAX, 0x299f31d0a4093822};
    static const uint32_t answers[3][4] = {{0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8},
                                           {0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd},
                                           {0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1}};
    philox(got[_i], keys[_i]);
    ck_assert_mem_eq(got[_i], answers[_i], sizeof *answers);

    const double alpha = 1.5, beta = 0.5, half_pi = 2 * atan(1), skew = beta * tan(half_pi * alpha);
    const uint64_t offset = keys[_i] / 2;
    stable_dist *dist = test_dist((stable_params){alpha, beta, 1, 0, STABLE_S1, 0});
    test_ok(stable_sample(dist, keys[_i], offset, 100, first));
    for (size_t i = 0; i < 100; i++) {
        uint32_t bits[4] = {(uint32_t)(offset + i), (uint32_t)((offset + i) >> 32)};
        philox(bits, keys[_i]);
        const double theta = (bits[1] & 1 ? -half_pi : half_pi) * (1 - uniform(bits));
        const double w = -log(uniform(bits + 2)), angle = alpha * theta + atan(skew);
        const double want = sin(angle) * pow(hypot(1, skew) / cos(theta), 1 / alpha) *
                            pow(cos(theta - angle) / w, 1 / alpha - 1);
        test_require(fabs(first[i] - want) < 1e-12 * (1 + fabs(want)),
                     "sample %zu is %.17g, not %.17g", i, first[i], want);
    }
    stable_dist_destroy(dist);
}
END_TEST

START_TEST(devices_agree_to_rounding)
{
    enum { LENGTH = 2000 };
    test_rng rng = test_seed(200 + (uint64_t)_i);
    const stable_params law = test_law(&rng, 0.1);
    stable_ctx *ctx;
    stable_dist *dist = test_dist(law), *plain;
    test_ok(stable_ctx_create(&ctx));
    test_ok(stable_ctx_choose_device(ctx, "cpu:generic"));
    test_ok(stable_dist_create(ctx, &law, &plain));
    test_ok(stable_sample(dist, UINT64_MAX - 5, UINT64_C(1) << 40, LENGTH, first));
    test_ok(stable_sample(plain, UINT64_MAX - 5, UINT64_C(1) << 40, LENGTH, second));
    /* Where the transform's sine is near 0, it magnifies the rounding of its angle. */
    int magnified = 0;
    for (size_t i = 0; i < LENGTH; i++) {
        const double error = fabs(first[i] - second[i]) / (fabs(second[i]) + 4 * law.scale);
        test_require(error <= 1e-9, LAW_FORMAT ": sample %zu is %.17g, and %.17g in plain C",
                     LAW_FIELDS(law), i, first[i], second[i]);
        magnified += error > 1e-13;
    }
    ck_assert_int_le(magnified, LENGTH / 200);
    stable_dist_destroy(dist);
    stable_dist_destroy(plain);
    stable_ctx_destroy(ctx);
}
END_TEST

START_TEST(samples_keep_to_the_support_and_overflow_to_infinity)
{
    const double beta = _i ? 1 : -1;
    stable_dist *dist = test_dist((stable_params){STABLE_ALPHA_MIN, beta, 1e250, 0, STABLE_S1, 0});
    test_ok(stable_sample(dist, 3, 0, N, first));
    double infinite = 0;
    for (size_t i = 0; i < N; i++) {
        test_require(beta * first[i] > 0, "sample %zu is %g", i, first[i]);
        infinite += isinf(first[i]) != 0;
    }
    const double expected = N * test_eval(dist, _i ? STABLE_SF : STABLE_CDF, beta * DBL_MAX);
    ck_assert_double_eq_tol(infinite, expected, 5 * sqrt(expected));
    stable_dist_destroy(dist);
}
END_TEST

TCase *samples_case(void)
{
    TCase *tests = tcase_create("samples");
    tcase_add_loop_test(tests, samples_follow_the_cdf, 0, 2 * TEST_COUNT(laws));
    tcase_add_test(tests, streams_are_independent);
    tcase_add_loop_test(tests, any_split_gives_one_stream, 0, 4);
    tcase_add_test(tests, single_draws_keep_to_their_own_stream);
    tcase_add_test(tests, a_law_a_point_keeps_the_stream);
    tcase_add_loop_test(tests, the_stream_is_philox_through_chambers_mallows_and_stuck, 0, 3);
    tcase_add_loop_test(tests, devices_agree_to_rounding, 0, 20);
    tcase_add_loop_test(tests, samples_keep_to_the_support_and_overflow_to_infinity, 0, 2);
    return tests;
}
