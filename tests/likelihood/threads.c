/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* One prepared likelihood on many threads. */
#include "tests/support/harness.h"
#include "tests/support/laws.h"

#include <pthread.h>

enum { N = 100000, THREADS = 4, LAWS = 12, TERMS = 5 };

typedef struct {
    stable_likelihood *likelihood;
    uint64_t first; /* the law with which it begins */
    double got[LAWS * TERMS];
} chain;

static void *try_laws(void *argument)
{
    chain *c = argument;
    for (uint64_t i = 0; i < LAWS; i++) {
        const uint64_t index = (c->first + i) % LAWS;
        test_rng rng = test_seed(index);
        const stable_params law = test_law(&rng, 0.3);
        double *got = c->got + index * TERMS;
        if (stable_likelihood_eval(c->likelihood, &law, got, got + 1) != STABLE_OK)
            return NULL;
    }
    return c;
}

/* The handle outlives its context. */
static stable_likelihood *prepare(unsigned threads)
{
    static double x[N];
    stable_dist *dist = test_dist((stable_params){1.2, 0.4, 1, 0, STABLE_S0, 0});
    stable_ctx *ctx = test_new_ctx();
    stable_likelihood *likelihood;
    test_ok(stable_sample(dist, 1, 0, N, x));
    test_ok(stable_ctx_set_threads(ctx, threads));
    test_ok(stable_likelihood_create(ctx, N, x, NULL, &likelihood));
    stable_dist_destroy(dist);
    stable_ctx_destroy(ctx);
    return likelihood;
}

START_TEST(threads_change_no_bit)
{
    chain alone = {.likelihood = prepare(1)}, chains[THREADS];
    ck_assert_ptr_nonnull(try_laws(&alone));
    stable_likelihood *shared = prepare(THREADS);
    pthread_t threads[THREADS];
    for (unsigned i = 0; i < THREADS; i++) {
        chains[i] = (chain){.likelihood = shared, .first = i};
        ck_assert_int_eq(pthread_create(&threads[i], NULL, try_laws, &chains[i]), 0);
    }
    for (unsigned i = 0; i < THREADS; i++) {
        void *done;
        ck_assert(pthread_join(threads[i], &done) == 0 && done);
        ck_assert(test_same_bits(TEST_COUNT(alone.got), alone.got, chains[i].got));
    }
    stable_likelihood_destroy(shared);
    stable_likelihood_destroy(alone.likelihood);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("likelihood on threads");
    TCase *tests = tcase_create("threads");
    tcase_set_timeout(tests, 60);
    tcase_add_test(tests, threads_change_no_bit);
    suite_add_tcase(suite, tests);
    return suite;
}
