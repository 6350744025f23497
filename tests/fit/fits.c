/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "fits.h"

#include <math.h>
#include <stdlib.h>

stable_fitter *new_fitter(int method)
{
    stable_fitter *fitter;
    test_ok(stable_fitter_create(test_ctx(), (stable_method)method, &fitter));
    return fitter;
}

stable_estimate run_fit(stable_fitter *fitter, size_t n, const double *x)
{
    stable_estimate estimate;
    test_ok(stable_fitter_run(fitter, n, x, &estimate));
    test_require(estimate.status == STABLE_OK && estimate.converged == 1 && !*estimate.message,
                 "a fit that succeeds must say so");
    return estimate;
}

stable_estimate plain_fit(int method, size_t n, const double *x)
{
    stable_fitter *fitter = new_fitter(method);
    const stable_estimate estimate = run_fit(fitter, n, x);
    stable_fitter_destroy(fitter);
    return estimate;
}

static stable_dist *on_cpu(stable_params law)
{
    stable_ctx *ctx;
    stable_dist *dist;
    test_ok(stable_ctx_create(&ctx));
    test_ok(stable_dist_create(ctx, &law, &dist));
    stable_ctx_destroy(ctx);
    return dist;
}

void draw(stable_params law, uint64_t seed, size_t n, double *x)
{
    stable_dist *dist = on_cpu(law);
    test_ok(stable_sample(dist, seed, 0, n, x));
    stable_dist_destroy(dist);
}

double loglik_of(stable_params law, size_t n, const double *x)
{
    stable_dist *dist = on_cpu(law);
    double loglik;
    test_ok(stable_loglik(dist, n, x, NULL, &loglik, NULL));
    stable_dist_destroy(dist);
    return loglik;
}

size_t read_series(const char *name, double x[LONGEST_SERIES])
{
    char line[64];
    (void)snprintf(line, sizeof line, "fits/%s.txt", name);
    FILE *file = test_open_data(line);
    size_t n = 0;
    while (n < LONGEST_SERIES && fgets(line, sizeof line, file))
        x[n++] = strtod(line, NULL);
    (void)fclose(file);
    return n;
}

double *member(stable_params *law, int param)
{
    double *const members[] = {&law->alpha, &law->beta, &law->scale, &law->loc};
    return members[param];
}

void require_close(stable_params found, stable_params expected, double tolerance)
{
    for (int i = 0; i < 4; i++)
        test_require(fabs(*member(&found, i) - *member(&expected, i)) <=
                             tolerance * (i < STABLE_SCALE ? 1 : expected.scale) &&
                         found.form == expected.form,
                     "found " LAW_FORMAT ", not " LAW_FORMAT, LAW_FIELDS(found),
                     LAW_FIELDS(expected));
}
