/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The library's threads change no result, and the caller's threads may share its handles. */
#include "config.h"

#include "workload.h"

#include <pthread.h>

enum { THREADS = 4, POINTS = 500 };

static uint64_t hash_alone(size_t n)
{
    uint64_t hash;
    stable_dist *dist = test_dist(WORKLOAD_LAW);
    test_ok(run_workload(test_ctx(), dist, n, &hash));
    stable_dist_destroy(dist);
    return hash;
}

START_TEST(the_thread_count_changes_no_bit)
{
    static const unsigned counts[] = {2, 7, 0};
    test_ok(stable_ctx_set_threads(test_ctx(), 1));
    const uint64_t want = hash_alone(WORKLOAD_LARGE);
    for (size_t i = 0; i < TEST_COUNT(counts); i++) {
        test_ok(stable_ctx_set_threads(test_ctx(), counts[i]));
        ck_assert_uint_eq(hash_alone(WORKLOAD_LARGE), want);
    }
}
END_TEST

typedef struct {
    stable_ctx *ctx;
    stable_dist *dist;
    pthread_barrier_t *start;
    uint64_t hash;
    unsigned index;
    bool ok;
} worker;

/* Starts the threads together, and requires success and the given hash of each. */
static void run_workers(void *(*body)(void *), worker model, uint64_t hash)
{
    pthread_barrier_t start;
    pthread_t ids[THREADS];
    worker workers[THREADS];
    pthread_barrier_init(&start, NULL, THREADS);
    model.start = &start;
    for (unsigned i = 0; i < THREADS; i++) {
        workers[i] = model;
        workers[i].index = i;
        ck_assert_int_eq(pthread_create(&ids[i], NULL, body, &workers[i]), 0);
    }
    for (unsigned i = 0; i < THREADS; i++)
        pthread_join(ids[i], NULL);
    pthread_barrier_destroy(&start);
    for (unsigned i = 0; i < THREADS; i++)
        ck_assert_msg(workers[i].ok && workers[i].hash == hash, "thread %u went wrong", i);
}

static void *use_shared_dist(void *argument)
{
    worker *w = argument;
    pthread_barrier_wait(w->start);
    w->ok = run_workload(w->ctx, w->dist, POINTS, &w->hash) == STABLE_OK;
    return NULL;
}

START_TEST(threads_race_to_build_one_law)
{
    const uint64_t want = hash_alone(POINTS);
    for (int round = 0; round < 3; round++) {
        stable_dist *dist = test_dist(WORKLOAD_LAW);
        run_workers(use_shared_dist, (worker){.ctx = test_ctx(), .dist = dist}, want);
        stable_dist_destroy(dist);
    }
}
END_TEST

static void *use_shared_context(void *argument)
{
    worker *w = argument;
    pthread_barrier_wait(w->start);
    w->ok = stable_ctx_set_threads(w->ctx, w->index) == STABLE_OK &&
            stable_ctx_choose_device(w->ctx, test_device()) == STABLE_OK &&
            *stable_ctx_device_name(w->ctx) &&
            stable_dist_create(w->ctx, &WORKLOAD_LAW, &w->dist) == STABLE_OK &&
            run_workload(w->ctx, w->dist, POINTS, &w->hash) == STABLE_OK;
    pthread_barrier_wait(w->start);
    if (w->index == 0) /* so that any thread may hold the last reference */
        stable_ctx_destroy(w->ctx);
    stable_dist_destroy(w->dist);
    return NULL;
}

START_TEST(threads_share_a_context_to_its_end)
{
    run_workers(use_shared_context, (worker){.ctx = test_new_ctx()}, hash_alone(POINTS));
}
END_TEST

static void *fail_in_own_way(void *argument)
{
    worker *w = argument;
    const char value[] = {(char)('4' + w->index), '.', '5', '\0'};
    w->ok = *stable_last_error() == '\0' &&
            stable_dist_create(w->ctx, &(stable_params){.alpha = 4.5 + w->index, .scale = 1},
                               &w->dist) == STABLE_ERR_ARGUMENT;
    pthread_barrier_wait(w->start);
    w->ok = w->ok && stable_dist_create(w->ctx, &WORKLOAD_LAW, &w->dist) == STABLE_OK &&
            strstr(stable_last_error(), value);
    stable_dist_destroy(w->dist);
    return NULL;
}

START_TEST(each_thread_has_its_own_last_error)
{
    ck_assert_int_eq(stable_ctx_create(NULL), STABLE_ERR_ARGUMENT);
    run_workers(fail_in_own_way, (worker){.ctx = test_ctx()}, 0);
    ck_assert_ptr_nonnull(strstr(stable_last_error(), "ctx is NULL"));
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("threads");
    TCase *tests = tcase_create("threads");
    tcase_add_test(tests, the_thread_count_changes_no_bit);
    tcase_add_test(tests, threads_race_to_build_one_law);
    tcase_add_test(tests, threads_share_a_context_to_its_end);
    tcase_add_test(tests, each_thread_has_its_own_last_error);
    suite_add_tcase(suite, tests);
    return suite;
}
