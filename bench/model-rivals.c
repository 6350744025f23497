/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Climbs from many random starts, in the data's own units, and GSL's simplex, which needs no
 * gradient and minds no kink. Every result is scored through the public calls. */
#include "config.h"

#include "common.h"
#include "fit/models/garch_likelihood.h"
#include "model-cases.h"
#include "optim/maximize.h"

#include <gsl/gsl_multimin.h>
#include <gsl/gsl_randist.h>
#include <string.h>

static stable_status regression_at(void *user, scl_want want, scl_point *point)
{
    const model_case *c = user;
    const double *v = point->x;
    double *r = calloc(c->n, sizeof *r + sizeof(stable_gradient));
    check(r ? STABLE_OK : STABLE_ERR_MEMORY);
    stable_gradient *g = (stable_gradient *)(r + c->n);
    check(stable_regression_predict(c->model, v, c->n, c->x, 0, NULL, r, NULL));
    for (size_t t = 0; t < c->n; t++)
        r[t] = c->y[t] - r[t];
    stable_dist *dist;
    check(stable_dist_create(c->ctx, &(stable_params){v[0], v[1], v[2], 0, STABLE_S0, 0}, &dist));
    check(stable_grad(dist, c->n, r, g));
    stable_dist_destroy(dist);
    for (size_t t = 0; t < c->n; t++) {
        double score[MOST_PARAMS];
        memcpy(score, &g[t].alpha, 4 * sizeof *score);
        for (size_t j = 0; j < c->regressors; j++)
            score[4 + j] = g[t].loc * c->x[t * c->regressors + j];
        point->value += g[t].logpdf;
        for (size_t i = 0; i < c->size; i++) {
            point->gradient[i] += score[i];
            for (size_t j = 0; want != SCL_WANT_NO_MATRIX && j < c->size; j++)
                point->matrix[i * c->size + j] += score[i] * score[j];
        }
    }
    point->inert[STABLE_BETA] = v[0] == 2;
    free(r);
    return STABLE_OK;
}

static double garch_loglik(const model_case *c, const double *v)
{
    double loglik;
    return stable_garch_filter(c->model, v, c->n, c->y, NULL, NULL, NULL, &loglik) == STABLE_OK
               ? loglik
               : -HUGE_VAL;
}

static double cost(const gsl_vector *v, void *user)
{
    return fmin(-garch_loglik(user, v->data), 1e300);
}

/* With steps of a fifth of the estimate's standard errors. */
static double simplex(const model_case *c, double *v)
{
    double steps[MOST_PARAMS];
    for (size_t i = 0; i < c->size; i++)
        steps[i] = c->errors[i] > 0 ? c->errors[i] / 5 : 1e-4;
    gsl_vector_view start = gsl_vector_view_array(v, c->size);
    gsl_vector_view step = gsl_vector_view_array(steps, c->size);
    gsl_multimin_function f = {cost, c->size, (void *)c};
    gsl_multimin_fminimizer *s =
        gsl_multimin_fminimizer_alloc(gsl_multimin_fminimizer_nmsimplex2, c->size);
    gsl_multimin_fminimizer_set(s, &f, &start.vector, &step.vector);
    for (int k = 0; k < 200; k++)
        gsl_multimin_fminimizer_iterate(s);
    gsl_vector_memcpy(&start.vector, s->x);
    gsl_multimin_fminimizer_free(s);
    return garch_loglik(c, v);
}

/* The polynomials of a GARCH model are given by their partial autocorrelations. */
static void choose_start(const model_case *c, gsl_rng *rng, int k, const double *lower,
                         const double *upper, double *v)
{
    memcpy(v, c->truth, c->size * sizeof *v);
    if (k == 0)
        return;
    v[STABLE_ALPHA] = gsl_ran_flat(rng, fmax(lower[0] + 0.1, v[0] - 0.5), fmin(v[0] + 0.5, 2));
    v[STABLE_BETA] = gsl_ran_flat(rng, -0.9, 0.9);
    const double wide = pow(3, k % 4) / sqrt((double)c->n);
    for (size_t i = STABLE_LOC; i < c->size; i++)
        v[i] = c->is_regression || i == STABLE_LOC ? v[i] + gsl_ran_gaussian(rng, wide)
                                                   : gsl_ran_flat(rng, lower[i], fmin(upper[i], 1));
    const size_t a = 4 + c->ar + c->ma;
    if (!c->is_regression && a < c->size) {
        const double forgetting = exp(gsl_ran_flat(rng, -6, 0));
        v[a + 1] = 1 - forgetting;
        v[STABLE_SCALE] = (1 - v[a]) * forgetting * scl_rough_spread(c->n, c->y, 0, 0.5);
        v[a] *= forgetting / 1.4;
    }
}

double rival_search(const model_case *c, gsl_rng *rng, int starts, double *best)
{
    double lower[MOST_PARAMS] = {0}, upper[MOST_PARAMS] = {0}, reach[MOST_PARAMS], v[MOST_PARAMS];
    for (size_t i = 0; i < c->size; i++) {
        const bool partial = i >= 4 && i < 4 + c->ar + c->ma;
        lower[i] = partial ? -0.999999999 : c->model->parameters[i].range.least;
        upper[i] = partial ? 0.999999999 : c->model->parameters[i].range.most;
        reach[i] = 0.2;
    }
    lower[STABLE_SCALE] = c->is_regression ? 0.01 : 1e-12;
    lower[STABLE_ALPHA] = fmax(lower[STABLE_ALPHA], 0.25); /* above the spikes */
    scl_problem problem = {c->size,
                           regression_at,
                           (void *)c,
                           lower,
                           upper,
                           reach,
                           .settings = {.tolerance = 1e-6, .most_steps = 100, .quick = true}};
    scl_run run;
    scl_garch_likelihood l = {0};
    if (!c->is_regression) {
        scl_run_begin(&run, c->model);
        check(scl_garch_likelihood_begin(&l, &run, c->n));
        memcpy(l.x, c->y, c->n * sizeof *c->y);
        l.rounding = 0.02 * c->truth[STABLE_SCALE];
        problem.objective = scl_garch_likelihood_at;
        problem.user = &l;
    }
    double highest = -HUGE_VAL;
    for (int k = 0; k <= starts; k++) {
        choose_start(c, rng, k, lower, upper, v);
        scl_maximum found = {0};
        check(scl_maximize(&problem, v, &found));
        if (!c->is_regression && scl_garch_likelihood_visit(&l, v, &found.value)) {
            memcpy(v, l.values, c->size * sizeof *v);
            found.value = garch_loglik(c, v);
        }
        if (found.value > highest && found.state != SCL_CLIMB_IMPOSSIBLE) {
            highest = found.value;
            memcpy(best, v, c->size * sizeof *v);
        }
    }
    if (!c->is_regression && c->fit.status == STABLE_OK) {
        highest = simplex(c, best);
        memcpy(v, c->values, c->size * sizeof *v);
        const double near = simplex(c, v);
        if (near > highest) {
            highest = near;
            memcpy(best, v, c->size * sizeof *v);
        }
    }
    scl_garch_likelihood_end(&l);
    return highest;
}
