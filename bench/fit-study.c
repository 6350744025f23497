/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Prints the tables of docs/fitting.md: `make fit-study`, or bench/fit-study followed by one of
 * estimators, coverage, truth, goodness and size. STABLE_CL_DEVICE chooses the device. */
#include "config.h"

#include "common.h"

#include <gsl/gsl_randist.h>
#include <math.h>
#include <stable-cl/stable.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

enum { N = 1000, SAMPLES = 2000, LONGEST = 10000000 };

static const double alphas[] = {0.8, 1.2, 1.5, 1.7}, betas[] = {0, 0.5};
static const char *const methods[] = {"MLE", "MCCULLOCH", "KOUTROUVELIS", "MLE2D", "GRID"};

static stable_ctx *ctx;
static stable_fitter *fitters[COUNT(methods)];
static stable_estimate fits[LONGEST / N];
static double x[LONGEST];

/* Fills x from a standard S0 law, which the caller destroys. */
static stable_dist *draw(double alpha, double beta, size_t n)
{
    stable_dist *dist;
    check(stable_dist_create(ctx, &(stable_params){alpha, beta, 1, 0, STABLE_S0, 0}, &dist));
    check(stable_sample(dist, (uint64_t)lround(1e6 * alpha + 1e3 * beta), 0, n, x));
    return dist;
}

static void fit_many(size_t method, size_t series, size_t n)
{
    static size_t starts[COUNT(fits) + 1];
    for (size_t k = 0; k <= series; k++)
        starts[k] = k * n;
    check(stable_fitter_run_many(fitters[method], series, starts, x, fits));
}

typedef struct {
    double bias[4], square[4], covered[4], time;
} summary;

static summary summarize(size_t method, double alpha, double beta, size_t samples)
{
    summary out = {0};
    const double start = seconds(CLOCK_PROCESS_CPUTIME_ID), share = 1 / (double)samples;
    fit_many(method, samples, N);
    out.time = (seconds(CLOCK_PROCESS_CPUTIME_ID) - start) * share;
    for (size_t k = 0; k < samples; k++) {
        const stable_params *p = &fits[k].params;
        const double error[4] = {p->alpha - alpha, p->beta - beta, p->scale - 1, p->loc};
        for (size_t i = 0; i < 4; i++) {
            out.bias[i] += error[i] * share;
            out.square[i] += error[i] * error[i] * share;
            out.covered[i] += fabs(error[i]) <= 1.959964 * fits[k].std_error[i] ? share : 0;
        }
    }
    return out;
}

/* Each cell is the bias, then the root mean square error. A failed fit would make them NaN. */
static void estimators(void)
{
    printf("| α | β | estimator | α | β | scale | loc | µs |\n|---|---|---|---|---|---|---|---|\n");
    for (size_t law = 0; law < COUNT(alphas) * COUNT(betas); law++) {
        const double alpha = alphas[law / COUNT(betas)], beta = betas[law % COUNT(betas)];
        stable_dist_destroy(draw(alpha, beta, (size_t)SAMPLES * N));
        for (size_t method = 0; method < COUNT(methods); method++) {
            const summary s =
                summarize(method, alpha, beta, method == STABLE_FIT_GRID ? SAMPLES / 10 : SAMPLES);
            printf("| %g | %g | %s |", alpha, beta, methods[method]);
            for (size_t i = 0; i < 4; i++)
                printf(" %+.3f, %.3f |", s.bias[i], sqrt(s.square[i]));
            printf(" %.0f |\n", 1e6 * s.time);
        }
    }
}

static void coverage(void)
{
    printf("| α | β | α | β | scale | loc |\n|---|---|---|---|---|---|\n");
    for (size_t law = 0; law < COUNT(alphas) * COUNT(betas); law++) {
        const double alpha = alphas[law / COUNT(betas)], beta = betas[law % COUNT(betas)];
        stable_dist_destroy(draw(alpha, beta, (size_t)SAMPLES * N));
        const summary s = summarize(STABLE_FIT_MLE, alpha, beta, SAMPLES);
        printf("| %g | %g | %.1f | %.1f | %.1f | %.1f |\n", alpha, beta, 100 * s.covered[0],
               100 * s.covered[1], 100 * s.covered[2], 100 * s.covered[3]);
    }
}

