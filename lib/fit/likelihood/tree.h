/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Data compressed at every resolution, with no law in view.
 *
 * The distinct values are halved again and again into runs. A run has weights at Chebyshev's
 * extreme points, which sum any polynomial of degree 23 over its values exactly: in x, or out in
 * the tails in the log distance from the median. Its weights come from those of its halves, so the
 * whole tree takes one pass over the data.
 *
 * A fit's bins are laid for one peak, and need few digits of the gradient. These serve any law. */
#ifndef STABLE_LIB_FIT_LIKELIHOOD_TREE_H
#define STABLE_LIB_FIT_LIKELIHOOD_TREE_H

#include "../../cpu/isa.h"
#include "../ordered.h"

enum {
    SCL_RUN_NODES = SCL_MOST_MOMENTS,
    SCL_LEAF_VALUES = 128 /* a run with no more is not halved: the tree is smaller than the data */
};

typedef struct {
    size_t first, end; /* its values */
    size_t halves;     /* the index of the first of the two, or 0 */
    bool compressed;   /* if not, it has no nodes, and its values are summed as they are */
    scl_frame frame;
    double total; /* of its weights */
    double weight[SCL_RUN_NODES];
} scl_run;

typedef struct {
    const scl_isa *isa;
    scl_ordered data; /* owns `x` and `w` */
    size_t n;         /* distinct values */
    const double *x;  /* ascending */
    const double *w;  /* NULL if all are 1 */
    double pole;      /* runs further than `core` from it may be logarithmic */
    double core;
    size_t roots; /* the first runs cover the data. The last two of them are its ends, alone */
    size_t count, capacity;
    scl_run *run;
    /* The share of the value at each node in the interpolant's coefficient of each T_k. */
    double share[SCL_RUN_NODES][SCL_RUN_NODES];
    double place[SCL_RUN_NODES]; /* of each node, from 1 down to -1 */
} scl_tree;

/* Checks and copies the data into a tree that has only its `isa`. Close it even after a failure. */
stable_status scl_tree_open(scl_tree *tree, size_t n, const double *x, const double *weights,
                            unsigned threads);
void scl_tree_close(scl_tree *tree);

/* Writes a run's nodes less `origin`, with the digits that the nodes themselves would lack. */
void scl_run_nodes(const scl_tree *tree, const scl_run *run, double origin, double *x);

#endif
