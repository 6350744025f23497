/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Memory and threads: how much the library takes, and what it does when it can get none.
 * The linker's --wrap sends the library's requests through this file. */
#include "config.h"

#include "workload.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>

size_t malloc_usable_size(void *block); /* whose header varies by system */

static atomic_long requests, first_refused = -1, last_refused = -1;
static atomic_long held, most_held; /* bytes */
static atomic_long threads_started, threads_joined, most_helpers;
static sigset_t helpers_mask;
static atomic_bool refuse_threads;

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
void *__real_aligned_alloc(size_t alignment, size_t size);
void __real_free(void *block);
int __real_pthread_create(pthread_t *id, const pthread_attr_t *attributes, void *(*body)(void *),
                          void *argument);
int __real_pthread_join(pthread_t id, void **result);

static bool granted(void)
{
    const long request = atomic_fetch_add(&requests, 1);
    return request < first_refused || request > last_refused;
}

static void *count_in(void *block)
{
    const long size = (long)malloc_usable_size(block), now = atomic_fetch_add(&held, size) + size;
    if (now > most_held)
        most_held = now;
    return block;
}

void *__wrap_malloc(size_t size)
{
    return granted() ? count_in(__real_malloc(size)) : NULL;
}

void *__wrap_calloc(size_t count, size_t size)
{
    return granted() ? count_in(__real_calloc(count, size)) : NULL;
}

void *__wrap_aligned_alloc(size_t alignment, size_t size)
{
    return granted() ? count_in(__real_aligned_alloc(alignment, size)) : NULL;
}

void *__wrap_realloc(void *block, size_t size)
{
    if (!granted())
        return NULL;
    held -= (long)malloc_usable_size(block);
    return count_in(__real_realloc(block, size));
}

void __wrap_free(void *block)
{
    held -= (long)malloc_usable_size(block);
    __real_free(block);
}

int __wrap_pthread_create(pthread_t *id, const pthread_attr_t *attributes, void *(*body)(void *),
                          void *argument)
{
    if (refuse_threads)
        return EAGAIN;
    const long helpers = ++threads_started - threads_joined;
    if (helpers > most_helpers)
        most_helpers = helpers;
    pthread_sigmask(SIG_SETMASK, NULL, &helpers_mask); /* which the new thread inherits */
    return __real_pthread_create(id, attributes, body, argument);
}

int __wrap_pthread_join(pthread_t id, void **result)
{
    threads_joined++;
    return __real_pthread_join(id, result);
}

/* Does what is still to do of making the handles, and runs the workload. */
static stable_status carry_on(stable_ctx **ctx, stable_dist **dist, uint64_t *hash)
{
    stable_status status = *ctx ? STABLE_OK : stable_ctx_create(ctx);
    if (status == STABLE_OK)
        status = stable_ctx_choose_device(*ctx, test_device());
    if (status == STABLE_OK && !*dist)
        status = stable_dist_create(*ctx, &WORKLOAD_LAW, dist);
    return status == STABLE_OK ? run_workload(*ctx, *dist, 3, hash) : status;
}

/* Refuses a span of requests. The library may fail, but must then recover, and leak nothing.
 * Returns whether it failed. */
static bool survive(long first, long last, uint64_t *hash)
{
    stable_ctx *ctx = NULL;
    stable_dist *dist = NULL;
    const long before = held;
    (void)stable_ctx_create(NULL); /* leaves another message */
    requests = 0;
    first_refused = first;
    last_refused = last;
    const stable_status status = carry_on(&ctx, &dist, hash);
    first_refused = last_refused = -1;
    if (status != STABLE_OK) {
        test_require(status == STABLE_ERR_MEMORY && strstr(stable_last_error(), "memory"),
                     "request %ld: status %d, \"%s\"", first, status, stable_last_error());
        test_ok(carry_on(&ctx, &dist, hash));
    }
    stable_dist_destroy(dist);
    stable_ctx_destroy(ctx);
    const long leaked = held - before;
    test_require(leaked == 0, "request %ld: %ld bytes leak", first, leaked);
    return status != STABLE_OK;
}

START_TEST(a_failed_allocation_is_reported_and_loses_nothing)
{
    uint64_t want, got;
    ck_assert(!survive(-1, -1, &want));
    const long total = requests;
    int failures = 0;
    for (long first = 0; first < total; first += 1 + total / 100) {
        failures += survive(first, _i ? total : first, &got);
        test_require(got == want, "refusing request %ld of %ld changed a result", first, total);
    }
    ck_assert_int_gt(failures, 3);
}
END_TEST

