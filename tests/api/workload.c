/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "workload.h"

#include <sys/mman.h>

bool record(outcome *so_far, stable_status status, size_t n, const void *results)
{
    so_far->status = status;
    for (size_t i = 0; status == STABLE_OK && i < n; i++) {
        uint64_t bits;
        memcpy(&bits, (const char *)results + i * sizeof bits, sizeof bits);
        so_far->hash = (so_far->hash ^ so_far->hash >> 29 ^ bits) * UINT64_C(0x9e3779b97f4a7c15);
    }
    return status == STABLE_OK;
}

stable_status run_workload(stable_ctx *ctx, const stable_dist *dist, size_t n, uint64_t *hash)
{
    /* Mapped, so that tests of allocation see the library's alone. */
    const size_t few = n / 512 + 1;
    const size_t size = (2 + GRADIENT_SIZE) * n * sizeof(double) + few * sizeof(stable_params);
    double *x = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (x == MAP_FAILED)
        abort();
    double *p = x + n, *y = p + n, sums[5];
    stable_gradient *gradients = (stable_gradient *)y;
    stable_params *params = (stable_params *)(gradients + n);
    for (size_t i = 0; i < few; i++) /* exact, in any floating-point mode */
        params[i] = (stable_params){0.5 + (double)(i % 96) / 64, 0.25, 1, 0, STABLE_S0, 0};
    const stable_array xs = {x, sizeof *x, STABLE_DOUBLE, 0}, ys = {y, sizeof *y, STABLE_DOUBLE, 0};
    const stable_array floats = {y, sizeof(float), STABLE_FLOAT, 0};
    const stable_array shape = {&params->alpha, 0, STABLE_DOUBLE, 0};
    const stable_laws stretched = {shape, shape,     {p, sizeof *p, STABLE_DOUBLE, 0},
                                   xs,    STABLE_S0, 0};
    const stable_array slopes[GRADIENT_SIZE] = {[1] = ys};

    outcome r = {STABLE_OK, 0};
    (void)(record(&r, stable_sample(dist, 1, 0, n, x), n, x) &&
           record(&r, stable_eval(dist, STABLE_PDF, n, x, y), n, y) &&
           record(&r, stable_eval(dist, STABLE_CDF, n, x, p), n, p) &&
           record(&r, stable_eval(dist, STABLE_ISF, n, p, y), n, y) &&
           record(&r, stable_shortfall(dist, STABLE_UPPER, n, p, y), n, y) &&
           record(&r, stable_mode(dist, y), 1, y) &&
           record(&r, stable_grad(dist, n, x, gradients), n * GRADIENT_SIZE, y) &&
           record(&r, stable_loglik(dist, n, x, NULL, sums, NULL), 1, sums) &&
           record(&r, stable_loglik(dist, n, x, p, sums, sums + 1), 5, sums) &&
           record(&r, stable_eval_each(ctx, STABLE_LOGSF, few, params, x, y), few, y) &&
           record(&r, stable_grad_each(ctx, few, params, x, gradients), few * GRADIENT_SIZE, y) &&
           record(&r, stable_sample_each(ctx, 2, 0, few, params, y), few, y) &&
           record(&r, stable_samplef(dist, 4, 0, n, (float *)y), n / 2, y) &&
           record(&r, stable_evalf(dist, STABLE_SF, n, (float *)y, (float *)y), n / 2, y) &&
           record(&r, stable_grad_of(dist, STABLE_LOGCDF, few, x, gradients), few * GRADIENT_SIZE,
                  y) &&
           record(&r, stable_cf(dist, n, p, y), 2 * n, y) &&
           record(&r, stable_sample_strided(ctx, 3, 0, n, &stretched, &floats), n / 2, y) &&
           record(&r, stable_grad_strided(ctx, STABLE_LOGPDF, few, &stretched, &xs, slopes), few,
                  y) &&
           record(&r, stable_entropy(dist, y), 1, y));
    munmap(x, size);
    *hash = r.hash;
    return r.status;
}
