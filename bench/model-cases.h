/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Simulated data for the study of the models, and the searches that rival the library's. */
#ifndef STABLE_BENCH_MODEL_CASES_H
#define STABLE_BENCH_MODEL_CASES_H

#include <gsl/gsl_rng.h>
#include <stable-cl/stable.h>
#include <stdbool.h>

enum { MOST_PARAMS = 256 };

typedef struct {
    stable_ctx *ctx;
    stable_model *model;
    bool is_regression;
    size_t n, size, regressors, ar, ma;
    double truth[MOST_PARAMS];
    double *x, *y;
    stable_model_fit fit;
    double values[MOST_PARAMS], errors[MOST_PARAMS];
} model_case;

/* A regressor is Gaussian, or 1 in a fifth of the rows; or, with `far`, stable with an index
 * of 1.2. */
void regression_case(model_case *c, stable_ctx *ctx, gsl_rng *rng, size_t n, size_t regressors,
                     double alpha, double beta, bool far);

/* `truth` has a, b and gamma whatever the kind. */
void garch_case(model_case *c, stable_ctx *ctx, gsl_rng *rng, size_t n, size_t ar, size_t ma,
                stable_garch_kind kind, const double *truth);

stable_status fit_case(model_case *c);
void free_case(model_case *c);

/* The highest maximum from the truth, from `starts` random points, and from a simplex around the
 * estimate and around the best of those. It is written to `best`. */
double rival_search(const model_case *c, gsl_rng *rng, int starts, double *best);

#endif
