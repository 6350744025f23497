/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Fits y = intercept + slope t + a stable error, by maximum likelihood. The steps are those of
 * Berndt, Hall, Hall and Hausman, which need only each point's gradient.
 *
 *   cc regression.c $(pkg-config --cflags --libs stable-cl gsl) */
#include <gsl/gsl_cblas.h>
#include <gsl/gsl_linalg.h>
#include <math.h>
#include <stable-cl/stable.h>

enum { N = 5000 };
enum { ALPHA, BETA, SCALE, INTERCEPT, SLOPE, K };
static double t[N], y[N];

static void check(stable_status status)
{
    if (status != STABLE_OK) {
        fprintf(stderr, "regression: %s\n", stable_last_error());
        exit(EXIT_FAILURE);
    }
}

/* Returns log L, and sums the points' gradients and their outer products. */
static double score(stable_ctx *ctx, const double v[K], double gradient[K], double outer[K * K])
{
    static double residual[N];
    static stable_gradient g[N];
    const stable_params law = {v[ALPHA], v[BETA], v[SCALE], v[INTERCEPT], STABLE_S0, 0};
    stable_dist *dist;
    if (stable_dist_create(ctx, &law, &dist) != STABLE_OK)
        return -INFINITY; /* a step out of the parameters' range */
    for (int i = 0; i < N; i++)
        residual[i] = y[i] - v[SLOPE] * t[i];
    check(stable_grad(dist, N, residual, g));
    stable_dist_destroy(dist);

    double loglik = 0;
    for (int i = 0; i < N; i++) {
        const double row[K] = {g[i].alpha, g[i].beta, g[i].scale, g[i].loc, -t[i] * g[i].x};
        loglik += g[i].logpdf;
        for (int j = 0; j < K; j++) {
            gradient[j] += row[j];
            for (int k = 0; k < K; k++)
                outer[j * K + k] += row[j] * row[k];
        }
    }
    return loglik;
}

int main(void)
{
    static const char *const names[K] = {"alpha", "beta", "scale", "intercept", "slope"};
    const double truth[K] = {1.4, 0.5, 0.8, 2, 3};
    const stable_params errors = {truth[ALPHA], truth[BETA], truth[SCALE], 0, STABLE_S0, 0};
    stable_ctx *ctx;
    stable_dist *dist;
    check(stable_ctx_create(&ctx));
    check(stable_dist_create(ctx, &errors, &dist));
    check(stable_sample(dist, 1, 0, N, y));
    stable_dist_destroy(dist);
    for (int i = 0; i < N; i++) {
        t[i] = 2.0 * i / N - 1;
        y[i] += truth[INTERCEPT] + truth[SLOPE] * t[i];
    }

    double v[K] = {1.2, 0, 2, 0, 0}, step[K] = {0}, error[K] = {0}, best = -INFINITY, gain = 1;
    for (int round = 0; round < 200 && gain > 1e-8; round++) {
        double next[K], gradient[K] = {0}, outer[K * K] = {0};
        for (int j = 0; j < K; j++)
            next[j] = v[j] + step[j];
        const double loglik = score(ctx, next, gradient, outer);
        if (!(loglik > best)) {
            cblas_dscal(K, 0.5, step, 1);
            continue;
        }
        gsl_matrix_view covariance = gsl_matrix_view_array(outer, K, K);
        gsl_linalg_cholesky_decomp(&covariance.matrix);
        gsl_linalg_cholesky_invert(&covariance.matrix);
        best = loglik, gain = 0;
        for (int j = 0; j < K; j++) {
            v[j] = next[j];
            error[j] = sqrt(outer[j * K + j]);
            step[j] = cblas_ddot(K, &outer[j * K], 1, gradient, 1);
            gain += step[j] * gradient[j];
        }
    }
    stable_ctx_destroy(ctx);

    printf("log L = %.4f%s\n", best, gain > 1e-8 ? ", not converged" : "");
    for (int j = 0; j < K; j++)
        printf("%-9s %7.4f +/- %.4f, truly %g\n", names[j], v[j], error[j], truth[j]);
    return gain > 1e-8;
}
