/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Plain data that the fits share with the back ends. lib/fit/bins.h explains the method.
 * Integers come in pairs, so all hosts and devices lay it out alike. */
#ifndef STABLE_KERNELS_FIT_LAYOUT
#define STABLE_KERNELS_FIT_LAYOUT

enum { SCL_NODES = 8, SCL_MOMENTS = 2 * SCL_NODES };

/* What a bin's nodes are. */
enum {
    SCL_BIN_LINEAR,      /* Chebyshev nodes at anchor + offset: x = anchor + u, |u| <= half_width */
    SCL_BIN_LOGARITHMIC, /* the same, with x = anchor + middle e^u */
    SCL_BIN_VALUES,      /* the data's distinct values, in `offset` */
    SCL_BIN_INTERVALS    /* distinct intervals, from `offset` to `moment` */
};

/* A run of the ordered data, compressed. */
typedef struct {
    double anchor, middle, half_width;
    double offset[SCL_NODES], weight[SCL_NODES];
    double moment[SCL_MOMENTS];
    double leverage; /* the greatest of the high moments */
    double tick;     /* a node stands for an interval of this width about it */
    unsigned nodes, kind;
} scl_bin;

/* A law under which bins are to be summed. */
typedef struct {
    double alpha, beta, form;
    double scale, loc, loc_low;
    double drift;                  /* in S1 at alpha = 1, how far beta moves the standard law */
    double per_unit, log_per_unit; /* the unit of length over the scale */
    double total;                  /* the weight of the whole series */
    double peak, peak_width;       /* of the standard law; only intervals need them */
    unsigned wanted;               /* bits for the derivatives that matter: in alpha, beta and x */
    unsigned bounds;               /* and for those that are on a bound */
} scl_trial;

/* The members of stable_gradient, for the standard law at a node: of its log density, or of the log
 * probability of its interval. */
typedef struct {
    double value, alpha, beta, scale, loc, x;
} scl_node_value;

typedef struct {
    double at[4][4];
} scl_matrix;

/* A likelihood, with derivatives in alpha, beta, log scale and loc / unit. It holds only doubles,
 * and each adds up over bins, and over the parts of a series. */
typedef struct {
    double loglik;
    double error, bins; /* an estimate of the error in loglik, and how many bins share in it */
    double gradient[4];
    scl_matrix outer; /* the sum of the points' gradients times their transposes */
} scl_sums;

enum {
    SCL_SUMS_DOUBLES = sizeof(scl_sums) / sizeof(double),
    SCL_SUMS_ITEMS = 32 /* the next power of two: a device's work-items for them */
};

/* A trial as a device gets it. A pair is one trial with one of its bins. */
typedef struct {
    scl_trial trial;
    unsigned first_pair, first_bin, bins, unused;
} scl_placed_trial;

#endif
