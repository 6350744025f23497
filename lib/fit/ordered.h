/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The one copy of the data that a fit makes. It behaves as a sorted array, but is only dealt into
 * buckets as it is copied: a bucket is sorted when a query first lands in it. */
#ifndef STABLE_LIB_FIT_ORDERED_H
#define STABLE_LIB_FIT_ORDERED_H

#include <stable-cl/stable.h>

#include <stdbool.h>

typedef struct {
    size_t n;      /* the points of positive weight */
    double weight; /* their sum */
    double *x, *w; /* `w` is NULL for equal weights */

    size_t buckets;
    size_t *first; /* the index at which each bucket starts, then n */
    double *below; /* the weight before each bucket, then `weight` */
    bool *sorted;
    double centre, gain; /* buckets are even in the bits of 1 + |x - centre| gain, */
    unsigned shift;      /* less this many of the lowest */
} scl_ordered;

/* Checks and copies the data. Close it even after a failure. */
stable_status scl_ordered_open(scl_ordered *data, size_t n, const double *x, const double *weights,
                               unsigned threads);
void scl_ordered_close(scl_ordered *data);

/* The value at an index. Afterwards no greater value lies before it, and no lesser after. */
double scl_ordered_at(scl_ordered *data, size_t index);

/* How many points, and how much weight, are at or below `value`. */
size_t scl_ordered_rank(scl_ordered *data, double value);
double scl_ordered_weight_to(scl_ordered *data, double value);

/* The least value with more than `weight` at or below it, or else the greatest. Needs n > 0. */
double scl_ordered_select(scl_ordered *data, double weight);

#endif
