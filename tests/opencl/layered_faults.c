/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Fails each OpenCL call in turn. */
#include "config.h"

#include "layered.h"

#include <stdlib.h>

void arm(long k)
{
    layer.failed = NULL;
    layer.countdown = k;
}

bool disarm(stable_status status)
{
    layer.countdown = 0;
    const char *call = layer.failed;
    /* Tidying up waits for work that is known to be over, and has nothing to report. */
    if (!call || (status == STABLE_OK && strcmp(call, "clFinish") == 0)) {
        test_ok(status);
        return call != NULL;
    }
    test_require(status != STABLE_OK, "the failure of %s was lost", call);
    expect_message(call);
    expect_message("CL_OUT_OF_RESOURCES");
    return true;
}

START_TEST(while_choosing)
{
    static const mock_platform platforms[] = {
        {.name = "Maker", .devices = {{.name = "Card", .type = CL_DEVICE_TYPE_GPU, .units = 1}}},
        {.name = NULL}};
    layer.set.platforms = platforms;
    layer.set.slow = true;
    long k = 1;
    for (bool failed = true; failed; k++) {
        stable_ctx *ctx;
        test_ok(stable_ctx_create(&ctx));
        arm(k);
        const stable_status status = stable_ctx_choose_device(ctx, "gpu");
        failed = disarm(status);
        ck_assert_int_eq(strcmp(stable_ctx_device_name(ctx), "Card") == 0, status == STABLE_OK);
        stable_ctx_destroy(ctx);
    }
    ck_assert_int_gt(k, 40);
}
END_TEST

START_TEST(while_adopting_a_queue)
{
    cl_command_queue queue = new_queue(layer.real, 0);
    long k = 1;
    for (bool failed = true; failed; k++) {
        stable_ctx *ctx;
        arm(k);
        const stable_status status = stable_ctx_create_on_queue(queue, &ctx);
        failed = disarm(status);
        ck_assert_int_eq(ctx != NULL, status == STABLE_OK);
        stable_ctx_destroy(ctx);
    }
    ck_assert_int_gt(k, 30);
    free_queue(queue);
}
END_TEST

static const struct {
    size_t n, stride;
    call_kind kind;
    bool on_buffers;
} scenes[] = {
    {9, 1, CALL_LOGPDF, false},
    {9, 1, CALL_LOGLIK, false},
    {9, 1, CALL_EACH, false},
    {9, 1, CALL_LOGLIK, true},
    {9, 1, CALL_SAMPLE, true},
    {100000, 5, CALL_LOGPDF, false}, /* in several lanes, on two threads */
};

static stable_status act(stable_ctx *ctx, const stable_dist *dist, int scene, const call_inputs *in,
                         const call_buffers *buffers, double *y)
{
    const call_kind kind = scenes[scene].kind;
    memset(y, 0, call_results(kind, in->n) * sizeof *y);
    if (!scenes[scene].on_buffers)
        return call_on_host(ctx, dist, kind, in, y);
    cl_event before, event;
    const long countdown = atomic_exchange(&layer.countdown, 0);
    must_cl(clEnqueueMarkerWithWaitList(buffers->queue, 0, NULL, &before));
    layer.countdown = countdown;
    const stable_status status = call_enqueue(ctx, dist, kind, buffers, &before, &event);
    layer.countdown = 0;
    ck_assert_int_eq(event != NULL, status == STABLE_OK);
    call_fetch(buffers, kind, event, y);
    clReleaseEvent(before);
    return status;
}

START_TEST(while_working)
{
    const size_t n = scenes[_i].n, results = call_results(scenes[_i].kind, n);
    cl_command_queue queue = new_queue(layer.real, 0);
    call_inputs in = call_inputs_make(n, n / 2);
    call_buffers buffers = call_buffers_make(queue, &in);
    double *y = malloc(results * sizeof *y), *first = NULL;
    long k = 1;
    for (bool failed = true; failed; k += (long)scenes[_i].stride) {
        const long objects = layer.objects;
        stable_ctx *ctx;
        stable_dist *dist;
        test_ok(stable_ctx_create_on_queue(queue, &ctx));
        test_ok(stable_ctx_set_threads(ctx, 2));
        test_ok(stable_dist_create(ctx, &call_law, &dist));
        arm(k);
        const stable_status status = act(ctx, dist, _i, &in, &buffers, y);
        failed = disarm(status);
        if (status != STABLE_OK) {
            ck_assert_int_eq(status, STABLE_ERR_DEVICE);
            test_ok(act(ctx, dist, _i, &in, &buffers, y));
        }
        if (!first) {
            ck_assert(call_is_right(scenes[_i].kind, &in, y));
            first = memcpy(malloc(results * sizeof *y), y, results * sizeof *y);
        }
        ck_assert(call_agrees(results, y, first, 0));
        stable_dist_destroy(dist);
        stable_ctx_destroy(ctx);
        test_require(layer.objects == objects, "a leak after call %ld, %s", k, layer.failed);
    }
    ck_assert_int_gt(k, 15);
    free(first);
    free(y);
    call_buffers_free(&buffers);
    call_inputs_free(&in);
    free_queue(queue);
}
END_TEST

START_TEST(a_failed_build_gives_its_log_and_the_cpu_goes_on)
{
    stable_ctx *ctx = test_new_ctx();
    call_inputs in = call_inputs_make(3, 0);
    double y[3];
    layer.set.bad_source = true;
    ck_assert_int_eq(call_on_host(ctx, NULL, CALL_EACH, &in, y), STABLE_ERR_DEVICE);
    expect_message("clBuildProgram failed with CL_BUILD_PROGRAM_FAILURE");
    expect_message("the compiler's own words");
    test_ok(stable_ctx_choose_device(ctx, "cpu"));
    test_ok(call_on_host(ctx, NULL, CALL_EACH, &in, y));
    ck_assert(call_is_right(CALL_EACH, &in, y));
    call_inputs_free(&in);
    stable_ctx_destroy(ctx);
}
END_TEST

/* Whichever call fails, it is reported, nothing leaks, and the next try is right. */
START_TEST(floats_survive_each_failure)
{
    stable_ctx *ctx = test_new_ctx();
    bool failed = true;
    for (long k = 1; failed; k++) {
        stable_dist *dist;
        const float x = (float)k;
        float y;
        test_ok(stable_dist_create(ctx, &(stable_params){1, 0, 1, x, STABLE_S0, 0}, &dist));
        arm(k);
        failed = disarm(stable_evalf(dist, STABLE_CDF, 1, &x, &y));
        test_ok(stable_evalf(dist, STABLE_CDF, 1, &x, &y));
        ck_assert_float_eq_tol(y, 0.5F, 1e-6F);
        stable_dist_destroy(dist);
    }
    stable_ctx_destroy(ctx);
}
END_TEST

void add_fault_tests(TCase *tests)
{
    tcase_add_test(tests, floats_survive_each_failure);
    tcase_add_test(tests, while_choosing);
    tcase_add_test(tests, while_adopting_a_queue);
    tcase_add_loop_test(tests, while_working, 0, TEST_COUNT(scenes));
    tcase_add_test(tests, a_failed_build_gives_its_log_and_the_cpu_goes_on);
}
