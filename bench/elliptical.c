/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Times elliptical laws on one thread: elliptical STOCKS.csv [DEVICE].
 * G is the time of one gsl_ran_gaussian_pdf() call in the same run. */
#include "config.h"

#include "common.h"

#include <gsl/gsl_randist.h>
#include <math.h>

enum { POINTS = 1 << 20, D = 4, WIDE = 100, WIDE_POINTS = 10000, DAYS = 1859, REPEATS = 5 };

typedef struct {
    const char *device;
    stable_ctx *ctx;
    stable_elliptical *law;
    size_t n, d;
    double *x, *r, *y;
} bench;

static stable_ctx *new_ctx(const char *device)
{
    stable_ctx *ctx;
    check(stable_ctx_create(&ctx));
    check(stable_ctx_choose_device(ctx, device));
    check(stable_ctx_set_threads(ctx, 1));
    return ctx;
}

/* The least of several runs. On the CPU that is this thread's own time. */
static double timed(void (*work)(const bench *), const bench *b)
{
    const clockid_t clock = *b->device == 'c' ? CLOCK_THREAD_CPUTIME_ID : CLOCK_MONOTONIC;
    double least = INFINITY;
    for (int k = 0; k < REPEATS; k++) {
        const double start = seconds(clock);
        work(b);
        least = fmin(least, seconds(clock) - start);
    }
    return least;
}

static void gaussian(const bench *b)
{
    for (size_t i = 0; i < POINTS; i++)
        b->y[i] = gsl_ran_gaussian_pdf((double)i * 1e-6, 1);
}

static void sample(const bench *b)
{
    check(stable_elliptical_sample(b->law, 1, 0, b->n, b->x));
}

static void logpdf(const bench *b)
{
    check(stable_elliptical_logpdf(b->law, b->n, b->x, b->y));
}

static void gradient(const bench *b)
{
    check(stable_elliptical_grad(b->law, b->n, b->x, b->y));
}

static void distance(const bench *b)
{
    check(stable_elliptical_distance(b->law, b->n, b->x, b->r));
}

static void radius_cdf(const bench *b)
{
    check(stable_elliptical_radius(b->law, STABLE_CDF, b->n, b->r, b->y));
}

static void radius_quantile(const bench *b)
{
    check(stable_elliptical_radius(b->law, STABLE_QUANTILE, b->n, b->y, b->r));
}

static void box(const bench *b)
{
    static const double lower[D] = {-2, -2, -2, -2}, upper[D] = {2, 2, 2, 2};
    check(stable_elliptical_box(b->law, lower, upper, 1e-5, 1, b->y, NULL));
}

/* In a new context, so that no tables are left from the run before. */
static void fit(const bench *b)
{
    stable_ctx *ctx = new_ctx("cpu");
    stable_elliptical_estimate estimate;
    check(stable_elliptical_fit(ctx, b->n, b->d, b->x, NULL, &estimate, b->r, b->y, NULL, NULL));
    stable_ctx_destroy(ctx);
}

/* Gives the bench a law with a unit diagonal and 1/2 elsewhere. */
static void set_law(bench *b, double alpha, size_t d, size_t n)
{
    for (size_t k = 0; k < d * d; k++)
        b->y[k] = k % (d + 1) ? 0.5 : 1;
    stable_elliptical_destroy(b->law);
    check(stable_elliptical_create(b->ctx, alpha, d, NULL, b->y, &b->law));
    b->d = d, b->n = n;
}

static void time_points(bench *b, double unit)
{
    static const struct {
        const char *name;
        void (*work)(const bench *);
    } rows[] = {{"sample", sample},         {"logpdf", logpdf},
                {"gradient", gradient},     {"distance", distance},
                {"radius cdf", radius_cdf}, {"radius quantile", radius_quantile}};
    enum { ROWS = sizeof rows / sizeof *rows, LAWS = 7 };
    double logs[ROWS] = {0}, worst[ROWS] = {0};
    for (int law = 0; law < LAWS; law++) {
        set_law(b, 0.5 + 0.25 * law, D, POINTS);
        for (size_t k = 0; k < ROWS; k++) {
            const double each = timed(rows[k].work, b) / POINTS / unit;
            logs[k] += log(each), worst[k] = fmax(worst[k], each);
        }
    }
    printf("%-28s %10s %10s\n", "a point of 2^20, d = 4, in G", "mean", "worst");
    for (size_t k = 0; k < ROWS; k++)
        printf("%-28s %10.2f %10.2f\n", rows[k].name, exp(logs[k] / LAWS), worst[k]);
}

/* Reads prices under a heading, and leaves their log returns. */
static void read_returns(const char *path, double *x)
{
    FILE *file = fopen(path, "r");
    char line[256];
    for (size_t row = 0; row < DAYS + 2; row++) {
        char *next = file ? fgets(line, sizeof line, file) : NULL;
        if (!next) {
            (void)fprintf(stderr, "cannot read %s\n", path);
            exit(1);
        }
        for (size_t j = 0; row > 0 && j < D; j++, next++)
            x[(row - 1) * D + j] = log(strtod(next, &next));
    }
    (void)fclose(file);
    for (size_t k = 0; k < (size_t)DAYS * D; k++)
        x[k] = x[k + D] - x[k];
}

int main(int argc, char **argv)
{
    static double x[POINTS * D], r[POINTS], y[POINTS * (D + 2)];
    bench b = {argc > 2 ? argv[2] : "cpu", .x = x, .r = r, .y = y};
    b.ctx = new_ctx(b.device);
    const double unit = timed(gaussian, &b) / POINTS;
    printf("%s; G is %.2f ns\n", stable_ctx_device_name(b.ctx), 1e9 * unit);
    time_points(&b, unit);

    set_law(&b, 1.7, D, DAYS);
    printf("\nbox to 1e-5, d = 4: %.2f ms\n", 1e3 * timed(box, &b));
    read_returns(argc > 1 ? argv[1] : "data/eu-stocks.csv", x);
    printf("fit of the four indexes: %.0f G\n", timed(fit, &b) / unit);
    set_law(&b, 1.7, WIDE, WIDE_POINTS);
    sample(&b);
    printf("fit of d = 100, n = 10,000: %.3f s\n", timed(fit, &b));
    stable_elliptical_destroy(b.law);
    stable_ctx_destroy(b.ctx);
    return 0;
}
