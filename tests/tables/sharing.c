/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Tables that laws of one shape share. */
#include "config.h"

#include "dist.h"
#include "tests/support/harness.h"
#include "tests/support/laws.h"

#include <math.h>
#include <pthread.h>

enum { POINTS = 200, SHAPES = SCL_RECENT_SHAPES + 3, THREADS = 4 };

static stable_params law_of(int shape, double scale)
{
    return (stable_params){0.4 + 0.13 * shape, 0.3, scale, 3 * scale, shape % 2, 0};
}

static stable_dist *dist_on(stable_ctx *ctx, stable_params law)
{
    stable_dist *dist;
    test_ok(stable_dist_create(ctx, &law, &dist));
    return dist;
}

/* Quantiles, then the density and the upper tail there. */
static void work(stable_ctx *ctx, stable_params law, double y[3][POINTS])
{
    stable_dist *dist = dist_on(ctx, law);
    for (size_t i = 0; i < POINTS; i++)
        y[0][i] = ((double)i + 0.5) / POINTS;
    test_ok(stable_eval(dist, STABLE_QUANTILE, POINTS, y[0], y[0]));
    test_ok(stable_eval(dist, STABLE_PDF, POINTS, y[0], y[1]));
    test_ok(stable_eval(dist, STABLE_LOGSF, POINTS, y[0], y[2]));
    stable_dist_destroy(dist);
}

static bool as_on_a_new_context(stable_ctx *ctx, stable_params law)
{
    double got[3][POINTS], want[3][POINTS];
    stable_ctx *fresh = test_new_ctx();
    work(ctx, law, got);
    work(fresh, law, want);
    stable_ctx_destroy(fresh);
    return test_same_bits(sizeof got / sizeof **got, *got, *want);
}

static bool is_warm(stable_ctx *ctx, stable_params law)
{
    stable_dist *dist = dist_on(ctx, law);
    const bool warm = dist->law.tables->panels[TABLE_DENSITY] != NULL;
    stable_dist_destroy(dist);
    return warm;
}

START_TEST(a_shape_is_kept_while_live_or_recent_and_no_longer)
{
    double y[3][POINTS];
    stable_ctx *ctx = test_new_ctx();
    stable_dist *live = dist_on(ctx, law_of(0, 1));
    for (int shape = 0; shape < SHAPES; shape++)
        work(ctx, law_of(shape, 2), y);
    for (int shape = SHAPES - 1; shape >= 0; shape--) {
        stable_params law = law_of(shape, 5);
        law.form ^= 1;
        ck_assert_int_eq(is_warm(ctx, law), shape == 0 || shape >= SHAPES - SCL_RECENT_SHAPES);
    }
    stable_dist_destroy(live);
    stable_ctx_destroy(ctx);
}
END_TEST

static void *take_turns(void *ctx)
{
    bool same = true;
    for (int i = 0; i < 3 * SHAPES; i++)
        same = same && as_on_a_new_context(ctx, law_of(i * i % (2 * SHAPES) % SHAPES, exp(i - 9)));
    return same ? ctx : NULL;
}

START_TEST(no_result_depends_on_what_ran_before_or_beside)
{
    stable_ctx *ctx = test_new_ctx();
    pthread_t threads[THREADS];
    for (size_t i = 0; i < THREADS; i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, take_turns, ctx), 0);
    for (size_t i = 0; i < THREADS; i++) {
        void *result;
        pthread_join(threads[i], &result);
        ck_assert_ptr_eq(result, ctx);
    }
    stable_ctx_destroy(ctx);
}
END_TEST

/* What a child sees if another thread held the lock at the fork. */
START_TEST(a_lock_that_is_held_for_ever_stops_no_child)
{
    stable_ctx *ctx = test_new_ctx();
    stable_dist *inherited = dist_on(ctx, law_of(1, 1));
    scl_cache *cache = &inherited->backend->shapes;
    cache->locked = true;
    cache->process += 1;
    ck_assert(as_on_a_new_context(ctx, law_of(1, 2)));
    ck_assert(cache->abandoned);
    cache->locked = cache->abandoned = false; /* so that all is freed */
    stable_dist_destroy(inherited);
    stable_ctx_destroy(ctx);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("sharing");
    TCase *tests = tcase_create("tables");
    tcase_set_timeout(tests, 120);
    tcase_add_test(tests, a_shape_is_kept_while_live_or_recent_and_no_longer);
    tcase_add_test(tests, no_result_depends_on_what_ran_before_or_beside);
    tcase_add_test(tests, a_lock_that_is_held_for_ever_stops_no_child);
    suite_add_tcase(suite, tests);
    return suite;
}
