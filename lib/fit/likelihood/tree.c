/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "tree.h"

#include "../../error.h"
#include "../../parallel.h"

#include <gsl/gsl_interp.h>
#include <gsl/gsl_math.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "kernels/core/total.cl"

enum {
    NODES = SCL_RUN_NODES,
    FEW = 2 * NODES,   /* values that cost no more than to try nodes in their place */
    THREADED = 1 << 16 /* the fewest values that are worth a thread */
};

/* Below this, offsets within a run would be subnormal. */
#define NARROWEST 1e-290

/* A run whose ends' distances differ by less is linear. Across it the logarithm is a polynomial to
 * 30 digits, so its nodes also serve a logarithmic parent. */
#define LEAST_RATIO 1.25

static void sort_bucket(void *state, size_t bucket, unsigned worker)
{
    (void)worker;
    scl_ordered *data = state;
    if (data->first[bucket] < data->first[bucket + 1])
        scl_ordered_at(data, data->first[bucket]);
}

/* Leaves each value of the sorted data once, with all its weight. Fails only for lack of memory. */
static bool merge_ties(scl_tree *tree)
{
    scl_ordered *data = &tree->data;
    const bool weighted = data->w;
    size_t distinct = 1;
    for (size_t i = 1; i < data->n; i++)
        distinct += data->x[i] != data->x[i - 1];
    if (distinct < data->n && !weighted && !(data->w = malloc(distinct * sizeof *data->w)))
        return false;
    for (size_t i = 0, kept = 0; distinct < data->n && i < data->n; kept++) {
        total weight = {0};
        for (data->x[kept] = data->x[i]; i < data->n && data->x[i] == data->x[kept]; i++)
            add_term(&weight, weighted ? data->w[i] : 1);
        data->w[kept] = total_value(weight);
    }
    tree->n = distinct, tree->x = data->x, tree->w = data->w;
    return true;
}

static void set_nodes(scl_tree *tree)
{
    enum { LAST = NODES - 1 };
    for (int j = 0; j < NODES; j++)
        tree->place[j] = sin(M_PI_2 * (LAST - 2 * j) / LAST);
    for (int k = 0; k < NODES; k++)
        for (int j = 0; j < NODES; j++) {
            const int turn = k * j % (2 * LAST);
            tree->share[k][j] = tree->place[turn > LAST ? 2 * LAST - turn : turn] *
                                (k % LAST ? 2 : 1) * (j % LAST ? 1 : 0.5) / LAST;
        }
}

static scl_run describe(const scl_tree *tree, size_t first, size_t end)
{
    const double low = tree->x[first], high = tree->x[end - 1], width = high - low;
    const double near = fmax(low - tree->pole, tree->pole - high), far = near + width;
    scl_run run = {first, end, .compressed = end - first > FEW && width > NARROWEST};
    if (near >= tree->core && far > LEAST_RATIO * near) {
        run.frame.anchor = tree->pole;
        run.frame.middle = copysign(sqrt(near) * sqrt(far), low - tree->pole);
        run.frame.half_width = log(sqrt(far) / sqrt(near));
    } else {
        run.frame.anchor = low + width / 2;
        run.frame.half_width = fmax(run.frame.anchor - low, high - run.frame.anchor);
    }
    return run;
}

/* Adds a run, unless it is empty. Returns false if memory ran out. */
static bool append(scl_tree *tree, size_t first, size_t end)
{
    if (first >= end)
        return true;
    if (tree->count == tree->capacity) {
        const size_t capacity =
            tree->capacity + tree->n / 32 + 8; /* once is nearly always enough */
        scl_run *run = realloc(tree->run, capacity * sizeof *run);
        if (!run)
            return false;
        tree->run = run, tree->capacity = capacity;
    }
    tree->run[tree->count++] = describe(tree, first, end);
    return true;
}

/* The index of the first value above `limit`, but from first + 1 to end - 1. */
static size_t cut_at(const scl_tree *tree, size_t first, size_t end, double limit)
{
    return gsl_interp_bsearch(tree->x, limit, first, end - 1) + 1;
}

/* The two tails, the core between them, and the ends, which show where a law's support is left. */
static bool lay_roots(scl_tree *tree)
{
    const size_t n = tree->n;
    if (n == 1)
        return append(tree, 0, 1);
    const size_t lower = cut_at(tree, 0, n, tree->pole - tree->core);
    const size_t upper = cut_at(tree, 0, n, tree->pole + tree->core);
    return append(tree, 1, lower) && append(tree, lower, upper) && append(tree, upper, n - 1) &&
           append(tree, 0, 1) && append(tree, n - 1, n);
}

