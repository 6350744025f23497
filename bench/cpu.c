/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Times the library on one CPU thread, in units of G: one gsl_ran_gaussian_pdf() call, measured
 * beside each figure. Laws and points are drawn afresh on each run.
 *
 *     bench/cpu [DEVICE [PART-OF-A-ROW'S-NAME]]
 *
 * The rows for libstable's headers always use the best instruction set. */
#include "config.h"

#include "common.h"

#include <gsl/gsl_randist.h>
#include <math.h>
#include <stable-cl/stable_api.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { LARGE = 1 << 20, RANDOM_LAWS = 24, HARD_LAWS = 12, REPEATS = 3 };

typedef struct {
    stable_ctx *ctx;
    stable_params params;
    stable_dist *dist;
    stable_params *each;
    StableDist *legacy;
    stable_likelihood *prepared; /* of the first `prepared_points` of x */
    size_t prepared_points;
    double *x, *p, *y;
    double *far_x, *far_p; /* even in the logarithm, out to 1e300 scales and down to 1e-300 */
    gsl_rng *rng;
    size_t laws_made;
} subject;

typedef struct row row;
struct row {
    const char *name;
    void (*work)(const row *, subject *);
    int fn; /* a stable_fn or a stable_method */
    size_t n, per;
    double target; /* in G with AVX-512; 0 if there is none */
};

static const double *input(const row *r, const subject *s)
{
    return r->fn >= STABLE_QUANTILE ? s->p : s->x;
}

static void gaussian(const row *r, subject *s)
{
    for (size_t i = 0; i < r->n; i++)
        s->y[i] = gsl_ran_gaussian_pdf(6 * s->p[i] - 3, 1);
}

static void gsl_sample(const row *r, subject *s)
{
    for (size_t i = 0; i < r->n; i++)
        s->y[i] = gsl_ran_levy_skew(s->rng, s->params.scale, s->params.alpha, s->params.beta);
}

static void warm(const row *r, subject *s)
{
    check(stable_eval(s->dist, (stable_fn)r->fn, r->n, input(r, s), s->y));
}

static void far(const row *r, subject *s)
{
    const double *x = r->fn >= STABLE_QUANTILE ? s->far_p : s->far_x;
    check(stable_eval(s->dist, (stable_fn)r->fn, r->n, x, s->y));
}

static void legacy_array(const row *r, subject *s)
{
    stable_pdf(s->legacy, s->x, (int)r->n, s->y, NULL);
}

static void legacy_points(const row *r, subject *s)
{
    for (size_t i = 0; i < r->n; i++)
        s->y[i] = r->fn ? stable_rnd_point(s->legacy) : stable_pdf_point(s->legacy, s->x[i], NULL);
}

static void singly(const row *r, subject *s)
{
    const double *x = input(r, s);
    for (size_t i = 0; i < r->n; i++)
        check(stable_eval(s->dist, (stable_fn)r->fn, 1, x + i, s->y + i));
}

/* A law that the context has never seen, or only a new scale and location. */
static stable_params next_law(subject *s, int new_shape)
{
    stable_params law = s->params;
    const double nudge = 0x1p-50 * (double)++s->laws_made;
    law.alpha += new_shape ? copysign(nudge, 1.5 - law.alpha) : 0;
    law.scale *= 1 + nudge, law.loc += nudge;
    return law;
}

static void fresh(const row *r, subject *s, int new_shape, int with_gradient)
{
    const size_t points = r->n / r->per;
    for (size_t i = 0; i < r->n; i += points) {
        const stable_params law = next_law(s, new_shape);
        stable_dist *dist;
        check(stable_dist_create(s->ctx, &law, &dist));
        check(with_gradient ? stable_loglik(dist, points, s->x + i, NULL, s->y, s->y + 1)
                            : stable_eval(dist, (stable_fn)r->fn, points, input(r, s) + i, s->y));
        stable_dist_destroy(dist);
    }
}

static void cold(const row *r, subject *s)
{
    fresh(r, s, 1, 0);
}

static void cold_loglik(const row *r, subject *s)
{
    fresh(r, s, 1, 1);
}

static void rescaled(const row *r, subject *s)
{
    fresh(r, s, 0, 0);
}

static void sample_singly(const row *r, subject *s)
{
    for (size_t i = 0; i < r->n; i++)
        check(stable_sample(s->dist, 1, i, 1, s->y + i));
}

static void sample(const row *r, subject *s)
{
    check(stable_sample(s->dist, 1, 0, r->n, s->y));
}

static void each(const row *r, subject *s)
{
    check(stable_eval_each(s->ctx, (stable_fn)r->fn, r->n, s->each, input(r, s), s->y));
}

static void grad(const row *r, subject *s)
{
    check(stable_grad(s->dist, r->n, s->x, (stable_gradient *)s->y));
}

static void grad_each(const row *r, subject *s)
{
    check(stable_grad_each(s->ctx, r->n, s->each, s->x, (stable_gradient *)s->y));
}

static void loglik(const row *r, subject *s)
{
    check(stable_loglik(s->dist, r->n, s->x, NULL, s->y, r->fn ? s->y + 1 : NULL));
}

static void prepare(const row *r, subject *s)
{
    stable_likelihood_destroy(s->prepared);
    check(stable_likelihood_create(s->ctx, r->n, s->x, NULL, &s->prepared));
    s->prepared_points = r->n;
}

enum { NEW_SHAPE = 1, WITH_GRADIENT = 2 };

/* The first run, which prepares the data, is not the best. */
static void prepared(const row *r, subject *s)
{
    if (s->prepared_points != r->n)
        prepare(r, s);
    for (size_t i = 0; i < r->per; i++) {
        const stable_params law = next_law(s, r->fn & NEW_SHAPE);
        check(stable_likelihood_eval(s->prepared, &law, s->y,
                                     r->fn & WITH_GRADIENT ? s->y + 1 : NULL));
    }
}

static void shortfall(const row *r, subject *s)
{
    check(stable_shortfall(s->dist, STABLE_LOWER, r->n, s->p, s->y));
}

static void cold_risk(const row *r, subject *s)
{
    const size_t points = r->n / r->per;
    for (size_t i = 0; i < r->n; i += points) {
        const stable_params law = next_law(s, 1);
        stable_risk risk;
        check(stable_risk_compare(s->ctx, &law, STABLE_LOWER, 1, points, s->x + i, NULL, 1,
                                  &(double){0.01}, &risk));
    }
}

static void mode(const row *r, subject *s)
{
    for (size_t i = 0; i < r->n; i++)
        check(stable_mode(s->dist, s->y));
}

static void fit(const row *r, subject *s)
{
    const size_t points = r->n / r->per;
    stable_fitter *fitter;
    stable_estimate estimate;
    check(stable_fitter_create(s->ctx, (stable_method)r->fn, &fitter));
    for (size_t i = 0; i < r->n; i += points)
        check(stable_fitter_run(fitter, points, s->x + i, &estimate));
    stable_fitter_destroy(fitter);
}

enum { EACH = 2048, SINGLY = 1 << 16, FAR = 1 << 14 };

static const row unit = {"G", gaussian, 0, 1 << 15, 1 << 15, 0};
static const row rows[] = {
    {"pdf, a point of 2^20", warm, STABLE_PDF, LARGE, LARGE, 0.3},
    {"logpdf, a point of 2^20", warm, STABLE_LOGPDF, LARGE, LARGE, 0.3},
    {"cdf, a point of 2^20", warm, STABLE_CDF, LARGE, LARGE, 0.3},
    {"sf, a point of 2^20", warm, STABLE_SF, LARGE, LARGE, 0.3},
    {"logcdf, a point of 2^20", warm, STABLE_LOGCDF, LARGE, LARGE, 0},
    {"quantile, a point of 2^20", warm, STABLE_QUANTILE, LARGE, LARGE, 0.3},
    {"logpdf, far tails", far, STABLE_LOGPDF, FAR, FAR, 0},
    {"quantile, far tails", far, STABLE_QUANTILE, FAR, FAR, 0},
    {"pdf, one point a call", singly, STABLE_PDF, SINGLY, SINGLY, 3},
    {"logpdf, one point a call", singly, STABLE_LOGPDF, SINGLY, SINGLY, 3},
    {"cdf, one point a call", singly, STABLE_CDF, SINGLY, SINGLY, 3},
    {"quantile, one point a call", singly, STABLE_QUANTILE, SINGLY, SINGLY, 3},
    {"sample, a point of 2^20", sample, 0, LARGE, LARGE, 1.1},
    {"sample, one a call", sample_singly, 0, SINGLY, SINGLY, 10},
    {"libstable's stable_pdf, a point of 2^20", legacy_array, 0, LARGE, LARGE, 0},
    {"libstable's stable_pdf_point", legacy_points, 0, SINGLY, SINGLY, 0},
    {"libstable's stable_rnd_point", legacy_points, 1, SINGLY, SINGLY, 0},
    {"GSL's gsl_ran_levy_skew", gsl_sample, 0, SINGLY, SINGLY, 0},
    {"logpdf, a law a point", each, STABLE_LOGPDF, EACH, EACH, 50},
    {"quantile, a law a point", each, STABLE_QUANTILE, 512, 512, 0},
    {"gradient, a law a point", grad_each, 0, EACH, EACH, 0},
    {"gradient, a point of 2^20", grad, 0, LARGE, LARGE, 0},
    {"log-likelihood, a point of 2^20", loglik, 0, LARGE, LARGE, 0},
    {"log-likelihood and gradient, a point", loglik, 1, LARGE, LARGE, 0},
    {"new law, pdf at 1 point", cold, STABLE_PDF, 200, 200, 0},
    {"new law, pdf at 1,000 points", cold, STABLE_PDF, 20000, 20, 7000},
    {"new law, log-likelihood and gradient of 1,000", cold_loglik, 0, 20000, 20, 12000},
    {"new law, quantile at 1,000 points", cold, STABLE_QUANTILE, 10000, 10, 20000},
    {"new scale and location, pdf at 1,000 points", rescaled, STABLE_PDF, 50000, 50, 800},
    {"prepared likelihood: preparing, a point of 1,000,000", prepare, 0, 1000000, 1000000, 0},
    {"prepared likelihood: new law, n = 1,000,000", prepared, NEW_SHAPE, 1000000, 20, 0},
    {"prepared likelihood and gradient: new law, n = 1,000,000", prepared,
     NEW_SHAPE | WITH_GRADIENT, 1000000, 20, 10000},
    {"prepared likelihood and gradient: new scale and location", prepared, WITH_GRADIENT, 1000000,
     20, 0},
    {"prepared likelihood and gradient: new law, n = 1,000", prepared, NEW_SHAPE | WITH_GRADIENT,
     1000, 20, 0},
    {"shortfall, a point of 10,000", shortfall, 0, 10000, 10000, 0},
    {"new law, its 1% risk and that of 1,000 values", cold_risk, 0, 8000, 8, 0},
    {"new law, its 1% risk and that of 2^20 values", cold_risk, 0, LARGE, 1, 0},
    {"mode", mode, 0, 10, 10, 0},
    {"maximum likelihood, n = 1,000", fit, STABLE_FIT_MLE, 4000, 4, 35000},
    {"maximum likelihood, n = 1,000,000", fit, STABLE_FIT_MLE, 1000000, 1, 1500000},
};
enum { ROWS = sizeof rows / sizeof *rows };

/* The best of a few runs, of which the first also warms the tables. */
static double time_row(const row *r, subject *s, clockid_t clock)
{
    double best = INFINITY;
    for (int i = 0; i < REPEATS; i++) {
        const double start = seconds(clock);
        r->work(r, s);
        best = fmin(best, seconds(clock) - start);
    }
    return best / (double)r->per;
}

/* Random laws first; then those next to alpha = 1/2, 1 and 2 and beta = 1 and -1. */
static stable_params draw_law(gsl_rng *rng, int index)
{
    stable_params p = {gsl_ran_flat(rng, 0.5, 2),
                       gsl_ran_flat(rng, -1, 1),
                       exp(gsl_ran_flat(rng, -5, 5)),
                       gsl_ran_flat(rng, -1, 1),
                       STABLE_S0,
                       0};
    const int hard = index - RANDOM_LAWS;
    if (hard >= 0) {
        const double gap = pow(10, gsl_ran_flat(rng, -12, -2));
        const double alphas[] = {0.5, 1 + gap, 2 - gap, gsl_ran_flat(rng, 0.5, 1)};
        const double betas[] = {p.beta, copysign(1 - gap, p.beta), copysign(1, p.beta)};
        p.alpha = alphas[hard % 4], p.beta = betas[hard % 3];
    }
    return p;
}

/* For a law a point, every point has another law near the subject's. */
static void draw_subject(subject *s, int index)
{
    s->params = draw_law(s->rng, index), s->laws_made = s->prepared_points = 0;
    stable_dist_destroy(s->dist);
    check(stable_dist_create(s->ctx, &s->params, &s->dist));
    check(stable_sample(s->dist, gsl_rng_get(s->rng), 0, LARGE, s->x));
    stable_free(s->legacy);
    s->legacy = stable_create(s->params.alpha, s->params.beta, s->params.scale, s->params.loc, 0);
    if (!s->legacy)
        exit(1);
    for (size_t i = 0; i < FAR; i++) {
        s->far_p[i] = pow(1e-300, s->p[i]);
        s->far_x[i] =
            s->params.loc + copysign(s->params.scale / s->far_p[i], s->x[i] - s->params.loc);
    }
    for (size_t i = 0; i < EACH; i++) {
        s->each[i] = s->params;
        s->each[i].alpha = fmin(2, s->params.alpha + gsl_ran_flat(s->rng, 0, 0.01));
        s->each[i].beta *= gsl_ran_flat(s->rng, 0.99, 1);
    }
}

static void report_threads(subject *s)
{
    enum { COPIES = 32 };
    double *x = malloc(sizeof *x * LARGE * COPIES), *y = malloc(sizeof *y * LARGE * COPIES);
    stable_params *laws = malloc(sizeof *laws * LARGE);
    if (!x || !y || !laws)
        exit(1);
    for (size_t i = 0; i < COPIES; i++)
        memcpy(x + i * LARGE, s->x, sizeof *x * LARGE);
    for (size_t i = 0; i < LARGE; i++)
        laws[i] = s->each[i % EACH];
    subject big = *s;
    big.x = x, big.y = y, big.each = laws;
    const row large[] = {{"pdf, 2^25 points", warm, STABLE_PDF, (size_t)LARGE * COPIES, 1, 0},
                         {"sample, 2^25 points", sample, 0, (size_t)LARGE * COPIES, 1, 0},
                         {"logpdf, 2^20 laws", each, STABLE_LOGPDF, LARGE, 1, 0}};
    printf("\n| work | speed-up on all threads |\n|---|--:|\n");
    for (size_t k = 0; k < sizeof large / sizeof *large; k++) {
        check(stable_ctx_set_threads(s->ctx, 1));
        const double one = time_row(&large[k], &big, CLOCK_MONOTONIC);
        check(stable_ctx_set_threads(s->ctx, 0));
        printf("| %s | %.2f |\n", large[k].name, one / time_row(&large[k], &big, CLOCK_MONOTONIC));
    }
    free(x), free(y), free(laws);
}

int main(int argc, char **argv)
{
    static stable_params laws[EACH];
    static double x[LARGE], p[LARGE], y[LARGE * (sizeof(stable_gradient) / sizeof(double))];
    static double far_x[FAR], far_p[FAR];
    subject s = {.each = laws,
                 .x = x,
                 .p = p,
                 .y = y,
                 .far_x = far_x,
                 .far_p = far_p,
                 .rng = gsl_rng_alloc(gsl_rng_mt19937)};
    const char *only = argc > 2 ? argv[2] : "";
    gsl_rng_set(s.rng, (unsigned long)time(NULL));
    check(stable_ctx_create(&s.ctx));
    check(stable_ctx_choose_device(s.ctx, argc > 1 ? argv[1] : "cpu"));
    check(stable_ctx_set_threads(s.ctx, 1));
    stable_set_THREADS(1);
    for (size_t i = 0; i < LARGE; i++)
        p[i] = gsl_rng_uniform_pos(s.rng);

    double log_sum[ROWS] = {0}, worst[ROWS] = {0}, unit_sum = 0;
    stable_params worst_law[ROWS] = {{0}};
    for (int law = 0; law < RANDOM_LAWS + HARD_LAWS; law++) {
        draw_subject(&s, law);
        unit_sum += time_row(&unit, &s, CLOCK_THREAD_CPUTIME_ID);
        for (size_t k = 0; k < ROWS; k++) {
            if (!strstr(rows[k].name, only))
                continue;
            const double cost = time_row(&rows[k], &s, CLOCK_THREAD_CPUTIME_ID) /
                                time_row(&unit, &s, CLOCK_THREAD_CPUTIME_ID);
            log_sum[k] += law < RANDOM_LAWS ? log(cost) : 0;
            if (cost > worst[k])
                worst[k] = cost, worst_law[k] = s.params;
        }
    }
    printf("%s, G = %.2f ns\n\n| work | G | target | worst law's G | its alpha, beta |\n"
           "|---|--:|--:|--:|---|\n",
           stable_ctx_device_name(s.ctx), 1e9 * unit_sum / (RANDOM_LAWS + HARD_LAWS));
    for (size_t k = 0; k < ROWS; k++) {
        const double mean = exp(log_sum[k] / RANDOM_LAWS);
        const int decimals = mean < 20 ? 2 : 0;
        char target[32] = "";
        if (rows[k].target > 0)
            (void)snprintf(target, sizeof target, "%.8g", rows[k].target);
        if (worst[k] > 0)
            printf("| %s | %.*f | %s | %.*f | %.3f, %.3f |\n", rows[k].name, decimals, mean, target,
                   decimals, worst[k], worst_law[k].alpha, worst_law[k].beta);
    }
    if (strstr("threads", only))
        report_threads(&s);
    stable_free(s.legacy);
    stable_likelihood_destroy(s.prepared);
    stable_dist_destroy(s.dist);
    stable_ctx_destroy(s.ctx);
    gsl_rng_free(s.rng);
    return 0;
}
