/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Expected shortfall: m(p) = (1/p) * integral of the quantile Q(t) over t from 0 to p.
 *
 * The variable is s = logit t. A call covers s with panels, holds each one's integral as a
 * Chebyshev series, and then needs no more quantiles, however many p it has. Panels start from a
 * fixed grid and split by their own error, so a result does not depend on the other p in the call.
 *
 * Far out, a heavy tail is a power law: with the S0 location c, Q - c is proportional to
 * t^(-1/alpha), and m - c = (Q - c) alpha / (alpha - 1). A light tail is cut off instead. */
#include "config.h"

#include "ctx.h"
#include "dist.h"
#include "error.h"
#include "host.h"
#include "parallel.h"
#include "risk/checks.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

enum {
    DEGREE = 16,
    NODES = DEGREE + 1,
    BATCH = 32,   /* panels whose quantiles are asked for at once */
    BLOCK = 16384 /* probabilities for one thread at a time */
};

/* Lengths and places in s. */
static const double GRID = 4;
static const double NARROWEST =
    0x1p-8;                        /* Q turns from a light body to a faint power tail in 0.02 */
static const double LEAD_IN = 28;  /* what lies this far below p has a weight under 1e-12 */
static const double BOTTOM = -748; /* below the least double */

/* Of a series' last terms, relative to the integrand. The quantiles' own error reaches
 * 1e-13 / alpha, and integration shrinks these terms a further thirty times. */
static const double TOLERANCE = 1e-11;

static const double WIDE = 0x1p512; /* a scale */

typedef struct {
    double left, width;
    double first;             /* Q - centre at the left end */
    double mean;              /* m - centre there */
    double rest;              /* 1 - t there */
    double series[NODES + 1]; /* of the integral of Q - centre from there, over t there */
} panel;

typedef struct {
    panel *panels;
    size_t count, capacity;
} panel_list;

typedef struct {
    const stable_dist *dist;
    stable_fn inverse[2]; /* Q for t under 1/2, and for 1 - t under 1/2 */
    bool light;
    double alpha, centre;
    double unit; /* below which errors are absolute */
    double cosine[2 * DEGREE];
    double ends[2];         /* m(0) and m(1) */
    panel_list usual, deep; /* the second serves a light tail below -LEAD_IN */
    size_t n;
    const double *p;
    double *y;
} job;

static double logit(double p)
{
    return log(p / (1 - p));
}

static bool append(panel_list *list, const panel *item)
{
    if (list->count == list->capacity) {
        const size_t capacity = 2 * list->capacity + 64;
        panel *larger = realloc(list->panels, capacity * sizeof *larger);
        if (!larger)
            return false;
        list->panels = larger;
        list->capacity = capacity;
    }
    list->panels[list->count++] = *item;
    return true;
}

/* Sets the smaller of t and 1 - t at each node, from right to left, and dt/ds over t at the left.
 */
static void place_nodes(const job *work, panel *item, double *tail, double *weight)
{
    const double odds = exp(item->left);
    item->rest = 1 / (1 + odds);
    for (int j = 0; j < NODES; j++) {
        const double growth = exp(item->width / 2 * (1 + work->cosine[j]));
        const double rest = 1 / (1 + odds * growth);
        tail[j] = item->left < 0 ? fmax(odds * growth * rest, DBL_TRUE_MIN) : rest;
        weight[j] = growth * rest * rest / item->rest;
    }
}

/* Fills in the series from the quantiles at the nodes. Returns whether splitting would gain
 * nothing. */
static bool integrate(const job *work, panel *item, const double *quantile, const double *weight)
{
    const double least = fabs(work->centre) + work->unit;
    double f[NODES], size = INFINITY;
    for (int j = 0; j < NODES; j++) {
        f[j] = (quantile[j] - work->centre) * weight[j] / (j % DEGREE ? DEGREE / 2 : DEGREE);
        size = fmin(size, (fabs(quantile[j] - work->centre) + least) * weight[j]);
    }
    double c[NODES + 2] = {0};
    for (int k = 0; k < NODES; k++)
        for (int j = 0; j < NODES; j++)
            c[k] += f[j] * work->cosine[j * k % (2 * DEGREE)];
    c[DEGREE] /= 2;

    item->first = quantile[DEGREE] - work->centre;
    item->series[0] = 0;
    for (int k = NODES; k > 0; k--) {
        item->series[k] = item->width / (4 * k) * (c[k - 1] - c[k + 1]);
        item->series[0] += k % 2 ? item->series[k] : -item->series[k];
    }
    const double coarseness = DBL_TRUE_MIN / exp(item->left); /* of a subnormal t */
    return item->width <= NARROWEST || !isfinite(item->first) || coarseness > 1 ||
           fabs(c[DEGREE]) + fabs(c[DEGREE - 1]) <= (TOLERANCE + 16 * coarseness) * size;
}