static bool lay_runs(scl_tree *tree)
{
    if (!lay_roots(tree))
        return false;
    tree->roots = tree->count;
    for (size_t i = 0; i < tree->count; i++) {
        scl_run *run = &tree->run[i];
        const size_t first = run->first, end = run->end;
        if (end - first <= SCL_LEAF_VALUES)
            continue;
        const size_t cut = cut_at(tree, first, end, run->frame.anchor + run->frame.middle);
        run->halves = tree->count;
        if (!append(tree, first, cut) || !append(tree, cut, end))
            return false;
    }
    return true;
}

void scl_run_nodes(const scl_tree *tree, const scl_run *run, double origin, double *x)
{
    const double anchor = run->frame.anchor - origin, middle = run->frame.middle;
    for (size_t j = 0; j < NODES / 2; j++) {
        const double u = run->frame.half_width * tree->place[j], stretch = middle != 0 ? exp(u) : 1;
        x[j] = anchor + (middle != 0 ? middle * stretch : u);
        x[NODES - 1 - j] = anchor + (middle != 0 ? middle / stretch : -u);
    }
}

static void add_value_moments(const scl_tree *tree, const scl_run *of, scl_frame frame,
                              double moment[NODES])
{
    tree->isa->add_moments(of->end - of->first, tree->x + of->first,
                           tree->w ? tree->w + of->first : NULL, frame, NODES, moment);
}

static void set_weights(const scl_tree *tree, scl_run *run, const double moment[NODES])
{
    double weight[NODES] = {0};
    for (size_t k = 0; k < NODES; k++)
#pragma GCC unroll 24
        for (size_t j = 0; j < NODES; j++)
            weight[j] += tree->share[k][j] * moment[k];
    memcpy(run->weight, weight, sizeof weight);
    run->total = moment[0];
}

static void weigh_leaf(void *state, size_t index, unsigned worker)
{
    (void)worker;
    const scl_tree *tree = state;
    scl_run *run = &tree->run[index];
    if (!run->compressed || run->halves)
        return;
    double moment[NODES] = {0};
    add_value_moments(tree, run, run->frame, moment);
    set_weights(tree, run, moment);
}

static void weigh_parent(const scl_tree *tree, scl_run *run)
{
    const scl_frame centred = {0, run->frame.middle, run->frame.half_width};
    double moment[NODES] = {0}, offset[NODES];
    for (size_t side = 0; side < 2; side++) {
        const scl_run *half = &tree->run[run->halves + side];
        if (half->compressed) {
            scl_run_nodes(tree, half, run->frame.anchor, offset);
            tree->isa->add_moments(NODES, offset, half->weight, centred, NODES, moment);
        } else {
            add_value_moments(tree, half, run->frame, moment);
        }
    }
    set_weights(tree, run, moment);
}

stable_status scl_tree_open(scl_tree *tree, size_t n, const double *x, const double *weights,
                            unsigned threads)
{
    scl_ordered *data = &tree->data;
    SCL_TRY(scl_ordered_open(data, n, x, weights, threads));
    if (isinf(data->weight))
        return scl_fail(STABLE_ERR_ARGUMENT, "the sum of the weights overflows; scale them down");
    if (data->n == 0)
        return STABLE_OK;
    threads = data->n < THREADED ? 1 : threads;
    scl_parallel(threads, data->buckets, sort_bucket, data);
    tree->pole = scl_ordered_select(data, data->weight / 2);
    tree->core = fmax(NARROWEST, scl_ordered_select(data, 0.6 * data->weight) -
                                     scl_ordered_select(data, 0.4 * data->weight));
    set_nodes(tree);
    if (!merge_ties(tree) || !lay_runs(tree))
        return scl_fail_memory("the compressed data");
    scl_parallel(threads, tree->count, weigh_leaf, tree);
    for (size_t i = tree->count; i-- > 0;)
        if (tree->run[i].compressed && tree->run[i].halves)
            weigh_parent(tree, &tree->run[i]);
    return STABLE_OK;
}

void scl_tree_close(scl_tree *tree)
{
    scl_ordered_close(&tree->data);
    free(tree->run);
}
