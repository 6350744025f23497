/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Times an elliptical law with d = 4 on a device's own buffers: elliptical-gpu [DEVICE [POINTS]].
 */
#include "config.h"

#include "common.h"
#include "tests/opencl/queue.h"

#include <math.h>

enum { D = 4, REPEATS = 10 };
enum { SAMPLE, LOGPDF, GRADIENT, WORKS };

static stable_status enqueue(int work, const stable_elliptical *law, size_t n, cl_mem x, cl_mem y)
{
    if (work == SAMPLE)
        return stable_enqueue_elliptical_sample(law, 1, 0, n, x, 0, 0, NULL, NULL);
    return (work == LOGPDF ? stable_enqueue_elliptical_logpdf
                           : stable_enqueue_elliptical_grad)(law, n, x, 0, y, 0, 0, NULL, NULL);
}

int main(int argc, char **argv)
{
    const size_t n = argc > 2 ? strtoul(argv[2], NULL, 10) : 1 << 25;
    cl_command_queue queue = new_queue(find_device(argc > 1 ? argv[1] : "gpu"), 0);
    cl_mem x = new_buffer(queue, n * sizeof(double[D]), NULL);
    cl_mem y = new_buffer(queue, n * sizeof(double[D + 2]), NULL);
    stable_ctx *ctx;
    check(stable_ctx_create_on_queue(queue, &ctx));
    double shape[D * D];
    for (int k = 0; k < D * D; k++)
        shape[k] = k % (D + 1) ? 0.5 : 1;
    printf("%s: ns a point, of %zu\n%5s %10s %10s %10s\n", stable_ctx_device_name(ctx), n, "alpha",
           "sample", "logpdf", "gradient");
    for (int quarters = 2; quarters <= 8; quarters++) {
        stable_elliptical *law;
        check(stable_elliptical_create(ctx, quarters / 4.0, D, NULL, shape, &law));
        printf("%5.2f", quarters / 4.0);
        for (int work = 0; work < WORKS; work++) {
            double least = INFINITY;
            for (int k = 0; k < REPEATS; k++) {
                const double start = seconds(CLOCK_MONOTONIC);
                check(enqueue(work, law, n, x, y));
                must_cl(clFinish(queue));
                least = fmin(least, seconds(CLOCK_MONOTONIC) - start);
            }
            printf(" %10.4f", 1e9 * least / (double)n);
        }
        putchar('\n');
        stable_elliptical_destroy(law);
    }
    stable_ctx_destroy(ctx);
    must_cl(clReleaseMemObject(x));
    must_cl(clReleaseMemObject(y));
    free_queue(queue);
    return 0;
}
