/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Compressed data: a hundred or so weighted nodes that give the likelihood of any number of points.
 *
 * The ordered data is cut into bins. One with few distinct values keeps them as its nodes. Any
 * other keeps the sums of the first 16 Chebyshev polynomials over its points, which sum any
 * polynomial of degree 15 exactly. The log density and its slope at 8 Chebyshev nodes give such a
 * polynomial, whose last coefficients tell whether the bin must be split. The gradient is summed
 * to degree 7, which is as good: an error in it costs the likelihood its square.
 *
 * The log probability of a tick about x is as smooth as the log density, so it is summed alike. */
#ifndef STABLE_LIB_FIT_BINS_H
#define STABLE_LIB_FIT_BINS_H

#include "../backend.h"
#include "coarse.h"
#include "guess.h"
#include "ordered.h"

enum { SCL_MAX_TRIALS = 25 }; /* in one round */

/* What the host alone knows of a bin. */
typedef struct {
    size_t first, end; /* its points */
    bool pending;      /* its moments are still to be summed */
    double excess;     /* the factor by which its error is too great */
} scl_span;

typedef struct {
    const struct scl_isa *isa;
    scl_ordered *data;
    double tick; /* that its values stand for */
    size_t interval_count;
    const scl_interval *intervals; /* the rest of the data, which is not compressed */
    scl_interval truncation;       /* of no weight, or of minus that of the data */
    unsigned threads;
    double norm;       /* a factor on all weights */
    double total;      /* of the whole series' weights, with that factor */
    double unit;       /* of length: the likelihood is that of x / unit */
    unsigned varied;   /* the parameters whose derivatives matter */
    double pole, core; /* bins further than `core` from `pole` are even in the log distance */
    size_t count, capacity;
    scl_bin *bin;
    scl_span *span;
    double *errors; /* of each bin, for each law of the last round */
    scl_home home;
    stable_status status; /* an allocation has failed */
} scl_bins;

/* Whether the bins were laid for a peak of about this law's width and place. */
bool scl_bins_suit(const scl_bins *bins, const scl_guess *guess);

/* Lays out the bins, for laws like this one. The members before `pole` must be set. */
void scl_bins_lay(scl_bins *bins, const scl_guess *guess);
void scl_bins_free(scl_bins *bins);

scl_trial scl_bins_trial(const scl_bins *bins, const scl_guess *guess);

/* What a back end needs to sum the bins under these trials. */
scl_request scl_bins_request(scl_bins *bins, size_t count, const scl_trial *trials, scl_sums *sums);

/* Marks each bin whose error under one of the last round's laws exceeds `tolerance`, and then
 * splits all that are marked. */
void scl_bins_mark(scl_bins *bins, size_t trial, double tolerance);
void scl_bins_split(scl_bins *bins);

#endif
