/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Plain data that the fits share with the back ends. lib/fit/bins.h explains the method.
 * Integers come in pairs, so all hosts and devices lay it out alike. */
#ifndef STABLE_KERNELS_SCORE_LAYOUT
#define STABLE_KERNELS_SCORE_LAYOUT

enum { SCL_NODES = 8, SCL_MOMENTS = 2 * SCL_NODES };

/* A run of the ordered data, compressed. */
typedef struct {
    double anchor, middle, half_width;
    double offset[SCL_NODES], weight[SCL_NODES]; /* a node lies at anchor + offset */
    double moment[SCL_MOMENTS];
    double leverage; /* the greatest of the high moments */
    unsigned nodes;
    unsigned exact;       /* the nodes are the distinct values themselves */
    unsigned logarithmic; /* x = anchor + middle e^u, and not anchor + u, for |u| <= half_width */
    unsigned unused;
} scl_bin;

/* A law under which bins are to be scored. */
typedef struct {
    double alpha, beta, form;
    double scale, loc, loc_low;
    double drift, lean; /* in S1 at alpha = 1, how beta and log scale move the standard law */
    double per_unit;    /* the unit of length over the scale */
    double total;       /* the weight of the whole series */
    unsigned wanted;    /* bits for the derivatives that matter: in alpha, beta and x */
    unsigned bounds;    /* and for those that are on a bound */
} scl_trial;

/* The members of stable_gradient, for the standard law at a node. */
typedef struct {
    double logpdf, alpha, beta, scale, loc, x;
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
