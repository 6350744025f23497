/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Times the library on an OpenCL device, with building, transfers and kernels apart.
 * Laws and points are drawn afresh on each run.
 *
 *     bench/gpu [DEVICE [PART-OF-A-ROW'S-NAME [LOG2-OF-POINTS]]]
 *
 * The time to a first value is cold or warm as the driver's cache of programs is. */
#include "config.h"

#include "tests/opencl/queue.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { LAWS = 8, REPEATS = 3, SMALL = 100, SMALL_CALLS = 300 };
enum { GRADIENT = sizeof(stable_gradient) / sizeof(double) };
enum { SERIES = 10000, SERIES_POINTS = 1000 };

typedef enum { EVAL, EVALF, SAMPLE, SAMPLEF, GRAD, LOGLIK, EACH, GRAD_EACH } call;

typedef struct {
    const char *name;
    call call;
    int fn;          /* a stable_fn; for a log-likelihood, whether with its gradient */
    int shift;       /* it takes 2^shift times fewer points */
    double up, down; /* bytes for a point */
} row;

static const row rows[] = {
    {"pdf", EVAL, STABLE_PDF, 0, 8, 8},
    {"logpdf", EVAL, STABLE_LOGPDF, 0, 8, 8},
    {"cdf", EVAL, STABLE_CDF, 0, 8, 8},
    {"quantile", EVAL, STABLE_QUANTILE, 0, 8, 8},
    {"sample", SAMPLE, 0, 0, 0, 8},
    {"pdf, floats", EVALF, STABLE_PDF, 0, 4, 4},
    {"cdf, floats", EVALF, STABLE_CDF, 0, 4, 4},
    {"quantile, floats", EVALF, STABLE_QUANTILE, 0, 4, 4},
    {"sample, floats", SAMPLEF, 0, 0, 0, 4},
    {"gradient", GRAD, 0, 2, 8, 48},
    {"log-likelihood", LOGLIK, 0, 0, 8, 0},
    {"log-likelihood and gradient", LOGLIK, 1, 0, 8, 0},
    {"logpdf, a law a point", EACH, STABLE_LOGPDF, 4, 48, 8},
    {"gradient, a law a point", GRAD_EACH, 0, 4, 48, 48},
    {"quantile, a law a point", EACH, STABLE_QUANTILE, 6, 48, 8},
};

/* An array on the host and its copy on the device. */
typedef struct {
    void *host;
    cl_mem device;
} array;

static struct {
    cl_command_queue queue;
    stable_ctx *ctx;
    stable_dist *dist;
    size_t points;
    array x, p, floats, y, params, each_x;
    double up, down; /* seconds for a pinned byte */
} the;

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

/* Sets `best` to the least time that the statement and the queue take in a few runs. */
#define TIME(best, statement)                                                                      \
    for (int run = ((best) = INFINITY, 0); run < REPEATS; run++) {                                 \
        const double start = now();                                                                \
        statement;                                                                                 \
        must_cl(clFinish(the.queue));                                                              \
        (best) = fmin(best, now() - start);                                                        \
    }

static void *allocate(size_t bytes)
{
    void *memory = malloc(bytes);
    if (!memory)
        exit(EXIT_FAILURE);
    return memset(memory, 1, bytes);
}

static array new_array(size_t bytes)
{
    return (array){allocate(bytes), new_buffer(the.queue, bytes, NULL)};
}

static void upload(array a, size_t bytes)
{
    must_cl(clEnqueueWriteBuffer(the.queue, a.device, CL_TRUE, 0, bytes, a.host, 0, NULL, NULL));
}

static stable_params draw_law(void)
{
    return (stable_params){
        0.5 + 1.5 * drand48(), 2 * drand48() - 1, exp(4 * drand48() - 2), drand48(), STABLE_S0, 0};
}

static void next_law(void)
{
    const stable_params params = draw_law();
    stable_dist_destroy(the.dist);
    must(stable_dist_create(the.ctx, &params, &the.dist));
}

static array input_of(const row *r)
{
    if (r->call == EVALF)
        return the.floats;
    return r->fn == STABLE_QUANTILE ? the.p : r->call >= EACH ? the.each_x : the.x;
}

static stable_status on_host(const row *r, size_t n)
{
    const double *x = input_of(r).host;
    double *y = the.y.host;
    switch (r->call) {
    case EVAL:
        return stable_eval(the.dist, (stable_fn)r->fn, n, x, y);
    case SAMPLE:
        return stable_sample(the.dist, 1, 0, n, y);
    case EVALF:
        return stable_evalf(the.dist, (stable_fn)r->fn, n, the.floats.host, the.y.host);
    case SAMPLEF:
        return stable_samplef(the.dist, 1, 0, n, the.y.host);
    case GRAD:
        return stable_grad(the.dist, n, x, the.y.host);
    case LOGLIK:
        return stable_loglik(the.dist, n, x, NULL, y, r->fn ? y + 1 : NULL);
    case EACH:
        return stable_eval_each(the.ctx, (stable_fn)r->fn, n, the.params.host, x, y);
    default:
        return stable_grad_each(the.ctx, n, the.params.host, x, the.y.host);
    }
}

static stable_status on_buffers(const row *r, size_t n)
{
    cl_mem x = input_of(r).device, y = the.y.device, params = the.params.device;
    switch (r->call) {
    case EVAL:
        return stable_enqueue_eval(the.dist, (stable_fn)r->fn, n, x, 0, y, 0, 0, NULL, NULL);
    case SAMPLE:
        return stable_enqueue_sample(the.dist, 1, 0, n, y, 0, 0, NULL, NULL);
    case EVALF:
        return stable_enqueue_evalf(the.dist, (stable_fn)r->fn, n, x, 0, y, 0, 0, NULL, NULL);
    case SAMPLEF:
        return stable_enqueue_samplef(the.dist, 1, 0, n, y, 0, 0, NULL, NULL);
    case GRAD:
        return stable_enqueue_grad(the.dist, n, x, 0, y, 0, 0, NULL, NULL);
    case LOGLIK:
        return stable_enqueue_loglik(the.dist, r->fn, n, x, 0, NULL, 0, y, 0, 0, NULL, NULL);
    case EACH:
        return stable_enqueue_eval_each(the.ctx, (stable_fn)r->fn, n, params, 0, x, 0, y, 0, 0,
                                        NULL, NULL);
    default:
        return stable_enqueue_grad_each(the.ctx, n, params, 0, x, 0, y, 0, 0, NULL, NULL);
    }
}

static void report_first_value(const char *device)
{
    double x = 1;
    const double start = now();
    must(stable_ctx_create(&the.ctx));
    must(stable_ctx_choose_device(the.ctx, device));
    const double chosen = now();
    next_law();
    must(stable_eval(the.dist, STABLE_PDF, 1, &x, &x));
    printf("%s\n\nChoose the device and get a first value: %.2f s, of which %.2f s to choose.\n",
           stable_ctx_device_name(the.ctx), now() - start, chosen - start);
    stable_ctx_destroy(the.ctx);
}

static void report_limits(void)
{
    const size_t bytes = the.points * sizeof(double);
    cl_int error;
    cl_mem pinned = clCreateBuffer(context_of(the.queue), CL_MEM_ALLOC_HOST_PTR, bytes, NULL, NULL);
    void *host = clEnqueueMapBuffer(the.queue, pinned, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                                    bytes, 0, NULL, NULL, &error);
    must_cl(error);
    double copy, host_copy;
    TIME(the.up, upload((array){host, the.y.device}, bytes))
    TIME(the.down, read_buffer(the.queue, the.y.device, bytes, host, NULL))
    TIME(host_copy, memcpy(host, the.p.host, bytes))
    TIME(copy, must_cl(clEnqueueCopyBuffer(the.queue, the.p.device, the.y.device, 0, 0, bytes, 0,
                                           NULL, NULL)))
    the.up /= (double)bytes, the.down /= (double)bytes;
    printf("A copy on the device takes %.4f ns a point. Pinned memory moves %.0f GB/s up and %.0f "
           "down;\none thread fills it at %.0f GB/s.\n\n",
           1e9 * copy / (double)the.points, 1e-9 / the.up, 1e-9 / the.down,
           1e-9 * (double)bytes / host_copy);
    must_cl(clEnqueueUnmapMemObject(the.queue, pinned, host, 0, NULL, NULL));
    must_cl(clReleaseMemObject(pinned));
}

static void draw_inputs(void)
{
    const size_t n = the.points, laws = n / 16;
    the.x = new_array(n * sizeof(double));
    the.p = new_array(n * sizeof(double));
    the.floats = new_array(n * sizeof(float));
    the.y = new_array(n / 4 * GRADIENT * sizeof(double));
    the.params = new_array(laws * sizeof(stable_params));
    the.each_x = new_array(laws * sizeof(double));
    double *p = the.p.host;
    stable_params *params = the.params.host;
    for (size_t i = 0; i < n; i++)
        p[i] = drand48();
    for (size_t i = 0; i < laws; i++)
        params[i] = draw_law();
    upload(the.p, n * sizeof(double));
    upload(the.params, laws * sizeof(stable_params));
}

/* Gives each law of `params` a point from that law. */
static void draw_each_x(void)
{
    static int done;
    const size_t laws = the.points / 16;
    if (done++)
        return;
    must(stable_sample_each(the.ctx, 1, 0, laws, the.params.host, the.each_x.host));
    upload(the.each_x, laws * sizeof(double));
}

static void round_to_floats(array doubles, size_t n)
{
    for (size_t i = 0; i < n; i++)
        ((float *)the.floats.host)[i] = (float)((const double *)doubles.host)[i];
    upload(the.floats, n * sizeof(float));
}

static double time_once(const row *r)
{
    const double start = now();
    must(on_buffers(r, 1));
    must_cl(clFinish(the.queue));
    return now() - start;
}

/* Geometric means over the laws. A first call builds programs and a table; a new law's, a table. */
static void report_row(const row *r)
{
    const size_t n = the.points >> r->shift;
    const int laws = r->call >= EACH ? 1 : LAWS;
    double table = 0, kernel = 0, worst = 0, host = 0, middle = 0, small = 0, seconds;
    if (r->call >= EACH)
        draw_each_x();
    next_law();
    const double first = time_once(r);
    for (int law = 0; law < laws; law++) {
        next_law();
        table += log(time_once(r)) / laws;
        must(stable_sample(the.dist, (uint64_t)lrand48(), 0, n, the.x.host));
        upload(the.x, n * sizeof(double));
        if (r->call == EVALF)
            round_to_floats(r->fn == STABLE_QUANTILE ? the.p : the.x, n);
        TIME(seconds, must(on_buffers(r, n)))
        kernel += log(seconds) / laws, worst = fmax(worst, seconds);
        TIME(seconds, must(on_host(r, n)))
        host += log(seconds) / laws;
        TIME(seconds, must(on_host(r, n / 64)))
        middle += log(64 * seconds) / laws;
        TIME(seconds, for (int i = 0; i < SMALL_CALLS; i++) must(on_host(r, SMALL)))
        small += log(seconds / SMALL_CALLS) / laws;
    }
    const double per_point = 1e9 / (double)n;
    printf("| %s | %.2f | %.2f | %.3g | %.3g | %.2f | %.2f | %.2f | %.0f |\n", r->name,
           fmax(first - exp(table), 0), 1e3 * exp(table), exp(kernel) * per_point,
           worst * per_point, 1e9 * fmax(r->up * the.up, r->down * the.down), exp(host) * per_point,
           exp(middle) * per_point, 1e6 * exp(small));
    fflush(stdout);
}

static void report_fits(void)
{
    const size_t most = the.points / SERIES_POINTS, series = most < SERIES ? most : SERIES;
    static size_t starts[SERIES + 1];
    static stable_estimate estimates[SERIES];
    double *data = the.x.host, seconds;
    for (size_t k = 0; k < series; k++) {
        next_law();
        starts[k + 1] = starts[k] + SERIES_POINTS;
        must(stable_sample(the.dist, k, 0, SERIES_POINTS, data + starts[k]));
    }
    stable_fitter *fitter;
    must(stable_fitter_create(the.ctx, STABLE_FIT_MLE, &fitter));
    TIME(seconds, must(stable_fitter_run_many(fitter, series, starts, data, estimates)))
    size_t failed = 0;
    for (size_t k = 0; k < series; k++)
        failed += estimates[k].status != STABLE_OK;
    printf("\n%zu likelihood fits of %d points: %.2f s; %zu failed.\n", series, SERIES_POINTS,
           seconds, failed);
    stable_fitter_destroy(fitter);
}

int main(int argc, char **argv)
{
    const char *device = argc > 1 ? argv[1] : "gpu", *only = argc > 2 ? argv[2] : "";
    const long power = argc > 3 ? strtol(argv[3], NULL, 10) : 26;
    if (power < 14 || power > 30) {
        fputs("the number of points must be from 2^14 to 2^30\n", stderr);
        return EXIT_FAILURE;
    }
    the.points = (size_t)1 << power;
    srand48(time(NULL));
    report_first_value(device);
    if (strcmp(only, "first") == 0)
        return EXIT_SUCCESS;

    the.queue = new_queue(find_device(device), 0);
    must(stable_ctx_create_on_queue(the.queue, &the.ctx));
    draw_inputs();
    report_limits();
    puts("| work | build, s | new law, ms | buffers, ns | worst law | transfer, ns | host arrays, "
         "ns "
         "| 1/64 as many, ns | 100 points, µs |\n|---|--:|--:|--:|--:|--:|--:|--:|--:|");
    for (size_t k = 0; k < sizeof rows / sizeof *rows; k++) {
        if (strstr(rows[k].name, only))
            report_row(&rows[k]);
    }
    if (strstr("fits", only))
        report_fits();
    stable_dist_destroy(the.dist);
    stable_ctx_destroy(the.ctx);
    return EXIT_SUCCESS;
}
