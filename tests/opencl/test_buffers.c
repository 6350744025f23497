/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* stable_opencl.h, on small inputs so that Oclgrind can run it too. */
#include "config.h"

#include "calls.h"
#include "tests/support/data.h"
#include "tests/support/harness.h"

#include <math.h>
#include <string.h>

enum { N = 37, MOST = 6 * N };

static cl_device_id device;
static cl_command_queue queue;
static stable_ctx *ctx;
static stable_dist *dist;
static call_inputs in;
static call_buffers buffers;

static void set_up(void)
{
    device = find_device(test_device());
    queue = new_queue(device, 0);
    must(stable_ctx_create_on_queue(queue, &ctx));
    must(stable_dist_create(ctx, &call_law, &dist));
    in = call_inputs_make(N, 16);
    buffers = call_buffers_make(queue, &in);
}

static void tear_down(void)
{
    call_buffers_free(&buffers);
    call_inputs_free(&in);
    stable_dist_destroy(dist);
    stable_ctx_destroy(ctx);
    free_queue(queue);
}

START_TEST(buffers_give_what_host_arrays_give)
{
    const call_kind kind = (call_kind)_i;
    double got[MOST], want[MOST];
    cl_event event;
    test_ok(call_enqueue(ctx, dist, kind, &buffers, NULL, &event));
    call_fetch(&buffers, kind, event, got);
    test_ok(call_on_host(ctx, dist, kind, &in, want));
    ck_assert(call_agrees(call_results(kind, N), got, want, 0));
    ck_assert(call_is_right(kind, &in, got));
}
END_TEST

START_TEST(in_place_with_misses_and_nothing_else_written)
{
    double got[N], want[N];
    cl_mem x = new_buffer(queue, sizeof got, in.x);
    memcpy(want, in.x, sizeof want);
    test_ok(stable_eval(dist, STABLE_LOGPDF, N - 5, want + 2, want + 2));
    test_ok(stable_enqueue_eval(dist, STABLE_LOGPDF, N - 5, x, 2, x, 2, 0, NULL, NULL));
    read_buffer(queue, x, sizeof got, got, NULL);
    ck_assert(call_agrees(N, got, want, 0));
    clReleaseMemObject(x);
}
END_TEST

START_TEST(floats_on_buffers_are_those_on_host_arrays)
{
    float got[N] = {0}, want[N] = {0};
    cl_mem y = new_buffer(queue, sizeof got, got), p = new_buffer(queue, sizeof got, got);
    test_ok(stable_samplef(dist, 3, 5, N - 4, want + 3));
    test_ok(stable_evalf(dist, STABLE_CDF, N - 4, want + 3, want + 3));
    test_ok(stable_evalf(dist, STABLE_ISF, N - 4, want + 3, want + 3));
    test_ok(stable_enqueue_samplef(dist, 3, 5, N - 4, p, 1, 0, NULL, NULL));
    test_ok(stable_enqueue_evalf(dist, STABLE_CDF, N - 4, p, 1, p, 1, 0, NULL, NULL));
    test_ok(stable_enqueue_evalf(dist, STABLE_ISF, N - 4, p, 1, y, 3, 0, NULL, NULL));
    read_buffer(queue, y, sizeof got, got, NULL);
    ck_assert_mem_eq(got, want, sizeof got);
    ck_assert_int_eq(stable_enqueue_samplef(dist, 3, 5, N, p, 1, 0, NULL, NULL),
                     STABLE_ERR_ARGUMENT);
    clReleaseMemObject(y);
    clReleaseMemObject(p);
}
END_TEST

START_TEST(empty_work_has_an_event_and_a_zero_sum)
{
    double y[7] = {1, 1, 1, 1, 1, 1, 1};
    cl_mem sums = new_buffer(queue, sizeof y, y);
    cl_event first, second;
    test_ok(stable_enqueue_eval(dist, STABLE_PDF, 0, NULL, 0, NULL, 0, 0, NULL, &first));
    test_ok(stable_enqueue_loglik(dist, 1, 0, NULL, 0, NULL, 0, sums, 1, 1, &first, &second));
    read_buffer(queue, sums, sizeof y, y, second);
    ck_assert(call_agrees(7, y, (double[]){1, 0, 0, 0, 0, 0, 1}, 0));
    clReleaseEvent(first);
    clReleaseMemObject(sums);
}
END_TEST

