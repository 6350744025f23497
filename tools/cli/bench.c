/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Times the public calls, by the wall clock, on host arrays. */
#include "config.h"

#include "commands.h"
#include "tools/common/output.h"
#include "tools/common/progress.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define CELL_SECONDS 0.02 /* a cell is the best of three runs of at least this long */
#define LONG_SECONDS 1.5  /* a call that would take longer is left out */

enum { COLUMNS = 4, FIT_LENGTH = 1000, REPLICATES = 19 };

typedef struct {
    stable_ctx *ctx;
    stable_dist *dist;
    stable_fitter *fitters[COUNT(method_names)];
    size_t sizes[COLUMNS];
    double *x, *p, *y; /* y has room for gradients */
    float *float_x, *float_p;
    stable_params *laws;
    bool has_doubles;
} workshop;

typedef stable_status task_fn(const workshop *w, int variant, size_t n);

typedef struct {
    const char *name;
    task_fn *run;
    int variant;
    size_t least, most; /* the range of n that makes sense; 0 for no limit */
} task;

static const stable_params law = {.alpha = 1.5, .beta = 0.5, .scale = 1};

static stable_status eval(const workshop *w, int fn, size_t n)
{
    return stable_eval(w->dist, (stable_fn)fn, n, fn >= STABLE_QUANTILE ? w->p : w->x, w->y);
}

static stable_status sample(const workshop *w, int seed, size_t n)
{
    return stable_sample(w->dist, (uint64_t)seed, 0, n, w->y);
}

static stable_status evalf(const workshop *w, int fn, size_t n)
{
    return stable_evalf(w->dist, (stable_fn)fn, n, fn >= STABLE_QUANTILE ? w->float_p : w->float_x,
                        (float *)w->y);
}

static stable_status samplef(const workshop *w, int seed, size_t n)
{
    return stable_samplef(w->dist, (uint64_t)seed, 0, n, (float *)w->y);
}

static stable_status sample_each(const workshop *w, int seed, size_t n)
{
    return stable_sample_each(w->ctx, (uint64_t)seed, 0, n, w->laws, w->y);
}

static stable_status cf(const workshop *w, int unused, size_t n)
{
    (void)unused;
    return stable_cf(w->dist, n, w->x, w->y);
}

/* One alpha and beta, with a scale and a location for each point. */
static stable_status eval_stretched(const workshop *w, int fn, size_t n)
{
    stable_params shape = law;
    const stable_array x = {w->x, sizeof *w->x, STABLE_DOUBLE, 0},
                       p = {w->p, sizeof *w->p, STABLE_DOUBLE, 0};
    const stable_laws laws = {{.data = &shape.alpha}, {.data = &shape.beta}, p, p, STABLE_S0, 0};
    return stable_eval_strided(w->ctx, (stable_fn)fn, n, &laws, &x,
                               &(stable_array){w->y, sizeof *w->y, STABLE_DOUBLE, 0});
}

static stable_status shortfall(const workshop *w, int tail, size_t n)
{
    return stable_shortfall(w->dist, (stable_tail)tail, n, w->p, w->y);
}

static stable_status gradient(const workshop *w, int each, size_t n)
{
    stable_gradient *y = (stable_gradient *)w->y;
    return each ? stable_grad_each(w->ctx, n, w->laws, w->x, y) : stable_grad(w->dist, n, w->x, y);
}

static stable_status loglik(const workshop *w, int with_gradient, size_t n)
{
    return stable_loglik(w->dist, n, w->x, NULL, w->y, with_gradient ? w->y + 1 : NULL);
}

static stable_status eval_each(const workshop *w, int fn, size_t n)
{
    return stable_eval_each(w->ctx, (stable_fn)fn, n, w->laws, w->x, w->y);
}

enum { DENSITIES, MODE, ENTROPY };

/* Work on a law that has no tables yet. A context keeps those of recent shapes, so each is new. */
static stable_status new_law(const workshop *w, int work, size_t n)
{
    static unsigned count;
    stable_params fresh = law;
    fresh.alpha += 1e-12 * ++count;
    stable_dist *dist;
    stable_status status = stable_dist_create(w->ctx, &fresh, &dist);
    if (status == STABLE_OK)
        status = work == MODE      ? stable_mode(dist, w->y)
                 : work == ENTROPY ? stable_entropy(dist, w->y)
                                   : stable_eval(dist, STABLE_PDF, n, w->x, w->y);
    stable_dist_destroy(dist);
    return status;
}

static stable_status fit(const workshop *w, int method, size_t n)
{
    stable_estimate estimate;
    return stable_fitter_run(w->fitters[method], n, w->x, &estimate);
}

