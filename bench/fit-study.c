/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Prints the tables of docs/fitting.md: `make fit-study`, or bench/fit-study followed by one of
 * estimators, coverage, profiles, goodness and size. STABLE_CL_DEVICE chooses the device. */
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
static size_t starts[COUNT(fits) + 1];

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

/* How often 95% profile intervals hold the truth, of the parameters and the lower tail's 1% risks.
 */
static void profile_row(double alpha, double beta, size_t n)
{
    enum { SERIES = 1000, QUANTITIES = 6 };
    static stable_interval found[SERIES][QUANTITIES];
    const double p = 0.01;
    double truth[QUANTITIES] = {alpha, beta, 1, 0};
    stable_dist *dist = draw(alpha, beta, SERIES * n);
    check(stable_eval(dist, STABLE_QUANTILE, 1, &p, &truth[STABLE_OF_QUANTILE]));
    check(stable_shortfall(dist, STABLE_LOWER, 1, &p, &truth[STABLE_OF_SHORTFALL]));
    stable_dist_destroy(dist);
    for (size_t k = 0; k < SERIES; k++) {
        starts[k + 1] = (k + 1) * n;
        for (int32_t i = 0; i < QUANTITIES; i++)
            found[k][i] = (stable_interval){i, STABLE_LOWER, .p = p};
    }
    check(stable_fitter_profile_many(fitters[STABLE_FIT_MLE], SERIES, starts, x, 0.95, QUANTITIES,
                                     *found, fits));
    printf("| %g | %g | %zu |", alpha, beta, n);
    for (size_t i = 0; i < QUANTITIES; i++) {
        double covered = 0;
        for (size_t k = 0; k < SERIES; k++)
            covered += found[k][i].lower <= truth[i] && truth[i] <= found[k][i].upper;
        printf(" %.1f |", 100 * covered / SERIES);
    }
    printf("\n");
    (void)fflush(stdout);
}

static void profiles(void)
{
    static const double laws[][3] = {{2, 0, 200},    {1.3, 1, 200},    {1.3, 0.9, 200},
                                     {1.95, 0, 200}, {1.7, -1, 200},   {1.7, 0, 200},
                                     {0.7, 1, 200},  {0.7, 0.5, 200},  {1.1, 0, 200},
                                     {1.5, 0.5, 50}, {1.9, 0.5, 1000}, {2, 0, 1000}};
    printf("| α | β | n | α | β | scale | loc | quantile | shortfall |\n"
           "|---|---|--:|--:|--:|--:|--:|--:|--:|\n");
    for (size_t k = 0; k < COUNT(laws); k++)
        profile_row(laws[k][0], laws[k][1], (size_t)laws[k][2]);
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
    (void)fflush(stdout);
}

static void goodness(void)
{
    printf("| data | n | samples | replicates | KS | AD |\n|---|---|---|---|---|---|\n");
    static const double cases[][3] = {{1.7, 0, 0},   {1.7, 0, 0.03},   {1.7, 0, 0.25}, {1.7, 0, 1},
                                      {1.1, 0.5, 0}, {1.1, 0.5, 0.25}, {1.1, 0.5, 1},  {0.7, 0, 1}};
    for (size_t k = 0; k < COUNT(cases); k++) {
        const double tick = cases[k][2];
        char name[64];
        (void)snprintf(name, sizeof name, "α = %g, β = %g, tick %g", cases[k][0], cases[k][1],
                       tick);
        stable_dist_destroy(draw(cases[k][0], cases[k][1], (size_t)N * 500));
        for (size_t i = 0; tick > 0 && i < (size_t)N * 500; i++)
            x[i] = tick * round(x[i] / tick);
        rejections(name, 500, N, 19);
    }
    gsl_rng *rng = gsl_rng_alloc(gsl_rng_mt19937);
    for (size_t i = 0; i < (size_t)1000 * 2000; i++)
        x[i] = gsl_ran_tdist(rng, 4);
    gsl_rng_free(rng);
    rejections("Student's t(4)", 2000, 1000, 99);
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
                   {"profiles", profiles},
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