/* A batch's nodes, which would crowd a small stack. */
typedef struct {
    double quantile[BATCH * NODES], weight[BATCH * NODES];
} nodes;

/* Integrates the next few panels of the queue. Each joins `done`, or its halves join the queue. */
static stable_status advance(const job *work, nodes *room, panel_list *queue, size_t *next,
                             panel_list *done)
{
    double *quantile = room->quantile, *weight = room->weight;
    const size_t first = *next;
    const bool upper = queue->panels[first].left >= 0;
    size_t count = 0;
    for (; count < BATCH && first + count < queue->count &&
           (queue->panels[first + count].left >= 0) == upper;
         count++)
        place_nodes(work, &queue->panels[first + count], quantile + count * NODES,
                    weight + count * NODES);
    *next += count;
    const stable_status status =
        stable_eval(work->dist, work->inverse[upper], count * NODES, quantile, quantile);
    for (size_t i = 0; i < count && status == STABLE_OK; i++) {
        panel item = queue->panels[first + i];
        const double half = item.width / 2;
        if (integrate(work, &item, quantile + i * NODES, weight + i * NODES)
                ? !append(done, &item)
                : !append(queue, &(panel){.left = item.left, .width = half}) ||
                      !append(queue, &(panel){.left = item.left + half, .width = half}))
            return scl_fail_memory("the shortfall's panels");
    }
    return status;
}

/* m - centre at s, which lies in the panel, given 1 - t there. */
static double mean_at(const panel *item, double s, double rest)
{
    const double u = 4 * (s - item->left) / item->width - 2;
    double b0 = 0, b1 = 0;
    for (int k = NODES; k > 0; k--) {
        const double b2 = b1;
        b1 = b0;
        b0 = u * b1 + (item->series[k] - b2);
    }
    const double integral = u / 2 * b0 + (item->series[0] - b1);
    return (item->mean + integral) * (exp(item->left - s) * item->rest / rest);
}

static int compare_panels(const void *a, const void *b)
{
    const double x = ((const panel *)a)->left, y = ((const panel *)b)->left;
    return (x > y) - (x < y);
}

/* Covers s from `low`, a point of the grid, to `high`. */
static stable_status cover(const job *work, double low, double high, panel_list *done)
{
    panel_list queue = {0};
    nodes *room = malloc(sizeof *room);
    if (!room)
        return scl_fail_memory("the shortfall's panels");
    stable_status status = STABLE_OK;
    for (int k = 0; status == STABLE_OK && low + k * GRID <= fmax(low, high); k++)
        if (!append(&queue, &(panel){.left = low + k * GRID, .width = GRID}))
            status = scl_fail_memory("the shortfall's panels");
    for (size_t next = 0; status == STABLE_OK && next < queue.count;)
        status = advance(work, room, &queue, &next, done);
    free(queue.panels);
    free(room);
    if (status != STABLE_OK || done->count == 0)
        return status;

    panel *panels = done->panels;
    qsort(panels, done->count, sizeof *panels, compare_panels);
    panels[0].mean = panels[0].first * (work->light ? 1 : work->alpha / (work->alpha - 1));
    for (size_t i = 1; i < done->count; i++)
        panels[i].mean = mean_at(&panels[i - 1], panels[i].left, panels[i].rest);
    return STABLE_OK;
}

static double shortfall(const job *work, double p)
{
    if (!(p > 0 && p < 1))
        return p == 0 ? work->ends[0] : p == 1 ? work->ends[1] : NAN;
    if (work->usual.count == 0 && !work->light)
        return work->ends[0]; /* there is no mean */
    const double s = logit(p);
    const panel_list *list = work->light && s < -LEAD_IN ? &work->deep : &work->usual;
    const panel *item = list->panels;
    if (s < item->left)
        return work->centre + item->mean * exp((item->left - s) / work->alpha);
    for (size_t count = list->count; count > 1; count -= count / 2)
        item += item[count / 2].left <= s ? count / 2 : 0;
    const double mean = mean_at(item, s, 1 - p);
    return isnan(mean) ? work->ends[1] : work->centre + mean; /* NaN where Q has overflowed */
}

