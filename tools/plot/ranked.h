/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Points that stand for one side of the data in a plot. The data is counted into bins and never
 * sorted, so any length takes a pass and makes a small file. */
#ifndef STABLE_TOOLS_RANKED_H
#define STABLE_TOOLS_RANKED_H

#include <stddef.h>

/* The outermost values are all kept. Of the rest, each bin keeps its innermost. */
enum { RANKED_OUTERMOST = 100, RANKED_BINS = 200 };

typedef struct {
    double distance;
    double weight, beyond; /* its own; that of all the values as far or farther */
} ranked_point;

typedef struct {
    size_t count;
    ranked_point points[RANKED_OUTERMOST + RANKED_BINS]; /* from the farthest in */
} ranked;

typedef struct {
    size_t count;
    const double *values, *weights; /* the second may be NULL */
} plotted_data;

/* Ranks the values on one side, -1 or 1, of `centre`; the upper has those at it too. Bins are even
 * in log(1 + distance / unit), up to `farthest`. */
void ranked_make(ranked *out, const plotted_data *data, double centre, double side, double unit,
                 double farthest);

#endif
