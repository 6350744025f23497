/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* A series to fit, of which this process may hold only a part. All that is said here of the
 * series holds for the whole, and every part must make the same calls in the same order.
 *
 * A failure is sticky: later calls do no harm, so callers need check `status` only now and then. */
#ifndef STABLE_LIB_FIT_SERIES_H
#define STABLE_LIB_FIT_SERIES_H

#include "ordered.h"

enum { SCL_FEWEST_POINTS = 5, SCL_MAX_QUANTILES = 25, SCL_FIT_MESSAGE_SIZE = 160 };

typedef struct {
    stable_reduce_fn reduce; /* NULL if this part is the whole */
    void *user;
} scl_reducer;

typedef struct {
    scl_ordered part;
    scl_reducer reducer;
    double count, weight; /* of the points of positive weight */
    double size;          /* how many equal points they stand for: a whole number */
    double quantile[5];   /* at 5, 25, 50, 75 and 95% */
    stable_status status; /* the same in every part */
    char message[SCL_FIT_MESSAGE_SIZE];
} scl_series;

/* Copies and checks the data. `status` is this part's outcome so far, as for scl_series_agree(). */
void scl_series_open(scl_series *series, stable_status status, scl_reducer reducer, size_t n,
                     const double *x, const double *weights, unsigned threads);
void scl_series_close(scl_series *series);

/* Records a failure that every part has met alike, with the message of stable_last_error(). */
void scl_series_fail(scl_series *series, stable_status status);

/* Sums values[0..n) over the parts. */
void scl_series_sum(scl_series *series, size_t n, double *values);

/* The same, but `status` tells how this part has fared alone: if any has failed, all fail with
 * one message. Uses values[n] as well. */
void scl_series_agree(scl_series *series, stable_status status, size_t n, double *values);

/* Replaces up to SCL_MAX_QUANTILES probabilities by their quantiles. The ith of n points stands
 * at (i - 1/2) / n, as in McCulloch (1986). */
void scl_series_quantiles(scl_series *series, size_t n, double *values);

/* The point that is nearest to a value. */
double scl_series_nearest(scl_series *series, double value);

/* Replaces each value by the share of the weight at or below it. */
void scl_series_shares(scl_series *series, size_t n, double *values);

#endif
