/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Fits a stable law to the DAX's daily returns, and checks its worst days by simulation.
 *
 *   cc demo.c $(pkg-config --cflags --libs stable-cl) -lm -o demo
 *   ./demo dax.txt
 *
 * STABLE_CL_DEVICE=gpu moves the work to a GPU. */
#include <math.h>
#include <stable-cl/stable.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_RETURNS = 100000, BATCH = 1000000, BATCHES = 10, LEVELS = 2 };

static const stable_params reference = {
    .alpha = 1.741237138, .beta = -0.116507236, .scale = 0.006036398237, .loc = 0.000939102744};

static void check(stable_status status)
{
    if (status != STABLE_OK) {
        fprintf(stderr, "demo: %s\n", stable_last_error());
        exit(EXIT_FAILURE);
    }
}

static size_t read_returns(const char *path, double *returns)
{
    FILE *file = fopen(path, "r");
    if (!file) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    size_t n = 0;
    for (char word[64], *end; fscanf(file, "%63s", word) == 1; n++) {
        const double value = strtod(word, &end);
        if (*end || n == MOST_RETURNS) {
            fprintf(stderr, "%s: expected at most %d bare numbers, but item %zu is \"%s\"\n", path,
                    MOST_RETURNS, n + 1, word);
            exit(EXIT_FAILURE);
        }
        returns[n] = value;
    }
    fclose(file);
    return n;
}

static void show_likelihood(stable_ctx *ctx, size_t n, const double *returns)
{
    stable_dist *dist;
    double loglik;
    check(stable_dist_create(ctx, &reference, &dist));
    check(stable_loglik(dist, n, returns, NULL, &loglik, NULL));
    printf("Under the reference law S0(%.4f, %.4f, %.6f, %.6f): log L = %.6f\n", reference.alpha,
           reference.beta, reference.scale, reference.loc, loglik);
    stable_dist_destroy(dist);
}

static stable_params show_fit(stable_ctx *ctx, size_t n, const double *returns)
{
    stable_fitter *fitter;
    stable_estimate fit;
    check(stable_fitter_create(ctx, STABLE_FIT_MLE, &fitter));
    check(stable_fitter_run(fitter, n, returns, &fit));
    stable_fitter_destroy(fitter);
    printf("\nMaximum-likelihood fit in S0, with standard errors: log L = %.6f\n", fit.loglik);
    printf("  alpha %10.6f +/- %.6f\n", fit.params.alpha, fit.std_error[STABLE_ALPHA]);
    printf("  beta  %10.6f +/- %.6f\n", fit.params.beta, fit.std_error[STABLE_BETA]);
    printf("  scale %10.6f +/- %.6f\n", fit.params.scale, fit.std_error[STABLE_SCALE]);
    printf("  loc   %10.6f +/- %.6f\n", fit.params.loc, fit.std_error[STABLE_LOC]);
    return fit.params;
}

static void show_tail(stable_ctx *ctx, const stable_params *law)
{
    static double days[BATCH];
    const double p[LEVELS] = {0.01, 0.001}, total = (double)BATCH * BATCHES;
    double quantile[LEVELS], shortfall[LEVELS], below[LEVELS] = {0};
    stable_dist *dist;
    check(stable_dist_create(ctx, law, &dist));
    check(stable_eval(dist, STABLE_QUANTILE, LEVELS, p, quantile));
    check(stable_shortfall(dist, STABLE_LOWER, LEVELS, p, shortfall));
    for (uint64_t batch = 0; batch < BATCHES; batch++) {
        check(stable_sample(dist, 1, batch * BATCH, BATCH, days));
        for (size_t i = 0; i < BATCH; i++)
            for (int k = 0; k < LEVELS; k++)
                below[k] += days[i] < quantile[k];
    }
    stable_dist_destroy(dist);

    printf("\n      p   quantile   mean below   share of %.0f simulated days below\n", total);
    for (int k = 0; k < LEVELS; k++)
        printf("  %4g%%  %9.6f    %9.6f   %.4f%% +/- %.4f%%\n", 100 * p[k], quantile[k],
               shortfall[k], 100 * below[k] / total, 100 * sqrt(p[k] * (1 - p[k]) / total));
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: demo dax.txt\n", stderr);
        return EXIT_FAILURE;
    }
    static double returns[MOST_RETURNS];
    const size_t n = read_returns(argv[1], returns);
    stable_ctx *ctx;
    check(stable_ctx_create(&ctx));
    printf("stable-cl %s on %s, with %zu daily returns\n", stable_version(),
           stable_ctx_device_name(ctx), n);
    show_likelihood(ctx, n, returns);
    const stable_params law = show_fit(ctx, n, returns);
    show_tail(ctx, &law);
    stable_ctx_destroy(ctx);
    return EXIT_SUCCESS;
}