static void fill_block(void *state, size_t block, unsigned worker)
{
    const job *work = state;
    (void)worker;
    for (size_t i = block * BLOCK; i < work->n && i < (block + 1) * BLOCK; i++)
        work->y[i] = shortfall(work, work->p[i]);
}

/* Sets the centre and the ends, and builds the panels that the call's p need. `side` is -1 for the
 * lower tail and 1 for the upper. */
static stable_status prepare(job *work, const stable_params *law, double side)
{
    const double weight = law->alpha == 2 ? 0 : 1 + side * law->beta;
    stable_params s0, s1 = {.loc = weight == 0 ? -side * INFINITY : side * INFINITY};
    stable_status status = stable_params_convert(law, STABLE_S0, &s0);
    if (status == STABLE_OK && law->alpha > 1)
        status = stable_params_convert(law, STABLE_S1, &s1);
    if (status != STABLE_OK)
        return status;
    work->light = weight == 0;
    work->centre = s0.loc;
    work->ends[0] = side * INFINITY;
    work->ends[1] = s1.loc;

    double least = 1, most = 0;
    for (size_t i = 0; i < work->n; i++) {
        const double p = work->p[i];
        least = p > 0 && p < least ? p : least;
        most = p < 1 && p > most ? p : most;
    }
    if (!work->light) {
        if (law->alpha <= 1)
            return STABLE_OK;
        /* The tail is about weight sin(pi alpha / 2) |x|^-alpha, so here |x|^alpha is over 1e23. */
        const double low = GRID * floor(log(weight * (2 - law->alpha)) / GRID) - 2 * LEAD_IN;
        return cover(work, low, logit(most), &work->usual);
    }
    status = stable_eval(work->dist, work->inverse[0], 1, &(double){0}, &work->ends[0]);
    if (law->alpha <
        0.8) { /* the support's edge is near, and results close to it keep their digits */
        work->centre = work->ends[0];
        work->unit = DBL_MIN;
    }
    if (status == STABLE_OK && logit(least) < -LEAD_IN)
        status = cover(work, BOTTOM, -LEAD_IN, &work->deep);
    return status == STABLE_OK ? cover(work, -2 * LEAD_IN, logit(most), &work->usual) : status;
}

static stable_status run(const stable_dist *dist, bool lower, size_t n, const double *p, double *y)
{
    job work = {
        .dist = dist,
        .inverse = {lower ? STABLE_QUANTILE : STABLE_ISF, lower ? STABLE_ISF : STABLE_QUANTILE},
        .alpha = dist->params.alpha,
        .unit = dist->params.scale,
        .n = n,
        .p = p,
        .y = y,
    };
    for (int j = 0; j < 2 * DEGREE; j++)
        work.cosine[j] = cos(M_PI * j / DEGREE);
    const stable_status status = prepare(&work, &dist->params, lower ? -1 : 1);
    if (status == STABLE_OK)
        scl_parallel(dist->ctx->threads, (n - 1) / BLOCK + 1, fill_block, &work);
    free(work.usual.panels);
    free(work.deep.panels);
    return status;
}

/* For a law so wide that the far quantiles would overflow before the shortfall does. */
static stable_status run_shrunk(const stable_dist *dist, bool lower, size_t n, const double *p,
                                double *y)
{
    stable_params law = dist->params;
    stable_dist *shrunk = NULL;
    law.scale /= WIDE;
    law.loc /= WIDE;
    if (law.alpha == 1 && law.form == STABLE_S1)
        law.loc += M_2_PI * law.beta * law.scale * log(WIDE);
    stable_status status = scl_dist_create(dist->ctx, dist->backend, &law, &shrunk);
    if (status == STABLE_OK)
        status = run(shrunk, lower, n, p, y);
    for (size_t i = 0; i < n && status == STABLE_OK; i++)
        y[i] *= WIDE;
    stable_dist_destroy(shrunk);
    return status;
}

stable_status stable_shortfall(const stable_dist *dist, stable_tail tail, size_t n, const double *p,
                               double *y)
{
    SCL_GUARD();
    if (!dist)
        return scl_fail_null("dist");
    const stable_status status = scl_check_tail(tail);
    if (status != STABLE_OK || n == 0)
        return status;
    if (!p || !y)
        return scl_fail_null(p ? "y" : "p");
    const bool wide = dist->params.scale > WIDE;
    return (wide ? run_shrunk : run)(dist, tail == STABLE_LOWER, n, p, y);
}
