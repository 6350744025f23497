/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* A law's likelihood, by a walk down the tree. A run's nodes stand for its values if the last
 * Chebyshev coefficients of every term are small enough; if not, its halves are tried, and at last
 * the values themselves. Each walk starts at the roots, so none depends on another. */
#include "config.h"

#include "tree.h"

#include "../../ctx.h"
#include "../../dist.h"
#include "../../error.h"
#include "../../host.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "kernels/core/total.cl"

struct stable_likelihood {
    stable_ctx *ctx;
    scl_backend *backend;
    scl_tree tree;
};

enum {
    NODES = SCL_RUN_NODES,
    BATCH = 1536, /* points in one task: a typical round's, in under 128 KiB */
    BATCH_RUNS = BATCH / NODES
};

/* What the last coefficients may be, for each unit of weight and relative to the terms. They lie
 * above the tables' noise, and a sum's error is far below them. */
#define VALUE_TOLERANCE 3e-13
#define VALUE_RELATIVE 1e-14
#define GRADIENT_TOLERANCE 1e-10

/* A light run may err as if it had this share of the data; but by no more than this factor, so that
 * no spike hides between its nodes. */
#define LEAST_SHARE (1.0 / 64)
#define MOST_SLACK 1e3

/* Beyond this |(x - loc) slope|, plus this many times the log density, the argument's rounding is
 * no longer small beside the tolerance, and only the values round as stable_loglik()'s do. */
#define MOST_LEVERAGE 2e3
#define MOST_RELATIVE_LEVERAGE 50

typedef struct {
    const scl_run *run;
    bool by_nodes;
} step;

typedef struct {
    const stable_likelihood *of;
    const scl_law *law;
    bool gradient;
    size_t terms, stride; /* how many are summed, of how many doubles for each point */
    total sum[SCL_MAX_SUMS];
    double x[BATCH], y[BATCH * SCL_GRADIENT_SIZE];
    step taken[BATCH_RUNS]; /* whose points those are */
    size_t pending;
    step stack[]; /* its runs are disjoint, so the tree's count is room enough */
} walk;

static stable_status run_task(const walk *w, const scl_task *task)
{
    return w->of->backend->ops->run(w->of->backend, w->of->ctx->threads, task);
}

/* Sums many values as stable_loglik() does. */
static stable_status add_range(walk *w, size_t first, size_t end)
{
    const scl_tree *tree = &w->of->tree;
    double sums[SCL_MAX_SUMS];
    SCL_TRY(run_task(w, &(scl_task){w->gradient ? SCL_LOGLIK_GRAD : SCL_LOGLIK, STABLE_LOGPDF,
                                    end - first, w->law, .x = tree->x + first,
                                    .weights = tree->w ? tree->w + first : NULL, .y = sums}));
    for (size_t k = 0; k < w->terms; k++)
        add_term(&w->sum[k], sums[k]);
    return STABLE_OK;
}

static void add_values(walk *w, const scl_run *run, const double *y)
{
    const double *weights = w->of->tree.w;
    for (size_t k = 0; k < w->terms; k++) {
        double sum = 0;
        for (size_t i = run->first; i < run->end; i++)
            sum += (weights ? weights[i] : 1) * y[(i - run->first) * w->stride + k];
        add_term(&w->sum[k], sum);
    }
}

/* One term at a run's nodes: its weighted sum, that of its size, and its last two coefficients. */
typedef struct {
    double sum, size, tail;
} summary;

static summary summarize(const scl_tree *tree, const scl_run *run, const double *y, size_t stride)
{
    double sum = 0, size = 0, last = 0, second_last = 0;
    for (size_t j = 0; j < NODES; j++) {
        const double term = y[j * stride];
        sum += run->weight[j] * term, size += run->weight[j] * fabs(term);
        last += tree->share[NODES - 1][j] * term, second_last += tree->share[NODES - 2][j] * term;
    }
    return (summary){sum, fabs(size), 2 * fabs(last) + fabs(second_last)};
}

/* How the rounding of x - loc shows in a run's log densities. */
typedef struct {
    double leverage; /* |(x - loc) slope| */
    double greatest; /* size of a log density, or 1 */
} rounding;

