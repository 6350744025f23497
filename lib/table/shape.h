/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* What the tables tabulate: a standard law, of scale 1 and location 0. They know it only through
 * its family's functions. kernels/core/layout.cl says what each kind of table holds. */
#ifndef STABLE_LIB_TABLE_SHAPE_H
#define STABLE_LIB_TABLE_SHAPE_H

#include "kernels/core/layout.cl"

enum { PANEL_NODES = 8, NODE_ORDERS = 3 };

/* A panel's rows at its nodes: their values, and first two derivatives in the argument. */
typedef struct {
    double argument[PANEL_NODES];
    double slack[PANEL_NODES]; /* how far a quantile's solver may move it; 0 if it is y = 0's */
    double row[GRADIENT_ROWS][NODE_ORDERS][PANEL_NODES];
    int orders; /* NODE_ORDERS, or 2 if second derivatives are not wanted or not to be had */
} scl_nodes;

typedef struct scl_shape scl_shape;
struct scl_task;

typedef struct {
    /* Fills in the nodes of a table's panel, on the side of `sign`. For a quantile they come with
     * a guess at each value, or NaN. */
    void (*tabulate)(const scl_shape *shape, int kind, double sign, scl_nodes *nodes);
    /* Does a task's points without tables. */
    void (*integrate)(const struct scl_task *task);
} scl_family;

struct scl_shape {
    const scl_family *family;
    double extra;            /* a parameter beyond alpha and beta, if the family has one */
    law_constants constants; /* with no anchor, so that x is y */
    double other_anchor;     /* x at y = 0, in the form where that is not 0 */
};

#endif
