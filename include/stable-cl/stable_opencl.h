/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* stable-cl on the caller's OpenCL queue and buffers. */
#ifndef STABLE_CL_STABLE_OPENCL_H
#define STABLE_CL_STABLE_OPENCL_H

#include <CL/cl.h>
#include <stable-cl/stable.h>

#ifdef __cplusplus
extern "C" {
#endif

/*** Work on OpenCL buffers
 *
 * These calls enqueue work on the caller's queue and return without waiting for it, and the data
 * never passes through the host. They need a context from stable_ctx_create_on_queue(), or a law
 * made on one. The first call of each kind builds its programs, and a law's first builds its table.
 *
 * An array is a buffer of the queue's OpenCL context and an offset, counted in the array's own
 * elements. It must lie within its buffer, and an output must not overlap an input unless the call
 * allows it. Nor may they lie, even apart, in a buffer and its sub-buffer, or in sub-buffers that
 * overlap: OpenCL leaves that undefined. If n is 0, arrays of n elements may be NULL. Values are
 * those of the calls on host arrays, bit for bit, except that sums agree to rounding.
 *
 * The last three arguments are OpenCL's own. The work starts after the `wait_count` events in
 * `wait_list`, which is NULL if there are none. Unless `event` is NULL it receives an event for the
 * work's end, which the caller releases, or NULL after a failure. An error that arises on the
 * device is reported through that event. The queue may run out of order. Handles may be destroyed
 * while work is pending. */

/** Creates a context on the device and OpenCL context of `queue`, and retains both.
 * The caller must still hold its own reference to the OpenCL context at this call: some drivers
 * invalidate a context once the application has released it, though its queue lives.
 * The device is tested as by stable_ctx_choose_device(), and STABLE_CL_DEVICE is ignored. Calls on
 * host arrays and fits work too, on queues of the library's own. */
STABLE_API stable_status stable_ctx_create_on_queue(cl_command_queue queue, stable_ctx **ctx);

/** Enqueues stable_eval() on arrays of doubles. `y` may be `x`, at the same offset. */
STABLE_API stable_status stable_enqueue_eval(const stable_dist *dist, stable_fn fn, size_t n,
                                             cl_mem x, size_t x_offset, cl_mem y, size_t y_offset,
                                             cl_uint wait_count, const cl_event *wait_list,
                                             cl_event *event);

/** Enqueues stable_eval_each(). `params` is an array of stable_params.
 * `y` may be `x`, at the same offset. */
STABLE_API stable_status stable_enqueue_eval_each(stable_ctx *ctx, stable_fn fn, size_t n,
                                                  cl_mem params, size_t params_offset, cl_mem x,
                                                  size_t x_offset, cl_mem y, size_t y_offset,
                                                  cl_uint wait_count, const cl_event *wait_list,
                                                  cl_event *event);

/** Enqueues stable_sample(). `offset` is the place in the stream, and `y_offset` that in `y`. */
STABLE_API stable_status stable_enqueue_sample(const stable_dist *dist, uint64_t seed,
                                               uint64_t offset, size_t n, cl_mem y, size_t y_offset,
                                               cl_uint wait_count, const cl_event *wait_list,
                                               cl_event *event);

/** Enqueues stable_sample_each(). `params` is an array of stable_params. */
STABLE_API stable_status stable_enqueue_sample_each(stable_ctx *ctx, uint64_t seed, uint64_t offset,
                                                    size_t n, cl_mem params, size_t params_offset,
                                                    cl_mem y, size_t y_offset, cl_uint wait_count,
                                                    const cl_event *wait_list, cl_event *event);

/** Enqueues stable_evalf() on arrays of floats. `y` may be `x`, at the same offset. */
STABLE_API stable_status stable_enqueue_evalf(const stable_dist *dist, stable_fn fn, size_t n,
                                              cl_mem x, size_t x_offset, cl_mem y, size_t y_offset,
                                              cl_uint wait_count, const cl_event *wait_list,
                                              cl_event *event);

/** Enqueues stable_samplef() into an array of floats. */
STABLE_API stable_status stable_enqueue_samplef(const stable_dist *dist, uint64_t seed,
                                                uint64_t offset, size_t n, cl_mem y,
                                                size_t y_offset, cl_uint wait_count,
                                                const cl_event *wait_list, cl_event *event);

/** Enqueues stable_grad(). `y` is an array of stable_gradient. */
STABLE_API stable_status stable_enqueue_grad(const stable_dist *dist, size_t n, cl_mem x,
                                             size_t x_offset, cl_mem y, size_t y_offset,
                                             cl_uint wait_count, const cl_event *wait_list,
                                             cl_event *event);

/** Enqueues stable_grad_each(). `params` is an array of stable_params, and `y` of
 * stable_gradient. */
STABLE_API stable_status stable_enqueue_grad_each(stable_ctx *ctx, size_t n, cl_mem params,
                                                  size_t params_offset, cl_mem x, size_t x_offset,
                                                  cl_mem y, size_t y_offset, cl_uint wait_count,
                                                  const cl_event *wait_list, cl_event *event);

/** Enqueues stable_grad_of(). */
STABLE_API stable_status stable_enqueue_grad_of(const stable_dist *dist, stable_fn fn, size_t n,
                                                cl_mem x, size_t x_offset, cl_mem y,
                                                size_t y_offset, cl_uint wait_count,
                                                const cl_event *wait_list, cl_event *event);

/** Enqueues stable_grad_of_each(). */
STABLE_API stable_status stable_enqueue_grad_of_each(stable_ctx *ctx, stable_fn fn, size_t n,
                                                     cl_mem params, size_t params_offset, cl_mem x,
                                                     size_t x_offset, cl_mem y, size_t y_offset,
                                                     cl_uint wait_count, const cl_event *wait_list,
                                                     cl_event *event);

/** Enqueues stable_loglik(). `weights` may be NULL. The array of doubles `y` receives the sum and,
 * unless `with_gradient` is 0, its derivatives in alpha, beta, scale and loc: 1 or 5 elements. */
STABLE_API stable_status stable_enqueue_loglik(const stable_dist *dist, int with_gradient, size_t n,
                                               cl_mem x, size_t x_offset, cl_mem weights,
                                               size_t weights_offset, cl_mem y, size_t y_offset,
                                               cl_uint wait_count, const cl_event *wait_list,
                                               cl_event *event);

/** Enqueues stable_elliptical_logpdf(). An element of `x` is a point, of d doubles. */
STABLE_API stable_status stable_enqueue_elliptical_logpdf(const stable_elliptical *law, size_t n,
                                                          cl_mem x, size_t x_offset, cl_mem y,
                                                          size_t y_offset, cl_uint wait_count,
                                                          const cl_event *wait_list,
                                                          cl_event *event);

/** Enqueues stable_elliptical_grad(). An element of `x` has d doubles, and one of `y` d + 2. */
STABLE_API stable_status stable_enqueue_elliptical_grad(const stable_elliptical *law, size_t n,
                                                        cl_mem x, size_t x_offset, cl_mem y,
                                                        size_t y_offset, cl_uint wait_count,
                                                        const cl_event *wait_list, cl_event *event);

/** Enqueues stable_elliptical_distance(). An element of `x` is a point, of d doubles. */
STABLE_API stable_status stable_enqueue_elliptical_distance(const stable_elliptical *law, size_t n,
                                                            cl_mem x, size_t x_offset, cl_mem y,
                                                            size_t y_offset, cl_uint wait_count,
                                                            const cl_event *wait_list,
                                                            cl_event *event);

/** Enqueues stable_elliptical_radius(). `y` may be `x`, at the same offset. */
STABLE_API stable_status stable_enqueue_elliptical_radius(
    const stable_elliptical *law, stable_fn fn, size_t n, cl_mem x, size_t x_offset, cl_mem y,
    size_t y_offset, cl_uint wait_count, const cl_event *wait_list, cl_event *event);

/** Enqueues stable_elliptical_sample(). An element of `y` is a point, of d doubles. */
STABLE_API stable_status stable_enqueue_elliptical_sample(
    const stable_elliptical *law, uint64_t seed, uint64_t offset, size_t n, cl_mem y,
    size_t y_offset, cl_uint wait_count, const cl_event *wait_list, cl_event *event);

#ifdef __cplusplus
}
#endif

#endif