START_TEST(sums_keep_their_digits_and_their_limits)
{
    double x[3] = {1, 1, 1}, weights[3] = {1e17, 1, -1e17}, one, sum;
    test_ok(stable_eval(dist, STABLE_LOGPDF, 1, x, &one));
    test_ok(stable_loglik(dist, 3, x, weights, &sum, NULL));
    ck_assert_double_eq(sum, one);
    x[0] = INFINITY;
    test_ok(stable_loglik(dist, 3, x, NULL, &sum, NULL));
    ck_assert(sum == -INFINITY);
    x[0] = x[2] = NAN, weights[0] = weights[2] = 0;
    test_ok(stable_loglik(dist, 3, x, weights, &sum, NULL));
    ck_assert_double_eq(sum, one);
}
END_TEST

#define refused(call, text)                                                                        \
    test_require((call) == STABLE_ERR_ARGUMENT && strstr(stable_last_error(), text), "%s: %s",     \
                 #call, stable_last_error())

static stable_status pdf(const stable_dist *law, size_t n, cl_mem x, size_t x_at, cl_mem y,
                         size_t y_at)
{
    return stable_enqueue_eval(law, STABLE_PDF, n, x, x_at, y, y_at, 0, NULL, NULL);
}

START_TEST(bad_arguments_are_refused)
{
    cl_command_queue other = new_queue(device, 0);
    cl_mem x = new_buffer(queue, 80, NULL), y = new_buffer(queue, 80, NULL);
    cl_mem foreign = new_buffer(other, 80, NULL);
    cl_mem fixed = clCreateBuffer(context_of(queue), CL_MEM_READ_ONLY, 80, NULL, NULL);
    cl_mem part =
        clCreateSubBuffer(x, 0, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){0, 40}, NULL);
    stable_dist *without_queue = test_dist(call_law);
    stable_ctx *none = ctx;

    refused(stable_ctx_create_on_queue(NULL, &none), "queue is NULL");
    ck_assert_ptr_null(none);
    refused(stable_ctx_create_on_queue(queue, NULL), "ctx is NULL");
    refused(pdf(NULL, 1, x, 0, y, 0), "dist is NULL");
    refused(pdf(without_queue, 1, x, 0, y, 0), "stable_ctx_create_on_queue");
    refused(pdf(dist, 1, NULL, 0, y, 0), "x is NULL");
    refused(pdf(dist, 1, x, 0, NULL, 0), "y is NULL");
    refused(pdf(dist, 10, x, 1, y, 0), "x has room for 10");
    refused(pdf(dist, SIZE_MAX, x, 2, y, 2), "y has room for 10");
    refused(pdf(dist, 2, x, SIZE_MAX, y, 0), "x has room for 10");
    refused(pdf(dist, 5, x, 0, x, 4), "y overlaps x");
    refused(pdf(dist, 4, x, 2, part, 0), "y overlaps x");
    refused(pdf(dist, 2, x, 6, part, 0), "share memory");
    refused(pdf(dist, 2, part, 0, x, 6), "share memory");
    refused(pdf(dist, 1, foreign, 0, y, 0), "another OpenCL context");
    refused(pdf(dist, 1, x, 0, fixed, 0), "CL_MEM_READ_ONLY");
    refused(stable_enqueue_eval(dist, (stable_fn)8, 1, x, 0, y, 0, 0, NULL, NULL), "8");
    refused(stable_enqueue_sample(dist, 0, 0, 1, y, 0, 1, NULL, NULL), "wait_list");
    refused(stable_enqueue_grad(dist, 1, x, 0, x, 0, 0, NULL, NULL), "y overlaps x");
    refused(stable_enqueue_grad(dist, 2, x, 0, y, 0, 0, NULL, NULL), "y has room for 1 ");
    refused(stable_enqueue_grad_each(NULL, 1, x, 0, x, 0, y, 0, 0, NULL, NULL), "ctx is NULL");
    refused(stable_enqueue_eval_each(ctx, STABLE_PDF, 3, fixed, 0, x, 0, y, 0, 0, NULL, NULL),
            "params has room for 2");
    refused(stable_enqueue_loglik(dist, 1, 1, x, 0, NULL, 0, y, 6, 0, NULL, NULL), "y has room");

    stable_dist_destroy(without_queue);
    cl_mem all[] = {part, x, y, foreign, fixed};
    for (size_t i = 0; i < sizeof all / sizeof(cl_mem); i++)
        clReleaseMemObject(all[i]);
    free_queue(other);
}
END_TEST

