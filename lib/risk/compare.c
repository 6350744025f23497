/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* A law's quantile and shortfall beside the data's own. */
#include "config.h"

#include "checks.h"
#include "ctx.h"
#include "host.h"
#include "parallel.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(sizeof(stable_risk) == 96, "public structs have the same layout everywhere");

/* Lets a share such as 0.07 of 100 values, which rounds to a little over 7, count as 7. */
static const double SLACK = 4 * DBL_EPSILON;

/* Values are read times `side`, so that the tail is always the lower. */
typedef struct {
    size_t n;
    const double *x, *w;
    double side;
    double count, weight; /* of the values that have any weight */
} sample;

static double weight_of(const sample *s, size_t i)
{
    return s->w ? s->w[i] : 1;
}

/* Bits that sort as the values do. */
static uint64_t key_of(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits >> 63 ? ~bits : bits | UINT64_C(1) << 63;
}

/* The least value with `wanted` weight at or below it. Each pass settles a byte of its key, until
 * one value is left, so this needs no copy and has no bad case. Inlined, its 6 KiB would lie
 * on the stack under the law's tables. */
__attribute__((noinline)) static double select_value(const sample *s, double wanted)
{
    uint64_t prefix = 0, mask = 0;
    for (int shift = 56;; shift -= 8) {
        double weights[256] = {0};
        size_t counts[256] = {0}, member[256], byte = 0;
        for (size_t i = 0; i < s->n; i++) {
            const uint64_t key = key_of(s->side * s->x[i]);
            if ((key & mask) == prefix && weight_of(s, i) > 0) {
                weights[key >> shift & 255] += weight_of(s, i);
                counts[key >> shift & 255]++;
                member[key >> shift & 255] = i;
            }
        }
        /* If rounding leaves the weights just short, the last of the bytes is taken. */
        double below = 0, reached = 0;
        for (size_t b = 0; b < 256 && (reached == 0 || reached < wanted); b++)
            if (counts[b]) {
                byte = b;
                below = reached;
                reached += weights[b];
            }
        if (counts[byte] == 1 || shift == 0)
            return s->side * s->x[member[byte]];
        wanted -= below;
        prefix |= (uint64_t)byte << shift;
        mask |= UINT64_C(255) << shift;
    }
}

static void measure(const sample *s, stable_risk *risk)
{
    risk->data_quantile = risk->data_shortfall = risk->beyond = risk->expected = NAN;
    if (s->count == 0)
        return;
    const double share = risk->p * s->weight;
    /* Weights may be counts, or shares of any total. */
    const bool reaches = risk->p * fmax(s->count, s->weight) >= 1 - SLACK;
    const double edge = reaches ? select_value(s, share * (1 - SLACK)) : NAN;
    double beyond = 0, depth = 0;
    for (size_t i = 0; i < s->n; i++) {
        const double x = s->side * s->x[i], weight = weight_of(s, i);
        if (x < s->side * risk->quantile)
            beyond += weight;
        if (x < edge && weight > 0)
            depth += (edge - x) * (weight / share);
    }
    risk->data_quantile = s->side * edge;
    risk->data_shortfall = s->side * (edge - depth);
    risk->beyond = beyond;
    risk->expected = share;
}

/* Checks the values and weights, and counts them. */
static stable_status weigh(sample *s)
{
    for (size_t i = 0; i < s->n; i++) {
        const double weight = weight_of(s, i);
        if (!(weight >= 0 && s->weight + weight <= DBL_MAX))
            return scl_fail(STABLE_ERR_ARGUMENT,
                            "weights[%zu] is %g; weights must not be negative, and have a finite "
                            "sum",
                            i, weight);
        if (weight > 0 && !isfinite(s->x[i]))
            return scl_fail(STABLE_ERR_DATA, "data[%zu] is %g; it must be finite", i, s->x[i]);
        s->count += weight > 0;
        s->weight += weight;
    }
    return STABLE_OK;
}

/* Replaces the values by the sums of their runs, which it writes in `sums`. */
static void sum_runs(sample *s, size_t horizon, double *sums)
{
    const size_t runs = s->w ? 0 : s->n / horizon;
    const double *next = s->x + s->n % horizon;
    for (size_t k = 0; k < runs; k++)
        for (size_t i = 0; i < horizon; i++)
            sums[k] += *next++;
    *s = (sample){runs, sums, NULL, s->side, (double)runs, (double)runs};
}

/* What a call asks of each law. */
typedef struct {
    stable_ctx *ctx;
    stable_tail tail;
    size_t horizon, count;
    const double *p;
} request;

