/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* cc hello.c $(pkg-config --cflags --libs stable-cl) */
#include <stable-cl/stable.h>
#include <stdio.h>

int main(void)
{
    const stable_params law = {.alpha = 1.5, .beta = 0.5, .scale = 1, .loc = 0, .form = STABLE_S0};
    double x = 1, p = 0.99, density, quantile, samples[3];
    stable_ctx *ctx = NULL;
    stable_dist *dist = NULL;

    const int failed = stable_ctx_create(&ctx) || stable_dist_create(ctx, &law, &dist) ||
                       stable_eval(dist, STABLE_PDF, 1, &x, &density) ||
                       stable_eval(dist, STABLE_QUANTILE, 1, &p, &quantile) ||
                       stable_sample(dist, /* seed */ 42, /* offset */ 0, 3, samples);
    if (failed)
        fprintf(stderr, "%s\n", stable_last_error());
    else
        printf("pdf(1) = %.12f\nquantile(0.99) = %.10f\nsamples: %.6f %.6f %.6f\n", density,
               quantile, samples[0], samples[1], samples[2]);

    stable_dist_destroy(dist);
    stable_ctx_destroy(ctx);
    return failed;
}