START_TEST(threads_keep_to_their_number_and_may_be_refused)
{
    stable_dist *dist = test_dist(WORKLOAD_LAW);
    uint64_t want, got;
    test_ok(stable_ctx_set_threads(test_ctx(), 1));
    test_ok(run_workload(test_ctx(), dist, WORKLOAD_LARGE, &want));
    ck_assert_int_eq(threads_started, 0);
    test_ok(stable_ctx_set_threads(test_ctx(), 3));
    test_ok(run_workload(test_ctx(), dist, WORKLOAD_LARGE, &got));
    ck_assert(threads_started > 0 && threads_joined == threads_started);
    ck_assert_int_eq(most_helpers, 2);
    refuse_threads = true;
    test_ok(run_workload(test_ctx(), dist, WORKLOAD_LARGE, &got));
    ck_assert_uint_eq(got, want);
    stable_dist_destroy(dist);
}
END_TEST

START_TEST(helpers_take_the_signals_of_their_faults_and_no_others)
{
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL};
    static const int others[] = {SIGINT, SIGTERM, SIGALRM, SIGCHLD, SIGUSR1};
    stable_dist *dist = test_dist(WORKLOAD_LAW);
    uint64_t hash;
    test_ok(stable_ctx_set_threads(test_ctx(), 2));
    test_ok(run_workload(test_ctx(), dist, WORKLOAD_LARGE, &hash));
    for (size_t i = 0; i < TEST_COUNT(faults); i++)
        ck_assert_int_eq(sigismember(&helpers_mask, faults[i]), 0);
    for (size_t i = 0; i < TEST_COUNT(others); i++)
        ck_assert_int_eq(sigismember(&helpers_mask, others[i]), 1);
    stable_dist_destroy(dist);
}
END_TEST

START_TEST(no_call_takes_memory_in_proportion_to_n)
{
    stable_dist *dist = test_dist(WORKLOAD_LAW);
    uint64_t hash;
    long extra[2];
    test_ok(stable_ctx_set_threads(test_ctx(), 1));
    test_ok(run_workload(test_ctx(), dist, 4 * WORKLOAD_LARGE, &hash)); /* builds the tables */
    for (size_t k = 0; k < 2; k++) {
        most_held = held;
        test_ok(run_workload(test_ctx(), dist, (1 + 3 * k) * WORKLOAD_LARGE, &hash));
        extra[k] = most_held - held;
    }
    ck_assert_int_le(extra[1], extra[0] + WORKLOAD_LARGE / 32); /* a few sums for each chunk */
    stable_dist_destroy(dist);
}
END_TEST

START_TEST(a_law_stays_under_a_mebibyte)
{
    static const double shapes[][2] = {
        {STABLE_ALPHA_MIN, 0.9}, {0.3, 1}, {0.85, -1 + 1e-15}, {1, 1}, {2 - 1e-15, 0.5}};
    enum { N = 20000 };
    static double x[N], p[N], y[N];
    static stable_gradient gradients[N];
    test_rng rng = test_seed(300);
    for (size_t i = 0; i < N; i++) {
        const double reach = i % 2 ? 1e300 : 1e3;
        x[i] = test_sign(&rng) * test_log_uniform(&rng, 1 / reach, reach);
        p[i] = draw_probability(&rng);
    }
    const long before = held;
    stable_dist *dist =
        test_dist((stable_params){shapes[_i][0], shapes[_i][1], 1, 0, STABLE_S1, 0});
    for (stable_fn fn = 0; fn <= STABLE_ISF; fn++)
        test_ok(stable_eval(dist, fn, N, takes_probability(fn) ? p : x, y));
    test_ok(stable_grad(dist, N, x, gradients));
    const long size = held - before;
    ck_assert(size > 0);
    ck_assert_int_lt(size, 1 << 20);
    stable_dist_destroy(dist);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("resources");
    if (test_on_opencl()) /* a driver's memory is out of sight */
        return suite;
    TCase *tests = tcase_create("resources");
    tcase_add_loop_test(tests, a_failed_allocation_is_reported_and_loses_nothing, 0, 2);
    tcase_add_test(tests, threads_keep_to_their_number_and_may_be_refused);
    tcase_add_test(tests, helpers_take_the_signals_of_their_faults_and_no_others);
    tcase_add_test(tests, no_call_takes_memory_in_proportion_to_n);
    tcase_add_loop_test(tests, a_law_stays_under_a_mebibyte, 0, 5);
    suite_add_tcase(suite, tests);
    return suite;
}
