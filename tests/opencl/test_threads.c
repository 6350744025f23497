/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Threads that share an OpenCL context, and a child that inherits one. */
#include "config.h"

#include "calls.h"
#include "tests/support/harness.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { THREADS = 4, ROUNDS = 12, N = 200 };

static const call_kind kinds[] = {CALL_LOGPDF, CALL_QUANTILE, CALL_SAMPLE, CALL_LOGLIK};

typedef struct {
    stable_ctx *ctx;
    const stable_dist *dist;
    call_inputs in;
    call_buffers buffers;
    double y[ROUNDS][N];
} actor;

static void *act(void *state)
{
    actor *a = state;
    for (size_t round = 0; round < ROUNDS; round++) {
        const call_kind kind = kinds[round % TEST_COUNT(kinds)];
        cl_event event;
        if (round % 3 == 0) {
            must(call_enqueue(a->ctx, a->dist, kind, &a->buffers, NULL, &event));
            call_fetch(&a->buffers, kind, event, a->y[round]);
        } else {
            must(call_on_host(a->ctx, a->dist, kind, &a->in, a->y[round]));
        }
    }
    return NULL;
}

/* They race to build the programs and upload the tables, too. */
START_TEST(threads_share_a_context_and_a_law)
{
    static actor actors[THREADS];
    pthread_t ids[THREADS];
    cl_command_queue queue = new_queue(find_device(test_device()), 0);
    stable_ctx *ctx;
    stable_dist *dist;
    test_ok(stable_ctx_create_on_queue(queue, &ctx));
    test_ok(stable_dist_create(ctx, &call_law, &dist));
    for (size_t t = 0; t < THREADS; t++) {
        actors[t] = (actor){.ctx = ctx, .dist = dist, .in = call_inputs_make(N - 9 * t, 20 + t)};
        actors[t].buffers = call_buffers_make(queue, &actors[t].in);
    }
    for (size_t t = 0; t < THREADS; t++)
        ck_assert_int_eq(pthread_create(&ids[t], NULL, act, &actors[t]), 0);
    for (size_t t = 0; t < THREADS; t++)
        pthread_join(ids[t], NULL);
    for (actor *a = actors; a < actors + THREADS; a++) {
        for (size_t round = 0; round < ROUNDS; round++) {
            const call_kind kind = kinds[round % TEST_COUNT(kinds)];
            double want[N];
            test_ok(call_on_host(ctx, dist, kind, &a->in, want));
            ck_assert(call_agrees(call_results(kind, a->in.n), a->y[round], want, 0));
        }
        call_buffers_free(&a->buffers);
        call_inputs_free(&a->in);
    }
    stable_dist_destroy(dist);
    stable_ctx_destroy(ctx);
    free_queue(queue);
}
END_TEST

START_TEST(results_do_not_depend_on_the_threads)
{
    call_inputs in = call_inputs_make(200003, 5000);
    double *one = malloc(in.n * sizeof *one), *many = malloc(in.n * sizeof *many);
    stable_dist *dist = test_dist(call_law);
    for (size_t k = 0; k < TEST_COUNT(kinds); k++) {
        test_ok(stable_ctx_set_threads(test_ctx(), 1));
        test_ok(call_on_host(test_ctx(), dist, kinds[k], &in, one));
        test_ok(stable_ctx_set_threads(test_ctx(), 3));
        test_ok(call_on_host(test_ctx(), dist, kinds[k], &in, many));
        ck_assert(call_agrees(call_results(kinds[k], in.n), many, one, 0));
        ck_assert(call_is_right(kinds[k], &in, one));
    }
    stable_dist_destroy(dist);
    call_inputs_free(&in);
    free(one);
    free(many);
}
END_TEST

/* Returns the number of the first promise that is broken, or 0. */
static int in_child(stable_ctx *ctx, stable_dist *dist, cl_command_queue queue, cl_mem buffer)
{
    double x = 1;
    size_t count;
    stable_ctx *fresh;
    alarm(300);
    if (stable_eval(dist, STABLE_PDF, 1, &x, &x) != STABLE_ERR_FORKED ||
        !strstr(stable_last_error(), "fork"))
        return 1;
    if (stable_enqueue_sample(dist, 0, 0, 1, buffer, 0, 0, NULL, NULL) != STABLE_ERR_FORKED)
        return 2;
    if (stable_ctx_create_on_queue(queue, &fresh) != STABLE_ERR_FORKED ||
        stable_ctx_choose_device(ctx, test_device()) != STABLE_ERR_FORKED ||
        stable_list_devices(0, NULL, &count) != STABLE_ERR_FORKED)
        return 3;
    if (stable_ctx_choose_device(ctx, "auto") != STABLE_OK ||
        stable_eval_each(ctx, STABLE_PDF, 1, &call_law, &x, &x) != STABLE_OK)
        return 4;
    stable_dist_destroy(dist);
    stable_ctx_destroy(ctx);
    return 0;
}

START_TEST(a_forked_child_gets_errors_and_the_cpu)
{
    cl_command_queue queue = new_queue(find_device(test_device()), 0);
    cl_mem buffer = new_buffer(queue, sizeof(double), NULL);
    stable_ctx *ctx;
    stable_dist *dist;
    test_ok(stable_ctx_create_on_queue(queue, &ctx));
    test_ok(stable_dist_create(ctx, &call_law, &dist));
    const double before = test_eval(dist, STABLE_PDF, 1);
    const pid_t child = fork();
    if (child == 0)
        _exit(in_child(ctx, dist, queue, buffer));
    int status = -1;
    waitpid(child, &status, 0);
    ck_assert_int_eq(status, 0);
    ck_assert_double_eq(test_eval(dist, STABLE_PDF, 1), before);
    stable_dist_destroy(dist);
    stable_ctx_destroy(ctx);
    clReleaseMemObject(buffer);
    free_queue(queue);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("threads and forks");
    TCase *tests = tcase_create("opencl");
    tcase_add_test(tests, threads_share_a_context_and_a_law);
    tcase_add_test(tests, results_do_not_depend_on_the_threads);
    tcase_add_test(tests, a_forked_child_gets_errors_and_the_cpu);
    suite_add_tcase(suite, tests);
    return suite;
}
