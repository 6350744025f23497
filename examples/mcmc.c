/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The posterior of a law's parameters given a million values, by a random-walk Metropolis sampler.
 *
 *   cc mcmc.c $(pkg-config --cflags --libs stable-cl) -lm */
#include <math.h>
#include <stable-cl/stable.h>
#include <stdio.h>
#include <stdlib.h>

enum { N = 1000000, STEPS = 4000, PARAMS = 4 };

static stable_params law_of(const double p[PARAMS])
{
    return (stable_params){p[0], p[1], p[2], p[3], STABLE_S0, 0};
}

static void check(stable_status status)
{
    if (status != STABLE_OK) {
        fprintf(stderr, "mcmc: %s\n", stable_last_error());
        exit(EXIT_FAILURE);
    }
}

static void draw(stable_ctx *ctx, const double p[PARAMS], uint64_t seed, size_t n, double *y)
{
    const stable_params law = law_of(p);
    stable_dist *dist;
    check(stable_dist_create(ctx, &law, &dist));
    check(stable_sample(dist, seed, 0, n, y));
    stable_dist_destroy(dist);
}

/* The prior is flat in alpha, beta, loc and the scale's logarithm. */
static double log_posterior(stable_likelihood *likelihood, const double p[PARAMS])
{
    const stable_params law = law_of(p);
    if (law.alpha < STABLE_ALPHA_MIN || law.alpha > 2 || fabs(law.beta) > 1 || law.scale <= 0)
        return -INFINITY;
    double loglik;
    check(stable_likelihood_eval(likelihood, &law, &loglik, NULL));
    return loglik - log(law.scale);
}

int main(void)
{
    static double data[N], normal[STEPS * PARAMS], cauchy[STEPS];
    const char *const names[PARAMS] = {"alpha", "beta", "scale", "loc"};
    const double truth[PARAMS] = {1.6, -0.3, 2, 5};
    stable_ctx *ctx;
    check(stable_ctx_create(&ctx));
    draw(ctx, truth, 1, N, data);
    draw(ctx, (double[]){2, 0, sqrt(0.5), 0}, 2, sizeof normal / sizeof *normal, normal);
    draw(ctx, (double[]){1, 0, 1, 0}, 3, STEPS, cauchy);

    /* The maximum is the start, and its standard errors are the sizes of the steps. */
    stable_fitter *fitter;
    stable_estimate fit;
    stable_likelihood *likelihood;
    check(stable_fitter_create(ctx, STABLE_FIT_MLE, &fitter));
    check(stable_fitter_run(fitter, N, data, &fit));
    check(stable_likelihood_create(ctx, N, data, NULL, &likelihood));

    double at[PARAMS] = {fit.params.alpha, fit.params.beta, fit.params.scale, fit.params.loc};
    double height = log_posterior(likelihood, at), mean[PARAMS] = {0}, squares[PARAMS] = {0};
    for (int step = 0; step < STEPS; step++) {
        double next[PARAMS];
        for (int i = 0; i < PARAMS; i++)
            next[i] = at[i] + fit.std_error[i] * normal[step * PARAMS + i];
        const double next_height = log_posterior(likelihood, next);
        const double uniform = atan(fabs(cauchy[step])) / acos(0.0);
        const int accept = log(uniform) < next_height - height;
        height = accept ? next_height : height;
        for (int i = 0; i < PARAMS; i++) {
            at[i] = accept ? next[i] : at[i];
            const double change = at[i] - mean[i];
            mean[i] += change / (step + 1);
            squares[i] += change * (at[i] - mean[i]);
        }
    }
    for (int i = 0; i < PARAMS; i++)
        printf("%-5s %7.4f +/- %.4f, truly %4g; the fit's error is %.4f\n", names[i], mean[i],
               sqrt(squares[i] / STEPS), truth[i], fit.std_error[i]);

    stable_likelihood_destroy(likelihood);
    stable_fitter_destroy(fitter);
    stable_ctx_destroy(ctx);
    return 0;
}
