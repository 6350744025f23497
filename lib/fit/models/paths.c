/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "paths.h"

#include "columns.h"
#include "error.h"
#include "host.h"

#include <stdlib.h>

enum {
    RUN_IN = 4096, /* values, after which a memory of 0.995 has left 1e-9 of the start */
    BLOCK = 1024
};

double scl_path_mean(const scl_garch *g, const double *state)
{
    double sum = 0;
    for (size_t i = 0; i < g->p + g->q; i++) /* the MA coefficients follow the AR */
        sum += g->ar[i] * state[1 + i];
    return g->mu + sum;
}

static void push(size_t count, double *latest, double value)
{
    for (size_t i = count; i-- > 0;)
        latest[i] = i > 0 ? latest[i - 1] : value;
}

double scl_path_advance(const scl_garch *g, double *state, double e)
{
    const double x = scl_path_mean(g, state) + e;
    state[0] = scl_garch_next_scale(g, state[0], e, fabs(e));
    push(g->p, state + 1, x - g->mu);
    push(g->q, state + 1 + g->p, e);
    return x;
}

stable_status scl_path_filter(const scl_garch *g, size_t n, const double *data, scl_filtered *out)
{
    double *e = scl_columns_allocate(n, 1), *state = out->state, mean_size = 0;
    if (!e)
        return scl_fail_memory("a series");
    scl_garch_innovations(g, n, data, e);
    for (size_t t = 0; t < n; t++)
        mean_size += fabs(e[t]) / (double)n;
    scl_fill(SCL_STATE_MOST, state, 0);
    state[0] = scl_garch_first_scale(g, mean_size);
    for (size_t t = 0; t <= n; t++) {
        if (out->means)
            out->means[t] = scl_path_mean(g, state);
        if (out->scales)
            out->scales[t] = state[0];
        if (t < n && out->residuals)
            out->residuals[t] = e[t] / state[0];
        if (t < n)
            (void)scl_path_advance(g, state, e[t]);
    }
    free(e);
    return STABLE_OK;
}

stable_status scl_path_check(const stable_model *model, const double *values)
{
    SCL_TRY(scl_model_check_values(model, SCL_GARCH, values));
    for (int which = 0; which < 2; which++) {
        size_t place;
        scl_polynomial polynomial = scl_garch_polynomial(model, which, &place);
        /* Several roots that a fit left on their bound may be rounded just past the circle. */
        double shrunk[STABLE_ARMA_ORDER_MAX];
        for (size_t i = 0; i < polynomial.order; i++)
            shrunk[i] = values[place + i] * pow(polynomial.order > 1 ? 1 - 1e-7 : 1, (double)i + 1);
        if (!scl_arma_allowed(polynomial, shrunk))
            return scl_fail(STABLE_ERR_ARGUMENT, "the %s coefficients must make the model %s",
                            which ? "MA" : "AR", which ? "invertible" : "stationary");
    }
    return STABLE_OK;
}

static stable_status sum_loglik(const stable_model *model, const double *values, size_t n,
                                const scl_filtered *filtered, double *loglik)
{
    scl_run run;
    scl_run_begin(&run, model);
    stable_dist *dist;
    SCL_TRY(scl_run_law(&run, values, &dist));
    const stable_status status = stable_loglik(dist, n, filtered->residuals, NULL, loglik, NULL);
    stable_dist_destroy(dist);
    for (size_t t = 0; t < n; t++)
        *loglik -= log(filtered->scales[t]);
    return status;
}

stable_status stable_garch_filter(const stable_model *model, const double *values, size_t n,
                                  const double *data, double *means, double *scales,
                                  double *residuals, double *loglik)
{
    SCL_GUARD();
    SCL_TRY(scl_path_check(model, values));
    SCL_TRY(scl_garch_check_data(n, data));
    double *spare = scl_columns_allocate(n + 1, 2);
    if (!spare)
        return scl_fail_memory("a series");
    const scl_garch g = scl_garch_of(model, values);
    scl_filtered out = {means, scales ? scales : spare, residuals ? residuals : spare + n + 1, {0}};
    stable_status status = scl_path_filter(&g, n, data, &out);
    if (status == STABLE_OK && loglik)
        status = sum_loglik(model, values, n, &out, loglik);
    free(spare);
    return status;
}

static stable_status simulate(const scl_garch *g, const stable_dist *dist, uint64_t seed, size_t n,
                              double *y)
{
    double state[SCL_STATE_MOST] = {g->omega}, z[BLOCK];
    for (size_t first = 0; first < RUN_IN; first += BLOCK) {
        SCL_TRY(stable_sample(dist, seed, first, BLOCK, z));
        for (size_t t = 0; t < BLOCK; t++)
            (void)scl_path_advance(g, state, state[0] * z[t]);
    }
    SCL_TRY(stable_sample(dist, seed, RUN_IN, n, y));
    for (size_t t = 0; t < n; t++) {
        y[t] = scl_path_advance(g, state, state[0] * y[t]);
        if (!isfinite(y[t]))
            return scl_fail(STABLE_ERR_ARGUMENT,
                            "the scale grows without bound under these values, and overflows; "
                            "lower a or b");
    }
    return STABLE_OK;
}

stable_status stable_garch_simulate(const stable_model *model, const double *values, uint64_t seed,
                                    size_t n, double *y)
{
    SCL_GUARD();
    SCL_TRY(scl_path_check(model, values));
    scl_run run;
    scl_run_begin(&run, model);
    stable_dist *dist;
    SCL_TRY(scl_run_law(&run, values, &dist));
    const scl_garch g = scl_garch_of(model, values);
    const stable_status status = simulate(&g, dist, seed, n, y);
    stable_dist_destroy(dist);
    return status;
}
