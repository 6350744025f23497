/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* A series to fit, of which this process may hold only a part. All that is said here of the
 * series holds for the whole. */
#ifndef STABLE_LIB_FIT_SERIES_H
#define STABLE_LIB_FIT_SERIES_H

#include "coarse.h"
#include "ordered.h"
#include "parts.h"

enum { SCL_FEWEST_POINTS = 5, SCL_MAX_QUANTILES = 25 };

typedef struct {
    scl_parts parts;
    const scl_coarse *coarse;
    bool censored; /* it may have points that are not plain, as scl_coarse_read() has it */

    /* This part's points: a value for each, and, if it is censored, the same in two kinds. */
    scl_ordered part, plain;
    scl_interval *intervals;
    size_t interval_count;

    double count, weight; /* of the points of positive weight */
    double exact_weight;  /* of those that count by their density */
    double size;          /* how many equal points they stand for: a whole number */
    double effective;     /* and how many would tell as much as they do */
    double quantile[5];   /* at 5, 25, 50, 75 and 95% */
} scl_series;

/* Copies the data, and checks that it can tell so many parameters. `parts` is set already, and
 * `status` is this part's outcome so far. */
void scl_series_open(scl_series *series, stable_status status, const scl_coarse *coarse,
                     const scl_points *points, int unknowns, unsigned threads);
void scl_series_close(scl_series *series);

static inline bool scl_series_ok(const scl_series *series)
{
    return series->parts.status == STABLE_OK;
}

static inline bool scl_series_is_coarse(const scl_series *series)
{
    return series->censored || series->coarse->tick > 0;
}

/* The interquartile range. */
static inline double scl_series_spread(const scl_series *series)
{
    return series->quantile[3] - series->quantile[1];
}

/* Replaces up to SCL_MAX_QUANTILES probabilities by their quantiles. The ith of n points stands
 * at (i - 1/2) / n, as in McCulloch (1986). Coarse values are spread evenly over their cells. */
void scl_series_quantiles(scl_series *series, size_t n, double *values);

/* Replaces up to SCL_MAX_QUANTILES shares by the first points with more than that at or below. */
void scl_series_points(scl_series *series, size_t n, double *values);

/* The mean, and the standard deviation about it, which may overflow. */
void scl_series_moments(scl_series *series, double *mean, double *deviation);

/* The point that is nearest to a value. */
double scl_series_nearest(scl_series *series, double value);

/* Replaces each value by the share of the weight at or below it. */
void scl_series_shares(scl_series *series, size_t n, double *values);

#endif
