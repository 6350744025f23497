/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Devices that are small or slow. The layer fails any call that passes a limit. */
#include "config.h"

#include "layered.h"

#include <stdlib.h>

/* Makes one call on a fresh context, checks it, and returns how many launches it took. */
static long launches_of_right_call(const char *device, call_kind kind, size_t n, size_t miss_every)
{
    stable_ctx *ctx;
    stable_dist *dist;
    call_inputs in = call_inputs_make(n, miss_every);
    double *y = malloc(call_results(kind, n) * sizeof *y);
    test_ok(stable_ctx_create(&ctx));
    test_ok(stable_ctx_choose_device(ctx, device));
    test_ok(stable_dist_create(ctx, &call_law, &dist));
    const long before = layer.launches;
    test_ok(call_on_host(ctx, dist, kind, &in, y));
    test_require(call_is_right(kind, &in, y), "call %d is wrong", (int)kind);
    stable_dist_destroy(dist);
    stable_ctx_destroy(ctx);
    call_inputs_free(&in);
    free(y);
    return layer.launches - before;
}

START_TEST(work_groups_of_one)
{
    layer.set.device_group = 1;
    launches_of_right_call(test_device(), CALL_LOGPDF, 300, 50);
    layer.set = (layer_settings){.kernel_group = 1};
    launches_of_right_call(test_device(), CALL_SAMPLE, 300, 0);
    launches_of_right_call(test_device(), CALL_LOGLIK, 300, 0);
}
END_TEST

START_TEST(input_larger_than_the_device)
{
    layer.set.max_buffer = 32 << 20;
    layer.set.memory = 32 << 20;
    launches_of_right_call(test_device(), CALL_LOGPDF, 4500000, 100000);
    layer.set.memory = 4 << 20; /* so that sums span several rounds of chunks */
    launches_of_right_call(test_device(), CALL_LOGLIK, 1200000, 100000);
}
END_TEST

START_TEST(buffers_are_worked_in_segments)
{
    const size_t n = 20001;
    cl_command_queue queue = new_queue(layer.real, 0);
    call_inputs in = call_inputs_make(n, 3000);
    call_buffers buffers = call_buffers_make(queue, &in);
    double *y = malloc(call_results(CALL_GRAD, n) * sizeof *y);
    stable_ctx *ctx;
    stable_dist *dist;
    layer.set.max_buffer = 32 << 10;
    test_ok(stable_ctx_create_on_queue(queue, &ctx));
    layer.set.max_buffer = 0;
    test_ok(stable_dist_create(ctx, &call_law, &dist));
    const call_kind kinds[] = {CALL_LOGPDF, CALL_GRAD, CALL_LOGLIK_GRAD};
    for (size_t i = 0; i < TEST_COUNT(kinds); i++) {
        const long launches = layer.launches, transfers = layer.transfers;
        test_ok(call_enqueue(ctx, dist, kinds[i], &buffers, NULL, NULL));
        ck_assert_int_ge(layer.launches - launches, 10);
        ck_assert_int_eq(layer.transfers, transfers);
        call_fetch(&buffers, kinds[i], NULL, y);
        ck_assert(call_is_right(kinds[i], &in, y));
    }
    stable_dist_destroy(dist);
    stable_ctx_destroy(ctx);
    free(y);
    call_buffers_free(&buffers);
    call_inputs_free(&in);
    free_queue(queue);
}
END_TEST

START_TEST(a_slow_gpu_gets_short_launches)
{
    static const mock_platform platforms[] = {
        {.name = "Maker", .devices = {{.name = "Slow", .type = CL_DEVICE_TYPE_GPU, .units = 1}}},
        {.name = NULL}};
    layer.set.platforms = platforms;
    layer.set.slow = true;
    ck_assert_int_ge(launches_of_right_call("gpu", CALL_EACH, 1000, 0), 4);
    ck_assert_int_ge(launches_of_right_call("gpu", CALL_LOGPDF, 1000, 1), 8);
}
END_TEST

void add_limit_tests(TCase *tests)
{
    tcase_add_test(tests, work_groups_of_one);
    tcase_add_test(tests, input_larger_than_the_device);
    tcase_add_test(tests, buffers_are_worked_in_segments);
    tcase_add_test(tests, a_slow_gpu_gets_short_launches);
}
