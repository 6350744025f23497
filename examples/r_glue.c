/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Entry points for R's .C(), which passes every argument as a pointer. See client-native.R. */
#include <stable-cl/stable.h>
#include <stdio.h>
#include <string.h>

enum { MESSAGE_SIZE = 512 };

static stable_ctx *ctx; /* lasts as long as R does */

static int ok(stable_status status, char *message)
{
    if (status != STABLE_OK)
        snprintf(message, MESSAGE_SIZE, "%s", stable_last_error());
    return status == STABLE_OK;
}

static int started(char *message)
{
    return ctx || ok(stable_ctx_create(&ctx), message);
}

static stable_dist *create(char *message, const double *law)
{
    const stable_params params = {law[0], law[1], law[2], law[3], STABLE_S0, 0};
    stable_dist *dist = NULL;
    return started(message) && ok(stable_dist_create(ctx, &params, &dist), message) ? dist : NULL;
}

void r_eval(char *message, const double *law, const double *fn, const int *n, double *x)
{
    stable_dist *dist = create(message, law);
    if (dist)
        ok(stable_eval(dist, (stable_fn)*fn, (size_t)*n, x, x), message);
    stable_dist_destroy(dist);
}

void r_sample(char *message, const double *law, const double *seed, const int *n, double *y)
{
    stable_dist *dist = create(message, law);
    if (dist)
        ok(stable_sample(dist, (uint64_t)*seed, 0, (size_t)*n, y), message);
    stable_dist_destroy(dist);
}

void r_fit(char *message, double *law, double *std_error, const int *n, const double *data)
{
    stable_fitter *fitter = NULL;
    stable_estimate fit;
    if (started(message) && ok(stable_fitter_create(ctx, STABLE_FIT_MLE, &fitter), message) &&
        ok(stable_fitter_run(fitter, (size_t)*n, data, &fit), message)) {
        memcpy(law, &fit.params, 4 * sizeof *law);
        memcpy(std_error, fit.std_error, sizeof fit.std_error);
    }
    stable_fitter_destroy(fitter);
}