static stable_status check(const request *r, const stable_risk *risks)
{
    if (!r->ctx)
        return scl_fail_null("ctx");
    if (r->count && (!r->p || !risks))
        return scl_fail_null(r->p ? "risks" : "p");
    if (r->horizon == 0)
        return scl_fail(STABLE_ERR_ARGUMENT, "horizon is 0; it must be at least 1");
    stable_status status = scl_check_tail(r->tail);
    for (size_t k = 0; k < r->count && status == STABLE_OK; k++)
        status = scl_check_tail_probability(r->p[k]);
    return status;
}

/* `sum` is the law over the horizon. */
static stable_status compare(const request *r, const stable_params *sum, size_t n,
                             const double *data, const double *weights, stable_risk *risks)
{
    const bool lower = r->tail == STABLE_LOWER, summed = r->horizon > 1 && n;
    sample s = {n, data, weights, lower ? 1 : -1, 0, 0};
    stable_status status = weigh(&s);
    if (status != STABLE_OK)
        return status;
    double *quantiles = calloc(2 * r->count + (summed ? n / r->horizon : 0) + 1, sizeof(double));
    if (!quantiles)
        return scl_fail_memory("the data's sums");
    double *shortfalls = quantiles + r->count;
    if (summed)
        sum_runs(&s, r->horizon, shortfalls + r->count);

    stable_dist *dist = NULL;
    status = stable_dist_create(r->ctx, sum, &dist);
    if (status == STABLE_OK)
        status = stable_eval(dist, lower ? STABLE_QUANTILE : STABLE_ISF, r->count, r->p, quantiles);
    if (status == STABLE_OK)
        status = stable_shortfall(dist, r->tail, r->count, r->p, shortfalls);
    for (size_t k = 0; k < r->count && status == STABLE_OK; k++) {
        risks[k] =
            (stable_risk){.p = r->p[k], .quantile = quantiles[k], .shortfall = shortfalls[k]};
        measure(&s, &risks[k]);
    }
    stable_dist_destroy(dist);
    free(quantiles);
    return status;
}

stable_status stable_risk_compare(stable_ctx *ctx, const stable_params *law, stable_tail tail,
                                  size_t horizon, size_t n, const double *data,
                                  const double *weights, size_t count, const double *p,
                                  stable_risk *risks)
{
    SCL_GUARD();
    if (n && !data)
        return scl_fail_null("data");
    const request r = {ctx, tail, horizon, count, p};
    stable_params sum;
    stable_status status = check(&r, risks);
    if (status == STABLE_OK)
        status = stable_params_sum(law, (double)horizon, &sum);
    return status == STABLE_OK ? compare(&r, &sum, n, data, weights, risks) : status;
}

typedef struct {
    request asked;
    const stable_params *laws;
    const size_t *starts;
    const double *data, *weights;
    stable_risk *risks;
    atomic_bool failed;
} many;

static stable_status compare_kth(const many *m, size_t k)
{
    const request *r = &m->asked;
    stable_risk *risks = m->risks + k * r->count;
    stable_params sum;
    if (stable_params_sum(&m->laws[k], (double)r->horizon, &sum) != STABLE_OK) {
        for (size_t i = 0; i < r->count; i++)
            risks[i] = (stable_risk){r->p[i], NAN, NAN, NAN, NAN, NAN, NAN, {0}};
        return STABLE_OK;
    }
    if (!m->starts || m->starts[k + 1] == m->starts[k])
        return compare(r, &sum, 0, NULL, NULL, risks);
    const size_t first = m->starts[k];
    return compare(r, &sum, m->starts[k + 1] - first, m->data + first,
                   m->weights ? m->weights + first : NULL, risks);
}

static void compare_item(void *state, size_t k, unsigned worker)
{
    many *m = state;
    (void)worker;
    if (!m->failed && compare_kth(m, k) != STABLE_OK)
        m->failed = true;
}

stable_status stable_risk_compare_many(stable_ctx *ctx, size_t series, const stable_params *laws,
                                       stable_tail tail, size_t horizon, const size_t *starts,
                                       const double *data, const double *weights, size_t count,
                                       const double *p, stable_risk *risks)
{
    SCL_GUARD();
    many m = {{ctx, tail, horizon, count, p}, laws, starts, data, weights, risks, false};
    stable_status status = check(&m.asked, risks);
    if (status != STABLE_OK || series == 0 || count == 0)
        return status;
    if (!laws || (starts && starts[series] > starts[0] && !data))
        return scl_fail_null(laws ? "data" : "laws");
    for (size_t k = 0; starts && k < series; k++)
        if (starts[k + 1] < starts[k])
            return scl_fail(STABLE_ERR_ARGUMENT, "starts[%zu] is less than starts[%zu]", k + 1, k);
    scl_parallel(ctx->threads, series, compare_item, &m);
    /* A message belongs to its thread, so this one meets the first failure itself. */
    for (size_t k = 0; m.failed && k < series; k++)
        if ((status = compare_kth(&m, k)) != STABLE_OK)
            return scl_fail(status, "series %zu: %s", k, stable_last_error());
    return STABLE_OK;
}