static rounding rounding_of(const double *x, const double *y, size_t stride)
{
    double rise = 0, greatest = 1;
    for (size_t j = 0; j < NODES; j++) {
        rise += j > 0 ? fabs(y[j * stride] - y[(j - 1) * stride]) : 0;
        greatest = fabs(y[j * stride]) > greatest ? fabs(y[j * stride]) : greatest;
    }
    return (rounding){rise > 0 ? rise * fabs(x[0] / (x[0] - x[NODES - 1])) : 0, greatest};
}

static void push(walk *w, const scl_run *run, bool by_nodes)
{
    w->stack[w->pending++] = (step){run, by_nodes && run->compressed};
}

/* The share of the sums so far, and of the data's weight, by which a run may err. */
static double spare_share(const walk *w, const scl_run *run)
{
    return fmin(LEAST_SHARE, MOST_SLACK * (run->total / w->of->tree.data.weight));
}

/* Adds a run by its nodes, if they resolve every term. `noise` is relative, in the log density. */
static bool add_nodes(walk *w, const scl_run *run, const double *y, double noise)
{
    const scl_tree *tree = &w->of->tree;
    const double spare = spare_share(w, run), weight = fmax(run->total, spare * tree->data.weight);
    double sums[SCL_MAX_SUMS] = {0};
    for (size_t k = 0; k < w->terms; k++) {
        if (!isfinite(w->sum[k].sum))
            continue; /* it stays so */
        const summary term = summarize(tree, run, y + k, w->stride);
        const double size = term.size + spare * fabs(w->sum[k].sum);
        const double unit = k > STABLE_SCALE ? w->law->constants.inverse_scale : 1;
        const double allowed = k > 0 ? GRADIENT_TOLERANCE * (unit * weight + size)
                                     : VALUE_TOLERANCE * weight + VALUE_RELATIVE * size +
                                           noise * (run->total + term.size);
        if (!(isfinite(term.sum) && term.tail * run->total <= allowed))
            return false;
        sums[k] = term.sum;
    }
    for (size_t k = 0; k < w->terms; k++)
        add_term(&w->sum[k], sums[k]);
    return true;
}

/* Adds a run, or else leaves what must be tried in its place. */
static void try_nodes(walk *w, const scl_run *run, const double *x, const double *y)
{
    const rounding r = rounding_of(x, y, w->stride);
    const double excess = r.leverage - (MOST_LEVERAGE + MOST_RELATIVE_LEVERAGE * r.greatest);
    const bool rough = excess * run->total > spare_share(w, run) * fabs(w->sum[0].sum);
    if (!rough && add_nodes(w, run, y, 4 * DBL_EPSILON * (r.leverage / r.greatest)))
        return;
    if (run->halves && !rough) {
        push(w, &w->of->tree.run[run->halves], true);
        push(w, &w->of->tree.run[run->halves + 1], true);
    } else {
        push(w, run, false);
    }
}

/* A sparse task must have whole groups, so values fill theirs by repeating the last. */
static size_t points_of(step next)
{
    const size_t groups = (next.run->end - next.run->first - 1) / SCL_SPARSE_GROUP + 1;
    return next.by_nodes ? NODES : groups * SCL_SPARSE_GROUP;
}

static void write_points(const walk *w, step next, double *x)
{
    const scl_tree *tree = &w->of->tree;
    const double loc = w->law->constants.loc;
    if (next.by_nodes)
        scl_run_nodes(tree, next.run, loc, x);
    else
        for (size_t i = 0, at = next.run->first; i < points_of(next); i++, at++)
            x[i] = tree->x[at < next.run->end ? at : next.run->end - 1] - loc;
}

