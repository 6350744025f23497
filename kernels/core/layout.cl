/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Plain data that the host and the devices share. */
#ifndef STABLE_KERNELS_LAYOUT
#define STABLE_KERNELS_LAYOUT

/* The values of stable_fn. */
enum { FN_PDF, FN_LOGPDF, FN_CDF, FN_LOGCDF, FN_SF, FN_LOGSF, FN_QUANTILE, FN_ISF };

/* What a table holds, and its argument. See table.cl. */
enum {
    TABLE_DENSITY,  /* log pdf, of u */
    TABLE_TAILS,    /* log(cdf / sf), of u */
    TABLE_QUANTILE, /* the signed u - log y0, of log(p / (1 - p)) */
    TABLE_GRADIENT, /* four rows, of u: log pdf and its derivatives in alpha, beta and u */
    TABLE_KINDS
};

#define TABLE_OF(fn)                                                                               \
    ((fn) <= FN_LOGPDF ? TABLE_DENSITY : (fn) <= FN_LOGSF ? TABLE_TAILS : TABLE_QUANTILE)

/* A table's directory has a slot for each sign and each of the leading bits of a key between
 * 2^KEY_LOW and 2^(KEY_LOW + KEY_BINADES). A side's last slot takes every other key. */
enum {
    KEY_LOW = -2,
    KEY_BINADES = 13,
    SLOT_BITS = 6,
    SIDE_SLOTS = (KEY_BINADES << SLOT_BITS) + 1,
    TABLE_SLOTS = 2 * SIDE_SLOTS
};

/* A row is a centre, then the coefficients of a polynomial about it, the constant first.
 * A panel is one row, or GRADIENT_ROWS of them. */
enum { ROW_SIZE = 16, GRADIENT_ROWS = 4 };

/* The members of `law` in law.cl, for one law. */
typedef struct {
    double alpha, beta, scale, loc, form;
    double eps, sine, cosine, tangent;
    double secant, secant_less_tangent, sample_power;
    double inverse_scale, log_scale, shift_per_beta;
    double anchor, y0, log_y0;
} law_constants;

#endif
