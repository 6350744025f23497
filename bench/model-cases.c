/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "model-cases.h"

#include "common.h"

#include <gsl/gsl_randist.h>
#include <string.h>

static void allocate(model_case *c)
{
    c->size = stable_model_size(c->model);
    c->y = calloc(c->n * (1 + c->regressors), sizeof *c->y);
    check(c->y ? STABLE_OK : STABLE_ERR_MEMORY);
    c->x = c->y + c->n;
}

void regression_case(model_case *c, stable_ctx *ctx, gsl_rng *rng, size_t n, size_t regressors,
                     double alpha, double beta, bool far)
{
    *c = (model_case){ctx, .is_regression = true, .n = n, .regressors = regressors,
                      .truth = {alpha, beta, 0.7, 2}};
    check(stable_regression_create(ctx, regressors, NULL, STABLE_S0, &c->model));
    allocate(c);
    stable_dist *dist;
    check(stable_dist_create(ctx, &(stable_params){alpha, beta, 0.7, 2, STABLE_S0, 0}, &dist));
    check(stable_sample(dist, gsl_rng_get(rng), 0, n, c->y));
    stable_dist_destroy(dist);
    for (size_t j = 0; j < regressors; j++) {
        const unsigned long kind = gsl_rng_uniform_int(rng, 4);
        c->truth[4 + j] = gsl_ran_gaussian(rng, 2);
        for (size_t t = 0; t < n; t++) {
            double *x = &c->x[t * regressors + j];
            *x = kind == 0 && far ? gsl_ran_levy(rng, 1, 1.2)
                 : kind == 1      ? gsl_rng_uniform(rng) < 0.2
                                  : gsl_ran_gaussian_ziggurat(rng, 1) + (j > 0 ? x[-1] / 2 : 0);
            c->y[t] += c->truth[4 + j] * *x;
        }
    }
}

void garch_case(model_case *c, stable_ctx *ctx, gsl_rng *rng, size_t n, size_t ar, size_t ma,
                stable_garch_kind kind, const double *truth)
{
    *c = (model_case){ctx, .n = n, .ar = ar, .ma = ma};
    check(stable_garch_create(ctx, ar, ma, kind, &c->model));
    allocate(c);
    memcpy(c->truth, truth, c->size * sizeof *truth);
    check(stable_garch_simulate(c->model, truth, gsl_rng_get(rng), n, c->y));
}

stable_status fit_case(model_case *c)
{
    return c->is_regression
               ? stable_regression_fit(c->model, c->n, c->x, c->y, NULL, &c->fit, c->values,
                                       c->errors, NULL)
               : stable_garch_fit(c->model, c->n, c->y, &c->fit, c->values, c->errors, NULL);
}

void free_case(model_case *c)
{
    stable_model_destroy(c->model);
    free(c->y);
}