static stable_status fit_many(const workshop *w, int method, size_t n)
{
    const size_t count = n / FIT_LENGTH;
    size_t *starts = allocate(count + 1, sizeof *starts);
    stable_estimate *estimates = allocate(count, sizeof *estimates);
    for (size_t k = 0; k <= count; k++)
        starts[k] = k * FIT_LENGTH;
    const stable_status status =
        stable_fitter_run_many(w->fitters[method], count, starts, w->x, estimates);
    free(starts);
    free(estimates);
    return status;
}

static stable_status test(const workshop *w, int method, size_t n)
{
    stable_goodness goodness;
    return stable_fitter_test(w->fitters[method], n, w->x, REPLICATES, 1, 0.9, &goodness);
}

static const task functions[] = {{"pdf", eval, STABLE_PDF, 0, 0},
                                 {"logpdf", eval, STABLE_LOGPDF, 0, 0},
                                 {"cdf", eval, STABLE_CDF, 0, 0},
                                 {"logcdf", eval, STABLE_LOGCDF, 0, 0},
                                 {"sf", eval, STABLE_SF, 0, 0},
                                 {"logsf", eval, STABLE_LOGSF, 0, 0},
                                 {"quantile", eval, STABLE_QUANTILE, 0, 0},
                                 {"isf", eval, STABLE_ISF, 0, 0},
                                 {"sample", sample, 2, 0, 0},
                                 {"shortfall", shortfall, STABLE_LOWER, 0, 0},
                                 {"gradient", gradient, 0, 0, 0},
                                 {"loglik", loglik, 0, 0, 0},
                                 {"loglik and gradient", loglik, 1, 0, 0},
                                 {"logpdf, a law a point", eval_each, STABLE_LOGPDF, 0, 0},
                                 {"gradient, a law a point", gradient, 1, 0, 0},
                                 {"sample, a law a point", sample_each, 2, 0, 0},
                                 {"logpdf, a scale a point", eval_stretched, STABLE_LOGPDF, 0, 0},
                                 {"characteristic function", cf, 0, 0, 0},
                                 {"pdf of a new law", new_law, DENSITIES, 0, 0},
                                 {"mode of a new law", new_law, MODE, 0, 1},
                                 {"entropy of a new law", new_law, ENTROPY, 0, 1}};

static const task on_floats[] = {{"pdf, floats", evalf, STABLE_PDF, 0, 0},
                                 {"logpdf, floats", evalf, STABLE_LOGPDF, 0, 0},
                                 {"cdf, floats", evalf, STABLE_CDF, 0, 0},
                                 {"quantile, floats", evalf, STABLE_QUANTILE, 0, 0},
                                 {"sample, floats", samplef, 2, 0, 0}};

static const task estimators[] = {{"mle", fit, STABLE_FIT_MLE, 100, 0},
                                  {"mcculloch", fit, STABLE_FIT_MCCULLOCH, 100, 0},
                                  {"koutrouvelis", fit, STABLE_FIT_KOUTROUVELIS, 100, 0},
                                  {"mle2d", fit, STABLE_FIT_MLE2D, 100, 0},
                                  {"grid", fit, STABLE_FIT_GRID, 100, 0},
                                  {"mle, in series of 1000", fit_many, STABLE_FIT_MLE, 1000, 0},
                                  {"test, 19 replicates", test, STABLE_FIT_MLE, 100, 0}};

static double time_calls(const workshop *w, const task *t, size_t n, size_t calls)
{
    const double start = seconds_now();
    for (size_t i = 0; i < calls; i++)
        require(t->run(w, t->variant, n));
    return seconds_now() - start;
}

/* Seconds a call. The first, which may build programs and tables, does not count. */
static double measure(const workshop *w, const task *t, size_t n, bool warm)
{
    double best = time_calls(w, t, n, 1);
    if (warm && best > LONG_SECONDS / 5)
        return best;
    size_t calls = 1;
    while ((best = time_calls(w, t, n, calls)) < CELL_SECONDS)
        calls = (size_t)((double)calls * fmin(100, 1.2 * CELL_SECONDS / best)) + 1;
    for (int run = 1; run < 3 && best < LONG_SECONDS / 5; run++)
        best = fmin(best, time_calls(w, t, n, calls));
    return best / (double)calls;
}

static void print_task(const workshop *w, const task *t, bool per_point)
{
    double cells[COLUMNS], last = 0, slope = 0;
    size_t last_size = 0;
    for (size_t k = 0; k < COLUMNS && w->sizes[k]; k++) {
        const size_t n = w->sizes[k];
        cells[k] = NAN;
        if (n < t->least || (t->most && n > t->most) || last + slope * (double)n > LONG_SECONDS)
            continue;
        progress_show("timing %s at %zu points", t->name, n);
        const double seconds = measure(w, t, n, last_size > 0);
        /* Small calls are mostly overhead, which says nothing of larger ones. */
        slope = last_size ? (seconds - last) / (double)(n - last_size)
                : n > 100 ? seconds / (double)n
                          : 0;
        last = seconds;
        last_size = n;
        cells[k] = per_point ? 1e9 * seconds / (double)n : 1e3 * seconds;
    }
    progress_clear();
    printf("  %-24s", t->name);
    for (size_t k = 0; k < COLUMNS && w->sizes[k]; k++)
        if (isnan(cells[k]))
            printf(" %11s", "-");
        else
            printf(" %11.*f", cells[k] < 1 ? 3 : cells[k] < 100 ? 2 : 0, cells[k]);
    putchar('\n');
    output_flush(stdout, STANDARD_OUTPUT);
}

