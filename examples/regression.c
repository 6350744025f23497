/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Fits y = intercept + slope t + a stable error, by maximum likelihood.
 *
 *   cc regression.c $(pkg-config --cflags --libs stable-cl) */
#include <stable-cl/stable.h>
#include <stdio.h>
#include <stdlib.h>

enum { N = 5000, PARAMS = 5 };

static void check(stable_status status)
{
    if (status != STABLE_OK) {
        fprintf(stderr, "regression: %s\n", stable_last_error());
        exit(EXIT_FAILURE);
    }
}

int main(void)
{
    static double t[N], y[N];
    const double truth[PARAMS] = {1.4, 0.5, 0.8, 2, 3}; /* alpha, beta, scale, intercept, slope */
    const stable_params errors = {truth[0], truth[1], truth[2], truth[3], STABLE_S0, 0};
    stable_ctx *ctx;
    stable_dist *dist;
    check(stable_ctx_create(&ctx));
    check(stable_dist_create(ctx, &errors, &dist));
    check(stable_sample(dist, 1, 0, N, y));
    for (int i = 0; i < N; i++) {
        t[i] = 2.0 * i / N - 1;
        y[i] += truth[4] * t[i];
    }

    stable_model *model;
    stable_model_fit fit;
    double values[PARAMS], std_errors[PARAMS];
    check(stable_regression_create(ctx, 1, (const char *[]){"slope"}, STABLE_S0, &model));
    check(stable_regression_fit(model, N, t, y, NULL, &fit, values, std_errors, NULL));

    printf("log L = %.4f\n", fit.loglik);
    for (size_t i = 0; i < PARAMS; i++)
        printf("%-5s %7.4f +/- %.4f, truly %g\n", stable_model_name(model, i), values[i],
               std_errors[i], truth[i]);
    stable_model_destroy(model);
    stable_dist_destroy(dist);
    stable_ctx_destroy(ctx);
    return 0;
}