/* Two calls wait for an event that is set only after their handles are gone. */
START_TEST(work_waits_for_events_and_outlives_its_handles)
{
    cl_command_queue own = new_queue(device, _i ? CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE : 0);
    if (!own)
        return;
    stable_ctx *own_ctx;
    stable_dist *own_dist;
    test_ok(stable_ctx_create_on_queue(own, &own_ctx));
    test_ok(stable_dist_create(own_ctx, &call_law, &own_dist));
    call_buffers sets[2] = {call_buffers_make(own, &in), call_buffers_make(own, &in)};
    const call_kind kinds[2] = {CALL_LOGPDF, CALL_QUANTILE};
    cl_event gate = clCreateUserEvent(context_of(own), NULL), events[2];
    for (int k = 0; k < 2; k++)
        test_ok(call_enqueue(own_ctx, own_dist, kinds[k], &sets[k], &gate, &events[k]));
    stable_dist_destroy(own_dist);
    stable_ctx_destroy(own_ctx);

    cl_int state;
    must_cl(
        clGetEventInfo(events[0], CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL));
    ck_assert_int_gt(state, CL_RUNNING);
    must_cl(clSetUserEventStatus(gate, CL_COMPLETE));
    for (int k = 0; k < 2; k++) {
        double y[N];
        call_fetch(&sets[k], kinds[k], events[k], y);
        ck_assert(call_is_right(kinds[k], &in, y));
        call_buffers_free(&sets[k]);
    }
    clReleaseEvent(gate);
    free_queue(own);
}
END_TEST

/* Long enough to be compressed. */
START_TEST(a_fit_has_the_likelihood_of_its_law)
{
    const size_t n = 100;
    stable_fitter *fitter;
    stable_estimate fit;
    stable_dist *fitted;
    double loglik;
    test_ok(stable_fitter_create(ctx, STABLE_FIT_MCCULLOCH, &fitter));
    test_ok(stable_fitter_run(fitter, n, test_dax(), &fit));
    test_ok(stable_dist_create(ctx, &fit.params, &fitted));
    test_ok(stable_loglik(fitted, n, test_dax(), NULL, &loglik, NULL));
    ck_assert_double_eq_tol(fit.loglik, loglik, 1e-9);
    stable_dist_destroy(fitted);
    stable_fitter_destroy(fitter);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("buffers");
    TCase *values = tcase_create("values"), *manners = tcase_create("manners");
    tcase_add_unchecked_fixture(values, set_up, tear_down);
    tcase_add_loop_test(values, buffers_give_what_host_arrays_give, 0, CALL_KINDS);
    tcase_add_test(values, in_place_with_misses_and_nothing_else_written);
    tcase_add_test(values, floats_on_buffers_are_those_on_host_arrays);
    tcase_add_test(values, empty_work_has_an_event_and_a_zero_sum);
    tcase_add_test(values, sums_keep_their_digits_and_their_limits);
    TCase *fits = tcase_create("fits");
    tcase_add_unchecked_fixture(fits, set_up, tear_down);
    tcase_add_test(fits, a_fit_has_the_likelihood_of_its_law);
    tcase_add_unchecked_fixture(manners, set_up, tear_down);
    tcase_add_test(manners, bad_arguments_are_refused);
    tcase_add_loop_test(manners, work_waits_for_events_and_outlives_its_handles, 0, 2);
    suite_add_tcase(suite, values);
    suite_add_tcase(suite, fits);
    suite_add_tcase(suite, manners);
    return suite;
}
