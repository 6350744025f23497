/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* An elliptical law on the caller's OpenCL buffers. */
#include "config.h"

#include "laws.h"
#include "tests/opencl/queue.h"

#include <math.h>

enum { N = 300, D = 3, AT = 2, ROOM = (AT + N) * (D + 2) };

static cl_command_queue queue;

/* Whether the buffer has these N elements of `width` doubles at the offset AT. */
static bool holds(cl_mem buffer, size_t width, const double *wanted, cl_event event)
{
    static double got[ROOM];
    read_buffer(queue, buffer, sizeof got, got, event);
    return test_same_bits(N * width, got + AT * width, wanted);
}

START_TEST(buffers_get_the_bits_of_host_arrays)
{
    static double points[N * D], wanted[ROOM];
    test_rng rng = test_seed(1850);
    const geometry g = random_geometry(&rng, D);
    stable_ctx *ctx;
    stable_elliptical *law;
    queue = new_queue(find_device(test_device()), 0);
    test_ok(stable_ctx_create_on_queue(queue, &ctx));
    test_ok(stable_elliptical_create(ctx, 1.3, D, g.loc, g.shape, &law));
    cl_mem x = new_buffer(queue, sizeof wanted, wanted),
           y = new_buffer(queue, sizeof wanted, wanted);
    cl_event event;

    test_ok(stable_elliptical_sample(law, 3, 9, N, points));
    test_ok(stable_enqueue_elliptical_sample(law, 3, 9, N, x, AT, 0, NULL, &event));
    ck_assert(holds(x, D, points, event));
    points[D] = NAN; /* a miss */
    must_cl(clEnqueueWriteBuffer(queue, x, CL_TRUE, sizeof(double[AT * D]), sizeof points, points,
                                 0, NULL, NULL));
    test_ok(stable_elliptical_grad(law, N, points, wanted));
    test_ok(stable_enqueue_elliptical_grad(law, N, x, AT, y, AT, 0, NULL, &event));
    ck_assert(holds(y, D + 2, wanted, event));
    test_ok(stable_elliptical_logpdf(law, N, points, wanted));
    test_ok(stable_enqueue_elliptical_logpdf(law, N, x, AT, y, AT, 0, NULL, &event));
    ck_assert(holds(y, 1, wanted, event));
    test_ok(stable_elliptical_distance(law, N, points, wanted));
    test_ok(stable_elliptical_radius(law, STABLE_LOGSF, N, wanted, wanted));
    test_ok(stable_enqueue_elliptical_distance(law, N, x, AT, y, AT, 0, NULL, NULL));
    test_ok(stable_enqueue_elliptical_radius(law, STABLE_LOGSF, N, y, AT, y, AT, 0, NULL, &event));
    ck_assert(holds(y, 1, wanted, event));

    REFUSED(stable_enqueue_elliptical_logpdf(law, N, x, 0, x, 0, 0, NULL, NULL), "overlaps");
    REFUSED(stable_enqueue_elliptical_grad(law, N, x, 0, y, AT + 1, 0, NULL, NULL), "has room");
    REFUSED(stable_enqueue_elliptical_logpdf(NULL, N, x, 0, y, 0, 0, NULL, NULL), "law is NULL");
    must_cl(clReleaseMemObject(x));
    must_cl(clReleaseMemObject(y));
    stable_ctx_destroy(ctx);
    stable_elliptical_destroy(law);
    free_queue(queue);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("elliptical buffers");
    TCase *tests = tcase_create("buffers");
    tcase_add_test(tests, buffers_get_the_bits_of_host_arrays);
    suite_add_tcase(suite, tests);
    return suite;
}