/* Takes as many pending steps as fit one task. */
static stable_status take_steps(walk *w)
{
    scl_law centred = *w->law;
    centred.constants.loc = 0;
    step *taken = w->taken;
    size_t count = 0, points = 0;
    while (w->pending > 0 && count < BATCH_RUNS && points + SCL_LEAF_VALUES <= BATCH) {
        const step next = w->stack[--w->pending];
        if (points_of(next) > SCL_LEAF_VALUES) {
            SCL_TRY(add_range(w, next.run->first, next.run->end));
            continue;
        }
        write_points(w, next, w->x + points);
        points += points_of(next);
        taken[count++] = next;
    }
    if (points > 0)
        SCL_TRY(run_task(w, &(scl_task){w->gradient ? SCL_GRAD : SCL_EVAL, STABLE_LOGPDF, points,
                                        &centred, .x = w->x, .y = w->y, .sparse = true}));
    for (size_t i = 0, at = 0; i < count; at += points_of(taken[i++])) {
        if (taken[i].by_nodes)
            try_nodes(w, taken[i].run, w->x + at, w->y + at * w->stride);
        else
            add_values(w, taken[i].run, w->y + at * w->stride);
    }
    return STABLE_OK;
}

static stable_status walk_tree(walk *w)
{
    const scl_tree *tree = &w->of->tree;
    if (tree->n == 0)
        return STABLE_OK;
    const double loc = w->law->constants.loc;
    if (fmax(tree->x[tree->n - 1], loc) - fmin(tree->x[0], loc) > DBL_MAX / 2)
        return add_range(w, 0, tree->n); /* differences may overflow */
    for (size_t i = 0; i < tree->roots; i++)
        push(w, &tree->run[i], true);
    while (w->pending > 0 && w->sum[0].sum > -INFINITY)
        SCL_TRY(take_steps(w));
    return STABLE_OK;
}

static stable_status sum_under(const stable_likelihood *likelihood, const scl_law *law,
                               double *loglik, double gradient[4])
{
    walk *w = malloc(sizeof *w + likelihood->tree.count * sizeof *w->stack);
    if (!w)
        return scl_fail_memory("a likelihood's terms");
    w->of = likelihood, w->law = law, w->gradient = gradient, w->pending = 0;
    w->terms = gradient ? SCL_MAX_SUMS : 1, w->stride = gradient ? SCL_GRADIENT_SIZE : 1;
    for (size_t k = 0; k < SCL_MAX_SUMS; k++)
        w->sum[k] = (total){0};
    const stable_status status = walk_tree(w);
    *loglik = total_value(w->sum[0]);
    for (size_t k = 1; k < w->terms; k++)
        gradient[k - 1] = *loglik > -INFINITY ? total_value(w->sum[k]) : NAN;
    free(w);
    return status;
}

stable_status stable_likelihood_eval(stable_likelihood *likelihood, const stable_params *params,
                                     double *loglik, double gradient[4])
{
    if (!likelihood || !loglik)
        return scl_fail_null(likelihood ? "loglik" : "likelihood");
    SCL_GUARD();
    stable_dist *dist;
    SCL_TRY(scl_dist_create(likelihood->ctx, likelihood->backend, params, &dist));
    const stable_status status = sum_under(likelihood, &dist->law, loglik, gradient);
    stable_dist_destroy(dist);
    return status;
}

stable_status stable_likelihood_create(stable_ctx *ctx, size_t n, const double *x,
                                       const double *weights, stable_likelihood **likelihood)
{
    if (!likelihood)
        return scl_fail_null("likelihood");
    *likelihood = NULL;
    if (!ctx || (!x && n > 0))
        return scl_fail_null(ctx ? "x" : "ctx");
    SCL_GUARD();
    stable_likelihood *fresh = calloc(1, sizeof *fresh);
    if (!fresh)
        return scl_fail_memory("a likelihood");
    fresh->ctx = scl_ctx_retain(ctx), fresh->backend = ctx->backend;
    fresh->tree.isa = fresh->backend->isa;
    const stable_status status = scl_tree_open(&fresh->tree, n, x, weights, ctx->threads);
    if (status == STABLE_OK)
        *likelihood = fresh;
    else
        stable_likelihood_destroy(fresh);
    return status;
}

void stable_likelihood_destroy(stable_likelihood *likelihood)
{
    if (!likelihood)
        return;
    scl_tree_close(&likelihood->tree);
    stable_ctx_destroy(likelihood->ctx);
    free(likelihood);
}