static void print_table(const workshop *w, const task *tasks, size_t count, bool per_point)
{
    printf("%-22s n =", per_point ? "ns a point" : "ms a call");
    for (size_t k = 0; k < COLUMNS && w->sizes[k]; k++)
        printf(" %11zu", w->sizes[k]);
    putchar('\n');
    for (size_t i = 0; i < count; i++)
        print_task(w, &tasks[i], per_point);
}

static void bench_threads(workshop *w, unsigned threads)
{
    require(stable_ctx_set_threads(w->ctx, threads));
    printf("\n%s, ", stable_ctx_device_name(w->ctx));
    if (threads)
        printf("%u thread%s\n", threads, threads > 1 ? "s" : "");
    else
        puts("all threads");
    if (w->has_doubles)
        print_table(w, functions, COUNT(functions), true);
    print_table(w, on_floats, COUNT(on_floats), true);
    if (w->has_doubles)
        print_table(w, estimators, COUNT(estimators), false);
}

static void draw_points(const options *given, workshop *w, size_t most)
{
    stable_ctx *ctx = options_context(given, "cpu");
    stable_dist *dist;
    require(stable_dist_create(ctx, &law, &dist));
    require(stable_sample(dist, 1, 0, most, w->x));
    require(stable_eval(dist, STABLE_CDF, most, w->x, w->p));
    for (size_t i = 0; i < most; i++)
        w->float_x[i] = (float)w->x[i], w->float_p[i] = (float)w->p[i];
    stable_dist_destroy(dist);
    stable_ctx_destroy(ctx);
}

static void bench_device(const options *given, workshop *w, const char *device)
{
    w->ctx = options_context(given, device);
    require(stable_dist_create(w->ctx, &law, &w->dist));
    for (stable_method m = 0; m < COUNT(method_names); m++)
        require(stable_fitter_create(w->ctx, m, &w->fitters[m]));
    w->has_doubles = runs_doubles(w->ctx);

    if (!given->has_threads && device && strncmp(device, "cpu", 3) == 0)
        bench_threads(w, 1);
    bench_threads(w, given->threads);

    for (size_t m = 0; m < COUNT(method_names); m++)
        stable_fitter_destroy(w->fitters[m]);
    stable_dist_destroy(w->dist);
    stable_ctx_destroy(w->ctx);
}

int run_bench(const options *given)
{
    const size_t most = !given->has_count ? 1000000 : (size_t)given->count;
    workshop w = {.x = allocate(most, sizeof *w.x),
                  .p = allocate(most, sizeof *w.p),
                  .y = allocate(most, sizeof(stable_gradient)),
                  .float_x = allocate(most, sizeof *w.float_x),
                  .float_p = allocate(most, sizeof *w.float_p),
                  .laws = allocate(most, sizeof *w.laws)};
    memset(w.y, 1, most * sizeof(stable_gradient)); /* or the first to touch it would pay */
    for (size_t k = 0, n = 1; k < COLUMNS && (k == 0 || w.sizes[k - 1] < most); k++, n *= 100)
        w.sizes[k] = n < most && k + 1 < COLUMNS ? n : most;
    /* Two irrational strides spread the laws evenly over alpha in [0.5, 2] and all beta. */
    for (size_t i = 0; i < most; i++)
        w.laws[i] = (stable_params){.alpha = 0.5 + 1.5 * fmod(0.6 + (double)i * M_SQRT2, 1),
                                    .beta = 2 * fmod(0.7 + (double)i * M_E, 1) - 1,
                                    .scale = 1};
    draw_points(given, &w, most);
    printf("%s %s; alpha %g, beta %g, points drawn from that law\n", program_name, stable_version(),
           law.alpha, law.beta);

    for (size_t i = 0; i < given->device_count; i++)
        bench_device(given, &w, given->devices[i]);
    if (given->device_count == 0) {
        size_t count;
        stable_device_info *devices = list_devices(&count);
        for (size_t i = 0; i < count; i++)
            if (i == 0 ||
                (devices[i].type != STABLE_DEVICE_BUILTIN && devices[i].usable_for_floats))
                bench_device(given, &w, devices[i].id);
        free(devices);
    }
    free(w.x);
    free(w.p);
    free(w.y);
    free(w.float_x);
    free(w.float_p);
    free(w.laws);
    return EXIT_SUCCESS;
}
