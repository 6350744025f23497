/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The inline elementary functions, against the C library's in long double. */
#include "config.h"

#include "elementary.h"

#include "tests/support/harness.h"
#include "tests/support/laws.h"

#include <float.h>
#include <math.h>

static const struct {
    double most, ulps;
} limits[] = {[EXP] = {750, 1.5}, [EXPM1] = {750, 3}, [LOG] = {1e308, 2},
              [SIN] = {1e9, 2},   [COS] = {1e9, 2},   [ATAN2] = {1e300, 3}};

static long double exact(elementary_fn fn, long double x, long double other)
{
    long double (*const functions[])(long double) = {
        [EXP] = expl, [EXPM1] = expm1l, [LOG] = logl, [SIN] = sinl, [COS] = cosl};
    return fn == ATAN2 ? atan2l(x, other) : functions[fn](x);
}

static void expect(elementary_fn fn, double x, double other)
{
    const long double want = exact(fn, x, other);
    const double got = elementary_value(fn, x, other), near = (double)want;
    const double ulp = nextafter(fabs(near), INFINITY) - fabs(near);
    test_require(test_same_bits(1, &got, &near) || fabsl(got - want) <= limits[fn].ulps * ulp,
                 "function %d of %a and %a is %a, not %a", (int)fn, x, other, got, near);
}

START_TEST(each_keeps_its_error_and_ignores_its_neighbours)
{
    const elementary_fn fn = (elementary_fn)_i;
    test_rng rng = test_seed(1202);
    for (int i = 0; i < 30000; i++) {
        const double x = test_sign(&rng) * (i % 2 ? test_uniform(&rng, 0, 8)
                                                  : test_log_uniform(&rng, 1e-20, limits[fn].most));
        const double other = test_sign(&rng) * test_log_uniform(&rng, 1e-3, 1e3);
        expect(fn, x, other);
        const double beside[2] = {elementary_value(fn, x, 0.1), elementary_value(fn, x, NAN)};
        test_require(fn == ATAN2 || test_same_bits(1, &beside[0], &beside[1]), "%a moved", x);
    }
}
END_TEST

START_TEST(limits_are_right)
{
    static const double ends[] = {0,     DBL_TRUE_MIN, DBL_MIN,  1,  709.78,
                                  745.1, DBL_MAX,      INFINITY, NAN};
    for (size_t i = 0; i < TEST_COUNT(ends); i++) {
        for (int sign = -1; sign <= 1; sign += 2) {
            expect(EXP, sign * ends[i], 1);
            expect(LOG, sign * ends[i], 1);
        }
    }
    expect(ATAN2, 0, -1);
    expect(ATAN2, -0.0, -1);
    expect(ATAN2, 1, 0);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("elementary");
    TCase *tests = tcase_create("AVX2");
    tcase_set_timeout(tests, 60);
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
        tcase_add_loop_test(tests, each_keeps_its_error_and_ignores_its_neighbours, EXP, ATAN2 + 1);
        tcase_add_test(tests, limits_are_right);
    }
    suite_add_tcase(suite, tests);
    return suite;
}