/* Alpha from 0.3 to 2 by 0.1, and beta from -1 to 1 by 0.25. */
static void truth(void)
{
    enum { ALPHAS = 18, BETAS = 9, EACH = 20 };
    static const size_t lengths[] = {50, 300, 5000};
    printf("| n | fits | failed | under the true law |\n|---|---|---|---|\n");
    for (size_t length = 0; length < COUNT(lengths); length++) {
        const size_t n = lengths[length];
        int failed = 0, under = 0;
        for (int law = 0; law < ALPHAS * BETAS; law++) {
            const int tenths = 3 + law / BETAS;
            stable_dist *dist = draw(tenths / 10.0, law % BETAS / 4.0 - 1, EACH * n);
            fit_many(STABLE_FIT_MLE, EACH, n);
            for (size_t k = 0; k < EACH; k++) {
                double loglik;
                check(stable_loglik(dist, n, x + k * n, NULL, &loglik, NULL));
                failed += fits[k].status != STABLE_OK;
                under += fits[k].loglik < loglik;
            }
            stable_dist_destroy(dist);
        }
        printf("| %zu | %d | %d | %d |\n", n, ALPHAS * BETAS * EACH, failed, under);
    }
}

/* With 20 k - 1 replicates a p-value can be 5% exactly. Power, but not size, grows with k. */
static void rejections(const char *name, size_t n, size_t samples, size_t replicates)
{
    double ks = 0, ad = 0;
    for (size_t k = 0; k < samples; k++) {
        stable_goodness found;
        check(
            stable_fitter_test(fitters[STABLE_FIT_MLE], n, x + k * n, replicates, k, 0.95, &found));
        ks += found.ks_p_value <= 0.05;
        ad += found.ad_p_value <= 0.05;
    }
    printf("| %s | %zu | %zu | %zu | %.1f | %.1f |\n", name, n, samples, replicates,
           100 * ks / (double)samples, 100 * ad / (double)samples);
}

static void goodness(void)
{
    printf("| data | n | samples | replicates | KS | AD |\n|---|---|---|---|---|---|\n");
    stable_dist_destroy(draw(1.7, 0, (size_t)N * 500));
    rejections("stable, α = 1.7, β = 0", 500, N, 39);
    stable_dist_destroy(draw(1.1, 0.5, (size_t)N * 500));
    rejections("stable, α = 1.1, β = 0.5", 500, N, 39);
    gsl_rng *rng = gsl_rng_alloc(gsl_rng_mt19937);
    for (size_t i = 0; i < (size_t)1000 * 2000; i++)
        x[i] = gsl_ran_tdist(rng, 4);
    gsl_rng_free(rng);
    rejections("Student's t(4)", 2000, 1000, 399);
}

static double peak_bytes(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return 1024 * (double)usage.ru_maxrss;
}

static void size(void)
{
    stable_dist_destroy(draw(1.5, 0.5, LONGEST));
    const double before = peak_bytes();
    printf("| series | n | seconds | CPU seconds | extra peak memory, over the data's |\n"
           "|---|---|---|---|---|\n");
    for (size_t n = LONGEST; n >= N; n /= LONGEST / N) {
        const double wall = seconds(CLOCK_MONOTONIC), cpu = seconds(CLOCK_PROCESS_CPUTIME_ID);
        fit_many(STABLE_FIT_MLE, LONGEST / n, n);
        printf("| %zu | %zu | %.3f | %.3f | %.2f |\n", LONGEST / n, n,
               seconds(CLOCK_MONOTONIC) - wall, seconds(CLOCK_PROCESS_CPUTIME_ID) - cpu,
               (peak_bytes() - before) / sizeof x);
    }
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(void);
    } studies[] = {{"size", size}, /* first, while the peak memory is still the data's */
                   {"estimators", estimators},
                   {"coverage", coverage},
                   {"truth", truth},
                   {"goodness", goodness}};
    check(stable_ctx_create(&ctx));
    for (size_t method = 0; method < COUNT(methods); method++)
        check(stable_fitter_create(ctx, (stable_method)method, &fitters[method]));
    for (size_t k = 0; k < COUNT(studies); k++) {
        if (argc > 1 && strcmp(argv[1], studies[k].name) != 0)
            continue;
        printf("\n%s, on %s\n\n", studies[k].name, stable_ctx_device_name(ctx));
        studies[k].run();
    }
    for (size_t method = 0; method < COUNT(methods); method++)
        stable_fitter_destroy(fitters[method]);
    stable_ctx_destroy(ctx);
    return 0;
}
